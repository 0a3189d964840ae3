//! Short texts, copied and compared without a branch on their length, and stored as records.
//!
//! A record is a text after its length: one byte, or `LONG` and four more.

use super::simd::match_pairs;
use std::cmp::Ordering;
use std::ops::Range;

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
            if same < SHORT_BYTES || len + SHORT_BYTES >= max_len {
                return max_len.min(len + same);
            }
            len += SHORT_BYTES;
        }
    }

    /// As `cmp` on their bytes.
    #[inline(always)]
    pub(crate) fn order(self, other: Text) -> Ordering {
        let shared = self.shared_len(other);
        self.bytes().get(shared).cmp(&other.bytes().get(shared))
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
        return &mut room[1..];
    }
    room[0] = LONG;
    room[1..5].copy_from_slice(&(len as u32).to_le_bytes());
    &mut room[5..]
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
            assert!(text.bytes() == expected && text.is(expected.into()));
            assert!(!text.is(source[..=text.len].into()));
        }
        assert!(rest.is_empty());
    }

    #[test]
    fn texts_are_compared_only_up_to_their_ends() {
        let zeros = [0; 70];
        for (len, change, after) in
            (0..50).flat_map(|len| (0..50).map(move |at| (len, at, at % 20)))
        {
            let mut changed = zeros;
            changed[change] = 1;
            let first = Text::new(&zeros[..len + after], len);
            let second = Text::new(&changed, 40);

            assert_eq!(first.shared_len(second), len.min(change).min(40));
            assert_eq!(first.order(second), first.bytes().cmp(second.bytes()));
            assert_eq!(second.order(first), second.bytes().cmp(first.bytes()));
        }
    }
}
