//! The solution under test, run on one input at a time.

use super::diagnosis::Observation;
use crate::harness::error::Result;
use crate::harness::process::{Exit, Limits, Run};
use crate::harness::solution::Solution;
use crate::harness::verdict::{Judgement, Verdict};
use crate::harness::workspace::Workspace;
use crate::puzzle::Puzzle;
use crate::{reference, Rules};
use std::time::Duration;

/// Only a guard against a runaway: the inputs are too small to test memory.
pub(crate) const MEMORY_GUARD: u64 = 1 << 30;

pub(crate) struct Plan {
    pub puzzle: Puzzle,
    /// With none, a solution may follow any one reading.
    pub rules: Option<Rules>,
    pub seed: u64,
    pub duration: Duration,
    /// For one run.
    pub time_limit: Duration,
}

pub(super) struct Subject<'a> {
    plan: &'a Plan,
    solution: &'a Solution,
    on_run: &'a dyn Fn(&str),
    workspace: Workspace,
    /// Every reading of the puzzle, with the one asked for first.
    readings: Vec<Rules>,
}

/// One run, and the readings under which it was right.
pub(super) struct Attempt {
    input: String,
    run: Run,
    right_under: Vec<Rules>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        solution: &'a Solution,
        on_run: &'a dyn Fn(&str),
    ) -> Result<Self> {
        let mut readings = vec![plan.rules.unwrap_or_default()];
        if plan.puzzle == Puzzle::Quest {
            let asked = readings[0];
            readings.extend(Rules::readings().into_iter().filter(|&other| other != asked));
        }
        Ok(Self { plan, solution, on_run, workspace: Workspace::new()?, readings })
    }

    pub(super) fn plan(&self) -> &Plan {
        self.plan
    }

    pub(super) fn readings(&self) -> &[Rules] {
        &self.readings
    }

    /// The readings that it may follow.
    pub(super) fn allowed(&self) -> &[Rules] {
        &self.readings[..if self.plan.rules.is_some() { 1 } else { self.readings.len() }]
    }

    pub(super) fn expected(&self, input: &str, reading: Rules) -> String {
        reference::solve(self.plan.puzzle, input, reading).expect("trials are valid")
    }

    pub(super) fn attempt(&self, purpose: &str, input: String, time: Duration) -> Result<Attempt> {
        (self.on_run)(purpose);
        let path = self.workspace.save_input(input.as_bytes())?;
        let run =
            self.solution.run(&path, input.len(), Limits { time, memory: Some(MEMORY_GUARD) })?;
        let is_right = |&reading: &Rules| {
            let expected = self.expected(&input, reading);
            Judgement::of(&run, Some(expected.as_bytes())).verdict == Verdict::AC
        };
        let right_under = self.readings.iter().copied().filter(is_right).collect();
        Ok(Attempt { input, run, right_under })
    }
}

impl Attempt {
    pub(super) fn input(&self) -> &str {
        &self.input
    }

    pub(super) fn run(&self) -> &Run {
        &self.run
    }

    /// The first of `readings` under which it was right.
    pub(super) fn fit(&self, readings: &[Rules]) -> Option<Rules> {
        readings.iter().copied().find(|reading| self.right_under.contains(reading))
    }

    /// Whether it was stopped at a limit, which takes long.
    pub(super) fn ran_away(&self) -> bool {
        !matches!(self.run.usage.ending, Exit::Exited(_) | Exit::Signalled(_))
    }

    pub(super) fn observation(&self) -> Observation<'_> {
        let output = (self.run.usage.ending == Exit::Exited(0)).then_some(&self.run.output[..]);
        Observation { input: &self.input, output }
    }
}
