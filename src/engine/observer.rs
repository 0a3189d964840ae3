//! Whoever follows a run while it goes on.

use crate::solve::locks::lock;
use crate::Warning;
use std::sync::Mutex;

/// Any thread may call it.
pub(crate) trait Observer: Sync {
    fn warn(&self, warning: Warning);

    /// Hears of bytes that have been read, from the input or back from a temporary file.
    fn advance(&self, _bytes: u64) {}

    /// Hears of bytes that have gone to a temporary file, and will have to be read back.
    fn add_work(&self, _bytes: u64) {}
}

impl Observer for Mutex<Vec<Warning>> {
    fn warn(&self, warning: Warning) {
        lock(self).push(warning);
    }
}
