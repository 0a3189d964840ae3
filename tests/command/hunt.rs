//! `foxen hunt` finds and shrinks faults, and tells them from other readings of a statement.

use crate::support::assert_contains;
use crate::{Desk, Ran, PLAIN};

/// Hunts in `tests/solutions/plain.rs`. `solution` is its puzzle, and then its faults or rules.
fn hunt(desk: &Desk, options: &str, solution: &str) -> Ran {
    let puzzle = solution.split(' ').next().unwrap();
    desk.run(&format!(
        "hunt {puzzle} {options} -- '{}' {solution}",
        *PLAIN
    ))
}

#[test]
fn each_fault_is_found_and_shrunk() {
    let desk = Desk::new();
    for (solution, smallest) in [
        ("quest never-appends", "a\nPut a 2\nStop\n"),
        ("quest replaces-every-copy", "b b\nReplace a b\nStop\n"),
        ("quest swaps-every-copy", "a a b\nSwap a b\nStop\n"),
        ("quest deletes-by-value", "a b a\nDelete 1\nStop\n"),
        ("quest sorts-ascending", "a b\nSort\nStop\n"),
        ("quest crashes-out-of-range", "a\nDelete -2\nStop\n"),
        ("fox plays-on", "2\nFoxen\nFox\n"),
        ("ball splits-at-spaces", "1\nA B passes the ball to A B\n"),
    ] {
        for seed in 1..4 {
            let options = format!("--seed {seed} --duration 60 --save found");
            let ran = hunt(&desk, &options, solution);
            let found = desk.read("found");
            assert_eq!(ran.code, 1, "{solution}: {ran:?}");
            assert!(found.len() <= smallest.len() + 1, "{solution}: {ran:?}");

            let indented = found.trim_end().replace('\n', "\n    ");
            assert_contains(&ran.stdout, &format!("Input:\n    {indented}\n\nExpected"));
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_report() {
    let desk = Desk::new();
    assert_eq!(
        hunt(&desk, "--seed 9", "quest never-appends"),
        hunt(&desk, "--seed 9", "quest never-appends")
    );
}

#[test]
fn a_failing_input_is_not_saved_over_the_solution() {
    let desk = Desk::new();
    desk.write("mine.py", "print()");
    for solution in ["mine.py", "-- python3 ./mine.py"] {
        desk.run(&format!("hunt fox --save mine.py {solution}"))
            .assert_fails(2, "would replace");
    }
    assert_eq!(desk.read("mine.py"), "print()");
}

#[test]
fn a_time_out_is_a_failure() {
    let ran = hunt(&Desk::new(), "--time 1", "quest hangs-on-sort");
    assert!(
        ran.code == 1 && ran.stdout.starts_with("Time-out"),
        "{ran:?}"
    );
    assert_contains(&ran.stdout, "\nThe rule: Sort puts");
    assert_contains(
        &ran.stdout,
        "The program was still running at the time limit.",
    );
}

#[test]
fn a_consistent_reading_is_not_blamed() {
    let desk = Desk::new();
    for solution in [
        "fox",
        "ball",
        "quest",
        "quest dictionary-sort append-at-length",
    ] {
        assert_eq!(hunt(&desk, "--duration 0.2 --save found", solution).code, 0);
    }
    assert!(desk.list("").is_empty());
}

#[test]
fn every_reading_is_named() {
    let desk = Desk::new();
    for rules in [
        "dictionary-sort",
        "append-at-length",
        "no-negative-delete",
        "dictionary-sort,append-at-length",
        "dictionary-sort,no-negative-delete",
        "append-at-length,no-negative-delete",
        "dictionary-sort,append-at-length,no-negative-delete",
    ] {
        let solution = format!("quest {}", rules.replace(',', " "));
        let ran = hunt(&desk, "--duration 0.001", &solution);
        let advice = format!("in the same way, give it --rule {rules}.\n");
        assert_contains(&ran.stdout, &advice);
    }
}

#[test]
fn only_a_rare_reading_gets_a_caution() {
    let desk = Desk::new();
    let ran = hunt(&desk, "--duration 0.001", "quest no-negative-delete");
    assert_contains(
        &ran.stdout,
        "- It skips \"Delete -1\". Caution: most public solutions remove the first word.",
    );
    assert_contains(&ran.stdout, "Large inputs were not tried");

    let ran = hunt(&desk, "--duration 0.001", "quest dictionary-sort");
    assert_contains(&ran.stdout, "- It sorts words as a dictionary does");
    assert!(!ran.stdout.contains("Caution"), "{ran:?}");

    let ran = hunt(&desk, "--duration 0.001", "quest");
    assert_contains(&ran.stdout, "the program gave the right answer to all ");
    assert!(!ran.stdout.contains("--rule"), "{ran:?}");
}

#[test]
fn a_reading_other_than_the_one_asked_for_is_blamed() {
    let desk = Desk::new();
    let options = "--rule default --save found";
    let ran = hunt(&desk, options, "quest no-negative-delete");
    assert_eq!(ran.code, 1);
    assert_eq!(desk.read("found"), "b a\nDelete -1\nStop\n");
    assert_contains(
        &ran.stdout,
        "The program follows --rule no-negative-delete, and not the rule that you asked for.",
    );
}

#[test]
fn a_reading_followed_only_now_and_then_is_blamed() {
    let desk = Desk::new();
    let script = format!(
        "cat >in; if [ $(($(wc -c <in) % 2)) = 0 ]; then q=append-at-length; fi; '{}' quest $q <in",
        *PLAIN
    );
    let ran = desk
        .write("solution", script)
        .run("hunt quest --duration 4 -- sh solution");
    assert_eq!(ran.code, 1, "{ran:?}");
    assert_contains(
        &ran.stdout,
        "answers to other inputs do not follow that rule",
    );
}

#[test]
fn a_missing_command_is_an_error() {
    let ran = Desk::new().run("hunt quest -- ./missing");
    ran.assert_fails(4, "cannot start");
}

#[test]
fn a_fault_that_no_fixed_input_shows_is_found_at_random() {
    let desk = Desk::new();
    // It skips a Put of a capitalized word, unless the index is 2.
    let script = format!("sed '/^Put [A-Z]/{{/ 2$/!d;}}' | '{}' quest", *PLAIN);
    desk.write("solution", script);

    let ran = desk.run("hunt quest --duration 0.001 -- sh solution");
    assert_eq!(ran.code, 0);

    let ran = desk.run("hunt quest --duration 600 -- sh solution");
    assert_contains(&ran.stdout, "\nThe rule: Put ");
}

#[test]
fn one_slow_run_on_a_busy_machine_is_forgiven() {
    let script = format!(
        "[ -e slept ] || {{ touch slept; sleep 600; }}; '{}' fox",
        *PLAIN
    );
    let ran = Desk::new()
        .write("solution", script)
        .run("hunt fox --duration 0.001 -- sh solution");
    assert_eq!(ran.code, 0, "{ran:?}");
}

#[test]
fn a_clean_hunt_notes_other_whitespace() {
    let script = format!("'{}' fox | sed 's/$/ /'", *PLAIN);
    let ran = Desk::new()
        .write("solution", script)
        .run("hunt fox --duration 0.001 -- sh solution");
    assert_eq!(ran.code, 0);
    assert_contains(
        &ran.stdout,
        "expected \"Foxen\\n\"\n    actual   \"Foxen \\n\"\n",
    );
}
