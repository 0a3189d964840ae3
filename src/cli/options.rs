//! Options that several subcommands share.

use super::failure::{Failure, Result};
use crate::files::input::Input;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::workload::MAX_LINES;
use crate::Rules;
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::Args;
use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

/// From a millisecond to about four months.
const VALID_SECONDS: Range<f64> = 1e-3..1e7;

#[derive(Args)]
pub(super) struct RuleOption {
    /// For quest, follow another reading of the puzzle's statement
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',', value_parser = rule_names())]
    rule: Vec<String>,
}

fn rule_names() -> PossibleValuesParser {
    let names = [
        ("default", "The reading of most public solutions"),
        (
            "dictionary-sort",
            "Sort as JavaScript's localeCompare does, not by bytes",
        ),
        (
            "append-at-length",
            "\"Put WORD N\" also appends if N is the list's length",
        ),
        ("no-negative-delete", "\"Delete -1\" is skipped"),
        ("skip-unknown", "A line that is not a command is skipped"),
    ];
    PossibleValuesParser::new(names.map(|(name, help)| PossibleValue::new(name).help(help)))
}

impl RuleOption {
    pub(super) fn given(&self) -> Option<Rules> {
        // clap has checked each name, so this fails only if none was given.
        self.rule.join(",").parse().ok()
    }

    /// Like `given`, but fails if the puzzle has no such rules.
    pub(super) fn given_for(&self, puzzle: Puzzle) -> Result<Option<Rules>> {
        let given = self.given();
        let is_default = given.is_none_or(|rules| rules == Rules::default());
        if puzzle != Puzzle::Quest && !is_default {
            let message = format!("--rule is for quest; {puzzle} has only one reading");
            return Err(Failure::usage(message));
        }
        Ok(given)
    }
}

/// Fails if `path`, which `--save` names, is one of the files that the command reads.
pub(super) fn refuse_replacing(
    path: &Path,
    files_read: impl Iterator<Item = OsString>,
) -> Result<()> {
    let Some(target) = Input::File(path.into()).regular_file() else {
        return Ok(());
    };

    for name in files_read {
        let file = Input::new(name.into()).regular_file();
        if file.as_ref() == Some(&target) {
            let message = format!(
                "--save would replace {}, which is one of your inputs",
                printable(path)
            );
            return Err(Failure::usage(message));
        }
    }
    Ok(())
}

pub(super) fn line_count(text: &str) -> std::result::Result<u64, String> {
    match text.parse() {
        Ok(count) if count <= MAX_LINES => Ok(count),
        _ => Err(format!("expected a whole number from 0 to {MAX_LINES}")),
    }
}

/// Parses a time such as `4.5` or `4.5s`.
pub(super) fn seconds(text: &str) -> std::result::Result<Duration, String> {
    let number = text.strip_suffix('s').unwrap_or(text);
    match number.parse() {
        Ok(seconds) if VALID_SECONDS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected seconds, such as 4.5".into()),
    }
}
