//! `foxen judge` with a command as the solution: its verdicts, its cases and its report.

use crate::support::assert_contains;
use crate::support::forms::{gzip, utf16, zstd};
use crate::{eventually, signal, Desk, Ran, PLAIN};
use foxen::internal::readings;
use foxen::Puzzle;
use rustix::process::{test_kill_process, Pid, Signal};
use serde_json::Value;
use std::os::unix::process::CommandExt;

fn desk_with_a_case() -> Desk {
    let desk = Desk::new();
    desk.write("cases/a.in", "2\nRock\nFox\n")
        .write("cases/a.out", "Paper\nFoxen\n");
    desk
}

/// The one case, judged with a shell script as the solution.
fn judged(desk: &Desk, options: &str, script: &str) -> Value {
    let ran = desk.write("solution", script).run(&format!(
        "judge fox --cases cases --json {options} -- sh solution"
    ));
    let case = ran.json()["cases"][0].clone();
    assert_eq!(ran.code, i32::from(case["verdict"] != "AC"));
    case
}

fn is_gone(desk: &Desk, pid_file: &str) -> bool {
    let pid = desk.read(pid_file).trim().parse().unwrap();
    test_kill_process(Pid::from_raw(pid).unwrap()).is_err()
}

/// The first `count` words of `row`, with single spaces between them.
pub(crate) fn first_words(row: &str, count: usize) -> String {
    Vec::from_iter(row.split_whitespace().take(count)).join(" ")
}

/// The CPU time of a case, divided by its wall time.
fn cpu_fraction(case: &Value) -> f64 {
    case["cpu_seconds"].as_f64().unwrap() / case["seconds"].as_f64().unwrap()
}

#[test]
fn right_solutions_pass_the_built_in_cases() {
    let desk = Desk::new();
    for puzzle in Puzzle::ALL {
        for solution in [String::new(), format!("-- '{}' {puzzle}", *PLAIN)] {
            let ran = desk.run(&format!(
                "judge {puzzle} --time 60 --memory 200M {solution}"
            ));
            assert_eq!(ran.code, 0, "{ran:?}");

            let total = ran.stdout.matches(" AC ").count();
            assert!(total >= 5);
            let tally = format!("{total} of {total} accepted\n");
            assert!(ran.stdout.ends_with(&tally), "{ran:?}");
            assert!(!ran.stdout.contains('\x1B'));
            assert!(!ran.stdout.contains("whitespace"));
        }
    }
    assert!(desk.list("").is_empty());
}

#[test]
fn quest_is_judged_by_one_reading_only_when_told() {
    let desk = Desk::new();
    let reading = "dictionary-sort append-at-length no-negative-delete";
    let solution = format!("-- '{}' quest {reading}", *PLAIN);
    assert_eq!(desk.run(&format!("judge quest {solution}")).code, 0);

    let by_default_rules = desk.run(&format!("judge quest --rule default {solution}"));
    assert_eq!(by_default_rules.stdout.matches(" WA ").count(), 3);

    let foxen_itself = desk.run(&format!("judge quest --rule {}", readings()[7]));
    assert_eq!(foxen_itself.code, 0);
}

#[test]
fn an_output_gets_the_verdict_for_how_it_differs() {
    let desk = desk_with_a_case();
    let exact = judged(&desk, "", "echo Paper; echo Foxen");
    assert_eq!(exact["whitespace_differs"], false);

    let respaced = judged(&desk, "", r"printf 'Paper \r\n\nFoxen'");
    assert_eq!(respaced["whitespace_differs"], true);

    let with_escape = judged(&desk, "", r"printf 'Paper\nFoxen\033\n'");
    assert_eq!(with_escape["difference"]["actual"], r#""Foxen\u{1b}\n""#);

    assert_eq!(judged(&desk, "", "echo Paper Foxen")["verdict"], "WA");
}

#[test]
fn a_crash_is_reported_with_its_cause() {
    let desk = desk_with_a_case();
    let crash = judged(&desk, "", "echo Paper; echo Foxen; echo oops >&2; exit 3");
    assert_eq!(crash["verdict"], "RTE");
    assert_eq!(crash["exit_code"], 3);
    assert_eq!(crash["stderr"][0], "oops");

    assert_eq!(judged(&desk, "", "kill -SEGV $$")["signal"], 11);
}

#[test]
fn each_limit_has_its_verdict() {
    let desk = desk_with_a_case();
    for script in [
        "while :; do :; done",
        "sleep 100",
        "exec >&- 2>&-; sleep 100",
        "yes >&2",
        "kill -STOP $$",
    ] {
        assert_eq!(judged(&desk, "--time 0.2", script)["verdict"], "TLE");
    }
    for script in ["yes", "trap '' PIPE; while :; do yes; done"] {
        assert_eq!(judged(&desk, "--time 60", script)["verdict"], "OLE");
    }
    if cfg!(target_os = "linux") {
        for script in ["exec tail /dev/zero", "tail /dev/zero | cat"] {
            assert_eq!(judged(&desk, "--time 20", script)["verdict"], "MLE");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_the_childs_own_whatever_the_judge_holds() {
    let desk = desk_with_a_case();
    desk.write("cases/a.out", "Paper\n".repeat(10_000_000));
    let peak_mib = |script| judged(&desk, "", script)["peak_bytes"].as_u64().unwrap() >> 20;
    assert!(peak_mib("true") < 4);
    assert!((20..24).contains(&peak_mib("dd if=/dev/zero of=/dev/null bs=20M count=1")));
}

#[test]
#[cfg(target_os = "linux")]
fn children_left_behind_are_ended() {
    let desk = desk_with_a_case();
    let script = "sleep 100 & echo $! >near; setsid sleep 100 & echo $! >far; sleep 0.1; \
                  echo Paper; echo Foxen";
    assert_eq!(judged(&desk, "", script)["verdict"], "AC");
    assert!(is_gone(&desk, "near") && is_gone(&desk, "far"));
}

#[test]
fn killing_the_judge_ends_the_solution() {
    let desk = desk_with_a_case();
    let script = "echo $$ >new; mv new pid; exec sleep 100";
    let arguments = format!("judge fox --cases cases --time 100 -- sh -c '{script}'");
    let mut judge = desk.command(&arguments).spawn().unwrap();
    eventually(|| desk.path("pid").exists());
    signal(&judge, Signal::KILL);
    judge.wait().unwrap();
    eventually(|| is_gone(&desk, "pid"));
}

#[test]
fn a_folder_supplies_answers_or_foxen_does() {
    let desk = Desk::new();
    desk.write("c/10.in", "1\nFox\n")
        .write("c/2.in", "1\nRock\n")
        .write("c/2.ans", "Rock\n")
        .write("c/notes.txt", "");
    desk.write("c/\x1B.in", "1\nRock\n")
        .write("c/\x1B.out", "\u{FEFF}Paper\n");
    let ran = desk.run("judge fox --cases c");
    let rows = Vec::from_iter(ran.stdout.lines().map(|row| first_words(row, 2)));
    assert_eq!(
        rows,
        [
            "2 WA",
            "first difference",
            "expected \"Rock\\n\"",
            "actual \"Paper\\n\"",
            "input:",
            "1",
            "Rock",
            "10 AC",
            "\\u{1b} AC",
            "2 of"
        ]
    );

    let mut in_colour = desk.command("judge fox --cases c");
    in_colour.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    assert_contains(&crate::feed(&mut in_colour, b"").stdout, "\x1B[32mAC");
}

#[test]
fn what_cannot_be_judged_gets_an_error_and_no_verdict() {
    let desk = desk_with_a_case();
    desk.write("empty/notes.txt", "").write("bad/a.in", "Rok");
    for (arguments, code, message) in [
        ("--cases missing", 4, "missing: cannot read the case folder"),
        ("--cases empty", 2, "no cases found"),
        ("--cases bad", 1, "bad/a.in:2: expected a count"),
        (
            "--cases cases --case b",
            2,
            "no case is named \"b\"; the cases are a",
        ),
        ("-- ./missing", 4, "./missing: cannot start"),
        ("-- cases/a.in", 4, "cannot start"),
    ] {
        let ran = desk.run(&format!("judge fox {arguments}"));
        ran.assert_fails(code, message);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn cases_are_found_in_every_form_and_handed_over_plain() {
    let desk = Desk::new();
    let input = "2\nRock\nFox\n";
    // The solution is `cat`.
    let answer = input;
    let on_windows = input.replace('\n', "\r\n");
    desk.write("c/top.in", input.trim_end())
        .write("c/top.ans", answer);
    desk.write("c/sample/mark.in", format!("\u{FEFF}{on_windows}\x1A"))
        .write("c/sample/mark.out", utf16(&on_windows, u16::to_le_bytes));
    let packed_input = gzip(&utf16(input, u16::to_be_bytes));
    desk.write("c/secret/packed.in.gz", packed_input)
        .write("c/secret/packed.out.zst", zstd(answer.as_bytes()));
    desk.write("c/secret/test.001.in.txt", input)
        .write("c/secret/test.001.out.txt", answer);

    let results = desk.run("judge fox --cases c --json -- cat").json();
    let cases = results["cases"].as_array().unwrap();
    for case in cases {
        assert_eq!(case["verdict"], "AC");
        assert_eq!(case["whitespace_differs"], false);
    }
    assert_eq!(
        Vec::from_iter(cases.iter().map(|case| &case["name"])),
        ["sample/mark", "secret/packed", "secret/test.001", "top"]
    );

    let one_case = desk.run("judge fox --cases c --case secret/packed --json");
    assert_eq!(one_case.json()["total"], 1);

    let whole = gzip(input.as_bytes());
    desk.write("c/secret/packed.in.gz", &whole[..whole.len() - 4]);
    desk.run("judge fox --cases c -- cat")
        .assert_fails(4, "packed.in.gz");
}

#[test]
fn saved_cases_are_the_built_in_ones_and_replace_no_other_file() {
    let desk = Desk::new();
    desk.run("judge quest --save-cases saved")
        .assert_fails(0, "wrote 20 cases to saved");
    assert_eq!(
        desk.read("saved/put-after-last.in"),
        "a b c\nPut x 4\nStop\n"
    );
    assert_eq!(desk.read("saved/put-after-last.out"), "a b c x\n");

    let ran = desk.run("judge quest --cases saved");
    assert!(ran.stdout.ends_with("20 of 20 accepted\n"));

    desk.write("saved/put-first.out", "mine");
    desk.run("judge quest --save-cases saved")
        .assert_fails(4, "a different file is there");
    assert_eq!(desk.read("saved/put-first.out"), "mine");
}

#[test]
fn a_failure_shows_a_small_input_and_standard_error() {
    let desk = desk_with_a_case();
    let wrong = judged(&desk, "", "echo Rock; echo thinking >&2");
    assert_eq!(
        [&wrong["verdict"], &wrong["input"], &wrong["stderr"][0]],
        ["WA", "2\nRock\nFox\n", "thinking"]
    );
    desk.write("cases/a.in", "Rock\n".repeat(100));
    assert_eq!(judged(&desk, "", "echo Rock")["input"], Value::Null);
}

#[test]
fn a_solution_that_is_accepted_is_sent_on_to_hunt() {
    let desk = desk_with_a_case();
    let judge = |rest: &str| desk.run(&format!("judge fox --cases cases {rest}")).stdout;
    let right = format!("-- '{}' fox", *PLAIN);
    let advice = format!("run: foxen hunt fox -- {} fox\n1 of 1 accepted\n", *PLAIN);
    assert_contains(&judge(&right), &advice);
    for rest in ["-- cat", "", &format!("--json {right}")] {
        assert!(!judge(rest).contains("hunt"), "{rest}");
    }
}

#[test]
fn a_time_out_that_only_waited_says_so() {
    let ran = desk_with_a_case().run("judge fox --cases cases --time 0.3 -- sleep 100");
    assert_contains(&ran.stdout, " s CPU ");
    assert_contains(&ran.stdout, "it used little CPU time");
}

#[test]
fn a_time_out_with_cpu_time_to_spare_says_that_the_machine_may_be_busy() {
    let desk = desk_with_a_case();
    // A busy loop that is stopped early looks like one that had to share its core.
    let script = r"i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done; kill -STOP $$";
    let case = judged(&desk, "--time 1", script);
    let hint = case["hint"].as_str().unwrap();
    assert_contains(hint, "the machine may be busy");
    assert_eq!(hint.contains("little"), cpu_fraction(&case) < 0.01);

    for script in [
        "while :; do :; done",
        "while :; do :; done & while :; do :; done",
    ] {
        let case = judged(&desk, "--time 0.3", script);
        assert_eq!(
            case["hint"].is_string(),
            cpu_fraction(&case) < 0.6,
            "{case}"
        );
    }
    assert_eq!(judged(&desk, "", "echo Rock")["hint"], Value::Null);
}

#[test]
#[cfg(target_os = "linux")]
fn too_much_memory_on_ball_says_what_its_site_allows() {
    let desk = Desk::new();
    let judge = |case: &str| {
        desk.run(&format!("judge {case} --time 60 -- tail /dev/zero"))
            .stdout
    };
    assert_contains(&judge("ball --case ninjas"), "CodinGame allows 768 MB");
    assert!(!judge("fox --case sample").contains("CodinGame"));
}

#[test]
fn quests_cases_catch_a_solution_that_reads_more_into_a_word() {
    let desk = Desk::new();
    for (filter, case) in [
        ("tr -d ,", "punctuation"),
        ("sed s/01/1/", "words-like-numbers"),
    ] {
        desk.write("solution", format!("'{}' quest | {filter}", *PLAIN));
        let ran = desk.run(&format!(
            "judge quest --case {case} --time 60 --json -- sh solution"
        ));
        assert_eq!(ran.json()["cases"][0]["verdict"], "WA");
    }
}

#[test]
fn a_note_on_whitespace_that_holds_for_every_row_is_said_once() {
    let desk = desk_with_a_case();
    desk.write("cases/b.in", "2\nRock\nFox\n");
    let judge = || {
        desk.run(r"judge fox --cases cases -- printf 'Paper \nFoxen\n'")
            .stdout
    };
    assert_eq!(judge().matches("whitespace").count(), 1);
    assert_contains(
        &judge(),
        "expected \"Paper\\n\"\n    actual   \"Paper \\n\"\n",
    );
    desk.write("cases/b.out", "Paper \nFoxen\n");
    let is_noted = |row: &str| row.ends_with("differs in whitespace only");
    assert_eq!(
        Vec::from_iter(judge().lines().take(2).map(is_noted)),
        [true, false]
    );
}

#[test]
fn a_fifo_among_the_cases_is_ignored() {
    let desk = Desk::new();
    desk.write("cases/a.in", "1\nRock\n");
    desk.shell("mkfifo cases/a.out cases/b.in cases/sample.in");

    let ran = desk.run("judge fox --cases cases --time 60 --json");
    ran.assert_fails(0, "ignored cases/b.in, which is not a regular file");
    ran.assert_fails(0, "ignored cases/a.out, which is not a regular file");
    assert_eq!([&ran.json()["accepted"], &ran.json()["total"]], [1, 1]);

    desk.run("judge fox --save-cases cases")
        .assert_fails(4, "a different file is there");
}

#[test]
fn an_ignored_sigchld_hides_no_exit_status() {
    let desk = desk_with_a_case();
    for (status, verdict) in [(0, "AC"), (3, "RTE")] {
        let mut command = desk.command(&format!(
            "judge fox --cases cases --json -- sh -c 'echo Paper; echo Foxen; exit {status}'"
        ));
        // SAFETY: `signal` may be called between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGCHLD, libc::SIG_IGN);
                Ok(())
            })
        };
        let results = crate::feed(&mut command, b"").json();
        assert_eq!(results["cases"][0]["verdict"], verdict);
        assert_eq!(results["cases"][0]["exit_code"], status);
    }
}

#[test]
fn the_exit_code_gives_the_verdict_though_nobody_reads_the_output() {
    let desk = desk_with_a_case();
    desk.write("cases/b.in", "1\nRock\n");
    for (arguments, code) in [
        ("judge fox --cases cases", 0),
        ("judge fox --cases cases -- true", 1),
        ("judge fox --cases cases --json -- true", 1),
        ("judge fox --cases cases -- printf 'Paper\nFoxen\n'", 1),
        ("hunt fox --save found -- true", 1),
        ("hunt fox --save /dev/stdout -- true", 1),
        (&format!("hunt fox --duration 0.001 -- '{}' fox", *PLAIN), 0),
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let ran = Ran::of(desk.command(arguments).stdout(writer).spawn().unwrap());
        assert_eq!((ran.code, &*ran.stderr), (code, ""), "{arguments}");
    }
    assert_eq!(desk.read("found"), "1\nFox\n");
}
