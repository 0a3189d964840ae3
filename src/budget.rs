//! How `--memory` is shared between the process, a decoder's window and the solver.

use crate::size::MIB;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Arc;

/// What no solver counts: the program, its allocator and the decoders' buffers.
const OVERHEAD: u64 = 8 * MIB;
/// What a solver keeps whatever a window takes: enough to use the disk at a fair speed.
const LEAST_FOR_A_SOLVER: u64 = 6 * MIB;
/// The window of `zstd --long`. That of `xz -9` is half as large.
const MOST_FOR_WINDOW_BY_DEFAULT: u64 = 128 * MIB;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    bytes: u64,
    /// The user set this limit, so a window may not pass it.
    is_given: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Budget {
    pub(crate) const DEFAULT: Self = Self {
        bytes: 64 * MIB,
        is_given: false,
    };
    pub(crate) const LEAST: u64 = 16 * MIB;

    pub(crate) fn new(bytes: u64) -> Option<Self> {
        (bytes >= Self::LEAST).then_some(Self {
            bytes,
            is_given: true,
        })
    }

    /// For tests: one that leaves a solver `bytes`, however few, and any decoder its window.
    pub(crate) fn for_solver(bytes: usize) -> Self {
        Self {
            bytes: OVERHEAD + bytes as u64,
            is_given: false,
        }
    }

    pub(crate) fn bytes(self) -> u64 {
        self.bytes
    }

    /// How much of a decoder's window may fill within the budget.
    pub(crate) fn room_for_window(self) -> u64 {
        self.bytes.saturating_sub(OVERHEAD + LEAST_FOR_A_SOLVER)
    }

    /// How much of it may fill before the file is refused.
    pub(crate) fn most_for_window(self) -> u64 {
        if self.is_given {
            self.room_for_window()
        } else {
            MOST_FOR_WINDOW_BY_DEFAULT
        }
    }

    /// The least `--memory` that has room for all of `window`, in MiB.
    pub(crate) fn mib_for_window(window: u64) -> u64 {
        (window + OVERHEAD + LEAST_FOR_A_SOLVER).div_ceil(MIB)
    }

    /// What to say of a window that was let past the default budget.
    pub(crate) fn window_warning(self, decoder: &DecoderMemory) -> Option<String> {
        (!self.is_given && decoder.bytes() as u64 > self.room_for_window()).then(|| {
            let mib = self.bytes / MIB;
            format!("the compression window may take foxen past {mib}M; --memory sets a firm limit")
        })
    }

    /// The memory that a solver may hold now. It falls one read ahead of a window that is filling, so
    /// a solver asks again after each read. No window takes it below `LEAST_FOR_A_SOLVER`.
    pub(crate) fn allowance(self, decoder: &DecoderMemory) -> usize {
        // The sixteenth is for the gaps between the allocator's small blocks.
        let bytes = (self.bytes - OVERHEAD) - (self.bytes - OVERHEAD) / 16;
        let left = bytes
            .saturating_sub(decoder.bytes() as u64)
            .max(bytes.min(LEAST_FOR_A_SOLVER));
        left.min(isize::MAX as u64) as usize
    }
}

/// The most memory that a decoder's window may fill so far. It rises before the window does.
#[derive(Clone, Default)]
pub(crate) struct DecoderMemory(Arc<AtomicUsize>);

impl DecoderMemory {
    pub(crate) fn raise_to(&self, bytes: usize) {
        self.0.fetch_max(bytes, Ordering::Relaxed);
    }

    fn bytes(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}
