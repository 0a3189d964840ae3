//! `foxen fox`, `foxen ball` and `foxen quest`, which solve inputs to one output or to a folder.

use super::batch_report::{BatchReport, Format, Verbosity};
use super::failure::{Result, Status};
use super::print::{say, warn};
use crate::batch::include::{self, Include};
use crate::batch::plan::{Findings, Plan, Request};
use crate::batch::task::Task;
use crate::batch::{clashes, Question};
use crate::files::destination::Destination;
use crate::files::error::Context;
use crate::files::input::Input;
use crate::files::names;
use crate::files::progress::Progress;
use crate::job::Job;
use crate::puzzle::Puzzle;
use crate::size::{self, Size};
use crate::solve::budget;
use crate::{Rules, Solver};
use clap::Args;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub(super) struct Options {
    /// The inputs, which may be compressed with gzip, zstd, xz or bzip2. With none, or "-", foxen
    /// reads standard input. With --out-dir, a folder means every *.in below it, compressed or not
    #[arg(value_name = "FILE|FOLDER")]
    files: Vec<PathBuf>,
    /// Write the answers to FILE, which is replaced only on success
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["out_dir", "include", "jobs", "resume", "json"])]
    output: Option<PathBuf>,
    /// Write the answer to a.in or a.in.gz as DIR/a.out; subfolders are recreated in DIR
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// In a folder, solve the files that match GLOB, such as '*.txt', instead of *.in; may be
    /// repeated
    #[arg(long, value_name = "GLOB", requires = "out_dir", value_parser = include::pattern)]
    include: Vec<glob::Pattern>,
    /// With --out-dir, work on up to N files at once
    #[arg(short, long, value_name = "N", requires = "out_dir", value_parser = jobs)]
    jobs: Option<NonZeroUsize>,
    /// Use up to N cores in total, shared among the files in progress [default: every core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// With --out-dir, skip an input if DIR/.foxen-log shows that its answer is up to date
    #[arg(long, requires = "out_dir")]
    resume: bool,
    /// With --out-dir, write a line of JSON for each file when it is finished
    #[arg(long, requires = "out_dir")]
    json: bool,
    /// Show no progress bar and no warnings
    #[arg(short, long)]
    quiet: bool,
    /// A strict memory limit for each file; ball and quest use the disk to stay within it. Without
    /// it, foxen aims at 64M, and warns if it needs more
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory: Option<usize>,
}

fn memory(text: &str) -> std::result::Result<usize, String> {
    let bytes = usize::try_from(size::parse(text)?).unwrap_or(usize::MAX);
    if bytes < budget::MIN_BYTES {
        return Err(format!("foxen needs at least {}", Size(budget::MIN_BYTES)));
    }
    Ok(bytes)
}

fn jobs(text: &str) -> std::result::Result<NonZeroUsize, &'static str> {
    text.parse()
        .map_err(|_| "expected a number of files at once, 1 or more")
}

fn threads(text: &str) -> std::result::Result<NonZeroUsize, &'static str> {
    text.parse()
        .map_err(|_| "expected a number of threads, 1 or more")
}

impl Options {
    pub(super) fn run(self, puzzle: Puzzle, rules: Rules) -> Result<Status> {
        let mut inputs: Vec<_> = self.files.iter().cloned().map(Input::new).collect();
        if inputs.is_empty() {
            inputs.push(Input::Standard);
        }

        let mut job = Job::new(self.solver(puzzle, rules));
        if !self.quiet {
            job.announce_warnings_with(warn);
        }

        match &self.out_dir {
            Some(folder) => self.solve_to_folder(job, &inputs, folder),
            None => self.solve_to_one_output(job, &inputs),
        }
    }

    fn solver(&self, puzzle: Puzzle, rules: Rules) -> Solver {
        let mut solver = Solver::new(puzzle).rules(rules);
        if let Some(threads) = self.threads {
            solver = solver.threads(threads.get());
        }
        if let Some(bytes) = self.memory {
            solver = solver.memory(bytes);
        }
        solver
    }

    fn shows_progress(&self) -> bool {
        !self.quiet && io::stderr().is_terminal()
    }

    fn solve_to_one_output(&self, mut job: Job, inputs: &[Input]) -> Result<Status> {
        let mut destination = self.open_destination(inputs)?;

        // A bar would get in the way of the answer, or of what the user types.
        let uses_terminal = || destination.is_terminal() || inputs.iter().any(Input::is_terminal);
        if self.shows_progress() && !uses_terminal() {
            let total_bytes = inputs.iter().map(Input::size).sum();
            job.show_progress(Progress::of_bytes(total_bytes));
        }

        let solved = inputs
            .iter()
            .try_for_each(|input| self.solve_one(&job, input, &mut destination));
        job.progress().finish();
        solved?;

        destination.commit()?;
        Ok(Status::Success)
    }

    fn open_destination(&self, inputs: &[Input]) -> Result<Destination> {
        let path = match &self.output {
            Some(path) if path.as_os_str() != "-" => path,
            _ => return Ok(Destination::standard()),
        };
        clashes::refuse_overwriting(inputs, path)?;
        let destination = Destination::open(path)?;

        if names::looks_packed(path) && !self.quiet {
            let name = destination.name();
            let advice = "to compress it, pipe standard output through a compressor";
            say(&format!("{name}: warning: this is plain text; {advice}"));
        }
        Ok(destination)
    }

    fn solve_one(&self, job: &Job, input: &Input, destination: &mut Destination) -> Result<()> {
        if input.is_terminal() && !self.quiet {
            prompt_for_input(job.solver().puzzle());
        }

        let name = destination.name();
        let report = job.run(input, destination.writer(), &name);
        report.result?;
        Ok(())
    }

    fn solve_to_folder(&self, mut job: Job, inputs: &[Input], out_dir: &Path) -> Result<Status> {
        let include = Include::new(&self.include);
        let question = Question::new(job.solver().puzzle(), job.solver().reading());
        let request = Request {
            question,
            include,
            out_dir,
            resumes: self.resume,
        };
        let (plan, findings) = Plan::new(inputs, request)?;
        std::fs::create_dir_all(out_dir).cannot("create the folder", out_dir)?;

        if self.shows_progress() {
            job.show_progress(progress_of(&plan, &findings));
        }
        let mut report = self.batch_report();
        report.planned(findings, include);

        let at_once = self.jobs.unwrap_or(NonZeroUsize::MIN);
        let log_failure = plan.carry_out(&job, at_once, |task, ended| {
            // Moving the bar aside redraws it, which takes longer than a small file.
            if report.would_print(&ended) {
                job.progress().aside(|| report.ended(task, ended));
            } else {
                report.ended(task, ended);
            }
        });
        job.progress().finish();

        if let Some(error) = log_failure {
            report.unrecorded(&error);
        }
        report.finish()
    }

    fn batch_report(&self) -> BatchReport {
        let format = if self.json {
            Format::Json
        } else {
            Format::Text
        };
        let verbosity = if self.quiet {
            Verbosity::Quiet
        } else {
            Verbosity::Normal
        };
        BatchReport::new(format, verbosity)
    }
}

fn progress_of(plan: &Plan, findings: &Findings) -> Progress {
    let size = |task: &Task| task.bytes().unwrap_or(0);
    let done = Vec::from_iter(findings.done.iter().map(|(task, _)| size(task)));
    let to_do = Vec::from_iter(plan.to_do().iter().map(size));
    Progress::of_files(&done, &to_do)
}

/// Tells a user at a terminal what to type.
fn prompt_for_input(puzzle: Puzzle) {
    let expected = match puzzle {
        Puzzle::Fox => "a count, then that many moves,",
        Puzzle::Ball => "a count, then that many lines \"A passes the ball to B\",",
        Puzzle::Quest => "a line of words, then commands up to Stop,",
    };
    let key = if cfg!(windows) { 'Z' } else { 'D' };
    say(&format!(
        "waiting for {expected} on standard input (Ctrl-{key} ends it)"
    ));
}
