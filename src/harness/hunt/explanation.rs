//! Explains a failure that fits no known mistake: the statement's rule, and what the program did.
//!
//! It says only what the run showed, and never guesses at the code.

use super::trial::Trial;
use crate::harness::process::{Exit, Run};
use crate::solve::text::quote::quote;
use crate::Rules;
use bstr::ByteSlice;
use std::collections::BTreeSet;

/// What Python and Java's `Scanner` say when asked for a line after the last.
const END_OF_INPUT: [&str; 2] = ["EOFError: EOF when reading", "Exception: No line found"];

pub(super) fn explain(trial: &impl Trial, reading: Rules, expected: &str, run: &Run) -> String {
    let outputs = Outputs {
        expected: tidy_lines(expected.as_bytes()),
        actual: tidy_lines(run.output()),
    };

    let rule = trial.rule(outputs.right_lines(), reading);
    let behaviour = match run.usage().ending() {
        Exit::Exited(0) => outputs.describe_difference(&trial.to_string()),
        Exit::Exited(status) => {
            describe_crash(&format!("failed with exit status {status}"), run, &outputs)
        }
        Exit::Signalled(_) => describe_crash("crashed", run, &outputs),
        Exit::OutOfTime => "was still running at the time limit".into(),
        Exit::OutOfMemory => "ran out of memory on this small input".into(),
        Exit::TooMuchOutput => "went on printing until it was stopped".into(),
    };
    let remarks = remarks(trial, reading, run, &outputs);
    format!("{rule} The program {behaviour}.{remarks}")
}

/// Completes "The program ...", for one that did not exit with status 0.
fn describe_crash(how: &str, run: &Run, outputs: &Outputs) -> String {
    let read_too_far = END_OF_INPUT
        .iter()
        .any(|message| run.errors().contains_str(message));
    let why = if read_too_far {
        ", after reading past the end of the input"
    } else {
        ""
    };

    if outputs.expected == outputs.actual {
        format!("gave the right output, but {how}{why}. A judge accepts only exit status 0")
    } else {
        format!("{how} instead{why}")
    }
}

fn remarks(trial: &impl Trial, reading: Rules, run: &Run, outputs: &Outputs) -> String {
    if run.usage().ending() != Exit::Exited(0) {
        return trial.remarks(None, reading);
    }
    if let Some(marks) = outputs.dropped_marks() {
        return format!(
            " That is as if it dropped each {marks}: a word or a name may hold any character."
        );
    }

    let only_line = match &outputs.actual[..] {
        [] => Some(""),
        [line] => Some(line.as_str()),
        _ => None,
    };
    trial.remarks(only_line, reading)
}

/// The right output and the program's, as `tidy_lines` gives them.
struct Outputs {
    expected: Vec<String>,
    actual: Vec<String>,
}

impl Outputs {
    /// How many lines are right before the first that is not.
    fn right_lines(&self) -> usize {
        let pairs = self.expected.iter().zip(&self.actual);
        pairs.take_while(|(a, b)| a == b).count()
    }

    /// Completes "The program ...", for one that printed a wrong answer to `input`.
    fn describe_difference(&self, input: &str) -> String {
        let Self { expected, actual } = self;

        if let Some(extra) = self.extra_text() {
            // Words from the input, on a line of the answer, are a wrong answer and not a prompt.
            let is_from_input = extra.split(' ').all(|word| input.contains(word));
            if actual.len() > expected.len() || !is_from_input {
                let extra = quote(extra.as_bytes());
                return format!(
                    "also printed {extra}. A judge allows no other text, not even a prompt"
                );
            }
        }

        if actual.is_empty() {
            return "printed nothing".into();
        }
        let right_lines = self.right_lines();
        let Some(wrong_line) = actual.get(right_lines) else {
            return format!(
                "stopped after {right_lines} of the {} lines",
                expected.len()
            );
        };

        let wrong_line = quote(wrong_line.as_bytes());
        if expected.join(" ") == actual.join(" ") {
            "printed the right words, but broke the lines elsewhere".into()
        } else if sorted(expected) == sorted(actual) {
            format!("printed {wrong_line} there: its lines are out of order")
        } else {
            format!("printed {wrong_line} instead")
        }
    }

    /// The first text that is not part of the answer, if the whole answer was printed too.
    fn extra_text(&self) -> Option<&str> {
        let mut extras = Vec::new();
        let mut found_lines = 0;
        for line in &self.actual {
            let next_answer = self.expected.get(found_lines);
            match next_answer.and_then(|answer| text_before(answer, line)) {
                Some(prompt) => {
                    extras.push(prompt.trim_end());
                    found_lines += 1;
                }
                None => extras.push(line.trim_end()),
            }
        }

        if found_lines < self.expected.len() {
            return None;
        }
        extras.into_iter().find(|extra| !extra.is_empty())
    }

    /// The punctuation marks, quoted, if the output is the whole answer except for them.
    fn dropped_marks(&self) -> Option<String> {
        let expected = self.expected.join("\n");
        let actual = self.actual.join("\n");
        let is_dropped = |mark: &char| mark.is_ascii_punctuation() && !actual.contains(*mark);
        let dropped = BTreeSet::from_iter(expected.chars().filter(is_dropped));

        let rest = expected.replace(|mark| dropped.contains(&mark), "");
        if dropped.is_empty() || tidy_lines(rest.as_bytes()) != self.actual {
            return None;
        }

        let quoted = dropped
            .iter()
            .map(|mark| quote(mark.to_string().as_bytes()));
        Some(Vec::from_iter(quoted).join(" and "))
    }
}

/// What `line` has before `answer`, if it ends with that answer and no word is cut in two.
fn text_before<'a>(answer: &str, line: &'a str) -> Option<&'a str> {
    let before = line.strip_suffix(answer)?;
    if before.ends_with(char::is_alphanumeric) {
        return None;
    }
    Some(before)
}

/// The lines as a judge sees them: none is blank, and words are one space apart.
fn tidy_lines(text: &[u8]) -> Vec<String> {
    let tidy = |line: &str| Vec::from_iter(line.split_ascii_whitespace()).join(" ");
    text.to_str_lossy()
        .split(['\r', '\n'])
        .map(tidy)
        .filter(|line| !line.is_empty())
        .collect()
}

fn sorted(lines: &[String]) -> Vec<String> {
    let mut lines = lines.to_vec();
    lines.sort();
    lines
}
