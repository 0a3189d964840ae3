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
use std::path::Path;

#[derive(Args)]
pub(super) struct RuleOption {
    /// quest: follow other readings of the statement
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
        ("append-at-length", "\"Put w len\" appends too"),
        ("no-negative-delete", "\"Delete -1\" is skipped"),
        ("skip-unknown", "A line that is no command is skipped"),
    ];
    PossibleValuesParser::new(names.map(|(name, help)| PossibleValue::new(name).help(help)))
}

impl RuleOption {
    pub(super) fn given(&self) -> Option<Rules> {
        // Each name is a known one, so only the lack of any fails to parse.
        self.rule.join(",").parse().ok()
    }

    pub(super) fn given_for(&self, puzzle: Puzzle) -> Result<Option<Rules>> {
        match self.given() {
            Some(rules) if puzzle != Puzzle::Quest && rules != Rules::default() => {
                Err(Failure::usage(format!(
                    "--rule is for quest; {puzzle} has only one reading"
                )))
            }
            rules => Ok(rules),
        }
    }
}

/// Fails if `--save` names a file that is among those `read`.
pub(super) fn refuse_replacing(
    path: &Path,
    mut read: impl Iterator<Item = OsString>,
) -> Result<()> {
    let target = Input::File(path.into()).regular_file();
    if target.is_some() && read.any(|name| Input::new(name.into()).regular_file() == target) {
        let name = printable(path);
        return Err(Failure::usage(format!(
            "--save would replace {name}, which is read"
        )));
    }
    Ok(())
}

pub(super) fn line_count(text: &str) -> std::result::Result<u64, String> {
    let count = text.parse().ok().filter(|&count| count <= MAX_LINES);
    count.ok_or_else(|| format!("expected a whole number from 0 to {MAX_LINES}"))
}

pub(super) fn seconds(text: &str) -> std::result::Result<std::time::Duration, String> {
    let number = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    let number = number.filter(|number| (1e-3..1e7).contains(number));
    number
        .map(std::time::Duration::from_secs_f64)
        .ok_or_else(|| "expected seconds, such as 4.5".into())
}
