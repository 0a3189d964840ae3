//! The list between two rounds.

use super::counts::Counts;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::pile::Pile;
use crate::solve::quest::step::Step;
use std::ops::Range;

const RANK_BYTES: u64 = size_of::<u32>() as u64;

pub(super) enum List<'a> {
    Sorted(Counts),
    /// Its ranks in order, in memory or on disk.
    Stream(Pile<'a>),
}

impl List<'_> {
    pub(super) fn len(&self) -> u32 {
        match self {
            Self::Sorted(counts) => counts.total(),
            Self::Stream(pile) => (pile.len() / RANK_BYTES) as u32,
        }
    }

    /// Fills `ranks` with those at `positions`, and `slack` more that hold any value.
    pub(super) fn read(
        &self,
        positions: Range<u32>,
        slack: usize,
        ranks: &mut Buffer<u32>,
    ) -> Result<()> {
        let len = positions.len();
        ranks.reset(len + slack.max(Counts::SLACK))?;
        match self {
            Self::Sorted(counts) => counts.read(positions, ranks),
            Self::Stream(pile) => {
                let offset = u64::from(positions.start) * RANK_BYTES;
                pile.read(offset, bytemuck::cast_slice_mut(&mut ranks[..len]))?;
            }
        }
        ranks.truncate(len + slack);
        Ok(())
    }

    /// Starts to bring what `step` will need into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, step: Option<&Step>) {
        if let (Self::Sorted(counts), Some(step)) = (self, step) {
            counts.prefetch(step.word());
            counts.prefetch(step.second_word());
        }
    }

    /// Gives back what lies before `position`, which nobody will read again.
    pub(super) fn discard_before(&self, position: u32) {
        if let Self::Stream(pile) = self {
            pile.discard_before(u64::from(position) * RANK_BYTES);
        }
    }
}
