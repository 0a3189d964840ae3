//! Many inputs, each solved to a file of its own.

pub(crate) mod error;
pub(crate) mod plan;
pub(crate) mod workers;
