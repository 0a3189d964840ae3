//! Words in a temporary stream, greatest first, each with a number.
//!
//! A word is written as how much it shares with the one before, and the rest.

use crate::engine::error::Fault;
use crate::files::temporary::{Reader, Store, Stream, Writer};
use crate::solve::quest::ranking::shared_length;
use crate::solve::support::pages::Pages;
use std::cmp::Ordering;
use std::collections::binary_heap::{BinaryHeap, PeekMut};

pub(super) struct Run(Stream);

/// Room for the longest word, with one word in it.
struct Held {
    bytes: Pages<u8>,
    len: usize,
}

impl Held {
    fn new(longest: usize) -> Result<Self, Fault> {
        Ok(Self { bytes: Pages::zeroed(longest)?, len: 0 })
    }

    fn word(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

pub(super) struct RunWriter {
    stream: Writer,
    last: Held,
}

impl RunWriter {
    pub(super) fn new(store: &Store, longest: usize) -> Result<Self, Fault> {
        Ok(Self { stream: Writer::new(store), last: Held::new(longest)? })
    }

    /// Empty before the first.
    pub(super) fn last_word(&self) -> &[u8] {
        self.last.word()
    }

    #[inline]
    pub(super) fn push(&mut self, word: &[u8], number: u32) -> Result<(), Fault> {
        debug_assert!(self.last.len == 0 || word <= self.last.word());
        let shared = shared_length(self.last.word(), word);
        self.last.bytes[shared..word.len()].copy_from_slice(&word[shared..]);
        self.last.len = word.len();
        self.stream.number(shared as u64)?;
        self.stream.text(&word[shared..])?;
        Ok(self.stream.bytes(&number.to_le_bytes())?)
    }

    pub(super) fn finish(self) -> Result<Run, Fault> {
        Ok(Run(self.stream.finish()?))
    }
}

/// A run that is being read. It compares as the word that it has reached.
struct RunReader {
    stream: Reader,
    held: Held,
    number: u32,
}

impl RunReader {
    /// False at the end.
    #[inline]
    fn advance(&mut self) -> Result<bool, Fault> {
        if self.stream.is_done() {
            return Ok(false);
        }
        let shared = self.stream.number()? as usize;
        self.held.len = shared + self.stream.number()? as usize;
        self.stream.fill(&mut self.held.bytes[shared..self.held.len])?;
        self.number = u32::from_le_bytes(self.stream.array()?);
        Ok(true)
    }
}

impl Ord for RunReader {
    fn cmp(&self, other: &Self) -> Ordering {
        self.held.word().cmp(other.held.word())
    }
}

impl PartialOrd for RunReader {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for RunReader {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for RunReader {}

/// Calls `take` with each word of `runs` and its number, greatest word first. Each run takes a
/// block and `longest` bytes of memory meanwhile.
pub(super) fn merge(
    runs: impl IntoIterator<Item = Run>,
    longest: usize,
    mut take: impl FnMut(&[u8], u32) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut readers = BinaryHeap::new();
    for Run(stream) in runs {
        let mut reader =
            RunReader { stream: Reader::new(stream), held: Held::new(longest)?, number: 0 };
        if reader.advance()? {
            readers.push(Box::new(reader));
        }
    }
    while let Some(mut reader) = readers.peek_mut() {
        take(reader.held.word(), reader.number)?;
        if !reader.advance()? {
            PeekMut::pop(reader);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::progress::Progress;
    use crate::workload::random::Random;

    #[test]
    fn merged_runs_are_all_their_words_sorted() {
        let (mut random, store) = (Random::new(1), Store::new(64, &Progress::default()));
        let (mut all, mut runs) = (Vec::new(), Vec::new());
        for count in [300, 0, 1, 2000] {
            let word =
                |_| Vec::from_iter((0..random.pick(&[1, 3, 9, 200])).map(|_| random.pick(b"\0a")));
            let mut words = Vec::from_iter((0..count).map(word));
            words.sort_by(|a, b| b.cmp(a));
            let mut run = RunWriter::new(&store, 200).unwrap();
            for word in words {
                run.push(&word, all.len() as u32).unwrap();
                all.push(word);
            }
            runs.push(run.finish().unwrap());
        }
        let mut numbers = Vec::new();
        let take = |word: &[u8], number| {
            assert_eq!(word, all[number as usize]);
            numbers.push(number as usize);
            Ok(())
        };
        merge(runs, 200, take).unwrap();
        assert!(numbers.is_sorted_by(|&a, &b| all[a] >= all[b]));
        numbers.sort();
        assert!(numbers.into_iter().eq(0..all.len()));
    }
}
