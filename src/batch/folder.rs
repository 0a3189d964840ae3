//! Many inputs, each solved to a file of its own.

use super::destination::Destination;
use super::input::Input;
use super::job::{Job, Report};
use super::plan;
use crate::failure::{Context, Result};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::OnceLock;
use std::{fs, thread};

/// Solves `inputs` into `folder`, `at_once` at a time. The reports are in the inputs' order.
pub fn solve_all(
    job: &Job,
    inputs: &[Input],
    folder: &Path,
    at_once: NonZeroUsize,
) -> Result<Vec<Report>> {
    let outputs = plan::outputs_in(folder, inputs)?;
    fs::create_dir_all(folder).cannot("create the folder", folder)?;
    let reports: Vec<_> = inputs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || loop {
        let at = next.fetch_add(1, Ordering::Relaxed);
        let Some(report) = reports.get(at) else { return };
        report.get_or_init(|| solve_one(job, &inputs[at], &outputs[at]));
    };
    thread::scope(|scope| {
        for _ in 1..at_once.get().min(inputs.len()) {
            // If the system has no more threads to give, fewer do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    Ok(reports.into_iter().filter_map(OnceLock::into_inner).collect())
}

fn solve_one(job: &Job, input: &Input, output: &Path) -> Report {
    match Destination::open(output) {
        Ok(mut destination) => {
            let report = destination.receive(job, input);
            Report { result: report.result.and_then(|()| destination.commit()), ..report }
        }
        Err(failure) => Report { warnings: Vec::new(), result: Err(failure) },
    }
}
