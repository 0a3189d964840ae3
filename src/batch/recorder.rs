//! The last step for each task: its answer goes onto the disk, then into the log, and only then
//! into the report. This is done for many tasks at a time, since each step waits for the disk.

use super::log::record::Question;
use super::log::Log;
use super::task::{Ended, Task};
use crate::files::durable::{self, Synced};
use crate::files::error::FileError;
use crate::files::stamp;
use crate::solve::locks::lock;
use crossbeam_channel::Receiver;
use std::convert::Infallible;
use std::sync::Mutex;
use std::time::Duration;

/// The wait between groups. It is about as much work as a kill can cost.
const PAUSE: Duration = Duration::from_millis(250);

pub(super) struct Recorder<'a, R> {
    log: Mutex<&'a mut Log>,
    question: &'a Question,
    report: Mutex<R>,
}

impl<'a, R: FnMut(&Task, Ended)> Recorder<'a, R> {
    pub(super) fn new(log: &'a mut Log, question: &'a Question, report: R) -> Self {
        Self {
            log: log.into(),
            question,
            report: report.into(),
        }
    }

    /// Waits while a task is being reported. If the report's reader stalls, nothing more can be
    /// recorded, and work that went on meanwhile would be lost to a kill.
    pub(super) fn wait_for_report(&self) {
        drop(self.report.lock());
    }

    /// Takes the tasks that have `ended`, until no more can come. `working` carries nothing: it
    /// closes with the other channel, and so cuts a pause short.
    pub(super) fn run(&self, ended: &Receiver<(&Task, Ended)>, working: &Receiver<Infallible>) {
        while let Ok(first) = ended.recv() {
            let mut group = vec![first];
            group.extend(ended.try_iter());
            self.finish(group);

            // Waiting on `ended` itself would have the workers wake this thread for each file.
            let _ = working.recv_timeout(PAUSE);
        }
    }

    fn finish(&self, mut group: Vec<(&Task, Ended)>) {
        let mut answers = Vec::new();
        for (task, ended) in &group {
            if let Some(stamp) = ended.answer() {
                answers.push((task.output(), stamp));
            }
        }
        let outcomes = durable::sync_all(&answers);
        // An edit that came at once could otherwise leave an answer with its recorded stamp.
        stamp::wait_until_settled(answers.iter().map(|&(_, stamp)| stamp));

        let mut records = Vec::new();
        let answered = group
            .iter_mut()
            .filter(|(_, ended)| ended.answer().is_some());
        for ((task, ended), outcome) in answered.zip(outcomes) {
            match outcome {
                Synced::Yes => records.extend(task.record(self.question, ended)),
                Synced::Unknown => {}
                Synced::Failed(cause) => {
                    ended.result = Err(FileError::new(task.output(), "write", cause).into());
                }
            }
        }
        lock(&self.log).append(&records);

        let mut report = lock(&self.report);
        for (task, ended) in group {
            report(task, ended);
        }
    }
}
