//! One input, solved as the command does it: decoded, on every core, and within a budget.

pub(crate) mod cores;
mod disk;
mod limits;
pub(crate) mod observer;
mod read_ahead;
mod run;
pub(crate) mod solver;
mod source;
