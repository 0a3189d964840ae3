//! What a source takes from the user's machine, and what it does not.

use crate::judge_sources::{desk, is_installed, solution, PYTHON};
use crate::support::assert_contains;
use crate::{feed, Desk, Ran};
use std::os::unix::fs::PermissionsExt;

/// Puts a shell script in the place of a tool, for `run_wrapped`.
pub(crate) fn wrap(desk: &Desk, tool: &str, script: &str) {
    let name = format!("bin/{tool}");
    desk.write(&name, format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(desk.path(&name), PermissionsExt::from_mode(0o755)).unwrap();
}

/// The folder of the scripts is on the PATH by a relative name, as `node_modules/.bin` often is.
pub(crate) fn run_wrapped(desk: &Desk, arguments: &str) -> Ran {
    let path = format!("bin:{}", std::env::var("PATH").unwrap());
    feed(desk.command(arguments).env("PATH", path), b"")
}

#[test]
fn a_version_manager_picks_by_the_users_folder() {
    if !is_installed("python3") {
        return;
    }
    let desk = desk();
    let python = which::which("python3").unwrap();
    let real = format!("exec '{}' \"$@\"", python.display());
    let chosen = format!("[ $1 = --version ] && echo Python 3.99.1 || {real}");
    wrap(&desk, "chosen", &chosen);
    let manager = format!(
        "[ -f .python-version ] && echo '{}' && exit\necho no version is set >&2; exit 1",
        desk.path("bin/chosen").display()
    );
    wrap(&desk, "python3", &manager);

    desk.write("a.py", PYTHON)
        .write("below/a.py", PYTHON)
        .write("below/.python-version", "");
    let judge =
        |name: &str| run_wrapped(&desk, &format!("judge fox --cases cases --time 60 {name}"));
    judge("a.py").assert_fails(4, "a.py: python3 does not work: no version is set");
    assert_contains(
        &judge("below/a.py").stdout,
        "below/a.py: Python (python3 3.99.1)\n",
    );

    desk.write(".python-version", "");
    let source = &judge("--json a.py").json()["sources"][0];
    assert_eq!(
        [&source["verdict"], &source["tools"][0]],
        ["AC", "python3 3.99.1"]
    );
}

#[test]
fn the_java_that_is_first_on_the_path_is_used() {
    if !is_installed("javac") {
        return;
    }
    let desk = desk();
    let home = format!("echo '    java.home = {}' >&2", desk.path("").display());
    let script = format!(
        "case $1 in *Settings*) {home} ;; -J-version) echo 99.1 ;; \
         *) PATH=${{PATH#*:}} exec javac \"$@\" ;; esac"
    );
    wrap(&desk, "javac", &script);
    desk.write("a.java", solution("fox_scanner.java"));
    let ran = run_wrapped(&desk, "judge fox --cases cases --time 60 a.java");
    assert_contains(&ran.stdout, "(javac 99.1, java ");
}

#[test]
fn options_in_the_environment_do_not_reach_a_source() {
    let hoard = "class A { public static void main(String[] a) { var b = new byte[90 << 20]; } }";
    let node = "console.log('Paper\\nFoxen\\nPaper')";
    for (tool, name, text, verdict) in [
        ("javac", "a.java", hoard, "MLE"),
        ("node", "a.js", node, "AC"),
        ("gcc", "a.c", &solution("fox_stack.c"), "AC"),
    ] {
        if !is_installed(tool) {
            continue;
        }
        let desk = desk();
        desk.write(name, text).write("headers/stdio.h", "#error");
        let mut command = desk.command(&format!("judge fox --cases cases --time 60 --json {name}"));
        for variable in ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"] {
            command.env(variable, "-Xmx1g");
        }
        command
            .env("NODE_OPTIONS", "--require=missing")
            .env("CPATH", desk.path("headers"));
        let results = feed(&mut command, b"").json();
        assert_eq!(results["sources"][0]["verdict"], verdict);
    }
}

#[test]
fn a_second_file_beside_the_source_is_named() {
    for (tool, name, text, second) in [
        ("gcc", "a.c", "#include \"moves.h\"", "moves.h"),
        ("python3", "a.py", "import moves", "moves.py"),
        ("node", "a.js", "require('./moves')", "moves.js"),
        ("javac", "a.java", "class A { Moves moves; }", "Moves.java"),
        (
            "mcs",
            "a.cs",
            "class A { static void Main() { Moves.Play(); } }",
            "Moves.cs",
        ),
        ("php", "a.php", "<?php require 'moves.php';", "moves.php"),
        ("rustc", "a.rs", "mod moves;", "moves.rs"),
    ] {
        if is_installed(tool) {
            let desk = desk();
            desk.write(&format!("mine/{name}"), text)
                .write(&format!("mine/{second}"), "");
            let ran = desk.run(&format!(
                "judge fox --cases cases --time 60 --memory 256M mine/{name}"
            ));
            assert_contains(&ran.stdout, "the sites take one file");
            assert_contains(&ran.stdout, &format!("{second} into the source"));
        }
    }
    let ran = desk()
        .write("a.rs", "mod moves;")
        .run("judge fox --cases cases a.rs");
    assert!(ran.code == 1 && !ran.stdout.contains("one file"), "{ran:?}");
}

#[test]
fn a_temporary_folder_that_runs_no_programs_is_named() {
    let desk = desk();
    // Mounting needs privileges. To the system call that foxen asks, a missing x bit is the same.
    wrap(&desk, "gcc", "[ $1 = --version ] && echo 1.0 || : >program");
    desk.write("a.c", "");
    run_wrapped(&desk, "judge fox --cases cases a.c").assert_fails(4, "noexec");
}
