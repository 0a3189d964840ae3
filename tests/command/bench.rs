//! No test here depends on a time: gates are tried against baselines edited to absurd figures.

use crate::support::{assert_contains, project_path};
use crate::{feed, Desk, PLAIN};
use serde_json::{json, Value};

const SMALL: &str = "bench fox --lines 100";

fn baseline_with(desk: &Desk, change: impl Fn(&mut Value)) {
    let mut record: Value = serde_json::from_slice(
        &std::fs::read(project_path("tests/records/version-1.json")).unwrap(),
    )
    .unwrap();
    change(&mut record);
    desk.write("old.json", record.to_string());
}

#[test]
fn only_verified_answers_get_figures() {
    let desk = Desk::new();
    let others = format!("--against \"'{}' {{puzzle}}\" --against 'echo $HOME; Paper' --against false --against 'sleep 60' --yardstick 'wc -l'", *PLAIN);
    let ran = desk.run(&format!("{SMALL} --io pipe --time 2 --json {others}"));
    ran.assert_fails(1, "echo $HOME; Paper did not give the right answer");
    let record = ran.json();
    let commands = record["workloads"][0]["commands"].as_array().unwrap();
    let outcomes =
        Vec::from_iter(commands.iter().map(|command| command["outcome"].as_str().unwrap()));
    assert_eq!(outcomes, ["ok", "ok", "wrong-answer", "crashed", "timed-out", "ok"]);
    assert!(commands
        .iter()
        .all(|command| (command["outcome"] == "ok") == command["median"].is_f64()));
    assert_contains(commands[2]["details"][2].as_str().unwrap(), "$HOME; Paper");
    assert!(commands[1]["ratio"]["low"].as_f64() <= commands[1]["ratio"]["high"].as_f64());
    assert!(
        commands[1]["samples"].as_array().unwrap().len() >= 9 && commands[1]["peak_bytes"].is_u64()
    );
    assert_eq!(record["format_version"], 1);
    assert_contains(record["toolchain"].as_str().unwrap(), "rustc");
    assert!(desk.list("").is_empty());
}

#[test]
fn a_baseline_gates() {
    let desk = Desk::new();
    for (seconds, code) in [(1e-9, 3), (1e3, 0)] {
        baseline_with(&desk, |record| {
            record["workloads"][0]["commands"][0]["samples"] = json!(vec![seconds; 9])
        });
        let ran = desk.run(&format!("{SMALL} --baseline old.json --fail-over 10"));
        assert_eq!((ran.code, ran.stdout.contains("regression")), (code, code == 3), "{ran:?}");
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
    desk.run("bench --baseline old.json").assert_fails(1, "from a later foxen");
    desk.write("old.json", "{")
        .run("bench --baseline old.json")
        .assert_fails(1, "expected a result of foxen bench");
    desk.run("bench --baseline missing").assert_fails(4, "missing: cannot read");
}

#[test]
fn wrong_usage_is_refused_before_any_run() {
    let desk = Desk::new();
    for arguments in [
        "--fail-over 10",
        "--yardstick cat --fail-over 10",
        "--against ''",
        "--against '\"'",
        "--shape none",
        "--time 0",
    ] {
        assert_eq!(desk.run(&format!("bench {arguments}")).code, 2, "{arguments}");
    }
    feed(desk.command("bench --instructions").env("PATH", ""), b"")
        .assert_fails(4, "apt install valgrind");
}

#[test]
fn instructions_are_counted_under_valgrind() {
    if std::process::Command::new("valgrind").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI installs Valgrind");
        return eprintln!("skipped: no Valgrind");
    }
    let record = Desk::new().run(&format!("{SMALL} --instructions --json")).json();
    assert_eq!(record["unit"], "instructions");
    assert!(record["workloads"][0]["commands"][0]["median"].as_f64().unwrap() > 1e5);
}
