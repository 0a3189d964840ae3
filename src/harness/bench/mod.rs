//! Whole processes timed in turn on one input, once their answers are verified.
//!
//! `prepared` puts an input and foxen's answer on disk, `runner` runs the commands in rounds, and
//! `gate` decides from their figures alone. `growth` compares the figures of several sizes.
//!
//! The *subject* is the command whose figures are saved, compared and held to limits. The code and
//! the saved JSON use that word. Help and messages call it "the tested program".

mod answer;
pub(crate) mod baseline;
pub(crate) mod contender;
pub(crate) mod gate;
pub(crate) mod growth;
pub(crate) mod instructions;
mod machine;
pub(crate) mod measured;
pub(crate) mod prepared;
pub(crate) mod recipe;
pub(crate) mod record;
mod rounds;
pub(crate) mod runner;
pub(crate) mod statistics;
pub(crate) mod workload;
