//! Which chunks of the list hold the copies of each word.

use super::Rank;
use std::collections::btree_map::Entry;
use std::collections::BTreeMap;
use std::mem;

pub(super) const MAX_CHUNKS: usize = NONE as usize;
const NONE: u16 = u16::MAX;

pub(super) struct Homes {
    /// The chunk of one copy of each word, since most have no other. It can be `NONE`
    /// while `others` still has copies.
    one: Vec<u16>,
    /// How many other copies of a word a chunk has.
    others: BTreeMap<(Rank, u16), u32>,
}

impl Homes {
    pub(super) fn new(rank_count: usize) -> Self {
        Self {
            one: vec![NONE; rank_count],
            others: BTreeMap::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.one.fill(NONE);
        self.others.clear();
    }

    /// Makes room for `count` new chunks at index `from`.
    pub(super) fn shift(&mut self, from: usize, count: usize) {
        let later = from as u16..NONE;
        let shifted = |chunk| {
            if later.contains(&chunk) {
                chunk + count as u16
            } else {
                chunk
            }
        };
        for chunk in &mut self.one {
            *chunk = shifted(*chunk);
        }
        let others = mem::take(&mut self.others).into_iter();
        self.others = others
            .map(|((word, chunk), copies)| ((word, shifted(chunk)), copies))
            .collect();
    }

    pub(super) fn add(&mut self, word: Rank, chunk: usize, mut copies: usize) {
        if self.one[word as usize] == NONE {
            self.one[word as usize] = chunk as u16;
            copies -= 1;
        }
        if copies > 0 {
            *self.others.entry((word, chunk as u16)).or_default() += copies as u32;
        }
    }

    pub(super) fn remove(&mut self, word: Rank, chunk: usize) {
        match self.others.entry((word, chunk as u16)) {
            Entry::Occupied(mut copies) if *copies.get() > 1 => *copies.get_mut() -= 1,
            Entry::Occupied(last_copy) => {
                last_copy.remove();
            }
            Entry::Vacant(_) => self.one[word as usize] = NONE,
        }
    }

    pub(super) fn first(&self, word: Rank) -> Option<usize> {
        let one = self.one[word as usize];
        let earlier = self.others.range((word, 0)..(word, one)).next();
        let first = earlier.map_or(one, |(&(_, chunk), _)| chunk);
        (first != NONE).then_some(first as usize)
    }
}
