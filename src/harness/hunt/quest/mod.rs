//! A list and its commands: how such an input shrinks, and what its last command should do.

mod checks;
mod command;

use self::command::Command;
use super::trial::{runs_to_remove, without, Topic, Trial};
use crate::solve::text::quote::quote;
use crate::workload::random::{spell, Random};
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
        self.commands
            .iter()
            .try_for_each(|command| writeln!(f, "{command}"))?;
        writeln!(f, "Stop")
    }
}

impl Quest {
    /// `size` words and commands that every reading answers alike.
    pub(crate) fn plain(random: &mut Random, size: usize, vocabulary: u64) -> Self {
        let word = |random: &mut Random| {
            let mut letters = Vec::new();
            spell(
                &mut letters,
                random.below(vocabulary),
                5,
                b"abcdefghijklmnopqrstuvwxyz",
            );
            String::from_utf8_lossy(&letters).into_owned()
        };
        let mut words = Vec::from_iter((0..size).map(|_| word(random)));
        let mut quest = Self {
            words: words.clone(),
            commands: Vec::new(),
        };
        for _ in 0..size {
            // Well inside the list, whatever the commands so far have done to its length.
            let index = 1 + random.below(size as u64 / 2);
            let command = Command::new(&match random.below(201) / 50 {
                0 => format!("Delete {index}"),
                1 => format!("Put {} {index}", word(random)),
                2 => format!("Swap {} {}", random.pick(&words), random.pick(&words)),
                3 => format!("Replace {} {}", word(random), random.pick(&words)),
                _ => "Sort".into(),
            });
            words.extend(command.words.first().cloned());
            quest.commands.push(command);
        }
        quest
    }

    /// The list before each command, and at the end.
    fn lists(&self, rules: Rules) -> Vec<Vec<String>> {
        let mut lists = vec![self.words.clone()];
        for command in &self.commands {
            lists.push(command.applied_to(&lists[lists.len() - 1], rules));
        }
        lists
    }

    /// Some of the commands, on the list that they met. That keeps each at its boundary, which
    /// dropping the earlier ones would move.
    fn excerpt(&self, lists: &[Vec<String>], run: Range<usize>) -> Self {
        Self {
            words: lists[run.start].clone(),
            commands: self.commands[run].into(),
        }
    }

    fn changed(&self, word: impl Fn(&String) -> String, index: impl Fn(i64) -> i64) -> Self {
        let commands = self.commands.iter().map(|command| Command {
            keyword: command.keyword.clone(),
            words: command.words.iter().map(&word).collect(),
            index: command.index.map(&index),
        });
        Self {
            words: self.words.iter().map(&word).collect(),
            commands: commands.collect(),
        }
    }
}

impl Trial for Quest {
    fn fixed() -> Vec<Topic<Self>> {
        checks::fixed()
    }

    fn random(random: &mut Random) -> Self {
        checks::random(random)
    }

    /// The statement does not say what becomes of an empty list. No reading empties one sooner.
    fn keeps_to_the_statement(&self) -> bool {
        self.lists(Rules::default())
            .iter()
            .all(|list| !list.is_empty())
    }

    fn simpler(&self) -> Vec<Self> {
        let (words, commands, lists) = (&self.words, &self.commands, self.lists(Rules::default()));
        let runs = || runs_to_remove(commands.len());
        let mut quests = Vec::from_iter(runs().map(|run| self.excerpt(&lists, run)));
        quests.extend(self.parts());
        let kept = runs().map(|run| without(commands, run));
        quests.extend(kept.map(|commands| Self {
            words: words.clone(),
            commands,
        }));
        for run in runs_to_remove(words.len()) {
            let fewer = Self {
                words: without(words, run.clone()),
                commands: commands.clone(),
            };
            let (end, gone) = (run.end as i64, run.len() as i64);
            let shifted = |index: i64| {
                if index >= end - 1 {
                    index - gone
                } else {
                    index
                }
            };
            quests.extend([fewer.changed(String::clone, shifted), fewer]);
        }
        // Different words stay different, which keeps the input easy to follow.
        let used =
            BTreeSet::from_iter(words.iter().chain(commands.iter().flat_map(|it| &it.words)));
        let letters = || ('a'..='z').map(String::from);
        let renamed = |names: HashMap<&String, String>| {
            self.changed(
                |word| names.get(word).unwrap_or(word).clone(),
                |index| index,
            )
        };
        quests.push(renamed(used.iter().copied().zip(letters()).collect()));
        if let Some(unused) = letters().find(|letter| !used.contains(letter)) {
            quests.extend(
                used.iter()
                    .map(|&old| renamed([(old, unused.clone())].into())),
            );
        }
        let near = words.len() as i64 + 2;
        quests.push(self.changed(String::clone, |index| index.clamp(-2, near)));
        quests.push(self.changed(String::clone, |index| index / 2));
        quests
    }

    /// The answer with no command, all but the last command, and the last alone.
    fn parts(&self) -> Vec<Self> {
        let (end, lists) = (self.commands.len(), self.lists(Rules::default()));
        let last = end.saturating_sub(1);
        [end..end, 0..last, last..end]
            .map(|run| self.excerpt(&lists, run))
            .into()
    }

    fn rule(&self, _: usize, reading: Rules) -> String {
        let lists = self.lists(reading);
        let shown = |list: &[String]| quote(list.join(" ").as_bytes());
        let rule = match self.commands.last() {
            Some(command) => command.rule(&lists[lists.len() - 2], reading),
            None => {
                "At Stop the words are printed as they stand, one space apart on one line.".into()
            }
        };
        let outcome = match &lists[..] {
            [.., old, new] if old == new => format!("the list {} should stay as it is", shown(old)),
            [.., old, new] => format!("the list {} should become {}", shown(old), shown(new)),
            _ => format!("the output should be {}", shown(&self.words)),
        };
        format!("{rule} So {outcome}.")
    }

    fn remarks(&self, output: Option<&str>, reading: Rules) -> String {
        let Some(command) = self.commands.last() else {
            return String::new();
        };
        let before = &self.lists(reading)[self.commands.len() - 1];
        let lacked = |long: &[String], short: &[String]| {
            (0..long.len()).find(|&at| without(long, at..at + 1) == short)
        };
        let after = output.map(|line| Vec::from_iter(line.split_whitespace().map(String::from)));
        let likeness = after.and_then(|after| match &*command.keyword {
            "Sort" if after == *before => None,
            _ if after == *before => Some("skipped the command".into()),
            "Put" => lacked(&after, before)
                .filter(|&at| after[at] == command.words[0])
                .map(|at| format!("inserted the word at position {at}")),
            _ => lacked(before, &after).map(|at| format!("removed the word at position {at}")),
        });
        let mut remarks =
            String::from_iter(likeness.map(|deed| format!(" That is as if it {deed}.")));
        if self.commands.len() > 1 {
            remarks += " It is right without that last command, and with it alone, so what came \
                        before plays a part.";
        }
        remarks
    }
}
