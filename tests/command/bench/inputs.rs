//! Users' own files, and other seeds.

use super::{column, desk_with_wrapper, SMALL};
use crate::support::assert_contains;
use crate::Desk;
use serde_json::json;
use std::io::Write;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_command_gets_plain_text_however_a_file_was_saved() {
    let desk = desk_with_wrapper();
    let text = "2\nRock\nFox\n";
    let marked = format!("\u{FEFF}{text}");
    let wide = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
    desk.write("marked.in", marked)
        .write("wide.gz", gzip(&wide));
    let arguments = "bench fox --json --input marked.in --input wide.gz --input - -- sh wrapped.sh";
    let ran = desk.pipe(arguments, text);
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
    let record = ran.json();
    assert_eq!(
        column(&record, "/input"),
        json!(["marked.in", "wide.gz", "-"])
    );
    assert_eq!(column(&record, "/input_bytes"), json!([11, 11, 11]));
    assert_eq!(column(&record, "/lines"), json!([3, 3, 3]));
    assert_eq!(desk.list(""), ["marked.in", "wide.gz", "wrapped.sh"]);
}

#[test]
fn foxen_is_verified_on_an_untidy_file() {
    let desk = Desk::new();
    desk.write(
        "a.in",
        b"Sample\r\n1\r\n\r\n A\xFF PASSES the ball to A\xFF",
    );
    let ran = desk.run("bench ball --input a.in --json --against false");
    ran.assert_fails(1, "a.in:1: warning: skipped the title");
    let workload = &ran.json()["workloads"][0];
    assert!(workload["unverified"].is_null());
    assert_eq!(workload["commands"][0]["outcome"], "ok");
    assert_contains(
        &workload["commands"][1]["details"].to_string(),
        "line 1 of the input is not in the puzzle's exact format",
    );
}

#[test]
fn a_bad_file_gets_the_message_of_the_solver() {
    let desk = Desk::new();
    let whole = gzip(b"1\nRock\n");
    desk.write("typo.in", "2\nRock\nRok\n")
        .write("empty.in", "");
    desk.write("cut.gz", &whole[..whole.len() - 4])
        .write("half.in", b"\xFF\xFE1\0\n\0R");
    for name in ["typo.in", "empty.in", "cut.gz", "half.in", "absent.in"] {
        let solved = desk.run(&format!("fox {name}"));
        let timed = desk.run(&format!("bench fox --input {name} -- cat"));
        assert_ne!(solved.code, 0);
        assert_eq!(
            (timed.code, timed.stderr, &*timed.stdout),
            (solved.code, solved.stderr, "")
        );
    }
}

#[test]
fn a_seed_picks_the_input_that_gen_writes() {
    let desk = Desk::new();
    desk.write("a.in", desk.run("gen fox --lines 100 --seed 7").stdout);
    let saved = desk.run(&format!("{SMALL} --seed 7 --json"));
    assert_eq!(saved.json()["workloads"][0]["seed"], 7);
    desk.write("old.json", saved.stdout);
    let ran = desk.run("bench fox --input a.in --baseline old.json");
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
    assert_contains(&ran.stdout, "\nbaseline ");
}

#[test]
fn a_very_short_quest_is_nearly_all_sorts_as_the_manual_says() {
    let input = Desk::new().run("gen quest --lines 12").stdout;
    assert_eq!(input.lines().filter(|&line| line == "Sort").count(), 10);
}
