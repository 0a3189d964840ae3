//! The interface through which a run reports its warnings and its progress.

use crate::solve::locks::lock;
use crate::Warning;
use std::sync::Mutex;

/// Any thread may call it.
pub(crate) trait Observer: Sync {
    fn warn(&self, warning: Warning);

    /// Counts bytes that have been read, from the input or back from a temporary file.
    fn advance(&self, _bytes: u64) {}

    /// Counts bytes that have gone to a temporary file, and will have to be read back.
    fn add_work(&self, _bytes: u64) {}
}

impl Observer for Mutex<Vec<Warning>> {
    fn warn(&self, warning: Warning) {
        lock(self).push(warning);
    }
}
