//! `foxen bundle`.

use super::failure::{Result, Status};
use super::options::RuleOption;
use super::print::print;
use crate::bundle::bundle;
use crate::puzzle::Puzzle;
use clap::Args;

#[derive(Args)]
#[command(after_help = "Example:\n  foxen bundle fox > fox.rs && rustc --edition 2021 -O fox.rs")]
pub(super) struct Options {
    puzzle: Puzzle,
    #[command(flatten)]
    rule: RuleOption,
}

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let rules = self.rule.given_for(self.puzzle)?.unwrap_or_default();
        print(&bundle(self.puzzle, rules))?;
        Ok(Status::Success)
    }
}
