//! The words of a stretch as ranks, and ranks as words again. Each way is a shuffle.
//!
//! Ranking is a sample sort. A sample of the words gives *splitters*, which cut their order into
//! parts. Each part is sorted by itself, and its different words are a *volume* of the dictionary.
//!
//! ```text
//! records       b e a e d      the second part starts at b
//! parts         e e d │ b a
//! volumes       e d   │ b a    in the order of `Sort`, which is descending
//! results       0 0 1 │ 0 1    each record's place in its volume
//! ranks         2 0 3 0 1      in the original order, after the words of the earlier volumes
//! ```
//!
//! Spelling sends each rank to the part that has its volume, and brings the word back.
//!
//! A word may have many records, from different chunks. `mentions` stores them all as they are
//! read.
//!
//! A word's *record* holds its bytes, or under `dictionary-sort` its `collation` key. So all else
//! knows only the order of bytes.

mod chunk_words;
pub(super) mod collation;
mod dictionary;
mod mentions;
mod rank;
mod ranker;
mod sample;
mod sorter;
mod spell;
mod splitters;

pub(super) use self::chunk_words::ChunkWords;
pub(super) use self::mentions::Mentions;
pub(super) use self::rank::{number_in_order, rank, Ranks};
pub(super) use self::spell::{spell, AnswerWords};

/// A rank is stored as this many bytes, in the machine's own order.
const RANK_BYTES: usize = size_of::<u32>();

/// The first of `ranks`.
#[inline(always)]
fn first_rank(ranks: &[u8]) -> u32 {
    u32::from_ne_bytes(ranks.as_chunks().0[0])
}

#[cfg(test)]
mod tests;
