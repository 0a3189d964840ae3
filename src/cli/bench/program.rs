//! A program as the user named it: foxen, a source file, or a command that no shell ever runs.

use crate::cli::failure::{self, Failure, Status};
use crate::cli::print::shell_word;
use crate::cli::verdicts::build_report;
use crate::harness::bench::contender::Contender;
use crate::harness::bench::measured::Role;
use crate::harness::bench::recipe::Recipe;
use crate::harness::language::{interpreter, Build, Notes, SourceFile};
use crate::harness::solution::Solution;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use bstr::{ByteSlice, ByteVec};
use std::ffi::{OsStr, OsString};
use std::path::Path;

const FOXEN: &str = "foxen";
const PLACEHOLDER: &str = "{puzzle}";
/// A shell's operator starts with one of these, perhaps after the number of a stream, as in `2>`.
const OPERATOR_SIGNS: [char; 5] = ['|', '<', '>', '&', ';'];
/// Among words that a shell has already split, only these are taken for its operators.
const OPERATOR_WORDS: [&str; 6] = ["|", "||", "<", ">", ">>", "&&"];
/// A command gets the stack that `judge` would give it.
const COMMAND_STACK_BYTES: u64 = 64 << 20;
/// A source's stack, and Java's heap, must be enough for larger inputs than a judge's.
const DEFAULT_SOURCE_MEMORY: u64 = 1 << 30;

/// Its text and its words may hold `{puzzle}`, which is filled in for each puzzle.
#[derive(Clone)]
pub(super) struct Program {
    /// The text that the words were split from, if they were.
    typed: Option<String>,
    words: Vec<OsString>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// This very binary, which is given the puzzle and the reading.
    Foxen,
    Source,
    Command,
}

impl Program {
    pub(super) fn foxen() -> Self {
        Self {
            typed: Some(FOXEN.into()),
            words: Vec::new(),
            kind: Kind::Foxen,
        }
    }

    pub(super) fn is_foxen(&self) -> bool {
        self.kind == Kind::Foxen
    }

    pub(super) fn of_source(path: &Path) -> Self {
        Self {
            typed: Some(path.display().to_string()),
            words: vec![path.into()],
            kind: Kind::Source,
        }
    }

    /// Reads `text` as foxen, as a source file, or else as a command.
    pub(super) fn parse_solution(text: &str) -> Result<Self, String> {
        if text == FOXEN {
            return Ok(Self::foxen());
        }
        let is_source_for = |puzzle: &Puzzle| is_source(&text.replace(PLACEHOLDER, puzzle.name()));
        if Puzzle::ALL.iter().any(is_source_for) {
            return Ok(Self::of_source(text.as_ref()));
        }
        Self::parse_command(text)
    }

    /// Splits `text` as a shell would.
    pub(super) fn parse_command(text: &str) -> Result<Self, String> {
        // On Windows a backslash separates folders, and escapes nothing.
        let escaped = if cfg!(windows) {
            text.replace('\\', r"\\")
        } else {
            text.into()
        };

        let words = shlex::split(&escaped).unwrap_or_default();
        if words.is_empty() {
            return Err("expected a command, with its quotes closed".into());
        }
        if let Some(operator) = unquoted_operator(&escaped) {
            return Err(needs_a_shell(&operator, text));
        }

        Ok(Self {
            typed: Some(text.into()),
            words: words.into_iter().map(OsString::from).collect(),
            kind: Kind::Command,
        })
    }

    /// Takes words that the user's shell has split.
    pub(super) fn of_words(words: &[OsString]) -> Result<Self, String> {
        if words == [FOXEN] {
            return Ok(Self::foxen());
        }
        if let Some(operator) = words.iter().find(|word| is_operator_word(word)) {
            return Err(needs_a_shell(
                &operator.to_string_lossy(),
                &shell_line(words),
            ));
        }

        Ok(Self {
            typed: None,
            words: words.into(),
            kind: Kind::Command,
        })
    }

    /// Whether it can be told which puzzle to solve.
    pub(super) fn takes_puzzle(&self) -> bool {
        let has_placeholder = |word: &OsString| word.as_encoded_bytes().contains_str(PLACEHOLDER);
        self.is_foxen() || self.words.iter().any(has_placeholder)
    }

    /// Its words, with the name of `puzzle` filled in.
    pub(super) fn words(&self, puzzle: Puzzle) -> Vec<OsString> {
        let fill = |word: &OsString| {
            let bytes = word.as_encoded_bytes().replace(PLACEHOLDER, puzzle.name());
            bytes.into_os_string_lossy()
        };
        self.words.iter().map(fill).collect()
    }

    /// What the results for `puzzle` call it.
    fn label(&self, puzzle: Puzzle) -> String {
        if let Some(typed) = &self.typed {
            return typed.replace(PLACEHOLDER, puzzle.name());
        }
        let words = self.words(puzzle);
        let quoted = Vec::from_iter(words.iter().map(|word| shell_word(&word.to_string_lossy())));
        quoted.join(" ")
    }

    /// Whether it is foxen alone, under any path, which solves nothing until it is given a puzzle.
    pub(super) fn is_foxen_with_no_puzzle(&self) -> bool {
        let [word] = &self.words[..] else {
            return false;
        };
        self.kind == Kind::Command && Path::new(word).file_stem() == Some(FOXEN.as_ref())
    }

    /// Makes it ready to run on the puzzle of `recipe`. A source is built for `memory_limit`, if
    /// there is one.
    pub(super) fn contender(
        &self,
        recipe: Recipe,
        role: Role,
        memory_limit: Option<u64>,
    ) -> failure::Result<Contender> {
        let words = self.words(recipe.puzzle);
        let (solution, toolchain) = match self.kind {
            Kind::Foxen => {
                let solution = Solution::foxen(recipe.puzzle, recipe.rules, COMMAND_STACK_BYTES)?;
                let compiler = rustc_version_runtime::version_meta().short_version_string;
                (solution, Some(compiler))
            }
            Kind::Source => {
                let memory = memory_limit.unwrap_or(DEFAULT_SOURCE_MEMORY);
                let (solution, notes) = build(words[0].as_ref(), recipe.puzzle, memory)?;
                (solution, Some(notes.toolchain()))
            }
            Kind::Command => {
                // Only the subject's toolchain is recorded, so no other interpreter is asked.
                let interpreter = match role {
                    Role::Subject => interpreter::of(&words[0]),
                    _ => None,
                };
                (Solution::command(words, COMMAND_STACK_BYTES), interpreter)
            }
        };

        let label = self.label(recipe.puzzle);
        Ok(Contender::new(label, role, solution, toolchain))
    }
}

fn build(path: &Path, puzzle: Puzzle, memory: u64) -> failure::Result<(Solution, Notes)> {
    let source = SourceFile::new(path)?;
    match source.build(puzzle, memory)? {
        Build::Ready { solution, notes } => Ok((solution, notes)),
        failed => {
            let report = build_report(&source, &failed);
            let report = anstream::adapter::strip_str(&report).to_string();
            Err(Failure::new(Status::Rejected, report.trim_end()))
        }
    }
}

/// Whether `text` is a file to build. A script that runs as `./mine.py` is a command, since it
/// chooses its own interpreter and may need the files beside it.
pub(super) fn is_source(text: &str) -> bool {
    let path = Path::new(text);
    SourceFile::new(path).is_ok() && path.is_file() && !runs_by_itself(text)
}

#[cfg(unix)]
fn runs_by_itself(path: &str) -> bool {
    let is_executable = rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok();
    // A name with no slash would be looked for on the PATH.
    path.contains('/')
        && is_executable
        && std::fs::read(path).is_ok_and(|script| script.starts_with(b"#!"))
}

#[cfg(not(unix))]
fn runs_by_itself(_path: &str) -> bool {
    false
}

/// The first word of `text` that a shell would take for an operator.
fn unquoted_operator(text: &str) -> Option<String> {
    // A backslash is put before each sign. The split removes it again unless the sign was quoted
    // or escaped, so only a bare sign can then start a word.
    let mut marked = text.to_owned();
    for sign in OPERATOR_SIGNS {
        marked = marked.replace(sign, &format!("\\{sign}"));
    }

    let mut words = shlex::split(&marked)?.into_iter();
    words.find(|word| {
        word.trim_start_matches(['1', '2'])
            .starts_with(OPERATOR_SIGNS)
    })
}

fn is_operator_word(word: &OsStr) -> bool {
    OPERATOR_WORDS.iter().any(|&operator| word == operator)
}

/// `words` as a line for a shell, with all but the operators quoted.
fn shell_line(words: &[OsString]) -> String {
    let mut parts = Vec::new();
    for word in words {
        let text = word.to_string_lossy();
        if is_operator_word(word) {
            parts.push(text.into_owned());
        } else {
            parts.push(shell_word(&text));
        }
    }
    parts.join(" ")
}

fn needs_a_shell(operator: &str, command: &str) -> String {
    let operator = printable(operator);
    let command = printable(shell_word(command));
    format!(
        "commands run without a shell, so \"{operator}\" would be only an argument; use sh -c \
         {command}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_bare_operator_is_refused() {
        for text in [
            "a | b", "a < b", "a >b", "a && b", "a || b", "a 2>&1", "a ; b", "a &",
        ] {
            assert!(
                Program::parse_command(text).is_err_and(|why| why.contains("use sh -c 'a ")),
                "{text}"
            );
        }
        for text in [
            "tr '|' \">\"",
            r"tr \| \&\&",
            "sh -c 'a | b && c'",
            "grep -E a|b",
            "head -n 2",
        ] {
            assert!(Program::parse_command(text).is_ok(), "{text}");
        }
        let piped = Program::of_words(&["a b", "|", "c"].map(OsString::from));
        assert!(piped.is_err_and(|why| why.ends_with(r#"use sh -c "'a b' | c""#)));
    }

    #[test]
    fn a_label_splits_into_the_words_that_run() {
        let words = ["./my {puzzle}", "it's", "a | b"].map(OsString::from);
        let program = Program::of_words(&words).unwrap();
        let label = program.label(Puzzle::Fox);
        assert_eq!(program.words(Puzzle::Fox), ["./my fox", "it's", "a | b"]);
        assert_eq!(shlex::split(&label).unwrap(), ["./my fox", "it's", "a | b"]);
    }
}
