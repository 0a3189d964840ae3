//! One circle with its rows shuffled, in constant memory.

use super::random::{spell, Random, Shuffle};
use std::io::{self, Write};

const LETTERS: &[u8; 26] = b"abcdefghijklmnopqrstuvwxyz";
/// Eight letters spell this many bits, which make a name unique.
const IDENTITY_BITS: u32 = 37;
const LONG_NAME: usize = 300;
const SHARED_PREFIX: usize = 280;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Random,
    Long,
    Prefix,
}

pub(crate) fn write(
    shape: Shape,
    rows: u64,
    mut random: Random,
    sink: &mut impl Write,
) -> io::Result<()> {
    let order = Shuffle::new(rows, &mut random);
    let identities = Shuffle::new(1 << IDENTITY_BITS, &mut random);
    let mut prefix = Vec::new();
    if shape == Shape::Prefix {
        push_words(&mut prefix, random.bits(), SHARED_PREFIX - 1, &mut random);
        prefix.push(b' ');
    }
    let push_name = |line: &mut Vec<u8>, person: u64| {
        let identity = identities.at(person);
        let mut random = Random::new(identity);
        let length = if shape == Shape::Random {
            8 + random.index(9)
        } else {
            LONG_NAME
        };
        line.extend_from_slice(&prefix);
        push_words(line, identity, length - prefix.len(), &mut random);
    };
    writeln!(sink, "{rows}")?;
    let mut line = Vec::new();
    for row in 0..rows {
        let passer = order.at(row);
        line.clear();
        push_name(&mut line, passer);
        line.extend_from_slice(b" passes the ball to ");
        push_name(&mut line, (passer + 1) % rows);
        line.push(b'\n');
        sink.write_all(&line)?;
    }
    Ok(())
}

/// Appends `length` bytes of capitalised words. The first eight letters spell `identity`.
fn push_words(line: &mut Vec<u8>, identity: u64, length: usize, random: &mut Random) {
    let (start, end) = (line.len(), line.len() + length);
    spell(line, identity, 8, LETTERS);
    line[start].make_ascii_uppercase();
    while line.len() < end {
        let (at, left) = (line.len(), end - line.len());
        spell(line, random.bits(), left.min(9), LETTERS);
        if left >= 4 {
            line[at] = b' ';
            line[at + 1].make_ascii_uppercase();
        }
    }
}
