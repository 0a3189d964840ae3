//! One input, solved to one writer.

use super::cores::Cores;
use super::error::{Fault, JobError};
use super::machine::Machine;
use super::memory::Memory;
use super::source::{PlainText, Raw, Seen};
use crate::budget::Budget;
use crate::files::decode::Decoded;
use crate::files::input::{Input, Opened, Pipe};
use crate::files::input_file::{Changed, InputFile};
use crate::files::progress::Progress;
use crate::files::stamp::Stamp;
use crate::puzzle::Puzzle;
use crate::solve::io::lines::Lines;
use crate::solve::support::allocation::ACCOUNT;
use crate::solve::{ball, fox, quest};
use crate::{Error, Rules, Warning};
use std::io::Write;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Job {
    pub puzzle: Puzzle,
    pub rules: Rules,
    pub budget: Budget,
    pub cores: Cores,
    pub progress: Progress,
    /// Hears of each warning as it arises, with the input's name.
    pub announce: Option<fn(&str, &Warning)>,
}

pub(crate) struct Report {
    pub warnings: Vec<Warning>,
    /// On success, a stamp that the input keeps only while it is as it was solved, if there is one.
    pub result: Result<Option<Stamp>, JobError>,
}

type Warn<'a> = &'a mut dyn FnMut(Warning);

impl Job {
    /// With the default budget, every core, and nothing shown.
    pub(crate) fn new(puzzle: Puzzle, rules: Rules) -> Self {
        let (cores, progress) = Default::default();
        Self {
            puzzle,
            rules,
            budget: Budget::DEFAULT,
            cores,
            progress,
            announce: None,
        }
    }

    /// Solves `input`. Messages call the sink `sink_name`.
    pub(crate) fn run(&self, input: &Input, sink: &mut dyn Write, sink_name: &str) -> Report {
        let mut warnings = Vec::new();
        let result = self.open_and_solve(input, sink, &mut |warning| {
            if let Some(announce) = self.announce {
                self.progress.aside(|| announce(&input.name(), &warning));
            }
            warnings.push(warning);
        });
        let named = |fault| JobError {
            input: input.name(),
            output: sink_name.into(),
            fault,
        };
        Report {
            warnings,
            result: result.map_err(named),
        }
    }

    fn open_and_solve(
        &self,
        input: &Input,
        sink: &mut dyn Write,
        warn: Warn,
    ) -> Result<Option<Stamp>, Fault> {
        match input.open()? {
            Opened::Regular(file) => {
                self.solve_file(&file, sink, warn)?;
                Ok(file.settled_stamp())
            }
            Opened::Stream(pipe) => {
                self.solve_pipe(pipe, sink, warn)?;
                Ok(None)
            }
        }
    }

    fn solve_file(
        &self,
        file: &Arc<InputFile>,
        sink: &mut dyn Write,
        warn: Warn,
    ) -> Result<(), Fault> {
        let raw = Raw::file(Arc::clone(file), &self.progress).map_err(Error::Read)?;
        let solved = self.solve(&raw, sink, warn);

        // A mix of two files can look like a bad line or like damage, but fails no write.
        let has_write_failed = matches!(solved, Err(Fault::Solve(Error::Write(_))));
        if !has_write_failed && file.has_changed().map_err(Error::Read)? {
            return Err(Changed.into());
        }
        solved
    }

    pub(crate) fn solve_pipe(
        &self,
        pipe: Box<dyn Pipe + '_>,
        sink: &mut dyn Write,
        warn: Warn,
    ) -> Result<(), Fault> {
        self.solve(&Raw::pipe(pipe, &self.progress), sink, warn)
    }

    /// Solves `raw`, in whatever form it was saved.
    fn solve(&self, raw: &Raw, sink: &mut dyn Write, warn: Warn) -> Result<(), Fault> {
        // Half, since what is read adds to it.
        let seen = &Seen {
            least_bytes: (raw.size().unwrap_or(0) / 2).into(),
            longest_piece: 0.into(),
        };
        let unreadable = |cause| Fault::from(Error::Read(cause)).placed_at(1);
        let decoded = Decoded::new(raw, self.budget).map_err(unreadable)?;
        let mut text = PlainText { raw, decoded, seen };
        let (window, cores) = (text.decoded.memory.clone(), self.cores.clone());
        let memory = Arc::new(Memory::new(
            self.budget,
            window,
            cores,
            self.progress.clone(),
        ));
        let host = Machine {
            memory: &memory,
            cores: &self.cores,
            seen,
        };
        ACCOUNT.set(Some(Arc::<Memory>::downgrade(&memory)));
        let mut lines = Lines::new(&mut text, warn);
        let mut solved = match self.puzzle {
            Puzzle::Fox => fox::solve(&mut lines, sink, &host, fox::kernel::Kernel::fastest()),
            Puzzle::Ball => ball::solve(&mut lines, sink, &host, &*memory),
            Puzzle::Quest => quest::solve(&mut lines, sink, &host, &*memory, self.rules),
        }
        .map_err(|error| Fault::from(error).placed_at(lines.number()));
        drop(lines);
        // Damage can look like a bad line, so it is ruled out first.
        if matches!(solved, Err(Fault::Solve(Error::Invalid { .. }))) {
            solved = text.decoded.verify().map_err(unreadable).and(solved);
        }
        if let Some(message) = self.budget.window_warning(&text.decoded.memory) {
            warn(Warning { line: 1, message });
        }

        // A lost write can look like a flaw in the input, too.
        let memory = Arc::into_inner(memory).expect("the job's other threads have ended");
        memory.close()?;
        solved
    }
}
