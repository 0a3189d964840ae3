//! Every process that descends from this one. Only Linux shows those that left their group.

use rustix::process::{getpid, Pid};
use std::fs;

pub(crate) struct Member {
    pub pid: Pid,
    parent: i32,
    pub resident_bytes: u64,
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
    let (parent, pages) = (
        fields.get(1)?.parse().ok()?,
        fields.get(21)?.parse::<u64>().ok()?,
    );
    let resident_bytes = pages * rustix::param::page_size() as u64;
    Some(Member {
        pid: Pid::from_raw(pid)?,
        parent,
        resident_bytes,
    })
}
