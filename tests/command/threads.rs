//! `--threads`, which changes how long an answer takes and nothing else.

use crate::support::workload;
use crate::{eventually, Desk, Ran};
use foxen::Puzzle::{self, Ball, Fox, Quest};
use std::io::Write;

#[test]
fn answers_warnings_and_errors_are_the_same_on_any_number() {
    for (puzzle, shape, lines) in [
        (Fox, "untidy", 900_000),
        (Ball, "random", 250_000),
        (Quest, "mixed", 200_000),
    ] {
        let valid = workload(puzzle, shape, lines);
        let late_line_start = valid[..valid.len() / 8 * 7].rfind('\n').unwrap() + 1;
        let (head, tail) = valid.split_at(late_line_start);
        let repeat = tail.lines().next().unwrap();

        assert_same_on_any_threads(puzzle, &valid);
        assert_same_on_any_threads(puzzle, &format!("{head}?\n{tail}"));
        assert_same_on_any_threads(puzzle, &format!("{head}{repeat}\n{tail}"));
    }
    Desk::new()
        .run("fox --threads 0")
        .assert_fails(2, "--threads");
}

fn assert_same_on_any_threads(puzzle: Puzzle, input: &str) {
    let memory = if puzzle == Fox { "" } else { "--memory 16M" };
    let options = |threads| format!("{puzzle} {memory} --threads {threads}");

    // With this name, the file gets the same messages as a pipe does.
    let desk = Desk::new();
    desk.write("stdin", input);
    let alone = desk.run(&format!("{} stdin", options(1)));

    for threads in [3, 8, 64] {
        let from_file = desk.run(&format!("{} stdin", options(threads)));
        assert!(from_file == alone, "{puzzle}");

        let piped = desk.pipe(&options(threads), input);
        assert!(piped.stdout == alone.stdout, "{puzzle}");
        assert_eq!(piped.code, alone.code, "{puzzle}");
        // A pipe warns only of the surplus rows that have already arrived.
        if piped.code != 0 {
            assert_eq!(piped.stderr, alone.stderr);
        }
    }
}

/// The threads of fox on a file, while it waits for its output to be read.
#[cfg(target_os = "linux")]
#[test]
fn a_large_input_gets_the_threads_that_were_given_and_a_small_one_gets_none() {
    use std::io::{BufRead, BufReader};

    let desk = Desk::new();
    desk.write("small", workload(Fox, "random", 100_000));
    desk.write("large", workload(Fox, "random", 2_000_000));
    for (arguments, threads) in [
        ("--threads 3 large", 3),
        ("--threads 1 large", 1),
        ("--threads 3 small", 1),
    ] {
        let mut child = desk.spawn(&format!("fox {arguments}"));
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(answers.nth(50_000).is_some());
        let tasks = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap();
        assert_eq!(tasks.count(), threads, "{arguments}");
        drop(answers);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn foxen_and_stop_end_a_large_input_on_a_pipe_left_open() {
    let moves = workload(Fox, "random", 900_000).replacen("900000", "999999", 1) + "Foxen\n";
    for (puzzle, input) in [(Fox, moves), (Quest, workload(Quest, "mixed", 150_000))] {
        let desk = Desk::new();
        let mut child = desk.spawn(&format!("{puzzle} --threads 4 -o out"));
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        eventually(|| child.try_wait().unwrap().is_some());
        assert_eq!(Ran::of(child), Ran::success(""));
        assert!(desk.read("out") == desk.pipe(&format!("{puzzle} --threads 1"), input).stdout);
    }
}
