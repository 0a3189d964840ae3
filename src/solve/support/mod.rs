//! Memory, hashing and byte searches, with no knowledge of the puzzles.

#[cfg_attr(submission, path = "bytes_std.rs")]
pub(crate) mod bytes;
#[cfg(test)]
mod bytes_std;
pub(crate) mod index;
pub(crate) mod interner;
pub(crate) mod key;
pub(crate) mod pages;
pub(crate) mod simd;
pub(crate) mod text;
