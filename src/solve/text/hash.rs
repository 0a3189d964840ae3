//! The hash of a name or a word.

use foldhash::fast::SeedableRandomState;
use std::hash::{BuildHasher, Hasher as _};

#[derive(Clone)]
pub(crate) struct Hasher(SeedableRandomState);

impl Hasher {
    /// A function that is independent of every other, so that no input can be built to collide.
    pub(crate) fn random() -> Self {
        Self(SeedableRandomState::random())
    }

    /// The same function in every run.
    pub(crate) fn fixed() -> Self {
        Self(SeedableRandomState::fixed())
    }

    #[inline(always)]
    pub(crate) fn hash(&self, bytes: &[u8]) -> u64 {
        let mut hasher = self.0.build_hasher();
        hasher.write(bytes);
        hasher.finish()
    }
}

/// Maps a hash to `0..count` with no division: its high half is taken as a fraction of `count`.
#[inline(always)]
pub(crate) fn spread(hash: u64, count: usize) -> usize {
    (((hash >> 32) * count as u64) >> 32) as usize
}
