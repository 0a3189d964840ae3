//! The trials for quest: how a list and its commands shrink, and what the last command should do.

mod checks;
mod command;
mod plain;
mod script;

use self::command::Command;
use super::shrink::{ranges_to_remove, without};
use super::trial::{Topic, Trial};
use crate::solve::text::quote::quote;
use crate::workload::random::Random;
use crate::Rules;
use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Quest {
    words: Vec<String>,
    commands: Vec<Command>,
}

impl fmt::Display for Quest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.words.join(" "))?;
        for command in &self.commands {
            writeln!(f, "{command}")?;
        }
        writeln!(f, "Stop")
    }
}

impl Quest {
    /// The list before each command, and at the end.
    fn lists(&self, rules: Rules) -> Vec<Vec<String>> {
        let mut lists = vec![self.words.clone()];
        for (at, command) in self.commands.iter().enumerate() {
            let next = command.applied_to(&lists[at], rules);
            lists.push(next);
        }
        lists
    }

    /// The commands in `range`, on the list that the first of them met. That keeps each at its
    /// boundary, which would move if the earlier commands were only dropped.
    fn excerpt(&self, lists: &[Vec<String>], range: Range<usize>) -> Self {
        Self {
            words: lists[range.start].clone(),
            commands: self.commands[range].into(),
        }
    }

    fn with_indexes(&self, change: impl Fn(i64) -> i64) -> Self {
        let mut quest = self.clone();
        for index in quest.commands.iter_mut().filter_map(Command::index_mut) {
            *index = change(*index);
        }
        quest
    }

    fn renamed(&self, new_names: &HashMap<&String, String>) -> Self {
        let mut quest = self.clone();
        let in_commands = quest.commands.iter_mut().flat_map(Command::words_mut);
        for word in quest.words.iter_mut().chain(in_commands) {
            if let Some(new_name) = new_names.get(&*word) {
                word.clone_from(new_name);
            }
        }
        quest
    }

    fn with_fewer_commands(&self) -> Vec<Self> {
        let lists = self.lists(Rules::default());
        let ranges = ranges_to_remove(self.commands.len());

        let mut quests = Vec::new();
        for range in &ranges {
            quests.push(self.excerpt(&lists, range.clone()));
        }
        quests.extend(self.parts());
        for range in ranges {
            quests.push(Self {
                words: self.words.clone(),
                commands: without(&self.commands, range),
            });
        }
        quests
    }

    /// Each shorter list comes twice: with the later indexes moved down to match, and without.
    fn with_fewer_words(&self) -> Vec<Self> {
        let mut quests = Vec::new();
        for range in ranges_to_remove(self.words.len()) {
            let last_removed = range.end as i64 - 1;
            let removed_count = range.len() as i64;
            let move_down = |index: i64| {
                if index >= last_removed {
                    index - removed_count
                } else {
                    index
                }
            };

            let shorter = Self {
                words: without(&self.words, range),
                commands: self.commands.clone(),
            };
            quests.push(shorter.with_indexes(move_down));
            quests.push(shorter);
        }
        quests
    }

    /// Renames words to single letters: all at once, and then one at a time. Different words stay
    /// different, which keeps the input easy to follow.
    fn with_shorter_words(&self) -> Vec<Self> {
        let mut used = BTreeSet::from_iter(&self.words);
        used.extend(self.commands.iter().flat_map(Command::words));
        let letters = || ('a'..='z').map(String::from);

        let all_at_once = HashMap::from_iter(used.iter().copied().zip(letters()));
        let mut quests = vec![self.renamed(&all_at_once)];

        if let Some(unused) = letters().find(|letter| !used.contains(letter)) {
            for &word in &used {
                quests.push(self.renamed(&HashMap::from([(word, unused.clone())])));
            }
        }
        quests
    }

    fn with_smaller_indexes(&self) -> [Self; 2] {
        // These are the nearest indexes that both Put and Delete skip on the first list.
        let min_index = -2;
        let max_index = self.words.len() as i64 + 2;
        [
            self.with_indexes(|index| index.clamp(min_index, max_index)),
            self.with_indexes(|index| index / 2),
        ]
    }
}

impl Trial for Quest {
    fn fixed() -> Vec<Topic<Self>> {
        checks::fixed()
    }

    fn random(random: &mut Random) -> Self {
        checks::random(random)
    }

    /// The statement does not say what becomes of an empty list, so the list must never be empty.
    /// No reading empties it sooner than the default does.
    fn is_valid(&self) -> bool {
        let lists = self.lists(Rules::default());
        lists.iter().all(|list| !list.is_empty())
    }

    fn simpler(&self) -> Vec<Self> {
        let mut quests = self.with_fewer_commands();
        quests.extend(self.with_fewer_words());
        quests.extend(self.with_shorter_words());
        quests.extend(self.with_smaller_indexes());
        quests
    }

    /// The final list with no command, all but the last command, and the last command alone.
    fn parts(&self) -> Vec<Self> {
        let lists = self.lists(Rules::default());
        let end = self.commands.len();
        let last = end.saturating_sub(1);
        vec![
            self.excerpt(&lists, end..end),
            self.excerpt(&lists, 0..last),
            self.excerpt(&lists, last..end),
        ]
    }

    fn rule(&self, _: usize, reading: Rules) -> String {
        let quoted = |list: &[String]| quote(list.join(" ").as_bytes());
        let Some(command) = self.commands.last() else {
            return format!(
                "At Stop the words are printed as they stand, one space apart on one line. So the \
                 output should be {}.",
                quoted(&self.words)
            );
        };

        let lists = self.lists(reading);
        let before = &lists[self.commands.len() - 1];
        let after = &lists[self.commands.len()];
        let outcome = if before == after {
            "stay as it is".into()
        } else {
            format!("become {}", quoted(after))
        };

        let rule = command.rule(before, reading);
        format!("{rule} So the list {} should {outcome}.", quoted(before))
    }

    fn remarks(&self, output: Option<&str>, reading: Rules) -> String {
        let mut remarks = String::new();

        if let (Some(command), Some(line)) = (self.commands.last(), output) {
            let before = &self.lists(reading)[self.commands.len() - 1];
            let after = Vec::from_iter(line.split_whitespace().map(String::from));
            if let Some(effect) = command.apparent_effect(before, &after) {
                remarks += &format!(" That is as if it {effect}.");
            }
        }

        if self.commands.len() > 1 {
            remarks += " The program is right without the last command, and also with that \
                        command alone, so the earlier commands play a part.";
        }
        remarks
    }
}
