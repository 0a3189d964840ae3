//! Batches: many inputs solved with `--out-dir`.

use crate::support::forms::{gzip, zstd, zstd_with_window};
use crate::support::{assert_contains, workload};
use crate::{eventually, Desk, Ran};
use foxen::Puzzle::Ball;
use serde_json::{json, Value};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::symlink;
use std::time::Duration;

const GOOD: &str = "1\nRock\n";

#[test]
fn one_bad_file_fails_alone() {
    for jobs in [1, 3] {
        let desk = Desk::new();
        desk.write("a.in", GOOD)
            .write("b.x.in.gz", gzip(b"1\nFox\nFox\n"))
            .write("c.zst", zstd(GOOD.as_bytes()));
        desk.write("bad.in", "2\nRock\nRok\n")
            .write("out/new/bad.out", "old");
        let ran = desk.run(&format!(
            "fox --out-dir out/new -j {jobs} a.in bad.in b.x.in.gz missing c.zst"
        ));
        assert_eq!(ran.code, 4);
        assert_eq!(ran.stdout, "");
        let starts = [
            "bad.in:3: expected",
            "b.x.in.gz:3: warning",
            "missing: cannot open",
            "3 of 5 solved, 2 failed, 1 with warnings",
        ];
        assert_eq!(ran.stderr.lines().count(), starts.len());
        for start in starts {
            assert_contains(&ran.stderr, start);
        }
        assert_contains(ran.stderr.lines().last().unwrap(), starts[3]);
        assert_eq!(
            desk.list("out/new"),
            [".foxen-log", "a.out", "b.x.out", "bad.out", "c.out"]
        );
        let outputs =
            ["a", "b.x", "bad", "c"].map(|name| desk.read(&format!("out/new/{name}.out")));
        assert_eq!(outputs, ["Paper\n", "Foxen\n", "old", "Paper\n"]);
        assert_eq!(desk.run("fox --out-dir made/here a.in"), Ran::success(""));
    }
}

#[test]
fn clashing_names_are_refused_before_any_work() {
    let desk = Desk::new();
    desk.write("a.in", GOOD)
        .write("x/a.in.gz", GOOD)
        .write("b.out", GOOD);
    symlink("a.in", desk.path("link")).unwrap();
    fs::hard_link(desk.path("a.in"), desk.path("twin")).unwrap();
    desk.run("fox --out-dir out a.in x/a.in.gz")
        .assert_fails(2, "a.in and x/a.in.gz would both be written to out/a.out");
    desk.run("fox --out-dir out a.in -")
        .assert_fails(2, "standard input");
    for arguments in [
        "--out-dir . a.in b.out",
        "--out-dir new/.. a.in b.out",
        "a.in -o ./a.in",
        "a.in -o link",
        "a.in -o twin",
    ] {
        desk.run(&format!("fox {arguments}"))
            .assert_fails(2, "is also an input");
    }
    symlink("new/a.out", desk.path("ahead")).unwrap();
    desk.run("fox --out-dir new a.in ahead")
        .assert_fails(2, "new/a.out is also an input (ahead)");
    let from_file = desk
        .command("fox -o a.in")
        .stdin(File::open(desk.path("a.in")).unwrap())
        .spawn();
    Ran::of(from_file.unwrap()).assert_fails(2, "is also an input");
    assert_eq!(
        desk.list(""),
        ["a.in", "ahead", "b.out", "link", "twin", "x"]
    );
    assert_eq!(desk.read("b.out"), GOOD);
}

#[test]
fn names_that_differ_in_case_clash_just_where_the_file_system_ignores_it() {
    let desk = Desk::new();
    desk.write("a.in", GOOD).write("d/A.in", "1\nFox\n");
    let ran = desk.run("fox --out-dir o a.in d/A.in");
    if desk.path("A.IN").exists() {
        ran.assert_fails(2, "would both be written");
    } else {
        assert_eq!(ran.code, 0);
        assert_eq!(
            desk.read("o/a.out") + &desk.read("o/A.out"),
            "Paper\nFoxen\n"
        );
        assert_eq!(desk.list(""), ["a.in", "d", "o"]);
    }
}

/// Parses a line of `--json`, and takes out the time, which differs from run to run.
fn without_seconds(line: &str) -> Value {
    let mut entry: Value = serde_json::from_str(line).unwrap();
    let seconds = entry.as_object_mut().unwrap().remove("seconds");
    assert!(seconds.unwrap().is_f64());
    entry
}

#[test]
fn each_file_is_reported_as_it_ends() {
    let desk = Desk::new();
    desk.write("a\"\n.in", "1\nFox\nFox\n")
        .write("bad.in", "2\nRock\nRok\n");
    desk.shell("mkfifo slow");
    let mut child = desk.spawn("fox -q --json --out-dir o 'a\"\n.in' bad.in slow");
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut entries = lines.map(|line| without_seconds(&line.unwrap()));

    let warned = entries.next().unwrap();
    assert_eq!(warned["input"], json!("a\"\n.in"));
    assert_eq!(warned["outcome"], json!("solved"));
    assert_eq!(warned["warnings"][0]["line"], 3);
    let message = "bad.in:3: expected Rock, Paper, Scissors, Fox or Foxen, found \"Rok\"";
    let failed = json!({"input": "bad.in", "output": "o/bad.out", "outcome": "failed", "line": 3,
        "message": message, "warnings": [], "bytes": 11});
    assert_eq!(entries.next().unwrap(), failed);
    // The last input has not even begun.
    child.kill().unwrap();
    assert_eq!(Ran::of(child).stderr, format!("foxen: {message}\n"));
}

#[test]
fn work_waits_for_a_report_that_nobody_reads() {
    let desk = Desk::new();
    desk.write("a.in", GOOD)
        .write("c.in", GOOD)
        .shell("mkfifo b.in");

    // The pipe is filled, so that foxen's first write to it waits.
    let (mut reader, mut writer) = std::io::pipe().unwrap();
    rustix::io::ioctl_fionbio(&writer, true).unwrap();
    while writer.write_all(b"\n").is_ok() {}
    rustix::io::ioctl_fionbio(&writer, false).unwrap();

    let batch = desk
        .command("fox --json --out-dir o a.in b.in c.in")
        .stdout(writer)
        .spawn();
    eventually(|| {
        fs::read_to_string(desk.path("o/.foxen-log")).is_ok_and(|log| log.contains("a.out"))
    });
    std::thread::sleep(Duration::from_secs(1));
    // The FIFO holds the batch until the report has stalled. It may be waiting before the FIFO too.
    let fifo = desk.path("b.in");
    let feeder = std::thread::spawn(move || fs::write(fifo, GOOD).unwrap());
    std::thread::sleep(Duration::from_millis(300));
    assert!(!desk.path("o/c.out").exists());

    std::io::copy(&mut reader, &mut std::io::sink()).unwrap();
    feeder.join().unwrap();
    assert_eq!(Ran::of(batch.unwrap()).code, 0);
    assert_eq!(desk.read("o/c.out"), "Paper\n");
}

#[test]
fn the_work_and_its_status_outlast_the_report() {
    let desk = Desk::new();
    desk.write("a.in", "x").write("b.in", GOOD);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let child = desk
        .command("fox --json --out-dir o a.in b.in")
        .stdout(writer)
        .spawn();
    Ran::of(child.unwrap()).assert_fails(1, "1 of 2 solved");
    if let Ok(full) = File::options().write(true).open("/dev/full") {
        let child = desk
            .command("fox --json --out-dir p b.in")
            .stdout(full)
            .spawn();
        Ran::of(child.unwrap()).assert_fails(4, "standard output: cannot write");
        assert_eq!(desk.read("p/b.out"), "Paper\n");
    }
}

#[test]
fn jobs_are_held_to_the_limit_on_open_files() {
    let desk = Desk::new();
    let input = workload(Ball, "random", 3000);
    for number in 0..100 {
        desk.write(&format!("in/{number}.in"), &input);
    }
    assert_eq!(
        desk.shell("ulimit -n 24; \"$0\" ball --out-dir o -j 200 in"),
        Ran::success("")
    );

    let names = desk.list("o");
    let answers = names.iter().filter(|name| name.ends_with(".out"));
    assert_eq!(answers.count(), 100);
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "needs a ulimit -v that is enforced"
)]
fn a_lack_of_memory_fails_one_file() {
    let desk = Desk::new();
    desk.write("in/a.in.zst", zstd_with_window(b"a\nStop\n", 27))
        .write("in/z.in", "z\nStop\n");
    let ran = desk.shell("ulimit -v 90000; \"$0\" quest --memory 1G --out-dir o -j 9 in");
    ran.assert_fails(4, "in/a.in.zst: out of memory");
    assert_eq!(desk.list("o"), [".foxen-log", "z.out"]);
    assert_eq!(desk.read("o/z.out"), "z\n");
}

#[test]
fn spilling_honours_tmpdir_and_leaves_no_file_even_on_a_kill() {
    let desk = Desk::new();
    let input = workload(Ball, "long", 30_000);
    let in_memory = desk.pipe("ball", &input);
    assert_eq!(in_memory.code, 0);
    assert!(desk.pipe("ball --memory 16M", &input) == in_memory);

    let ran = crate::feed(
        desk.command("ball --memory 16M").env("TMPDIR", "missing"),
        input.as_bytes(),
    );
    ran.assert_fails(
        4,
        "stdin: the input does not fit --memory 16M, and foxen cannot use a temporary file in missing",
    );
    assert_eq!(ran.stdout, "");

    let mut child = desk.spawn("ball --memory 16M");
    let all_but_the_end = &input.as_bytes()[..input.len() - 9];
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(all_but_the_end).unwrap();
    child.kill().unwrap();

    assert!(!child.wait().unwrap().success());
    assert!(desk.list("").is_empty());
}
