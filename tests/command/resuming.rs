//! `--resume` keeps an answer only if it was made from the input as it is now.

use crate::support::{assert_contains, workload};
use crate::{has_unnamed_drafts, Desk, Ran};
use foxen::internal::reference;
use foxen::Puzzle::Ball;
use std::io::{BufRead, BufReader};
use std::time::Duration;

const RESUME: &str = "fox --out-dir o --resume --json in";

/// A desk on which `in/a.in` and `in/kept.in` are solved into `o`. `other/a.in` has the size and
/// the modification time of `in/a.in`, and another answer.
fn solved() -> Desk {
    let desk = Desk::new();
    desk.write("in/a.in", "1\nRock\n")
        .write("in/kept.in", "1\nPaper\n");
    desk.write("other/a.in", "1\nFox \n");
    assert_eq!(
        desk.shell("touch -t 200101010000 in/a.in other/a.in"),
        Ran::success("")
    );
    assert_eq!(desk.run("fox --out-dir o in"), Ran::success(""));
    desk
}

/// After the shell has run `change`, just `in/a.in` is solved again, and then nothing is.
#[track_caller]
fn assert_solved_again(change: &str, answer: &str) {
    let desk = solved();
    assert_eq!(desk.shell(change), Ran::success(""), "{change}");

    let ran = desk.run(RESUME);
    assert_eq!(ran.with_outcome("solved"), ["in/a.in"], "{change}");
    assert_eq!(desk.read("o/a.out"), answer, "{change}");
    ran.assert_fails(0, "1 of 2 solved, 0 failed, 1 skipped as already done");

    assert_eq!(
        desk.run(RESUME).with_outcome("skipped").len(),
        2,
        "{change}"
    );
}

#[test]
fn another_input_in_the_same_place_is_solved() {
    for change in [
        "mv other/a.in in/a.in",
        "cp -p other/a.in in/a.in",
        "ln -sfn ../other/a.in in/a.in",
        "tar cf - -C other a.in | tar xf - -C in",
        "cat other/a.in > in/a.in && touch -r other/a.in in/a.in",
    ] {
        assert_solved_again(change, "Foxen\n");
    }
}

#[test]
fn an_answer_that_was_meddled_with_is_made_again() {
    for change in [
        "rm o/a.out",
        ": > o/a.out",
        "echo Foxen > o/a.out",
        "touch -r o/a.out time && echo Foxen > o/a.out && touch -r time o/a.out",
        "\"$0\" fox other/a.in -o o/a.out",
        "\"$0\" fox other --out-dir o",
    ] {
        assert_solved_again(change, "Paper\n");
    }
}

#[test]
fn another_folder_does_not_inherit_the_answers() {
    let desk = solved();
    assert_eq!(desk.run("fox --out-dir o --resume other"), Ran::success(""));
    assert_eq!(desk.read("o/a.out"), "Foxen\n");
}

#[test]
fn another_puzzle_or_reading_is_another_question() {
    let desk = Desk::new();
    desk.write("in/a.in", "a b\nDelete -1\nStop\n");
    for (rule, outcome, answer) in [
        ("", "solved", "b\n"),
        ("--rule default", "skipped", "b\n"),
        ("--rule no-negative-delete,skip-unknown", "solved", "a b\n"),
        ("--rule skip-unknown,no-negative-delete", "skipped", "a b\n"),
        ("", "solved", "b\n"),
    ] {
        let ran = desk.run(&format!("quest --out-dir o --resume --json {rule} in"));
        assert_eq!(ran.with_outcome(outcome), ["in/a.in"], "{rule}");
        assert_eq!(desk.read("o/a.out"), answer);
    }
    desk.run(RESUME).assert_fails(1, "0 of 1 solved, 1 failed");
}

#[test]
fn a_file_that_failed_is_tried_again_and_keeps_its_old_answer() {
    let desk = solved();
    desk.write("in/a.in", "1\nRok\n");
    for _ in 0..2 {
        let ran = desk.run(RESUME);
        ran.assert_fails(1, "0 of 2 solved, 1 failed, 1 skipped as already done");
        assert_eq!(ran.with_outcome("failed"), ["in/a.in"]);
        assert_eq!(desk.read("o/a.out"), "Paper\n");
    }
}

#[test]
fn the_same_files_are_skipped_however_they_are_spelled_or_moved() {
    let desk = solved();
    for line in [
        "\"$0\" fox --out-dir \"$PWD/o/\" --resume ./in/",
        "cd in && \"$0\" fox --out-dir ../o --resume --threads 1 --memory 1G a.in kept.in",
        "mkdir moved && mv in o moved && \"$0\" fox --out-dir moved/o --resume moved/in",
    ] {
        desk.shell(line)
            .assert_fails(0, "0 of 2 solved, 0 failed, 2 skipped");
    }
}

#[test]
fn a_skipped_file_still_reports_its_warnings() {
    let desk = Desk::new();
    desk.write("in/a.in", "Sample\n1\nRock\nRock\n");
    let first = desk.run("fox --out-dir o --json in");
    assert_eq!(first.entries()[0]["warnings"].as_array().unwrap().len(), 2);
    desk.run("fox --out-dir o -q in");

    let second = desk.run(RESUME);
    assert_eq!(second.with_outcome("skipped"), ["in/a.in"]);
    assert_eq!(
        second.entries()[0]["warnings"],
        first.entries()[0]["warnings"]
    );
    let warnings = |ran: &Ran| Vec::from_iter(ran.stderr.lines().take(2).map(String::from));
    assert_eq!(warnings(&second), warnings(&first));
    assert_contains(&second.stderr, "1 with warnings, 1 skipped");
    assert_eq!(desk.run("fox --out-dir o --resume -q in"), Ran::success(""));
}

#[test]
fn an_answer_whose_input_is_gone_is_named_and_kept() {
    let desk = solved();
    // An input that a run merely leaves out is not gone.
    assert_eq!(desk.run("fox --out-dir o in/kept.in"), Ran::success(""));

    desk.shell("rm in/a.in");
    for arguments in ["in", "--resume in", "--resume in/kept.in"] {
        let ran = desk.run(&format!("fox --out-dir o {arguments}"));
        ran.assert_fails(0, "foxen: o/a.out: its input, in/a.in, is gone\n");
        assert_eq!(desk.read("o/a.out"), "Paper\n");
    }

    desk.shell("rm o/a.out");
    assert_eq!(desk.run("fox --out-dir o in"), Ran::success(""));
}

#[test]
fn what_came_through_a_fifo_is_never_skipped() {
    let desk = Desk::new();
    desk.shell("mkfifo a.in");
    for (text, answer) in [("Rock", "Paper\n"), ("Fox", "Foxen\n")] {
        let line = format!("printf '1\\n{text}\\n' > a.in & \"$0\" fox --out-dir o --resume a.in");
        assert_eq!(desk.shell(&line), Ran::success(""));
        assert_eq!(desk.read("o/a.out"), answer);
    }
}

#[test]
fn a_batch_that_is_killed_ten_times_ends_with_every_answer_right() {
    let desk = Desk::new();
    let inputs = Vec::from_iter((0..120).map(|number| workload(Ball, "random", 1500 + number)));
    for (number, input) in inputs.iter().enumerate() {
        desk.write(&format!("in/{}/{number}.in", number % 7), input);
    }

    let resume = "ball --out-dir o -j 2 --resume --json -q in";
    for round in 0..10 {
        let mut child = desk.spawn(resume);
        let mut entries = BufReader::new(child.stdout.take().unwrap()).lines();
        entries.find(|entry| entry.as_ref().unwrap().contains("solved"));
        std::thread::sleep(Duration::from_micros(round * 379));
        child.kill().unwrap();
        child.wait().unwrap();
    }

    let last = desk.run(resume);
    assert!(
        last.code == 0 && last.with_outcome("skipped").len() >= 10,
        "{last:?}"
    );
    for (number, input) in inputs.iter().enumerate() {
        let expected = reference::solve_large(Ball, input, Default::default()).unwrap();
        assert!(desk.read(&format!("o/{}/{number}.out", number % 7)) == expected);
    }
    let drafts = desk
        .shell("find o -name '.foxen-*' ! -name .foxen-log")
        .stdout;
    assert!(!has_unnamed_drafts(&desk) || drafts.is_empty());
}
