//! The order of `Sort`, which is descending.

use super::words::Words;
use std::cmp::Ordering;

/// Printable ASCII as JavaScript's `localeCompare` orders it, less the capitals.
const DICTIONARY: &str = r#"_-,;:!?.'"()[]{}@*/\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz"#;

pub(super) struct Order {
    is_dictionary: bool,
    weights: Vec<u8>,
}

impl Order {
    pub(super) fn new(is_dictionary: bool) -> Self {
        let mut weights = Vec::from_iter(0..=u8::MAX);
        if is_dictionary {
            let others = (0..=u8::MAX).filter(|byte| !byte.is_ascii_graphic());
            for (weight, byte) in (0..).zip(DICTIONARY.bytes().chain(others)) {
                weights[byte as usize] = weight;
                weights[byte.to_ascii_uppercase() as usize] = weight;
            }
        }
        Self {
            is_dictionary,
            weights,
        }
    }

    pub(super) fn compare(&self, a: &[u8], b: &[u8]) -> Ordering {
        if !self.is_dictionary {
            return b.cmp(a);
        }
        // On a tie the capital goes first, and it is the lower byte.
        self.weigh(b).cmp(self.weigh(a)).then_with(|| a.cmp(b))
    }

    /// The indexes of `words`, in order.
    pub(super) fn sort(&self, words: &Words) -> impl Iterator<Item = usize> {
        // The start of each word is compared as one number, which is much quicker.
        let with_start = |index| {
            let mut start = [0; size_of::<u128>()];
            for (place, weight) in start.iter_mut().zip(self.weigh(words.get(index))) {
                *place = weight;
            }
            (u128::from_be_bytes(start), index)
        };
        let mut sorted = Vec::from_iter((0..words.len()).map(with_start));
        sorted.sort_unstable_by(|(start_a, a), (start_b, b)| {
            let whole = || self.compare(words.get(*a), words.get(*b));
            start_b.cmp(start_a).then_with(whole)
        });
        sorted.into_iter().map(|(_, index)| index)
    }

    fn weigh<'a>(&'a self, word: &'a [u8]) -> impl Iterator<Item = u8> + 'a {
        word.iter().map(|&byte| self.weights[byte as usize])
    }
}
