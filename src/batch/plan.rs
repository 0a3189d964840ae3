//! What a batch has to do and what is done already, worked out before any work is done.

use super::error::Result;
use super::ignored::Ignored;
use super::include::Include;
use super::log::record::Question;
use super::log::{is_gone, Log, Records};
use super::pairing;
use super::recorder::Recorder;
use super::task::{Ended, Task};
use super::workers;
use crate::files::error::FileError;
use crate::files::input::Input;
use crate::files::links::{folder_of, resolve};
use crate::files::stamp;
use crate::job::Job;
use crate::Warning;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

/// What a batch is asked to do with its inputs.
pub(crate) struct Request<'a> {
    pub question: Question,
    pub include: Include<'a>,
    pub out_dir: &'a Path,
    pub resumes: bool,
}

/// What planning has found that the user should hear of.
pub(crate) struct Findings {
    /// What a resumed batch skips, with the warnings from when it was solved.
    pub done: Vec<(Task, Vec<Warning>)>,
    /// Folders whose inputs are unknown.
    pub unreadable: Vec<(PathBuf, FileError)>,
    pub ignored: Ignored,
    pub orphans: Vec<Orphan>,
}

/// An answer from an earlier run whose input is gone.
pub(crate) struct Orphan {
    pub answer: PathBuf,
    pub input: PathBuf,
}

/// The work that is left to do.
pub(crate) struct Plan {
    question: Question,
    to_do: Vec<Task>,
    log: Log,
    /// How many answers the log will have records of, once all is done.
    answers: usize,
}

impl Plan {
    pub(crate) fn new(inputs: &[Input], request: Request) -> Result<(Self, Findings)> {
        let out_dir = request.out_dir;
        let pair = || pairing::pair(inputs, request.include, out_dir);
        let (paired, (log, mut records)) = side_by_side(pair, || Log::read(out_dir));
        let paired = paired?;
        let task_count = paired.tasks.len();

        let mut done = Vec::new();
        let mut to_do = Vec::new();
        for task in paired.tasks {
            match records.remove(task.answer_name()) {
                Some(record) if request.resumes && task.is_done(&request.question, &record) => {
                    done.push((task, record.into_warnings()));
                }
                _ => to_do.push(task),
            }
        }

        // What is left are the records of answers that this batch leaves alone.
        records.retain(|answer, _| !is_gone(&out_dir.join(answer.to_path())));
        let orphans = orphans_among(&records, out_dir);

        let plan = Self {
            question: request.question,
            to_do,
            log,
            answers: task_count + records.len(),
        };
        let findings = Findings {
            done,
            unreadable: paired.unreadable,
            ignored: paired.ignored,
            orphans,
        };
        Ok((plan, findings))
    }

    pub(crate) fn to_do(&self) -> &[Task] {
        &self.to_do
    }

    /// Solves up to `at_once` files at a time, and hands each to `report` once it is recorded.
    /// Returns the error, if the log could not be written.
    pub(crate) fn carry_out(
        mut self,
        job: &Job,
        at_once: NonZeroUsize,
        report: impl FnMut(&Task, Ended) + Send,
    ) -> Option<FileError> {
        // Batches that are killed never reach the end, and must not make the log grow either.
        self.log.tidy(self.answers);
        // An input that was saved a moment ago could not be recorded yet.
        stamp::wait_until_settled(self.to_do.iter().filter_map(Task::planned_input));

        let recorder = Recorder::new(&mut self.log, &self.question, report);
        workers::run_all(job, &self.to_do, at_once, recorder);

        self.log.tidy(self.answers);
        self.log.into_failure()
    }
}

/// Runs `aside` on a thread of its own, if the system has one to give.
fn side_by_side<A, B: Send>(here: impl FnOnce() -> A, aside: impl Fn() -> B + Sync) -> (A, B) {
    thread::scope(|scope| {
        let helper = workers::small_thread().spawn_scoped(scope, &aside);
        let first = here();
        let second = match helper {
            Ok(helper) => helper
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => aside(),
        };
        (first, second)
    })
}

/// In the order of their names.
fn orphans_among(records: &Records, out_dir: &Path) -> Vec<Orphan> {
    let real_out_dir = resolve(out_dir);
    let mut orphans = Vec::new();
    for (answer, record) in records {
        let input = real_out_dir.join(record.input().to_path());
        if is_gone(&input) {
            orphans.push(Orphan {
                answer: out_dir.join(answer.to_path()),
                input: from_here(&input),
            });
        }
    }

    orphans.sort_unstable_by(|a, b| a.answer.cmp(&b.answer));
    orphans
}

/// The short way to spell `path`, if it lies below the current folder.
fn from_here(path: &Path) -> PathBuf {
    let path = resolve(folder_of(path)).join(path.file_name().unwrap_or_default());
    match path.strip_prefix(resolve(Path::new("."))) {
        Ok(below) => below.into(),
        Err(_) => path,
    }
}
