//! What the solvers keep in the store: piles, which are read at any place, and streams, which are
//! read in order.

pub(crate) mod pile;
pub(crate) mod stream;
