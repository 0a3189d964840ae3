//! Many inputs, each solved to a file of its own.

pub(crate) mod clashes;
pub(crate) mod error;
pub(crate) mod ignored;
pub(crate) mod include;
mod log;
mod pairing;
pub(crate) mod plan;
mod recorder;
pub(crate) mod task;
mod walk;
mod workers;

pub(crate) use self::log::record::Question;
