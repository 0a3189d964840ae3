//! The two orders of `Sort`.

use crate::solve::support::names::{NameId, Names};
use std::cmp::Ordering;

/// Printable ASCII as JavaScript's `localeCompare` ranks it in English, without letter case.
const DICTIONARY: &[u8] = b"_-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/// The rank of each byte in dictionary order, from 1. Bytes not listed come last, by value.
static RANKS: [u8; 256] = {
    let mut ranks = [0; 256];
    let mut rank = 0;
    while rank < DICTIONARY.len() {
        ranks[DICTIONARY[rank] as usize] = rank as u8 + 1;
        ranks[DICTIONARY[rank].to_ascii_uppercase() as usize] = rank as u8 + 1;
        rank += 1;
    }
    let mut byte = 0;
    while byte < 256 {
        if ranks[byte] == 0 {
            rank += 1;
            ranks[byte] = rank as u8;
        }
        byte += 1;
    }
    ranks
};

#[derive(Clone, Copy)]
pub(crate) enum Order {
    Bytes,
    Dictionary,
}

/// A word with its first eight bytes as a number, which settles most comparisons.
#[derive(Clone, Copy)]
pub(crate) struct Ranked {
    pub prefix: u64,
    pub word: NameId,
}

impl Ranked {
    /// Comes before every word in a descending list.
    pub(crate) const TOP: Self = Self { prefix: u64::MAX, word: 0 };
}

impl Order {
    /// Eight bytes of `word` from `depth` on, as a number that grows with the word.
    #[inline(always)]
    pub(crate) fn prefix(self, names: &Names, word: NameId, depth: usize) -> u64 {
        let (window, length) = names.window(word, depth);
        let ranks = match self {
            Self::Bytes => window,
            Self::Dictionary => window.map(|byte| RANKS[usize::from(byte)]),
        };
        u64::from_be_bytes(ranks) & !(u128::from(u64::MAX) >> (8 * length)) as u64
    }

    pub(crate) fn rank(self, names: &Names, word: NameId) -> Ranked {
        Ranked { prefix: self.prefix(names, word, 0), word }
    }

    /// Whether `a` belongs strictly before `b` in a descending list. `b` is never `TOP`.
    #[inline(always)]
    pub(crate) fn precedes(self, names: &Names, a: Ranked, b: Ranked) -> bool {
        if a.prefix != b.prefix {
            return a.prefix > b.prefix;
        }
        a.word == Ranked::TOP.word || self.compare(names, a.word, b.word).is_gt()
    }

    pub(crate) fn compare(self, names: &Names, a: NameId, b: NameId) -> Ordering {
        if a == b {
            return Ordering::Equal;
        }
        let (a, b) = (names.text(a), names.text(b));
        let rank = |&byte: &u8| RANKS[usize::from(byte)];
        match self {
            Self::Bytes => a.cmp(b),
            // On a tie lower case comes first, and its bytes are the larger.
            Self::Dictionary => a.iter().map(rank).cmp(b.iter().map(rank)).then_with(|| b.cmp(a)),
        }
    }
}
