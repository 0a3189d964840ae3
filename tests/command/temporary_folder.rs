//! Where temporary files go when TMPDIR names no folder.
#![cfg(target_os = "linux")]

use crate::support::workload;
use crate::{eventually, Desk};
use foxen::Puzzle::Ball;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

fn default_folder() -> PathBuf {
    let is_usable = tempfile::tempfile_in("/var/tmp").is_ok();
    fs::canonicalize(if is_usable { "/var/tmp" } else { "/tmp" }).unwrap()
}

/// The folder of a file that `child` has open and that has no name.
fn spill_folder(child: &Child) -> Option<PathBuf> {
    let descriptors = fs::read_dir(format!("/proc/{}/fd", child.id()))
        .unwrap()
        .flatten();
    let mut files = descriptors.flat_map(|entry| fs::read_link(entry.path()));
    let unnamed = files.find(|file| file.to_string_lossy().ends_with(" (deleted)"))?;
    unnamed.parent().map(Path::to_owned)
}

fn without_tmpdir(desk: &Desk, arguments: &str) -> [Command; 2] {
    let mut empty = desk.command(arguments);
    empty.env("TMPDIR", "");
    let mut unset = desk.command(arguments);
    unset.env_remove("TMPDIR");
    [empty, unset]
}

#[test]
fn a_solver_spills_to_var_tmp() {
    let desk = Desk::new();
    let input = workload(Ball, "long", 30_000);
    let all_but_the_end = &input.as_bytes()[..input.len() - 9];

    for mut command in without_tmpdir(&desk, "ball --memory 16M") {
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(all_but_the_end)
            .unwrap();
        eventually(|| spill_folder(&child).is_some());

        assert_eq!(spill_folder(&child), Some(default_folder()));
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn the_judge_works_in_var_tmp() {
    let desk = Desk::new();
    let arguments = "judge fox --case sample --time 60 -- sh -c 'readlink /proc/self/fd/0 >seen'";

    for mut command in without_tmpdir(&desk, arguments) {
        command.output().unwrap();

        assert!(Path::new(&desk.read("seen")).starts_with(default_folder()));
        assert_eq!(desk.list(""), ["seen"]);
    }
}
