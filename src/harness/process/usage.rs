//! How a run ended, and the time and memory that it used.

use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A loop gets over 90% of a core on an idle machine, and half of one that it has to share.
const MIN_BUSY_CPU_FRACTION: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

impl Exit {
    /// The exit code, if the program ended by itself.
    pub(crate) fn code(self) -> Option<i32> {
        match self {
            Self::Exited(code) => Some(code),
            _ => None,
        }
    }

    pub(crate) fn signal(self) -> Option<i32> {
        match self {
            Self::Signalled(signal) => Some(signal),
            _ => None,
        }
    }
}

/// A figure is `None` if the system does not record it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Usage {
    ending: Exit,
    time: Duration,
    cpu_time: Option<Duration>,
    peak_bytes: Option<u64>,
}

impl Usage {
    /// The CPU time is added later, once the program's own children have ended too.
    pub(crate) fn new(ending: Exit, time: Duration, peak_bytes: Option<u64>) -> Self {
        Self {
            ending,
            time,
            cpu_time: None,
            peak_bytes,
        }
    }

    pub(crate) fn with_cpu_time(self, cpu_time: Option<Duration>) -> Self {
        Self { cpu_time, ..self }
    }

    /// For a breach of a limit that shows only in what the program wrote.
    pub(crate) fn with_ending(self, ending: Exit) -> Self {
        Self { ending, ..self }
    }

    pub(crate) fn ending(&self) -> Exit {
        self.ending
    }

    /// Wall-clock time.
    pub(crate) fn time(&self) -> Duration {
        self.time
    }

    /// The user and system time of the program and of all that it started.
    pub(crate) fn cpu_time(&self) -> Option<Duration> {
        self.cpu_time
    }

    pub(crate) fn peak_bytes(&self) -> Option<u64> {
        self.peak_bytes
    }

    /// Whether it ran out of time, and may have spent much of that time without a core.
    pub(crate) fn timed_out_idle(&self) -> bool {
        let min_busy_time = self.time.mul_f64(MIN_BUSY_CPU_FRACTION);
        let was_busy = self.cpu_time.is_some_and(|time| time >= min_busy_time);
        self.ending == Exit::OutOfTime && !was_busy
    }
}
