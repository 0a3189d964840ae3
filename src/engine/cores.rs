//! How `--threads` is shared among the files in progress.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// Heeds affinity and a container's quota. Asking costs as much as a small input does.
static AVAILABLE: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
static MOST: LazyLock<usize> = LazyLock::new(super::limits::threads);

/// Its clones share the same cores.
#[derive(Clone, Default)]
pub(crate) struct Cores {
    /// None for all that are available.
    pub given: Option<NonZeroUsize>,
    workers: Arc<AtomicUsize>,
}

impl Cores {
    pub(crate) fn new(given: Option<NonZeroUsize>) -> Self {
        Self {
            given,
            ..Self::default()
        }
    }

    /// Runs one of a batch's workers. When it ends, the others get its cores.
    pub(crate) fn share_with(&self, worker: impl FnOnce()) {
        self.workers.fetch_add(1, Ordering::Relaxed);
        worker();
        self.workers.fetch_sub(1, Ordering::Relaxed);
    }

    /// The threads that one file may keep busy now.
    pub(super) fn for_one_file(&self) -> usize {
        let all = self
            .given
            .map_or_else(|| *AVAILABLE, NonZeroUsize::get)
            .min(*MOST);
        (all / self.workers.load(Ordering::Relaxed).max(1)).max(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn workers_split_the_cores_while_they_run() {
        let cores = Cores::new(NonZeroUsize::new(7));
        cores.share_with(|| {
            cores
                .clone()
                .share_with(|| assert_eq!(cores.for_one_file(), 3));
            assert_eq!(cores.for_one_file(), 7);
        });
    }
}
