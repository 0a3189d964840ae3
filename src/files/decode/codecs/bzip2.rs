//! One member of a bzip2 file, whose header says how much memory its decoder needs.

use super::members::{Format, MemberStep};
use super::Step;
use crate::files::decode::error::DecodeError;
use crate::files::decode::window::DecoderMemory;
use crate::size::MIB;
use crate::solve::budget::Budget;
use bzip2::{Decompress, Status};

/// A member starts with `BZh` and a digit, its level. Its blocks have 100,000 bytes for each level.
const LEVEL_OFFSET: u64 = 3;
/// The decoder's tables take 4 bytes for each byte of a block.
const FAST_BYTES_PER_LEVEL: usize = 400_000;
/// In a slower mode they take 2.5.
const SMALL_BYTES_PER_LEVEL: usize = 250_000;
/// This holds the fast tables of the highest level.
const MIN_ROOM_FOR_FAST_MODE: usize = 4 * MIB;

pub(super) struct Bzip2 {
    uses_small_mode: bool,
    memory: DecoderMemory,
}

impl Bzip2 {
    pub(super) fn new(budget: Budget, memory: DecoderMemory) -> Self {
        Self {
            uses_small_mode: budget.room_for_window() < MIN_ROOM_FOR_FAST_MODE,
            memory,
        }
    }

    fn table_bytes(&self, level: usize) -> usize {
        if self.uses_small_mode {
            level * SMALL_BYTES_PER_LEVEL
        } else {
            level * FAST_BYTES_PER_LEVEL
        }
    }
}

impl Format for Bzip2 {
    const NAME: &'static str = "bzip2";

    type Decoder = Decompress;

    fn new_decoder(&self) -> Decompress {
        Decompress::new(self.uses_small_mode)
    }

    fn decode(&self, decoder: &mut Decompress, input: &[u8], output: &mut [u8]) -> MemberStep {
        let read_before = decoder.total_in();
        let written_before = decoder.total_out();
        if let Some(level) = level_in(input, read_before) {
            self.memory.raise_to(self.table_bytes(level));
        }

        let status = decoder.decompress(input, output);
        let read = decoder.total_in() - read_before;
        let written = decoder.total_out() - written_before;

        let mut step = Step::new(read, written);
        match status {
            Ok(Status::MemNeeded) => step.fail(DecodeError::OutOfMemory(Self::NAME)),
            Ok(_) => {}
            Err(error) => step.fail(DecodeError::damaged(Self::NAME, error)),
        }

        let ends_member = status == Ok(Status::StreamEnd);
        MemberStep { step, ends_member }
    }
}

/// The member's level, if it lies in `input`, which starts `offset` bytes into the member.
fn level_in(input: &[u8], offset: u64) -> Option<usize> {
    let index = LEVEL_OFFSET.checked_sub(offset)?;
    match input.get(index as usize)? {
        digit @ b'1'..=b'9' => Some(usize::from(digit - b'0')),
        _ => None,
    }
}
