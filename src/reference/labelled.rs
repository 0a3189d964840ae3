//! A list for checking quest at sizes that a vector cannot reach, by another method than `solve`.
//!
//! Every word of the input is ranked in advance. Each copy in the list has a label, and the list
//! is in the order of the labels. `Sort` relabels each copy placed since the last one by its rank.

use super::quest::{sort, WordList};
use crate::Rules;
use std::collections::{BTreeSet, HashMap, HashSet};

type Label = u128;
type Rank = usize;

const BLOCK: usize = 1024;
/// Blocks per entry of `group_lengths`.
const GROUP: usize = 64;
/// A label's rank, its serial number and the room for later insertions take this many bits each.
const FIELD: u32 = 42;

#[derive(Default)]
pub(crate) struct LabelledList<'a> {
    vocabulary: Vec<&'a str>,
    ranks: HashMap<&'a str, Rank>,
    /// The list, in pieces. `floors[i]` is the lowest label that belongs in `blocks[i]`.
    blocks: Vec<Vec<(Label, Rank)>>,
    floors: Vec<Label>,
    group_lengths: Vec<usize>,
    by_word: BTreeSet<(Rank, Label)>,
    unsorted: BTreeSet<Label>,
    serial: Label,
}

impl LabelledList<'_> {
    /// Starts again with evenly spaced labels, none of them sorted.
    fn relabel(&mut self, ranks: Vec<Rank>) {
        let labels = (1..).map(|at: Label| at << (2 * FIELD));
        let entries: Vec<_> = labels.zip(ranks).collect();
        self.by_word = entries.iter().map(|&(label, rank)| (rank, label)).collect();
        self.unsorted = entries.iter().map(|entry| entry.0).collect();
        self.blocks =
            std::iter::once(Vec::new()).chain(entries.chunks(BLOCK).map(Vec::from)).collect();
        self.floors =
            self.blocks.iter().map(|block| block.first().map_or(0, |entry| entry.0)).collect();
        self.count_groups();
    }

    fn count_groups(&mut self) {
        self.group_lengths =
            self.blocks.chunks(GROUP).map(|group| group.iter().map(Vec::len).sum()).collect();
    }

    fn ranks_in_order(&self) -> impl Iterator<Item = Rank> + '_ {
        self.blocks.iter().flatten().map(|entry| entry.1)
    }

    fn label_at(&self, mut position: usize) -> Option<Label> {
        let mut skip =
            |length: usize| position.checked_sub(length).map(|rest| position = rest).is_none();
        let group = self.group_lengths.iter().position(|&length| skip(length))?;
        let block = self.blocks[group * GROUP..].iter().find(|block| skip(block.len()))?;
        Some(block[position].0)
    }

    /// The block and the offset at which `label` stands or belongs.
    fn locate(&self, label: Label) -> (usize, usize) {
        let block = self.floors.partition_point(|&floor| floor <= label) - 1;
        (block, self.blocks[block].partition_point(|entry| entry.0 < label))
    }

    fn add(&mut self, label: Label, rank: Rank) {
        let (block, offset) = self.locate(label);
        self.blocks[block].insert(offset, (label, rank));
        self.group_lengths[block / GROUP] += 1;
        self.by_word.insert((rank, label));
        if self.blocks[block].len() > 2 * BLOCK {
            let upper = self.blocks[block].split_off(BLOCK);
            self.floors.insert(block + 1, upper[0].0);
            self.blocks.insert(block + 1, upper);
            self.count_groups();
        }
    }

    fn remove(&mut self, label: Label) -> Rank {
        let (block, offset) = self.locate(label);
        let (_, rank) = self.blocks[block].remove(offset);
        self.group_lengths[block / GROUP] -= 1;
        self.by_word.remove(&(rank, label));
        rank
    }
}

impl<'a> WordList<'a> for LabelledList<'a> {
    fn new(words: Vec<&'a str>, input: &'a str, rules: Rules) -> Self {
        let tokens: HashSet<_> = input.lines().flat_map(|line| line.split(' ')).collect();
        let mut vocabulary = Vec::from_iter(tokens);
        sort(&mut vocabulary, rules);
        let ranks = vocabulary.iter().copied().zip(0..).collect();
        let mut list = Self { vocabulary, ranks, ..Self::default() };
        list.relabel(words.iter().map(|word| list.ranks[word]).collect());
        list
    }

    fn length(&self) -> usize {
        self.by_word.len()
    }

    fn position(&self, word: &str) -> Option<usize> {
        let rank = self.ranks[word];
        let &(_, label) = self.by_word.range((rank, 0)..(rank + 1, 0)).next()?;
        let (block, offset) = self.locate(label);
        let groups = self.group_lengths[..block / GROUP].iter().sum::<usize>();
        let blocks = self.blocks[block / GROUP * GROUP..block].iter().map(Vec::len).sum::<usize>();
        Some(groups + blocks + offset)
    }

    fn take(&mut self, position: usize) {
        let label = self.label_at(position).expect("the position is in range");
        self.remove(label);
        self.unsorted.remove(&label);
    }

    fn put(&mut self, position: usize, word: &'a str) {
        let before = position.checked_sub(1).and_then(|before| self.label_at(before));
        let label = match (before, self.label_at(position)) {
            (Some(low), Some(high)) if high - low > 1 => low.midpoint(high),
            (None, Some(high)) if high > 1 << FIELD => high - (1 << FIELD),
            (low, None) => low.unwrap_or(1 << (2 * FIELD)) + (1 << FIELD),
            _ => {
                self.relabel(self.ranks_in_order().collect());
                return self.put(position, word);
            }
        };
        self.add(label, self.ranks[word]);
        self.unsorted.insert(label);
    }

    fn sort_descending(&mut self, _: Rules) {
        let unsorted = std::mem::take(&mut self.unsorted);
        let mut ranks: Vec<_> =
            unsorted.into_iter().rev().map(|label| self.remove(label)).collect();
        ranks.sort_unstable();
        for rank in ranks {
            self.serial += 1;
            self.add(((rank as Label + 1) << FIELD | self.serial) << FIELD, rank);
        }
    }

    fn words(self) -> Vec<&'a str> {
        self.ranks_in_order().map(|rank| self.vocabulary[rank]).collect()
    }
}
