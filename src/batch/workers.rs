//! The threads that work through a batch.

use super::error::Result;
use super::plan;
use crate::engine::job::Job;
use crate::files::destination::Destination;
use crate::files::error::Context;
use crate::files::input::Input;
use crate::Warning;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::OnceLock;
use std::{fs, thread};

pub(crate) struct Report {
    pub warnings: Vec<Warning>,
    pub result: Result<()>,
}

/// Solves `inputs` into `folder`, `at_once` at a time. The reports are in the inputs' order.
pub(crate) fn solve_all(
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
            let name = destination.name();
            let report = job.run(input, destination.writer(), &name);
            let solved = report.result.map_err(Into::into);
            let result = solved.and_then(|()| Ok(destination.commit()?));
            Report { warnings: report.warnings, result }
        }
        Err(error) => Report { warnings: Vec::new(), result: Err(error.into()) },
    }
}
