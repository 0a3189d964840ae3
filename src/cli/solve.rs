//! `foxen fox`, `foxen ball` and `foxen quest`.

use super::failure::{Failure, Result, Status};
use super::print::say;
use crate::batch::{plan, workers};
use crate::budget::Budget;
use crate::engine::job::Job;
use crate::files::destination::Destination;
use crate::files::input::Input;
use crate::files::progress::Progress;
use crate::puzzle::Puzzle;
use crate::size::{self, MIB};
use crate::{Rules, Warning};
use clap::Args;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub(super) struct Options {
    /// Inputs: plain, gzip or zstd. With none, or "-", standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the answers to FILE, which is replaced only on success
    #[arg(short, value_name = "FILE", conflicts_with_all = ["out_dir", "jobs"])]
    output: Option<PathBuf>,
    /// Write the answer to a.in or a.in.gz as DIR/a.out
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// With --out-dir, work on N files at once
    #[arg(short, value_name = "N", requires = "out_dir")]
    jobs: Option<NonZeroUsize>,
    /// No progress bar and no warnings
    #[arg(short)]
    quiet: bool,
    /// For each file: ball spills to disk to stay under this, and a zstd window counts against it
    #[arg(long, value_name = "SIZE", default_value = "64M", value_parser = budget)]
    memory: Budget,
}

fn budget(text: &str) -> std::result::Result<Budget, String> {
    Budget::new(size::parse(text)?)
        .ok_or_else(|| format!("foxen needs at least {}M", Budget::LEAST / MIB))
}

impl Options {
    pub(super) fn run(self, puzzle: Puzzle, rules: Rules) -> Result<Status> {
        let mut inputs: Vec<_> = self.files.iter().cloned().map(Input::new).collect();
        if inputs.is_empty() {
            inputs.push(Input::Standard);
        }
        let job = |answers_on_terminal: bool| {
            let is_quiet = self.quiet || answers_on_terminal || !io::stderr().is_terminal();
            let progress = if is_quiet || inputs.iter().any(Input::is_terminal) {
                Progress::default()
            } else {
                Progress::shown(inputs.iter().map(Input::size).sum())
            };
            let may_use_threads = inputs.len() == 1 || self.jobs.is_none_or(|jobs| jobs.get() == 1);
            Job { puzzle, rules, budget: self.memory, progress, may_use_threads }
        };
        if let Some(folder) = &self.out_dir {
            return self.solve_to_folder(&job(false), &inputs, folder);
        }
        let mut destination = match &self.output {
            Some(path) if path.as_os_str() != "-" => {
                plan::refuse_overwriting(&inputs, std::slice::from_ref(path))?;
                Destination::open(path)?
            }
            _ => Destination::standard(),
        };
        let job = job(destination.is_terminal());
        let solved =
            inputs.iter().try_for_each(|input| self.solve_in_turn(&job, input, &mut destination));
        job.progress.finish();
        solved?;
        destination.commit()?;
        Ok(Status::Success)
    }

    fn solve_in_turn(&self, job: &Job, input: &Input, destination: &mut Destination) -> Result<()> {
        if input.is_terminal() && !self.quiet {
            say(&format!("waiting for {} on standard input (Ctrl-D ends it)", awaited(job.puzzle)));
        }
        let name = destination.name();
        let report = job.run(input, destination.writer(), &name);
        job.progress.aside(|| self.warn(input, &report.warnings));
        Ok(report.result?)
    }

    fn solve_to_folder(&self, job: &Job, inputs: &[Input], folder: &Path) -> Result<Status> {
        let reports =
            workers::solve_all(job, inputs, folder, self.jobs.unwrap_or(NonZeroUsize::MIN));
        job.progress.finish();
        let (mut status, mut failed, mut warned) = (Status::Success, 0, 0);
        for (input, report) in inputs.iter().zip(reports?) {
            self.warn(input, &report.warnings);
            warned += usize::from(!self.quiet && !report.warnings.is_empty());
            let failure = report.result.err().map(Failure::from);
            if let Some(failure) = failure.filter(|failure| failure.status != Status::Success) {
                say(&failure.message);
                status = status.max(failure.status);
                failed += 1;
            }
        }
        if failed + warned > 0 {
            let (total, solved) = (inputs.len(), inputs.len() - failed);
            let warned =
                if warned > 0 { format!(", {warned} with warnings") } else { String::new() };
            say(&format!("{solved} of {total} solved, {failed} failed{warned}"));
        }
        Ok(status)
    }

    fn warn(&self, input: &Input, warnings: &[Warning]) {
        for Warning { line, message } in warnings.iter().filter(|_| !self.quiet) {
            say(&format!("{}:{line}: warning: {message}", input.name()));
        }
    }
}

fn awaited(puzzle: Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Fox => "a count, then that many moves,",
        Puzzle::Ball => "a count, then that many lines \"A passes the ball to B\",",
        Puzzle::Quest => "a line of words, then commands up to Stop,",
    }
}
