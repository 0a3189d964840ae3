//! One input, solved to one writer.

use super::budget::Budget;
use super::decode::{Compression, Decoded};
use super::input::{Input, Opened};
use super::progress::Progress;
use super::spill::{self, Reversed, Threads};
use super::tandem::{self, HeadStart};
use crate::failure::{Failure, Result, Status};
use crate::puzzle::Puzzle;
use crate::solve::count::Count;
use crate::solve::fox::{self, kernel::Kernel, Ending};
use crate::solve::lines::Lines;
use crate::solve::output::Output;
use crate::solve::quest::{self, list::List};
use crate::{Error, Rules, Warning};
use std::io::{Read, Write};
use std::thread;

/// On a smaller file, a second thread costs more than it saves.
const LEAST_FOR_A_THREAD: u64 = 1 << 21;

#[derive(Clone)]
pub struct Job {
    pub puzzle: Puzzle,
    pub rules: Rules,
    pub budget: Budget,
    pub progress: Progress,
    /// False when other files keep the other cores busy.
    pub may_use_threads: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A read may wait for ever.
    Stream,
    /// It is sure to end. Some rows after the count may be answered already, and left out.
    File { rows_answered: u64, threads: Threads },
}

pub struct Report {
    pub warnings: Vec<String>,
    pub result: Result<()>,
}

/// An input read as far as the puzzle needs, and what remains to be written.
enum Answer {
    Fox(Ending),
    Ball(Reversed),
    Quest(Box<List>),
}

impl Job {
    /// With the default budget, one thread and no progress bar.
    pub fn new(puzzle: Puzzle, rules: Rules) -> Self {
        Self {
            puzzle,
            rules,
            budget: Budget::DEFAULT,
            progress: Progress::default(),
            may_use_threads: false,
        }
    }

    /// Solves `input`. Messages call the sink `sink_name`.
    pub fn run(&self, input: &Input, sink: &mut dyn Write, sink_name: &str) -> Report {
        let name = input.name();
        let mut warnings = Vec::new();
        let result = input.open().and_then(|opened| {
            let result = self.solve_opened(opened, sink, &mut warnings);
            result.map_err(|error| describe(&error, &name, sink_name))
        });
        let describe = |Warning { line, message }| format!("{name}:{line}: warning: {message}");
        Report { warnings: warnings.into_iter().map(describe).collect(), result }
    }

    fn solve_opened(
        &self,
        opened: Opened,
        sink: &mut dyn Write,
        warnings: &mut Vec<Warning>,
    ) -> std::result::Result<(), Error> {
        let file = match opened {
            Opened::Regular(file) => file,
            Opened::Stream(stream) => {
                return self.solve(self.progress.watch(stream, 0), Source::Stream, sink, warnings);
            }
        };
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let has_spare_core = || thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        let is_worth_a_thread =
            self.may_use_threads && size >= LEAST_FOR_A_THREAD && has_spare_core();
        let threads = if is_worth_a_thread { Threads::Two } else { Threads::One };
        let head_start = match (self.puzzle, threads) {
            (Puzzle::Fox, Threads::Two) => tandem::answer(&file, sink, &self.progress)?,
            _ => HeadStart::default(),
        };
        let rest = self.progress.watch(file, size.saturating_sub(head_start.bytes));
        let source = Source::File { rows_answered: head_start.rows, threads };
        self.solve(head_start.count_line.chain(rest), source, sink, warnings)
    }

    /// Solves `bytes`, in whatever form they were saved.
    pub fn solve(
        &self,
        bytes: impl Read,
        source: Source,
        sink: &mut dyn Write,
        warnings: &mut Vec<Warning>,
    ) -> std::result::Result<(), Error> {
        let mut decoded = Decoded::new(bytes, self.budget).map_err(Error::Read)?;
        let compression = decoded.compression;
        let mut output = Output::new(sink);
        let mut lines = Lines::new(&mut decoded);
        lines.finite = source != Source::Stream || compression.is_some();
        let answer = match self.puzzle {
            Puzzle::Fox => Count::read(&mut lines).and_then(|mut count| {
                if let Source::File { rows_answered, .. } = source {
                    count.left = count.left.saturating_sub(rows_answered);
                    lines.skip(0, rows_answered);
                }
                fox::play(&mut lines, &mut output, Kernel::fastest(), count).map(Answer::Fox)
            }),
            Puzzle::Ball => {
                let memory = self.budget.for_ball(compression == Some(Compression::Zstd));
                let threads = match source {
                    Source::File { threads, .. } => threads,
                    Source::Stream => Threads::One,
                };
                spill::reverse(&mut lines, memory, threads, &self.progress).map(Answer::Ball)
            }
            Puzzle::Quest => quest::play(&mut lines, self.rules).map(Box::new).map(Answer::Quest),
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

fn describe(error: &Error, input: &str, sink: &str) -> Failure {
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
