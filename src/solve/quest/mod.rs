//! The Final Quest.
//!
//! No command walks the list. Positions are found in a counted tree of small leaves, each word
//! knows the leaves that hold it, and `Sort` moves only the words placed since the last one, as
//! the rest are still in order. Commands are parsed a batch ahead to overlap their cache misses.

pub(crate) mod command;
pub(crate) mod guides;
pub(crate) mod homes;
pub(crate) mod leaf;
pub(crate) mod list;
pub(crate) mod order;
pub(crate) mod rebuild;
pub(crate) mod rules;
pub(crate) mod sort;
pub(crate) mod tree;
pub(crate) mod word_list;

use self::command::Command;
use self::list::List;
use self::rules::Rules;
use crate::solve::io::error::{Error, Result};
use crate::solve::io::lines::Lines;
use crate::solve::io::output::Output;
use crate::solve::support::key::Hasher;
use crate::solve::support::names::BATCH;

pub(crate) fn solve(lines: &mut Lines, output: &mut Output, rules: Rules) -> Result<()> {
    play(lines, rules)?.write(output)?;
    output.flush()
}

/// Reads the words and obeys the commands up to `Stop`.
pub(crate) fn play(lines: &mut Lines, rules: Rules) -> Result<List> {
    let (mut list, suspicion) = word_list::read(lines, rules)?;
    let hasher = Hasher::seeded();
    while lines.wait()? {
        let mut batch = Vec::with_capacity(BATCH);
        let mut last_line = 0;
        for line in lines.arrived() {
            last_line = line.number;
            match Command::parse(line.text, hasher) {
                Some(Command::Stop) => return list.obey(&batch, last_line).map(|()| list),
                Some(command) => batch.push(command),
                None if rules.skip_unknown => {}
                None => return Err(command::unknown(line)),
            }
            if batch.len() == BATCH {
                list.obey(&batch, last_line)?;
                batch.clear();
            }
        }
        list.obey(&batch, last_line)?;
    }
    Err(Error::ended(lines.number(), "Stop", suspicion))
}
