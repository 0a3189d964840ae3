//! How `--memory` is shared between the process, a decoder's window and the solver.

use crate::size::MIB;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Arc;

/// The program, its allocator and its buffers, with lines of the greatest length in them.
const OVERHEAD: u64 = 9 * MIB;
/// What ball needs to spill at a fair speed.
const LEAST_FOR_BALL: u64 = 5 * MIB;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget(u64);

impl Budget {
    pub(crate) const DEFAULT: Self = Self(64 * MIB);
    pub(crate) const LEAST: u64 = 16 * MIB;

    pub(crate) fn new(bytes: u64) -> Option<Self> {
        (bytes >= Self::LEAST).then_some(Self(bytes))
    }

    pub(crate) fn bytes(self) -> u64 {
        self.0
    }

    /// The largest zstd or xz window.
    pub(crate) fn window(self) -> u64 {
        (self.0 / 2).min(self.0 - OVERHEAD - LEAST_FOR_BALL)
    }

    /// The least `--memory` that allows `window`, in MiB.
    pub(crate) fn mib_for_window(window: u64) -> u64 {
        let window = window.div_ceil(MIB);
        (2 * window).max(window + (OVERHEAD + LEAST_FOR_BALL) / MIB)
    }

    /// What is left for a solver, while `decoder` says what a window takes.
    pub(crate) fn allowance(self, decoder: DecoderMemory) -> Allowance {
        Allowance { bytes: usize::try_from(self.0 - OVERHEAD).unwrap_or(usize::MAX), decoder }
    }
}

/// The most memory that a decoder's window may fill so far. It rises before the window does.
#[derive(Clone, Default)]
pub(crate) struct DecoderMemory(Arc<AtomicUsize>);

impl DecoderMemory {
    pub(crate) fn raise_to(&self, bytes: usize) {
        self.0.fetch_max(bytes, Ordering::Relaxed);
    }
}

/// The memory that a solver may hold. It falls when a later frame claims a larger window, so a
/// solver asks again after each read.
#[derive(Clone)]
pub(crate) struct Allowance {
    bytes: usize,
    decoder: DecoderMemory,
}

impl Allowance {
    pub(crate) fn fixed(bytes: usize) -> Self {
        Self { bytes, decoder: DecoderMemory::default() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes.saturating_sub(self.decoder.0.load(Ordering::Relaxed))
    }
}
