//! A list in chunks, so that an edit moves only the words of one chunk.
//!
//! A list that was sorted a few edits ago is not sorted from scratch. The edits
//! are undone, and their words are then put in or taken out where they belong.

use super::homes::{Homes, MAX_CHUNKS};
use super::Rank;
use std::collections::VecDeque;
use std::mem;

/// A chunk starts at a tenth of the square root of the list's length. Longer chunks
/// are slower to search, and more chunks are slower to count through.
const ROOT_DIVISOR: usize = 10;
/// Counting through the list skips this many chunks at a time.
const GROUP: usize = 128;
/// A chunk is split when it exceeds this many times `chunk_len`.
const MAX_GROWTH: usize = 128;
/// A sort may insert each word once more, and not every chunk is full. This much
/// room keeps their number within `MAX_CHUNKS`.
const ROOM_PER_WORD: usize = 3;
/// After this many edits for each chunk, it is quicker to sort from scratch.
const MAX_EDITS: usize = 8;

/// The index of a chunk, and an offset in it.
type Place = (usize, usize);

#[derive(Clone, Copy)]
enum Edit {
    Insert(Place, Rank),
    Remove(Place, Rank),
    Swap(Place, Place),
}

pub(super) struct List {
    chunk_len: usize,
    /// The first starts empty, so that even an empty list has a chunk.
    chunks: Vec<VecDeque<Rank>>,
    group_lens: Vec<usize>,
    homes: Homes,
    /// The word that each chunk after the first began with. While the list is
    /// sorted, these show in which chunk a word belongs.
    fences: Vec<Rank>,
    /// All the edits since the last sort, if they are few and can be undone.
    edits: Option<Vec<Edit>>,
}

impl List {
    /// The list may grow to `max_len` words, all with ranks below `rank_count`.
    pub(super) fn new(words: &[Rank], max_len: usize, rank_count: usize) -> Self {
        let min_chunk_len = ROOM_PER_WORD * max_len / MAX_CHUNKS + 1;
        let mut list = Self {
            chunk_len: min_chunk_len.max(max_len.isqrt() / ROOT_DIVISOR),
            chunks: vec![VecDeque::new()],
            group_lens: Vec::new(),
            homes: Homes::new(rank_count),
            fences: Vec::new(),
            edits: None,
        };
        list.add_chunks_after(0, words);
        list
    }

    pub(super) fn len(&self) -> usize {
        self.group_lens.iter().sum()
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &Rank> {
        self.chunks.iter().flatten()
    }

    pub(super) fn insert(&mut self, position: usize, word: Rank) {
        self.edit(Edit::Insert(self.place_after(position), word));
    }

    pub(super) fn remove(&mut self, position: usize) {
        let (chunk, end) = self.place_after(position + 1);
        self.edit(Edit::Remove((chunk, end - 1), self.chunks[chunk][end - 1]));
    }

    pub(super) fn swap(&mut self, a: Rank, b: Rank) {
        if let (Some(a), Some(b)) = (self.find(a), self.find(b)) {
            self.edit(Edit::Swap(a, b));
        }
    }

    pub(super) fn replace(&mut self, new: Rank, old: Rank) {
        if let Some(place) = self.find(old) {
            self.edit(Edit::Remove(place, old));
            self.edit(Edit::Insert(place, new));
        }
    }

    pub(super) fn sort(&mut self) {
        if let Some(edits) = self.edits.take() {
            edits.iter().rev().for_each(|&edit| self.undo(edit));
            edits.iter().for_each(|&edit| self.redo_in_order(edit));
        } else {
            let mut words = Vec::with_capacity(self.len());
            words.extend(mem::take(&mut self.chunks).into_iter().flatten());
            words.sort_unstable();
            self.chunks.push(VecDeque::new());
            self.fences.clear();
            self.homes.clear();
            self.add_chunks_after(0, &words);
        }
        self.edits = Some(Vec::new());
    }

    fn edit(&mut self, edit: Edit) {
        self.apply(edit);
        match &mut self.edits {
            Some(edits) if edits.len() < MAX_EDITS * self.chunks.len() => edits.push(edit),
            _ => self.edits = None,
        }
    }

    fn undo(&mut self, edit: Edit) {
        self.apply(match edit {
            Edit::Insert(place, word) => Edit::Remove(place, word),
            Edit::Remove(place, word) => Edit::Insert(place, word),
            Edit::Swap(..) => edit,
        });
    }

    fn redo_in_order(&mut self, edit: Edit) {
        match edit {
            Edit::Insert(_, word) => {
                let chunk = self.fences.partition_point(|&fence| fence <= word);
                let offset = self.chunks[chunk].partition_point(|&other| other <= word);
                self.apply(Edit::Insert((chunk, offset), word));
            }
            Edit::Remove(_, word) => {
                let place = self.find(word).expect("it was there the first time");
                self.apply(Edit::Remove(place, word));
            }
            Edit::Swap(..) => {}
        }
    }

    fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Insert((chunk, offset), word) => {
                self.chunks[chunk].insert(offset, word);
                self.group_lens[chunk / GROUP] += 1;
                self.homes.add(word, chunk, 1);
                if self.chunks[chunk].len() > MAX_GROWTH * self.chunk_len {
                    self.split(chunk);
                }
            }
            Edit::Remove((chunk, offset), word) => {
                self.chunks[chunk].remove(offset);
                self.group_lens[chunk / GROUP] -= 1;
                self.homes.remove(word, chunk);
            }
            Edit::Swap((here, offset_a), (there, offset_b)) => {
                let a = self.chunks[here][offset_a];
                let b = mem::replace(&mut self.chunks[there][offset_b], a);
                self.chunks[here][offset_a] = b;
                self.homes.remove(a, here);
                self.homes.add(a, there, 1);
                self.homes.remove(b, there);
                self.homes.add(b, here, 1);
            }
        }
    }

    /// Where the first `count` words end.
    fn place_after(&self, mut count: usize) -> Place {
        let mut chunk = 0;
        while count > self.group_lens[chunk / GROUP] {
            count -= self.group_lens[chunk / GROUP];
            chunk += GROUP;
        }
        while count > self.chunks[chunk].len() {
            count -= self.chunks[chunk].len();
            chunk += 1;
        }
        (chunk, count)
    }

    fn find(&self, word: Rank) -> Option<Place> {
        let chunk = self.homes.first(word)?;
        let offset = self.chunks[chunk].iter().position(|&other| other == word)?;
        Some((chunk, offset))
    }

    fn split(&mut self, chunk: usize) {
        let rest = Vec::from(self.chunks[chunk].split_off(self.chunk_len));
        self.chunks[chunk].shrink_to_fit();
        rest.iter().for_each(|&word| self.homes.remove(word, chunk));
        self.add_chunks_after(chunk, &rest);
        self.edits = None;
    }

    fn add_chunks_after(&mut self, chunk: usize, words: &[Rank]) {
        let parts = words.chunks(self.chunk_len);
        let next = chunk + 1;
        assert!(self.chunks.len() + parts.len() <= MAX_CHUNKS);

        self.homes.shift(next, parts.len());
        for (index, part) in (next..).zip(parts.clone()) {
            for copies in part.chunk_by(Rank::eq) {
                self.homes.add(copies[0], index, copies.len());
            }
        }
        let firsts = parts.clone().map(|part| part[0]);
        self.fences.splice(chunk..chunk, firsts);
        self.chunks
            .splice(next..next, parts.map(|part| part.to_vec().into()));

        let len_of = |group: &[VecDeque<Rank>]| group.iter().map(VecDeque::len).sum();
        self.group_lens = self.chunks.chunks(GROUP).map(len_of).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::hash::{DefaultHasher, Hasher};

    struct Dice(DefaultHasher);

    impl Dice {
        fn below(&mut self, limit: usize) -> usize {
            self.0.write_u8(0);
            self.0.finish() as usize % limit
        }
    }

    const RANK_COUNT: usize = 1000;

    /// Plays the same commands on a list and a vector. They name the `choices` middle ranks,
    /// and insert no later than at `spot`.
    fn assert_like_a_vector(seed: u64, choices: usize, commands_per_sort: usize, spot: usize) {
        let commands = 2500;
        let mut random = Dice(DefaultHasher::new());
        random.0.write_u64(seed);
        let mut model = Vec::from_iter((0..200).map(|_| random.below(RANK_COUNT) as Rank));
        let mut list = List::new(&model, model.len() + commands, RANK_COUNT);
        let lowest = (RANK_COUNT - choices) / 2;

        for _ in 0..commands {
            let a = (lowest + random.below(choices)) as Rank;
            let b = (lowest + random.below(choices)) as Rank;
            let [first_a, first_b] = [a, b].map(|word| model.iter().position(|&it| it == word));
            match random.below(8) {
                _ if random.below(commands_per_sort) == 0 => {
                    list.sort();
                    model.sort_unstable();
                }
                0 if !model.is_empty() => {
                    let position = random.below(model.len());
                    list.remove(position);
                    model.remove(position);
                }
                1 => {
                    list.swap(a, b);
                    if let (Some(first_a), Some(first_b)) = (first_a, first_b) {
                        model.swap(first_a, first_b);
                    }
                }
                2 => {
                    list.replace(a, b);
                    if let Some(first_b) = first_b {
                        model[first_b] = a;
                    }
                }
                _ => {
                    let position = random.below(model.len() + 1).min(spot);
                    list.insert(position, a);
                    model.insert(position, a);
                }
            }
            assert_eq!(list.len(), model.len());
            assert!(list.words().eq(&model), "seed {seed}");
        }
    }

    #[test]
    fn edits_are_undone_or_sorted_from_scratch() {
        for (seed, commands_per_sort) in (0..).zip([3, 40, 900]) {
            assert_like_a_vector(seed, RANK_COUNT, commands_per_sort, usize::MAX);
        }
    }

    #[test]
    fn a_chunk_that_grows_is_split_between_sorts() {
        assert_like_a_vector(1, 1, 20, usize::MAX);
        for seed in 0..3 {
            assert_like_a_vector(seed, 30, 1500, 7);
        }
    }

    #[test]
    fn a_chunk_that_grows_is_split_within_a_sort() {
        // Words go in at the front, so only a sort brings them to the middle.
        for choices in [1, 2, 9] {
            assert_like_a_vector(1, choices, 20, 0);
        }
    }
}
