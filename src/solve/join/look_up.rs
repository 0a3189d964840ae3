//! The answers to the keys of each part.

use super::column::{read_section, Kind, Part};
use super::{answers::Answers, table::Loaded, table::Table};
use crate::solve::host::Host;
use crate::solve::io::error::Result;
use crate::solve::store::{Store, Stream};
use crate::solve::support::{allocation::HUGE_PAGE, pages::Pages};

/// Fewer threads do the work rather than have less than this each.
const LEAST_SHARE: usize = 1 << 22;
/// Keeps the places in a table within 32 bits.
const MOST_SHARE: usize = 1 << 31;

/// How the parts are looked up.
#[derive(Clone, Copy)]
pub(crate) struct LookUp<'a> {
    store: &'a Store<'a>,
    /// The memory for each thread's table.
    pub share: usize,
    /// Each pair must be found by exactly one key.
    is_one_to_one: bool,
}

/// The keys and the pairs of one part.
pub(crate) type Both<'a> = (Part<'a>, Part<'a>);

impl<'a> LookUp<'a> {
    /// `largest` is the most that a table of one part would take.
    pub(crate) fn new(
        store: &'a Store,
        host: &impl Host,
        largest: u64,
        is_one_to_one: bool,
    ) -> Self {
        let room = host.room().max(host.memory() / 8) / 8 * 7;
        let fair = (room / host.threads()).max(room.min(LEAST_SHARE));
        // Splitting again costs about as much as leaving half of the threads idle.
        let most = room.min(2 * fair).min(MOST_SHARE);
        let share = if largest <= most as u64 {
            largest as usize
        } else {
            fair.min(MOST_SHARE)
        };
        Self {
            store,
            share: share.max(8 * store.block()),
            is_one_to_one,
        }
    }

    /// Looks up each part of `keys` in that of `pairs`, and hands it to `take` with its answers. It
    /// has none if a key is missing or repeated. Otherwise its pairs are gone.
    pub(crate) fn run(
        self,
        host: &impl Host,
        keys: Vec<Part<'a>>,
        pairs: Vec<Part<'a>>,
        mut take: impl FnMut(Both<'a>, Option<Stream<'a>>) -> Result<()>,
    ) -> Result<()> {
        let mut parts = keys.into_iter().zip(pairs);
        host.in_order(
            // A table's two large arrays are each rounded up to a huge page.
            self.share + self.share.min(2 * HUGE_PAGE),
            |(part, _): &mut (Option<Both>, Option<Stream>), _| {
                *part = parts.next();
                Ok(part.is_some())
            },
            |table, (part, answers)| {
                let Some((keys, pairs)) = part else {
                    return Ok(());
                };
                *answers = self.answer(table, [keys, pairs], 0)?;
                if answers.is_some() {
                    *pairs = Part::empty(self.store);
                }
                Ok(())
            },
            |(part, answers)| {
                part.take()
                    .map_or(Ok(()), |it| take(it, answers.take()))
                    .map(|()| true)
            },
        )
    }

    fn answer(
        self,
        table: &mut Table,
        both @ [keys, pairs]: [&Part; 2],
        depth: u32,
    ) -> Result<Option<Stream<'a>>> {
        if self.is_one_to_one && keys.count != pairs.count {
            return Ok(None);
        }
        if Table::bytes_for(pairs) > self.share as u64 && pairs.count > 1 {
            return super::again::answer(
                (self.store, self.share, depth),
                table,
                both,
                |table, both| self.answer(table, both, depth + 1),
            );
        }
        if !matches!(table.load(pairs, Kind::Pairs, self.share)?, Loaded::All) {
            return Ok(None);
        }
        let (mut reader, mut batch) = (keys.records.reader(), Pages::default());
        let mut answers = Answers::new(self.store);
        while !reader.is_done() {
            batch.clear();
            let has_ended = read_section(&mut reader, &mut batch, self.store.block())?;
            if !table.look_up(&batch, self.is_one_to_one, &mut answers)? {
                return Ok(None);
            } else if has_ended {
                answers.end_section()?;
            }
        }
        answers.finish().map(Some)
    }
}
