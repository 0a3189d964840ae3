//! Words compared, and cut where they differ.

use crate::solve::text::record::Text;
use std::cmp::Ordering;

impl Text<'_> {
    /// As `cmp` on their bytes.
    #[inline(always)]
    pub(crate) fn order(self, other: Text) -> Ordering {
        match self.head().swap_bytes().cmp(&other.head().swap_bytes()) {
            Ordering::Equal if self.len().min(other.len()) <= 16 => self.len().cmp(&other.len()),
            Ordering::Equal => self.bytes().cmp(other.bytes()),
            order => order,
        }
    }

    /// How many bytes the two share at their start, up to `most`.
    #[inline(always)]
    pub(crate) fn shared(self, other: Text, most: usize) -> usize {
        let (most, mut at) = (most.min(self.len()).min(other.len()), 0);
        // Most words of a tie share as much as the ones before them did.
        if most > 16 && self.bytes()[..most] == other.bytes()[..most] {
            return most;
        }
        loop {
            let same = (self.after(at).head() ^ other.after(at).head()).trailing_zeros() / 8;
            at += same as usize;
            if same < 16 || at >= most {
                return at.min(most);
            }
        }
    }
}
