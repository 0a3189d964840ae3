//! `foxen bench`: its table, its usage errors, and the checking of answers.
//!
//! No test here depends on a time: gates are tried against baselines edited to absurd figures.

mod baseline;
mod inputs;
mod limits;
mod saving;
mod sizes;
mod sources;

use crate::support::{assert_contains, project_path};
use crate::{feed, Desk, PLAIN};
use serde_json::{json, Value};
use unicode_width::UnicodeWidthStr;

const SMALL: &str = "bench fox --lines 100";
const LEGEND: &str = "Speed 2 means twice as fast as the first row; the range is 99% certain.";

/// A desk on which `sh wrapped.sh` is a right solution to fox, and ignores its arguments.
fn desk_with_wrapper() -> Desk {
    let desk = Desk::new();
    desk.write("wrapped.sh", format!("exec '{}' fox", *PLAIN));
    desk
}

/// The sample of the saved format `version` that is kept in `tests/records`.
fn released_record(version: u32) -> Value {
    let path = project_path(&format!("tests/records/version-{version}.json"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// The figures of the tested program on the first workload.
fn subject_of(record: &mut Value) -> &mut Value {
    &mut record["workloads"][0]["commands"][0]
}

/// Samples that every real run is slower than.
fn absurdly_fast() -> Value {
    json!(vec![1e-9; 11])
}

/// Samples that every real run is faster than.
fn absurdly_slow() -> Value {
    json!(vec![1e3; 9])
}

/// One field of every workload.
fn column(record: &Value, pointer: &str) -> Value {
    let workloads = record["workloads"].as_array().unwrap().iter();
    workloads
        .map(|workload| workload.pointer(pointer).unwrap().clone())
        .collect()
}

#[test]
fn only_verified_answers_get_figures() {
    let desk = Desk::new();
    let others = format!(
        "--against \"'{}' {{puzzle}}\" --against 'echo $HOME; Paper' --against false \
         --against 'sleep 60' --yardstick 'wc -l'",
        *PLAIN
    );
    let ran = desk.run(&format!("{SMALL} --io pipe --time 2 --json {others}"));
    ran.assert_fails(1, "echo $HOME; Paper did not give the right answer");

    let record = ran.json();
    let commands = record["workloads"][0]["commands"].as_array().unwrap();
    let outcomes = Vec::from_iter(commands.iter().map(|command| &command["outcome"]));
    assert_eq!(
        outcomes,
        ["ok", "ok", "wrong-answer", "crashed", "timed-out", "ok"]
    );
    for command in commands {
        assert_eq!(command["median"].is_f64(), command["outcome"] == "ok");
    }
    assert_contains(commands[2]["details"][2].as_str().unwrap(), "$HOME; Paper");

    let plain = &commands[1];
    assert!(plain["ratio"]["low"].as_f64() <= plain["ratio"]["high"].as_f64());
    assert!(plain["samples"].as_array().unwrap().len() >= 11);
    assert!(plain["peak_bytes"].is_u64());

    assert_eq!(record["format_version"], 4);
    assert_contains(record["toolchain"].as_str().unwrap(), "rustc");
    assert!(desk.list("").is_empty());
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
        "--memory lots",
        "--fail-over-memory 10",
        "--json --markdown",
        "--input a.in",
        "fox --input a.in --seed 2",
        "-- cat",
        "fix",
        "fix a.py",
        "a.py",
        "fox a.txt",
        "fox a.py -- cat",
        "fox --rule dictionary-sort",
        "--shape random --rule dictionary-sort",
        "fox --shape random --shape long",
    ] {
        let ran = desk.run(&format!("bench {arguments}"));
        assert_eq!(ran.code, 2, "{arguments}");
    }
}

#[test]
fn a_command_that_needs_a_shell_is_refused() {
    let desk = Desk::new();
    for arguments in [
        "--yardstick 'true | sleep 1'",
        "--against 'a > b'",
        "-- a && b",
    ] {
        desk.run(&format!("bench fox {arguments}"))
            .assert_fails(2, "use sh -c '");
    }
}

#[test]
fn a_yardstick_that_fails_is_not_said_to_give_a_wrong_answer() {
    Desk::new()
        .run(&format!("{SMALL} --yardstick false"))
        .assert_fails(1, "false failed on fox random");
}

#[test]
fn instructions_need_valgrind() {
    let desk = Desk::new();
    feed(desk.command("bench --instructions").env("PATH", ""), b"")
        .assert_fails(4, "apt install valgrind");
}

#[test]
fn instructions_are_counted_under_valgrind() {
    let valgrind = std::process::Command::new("valgrind")
        .arg("--version")
        .output();
    if valgrind.is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI installs Valgrind");
        return eprintln!("skipped: no Valgrind");
    }
    let desk = Desk::new();
    let record = desk.run(&format!("{SMALL} --instructions --json")).json();
    assert_eq!(record["unit"], "instructions");
    let median = &record["workloads"][0]["commands"][0]["median"];
    assert!(median.as_f64().unwrap() > 1e5);

    let counted = format!("{SMALL} --instructions --yardstick");
    let plain = format!("-- '{}' fox", *PLAIN);
    assert_contains(
        &desk.run(&format!("{counted} true {plain}")).stdout,
        "\nSpeed 2 means half the instructions of the first row; the range is 75% certain.\n",
    );

    for (script, why) in [
        ("exec true", "calls exec"),
        ("(:); :", "forks"),
        ("ls; :", "forks"),
    ] {
        desk.run(&format!("{counted} \"sh -c '{script}'\" {plain}"))
            .assert_fails(2, why);
    }
}

#[test]
fn the_subject_is_verified() {
    let desk = Desk::new();
    let ran = desk.run(&format!("{SMALL} -- cat"));
    ran.assert_fails(
        1,
        "the tested program cat did not give the right answer on fox random",
    );
    assert_contains(&ran.stdout, "first difference on line 1, token 1");
    let ran = desk.run(&format!("{SMALL} -- yes"));
    ran.assert_fails(1, "the tested program yes did not");
    assert_contains(&ran.stdout, "far more output");
    desk.run(&format!("{SMALL} -- ./absent"))
        .assert_fails(4, "./absent: cannot start");
    desk.run("bench quest --lines 9 -- cat")
        .assert_fails(1, "and --rule selects it");
}

#[test]
fn a_terminal_gets_80_columns_and_markdown_gets_text() {
    let desk = desk_with_wrapper();
    let long = "狐".repeat(70);
    let commands =
        format!("--against 'echo {long}' --yardstick true -- sh wrapped.sh '<b>|*' {long}");
    let table = desk.run(&format!("{SMALL} {commands}")).stdout;
    assert!(table.lines().all(|line| line.width() <= 80), "{table}");
    assert_contains(&table, "\ntested program: sh wrapped.sh '<b>|*'\n    '狐");
    assert_contains(&table, "  speed vs. first row\n");
    assert!(table.ends_with(&format!("\n{LEGEND}\n")), "{table}");
    assert!(table.matches('狐').count() >= 3 * 70, "{table}");

    let table = desk.run(&format!("{SMALL} --markdown {commands}")).stdout;
    assert_contains(&table, r"| <code>sh wrapped.sh '&lt;b&gt;\|\*' ");
    assert_contains(&table, "**wrong answer**");
    assert_contains(&table, "</code> (tested program) | ");
    assert_contains(&table, " | speed vs. first row | ");
    assert!(table.ends_with(&format!("|\n\n{LEGEND}\n\n")), "{table}");

    let rows = table.lines().filter(|line| line.starts_with('|'));
    let borders = rows.map(|row| row.replace(r"\|", "").matches('|').count());
    assert_eq!(Vec::from_iter(borders), [9; 5], "{table}");
}

#[test]
fn a_row_that_is_faster_than_the_first_has_a_speed_above_one() {
    let desk = Desk::new();
    let mut record = desk.run(&format!("{SMALL} --json")).json();
    subject_of(&mut record)["samples"] = absurdly_fast();
    desk.write("old.json", record.to_string());

    let table = desk.run("bench --baseline old.json").stdout;
    let row = table.lines().find(|line| line.starts_with("baseline"));
    let (figures, _range) = row.unwrap().split_once(" [").unwrap();
    let (_, speed) = figures.rsplit_once(' ').unwrap();
    assert!(speed.parse::<f64>().unwrap() > 1.0, "{table}");
}

#[test]
fn a_table_of_one_row_has_no_speed_and_no_legend() {
    let ran = Desk::new().run(SMALL);
    assert_contains(&ran.stdout, "\ntested program: foxen\n");
    assert!(!ran.stdout.to_lowercase().contains("speed"), "{ran:?}");
}
