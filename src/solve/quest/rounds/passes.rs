//! The two passes over the whole list, each a piece at a time on any thread.

use super::counts::Counts;
use super::list::List;
use super::slots::{Gatherer, Origin, Slot, Slots};
use super::sought::Sought;
use super::subset::Subset;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::plan::Plan;
use crate::solve::schedule::{Flow, Host, Needs, Stage};
use crate::solve::stream::Writer;
use crate::solve::text::simd::with_avx2;
use std::ops::Range;

/// The words between two slots are copied this many at once, along with whatever follows them.
const RUN_WORDS: usize = 16;
/// For each word of a piece, a scan may find two numbers, and a rewrite may add a word.
const MAX_GROWTH: usize = 2;

/// How many words of the list make a piece.
fn piece_len(plan: Plan) -> u32 {
    (plan.list_piece_bytes() / size_of::<u32>()) as u32
}

/// What either pass takes.
fn needs(piece_len: u32) -> Needs {
    let bytes = piece_len as usize * size_of::<u32>();
    Needs::default()
        .per_thread(bytes)
        .per_piece(MAX_GROWTH * bytes)
}

/// The same in bytes, on one thread.
pub(super) fn bytes_for(plan: Plan) -> usize {
    (1 + MAX_GROWTH) * plan.list_piece_bytes()
}

/// Offers `gatherer` the copies in `list` of the words that are `sought`, until it wants no more.
pub(super) fn scan(
    host: Host,
    list: &List,
    sought: &Subset,
    gatherer: &mut Gatherer,
) -> Result<()> {
    let mut scanning = Scanning {
        gatherer,
        unread: 0..list.len(),
        piece_len: piece_len(host.plan()),
    };
    host.run(&mut scanning, |ranks: &mut Buffer<u32>, piece| {
        list.read(piece.positions.clone(), 0, ranks)?;
        piece.copies.reset(ranks.len())?;
        let first = piece.positions.start;
        let count = with_avx2(
            #[inline(always)]
            || find_copies(sought, ranks, first, &mut piece.copies),
        );
        piece.copies.truncate(count);
        Ok(())
    })
}

/// Fills the start of `copies` from `ranks`, which start at position `first`. Returns their count.
#[inline(always)]
fn find_copies(sought: &Subset, ranks: &[u32], first: u32, copies: &mut [[u32; 2]]) -> usize {
    let mut count = 0;
    for (position, &rank) in (first..).zip(ranks) {
        copies[count] = [rank, position];
        count += usize::from(sought.contains(rank));
    }

    for [word, _] in &mut copies[..count] {
        *word = sought.number_of(*word);
    }
    count
}

struct Scanning<'g, 'r, 's> {
    gatherer: &'g mut Gatherer<'r, 's>,
    unread: Range<u32>,
    piece_len: u32,
}

#[derive(Default)]
struct ScanPiece {
    positions: Range<u32>,
    /// The number and the position of each sought word there.
    copies: Buffer<[u32; 2]>,
}

impl Stage for Scanning<'_, '_, '_> {
    type Piece = ScanPiece;

    fn needs(&self) -> Needs {
        needs(self.piece_len)
    }

    fn fill(&mut self, piece: &mut ScanPiece, _is_idle: bool) -> Result<bool> {
        let end = self.unread.end.min(self.unread.start + self.piece_len);
        piece.positions = self.unread.start..end;
        self.unread.start = end;
        Ok(!piece.positions.is_empty())
    }

    fn finish(&mut self, piece: &mut ScanPiece) -> Result<Flow> {
        for &[word, position] in piece.copies.iter() {
            self.gatherer.offer(word, position);
        }
        Ok(if self.gatherer.wants_more() {
            Flow::Continue
        } else {
            Flow::Stop
        })
    }
}

/// What a round has done to the list.
#[derive(Clone, Copy)]
pub(super) struct Changes<'r> {
    slots: &'r [Slot],
    origins: &'r [Origin],
    sought: Sought<'r>,
}

/// Where the changed list goes.
pub(super) enum NewList<'n, 'a> {
    /// It is left to be summed up.
    Sorted(&'n mut Counts),
    Stream(&'n mut Writer<'a>),
}

/// Makes `new` from `old`, and gives back the memory of that as it goes.
pub(super) fn rewrite(host: Host, old: &List, changes: Changes, new: NewList) -> Result<()> {
    let mut rewriting = Rewriting {
        old,
        new,
        origins: changes.origins,
        next_position: 0,
        next_slot: 0,
        piece_len: piece_len(host.plan()),
    };
    host.run(&mut rewriting, |old_ranks: &mut Buffer<u32>, piece| {
        old.read(piece.positions.clone(), RUN_WORDS, old_ranks)?;
        piece.ranks.reset(old_ranks.len() + piece.slots.len())?;
        let changes = changes.part(piece.slots.clone());
        let len = changes.apply(piece.positions.clone(), old_ranks, &mut piece.ranks);
        piece.ranks.truncate(len);
        Ok(())
    })
}

impl<'r> Changes<'r> {
    pub(super) fn new(slots: &'r Slots, sought: Sought<'r>) -> Self {
        Self {
            slots: slots.slots(),
            origins: slots.origins(),
            sought,
        }
    }

    fn part(self, slots: Range<usize>) -> Self {
        Self {
            slots: &self.slots[slots.clone()],
            origins: &self.origins[slots],
            ..self
        }
    }

    /// Fills the start of `new` from the `old` ranks at `positions`, and returns how much. Both
    /// have `RUN_WORDS` to spare.
    fn apply(self, positions: Range<u32>, old: &[u32], new: &mut [u32]) -> usize {
        let mut taken = 0;
        let mut len = 0;

        for (slot, origin) in self.slots.iter().zip(self.origins) {
            // Copy the untouched words before the slot, and skip the slot's own old word.
            let at = (origin.position() - positions.start) as usize;
            copy_run(&old[taken..], at - taken, &mut new[len..]);
            len += at - taken;
            taken = at + usize::from(origin.is_old());

            // A deleted word is written too, and then overwritten, which spares a branch.
            new[len] = self.sought.rank_of(slot.word);
            len += usize::from(slot.survives());
        }

        let rest = &old[taken..positions.len()];
        new[len..len + rest.len()].copy_from_slice(rest);
        len + rest.len()
    }
}

/// Copies `len` ranks, and may overwrite `RUN_WORDS` after them.
#[inline(always)]
fn copy_run(from: &[u32], len: usize, to: &mut [u32]) {
    to[..RUN_WORDS].copy_from_slice(&from[..RUN_WORDS]);
    if len > RUN_WORDS {
        to[..len].copy_from_slice(&from[..len]);
    }
}

struct Rewriting<'w, 'o, 'a> {
    old: &'w List<'o>,
    new: NewList<'w, 'a>,
    origins: &'w [Origin],
    next_position: u32,
    next_slot: usize,
    piece_len: u32,
}

#[derive(Default)]
struct RewritePiece {
    /// A part of the old list, the slots that lie in it, and what they make of it.
    positions: Range<u32>,
    slots: Range<usize>,
    ranks: Buffer<u32>,
}

impl Stage for Rewriting<'_, '_, '_> {
    type Piece = RewritePiece;

    fn needs(&self) -> Needs {
        needs(self.piece_len)
    }

    fn fill(&mut self, piece: &mut RewritePiece, _is_idle: bool) -> Result<bool> {
        // A piece has up to `piece_len` old words, and as many slots.
        let mut end = self.old.len().min(self.next_position + self.piece_len);
        let origins = &self.origins[self.next_slot..];
        if let Some(one_too_many) = origins.get(self.piece_len as usize) {
            end = end.min(one_too_many.position());
        }

        // It gets the slots of its old words, and the new places up to and at its end.
        let origins = &origins[..origins.len().min(self.piece_len as usize)];
        let count =
            origins.partition_point(|origin| origin.position() + u32::from(origin.is_old()) <= end);

        piece.positions = self.next_position..end;
        piece.slots = self.next_slot..self.next_slot + count;
        self.next_position = end;
        self.next_slot += count;
        Ok(!piece.positions.is_empty() || count > 0)
    }

    fn finish(&mut self, piece: &mut RewritePiece) -> Result<Flow> {
        self.old.discard_before(piece.positions.end);
        match &mut self.new {
            NewList::Stream(writer) => writer.write(bytemuck::cast_slice(&piece.ranks))?,
            NewList::Sorted(counts) => counts.add_each_unsummed(&piece.ranks)?,
        }
        Ok(Flow::Continue)
    }
}
