//! Files that something else writes to while foxen reads them.

use crate::{eventually, Desk, Ran};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::time::SystemTime;

/// Far more answers than pipes and buffers hold.
const MOVES: usize = 4_000_000;

fn game(only_move: &str) -> String {
    format!("{MOVES}\n{}", format!("{only_move}\n").repeat(MOVES))
}

/// Runs fox on `a.in`, and calls `meddle` with it once the answers have begun and before they end.
fn meddled_with(arguments: &str, meddle: impl FnOnce(&Path)) -> Ran {
    let desk = Desk::new();
    let path = desk.write("a.in", game("Rock")).path("a.in");
    let file = File::open(&path).unwrap();
    // Some file systems keep only whole seconds.
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let mut child = desk.command(arguments).stdin(file).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 6]).unwrap();
    meddle(&path);
    Ran::of(child)
}

#[test]
fn a_file_that_is_rewritten_in_place_fails() {
    for (arguments, name) in [("fox a.in", "a.in"), ("fox", "stdin")] {
        for text in [game("rock"), game("Roc?"), "0\n".into()] {
            let ran = meddled_with(arguments, |path| fs::write(path, text).unwrap());
            let ran = Ran { stdout: String::new(), ..ran };
            ran.assert_fails(4, &format!("{name}: the file changed while it was read"));
        }
    }
}

#[test]
fn a_file_that_grows_is_answered_with_a_warning() {
    let ran = meddled_with("fox a.in", |path| {
        File::options().append(true).open(path).unwrap().write_all(b"\n").unwrap();
    });
    assert!(ran.code == 0 && ran.stdout == "Paper\n".repeat(MOVES - 1), "{}", ran.stderr);
    assert!(ran.stderr.contains("warning: the file grew while it was read"), "{}", ran.stderr);
}

#[test]
fn a_file_that_is_replaced_by_a_rename_is_read_whole() {
    let ran = meddled_with("fox a.in", |path| {
        fs::write(path.with_extension("new"), game("Fox")).unwrap();
        fs::rename(path.with_extension("new"), path).unwrap();
    });
    assert!(ran == Ran::success(&"Paper\n".repeat(MOVES - 1)), "{}", ran.stderr);
}

#[test]
fn the_old_output_outlasts_an_input_that_keeps_changing() {
    let desk = Desk::new();
    let file = File::open(desk.write("a.in", game("Rock")).path("a.in")).unwrap();
    for arguments in ["fox a.in -o a.out", "fox a.in --out-dir ."] {
        // On a busy machine a whole run may fall between two changes, and then it rightly succeeds.
        eventually(|| {
            let mut child = desk.write("a.out", "old").command(arguments).spawn().unwrap();
            while child.try_wait().unwrap().is_none() {
                file.set_modified(SystemTime::now()).unwrap();
            }
            Ran::of(child).code == 4
        });
        assert_eq!(desk.read("a.out"), "old");
    }
}
