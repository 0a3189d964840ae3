//! One input with its output.

use super::error::{Error, Result};
use super::log::record::{Name, Question, Record, Stamped};
use crate::files::destination::Destination;
use crate::files::error::{self, Context};
use crate::files::input::Input;
use crate::files::links::folder_of;
use crate::files::stamp::Stamp;
use crate::job::Job;
use crate::Warning;
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// One of a task's two files.
pub(super) struct Place {
    /// As the user would spell it.
    path: PathBuf,
    /// As the log spells it.
    name: Name,
    /// The file as it was when the batch was planned, if it was a regular one.
    planned: Option<Stamp>,
}

impl Place {
    /// `found` is what is at `path` now.
    pub(super) fn new(path: PathBuf, name: Name, found: Option<Metadata>) -> Self {
        let planned = found.and_then(|metadata| Stamp::found(&path, &metadata));
        Self {
            path,
            name,
            planned,
        }
    }

    fn stamped(&self, stamp: Stamp) -> Stamped<'_> {
        Stamped {
            name: &self.name,
            stamp,
        }
    }
}

pub(crate) struct Task {
    input: Place,
    output: Place,
}

/// How a task ended.
pub(crate) struct Ended {
    pub warnings: Vec<Warning>,
    pub result: Result<Answered>,
    pub time: Duration,
}

/// The stamps of the input that was read and of the answer that was placed. A FIFO has none.
pub(crate) struct Answered {
    input: Option<Stamp>,
    answer: Option<Stamp>,
}

impl Ended {
    /// The stamp of the file that the task has put in place, if it has.
    pub(super) fn answer(&self) -> Option<Stamp> {
        self.result.as_ref().ok()?.answer
    }

    pub(super) fn has_lacked_memory(&self) -> bool {
        matches!(&self.result, Err(Error::Job(error)) if error.is_lack_of_memory())
    }
}

impl Task {
    pub(super) fn new(input: Place, output: Place) -> Self {
        Self { input, output }
    }

    pub(crate) fn input(&self) -> &Path {
        &self.input.path
    }

    pub(crate) fn output(&self) -> &Path {
        &self.output.path
    }

    pub(super) fn planned_input(&self) -> Option<Stamp> {
        self.input.planned
    }

    pub(super) fn planned_output(&self) -> Option<Stamp> {
        self.output.planned
    }

    /// What the log calls the output.
    pub(super) fn answer_name(&self) -> &Name {
        &self.output.name
    }

    /// The input's size as it is stored.
    pub(crate) fn bytes(&self) -> Option<u64> {
        self.input.planned.map(|stamp| stamp.bytes())
    }

    /// Whether `record` shows that the output, as it is now, answers the input as it is now.
    pub(super) fn is_done(&self, question: &Question, record: &Record) -> bool {
        let (Some(input), Some(answer)) = (self.input.planned, self.output.planned) else {
            return false;
        };
        record.shows(
            question,
            self.input.stamped(input),
            self.output.stamped(answer),
        )
    }

    /// The record of what this task has made, if stamps can vouch for that.
    pub(super) fn record<'a>(
        &'a self,
        question: &'a Question,
        ended: &Ended,
    ) -> Option<Record<'a>> {
        let answered = ended.result.as_ref().ok()?;
        let input = self.input.stamped(answered.input?);
        let answer = self.output.stamped(answered.answer?);
        Some(Record::new(question, input, answer, &ended.warnings))
    }

    /// A FIFO can neither be read twice nor take back what was written to it.
    pub(super) fn can_run_again(&self) -> bool {
        self.input().is_file() && (self.output().is_file() || !self.output().exists())
    }

    pub(super) fn run(&self, job: &Job) -> Ended {
        let start = Instant::now();
        let mut warnings = Vec::new();
        let result = self.solve(job, &mut warnings);
        Ended {
            warnings,
            result,
            time: start.elapsed(),
        }
    }

    fn solve(&self, job: &Job, warnings: &mut Vec<Warning>) -> Result<Answered> {
        let mut destination = self.open_output()?;
        let name = destination.name();
        let input = Input::File(self.input().into());
        let report = job.run(&input, destination.writer(), &name);
        *warnings = report.warnings;
        let input = report.result?;

        let placed = destination.commit()?;
        let answer = placed.and_then(|file| self.stamp_of_answer(file));
        Ok(Answered { input, answer })
    }

    fn open_output(&self) -> error::Result<Destination> {
        let opened = Destination::open(self.output());
        if opened.is_ok() {
            return opened;
        }

        let folder = folder_of(self.output());
        fs::create_dir_all(folder).cannot("create the folder", folder)?;
        Destination::open(self.output())
    }

    /// The stamp comes from the open file, since another batch may have replaced it by now.
    fn stamp_of_answer(&self, file: File) -> Option<Stamp> {
        let stamp = Stamp::of_file(&file)?;
        if !cfg!(windows) {
            return Some(stamp);
        }

        // Windows may date a write only when the file is closed.
        drop(file);
        Stamp::at(self.output()).filter(|closed| closed.inode() == stamp.inode())
    }
}
