//! The runs of each command on a prepared input: one to verify it, then rounds to measure it.

use super::error::Result;
use super::gate::Gate;
use super::input::Prepared;
use super::instructions::Counter;
use super::measured::{Measured, Outcome, Role};
use super::record::Unit;
use super::workload::{Plumbing, Workload};
use super::{answer, rounds};
use crate::files::error::Context;
use crate::harness::process::{Limits, Run, Stdin, Stdout};
use crate::harness::solution::Solution;
use crate::harness::verdict::{Judgement, Verdict};
use crate::reference::saved::first_untidy_line;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::thread;
use std::time::{Duration, Instant};

/// A program to measure, and what the results call it.
pub(crate) struct Contender {
    pub label: String,
    pub role: Role,
    pub solution: Solution,
}

pub(crate) struct Runner {
    prepared: Prepared,
    unit: Unit,
    time_limit: Duration,
}

impl Runner {
    pub(crate) fn new(prepared: Prepared, unit: Unit, time_limit: Duration) -> Self {
        Self { prepared, unit, time_limit }
    }

    /// Measures `contenders`, of which the subject is the first, and compares it with the others.
    pub(crate) fn measure(
        self,
        contenders: &[Contender],
        baseline: Option<Measured>,
        gate: Gate,
    ) -> Result<Workload> {
        let mut results =
            contenders.iter().map(|each| self.verify(each)).collect::<Result<Vec<_>>>()?;
        results.extend(baseline);
        // So that the system does not write them out in the middle of the timings.
        let _ = [self.prepared.answer(), self.prepared.output()].map(fs::remove_file);
        let cut_off = (self.unit == Unit::Seconds).then_some(self.time_limit.as_secs_f64());
        let start = Instant::now();
        for round in 0.. {
            let is_undecided = results.iter().any(|result| gate.is_undecided(result));
            if rounds::are_enough(self.unit, round, start.elapsed(), is_undecided) {
                break;
            }
            for at in rounds::order(round, contenders.len()) {
                if results[at].outcome() == Outcome::Ok {
                    self.sample(&contenders[at].solution, &mut results[at])?;
                }
            }
            gate.assess(&mut results, cut_off);
        }
        Ok(self.prepared.into_workload().with_commands(results))
    }

    /// The first run, which is not timed, also warms the caches.
    fn verify(&self, Contender { label, role, solution }: &Contender) -> Result<Measured> {
        let (run, mistake) = match role {
            Role::Yardstick => (self.run(solution, &[], Stdout::Discard)?, None),
            _ => self.run_and_compare(solution)?,
        };
        let mut result = Measured::new(label, *role);
        match mistake.map(|details| (Outcome::WrongAnswer, details)).or_else(|| failure(&run)) {
            None => result.add_peak(run.usage.peak_bytes),
            Some((outcome, mut details)) => {
                if *role != Role::Yardstick && outcome != Outcome::TimedOut {
                    details.extend(self.untidiness());
                }
                result.fail(outcome, details);
            }
        }
        Ok(result)
    }

    /// Also says what is wrong with the output, unless the run failed in another way.
    fn run_and_compare(&self, solution: &Solution) -> Result<(Run, Option<Vec<String>>)> {
        let (answer, output) = (self.prepared.answer(), self.prepared.output());
        let expected = File::open(&answer).cannot("read", &answer)?;
        // More than any spacing of the right answer. An endless output must not fill the disk.
        let cap = 2 * expected.metadata().cannot("read", &answer)?.len() + (1 << 20);
        let mut file = File::create(&output).cannot("write", &output)?;
        let (reader, writer) = io::pipe().cannot("make a pipe", &output)?;
        let (run, kept) = thread::scope(|scope| {
            let keeper = scope.spawn(move || io::copy(&mut reader.take(cap), &mut file));
            let run = self.run(solution, &[], Stdout::Pipe(&writer));
            drop(writer);
            (run, keeper.join().expect("a copy does not panic"))
        });
        let (run, is_cut) = (run?, kept.cannot("write", &output)? == cap);
        let mistake = if is_cut {
            Some(vec!["far more output than the answer has".into()])
        } else if failure(&run).is_none() {
            let found = File::open(&output).and_then(|file| answer::difference(&expected, &file));
            found.cannot("read", &output)?.map(|found| found.details())
        } else {
            None
        };
        Ok((run, mistake))
    }

    /// A likely cause of a failure, since most programs read only the statement's own form.
    fn untidiness(&self) -> Option<String> {
        let input = File::open(self.prepared.input()).ok()?;
        let line = first_untidy_line(self.prepared.workload().puzzle(), input)?;
        Some(format!("line {line} of the input is untidy, and commands get it as it is"))
    }

    fn sample(&self, solution: &Solution, result: &mut Measured) -> Result<()> {
        let (output, workload) = (self.prepared.output(), self.prepared.workload());
        let stdout = match workload.io() {
            Plumbing::FileToFile => Stdout::File(&output),
            Plumbing::File | Plumbing::Pipe => Stdout::Discard,
        };
        let counter = (self.unit == Unit::Instructions).then(Counter::new).transpose()?;
        let wrapper = counter.as_ref().map(Counter::wrapper).unwrap_or_default();
        let run = self.run(solution, &wrapper, stdout)?;
        match (failure(&run), counter) {
            (Some((outcome, details)), _) => result.fail(outcome, details),
            (None, Some(counter)) => {
                result.add_sample(counter.read(result.command())? as f64, None)
            }
            (None, None) => {
                result.add_sample(run.usage.time.as_secs_f64(), Some(workload.input_bytes()));
                result.add_peak(run.usage.peak_bytes);
            }
        }
        Ok(())
    }

    fn run(&self, solution: &Solution, wrapper: &[OsString], stdout: Stdout) -> Result<Run> {
        let input = self.prepared.input();
        let stdin = match self.prepared.workload().io() {
            Plumbing::Pipe => Stdin::PipeFrom(&input),
            Plumbing::File | Plumbing::FileToFile => Stdin::File(&input),
        };
        Ok(solution.run_with(
            wrapper,
            stdin,
            stdout,
            Limits { time: self.time_limit, memory: None },
        )?)
    }
}

/// How a run failed, whatever it wrote.
fn failure(run: &Run) -> Option<(Outcome, Vec<String>)> {
    let judgement = Judgement::of(run, None);
    let outcome = match judgement.verdict {
        Verdict::AC => return None,
        Verdict::TLE => Outcome::TimedOut,
        _ => Outcome::Crashed,
    };
    Some((outcome, judgement.details()))
}
