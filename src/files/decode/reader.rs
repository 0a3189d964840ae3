//! One reader for every codec.
//!
//! The libraries' own readers may wait for input while they have text to give, or drop the text
//! before a fault. With those, fox could neither answer move by move nor stop at `Foxen`.

use super::codecs::{Codec, Supply};
use super::error::DecodeError;
use super::lookahead::Lookahead;
use crate::size::MIB;
use std::io::{self, Read};

/// The most text that one read decodes, and so the most that a window grows by between two reads.
pub(super) const MAX_DECODED_PER_READ: usize = MIB;

pub(super) struct CodecReader<R> {
    input: Lookahead<R>,
    /// Without one, the bytes are handed on unchanged.
    codec: Option<Box<dyn Codec>>,
    /// The codec filled its last output, so it may have more text without further input.
    may_hold_text: bool,
    /// Every read fails with this once the text before it has been handed out.
    fault: Option<DecodeError>,
}

impl<R: Read> CodecReader<R> {
    pub(super) fn new(input: Lookahead<R>, codec: Option<Box<dyn Codec>>) -> Self {
        Self {
            input,
            codec,
            may_hold_text: false,
            fault: None,
        }
    }

    pub(super) fn source(&self) -> &R {
        self.input.source()
    }

    pub(super) fn source_mut(&mut self) -> &mut R {
        self.input.source_mut()
    }

    /// Whether it changes no byte, and holds none.
    pub(super) fn is_bypassable(&self) -> bool {
        self.codec.is_none() && self.input.is_bypassable()
    }
}

impl<R: Read> Read for CodecReader<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let Some(codec) = &mut self.codec else {
            return self.input.read(output);
        };
        let len = output.len().min(MAX_DECODED_PER_READ);
        let output = &mut output[..len];

        loop {
            if let Some(fault) = &self.fault {
                return Err(fault.clone().into());
            }

            // The text that the codec holds comes first, since a read of the source may wait.
            let mut input: &[u8] = &[];
            if !self.may_hold_text {
                self.input.peek(|bytes| !bytes.is_empty())?;
                input = self.input.buffered();
            }
            let supply = if self.input.has_ended() {
                Supply::Ended
            } else {
                Supply::Open
            };

            let step = codec.decode(input, output, supply);
            self.input.consume(step.read);
            self.may_hold_text = step.written == output.len();
            self.fault = step.fault;

            let has_ended_well = supply == Supply::Ended && self.fault.is_none();
            if step.written > 0 || output.is_empty() || has_ended_well {
                return Ok(step.written);
            }
        }
    }
}
