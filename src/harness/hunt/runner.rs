//! Runs the solution on one input at a time, and checks its output under every reading.

use super::model::Model;
use super::Settings;
use crate::harness::error::Result;
use crate::harness::process::{Exit, Limits, Run, Streams};
use crate::harness::solution::Solution;
use crate::harness::verdict::{Judgement, Verdict};
use crate::harness::workspace::Workspace;
use crate::puzzle::Puzzle;
use crate::{reference, Rules};
use std::time::Duration;

/// This limit only stops a runaway program. The inputs are too small to test its use of memory.
pub(crate) const MEMORY_GUARD: u64 = 1 << 30;

pub(super) struct Runner<'a> {
    settings: &'a Settings,
    solution: &'a Solution,
    workspace: Workspace,
    readings: Vec<Rules>,
}

impl<'a> Runner<'a> {
    pub(super) fn new(settings: &'a Settings, solution: &'a Solution) -> Result<Self> {
        let asked_for = settings.rules.unwrap_or_default();
        let mut readings = vec![asked_for];
        if settings.puzzle == Puzzle::Quest {
            let mut others = Rules::readings();
            others.retain(|&other| other != asked_for);
            readings.extend(others);
        }

        Ok(Self {
            settings,
            solution,
            workspace: Workspace::new()?,
            readings,
        })
    }

    pub(super) fn settings(&self) -> &Settings {
        self.settings
    }

    /// Every reading of the puzzle. The first is the one asked for, or else the default.
    pub(super) fn readings(&self) -> &[Rules] {
        &self.readings
    }

    /// The readings that the solution may follow.
    pub(super) fn allowed_readings(&self) -> &[Rules] {
        match self.settings.rules {
            Some(_) => &self.readings[..1],
            None => &self.readings,
        }
    }

    pub(super) fn expected(&self, input: &str, reading: Rules) -> String {
        reference::solve(self.settings.puzzle, input, reading).expect("trials are valid")
    }

    /// A run that timed out with little CPU time gets a second chance: the machine may be busy.
    pub(super) fn attempt(&self, input: &str) -> Result<Attempt> {
        let time = self.settings.time_limit;
        let first = self.attempt_within(input, time)?;
        if first.run.usage().timed_out_idle() {
            return self.attempt_within(input, time);
        }
        Ok(first)
    }

    pub(super) fn attempt_within(&self, input: &str, time: Duration) -> Result<Attempt> {
        let path = self.workspace.save("input", input.as_bytes())?;
        let streams = Streams::captured(&path, input.len());
        let limits = Limits {
            time,
            memory: Some(MEMORY_GUARD),
        };
        let run = self.solution.run(&[], streams, limits)?;

        let mut right_under = Vec::new();
        for &reading in &self.readings {
            let expected = self.expected(input, reading);
            if Judgement::of(&run, Some(expected.as_bytes())).verdict() == Verdict::AC {
                right_under.push(reading);
            }
        }

        Ok(Attempt {
            input: input.into(),
            run,
            right_under,
        })
    }
}

/// One run, and the readings under which it was right.
#[derive(Clone)]
pub(super) struct Attempt {
    input: String,
    run: Run,
    right_under: Vec<Rules>,
}

impl Attempt {
    pub(super) fn input(&self) -> &str {
        &self.input
    }

    pub(super) fn run(&self) -> &Run {
        &self.run
    }

    pub(super) fn is_right_under(&self, reading: Rules) -> bool {
        self.right_under.contains(&reading)
    }

    /// The first of `readings` under which it was right.
    pub(super) fn first_fitting(&self, readings: &[Rules]) -> Option<Rules> {
        let mut readings = readings.iter().copied();
        readings.find(|&reading| self.is_right_under(reading))
    }

    pub(super) fn fails_under_all(&self, readings: &[Rules]) -> bool {
        self.first_fitting(readings).is_none()
    }

    /// Whether it was stopped for its time, its memory or the size of its output.
    pub(super) fn hit_a_limit(&self) -> bool {
        !matches!(
            self.run.usage().ending(),
            Exit::Exited(_) | Exit::Signalled(_)
        )
    }

    pub(super) fn is_imitated_by(&self, model: &Model) -> bool {
        if self.hit_a_limit() {
            return false;
        }
        let output = match self.run.usage().ending() {
            Exit::Exited(0) => Some(self.run.output()),
            _ => None,
        };
        model.agrees_with(&self.input, output)
    }
}
