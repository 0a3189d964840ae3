//! Every process that descends from this one, as Linux lists them in `/proc`. This finds even those
//! that have left their process group. On other systems it finds none.

use rustix::process::{getpid, Pid};
use std::fs;

/// Places among the fields of `/proc/PID/stat` that follow the program's name. The manual page
/// proc(5) calls them `ppid` and `rss`.
const PARENT_FIELD: usize = 1;
const RESIDENT_PAGES_FIELD: usize = 21;

pub(super) struct Process {
    pid: Pid,
    /// None for a process that the kernel started.
    parent: Option<Pid>,
    resident_bytes: u64,
}

impl Process {
    /// None if it has gone.
    fn read(pid: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        // The fields follow the program's name, which may itself hold any byte.
        let after_name = stat.rsplit(|&byte| byte == b')').next()?;
        let after_name = std::str::from_utf8(after_name).ok()?;
        let fields = Vec::from_iter(after_name.split_whitespace());

        let parent: i32 = fields.get(PARENT_FIELD)?.parse().ok()?;
        let pages: u64 = fields.get(RESIDENT_PAGES_FIELD)?.parse().ok()?;
        Some(Self {
            pid: Pid::from_raw(pid)?,
            parent: Pid::from_raw(parent),
            resident_bytes: pages * rustix::param::page_size() as u64,
        })
    }

    pub(super) fn pid(&self) -> Pid {
        self.pid
    }

    pub(super) fn resident_bytes(&self) -> u64 {
        self.resident_bytes
    }
}

pub(super) fn find() -> Vec<Process> {
    let mut others = all_processes();
    let mut descendants = Vec::new();
    let mut parents = vec![getpid()];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |other| other.parent == Some(parent)) {
            parents.push(child.pid);
            descendants.push(child);
        }
    }
    descendants
}

fn all_processes() -> Vec<Process> {
    let Ok(entries) = fs::read_dir("/proc") else {
        return Vec::new();
    };

    let mut processes = Vec::new();
    for entry in entries.flatten() {
        if let Ok(pid) = entry.file_name().to_string_lossy().parse() {
            processes.extend(Process::read(pid));
        }
    }
    processes
}
