//! One command of a quest trial.

use crate::reference::quest::obey;
use crate::solve::text::quote::quote;
use crate::Rules;
use std::fmt;

/// Each of the five is a keyword, then its words, then its index if it has one.
#[derive(Clone)]
pub(super) struct Command {
    pub keyword: String,
    pub words: Vec<String>,
    pub index: Option<i64>,
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.keyword)?;
        self.words
            .iter()
            .try_for_each(|word| write!(f, " {word}"))?;
        self.index
            .iter()
            .try_for_each(|index| write!(f, " {index}"))
    }
}

impl Command {
    pub(super) fn new(line: &str) -> Self {
        let mut words = Vec::from_iter(line.split(' ').map(String::from));
        let keyword = words.remove(0);
        let index = words.pop_if(|_| keyword == "Delete" || keyword == "Put");
        let index = index.map(|index| index.parse().expect("a trial's index is small"));
        Self {
            keyword,
            words,
            index,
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
        match (&*self.keyword, &self.words[..], self.index) {
            ("Delete", _, Some(-1)) if rules.no_negative_delete => {
                format!("Under this reading, {self} is skipped.")
            }
            ("Delete", _, Some(index)) => format!(
                "{self} removes the word at position index+1, which is {}. It is skipped unless that \
                 is from 0 to the last position, here {}.",
                index + 1,
                len - 1
            ),
            ("Put", _, Some(index)) if rules.append_at_length && index == len => {
                format!("Under this reading, {self} appends its word, since {len} is the length.")
            }
            ("Put", _, Some(index)) => format!(
                "{self} inserts its word at position index-1, which is {}. It is skipped unless that \
                 is from 0 to the length, here {len}.",
                index - 1
            ),
            ("Swap", [a, b], _) => format!(
                "{self} exchanges the first copies of its two words, and is skipped if either is \
                 absent. Here {}, and {}.",
                place(a),
                place(b)
            ),
            ("Replace", [_, old], _) => format!(
                "{self} writes its first word over the first copy of its second, and is skipped if \
                 the second is absent. Here {}.",
                place(old)
            ),
            _ if rules.dictionary_sort => {
                "Under this reading, Sort puts all the words in descending dictionary order.".into()
            }
            _ => "Sort puts all the words in descending order of their character codes. \
                  They are compared as text, even if they are numbers."
                .into(),
        }
    }
}
