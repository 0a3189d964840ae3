//! One reader for every library's decoder. Theirs may wait for input while they have text to give,
//! or drop the text before a fault, and fox could then neither converse nor stop at `Foxen`.

use super::error::DecodeError;
use std::io::{self, ErrorKind, Read};

const READ_SIZE: usize = 1 << 16;
/// The most text that one read decodes, and so the most that a window grows by between two reads.
pub(super) const MOST_AT_ONCE: usize = 1 << 20;

/// Decodes from the input to the output. The flag says that the input is over, and if that is too
/// early it must fail. Returns the bytes read and written, and the fault that follows them.
pub(crate) type Codec = Box<dyn FnMut(&[u8], &mut [u8], bool) -> (usize, usize, Fault)>;
pub(super) type Fault = Option<DecodeError>;

pub(super) struct Pump<R> {
    pub source: R,
    /// With none, the bytes pass unchanged.
    pub codec: Option<Codec>,
    /// `input[taken..]` is read and not yet decoded.
    input: Vec<u8>,
    taken: usize,
    has_ended: bool,
    /// The codec filled its last output, so it may have more without further input.
    is_behind: bool,
    fault: Fault,
}

impl<R: Read> Pump<R> {
    pub(super) fn new(source: R) -> Self {
        let (input, codec, fault) = (Vec::new(), None, None);
        Self {
            source,
            codec,
            input,
            taken: 0,
            has_ended: false,
            is_behind: false,
            fault,
        }
    }

    /// Whether it changes no byte, and holds none.
    pub(super) fn is_bypassable(&self) -> bool {
        self.codec.is_none() && self.taken == self.input.len() && !self.has_ended
    }

    /// The bytes that come next, once they are `enough` or there are no more.
    pub(super) fn peek(&mut self, enough: fn(&[u8]) -> bool) -> io::Result<&[u8]> {
        while !self.has_ended && !enough(&self.input[self.taken..]) {
            self.input.drain(..std::mem::take(&mut self.taken));
            let held = self.input.len();
            self.input.resize(READ_SIZE, 0);
            let outcome = self.source.read(&mut self.input[held..]);
            self.input.truncate(held + outcome.as_ref().unwrap_or(&0));
            match outcome {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                outcome => self.has_ended = outcome? == 0,
            }
        }
        Ok(&self.input[self.taken..])
    }
}

impl<R: Read> Read for Pump<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = if self.codec.is_some() {
            buffer.len().min(MOST_AT_ONCE)
        } else {
            buffer.len()
        };
        let buffer = &mut buffer[..most];
        while self.fault.is_none() {
            if self.codec.is_some() && !self.is_behind {
                self.peek(|input| !input.is_empty())?;
            }
            let mut input = &self.input[self.taken..];
            let is_over = self.has_ended && input.is_empty();
            let (read, written, fault) = match &mut self.codec {
                Some(codec) => codec(if self.is_behind { &[] } else { input }, buffer, is_over),
                None if input.is_empty() && !is_over => return self.source.read(buffer),
                None => input.read(buffer).map(|count| (count, count, None))?,
            };
            self.taken += read;
            (self.is_behind, self.fault) = (written == buffer.len(), fault);
            if written > 0 || buffer.is_empty() || is_over && self.fault.is_none() {
                return Ok(written);
            }
        }
        self.fault.clone().map_or(Ok(0), |fault| Err(fault.into()))
    }
}
