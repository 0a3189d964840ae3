//! Every failure is found by the fixed inputs, and explained truly.

use crate::judge_sources::{is_installed, solution};
use crate::support::{assert_contains, project_path};
use crate::{Desk, Ran, PLAIN};

/// The hunt must have failed with one explanation, which holds `phrases`, and named no reading.
#[track_caller]
fn assert_explained(ran: &Ran, phrases: &[&str]) {
    assert_eq!(ran.code, 1, "{ran:?}");
    let without_default = ran.stdout.replace("under --rule default", "");
    assert!(!without_default.contains("--rule"), "{ran:?}");

    let is_cause = |line: &&str| line.starts_with("The rule") || line.starts_with("The mistake");
    let causes = Vec::from_iter(ran.stdout.lines().filter(is_cause));
    assert_eq!(causes.len(), 1, "{ran:?}");
    for phrase in phrases {
        assert_contains(causes[0], phrase);
    }
}

/// Hunts with only the fixed inputs, in a source file whose name starts with its puzzle.
fn hunt_source(name: &str, text: impl AsRef<[u8]>) -> Ran {
    let puzzle = name.split(['_', '.']).next().unwrap();
    let arguments = format!("hunt {puzzle} --duration 0.001 --time 60 {name}");
    Desk::new().write(name, text).run(&arguments)
}

/// Checks the explanation of a program in `tests/wrong`, if `tool` is there to run it.
#[track_caller]
fn check_program(name: &str, tool: &str, phrases: &[&str]) {
    if is_installed(tool) {
        let text = std::fs::read(project_path("tests/wrong").join(name)).unwrap();
        assert_explained(&hunt_source(name, text), phrases);
    }
}

/// Checks the explanation of a line of shell, in which `right` is a right solution.
#[track_caller]
fn check_shell(puzzle: &str, line: &str, phrases: &[&str]) {
    let script = format!("right() {{ '{}' {puzzle}; }}\n{line}", *PLAIN);
    let arguments = format!("hunt {puzzle} --duration 0.001 --time 60 -- sh solution");
    let ran = Desk::new().write("solution", script).run(&arguments);
    assert_explained(&ran, phrases);
}

#[test]
fn a_last_move_unanswered() {
    check_program(
        "fox_last_move.java",
        "javac",
        &["The mistake: It never answers the last move"],
    );
}

#[test]
fn a_delete_at_the_index_itself() {
    let phrases = [
        "Delete 0 removes",
        "should stay as it is",
        "removed the word at position 0.",
    ];
    check_program("quest_delete_at_index.py", "python3", &phrases);
}

#[test]
fn a_skipped_delete_zero_is_no_reading() {
    let phrases = [
        "Delete 0 removes",
        "index+1, which is 1.",
        "as if it skipped the command.",
    ];
    check_program("quest_delete_zero.py", "python3", &phrases);
}

#[test]
fn dropped_commas() {
    check_program(
        "quest_drops_commas.py",
        "python3",
        &[r#"be "go,". The program printed "go" instead."#],
    );
}

#[test]
fn dropped_braces() {
    check_program(
        "quest_drops_braces.py",
        "python3",
        &[r#"as if it dropped each "{""#],
    );
}

#[test]
fn marks_dropped_or_trimmed_from_words_and_names() {
    for puzzle in ["ball", "quest"] {
        check_shell(
            puzzle,
            "right | tr -d ']'",
            &[r#"as if it dropped each "]""#],
        );
        check_shell(puzzle, r"right | sed -E 's/(^| )-( |$)/ /g'", &[r#""-""#]);
        check_shell(puzzle, "right | sed -E 's/~( |$)/\\1/g'", &["~"]);
    }
}

#[test]
fn a_first_word_taken_for_a_format() {
    check_shell("quest", "right | sed 's/^%s//'", &["%s"]);
}

#[test]
fn a_local_file_read_where_online_judge_is_not_defined() {
    if !is_installed("g++") {
        return;
    }
    let text = std::fs::read(project_path("tests/wrong/ball_local_file.cpp")).unwrap();
    let desk = Desk::new();
    desk.write("a.cpp", text);
    let ran = desk.run("hunt ball --duration 0.001 --time 60 a.cpp");
    assert_explained(&ran, &["The program printed nothing."]);
    assert_contains(&ran.stdout, "CodinGame does not define ONLINE_JUDGE");
}

#[test]
fn a_first_word_never_replaced() {
    let phrases = [r#"the first "b" is at position 0. So the list "b" should become "a"."#];
    check_program("quest_first_word.py", "python3", &phrases);
}

#[test]
fn a_crash_on_a_negative_index() {
    let phrases = [
        "Delete -",
        "should stay as it is. The program failed with exit status 1",
    ];
    check_program("quest_negative_crash.java", "javac", &phrases);
}

#[test]
fn words_compared_as_numbers() {
    check_program(
        "quest_numeric_words.php",
        "php",
        &["Sort puts", "as text, even if they are numbers"],
    );
}

#[test]
fn a_prompt() {
    check_program(
        "quest_prompt.py",
        "python3",
        &[r#"also printed "Words:""#, "prompt"],
    );
}

#[test]
fn a_swap_with_an_absent_word() {
    check_program(
        "quest_swap_absent.java",
        "javac",
        &["The rule: Swap", "\" is absent. So", "should stay"],
    );
}

#[test]
fn prompts_and_crashes_in_every_puzzle() {
    for puzzle in ["fox", "ball", "quest"] {
        check_shell(puzzle, "printf 'N? '; right", &[r#"also printed "N?""#]);
        check_shell(puzzle, "right; echo done", &[r#"also printed "done""#]);
        check_shell(
            puzzle,
            "right; exit 3",
            &["gave the right output, but failed with exit status 3"],
        );
        check_shell(puzzle, "kill -TERM $$", &["The program crashed instead."]);
        let eof = "echo 'EOFError: EOF when reading a line' >&2; exit 1";
        check_shell(puzzle, eof, &["after reading past the end of the input"]);
    }
}

#[test]
fn a_lost_line_in_every_puzzle() {
    check_shell(
        "ball",
        "right | sed '$d'",
        &["The mistake: It leaves out the last line"],
    );
    check_shell(
        "fox",
        "right | sed 11q",
        &["line 12 should be", "stopped after 11 of the 12 lines"],
    );
    check_shell(
        "quest",
        "sed '2{/^Stop/!d;}' | right",
        &["The mistake: It skips the first command"],
    );
    let all_but_last = "awk 'NR < 3 || $0 != \"Stop\" { if (NR > 1) print held } { held = $0 }'";
    check_shell(
        "quest",
        &format!("{all_but_last} | right"),
        &["The mistake: It skips the last command"],
    );
}

#[test]
fn wrong_lines_are_told_by_their_rule() {
    let phrases =
        [r#"Move 1 of 1 is Paper, so line 1 should be "Scissors". The program printed "S""#];
    check_shell("fox", "right | sed s/Scissors/S/", &phrases);
    check_shell(
        "fox",
        "right | tr '\\n' ' '",
        &["the right words, but broke the lines elsewhere"],
    );
    check_shell("ball", "right | sort", &["its lines are out of order"]);
    check_shell(
        "ball",
        "sed 1d",
        &["Row 1's passer is", "who got the ball from", "\" instead."],
    );
}

#[test]
fn a_command_is_blamed_with_its_values() {
    let phrases = ["The rule: Put", "as if it inserted the word at position 0."];
    check_shell(
        "quest",
        r"sed 's/^\(Put .* 1\)[0-9]$/\1/' | right",
        &phrases,
    );
    let phrases = ["The rule: Sort", "so the earlier commands play a part."];
    check_shell(
        "quest",
        "awk '$0 != \"Sort\" || !sorts++' | right",
        &phrases,
    );
}

#[test]
fn right_solutions_are_cleared() {
    for (name, tool) in [
        ("fox.py", "python3"),
        ("fox_stack.c", "gcc"),
        ("ball.py", "python3"),
        ("ball_readline.js", "node"),
        ("quest_arrays.c", "gcc"),
    ] {
        if is_installed(tool) {
            let ran = hunt_source(name, solution(name));
            assert!(
                ran.code == 0 && ran.stdout.contains("No failure"),
                "{ran:?}"
            );
        }
    }
}
