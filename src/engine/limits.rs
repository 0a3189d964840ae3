//! Keeping within the limits that the system sets on a process.

use crate::budget::Budget;
use crate::puzzle::Puzzle;
use crate::size::MIB;
use std::num::NonZeroUsize;

/// A worker's input, output and temporary files.
const FILES_EACH: u64 = 10;
/// The standard streams, the pipe for signals, the batch's log, and a few that were inherited.
const FILES_SHARED: u64 = 13;
/// Stacks and the allocator's blocks, which are reserved and mostly not resident.
const RESERVED_EACH: u64 = 16 * MIB;

/// How many of the `wanted` workers can each have their files and their memory.
pub(crate) fn workers(wanted: NonZeroUsize, puzzle: Puzzle, budget: Budget) -> usize {
    let memory = if puzzle == Puzzle::Fox {
        Budget::LEAST
    } else {
        budget.bytes()
    };
    let (open_files, address_space) = of_this_process();
    let by_files = open_files.map(|most| most.saturating_sub(FILES_SHARED) / FILES_EACH);
    let by_memory = address_space.map(|most| most / (memory + RESERVED_EACH));
    let allowed = by_files
        .into_iter()
        .chain(by_memory)
        .fold(wanted.get() as u64, u64::min);
    allowed.max(1) as usize
}

/// How many threads leave address space to spare. A small allocation that found none would abort.
pub(super) fn threads() -> usize {
    of_this_process()
        .1
        .map_or(usize::MAX, |most| (most / Budget::DEFAULT.bytes()) as usize)
}

/// The limits on open files and on address space.
#[cfg(unix)]
fn of_this_process() -> (Option<u64>, Option<u64>) {
    use rustix::process::{getrlimit, Resource};
    let most = |kind| getrlimit(kind).current;
    (
        most(Resource::Nofile),
        [Resource::As, Resource::Data]
            .into_iter()
            .filter_map(most)
            .min(),
    )
}

#[cfg(not(unix))]
fn of_this_process() -> (Option<u64>, Option<u64>) {
    (None, None)
}
