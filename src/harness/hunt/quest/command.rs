//! One command of a quest trial.

use crate::reference::quest::obey;
use crate::solve::support::bytes::quote;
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
    pub(super) fn parse(parts: &[String]) -> Option<Self> {
        Some(match Vec::from_iter(parts.iter().map(String::as_str))[..] {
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

    /// The statement's rule, with the values that it has on `words`.
    pub(super) fn rule(&self, words: &[String], rules: Rules) -> String {
        let len = words.len() as i64;
        let place = |word: &String| match words.iter().position(|other| other == word) {
            Some(at) => format!("the first {} is at position {at}", quote(word.as_bytes())),
            None => format!("{} is absent", quote(word.as_bytes())),
        };
        match self {
            Self::Delete(-1) if rules.no_negative_delete => {
                format!("Under this reading, {self} is skipped.")
            }
            Self::Delete(index) => format!(
                "{self} removes the word at position index+1, which is {}. It is skipped unless that \
                 is from 0 to the last position, here {}.",
                index + 1,
                len - 1
            ),
            Self::Put(_, index) if rules.append_at_length && *index == len => {
                format!("Under this reading, {self} appends its word, since {len} is the length.")
            }
            Self::Put(_, index) => format!(
                "{self} inserts its word at position index-1, which is {}. It is skipped unless that \
                 is from 0 to the length, here {len}.",
                index - 1
            ),
            Self::Swap(a, b) => format!(
                "{self} exchanges the first copies of its two words, and is skipped if either is \
                 absent. Here {}, and {}.",
                place(a),
                place(b)
            ),
            Self::Replace(_, old) => format!(
                "{self} writes its first word over the first copy of its second, and is skipped if \
                 the second is absent. Here {}.",
                place(old)
            ),
            Self::Sort if rules.dictionary_sort => {
                "Under this reading, Sort puts all the words in descending dictionary order.".into()
            }
            Self::Sort => "Sort puts all the words in descending order of their character codes. \
                           They are compared as text, even if they are numbers."
                .into(),
        }
    }
}
