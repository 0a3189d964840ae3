//! One input, solved as the command does it: decoded, on two threads, or through the disk.

pub(crate) mod ball;
mod ball_indexer;
mod ball_spill;
mod deal;
pub(crate) mod error;
mod fox_parallel;
pub(crate) mod job;
pub(crate) mod quest_spill;
mod shared_file;
pub(crate) mod threads;
