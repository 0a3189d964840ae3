//! Instructions counted under Valgrind, which other load on the machine does not change.

use super::super::process::Program;
use super::super::workspace::Workspace;
use crate::files::error::Context;
use crate::harness::bench::error::{Error, Result};
use std::ffi::OsString;
use std::fs;
use std::process::Command;

const PREFIX: &str = "instructions.";

pub(crate) fn require_valgrind() -> Result<()> {
    Command::new("valgrind").arg("--version").output().map(drop).map_err(Error::NoValgrind)
}

/// `program` under Valgrind, which leaves a count for each of its processes in `workspace`.
pub(crate) fn counted(program: &Program, workspace: &Workspace) -> Program {
    let mut counts = OsString::from("--cachegrind-out-file=");
    counts.push(workspace.path(&format!("{PREFIX}%p")));
    let options =
        ["valgrind", "--quiet", "--tool=cachegrind", "--cache-sim=no", "--trace-children=yes"];
    Program(
        options.map(OsString::from).into_iter().chain([counts]).chain(program.0.clone()).collect(),
    )
}

/// Adds up the counts that a run has left, and removes them.
pub(crate) fn collect(workspace: &Workspace) -> Result<u64> {
    let folder = workspace.path("");
    let mut total = 0;
    for entry in fs::read_dir(&folder).cannot("read", &folder)?.flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) {
            let path = entry.path();
            let text = fs::read(&path).cannot("read", &path)?;
            let summary = |line: &str| line.strip_prefix("summary:")?.trim().parse::<u64>().ok();
            total += String::from_utf8_lossy(&text).lines().find_map(summary).unwrap_or(0);
            fs::remove_file(&path).cannot("remove", &path)?;
        }
    }
    Ok(total)
}
