//! A Grace hash join: each of many *keys* gets the value of the *pair* that has that key.
//!
//! 1. **Split.** Keys and pairs each form a *column*, which a hash of the key splits into *parts*.
//!    A column's *route* notes the part of each record, in their first order.
//! 2. **Look up**, a part at a time. Its pairs fill a table that fits the cache, and its keys get
//!    their *answers* in order. A part that is too large is split again.
//! 3. **Write**, a *section* of the keys at a time. The route says which part has the next key and
//!    its answer.
//!
//! Each step works on independent pieces, so any number of threads share it. All that lies between
//! the steps is in streams, which are read and written in order, in memory or on disk alike.

mod again;
mod answers;
pub(super) mod batch;
pub(super) mod column;
pub(super) mod look_up;
pub(super) mod scatter;
pub(super) mod table;
pub(super) mod write;
