//! The solvers, and all that they stand on.

pub(crate) mod ball;
pub(crate) mod fox;
pub(crate) mod host;
pub(crate) mod io;
mod join;
pub(crate) mod quest;
pub(crate) mod store;
pub(crate) mod support;
