//! How `--memory` is shared between the process, a zstd window and ball's join.

use crate::size::MIB;

/// The program, its allocator and its buffers, with lines of the greatest length in them.
const OVERHEAD: u64 = 11 * MIB;
/// What ball needs to spill at a fair speed.
const LEAST_FOR_BALL: u64 = 3 * MIB;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget(u64);

impl Budget {
    pub(crate) const DEFAULT: Self = Self(64 * MIB);
    pub(crate) const LEAST: u64 = 16 * MIB;

    pub(crate) fn new(bytes: u64) -> Option<Self> {
        (bytes >= Self::LEAST).then_some(Self(bytes))
    }

    /// The largest zstd window. Ball sets it aside whole, since any later frame may claim it.
    pub(crate) fn window(self) -> u64 {
        (self.0 / 2).min(self.0 - OVERHEAD - LEAST_FOR_BALL)
    }

    /// The least `--memory` that allows `window`, in MiB.
    pub(crate) fn mib_for_window(window: u64) -> u64 {
        let window = window.div_ceil(MIB);
        (2 * window).max(window + (OVERHEAD + LEAST_FOR_BALL) / MIB)
    }

    pub(crate) fn for_ball(self, has_window: bool) -> usize {
        let bytes = self.0 - OVERHEAD - if has_window { self.window() } else { 0 };
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }
}
