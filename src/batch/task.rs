//! One input with its output, and whether that is up to date.

use super::error::Result;
use crate::engine::job::Job;
use crate::files::destination::Destination;
use crate::files::error::Context;
use crate::files::input::Input;
use crate::files::links::folder_of;
use crate::files::stamp::Stamp;
use crate::Warning;
use std::fs::{self, File, Metadata};
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub(crate) struct Task {
    pub input: PathBuf,
    pub output: PathBuf,
    /// The input as it was when the batch was planned, if it is a regular file.
    stamp: Option<Stamp>,
    had_output: bool,
}

/// How a task ended.
pub(crate) struct Ended {
    pub warnings: Vec<Warning>,
    pub result: Result<()>,
    pub time: Duration,
}

impl Task {
    /// Also says whether the answer is newer than the input. Each path comes with what is there.
    pub(super) fn new(
        (input, at_input): (PathBuf, Option<&Metadata>),
        (output, at_output): (PathBuf, Option<&Metadata>),
    ) -> (Self, bool) {
        let (stamp, answer) = (at_input.and_then(Stamp::of), at_output.and_then(Stamp::of));
        let is_done = stamp.zip(answer).is_some_and(|(it, answer)| answer.modified > it.modified);
        (Self { input, output, stamp, had_output: at_output.is_some() }, is_done)
    }

    /// The input's size as it is stored.
    pub(crate) fn bytes(&self) -> Option<u64> {
        self.stamp.map(|stamp| stamp.bytes)
    }

    pub(super) fn run(&self, job: &Job) -> Ended {
        let (start, mut warnings) = (Instant::now(), Vec::new());
        let result = self.solve(job, &mut warnings);
        if result.is_err() || Stamp::at(&self.input) != self.stamp {
            self.outdate_answer();
        }
        Ended { warnings, result, time: start.elapsed() }
    }

    fn solve(&self, job: &Job, warnings: &mut Vec<Warning>) -> Result<()> {
        let mut destination = Destination::open(&self.output).or_else(|error| {
            if self.had_output {
                return Err(error);
            }
            let folder = folder_of(&self.output);
            fs::create_dir_all(folder).cannot("create the folder", folder)?;
            Destination::open(&self.output)
        })?;
        let name = destination.name();
        let report = job.run(&Input::File(self.input.clone()), destination.writer(), &name);
        *warnings = report.warnings;
        report.result?;
        destination.commit()?;
        Ok(())
    }

    /// The output is not the answer to the input as it is now, so it must not look newer.
    fn outdate_answer(&self) {
        let [input, answer] = [&self.input, &self.output].map(|path| Stamp::at(path)?.modified);
        if let Some(input) = input.filter(|_| answer > input) {
            // Only its owner may, and the outcome is reported either way.
            let opened = File::options().write(true).open(&self.output);
            let _ = opened.and_then(|file| file.set_modified(input));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{puzzle::Puzzle, Rules};
    use std::time::SystemTime;

    #[test]
    fn an_input_that_changes_under_its_task_is_not_done() {
        let folder = tempfile::tempdir().unwrap();
        let [input, output] = ["a.in", "a.out"].map(|name| folder.path().join(name));
        let save = |seconds| {
            fs::write(&input, "0\n").unwrap();
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
            File::options().write(true).open(&input).unwrap().set_modified(time).unwrap();
        };
        let plan = || {
            let [at_input, at_output] = [&input, &output].map(|path| fs::metadata(path).ok());
            Task::new((input.clone(), at_input.as_ref()), (output.clone(), at_output.as_ref()))
        };
        save(1000);
        for (saved_meanwhile, is_done) in [(2000, false), (2000, true)] {
            let (task, _) = plan();
            save(saved_meanwhile);
            task.run(&Job::new(Puzzle::Fox, Rules::default())).result.unwrap();
            assert_eq!(plan().1, is_done);
        }
    }
}
