//! A part that is too large for a thread's share of the memory, split again by another hash.

use super::answers::{read_record, Answers};
use super::batch::Batch;
use super::column::{read_section, Column, Kind, Part, Route, Splitter};
use super::scatter::{Partition, IDEAL_PART, MOST_PARTS};
use super::table::{Loaded, Table};
use crate::solve::io::error::Result;
use crate::solve::store::{Store, Stream};
use crate::solve::support::pages::Pages;

/// Splits keys and pairs that have been split `depth` times into columns of one section. Also
/// returns the number of keys in each section that they had.
pub(crate) fn split<'a>(
    store: &'a Store,
    share: usize,
    depth: u32,
    [keys, pairs]: [&Part; 2],
) -> Result<([Column<'a>; 2], Stream<'a>)> {
    let wanted = Table::bytes_for(keys).max(Table::bytes_for(pairs))
        / (share / 2).min(2 * IDEAL_PART) as u64;
    let most = (share / 2 / store.block()).clamp(2, MOST_PARTS);
    let by = Partition::new(wanted.clamp(2, most as u64) as usize, depth + 1);
    let (mut sections, mut batch) = (store.writer(false), Batch::default());
    let mut split = |part: &Part, kind| {
        let (mut reader, mut count, enough) = (part.records.reader(), 0, 2 * store.block());
        let mut splitter = Splitter::new(store, by.parts, usize::MAX, false);
        while !reader.is_done() {
            let has_ended = read_section(&mut reader, &mut batch.records, enough)?;
            count += batch.list(kind)?;
            if has_ended && kind == Kind::Keys {
                sections.write(&std::mem::take(&mut count).to_le_bytes())?;
            }
            if batch.records.len() >= enough || reader.is_done() {
                batch.send(kind, by, &mut splitter)?;
            }
        }
        splitter.finish()
    };
    Ok((
        [split(keys, Kind::Keys)?, split(pairs, Kind::Pairs)?],
        sections.finish()?,
    ))
}

/// Has `answer_part` answer each smaller part, and puts those answers back in the keys' order.
pub(super) fn answer<'a>(
    (store, share, depth): (&'a Store, usize, u32),
    table: &mut Table,
    both: [&Part; 2],
    answer_part: impl Fn(&mut Table, [&Part; 2]) -> Result<Option<Stream<'a>>>,
) -> Result<Option<Stream<'a>>> {
    // No split separates the copies of one key, so they must be ruled out.
    if depth > 0 && matches!(table.load(both[1], Kind::Pairs, share)?, Loaded::Repeat(..)) {
        return Ok(None);
    }
    *table = Table::default();
    let (([keys, pairs], sections), mut readers) = (split(store, share, depth, both)?, Vec::new());
    for (keys, pairs) in keys.parts.into_iter().zip(pairs.parts) {
        let Some(answers) = answer_part(table, [&keys, &pairs])? else {
            return Ok(None);
        };
        readers.push(answers.into_reader());
    }
    *table = Table::default();
    // Each has one section, whose length is of no use here.
    readers
        .iter_mut()
        .try_for_each(|reader| reader.array::<8>().map(drop))?;
    let (mut route, mut sections) = (Route::new(&keys.route), sections.into_reader());
    let (mut answers, mut value) = (Answers::new(store), Pages::default());
    while !sections.is_done() {
        for _ in 0..u64::from_le_bytes(sections.array()?) {
            answers.push(read_record(&mut readers[route.next_part()?], &mut value)?)?;
        }
        answers.end_section()?;
    }
    answers.finish().map(Some)
}
