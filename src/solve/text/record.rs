//! Short texts, copied and compared without a branch on their length, and stored as records.
//!
//! Copying a fixed number of bytes is faster than copying an exact length. So a `Text` may be read
//! beyond its end, and a copy of it may overwrite up to `SLACK` bytes after it.
//!
//! A *record* is a text with a header that gives its length:
//!
//! ```text
//! under 255 bytes    │ length (1 byte) │ text │
//! any other          │ LONG │ length (4 bytes) │ text │
//! ```

use super::simd::match_pairs;
use std::cmp::Ordering;
use std::ops::Range;

/// One vector compares this many bytes.
const VECTOR_BYTES: usize = 16;
/// No copy overwrites more than this after its end. A buffer needs that much room to spare.
pub(crate) const SLACK: usize = 48;
/// The size of any stored item shows in this many of its first bytes. The longest header is that
/// of ball's passes, which has two lengths.
pub(crate) const MAX_HEADER_BYTES: usize = 9;
/// In place of a length of one byte, says that a longer one follows.
pub(crate) const LONG: u8 = u8::MAX;
const SHORT_HEADER_BYTES: usize = 1;
const LONG_HEADER_BYTES: usize = 5;

/// The start and the length of a text in a buffer of less than 4 GiB.
pub(crate) type Span = [u32; 2];

/// Where `part` is in `whole`.
#[inline(always)]
pub(crate) fn span_of(part: &[u8], whole: &[u8]) -> Span {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    [start as u32, part.len() as u32]
}

/// A byte string, with the rest of its buffer after it so that loads may run past its end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Text<'a> {
    /// The text, and all that follows it.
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

    /// Takes the first record off `records`, and returns its text.
    #[inline(always)]
    pub(crate) fn take(records: &mut &'a [u8]) -> Self {
        let (len, onward) = match records[0] {
            LONG => (long_length(&records[1..]), &records[LONG_HEADER_BYTES..]),
            len => (usize::from(len), &records[SHORT_HEADER_BYTES..]),
        };
        *records = &onward[len..];
        Self { onward, len }
    }

    #[inline(always)]
    pub(crate) fn bytes(self) -> &'a [u8] {
        &self.onward[..self.len]
    }

    /// Its bytes, and all that follows them.
    #[inline(always)]
    pub(crate) fn onward(self) -> &'a [u8] {
        self.onward
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    /// The text, cut short if it is longer than `max_len`.
    #[inline(always)]
    pub(crate) fn up_to(self, max_len: usize) -> Self {
        Self::new(self.onward, self.len.min(max_len))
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
            None => {
                // At the end of a buffer, it goes a byte at a time.
                let bytes = self.bytes().iter();
                bytes.rfold(0, |head, &byte| head << 8 | u128::from(byte))
            }
        }
    }

    /// As `==` on their bytes.
    #[inline(always)]
    pub(crate) fn equals(self, other: Text) -> bool {
        match (self.onward.first_chunk(), other.onward.first_chunk()) {
            (Some(first), Some(second)) if self.len <= VECTOR_BYTES => {
                let shared = match_pairs(first, second).trailing_ones() as usize;
                (self.len == other.len) & (shared >= self.len)
            }
            _ => self.bytes() == other.bytes(),
        }
    }

    /// How many bytes the two share at their start.
    #[inline(always)]
    pub(crate) fn shared_len(self, other: Text) -> usize {
        let max_len = self.len.min(other.len);
        let mut len = 0;
        loop {
            let rests = [&self.onward[len..], &other.onward[len..]];
            let [Some(first), Some(second)] = rests.map(<[u8]>::first_chunk) else {
                return max_len.min(len + shared_len_by_bytes(rests));
            };

            let same = match_pairs(first, second).trailing_ones() as usize;
            if same < VECTOR_BYTES || len + VECTOR_BYTES >= max_len {
                return max_len.min(len + same);
            }
            len += VECTOR_BYTES;
        }
    }

    /// As `cmp` on their bytes. The first byte that differs decides, and a text that has ended is
    /// less.
    #[inline(always)]
    pub(crate) fn order(self, other: Text) -> Ordering {
        let shared = self.shared_len(other);
        self.bytes().get(shared).cmp(&other.bytes().get(shared))
    }

    /// Copies a name or a word. It may overwrite `SLACK` bytes after it.
    #[inline(always)]
    pub(crate) fn copy_to(self, room: &mut [u8]) {
        self.copy_in_one_piece::<{ 2 * VECTOR_BYTES }>(room);
    }

    /// As `copy_to`, for a text that is likely to be longer.
    #[inline(always)]
    pub(crate) fn copy_wide_to(self, room: &mut [u8]) {
        self.copy_in_one_piece::<SLACK>(room);
    }

    /// Copies exactly `BYTES` if they cover the text, and both buffers have that many.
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
        self.copy_to(write_header(self.len, room));
        record_size(self.len)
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

#[cold]
fn shared_len_by_bytes([first, second]: [&[u8]; 2]) -> usize {
    first.iter().zip(second).take_while(|(a, b)| a == b).count()
}

/// Out of line, or the compiler makes one call to `memcpy` of this and the copy in one piece.
#[inline(never)]
fn copy_exactly(text: &[u8], room: &mut [u8]) {
    room[..text.len()].copy_from_slice(text);
}

/// Starts the record of a text of `len` bytes, and returns the room after that.
#[inline(always)]
pub(crate) fn write_header(len: usize, room: &mut [u8]) -> &mut [u8] {
    if len < usize::from(LONG) {
        room[0] = len as u8;
        return &mut room[SHORT_HEADER_BYTES..];
    }
    room[0] = LONG;
    room[1..LONG_HEADER_BYTES].copy_from_slice(&(len as u32).to_le_bytes());
    &mut room[LONG_HEADER_BYTES..]
}

/// The size of the record of a text of `len` bytes.
#[inline(always)]
pub(crate) fn record_size(len: usize) -> usize {
    let header_bytes = if len < usize::from(LONG) {
        SHORT_HEADER_BYTES
    } else {
        LONG_HEADER_BYTES
    };
    len + header_bytes
}

/// The size of the first of `records`.
#[inline(always)]
pub(crate) fn size_of_first(records: &[u8]) -> usize {
    match records[0] {
        LONG => record_size(long_length(&records[1..])),
        len => SHORT_HEADER_BYTES + usize::from(len),
    }
}

/// The length that the first four of `bytes` stand for.
#[inline(always)]
pub(crate) fn long_length(bytes: &[u8]) -> usize {
    u32::from_le_bytes(bytes.as_chunks().0[0]) as usize
}

/// Fills `spans` with where the text of each of the records in `range` of `bytes` lies. Returns how
/// many there were.
#[inline(always)]
pub(crate) fn list_records(bytes: &[u8], range: Range<usize>, spans: &mut [Span]) -> usize {
    let mut records = &bytes[range];
    let mut count = 0;
    while !records.is_empty() {
        spans[count] = span_of(Text::take(&mut records).bytes(), bytes);
        count += 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_come_back_as_written_with_or_without_bytes_after_them() {
        let source = Vec::from_iter((0..400).map(|at| at as u8 | 1));
        let lengths = (0..40).chain(253..258).rev();
        let mut records = vec![0; 4000];
        let mut end = 0;
        for len in lengths.clone() {
            end += Text::at(&source, [0, len]).write_record(&mut records[end..]);
        }

        let mut rest = &records[..end];
        for expected in lengths.map(|len| &source[..len as usize]) {
            assert_eq!(size_of_first(rest), record_size(expected.len()));
            let text = Text::take(&mut rest);
            assert!(text.bytes() == expected && text.equals(expected.into()));
            assert!(!text.equals(source[..=text.len].into()));
        }
        assert!(rest.is_empty());
    }

    #[test]
    fn texts_are_compared_only_up_to_their_ends() {
        let zeros = [0; 70];
        for len in 0..50 {
            for change in 0..50 {
                let mut changed = zeros;
                changed[change] = 1;
                let bytes_after = change % 20;
                let first = Text::new(&zeros[..len + bytes_after], len);
                let second = Text::new(&changed, 40);

                assert_eq!(first.shared_len(second), len.min(change).min(40));
                assert_eq!(first.order(second), first.bytes().cmp(second.bytes()));
                assert_eq!(second.order(first), second.bytes().cmp(first.bytes()));
            }
        }
    }
}
