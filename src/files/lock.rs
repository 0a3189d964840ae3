//! Taking turns with another foxen at a file that is written in place.

use super::stamp::Stamp;
use std::fs::{File, TryLockError};
use std::thread;
use std::time::{Duration, Instant};

/// A holder that writes nothing for this long is stopped, or is no foxen, and may never let go.
const MAX_IDLE: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(2);

/// Waits until `try_lock` gets the lock, which lasts until `file` is closed. Goes on without it if
/// the file system has no locks, or if whoever holds it has stopped writing.
pub(crate) fn take_turn(file: &File, try_lock: fn(&File) -> Result<(), TryLockError>) {
    let mut last_seen = None;
    let mut last_change = Instant::now();

    while matches!(try_lock(file), Err(TryLockError::WouldBlock)) {
        let stamp = Stamp::of_file(file);
        if stamp != last_seen {
            last_seen = stamp;
            last_change = Instant::now();
        } else if last_change.elapsed() > MAX_IDLE {
            return;
        }
        thread::sleep(RETRY);
    }
}
