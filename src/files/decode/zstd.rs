//! zstd, frame after frame, with each frame's window held to the memory budget.

use super::error::{damaged, DecodeError};
use super::sniff::Sniffed;
use crate::budget::{Budget, DecoderMemory};
use crate::size::MIB;
use std::io::{self, BufRead, Read};
use zstd::stream::raw::{DParameter, Decoder, Operation};

const MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";
/// The magic number and the byte that describes the rest of the header.
const HEADER_START: usize = 5;
const MAX_HEADER: usize = 18;
const MAX_WINDOW_LOG: u32 = if usize::BITS == 64 { 31 } else { 30 };

/// Whether a frame comes next. Some writers open with a skippable one.
pub(crate) fn is_next(source: &mut Sniffed<impl Read>) -> io::Result<bool> {
    for first in 0x50..=0x5F {
        if source.starts_with(&[first, 0x2A, 0x4D, 0x18])? {
            return Ok(true);
        }
    }
    source.starts_with(MAGIC)
}

pub(crate) struct Zstd<R> {
    source: R,
    decoder: Decoder<'static>,
    budget: Budget,
    memory: DecoderMemory,
    /// The first bytes of the frame at hand. Empty between frames.
    header: Vec<u8>,
    /// The decoder gets no more than it asks for, so a frame's text is out before its checksum
    /// is judged, and its header is seen before its window is allocated.
    wanted: usize,
    /// The last call filled its buffer, so the decoder may have more without further input.
    is_behind: bool,
}

impl<R: BufRead> Zstd<R> {
    pub(crate) fn new(source: R, budget: Budget, memory: DecoderMemory) -> io::Result<Self> {
        let mut decoder = Decoder::new()?;
        decoder.set_parameter(DParameter::WindowLogMax(MAX_WINDOW_LOG))?;
        Ok(Self {
            source,
            decoder,
            budget,
            memory,
            header: Vec::new(),
            wanted: HEADER_START,
            is_behind: false,
        })
    }
}

impl<R: BufRead> Read for Zstd<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !buffer.is_empty() {
            let input = if self.is_behind { &[] } else { self.source.fill_buf()? };
            if input.is_empty() && !self.is_behind {
                return if self.header.is_empty() {
                    Ok(0)
                } else {
                    Err(damaged("zstd", &"it ends in a frame"))
                };
            }
            let input = &input[..input.len().min(self.wanted)];
            self.header.extend(input.iter().take(MAX_HEADER - self.header.len()));
            if let Some(window) = window(&self.header) {
                if window > self.budget.window() {
                    return Err(too_large(window));
                }
                self.memory.raise_to(window as usize);
            }
            let step = self
                .decoder
                .run_on_buffers(input, buffer)
                .map_err(|error| damaged("zstd", &error))?;
            self.source.consume(step.bytes_read);
            self.wanted = step.remaining;
            self.is_behind = step.remaining > 0 && step.bytes_written == buffer.len();
            if step.remaining == 0 {
                self.header.clear();
                self.wanted = HEADER_START;
            }
            if step.bytes_written > 0 {
                return Ok(step.bytes_written);
            }
        }
        Ok(0)
    }
}

/// The window of a frame, once enough of its header is there (RFC 8878, section 3.1.1.1).
fn window(header: &[u8]) -> Option<u64> {
    let (&descriptor, rest) = header.strip_prefix(MAGIC)?.split_first()?;
    let is_single_segment = descriptor & 0x20 != 0;
    if !is_single_segment {
        let (exponent, eighths) = (rest.first()? >> 3, rest.first()? & 7);
        return Some(u64::from(8 + eighths) << (7 + exponent));
    }
    // The window is then the content's size, which follows the dictionary's id.
    let id_bytes = [0, 1, 2, 4][usize::from(descriptor & 3)];
    let size = rest.get(id_bytes..id_bytes + (1 << (descriptor >> 6)))?;
    Some(size.iter().rev().fold(0, |size, &byte| size << 8 | u64::from(byte)))
}

fn too_large(window: u64) -> io::Error {
    if window > 1 << MAX_WINDOW_LOG {
        return damaged("zstd", &"it claims a larger window than zstd can have");
    }
    let (mib, enough) = (window.div_ceil(MIB), Budget::mib_for_window(window));
    DecodeError::WindowTooLarge { mib, enough }.into()
}
