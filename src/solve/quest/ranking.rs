//! Words sorted as plain numbers.
//!
//! An entry holds a few bytes of a word above its id. Entries that tie are sorted again by the
//! next bytes, past whatever their words still share, so no byte is looked at more than a few times.

use crate::solve::support::interner::{Interner, AHEAD};
use crate::solve::support::pages::{Fits, Pages};
use std::ops::Range;

/// Ties of up to this many words are settled by comparing them.
const SHORT_TIE: usize = 8;
/// The most shared bytes skipped at once, since a late word may show that looking was in vain.
const MAX_SKIP: usize = 256;

/// A `u64` in halves, so that the ids can be packed into the same array.
type Entry = [u32; 2];

fn value([low, high]: Entry) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

/// The ids in `range`, greatest word first. Needs eight bytes a word, and keeps four.
pub(crate) fn descending(words: &Interner, range: Range<usize>) -> Fits<Pages<u32>> {
    let count = range.len();
    let mut ids = Pages::zeroed(2 * count)?;
    let entries = ids.as_chunks_mut().0;
    let sorter = Sorter { words, id_bits: range.end.max(1).ilog2() + 1 };
    entries.iter_mut().zip(range).for_each(|(entry, id)| *entry = [id as u32, 0]);
    let mut pending = Pages::default();
    pending.push([0, count as u32, 0])?;
    while let Some(&[start, end, depth]) = pending.last() {
        pending.truncate(pending.len() - 1);
        sorter.sort(
            &mut entries[start as usize..end as usize],
            start,
            depth as usize,
            &mut pending,
        )?;
    }
    for at in 0..count {
        ids[at] = sorter.id([ids[2 * at], 0]);
    }
    ids.truncate(count);
    ids.shrink();
    ids.reverse();
    Ok(ids)
}

/// How many bytes `a` and `b` share at their start.
pub(crate) fn shared_length(a: &[u8], b: &[u8]) -> usize {
    let eights = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    let whole = 8 * eights.take_while(|(a, b)| a == b).count();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

struct Sorter<'a> {
    words: &'a Interner,
    /// The low bits of an entry. The next says that the word goes on past the bytes above it.
    id_bits: u32,
}

impl Sorter<'_> {
    fn id(&self, entry: Entry) -> u32 {
        entry[0] & u32::MAX >> (32 - self.id_bits)
    }

    #[inline(always)]
    fn prefetch_ahead(&self, entries: &[Entry], at: usize) {
        if let Some(ahead) = entries.get(at + AHEAD..at + 2 * AHEAD) {
            self.words.prefetch_text(self.id(ahead[0]));
            self.words.prefetch_end(self.id(ahead[AHEAD - 1]));
        }
    }

    /// Sorts words that share `depth` bytes, but for the long ties, which go to `pending`.
    fn sort(
        &self,
        entries: &mut [Entry],
        mut start: u32,
        mut depth: usize,
        pending: &mut Pages<[u32; 3]>,
    ) -> Fits<()> {
        let Some(&first) = entries.first() else { return Ok(()) };
        let rest = |entry| &self.words.word(self.id(entry))[depth..];
        let mut shared = &rest(first)[..rest(first).len().min(MAX_SKIP)];
        for at in 1..entries.len() {
            self.prefetch_ahead(entries, at);
            shared = &shared[..shared_length(shared, rest(entries[at]))];
            if shared.is_empty() {
                break;
            }
        }
        depth += shared.len();
        let width = (63 - self.id_bits as usize) / 8;
        for at in 0..entries.len() {
            self.prefetch_ahead(entries, at);
            let id = self.id(entries[at]);
            let (window, left) = self.words.window(id, depth);
            let bytes = u64::from_be_bytes(window) & !(u64::MAX >> (8 * left.min(width)));
            let entry = bytes | u64::from(left > width) << self.id_bits | u64::from(id);
            entries[at] = [entry as u32, (entry >> 32) as u32];
        }
        entries.sort_unstable_by_key(|&entry| value(entry) >> self.id_bits);
        for tie in entries.chunk_by_mut(|&a, &b| (value(a) ^ value(b)) >> self.id_bits == 0) {
            let end = start + tie.len() as u32;
            // Words that have ended differ at most in their final NULs.
            if tie.len() > SHORT_TIE && value(tie[0]) >> self.id_bits & 1 == 1 {
                pending.push([start, end, (depth + width) as u32])?;
            } else if tie.len() > 1 {
                tie.sort_unstable_by_key(|&entry| &self.words.word(self.id(entry))[depth..]);
            }
            start = end;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[track_caller]
    fn assert_ranks(mut words: Vec<Vec<u8>>) {
        let interner = Interner::of(&words);
        words.sort_by(|a, b| b.cmp(a));
        let ids = descending(&interner, 0..words.len()).unwrap();
        assert!(ids.iter().map(|&id| interner.word(id)).eq(&words));
    }

    #[test]
    fn words_of_few_letters_and_long_shared_starts_sort_as_slices_do() {
        let mut random = Random::new(1);
        for count in [0, 1, 2, 9, 100, 127, 128, 3000, 70_000] {
            for (letters, stem) in
                [(&b"\0\x01"[..], 0), (b"ab\xFF", 3), (b"\0", 700), (b"xyz", 300)]
            {
                let word = |_| {
                    let mut word = vec![letters[0]; random.pick(&[1, 1 + stem / 2, 1 + stem])];
                    word.extend((0..random.index(24)).map(|_| random.pick(letters)));
                    word
                };
                assert_ranks((0..count.min(900_000 / (stem + 1))).map(word).collect());
            }
        }
    }

    #[test]
    fn a_word_that_has_ended_sorts_apart_from_one_that_goes_on_with_nuls() {
        let with_nuls = |nuls| [&b"a"[..], &vec![0; nuls]].concat();
        assert_ranks((0..60).map(with_nuls).chain([with_nuls(10_000), b"b".into()]).collect());
    }
}
