//! Words in a temporary stream, greatest first, each with a number.
//!
//! A word is written as how much it shares with the one before, and the rest. A short one is
//! written whole, which takes no branch on its length.

use crate::engine::error::Fault;
use crate::files::temporary::{Reader, Store, Stream, Writer};
use crate::solve::quest::ranking::shared_length;
use crate::solve::support::key::copy;
use crate::solve::support::pages::Pages;
use std::hint::select_unpredictable;

/// The bytes of a `Head`.
const HEAD: usize = size_of::<Head>();
const WAITING: usize = 256;

/// A word's first bytes, above its length up to `HEAD`. Heads are in the order of their words, and
/// tie only for equal words or long ones. No word has the head 0.
type Head = u128;

#[inline(always)]
fn head(start: [u8; HEAD], len: usize) -> Head {
    Head::from_be_bytes(start) & !(Head::MAX >> (8 * len.min(HEAD - 1))) | len.min(HEAD) as Head
}

pub(super) struct Run(Stream);

/// Room for the longest word, with one word in it.
struct WordBuffer {
    bytes: Pages<u8>,
    len: usize,
}

impl WordBuffer {
    fn new(longest: usize) -> Result<Self, Fault> {
        Ok(Self { bytes: Pages::zeroed(longest.max(HEAD))?, len: 0 })
    }

    fn word(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

pub(super) struct RunWriter {
    stream: Writer,
    last: WordBuffer,
}

impl RunWriter {
    pub(super) fn new(store: &Store, longest: usize) -> Result<Self, Fault> {
        Ok(Self { stream: Writer::new(store), last: WordBuffer::new(longest)? })
    }

    /// Empty before the first.
    pub(super) fn last_word(&self) -> &[u8] {
        self.last.word()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, word: &[u8], number: u32) -> Result<(), Fault> {
        debug_assert!(!word.is_empty() && (self.last.len == 0 || word <= self.last.word()));
        let shared = if word.len() <= HEAD { 0 } else { shared_length(self.last.word(), word) };
        copy(&mut self.last.bytes[shared..word.len()], &word[shared..]);
        self.last.len = word.len();
        self.stream.number(shared as u64)?;
        self.stream.text(&word[shared..])?;
        Ok(self.stream.bytes(&number.to_le_bytes())?)
    }

    pub(super) fn finish(self) -> Result<Run, Fault> {
        Ok(Run(self.stream.finish()?))
    }
}

/// A run that is being read, and the word that it has reached.
struct RunReader {
    stream: Reader,
    reached: WordBuffer,
    number: u32,
}

impl RunReader {
    /// The head of the next word, or 0 at the end.
    #[inline(always)]
    fn advance(&mut self) -> Result<Head, Fault> {
        if self.stream.is_done() {
            return Ok(0);
        }
        let shared = self.stream.number()? as usize;
        self.reached.len = shared + self.stream.number()? as usize;
        let start = match self.stream.peek() {
            // In one piece, since loading bytes that were just stored in several would stall.
            Some(start) if shared == 0 && self.reached.len <= HEAD => {
                self.reached.bytes.as_chunks_mut().0[0] = start;
                self.stream.skip(self.reached.len);
                start
            }
            _ => {
                self.stream.fill(&mut self.reached.bytes[shared..self.reached.len])?;
                self.reached.bytes.as_chunks().0[0]
            }
        };
        self.number = u32::from_le_bytes(self.stream.array()?);
        Ok(head(start, self.reached.len))
    }
}

/// A reader's head and its place among the readers.
type Entrant = (Head, usize);

#[inline(always)]
fn greater(readers: &[RunReader], a: Entrant, b: Entrant) -> Entrant {
    let is_b = match (a.0 ^ b.0) | (a.0 & 0xFF ^ HEAD as Head) {
        0 => readers[a.1].reached.word() < readers[b.1].reached.word(),
        _ => a.0 < b.0,
    };
    // Field by field, which keeps them in registers.
    (select_unpredictable(is_b, b.0, a.0), select_unpredictable(is_b, b.1, a.1))
}

/// Calls `take` with each word of `runs` and its number, greatest word first. Each run takes a
/// block and `longest` bytes of memory meanwhile.
pub(super) fn merge(
    runs: impl IntoIterator<Item = Run>,
    longest: usize,
    mut take: impl FnMut(&[u8], u32) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let reader = |Run(run)| {
        Ok(RunReader { stream: Reader::new(run), reached: WordBuffer::new(longest)?, number: 0 })
    };
    let mut readers = runs.into_iter().map(reader).collect::<Result<Vec<_>, Fault>>()?;
    // A tournament: the readers are the second half, and `n` is the winner of `2n` and `2n + 1`.
    let count = readers.len().next_power_of_two();
    let mut winners = vec![(0, 0); 2 * count];
    for (at, reader) in readers.iter_mut().enumerate() {
        winners[count + at] = (reader.advance()?, at);
    }
    for node in (1..count).rev() {
        winners[node] = greater(&readers, winners[2 * node], winners[2 * node + 1]);
    }
    // A short word is all in its head. Those wait here, so that a wrong guess at a branch of `take`
    // does not hold up the tournament.
    let mut short = Vec::<([u8; HEAD], u32)>::with_capacity(WAITING);
    loop {
        let (head, at) = winners[1];
        let is_short = (1..HEAD as u8).contains(&(head as u8));
        if !is_short || short.len() == WAITING {
            for (bytes, number) in &short {
                take(&bytes[..bytes[HEAD - 1].into()], *number)?;
            }
            short.clear();
        }
        match head {
            0 => return Ok(()),
            _ if is_short => short.push((head.to_be_bytes(), readers[at].number)),
            _ => take(readers[at].reached.word(), readers[at].number)?,
        }
        let (mut node, mut winner) = (count + at, (readers[at].advance()?, at));
        while node > 1 {
            winners[node] = winner;
            (node, winner) = (node / 2, greater(&readers, winner, winners[node ^ 1]));
        }
        winners[1] = winner;
    }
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
        for count in [300, 0, 1, 2000, 700] {
            let lengths = [1, 3, 9, 14, 15, 16, 17, 200];
            let byte = |random: &mut Random| random.pick(b"\0\0\0\0\0\0\0a");
            let word = |_| Vec::from_iter((0..random.pick(&lengths)).map(|_| byte(&mut random)));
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
