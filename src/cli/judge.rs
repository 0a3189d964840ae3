//! `foxen judge`.

use super::failure::{Failure, Result, Status};
use super::options::{seconds, RuleOption};
use super::print::{print, print_json};
use crate::engine::job::Job;
use crate::harness::error::Error;
use crate::harness::judge::{builtin, folder, Case, Judge};
use crate::harness::process::{Limits, Program};
use crate::harness::verdict::{Judgement, Verdict};
use crate::puzzle::Puzzle;
use crate::size;
use anstyle::{AnsiColor, Style};
use clap::Args;
use serde::Serialize;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const HELP: &str = "\
This is no security sandbox: CMD runs with your rights.

Examples:
  foxen judge fox -- python3 fox.py
  foxen judge quest --cases tests --time 0.25 --json -- ./quest";

#[derive(Args)]
#[command(after_help = HELP)]
pub(super) struct Options {
    puzzle: Puzzle,
    /// Use each NAME.in in DIR, with NAME.out or NAME.ans, and not the built-in cases
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// The limit on wall-clock time for one case
    #[arg(long, value_name = "SECONDS", default_value = "4.5", value_parser = seconds)]
    time: Duration,
    /// The limit on peak resident memory
    #[arg(long, value_name = "SIZE", default_value = "64M", value_parser = size::parse)]
    memory: u64,
    /// Write the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: RuleOption,
    /// The solution and its arguments [default: foxen itself]
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    judgement: Judgement,
}

#[derive(Serialize)]
struct Results {
    puzzle: Puzzle,
    time_limit_seconds: f64,
    memory_limit_bytes: u64,
    accepted: usize,
    total: usize,
    cases: Vec<Row>,
}

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let rules = self.rule.given_for(self.puzzle)?;
        let program = match self.command[..] {
            [] => Program::foxen(self.puzzle, rules.unwrap_or_default())?,
            _ => Program(self.command.clone()),
        };
        let judge = Judge::new(program, Limits { time: self.time, memory: Some(self.memory) })?;
        let cases = match &self.cases {
            Some(folder) => {
                // One at a time, since the answers may be large.
                let (inputs, solver) =
                    (folder::inputs(folder)?, Job::new(self.puzzle, rules.unwrap_or_default()));
                let width = widest(inputs.iter().map(|input| folder::name(input)));
                self.judge_all(
                    &judge,
                    inputs.iter().map(|input| Ok(folder::load(input, &solver)?)),
                    width,
                )?
            }
            None => {
                let cases = builtin::cases(self.puzzle, rules);
                let width = widest(cases.iter().map(|case| case.name.clone()));
                self.judge_all(&judge, cases.into_iter().map(Ok), width)?
            }
        };
        let accepted = cases.iter().filter(|row| row.judgement.verdict == Verdict::AC).count();
        let total = cases.len();
        if self.json {
            let (time_limit_seconds, memory_limit_bytes) = (self.time.as_secs_f64(), self.memory);
            print_json(&Results {
                puzzle: self.puzzle,
                time_limit_seconds,
                memory_limit_bytes,
                accepted,
                total,
                cases,
            })?;
        } else {
            print(&format!("{accepted} of {total} accepted\n"))?;
        }
        Ok(if accepted == total { Status::Success } else { Status::Rejected })
    }

    fn judge_all(
        &self,
        judge: &Judge,
        cases: impl Iterator<Item = Result<Case>>,
        width: usize,
    ) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for case in cases {
            let case = case?;
            let row = Row { judgement: judge.judge(&case)?, name: case.name };
            if !self.json {
                print(&row.text(width))?;
            }
            rows.push(row);
        }
        Ok(rows)
    }
}

fn widest(names: impl Iterator<Item = String>) -> usize {
    names.map(|name| name.chars().count()).max().unwrap_or(0)
}

impl Row {
    fn text(&self, width: usize) -> String {
        let Self { name, judgement } = self;
        let (verdict, seconds) = (coloured(judgement.verdict), judgement.seconds);
        let memory = size::in_mib(judgement.peak_bytes);
        let note = if judgement.whitespace_differs { "  differs in whitespace only" } else { "" };
        let details =
            String::from_iter(judgement.details().iter().map(|line| format!("    {line}\n")));
        format!("{name:width$}  {verdict} {seconds:7.3} s {memory:7.1} MiB{note}\n{details}")
    }
}

fn coloured(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::AC => AnsiColor::Green,
        Verdict::WA | Verdict::RTE => AnsiColor::Red,
        Verdict::TLE | Verdict::MLE | Verdict::OLE => AnsiColor::Yellow,
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{:3}{style:#}", format!("{verdict:?}"))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Job(error) => error.into(),
            Error::NoCases { .. } => Self::usage(error),
            Error::File(_) | Error::Supervisor(_) => Self::new(Status::Io, error),
        }
    }
}
