//! A `Solver` as the command runs it: on a named input, with a progress bar, and with each warning
//! shown as it arises.

use crate::engine::observer::Observer;
use crate::files::input::{Input, OpenError};
use crate::files::progress::Progress;
use crate::files::stamp::Stamp;
use crate::solve::locks::into_inner;
use crate::{Error, Solver, Warning};
use std::fmt;
use std::io::Write;
use std::sync::Mutex;

/// Shows a warning. The first argument is the input's name.
pub(crate) type Announce = fn(&str, &Warning);

#[derive(Clone)]
pub(crate) struct Job {
    solver: Solver,
    progress: Progress,
    announce: Option<Announce>,
}

pub(crate) struct Report {
    pub warnings: Vec<Warning>,
    /// On success, a stamp that the input keeps only while it is as it was solved, if there is one.
    pub result: Result<Option<Stamp>, JobError>,
}

impl Job {
    /// Makes a job that shows neither progress nor warnings.
    pub(crate) fn new(solver: Solver) -> Self {
        Self {
            solver,
            progress: Progress::default(),
            announce: None,
        }
    }

    pub(crate) fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The same job, with its progress bar, for a solver with other settings.
    pub(crate) fn with_solver(&self, solver: Solver) -> Self {
        Self {
            solver,
            progress: self.progress.clone(),
            announce: self.announce,
        }
    }

    pub(crate) fn announce_warnings_with(&mut self, announce: Announce) {
        self.announce = Some(announce);
    }

    pub(crate) fn show_progress(&mut self, progress: Progress) {
        self.progress = progress;
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Solves `input`. Messages call the sink `sink_name`.
    pub(crate) fn run(&self, input: &Input, sink: &mut dyn Write, sink_name: &str) -> Report {
        let observer = JobObserver {
            job: self,
            input,
            warnings: Mutex::default(),
        };
        let result = self.open_and_solve(input, sink, &observer);

        let named = |fault| JobError {
            input: input.name(),
            output: sink_name.into(),
            fault,
        };
        Report {
            warnings: into_inner(observer.warnings),
            result: result.map_err(named),
        }
    }

    fn open_and_solve(
        &self,
        input: &Input,
        sink: &mut dyn Write,
        observer: &JobObserver,
    ) -> Result<Option<Stamp>, Fault> {
        let opened = input.open()?;
        let stamp = opened.as_regular().and_then(|file| file.settled_stamp());
        self.solver.solve_opened(opened, sink, observer)?;
        Ok(stamp)
    }
}

/// Collects one input's warnings, and keeps the job's progress bar up to date.
struct JobObserver<'a> {
    job: &'a Job,
    input: &'a Input,
    warnings: Mutex<Vec<Warning>>,
}

impl Observer for JobObserver<'_> {
    fn warn(&self, warning: Warning) {
        if let Some(announce) = self.job.announce {
            let name = self.input.name();
            self.job.progress.aside(|| announce(&name, &warning));
        }
        self.warnings.warn(warning);
    }

    fn advance(&self, bytes: u64) {
        self.job.progress.advance(bytes);
    }

    fn add_work(&self, bytes: u64) {
        self.job.progress.add_work(bytes);
    }
}

/// Why an input got no complete answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    Solve(#[from] Error),
}

/// A fault, with the names that its message needs.
#[derive(Debug)]
pub(crate) struct JobError {
    input: String,
    output: String,
    fault: Fault,
}

impl JobError {
    /// Gives it the name by which the user knows the input, in place of a temporary path.
    pub(crate) fn renamed(self, input: String) -> Self {
        Self { input, ..self }
    }

    pub(crate) fn fault(&self) -> &Fault {
        &self.fault
    }

    pub(crate) fn is_lack_of_memory(&self) -> bool {
        matches!(
            self.fault,
            Fault::Solve(Error::MemoryLimit { .. } | Error::OutOfMemory)
        )
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            input,
            output,
            fault,
        } = self;
        match fault {
            Fault::Open(error) => error.fmt(f),
            Fault::Solve(Error::Invalid { line, message }) => {
                write!(f, "{input}:{line}: {message}")
            }
            Fault::Solve(Error::Read(cause)) => write!(f, "{input}: cannot read: {cause}"),
            Fault::Solve(Error::Write(cause)) => write!(f, "{output}: cannot write: {cause}"),
            Fault::Solve(Error::OutOfMemory) => write!(
                f,
                "{input}: out of memory; a smaller --memory keeps more on disk, and with -j \
                 each file in progress needs its own memory"
            ),
            other => write!(f, "{input}: {other}"),
        }
    }
}

impl std::error::Error for JobError {}
