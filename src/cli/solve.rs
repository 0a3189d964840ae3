//! `foxen fox`, `foxen ball` and `foxen quest`.

use super::failure::{Result, Status};
use super::print::{say, warn};
use super::report::BatchReport;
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
    /// Inputs: plain, gzip, zstd, xz or bzip2. With none, or "-", standard input. With --out-dir, a
    /// folder stands for each *.in below it, compressed or not
    #[arg(value_name = "FILE|FOLDER")]
    files: Vec<PathBuf>,
    /// Write the answers to FILE, which is replaced only on success
    #[arg(short, long, value_name = "FILE", conflicts_with_all = ["out_dir", "include", "jobs", "resume", "json"])]
    output: Option<PathBuf>,
    /// Write the answer to a.in or a.in.gz as DIR/a.out, and mirror a folder in DIR
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// In a folder, take the files with such names, as in '*.txt', in place of *.in; may be repeated
    #[arg(long, value_name = "GLOB", requires = "out_dir", value_parser = include::pattern)]
    include: Vec<glob::Pattern>,
    /// With --out-dir, work on up to N files at once
    #[arg(short, long, value_name = "N", requires = "out_dir", value_parser = jobs)]
    jobs: Option<NonZeroUsize>,
    /// Keep up to N cores busy, for all of -j's files together [default: every core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,
    /// With --out-dir, skip an input if DIR/.foxen-log shows that its answer is up to date
    #[arg(long, requires = "out_dir")]
    resume: bool,
    /// With --out-dir, write a line of JSON for each file as it ends
    #[arg(long, requires = "out_dir")]
    json: bool,
    /// No progress bar and no warnings
    #[arg(short, long)]
    quiet: bool,
    /// A firm limit for each file, which ball and quest keep by using the disk. Without it, foxen
    /// aims at 64M, and warns if it needs more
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

        let threads = self.threads.map_or(0, NonZeroUsize::get);
        let mut solver = Solver::new(puzzle).rules(rules).threads(threads);
        if let Some(bytes) = self.memory {
            solver = solver.memory(bytes);
        }
        let job = Job {
            announce: (!self.quiet).then_some(warn),
            ..Job::new(solver)
        };

        match &self.out_dir {
            Some(folder) => self.solve_to_folder(job, &inputs, folder),
            None => self.solve_to_one_output(job, &inputs),
        }
    }

    fn shows_progress(&self) -> bool {
        !self.quiet && io::stderr().is_terminal()
    }

    fn solve_to_one_output(&self, mut job: Job, inputs: &[Input]) -> Result<Status> {
        let mut destination = match &self.output {
            Some(path) if path.as_os_str() != "-" => {
                clashes::refuse_overwriting(inputs, path)?;
                let destination = Destination::open(path)?;
                if names::looks_packed(path) && !self.quiet {
                    let advice = "to compress it, pipe standard output through a compressor";
                    say(&format!(
                        "{}: warning: this is plain text; {advice}",
                        destination.name()
                    ));
                }
                destination
            }
            _ => Destination::standard(),
        };
        if self.shows_progress()
            && !destination.is_terminal()
            && !inputs.iter().any(Input::is_terminal)
        {
            job.progress = Progress::of_bytes(inputs.iter().map(Input::size).sum());
        }
        let solved = inputs
            .iter()
            .try_for_each(|input| self.solve_in_turn(&job, input, &mut destination));
        job.progress.finish();
        solved?;
        destination.commit()?;
        Ok(Status::Success)
    }

    fn solve_in_turn(&self, job: &Job, input: &Input, destination: &mut Destination) -> Result<()> {
        if input.is_terminal() && !self.quiet {
            let (text, key) = (
                awaited(job.solver.puzzle()),
                if cfg!(windows) { 'Z' } else { 'D' },
            );
            say(&format!(
                "waiting for {text} on standard input (Ctrl-{key} ends it)"
            ));
        }
        let name = destination.name();
        job.run(input, destination.writer(), &name).result?;
        Ok(())
    }

    fn solve_to_folder(&self, mut job: Job, inputs: &[Input], out_dir: &Path) -> Result<Status> {
        let include = Include(&self.include);
        let question = Question::new(job.solver.puzzle(), job.solver.reading());
        let request = Request {
            question,
            include,
            out_dir,
            resumes: self.resume,
        };
        let (plan, findings) = Plan::new(inputs, request)?;
        std::fs::create_dir_all(out_dir).cannot("create the folder", out_dir)?;

        if self.shows_progress() {
            job.progress = progress_of(&plan, &findings);
        }
        let mut report = BatchReport::new(self.json, self.quiet);
        report.planned(findings, include);

        let at_once = self.jobs.unwrap_or(NonZeroUsize::MIN);
        let log_failure = plan.carry_out(&job, at_once, |task, ended| {
            // Moving the bar aside redraws it, which takes longer than a small file.
            if report.would_speak(&ended) {
                job.progress.aside(|| report.ended(task, ended));
            } else {
                report.ended(task, ended);
            }
        });
        job.progress.finish();

        if let Some(error) = log_failure {
            report.unrecorded(&error);
        }
        report.finish()
    }
}

fn progress_of(plan: &Plan, findings: &Findings) -> Progress {
    let size = |task: &Task| task.bytes().unwrap_or(0);
    let done = Vec::from_iter(findings.done.iter().map(|(task, _)| size(task)));
    let to_do = Vec::from_iter(plan.to_do().iter().map(size));
    Progress::of_files(&done, &to_do)
}

fn awaited(puzzle: Puzzle) -> &'static str {
    match puzzle {
        Puzzle::Fox => "a count, then that many moves,",
        Puzzle::Ball => "a count, then that many lines \"A passes the ball to B\",",
        Puzzle::Quest => "a line of words, then commands up to Stop,",
    }
}
