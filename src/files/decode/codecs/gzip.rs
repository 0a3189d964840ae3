//! One member of a gzip file. Its window is too small to count against the budget.

use super::members::{Format, MemberStep};
use super::Step;
use crate::files::decode::error::DecodeError;
use flate2::{Decompress, FlushDecompress, Status};

/// The largest window that the format allows, which is 32 KiB.
const WINDOW_BITS: u8 = 15;

pub(super) struct Gzip;

impl Format for Gzip {
    const NAME: &'static str = "gzip";

    type Decoder = Decompress;

    fn new_decoder(&self) -> Decompress {
        Decompress::new_gzip(WINDOW_BITS)
    }

    fn decode(&self, decoder: &mut Decompress, input: &[u8], output: &mut [u8]) -> MemberStep {
        let read_before = decoder.total_in();
        let written_before = decoder.total_out();
        let status = decoder.decompress(input, output, FlushDecompress::None);
        let read = decoder.total_in() - read_before;
        let written = decoder.total_out() - written_before;

        let mut step = Step::new(read, written);
        if let Err(error) = &status {
            let detail = error.message().unwrap_or("bad data");
            step.fail(DecodeError::damaged(Self::NAME, detail));
        }

        let ends_member = matches!(status, Ok(Status::StreamEnd));
        MemberStep { step, ends_member }
    }
}
