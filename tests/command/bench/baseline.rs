//! Gates against saved results.

use super::{absurdly_fast, absurdly_slow, desk_with_wrapper, released_record, subject_of, SMALL};
use crate::support::assert_contains;
use crate::{Desk, Ran};
use serde_json::{json, Value};

/// Writes `old.json`: the sample of the first saved format, after `change`.
fn baseline_with(desk: &Desk, change: impl Fn(&mut Value)) {
    let mut record = released_record(1);
    change(&mut record);
    desk.write("old.json", record.to_string());
}

#[test]
fn a_baseline_gates() {
    let desk = Desk::new();
    for (seconds, code) in [(1e-9, 3), (1e3, 0)] {
        baseline_with(&desk, |record| {
            subject_of(record)["samples"] = json!(vec![seconds; 9])
        });
        let ran = desk.run(&format!("{SMALL} --baseline old.json --fail-over 10"));
        assert_eq!(
            (ran.code, ran.stdout.contains("regression")),
            (code, code == 3),
            "{ran:?}"
        );
    }
}

#[test]
fn a_baseline_that_differs_says_so() {
    let desk = Desk::new();
    baseline_with(&desk, |record| record["machine"]["cpu"] = "Z80".into());
    let ran = desk.run("bench fox --lines 99 --baseline old.json --fail-over 10");
    ran.assert_fails(2, "nothing to compare");
    assert_contains(&ran.stderr, "machine differs: it was Z80");
    assert_contains(&ran.stderr, "input differs");

    baseline_with(&desk, |record| record["format_version"] = 99.into());
    desk.run("bench --baseline old.json")
        .assert_fails(1, "from a later foxen");
    desk.write("old.json", "{")
        .run("bench --baseline old.json")
        .assert_fails(1, "expected a result of foxen bench");
    desk.run("bench --baseline missing")
        .assert_fails(4, "missing: cannot read");
}

/// Makes every saved command faster than any real run.
fn speed_up(record: &mut Value) {
    for command in record["workloads"][0]["commands"].as_array_mut().unwrap() {
        command["samples"] = absurdly_fast();
    }
}

#[test]
fn a_baseline_gates_memory() {
    let desk = Desk::new();
    for (bytes, code) in [(1u64, 3), (1 << 40, 0)] {
        baseline_with(&desk, |record| {
            speed_up(record);
            subject_of(record)["peak_bytes"] = bytes.into();
        });
        let ran = desk.run(&format!(
            "{SMALL} --baseline old.json --fail-over-memory 10"
        ));
        assert_eq!(
            (ran.code, ran.stderr.contains("10% more memory")),
            (code, code == 3),
            "{ran:?}"
        );
    }
}

#[test]
fn a_command_is_saved_and_gated_as_the_subject() {
    let desk = desk_with_wrapper();
    let mut record = desk.run(&format!("{SMALL} --json -- sh wrapped.sh")).json();
    let commands = &record["workloads"][0]["commands"];
    assert_eq!(commands.as_array().unwrap().len(), 1);
    assert_eq!(commands[0]["role"], "subject");
    assert_eq!(record["format_version"], 4);

    speed_up(&mut record);
    desk.write("old.json", record.to_string());
    let gated = format!("{SMALL} --baseline old.json --fail-over 25");
    let ran = desk.run(&format!("{gated} -- sh wrapped.sh again"));
    ran.assert_fails(
        3,
        "on fox random, the tested program sh wrapped.sh again is more than 25% slower than baseline",
    );
    assert_contains(
        &ran.stderr,
        "the baseline's tested program differs: it was sh wrapped.sh\n",
    );
    desk.run(&gated).assert_fails(2, "no result for foxen");
}

#[test]
fn a_slower_command_that_is_not_the_subject_can_be_made_it() {
    let desk = desk_with_wrapper();
    baseline_with(&desk, |record| {
        speed_up(record);
        let commands = record["workloads"][0]["commands"].as_array_mut().unwrap();
        commands.push(commands[0].clone());
        commands[0]["samples"] = absurdly_slow();
        commands[1]["command"] = "sh wrapped.sh".into();
        commands[1]["role"] = "against".into();
    });
    let gated = format!("{SMALL} --baseline old.json --fail-over 100000");
    let ran = desk.run(&format!("{gated} --against 'sh wrapped.sh'"));
    ran.assert_fails(
        0,
        "times as slow as in the baseline, but only the tested program, foxen, is checked",
    );
    assert_contains(
        &ran.stderr,
        "remove it from --against and end the command line with: -- sh wrapped.sh\n",
    );
    desk.run(&format!("{gated} -- sh wrapped.sh"))
        .assert_fails(3, "the tested program sh wrapped.sh is more than");
}

#[test]
fn a_workload_that_the_baseline_lacks_fails_the_gate() {
    let desk = Desk::new();
    baseline_with(&desk, |record| {
        subject_of(record)["samples"] = absurdly_slow()
    });
    desk.run("bench --shape random --lines 100 --baseline old.json --fail-over 10")
        .assert_fails(2, "nothing to compare on ball random");
}

#[test]
fn a_regression_outlasts_the_reader_of_the_results() {
    let desk = Desk::new();
    baseline_with(&desk, speed_up);
    for format in ["", "--json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let arguments = format!("{SMALL} --baseline old.json --fail-over 10 {format}");
        let child = desk.command(&arguments).stdout(writer).spawn().unwrap();
        Ran::of(child).assert_fails(3, "regression");
    }
}
