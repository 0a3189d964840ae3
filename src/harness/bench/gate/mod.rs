//! Whether the subject has regressed or exceeded a limit, decided from figures alone.
//!
//! This file marks the figures of each command. `objection` turns those marks into a decision.

mod objection;

pub(crate) use self::objection::Objection;

use super::measured::{Measured, Outcome, Regressions};
use crate::size::MIB;

const FAIL_OVER: &str = "--fail-over";
const FAIL_OVER_MEMORY: &str = "--fail-over-memory";

/// A small process's peak moves by some hundreds of KiB with where its libraries are loaded.
const MEMORY_NOISE: u64 = MIB as u64;

/// What the subject is held to. Each field is an option, which checks nothing if it is `None`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gate {
    /// By how many percent it may be slower than a rival.
    pub time_percent: Option<f64>,
    /// By how many percent its peak memory may exceed a rival's.
    pub memory_percent: Option<f64>,
    /// The limit on its peak memory.
    pub max_bytes: Option<u64>,
}

impl Gate {
    /// The option that asks for a comparison with rivals, if one does.
    pub(crate) fn comparing_option(self) -> Option<&'static str> {
        if self.time_percent.is_some() {
            Some(FAIL_OVER)
        } else if self.memory_percent.is_some() {
            Some(FAIL_OVER_MEMORY)
        } else {
            None
        }
    }

    /// This gate, with `percent` for each percentage that it lacks.
    pub(super) fn with_default_percent(self, percent: f64) -> Self {
        Self {
            time_percent: self.time_percent.or(Some(percent)),
            memory_percent: self.memory_percent.or(Some(percent)),
            ..self
        }
    }

    /// Compares the subject, which is first, with the rest.
    pub(super) fn assess(self, results: &mut [Measured]) {
        let Some((subject, others)) = results.split_first_mut() else {
            return;
        };
        for other in others {
            other.compare_with(subject);
            if other.is_rival() {
                other.set_regressions(Regressions {
                    time: self.is_surely_too_slow(subject, other),
                    memory: self.is_too_large(subject, other),
                });
            }
        }
    }

    pub(super) fn hold_to_limit(self, subject: &mut Measured) {
        if let Some(max_bytes) = self.max_bytes {
            subject.hold_to_memory_limit(max_bytes);
        }
    }

    /// A subject that timed out has no ratio, but it is surely slower than a rival that finished.
    fn is_surely_too_slow(self, subject: &Measured, rival: &Measured) -> bool {
        if subject.outcome() == Outcome::TimedOut {
            return self.comparing_option().is_some() && rival.outcome() == Outcome::Ok;
        }
        rival
            .ratio()
            .is_some_and(|ratio| self.is_too_slow(ratio.low()))
    }

    pub(super) fn is_too_slow(self, ratio: f64) -> bool {
        self.time_percent
            .is_some_and(|percent| ratio > 1.0 + percent / 100.0)
    }

    pub(super) fn is_too_large(self, subject: &Measured, rival: &Measured) -> bool {
        let Some(percent) = self.memory_percent else {
            return false;
        };
        let (Some(own_peak), Some(rival_peak)) = (subject.median_peak(), rival.median_peak())
        else {
            return false;
        };

        let excess = own_peak.saturating_sub(rival_peak);
        let allowed = rival_peak as f64 * percent / 100.0;
        excess > MEMORY_NOISE && excess as f64 > allowed
    }

    /// Whether the subject's time beside `other` could still fall on either side of the limit.
    pub(super) fn is_undecided(self, other: &Measured) -> bool {
        let Some(ratio) = other.ratio() else {
            return false;
        };
        other.is_rival() && !self.is_too_slow(ratio.low()) && self.is_too_slow(ratio.high())
    }
}

#[cfg(test)]
mod tests;
