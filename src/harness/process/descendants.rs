//! Every process that descends from this one. Only Linux shows those that left their group.

use rustix::process::{getpid, kill_process, wait, Pid, Signal, WaitOptions};
use std::fs;
use std::time::{Duration, Instant};

pub(crate) struct Member {
    pid: Pid,
    parent: i32,
    pub resident_bytes: u64,
}

/// Makes orphans our children and not those of init, so that they stay in the family.
pub(crate) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

pub(crate) fn members() -> Vec<Member> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut others = Vec::from_iter(
        entries.filter_map(|entry| describe(entry.file_name().to_str()?.parse().ok()?)),
    );
    let (mut family, mut parents) = (Vec::new(), vec![getpid()]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |other| other.parent == parent.as_raw_nonzero().get()) {
            parents.push(child.pid);
            family.push(child);
        }
    }
    family
}

fn describe(pid: i32) -> Option<Member> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The fields follow the program's name, which may itself hold any byte.
    let after_name = stat.rsplit(|&byte| byte == b')').next()?;
    let fields = Vec::from_iter(std::str::from_utf8(after_name).ok()?.split_whitespace());
    let (parent, pages) = (fields.get(1)?.parse().ok()?, fields.get(21)?.parse::<u64>().ok()?);
    let resident_bytes = pages * rustix::param::page_size() as u64;
    Some(Member { pid: Pid::from_raw(pid)?, parent, resident_bytes })
}

/// Kills and reaps the family. It gives up on a member that it may not kill.
pub(crate) fn end() {
    const PATIENCE: Duration = Duration::from_secs(2);
    let start = Instant::now();
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if start.elapsed() > PATIENCE {
            return;
        }
        if reaped.is_none() {
            for member in members() {
                let _ = kill_process(member.pid, Signal::KILL);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
