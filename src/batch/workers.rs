//! The threads that work through a batch.

use super::task::{Ended, Task};
use crate::engine::{job::Job, limits};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// Runs `tasks`, up to `at_once` at a time, and hands each to `report` as it ends.
pub(crate) fn run_all(
    job: Job,
    tasks: &[Task],
    at_once: NonZeroUsize,
    report: impl FnMut(&Task, Ended) + Send,
) {
    let at_once = job.cores.given.map_or(at_once, |threads| threads.min(at_once));
    let workers = limits::workers(at_once, job.puzzle, job.budget).min(tasks.len());
    let (next, report) = (AtomicUsize::new(0), Mutex::new(report));
    let work = || {
        job.cores.share_with(|| {
            while let Some(task) = tasks.get(next.fetch_add(1, Ordering::Relaxed)) {
                let ended = task.run(&job);
                report.lock().unwrap_or_else(PoisonError::into_inner)(task, ended);
            }
        });
    };
    thread::scope(|scope| {
        // If the system has no more threads to give, fewer do the work.
        let _ = (1..workers)
            .try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop));
        work();
    });
}
