//! The names of the puzzles, and of quest's readings.

use crate::{Error, Rules, Warning};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::io::{Read, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Puzzle {
    Fox,
    Ball,
    Quest,
}

impl Puzzle {
    pub const ALL: [Self; 3] = [Self::Fox, Self::Ball, Self::Quest];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fox => "fox",
            Self::Ball => "ball",
            Self::Quest => "quest",
        }
    }

    /// Runs the library's solver. Only quest heeds `rules`.
    pub fn solve(
        self,
        input: impl Read,
        output: impl Write,
        rules: Rules,
    ) -> Result<Vec<Warning>, Error> {
        match self {
            Self::Fox => crate::fox(input, output),
            Self::Ball => crate::ball(input, output),
            Self::Quest => crate::quest(input, output, rules),
        }
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Rule {
    /// The reading of most public solutions
    Default,
    /// Sort as JavaScript's localeCompare does, not by bytes
    DictionarySort,
    /// "Put w len" appends too
    AppendAtLength,
    /// "Delete -1" is skipped
    NoNegativeDelete,
    /// A line that is no command is skipped
    SkipUnknown,
}

impl Rule {
    fn switch(self, rules: &mut Rules) -> Option<&mut bool> {
        match self {
            Self::Default => None,
            Self::DictionarySort => Some(&mut rules.dictionary_sort),
            Self::AppendAtLength => Some(&mut rules.append_at_length),
            Self::NoNegativeDelete => Some(&mut rules.no_negative_delete),
            Self::SkipUnknown => Some(&mut rules.skip_unknown),
        }
    }

    pub fn combine(list: impl IntoIterator<Item = Self>) -> Rules {
        let mut rules = Rules::default();
        for rule in list {
            if let Some(switch) = rule.switch(&mut rules) {
                *switch = true;
            }
        }
        rules
    }

    /// The value of `--rule` that gives `rules`.
    pub fn spell(mut rules: Rules) -> String {
        let on = Self::value_variants()
            .iter()
            .filter(|rule| rule.switch(&mut rules).is_some_and(|on| *on));
        let names: Vec<_> = on
            .filter_map(Self::to_possible_value)
            .map(|value| value.get_name().to_owned())
            .collect();
        if names.is_empty() {
            "default".into()
        } else {
            names.join(",")
        }
    }

    /// Every reading that can change the answer to a valid input, the default first.
    pub fn readings() -> Vec<Rules> {
        let rules = [Self::DictionarySort, Self::AppendAtLength, Self::NoNegativeDelete];
        let subset = |bits: usize| (0..rules.len()).filter(move |at| bits >> at & 1 == 1);
        (0..1 << rules.len()).map(|bits| Self::combine(subset(bits).map(|at| rules[at]))).collect()
    }
}
