//! A command as the user gave it. No shell ever runs it.

use crate::harness::bench::measured::Role;
use crate::harness::bench::runner::Contender;
use crate::harness::process::Program;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use bstr::ByteSlice;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;

const PLACEHOLDER: &str = "{puzzle}";
const OPERATORS: [char; 5] = ['|', '<', '>', '&', ';'];

#[derive(Clone)]
pub(super) struct Template {
    /// The text that the words were split from, if they were.
    typed: Option<String>,
    words: Vec<OsString>,
}

impl Template {
    /// Splits `text` as a shell would.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let words = shlex::split(text).filter(|words| !words.is_empty());
        let words = words.ok_or("expected a command, with its quotes closed")?;
        // A backslash put before an operator survives the split only where that was quoted.
        let escape = |text: String, sign| text.replace(sign, &format!("\\{sign}"));
        let marked = shlex::split(&OPERATORS.into_iter().fold(text.into(), escape));
        let is_operator =
            |word: &&String| word.trim_start_matches(['1', '2']).starts_with(OPERATORS);
        match marked.iter().flatten().find(is_operator) {
            Some(operator) => Err(needs_a_shell(operator, text)),
            None => Ok(Self {
                typed: Some(text.into()),
                words: words.into_iter().map(OsString::from).collect(),
            }),
        }
    }

    /// From words that the user's shell has split.
    pub(super) fn of_words(words: &[OsString]) -> Result<Self, String> {
        let texts = Vec::from_iter(words.iter().map(|word| word.to_string_lossy()));
        let is_operator = |word: &str| matches!(word, "|" | "||" | "<" | ">" | ">>" | "&&");
        match texts.iter().find(|word| is_operator(word)) {
            Some(operator) => {
                let retype = |word: &str| if is_operator(word) { word.into() } else { quote(word) };
                let words = Vec::from_iter(texts.iter().map(|word| retype(word)));
                Err(needs_a_shell(operator, &words.join(" ")))
            }
            None => Ok(Self { typed: None, words: words.into() }),
        }
    }

    pub(super) fn takes_puzzle(&self) -> bool {
        self.words.iter().any(|word| word.as_encoded_bytes().contains_str(PLACEHOLDER))
    }

    pub(super) fn contender(&self, puzzle: Puzzle, role: Role) -> Contender {
        let fill = |word: &OsString| word.as_encoded_bytes().replace(PLACEHOLDER, puzzle.name());
        let words = Vec::from_iter(self.words.iter().map(fill).map(OsString::from_vec));
        let label = match &self.typed {
            Some(text) => text.replace(PLACEHOLDER, puzzle.name()),
            None => {
                Vec::from_iter(words.iter().map(|word| quote(&word.to_string_lossy()))).join(" ")
            }
        };
        Contender { label, role, program: Program(words) }
    }
}

/// One word, as it could be typed again.
fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| word.into(), String::from)
}

fn needs_a_shell(operator: &str, command: &str) -> String {
    let (operator, command) = (printable(operator), printable(quote(command)));
    format!("no shell runs a command, so \"{operator}\" would be an argument; use sh -c {command}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_operator_is_refused() {
        for text in ["a | b", "a < b", "a >b", "a && b", "a || b", "a 2>&1", "a ; b", "a &"] {
            assert!(
                Template::parse(text).is_err_and(|why| why.contains("use sh -c 'a ")),
                "{text}"
            );
        }
        for text in
            ["tr '|' \">\"", r"tr \| \&\&", "sh -c 'a | b && c'", "grep -E a|b", "head -n 2"]
        {
            assert!(Template::parse(text).is_ok(), "{text}");
        }
        let piped = Template::of_words(&["a b", "|", "c"].map(OsString::from));
        assert!(piped.is_err_and(|why| why.ends_with(r#"use sh -c "'a b' | c""#)));
    }

    #[test]
    fn a_label_splits_into_the_words_that_run() {
        let words = ["./my {puzzle}", "it's", "a | b"].map(OsString::from);
        let subject = Template::of_words(&words).unwrap().contender(Puzzle::Fox, Role::Subject);
        assert_eq!(subject.program.0, ["./my fox", "it's", "a | b"]);
        assert_eq!(shlex::split(&subject.label).unwrap(), ["./my fox", "it's", "a | b"]);
    }
}
