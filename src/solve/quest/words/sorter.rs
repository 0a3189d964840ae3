//! An MSD radix sort of words, five bytes to a digit, with each digit sorted as plain numbers.
//!
//! An entry holds a few bytes of a word above its index. Entries that tie are sorted again by the
//! next bytes, past whatever their words still share, so no byte is looked at more than a few times.

use crate::solve::buffer::Buffer;
use crate::solve::buffer::Fits;
use crate::solve::text::record::{Span, Text};

const DIGIT: usize = 5;
/// Under an entry's digit are three bits for how much of it the word fills, and then its index.
const INDEX_BITS: u32 = 21;
/// Set on a sorted entry whose word is the same as the one before.
const REPEAT: u64 = 1 << 63;
/// Ties of up to this many words are settled by comparing them.
const SHORT_TIE: usize = 4;
/// Shared bytes are skipped this many at first, and then by doubling, since a late word may show
/// that looking was in vain.
const FIRST_SKIP: usize = 256;

#[derive(Default)]
pub(crate) struct Sorter {
    entries: Buffer<u64>,
    spare: Buffer<u64>,
    /// The start and the end of each tie that is still to be sorted, and the bytes that it shares.
    pending: Buffer<[u32; 3]>,
}

fn index(entry: u64) -> usize {
    entry as usize % (1 << INDEX_BITS)
}

impl Sorter {
    /// The index of each of up to 2^21 `words` of `text`, greatest first, and whether it is the
    /// same as the one before.
    pub(crate) fn sort(
        &mut self,
        text: &[u8],
        words: &[Span],
    ) -> Fits<impl Iterator<Item = (usize, bool)> + '_> {
        assert!(words.len() <= 1 << INDEX_BITS);
        self.entries.resize(words.len())?;
        self.entries
            .iter_mut()
            .zip(0..)
            .for_each(|(entry, index)| *entry = index);
        self.pending.push([0, words.len() as u32, 0])?;
        while let Some(&tie) = self.pending.last() {
            self.pending.truncate(self.pending.len() - 1);
            self.sort_tie(tie, text, words)?;
        }
        Ok(self
            .entries
            .iter()
            .map(|&entry| (index(entry), entry >= REPEAT)))
    }

    fn sort_tie(
        &mut self,
        [mut start, end, depth]: [u32; 3],
        text: &[u8],
        words: &[Span],
    ) -> Fits<()> {
        let entries = &mut self.entries[start as usize..end as usize];
        let rest = |entry, depth| Text::at(text, words[index(entry)]).after(depth);
        let Some(&first) = entries.first() else {
            return Ok(());
        };
        let first = rest(first, depth as usize);
        let (mut shared, mut is_one_length) = (first.len().min(FIRST_SKIP + depth as usize), true);
        for &entry in &entries[1..] {
            let other = rest(entry, depth as usize);
            (shared, is_one_length) = (
                first.shared(other, shared),
                is_one_length & (other.len() == first.len()),
            );
            // One byte is not worth a pass over them all.
            if shared <= 1 {
                (shared, is_one_length) = (0, false);
                break;
            }
        }
        if is_one_length && shared == first.len() {
            mark_as_same(entries);
            return Ok(());
        }
        let depth = depth as usize + shared;
        for entry in entries.iter_mut() {
            let word = rest(*entry, depth);
            let digit = (word.head() as u64).swap_bytes() >> (64 - 8 * DIGIT);
            let key = digit << 3 | word.len().min(DIGIT + 1) as u64;
            *entry = !key << INDEX_BITS | index(*entry) as u64;
        }
        sort_numbers(entries, &mut self.spare)?;
        for tie in entries.chunk_by_mut(|a, b| (a ^ b) >> INDEX_BITS == 0) {
            if let [alone] = tie {
                (*alone, start) = (*alone & !REPEAT, start + 1);
                continue;
            }
            let (end, has_ended) = (
                start + tie.len() as u32,
                !tie[0] >> INDEX_BITS & 7 <= DIGIT as u64,
            );
            if has_ended {
                mark_as_same(tie);
            } else if tie.len() > SHORT_TIE {
                self.pending.push([start, end, (depth + DIGIT) as u32])?;
            } else {
                insertion_sort(tie, |entry| rest(entry, depth + DIGIT));
            }
            start = end;
        }
        Ok(())
    }
}

/// Many entries are first put in order of the first 24 bits that differ, by an LSD radix sort.
fn sort_numbers(entries: &mut [u64], spare: &mut Buffer<u64>) -> Fits<()> {
    if entries.len() < 1024 {
        entries.sort_unstable();
        return Ok(());
    }
    spare.resize(entries.len())?;
    let same = entries
        .iter()
        .fold(1, |all, entry| all | entry ^ entries[0])
        .leading_zeros();
    let (mut from, mut to) = (entries, &mut spare[..]);
    // The two passes end where they began.
    let digit = |entry: u64, pass: usize| ((entry << same) >> (40 + 12 * pass)) as usize % 4096;
    let mut counts = [[0u32; 4096]; 2];
    from.iter()
        .for_each(|&entry| (0..2).for_each(|pass| counts[pass][digit(entry, pass)] += 1));
    for (pass, starts) in counts.iter_mut().enumerate() {
        starts
            .iter_mut()
            .fold(0, |sum, start| sum + std::mem::replace(start, sum));
        for &entry in &*from {
            let start = &mut starts[digit(entry, pass)];
            (to[*start as usize], *start) = (entry, *start + 1);
        }
        std::mem::swap(&mut from, &mut to);
    }
    let ties = from.chunk_by_mut(|a, b| (a ^ b) << same >> 40 == 0);
    ties.filter(|tie| tie.len() > 1)
        .for_each(|tie| tie.sort_unstable());
    Ok(())
}

fn mark_as_same(tie: &mut [u64]) {
    tie[0] &= !REPEAT;
    tie[1..].iter_mut().for_each(|entry| *entry |= REPEAT);
}

#[inline(always)]
fn insertion_sort<'a>(tie: &mut [u64], word: impl Fn(u64) -> Text<'a>) {
    tie[0] &= !REPEAT;
    for next in 1..tie.len() {
        tie[next] &= !REPEAT;
        for at in (1..=next).rev() {
            match word(tie[at - 1]).order(word(tie[at])) {
                std::cmp::Ordering::Less => tie.swap(at - 1, at),
                order => {
                    tie[at] |= REPEAT * u64::from(order.is_eq());
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[track_caller]
    fn assert_sorts(words: Vec<Vec<u8>>) {
        let (text, mut end) = (words.concat(), 0);
        let spans = Vec::from_iter(words.iter().map(|word| {
            end += word.len() as u32;
            [end - word.len() as u32, word.len() as u32]
        }));
        let mut sorter = Sorter::default();
        let found = sorter
            .sort(&text, &spans)
            .unwrap()
            .map(|(at, repeats)| (&words[at], repeats));
        let mut sorted = Vec::from_iter(&words);
        sorted.sort_by(|a, b| b.cmp(a));
        assert!(found
            .eq((0..words.len()).map(|at| (sorted[at], at > 0 && sorted[at] == sorted[at - 1]))));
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
