//! The input, as lines and as chunks of lines.

pub(crate) mod chunk;
pub(crate) mod cut;
pub(crate) mod lines;
pub(crate) mod reading;
pub(crate) mod source;
