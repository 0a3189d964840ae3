//! The course of a hunt: the fixed inputs, then random ones, and each failure shrunk and explained.

use super::diagnosis::Model;
use super::explanation::explain;
use super::subject::{Attempt, Subject};
use super::trial::{shrink, Trial};
use super::{Cause, Counterexample, Findings};
use crate::harness::compare::Difference;
use crate::harness::error::Result;
use crate::harness::process::Exit;
use crate::harness::verdict::Judgement;
use crate::reference::mistaken::mistake::Mistake;
use crate::workload::random::Random;
use crate::Rules;
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(20);
/// For each step in shrinking a time-out. Waiting out the whole limit would take minutes.
const PATIENCE: Duration = Duration::from_secs(1);

struct Tried<T> {
    /// From 1. A shrunk input keeps the number of the one that it came from.
    number: usize,
    trial: T,
    attempt: Attempt,
    /// The known mistake that it shows.
    mistake: Option<Mistake>,
}

pub(super) struct Search<'a, T> {
    subject: &'a Subject<'a>,
    on_step: &'a dyn Fn(&str),
    count: usize,
    fixed: Vec<Tried<T>>,
    /// The allowed readings that it could still be following. Never empty.
    plausible: Vec<Rules>,
    whitespace: Option<Difference>,
}

impl<'a, T: Trial> Search<'a, T> {
    pub(super) fn new(subject: &'a Subject, on_step: &'a dyn Fn(&str)) -> Self {
        let (fixed, plausible) = (Vec::new(), subject.allowed().into());
        Self {
            subject,
            on_step,
            count: 0,
            fixed,
            plausible,
            whitespace: None,
        }
    }

    pub(super) fn run(mut self) -> Result<Findings> {
        let (subject, settings, start) = (self.subject, self.subject.settings, Instant::now());
        let mut found = self.try_fixed()?;

        // A failure is a fault of its own if the mistakes just named leave that input's answer alone.
        let mistakes = found.iter().filter_map(|shown| shown.mistake).collect();
        let model = Model {
            puzzle: settings.puzzle,
            rules: self.plausible[0],
            mistakes,
        };
        let failure = |readings: &[Rules]| {
            self.fixed.iter().find(|Tried { attempt, .. }| {
                attempt.fit(readings).is_none() && !model.errs_on(&attempt.input)
            })
        };
        let inconsistency = || failure(&self.plausible).filter(|_| found.is_empty());
        if let Some(failed) = failure(subject.allowed()).or_else(inconsistency) {
            found.push(self.shrunk(failed, &model)?);
        }

        let mut random = Random::new(settings.seed);
        while found.is_empty() && start.elapsed() < settings.duration {
            let tried = self.try_out(T::random(&mut random))?;
            if tried.attempt.fit(&self.plausible).is_none() {
                found.push(self.shrunk(&tried, &model)?);
            }
        }
        if found.is_empty() {
            let (tried, reading) = (self.count, self.plausible[0]);
            return Ok(Findings::Clean {
                tried,
                reading,
                whitespace: self.whitespace,
            });
        }
        found.sort_by_key(|failed| failed.number);
        Ok(Findings::Failed(
            found.iter().map(|failed| self.describe(failed)).collect(),
        ))
    }

    /// Gives the known mistakes that they show. Only a failure at a limit, which is slow, ends them.
    fn try_fixed(&mut self) -> Result<Vec<Tried<T>>> {
        let mut known = Vec::new();
        for topic in T::fixed() {
            let first = self.fixed.len();
            for trial in topic.trials {
                let tried = self.try_out(trial)?;
                let ran_away = tried.attempt.ran_away();
                self.fixed.push(tried);
                if ran_away {
                    return Ok(known);
                }
            }
            known.extend(self.known_mistakes(&topic.suspects, &self.fixed[first..])?);
        }
        Ok(known)
    }

    fn try_out(&mut self, trial: T) -> Result<Tried<T>> {
        let subject = self.subject;
        self.count += 1;
        (self.on_step)(&format!("trying input {}", self.count));
        let attempt = subject.attempt(&trial.to_string())?;
        if let Some(reading) = attempt.fit(&self.plausible) {
            self.plausible
                .retain(|&other| attempt.fit(&[other]).is_some());
            let expected = subject.expected(&attempt.input, reading);
            let judgement = Judgement::of(&attempt.run, Some(expected.as_bytes()));
            self.whitespace = self.whitespace.take().or(judgement.whitespace_difference);
        }
        Ok(Tried {
            number: self.count,
            trial,
            attempt,
            mistake: None,
        })
    }

    /// Each of `suspects` that `runs` show it to make, with a smallest failing run.
    ///
    /// The shrinking asks the model, which is instant. One real run on the result then tests the
    /// model on an input that it was not fitted to.
    fn known_mistakes(&self, suspects: &[Mistake], runs: &[Tried<T>]) -> Result<Vec<Tried<T>>> {
        let (subject, mut known) = (self.subject, Vec::new());
        let agrees = |model: &Model| runs.iter().all(|run| run.attempt.is_imitated_by(model));
        let Some(model) = Model::fit(subject.settings.puzzle, &subject.readings, suspects, agrees)
        else {
            return Ok(known);
        };
        let is_wrong = |input: &str| {
            let answer = model.answer(input);
            subject
                .allowed()
                .iter()
                .all(|&reading| subject.expected(input, reading) != answer)
        };
        for &mistake in &model.mistakes {
            let alone = Model {
                mistakes: vec![mistake],
                ..model
            };
            let witness = runs.iter().find(|run| alone.errs_on(&run.attempt.input));
            let Some(witness) = witness else { continue };
            let shows_alone =
                |input: &str| is_wrong(input) && alone.answer(input) == model.answer(input);
            let trial = shrink(&witness.trial, T::simpler, |input| Ok(shows_alone(input)))?;
            let attempt = subject.attempt(&trial.to_string())?;
            if attempt.is_imitated_by(&model) && shows_alone(&attempt.input) {
                known.push(Tried {
                    number: witness.number,
                    trial,
                    attempt,
                    mistake: Some(mistake),
                });
            }
        }
        Ok(known)
    }

    /// A smaller failure, on which the mistakes in `known` still play no part.
    fn shrunk(&self, found: &Tried<T>, known: &Model) -> Result<Tried<T>> {
        (self.on_step)("shrinking");
        let (subject, start) = (self.subject, Instant::now());
        let is_wrong = found.attempt.fit(subject.allowed()).is_none();
        let readings = if is_wrong {
            subject.allowed()
        } else {
            &self.plausible
        };
        let timed_out = found.attempt.run.usage.ending == Exit::OutOfTime;
        let limit =
            subject
                .settings
                .time_limit
                .min(if timed_out { PATIENCE } else { Duration::MAX });
        let smallest = shrink(&found.trial, T::simpler, |input| {
            let is_worthwhile = start.elapsed() < SHRINK_TIME && !known.errs_on(input);
            Ok(is_worthwhile
                && subject
                    .attempt_within(input, limit)?
                    .fit(readings)
                    .is_none())
        })?;
        // What is reported has failed within the full limit.
        let last = subject.attempt(&smallest.to_string())?;
        let (trial, mut attempt) = match last.fit(readings) {
            None => (&smallest, last),
            Some(_) => (&found.trial, found.attempt.clone()),
        };
        // The explanation rests on the parts being right, so they are tried however late it is.
        let trial = shrink(trial, T::parts, |input| {
            let part = subject.attempt(input)?;
            let fails = part.fit(readings).is_none();
            if fails {
                attempt = part;
            }
            Ok(fails)
        })?;
        Ok(Tried {
            number: found.number,
            trial,
            attempt,
            mistake: None,
        })
    }

    fn describe(&self, failed: &Tried<T>) -> Counterexample {
        let (subject, attempt, input) = (self.subject, &failed.attempt, &failed.attempt.input);
        let expected = subject.expected(input, self.plausible[0]);
        // Of the readings that give this answer, the first has no switch that does not matter here.
        let mut alike = subject.allowed().to_vec();
        alike.retain(|&reading| subject.expected(input, reading) == expected);
        let fits_all = |&&other: &&Rules| {
            self.fixed
                .iter()
                .chain([failed])
                .all(|tried| tried.attempt.fit(&[other]).is_some())
        };
        let rule = || Cause::Rule(explain(&failed.trial, alike[0], &expected, &attempt.run));
        Counterexample {
            number: failed.number,
            cause: failed.mistake.map_or_else(rule, Cause::Mistake),
            judgement: Judgement::of(&attempt.run, Some(expected.as_bytes())),
            reading: (alike.len() < subject.allowed().len()).then_some(alike[0]),
            ruled_out: attempt.fit(subject.allowed()),
            followed: subject.readings.iter().find(fits_all).copied(),
            actual: attempt.run.output.clone(),
            input: input.into(),
            expected,
        }
    }
}
