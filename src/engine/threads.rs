//! How many threads one input may keep busy.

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
