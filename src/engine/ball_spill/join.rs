//! Each partition turned into its answers, with the error that the join of all rows would give.

use super::partitions::{write_answer, Partitions, Splitter};
use super::store::{Reader, Stream, Writer};
use super::table::{Found, Table};
use crate::solve::io::error::Result;
use std::sync::Arc;

pub(crate) struct Joiner {
    memory: usize,
    /// Reading stopped at an error, so no answer is due and later passes are unknown.
    is_partial: bool,
    earliest: Option<Found>,
    /// Shared by the partitions, since its memory is already resident and of about the right size.
    table: Table,
}

impl Joiner {
    /// Turns events into answers. `read` is how reading them ended.
    pub(crate) fn join_all(
        events: Partitions,
        memory: usize,
        read: Result<()>,
    ) -> Result<Partitions> {
        let is_partial = read.is_err();
        let mut joiner = Self { memory, is_partial, earliest: None, table: Table::default() };
        let answers = joiner.join_each(events)?;
        joiner.earliest.map_or(read, |found| Err(found.error))?;
        Ok(answers)
    }

    fn join_each(&mut self, events: Partitions) -> Result<Partitions> {
        let answers = events.streams.into_iter().map(|stream| self.join(stream, events.depth));
        Ok(Partitions { streams: answers.collect::<Result<_>>()?, ..events })
    }

    fn join(&mut self, events: Stream, depth: u64) -> Result<Stream> {
        let store = Arc::clone(&events.store);
        let (mut events, mut answers) = (Reader::new(events), Writer::new(&store));
        self.table.clear();
        self.table.load(&mut events, self.memory)?;
        let is_whole = events.is_done();
        let is_due = is_whole && self.may_be_valid();
        let mut found = self.table.join(|from, to| match is_due {
            true => write_answer(&mut answers, from, to),
            false => Ok(()),
        })?;
        if found.is_none() && is_whole && !self.is_partial {
            found = self.table.first_who_never_passes();
        }
        if found.is_none() && !is_whole {
            let parts = self.split(events, Splitter::new(&store, depth + 1))?;
            let parts = self.join_each(parts)?;
            if self.may_be_valid() {
                parts.merge(|from, to| write_answer(&mut answers, from, to))?;
            }
        }
        self.earliest = self.earliest.take().into_iter().chain(found).min_by_key(Found::precedence);
        answers.finish()
    }

    fn may_be_valid(&self) -> bool {
        !self.is_partial && self.earliest.is_none()
    }

    /// Splits the events in the table, and those still in `events`.
    fn split(&mut self, mut events: Reader, mut splitter: Splitter) -> Result<Partitions> {
        let mut table = std::mem::take(&mut self.table);
        table.hand_over(|event| splitter.add(event))?;
        while !events.is_done() {
            table.load(&mut events, 0)?;
            table.hand_over(|event| splitter.add(event))?;
        }
        splitter.finish()
    }
}
