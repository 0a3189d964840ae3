//! Any number of byte streams in one temporary file that has no name, and so outlives nothing.
//!
//! A stream is a chain of equal blocks, each of which starts with the place of the next. It is
//! written once and read once, and the blocks that were read are used again.

use super::super::progress::Progress;
use crate::failure::{printable, Failure, Status};
use crate::solve::error::{Error, Result};
use crate::solve::key::copy;
use crate::solve::simd::prefetch;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const LINK: usize = size_of::<u64>();
/// Blocks freed beyond this many are forgotten, which bounds the memory of the list.
const MAX_FREE: usize = 1 << 14;
/// With 256 streams in turn, the processor's own prefetching loses track.
const AHEAD: usize = 128;

pub struct Store {
    file: File,
    block: usize,
    space: Mutex<Space>,
    progress: Progress,
}

#[derive(Default)]
struct Space {
    end: u64,
    free: Vec<u64>,
}

fn failed(error: io::Error) -> Error {
    let folder = printable(std::env::temp_dir());
    let advice = "set TMPDIR to a folder with room, or raise --memory";
    let message = format!("cannot use a temporary file in {folder}: {error}; {advice}");
    Error::Write(Failure::new(Status::Io, message).into_io())
}

impl Store {
    pub fn new(block: usize, progress: &Progress) -> Result<Self> {
        let file = tempfile::tempfile().map_err(failed)?;
        Ok(Self { file, block, space: Mutex::default(), progress: progress.clone() })
    }

    fn space(&self) -> MutexGuard<'_, Space> {
        self.space.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn allocate(&self) -> u64 {
        let Space { end, free } = &mut *self.space();
        free.pop().unwrap_or_else(|| std::mem::replace(end, *end + self.block as u64))
    }

    fn write(&self, at: u64, bytes: &[u8]) -> io::Result<()> {
        self.progress.add_work(bytes.len() as u64);
        (&self.file).seek(SeekFrom::Start(at))?;
        (&self.file).write_all(bytes)
    }

    /// Reads a block, and frees it.
    fn take(&self, at: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.progress.advance(bytes.len() as u64);
        let free = &mut self.space().free;
        if free.len() < MAX_FREE {
            free.push(at);
        }
        (&self.file).seek(SeekFrom::Start(at))?;
        (&self.file).read_exact(bytes)
    }
}

/// A stream that is written and not yet read.
pub struct Stream {
    pub store: Arc<Store>,
    first: u64,
    /// Links included.
    bytes: u64,
}

pub struct Writer {
    stream: Stream,
    /// `buffer[..filled]` is bound for the block at `place`.
    buffer: Box<[u8]>,
    filled: usize,
    place: u64,
}

impl Writer {
    pub fn new(store: &Arc<Store>) -> Self {
        let place = store.allocate();
        let stream = Stream { store: Arc::clone(store), first: place, bytes: 0 };
        Self { stream, buffer: vec![0; store.block].into(), filled: LINK, place }
    }

    #[inline(always)]
    pub fn byte(&mut self, byte: u8) -> Result<()> {
        if self.filled == self.buffer.len() {
            self.next_block()?;
        }
        self.buffer[self.filled] = byte;
        self.filled += 1;
        Ok(())
    }

    /// Seven bits to a byte, the lowest first.
    #[inline(always)]
    pub fn number(&mut self, mut number: u64) -> Result<()> {
        while number >= 0x80 {
            self.byte(number as u8 | 0x80)?;
            number >>= 7;
        }
        self.byte(number as u8)
    }

    #[inline(always)]
    pub fn text(&mut self, mut text: &[u8]) -> Result<()> {
        self.number(text.len() as u64)?;
        loop {
            let (now, later) = text.split_at(text.len().min(self.buffer.len() - self.filled));
            copy(&mut self.buffer[self.filled..self.filled + now.len()], now);
            self.filled += now.len();
            if later.is_empty() {
                prefetch(&self.buffer, self.filled + AHEAD);
                return Ok(());
            }
            self.next_block()?;
            text = later;
        }
    }

    #[cold]
    fn next_block(&mut self) -> Result<()> {
        let next = self.stream.store.allocate();
        self.write_block(next)
    }

    fn write_block(&mut self, next: u64) -> Result<()> {
        self.buffer[..LINK].copy_from_slice(&next.to_le_bytes());
        self.stream.store.write(self.place, &self.buffer[..self.filled]).map_err(failed)?;
        self.stream.bytes += self.filled as u64;
        (self.place, self.filled) = (next, LINK);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Stream> {
        if self.filled > LINK {
            self.write_block(0)?;
        }
        Ok(self.stream)
    }
}

pub struct Reader {
    /// The blocks after the one in `buffer`.
    rest: Stream,
    /// `buffer[taken..]` is still to be read.
    buffer: Vec<u8>,
    taken: usize,
}

impl Reader {
    pub fn new(stream: Stream) -> Self {
        Self { buffer: Vec::with_capacity(stream.store.block), rest: stream, taken: 0 }
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.taken == self.buffer.len() && self.rest.bytes == 0
    }

    #[inline(always)]
    pub fn byte(&mut self) -> Result<u8> {
        if self.taken == self.buffer.len() {
            self.next_block()?;
        }
        self.taken += 1;
        Ok(self.buffer[self.taken - 1])
    }

    #[inline(always)]
    pub fn number(&mut self) -> Result<u64> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7F).wrapping_shl(shift);
            if byte < 0x80 {
                return Ok(number);
            }
            shift += 7;
        }
    }

    /// Copies a text to `at` in `texts`, which grows as needed, and returns where it ends.
    #[inline(always)]
    pub fn text(&mut self, texts: &mut Vec<u8>, mut at: usize) -> Result<usize> {
        let end = at + self.number()? as usize;
        if texts.len() < end {
            texts.resize(end, 0);
        }
        loop {
            let count = (end - at).min(self.buffer.len() - self.taken);
            copy(&mut texts[at..at + count], &self.buffer[self.taken..self.taken + count]);
            (at, self.taken) = (at + count, self.taken + count);
            if at == end {
                prefetch(&self.buffer, self.taken + AHEAD);
                return Ok(end);
            }
            self.next_block()?;
        }
    }

    #[cold]
    fn next_block(&mut self) -> Result<()> {
        let Stream { store, first, bytes } = &mut self.rest;
        self.buffer.resize((store.block as u64).min(*bytes) as usize, 0);
        store.take(*first, &mut self.buffer).map_err(failed)?;
        let link =
            self.buffer.first_chunk().ok_or_else(|| failed(io::ErrorKind::UnexpectedEof.into()))?;
        (*first, *bytes) = (u64::from_le_bytes(*link), *bytes - self.buffer.len() as u64);
        self.taken = LINK;
        Ok(())
    }
}
