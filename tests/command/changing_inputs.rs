//! Files that something else writes to while foxen reads them.

use crate::{eventually, Desk, Ran};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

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
    let answers = child.stdout.as_mut().unwrap();
    answers.read_exact(&mut [0; "Paper\n".len()]).unwrap();

    meddle(&path);
    Ran::of(child)
}

/// Turns the move with this number into another of the same length, and puts the time back.
fn patch(path: &Path, number: usize) {
    let file = File::options().write(true).open(path).unwrap();
    let offset = format!("{MOVES}\n").len() + number * "Rock\n".len();
    file.write_all_at(b"Fox ", offset as u64).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
}

fn make_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

fn rename(path: &Path) {
    fs::rename(path, path.with_extension("moved")).unwrap();
}

fn remove(path: &Path) {
    fs::remove_file(path).unwrap();
}

/// Checks a named file and one on standard input.
#[track_caller]
fn assert_refused(meddle: impl Fn(&Path)) {
    for (arguments, name) in [("fox a.in", "a.in"), ("fox", "stdin")] {
        let ran = Ran {
            stdout: String::new(),
            ..meddled_with(arguments, &meddle)
        };
        ran.assert_fails(4, &format!("{name}: the file changed while it was read"));
    }
}

#[track_caller]
fn assert_answered(meddle: impl Fn(&Path)) {
    for arguments in ["fox a.in", "fox"] {
        let ran = meddled_with(arguments, &meddle);
        assert!(
            ran == Ran::success(&"Paper\n".repeat(MOVES - 1)),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_file_that_is_rewritten_in_place_fails() {
    for text in [
        game("rock"),
        game("Roc?"),
        game("Rock") + "\n",
        "0\n".into(),
    ] {
        assert_refused(|path| fs::write(path, &text).unwrap());
    }
}

#[test]
fn a_file_that_grows_fails() {
    assert_refused(|path| {
        let mut file = File::options().append(true).open(path).unwrap();
        file.write_all(b"\n").unwrap();
    });
}

#[test]
fn a_write_fails_even_if_its_time_is_put_back() {
    assert_refused(|path| patch(path, 0));
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "elsewhere this is the answer to the new file"
)]
fn a_write_to_what_is_not_yet_read_fails_too() {
    assert_refused(|path| {
        // A change so soon after the folder's own could have been a rename.
        std::thread::sleep(Duration::from_millis(100));
        patch(path, MOVES - 1);
    });
}

#[test]
fn a_harmless_change_does_not_hide_a_write() {
    for harmless in [make_read_only, rename, remove] {
        assert_refused(|path| {
            patch(path, 0);
            harmless(path);
        });
    }
}

#[test]
fn a_file_that_is_renamed_removed_or_made_read_only_is_answered() {
    for harmless in [make_read_only, rename, remove] {
        assert_answered(harmless);
    }
    assert_answered(|path| {
        rename(path);
        fs::rename(path.with_extension("moved"), path).unwrap();
    });
    assert_answered(|path| {
        rename(path);
        File::open(path.parent().unwrap())
            .unwrap()
            .set_modified(SystemTime::UNIX_EPOCH)
            .unwrap();
    });
    assert_answered(|path| fs::hard_link(path, path.with_extension("twin")).unwrap());
}

#[test]
fn a_file_that_is_replaced_by_a_rename_is_read_whole() {
    assert_answered(|path| {
        fs::write(path.with_extension("new"), game("Fox")).unwrap();
        fs::rename(path.with_extension("new"), path).unwrap();
    });
}

#[test]
fn the_old_output_outlasts_an_input_that_keeps_changing() {
    let desk = Desk::new();
    let file = File::open(desk.write("a.in", game("Rock")).path("a.in")).unwrap();
    for arguments in ["fox a.in -o a.out", "fox a.in --out-dir ."] {
        // On a busy machine a whole run may fall between two changes, and then it rightly succeeds.
        eventually(|| {
            let mut child = desk
                .write("a.out", "old")
                .command(arguments)
                .spawn()
                .unwrap();
            while child.try_wait().unwrap().is_none() {
                file.set_modified(SystemTime::now()).unwrap();
            }
            Ran::of(child).code == 4
        });
        assert_eq!(desk.read("a.out"), "old");
    }
}
