//! The answers to the keys of each part.

use super::column::Part;
use super::{answers::Answers, table::Table};
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::quest::workers::Workers;
use crate::solve::storage::stream::Stream;

/// Fewer threads do the work rather than have less than this each.
const LEAST_SHARE: usize = 1 << 22;
/// Keeps the places in a table within 32 bits.
const MOST_SHARE: usize = 1 << 31;

/// How the parts are looked up.
#[derive(Clone, Copy)]
pub(crate) struct LookUp<'a> {
    store: &'a Memory<'a>,
    /// The memory for each thread's table.
    share: usize,
}

#[derive(Default)]
struct Piece<'a> {
    /// The keys and the pairs of one part.
    part: Option<(Part<'a>, Part<'a>)>,
    /// Its keys and their answers.
    answered: Option<(Stream<'a>, Stream<'a>)>,
}

impl<'a> LookUp<'a> {
    /// `largest` is the most that a table of one part would take.
    pub(crate) fn new(store: &'a Memory, host: &Workers, largest: u64) -> Self {
        let room = host
            .memory()
            .spare()
            .clamp(host.bytes() / 8, host.bytes() / 2)
            / 8
            * 7;
        let fair = (room / host.host().cores()).max(room.min(LEAST_SHARE));
        // Splitting again costs about as much as leaving half of the threads idle.
        let most = room.min(2 * fair).min(MOST_SHARE);
        let share = if largest <= most as u64 {
            largest as usize
        } else {
            fair.min(MOST_SHARE)
        };
        Self {
            store,
            share: share.max(8 * store.plan().stream_buffer_bytes()),
        }
    }

    /// Looks up each part of `keys` in that of `pairs`. Returns each part's keys and its answers.
    pub(crate) fn run(
        self,
        host: &Workers,
        keys: Vec<Part<'a>>,
        pairs: Vec<Part<'a>>,
    ) -> Result<Vec<(Stream<'a>, Stream<'a>)>> {
        let mut parts = keys.into_iter().zip(pairs);
        let mut answered = Vec::new();
        host.in_order(
            self.share,
            |piece: &mut Piece, _| {
                piece.part = parts.next();
                Ok(piece.part.is_some())
            },
            |table, piece| {
                if let Some((keys, pairs)) = piece.part.take() {
                    let answers = self.answer(table, [&keys, &pairs])?;
                    piece.answered = Some((keys.records, answers));
                }
                Ok(())
            },
            |piece| {
                answered.extend(piece.answered.take());
                Ok(())
            },
        )?;
        Ok(answered)
    }

    fn answer(self, table: &mut Table, both @ [keys, pairs]: [&Part; 2]) -> Result<Stream<'a>> {
        if Table::bytes_for(pairs) > self.share as u64 && pairs.count > 1 {
            return super::again::answer(self.store, self.share, table, both, |table, both| {
                self.answer(table, both)
            });
        }

        let mut answers = Answers::new(self.store);
        table.look_up(&keys.records, pairs, &mut answers)?;
        answers.finish()
    }
}
