//! The solvers, and all that they stand on.
//!
//! A judge has no crates, so these modules import only `std` and each other, but for
//! `support::bytes`, which has a twin. A submission leaves out what is marked `cfg(test)`,
//! `cfg(feature = "cli")` or `cfg(not(submission))`.

pub(crate) mod ball;
pub(crate) mod fox;
pub(crate) mod host;
pub(crate) mod io;
mod join;
pub(crate) mod quest;
pub(crate) mod store;
pub(crate) mod support;
