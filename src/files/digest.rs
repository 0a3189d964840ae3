//! A digest of the bytes that were read from a file, to tell later whether it still holds them.
//!
//! Threads read a file in pieces of any size and in any order, and the digest depends on neither.
//! It cuts the file into blocks at fixed offsets, and adds up their hashes. Pieces that touch are
//! joined into a *span*, so its memory does not grow with the file.
//!
//! ```text
//! blocks   |        |        |        |        |
//! a span        [head|  hashed, in sum |tail]
//! ```

use std::io::{self, Read, Write};
use std::ops::Range;
use twox_hash::XxHash3_64;

/// Large enough that hashing runs at full speed, and small enough that edges are cheap to copy.
const BLOCK_BYTES: usize = 1 << 12;
/// A file is read again in steps that fit the processor's cache.
const REREAD_BYTES: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Digest {
    /// None of them ends where another starts.
    spans: Vec<Span>,
}

impl Digest {
    pub(super) fn add(&mut self, mut span: Span) {
        if let Some(next) = self.take(|other| other.range.start == span.range.end) {
            span.join(next);
        }
        match self.take(|other| other.range.end == span.range.start) {
            Some(mut previous) => {
                previous.join(span);
                self.spans.push(previous);
            }
            None => self.spans.push(span),
        }
    }

    fn take(&mut self, is_wanted: impl Fn(&Span) -> bool) -> Option<Span> {
        let index = self.spans.iter().position(is_wanted)?;
        Some(self.spans.swap_remove(index))
    }

    /// Whether the file still holds what was read. `read_from` reads it from an offset on.
    pub(super) fn matches<R: Read>(&self, read_from: impl Fn(u64) -> R) -> io::Result<bool> {
        for span in &self.spans {
            let Range { start, end } = span.range;
            let bytes = read_from(start).take(end - start);

            let mut again = Span::new(start, &[]);
            let mut reader = io::BufReader::with_capacity(REREAD_BYTES, bytes);
            io::copy(&mut reader, &mut again)?;
            if again != *span {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The digest of one unbroken range of a file.
#[derive(PartialEq, Eq)]
pub(super) struct Span {
    range: Range<u64>,
    /// The bytes before the first border between blocks.
    head: Vec<u8>,
    /// The hashes of the whole blocks, added up.
    sum: u64,
    /// The bytes after the last border, which are fewer than a block.
    tail: Vec<u8>,
}

impl Span {
    /// The digest of `bytes`, which were read at `offset`.
    pub(super) fn new(offset: u64, bytes: &[u8]) -> Self {
        // Edges of every size would have the allocator keep a page for each size, on each thread.
        let edge = || Vec::with_capacity(BLOCK_BYTES);
        let mut span = Self {
            range: offset..offset,
            head: edge(),
            sum: 0,
            tail: edge(),
        };
        span.extend(bytes);
        span
    }

    fn extend(&mut self, bytes: &[u8]) {
        let first_border = self.range.start.next_multiple_of(BLOCK_BYTES as u64);
        let missing_from_head = first_border.saturating_sub(self.range.end) as usize;
        let (head, mut rest) = bytes.split_at(missing_from_head.min(bytes.len()));
        self.head.extend_from_slice(head);
        self.range.end += head.len() as u64;

        while !rest.is_empty() {
            let missing_from_block = BLOCK_BYTES - self.tail.len();
            let (piece, after) = rest.split_at(missing_from_block.min(rest.len()));
            self.add_within_block(piece);
            rest = after;
        }
    }

    fn add_within_block(&mut self, piece: &[u8]) {
        self.range.end += piece.len() as u64;
        if piece.len() == BLOCK_BYTES {
            self.sum = self.sum.wrapping_add(hash(piece, self.range.end));
            return;
        }

        self.tail.extend_from_slice(piece);
        if self.tail.len() == BLOCK_BYTES {
            self.sum = self.sum.wrapping_add(hash(&self.tail, self.range.end));
            self.tail.clear();
        }
    }

    fn join(&mut self, next: Self) {
        assert_eq!(self.range.end, next.range.start);
        self.extend(&next.head);

        // If `next` has more than a head, then that head has filled this span's last block.
        if self.range.end < next.range.end {
            debug_assert!(self.tail.is_empty());
            self.range.end = next.range.end;
            self.sum = self.sum.wrapping_add(next.sum);
            self.tail = next.tail;
        }
    }
}

impl Write for Span {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A block's place counts too, or else two blocks could change places unnoticed.
fn hash(block: &[u8], end: u64) -> u64 {
    let contents = XxHash3_64::oneshot(block);
    XxHash3_64::oneshot_with_seed(end, &contents.to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    fn contents(random: &mut Random) -> Vec<u8> {
        (0..9 * BLOCK_BYTES + 100)
            .map(|_| random.below(256) as u8)
            .collect()
    }

    /// The digest of `range`, read in pieces of random sizes and in a random order.
    fn digest_of(file: &[u8], range: Range<usize>, random: &mut Random) -> Digest {
        let mut pieces = Vec::new();
        let mut start = range.start;
        while start < range.end {
            let size = [1, 700, BLOCK_BYTES, 2 * BLOCK_BYTES + 1][random.below(4) as usize];
            let end = range.end.min(start + size);
            pieces.push(start..end);
            start = end;
        }

        let mut digest = Digest::default();
        while !pieces.is_empty() {
            let piece = pieces.swap_remove(random.below(pieces.len() as u64) as usize);
            digest.add(Span::new(piece.start as u64, &file[piece]));
        }
        digest
    }

    fn matches(digest: &Digest, file: &[u8]) -> bool {
        digest.matches(|offset| &file[offset as usize..]).unwrap()
    }

    #[test]
    fn just_the_bytes_that_were_read_count_however_they_were_cut() {
        for seed in 0..300 {
            let mut random = Random::new(seed);
            let mut file = contents(&mut random);
            let range = [0, 5, BLOCK_BYTES][seed as usize % 3]..file.len() - 50;
            let digest = digest_of(&file, range.clone(), &mut random);
            assert!(digest.spans.len() == 1 && matches(&digest, &file));

            let anywhere = random.below(file.len() as u64) as usize;
            for at in [0, range.start, anywhere, range.end - 1, range.end] {
                file[at] ^= 1;
                assert_eq!(matches(&digest, &file), !range.contains(&at), "{seed} {at}");
                file[at] ^= 1;
            }
            assert!(!matches(&digest, &file[..range.end - 1]));
        }
    }

    #[test]
    fn blocks_may_not_change_places() {
        let mut random = Random::new(1);
        let mut file = contents(&mut random);
        let digest = digest_of(&file, 0..file.len(), &mut random);
        file[..2 * BLOCK_BYTES].rotate_left(BLOCK_BYTES);
        assert!(!matches(&digest, &file));
    }
}
