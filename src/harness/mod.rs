//! Running other programs: to judge them, to hunt for their faults, and to time them.

pub mod bench;
pub mod compare;
pub mod hunt;
pub mod judge;
pub mod process;
pub mod verdict;
mod workspace;
