//! Short texts, copied and compared without a branch on their length, and stored as records.
//!
//! A record is a text after its length: one byte, or `LONG` and four more.

use super::simd::match_pairs;
use crate::solve::buffer::{Buffer, Fits};

/// A name or a word up to this long is copied in one piece, along with whatever follows it.
const SHORT_BYTES: usize = 16;
/// The same for a text that has several of those. No copy overwrites more than this after its end.
pub(crate) const SLACK: usize = 48;
/// The size of any record shows in this many of its first bytes.
pub(crate) const MAX_HEADER_BYTES: usize = 9;
/// In place of a length of one byte, says that a longer one follows.
pub(crate) const LONG: u8 = u8::MAX;

/// The start and the length of a text in a buffer of less than 4 GiB.
pub(crate) type Span = [u32; 2];

/// Where `part` is in `whole`.
#[inline(always)]
pub(crate) fn span_of(part: &[u8], whole: &[u8]) -> Span {
    [
        (part.as_ptr().addr() - whole.as_ptr().addr()) as u32,
        part.len() as u32,
    ]
}

/// A byte string, with the rest of its buffer after it so that loads may run past its end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Text<'a> {
    onward: &'a [u8],
    len: usize,
}

impl<'a> Text<'a> {
    /// The first `len` bytes of `onward`.
    #[inline(always)]
    pub(crate) fn new(onward: &'a [u8], len: usize) -> Self {
        debug_assert!(len <= onward.len());
        Self { onward, len }
    }

    #[inline(always)]
    pub(crate) fn at(buffer: &'a [u8], [start, len]: Span) -> Self {
        Self {
            onward: &buffer[start as usize..],
            len: len as usize,
        }
    }

    /// The text of the record that `records` starts with, and then no longer does.
    #[inline(always)]
    pub(crate) fn take(records: &mut &'a [u8]) -> Self {
        let (len, onward) = match records[0] {
            LONG => (long_length(&records[1..]), &records[5..]),
            len => (usize::from(len), &records[1..]),
        };
        *records = &onward[len..];
        Self { onward, len }
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> &'a [u8] {
        &self.onward[..self.len]
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// The first `count` bytes of the text.
    #[inline(always)]
    pub(crate) fn first(self, count: usize) -> Self {
        Self::new(self.onward, count)
    }

    /// The text without its first `count` bytes.
    #[inline(always)]
    pub(crate) fn after(self, count: usize) -> Self {
        Self::new(&self.onward[count..], self.len - count)
    }

    /// The first 16 bytes as a little-endian number, with zeros past the end.
    #[inline(always)]
    pub(crate) fn head(self) -> u128 {
        static MASKS: [u128; 17] = {
            let mut masks = [u128::MAX; 17];
            let mut len = 0;
            while len < 16 {
                masks[len] = (1 << (8 * len)) - 1;
                len += 1;
            }
            masks
        };
        match self.onward.first_chunk() {
            Some(&bytes) => u128::from_le_bytes(bytes) & MASKS[self.len.min(16)],
            None => self
                .bytes()
                .iter()
                .rfold(0, |head, &byte| head << 8 | u128::from(byte)),
        }
    }

    #[inline(always)]
    pub(crate) fn is(self, other: Text) -> bool {
        match (self.onward.first_chunk(), other.onward.first_chunk()) {
            (Some(first), Some(second)) if self.len <= SHORT_BYTES => {
                let shared = match_pairs(first, second).trailing_ones() as usize;
                (self.len == other.len) & (shared >= self.len)
            }
            _ => self.bytes() == other.bytes(),
        }
    }

    /// Copies a name or a word. It may overwrite `SLACK` bytes after it.
    #[inline(always)]
    pub(crate) fn copy_to(self, room: &mut [u8]) {
        self.copy_in_one_piece::<{ 2 * SHORT_BYTES }>(room);
    }

    /// As `copy_to`, for a text that is likely to be longer.
    #[inline(always)]
    pub(crate) fn copy_wide_to(self, room: &mut [u8]) {
        self.copy_in_one_piece::<SLACK>(room);
    }

    #[inline(always)]
    fn copy_in_one_piece<const BYTES: usize>(self, room: &mut [u8]) {
        match (room.first_chunk_mut::<BYTES>(), self.onward.first_chunk()) {
            (Some(to), Some(from)) if self.len <= BYTES => *to = *from,
            _ => copy_exactly(self.bytes(), room),
        }
    }

    /// Writes its record, and maybe `SLACK` bytes more. Returns the record's size.
    #[inline(always)]
    pub(crate) fn write_record(self, room: &mut [u8]) -> usize {
        if self.len < usize::from(LONG) {
            room[0] = self.len as u8;
            self.copy_to(&mut room[1..]);
        } else {
            room[0] = LONG;
            room[1..5].copy_from_slice(&(self.len as u32).to_le_bytes());
            self.copy_to(&mut room[5..]);
        }
        record_size(self.len)
    }

    #[inline(always)]
    pub(crate) fn push_record_to(self, buffer: &mut Buffer<u8>) -> Fits<()> {
        let start = buffer.len();
        let size = self.write_record(buffer.lengthen(record_size(self.len) + SLACK)?);
        buffer.truncate(start + size);
        Ok(())
    }
}

impl<'a> From<&'a [u8]> for Text<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self {
            onward: bytes,
            len: bytes.len(),
        }
    }
}

/// Out of line, or the compiler makes one call to `memcpy` of this and the copy in one piece.
#[inline(never)]
fn copy_exactly(text: &[u8], room: &mut [u8]) {
    room[..text.len()].copy_from_slice(text);
}

#[inline(always)]
pub(crate) fn record_size(len: usize) -> usize {
    len + if len < usize::from(LONG) { 1 } else { 5 }
}

/// The size of the first of `records`.
#[inline(always)]
pub(crate) fn size_of_first(records: &[u8]) -> usize {
    match records[0] {
        LONG => record_size(long_length(&records[1..])),
        len => 1 + usize::from(len),
    }
}

/// The length that the first four of `bytes` stand for.
#[inline(always)]
pub(crate) fn long_length(bytes: &[u8]) -> usize {
    u32::from_le_bytes(bytes.as_chunks().0[0]) as usize
}

/// Reads the length that starts a record, from `fill`.
pub(crate) fn read_length<E>(mut fill: impl FnMut(&mut [u8]) -> Result<(), E>) -> Result<usize, E> {
    let mut bytes = [0; 4];
    fill(&mut bytes[..1])?;
    if bytes[0] == LONG {
        fill(&mut bytes)?;
    }
    Ok(u32::from_le_bytes(bytes) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_come_back_as_pushed_with_or_without_bytes_after_them() {
        let source = Vec::from_iter((0..400).map(|at| at as u8 | 1));
        let (mut records, lengths) = (Buffer::default(), (0..40).chain(253..258).rev());
        for len in lengths.clone() {
            Text::at(&source, [0, len])
                .push_record_to(&mut records)
                .unwrap();
        }
        let mut rest = &records[..];
        for expected in lengths.map(|len| &source[..len as usize]) {
            let mut header = rest;
            let length = read_length(|bytes| std::io::Read::read_exact(&mut header, bytes));
            let text = Text::take(&mut rest);
            assert!(text.bytes() == expected && text.is(expected.into()));
            assert!(length.unwrap() == text.len && !text.is(source[..=text.len].into()));
        }
        assert!(rest.is_empty());
    }
}
