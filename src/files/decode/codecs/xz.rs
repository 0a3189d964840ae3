//! The xz decoder.
//!
//! liblzma does not say how large a window is. So it starts with a memory limit of one byte, and
//! stops whenever it needs a larger window. The limits that it then refuses reveal the size.

use super::{Codec, Step, Supply};
use crate::files::decode::error::DecodeError;
use crate::files::decode::window::{DecoderMemory, Window};
use crate::size::MIB;
use crate::solve::budget::Budget;
use liblzma::stream::{Action, Error, Status, Stream, CONCATENATED};

const NAME: &str = "xz";
/// The memory limit is raised in steps of this size.
const LIMIT_STEP_BYTES: u64 = MIB as u64 / 4;
/// That is 8 GiB, twice the largest window that the format allows.
const MAX_LIMIT_STEPS: u64 = 1 << 15;

pub(super) struct Xz {
    decoder: Stream,
    window: Window,
}

impl Xz {
    pub(super) fn new(budget: Budget, memory: DecoderMemory) -> Result<Self, DecodeError> {
        let Ok(decoder) = Stream::new_stream_decoder(1, CONCATENATED) else {
            return Err(DecodeError::OutOfMemory(NAME));
        };
        let window = Window::new(NAME, budget, memory);
        Ok(Self { decoder, window })
    }

    /// Raises the decoder's limit until it accepts one, and returns the last that it refused.
    fn raise_memory_limit(&mut self) -> u64 {
        let mut refused = 0;
        for steps in 1..MAX_LIMIT_STEPS {
            let limit = steps * LIMIT_STEP_BYTES;
            if self.decoder.set_memlimit(limit).is_ok() {
                break;
            }
            refused = limit;
        }
        refused
    }
}

impl Codec for Xz {
    fn decode(&mut self, input: &[u8], output: &mut [u8], supply: Supply) -> Step {
        let action = match supply {
            Supply::Open => Action::Run,
            Supply::Ended => Action::Finish,
        };

        let read_before = self.decoder.total_in();
        let written_before = self.decoder.total_out();
        let status = self.decoder.process(input, output, action);
        let read = self.decoder.total_in() - read_before;
        let written = self.decoder.total_out() - written_before;

        // The text belongs to the current window, so it is counted before another is opened.
        let mut step = Step::new(read, written);
        let filled = self.window.fill(step.written);

        match status {
            Ok(Status::StreamEnd) => {}
            Ok(_) => step.fail_if_cut_short(NAME, supply),
            Err(Error::MemLimit) => {
                let size = self.raise_memory_limit();
                self.window.open(size);
                if let Err(too_large) = self.window.fill(0) {
                    step.fail(too_large);
                }
            }
            Err(Error::Mem) => step.fail(DecodeError::OutOfMemory(NAME)),
            Err(error) => step.fail(DecodeError::damaged(NAME, error)),
        }
        if let Err(too_large) = filled {
            step.fail(too_large);
        }
        step
    }
}
