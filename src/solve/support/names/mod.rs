//! Every distinct name or word, kept once, with 32 bits for the solver to use.
//!
//! A record is that value, a length and the text, so one cache miss brings all three.

pub(crate) mod index;

use self::index::Index;
use crate::solve::support::aborting_pages::Pages;
use crate::solve::support::key::{copy, read_u32, same, Hasher, Key};
use crate::solve::support::simd::prefetch;
use std::ops::Range;

/// The place of a record in units of `ALIGN`. Never 0, and its top bit is free.
pub(crate) type NameId = u32;

const ALIGN: usize = 4;
/// The value, and the length in one byte.
const HEADER: usize = 5;
/// As a length, says that the real one follows in four bytes.
const LONG: u8 = u8::MAX;
/// Bytes kept after the last record, so that `window` can always load eight.
const SLACK: usize = 8;
/// Within what 31 bits of `NameId` can address, with room for one more batch.
const MAX_BYTES: u64 = 8_000_000_000;
/// How many rows, words or commands are parsed before they are looked up.
pub(crate) const BATCH: usize = 256;
/// How many look-ups ahead memory is asked for, which is about as many as can wait at once.
pub(crate) const AHEAD: usize = 16;

pub(crate) struct Names {
    records: Pages<u8>,
    index: Index,
    count: usize,
    /// How many names the caller expects. It steers growth, and is never trusted to size it.
    expected: usize,
}

impl Names {
    pub(crate) fn expecting(expected: u64) -> Self {
        let expected = usize::try_from(expected).unwrap_or(usize::MAX);
        let (records, index) = (Pages::zeroed(ALIGN + SLACK), Index::with_capacity(1));
        Self { records, index, count: 0, expected }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The bytes that the records take.
    pub(crate) fn bytes(&self) -> usize {
        self.records.len() - SLACK
    }

    /// No further batch may be added.
    pub(crate) fn is_full(&self) -> bool {
        self.bytes() as u64 > MAX_BYTES
    }

    /// Grows by half, or up to eightfold on the way to the expected number.
    fn capacity_for(&self, more: usize) -> usize {
        let needed = self.count + more;
        if needed <= self.index.capacity() {
            return self.index.capacity();
        }
        let mut step = self.expected.saturating_add(2 * BATCH);
        while step / 8 >= needed {
            step /= 8;
        }
        step.max(needed + needed / 2)
    }

    /// Makes room for `more` calls of `intern`.
    pub(crate) fn reserve(&mut self, more: usize) {
        if self.count + more > self.index.capacity() {
            self.reindex(self.capacity_for(more));
        }
    }

    fn reindex(&mut self, capacity: usize) {
        // The records hold all that is needed, so the old table can go first.
        self.index = Index::default();
        self.index = Index::with_capacity(capacity);
        let hasher = Hasher::seeded();
        let mut waiting = [(0, 0); 2 * AHEAD];
        let mut id = 1;
        for turn in 0..self.count + waiting.len() {
            let (hash, earlier) = std::mem::take(&mut waiting[turn % waiting.len()]);
            if earlier != 0 {
                self.index.insert(hash, earlier);
            }
            if turn < self.count {
                let hash = hasher.key(self.text(id)).hash;
                self.index.prefetch(hash);
                waiting[turn % waiting.len()] = (hash, id);
                id = self.next(id);
            }
        }
    }

    /// The first of two hints before a look-up: fetches the bucket.
    pub(crate) fn prefetch_bucket(&self, key: Key) {
        self.index.prefetch(key.hash);
    }

    /// The second hint: fetches the likely record, and returns it or 0.
    #[inline(always)]
    pub(crate) fn prefetch_guess(&self, key: Key) -> NameId {
        let guess = self.index.guess(key.hash);
        self.prefetch(guess);
        guess
    }

    pub(crate) fn prefetch(&self, id: NameId) {
        prefetch(&self.records, start(id));
        prefetch(&self.records, start(id) + 20);
    }

    pub(crate) fn prefetch_value(&self, id: NameId) {
        prefetch(&self.records, start(id));
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: Key) -> Option<NameId> {
        self.index.find(
            key.hash,
            #[inline(always)]
            |id| same(self.text(id), key.text),
        )
    }

    /// Finds the name, or adds it with the value 0. Needs room from `reserve`.
    #[inline(always)]
    pub(crate) fn intern(&mut self, key: Key) -> NameId {
        match self.find(key) {
            Some(id) => id,
            None => self.add(key),
        }
    }

    #[inline(always)]
    fn add(&mut self, Key { text, hash }: Key) -> NameId {
        let at = self.bytes();
        let is_long = text.len() >= usize::from(LONG);
        let header = if is_long { HEADER + 4 } else { HEADER };
        self.records.resize((at + header + text.len()).next_multiple_of(ALIGN) + SLACK);
        let record = &mut self.records[at..];
        record[..HEADER].copy_from_slice(&[0, 0, 0, 0, text.len().min(LONG.into()) as u8]);
        if is_long {
            record[HEADER..header].copy_from_slice(&(text.len() as u32).to_le_bytes());
        }
        copy(&mut record[header..header + text.len()], text);
        let id = (at / ALIGN) as NameId;
        self.index.insert(hash, id);
        self.count += 1;
        id
    }

    fn span(&self, id: NameId) -> Range<usize> {
        let at = start(id) + HEADER;
        match self.records[at - 1] {
            LONG => at + 4..at + 4 + read_u32(&self.records, at) as usize,
            length => at..at + usize::from(length),
        }
    }

    pub(crate) fn text(&self, id: NameId) -> &[u8] {
        &self.records[self.span(id)]
    }

    /// Eight bytes from `depth` into the text, and how many of them belong to it.
    pub(crate) fn window(&self, id: NameId, depth: usize) -> ([u8; 8], usize) {
        let span = self.span(id);
        let at = (span.start + depth).min(span.end);
        let mut window = [0; 8];
        window.copy_from_slice(&self.records[at..at + 8]);
        (window, (span.end - at).min(8))
    }

    pub(crate) fn value(&self, id: NameId) -> u32 {
        read_u32(&self.records, start(id))
    }

    pub(crate) fn set_value(&mut self, id: NameId, value: u32) {
        self.records[start(id)..][..4].copy_from_slice(&value.to_le_bytes());
    }

    fn next(&self, id: NameId) -> NameId {
        self.span(id).end.div_ceil(ALIGN) as NameId
    }

    pub(crate) fn record_bytes(&self, id: NameId) -> usize {
        start(self.next(id) - id)
    }

    /// Drops the names whose value is `dead`, and sets the other values to 0.
    ///
    /// Ids change: while `renumber` runs, the value of each kept name is its new id.
    pub(crate) fn compact(&mut self, dead: u32, renumber: impl FnOnce(&Self)) {
        let (mut id, mut new_id) = (1, 1);
        self.count = 0;
        while start(id) < self.bytes() {
            let kept = u32::from(self.value(id) != dead);
            let next = self.next(id);
            self.set_value(id, new_id * kept);
            self.count += kept as usize;
            (id, new_id) = (next, new_id + (next - id) * kept);
        }
        renumber(self);
        id = 1;
        while start(id) < self.bytes() {
            let (target, next) = (self.value(id), self.next(id));
            if target != 0 {
                self.records.copy_within(start(id)..start(next), start(target));
                self.set_value(target, 0);
            }
            id = next;
        }
        self.records.resize(start(new_id) + SLACK);
        self.reindex(self.count + self.count / 2 + 1);
    }
}

fn start(id: NameId) -> usize {
    id as usize * ALIGN
}

#[cfg(feature = "cli")]
impl Names {
    /// The most memory in use after `names` more names with `text` bytes between them.
    pub(crate) fn memory_after(&self, names: usize, text: usize) -> usize {
        let records = self.records.len() + text + names * (HEADER + 4 + ALIGN);
        Pages::<u8>::bytes_for(records) + Index::bytes_for(self.capacity_for(names))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_with_one_hash_stay_apart() {
        let texts = Vec::from_iter((0..200).map(|number| format!("name{number}")));
        for hash in [0, u64::MAX] {
            let keys = Vec::from_iter(texts.iter().map(|text| Key { text: text.as_bytes(), hash }));
            let mut names = Names::expecting(0);
            names.reserve(keys.len());
            let ids = Vec::from_iter(keys.iter().map(|&key| names.intern(key)));
            assert!(keys
                .iter()
                .zip(ids)
                .all(|(&key, id)| names.find(key) == Some(id) && names.text(id) == key.text));
        }
    }
}
