//! An MSD radix sort of words, five bytes to a *digit*, with each digit sorted as plain numbers.
//!
//! ```text
//! an entry    │ a digit of the word │ how much of it the word fills │ the word's index │
//!               40 bits               3 bits                          21 bits
//! ```
//!
//! The *fill* tells a word that has ended from one that goes on with NUL bytes. The digit and the
//! fill are inverted, so that ascending entries give the descending words that `Sort` wants.
//!
//! Entries that tie are sorted again by their next digit, past whatever their words still share.
//! So the time is in proportion to the bytes that it takes to tell the words apart.

use crate::solve::buffer::{Buffer, Fits};
use crate::solve::sums::into_starts;
use crate::solve::text::record::{Span, Text};
use crate::solve::text::simd::{ahead, prefetch};
use bytemuck::{Pod, Zeroable};
use std::cmp::Ordering;
use std::ops::Range;

const DIGIT_BYTES: usize = 5;
pub(super) const DIGIT_BITS: u32 = DIGIT_BYTES as u32 * u8::BITS;
const FILL_BITS: u32 = 3;
const INDEX_BITS: u32 = u64::BITS - DIGIT_BITS - FILL_BITS;
/// It sorts no more words at once.
pub(super) const MAX_WORDS: usize = 1 << INDEX_BITS;
/// What ranking takes for a word beyond its record: a span, two entries, a flag, a share of a tie,
/// and a rank.
pub(super) const BYTES_PER_WORD: usize = size_of::<Span>()
    + 2 * size_of::<u64>()
    + 1
    + size_of::<Tie>() / (SHORT_TIE + 1)
    + size_of::<u32>();

/// Ties of up to this many words are settled by comparing them.
const SHORT_TIE: usize = 4;
/// A tie looks this far for more bytes that all its words share, and twice as far each time that
/// they do. Without a limit, its last word could show that a long search was in vain.
const FIRST_SKIP_BYTES: u32 = 128;
/// Up to this length, it costs little to compare two words in vain.
const SHORT_REST_BYTES: usize = 64;
/// Fewer entries are sorted faster by comparing them.
const MIN_RADIX_ENTRIES: usize = 512;
/// The counts of a pass over this many bits stay in the level 1 cache.
const PASS_BITS: u32 = 11;
/// A word's span is fetched twice this many words ahead, and its text this many.
const PREFETCH_WORDS: usize = 16;
/// The words of a tie lie far apart, and so many of them stay in the level 2 cache.
const MAX_PREFETCHED_TIE: usize = 4096;

#[derive(Default)]
pub(super) struct Sorter {
    entries: Buffer<u64>,
    spare: Buffer<u64>,
    /// For each entry, 1 if its word is the same as the one before.
    repeats: Buffer<u8>,
    pending: Buffer<Tie>,
}

/// Entries that are still to be sorted.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tie {
    start: u32,
    end: u32,
    /// Their words share this many bytes.
    depth: u32,
    /// How far to look for more that they share.
    max_skip: u32,
}

impl Tie {
    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The same entries, which have turned out to share `skipped` more bytes.
    fn deeper(self, skipped: usize) -> Self {
        let has_used_all = skipped == self.max_skip as usize;
        Self {
            depth: self.depth + skipped as u32,
            max_skip: if has_used_all {
                2 * self.max_skip
            } else {
                FIRST_SKIP_BYTES
            },
            ..self
        }
    }

    /// Those at `range` among its own, which share their next digit too.
    fn inner(self, range: Range<usize>) -> Self {
        Self {
            start: self.start + range.start as u32,
            end: self.start + range.end as u32,
            depth: self.depth + DIGIT_BYTES as u32,
            ..self
        }
    }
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

    /// Starts to bring the span of `entry` into the cache.
    #[inline(always)]
    fn prefetch_span(self, entry: u64) {
        prefetch(self.spans, index_of(entry));
    }

    /// The same for its word, which takes its span.
    #[inline(always)]
    fn prefetch_word(self, entry: u64) {
        let [start, len] = self.spans[index_of(entry)];
        prefetch(self.text, start as usize);
        prefetch(self.text, (start + len) as usize);
    }
}

/// The first bytes of `word` as a number, with zeros past its end.
#[inline(always)]
pub(super) fn digit(word: Text) -> u64 {
    (word.head() as u64).swap_bytes() >> (u64::BITS - DIGIT_BITS)
}

/// The entry of word number `index`, whose bytes from the current depth on are `rest`.
#[inline(always)]
fn entry(rest: Text, index: usize) -> u64 {
    let fill = rest.len().min(DIGIT_BYTES + 1) as u64;
    let ascending = digit(rest) << FILL_BITS | fill;
    !ascending << INDEX_BITS | index as u64
}

fn index_of(entry: u64) -> usize {
    entry as usize % MAX_WORDS
}

fn is_tie(a: u64, b: u64) -> bool {
    a >> INDEX_BITS == b >> INDEX_BITS
}

impl Sorter {
    /// The index of each of the words at `spans` of `text`, greatest first, and whether it is the
    /// same as the one before.
    pub(super) fn sort<'s>(
        &'s mut self,
        text: &'s [u8],
        spans: &'s [Span],
    ) -> Fits<impl Iterator<Item = (usize, bool)> + 's> {
        let words = Words { text, spans };
        assert!(spans.len() <= MAX_WORDS);
        self.repeats.reset(spans.len())?;
        self.repeats.fill(0);
        self.entries.reset(spans.len())?;
        for (entry, index) in self.entries.iter_mut().zip(0..) {
            *entry = index;
        }

        if spans.len() > 1 {
            self.pending.push(Tie {
                start: 0,
                end: spans.len() as u32,
                depth: 0,
                max_skip: FIRST_SKIP_BYTES,
            })?;
        }
        while let Some(&tie) = self.pending.last() {
            self.pending.truncate(self.pending.len() - 1);
            self.sort_tie(words, tie)?;
        }

        let entries = &self.entries[..];
        let sorted = entries.iter().zip(self.repeats.iter()).enumerate();
        Ok(sorted.map(move |(at, (&entry, &repeats))| {
            if let Some([near, far]) = ahead(entries, at, PREFETCH_WORDS) {
                words.prefetch_word(near);
                words.prefetch_span(far);
            }
            (index_of(entry), repeats == 1)
        }))
    }

    fn sort_tie(&mut self, words: Words, tie: Tie) -> Fits<()> {
        let entries = &mut self.entries[tie.range()];
        if entries.len() <= MAX_PREFETCHED_TIE {
            entries.iter().for_each(|&entry| words.prefetch_word(entry));
        }

        let Some(skipped) = shared_bytes(words, entries, tie) else {
            self.repeats[tie.range()][1..].fill(1);
            return Ok(());
        };
        let tie = tie.deeper(skipped);

        for old in entries.iter_mut() {
            *old = entry(words.rest(*old, tie.depth as usize), index_of(*old));
        }
        self.spare.reset(entries.len())?;
        sort_numbers(entries, &mut self.spare);
        self.settle_inner_ties(words, tie)
    }

    /// Deals with the ties that are left once `outer` is in order of its digits.
    ///
    /// Most are copies of one word, and come in no pattern. So it lists the entries that tie with
    /// the one before, without a branch, and takes each for a repeat until one is not.
    fn settle_inner_ties(&mut self, words: Words, outer: Tie) -> Fits<()> {
        let count = list_tied(&self.entries[outer.range()], &mut self.spare);
        let mut settled_end = 0;

        for number in 0..count {
            let entries = &self.entries[outer.range()];
            let tied = &self.spare[..count];
            if let Some([near, far]) = ahead(tied, number, PREFETCH_WORDS) {
                for back in 0..2 {
                    words.prefetch_word(entries[near as usize - back]);
                    words.prefetch_span(entries[far as usize - back]);
                }
            }

            let at = tied[number] as usize;
            if at < settled_end {
                continue;
            }
            let rest_at = |at: usize| words.rest(entries[at], outer.depth as usize);
            if rest_at(at).len() <= SHORT_REST_BYTES && rest_at(at).equals(rest_at(at - 1)) {
                self.repeats[outer.start as usize + at] = 1;
            } else {
                let range = tie_around(entries, at);
                settled_end = range.end;
                self.sort_now_or_later(words, outer.inner(range))?;
            }
        }
        Ok(())
    }

    fn sort_now_or_later(&mut self, words: Words, tie: Tie) -> Fits<()> {
        let repeats = &mut self.repeats[tie.range()];
        repeats.fill(0);
        if repeats.len() > SHORT_TIE {
            return self.pending.push(tie);
        }
        insertion_sort(
            words,
            tie.depth as usize,
            &mut self.entries[tie.range()],
            repeats,
        );
        Ok(())
    }
}

/// Fills the start of `room` with where an entry ties with the one before, and returns how often.
fn list_tied(entries: &[u64], room: &mut [u64]) -> usize {
    let mut count = 0;
    for at in 1..entries.len() {
        room[count] = at as u64;
        count += usize::from(is_tie(entries[at - 1], entries[at]));
    }
    count
}

/// All the entries that tie with `entries[at]`.
fn tie_around(entries: &[u64], at: usize) -> Range<usize> {
    let ties = |entry: &&u64| is_tie(**entry, entries[at]);
    let before = entries[..at].iter().rev().take_while(ties).count();
    let onward = entries[at..].iter().take_while(ties).count();
    at - before..at + onward
}

/// How many more bytes the `entries` of `tie` share, or fewer. None if their words are all the same.
fn shared_bytes(words: Words, entries: &[u64], tie: Tie) -> Option<usize> {
    let depth = tie.depth as usize;
    let first = words.rest(entries[0], depth);
    let mut shared = first.up_to(tie.max_skip as usize);
    let mut is_one_length = true;

    for &entry in &entries[1..] {
        let other = words.rest(entry, depth);
        shared = shared.up_to(shared.shared_len(other));
        is_one_length &= other.len() == first.len();

        // One byte is not worth a pass over them all.
        if shared.len() <= 1 {
            return Some(0);
        }
    }

    let are_all_the_same = is_one_length && shared.len() == first.len();
    (!are_all_the_same).then_some(shared.len())
}

/// Many entries get an LSD radix sort, on the bits above the index in which any of them differ.
fn sort_numbers(entries: &mut [u64], spare: &mut [u64]) {
    if entries.len() < MIN_RADIX_ENTRIES {
        return entries.sort_unstable();
    }

    let differing = entries
        .iter()
        .fold(0, |bits, entry| bits | entry ^ entries[0]);
    let mut unsorted = differing >> INDEX_BITS << INDEX_BITS;
    // Takes the lowest bits off `unsorted`, and gives the shift for the pass that sorts by them.
    let mut next_shift = || {
        let shift = unsorted.trailing_zeros().min(u64::BITS - 1);
        let has_bits = unsorted != 0;
        unsorted &= !(((1 << PASS_BITS) - 1) << shift);
        has_bits.then_some(shift)
    };

    // The passes go in pairs, to `spare` and back.
    while let Some(shift) = next_shift() {
        counting_sort(entries, spare, shift);
        match next_shift() {
            Some(shift) => counting_sort(spare, entries, shift),
            None => entries.copy_from_slice(spare),
        }
    }
}

/// A stable sort by the `PASS_BITS` from bit `shift` up.
fn counting_sort(from: &[u64], to: &mut [u64], shift: u32) {
    const BUCKETS: usize = 1 << PASS_BITS;
    let bucket = |entry: u64| (entry >> shift) as usize % BUCKETS;
    let mut starts = [0_u32; BUCKETS];
    for &entry in from {
        starts[bucket(entry)] += 1;
    }

    into_starts(&mut starts);

    for &entry in from {
        let start = &mut starts[bucket(entry)];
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
        for count in [0, 1, 2, 9, 100, 511, 512, 3000, 70_000] {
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
