//! One input, solved as the command does it: decoded, on every core, and within `--memory`.

pub(crate) mod cores;
pub(crate) mod error;
pub(crate) mod job;
pub(crate) mod limits;
mod machine;
mod memory;
mod source;
mod threads;
