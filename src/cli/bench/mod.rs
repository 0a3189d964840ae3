//! `foxen bench`.

mod table;

use super::options::{line_count, seconds};
use super::print::{print, print_json, say};
use crate::cli::failure::{Failure, Result, Status};
use crate::harness::bench::error::Error;
use crate::harness::bench::record::{Measured, Outcome, Plumbing, Record, Role, Unit};
use crate::harness::bench::{baseline, instructions, Bench, Contender, Settings};
use crate::harness::process::Program;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::workload::{Shape, DEFAULT_LINES, SHAPES};
use crate::Rules;
use clap::Args;
use std::path::PathBuf;
use std::time::Duration;

const HELP: &str = "\
A CMD is split into words as a shell would, but no shell runs it. {puzzle} in it stands for the
puzzle's name. It reads standard input and writes standard output.

Examples:
  foxen bench fox --lines 10000000 --against 'python3 fox.py' --yardstick 'wc -l'
  foxen bench --against './old-foxen {puzzle}' --fail-over 10
  foxen bench --json > before.json; foxen bench --baseline before.json";

#[derive(Args)]
#[command(after_help = HELP)]
pub(super) struct Options {
    /// With none, all three
    puzzle: Option<Puzzle>,
    /// The kind of input, as in "foxen gen" [default: the puzzle's first]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// How many rows or commands
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LINES, value_parser = line_count)]
    lines: u64,
    /// Another solution to verify and compare with
    #[arg(long, value_name = "CMD", value_parser = words)]
    against: Vec<Template>,
    /// A program to time beside them that gives no answer, such as "wc -l"
    #[arg(long, value_name = "CMD", value_parser = words)]
    yardstick: Vec<Template>,
    /// Compare with an earlier result of --json
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Exit 3 if foxen is surely slower than --against or --baseline by more than this
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_over: Option<f64>,
    /// The limit on one run
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Where input comes from and output goes
    #[arg(long, value_name = "MODE", default_value = "file")]
    io: Plumbing,
    /// Count instructions under Valgrind in place of time
    #[arg(long)]
    instructions: bool,
    /// Write the results as JSON
    #[arg(long)]
    json: bool,
}

/// A command as it was typed, and its words.
#[derive(Clone)]
struct Template(String, Vec<String>);

fn words(text: &str) -> std::result::Result<Template, String> {
    let words = shlex::split(text).filter(|words| !words.is_empty());
    words
        .map(|words| Template(text.into(), words))
        .ok_or_else(|| "expected a command, with its quotes closed".into())
}

fn percent(text: &str) -> std::result::Result<f64, String> {
    let number = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    number
        .filter(|number| (0.0..1e9).contains(number))
        .ok_or_else(|| "expected a percentage, such as 10".into())
}

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        if self.fail_over.is_some() && self.against.is_empty() && self.baseline.is_none() {
            return Err(Failure::usage(
                "--fail-over has nothing to compare with; give --against or --baseline",
            ));
        }
        let shapes = self.shapes()?;
        let earlier = self.baseline.as_deref().map(Record::load).transpose()?;
        let unit = if self.instructions { Unit::Instructions } else { Unit::Seconds };
        if self.instructions {
            instructions::require_valgrind()?;
        }
        let threshold = self.fail_over.map(|percent| 1.0 + percent / 100.0);
        let settings = Settings { unit, io: self.io, time_limit: self.time, threshold };

        let mut record = Record::new(unit, self.time.as_secs_f64());
        for note in earlier.iter().flat_map(|earlier| baseline::differences(earlier, &record)) {
            say(&format!("warning: {note}"));
        }
        for shape in shapes {
            let bench = Bench::prepare(&settings, shape, self.lines)?;
            let counterpart = earlier.as_ref().and_then(|earlier| {
                let found = baseline::counterpart(earlier, &record, &bench.workload);
                found
                    .inspect_err(|why| say(&format!("warning: {shape} is not compared: {why}")))
                    .ok()
            });
            let workload = bench.measure(&self.contenders(shape.puzzle())?, counterpart)?;
            if !self.json {
                print(&table::table(&record, &workload))?;
            }
            record.workloads.push(workload);
        }
        if self.json {
            print_json(&record)?;
        }
        self.conclude(&record)
    }

    fn shapes(&self) -> Result<Vec<Shape>> {
        match (self.puzzle, self.shape.as_deref()) {
            (Some(puzzle), name) => Ok(vec![Shape::find(puzzle, name)?]),
            (None, None) => {
                Puzzle::ALL.iter().map(|&puzzle| Ok(Shape::find(puzzle, None)?)).collect()
            }
            (None, Some(name)) => {
                match Vec::from_iter(SHAPES.into_iter().filter(|shape| shape.name == name)) {
                    found if found.is_empty() => Err(Failure::usage(format!(
                        "no puzzle has a shape \"{}\"; see foxen gen --help",
                        printable(name)
                    ))),
                    found => Ok(found),
                }
            }
        }
    }

    fn contenders(&self, puzzle: Puzzle) -> Result<Vec<Contender>> {
        let fill = |text: &String| text.replace("{puzzle}", puzzle.name());
        let contender = |Template(text, words): &Template, role| {
            let program = Program(words.iter().map(|word| fill(word).into()).collect());
            Contender { label: fill(text), role, program }
        };
        let program = Program::foxen(puzzle, Rules::default())?;
        let mut all = vec![Contender { label: "foxen".into(), role: Role::Foxen, program }];
        all.extend(self.against.iter().map(|template| contender(template, Role::Against)));
        all.extend(self.yardstick.iter().map(|template| contender(template, Role::Yardstick)));
        Ok(all)
    }

    fn conclude(&self, record: &Record) -> Result<Status> {
        let results = || record.workloads.iter().flat_map(|workload| &workload.commands);
        let is_wrong =
            |result: &&Measured| matches!(result.outcome, Outcome::WrongAnswer | Outcome::Crashed);
        if let Some(wrong) = results().find(is_wrong) {
            return Err(Failure::new(
                Status::Rejected,
                format!("{} did not give the right answer", printable(&wrong.command)),
            ));
        }
        let Some(percent) = self.fail_over else { return Ok(Status::Success) };
        if let Some(faster) = results().find(|result| result.regression) {
            let message = format!(
                "regression: more than {percent}% slower than {}",
                printable(&faster.command)
            );
            return Err(Failure::new(Status::Regression, message));
        }
        // A gate that compared nothing must not pass for one that held.
        if !results().any(Measured::is_gate) {
            return Err(Failure::usage(
                "--fail-over had nothing to compare with: the baseline matches no workload",
            ));
        }
        if results().any(|result| result.role == Role::Foxen && result.outcome == Outcome::TimedOut)
        {
            return Err(Failure::usage(
                "--fail-over had nothing to compare: foxen ran past --time",
            ));
        }
        Ok(Status::Success)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Run(error) => error.into(),
            Error::BadRecord { .. } => Self::new(Status::Rejected, error),
            Error::File(_) | Error::NoValgrind(_) => Self::new(Status::Io, error),
        }
    }
}
