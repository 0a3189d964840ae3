//! The zstd decoder.
//!
//! It is given no more input than it asks for. So a frame's header is seen before its window is
//! allocated, and the frame's text is handed out before its checksum is checked.

use super::{Codec, Step, Supply};
use crate::files::decode::error::DecodeError;
use crate::files::decode::window::{DecoderMemory, Window};
use crate::solve::budget::Budget;
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode::{
    ZSTD_error_dictionary_wrong, ZSTD_error_memory_allocation,
};
use zstd::zstd_safe::{self, DCtx, DParameter, ErrorCode, FrameHeaderStatus, InBuffer, OutBuffer};

const NAME: &str = "zstd";
/// The largest window that the library allows, as a power of two.
const MAX_WINDOW_LOG: u32 = if usize::BITS == 64 { 31 } else { 30 };
/// The longest frame header that the format allows.
const MAX_HEADER_BYTES: usize = 18;

pub(super) struct Zstd {
    decoder: DCtx<'static>,
    /// How much input the decoder has asked for. It is 0 between frames.
    wanted_bytes: usize,
    /// What has been seen of the current frame's header.
    header: Vec<u8>,
    window: Window,
}

impl Zstd {
    pub(super) fn new(budget: Budget, memory: DecoderMemory) -> Result<Self, DecodeError> {
        let mut decoder = DCtx::try_create().ok_or(DecodeError::OutOfMemory(NAME))?;
        let max_window = DParameter::WindowLogMax(MAX_WINDOW_LOG);
        decoder.set_parameter(max_window).map_err(error_of)?;

        Ok(Self {
            decoder,
            wanted_bytes: 0,
            header: Vec::new(),
            window: Window::new(NAME, budget, memory),
        })
    }

    fn is_between_frames(&self) -> bool {
        self.wanted_bytes == 0
    }

    /// Adds `input` to the frame's header, and opens the window once the header is complete.
    fn read_header(&mut self, input: &[u8]) {
        let room = MAX_HEADER_BYTES - self.header.len();
        self.header.extend(input.iter().take(room));

        if let Ok(FrameHeaderStatus::Complete(frame)) = zstd_safe::get_frame_header(&self.header) {
            self.window.open(frame.windowSize.min(1 << MAX_WINDOW_LOG));
        }
    }
}

impl Codec for Zstd {
    fn decode(&mut self, input: &[u8], output: &mut [u8], supply: Supply) -> Step {
        if self.is_between_frames() {
            if input.is_empty() {
                return Step::default();
            }
            self.header.clear();
            self.window.close();
        }

        // One byte starts a frame, and the decoder then asks for the rest of the header.
        let len = input.len().min(self.wanted_bytes.max(1));
        let input = &input[..len];
        if !self.window.is_open() {
            self.read_header(input);
        }

        let mut input = InBuffer::around(input);
        let mut output = OutBuffer::around(output);
        let outcome = self.decoder.decompress_stream(&mut output, &mut input);

        let mut step = Step::new(input.pos() as u64, output.pos() as u64);
        match outcome {
            Ok(wanted_bytes) => self.wanted_bytes = wanted_bytes,
            Err(code) => step.fail(error_of(code)),
        }
        if !self.is_between_frames() {
            step.fail_if_cut_short(NAME, supply);
        }
        if let Err(too_large) = self.window.fill(step.written) {
            step.fail(too_large);
        }
        step
    }
}

fn error_of(code: ErrorCode) -> DecodeError {
    if zstd_safe::is_error_kind(code, ZSTD_error_dictionary_wrong) {
        DecodeError::NeedsDictionary
    } else if zstd_safe::is_error_kind(code, ZSTD_error_memory_allocation) {
        DecodeError::OutOfMemory(NAME)
    } else {
        DecodeError::damaged(NAME, zstd_safe::get_error_name(code))
    }
}
