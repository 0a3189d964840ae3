//! Instructions counted under Valgrind, which other load on the machine does not change.
//!
//! Valgrind drops a process's count at an `exec`, and starts a forked child's from its parent's.
//! So only one process that stays one program can be counted, and any other is refused.

use crate::files::error::Context;
use crate::harness::error::{Error, Result};
use crate::harness::workspace::Workspace;
use crate::printable::printable;
use bstr::{ByteSlice, ByteVec};
use std::ffi::OsString;
use std::fs;
use std::process::Command;

/// Each process opens a log as it starts, and writes a count only if it ends under Valgrind.
const LOG: &str = "log.";
const COUNT: &str = "count.";

pub(crate) fn require_valgrind() -> Result<()> {
    Command::new("valgrind")
        .arg("--version")
        .output()
        .map(drop)
        .map_err(Error::NoValgrind)
}

/// The words that put a program under Valgrind, which leaves its count in `counts`, an empty folder.
pub(super) fn wrapper(counts: &Workspace) -> Vec<OsString> {
    let for_each_process = |option: &str, name: &str| {
        let path = counts
            .path(name)
            .as_os_str()
            .as_encoded_bytes()
            .replace("%", "%%");
        [option.as_bytes(), &path, b"%p"]
            .concat()
            .into_os_string_lossy()
    };
    let options = "valgrind --tool=cachegrind --cache-sim=no --trace-children=no --vgdb=no";
    let mut words = Vec::from_iter(options.split(' ').map(OsString::from));
    words.push(for_each_process("--log-file=", LOG));
    words.push(for_each_process("--cachegrind-out-file=", COUNT));
    words
}

/// The count of a run of `command` that has ended well.
pub(super) fn count(counts: &Workspace, command: &str) -> Result<u64> {
    let folder = counts.folder();
    let (mut processes, mut count) = (0, None);
    for entry in fs::read_dir(folder).cannot("read", folder)?.flatten() {
        if entry
            .file_name()
            .as_encoded_bytes()
            .starts_with(LOG.as_bytes())
        {
            processes += 1;
        } else {
            let text = fs::read(entry.path()).cannot("read", entry.path())?;
            count = text.lines().find_map(|line| {
                line.strip_prefix(b"summary:")?
                    .to_str()
                    .ok()?
                    .trim()
                    .parse()
                    .ok()
            });
        }
    }
    let why = match (processes, count) {
        (1, Some(count)) => return Ok(count),
        (2.., _) => "forks, and Valgrind would count a parent's work again for each child",
        _ => "calls exec, and Valgrind would lose the work before that",
    };
    Err(Error::Uncountable {
        command: printable(command),
        why,
    })
}
