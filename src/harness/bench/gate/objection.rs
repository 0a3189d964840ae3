//! Whether a whole run passes the gate, and the message if it does not.

use super::{Gate, FAIL_OVER, FAIL_OVER_MEMORY};
use crate::harness::bench::measured::{Measured, Outcome, Role};
use crate::harness::bench::workload::Workload;
use crate::printable::printable;
use crate::size::in_mib;

/// Why a run does not pass, the gravest first.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Objection {
    #[error("{0}")]
    WrongAnswer(String),
    #[error("regression: {0}")]
    Regression(String),
    #[error("{0}")]
    OverLimit(String),
    #[error("{0}")]
    NothingCompared(String),
}

impl Gate {
    /// Fails with the gravest objection to any of `workloads`.
    pub(crate) fn decide(self, workloads: &[Workload]) -> Result<(), Objection> {
        if let Some(why) = workloads.iter().find_map(wrong_answer) {
            return Err(Objection::WrongAnswer(why));
        }
        if let Some(why) = workloads.iter().find_map(|each| self.regression(each)) {
            return Err(Objection::Regression(why));
        }
        if let Some(why) = workloads.iter().find_map(|each| self.over_limit(each)) {
            return Err(Objection::OverLimit(why));
        }
        if let Some(why) = workloads.iter().find_map(|each| self.not_compared(each)) {
            return Err(Objection::NothingCompared(why));
        }
        Ok(())
    }

    /// A warning for each comparison that passes only because nothing was proved.
    pub(crate) fn doubts(self, workload: &Workload) -> Vec<String> {
        let mut doubts = Vec::new();
        for other in workload.commands() {
            if self.is_undecided(other) {
                doubts.push(format!(
                    "on {}, the measurements vary too much to tell whether the tested program is \
                     slower than {} by more than {FAIL_OVER} allows",
                    workload.name(),
                    name(other),
                ));
            }
        }
        doubts
    }

    fn regression(self, workload: &Workload) -> Option<String> {
        let (subject, others) = workload.commands().split_first()?;
        let subject_name = name(subject);
        let workload = workload.name();
        let faster = others.iter().find(|other| other.shows_time_regression());
        if subject.outcome() == Outcome::TimedOut {
            let faster = name(faster?);
            return Some(format!(
                "{subject_name} exceeded --time on {workload}, while {faster} finished"
            ));
        }

        let mut findings = Vec::new();
        if let (Some(faster), Some(percent)) = (faster, self.time_percent) {
            let faster = name(faster);
            findings.push(format!("is more than {percent}% slower than {faster}"));
        }
        findings.extend(
            others
                .iter()
                .find_map(|other| self.memory_regression(subject, other)),
        );
        if findings.is_empty() {
            return None;
        }
        let findings = findings.join(" and ");
        Some(format!("on {workload}, {subject_name} {findings}"))
    }

    fn memory_regression(self, subject: &Measured, other: &Measured) -> Option<String> {
        if !other.shows_memory_regression() {
            return None;
        }
        let percent = self.memory_percent?;
        let own_mib = in_mib(subject.median_peak()?);
        let other_mib = in_mib(other.median_peak()?);
        let other = name(other);
        Some(format!(
            "takes over {percent}% more memory than {other} ({own_mib:.1} MiB against \
             {other_mib:.1} MiB)"
        ))
    }

    fn over_limit(self, workload: &Workload) -> Option<String> {
        let subject = workload.subject();
        let subject_name = name(subject);
        let workload = workload.name();
        if subject.outcome() == Outcome::TimedOut {
            return Some(format!("{subject_name} exceeded --time on {workload}"));
        }
        if !subject.exceeds_memory() {
            return None;
        }

        let peak = in_mib(subject.max_peak()?);
        let limit = in_mib(self.max_bytes?);
        Some(format!(
            "{subject_name} exceeded --memory on {workload}: it took {peak:.1} MiB, and the limit \
             is {limit:.1} MiB"
        ))
    }

    /// A gate that compared nothing must not be mistaken for one that held.
    fn not_compared(self, workload: &Workload) -> Option<String> {
        const NO_PEAK: &str = "this system does not report peak memory";

        let (subject, others) = workload.commands().split_first()?;
        let rivals = Vec::from_iter(others.iter().filter(|other| other.is_rival()));
        let has_no_ratio = rivals.iter().all(|rival| rival.ratio().is_none());
        let has_no_own_peak = subject.max_peak().is_none();
        let has_no_rival_peak = rivals.iter().all(|rival| rival.max_peak().is_none());

        let (option, why) = if self.time_percent.is_some() && has_no_ratio {
            (FAIL_OVER, why_no_figures(&rivals))
        } else if self.max_bytes.is_some() && has_no_own_peak {
            ("--memory", NO_PEAK.into())
        } else if self.memory_percent.is_some() && has_no_own_peak {
            (FAIL_OVER_MEMORY, NO_PEAK.into())
        } else if self.memory_percent.is_some() && has_no_rival_peak {
            (FAIL_OVER_MEMORY, why_no_figures(&rivals))
        } else {
            return None;
        };

        let workload = workload.name();
        Some(format!(
            "{option} had nothing to compare on {workload}: {why}"
        ))
    }
}

fn why_no_figures(rivals: &[&Measured]) -> String {
    match rivals.iter().find(|rival| rival.outcome().is_out_of_time()) {
        Some(rival) => format!("{} exceeded --time", name(rival)),
        None => "the baseline has no result for it".into(),
    }
}

/// Any command's wrong answer fails the run, and not only the subject's.
fn wrong_answer(workload: &Workload) -> Option<String> {
    workload.commands().iter().find_map(|result| {
        let failure = match result.outcome() {
            Outcome::OutOfMemory => "ran out of memory",
            // A yardstick has no answer to get wrong.
            outcome if outcome.is_wrong() && result.role() == Role::Yardstick => "failed",
            outcome if outcome.is_wrong() => "did not give the right answer",
            _ => return None,
        };
        Some(format!("{} {failure} on {}", name(result), workload.name()))
    })
}

fn name(result: &Measured) -> String {
    let command = printable(result.command());
    match result.role() {
        Role::Subject => format!("the tested program {command}"),
        _ => command,
    }
}
