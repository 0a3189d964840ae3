//! `foxen hunt`, which searches for a small input on which a solution fails.

mod report;

use super::failure::{Result, Status};
use super::hints;
use super::options::{refuse_replacing, seconds, RuleOption};
use super::print::{print, say};
use super::verdicts::{build_report, warning_lines};
use crate::files::destination::Destination;
use crate::harness::hunt::{hunt, Cause, Counterexample, Findings, Settings, MEMORY_GUARD};
use crate::harness::language::{Build, Notes, SourceFile};
use crate::harness::solution::Solution;
use crate::puzzle::Puzzle;
use crate::workload::DEFAULT_SEED;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The size of the stack, and of Java's heap. It is well below the memory limit, so that an
/// overflow of either is reported as what it is.
const STACK_AND_HEAP_BYTES: u64 = MEMORY_GUARD / 4;
const SPINNER_TICK: Duration = Duration::from_millis(100);

#[derive(Args)]
#[command(
    after_help = "Examples:\n  foxen hunt quest mine.js\n  foxen hunt quest --save smallest.in -- ./quest"
)]
pub(super) struct Options {
    puzzle: Puzzle,
    /// A source file, in Python, JavaScript, Java, C, C++, C#, PHP or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// The seed for the random inputs. The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = DEFAULT_SEED)]
    seed: u64,
    /// Save the failing input in FILE
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// How long to search. The fixed inputs, which try every boundary, always run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    duration: Duration,
    /// The limit on wall-clock time for one input
    #[arg(long, value_name = "SECONDS", default_value = "4.5", value_parser = seconds)]
    time: Duration,
    #[command(flatten)]
    rule: RuleOption,
    /// A command to test in place of a source file, with its arguments
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let settings = Settings {
            puzzle: self.puzzle,
            rules: self.rule.given_for(self.puzzle)?,
            seed: self.seed,
            duration: self.duration,
            time_limit: self.time,
        };
        self.refuse_saving_over_solution()?;
        let Some((solution, mut notes)) = self.build_solution()? else {
            return Ok(Status::Rejected);
        };

        let hint = hints::source_form("hunt", self.puzzle, &self.command);
        let findings = hunt_with_spinner(&settings, &solution)
            .map_err(|failure| failure.with_hint(hint.as_deref()))?;
        if matches!(findings, Findings::Failed(_)) {
            notes.note_failure();
        }

        let mut text = report::text(&settings, &findings);
        text.extend(warning_lines(&notes).map(|line| line + "\n"));
        let Findings::Failed(counterexamples) = findings else {
            print(&text)?;
            return Ok(Status::Success);
        };

        // The report is printed and the input is saved, even if the other of the two fails.
        let printed = print(&text);
        let first = &counterexamples[0];
        if let (Some(hint), Cause::Rule(_)) = (&hint, first.cause()) {
            say(hint);
        }
        self.save_input(first)?;
        printed?;
        Ok(Status::Rejected)
    }

    fn refuse_saving_over_solution(&self) -> Result<()> {
        let Some(path) = &self.save else {
            return Ok(());
        };
        let source = self.source.iter().map(OsString::from);
        refuse_replacing(path, source.chain(self.command.clone()))
    }

    /// Returns none if the source file does not build.
    fn build_solution(&self) -> Result<Option<(Solution, Notes)>> {
        let Some(path) = &self.source else {
            let solution = Solution::command(self.command.clone(), STACK_AND_HEAP_BYTES);
            return Ok(Some((solution, Notes::default())));
        };

        let source = SourceFile::new(path)?;
        let spinner = spinner();
        spinner.set_message("building");
        let build = source.build(self.puzzle, STACK_AND_HEAP_BYTES)?;
        drop(spinner);

        print(&build_report(&source, &build))?;
        match build {
            Build::Ready { solution, notes } => Ok(Some((solution, notes))),
            Build::Failed(_) => Ok(None),
        }
    }

    fn save_input(&self, counterexample: &Counterexample) -> Result<()> {
        let Some(path) = &self.save else {
            return Ok(());
        };
        match Destination::open(path).and_then(|file| file.save(counterexample.input())) {
            Err(error) if !error.is_reader_gone() => Err(error.into()),
            _ => Ok(()),
        }
    }
}

fn hunt_with_spinner(settings: &Settings, solution: &Solution) -> Result<Findings> {
    let spinner = spinner();
    let show_step = |step: &str| spinner.set_message(step.to_owned());
    Ok(hunt(settings, solution, &show_step)?)
}

/// It is drawn on standard error if that is a terminal, until it is dropped.
fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed}  {msg}").expect("it is valid");
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(SPINNER_TICK);
    }
    spinner
}
