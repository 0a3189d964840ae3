//! Whole folders as inputs, and resuming them.

use crate::support::forms::{bzip2, gzip, zstd};
use crate::support::{assert_contains, workload};
use crate::{has_unnamed_drafts, Desk, Ran, FOXEN};
use foxen::internal::{reference, Puzzle::Ball};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::time::{Duration, SystemTime};

const GOOD: &str = "1\nRock\n";

/// Each file below `folder`.
fn tree(desk: &Desk, folder: &str) -> String {
    desk.shell(&format!("cd {folder} && find . -type f | cut -c 3- | LC_ALL=C sort | xargs")).stdout
}

fn date_back(desk: &Desk, name: &str, seconds: u64) {
    let time = SystemTime::now() - Duration::from_secs(seconds);
    File::open(desk.path(name)).unwrap().set_modified(time).unwrap();
}

/// The inputs that a run's `--json` gives this outcome.
fn with_outcome(ran: &Ran, outcome: &str) -> Vec<String> {
    let entries = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    let chosen = entries.filter(|entry: &serde_json::Value| entry["outcome"] == outcome);
    chosen.map(|entry| entry["input"].as_str().unwrap().into()).collect()
}

#[test]
fn a_folder_is_mirrored() {
    let desk = Desk::new();
    desk.write("in/01/day.in", GOOD).write("in/02/day.in.gz", gzip(b"1\nFox\n"));
    desk.write("in/a.in/b.IN.bz2", bzip2(b"0\n")).write("in/notes/a.txt", "").write("c.txt", GOOD);
    desk.shell("mkfifo in/fifo.in");
    let ran = desk.run("fox --out-dir o in/ c.txt");
    ran.assert_fails(0, "passed over 2 other files");
    ran.assert_fails(0, "4 of 4 solved");
    assert_eq!(tree(&desk, "o"), "01/day.out 02/day.out a.in/b.out c.out\n");
    assert_eq!(desk.read("o/01/day.out") + &desk.read("o/02/day.out"), "Paper\nFoxen\n");
    desk.run("fox --out-dir p in/notes").assert_fails(2, "in/notes: no file in this folder");
    desk.run("fox --out-dir p in/01 in/02").assert_fails(2, "would both be written to p/day.out");
    desk.run("fox in").assert_fails(4, "--out-dir");
    assert!(!desk.path("p").exists());
}

#[test]
fn a_batch_and_the_judge_take_the_same_files() {
    let desk = Desk::new();
    desk.write("in/a.in.txt", GOOD).write("in/b.in.gzip", gzip(GOOD.as_bytes()));
    desk.write("in/d/c.in.zstd", zstd(GOOD.as_bytes())).write("in/notes.txt", "");
    desk.write("in/._a.in", b"\0\x05\x16\x07").write("in/__MACOSX/d/._c.in.zstd", b"\0\x05");
    desk.run("fox --out-dir o in").assert_fails(0, "3 of 3 solved");
    assert_eq!(tree(&desk, "o"), "a.in.out b.out d/c.out\n");
    let judged =
        desk.run(&format!("judge fox --cases in --time 100 --json -- '{FOXEN}' --version"));
    let cases = judged.json()["cases"].take();
    assert_eq!(
        Vec::from_iter(cases.as_array().unwrap().iter().map(|it| &it["name"])),
        ["a", "b", "d/c"]
    );
}

#[test]
fn include_takes_other_names() {
    let desk = Desk::new();
    for name in ["in/a.txt", "in/d.txt/B.TXT", "in/input_1", "in/._a.txt", "in/.hidden", "in/c.dat"]
    {
        desk.write(name, GOOD);
    }
    desk.write("in/e.txt.gz", gzip(GOOD.as_bytes()));
    desk.run("fox --out-dir o in").assert_fails(2, "--include GLOB");
    desk.write("in/f.in", GOOD);
    let ran = desk.run("fox --out-dir o --include *.txt --include input_? in");
    ran.assert_fails(
        0,
        "passed over 4 other files; in a folder, inputs are named *.txt or input_?",
    );
    assert_eq!(tree(&desk, "o"), "a.out d.txt/B.out e.out input_1.out\n");
    // Answers that lie beside their inputs are no inputs of the next run.
    for _ in 0..2 {
        desk.run("fox --out-dir in --include * in").assert_fails(0, "6 of 6 solved");
    }
    desk.run("fox --out-dir o --include *.csv in").assert_fails(2, "is named *.csv");
    desk.run("fox --out-dir o --include d/* in").assert_fails(2, "with no folder");
    desk.run("fox --out-dir o --include [a in").assert_fails(2, "invalid range");
    desk.run("fox --include *.txt in").assert_fails(2, "--out-dir");
}

#[test]
fn links_lead_nowhere_twice_and_the_output_folder_is_no_input() {
    let desk = Desk::new();
    for name in ["in/a/x.in", "in/o/deep/old.in", "elsewhere/y.in", "beside.in"] {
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
fn resuming_does_just_what_changed_failed_or_is_missing() {
    let desk = Desk::new();
    let save = |name: &str, text: &str, age| date_back(desk.write(name, text), name, age);
    for name in ["changed", "kept", "lost", "swapped"] {
        save(&format!("in/{name}.in"), GOOD, 100);
    }
    assert_eq!(desk.run("fox --out-dir o in"), Ran::success(""));
    // An older file takes an input's place, and a run without --resume finds it broken.
    save("in/swapped.in", "1\nRok\n", 200);
    assert_eq!(desk.run("fox --out-dir o in").code, 1);
    desk.write("in/changed.in", "1\nFox\n");
    fs::remove_file(desk.path("o/lost.out")).unwrap();
    let ran = desk.run("fox --out-dir o --resume --json in");
    ran.assert_fails(1, "2 of 4 solved, 1 failed, 1 skipped as already done");
    assert_eq!(with_outcome(&ran, "solved"), ["in/changed.in", "in/lost.in"]);
    assert_eq!(with_outcome(&ran, "skipped"), ["in/kept.in"]);
    assert_eq!(with_outcome(&ran, "failed"), ["in/swapped.in"]);
    assert_eq!(desk.read("o/changed.out") + &desk.read("o/swapped.out"), "Foxen\nPaper\n");
}

#[test]
fn a_batch_that_is_killed_ten_times_ends_with_every_answer_right() {
    let desk = Desk::new();
    let inputs = Vec::from_iter((0..120).map(|number| workload(Ball, "random", 1500 + number)));
    for (number, input) in inputs.iter().enumerate() {
        let name = format!("in/{}/{number}.in", number % 7);
        date_back(desk.write(&name, input), &name, 100);
    }
    let resume = "ball --out-dir o -j 2 --resume --json -q in";
    for round in 0..10 {
        let mut child = desk.command(resume).spawn().unwrap();
        let mut entries = BufReader::new(child.stdout.take().unwrap()).lines();
        entries.find(|entry| entry.as_ref().unwrap().contains("solved"));
        std::thread::sleep(Duration::from_micros(round * 379));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let last = desk.run(resume);
    assert!(last.code == 0 && with_outcome(&last, "skipped").len() >= 10, "{last:?}");
    for (number, input) in inputs.iter().enumerate() {
        let expected = reference::solve_large(Ball, input, Default::default()).unwrap();
        assert!(desk.read(&format!("o/{}/{number}.out", number % 7)) == expected);
    }
    assert!(!has_unnamed_drafts(&desk) || !tree(&desk, "o").contains(".foxen-"));
}
