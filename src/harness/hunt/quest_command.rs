//! One command of a quest trial.

use crate::reference::quest::obey;
use crate::Rules;
use std::fmt;

#[derive(Clone)]
pub(super) enum Command {
    Delete(i64),
    Put(String, i64),
    Swap(String, String),
    Replace(String, String),
    Sort,
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Delete(index) => write!(f, "Delete {index}"),
            Self::Put(word, index) => write!(f, "Put {word} {index}"),
            Self::Swap(a, b) => write!(f, "Swap {a} {b}"),
            Self::Replace(new, old) => write!(f, "Replace {new} {old}"),
            Self::Sort => write!(f, "Sort"),
        }
    }
}

impl Command {
    pub(super) fn parse(line: &str) -> Option<Self> {
        Some(match Vec::from_iter(line.split(' '))[..] {
            ["Delete", index] => Self::Delete(index.parse().ok()?),
            ["Put", word, index] => Self::Put(word.into(), index.parse().ok()?),
            ["Swap", a, b] => Self::Swap(a.into(), b.into()),
            ["Replace", new, old] => Self::Replace(new.into(), old.into()),
            ["Sort"] => Self::Sort,
            _ => return None,
        })
    }

    pub(super) fn changed(
        &self,
        word: impl Fn(&String) -> String,
        index: impl Fn(i64) -> i64,
    ) -> Self {
        match self {
            Self::Delete(at) => Self::Delete(index(*at)),
            Self::Put(new, at) => Self::Put(word(new), index(*at)),
            Self::Swap(a, b) => Self::Swap(word(a), word(b)),
            Self::Replace(new, old) => Self::Replace(word(new), word(old)),
            Self::Sort => Self::Sort,
        }
    }

    pub(super) fn words(&self) -> Vec<&String> {
        match self {
            Self::Put(word, _) => vec![word],
            Self::Swap(a, b) | Self::Replace(a, b) => vec![a, b],
            Self::Delete(_) | Self::Sort => Vec::new(),
        }
    }

    pub(super) fn applied_to(&self, words: &[String], rules: Rules) -> Vec<String> {
        let line = self.to_string();
        let mut list = Vec::from_iter(words.iter().map(String::as_str));
        obey(&mut list, &line, rules);
        list.into_iter().map(String::from).collect()
    }
}
