//! Peak memory, which unlike time is steady enough for a test.

use crate::support::workload;
use crate::{Desk, FOXEN};
use foxen::Puzzle::{self, Ball, Fox, Quest};

/// How a command ended, and the most memory that it used.
#[derive(Debug)]
pub(crate) struct Measured {
    exit_code: i64,
    peak_mib: u64,
}

impl Measured {
    /// Runs `command` under the judge. Its standard input is `cases/a.in`.
    pub(crate) fn of(desk: &Desk, command: &str) -> Self {
        if !desk.path("cases/a.in").exists() {
            desk.write("cases/a.in", "");
        }
        desk.write("cases/a.out", "");

        let ran = desk.run(&format!(
            "judge fox --cases cases --time 100 --memory 1G --json -- {command}"
        ));
        let case = &ran.json()["cases"][0];
        Self {
            exit_code: case["exit_code"].as_i64().unwrap(),
            peak_mib: case["peak_bytes"].as_u64().unwrap() >> 20,
        }
    }

    #[track_caller]
    pub(crate) fn assert_exits_within(&self, exit_code: i64, max_mib: u64) {
        assert_eq!(self.exit_code, exit_code, "{self:?}");
        assert!(self.peak_mib < max_mib + debug_allowance_mib(), "{self:?}");
    }
}

/// What a debug build takes beyond the 5 MiB of a release build.
fn debug_allowance_mib() -> u64 {
    measure(Fox, "", "0\n").peak_mib.saturating_sub(4)
}

fn measure(puzzle: Puzzle, options: &str, input: &str) -> Measured {
    measure_through(&Desk::new(), "", puzzle, options, input)
}

/// `launcher` is a command, such as `env`, that starts foxen.
fn measure_through(
    desk: &Desk,
    launcher: &str,
    puzzle: Puzzle,
    options: &str,
    input: &str,
) -> Measured {
    desk.write("cases/a.in", input);
    let command = format!("{launcher} '{FOXEN}' {puzzle} -o /dev/null {options}");
    Measured::of(desk, &command)
}

#[test]
fn ball_stays_within_its_memory() {
    let valid = workload(Ball, "random", 600_000);
    let skewed =
        valid.replacen("600000", "1200000", 1) + &"A passes the ball to A\n".repeat(600_000);
    for (input, code) in [
        (valid, 0),
        (skewed, 1),
        (workload(Ball, "prefix", 40_000), 0),
    ] {
        let measured = measure(Ball, "--memory 16M", &input);
        measured.assert_exits_within(code, 16);
    }
}

#[test]
fn quest_stays_within_its_memory() {
    let word = |number: u64| format!("{:0400}", number * 7919 % 60_000);
    let words = Vec::from_iter((0..60_000).map(word)).join(" ");
    for input in [
        format!("{words}\nSort\nStop\n"),
        workload(Quest, "urls", 150_000),
    ] {
        let measured = measure(Quest, "--memory 16M", &input);
        measured.assert_exits_within(0, 16);
    }
}

#[test]
fn many_threads_keep_to_the_memory_of_one() {
    for (puzzle, shape, lines) in [(Ball, "long", 100_000), (Quest, "urls", 600_000)] {
        let measured = measure(
            puzzle,
            "--memory 40M --threads 64",
            &workload(puzzle, shape, lines),
        );
        measured.assert_exits_within(0, 40);
    }
}

#[test]
fn the_longest_names_and_words_keep_to_the_memory_on_many_threads() {
    let long = |number: u32| format!("{number}{}", "x".repeat(500_000));
    let short =
        String::from_iter((0..150_000).map(|at| format!("s{at} passes the ball to s{}\n", at ^ 1)));
    let rows = String::from_iter(
        (0..30).map(|at| format!("{} passes the ball to {}\n", long(at), long(at ^ 1))),
    );
    let words = Vec::from_iter((0..60).map(long)).join(" ");
    for (puzzle, input) in [
        (Ball, format!("150030\n{short}{rows}")),
        (Quest, format!("{words}\nSort\nStop\n")),
    ] {
        let measured = measure(puzzle, "--memory 16M --threads 8", &input);
        measured.assert_exits_within(0, 16);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn quest_writes_only_a_few_times_its_input() {
    let word = |number: u64| format!("{:010}", number * 7919 % 1_000_003).repeat(20);
    let words = Vec::from_iter((0..200_000).map(word)).join(" ");
    for commands in [
        format!("Put {} 1\nSort\n", "x".repeat(1_000_000)),
        "Put w 1\nSwap w w\nDelete -1\n".repeat(500_000),
    ] {
        let desk = Desk::new();
        let input = format!("{words}\n{commands}Stop\n");
        let ran = desk
            .write("in", &input)
            .shell("\"$0\" quest --memory 16M in >/dev/null && grep wchar /proc/$$/io");

        let written = ran.stdout.trim_start_matches("wchar:").trim();
        let written: usize = written.parse().unwrap();
        assert!(written - words.len() < 7 * input.len(), "{written}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_holds_without_mremap() {
    let desk = Desk::new();
    let source = crate::support::project_path("tests/support/no_mremap.c");
    let compile = format!("cc -shared -o no_mremap.so '{}'", source.display());
    assert_eq!(desk.shell(&compile).code, 0);

    let launcher = "env LD_PRELOAD=./no_mremap.so";
    for (puzzle, shape, lines) in [(Ball, "random", 900_000), (Quest, "urls", 400_000)] {
        let input = workload(puzzle, shape, lines);
        let measured = measure_through(&desk, launcher, puzzle, "--memory 32M", &input);
        measured.assert_exits_within(0, 32);
    }
}

#[test]
fn memory_follows_the_live_words_and_not_the_commands() {
    let repeated = |commands: &str| {
        format!(
            "{}b\n{}Stop\n",
            "a b c ".repeat(100),
            commands.repeat(300_000)
        )
    };
    for input in [
        workload(Quest, "churn", 2_000_000),
        repeated("Put a 1\nDelete 250\nPut b 302\nDelete 20\n"),
    ] {
        for (threads, max_mib) in [("--threads 1", 8), ("--threads 64", 12)] {
            let measured = measure(Quest, threads, &input);
            measured.assert_exits_within(0, max_mib);
        }
    }
}
