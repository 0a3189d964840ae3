//! `--save`, and running a saved result's own workloads again.

use super::{absurdly_fast, desk_with_wrapper, released_record, subject_of, SMALL};
use crate::support::assert_contains;
use crate::Desk;
use serde_json::{json, Value};

fn saved(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&desk.read(name)).unwrap()
}

/// What was run, without the figures.
fn recipes(record: &Value) -> Vec<Value> {
    let fields = [
        "puzzle",
        "shape",
        "lines",
        "seed",
        "input",
        "rule",
        "io",
        "input_sha256",
    ];
    let workloads = record["workloads"].as_array().unwrap();
    workloads
        .iter()
        .map(|workload| Value::from_iter(fields.map(|field| (field, workload[field].clone()))))
        .collect()
}

#[test]
fn one_run_prints_a_table_and_saves_its_result() {
    let desk = Desk::new();
    let ran = desk.run(&format!(
        "{SMALL} --markdown --save new.json --against false"
    ));
    assert_eq!(ran.code, 1, "{ran:?}");
    assert_contains(&ran.stdout, "| <code>foxen</code>");
    assert_eq!(
        saved(&desk, "new.json")["workloads"][0]["commands"][1]["outcome"],
        "crashed"
    );
    let ran = desk.run(&format!("{SMALL} --json --save new.json"));
    assert_eq!(ran.stdout, desk.read("new.json"));
}

#[test]
fn a_result_is_saved_whole_or_not_at_all() {
    let desk = desk_with_wrapper();
    desk.write("old.json", "old")
        .write("a.in", "1\nFox\n")
        .write("bad.in", "1\nFix\n");
    desk.run("bench fox --input a.in --input bad.in --save old.json")
        .assert_fails(1, "bad.in:2");
    desk.shell("ulimit -f 1; \"$0\" bench fox --input a.in --save old.json")
        .assert_fails(4, "old.json: cannot write");
    for read in ["./a.in", "wrapped.sh"] {
        let ran = desk.run(&format!(
            "bench fox --input a.in --save {read} -- sh wrapped.sh"
        ));
        ran.assert_fails(2, "--save would replace");
    }
    let ran = desk.run(&format!("{SMALL} --save absent/new.json"));
    assert_eq!((ran.code, &*ran.stdout), (4, ""));
    assert_eq!(
        [desk.read("old.json"), desk.read("a.in")],
        ["old", "1\nFox\n"]
    );
    assert_eq!(desk.list(""), ["a.in", "bad.in", "old.json", "wrapped.sh"]);
}

#[test]
fn a_run_that_fails_is_saved_anywhere_but_over_its_baseline() {
    let desk = desk_with_wrapper();
    let mut record = desk.run(&format!("{SMALL} --json -- sh wrapped.sh")).json();
    subject_of(&mut record)["samples"] = absurdly_fast();
    let fast = record.to_string();
    desk.write("b.json", &fast);
    std::os::unix::fs::symlink("b.json", desk.path("link.json")).unwrap();

    for (options, code) in [
        ("--save b.json --fail-over 10 -- sh wrapped.sh", 3),
        ("--save link.json --fail-over 10 -- sh wrapped.sh", 3),
        ("--save ./b.json -- cat", 1),
        ("--save b.json --time 0.1 -- sleep 60", 1),
        ("--save b.json --memory 1K -- sh wrapped.sh", 1),
        ("--save b.json --fail-over 10", 2),
    ] {
        desk.run(&format!("bench --baseline b.json {options}"))
            .assert_fails(code, "b.json is left as it was");
        assert_eq!(desk.read("b.json"), fast, "{options}");
    }

    let ran = desk.run("bench --baseline b.json --save new.json --fail-over 10 -- sh wrapped.sh");
    let baseline = &saved(&desk, "new.json")["workloads"][0]["commands"][1];
    assert_eq!((ran.code, &baseline["regression"]), (3, &json!(true)));
    let ran = desk.run("bench --baseline b.json --save b.json --json -- sh wrapped.sh");
    assert_eq!((ran.code, ran.stdout), (0, desk.read("b.json")));
}

#[test]
fn a_result_has_its_date() {
    let desk = Desk::new();
    let now = || desk.shell("date -u +%Y-%m-%dT%H:%M:%SZ").stdout;
    let before = now();
    let record = desk.run(&format!("{SMALL} --json")).json();
    let date = record["date"].as_str().unwrap();
    assert!(before.trim() <= date && date <= now().trim(), "{date}");
}

#[test]
fn a_baseline_brings_its_own_workloads_and_reading() {
    let desk = Desk::new();
    let options = "--shape few --shape crlf --lines 30 --seed 7 --io pipe --rule append-at-length";
    assert_eq!(
        desk.run(&format!("bench {options} --save old.json")).code,
        0
    );
    let old = recipes(&saved(&desk, "old.json"));
    assert!(old[0]["rule"].is_null());
    assert_eq!(old[1]["rule"], "append-at-length");

    let gated = "--baseline old.json --fail-over 1e8 --json";
    let again = desk.run(&format!("bench {gated}"));
    assert_eq!(
        (again.code, recipes(&again.json())),
        (0, old.clone()),
        "{again:?}"
    );
    assert_eq!(
        recipes(&desk.run(&format!("bench fox {gated}")).json()),
        old[..1]
    );
    desk.run(&format!("bench quest --rule default {gated}"))
        .assert_fails(2, "the baseline's --rule differs: it was append-at-length");
    desk.run(&format!("bench {gated} -- cat"))
        .assert_fails(2, "name the puzzle");
}

#[test]
fn every_released_format_runs_again_and_gates() {
    let desk = desk_with_wrapper();
    desk.write("moves.in", "3\nRock\nFox\nPaper\n");
    for (version, subject) in [(1, ""), (2, "-- sh wrapped.sh"), (3, ""), (4, "")] {
        let mut record = released_record(version);
        subject_of(&mut record)["samples"] = absurdly_fast();
        desk.write("old.json", record.to_string());
        let ran = desk.run(&format!(
            "bench --baseline old.json --fail-over 10 --json {subject}"
        ));
        ran.assert_fails(3, "slower than baseline");
        assert_eq!(recipes(&ran.json()), recipes(&record));
    }
}

#[test]
fn a_workload_that_cannot_be_run_again_says_why() {
    let desk = Desk::new();
    let whole = desk.run(&format!("{SMALL} --json")).json();
    for (field, value, code, why) in [
        ("input", json!("-"), 2, "it was standard input"),
        ("input", json!("gone.in"), 4, "gone.in: cannot open"),
        ("shape", json!("\x1B"), 2, "has no shape"),
        ("lines", json!(u64::MAX), 2, "cannot generate that input"),
        ("rule", json!("\x1B"), 2, "no rule is named"),
    ] {
        let mut record = whole.clone();
        record["workloads"][0][field] = value;
        let ran = desk
            .write("old.json", record.to_string())
            .run("bench --baseline old.json");
        assert_eq!(ran.code, code, "{ran:?}");
        assert!(!ran.stderr.contains('\x1B'), "{ran:?}");
        assert_contains(&ran.stderr, why);
    }
}
