//! How much memory the rounds of a stretch take.

use super::arena::Unit;
use super::counts::{Counts, CROWDED};
use super::edits::Edit;
use super::passes;
use super::slots::{Origin, Slot};
use super::subset::Subset;
use crate::size::MIB;
use crate::solve::buffer::{fitting, footprint};
use crate::solve::memory::Memory;
use crate::solve::plan::Plan;
use crate::solve::quest::log::Summary;
use crate::solve::quest::step::Step;

const SLOT_BYTES: usize = size_of::<Slot>() + size_of::<Origin>();
const EDIT_BYTES: usize = size_of::<Edit>() + SLOT_BYTES;
/// A sought word has a rank, a count and the top of a heap.
const LOOK_UP_BYTES: usize = 3 * size_of::<u32>() + SLOT_BYTES;
/// No step takes more.
pub(super) const SWAP_BYTES: usize = size_of::<Step>() + 2 * LOOK_UP_BYTES;
/// Each of a round's seven arrays is rounded up, and may have a spare entry.
pub(super) const ROUNDING_BYTES: usize = 7 * 2 * size_of::<Unit>();

/// The bounds on a round's bytes for each word of the list. At the minimum, the two passes cost a
/// step about as much as all its other work. Above the maximum, cache misses cost what they save.
const MIN_BYTES_PER_WORD: usize = 1;
const MAX_BYTES_PER_WORD: usize = 12;
/// To give a round this many, it is worth moving the stored blocks to disk.
const FAIR_BYTES_PER_WORD: usize = 3;
/// A pass over this many ranks costs about as much as one over a word.
const RANKS_PER_WORD: usize = 8;
/// It keeps the words that a round seeks under 2^26.
const MAX_ROUND_BYTES: usize = 2000 * MIB;
/// This fraction of the free memory is left to further threads.
const THREADS_DIVISOR: usize = 8;

/// The memory that `step` takes in a round.
#[inline(always)]
pub(super) fn bytes_of(step: Step) -> usize {
    size_of::<Step>()
        + usize::from(step.is_edit()) * EDIT_BYTES
        + step.look_up_count() * LOOK_UP_BYTES
}

/// The minimum memory of a round, for a `log` whose list has up to `peak_len` words.
pub(crate) fn min_round_bytes(log: Summary, peak_len: usize) -> usize {
    usable(log, peak_len * MIN_BYTES_PER_WORD)
}

/// About `bytes`, but with room for one step, and for no more than `log` has.
fn usable(log: Summary, bytes: usize) -> usize {
    let of_all_steps = (log.steps() * SWAP_BYTES as u64).min(MAX_ROUND_BYTES as u64);
    bytes
        .min(of_all_steps as usize + ROUNDING_BYTES)
        .max(SWAP_BYTES + ROUNDING_BYTES)
}

/// How large a stretch is.
#[derive(Clone, Copy)]
pub(crate) struct Dimensions {
    log: Summary,
    /// The greatest length of its list.
    peak_len: usize,
    ranks: usize,
}

impl Dimensions {
    pub(crate) fn new(log: Summary, peak_len: usize, ranks: usize) -> Self {
        Self {
            log,
            peak_len,
            ranks,
        }
    }

    pub(super) fn ranks(self) -> usize {
        self.ranks
    }

    /// How many ranks can ever have `CROWDED` copies in the list.
    pub(super) fn max_crowded(self) -> usize {
        let repeats = self.log.max_names().saturating_sub(self.ranks as u64);
        let of_repeats = repeats / u64::from(CROWDED - 1);
        let of_copies = self.log.copies() / u64::from(CROWDED);
        of_repeats.min(of_copies).min(self.ranks as u64) as usize
    }

    /// The memory of reading the log.
    pub(super) fn log_bytes(self, plan: Plan) -> usize {
        self.log.chunk_bytes() + plan.list_piece_bytes()
    }

    /// The memory that is enough to play it, whatever steps are added, in the shortest rounds.
    pub(crate) fn sufficient_bytes(self, plan: Plan) -> usize {
        let round_bytes = footprint(self.words_per_pass() * MIN_BYTES_PER_WORD);
        Counts::bytes_for(self.ranks, self.max_crowded())
            .saturating_add(Subset::bytes_for(self.ranks))
            .saturating_add(round_bytes)
            .saturating_add(self.log_bytes(plan) + passes::bytes_for(plan))
    }

    /// The cost of a pass, in words: those of the list, and a share for the tables of all the
    /// ranks.
    fn words_per_pass(self) -> usize {
        self.peak_len + self.ranks / RANKS_PER_WORD
    }

    /// The memory of the list, with rounds of `round_bytes`.
    pub(super) fn bytes_with_round(self, round_bytes: usize) -> usize {
        let mut bytes = footprint(round_bytes);
        if self.log.sorts() {
            bytes = bytes.saturating_add(Counts::bytes_for(self.ranks, self.max_crowded()));
        }
        if self.log.looks_up() {
            bytes = bytes.saturating_add(Subset::bytes_for(self.ranks));
        }
        bytes
    }

    /// The size of a round, by what `memory` has room for.
    pub(super) fn round_bytes(self, memory: &Memory) -> usize {
        let plan = memory.plan();
        let others = self
            .bytes_with_round(0)
            .saturating_add(passes::bytes_for(plan));
        let round_within = |free: usize| {
            let left = free.saturating_sub(others);
            fitting(left - left / THREADS_DIVISOR)
        };
        let size_at = |bytes_per_word| self.words_per_pass().saturating_mul(bytes_per_word);

        // It takes what is spare, or drives the blocks to disk for a fair size.
        let fair = round_within(memory.room()).min(size_at(FAIR_BYTES_PER_WORD));
        let available = round_within(memory.spare()).max(fair);

        // It takes no more than is of use. It takes its minimum even if that exceeds the budget.
        let wanted = plan.small_round_bytes().max(size_at(MAX_BYTES_PER_WORD));
        usable(
            self.log,
            available.clamp(size_at(MIN_BYTES_PER_WORD), wanted),
        )
    }
}
