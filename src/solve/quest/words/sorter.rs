//! An MSD radix sort of words, five bytes to a *digit*, with each digit sorted as plain numbers.
//!
//! ```text
//! an entry    │ a digit of the word │ how much of it the word fills │ the word's index │
//!               40 bits               3 bits                          21 bits
//! ```
//!
//! Entries that tie are sorted again by their next digit, past whatever their words still share.
//! So no byte is looked at more than a few times.

use crate::solve::buffer::{Buffer, Fits};
use crate::solve::text::record::{Span, Text};
use std::cmp::Ordering;

const DIGIT_BYTES: usize = 5;
pub(super) const DIGIT_BITS: u32 = DIGIT_BYTES as u32 * u8::BITS;
const FILL_BITS: u32 = 3;
const INDEX_BITS: u32 = u64::BITS - DIGIT_BITS - FILL_BITS;
/// It sorts no more words at once.
pub(super) const MAX_WORDS: usize = 1 << INDEX_BITS;
/// What ranking takes for a word beyond its record: a span, two entries, a flag, a share of a tie,
/// and a rank.
pub(super) const BYTES_PER_WORD: usize = 8 + 2 * 8 + 1 + 3 + 4;

/// Ties of up to this many words are settled by comparing them.
const SHORT_TIE: usize = 4;
/// Shared bytes are skipped this many at first, and then by doubling, since a late word may show
/// that looking was in vain.
const FIRST_SKIP_BYTES: usize = 256;
/// Fewer entries are sorted faster by comparing them.
const MIN_RADIX_ENTRIES: usize = 1024;
/// The counts of a pass over this many bits stay in the level 1 cache.
const PASS_BITS: u32 = 12;

#[derive(Default)]
pub(super) struct Sorter {
    entries: Buffer<u64>,
    spare: Buffer<u64>,
    /// For each entry, 1 if its word is the same as the one before.
    repeats: Buffer<u8>,
    /// The start and the end of each tie that is still to be sorted, and the bytes that it shares.
    pending: Buffer<[u32; 3]>,
}

/// The words that are being sorted.
#[derive(Clone, Copy)]
struct Words<'a> {
    text: &'a [u8],
    spans: &'a [Span],
}

impl<'a> Words<'a> {
    /// The word of `entry`, less its first `depth` bytes.
    #[inline(always)]
    fn rest(self, entry: u64, depth: usize) -> Text<'a> {
        Text::at(self.text, self.spans[index_of(entry)]).after(depth)
    }
}

/// The first bytes of `word` as a number, with zeros past its end.
#[inline(always)]
pub(super) fn digit(word: Text) -> u64 {
    (word.head() as u64).swap_bytes() >> (u64::BITS - DIGIT_BITS)
}

/// It is lower for a greater `rest`.
#[inline(always)]
fn entry(rest: Text, index: usize) -> u64 {
    let fill = rest.len().min(DIGIT_BYTES + 1) as u64;
    !(digit(rest) << FILL_BITS | fill) << INDEX_BITS | index as u64
}

fn index_of(entry: u64) -> usize {
    entry as usize % MAX_WORDS
}

/// Whether the word of `entry` ends within its digit.
fn has_ended(entry: u64) -> bool {
    let fill = (!entry >> INDEX_BITS) % (1 << FILL_BITS);
    fill <= DIGIT_BYTES as u64
}

impl Sorter {
    /// The index of each of the words at `spans` of `text`, greatest first, and whether it is the
    /// same as the one before.
    pub(super) fn sort(
        &mut self,
        text: &[u8],
        spans: &[Span],
    ) -> Fits<impl Iterator<Item = (usize, bool)> + '_> {
        assert!(spans.len() <= MAX_WORDS);
        self.repeats.reset(spans.len())?;
        self.repeats.fill(0);
        self.entries.reset(spans.len())?;
        for (entry, index) in self.entries.iter_mut().zip(0..) {
            *entry = index;
        }

        if spans.len() > 1 {
            self.pending.push([0, spans.len() as u32, 0])?;
        }
        while let Some(&tie) = self.pending.last() {
            self.pending.truncate(self.pending.len() - 1);
            self.sort_tie(Words { text, spans }, tie.map(|number| number as usize))?;
        }

        let sorted = self.entries.iter().zip(self.repeats.iter());
        Ok(sorted.map(|(&entry, &repeats)| (index_of(entry), repeats == 1)))
    }

    fn sort_tie(&mut self, words: Words, [mut start, end, depth]: [usize; 3]) -> Fits<()> {
        let entries = &mut self.entries[start..end];
        let Some(depth) = skip_shared_bytes(words, entries, depth) else {
            self.repeats[start + 1..end].fill(1);
            return Ok(());
        };

        for old in entries.iter_mut() {
            *old = entry(words.rest(*old, depth), index_of(*old));
        }
        sort_numbers(entries, &mut self.spare)?;

        let next_depth = depth + DIGIT_BYTES;
        for tie in entries.chunk_by_mut(|a, b| a >> INDEX_BITS == b >> INDEX_BITS) {
            let end = start + tie.len();
            match tie.len() {
                1 => {}
                _ if has_ended(tie[0]) => self.repeats[start + 1..end].fill(1),
                ..=SHORT_TIE => {
                    insertion_sort(words, next_depth, tie, &mut self.repeats[start..end])
                }
                _ => self
                    .pending
                    .push([start, end, next_depth].map(|number| number as u32))?,
            }
            start = end;
        }
        Ok(())
    }
}

/// A depth up to which the words of `entries` agree, as they do up to `depth`. None if they are
/// all the same.
fn skip_shared_bytes(words: Words, entries: &[u64], depth: usize) -> Option<usize> {
    let first = words.rest(entries[0], depth);
    let mut shared = first.up_to(FIRST_SKIP_BYTES + depth);
    let mut is_one_length = true;

    for &entry in &entries[1..] {
        let other = words.rest(entry, depth);
        shared = shared.up_to(shared.shared_len(other));
        is_one_length &= other.len() == first.len();

        // One byte is not worth a pass over them all.
        if shared.len() <= 1 {
            return Some(depth);
        }
    }

    let are_all_the_same = is_one_length && shared.len() == first.len();
    (!are_all_the_same).then_some(depth + shared.len())
}

/// Many entries are first put in order of the first bits that differ, by two passes of an LSD
/// radix sort. Few of them tie after that.
fn sort_numbers(entries: &mut [u64], spare: &mut Buffer<u64>) -> Fits<()> {
    if entries.len() < MIN_RADIX_ENTRIES {
        entries.sort_unstable();
        return Ok(());
    }

    let differing = entries
        .iter()
        .fold(1, |bits, entry| bits | entry ^ entries[0]);
    let same_bits = differing.leading_zeros();
    let top = |entry: u64| (entry << same_bits >> (u64::BITS - 2 * PASS_BITS)) as usize;

    spare.reset(entries.len())?;
    counting_sort(entries, spare, top);
    counting_sort(spare, entries, |entry| top(entry) >> PASS_BITS);

    for tie in entries.chunk_by_mut(|&a, &b| top(a) == top(b)) {
        if tie.len() > 1 {
            tie.sort_unstable();
        }
    }
    Ok(())
}

/// A stable sort by the low `PASS_BITS` of `key`.
#[inline(always)]
fn counting_sort(from: &[u64], to: &mut [u64], key: impl Fn(u64) -> usize) {
    const BUCKETS: usize = 1 << PASS_BITS;
    let mut starts = [0_u32; BUCKETS];
    for &entry in from {
        starts[key(entry) % BUCKETS] += 1;
    }

    let mut total = 0;
    for start in &mut starts {
        total += std::mem::replace(start, total);
    }

    for &entry in from {
        let start = &mut starts[key(entry) % BUCKETS];
        to[*start as usize] = entry;
        *start += 1;
    }
}

/// Sorts a `tie` whose words agree up to `depth`, and marks its `repeats`.
#[inline(always)]
fn insertion_sort(words: Words, depth: usize, tie: &mut [u64], repeats: &mut [u8]) {
    for next in 1..tie.len() {
        for at in (1..=next).rev() {
            let order = words
                .rest(tie[at - 1], depth)
                .order(words.rest(tie[at], depth));
            if order != Ordering::Less {
                repeats[at] = u8::from(order == Ordering::Equal);
                break;
            }
            tie.swap(at - 1, at);
            repeats.swap(at - 1, at);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[track_caller]
    fn assert_sorts(words: Vec<Vec<u8>>) {
        let mut text = Vec::new();
        let mut spans = Vec::new();
        for word in &words {
            spans.push([text.len() as u32, word.len() as u32]);
            text.extend(word);
        }
        let mut sorted = Vec::from_iter(&words);
        sorted.sort_by(|a, b| b.cmp(a));

        let mut sorter = Sorter::default();
        let found = sorter.sort(&text, &spans).unwrap();

        let expected =
            (0..words.len()).map(|at| (sorted[at], at > 0 && sorted[at] == sorted[at - 1]));
        assert!(found
            .map(|(at, repeats)| (&words[at], repeats))
            .eq(expected));
    }

    #[test]
    fn words_of_few_letters_and_long_shared_starts_sort_as_slices_do() {
        let mut random = Random::new(1);
        for count in [0, 1, 2, 9, 100, 127, 128, 3000, 70_000] {
            for (letters, stem) in [
                (&b"\0\x01"[..], 0),
                (b"ab\xFF", 3),
                (b"\0", 700),
                (b"xyz", 300),
            ] {
                let word = |_| {
                    let mut word = vec![letters[0]; random.pick(&[1, 1 + stem / 2, 1 + stem])];
                    word.extend((0..random.index(24)).map(|_| random.pick(letters)));
                    word
                };
                assert_sorts((0..count.min(900_000 / (stem + 1))).map(word).collect());
            }
        }
    }

    #[test]
    fn a_word_that_has_ended_sorts_apart_from_one_that_goes_on_with_nuls() {
        let with_nuls = |nuls| [&b"a"[..], &vec![0; nuls]].concat();
        assert_sorts(
            (0..60)
                .map(with_nuls)
                .chain([with_nuls(10_000), b"b".into()])
                .collect(),
        );
    }
}
