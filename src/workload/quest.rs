//! A word list and commands.
//!
//! The generator knows the list's length but not its order, so it cannot tell which word a
//! `Delete` took. About one look-up in eight names such a word, and misses.

use super::random::{spell, Random, Shuffle};
use std::io::{self, Write};

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Six letters spell this many bits, which make a word unique.
const IDENTITY_BITS: u32 = 34;
const SORTS: u64 = 10;
const CHURN_WORDS: u64 = 20;
const SWAPS_PER_SORT: u64 = 10_000;
const URL_START: &[u8; 29] = b"https://www.example.com/page/";
const SHARED_START: usize = 94;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Mixed,
    Sorts,
    /// As `Mixed`, over this many different words.
    Vocabulary(u64),
    Front,
    Drain,
    Churn,
    Grow,
    Ids,
    /// As `Mixed`, with words that share their first 29 bytes.
    Urls,
    /// As `Ids`, with words of 100 bytes that share their first 94.
    Prefix,
}

#[derive(Clone, Copy)]
enum Kind {
    Delete,
    Put,
    Swap,
    Replace,
    Sort,
}

const KINDS: [Kind; 5] = [
    Kind::Delete,
    Kind::Put,
    Kind::Swap,
    Kind::Replace,
    Kind::Sort,
];

struct Generator {
    shape: Shape,
    random: Random,
    identities: Shuffle,
    /// The numbers in `Ids`: those below the count of words, in any order.
    ids: Shuffle,
    words_made: u64,
    /// The words that may be in the list, for the shapes that look distinct words up.
    pool: Vec<u64>,
    len: u64,
    line: Vec<u8>,
}

pub(crate) fn write(
    shape: Shape,
    commands: u64,
    mut random: Random,
    sink: &mut impl Write,
) -> io::Result<()> {
    let identities = Shuffle::new(1 << IDENTITY_BITS, &mut random);
    let len = if shape == Shape::Churn {
        CHURN_WORDS
    } else {
        commands.max(1)
    };
    let (pool, line) = Default::default();
    // From a stream of its own, which leaves the other shapes' bytes as they are.
    let ids = Shuffle::new(len, &mut Random::new(identities.at(0)));
    let mut generator = Generator {
        shape,
        random,
        identities,
        ids,
        words_made: 0,
        pool,
        len,
        line,
    };
    for at in 0..len {
        let word = generator.added_word();
        generator.push_word(word);
        sink.write_all(&generator.line[usize::from(at == 0)..])?;
        generator.line.clear();
    }
    for at in 0..commands {
        generator.line.push(b'\n');
        let kind = generator.kind(at, commands);
        generator.push_command(kind)?;
        sink.write_all(&generator.line)?;
        generator.line.clear();
    }
    sink.write_all(b"\nStop\n")
}

impl Generator {
    fn kind(&mut self, at: u64, commands: u64) -> Kind {
        // One in the middle of each tenth.
        let sorts_before = |at: u64| (at * SORTS + commands / 2) / commands;
        match self.shape {
            Shape::Grow if at + 1 == commands => Kind::Sort,
            Shape::Front | Shape::Grow => Kind::Put,
            Shape::Ids | Shape::Prefix if at % (SWAPS_PER_SORT + 1) == SWAPS_PER_SORT => Kind::Sort,
            Shape::Ids | Shape::Prefix => Kind::Swap,
            Shape::Drain => Kind::Delete,
            Shape::Churn => [Kind::Put, Kind::Delete][(at % 2) as usize],
            Shape::Sorts => self.random.pick(&KINDS),
            _ if sorts_before(at + 1) > sorts_before(at) => Kind::Sort,
            _ => self.random.pick(&KINDS[..4]),
        }
    }

    fn push_command(&mut self, kind: Kind) -> io::Result<()> {
        match kind {
            Kind::Delete => {
                let position = if self.shape == Shape::Drain {
                    1
                } else {
                    self.random.below(self.len)
                };
                self.len -= u64::from(position < self.len);
                write!(self.line, "Delete {}", position as i64 - 1)?;
            }
            Kind::Put => {
                self.len += 1;
                let position = if self.shape == Shape::Front {
                    0
                } else {
                    self.random.below(self.len)
                };
                let is_old = self.shape == Shape::Grow && self.random.one_in(2);
                let word = if is_old {
                    self.random.below(self.words_made)
                } else {
                    self.added_word()
                };
                self.line.extend_from_slice(b"Put");
                self.push_word(word);
                write!(self.line, " {}", position + 1)?;
            }
            Kind::Swap => {
                let (a, b) = (self.sought_word(false), self.sought_word(false));
                self.line.extend_from_slice(b"Swap");
                self.push_word(a);
                self.push_word(b);
            }
            Kind::Replace => {
                let (old, new) = (self.sought_word(true), self.added_word());
                self.line.extend_from_slice(b"Replace");
                self.push_word(new);
                self.push_word(old);
            }
            Kind::Sort => self.line.extend_from_slice(b"Sort"),
        }
        Ok(())
    }

    fn added_word(&mut self) -> u64 {
        match self.shape {
            Shape::Vocabulary(size) => return self.random.below(size),
            Shape::Mixed | Shape::Sorts | Shape::Urls => self.pool.push(self.words_made),
            _ => {}
        }
        self.words_made += 1;
        self.words_made - 1
    }

    fn sought_word(&mut self, is_leaving: bool) -> u64 {
        match self.shape {
            Shape::Vocabulary(size) => return self.random.below(size),
            Shape::Ids | Shape::Prefix => return self.random.below(self.words_made),
            _ => {}
        }
        let at = self.random.index(self.pool.len());
        if is_leaving {
            self.pool.swap_remove(at)
        } else {
            self.pool[at]
        }
    }

    /// Appends a space and a word, which unless the shape says otherwise has 6 to 10 letters.
    fn push_word(&mut self, word: u64) {
        let identity = self.identities.at(word);
        let mut random = Random::new(identity);
        self.line.push(b' ');
        match self.shape {
            Shape::Ids => {
                return self
                    .line
                    .extend(format!("user_{:010}", self.ids.at(word)).bytes())
            }
            Shape::Urls => self.line.extend_from_slice(URL_START),
            Shape::Prefix => self.line.extend(LETTERS.iter().cycle().take(SHARED_START)),
            _ => {}
        }
        spell(&mut self.line, identity, 6, LETTERS);
        if self.shape != Shape::Prefix {
            spell(&mut self.line, random.bits(), random.index(5), LETTERS);
        }
    }
}
