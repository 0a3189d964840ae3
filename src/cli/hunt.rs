//! `foxen hunt`.

use super::failure::{Result, Status};
use super::options::{seconds, RuleOption};
use super::print::print;
use crate::files::destination::Destination;
use crate::files::error::Context;
use crate::harness::hunt::{hunt, Counterexample, Findings, Plan};
use crate::harness::process::Program;
use crate::harness::verdict::Verdict;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::workload::DEFAULT_SEED;
use bstr::ByteSlice;
use clap::Args;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

/// How much of a program's output is shown.
const SHOWN_LINES: usize = 40;
const SHOWN_WIDTH: usize = 1000;

#[derive(Args)]
#[command(after_help = "Example:\n  foxen hunt quest --save smallest.in -- python3 quest.py")]
pub(super) struct Options {
    puzzle: Puzzle,
    /// The same seed tries the same inputs
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Keep the failing input in FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    duration: Duration,
    /// The limit on wall-clock time for one input
    #[arg(long, value_name = "SECONDS", default_value = "4.5", value_parser = seconds)]
    time: Duration,
    #[command(flatten)]
    rule: RuleOption,
    /// The solution and its arguments
    #[arg(last = true, required = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let (puzzle, rules) = (self.puzzle, self.rule.given_for(self.puzzle)?);
        let plan =
            Plan { puzzle, rules, seed: self.seed, duration: self.duration, time_limit: self.time };
        let Findings { tried, reading, counterexample } = hunt(&plan, &Program(self.command))?;
        let Some(found) = counterexample else {
            let mut report = format!("No failure in {tried} inputs (seed {}).\n", self.seed);
            if puzzle == Puzzle::Quest && rules.is_none() {
                report += &format!("The program follows the reading --rule {}.\n", reading);
            }
            print(&report)?;
            return Ok(Status::Success);
        };
        // Shown first, so that a file that cannot be written loses nothing.
        let shown = print(&format!(
            "{} on input {tried} (seed {}), shrunk:\n{}",
            heading(&found),
            self.seed,
            body(&found)
        ));
        if let Some(path) = &self.save {
            let mut destination = Destination::open(path)?;
            destination.writer().write_all(found.input.as_bytes()).cannot("write", path)?;
            destination.commit()?;
        }
        shown?;
        Ok(Status::Rejected)
    }
}

fn heading(found: &Counterexample) -> &'static str {
    match found.judgement.verdict {
        Verdict::AC | Verdict::WA => "Wrong answer",
        Verdict::TLE => "Time-out",
        Verdict::MLE => "Runaway memory",
        Verdict::RTE => "Crash",
        Verdict::OLE => "Runaway output",
    }
}

fn body(found: &Counterexample) -> String {
    let under = found.reading.map(|rules| format!(" under --rule {}", rules)).unwrap_or_default();
    let mut text = block("Input", found.input.as_bytes(), usize::MAX)
        + &block(&format!("Expected{under}"), found.expected.as_bytes(), usize::MAX)
        + &block("Actual", &found.actual, SHOWN_LINES)
        + "\n";
    text.extend(found.judgement.details().into_iter().map(|line| line + "\n"));
    if let Some(rules) = found.ruled_out {
        let rules = rules.to_string();
        text += &format!(
            "That is right under --rule {rules}, which its answers to other inputs rule out.\n"
        );
    }
    text
}

fn block(title: &str, text: &[u8], most_lines: usize) -> String {
    let shown = |line: &[u8]| printable(OsStr::from_bytes(&line[..line.len().min(SHOWN_WIDTH)]));
    let mut lines = Vec::from_iter(text.lines().take(most_lines).map(shown));
    match text.lines().count() {
        0 => lines.push("(nothing)".into()),
        count if count > most_lines => lines.push(format!("({} more lines)", count - most_lines)),
        _ => {}
    }
    format!("\n{title}:\n{}", String::from_iter(lines.iter().map(|line| format!("    {line}\n"))))
}
