//! Whole processes timed in turn on one input, once their answers are verified.
//!
//! `input` puts an input and foxen's answer on disk, `runner` runs the commands, `rounds` says how
//! often, and `gate` decides from their figures alone.

mod answer;
pub(crate) mod baseline;
pub(crate) mod gate;
pub(crate) mod input;
pub(crate) mod instructions;
mod machine;
pub(crate) mod measured;
pub(crate) mod record;
mod rounds;
pub(crate) mod runner;
pub(crate) mod statistics;
pub(crate) mod workload;
