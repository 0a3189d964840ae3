//! The threads that work through a batch.

use super::recorder::Recorder;
use super::task::{Ended, Task};
use crate::job::Job;
use crate::solve::locks::{into_inner, lock};
use crossbeam_channel::unbounded;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;
use std::thread;

/// Enough to read or write the log. `ulimit -v` counts all of a stack, used or not.
const SMALL_STACK_BYTES: usize = 1 << 18;

/// A thread that solves nothing.
pub(super) fn small_thread() -> thread::Builder {
    thread::Builder::new().stack_size(SMALL_STACK_BYTES)
}

/// Runs `tasks`, up to `at_once` at a time, and hands each to `recorder` as it ends.
pub(super) fn run_all(
    job: &Job,
    tasks: &[Task],
    at_once: NonZeroUsize,
    recorder: Recorder<impl FnMut(&Task, Ended) + Send>,
) {
    let (to_recorder, ended) = unbounded();
    let (while_working, working) = unbounded();
    let record = || recorder.run(&ended, &working);

    thread::scope(|scope| {
        let has_thread = small_thread().spawn_scoped(scope, record).is_ok();

        work_through(job, tasks, at_once, |task, ended| {
            to_recorder
                .send((task, ended))
                .expect("this function holds the receiver");
            recorder.wait_for_report();
        });
        drop(to_recorder);
        drop(while_working);

        if !has_thread {
            record();
        }
    });
}

/// A task that does not fit its share of the system's memory is run again at the end, alone.
fn work_through<'a>(
    job: &Job,
    tasks: &'a [Task],
    at_once: NonZeroUsize,
    hand_on: impl Fn(&'a Task, Ended) + Sync,
) {
    // The limits are shared out by -j alone, so that --threads cannot change a file's budget.
    let mut solver = job.solver().clone();
    let allowed = solver.share_limits(at_once.get().min(tasks.len()));
    let workers = allowed.min(solver.cores().max_workers());
    let job = job.with_solver(solver.clone());

    let end = |task, ended| {
        job.progress().end_file();
        hand_on(task, ended);
    };
    let has_more_room_alone = allowed > 1 && solver.has_more_room_alone();
    let put_off = Mutex::new(Vec::new());

    side_by_side(&job, tasks, workers, |task| {
        let ended = task.run(&job);
        if has_more_room_alone && ended.has_lacked_memory() && task.can_run_again() {
            lock(&put_off).push(task);
        } else {
            end(task, ended);
        }
    });

    solver.share_limits(1);
    let alone = job.with_solver(solver);
    for task in into_inner(put_off) {
        end(task, task.run(&alone));
    }
}

/// Does `run` for each of `tasks`, on up to `workers` threads.
fn side_by_side<'a>(job: &Job, tasks: &'a [Task], workers: usize, run: impl Fn(&'a Task) + Sync) {
    let next = AtomicUsize::new(0);
    let take_next = || tasks.get(next.fetch_add(1, Ordering::Relaxed));
    let work = || {
        job.solver().cores().share_with(|| {
            while let Some(task) = take_next() {
                run(task);
            }
        });
    };

    thread::scope(|scope| {
        for _ in 1..workers {
            // If the system has no more threads to give, fewer do the work.
            if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        work();
    });
}
