//! The recent text that zstd and xz keep. Only the part that is filled takes memory.

use super::error::DecodeError;
use super::pump::{Fault, MOST_AT_ONCE};
use crate::budget::{Budget, DecoderMemory};
use crate::size::MIB;

pub(super) struct Window {
    format: &'static str,
    budget: Budget,
    memory: DecoderMemory,
    size: u64,
    filled: u64,
}

impl Window {
    pub(super) fn new(format: &'static str, budget: Budget, memory: DecoderMemory) -> Self {
        Self {
            format,
            budget,
            memory,
            size: 0,
            filled: 0,
        }
    }

    /// Starts an empty window of `size` bytes.
    pub(super) fn open(&mut self, size: u64) {
        (self.size, self.filled) = (size, 0);
    }

    pub(super) fn is_open(&self) -> bool {
        self.size > 0
    }

    /// Counts the text that was just decoded, and claims the memory for the next read's.
    pub(super) fn fill(&mut self, bytes: usize) -> Fault {
        self.filled = self.size.min(self.filled + bytes as u64);
        self.memory
            .raise_to(self.size.min(self.filled + MOST_AT_ONCE as u64) as usize);
        (self.filled > self.budget.most_for_window()).then(|| DecodeError::WindowTooLarge {
            format: self.format,
            mib: self.size.div_ceil(MIB),
            enough: Budget::mib_for_window(self.size),
        })
    }
}
