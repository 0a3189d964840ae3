//! `foxen fox`, `foxen ball` and `foxen quest`.

use super::say;
use clap::Args;
use foxen::batch::budget::Budget;
use foxen::batch::destination::Destination;
use foxen::batch::input::Input;
use foxen::batch::job::{Job, Report};
use foxen::batch::progress::Progress;
use foxen::batch::{folder, plan};
use foxen::failure::{Result, Status};
use foxen::puzzle::Puzzle;
use foxen::size::{self, MIB};
use foxen::Rules;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Options {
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
    pub fn run(self, puzzle: Puzzle, rules: Rules) -> Result<Status> {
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
        solved.and_then(|()| destination.commit()).map(|()| Status::Success)
    }

    fn solve_in_turn(&self, job: &Job, input: &Input, destination: &mut Destination) -> Result<()> {
        if input.is_terminal() && !self.quiet {
            say(&format!("waiting for {} on standard input (Ctrl-D ends it)", awaited(job.puzzle)));
        }
        let report = destination.receive(job, input);
        self.warnings(&report).iter().for_each(|warning| job.progress.aside(|| say(warning)));
        report.result
    }

    fn solve_to_folder(&self, job: &Job, inputs: &[Input], folder: &Path) -> Result<Status> {
        let reports =
            folder::solve_all(job, inputs, folder, self.jobs.unwrap_or(NonZeroUsize::MIN));
        job.progress.finish();
        let (mut status, mut failed, mut warned) = (Status::Success, 0, 0);
        for report in reports? {
            self.warnings(&report).iter().for_each(|warning| say(warning));
            warned += usize::from(!self.warnings(&report).is_empty());
            if let Some(failure) =
                report.result.err().filter(|failure| failure.status != Status::Success)
            {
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

    fn warnings<'a>(&self, report: &'a Report) -> &'a [String] {
        if self.quiet {
            &[]
        } else {
            &report.warnings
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
