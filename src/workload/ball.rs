//! Inputs for ball: one circle with its rows shuffled, generated in constant memory.

use super::random::{spell, Random, Shuffle};
use std::io::{self, Write};

const LETTERS: &[u8; 26] = b"abcdefghijklmnopqrstuvwxyz";
/// A name is unique because this many of its letters spell a number, the person's identity.
const IDENTITY_LETTERS: usize = 8;
/// The most bits that those letters can spell.
const IDENTITY_BITS: u32 = 37;

const MAX_SHORT_NAME_BYTES: usize = 16;
const LONG_NAME_BYTES: usize = 300;
const SHARED_PREFIX_BYTES: usize = 280;

/// The size of each word after the first, with the space before it.
const WORD_BYTES: usize = 9;
/// Fewer bytes than this at the end of a name make its last word longer.
const MIN_WORD_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Names have 8 to 16 bytes.
    Random,
    /// Names have 300 bytes.
    Long,
    /// Names have 300 bytes, and share their first 280.
    Prefix,
}

pub(crate) fn write(
    shape: Shape,
    rows: u64,
    mut random: Random,
    sink: &mut impl Write,
) -> io::Result<()> {
    let order = Shuffle::new(rows, &mut random);
    let names = Names::new(shape, &mut random);

    writeln!(sink, "{rows}")?;
    let mut line = Vec::new();
    for row in 0..rows {
        let passer = order.at(row);
        let receiver = (passer + 1) % rows;

        line.clear();
        names.push(&mut line, passer);
        line.extend_from_slice(b" passes the ball to ");
        names.push(&mut line, receiver);
        line.push(b'\n');
        sink.write_all(&line)?;
    }
    Ok(())
}

/// Computes each person's name from their place in the circle, so that no name is stored.
struct Names {
    shape: Shape,
    identities: Shuffle,
    /// Every name starts with this.
    prefix: Vec<u8>,
}

impl Names {
    fn new(shape: Shape, random: &mut Random) -> Self {
        let identities = Shuffle::new(1 << IDENTITY_BITS, random);

        let mut prefix = Vec::new();
        if shape == Shape::Prefix {
            let identity = random.bits();
            push_words(&mut prefix, identity, SHARED_PREFIX_BYTES - 1, random);
            prefix.push(b' ');
        }

        Self {
            shape,
            identities,
            prefix,
        }
    }

    fn push(&self, line: &mut Vec<u8>, person: u64) {
        let identity = self.identities.at(person);
        // The identity is the seed, so that a name is the same in both of its rows.
        let mut random = Random::new(identity);
        let len = match self.shape {
            Shape::Random => {
                let max_extra = MAX_SHORT_NAME_BYTES - IDENTITY_LETTERS;
                IDENTITY_LETTERS + random.index(max_extra + 1)
            }
            Shape::Long | Shape::Prefix => LONG_NAME_BYTES,
        };

        line.extend_from_slice(&self.prefix);
        push_words(line, identity, len - self.prefix.len(), &mut random);
    }
}

/// Appends `len` bytes of capitalised words. The first word spells `identity`.
fn push_words(line: &mut Vec<u8>, identity: u64, len: usize, random: &mut Random) {
    let start = line.len();
    let end = start + len;
    spell(line, identity, IDENTITY_LETTERS, LETTERS);
    line[start].make_ascii_uppercase();

    while line.len() < end {
        let word_start = line.len();
        let bytes_left = end - word_start;
        spell(line, random.bits(), bytes_left.min(WORD_BYTES), LETTERS);
        if bytes_left >= MIN_WORD_BYTES {
            line[word_start] = b' ';
            line[word_start + 1].make_ascii_uppercase();
        }
    }
}
