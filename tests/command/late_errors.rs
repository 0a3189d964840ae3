//! Writes that seem to succeed, and fail when the file is closed or synced.
#![cfg(target_os = "linux")]

use crate::support::{project_path, workload};
use crate::{Desk, Ran};
use foxen::Puzzle::{Ball, Fox};
use std::process::Command;

const REFUSAL: &str = "cannot write: Disk quota exceeded";

/// A desk whose folder `quota` has room for the answer to `small.in`, but not for `large.in`'s.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("small.in", "1\nRock\n")
        .write("large.in", workload(Fox, "random", 1000));
    desk.write("quota/large.out", "old");

    let mut compiler = Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", "-o"])
        .arg(desk.path("quota.so"));
    compiler.arg(project_path("tests/support/late_quota.c"));
    assert!(compiler.status().unwrap().success());
    desk
}

/// Runs a line of shell under a quota that shows at `call`.
fn failing_at(call: &str, desk: &Desk, line: &str) -> Ran {
    desk.shell(&format!(
        "QUOTA_BYTES=100 QUOTA_CALL={call} LD_PRELOAD=$PWD/quota.so {line}"
    ))
}

#[test]
fn an_output_is_not_put_in_place() {
    let desk = desk();
    for arguments in [
        "fox large.in -o quota/large.out",
        "fox large.in --out-dir quota",
        "fox large.in --out-dir quota --resume",
        "bench fox --lines 10 --save quota/large.out",
    ] {
        let ran = failing_at("close", &desk, &format!("\"$0\" {arguments}"));
        ran.assert_fails(4, &format!("quota/large.out: {REFUSAL}"));
        assert_eq!(desk.read("quota/large.out"), "old");
    }

    let fitting = failing_at("close", &desk, "\"$0\" fox small.in -o quota/small.out");
    assert_eq!(fitting, Ran::success(""));
    assert_eq!(desk.read("quota/small.out"), "Paper\n");
}

#[test]
fn standard_output_and_other_streams_report_it() {
    let desk = desk();
    for (arguments, name) in [
        ("fox large.in >quota/out", "standard output"),
        ("fox large.in -o /dev/fd/3 3>quota/out", "/dev/fd/3"),
        (
            "fox large.in --out-dir o --json >quota/out",
            "standard output",
        ),
        ("gen fox --lines 1000 >quota/out", "standard output"),
        ("bundle fox >quota/out", "standard output"),
        ("completions bash >quota/out", "standard output"),
        (
            "judge fox --case sample --json >quota/out",
            "standard output",
        ),
        ("judge fox --save-cases quota", ".in"),
    ] {
        let ran = failing_at("close", &desk, &format!("\"$0\" {arguments}"));
        ran.assert_fails(4, &format!("{name}: {REFUSAL}"));
    }
}

#[test]
fn temporary_files_report_it() {
    let desk = desk();
    desk.write("ball.in", workload(Ball, "long", 30_000))
        .write("out", "old");
    desk.write("cases/a.in", desk.read("large.in"));
    for arguments in [
        "ball --memory 16M ball.in -o out",
        "judge fox --cases cases",
        "bench fox --lines 1000",
    ] {
        let ran = failing_at("close", &desk, &format!("TMPDIR=quota \"$0\" {arguments}"));
        ran.assert_fails(4, "Disk quota exceeded");
    }
    assert_eq!(desk.read("out"), "old");
}

#[test]
fn an_answer_that_fails_to_reach_the_disk_is_not_done() {
    let desk = desk();
    let batch = "fox small.in large.in --out-dir quota --resume --json";
    let ran = failing_at("sync", &desk, &format!("\"$0\" {batch}"));
    ran.assert_fails(4, &format!("quota/large.out: {REFUSAL}"));
    assert_eq!(ran.with_outcome("failed"), ["large.in"]);

    let again = desk.run(batch);
    assert_eq!(again.with_outcome("skipped"), ["small.in"]);
    assert_eq!(
        desk.read("quota/large.out"),
        desk.run("fox large.in").stdout
    );
}
