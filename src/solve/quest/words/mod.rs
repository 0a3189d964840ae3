//! The words of a stretch, ranked by an external merge sort.
//!
//! Each chunk's words are sorted into a *run*, and its commands number them by their place there.
//! Runs of like size are merged, and each merge notes which run every word came from. In the last
//! run a word's place is its rank, and those notes hand the ranks back down to the chunks. A
//! stretch that compares no words skips the last merge, and numbers them run after run.

pub(super) mod collation;
pub(super) mod merge;
mod order;
pub(super) mod ranks;
pub(super) mod run;
pub(super) mod sorter;
