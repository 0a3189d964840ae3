//! Each library's decoder behind one interface, with its memory held to the budget.

mod bzip2;
mod gzip;
mod members;
mod utf16;
mod xz;
mod zstd;

pub(super) use self::utf16::Utf16;

use self::bzip2::Bzip2;
use self::gzip::Gzip;
use self::members::Members;
use self::xz::Xz;
use self::zstd::Zstd;
use super::error::DecodeError;
use super::window::DecoderMemory;
use crate::solve::budget::Budget;

pub(super) trait Codec {
    /// Decodes from `input` to `output`. It must report a fault if the input has ended too early.
    fn decode(&mut self, input: &[u8], output: &mut [u8], supply: Supply) -> Step;
}

/// Whether a codec may be given more input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Supply {
    Open,
    /// The source has ended, and the codec has read all of it.
    Ended,
}

/// What one call of a codec has done.
#[derive(Default)]
pub(super) struct Step {
    pub read: usize,
    pub written: usize,
    /// It comes after the bytes that were written, which are still good.
    pub fault: Option<DecodeError>,
}

impl Step {
    fn new(read: u64, written: u64) -> Self {
        Self {
            read: read as usize,
            written: written as usize,
            fault: None,
        }
    }

    /// Only the first fault of a step is kept.
    fn fail(&mut self, fault: DecodeError) {
        self.fault.get_or_insert(fault);
    }

    /// For a decoder that is not finished: fails if it has run out of both input and text.
    fn fail_if_cut_short(&mut self, format: &'static str, supply: Supply) {
        if supply == Supply::Ended && self.written == 0 {
            self.fail(DecodeError::damaged(format, "it ends too early"));
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    /// The codec keeps `memory` up to date.
    pub(super) fn codec(
        self,
        budget: Budget,
        memory: DecoderMemory,
    ) -> Result<Box<dyn Codec>, DecodeError> {
        Ok(match self {
            Self::Gzip => Box::new(Members::new(Gzip)),
            Self::Bzip2 => Box::new(Members::new(Bzip2::new(budget, memory))),
            Self::Xz => Box::new(Xz::new(budget, memory)?),
            Self::Zstd => Box::new(Zstd::new(budget, memory)?),
        })
    }
}
