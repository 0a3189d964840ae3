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
use std::path::Path;
use std::process::Command;

const VALGRIND: &str = "valgrind";
const OPTIONS: [&str; 4] = [
    "--tool=cachegrind",
    "--cache-sim=no",
    "--trace-children=no",
    "--vgdb=no",
];

/// Each process opens a log as it starts, so the logs tell how many processes there were.
const LOG_PREFIX: &str = "log.";
/// A process writes a count only if it is still under Valgrind when it ends.
const COUNT_PREFIX: &str = "count.";

pub(crate) fn require_valgrind() -> Result<()> {
    match Command::new(VALGRIND).arg("--version").output() {
        Ok(_) => Ok(()),
        Err(error) => Err(Error::NoValgrind(error)),
    }
}

/// The words that put a program under Valgrind, which writes to the empty folder `counts`.
pub(super) fn wrapper(counts: &Workspace) -> Vec<OsString> {
    let mut words = vec![OsString::from(VALGRIND)];
    words.extend(OPTIONS.map(OsString::from));
    words.push(file_option("--log-file=", &counts.path(LOG_PREFIX)));
    words.push(file_option(
        "--cachegrind-out-file=",
        &counts.path(COUNT_PREFIX),
    ));
    words
}

/// An option that names a file for each process: `prefix`, and then the ID of the process.
fn file_option(option: &str, prefix: &Path) -> OsString {
    // Valgrind reads `%p` as the ID, and `%%` as a percent sign.
    let prefix = prefix.as_os_str().as_encoded_bytes().replace("%", "%%");
    let word = [option.as_bytes(), &prefix, b"%p"].concat();
    word.into_os_string_lossy()
}

/// The count of a run of `command` that has ended well.
pub(super) fn count(counts: &Workspace, command: &str) -> Result<u64> {
    let folder = counts.folder();
    let mut processes = 0;
    let mut count = None;
    for entry in fs::read_dir(folder).cannot("read", folder)?.flatten() {
        let name = entry.file_name();
        if name.as_encoded_bytes().starts_with_str(LOG_PREFIX) {
            processes += 1;
        } else {
            let text = fs::read(entry.path()).cannot("read", entry.path())?;
            count = text.lines().find_map(parse_summary);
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

/// The number in a line such as `summary: 12345`.
fn parse_summary(line: &[u8]) -> Option<u64> {
    let number = line.strip_prefix(b"summary:")?.to_str().ok()?;
    number.trim().parse().ok()
}
