//! What a run may use, and what it did use.

use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// Wall-clock time.
    pub time: Duration,
    pub memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

/// A figure that the system does not keep is none.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub ending: Exit,
    pub time: Duration,
    /// User and system time of the program and all that it started.
    pub cpu_time: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

/// Resident bytes of a program and all that it started.
pub(super) struct Memory {
    pub largest: u64,
    pub total: u64,
}
