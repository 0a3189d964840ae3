//! The machine that a result was taken on.

use crate::printable::printable;
use serde::{Deserialize, Serialize};
use std::env::consts::ARCH;
use std::{fmt, fs, thread};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Machine {
    cpu: String,
    cores: usize,
    system: String,
}

impl Machine {
    pub(super) fn current() -> Self {
        Self {
            cpu: cpu_name().unwrap_or(ARCH.into()),
            cores: thread::available_parallelism().map_or(1, usize::from),
            system: system_name(),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cpu = printable(&self.cpu);
        let system = printable(&self.system);
        write!(f, "{cpu}, {} cores, {system}", self.cores)
    }
}

fn cpu_name() -> Option<String> {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpuinfo
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    match model {
        Some((_, name)) => Some(name.trim().into()),
        None if cfg!(windows) => std::env::var("PROCESSOR_IDENTIFIER").ok(),
        None => None,
    }
}

#[cfg(unix)]
fn system_name() -> String {
    let uname = rustix::system::uname();
    let parts = [uname.sysname(), uname.release(), uname.machine()];
    parts.map(|part| part.to_string_lossy()).join(" ")
}

#[cfg(windows)]
fn system_name() -> String {
    format!("Windows {ARCH}")
}
