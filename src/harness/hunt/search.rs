//! The course of a hunt: it tries the fixed inputs and then random ones, and shrinks each failure.

use super::explanation::explain;
use super::findings::{Cause, Counterexample, Findings, OtherReading};
use super::model::Model;
use super::runner::{Attempt, Runner};
use super::shrink::shrink;
use super::trial::Trial;
use crate::harness::compare::Difference;
use crate::harness::error::Result;
use crate::harness::process::Exit;
use crate::harness::verdict::Judgement;
use crate::reference::mistaken::mistake::Mistake;
use crate::workload::random::Random;
use crate::Rules;
use std::time::{Duration, Instant};

/// After this long, the smallest failure so far is good enough.
const MAX_SHRINK_TIME: Duration = Duration::from_secs(20);
/// The limit for each run while a time-out is shrunk. With the full limit that would take minutes.
const SHORT_TIME_LIMIT: Duration = Duration::from_secs(1);

/// A trial, and what the solution did on it.
#[derive(Clone)]
struct Tried<T> {
    /// It counts from 1. A shrunk input keeps the number of the one that it came from.
    number: usize,
    trial: T,
    attempt: Attempt,
}

/// A shrunk failure.
struct Fault<T> {
    tried: Tried<T>,
    /// The known mistake that it shows, if any.
    mistake: Option<Mistake>,
}

pub(super) struct Search<'a, T> {
    runner: &'a Runner<'a>,
    on_step: &'a dyn Fn(&str),
    tried_count: usize,
    fixed: Vec<Tried<T>>,
    /// The allowed readings that the solution could still be following. There is always one.
    plausible: Vec<Rules>,
    /// The first output that was right except for its whitespace.
    whitespace: Option<Difference>,
}

impl<'a, T: Trial> Search<'a, T> {
    pub(super) fn new(runner: &'a Runner, on_step: &'a dyn Fn(&str)) -> Self {
        Self {
            runner,
            on_step,
            tried_count: 0,
            fixed: Vec::new(),
            plausible: runner.allowed_readings().into(),
            whitespace: None,
        }
    }

    pub(super) fn run(mut self) -> Result<Findings> {
        let settings = self.runner.settings();
        let start = Instant::now();

        let mut faults = self.try_fixed()?;
        let mistakes = faults.iter().filter_map(|fault| fault.mistake).collect();
        let known = Model::new(settings.puzzle, self.plausible[0], mistakes);
        if let Some(failed) = self.unexplained_failure(&known) {
            faults.push(self.shrink_failure(failed, &known)?);
        }

        let mut random = Random::new(settings.seed);
        while faults.is_empty() && start.elapsed() < settings.duration {
            let tried = self.try_one(T::random(&mut random))?;
            if tried.attempt.fails_under_all(&self.plausible) {
                faults.push(self.shrink_failure(&tried, &known)?);
            }
        }

        if faults.is_empty() {
            return Ok(Findings::Clean {
                tried: self.tried_count,
                reading: self.plausible[0],
                whitespace: self.whitespace,
            });
        }
        faults.sort_by_key(|fault| fault.tried.number);
        let counterexamples = faults.iter().map(|fault| self.describe(fault));
        Ok(Findings::Failed(counterexamples.collect()))
    }

    /// Tries the fixed inputs, and returns the known mistakes that they show. It goes on after a
    /// failure, unless that run hit a limit, since such runs are slow.
    fn try_fixed(&mut self) -> Result<Vec<Fault<T>>> {
        let mut faults = Vec::new();
        for topic in T::fixed() {
            let first = self.fixed.len();
            for trial in topic.trials {
                let tried = self.try_one(trial)?;
                let hit_a_limit = tried.attempt.hit_a_limit();
                self.fixed.push(tried);
                if hit_a_limit {
                    return Ok(faults);
                }
            }
            faults.extend(self.known_mistakes(&topic.suspects, &self.fixed[first..])?);
        }
        Ok(faults)
    }

    /// Runs the solution on `trial`. A right answer narrows down the plausible readings.
    fn try_one(&mut self, trial: T) -> Result<Tried<T>> {
        self.tried_count += 1;
        (self.on_step)(&format!("trying input {}", self.tried_count));
        let attempt = self.runner.attempt(&trial.to_string())?;

        if let Some(reading) = attempt.first_fitting(&self.plausible) {
            self.plausible
                .retain(|&other| attempt.is_right_under(other));
            if self.whitespace.is_none() {
                let expected = self.runner.expected(attempt.input(), reading);
                let judgement = Judgement::of(attempt.run(), Some(expected.as_bytes()));
                self.whitespace = judgement.whitespace_difference().cloned();
            }
        }

        Ok(Tried {
            number: self.tried_count,
            trial,
            attempt,
        })
    }

    /// A fault for each of `suspects` that `runs` show the solution to make.
    fn known_mistakes(&self, suspects: &[Mistake], runs: &[Tried<T>]) -> Result<Vec<Fault<T>>> {
        let puzzle = self.runner.settings().puzzle;
        let agrees = |model: &Model| runs.iter().all(|run| run.attempt.is_imitated_by(model));
        let Some(model) = Model::fit(puzzle, self.runner.readings(), suspects, agrees) else {
            return Ok(Vec::new());
        };

        let mut faults = Vec::new();
        for &mistake in model.mistakes() {
            faults.extend(self.confirm(mistake, &model, runs)?);
        }
        Ok(faults)
    }

    /// Finds a small input that shows `mistake` and none of the other mistakes of `model`.
    ///
    /// The shrinking asks the model, which is instant. One real run on the result then tests the
    /// model on an input that it was not fitted to.
    fn confirm(
        &self,
        mistake: Mistake,
        model: &Model,
        runs: &[Tried<T>],
    ) -> Result<Option<Fault<T>>> {
        let alone = model.with_only(mistake);
        let Some(witness) = runs.iter().find(|run| alone.errs_on(run.attempt.input())) else {
            return Ok(None);
        };

        let shows_it_alone = |input: &str| {
            let answer = model.answer(input);
            self.readings_that_give(input, &answer).is_empty() && alone.answer(input) == answer
        };
        let trial = shrink(&witness.trial, T::simpler, |input| {
            Ok(shows_it_alone(input))
        })?;

        let attempt = self.runner.attempt(&trial.to_string())?;
        if !attempt.is_imitated_by(model) || !shows_it_alone(attempt.input()) {
            return Ok(None);
        }
        let tried = Tried {
            number: witness.number,
            trial,
            attempt,
        };
        Ok(Some(Fault {
            tried,
            mistake: Some(mistake),
        }))
    }

    /// The allowed readings under which `answer` is the answer to `input`.
    fn readings_that_give(&self, input: &str, answer: &str) -> Vec<Rules> {
        let mut readings = self.runner.allowed_readings().to_vec();
        readings.retain(|&reading| self.runner.expected(input, reading) == answer);
        readings
    }

    /// A fixed input that failed although the `known` mistakes do not change its answer.
    fn unexplained_failure(&self, known: &Model) -> Option<&Tried<T>> {
        let first_failure = |readings: &[Rules]| {
            self.fixed.iter().find(|Tried { attempt, .. }| {
                attempt.fails_under_all(readings) && !known.errs_on(attempt.input())
            })
        };

        let wrong = first_failure(self.runner.allowed_readings());
        if wrong.is_some() || !known.mistakes().is_empty() {
            return wrong;
        }
        // Nothing else is wrong, but the solution may follow one reading here and another there.
        first_failure(&self.plausible)
    }

    /// Finds a smaller failure, in which the `known` mistakes still play no part.
    fn shrink_failure(&self, failed: &Tried<T>, known: &Model) -> Result<Fault<T>> {
        (self.on_step)("shrinking");

        // An answer that no reading allows must not shrink to one that is only inconsistent.
        let mut readings = self.runner.allowed_readings();
        if !failed.attempt.fails_under_all(readings) {
            readings = &self.plausible;
        }

        let simplest = self.simplest_failure(failed, readings, known)?;
        Ok(Fault {
            tried: self.failing_part(simplest, readings)?,
            mistake: None,
        })
    }

    /// The simplest input that fails under all `readings`, of those found in `MAX_SHRINK_TIME`.
    fn simplest_failure(
        &self,
        failed: &Tried<T>,
        readings: &[Rules],
        known: &Model,
    ) -> Result<Tried<T>> {
        let start = Instant::now();
        let mut time_limit = self.runner.settings().time_limit;
        if failed.attempt.run().usage().ending() == Exit::OutOfTime {
            time_limit = time_limit.min(SHORT_TIME_LIMIT);
        }

        let trial = shrink(&failed.trial, T::simpler, |input| {
            if start.elapsed() >= MAX_SHRINK_TIME || known.errs_on(input) {
                return Ok(false);
            }
            let attempt = self.runner.attempt_within(input, time_limit)?;
            Ok(attempt.fails_under_all(readings))
        })?;

        // Only an input that fails with the full time limit may be reported.
        let attempt = self.runner.attempt(&trial.to_string())?;
        if !attempt.fails_under_all(readings) {
            return Ok(failed.clone());
        }
        Ok(Tried {
            number: failed.number,
            trial,
            attempt,
        })
    }

    /// Narrows `failed` down until the solution gets all its parts right. The explanation relies
    /// on that, so this step has no deadline.
    fn failing_part(&self, failed: Tried<T>, readings: &[Rules]) -> Result<Tried<T>> {
        let mut last_failure = failed.attempt;
        let trial = shrink(&failed.trial, T::parts, |input| {
            let attempt = self.runner.attempt(input)?;
            let fails = attempt.fails_under_all(readings);
            if fails {
                last_failure = attempt;
            }
            Ok(fails)
        })?;

        Ok(Tried {
            number: failed.number,
            trial,
            attempt: last_failure,
        })
    }

    fn describe(&self, fault: &Fault<T>) -> Counterexample {
        let Tried {
            number,
            trial,
            attempt,
        } = &fault.tried;
        let expected = self.runner.expected(attempt.input(), self.plausible[0]);

        // Of the readings that give this answer, the first has only the switches that matter here.
        let agreeing = self.readings_that_give(attempt.input(), &expected);
        let reading = agreeing[0];
        let readings_differ = agreeing.len() < self.runner.allowed_readings().len();
        let shown_reading = readings_differ.then_some(reading);

        let cause = match fault.mistake {
            Some(mistake) => Cause::Mistake(mistake),
            None => Cause::Rule(explain(trial, reading, &expected, attempt.run())),
        };
        let other_reading = self.other_reading(attempt);
        Counterexample::new(
            *number,
            cause,
            attempt,
            expected,
            shown_reading,
            other_reading,
        )
    }

    fn other_reading(&self, failed: &Attempt) -> Option<OtherReading> {
        if let Some(reading) = failed.first_fitting(self.runner.allowed_readings()) {
            return Some(OtherReading::RuledOut(reading));
        }

        for &reading in self.runner.readings() {
            let fits = |tried: &Tried<T>| tried.attempt.is_right_under(reading);
            if failed.is_right_under(reading) && self.fixed.iter().all(fits) {
                return Some(OtherReading::NotAskedFor(reading));
            }
        }
        None
    }
}
