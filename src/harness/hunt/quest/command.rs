//! One command of a quest trial, and the statement's rule for it.

use crate::harness::hunt::shrink::without;
use crate::reference::quest::obey;
use crate::solve::text::quote::quote;
use crate::Rules;
use std::fmt;

#[derive(Clone)]
pub(super) enum Command {
    Delete { index: i64 },
    Put { word: String, index: i64 },
    Swap(String, String),
    Replace { new: String, old: String },
    Sort,
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Delete { index } => write!(f, "Delete {index}"),
            Self::Put { word, index } => write!(f, "Put {word} {index}"),
            Self::Swap(a, b) => write!(f, "Swap {a} {b}"),
            Self::Replace { new, old } => write!(f, "Replace {new} {old}"),
            Self::Sort => write!(f, "Sort"),
        }
    }
}

impl Command {
    /// `line` must be a valid command.
    pub(super) fn parse(line: &str) -> Self {
        let number = |text: &str| text.parse().expect("a trial's index is small");
        match Vec::from_iter(line.split(' '))[..] {
            ["Delete", index] => Self::Delete {
                index: number(index),
            },
            ["Put", word, index] => Self::Put {
                word: word.into(),
                index: number(index),
            },
            ["Swap", a, b] => Self::Swap(a.into(), b.into()),
            ["Replace", new, old] => Self::Replace {
                new: new.into(),
                old: old.into(),
            },
            ["Sort"] => Self::Sort,
            _ => unreachable!("a trial has only valid commands"),
        }
    }

    /// The words that it names, in the order of its line.
    pub(super) fn words(&self) -> Vec<&String> {
        match self {
            Self::Put { word, .. } => vec![word],
            Self::Swap(a, b) => vec![a, b],
            Self::Replace { new, old } => vec![new, old],
            Self::Delete { .. } | Self::Sort => Vec::new(),
        }
    }

    pub(super) fn words_mut(&mut self) -> Vec<&mut String> {
        match self {
            Self::Put { word, .. } => vec![word],
            Self::Swap(a, b) => vec![a, b],
            Self::Replace { new, old } => vec![new, old],
            Self::Delete { .. } | Self::Sort => Vec::new(),
        }
    }

    pub(super) fn index_mut(&mut self) -> Option<&mut i64> {
        match self {
            Self::Delete { index } | Self::Put { index, .. } => Some(index),
            _ => None,
        }
    }

    pub(super) fn applied_to(&self, list: &[String], rules: Rules) -> Vec<String> {
        let line = self.to_string();
        let mut list = Vec::from_iter(list.iter().map(String::as_str));
        obey(&mut list, &line, rules);
        list.into_iter().map(String::from).collect()
    }

    /// The statement's rule, with the values that it has on `list`.
    pub(super) fn rule(&self, list: &[String], rules: Rules) -> String {
        let len = list.len() as i64;
        match self {
            Self::Delete { index: -1 } if rules.no_negative_delete => {
                format!("Under this reading, {self} is skipped.")
            }
            Self::Delete { index } => format!(
                "{self} removes the word at position index+1, which is {}. It is skipped unless \
                 that is from 0 to the last position, here {}.",
                index + 1,
                len - 1
            ),
            Self::Put { index, .. } if rules.append_at_length && *index == len => {
                format!("Under this reading, {self} appends its word, since {len} is the length.")
            }
            Self::Put { index, .. } => format!(
                "{self} inserts its word at position index-1, which is {}. It is skipped unless \
                 that is from 0 to the length, here {len}.",
                index - 1
            ),
            Self::Swap(a, b) => format!(
                "{self} exchanges the first copies of its two words, and is skipped if either is \
                 absent. Here {}, and {}.",
                describe_position(a, list),
                describe_position(b, list)
            ),
            Self::Replace { old, .. } => format!(
                "{self} writes its first word over the first copy of its second, and is skipped if \
                 the second is absent. Here {}.",
                describe_position(old, list)
            ),
            Self::Sort if rules.dictionary_sort => {
                "Under this reading, Sort puts all the words in descending dictionary order.".into()
            }
            Self::Sort => "Sort puts all the words in descending order of their character codes. \
                           They are compared as text, even if they are numbers."
                .into(),
        }
    }

    /// What a program seems to have done for this command, if it turned `before` into `after`.
    pub(super) fn apparent_effect(&self, before: &[String], after: &[String]) -> Option<String> {
        if after == before {
            return match self {
                // The program may have sorted the words, only in another order.
                Self::Sort => None,
                _ => Some("skipped the command".into()),
            };
        }

        if let Self::Put { word, .. } = self {
            let at = position_of_extra_word(after, before)?;
            if after[at] != *word {
                return None;
            }
            return Some(format!("inserted the word at position {at}"));
        }

        let at = position_of_extra_word(before, after)?;
        Some(format!("removed the word at position {at}"))
    }
}

fn describe_position(word: &str, list: &[String]) -> String {
    let quoted = quote(word.as_bytes());
    match list.iter().position(|other| other == word) {
        Some(at) => format!("the first {quoted} is at position {at}"),
        None => format!("{quoted} is absent"),
    }
}

/// The first position at which removing one word from `longer` leaves `shorter`.
fn position_of_extra_word(longer: &[String], shorter: &[String]) -> Option<usize> {
    (0..longer.len()).find(|&at| without(longer, at..at + 1) == shorter)
}
