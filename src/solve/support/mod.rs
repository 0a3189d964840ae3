//! Memory, hashing and byte searches, with no knowledge of the puzzles.

pub(crate) mod allocation;
pub(crate) mod bytes;
pub(crate) mod hash;
pub(crate) mod index;
pub(crate) mod pages;
pub(crate) mod record;
pub(crate) mod simd;
mod system;
pub(crate) mod text;
