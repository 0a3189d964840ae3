//! Byte strings: searching, hashing, storing and quoting them, with no knowledge of the puzzles.

pub(crate) mod blanks;
pub(crate) mod hash;
pub(crate) mod quote;
pub(crate) mod record;
pub(crate) mod simd;
