//! From UTF-16 to UTF-8. A broken character is an error, since a replacement character could make
//! two different names equal.

use super::{Codec, Step, Supply};
use crate::files::decode::error::DecodeError;
use crate::solve::input::chunk::CTRL_Z;
use encoding_rs::{Decoder, DecoderResult, Encoding};

pub(crate) struct Utf16 {
    /// It may not be called again once it has been told that the input has ended.
    decoder: Option<Decoder>,
    last_byte_read: Option<u8>,
}

impl Utf16 {
    pub(crate) fn new(encoding: &'static Encoding) -> Self {
        Self {
            decoder: Some(encoding.new_decoder_without_bom_handling()),
            last_byte_read: None,
        }
    }
}

impl Codec for Utf16 {
    fn decode(&mut self, input: &[u8], output: &mut [u8], supply: Supply) -> Step {
        let Some(decoder) = &mut self.decoder else {
            return Step::default();
        };

        let is_last = supply == Supply::Ended;
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(input, output, is_last);
        if is_last {
            self.decoder = None;
        }
        if let Some(&byte) = input[..read].last() {
            self.last_byte_read = Some(byte);
        }

        let mut step = Step::new(read as u64, written as u64);
        match result {
            // DOS tools append their Ctrl-Z as one byte.
            DecoderResult::Malformed(1, _) if self.last_byte_read == Some(CTRL_Z) => {}
            DecoderResult::Malformed(..) => step.fail(DecodeError::BrokenUtf16),
            DecoderResult::InputEmpty | DecoderResult::OutputFull => {}
        }
        step
    }
}
