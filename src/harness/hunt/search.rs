//! The course of a hunt: the probes, the mistakes that they show, and failing that random inputs.

use super::diagnosis::Model;
use super::findings::{Counterexample, Findings};
use super::probes::{self, Topic};
use super::subject::{Attempt, Subject};
use super::trial::{shrink, Trial};
use crate::harness::compare::Difference;
use crate::harness::error::Result;
use crate::harness::process::Exit;
use crate::harness::verdict::Judgement;
use crate::reference::mistaken::mistake::Mistake;
use crate::workload::random::Random;
use crate::Rules;
use std::rc::Rc;
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(20);
const LEAST_SHRINK_LIMIT: Duration = Duration::from_millis(250);

#[derive(Clone)]
struct Tried<T> {
    /// From 1.
    number: usize,
    trial: T,
    attempt: Rc<Attempt>,
}

pub(super) struct Search<'a, T> {
    subject: &'a Subject<'a>,
    count: usize,
    probed: Vec<(&'static str, Tried<T>)>,
    /// The allowed readings that it could still be following. Never empty.
    plausible: Vec<Rules>,
    /// The first answer that no allowed reading gives, and the first that only an implausible does.
    wrong: Option<Tried<T>>,
    inconsistent: Option<Tried<T>>,
    slowest_pass: Option<Duration>,
    whitespace: Option<Difference>,
}

impl<'a, T: Trial> Search<'a, T> {
    pub(super) fn new(subject: &'a Subject) -> Self {
        Self {
            subject,
            count: 0,
            probed: Vec::new(),
            plausible: subject.allowed().into(),
            wrong: None,
            inconsistent: None,
            slowest_pass: None,
            whitespace: None,
        }
    }

    pub(super) fn run(mut self) -> Result<Findings> {
        let (plan, start) = (self.subject.plan(), Instant::now());
        for probe in probes::all(plan.puzzle) {
            let tried = self.try_out(T::of_probe(probe))?;
            if tried.attempt.ran_away() {
                break;
            }
            self.probed.push((probe, tried));
        }
        let mut known = Vec::new();
        for topic in probes::topics(plan.puzzle) {
            known.extend(self.known_mistakes(topic)?);
        }
        if let Some((_, number, first)) = known.first() {
            let mistakes = known.iter().map(|(mistake, _, shown)| (*mistake, shown.input().into()));
            return Ok(Findings::Failed {
                number: *number,
                counterexample: self.describe(first),
                mistakes: mistakes.collect(),
                unexplained: self.unexplained(&Vec::from_iter(known.iter().map(|found| found.0))),
            });
        }

        let (mut random, mut deadline) = (Random::new(plan.seed), plan.duration);
        while self.wrong.is_none() && start.elapsed() < deadline {
            self.try_out(T::random(&mut random))?;
            if self.inconsistent.is_some() {
                // An input that is wrong under every reading says more, so look a little longer.
                deadline = deadline.min(start.elapsed() + plan.duration / 4);
            }
        }
        let Some(found) = self.wrong.as_ref().or(self.inconsistent.as_ref()) else {
            let (tried, reading) = (self.count, self.plausible[0]);
            return Ok(Findings::Clean { tried, reading, whitespace: self.whitespace });
        };
        let counterexample = self.describe(&*self.shrunk(found)?);
        let number = found.number;
        Ok(Findings::Failed { number, counterexample, mistakes: Vec::new(), unexplained: None })
    }

    fn try_out(&mut self, trial: T) -> Result<Tried<T>> {
        let subject = self.subject;
        self.count += 1;
        let purpose = format!("trying input {}", self.count);
        let attempt =
            Rc::new(subject.attempt(&purpose, trial.to_string(), subject.plan().time_limit)?);
        let tried = Tried { number: self.count, trial, attempt: attempt.clone() };
        if attempt.fit(subject.allowed()).is_none() {
            self.wrong.get_or_insert_with(|| tried.clone());
            return Ok(tried);
        }
        self.slowest_pass = self.slowest_pass.max(Some(attempt.run().usage.time));
        if let Some(reading) = attempt.fit(&self.plausible) {
            self.plausible.retain(|&other| attempt.fit(&[other]).is_some());
            let expected = subject.expected(attempt.input(), reading);
            let judgement = Judgement::of(attempt.run(), Some(expected.as_bytes()));
            self.whitespace = self.whitespace.take().or(judgement.whitespace_difference);
        } else {
            self.inconsistent.get_or_insert_with(|| tried.clone());
        }
        Ok(tried)
    }

    /// Each mistake of `topic` that it makes, with the probe's number and a smallest failing run.
    ///
    /// The shrinking asks the model, which is instant. One real run on the result then tests the
    /// model on an input that it was not fitted to.
    fn known_mistakes(&self, topic: &Topic) -> Result<Vec<(Mistake, usize, Attempt)>> {
        let (subject, mut known) = (self.subject, Vec::new());
        let find = |probe: &&str| Some(&self.probed.iter().find(|(own, _)| own == probe)?.1);
        let Some(runs) = topic.probes.iter().map(find).collect::<Option<Vec<_>>>() else {
            return Ok(known);
        };
        let seen = Vec::from_iter(runs.iter().map(|tried| tried.attempt.observation()));
        let Some(model) =
            Model::fit(subject.plan().puzzle, subject.readings(), topic.suspects, &seen)
        else {
            return Ok(known);
        };
        let is_wrong = |input: &str| {
            let answer = model.answer(input);
            subject.allowed().iter().all(|&reading| subject.expected(input, reading) != answer)
        };
        for &mistake in model.mistakes() {
            let witness = runs.iter().find(|Tried { attempt, .. }| {
                let input = attempt.input();
                is_wrong(input)
                    && model.shows(mistake, input)
                    && model.agrees_with(attempt.observation())
            });
            let Some(witness) = witness else { continue };
            let smallest = shrink(&witness.trial, |input| {
                Ok(model.shows_only(mistake, input) && is_wrong(input))
            })?;
            let time = subject.plan().time_limit;
            let attempt = subject.attempt("confirming a mistake", smallest.to_string(), time)?;
            if !attempt.ran_away() && model.agrees_with(attempt.observation()) {
                known.push((mistake, witness.number, attempt));
            }
        }
        Ok(known)
    }

    /// The first probe that it fails otherwise than `mistakes` would make it.
    fn unexplained(&self, mistakes: &[Mistake]) -> Option<String> {
        let subject = self.subject;
        let is_explained = |attempt: &Attempt| {
            let model = |&rules| Model::new(subject.plan().puzzle, rules, mistakes.into());
            attempt.fit(subject.allowed()).is_some()
                || subject
                    .allowed()
                    .iter()
                    .map(model)
                    .any(|model| model.agrees_with(attempt.observation()))
        };
        let mut attempts = self.probed.iter().map(|(_, tried)| &tried.attempt);
        Some(attempts.find(|attempt| !is_explained(attempt))?.input().into())
    }

    fn shrunk(&self, found: &Tried<T>) -> Result<Rc<Attempt>> {
        let (subject, full_limit) = (self.subject, self.subject.plan().time_limit);
        let readings = if self.wrong.is_some() { subject.allowed() } else { &self.plausible };
        // Waiting out the whole limit for each step would take minutes.
        let timed_out = found.attempt.run().usage.ending == Exit::OutOfTime;
        let patience = self
            .slowest_pass
            .map_or(Duration::from_secs(1), |time| LEAST_SHRINK_LIMIT.max(time * 5));
        let limit = if timed_out { patience.min(full_limit) } else { full_limit };

        let start = Instant::now();
        let smallest = shrink(&found.trial, |input| {
            Ok(start.elapsed() < SHRINK_TIME
                && subject.attempt("shrinking", input.into(), limit)?.fit(readings).is_none())
        })?;
        // What is reported has failed within the full limit.
        let last = subject.attempt("shrinking", smallest.to_string(), full_limit)?;
        Ok(if last.fit(readings).is_some() { found.attempt.clone() } else { Rc::new(last) })
    }

    fn describe(&self, attempt: &Attempt) -> Box<Counterexample> {
        let (subject, input, reading) = (self.subject, attempt.input(), self.plausible[0]);
        let expected = subject.expected(input, reading);
        let differs = |&other: &Rules| subject.expected(input, other) != expected;
        let fits_all = |&&other: &&Rules| {
            let probes = self.probed.iter().map(|(_, tried)| &*tried.attempt);
            probes.chain([attempt]).all(|attempt| attempt.fit(&[other]).is_some())
        };
        Box::new(Counterexample {
            judgement: Judgement::of(attempt.run(), Some(expected.as_bytes())),
            reading: subject.allowed().iter().any(differs).then_some(reading),
            ruled_out: attempt.fit(subject.allowed()),
            followed: subject.readings().iter().find(fits_all).copied(),
            actual: attempt.run().output.clone(),
            input: input.into(),
            expected,
        })
    }
}
