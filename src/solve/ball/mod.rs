//! Round and round we go.
//!
//! The answer to a row names whoever passed to its passer. That is a `join`: each passer is a key,
//! and each row is a pair from its receiver to its passer. The rows form circles exactly if each
//! pair is found by one key.

mod flaw;
mod rows;
mod split;
mod watch;

use self::flaw::{Findings, Flaw};
use self::split::{line_of, Rows, Sizes};
use crate::solve::host::Host;
use crate::solve::io::error::{Error, Result};
use crate::solve::io::{count, lines::Lines, output, reading::Ending};
use crate::solve::join::{look_up::LookUp, table::Table, write::Joined};
use crate::solve::store::{blocks::Blocks, Store};
use std::io::Write;

/// Nothing is written unless the whole input is valid.
pub(crate) fn solve(
    lines: &mut Lines,
    sink: &mut dyn Write,
    host: &impl Host,
    blocks: &dyn Blocks,
) -> Result<()> {
    let count = count::read(lines)?;
    let sizes = Sizes::new(count, lines.buffered(), host.memory());
    let store = Store::new(blocks, sizes.block);
    let mut rows = Rows::new(&store, &sizes);
    let ending = rows.read(lines, count, &sizes, host);
    // Until all the rows have been read, only a repeat is sure to be a flaw.
    let is_whole = matches!(ending, Ok(Ending::LastRow | Ending::Surplus));
    let invalid = match ending.and_then(|ending| count::check(lines, count, ending)) {
        Err(invalid @ (Error::Invalid { .. } | Error::Read(_))) => Some(invalid),
        outcome => outcome.map(|()| None)?,
    };
    lines.close()?;
    let joined = join(rows, &store, host, is_whole)?;
    if let Some(invalid) = invalid {
        return Err(invalid);
    }
    if let Some(cause) = blocks.lack_of_disk() {
        lines.warn(1, format!("went on in memory, past --memory: {cause}"));
    }
    #[allow(
        clippy::redundant_closure,
        reason = "a function's own wrapper is not inlined"
    )]
    joined.write(
        host,
        2 * sizes.chunk,
        |a, b, room| rows::write(a, b, room),
        |text| output::write(sink, text),
    )
}

/// Fails on the first flaw. Without one, the result is complete if the input `is_whole`.
fn join<'a>(
    rows: Rows<'a>,
    store: &'a Store,
    host: &impl Host,
    is_whole: bool,
) -> Result<Joined<'a>> {
    let (passers, receivers) = (rows.passers.finish()?, rows.receivers.finish()?);
    let lines = rows.lines.finish()?;
    let largest = receivers
        .parts
        .iter()
        .map(Table::bytes_for)
        .max()
        .unwrap_or(0);
    let look_up = LookUp::new(store, host, largest, true);
    let (mut parts, mut failed) = (Vec::new(), Vec::new());
    look_up.run(host, passers.parts, receivers.parts, |part, answers| {
        match answers {
            Some(answers) => {
                parts.push((part.0.records, answers));
                failed.push(None);
            }
            None => failed.push(Some(part)),
        }
        Ok(())
    })?;
    let memory = (host.room() / 2).min(1 << 31).max(look_up.share);
    let search = |part: Option<_>| match part {
        Some((passers, receivers)) => Findings::of_part(store, memory, [&passers, &receivers], 0),
        None => Ok(Findings::default()),
    };
    let findings = failed.into_iter().map(search).collect::<Result<Vec<_>>>()?;
    match Findings::of_parts(&findings, &passers.route, &receivers.route)?.first() {
        Some((flaw, row, name)) if is_whole || flaw != Flaw::NeverPasses => {
            Err(flaw.error(line_of(row, &lines)?, &name))
        }
        _ => Ok(Joined {
            route: passers.route,
            parts,
        }),
    }
}
