//! One input's way through the engine: opened, decoded, solved and checked.

use super::disk::TemporaryDisk;
use super::observer::Observer;
use super::solver::Solver;
use super::source::{PlainText, Raw};
use crate::files::decode::error::DecodeError;
use crate::files::opened::Opened;
use crate::files::regular_file::Changed;
use crate::solve::budget::Budget;
use crate::solve::error::{Error, Result};
use crate::solve::input::lines::Lines;
use crate::solve::memory::{Memory, Purpose};
use crate::solve::plan::Plan;
use crate::solve::schedule::Host;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::Arc;

pub(super) struct Run<'a> {
    solver: &'a Solver,
    observer: &'a dyn Observer,
    budget: Budget,
    /// The text is at least this long.
    known_bytes: AtomicU64,
}

impl<'a> Run<'a> {
    pub(super) fn new(solver: &'a Solver, observer: &'a dyn Observer) -> Self {
        Self {
            solver,
            observer,
            budget: solver.fitted_budget(),
            known_bytes: AtomicU64::new(0),
        }
    }

    pub(super) fn solve(&self, input: Opened, sink: &mut dyn Write) -> Result<()> {
        let file = input.as_regular().map(Arc::clone);
        let raw = Raw::new(input, self.observer).map_err(Error::Read)?;
        let solved = self.solve_with_disk(&raw, sink);

        // A mix of two files can look like a bad line or like damage, but fails no write.
        let has_write_failed = matches!(solved, Err(Error::Write(_)));
        match file {
            Some(file) if !has_write_failed && file.has_changed().map_err(Error::Read)? => {
                Err(Error::Changed)
            }
            _ => solved,
        }
    }

    fn solve_with_disk(&self, raw: &Raw, sink: &mut dyn Write) -> Result<()> {
        let disk = TemporaryDisk::new(self.solver, self.observer);
        let solved = self.solve_text(raw, &disk, sink);

        // A lost write can look like a flaw in the input.
        disk.close(self.cores()).map_err(Error::Temporary)?;
        solved
    }

    fn solve_text(&self, raw: &Raw, disk: &TemporaryDisk, sink: &mut dyn Write) -> Result<()> {
        let text = PlainText::new(raw, self.budget, &self.known_bytes);
        let mut text = text.map_err(|cause| unwrap_cause(Error::Read(cause), 1))?;

        let warn = |warning| self.observer.warn(warning);
        let cores = || self.cores();
        let memory = Memory::new(self.budget, Some(disk), &warn);
        let _buffer = memory.reserve(Purpose::Work, raw.buffer_bytes())?;
        let mut lines = Lines::new(&mut text, &memory, &warn);

        let puzzle = self.solver.puzzle();
        let host = Host::new(&memory, &cores);
        let solved = puzzle.solve_on(host, &mut lines, sink, self.solver.reading());
        let solved = solved.map_err(|error| unwrap_cause(error, lines.number()));

        // Damage can look like a bad line, so it is ruled out first.
        if matches!(solved, Err(Error::Invalid { .. })) {
            lines.close().map_err(|error| unwrap_cause(error, 1))?;
        }
        solved
    }

    /// How many cores this input may keep busy at the moment.
    fn cores(&self) -> usize {
        let min_bytes = Plan::in_memory(self.budget.allowance()).min_input_for_threads();
        if self.known_bytes.load(Ordering::Relaxed) < min_bytes as u64 {
            return 1;
        }

        let inputs = self.solver.inputs_at_once();
        let budgets = self.budget.target().saturating_mul(inputs);
        let max_threads = self.solver.limits().max_threads(budgets);
        self.solver.cores().for_one_input(max_threads)
    }
}

/// Takes out what a decoder or a changed file had to send through `Read`. It was met on `line`.
fn unwrap_cause(error: Error, line: u64) -> Error {
    let Error::Read(cause) = error else {
        return error;
    };
    match cause.downcast::<DecodeError>() {
        Ok(refusal) => refusal.into_error(line),
        Err(cause) if cause.get_ref().is_some_and(|it| it.is::<Changed>()) => Error::Changed,
        Err(cause) => Error::Read(cause),
    }
}
