//! One command's figures on one input.

use super::statistics::{median, spread, Estimate};
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub(crate) const BYTES_PER_MB: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    /// foxen, as the subject.
    #[default]
    Foxen,
    /// The user's command, as the subject.
    Subject,
    /// Another solution.
    Against,
    /// A program that only moves or sorts the bytes. It has no answer to verify, and gates nothing.
    Yardstick,
    /// The subject, in an earlier record.
    Baseline,
}

impl Role {
    pub(crate) fn is_subject(self) -> bool {
        matches!(self, Self::Foxen | Self::Subject)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    #[default]
    Ok,
    WrongAnswer,
    Crashed,
    TimedOut,
    /// A Java source filled its heap.
    OutOfMemory,
    /// It had timed out on a smaller input.
    NotRun,
}

impl Outcome {
    pub(super) fn is_wrong(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::Crashed)
    }

    /// Whether it ran out of time, on this input or on a smaller one.
    pub(super) fn is_out_of_time(self) -> bool {
        matches!(self, Self::TimedOut | Self::NotRun)
    }
}

/// In what the subject is worse than a rival, by more than the gate allows.
pub(super) struct Regressions {
    pub time: bool,
    pub memory: bool,
}

/// A command that fails once has no figures at all.
///
/// The names and the order of the fields are those of the saved JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Measured {
    command: String,
    role: Role,
    outcome: Outcome,
    /// What went wrong, if anything did.
    details: Vec<String>,
    /// They are in the record's unit, and in the order of the runs.
    samples: Vec<f64>,
    /// This and the next two are computed from `samples`.
    median: Option<f64>,
    spread: Option<f64>,
    mb_per_second: Option<f64>,
    /// The highest of `peaks`.
    peak_bytes: Option<u64>,
    median_peak_bytes: Option<u64>,
    /// The peak memory of each run, in bytes.
    #[serde(skip)]
    peaks: Vec<f64>,
    ratio: Option<Estimate>,
    regression: bool,
    #[serde(default)]
    memory_regression: bool,
    #[serde(default)]
    exceeds_memory: bool,
}

impl Measured {
    pub(super) fn new(command: &str, role: Role) -> Self {
        Self {
            command: command.into(),
            role,
            ..Self::default()
        }
    }

    /// These saved figures as the baseline of a new run, if they can be one.
    pub(crate) fn as_baseline(&self) -> Option<Self> {
        let is_usable = self.outcome == Outcome::Ok
            && !self.samples.is_empty()
            && self.samples.iter().all(|&sample| sample > 0.0);
        if !is_usable {
            return None;
        }

        Some(Self {
            samples: self.samples.clone(),
            median: median(&self.samples),
            spread: spread(&self.samples),
            mb_per_second: self.mb_per_second,
            peak_bytes: self.peak_bytes,
            median_peak_bytes: self.median_peak(),
            ..Self::new("baseline", Role::Baseline)
        })
    }

    pub(super) fn add_sample(&mut self, sample: f64) {
        debug_assert_eq!(self.outcome, Outcome::Ok);
        self.samples.push(sample);
        self.median = median(&self.samples);
        self.spread = spread(&self.samples);
    }

    /// Adds a sample that is a time, which also tells how fast the input is read.
    pub(super) fn add_time(&mut self, time: Duration, input_bytes: u64) {
        self.add_sample(time.as_secs_f64());
        let input_mb = input_bytes as f64 / BYTES_PER_MB;
        self.mb_per_second = self.median.map(|seconds| input_mb / seconds);
    }

    /// `bytes` is `None` on a system that does not report peak memory.
    pub(super) fn add_peak(&mut self, bytes: Option<u64>) {
        debug_assert_eq!(self.outcome, Outcome::Ok);
        self.peaks.extend(bytes.map(|bytes| bytes as f64));
        self.peak_bytes = self.peak_bytes.max(bytes);
        self.median_peak_bytes = median(&self.peaks).map(|bytes| bytes as u64);
    }

    /// Drops all the figures.
    pub(super) fn fail(&mut self, outcome: Outcome, details: Vec<String>) {
        debug_assert_ne!(outcome, Outcome::Ok);
        *self = Self {
            outcome,
            details,
            ..Self::new(&self.command, self.role)
        };
    }

    pub(super) fn compare_with(&mut self, subject: &Self) {
        self.ratio = match self.role {
            Role::Baseline => Estimate::unpaired_ratio(&subject.samples, &self.samples),
            _ => Estimate::paired_ratio(&subject.samples, &self.samples),
        };
    }

    pub(super) fn set_regressions(&mut self, regressions: Regressions) {
        debug_assert!(self.is_rival());
        self.regression = regressions.time;
        self.memory_regression = regressions.memory;
    }

    pub(super) fn hold_to_memory_limit(&mut self, max_bytes: u64) {
        debug_assert!(self.role.is_subject());
        self.exceeds_memory = self.peak_bytes.is_some_and(|peak| peak > max_bytes);
    }

    /// Whether the subject is held to this command's figures.
    pub(super) fn is_rival(&self) -> bool {
        matches!(self.role, Role::Against | Role::Baseline)
    }

    pub(crate) fn command(&self) -> &str {
        &self.command
    }

    pub(crate) fn role(&self) -> Role {
        self.role
    }

    pub(crate) fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub(crate) fn details(&self) -> &[String] {
        &self.details
    }

    pub(crate) fn samples(&self) -> &[f64] {
        &self.samples
    }

    pub(crate) fn median(&self) -> Option<f64> {
        self.median
    }

    pub(crate) fn spread(&self) -> Option<f64> {
        self.spread
    }

    pub(crate) fn mb_per_second(&self) -> Option<f64> {
        self.mb_per_second
    }

    /// The highest peak memory of any run, in bytes.
    pub(crate) fn max_peak(&self) -> Option<u64> {
        self.peak_bytes
    }

    /// The median peak memory, in bytes. Some saved results have only the highest, which stands in.
    pub(super) fn median_peak(&self) -> Option<u64> {
        let max = self.peak_bytes?;
        Some(self.median_peak_bytes.unwrap_or(max).min(max))
    }

    /// The subject's time divided by this command's, so above 1 if this command is faster.
    pub(crate) fn ratio(&self) -> Option<Estimate> {
        self.ratio
    }

    /// Whether the subject exceeds `--fail-over` beside this command.
    pub(crate) fn shows_time_regression(&self) -> bool {
        self.regression
    }

    /// Whether the subject exceeds `--fail-over-memory` beside this command.
    pub(crate) fn shows_memory_regression(&self) -> bool {
        self.memory_regression
    }

    /// Whether this is the subject, and its highest peak exceeds `--memory`.
    pub(crate) fn exceeds_memory(&self) -> bool {
        self.exceeds_memory
    }
}

#[cfg(test)]
impl Measured {
    /// Figures that no process gave. Each run peaks at `mib`.
    pub(super) fn made_up(command: &str, role: Role, samples: &[f64], mib: f64) -> Self {
        let mut result = Self::new(command, role);
        for &sample in samples {
            result.add_sample(sample);
        }
        result.add_peak(Some((mib * crate::size::MIB as f64) as u64));
        result
    }
}
