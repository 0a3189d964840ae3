//! The recent text that zstd and xz keep. Only the part that is filled takes memory.

use super::error::DecodeError;
use super::reader::MAX_DECODED_PER_READ;
use crate::size::MIB;
use crate::solve::budget::{Budget, Ceiling, Origin};
use std::cell::Cell;
use std::rc::Rc;

/// The most memory that a decoder's window may fill so far. It rises before the window does.
#[derive(Clone, Default)]
pub(super) struct DecoderMemory(Rc<Cell<usize>>);

impl DecoderMemory {
    pub(super) fn raise_to(&self, bytes: usize) {
        self.0.set(self.bytes().max(bytes));
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.get()
    }
}

pub(super) struct Window {
    format: &'static str,
    budget: Budget,
    memory: DecoderMemory,
    size: usize,
    filled: usize,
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
        self.size = size.min(isize::MAX as u64) as usize;
        self.filled = 0;
    }

    pub(super) fn close(&mut self) {
        self.open(0);
    }

    pub(super) fn is_open(&self) -> bool {
        self.size > 0
    }

    /// Counts the text that was just decoded, and claims the memory for the next read's text.
    /// Fails if the filled part exceeds what the budget allows.
    pub(super) fn fill(&mut self, bytes: usize) -> Result<(), DecodeError> {
        self.filled = self.size.min(self.filled + bytes);
        let after_next_read = self.size.min(self.filled + MAX_DECODED_PER_READ);
        self.memory.raise_to(after_next_read);

        match self.budget.ceiling_for_window(self.filled) {
            Some(ceiling) => Err(self.too_large_for(ceiling)),
            None => Ok(()),
        }
    }

    fn too_large_for(&self, ceiling: Ceiling) -> DecodeError {
        let limit_and_remedy = match ceiling.origin() {
            Origin::Given => {
                let enough = Budget::for_window(self.size).div_ceil(MIB);
                format!("the memory limit; give --memory {enough}M")
            }
            _ => format!("{ceiling}; decompress it first, or {}", ceiling.remedy()),
        };
        DecodeError::WindowTooLarge {
            format: self.format,
            mib: self.size.div_ceil(MIB),
            limit_and_remedy,
        }
    }
}
