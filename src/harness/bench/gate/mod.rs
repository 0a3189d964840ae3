//! Whether the subject has regressed, decided from figures alone.

use super::measured::{Measured, Outcome, Role};
use super::workload::Workload;
use crate::printable::printable;
use crate::size::{in_mib, MIB};

/// Where the libraries happen to lie moves a small process's peak by some hundreds of KiB.
const MEMORY_NOISE: u64 = MIB as u64;

/// By how many percent the subject may be worse than another command. None gates nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gate {
    pub time: Option<f64>,
    pub memory: Option<f64>,
}

/// Why a run does not pass, the gravest first.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Objection {
    #[error("{0}")]
    WrongAnswer(String),
    #[error("regression: {0}")]
    Regression(String),
    #[error("{0}")]
    NothingCompared(String),
}

impl Gate {
    /// The option that asks for a gate, if one does.
    pub(crate) fn option(self) -> Option<&'static str> {
        self.time
            .map(|_| "--fail-over")
            .or(self.memory.map(|_| "--fail-over-memory"))
    }

    /// This gate, with `percent` wherever it has no limit.
    pub(super) fn or(self, percent: f64) -> Self {
        Self {
            time: self.time.or(Some(percent)),
            memory: self.memory.or(Some(percent)),
        }
    }

    /// Compares the subject, which is first, with the rest. If it timed out, it took `at_least`.
    pub(super) fn assess(self, results: &mut [Measured], at_least: Option<f64>) {
        let Some((subject, others)) = results.split_first_mut() else {
            return;
        };
        for other in others {
            other.compare_with(subject);
            let least_ratio = match subject.outcome {
                Outcome::TimedOut => at_least.zip(other.median).map(|(a, b)| a / b),
                _ => other.ratio.map(|ratio| ratio.low),
            };
            if other.is_gate() {
                other.regression = least_ratio.is_some_and(|ratio| self.is_too_slow(ratio));
                other.memory_regression = self.is_too_large(subject, other);
            }
        }
    }

    pub(super) fn is_too_slow(self, ratio: f64) -> bool {
        self.time
            .is_some_and(|percent| ratio > 1.0 + percent / 100.0)
    }

    pub(super) fn is_too_large(self, subject: &Measured, other: &Measured) -> bool {
        let peaks = subject.usual_peak().zip(other.usual_peak());
        self.memory
            .zip(peaks)
            .is_some_and(|(percent, (own, others))| {
                let growth = own.saturating_sub(others);
                growth > MEMORY_NOISE && growth as f64 > others as f64 * percent / 100.0
            })
    }

    /// Whether the subject's time beside `other` could still fall on either side of the limit.
    pub(super) fn is_undecided(self, other: &Measured) -> bool {
        let ratio = other.ratio.filter(|_| other.is_gate());
        ratio.is_some_and(|ratio| !self.is_too_slow(ratio.low) && self.is_too_slow(ratio.high))
    }

    /// The comparisons that pass only for want of proof.
    pub(crate) fn doubts(self, workload: &Workload) -> impl Iterator<Item = String> + '_ {
        let undecided = workload
            .commands
            .iter()
            .filter(move |other| self.is_undecided(other));
        undecided.map(|other| {
            let (workload, other) = (workload.name(), name(other));
            format!("on {workload}, the interval beside {other} lies on both sides of --fail-over")
        })
    }

    pub(crate) fn decide(self, workloads: &[Workload]) -> Result<(), Objection> {
        let first = |find: &dyn Fn(&Workload) -> Option<String>| workloads.iter().find_map(find);
        let objection = first(&wrong_answer)
            .map(Objection::WrongAnswer)
            .or_else(|| first(&|each| self.regression(each)).map(Objection::Regression))
            .or_else(|| first(&|each| self.gap(each)).map(Objection::NothingCompared));
        objection.map_or(Ok(()), Err)
    }

    fn regression(self, workload: &Workload) -> Option<String> {
        let (subject, others) = workload.commands.split_first()?;
        let slower = others.iter().find(|other| other.regression).zip(self.time);
        let slower = slower
            .map(|(other, percent)| format!("more than {percent}% slower than {}", name(other)));
        let larger = others.iter().find_map(|other| {
            let percent = self.memory.filter(|_| other.memory_regression)?;
            let (own, others) = (in_mib(subject.usual_peak()?), in_mib(other.usual_peak()?));
            let other = name(other);
            Some(format!(
                "over {percent}% more memory than {other} ({own:.1} MiB to {others:.1})"
            ))
        });
        let excess = slower
            .into_iter()
            .chain(larger)
            .reduce(|a, b| format!("{a} and {b}"))?;
        let (workload, subject) = (workload.name(), printable(&subject.command));
        Some(format!("{excess}, on {workload}; the subject is {subject}"))
    }

    /// A gate that compared nothing must not pass for one that held.
    fn gap(self, workload: &Workload) -> Option<String> {
        let (subject, others) = workload.commands.split_first()?;
        let gates = || others.iter().filter(|other| other.is_gate());
        let has_time = gates().any(|other| other.ratio.is_some());
        let has_peak = gates().any(|other| other.usual_peak().and(subject.usual_peak()).is_some());
        let lacks_time = self.time.filter(|_| !has_time).map(|_| "--fail-over");
        let option = lacks_time.or(self
            .memory
            .filter(|_| !has_peak)
            .map(|_| "--fail-over-memory"))?;
        let is_late = |result: &&Measured| result.outcome == Outcome::TimedOut;
        let why = match [subject].into_iter().chain(gates()).find(is_late) {
            Some(late) => format!("{} ran past --time", name(late)),
            None if subject.usual_peak().is_none() && lacks_time.is_none() => {
                "this system keeps no peak memory".into()
            }
            None => "the baseline has no figure for it".into(),
        };
        Some(format!(
            "{option} had nothing to compare on {}: {why}",
            workload.name()
        ))
    }
}

fn wrong_answer(workload: &Workload) -> Option<String> {
    let is_wrong =
        |result: &&Measured| matches!(result.outcome, Outcome::WrongAnswer | Outcome::Crashed);
    let wrong = workload.commands.iter().find(is_wrong)?;
    Some(format!(
        "{} did not give the right answer on {}",
        name(wrong),
        workload.name()
    ))
}

fn name(result: &Measured) -> String {
    match result.role {
        Role::Subject => format!("the subject {}", printable(&result.command)),
        _ => printable(&result.command),
    }
}

#[cfg(test)]
mod tests;
