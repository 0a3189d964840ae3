//! Gives each word its rank. Words are sorted in batches, and each batch is merged
//! into the known words. That takes less memory than a hash table, and is no slower.

use super::order::Order;
use super::words::Words;
use super::Rank;
use std::mem;

/// This many words are sorted within the processor's cache.
const MIN_BATCH: usize = 1 << 16;
/// A merge goes through all the known words, so a batch grows to a sixteenth of them.
const BATCH_DIVISOR: usize = 16;
/// From one word of a batch to the next, the merge skips known words in these steps.
const STEPS: [usize; 2] = [4, 1];

pub(super) struct Ranking {
    order: Order,
    /// These are all different, and in order.
    known: Words,
    batch: Words,
    /// The index in `known` of each word that was pushed before the batch.
    ranks: Vec<Rank>,
}

impl Ranking {
    pub(super) fn new(order: Order) -> Self {
        Self {
            order,
            known: Words::new(),
            batch: Words::new(),
            ranks: Vec::new(),
        }
    }

    pub(super) fn push(&mut self, word: &[u8]) {
        self.batch.push(word);
        if self.batch.len() >= MIN_BATCH.max(self.known.len() / BATCH_DIVISOR) {
            self.merge_batch();
        }
    }

    /// The rank of each word that was pushed, and the word of each rank.
    pub(super) fn finish(mut self) -> (Vec<Rank>, Words) {
        self.merge_batch();
        (self.ranks, self.known)
    }

    fn merge_batch(&mut self) {
        let batch = mem::replace(&mut self.batch, Words::new());
        let mut batch_ranks = vec![0; batch.len()];
        let mut new = Vec::new();

        // The known words before `next` are no later than the word in hand.
        let mut next = 0;
        for index in self.order.sort(&batch) {
            let word = batch.get(index);
            for step in STEPS {
                while self.is_at_or_after(word, next + step - 1) {
                    next += step;
                }
            }

            let is_known = next > 0 && self.known.get(next - 1) == word;
            if !is_known && new.last() != Some(&(next, word)) {
                new.push((next, word));
            }
            // It is the last of the known and new words so far.
            batch_ranks[index] = (next + new.len() - 1) as Rank;
        }

        if !new.is_empty() {
            let moves = self.known.insert_all(&new);
            for rank in &mut self.ranks {
                *rank += moves[*rank as usize];
            }
        }
        self.ranks.reserve_exact(batch_ranks.len());
        self.ranks.extend(batch_ranks);
    }

    fn is_at_or_after(&self, word: &[u8], index: usize) -> bool {
        index < self.known.len() && self.order.compare(word, self.known.get(index)).is_ge()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_hold_over_several_batches() {
        // Later batches have known words, new ones between those, and repeats.
        let count = 3 * MIN_BATCH + 5;
        let pushed = Vec::from_iter((0..count).map(|at| (at / 2 * 7919 % 70_001).to_string()));
        let mut ranking = Ranking::new(Order::new(false));
        pushed.iter().for_each(|word| ranking.push(word.as_bytes()));

        let (ranks, words) = ranking.finish();

        let spelled = ranks.iter().map(|&rank| words.get(rank as usize));
        assert!(spelled.eq(pushed.iter().map(String::as_bytes)));
        assert_eq!(words.len(), 70_001);
        assert!((1..words.len()).all(|rank| words.get(rank - 1) > words.get(rank)));
    }
}
