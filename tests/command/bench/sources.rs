//! Source files as the tested program and for `--against`, and other readings of quest.

use super::SMALL;
use crate::judge_tools::{run_wrapped, wrap};
use crate::support::assert_contains;
use crate::{Desk, FOXEN};
use serde_json::json;

/// A solution that is right for any game without the move Foxen.
const FOX: &str = r#"#include <stdio.h>
int main(void) {
    char m[16];
    scanf("%*d");
    while (scanf("%15s", m) == 1)
        puts(*m == 'R' ? "Paper" : *m == 'P' ? "Scissors" : *m == 'S' ? "Rock" : "Foxen");
}
"#;

#[test]
fn a_source_is_built_once_for_all_its_workloads() {
    let desk = Desk::new();
    let counter = format!(
        "#!/bin/sh\n[ $1 = --version ] || echo >>'{}'\n",
        desk.path("builds").display()
    );
    desk.write("bin/gcc", counter + "PATH=${PATH#*:} exec gcc \"$@\"\n");
    desk.write("fox.c", FOX).write("it's old.c", FOX);
    let ran = desk.shell(&format!(
        "chmod +x bin/gcc; PATH=$PWD/bin:$PATH \"$0\" {SMALL} --shape random --shape crlf --json \
         --against \"it's old.c\" '{{puzzle}}.c'"
    ));
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
    for (workload, shape) in [(0, "random"), (1, "crlf")] {
        let workload = &ran.json()["workloads"][workload];
        let found = [0, 1].map(|at| &workload["commands"][at]);
        assert_eq!(workload["shape"], shape);
        assert_eq!(found.map(|each| &each["command"]), ["fox.c", "it's old.c"]);
        assert_eq!(found.map(|each| &each["outcome"]), ["ok"; 2]);
    }
    assert_eq!(desk.read("builds"), "\n\n");
    assert_eq!(desk.list(""), ["bin", "builds", "fox.c", "it's old.c"]);
}

#[test]
fn a_result_has_the_subjects_toolchain_and_a_baseline_warns_of_another() {
    let desk = Desk::new();
    desk.write("fox.c", FOX);
    let with_gcc = |version: &str, options: &str| {
        let answer = format!("[ $1 = --version ] && echo gcc {version} && exit");
        wrap(
            &desk,
            "gcc",
            &format!("{answer}\nPATH=${{PATH#*:}} exec gcc \"$@\""),
        );
        run_wrapped(&desk, &format!("{SMALL} --json {options}"))
    };

    let mut record = with_gcc("7.1", "--save old.json fox.c").json();
    assert_eq!(record["toolchain"], "gcc 7.1");
    assert_eq!(with_gcc("7.1", "--baseline old.json fox.c").stderr, "");
    with_gcc("8.2", "--baseline old.json fox.c")
        .assert_fails(0, "toolchain differs: it was gcc 7.1, and this is gcc 8.2");

    // Format 3 has foxen's compiler there, which says nothing of the subject's.
    record["format_version"] = 3.into();
    record["toolchain"] = "rustc 1.0.0".into();
    desk.write("old.json", record.to_string());
    assert_eq!(with_gcc("8.2", "--baseline old.json fox.c").stderr, "");
}

#[test]
fn a_command_has_a_toolchain_if_it_starts_a_known_interpreter() {
    let desk = Desk::new();
    let answer = "[ $1 = --version ] && echo ruby 3.9.1 && exit";
    wrap(&desk, "ruby", &format!("{answer}\nexec '{FOXEN}' fox"));
    wrap(&desk, "script", "");
    desk.write("bin/script", "#!/usr/bin/env ruby\n");

    for (command, toolchain) in [
        ("ruby mine.rb", json!("ruby 3.9.1")),
        ("bin/script", json!("ruby 3.9.1")),
        ("cat", json!(null)),
    ] {
        let record = run_wrapped(&desk, &format!("{SMALL} --json -- {command}")).json();
        assert_eq!(record["toolchain"], toolchain, "{command}");
    }
}

#[test]
fn foxen_is_known_by_its_name_and_a_path_to_it_gets_advice() {
    let desk = Desk::new();
    desk.write("a.in", "a B\nSort\nStop\n");
    let quest = "bench quest --input a.in --rule dictionary-sort --json";
    let ran = desk.run(&format!("{quest} --against foxen -- foxen"));
    let other = &ran.json()["workloads"][0]["commands"][1];
    assert_eq!(ran.code, 0, "{ran:?}");
    assert_eq!(other["command"], "foxen");
    assert!(other["ratio"].is_object());

    desk.run(&format!("{SMALL} --against '{FOXEN}'"))
        .assert_fails(1, &format!("give {FOXEN} {{puzzle}}"));
}

#[test]
fn a_source_that_does_not_build_gets_the_compilers_message() {
    let desk = Desk::new();
    desk.write("bad.c", "int main(void) { return nothing; }");
    for subject in ["bad.c", "--against bad.c"] {
        let ran = desk.run(&format!("{SMALL} {subject}"));
        ran.assert_fails(1, "does not build as C\n");
        assert_contains(&ran.stderr, "bad.c:1:");
        assert!(
            ran.stdout.is_empty() && !ran.stderr.contains('\x1B'),
            "{ran:?}"
        );
    }
    desk.run(&format!("{SMALL} absent.c"))
        .assert_fails(4, "absent.c: cannot read");
}

#[test]
fn a_script_that_runs_by_itself_is_a_command() {
    let desk = Desk::new();
    desk.write("mine.c", format!("#!/bin/sh\nexec '{FOXEN}' fox\n"));
    let against = format!("\"$0\" {SMALL} --against ./mine.c");
    desk.shell(&against).assert_fails(1, "does not build");
    assert_eq!(desk.shell(&format!("chmod +x mine.c; {against}")).code, 0);
}

#[test]
fn answers_are_held_to_the_reading_that_is_named() {
    let desk = Desk::new();
    desk.write("a.in", "a B\nSort\nShuffle\nStop\n");
    let reading = "dictionary-sort,skip-unknown";
    let other = "skip-unknown";
    let against = |rule| format!("--against \"'{FOXEN}' quest --rule {rule}\"");
    let arguments = format!("--rule {reading} {} {}", against(reading), against(other));
    let ran = desk.run(&format!("bench quest --input a.in --json {arguments}"));
    ran.assert_fails(1, &format!("answer on quest a.in, rule {reading}\n"));

    let record = ran.json();
    let workload = &record["workloads"][0];
    assert_eq!(
        [0, 1, 2].map(|at| &workload["commands"][at]["outcome"]),
        ["ok", "ok", "wrong-answer"]
    );
    assert_eq!(record["format_version"], 4);
    assert_eq!(workload["rule"], reading);
    assert!(workload["unverified"].is_null());
}
