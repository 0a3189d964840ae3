//! A part that is too large for a thread's share of the memory, split again by another hash.

use super::answers::{read_record, Answers};
use super::batch::Batch;
use super::column::{read_section, Column, Kind, Part, Route, Splitter};
use super::scatter::{Partition, IDEAL_PART, MOST_PARTS};
use super::table::Table;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::storage::stream::{Stream, Writer};

/// Splits keys and pairs into columns of one section. Also
/// returns the number of keys in each section that they had.
fn split<'a>(
    store: &'a Memory,
    share: usize,
    [keys, pairs]: [&Part; 2],
) -> Result<([Column<'a>; 2], Stream<'a>)> {
    let wanted = Table::bytes_for(keys).max(Table::bytes_for(pairs))
        / (share / 2).min(2 * IDEAL_PART) as u64;
    let most = (share / 2 / store.plan().stream_buffer_bytes()).clamp(2, MOST_PARTS);
    let by = Partition::new(wanted.clamp(2, most as u64) as usize);
    let (mut sections, mut batch) = (Writer::new(store), Batch::default());
    let mut split = |part: &Part, kind| {
        let (mut reader, mut count, enough) = (
            part.records.reader(),
            0,
            2 * store.plan().stream_buffer_bytes(),
        );
        let mut splitter = Splitter::new(store, by.parts, usize::MAX);
        while !reader.is_done() {
            let has_ended = read_section(&mut reader, &mut batch.records, enough)?;
            count += batch.list(kind)?;
            if has_ended && kind == Kind::Keys {
                sections.write(&std::mem::take(&mut count).to_le_bytes())?;
            }
            if batch.records.len() >= enough || reader.is_done() {
                batch.send(kind, &by, &mut splitter)?;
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
    store: &'a Memory,
    share: usize,
    table: &mut Table,
    both: [&Part; 2],
    answer_part: impl Fn(&mut Table, [&Part; 2]) -> Result<Stream<'a>>,
) -> Result<Stream<'a>> {
    *table = Table::default();
    let (([keys, pairs], sections), mut readers) = (split(store, share, both)?, Vec::new());
    for (keys, pairs) in keys.parts.into_iter().zip(pairs.parts) {
        let answers = answer_part(table, [&keys, &pairs])?;
        readers.push(answers.into_reader());
    }
    *table = Table::default();
    // Each has one section, whose length is of no use here.
    readers
        .iter_mut()
        .try_for_each(|reader| reader.array::<8>().map(drop))?;
    let (mut route, mut sections) = (Route::new(&keys.route), sections.into_reader());
    let (mut answers, mut value) = (Answers::new(store), Buffer::default());
    while !sections.is_done() {
        for _ in 0..u64::from_le_bytes(sections.array()?) {
            answers.push(read_record(&mut readers[route.next_part()?], &mut value)?)?;
        }
        answers.end_section()?;
    }
    answers.finish()
}
