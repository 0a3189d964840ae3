//! Turns a script of checks into a quest trial.
//!
//! A *check* is a command that is written in terms of the list that it meets: `len-1` is an index,
//! `[0]` and `[-1]` are the first and last words, and `new` is a word not seen before. Each new
//! word leaves its own trace in the answer, so that one check does not hide what another did.
//!
//! The checks of a script are separated by a semicolon and a space.

use super::{command::Command, Quest};
use crate::Rules;

/// The trial that runs `script` on the words of `list`. A check that would empty it is left out.
pub(super) fn expand(list: &str, script: &str) -> Quest {
    let words = Vec::from_iter(list.split(' ').map(String::from));
    let mut new_words = new_words();

    let mut current = words.clone();
    let mut commands = Vec::new();
    for check in script.split_terminator("; ") {
        let parts = check
            .split(' ')
            .map(|part| resolve(part, &current, &mut new_words));
        let command = Command::parse(&Vec::from_iter(parts).join(" "));

        let next = command.applied_to(&current, Rules::default());
        if !next.is_empty() {
            current = next;
            commands.push(command);
        }
    }
    Quest { words, commands }
}

/// The text that one part of a check stands for on `list`.
fn resolve(part: &str, list: &[String], new_words: &mut impl Iterator<Item = String>) -> String {
    let len = list.len() as i64;
    let number = |text: &str| text.parse::<i64>().expect("checks are valid");

    if part == "new" {
        new_words.next().expect("no script needs so many words")
    } else if part == "len" {
        len.to_string()
    } else if let Some(offset) = part.strip_prefix("len") {
        (len + number(offset)).to_string()
    } else if part.starts_with('[') {
        let position = number(part.trim_matches(['[', ']']));
        list[position.rem_euclid(len) as usize].clone()
    } else {
        part.into()
    }
}

/// The same checks in the opposite order.
pub(super) fn reversed(script: &str) -> String {
    Vec::from_iter(script.rsplit("; ")).join("; ")
}

/// The words `naa`, `nba`, `nca` and so on.
pub(super) fn new_words() -> impl Iterator<Item = String> {
    ('a'..='z').flat_map(|last| ('a'..='z').map(move |middle| format!("n{middle}{last}")))
}
