//! The three solvers and all that they stand on: everything that a submission may hold.
//!
//! A judge has no crates, so these files import only `std` and each other. The one exception is
//! `support::bytes`, for which a submission carries a twin. The bundler leaves out each item that
//! is marked `cfg(test)`, `cfg(feature = "cli")` or `cfg(not(submission))`.

pub(crate) mod ball;
pub(crate) mod fox;
pub(crate) mod io;
pub(crate) mod quest;
pub(crate) mod support;
