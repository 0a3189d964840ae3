//! Many inputs, each solved to a file of its own.

pub(crate) mod clashes;
pub(crate) mod error;
pub(crate) mod include;
pub(crate) mod plan;
pub(crate) mod task;
mod walk;
pub(crate) mod workers;
