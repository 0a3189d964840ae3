//! The three solvers and all that they stand on.
//!
//! A judge has no crates, so these files import only `std` and `super`. The one exception is
//! `bytes`, for which a submission carries a twin.

pub mod ball;
pub mod bytes;
pub mod count;
pub mod error;
pub mod fox;
pub mod key;
pub mod lines;
pub mod moves;
pub mod names;
pub mod output;
pub mod pages;
pub mod phrase;
pub mod quest;
pub mod simd;
pub mod text;
