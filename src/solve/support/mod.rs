//! Memory, hashing and byte searches, with no knowledge of the puzzles.

pub(crate) mod allocation;
#[cfg(not(submission))]
pub(crate) mod bytes;
#[allow(dead_code)]
pub(crate) mod bytes_std;
pub(crate) mod hash;
pub(crate) mod index;
pub(crate) mod pages;
pub(crate) mod record;
pub(crate) mod simd;
mod system;
pub(crate) mod text;

#[cfg(submission)]
pub(crate) use self::bytes_std as bytes;
