//! One input, solved to one writer.

use super::budget::Budget;
use super::decode::{Compression, Decoded};
use super::destination::Destination;
use super::input::Input;
use super::progress::Progress;
use super::spill::{self, Reversed};
use crate::failure::{Failure, Result, Status};
use crate::puzzle::Puzzle;
use crate::solve::fox::{self, kernel::Kernel, Ending};
use crate::solve::lines::Lines;
use crate::solve::output::Output;
use crate::solve::quest::{self, list::List};
use crate::{Error, Rules, Warning};
use std::io::{Read, Write};

#[derive(Clone)]
pub struct Job {
    pub puzzle: Puzzle,
    pub rules: Rules,
    pub budget: Budget,
    pub progress: Progress,
}

pub struct Report {
    pub warnings: Vec<String>,
    pub result: Result<()>,
}

/// An input read as far as the puzzle needs, and what remains to be written.
enum Answer {
    Fox(Ending),
    Ball(Reversed),
    Quest(List),
}

impl Job {
    pub fn run(&self, input: &Input, destination: &mut Destination) -> Report {
        let name = input.name();
        let mut warnings = Vec::new();
        let result = input.open().and_then(|opened| {
            let source = self.progress.watch(opened.reader, || input.size());
            let result = self.solve(source, opened.is_finite, destination.writer(), &mut warnings);
            result.map_err(|error| describe(&error, &name, &destination.name))
        });
        let describe = |Warning { line, message }| format!("{name}:{line}: warning: {message}");
        Report { warnings: warnings.into_iter().map(describe).collect(), result }
    }

    /// Solves the bytes of `source`, in whatever form they were saved.
    pub fn solve(
        &self,
        source: impl Read,
        is_finite: bool,
        sink: &mut dyn Write,
        warnings: &mut Vec<Warning>,
    ) -> std::result::Result<(), Error> {
        let mut decoded = Decoded::new(source, self.budget).map_err(Error::Read)?;
        let compression = decoded.compression;
        let mut output = Output::new(sink);
        let mut lines = Lines::new(&mut decoded);
        lines.finite = is_finite || compression.is_some();
        let answer = match self.puzzle {
            Puzzle::Fox => fox::play(&mut lines, &mut output, Kernel::fastest()).map(Answer::Fox),
            Puzzle::Ball => {
                let memory = self.budget.for_ball(compression == Some(Compression::Zstd));
                spill::reverse(&mut lines, memory, &self.progress).map(Answer::Ball)
            }
            Puzzle::Quest => quest::play(&mut lines, self.rules).map(Answer::Quest),
        };
        let answer = answer.map_err(|error| place_bad_text(error, lines.number()));
        *warnings = lines.warnings;
        // Damage can look like a bad line, or like a good one, so it is ruled out first.
        if !matches!(answer, Ok(Answer::Fox(Ending::Foxen)) | Err(Error::Read(_) | Error::Write(_)))
        {
            decoded.verify().map_err(Error::Read)?;
        }
        match answer? {
            Answer::Fox(_) => {}
            Answer::Ball(reversed) => reversed.write(&mut output)?,
            Answer::Quest(list) => list.write(&mut output)?,
        }
        output.flush()
    }
}

/// Turns text that the decoder rejected into an invalid line.
fn place_bad_text(error: Error, line: u64) -> Error {
    let Error::Read(cause) = &error else { return error };
    match Failure::inside(cause) {
        Some(Failure { status: Status::Rejected, message }) => {
            Error::invalid(line, message.clone())
        }
        _ => error,
    }
}

pub fn describe(error: &Error, input: &str, sink: &str) -> Failure {
    let (cause, name, action) = match error {
        Error::Invalid { line, message } => {
            return Failure::new(Status::Rejected, format!("{input}:{line}: {message}"));
        }
        Error::Read(cause) => (cause, input, "read"),
        Error::Write(cause) => (cause, sink, "write"),
    };
    match Failure::inside(cause) {
        Some(failure) => Failure::new(failure.status, format!("{input}: {failure}")),
        None => Failure::io(name, action, cause),
    }
}
