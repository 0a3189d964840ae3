//! The runs of each command on a prepared input: one to verify it, then rounds to measure it.

use super::contender::Contender;
use super::gate::Gate;
use super::measured::{Measured, Outcome, Role};
use super::prepared::Prepared;
use super::recipe::IoMode;
use super::record::Unit;
use super::rounds::{self, Certainty, START_UP_ROUNDS};
use super::workload::Workload;
use super::{answer, instructions};
use crate::files::error::Context;
use crate::files::late_errors;
use crate::harness::error::Result;
use crate::harness::process::{output_cap, Limits, Run, Streams};
use crate::harness::solution::Solution;
use crate::harness::verdict::{Judgement, Verdict};
use crate::harness::workspace::Workspace;
use crate::reference::tidy::first_untidy_line;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::process::Stdio;
use std::thread;
use std::time::{Duration, Instant};

/// The temporary file for a command's output, when that is kept.
const OUTPUT: &str = "output";

pub(crate) struct Runner<'a> {
    prepared: Prepared,
    /// The subject is first.
    contenders: &'a [Contender],
    unit: Unit,
    time_limit: Duration,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(
        prepared: Prepared,
        contenders: &'a [Contender],
        unit: Unit,
        time_limit: Duration,
    ) -> Self {
        assert!(contenders[0].role().is_subject());
        Self {
            prepared,
            contenders,
            unit,
            time_limit,
        }
    }

    /// Measures the contenders, and compares the subject with the others and with `baseline`.
    ///
    /// A contender that ran out of time on `other_size` of this input is not run.
    pub(crate) fn measure(
        self,
        other_size: Option<&Workload>,
        baseline: Option<Measured>,
        gate: Gate,
    ) -> Result<Workload> {
        let mut results = self.verify_all(other_size)?;
        results.extend(baseline);

        let start = Instant::now();
        let mut round = 0;
        while !rounds::are_enough(self.unit, round, start.elapsed(), certainty(gate, &results)) {
            self.run_round(round, &mut results)?;
            gate.assess(&mut results);
            round += 1;
        }

        // Java's limit is on its heap, and Java itself enforces it.
        if !self.contenders[0].solution().limits_own_heap() {
            gate.hold_to_limit(&mut results[0]);
        }
        Ok(self.prepared.into_workload().with_commands(results))
    }

    /// Runs each contender a few times, on an input so small that only its start-up shows.
    ///
    /// A contender that ran out of time on `other_size` of this input is not run.
    pub(crate) fn measure_start_up(self, other_size: &Workload) -> Result<Vec<Measured>> {
        let mut results = self.verify_all(Some(other_size))?;
        for round in 0..START_UP_ROUNDS {
            self.run_round(round, &mut results)?;
        }
        Ok(results)
    }

    fn verify_all(&self, other_size: Option<&Workload>) -> Result<Vec<Measured>> {
        let mut results = Vec::new();
        for (index, contender) in self.contenders.iter().enumerate() {
            let mut result = Measured::new(contender.label(), contender.role());
            if other_size.is_some_and(|other| other.commands()[index].outcome().is_out_of_time()) {
                result.fail(Outcome::NotRun, Vec::new());
            } else {
                self.verify(contender, &mut result)?;
            }
            results.push(result);
        }

        // Otherwise the system might write these files to disk in the middle of the timings.
        let _ = fs::remove_file(self.prepared.answer());
        let _ = fs::remove_file(self.prepared.workspace().path(OUTPUT));
        Ok(results)
    }

    /// This first run is not timed, and it also warms the caches.
    fn verify(&self, contender: &Contender, result: &mut Measured) -> Result<()> {
        let gives_answer = contender.role() != Role::Yardstick;
        let (run, failure) = if gives_answer {
            self.run_and_compare(contender.solution())?
        } else {
            let run = self.run(contender.solution(), &[], Stdio::null())?;
            let failure = Failure::of(&run);
            (run, failure)
        };

        let Some(mut failure) = failure else {
            result.add_peak(run.usage().peak_bytes());
            return Ok(());
        };
        if gives_answer && failure.outcome.is_wrong() {
            failure.details.extend(self.note_on_untidy_input());
        }
        result.fail(failure.outcome, failure.details);
        Ok(())
    }

    /// Runs `solution`, and compares its output with foxen's answer unless it fails in another way.
    fn run_and_compare(&self, solution: &Solution) -> Result<(Run, Option<Failure>)> {
        let answer = self.prepared.answer();
        let expected = File::open(answer).cannot("read", answer)?;
        let answer_bytes = expected.metadata().cannot("read", answer)?.len();

        // An endless output must not fill the disk.
        let max_bytes = output_cap(answer_bytes);
        let (run, kept_bytes) = self.run_and_keep_output(solution, max_bytes)?;
        if kept_bytes == max_bytes {
            let details = vec!["far more output than the answer has".into()];
            return Ok((run, Some(Failure::wrong_answer(details))));
        }
        if let Some(failure) = Failure::of(&run) {
            return Ok((run, Some(failure)));
        }

        let output = self.prepared.workspace().path(OUTPUT);
        let actual = File::open(&output).cannot("read", &output)?;
        let difference = answer::difference(&expected, &actual).cannot("read", &output)?;
        let failure = difference.map(|found| Failure::wrong_answer(found.details()));
        Ok((run, failure))
    }

    /// Keeps up to `max_bytes` of the output in `OUTPUT`, and tells how many bytes were kept.
    fn run_and_keep_output(&self, solution: &Solution, max_bytes: u64) -> Result<(Run, u64)> {
        let (file, output) = self.prepared.workspace().create(OUTPUT)?;
        let (reader, writer) = io::pipe().cannot("make a pipe", &output)?;

        thread::scope(|scope| {
            let copier = scope.spawn(|| io::copy(&mut reader.take(max_bytes), &mut &file));
            let run = self.run(solution, &[], writer.into());
            let copied = copier.join().expect("a copy does not panic");

            let run = run?;
            let kept_bytes = copied.cannot("write", &output)?;
            late_errors::check(&file).cannot("write", &output)?;
            Ok((run, kept_bytes))
        })
    }

    /// A likely cause of a failure, since most programs read only the statement's own format.
    fn note_on_untidy_input(&self) -> Option<String> {
        let input = File::open(self.prepared.input()).ok()?;
        let line = first_untidy_line(self.prepared.workload().puzzle(), input)?;
        Some(format!(
            "line {line} of the input is not in the puzzle's exact format"
        ))
    }

    fn run_round(&self, round: usize, results: &mut [Measured]) -> Result<()> {
        for index in rounds::order(round, self.contenders.len()) {
            let solution = self.contenders[index].solution();
            let result = &mut results[index];
            if result.outcome() != Outcome::Ok {
                continue;
            }
            match self.unit {
                Unit::Seconds => self.time_once(solution, result)?,
                Unit::Instructions => self.count_once(solution, result)?,
            }
        }
        Ok(())
    }

    fn time_once(&self, solution: &Solution, result: &mut Measured) -> Result<()> {
        let run = self.run(solution, &[], self.measured_output()?)?;
        match Failure::of(&run) {
            Some(failure) => result.fail(failure.outcome, failure.details),
            None => {
                result.add_time(run.usage().time(), self.prepared.workload().input_bytes());
                result.add_peak(run.usage().peak_bytes());
            }
        }
        Ok(())
    }

    /// The peak memory of this run would be Valgrind's, so it is not noted.
    fn count_once(&self, solution: &Solution, result: &mut Measured) -> Result<()> {
        let output = self.measured_output()?;
        let counts = Workspace::new()?;
        let run = self.run(solution, &instructions::wrapper(&counts), output)?;
        match Failure::of(&run) {
            Some(failure) => result.fail(failure.outcome, failure.details),
            None => {
                let count = instructions::count(&counts, result.command())?;
                result.add_sample(count as f64);
            }
        }
        Ok(())
    }

    /// Where the output of a measured run goes.
    fn measured_output(&self) -> Result<Stdio> {
        match self.prepared.workload().io() {
            IoMode::File | IoMode::Pipe => Ok(Stdio::null()),
            IoMode::FileToFile => {
                let (file, _) = self.prepared.workspace().create(OUTPUT)?;
                Ok(file.into())
            }
        }
    }

    fn run(&self, solution: &Solution, wrapper: &[OsString], output: Stdio) -> Result<Run> {
        let streams = Streams {
            input: self.prepared.input(),
            through_pipe: self.prepared.workload().io() == IoMode::Pipe,
            output,
            answer_bytes: 0,
        };
        let limits = Limits {
            time: self.time_limit,
            memory: None,
        };
        solution.run(wrapper, streams, limits)
    }
}

fn certainty(gate: Gate, results: &[Measured]) -> Certainty {
    if results.iter().any(|result| gate.is_undecided(result)) {
        Certainty::Undecided
    } else {
        Certainty::Decided
    }
}

/// Why a command gets no figures.
struct Failure {
    outcome: Outcome,
    details: Vec<String>,
}

impl Failure {
    /// How `run` failed, if it did, whatever it wrote.
    fn of(run: &Run) -> Option<Self> {
        let judgement = Judgement::of(run, None);
        let outcome = match judgement.verdict() {
            Verdict::AC => return None,
            Verdict::TLE => Outcome::TimedOut,
            Verdict::MLE => Outcome::OutOfMemory,
            _ => Outcome::Crashed,
        };
        Some(Self {
            outcome,
            details: judgement.details(),
        })
    }

    fn wrong_answer(details: Vec<String>) -> Self {
        Self {
            outcome: Outcome::WrongAnswer,
            details,
        }
    }
}
