//! Right programs, and what their puzzle's site would say of them.

use crate::judge_sources::is_installed;
use crate::support::project_path;
use crate::Desk;
use serde_json::Value;

/// The warnings for a source that must be accepted. Each must be in `parts`, in order.
#[track_caller]
fn assert_warned(results: &Value, parts: &[&str]) {
    let source = &results["sources"][0];
    assert_eq!(source["verdict"], "AC", "{results}");
    let warnings = source["warnings"].as_array().unwrap();
    let has = |(warning, part): (&Value, &&str)| warning.as_str().unwrap().contains(part);
    assert!(
        warnings.len() == parts.len() && warnings.iter().zip(parts).all(has),
        "{source}"
    );
}

#[test]
fn programs_that_are_easy_to_misjudge_pass_every_case() {
    for (name, tool, warnings) in [
        ("right/ball_helper.js", "node", &[][..]),
        ("right/ball_setup_below.js", "node", &[]),
        ("right/ball_type_test.cs", "mcs", &[]),
        ("right/fox_latin1.py", "python3", &[]),
        ("right/fox_println.java", "javac", &[]),
        ("right/fox_v8.js", "node", &[]),
        ("right/quest_modern.cs", "dotnet", &[]),
        ("right/quest_two_tasks.js", "node", &["move double inside"]),
        (
            "refused/fox_exit.py",
            "python3",
            &["DMOJ runs Python with -S, where exit()"],
        ),
        (
            "refused/fox_package.java",
            "javac",
            &["DMOJ refuses a Java file with a package line"],
        ),
        (
            "refused/quest_two_functions.js",
            "node",
            &["SoftUni fails a second top-level function"],
        ),
    ] {
        if is_installed(tool) {
            let puzzle = name.split(['/', '_']).nth(1).unwrap();
            let desk = Desk::new();
            desk.write(
                name,
                std::fs::read(project_path("tests/programs").join(name)).unwrap(),
            );
            let ran = desk.run(&format!(
                "judge {puzzle} --time 60 --memory 256M --json {name}"
            ));
            assert_warned(&ran.json(), warnings);
        }
    }
}

/// Judges a source on one case, whose answer is `a`.
fn judged(puzzle: &str, name: &str, text: &str) -> Value {
    let desk = Desk::new();
    desk.write("cases/a.in", "a\nStop\n")
        .write("cases/a.out", "a\n")
        .write(name, text);
    desk.run(&format!(
        "judge {puzzle} --cases cases --time 60 --memory 256M --json {name}"
    ))
    .json()
}

#[test]
fn python_needs_its_exit_from_sys_on_dmoj() {
    if !is_installed("python3") {
        return;
    }
    for (text, warnings) in [
        ("def never():\n    quit(0)", &["quit()"][..]),
        ("class A:\n    def exit(self): exit()", &["exit()"]),
        ("f'{exit()}'", &["exit()"]),
        (
            "from sys import *\nif not argv: quit()\nexit()",
            &["quit()"],
        ),
        ("'''exit()'''\n# quit()\nimport sys\nsys.exit()", &[]),
        ("import sys\nfrom math import *\nexit()", &["exit()"]),
        ("from sys import exit\nquit = exit\nquit()", &[]),
        (
            "def play(exit):\n    quit = True\n    return exit and quit",
            &[],
        ),
    ] {
        assert_warned(
            &judged("fox", "a.py", &format!("print('a')\n{text}")),
            warnings,
        );
    }
    assert_warned(&judged("quest", "a.py", "print('a')\nexit()"), &[]);
}

#[test]
fn java_needs_a_public_class_and_no_package_on_dmoj() {
    if !is_installed("javac") {
        return;
    }
    let class = "class A { String s = \"package a; public class B\";\n\
                 public static void main(String[] a) { System.out.println('a'); } }";
    for (puzzle, opening, warnings) in [
        (
            "fox",
            "package a.b; /* public */",
            &["package line", "no public class"][..],
        ),
        ("fox", "// package a;\npublic", &[]),
        ("quest", "package a.b;", &[]),
    ] {
        assert_warned(
            &judged(puzzle, "a.java", &format!("{opening} {class}")),
            warnings,
        );
    }
}

#[test]
fn javascript_is_one_quiet_function_on_softuni() {
    if !is_installed("node") {
        return;
    }
    for (text, warnings) in [
        ("function f(l) { return first(l) }\nconst first = (l) => l[0]", &["move first inside"][..]),
        ("function f(l) { return l[0] }\nfunction unused() {}", &["move unused inside"]),
        ("const AT = 0;\nfunction f(l) { return l[AT] }", &["top-level code that it needs"]),
        ("function f(l) { if (!l) process.exit(); return l[0] }", &["process.exit"]),
        ("function f(l) { console.log(l[0]); process.exit(0) }", &["process.exit"]),
        ("function f(l) { console.error(l); return l[0] }", &["standard error"]),
        ("console.log(readline())", &["takes one function"]),
        (
            "// function g(l) { process.exit() }\nfunction f(l) {\n  \
             function inner() { return ['process.exit()', `\nfunction h() {}`, /process.exit/] }\n  \
             return l[0];\n}\n[['a']].forEach((sample) => console.error(f(sample)));",
            &[],
        ),
    ] {
        assert_warned(&judged("quest", "a.js", text), warnings);
    }
    let text = "function f(l) { console.error(1); return g(l) }\nfunction g(l) { return l[0] }";
    assert_warned(&judged("ball", "a.js", text), &[]);
}

#[test]
fn a_language_or_a_length_that_the_site_does_not_take_is_named() {
    let rust = "fn main() { println!(\"a\") }";
    assert_warned(&judged("quest", "a.rs", rust), &["SoftUni offers no Rust"]);
    let long = format!("{rust}{}", " ".repeat(70_000));
    assert_warned(
        &judged("fox", "a.rs", &long),
        &["DMOJ takes at most 65536 characters"],
    );
    assert_warned(&judged("ball", "a.rs", &long), &[]);
}

#[test]
fn a_warning_is_shown_for_a_command_and_under_a_summary_row() {
    let desk = Desk::new();
    let warning = "warning: SoftUni fails a program that writes to standard error";
    let ran = desk.run("judge quest --case no-commands -- sh -c 'echo alone; echo a >&2'");
    assert!(ran.code == 0 && ran.stdout.contains(warning), "{ran:?}");
    let crash = desk.run("judge quest --case no-commands -- sh -c 'echo a >&2; exit 1'");
    assert!(!crash.stdout.contains(warning));
    if is_installed("python3") {
        desk.write(
            "a.py",
            "import sys\nprint(input())\nprint(1, file=sys.stderr)",
        );
        let ran = desk.run("judge quest --case no-commands --time 60 a.py a.py");
        assert_eq!(
            (
                ran.code,
                ran.stdout.matches(&format!("\n    {warning}")).count()
            ),
            (0, 2)
        );
    }
}
