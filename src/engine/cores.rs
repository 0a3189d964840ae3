//! How `--threads` is shared among the files in progress.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// The number of cores, within the process's affinity and a container's quota. It is looked up
/// only when needed, since that takes as long as solving a small input.
static AVAILABLE: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// Its clones share the same cores.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cores {
    /// The value of `--threads`. Without one, all the available cores are used.
    given: Option<NonZeroUsize>,
    /// How many of a batch's workers are running.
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

    /// The most files that may be in progress, since each keeps a core busy.
    pub(crate) fn max_workers(&self) -> usize {
        self.given.map_or(usize::MAX, NonZeroUsize::get)
    }

    /// The threads that one input may keep busy now, if all together may have `max_threads`.
    pub(super) fn for_one_input(&self, max_threads: usize) -> usize {
        let wanted = match self.given {
            Some(given) => given.get(),
            None => *AVAILABLE,
        };
        let total = wanted.min(max_threads);

        // Outside a batch there are no workers, and the one input gets every thread.
        let inputs = self.workers.load(Ordering::Relaxed).max(1);
        (total / inputs).max(1)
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
                .share_with(|| assert_eq!(cores.for_one_input(9), 3));
            assert_eq!(cores.for_one_input(9), 7);
        });
    }
}
