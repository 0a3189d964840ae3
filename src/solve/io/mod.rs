//! Lines in, bytes out, and what can be wrong with them.

pub(crate) mod chunk;
pub(crate) mod count;
pub(crate) mod error;
pub(crate) mod lines;
pub(crate) mod moves;
pub(crate) mod output;
pub(crate) mod phrase;
pub(crate) mod reading;
pub(crate) mod source;
