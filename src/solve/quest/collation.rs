//! Each word as a key whose byte order is the order of `Sort`, so that nothing else knows two.
//!
//! In byte order a word is its own key. In dictionary order the key is the rank of each byte
//! without its case; then, if there are capitals, a 0 and one bit for each byte that marks them.

use super::rules::Rules;

/// Printable ASCII as JavaScript's `localeCompare` ranks it in English, without letter case.
const DICTIONARY: &[u8] = b"_-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/// The rank of each byte, from 1, and the byte of each rank. Bytes not listed come last, by value.
static TABLES: [[u8; 256]; 2] = {
    let (mut ranks, mut bytes, mut rank, mut at) = ([0; 256], [0; 256], 0, 0);
    while at < DICTIONARY.len() + 256 {
        let byte =
            if at < DICTIONARY.len() { DICTIONARY[at] } else { (at - DICTIONARY.len()) as u8 };
        if ranks[byte as usize] == 0 {
            rank += 1;
            (ranks[byte as usize], ranks[byte.to_ascii_uppercase() as usize]) = (rank, rank);
            bytes[rank as usize] = byte;
        }
        at += 1;
    }
    [ranks, bytes]
};

pub(super) struct Collation {
    is_dictionary: bool,
    /// What the last call returned.
    buffer: Vec<u8>,
}

impl Collation {
    pub(super) fn new(rules: Rules) -> Self {
        Self { is_dictionary: rules.dictionary_sort, buffer: Vec::new() }
    }

    /// Calls `take` with the keys of `words`.
    pub(super) fn with_keys<T>(&mut self, words: &[&[u8]], take: impl FnOnce(&[&[u8]]) -> T) -> T {
        if !self.is_dictionary {
            return take(words);
        }
        self.buffer.clear();
        let spans = Vec::from_iter(words.iter().map(|word| self.buffer.len()..self.push_key(word)));
        take(&Vec::from_iter(spans.into_iter().map(|span| &self.buffer[span])))
    }

    /// Returns where the key ends.
    fn push_key(&mut self, word: &[u8]) -> usize {
        let key = &mut self.buffer;
        key.extend(word.iter().map(|&byte| TABLES[0][usize::from(byte)]));
        if word.iter().fold(false, |any, byte| any | byte.is_ascii_uppercase()) {
            let mark = |marks, (byte, at): (&u8, u8)| {
                marks | u8::from(byte.is_ascii_uppercase()) << (7 - at)
            };
            key.push(0);
            key.extend(word.chunks(8).map(|eight| eight.iter().zip(0..).fold(0, mark)));
        }
        key.len()
    }

    #[inline(always)]
    pub(super) fn word<'a>(&'a mut self, key: &'a [u8]) -> &'a [u8] {
        if !self.is_dictionary {
            return key;
        }
        let (ranks, marks) =
            key.split_at(key.iter().position(|&rank| rank == 0).unwrap_or(key.len()));
        self.buffer.clear();
        self.buffer.extend(ranks.iter().map(|&rank| TABLES[1][usize::from(rank)]));
        for (eight, marks) in self.buffer.chunks_mut(8).zip(marks.iter().skip(1)) {
            eight.iter_mut().zip(0..).for_each(|(byte, at)| *byte ^= (marks << at & 0x80) >> 2);
        }
        &self.buffer
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::random::Random;

    #[test]
    fn keys_sort_as_a_dictionary_and_give_their_words_back() {
        let mut collation = Collation::new(Rules { dictionary_sort: true, ..Rules::default() });
        let mut random = Random::new(1);
        let mut words = Vec::from_iter((0..=255).map(|byte| vec![byte]));
        for letters in [&b"aA"[..], b"aAbB_\0\xFF"].repeat(500) {
            words.push((0..=random.index(19)).map(|_| random.pick(letters)).collect());
        }
        let folded =
            |word: &[u8]| Vec::from_iter(word.iter().map(|&byte| TABLES[0][usize::from(byte)]));
        words.sort_by(|a, b| folded(a).cmp(&folded(b)).then(b.cmp(a)));
        words.dedup();
        let words = Vec::from_iter(words.iter().map(Vec::as_slice));
        let keys =
            collation.with_keys(&words, |keys| Vec::from_iter(keys.iter().map(|key| key.to_vec())));
        assert!(keys.is_sorted_by(|a, b| a < b));
        keys.iter().zip(words).for_each(|(key, word)| assert_eq!(collation.word(key), word));
    }
}
