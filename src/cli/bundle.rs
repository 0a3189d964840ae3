//! `foxen bundle`.

use super::options::RuleOption;
use clap::Args;
use foxen::bundle::bundle;
use foxen::failure::{Result, Status};
use foxen::puzzle::Puzzle;

#[derive(Args)]
#[command(after_help = "Example:\n  foxen bundle fox > fox.rs && rustc --edition 2021 -O fox.rs")]
pub struct Options {
    puzzle: Puzzle,
    #[command(flatten)]
    rule: RuleOption,
}

impl Options {
    pub fn run(self) -> Result<Status> {
        let rules = self.rule.given_for(self.puzzle)?.unwrap_or_default();
        super::print(&bundle(self.puzzle, rules)).map(|()| Status::Success)
    }
}
