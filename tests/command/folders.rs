//! Whole folders as inputs.

use crate::support::assert_contains;
use crate::support::forms::{bzip2, gzip, zstd};
use crate::{Desk, Ran, FOXEN};
use std::os::unix::fs::symlink;

const GOOD: &str = "1\nRock\n";

/// Each file below `folder`, but for its log.
fn tree(desk: &Desk, folder: &str) -> String {
    let files = format!("cd {folder} && find . -type f ! -path ./.foxen-log");
    desk.shell(&format!("{files} | cut -c 3- | LC_ALL=C sort | xargs"))
        .stdout
}

#[test]
fn a_folder_is_mirrored() {
    let desk = Desk::new();
    desk.write("in/01/day.in", GOOD)
        .write("in/02/day.in.gz", gzip(b"1\nFox\n"));
    desk.write("in/a.in/b.IN.bz2", bzip2(b"0\n"))
        .write("in/notes/a.txt", "")
        .write("c.txt", GOOD);
    desk.shell("mkfifo in/fifo.in");
    let ran = desk.run("fox --out-dir o in/ c.txt");
    ran.assert_fails(0, "ignored 2 other files (in/fifo.in, in/notes/a.txt)");
    ran.assert_fails(0, "4 of 4 solved");
    assert_eq!(tree(&desk, "o"), "01/day.out 02/day.out a.in/b.out c.out\n");
    assert_eq!(
        desk.read("o/01/day.out") + &desk.read("o/02/day.out"),
        "Paper\nFoxen\n"
    );
    desk.run("fox --out-dir p in/notes")
        .assert_fails(2, "in/notes: no file in this folder");
    desk.run("fox --out-dir p in/01 in/02")
        .assert_fails(2, "would both be written to p/day.out");
    desk.run("fox in").assert_fails(4, "--out-dir");
    assert!(!desk.path("p").exists());
}

#[test]
fn a_batch_and_the_judge_take_the_same_files() {
    let desk = Desk::new();
    desk.write("in/a.in.txt", GOOD)
        .write("in/b.in.gzip", gzip(GOOD.as_bytes()));
    desk.write("in/d/c.in.zstd", zstd(GOOD.as_bytes()))
        .write("in/notes.txt", "");
    desk.write("in/._a.in", b"\0\x05\x16\x07")
        .write("in/__MACOSX/d/._c.in.zstd", b"\0\x05");
    desk.run("fox --out-dir o in")
        .assert_fails(0, "3 of 3 solved");
    assert_eq!(tree(&desk, "o"), "a.in.out b.out d/c.out\n");
    let judged = desk.run(&format!(
        "judge fox --cases in --time 100 --json -- '{FOXEN}' --version"
    ));
    let cases = judged.json()["cases"].take();
    assert_eq!(
        Vec::from_iter(cases.as_array().unwrap().iter().map(|it| &it["name"])),
        ["a", "b", "d/c"]
    );
}

#[test]
fn include_takes_other_names() {
    let desk = Desk::new();
    for name in [
        "in/a.txt",
        "in/d.txt/B.TXT",
        "in/input_1",
        "in/._a.txt",
        "in/.hidden",
        "in/c.dat",
    ] {
        desk.write(name, GOOD);
    }
    desk.write("in/e.txt.gz", gzip(GOOD.as_bytes()));
    desk.run("fox --out-dir o in")
        .assert_fails(2, "use --include GLOB for other names (in/a.txt, ");
    desk.write("in/f.in", GOOD);
    let ran = desk.run("fox --out-dir o --include *.txt --include input_? in");
    ran.assert_fails(
        0,
        "ignored 4 other files (in/c.dat, in/f.in, in/._a.txt, in/.hidden); in a folder, \
         inputs are named *.txt or input_?",
    );
    assert_eq!(tree(&desk, "o"), "a.out d.txt/B.out e.out input_1.out\n");
    // Answers that lie beside their inputs are no inputs of the next run.
    for _ in 0..2 {
        desk.run("fox --out-dir in --include * in")
            .assert_fails(0, "6 of 6 solved");
    }
    desk.run("fox --out-dir o --include *.csv in")
        .assert_fails(2, "is named *.csv");
    desk.run("fox --out-dir o --include d/* in")
        .assert_fails(2, "with no folder");
    desk.run("fox --out-dir o --include [a in")
        .assert_fails(2, "invalid range");
    desk.run("fox --include *.txt in")
        .assert_fails(2, "--out-dir");
}

#[test]
fn links_lead_nowhere_twice_and_the_output_folder_is_no_input() {
    let desk = Desk::new();
    for name in [
        "in/a/x.in",
        "in/o/deep/old.in",
        "elsewhere/y.in",
        "beside.in",
    ] {
        desk.write(name, GOOD);
    }
    for (target, link) in [
        ("..", "in/a/root"),
        ("..", "in/above"),
        ("self", "in/self"),
        ("o/deep", "in/answers"),
        ("../elsewhere", "in/far"),
        ("../in", "elsewhere/back"),
        ("a/x.in", "in/z.in"),
        ("nothing", "in/gone.in"),
    ] {
        symlink(target, desk.path(link)).unwrap();
    }
    let ran = desk.run("fox --out-dir in/a/../o in");
    ran.assert_fails(4, "in/gone.in: cannot open");
    assert_contains(&ran.stderr, "3 of 4 solved");
    assert_eq!(tree(&desk, "in/o"), "a/x.out deep/old.in far/y.out z.out\n");
    // Answers may go beside their inputs.
    assert_eq!(desk.run("fox -q --out-dir in/o in/o"), Ran::success(""));
    assert_eq!(desk.read("in/o/deep/old.out"), "Paper\n");
}

#[test]
fn a_log_is_neither_an_input_nor_ignored() {
    let desk = Desk::new();
    desk.write("in/a.in", GOOD);
    assert_eq!(desk.run("fox --out-dir in/old in"), Ran::success(""));
    desk.run("fox --out-dir o --include *.in --include .* in")
        .assert_fails(0, "ignored 1 other file (in/old/a.out);");
}
