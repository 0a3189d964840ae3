//! One input, solved as the command does it: decoded, on two threads, or through the disk.

mod ball_parallel_read;
mod ball_parallel_write;
pub(crate) mod ball_spill;
#[allow(dead_code)]
mod deal;
pub(crate) mod error;
mod fox_parallel;
pub(crate) mod job;
pub(crate) mod quest_spill;
