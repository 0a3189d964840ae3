//! `--time` and `--memory`, which the tested program must not exceed.

use super::{desk_with_wrapper, SMALL};
use crate::judge_sources::{is_installed, solution};
use crate::support::assert_contains;
use crate::Desk;

#[test]
fn a_time_out_fails_and_is_a_regression_where_a_gate_can_compare() {
    let desk = Desk::new();
    assert_eq!(desk.run(&format!("{SMALL} --save foxen.json")).code, 0);
    for (options, code) in [
        ("", 1),
        ("--against foxen", 1),
        ("--against foxen --fail-over 10", 3),
        ("--against foxen --fail-over-memory 10", 3),
        ("--against 'sleep 61' --fail-over 10", 1),
        // This baseline has a result only for foxen.
        ("--baseline foxen.json --fail-over 10", 1),
    ] {
        desk.run(&format!("{SMALL} --time 1 {options} -- sleep 60"))
            .assert_fails(
                code,
                "the tested program sleep 60 exceeded --time on fox random",
            );
    }
}

#[test]
fn a_peak_above_the_limit_fails_and_keeps_its_figures() {
    let desk = desk_with_wrapper();
    let ran = desk.run(&format!("{SMALL} --memory 100K --json -- sh wrapped.sh"));
    ran.assert_fails(
        1,
        "the tested program sh wrapped.sh exceeded --memory on fox random",
    );
    let record = ran.json();
    let subject = &record["workloads"][0]["commands"][0];
    assert!(subject["exceeds_memory"] == true && subject["median"].is_f64());
    assert_eq!(record["memory_limit_bytes"], 100 << 10);

    let ran = desk.run(&format!("{SMALL} --memory 100K"));
    ran.assert_fails(1, "foxen exceeded --memory");
    assert_contains(&ran.stdout, "\n    it exceeds --memory\n");
    assert_eq!(desk.run(&format!("{SMALL} --memory 1G")).code, 0);
}

#[test]
fn the_limit_is_on_the_heap_of_a_java_source() {
    if !is_installed("javac") {
        return;
    }
    let desk = Desk::new();
    let hoard = "class A { public static void main(String[] a) { var b = new byte[20 << 20]; } }";
    desk.write("hoard.java", hoard)
        .write("right.java", solution("fox_scanner.java"));

    let ran = desk.run(&format!("{SMALL} --memory 16M --json right.java"));
    let peak = ran.json()["workloads"][0]["commands"][0]["peak_bytes"].as_u64();
    assert!(ran.code == 0 && peak > Some(16 << 20), "{ran:?}");
    desk.run(&format!("{SMALL} --memory 16M hoard.java"))
        .assert_fails(1, "hoard.java ran out of memory");
}
