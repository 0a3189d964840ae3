//! Inputs for quest: a list of words, and then commands.
//!
//! The generator knows the list's length but not its order, so it cannot tell which word a
//! `Delete` took. About one look-up in eight names such a word, and misses.
//!
//! Words are numbered in the order in which they are made. A word's letters are computed from its
//! number, so no word is stored.

use super::random::{spell, Random, Shuffle};
use std::io::{self, Write};

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// A word is unique because this many of its letters spell a number, its identity.
const IDENTITY_LETTERS: usize = 6;
/// The most bits that those letters can spell.
const IDENTITY_BITS: u32 = 34;
/// Up to this many random letters follow the identity.
const MAX_EXTRA_LETTERS: usize = 4;

const MIXED_SORTS: u64 = 10;
const CHURN_WORDS: u64 = 20;
const SWAPS_PER_SORT: u64 = 10_000;
const URL_PREFIX: &[u8; 29] = b"https://www.example.com/page/";
const SHARED_PREFIX_BYTES: usize = 94;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The four edits are equally likely, and ten `Sort`s are spread evenly among them.
    Mixed,
    /// All five commands are equally likely.
    Sorts,
    /// Like `Mixed`, over this many different words.
    Vocabulary(u64),
    /// Every command is a `Put` at the front.
    Front,
    /// Every command is a `Delete` of the second word.
    Drain,
    /// `Put` and `Delete` take turns on a short list.
    Churn,
    /// Every command is a `Put`, half of them of a word that is there already, until a last `Sort`.
    Grow,
    /// Long runs of `Swap`s, each followed by a `Sort`, on words such as `user_0000000042`.
    Ids,
    /// Like `Mixed`, with words that share their first 29 bytes.
    Urls,
    /// Like `Ids`, with words of 100 bytes that share their first 94.
    Prefix,
}

#[derive(Clone, Copy)]
enum Command {
    Delete,
    Put,
    Swap,
    Replace,
    Sort,
}

impl Command {
    const EDITS: [Self; 4] = [Self::Delete, Self::Put, Self::Swap, Self::Replace];
    const ALL: [Self; 5] = [
        Self::Delete,
        Self::Put,
        Self::Swap,
        Self::Replace,
        Self::Sort,
    ];
}

/// What a command does to a word that it looks up.
#[derive(Clone, Copy)]
enum Lookup {
    Keeps,
    Removes,
}

pub(crate) fn write(
    shape: Shape,
    commands: u64,
    random: Random,
    sink: &mut impl Write,
) -> io::Result<()> {
    let mut generator = Generator::new(shape, commands, random);
    generator.write_list(sink)?;
    generator.write_commands(sink)?;
    sink.write_all(b"\nStop\n")
}

struct Generator {
    shape: Shape,
    commands: u64,
    random: Random,
    identities: Shuffle,
    /// The numbers that the words of `Shape::Ids` end in.
    ids: Shuffle,
    words_made: u64,
    /// The words that may be in the list, for the shapes that look distinct words up.
    pool: Vec<u64>,
    list_len: u64,
    /// The text that is about to be written.
    text: Vec<u8>,
}

impl Generator {
    fn new(shape: Shape, commands: u64, mut random: Random) -> Self {
        let list_len = match shape {
            Shape::Churn => CHURN_WORDS,
            _ => commands.max(1),
        };
        let identities = Shuffle::new(1 << IDENTITY_BITS, &mut random);

        // Drawing these from `random` would change the bytes of every other shape.
        let mut random_for_ids = Random::new(identities.at(0));
        let ids = Shuffle::new(list_len, &mut random_for_ids);

        Self {
            shape,
            commands,
            random,
            identities,
            ids,
            words_made: 0,
            pool: Vec::new(),
            list_len,
            text: Vec::new(),
        }
    }

    fn write_list(&mut self, sink: &mut impl Write) -> io::Result<()> {
        for index in 0..self.list_len {
            self.text.clear();
            if index > 0 {
                self.text.push(b' ');
            }

            let word = self.word_to_add();
            self.push_word(word);
            sink.write_all(&self.text)?;
        }
        Ok(())
    }

    fn write_commands(&mut self, sink: &mut impl Write) -> io::Result<()> {
        for index in 0..self.commands {
            self.text.clear();
            self.text.push(b'\n');

            match self.choose_command(index) {
                Command::Delete => self.push_delete()?,
                Command::Put => self.push_put()?,
                Command::Swap => self.push_swap(),
                Command::Replace => self.push_replace(),
                Command::Sort => self.text.extend_from_slice(b"Sort"),
            }
            sink.write_all(&self.text)?;
        }
        Ok(())
    }

    fn choose_command(&mut self, index: u64) -> Command {
        let is_last = index + 1 == self.commands;
        let ends_swaps = (index + 1).is_multiple_of(SWAPS_PER_SORT + 1);

        match self.shape {
            Shape::Grow if is_last => Command::Sort,
            Shape::Front | Shape::Grow => Command::Put,
            Shape::Ids | Shape::Prefix if ends_swaps => Command::Sort,
            Shape::Ids | Shape::Prefix => Command::Swap,
            Shape::Drain => Command::Delete,
            Shape::Churn if index.is_multiple_of(2) => Command::Put,
            Shape::Churn => Command::Delete,
            Shape::Sorts => self.random.pick(&Command::ALL),
            Shape::Mixed | Shape::Vocabulary(_) | Shape::Urls => self.choose_mixed_command(index),
        }
    }

    /// A `Sort` comes in the middle of each tenth of the commands.
    fn choose_mixed_command(&mut self, index: u64) -> Command {
        let sorts_before = |index: u64| (index * MIXED_SORTS + self.commands / 2) / self.commands;
        if sorts_before(index + 1) > sorts_before(index) {
            Command::Sort
        } else {
            self.random.pick(&Command::EDITS)
        }
    }

    fn push_delete(&mut self) -> io::Result<()> {
        let position = match self.shape {
            Shape::Drain => 1,
            _ => self.random.below(self.list_len),
        };
        if position < self.list_len {
            self.list_len -= 1;
        }

        // `Delete` removes the word after the index that it names.
        write!(self.text, "Delete {}", position as i64 - 1)
    }

    fn push_put(&mut self) -> io::Result<()> {
        self.list_len += 1;
        let position = match self.shape {
            Shape::Front => 0,
            _ => self.random.below(self.list_len),
        };
        let word = if self.shape == Shape::Grow && self.random.one_in(2) {
            self.random.below(self.words_made)
        } else {
            self.word_to_add()
        };

        // `Put` inserts at the position before the index that it names.
        self.push_command("Put", &[word]);
        write!(self.text, " {}", position + 1)
    }

    fn push_swap(&mut self) {
        let first = self.word_to_look_up(Lookup::Keeps);
        let second = self.word_to_look_up(Lookup::Keeps);
        self.push_command("Swap", &[first, second]);
    }

    fn push_replace(&mut self) {
        let old = self.word_to_look_up(Lookup::Removes);
        let new = self.word_to_add();
        self.push_command("Replace", &[new, old]);
    }

    fn word_to_add(&mut self) -> u64 {
        if let Shape::Vocabulary(size) = self.shape {
            return self.random.below(size);
        }

        let word = self.words_made;
        self.words_made += 1;
        if matches!(self.shape, Shape::Mixed | Shape::Sorts | Shape::Urls) {
            self.pool.push(word);
        }
        word
    }

    fn word_to_look_up(&mut self, lookup: Lookup) -> u64 {
        match self.shape {
            Shape::Vocabulary(size) => self.random.below(size),
            Shape::Ids | Shape::Prefix => self.random.below(self.words_made),
            _ => {
                let index = self.random.index(self.pool.len());
                match lookup {
                    Lookup::Keeps => self.pool[index],
                    Lookup::Removes => self.pool.swap_remove(index),
                }
            }
        }
    }

    fn push_command(&mut self, name: &str, words: &[u64]) {
        self.text.extend_from_slice(name.as_bytes());
        for &word in words {
            self.text.push(b' ');
            self.push_word(word);
        }
    }

    fn push_word(&mut self, word: u64) {
        match self.shape {
            Shape::Ids => {
                let id = format!("user_{:010}", self.ids.at(word));
                self.text.extend_from_slice(id.as_bytes());
            }
            Shape::Prefix => {
                let prefix = LETTERS.iter().cycle().take(SHARED_PREFIX_BYTES);
                self.text.extend(prefix);

                let identity = self.identities.at(word);
                spell(&mut self.text, identity, IDENTITY_LETTERS, LETTERS);
            }
            Shape::Urls => {
                self.text.extend_from_slice(URL_PREFIX);
                self.push_short_word(word);
            }
            _ => self.push_short_word(word),
        }
    }

    /// Appends a word of 6 to 10 letters.
    fn push_short_word(&mut self, word: u64) {
        let identity = self.identities.at(word);
        spell(&mut self.text, identity, IDENTITY_LETTERS, LETTERS);

        // The identity is the seed, so that a word is spelled the same each time.
        let mut random = Random::new(identity);
        let extra_bits = random.bits();
        let extra_letters = random.index(MAX_EXTRA_LETTERS + 1);
        spell(&mut self.text, extra_bits, extra_letters, LETTERS);
    }
}
