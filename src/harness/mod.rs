//! Running other programs: to judge them, to hunt for their faults, and to time them.

pub(crate) mod bench;
pub(crate) mod compare;
pub(crate) mod error;
mod home;
pub(crate) mod hunt;
pub(crate) mod judge;
pub(crate) mod language;
pub(crate) mod process;
pub(crate) mod solution;
mod stderr;
pub(crate) mod verdict;
mod workspace;
