//! Words numbered from 0 in order of arrival. `intern` keeps each once, and `append` does not look.

use super::index::Index;
use super::key::{copy, same, Hasher, Key};
use super::pages::{Fits, Pages};
use super::simd::prefetch;
use std::ops::Range;

/// The most words that one call of `intern` takes.
pub(crate) const BATCH: usize = 512;
/// How many words ahead memory is asked for, at each step of a look-up.
pub(crate) const AHEAD: usize = 12;
/// With fewer words than this, all of it is in the cache already.
const CACHED: usize = 1 << 13;
/// Bytes kept after the last word, so that `window` can always load eight.
const SLACK: usize = 8;

#[derive(Default)]
pub(crate) struct Interner {
    /// The words end to end, then `SLACK`.
    text: Pages<u8>,
    /// Where each word ends, in 40 bits.
    ends: Pages<[u8; 5]>,
    /// The first number of every word; or nothing, after `drop_index`.
    index: Index,
    /// Each later number of a word, with its first, as of the last `intern`.
    copies: Pages<[u32; 2]>,
}

impl Interner {
    pub(crate) fn count(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn text_bytes(&self) -> usize {
        self.text.len().saturating_sub(SLACK)
    }

    pub(crate) fn copies(&self) -> &[[u32; 2]] {
        &self.copies
    }

    /// Gives each word a new number, whether or not it has one.
    pub(crate) fn append(&mut self, words: &[&[u8]], ids: &mut [u32]) -> Fits<()> {
        self.index = Index::default();
        for (id, word) in ids.iter_mut().zip(words) {
            *id = self.add(word)?;
        }
        Ok(())
    }

    /// Writes each word's first number to `ids`, adding the words that are new.
    pub(crate) fn intern(&mut self, words: &[&[u8]], ids: &mut [u32; BATCH]) -> Fits<()> {
        debug_assert!(words.len() <= BATCH);
        if self.count() + words.len() > self.index.capacity() {
            self.reindex(self.capacity_for(words.len()))?;
        }
        let hasher = Hasher::seeded();
        if self.count() < CACHED {
            for (id, word) in ids.iter_mut().zip(words) {
                *id = self.find_or_add(hasher.key(word))?;
            }
            return Ok(());
        }
        let mut hashes = [0; BATCH];
        for turn in 0..words.len() + 3 * AHEAD {
            if let Some(word) = words.get(turn) {
                hashes[turn] = hasher.key(word).hash;
            }
            self.prefetch_in_turn(turn, &hashes[..words.len()], ids);
            if let Some(at) = turn.checked_sub(3 * AHEAD) {
                ids[at] = self.find_or_add(Key { text: words[at], hash: hashes[at] })?;
            }
        }
        Ok(())
    }

    /// Fetches a word's bucket, its end and its text, each some turns after the last.
    #[inline(always)]
    fn prefetch_in_turn(&self, turn: usize, hashes: &[u64], guesses: &mut [u32; BATCH]) {
        let behind = |steps| Some(turn.wrapping_sub(steps * AHEAD)).filter(|&at| at < hashes.len());
        if let Some(at) = behind(0) {
            self.index.prefetch(hashes[at]);
        }
        if let Some(at) = behind(1) {
            guesses[at] = self.index.guess(hashes[at]);
            self.prefetch_end(guesses[at]);
        }
        if let Some(at) = behind(2) {
            self.prefetch_text(guesses[at]);
        }
    }

    #[inline(always)]
    fn find_or_add(&mut self, Key { text, hash }: Key) -> Fits<u32> {
        if let Some(id) = self.index.find(
            hash,
            #[inline(always)]
            |id| same(self.word(id), text),
        ) {
            return Ok(id);
        }
        self.index.insert(hash, self.count() as u32);
        self.add(text)
    }

    #[inline(always)]
    fn add(&mut self, text: &[u8]) -> Fits<u32> {
        let (id, start) = (self.count() as u32, self.text_bytes());
        self.text.resize(start + text.len() + SLACK)?;
        copy(&mut self.text[start..start + text.len()], text);
        self.ends.push(in_40_bits(start + text.len()))?;
        Ok(id)
    }

    /// Grows fourfold while that costs little memory, since each growth hashes every word again.
    fn capacity_for(&self, more: usize) -> usize {
        let needed = self.count() + more;
        if needed <= self.index.capacity() {
            return self.index.capacity();
        }
        (needed * 4).min(needed * 3 / 2 + (1 << 19))
    }

    fn reindex(&mut self, capacity: usize) -> Fits<()> {
        // The words hold all that is needed, so the old table can go first.
        self.drop_index();
        self.index = Index::with_capacity(capacity)?;
        self.copies.truncate(0);
        let (hasher, mut hashes) = (Hasher::seeded(), [0; 32]);
        for turn in 0..self.count() + hashes.len() {
            let slot = turn % hashes.len();
            if let Some(id) = turn.checked_sub(hashes.len()) {
                let id = id as u32;
                match self.index.find(hashes[slot], |first| self.word(first) == self.word(id)) {
                    Some(first) => self.copies.push([id, first])?,
                    None => self.index.insert(hashes[slot], id),
                }
            }
            if turn < self.count() {
                hashes[slot] = hasher.key(self.word(turn as u32)).hash;
                self.index.prefetch(hashes[slot]);
            }
        }
        Ok(())
    }

    /// Frees the memory that only `intern` needs, until that is next called.
    pub(crate) fn drop_index(&mut self) {
        self.index = Index::default();
        self.text.shrink();
        self.ends.shrink();
    }

    /// Drops the words that are not `is_kept`. The others close ranks, and keep their order.
    pub(crate) fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let (mut start, mut kept, mut filled) = (0, 0, 0);
        for id in 0..self.count() {
            let end = self.end(id);
            if is_kept(id) {
                self.text.copy_within(start..end, filled);
                filled += end - start;
                self.ends[kept] = in_40_bits(filled);
                kept += 1;
            }
            start = end;
        }
        self.copies = Pages::default();
        self.ends.truncate(kept);
        self.text.truncate(filled + SLACK);
        self.drop_index();
    }

    /// 0 for a word that does not exist.
    #[inline(always)]
    fn end(&self, id: usize) -> usize {
        let [a, b, c, d, e] = self.ends.get(id).copied().unwrap_or_default();
        (u64::from(u32::from_le_bytes([a, b, c, d])) | u64::from(e) << 32) as usize
    }

    #[inline(always)]
    fn span(&self, id: u32) -> Range<usize> {
        self.end((id as usize).wrapping_sub(1))..self.end(id as usize)
    }

    #[inline(always)]
    pub(crate) fn word(&self, id: u32) -> &[u8] {
        &self.text[self.span(id)]
    }

    /// Eight bytes from `depth` into a word at least that long, and how much of the word is left.
    #[inline(always)]
    pub(crate) fn window(&self, id: u32, depth: usize) -> ([u8; 8], usize) {
        let span = self.span(id);
        let at = span.start + depth;
        (self.text[at..at + 8].as_chunks().0[0], span.end - at)
    }

    /// The first of two hints that a word will be read.
    #[inline(always)]
    pub(crate) fn prefetch_end(&self, id: u32) {
        prefetch(&self.ends, id as usize);
    }

    /// The second hint, some time later.
    #[inline(always)]
    pub(crate) fn prefetch_text(&self, id: u32) {
        let span = self.span(id);
        prefetch(&self.text, span.start);
        prefetch(&self.text, span.end);
    }

    #[inline(always)]
    fn prefetch_later(&self, ids: &[u32]) {
        if let Some(ahead) = ids.get(2 * AHEAD..4 * AHEAD) {
            self.prefetch_text(ahead[0]);
            self.prefetch_end(ahead[2 * AHEAD - 1]);
        }
    }

    /// Calls `visit` with each of `ids` and its word, fetching the later ones meanwhile.
    #[inline(always)]
    pub(crate) fn for_each<E>(
        &self,
        ids: &[u32],
        mut visit: impl FnMut(u32, &[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        for (at, &id) in ids.iter().enumerate() {
            self.prefetch_later(&ids[at..]);
            visit(id, self.word(id))?;
        }
        Ok(())
    }

    /// The memory of the words, and that of the index, after `words` more with `text` bytes.
    #[cfg(feature = "cli")]
    pub(crate) fn bytes_after(&self, words: usize, text: usize) -> (usize, usize) {
        let held = self.text.bytes_after(text + SLACK) + self.ends.bytes_after(words);
        let new_copies = if self.index.capacity() == 0 { 8 * self.count() } else { 0 };
        (held + self.copies.bytes(), Index::bytes_for(self.capacity_for(words)) + new_copies)
    }
}

fn in_40_bits(offset: usize) -> [u8; 5] {
    let [a, b, c, d, e, ..] = (offset as u64).to_le_bytes();
    [a, b, c, d, e]
}

#[cfg(test)]
impl Interner {
    pub(crate) fn of(words: &[Vec<u8>]) -> Self {
        let mut interner = Self::default();
        for batch in words.chunks(BATCH) {
            interner
                .append(&Vec::from_iter(batch.iter().map(Vec::as_slice)), &mut [0; BATCH])
                .unwrap();
        }
        interner
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;
    use std::collections::HashMap;

    #[test]
    fn it_numbers_words_as_a_map_does_through_growth_and_dropping() {
        let (mut random, mut interner) = (Random::new(1), Interner::default());
        let mut model = Vec::<Vec<u8>>::new();
        for kept_share in [2, 1, 50] {
            let mut known = HashMap::<_, _>::from_iter(model.iter().cloned().zip(0..));
            for _ in 0..100 {
                let word =
                    |number: usize| format!("{}{number}", "w".repeat(number % 23)).into_bytes();
                let size = random.index(BATCH + 1);
                let batch = Vec::from_iter((0..size).map(|_| word(random.index(30_000))));
                let mut ids = [0; BATCH];
                interner
                    .intern(&Vec::from_iter(batch.iter().map(Vec::as_slice)), &mut ids)
                    .unwrap();
                for (word, id) in batch.into_iter().zip(ids) {
                    let add = || (model.push(word.clone()), model.len() as u32 - 1).1;
                    assert_eq!(id, *known.entry(word.clone()).or_insert_with(add));
                }
            }
            assert!(interner.count() > CACHED);
            interner.retain(|id| id % kept_share == 0);
            model = model.into_iter().step_by(kept_share).collect();
            assert!((0..interner.count() as u32).map(|id| interner.word(id)).eq(&model));
        }
    }

    #[test]
    fn appended_copies_are_found_by_the_next_look_up() {
        let (mut interner, mut ids) = (Interner::default(), [0; BATCH]);
        interner.append(&[b"a", b"b", b"a", b"a"], &mut ids).unwrap();
        assert_eq!(ids[..4], [0, 1, 2, 3]);
        interner.intern(&[b"a", b"c"], &mut ids).unwrap();
        assert_eq!((&ids[..2], interner.copies()), (&[0, 4][..], &[[2, 0], [3, 0]][..]));
    }

    #[test]
    fn words_with_one_hash_stay_apart() {
        let mut interner = Interner::default();
        interner.reindex(200).unwrap();
        for number in (0..200).chain(0..200) {
            let text = format!("name{number}");
            assert_eq!(interner.find_or_add(Key { text: text.as_bytes(), hash: 0 }), Ok(number));
        }
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn an_end_past_four_gigabytes_is_kept() {
        let mut interner = Interner::default();
        interner.ends.push(in_40_bits(0xAB_1234_5678)).unwrap();
        assert_eq!(interner.span(0), 0..0xAB_1234_5678);
    }
}
