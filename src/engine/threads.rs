//! How many threads one input may keep busy.

use std::panic::resume_unwind;
use std::thread;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threads {
    One,
    Two,
}

impl Threads {
    /// Whether a second thread is allowed and has a core. Asking the system costs as much as a
    /// small input does, so ask only with enough work in hand.
    pub(super) fn has_second(self) -> bool {
        self == Self::Two && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
    }
}

/// Does `work` on this thread and, if one can be had, on a second at the same time.
pub(super) fn on_both<T: Send>(work: impl Fn() -> T + Sync) -> (T, Option<T>) {
    thread::scope(|scope| {
        let second = thread::Builder::new().spawn_scoped(scope, &work).ok();
        (work(), second.map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic))))
    })
}
