use crate::support::assert_contains;
use crate::{eventually, signal, Desk, PLAIN};
use foxen::internal::readings;
use foxen::internal::Puzzle;
use rustix::process::{test_kill_process, Pid, Signal};
use serde_json::Value;

fn desk_with_a_case() -> Desk {
    let desk = Desk::new();
    desk.write("cases/a.in", "2\nRock\nFox\n").write("cases/a.out", "Paper\nFoxen\n");
    desk
}

/// The one case, judged with a shell script as the solution.
fn judged(desk: &Desk, options: &str, script: &str) -> Value {
    let ran = desk
        .write("solution", script)
        .run(&format!("judge fox --cases cases --json {options} -- sh solution"));
    let case = ran.json()["cases"][0].clone();
    assert_eq!(ran.code, i32::from(case["verdict"] != "AC"));
    case
}

fn is_gone(desk: &Desk, pid_file: &str) -> bool {
    test_kill_process(Pid::from_raw(desk.read(pid_file).trim().parse().unwrap()).unwrap()).is_err()
}

#[test]
fn right_solutions_pass_the_built_in_cases() {
    let desk = Desk::new();
    for puzzle in Puzzle::ALL {
        for solution in [String::new(), format!("-- '{}' {puzzle}", *PLAIN)] {
            let ran = desk.run(&format!("judge {puzzle} --time 60 --memory 200M {solution}"));
            let total = ran.stdout.matches(" AC ").count();
            assert!(total >= 5);
            assert!(
                ran.code == 0 && ran.stdout.ends_with(&format!("{total} of {total} accepted\n")),
                "{ran:?}"
            );
            assert!(!ran.stdout.contains('\x1B') && !ran.stdout.contains("whitespace"));
        }
    }
    assert!(desk.list("").is_empty());
}

#[test]
fn quest_is_judged_by_one_reading_only_when_told() {
    let desk = Desk::new();
    let solution =
        format!("-- '{}' quest dictionary-sort append-at-length no-negative-delete", *PLAIN);
    assert_eq!(desk.run(&format!("judge quest {solution}")).code, 0);
    assert_eq!(
        desk.run(&format!("judge quest --rule default {solution}")).stdout.matches(" WA ").count(),
        3
    );
    assert_eq!(desk.run(&format!("judge quest --rule {}", readings()[7])).code, 0);
}

#[test]
fn each_verdict_is_given_for_its_cause() {
    let desk = desk_with_a_case();
    let right = "echo Paper; echo Foxen";
    assert_eq!(judged(&desk, "", right)["whitespace_differs"], false);
    assert_eq!(judged(&desk, "", r"printf 'Paper \r\n\nFoxen'")["whitespace_differs"], true);
    assert_eq!(
        judged(&desk, "", r"printf 'Paper\nFoxen\033\n'")["difference"]["actual"],
        r#""Foxen\u{1b}\n""#
    );
    assert_eq!(judged(&desk, "", "echo Paper Foxen")["verdict"], "WA");
    let crash = judged(&desk, "", &format!("{right}; echo oops >&2; exit 3"));
    assert_eq!(
        (&crash["verdict"], &crash["exit_code"], &crash["stderr"][0]),
        (&"RTE".into(), &3.into(), &"oops".into())
    );
    assert_eq!(judged(&desk, "", "kill -SEGV $$")["signal"], 11);
    for script in
        ["while :; do :; done", "sleep 100", "exec >&- 2>&-; sleep 100", "yes >&2", "kill -STOP $$"]
    {
        assert_eq!(judged(&desk, "--time 0.2", script)["verdict"], "TLE");
    }
    for script in ["yes", "trap '' PIPE; while :; do yes; done"] {
        assert_eq!(judged(&desk, "--time 60", script)["verdict"], "OLE");
    }
    for script in
        ["exec tail /dev/zero", "tail /dev/zero | cat"].iter().filter(|_| cfg!(target_os = "linux"))
    {
        assert_eq!(judged(&desk, "--time 20", script)["verdict"], "MLE");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_the_childs_own_whatever_the_judge_holds() {
    let desk = desk_with_a_case();
    desk.write("cases/a.out", "Paper\n".repeat(10_000_000));
    let peak = |script| judged(&desk, "", script)["peak_bytes"].as_u64().unwrap() >> 20;
    assert!(peak("true") < 4);
    assert!((20..24).contains(&peak("dd if=/dev/zero of=/dev/null bs=20M count=1")));
}

#[test]
#[cfg(target_os = "linux")]
fn children_left_behind_are_ended() {
    let desk = desk_with_a_case();
    let script = "sleep 100 & echo $! >near; setsid sleep 100 & echo $! >far; sleep 0.1; echo Paper; echo Foxen";
    assert_eq!(judged(&desk, "", script)["verdict"], "AC");
    assert!(is_gone(&desk, "near") && is_gone(&desk, "far"));
}

#[test]
fn killing_the_judge_ends_the_solution() {
    let desk = desk_with_a_case();
    let mut judge = desk.command("judge fox --cases cases --time 100 -- sh -c 'echo $$ >new; mv new pid; exec sleep 100'").spawn().unwrap();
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
    desk.write("c/\x1B.in", "1\nRock\n").write("c/\x1B.out", "\u{FEFF}Paper\n");
    let ran = desk.run("judge fox --cases c");
    let rows = Vec::from_iter(
        ran.stdout.lines().map(|row| Vec::from_iter(row.split_whitespace().take(2)).join(" ")),
    );
    assert_eq!(
        rows,
        [
            "2 WA",
            "first difference",
            "expected \"Rock\\n\"",
            "actual \"Paper\\n\"",
            "10 AC",
            "\\u{1b} AC",
            "2 of"
        ]
    );
    assert_contains(
        &crate::feed(
            desk.command("judge fox --cases c").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"),
            b"",
        )
        .stdout,
        "\x1B[32mAC",
    );
}

#[test]
fn what_cannot_be_judged_gets_an_error_and_no_verdict() {
    let desk = desk_with_a_case();
    desk.write("empty/notes.txt", "").write("bad/a.in", "Rok");
    for (arguments, code, message) in [
        ("--cases missing", 4, "missing: cannot read the case folder"),
        ("--cases empty", 2, "no cases found"),
        ("--cases bad", 1, "bad/a.in:2: expected a count"),
        ("-- ./missing", 4, "./missing: cannot start"),
        ("-- cases/a.in", 4, "cannot start"),
    ] {
        let ran = desk.run(&format!("judge fox {arguments}"));
        ran.assert_fails(code, message);
        assert_eq!(ran.stdout, "");
    }
}
