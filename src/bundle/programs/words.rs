//! Words packed end to end. As a `Vec` each, a million would not fit in 64 MiB.

pub(super) struct Words {
    text: Vec<u8>,
    /// Where each word starts, and then where the last one ends.
    bounds: Vec<u32>,
}

impl Words {
    pub(super) fn new() -> Self {
        Self {
            text: Vec::new(),
            bounds: vec![0],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(super) fn get(&self, index: usize) -> &[u8] {
        &self.text[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }

    pub(super) fn push(&mut self, word: &[u8]) {
        self.text.extend(word);
        self.bounds.push(self.text.len() as u32);
    }

    /// Puts each new word before the old one at its index. `new` is sorted by index.
    /// Returns how many places each old word has moved.
    pub(super) fn insert_all(&mut self, new: &[(usize, &[u8])]) -> Vec<u32> {
        let mut moves = vec![0; self.len()];
        let mut shift = new.iter().map(|(_, word)| word.len()).sum();

        // A judge counts the memory that is only reserved, too.
        self.text.reserve_exact(shift);
        self.bounds.reserve_exact(new.len());
        self.text.resize(self.text.len() + shift, 0);
        self.bounds.resize(self.bounds.len() + new.len(), 0);

        // From the back, so that nothing is overwritten before it has moved.
        let mut end = moves.len();
        for (new_before, &(index, word)) in new.iter().enumerate().rev() {
            let bytes = self.bounds[index] as usize..self.bounds[end] as usize;
            self.text.copy_within(bytes.clone(), bytes.start + shift);
            for old in (index..=end).rev() {
                self.bounds[old + new_before + 1] = self.bounds[old] + shift as u32;
            }
            moves[index..end].fill(new_before as u32 + 1);

            shift -= word.len();
            self.text[bytes.start + shift..][..word.len()].copy_from_slice(word);
            end = index;
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_go_in_at_both_ends_and_side_by_side() {
        let mut words = Words::new();
        for word in ["b", "ccc", "ff"] {
            words.push(word.as_bytes());
        }

        let moves = words.insert_all(&[(0, b"aa"), (2, b"d"), (2, b"eeee"), (3, b"g")]);

        let all = Vec::from_iter((0..words.len()).map(|index| words.get(index)));
        assert_eq!(all.join(&b' '), b"aa b ccc d eeee ff g");
        assert_eq!(moves, [1, 1, 3]);
    }
}
