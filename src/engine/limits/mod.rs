//! Keeping within the limits that the system sets on a process.

mod container;

use crate::size::MIB;
use crate::solve::budget::{self, Budget, Ceiling, Origin};
use std::path::Path;
use sysinfo::{MemoryRefreshKind, System};

/// An input, its output and its temporary files.
const FILES_EACH: u64 = 10;
/// The standard streams, the pipe for signals, the batch's log, and a few that were inherited.
const FILES_SHARED: u64 = 13;
/// This fraction of a limit on memory is left alone. In a container it is for the page cache and
/// other processes. Of the address space it is for the allocator's and the stacks' unused parts.
const MARGIN_DIVISOR: usize = 8;
/// The address space that a batch's worker takes beyond its budget: its stack and its allocator's.
const WORKER_ADDRESS_BYTES: usize = 16 * MIB;
/// The address space that glibc's allocator takes for a thread, and for a moment twice as much.
const THREAD_ADDRESS_BYTES: usize = 64 * MIB;
/// The address space that is kept for small allocations, since one that fails aborts the process.
const HEAP_ADDRESS_BYTES: usize = 3 * MIB;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limits {
    open_files: Option<u64>,
    container_bytes: Option<usize>,
    /// The address space that was left when the limits were looked up.
    address_bytes: Option<usize>,
}

impl Limits {
    pub(super) fn of_this_process() -> Self {
        let container_bytes = container::memory_limit(Path::new("/"));
        Self {
            container_bytes: container_bytes.and_then(|bytes| bytes.try_into().ok()),
            ..Self::set_by_ulimit()
        }
    }

    #[cfg(unix)]
    fn set_by_ulimit() -> Self {
        use rustix::process::{getrlimit, Resource};

        // These fields of `/proc/self/statm` say how many pages count against each limit.
        const TOTAL_PAGES_FIELD: usize = 0;
        const DATA_PAGES_FIELD: usize = 5;

        let left = |resource, field| {
            let limit = usize::try_from(getrlimit(resource).current?).ok()?;
            let sizes = std::fs::read_to_string("/proc/self/statm").unwrap_or_default();
            let pages = sizes.split(' ').nth(field).and_then(|it| it.parse().ok());
            Some(limit.saturating_sub(pages.unwrap_or(0) * rustix::param::page_size()))
        };
        let address_bytes = [
            left(Resource::As, TOTAL_PAGES_FIELD),
            left(Resource::Data, DATA_PAGES_FIELD),
        ];
        Self {
            open_files: getrlimit(Resource::Nofile).current,
            container_bytes: None,
            address_bytes: address_bytes.into_iter().flatten().min(),
        }
    }

    #[cfg(not(unix))]
    fn set_by_ulimit() -> Self {
        Self::default()
    }

    /// How many of the `wanted` inputs can each have their files and all of `budget`.
    pub(super) fn inputs_at_once(&self, wanted: usize, budget: Budget) -> usize {
        let mut allowed = wanted;
        if let Some(max) = self.open_files {
            let by_files = max.saturating_sub(FILES_SHARED) / FILES_EACH;
            allowed = allowed.min(by_files.try_into().unwrap_or(usize::MAX));
        }
        if let Some(max) = self.container_bytes {
            allowed = allowed.min(usable(max) / budget.target());
        }
        if let Some(max) = self.address_bytes {
            let bytes_each = budget.target() + WORKER_ADDRESS_BYTES;
            allowed = allowed.min(usable(max) / bytes_each);
        }
        allowed.max(1)
    }

    /// `budget`, under its share of each limit on memory.
    pub(super) fn fit(&self, mut budget: Budget, inputs_at_once: usize) -> Budget {
        let share = |bytes: usize| bytes / inputs_at_once / MIB * MIB;
        if let Some(max) = self.container_bytes {
            budget = budget.under(Ceiling::new(share(usable(max)), Origin::Container));
        }
        if let Some(max) = self.address_bytes {
            let for_workers = (inputs_at_once - 1) * WORKER_ADDRESS_BYTES;
            let bytes = share(usable(max).saturating_sub(for_workers));

            // The program is mapped already, so of a little room the solver gets half.
            let half = bytes.saturating_sub(HEAP_ADDRESS_BYTES) / 2;
            let bytes = bytes.max(budget::PROCESS_BYTES + half);
            budget = budget.under(Ceiling::new(bytes, Origin::AddressSpace));
        }
        budget
    }

    /// How many threads fit in the address space that is left once `budget_bytes` are in use.
    pub(super) fn max_threads(&self, budget_bytes: usize) -> usize {
        let Some(max) = self.address_bytes else {
            return usize::MAX;
        };
        let left = usable(max).saturating_sub(budget_bytes);
        (left / THREAD_ADDRESS_BYTES).max(1)
    }
}

fn usable(bytes: usize) -> usize {
    bytes - bytes / MARGIN_DIVISOR
}

/// The machine's memory, or no limit where that is unknown.
pub(super) fn machine_bytes() -> usize {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    match system.total_memory() {
        0 => usize::MAX,
        bytes => bytes.try_into().unwrap_or(usize::MAX),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn container(mib: usize) -> Limits {
        Limits {
            container_bytes: Some(mib * MIB),
            ..Limits::default()
        }
    }

    #[test]
    fn a_container_gets_fewer_files_at_once_and_then_a_smaller_budget() {
        for (mib, at_once, target_mib, ceiling_mib) in [
            (1024, 4, 64, 224),
            (256, 3, 64, 74),
            (128, 1, 64, 112),
            (32, 1, 28, 28),
        ] {
            let limits = container(mib);
            assert_eq!(limits.inputs_at_once(4, Budget::DEFAULT), at_once);

            let budget = limits.fit(Budget::DEFAULT, at_once);
            assert_eq!(budget.target(), target_mib * MIB);
            let ceiling = Ceiling::new(ceiling_mib * MIB, Origin::Container);
            assert_eq!(budget.ceiling(), Some(ceiling));
        }
    }

    #[test]
    fn little_address_space_still_leaves_the_solver_some() {
        for (left_mib, allowance_mib) in [(48, 35), (16, 7), (8, 2), (3, 0)] {
            let limits = Limits {
                address_bytes: Some(left_mib * MIB),
                ..Limits::default()
            };
            let budget = limits.fit(Budget::DEFAULT, 1);
            assert_eq!(budget.allowance(), allowance_mib * MIB);
        }
    }

    #[test]
    fn threads_get_only_the_address_space_that_the_budget_leaves() {
        let limits = Limits {
            address_bytes: Some(512 * MIB),
            ..Limits::default()
        };
        assert_eq!(limits.max_threads(64 * MIB), 6);
        assert_eq!(limits.max_threads(448 * MIB), 1);
    }

    #[test]
    fn without_limits_nothing_changes() {
        let limits = Limits::default();
        assert_eq!(limits.inputs_at_once(900, Budget::DEFAULT), 900);
        assert_eq!(limits.fit(Budget::DEFAULT, 900), Budget::DEFAULT);
    }
}
