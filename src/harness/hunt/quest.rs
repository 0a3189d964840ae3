//! Short lists with repeated words, and indexes at and just past their ends.

use super::quest_command::Command;
use super::trial::{runs_to_remove, without, Trial};
use crate::workload::random::{spell, Random};
use crate::Rules;
use std::fmt;

const WORDS: [&str; 16] = [
    "a", "b", "c", "d", "ab", "b", "a", "A", "B", "Zoo", "quest", "quest!", "the,", "1", "10",
    "Sort",
];
/// Far out of range, and far from overflowing 32 bits when a solution adds to it.
const FAR: i64 = 1_000_000_000;

#[derive(Clone)]
pub(crate) struct Quest {
    words: Vec<String>,
    commands: Vec<Command>,
}

impl fmt::Display for Quest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.words.join(" "))?;
        self.commands.iter().try_for_each(|command| writeln!(f, "{command}"))?;
        writeln!(f, "Stop")
    }
}

impl Quest {
    /// `size` words and commands that every reading answers alike.
    pub(crate) fn plain(random: &mut Random, size: usize, vocabulary: u64) -> Self {
        let word = |random: &mut Random| {
            let mut letters = Vec::new();
            spell(&mut letters, random.below(vocabulary), 5, b"abcdefghijklmnopqrstuvwxyz");
            String::from_utf8_lossy(&letters).into_owned()
        };
        let mut words = Vec::from_iter((0..size).map(|_| word(random)));
        let mut quest = Self { words: words.clone(), commands: Vec::new() };
        for _ in 0..size {
            // Well inside the list, whatever the commands so far have done to its length.
            let index = 1 + random.below(size as u64 / 2) as i64;
            let command = match random.below(201) / 50 {
                0 => Command::Delete(index),
                1 => Command::Put(word(random), index),
                2 => Command::Swap(random.pick(&words), random.pick(&words)),
                3 => Command::Replace(word(random), random.pick(&words)),
                _ => Command::Sort,
            };
            words.extend(command.words().first().map(|&word| word.clone()));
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

    fn is_never_empty(&self) -> bool {
        Rules::readings()
            .into_iter()
            .all(|rules| self.lists(rules).iter().all(|list| !list.is_empty()))
    }

    fn changed(&self, word: impl Fn(&String) -> String, index: impl Fn(i64) -> i64) -> Self {
        let commands = self.commands.iter().map(|command| command.changed(&word, &index)).collect();
        Self { words: self.words.iter().map(word).collect(), commands }
    }

    fn random_command(random: &mut Random, list: &[String], vocabulary: &[String]) -> Command {
        let len = list.len() as i64;
        let anywhere = random.below(len as u64) as i64;
        let far = random.pick(&[-FAR, FAR, -2, len + 2]);
        let sought = |random: &mut Random| {
            if random.one_in(5) {
                random.pick(vocabulary)
            } else {
                random.pick(list)
            }
        };
        match random.below(9) {
            0 | 1 => Command::Delete(random.pick(&[
                -1,
                0,
                len - 2,
                len - 2,
                len - 1,
                len,
                anywhere,
                far,
            ])),
            2 | 3 => {
                let index = random.pick(&[0, 1, len - 1, len, len + 1, len + 1, anywhere, far]);
                Command::Put(random.pick(vocabulary), index)
            }
            4 | 5 => Command::Swap(sought(random), sought(random)),
            6 | 7 => Command::Replace(random.pick(vocabulary), sought(random)),
            _ => Command::Sort,
        }
    }
}

impl Trial for Quest {
    fn of_probe(lines: &str) -> Self {
        let mut lines = lines.split("; ");
        let words = lines.next().unwrap_or_default().split(' ').map(String::from).collect();
        let commands = lines.map(|line| Command::parse(line).expect("probes are valid")).collect();
        Self { words, commands }
    }

    fn random(random: &mut Random) -> Self {
        loop {
            let vocabulary =
                Vec::from_iter((0..3 + random.index(4)).map(|_| random.pick(&WORDS).to_owned()));
            let longest = random.pick(&[3, 8, 8, 14]);
            let mut list =
                Vec::from_iter((0..=random.index(longest)).map(|_| random.pick(&vocabulary)));
            let mut quest = Self { words: list.clone(), commands: Vec::new() };
            for _ in 0..random.pick(&[1, 2, 4, 4, 6, 6, 10]) {
                let command = Self::random_command(random, &list, &vocabulary);
                let next = command.applied_to(&list, Rules::default());
                if !next.is_empty() {
                    list = next;
                    quest.commands.push(command);
                }
            }
            if quest.is_never_empty() {
                return quest;
            }
        }
    }

    fn simpler(&self) -> Vec<Self> {
        let (words, commands) = (&self.words, &self.commands);
        let lists = self.lists(Rules::default());
        // A command on the list that it met keeps its edge, which dropping earlier ones would move.
        let from = |start: usize, end: usize| Self {
            words: lists[start].clone(),
            commands: commands[start..end].into(),
        };
        let mut quests = Vec::from_iter((0..commands.len()).map(|at| from(at, at + 1)));
        quests.extend((1..commands.len()).rev().map(|start| from(start, commands.len())));
        for run in runs_to_remove(commands.len()) {
            quests.push(Self { words: words.clone(), commands: without(commands, run) });
        }
        for run in runs_to_remove(words.len()) {
            let fewer = Self { words: without(words, run.clone()), commands: commands.clone() };
            let shifted = |index: i64| {
                if index >= run.len() as i64 - 1 {
                    index - run.len() as i64
                } else {
                    index
                }
            };
            quests.extend([fewer.changed(String::clone, shifted), fewer]);
        }
        for old in words.iter().chain(commands.iter().flat_map(Command::words)) {
            for new in ["a", "b", "c", "A", "B"] {
                quests.push(self.changed(
                    |word| if word == old { new.into() } else { word.clone() },
                    |index| index,
                ));
            }
        }
        let near = words.len() as i64 + 2;
        quests.extend([
            self.changed(String::clone, |index| index.clamp(-2, near)),
            self.changed(String::clone, |index| index / 2),
        ]);
        quests.retain(Self::is_never_empty);
        quests
    }
}
