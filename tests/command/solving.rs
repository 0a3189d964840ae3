//! Solving to standard output: answers, messages, exit codes and help.

use crate::support::forms::gzip;
use crate::support::{assert_contains, project_path, samples, workload};
use crate::{eventually, Desk, Ran};
use foxen::internal::reference;
use foxen::Puzzle::{self, Ball, Fox};
use foxen::Rules;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};

#[test]
fn the_samples_are_solved_from_files_and_pipes() {
    let desk = Desk::new();
    for puzzle in Puzzle::ALL {
        for (input, expected) in samples(puzzle) {
            desk.write("a.in", &input)
                .write("packed", gzip(input.as_bytes()));
            assert_eq!(desk.pipe(puzzle.name(), &input), Ran::success(&expected));
            assert_eq!(
                desk.pipe(&format!("{puzzle} a.in - packed"), &input),
                Ran::success(&expected.repeat(3))
            );
        }
    }
}

#[test]
fn invalid_input_is_exit_1() {
    let desk = Desk::new();
    desk.write("a.in", "2\nRock\nRok\n");
    desk.write("cases/b.in", "1\nFox\n");

    let ran = desk.run("fox a.in cases/b.in");
    assert_eq!(ran.code, 1);
    assert_eq!(ran.stdout, "Paper\n");
    assert_eq!(
        ran.stderr,
        "foxen: a.in:3: expected Rock, Paper, Scissors, Fox or Foxen, found \"Rok\"\n"
    );

    desk.run("quest").assert_fails(
        1,
        "foxen: stdin:1: expected a line of words, found an empty input",
    );
}

#[test]
fn wrong_usage_is_exit_2() {
    let desk = Desk::new();
    desk.write("a.in", "2\nRock\nRok\n");

    for usage in [
        "",
        "wolf",
        "fox --rule default",
        "quest --rule x",
        "fox -j 2 a.in",
        "fox -o a --out-dir b a.in",
        "fox --resume a.in",
        "fox --json -o a a.in",
        "ball --memory 1M",
        "ball --memory x",
        "gen fox --shape long",
        "gen fox --lines 999999999999",
        "bundle fox --rule skip-unknown",
    ] {
        let ran = desk.run(usage);
        assert_eq!(ran.code, 2, "{usage}");
        assert_eq!(ran.stdout, "", "{usage}");
    }
    desk.run("fox --out-dir o --jobs 0 a.in")
        .assert_fails(2, "files at once, 1 or more");
}

#[test]
fn an_unreadable_input_is_exit_4() {
    let desk = Desk::new();
    desk.write("cut.gz", &gzip(b"1\nRock\n")[..20]);
    desk.write("cases/b.in", "1\nFox\n");

    desk.run("fox 'no\x1Bfile'")
        .assert_fails(4, "no\\u{1b}file: cannot open");
    desk.run("fox cases").assert_fails(4, "cases/*.in");
    desk.run("fox cut.gz")
        .assert_fails(4, "cut.gz: the gzip data is damaged or cut short");
}

#[test]
fn files_from_other_tools_are_read_or_named() {
    let desk = Desk::new();
    let run = |name: &str| {
        let bytes = std::fs::read(project_path("tests/files").join(name)).unwrap();
        let ran = desk.write("stdin", &bytes).run("quest stdin");
        assert_eq!(desk.pipe("quest", &bytes), ran);
        ran
    };
    let answer = std::fs::read_to_string(project_path("data/samples/quest/example-1.out")).unwrap();
    for name in ["padded.in.gz", "example.in.xz", "example.in.bz2"] {
        assert_eq!(run(name), Ran::success(&answer));
    }
    for (name, code, message) in [
        (
            "archive.tar.gz",
            1,
            "stdin: expected text, found an archive (tar)",
        ),
        ("oldest.tar.gz", 1, "found an archive (tar)"),
        ("archive.zip", 1, "found an archive (zip)"),
        ("dictionary.in.zst", 4, "needs a dictionary"),
    ] {
        let ran = run(name);
        ran.assert_fails(code, message);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn warnings_go_to_standard_error_unless_quiet() {
    let desk = Desk::new();
    desk.write(
        "a.in",
        format!("Title\n1\nFox\n{}Rock\n", "\n".repeat(300_000)),
    );
    let ran = desk.run("fox a.in");
    assert_eq!(ran.code, 0);
    assert_eq!(ran.stdout, "Foxen\n");
    assert_contains(&ran.stderr, "foxen: a.in:1: warning: skipped the title");
    assert_contains(
        &ran.stderr,
        "foxen: a.in:300004: warning: more rows than the count of 1",
    );
    assert_eq!(desk.run("fox -q a.in"), Ran::success("Foxen\n"));
    assert_eq!(
        desk.run("fox --quiet --output - a.in"),
        Ran::success("Foxen\n")
    );
}

#[test]
fn a_closed_pipe_is_a_silent_success_and_a_full_device_is_not() {
    let desk = Desk::new();
    desk.write("fox", workload(Fox, "random", 500_000))
        .write("ball", workload(Ball, "random", 9))
        .write("quest", "a\nStop\n");
    for arguments in [
        "fox fox",
        "ball ball",
        "quest quest",
        "gen fox",
        "bundle fox",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Ran::of_command(desk.command(arguments).stdout(writer)),
            Ran::success("")
        );
        if let Ok(full) = File::options().write(true).open("/dev/full") {
            Ran::of_command(desk.command(arguments).stdout(full))
                .assert_fails(4, "standard output: cannot write");
        }
    }
}

#[test]
fn an_input_pipe_left_open_holds_nothing_up() {
    let inputs = [
        ("fox", "9\nFox\nFoxen\n"),
        ("fox", "0\n"),
        ("ball", "1\nA passes the ball to A\n"),
        ("quest", "a\nStop\n"),
    ];
    for (puzzle, input) in inputs {
        let mut child = Desk::new()
            .command(puzzle)
            .current_dir("/")
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        eventually(|| child.try_wait().unwrap().is_some());
        assert_eq!(Ran::of(child).code, 0);
    }
}

#[test]
fn fox_holds_a_conversation() {
    let desk = Desk::new();
    let mut child = desk.spawn("fox");
    let mut stdin = child.stdin.take().unwrap();
    let stdout = child.stdout.take().unwrap();
    let mut answers = BufReader::new(stdout).lines();
    for (said, answer) in [("2\nRock\n", "Paper"), ("fox\n", "Foxen")] {
        stdin.write_all(said.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

/// `clean`, a game of 450,000 moves, and others like it with untidy or wrong lines.
fn variants_of(clean: &str) -> Vec<String> {
    let with_line = |near: usize, line: &str| {
        let at = near + clean[near..].find('\n').unwrap() + 1;
        format!("{}{line}\n{}", &clean[..at], &clean[at..])
    };
    let mut inputs = vec![
        clean.to_owned(),
        format!("\u{FEFF}{}", workload(Fox, "crlf", 450_000)),
        format!("+{clean}"),
        format!("Sample Input\n\n{clean}"),
        workload(Fox, "untidy", 450_000) + "Rock\n",
        workload(Fox, "untidy", 450_000).replacen("450000", "450001", 1),
    ];
    inputs.extend(["0", "200000", "450001"].map(|count| clean.replacen("450000", count, 1)));
    for near in [7, (1 << 18) - 1, (1 << 18) + 5, 2_000_000] {
        for line in ["Foxen", "Scissorz", "", "                  rock\u{A0}"] {
            inputs.push(with_line(near, line));
        }
    }
    inputs
}

#[test]
fn a_file_large_enough_for_two_threads_gives_what_a_pipe_gives() {
    let desk = Desk::new();
    let clean = workload(Fox, "random", 450_000);
    assert_eq!(
        desk.pipe("fox", &clean).stdout,
        reference::solve(Fox, &clean, Rules::default()).unwrap()
    );

    for input in variants_of(&clean) {
        // Standard input may be a file that something else has begun to read.
        desk.write("a.in", format!("read already\n{input}"));
        let mut file = File::open(desk.path("a.in")).unwrap();
        file.seek(SeekFrom::Start("read already\n".len() as u64))
            .unwrap();

        let from_file = Ran::of_command(desk.command("fox -q").stdin(file));
        assert!(from_file == desk.pipe("fox -q", input));
    }
}

#[test]
fn every_command_has_help_with_an_example() {
    let desk = Desk::new();
    for command in [
        "",
        "fox",
        "ball",
        "quest",
        "gen",
        "bundle",
        "judge",
        "hunt",
        "bench",
        "completions",
    ] {
        assert_contains(&desk.run(&format!("{command} --help")).stdout, "Example");
    }

    let narrow = crate::feed(desk.command("quest -h").env("COLUMNS", "70"), b"").stdout;
    assert!(narrow.lines().all(|line| line.len() <= 70), "{narrow}");

    let help = desk.run("gen --help").stdout;
    for shape in foxen::internal::SHAPES {
        assert_contains(&help, shape.name());
    }
}

#[test]
fn version_completions_and_gen_write_to_standard_output() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("--version"),
        Ran::success(concat!("foxen ", env!("CARGO_PKG_VERSION"), "\n"))
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_contains(&desk.run(&format!("completions {shell}")).stdout, "out-dir");
    }
    assert_eq!(
        desk.run("gen ball --lines 50 --seed 7"),
        Ran::success(&workload(Ball, "random", 50))
    );
}
