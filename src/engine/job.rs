//! One input, solved to one writer.

use super::ball::{self, BallAnswer};
use super::error::{Fault, JobError};
use super::fox_parallel::{self, LEAST_FOR_A_THREAD};
use super::quest_spill::Budgeted;
use super::shared_file::SharedFile;
use super::threads::Threads;
use crate::budget::Budget;
use crate::files::decode::Decoded;
use crate::files::input::{Input, Opened};
use crate::files::progress::Progress;
use crate::files::stamp::Change;
use crate::puzzle::Puzzle;
use crate::solve::fox::{self, kernel::Kernel, Ending};
use crate::solve::io::lines::Lines;
use crate::solve::io::output::Output;
use crate::solve::quest;
use crate::solve::support::pages::Pages;
use crate::{Error, Rules, Warning};
use std::fs::File;
use std::io::{Read, Write};

#[derive(Clone)]
pub(crate) struct Job {
    pub puzzle: Puzzle,
    pub rules: Rules,
    pub budget: Budget,
    pub progress: Progress,
    /// False when other files keep the other cores busy.
    pub may_use_threads: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// A read may wait for ever.
    Stream,
    /// It is sure to end.
    File,
    /// A file that fox may also read by itself, on two threads.
    Shared(&'a SharedFile<'a>),
}

pub(crate) struct Report {
    pub warnings: Vec<Warning>,
    pub result: Result<(), JobError>,
}

/// An input read as far as the puzzle needs, and what remains to be written.
enum Answer {
    Fox(Ending),
    Ball(BallAnswer),
    Quest(Pages<u32>, Box<Budgeted>),
}

impl Job {
    /// With the default budget, one thread and no progress bar.
    pub(crate) fn new(puzzle: Puzzle, rules: Rules) -> Self {
        Self {
            puzzle,
            rules,
            budget: Budget::DEFAULT,
            progress: Progress::default(),
            may_use_threads: false,
        }
    }

    /// Solves `input`. Messages call the sink `sink_name`.
    pub(crate) fn run(&self, input: &Input, sink: &mut dyn Write, sink_name: &str) -> Report {
        let mut warnings = Vec::new();
        let result = self.open_and_solve(input, sink, &mut warnings);
        let named = |fault| JobError { input: input.name(), output: sink_name.into(), fault };
        Report { warnings, result: result.map_err(named) }
    }

    fn open_and_solve(
        &self,
        input: &Input,
        sink: &mut dyn Write,
        warnings: &mut Vec<Warning>,
    ) -> Result<(), Fault> {
        let (file, stamp) = match input.open()? {
            Opened::Regular(file, stamp) => (file, stamp),
            Opened::Stream(stream) => {
                return self.solve(self.progress.watch(stream, 0), Source::Stream, sink, warnings);
            }
        };
        let solved = self.solve_file(&file, stamp.bytes, sink, warnings);
        match stamp.change_in(&file) {
            Some(grown @ Change::Grown) => warnings.push(of_the_whole_input(grown.to_string())),
            // A mix of two files can look like a bad line or like damage, but fails no write.
            Some(change) if !matches!(solved, Err(Fault::Solve(Error::Write(_)))) => {
                return Err(change.into());
            }
            _ => {}
        }
        solved
    }

    fn solve_file(
        &self,
        file: &File,
        size: u64,
        sink: &mut dyn Write,
        warnings: &mut Vec<Warning>,
    ) -> Result<(), Fault> {
        if self.puzzle == Puzzle::Fox && size >= LEAST_FOR_A_THREAD && self.threads().has_second() {
            let file = &SharedFile::new(file, size, &self.progress).map_err(Error::Read)?;
            return self.solve(file, Source::Shared(file), sink, warnings);
        }
        self.solve(self.progress.watch(file, size), Source::File, sink, warnings)
    }

    fn threads(&self) -> Threads {
        if self.may_use_threads {
            Threads::Two
        } else {
            Threads::One
        }
    }

    /// Solves `bytes`, in whatever form they were saved.
    pub(crate) fn solve(
        &self,
        bytes: impl Read,
        source: Source,
        sink: &mut dyn Write,
        warnings: &mut Vec<Warning>,
    ) -> Result<(), Fault> {
        let unreadable = |cause| Fault::from(Error::Read(cause)).placed_at(1);
        let mut decoded = Decoded::new(bytes, self.budget).map_err(unreadable)?;
        let compression = decoded.compression;
        let allowance = self.budget.allowance(decoded.memory.clone());
        let is_finite = !matches!(source, Source::Stream) || compression.is_some();
        let mut lines =
            if is_finite { Lines::finite(&mut decoded) } else { Lines::new(&mut decoded) };
        let answer = match self.puzzle {
            Puzzle::Fox => {
                let ending = match source {
                    Source::Shared(file) if compression.is_none() => {
                        fox_parallel::solve(&mut lines, file, sink)
                    }
                    _ => fox::play(&mut lines, &mut Output::new(sink), Kernel::fastest()),
                };
                ending.map(Answer::Fox).map_err(Fault::from)
            }
            Puzzle::Ball => ball::reverse(&mut lines, &allowance, self.threads(), &self.progress)
                .map(Answer::Ball),
            Puzzle::Quest => {
                let mut words = Box::new(Budgeted::new(allowance, self.threads(), &self.progress));
                let list = quest::play(&mut lines, self.rules, &mut *words, quest::weight_limit);
                for warning in words.take_warnings() {
                    lines.warn(warning.line, warning.message);
                }
                list.map(|list| Answer::Quest(list, words))
            }
        };
        let answer = answer.map_err(|fault| fault.placed_at(lines.number()));
        *warnings = lines.into_warnings();
        // Damage can look like a bad line, or like a good one, so it is ruled out first.
        match answer {
            Ok(Answer::Fox(Ending::Foxen)) => {}
            Ok(_) | Err(Fault::Solve(Error::Invalid { .. })) => {
                decoded.verify().map_err(unreadable)?
            }
            Err(_) => {}
        }
        warnings.extend(self.budget.window_warning(&decoded.memory).map(of_the_whole_input));
        let mut output = Output::new(sink);
        match answer? {
            Answer::Fox(_) => {}
            Answer::Ball(answer) => answer.write(&mut output)?,
            Answer::Quest(list, mut words) => {
                quest::write(list, self.rules, &mut *words, &mut output)?
            }
        }
        Ok(output.flush()?)
    }
}

fn of_the_whole_input(message: String) -> Warning {
    Warning { line: 1, message }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_is_read_on_to_look_for_surplus_rows() {
        for (source, expected) in [(Source::File, 1), (Source::Stream, 0)] {
            let (input, mut found) =
                (b"1\nFox\n".chain(&b"\n"[..]).chain(&b"Rock\n"[..]), Vec::new());
            let job = Job::new(Puzzle::Fox, Rules::default());
            job.solve(input, source, &mut std::io::sink(), &mut found).unwrap();
            assert_eq!(found.len(), expected);
        }
    }
}
