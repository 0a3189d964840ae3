//! A given `--memory` is firm, the default is a target, and foxen fits itself to the system.

use crate::peak_memory::Measured;
use crate::support::{assert_contains, workload};
use crate::{Desk, Ran, FOXEN};
use foxen::Puzzle::Quest;
use std::io::{BufRead, BufReader, Write};

/// 93 MB of names to store, and an answer that is the input without its count.
fn long_pairs() -> (String, String) {
    let name = |person: u32| format!("{person:0300}");
    let row = |person| format!("{} passes the ball to {}\n", name(person), name(person ^ 1));
    let rows = String::from_iter((0..100_000).map(row));
    (format!("100000\n{rows}"), rows)
}

fn without_a_folder(desk: &Desk, arguments: &str) -> Ran {
    let mut command = desk.command(arguments);
    Ran::of_command(command.env("TMPDIR", desk.path("none")))
}

#[test]
fn with_no_temporary_folder_a_given_memory_is_an_error_and_is_kept() {
    let desk = Desk::new();
    desk.write("ball", long_pairs().0);
    desk.write("quest", workload(Quest, "urls", 400_000));

    for puzzle in ["ball", "quest"] {
        let arguments = format!("{puzzle} --memory 20M {puzzle}");
        let ran = without_a_folder(&desk, &arguments);
        ran.assert_fails(4, "the input does not fit --memory 20M");
        assert_contains(
            &ran.stderr,
            "set TMPDIR to a folder with room, or raise --memory",
        );
        assert_eq!(ran.stdout.len(), 0);
        assert_eq!(ran.stderr.lines().count(), 1);

        let measured = Measured::of(&desk, &format!("env TMPDIR=none '{FOXEN}' {arguments}"));
        measured.assert_exits_within(4, 20);
    }
}

#[test]
fn with_no_temporary_folder_the_default_warns_at_that_moment_and_goes_on() {
    let desk = Desk::new();
    let (input, answer) = long_pairs();
    let (first, last) = input.as_bytes().split_at(input.len() / 4 * 3);
    let mut command = desk.command("ball -o out");
    let mut child = command.env("TMPDIR", desk.path("none")).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines();

    stdin.write_all(first).unwrap();
    let warning = said.next().unwrap().unwrap();
    assert_contains(
        &warning,
        "stdin:1: warning: keeping the data in memory, and so using more than 64M",
    );
    stdin.write_all(last).unwrap();

    assert!(child.wait().unwrap().success() && said.next().is_none());
    assert!(desk.read("out") == answer);
}

#[test]
fn a_list_that_exceeds_the_memory_is_an_error_or_a_warning_before_the_input_ends() {
    for (option, words, message, code) in [
        (
            "--memory 16M",
            10_000_000,
            "the list of words does not fit --memory 16M",
            4,
        ),
        (
            "",
            60_000_000,
            "warning: the list of words makes foxen use more than 64M",
            0,
        ),
    ] {
        let desk = Desk::new();
        let mut command = desk.command(&format!("quest {option} -o /dev/null"));
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut said = BufReader::new(child.stderr.take().unwrap()).lines();

        // After an error, nothing reads the rest.
        let _ = writeln!(stdin, "{}", "a ".repeat(words));
        let _ = write!(stdin, "{}", "Replace b a\n".repeat(words / 50));
        assert_contains(&said.next().unwrap().unwrap(), message);
        let _ = writeln!(stdin, "Stop");

        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert!(said.next().is_none());
    }
}

#[test]
fn a_million_words_keep_to_the_smallest_memory_with_or_without_sorts() {
    let desk = Desk::new();
    let mixed = workload(Quest, "mixed", 1_000_000);
    for input in [mixed.replace("Sort\n", ""), mixed] {
        desk.write("in", input);
        assert_eq!(desk.run("quest in -o expected"), Ran::success(""));

        let measured = Measured::of(&desk, &format!("'{FOXEN}' quest --memory 16M in -o out"));
        measured.assert_exits_within(0, 16);
        assert!(desk.read("out") == desk.read("expected"));
    }
}

#[test]
fn words_that_never_enter_the_list_do_not_fill_the_memory() {
    let list = Vec::from_iter((0..1_500_000).rev().map(|at| format!("w{at:07}"))).join(" ");
    let swaps = String::from_iter((0..1_500_000).map(|at| format!("Swap a{at:07} b{at:07}\n")));
    let desk = Desk::new();
    desk.write("in", format!("{list}\nSort\n{swaps}Stop\n"));

    let measured = Measured::of(&desk, &format!("'{FOXEN}' quest --memory 16M in -o out"));
    measured.assert_exits_within(0, 16);
    assert!(desk.read("out") == list + "\n");
}

/// Near this size, the words just fill the memory before they move to disk.
#[test]
fn the_first_quest_that_needs_the_disk_is_the_same_on_any_threads() {
    let desk = Desk::new();
    let fits = |lines: u64, threads: usize| {
        desk.write("in", workload(Quest, "mixed", lines));
        let arguments = format!("quest --memory 16M --threads {threads} in -o out");
        without_a_folder(&desk, &arguments).code == 0
    };

    let steps = Vec::from_iter((100_000..400_000).step_by(500));
    let first = steps.partition_point(|&lines| fits(lines, 1));
    assert!((1..steps.len()).contains(&first));
    for threads in [2, 8, 64] {
        assert!(
            fits(steps[first - 1], threads) && !fits(steps[first], threads),
            "{threads}"
        );
    }
}

#[test]
fn a_million_names_of_16_bytes_need_no_temporary_file() {
    let row = |person: u32| format!("{person:016} passes the ball to {:016}\n", person ^ 1);
    let rows = String::from_iter((0..1_000_000).map(row));
    let desk = Desk::new();
    desk.write("in", format!("1000000\n{rows}"));

    let ran = without_a_folder(&desk, "ball in");
    assert_eq!(ran.code, 0);
    assert_eq!(ran.stderr, "");
    assert!(ran.stdout == rows);
}

#[test]
fn a_million_short_words_need_no_temporary_file_as_the_list_grows() {
    let desk = Desk::new();
    for shape in ["front", "grow"] {
        desk.write("in", workload(Quest, shape, 1_000_000));
        let ran = without_a_folder(&desk, "quest in -o out");
        assert_eq!(ran, Ran::success(""), "{shape}");
    }
}

#[test]
fn the_longest_words_keep_to_the_smallest_memory() {
    let word = |number: u32| format!("{}{}", number * 7 % 40, "x".repeat(1_048_000));
    let words = Vec::from_iter((0..40).map(word)).join(" ");
    let desk = Desk::new();
    desk.write("in", format!("{words}\nSort\nStop\n"));

    let arguments = "quest --memory 16M --rule dictionary-sort in -o out";
    let measured = Measured::of(&desk, &format!("'{FOXEN}' {arguments}"));
    measured.assert_exits_within(0, 16);
}

#[test]
fn the_first_row_that_needs_the_disk_is_the_same_on_any_threads() {
    let desk = Desk::new();
    let rows =
        Vec::from_iter((0..80_000).map(|at| format!("{at:060} passes the ball to {at:060}\n")));
    let outcome = |count: usize, threads: usize| {
        desk.write("in", format!("{count}\n{}", rows[..count].concat()));
        let line =
            format!("ulimit -f 0; \"$0\" ball --memory 20M --threads {threads} in >/dev/null");
        desk.shell(&line)
    };

    let counts = Vec::from_iter(0..rows.len());
    let first_on_disk = counts.partition_point(|&count| outcome(count, 1).code == 0);
    assert!(
        (30_000..rows.len()).contains(&first_on_disk),
        "{first_on_disk}"
    );
    for threads in [2, 3, 8, 64] {
        assert_eq!(outcome(first_on_disk - 1, threads), Ran::success(""));
        outcome(first_on_disk, threads).assert_fails(4, "(ulimit -f)");
    }
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "needs a ulimit -v that is enforced"
)]
fn a_limit_on_address_space_makes_the_budget_smaller() {
    let desk = Desk::new();
    let (input, answer) = long_pairs();
    desk.write("in", input);

    for limit in ["-v 65536", "-v 100000", "-d 40000"] {
        for options in ["", "--memory 1G", "--threads 64"] {
            let ran = desk.shell(&format!("ulimit {limit}; \"$0\" ball {options} in -o out"));
            assert_eq!(ran, Ran::success(""), "{limit} {options}");
            assert!(desk.read("out") == answer);
        }
    }

    let ran = desk.shell("ulimit -v 65536; TMPDIR=none \"$0\" ball in");
    ran.assert_fails(4, "that the limit on address space leaves");
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod with_stand_in_files {
    use super::*;
    use crate::support::forms::zstd_with_window;
    use crate::support::project_path;
    use foxen::Puzzle::Ball;

    const PRELOADED: &str = "env LD_PRELOAD=./stand_in.so STAND_IN_ROOT=root";

    /// A desk on a machine of `machine_mib`, in a container whose limit is `max`.
    fn desk(machine_mib: u64, max: &str) -> Desk {
        let desk = Desk::new();
        desk.write(
            "root/proc/meminfo",
            format!("MemTotal: {} kB\n", machine_mib << 10),
        );
        desk.write("root/proc/self/cgroup", "0::/a/b\n");
        desk.write("root/sys/fs/cgroup/a/memory.max", format!("{max}\n"));

        let source = project_path("tests/support/stand_in_limits.c");
        let line = format!("cc -shared -fPIC -o stand_in.so '{}'", source.display());
        assert_eq!(desk.shell(&line), Ran::success(""));
        desk
    }

    fn container(mib: u64) -> Desk {
        desk(8000, &(mib << 20).to_string())
    }

    #[test]
    fn a_batch_keeps_within_a_container() {
        let (input, answer) = long_pairs();
        for mib in [128, 40] {
            let desk = container(mib);
            for name in ["a", "b", "c", "d"] {
                desk.write(&format!("in/{name}.in"), &input);
            }

            let command = format!("{PRELOADED} '{FOXEN}' ball in --out-dir out -j 4");
            let measured = Measured::of(&desk, &command);
            measured.assert_exits_within(0, mib);
            assert!(desk.read("out/d.out") == answer);
        }
    }

    #[test]
    fn a_file_that_does_not_fit_its_share_of_a_container_is_solved_alone() {
        let text = [&b"a\nStop\n"[..], &b"\n".repeat(90 << 20)].concat();
        let desk = container(180);
        desk.write("in/large.in.zst", zstd_with_window(&text, 27));
        desk.write("in/small.in", "b\nStop\n");

        let ran = desk.shell(&format!(
            "{PRELOADED} \"$0\" quest -q in --out-dir out -j 2"
        ));

        assert_eq!(ran, Ran::success(""));
        assert_eq!(desk.read("out/large.out"), "a\n");
        assert_eq!(desk.read("out/small.out"), "b\n");
    }

    #[test]
    fn what_a_container_has_no_room_for_is_an_error_that_says_so() {
        let text = [&b"a\nStop\n"[..], &b"\n".repeat(30 << 20)].concat();
        for (mib, arguments, message) in [
            (
                40,
                "quest window",
                "window of 32 MiB is too large for the 35M that the container's",
            ),
            (
                6,
                "ball ball",
                "the input does not fit the 5M that the container's memory limit",
            ),
        ] {
            let desk = container(mib);
            desk.write("window", zstd_with_window(&text, 25));
            desk.write("ball", workload(Ball, "random", 1000));

            let ran = desk.shell(&format!("{PRELOADED} \"$0\" {arguments}"));
            ran.assert_fails(4, message);
        }
    }

    #[test]
    fn with_no_temporary_folder_the_default_stops_at_half_of_the_machine() {
        let desk = desk(160, "max");
        desk.write("in", long_pairs().0);
        let command = format!("{PRELOADED} TMPDIR=none '{FOXEN}' ball in -o out");

        let ran = desk.shell(&command);
        ran.assert_fails(
            4,
            "does not fit the 80M that it may use, out of half the machine's memory",
        );
        assert_contains(
            ran.stderr.lines().next().unwrap(),
            "warning: keeping the data in memory",
        );
        Measured::of(&desk, &command).assert_exits_within(4, 80);

        assert_eq!(
            desk.shell(&format!("{command} --memory 150M")),
            Ran::success("")
        );
    }
}
