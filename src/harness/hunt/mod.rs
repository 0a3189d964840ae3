//! Feeds small valid inputs to a solution until it fails, then shrinks and explains the failure.
//!
//! Such an input is a *trial*, and one run of the solution on it is an *attempt*. Where a statement
//! is unclear, each way to understand it is a *reading*, which a value of `Rules` stands for.

mod ball;
mod characters;
mod explanation;
mod findings;
mod fox;
mod model;
pub(super) mod quest;
mod runner;
mod search;
mod shrink;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use self::findings::{Cause, Counterexample, Findings, OtherReading};
use self::runner::Runner;
pub(crate) use self::runner::MEMORY_GUARD;
use self::search::Search;
use super::error::Result;
use super::solution::Solution;
use crate::puzzle::Puzzle;
use crate::Rules;
use std::time::Duration;

pub(crate) struct Settings {
    pub puzzle: Puzzle,
    /// The reading that the solution must follow. With none, it may follow any one of them.
    pub rules: Option<Rules>,
    pub seed: u64,
    /// No random trial starts after this much time.
    pub duration: Duration,
    /// The limit for one run.
    pub time_limit: Duration,
}

/// `on_step` is called with a description of each step, just before that step starts.
pub(crate) fn hunt(
    settings: &Settings,
    solution: &Solution,
    on_step: &dyn Fn(&str),
) -> Result<Findings> {
    let runner = Runner::new(settings, solution)?;
    match settings.puzzle {
        Puzzle::Fox => Search::<fox::Game>::new(&runner, on_step).run(),
        Puzzle::Ball => Search::<ball::Circle>::new(&runner, on_step).run(),
        Puzzle::Quest => Search::<quest::Quest>::new(&runner, on_step).run(),
    }
}
