//! Options that several subcommands share.

use clap::Args;
use foxen::failure::{Failure, Result};
use foxen::puzzle::{Puzzle, Rule};
use foxen::workload::MAX_LINES;
use foxen::Rules;

#[derive(Args)]
pub struct RuleOption {
    /// quest: follow other readings of the statement
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',')]
    rule: Vec<Rule>,
}

impl RuleOption {
    pub fn given(&self) -> Option<Rules> {
        (!self.rule.is_empty()).then(|| Rule::combine(self.rule.iter().copied()))
    }

    pub fn given_for(&self, puzzle: Puzzle) -> Result<Option<Rules>> {
        match self.given() {
            Some(rules) if puzzle != Puzzle::Quest && rules != Rules::default() => {
                Err(Failure::usage(format!("--rule is for quest; {puzzle} has only one reading")))
            }
            rules => Ok(rules),
        }
    }
}

pub fn line_count(text: &str) -> std::result::Result<u64, String> {
    let count = text.parse().ok().filter(|&count| count <= MAX_LINES);
    count.ok_or_else(|| format!("expected a whole number from 0 to {MAX_LINES}"))
}

#[cfg(unix)]
pub fn seconds(text: &str) -> std::result::Result<std::time::Duration, String> {
    let number = text.strip_suffix('s').unwrap_or(text).parse::<f64>().ok();
    let number = number.filter(|number| (1e-3..1e7).contains(number));
    number
        .map(std::time::Duration::from_secs_f64)
        .ok_or_else(|| "expected seconds, such as 4.5".into())
}
