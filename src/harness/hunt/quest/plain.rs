//! Large random inputs that every reading answers alike, for the judge's built-in cases.

use super::{command::Command, Quest};
use crate::workload::random::{spell, Random};

const WORD_LETTERS: usize = 5;
/// Each of the other four commands is this many times as likely as Sort.
const COMMAND_WEIGHT: u64 = 50;

impl Quest {
    /// An input of `size` words and `size` commands, with at most `vocabulary` different words.
    pub(crate) fn plain(random: &mut Random, size: usize, vocabulary: u64) -> Self {
        let words = Vec::from_iter((0..size).map(|_| random_word(random, vocabulary)));

        let mut seen = words.clone();
        let mut commands = Vec::new();
        for _ in 0..size {
            // This is well inside the list, whatever the commands so far have done to its length.
            let index = 1 + random.below(size as u64 / 2) as i64;
            let command = match random.below(4 * COMMAND_WEIGHT + 1) / COMMAND_WEIGHT {
                0 => Command::Delete { index },
                1 => Command::Put {
                    word: random_word(random, vocabulary),
                    index,
                },
                2 => Command::Swap(random.pick(&seen), random.pick(&seen)),
                3 => Command::Replace {
                    new: random_word(random, vocabulary),
                    old: random.pick(&seen),
                },
                _ => Command::Sort,
            };

            if let Some(&word) = command.words().first() {
                seen.push(word.clone());
            }
            commands.push(command);
        }
        Self { words, commands }
    }
}

fn random_word(random: &mut Random, vocabulary: u64) -> String {
    let number = random.below(vocabulary);
    let mut letters = Vec::new();
    spell(
        &mut letters,
        number,
        WORD_LETTERS,
        b"abcdefghijklmnopqrstuvwxyz",
    );
    String::from_utf8_lossy(&letters).into_owned()
}
