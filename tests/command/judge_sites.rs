//! Right programs, and what their puzzle's site would say of them.

use crate::judge_sources::is_installed;
use crate::support::project_path;
use crate::Desk;
use serde_json::Value;

/// The source must be accepted, with one warning for each of `parts`, which contains that part.
#[track_caller]
pub(crate) fn assert_warned(results: &Value, parts: &[&str]) {
    let source = &results["sources"][0];
    assert_eq!(source["verdict"], "AC", "{results}");
    let warnings = source["warnings"].as_array().unwrap();
    assert_eq!(warnings.len(), parts.len(), "{source}");
    for (warning, part) in warnings.iter().zip(parts) {
        assert!(warning.as_str().unwrap().contains(part), "{source}");
    }
}

/// Judges a file in `tests/programs`, whose name starts with its puzzle, on every built-in case.
#[track_caller]
fn assert_program_warned(name: &str, tool: &str, warnings: &[&str]) {
    if !is_installed(tool) {
        return;
    }
    let puzzle = name.split(['/', '_']).nth(1).unwrap();
    let text = std::fs::read(project_path("tests/programs").join(name)).unwrap();
    let arguments = format!("judge {puzzle} --time 60 --memory 256M --json {name}");
    let ran = Desk::new().write(name, text).run(&arguments);
    assert_warned(&ran.json(), warnings);
}

#[test]
fn a_program_that_is_right_on_its_site_gets_no_warning() {
    for (name, tool) in [
        ("ball_helper.js", "node"),
        ("ball_type_test.cs", "mcs"),
        ("fox_instance_main.java", "javac"),
        ("fox_optional_package.py", "python3"),
        ("fox_println.java", "javac"),
        ("fox_v8.js", "node"),
        ("quest_last_exit.js", "node"),
        ("quest_modern.cs", "dotnet"),
    ] {
        assert_program_warned(&format!("right/{name}"), tool, &[]);
    }
}

#[test]
fn a_program_that_its_site_would_refuse_is_accepted_with_the_change_to_make() {
    for (name, tool, warning) in [
        ("ball_setup_below.js", "node", "CodinGame calls no function"),
        ("fox_exit.py", "python3", "with -S, where exit()"),
        ("fox_latin1.py", "python3", "SyntaxError: remove line 1,"),
        ("fox_no_usings.cs", "mcs", "such as using System;"),
        ("fox_package.java", "javac", "with a package line"),
        ("fox_readline.js", "node", "DMOJ has no readline()"),
        ("quest_async.js", "node", "remove async"),
        (
            "quest_const.js",
            "node",
            r#"remove "const solve =" on line 1 and ";" on line 13"#,
        ),
        ("quest_helper_first.java", "javac", "is Rules on line 3"),
        ("quest_sample_call.js", "node", "remove line 15"),
        (
            "quest_two_functions.js",
            "node",
            "move lines 7-14 inside solve",
        ),
        ("quest_two_tasks.js", "node", "remove lines 1-2 and line 17"),
    ] {
        assert_program_warned(&format!("refused/{name}"), tool, &[warning]);
    }
}

#[test]
fn an_installed_package_is_not_there_on_dmoj() {
    if !is_installed("python3") {
        return;
    }
    let desk = Desk::new();
    let program = project_path("tests/programs/refused/fox_installed_package.py");
    desk.write("a.py", std::fs::read(program).unwrap());
    // The package is put in an environment of its own, so that the machine need not have it.
    let ran = desk.shell(
        "python3 -m venv --without-pip own && touch \"$(echo own/lib/*/site-packages)/pip.py\" && \
         PATH=$PWD/own/bin:$PATH \"$0\" judge fox --time 60 --memory 256M --json a.py",
    );
    assert_warned(&ran.json(), &["cannot import 'pip'"]);
}

/// Judges a source on one case, whose answer is `a`.
fn judged(puzzle: &str, name: &str, text: &str) -> Value {
    let desk = Desk::new();
    desk.write("cases/a.in", "a\nStop\n")
        .write("cases/a.out", "a\n")
        .write(name, text);
    let arguments = format!("judge {puzzle} --cases cases --time 60 --memory 256M --json {name}");
    desk.run(&arguments).json()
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
        let results = judged("fox", "a.py", &format!("print('a')\n{text}"));
        assert_warned(&results, warnings);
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
        let results = judged(puzzle, "a.java", &format!("{opening} {class}"));
        assert_warned(&results, warnings);
    }
}

#[test]
fn javascript_on_softuni_is_told_which_lines_do_not_fit() {
    if !is_installed("node") {
        return;
    }
    // `@` stands for a right function.
    for (text, change) in [
        (
            "@\n\n// Samples:\nf(['a']);\n// More:\nf([\n'b',\n]) // c\n",
            "remove lines 4-8",
        ),
        (
            "'use strict';\n@\nmodule.exports = f;",
            "remove line 1 and line 3",
        ),
        ("#!/usr/bin/env node\n@", "remove line 1"),
        ("@;\n", r#"remove ";" on line 1"#),
        (
            "module.exports = (l) => l[0]",
            r#"remove "module.exports =" on line 1"#,
        ),
        ("export default @", r#"remove "export default" on line 1"#),
        (
            "(@)(['b'])",
            r#"remove "(" on line 1 and ")(['b'])" on line 1"#,
        ),
        ("const l = ['b'];\n@\nf(l);", "remove line 1 and line 3"),
        ("@\nfunction unused() {}", "remove line 2"),
        ("@\nf(['b']); /* Prints:\nb\n*/", "remove lines 2-4"),
        ("@\nmistyped(['b']);", "remove line 2"),
        (
            "let w;\nfunction f(l) { w = l[0]; return w }\nw = f(['b']);",
            "move line 1 inside f, and remove line 3",
        ),
        (
            "const f = (l) => { return l[0] };\nf(['b']);",
            r#"remove "const f =" on line 1 and ";" on line 1 and all of line 2"#,
        ),
        (
            "function rare() {}\nfunction f(l) { return l[0] ?? rare() }",
            "move line 1 inside f",
        ),
        (
            "let w;\nfunction f(l) { w = l[0]; return w }",
            "move line 1 inside f",
        ),
        (
            "const say = console.log;\nfunction f(l) { say(l[0]) }\nf(['b']);\nsay('----');",
            "move line 1 inside f, and remove lines 3-4",
        ),
        (
            "Array.prototype.first = function () { return this[0] };\n\
             function f(l) { return l.first() }",
            "move line 1 inside f",
        ),
        (
            "@\nconsole.log(f(require('fs').readFileSync(0, 'utf8').split('\\n')))",
            "remove line 2",
        ),
        (
            "const at = {};\nat.first = 0;\nfunction f(l) { return g(l) }\n\
             const g = (l) =>\n  l[at.first];\nconst sample = ['b'];\nf(sample);",
            "move lines 1-2 and lines 4-5 inside f, and remove lines 6-7",
        ),
    ] {
        let source = text.replace('@', "function f(l) { return l[0] }");
        let results = judged("quest", "a.js", &source);
        let warning = format!("SoftUni takes one function and nothing else: {change}");
        assert_warned(&results, &[""]);
        assert_eq!(results["sources"][0]["warnings"][0], warning, "{text}");
    }
}

#[test]
fn javascript_is_run_as_its_site_runs_it() {
    if !is_installed("node") {
        return;
    }
    let read_all = "require('fs').readFileSync(0, 'utf8')[0]";
    for (puzzle, text, warning) in [
        ("quest", "function f(l) { return l[0] };", None),
        ("quest", "function (l) { return l[0] } // f(['a']);", None),
        ("quest", "f = (l) => l[0]", None),
        (
            "quest",
            "function f(l) { if (!l) process.exit(); return l[0] }",
            None,
        ),
        (
            "quest",
            "function f(l) { console.log(l[0]); process.exit(0) }",
            None,
        ),
        (
            "quest",
            "function f(l) { const require = () => l[0]; return require() }",
            None,
        ),
        (
            "quest",
            "(l) => { console.log(l[0]); process.exit(); return 1 }",
            Some("process.exit do nothing"),
        ),
        (
            "quest",
            "(l) => require('util').format(l[0])",
            Some("has no require"),
        ),
        (
            "quest",
            "(l) => Promise.resolve(l[0])",
            Some("prints the Promise"),
        ),
        (
            "quest",
            "function f(l) { console.error(l); return l[0] }",
            Some("standard error"),
        ),
        (
            "quest",
            "console.log(readline())",
            Some("put the code in function solve"),
        ),
        ("fox", "print(gets()[0])", None),
        (
            "fox",
            "const console = { log: print };\nconsole.log(gets()[0])",
            None,
        ),
        ("fox", "console.log(READ)", None),
        (
            "fox",
            "const next = globalThis.readline ?? gets;\nprint(next()[0])",
            None,
        ),
        (
            "fox",
            "console.log(gets()[0])",
            Some("console.log prints nothing"),
        ),
        (
            "fox",
            "print(gets()[0]); process.exit()",
            Some("process is not defined"),
        ),
        ("fox", "print(READ)", Some("print is not defined")),
        (
            "fox",
            "function f(l) { return l[0] }",
            Some("DMOJ calls no function"),
        ),
        ("ball", "console.error(1); print(readline())", None),
        ("ball", "console.log(READ)", None),
        ("ball", "print(gets())", Some("gets is not defined")),
    ] {
        let results = judged(puzzle, "a.js", &text.replace("READ", read_all));
        assert_warned(&results, warning.as_slice());
    }
}

#[test]
fn a_failure_on_softuni_names_what_the_site_does_that_may_be_its_cause() {
    if !is_installed("node") {
        return;
    }
    for (text, cause) in [
        (
            "(l) => (l[0] === 'late' ? require('util').format(l[0]) : '')",
            "has no require",
        ),
        (
            "(l) => { if (l[0] === 'late') process.exit(); return '' }",
            "makes process.exit do nothing",
        ),
        (
            "(l) => { console.log(l[0]); return 0 }",
            "prints what the function returns",
        ),
    ] {
        let desk = Desk::new();
        desk.write("cases/a.in", "late\nStop\n").write("a.js", text);
        let ran = desk.run("judge quest --cases cases --time 60 --memory 256M a.js");
        let is_named = ran.stdout.contains(&format!("warning: SoftUni {cause}"));
        assert!(ran.code == 1 && is_named, "{ran:?}");
    }
}

#[test]
fn online_judge_is_defined_only_on_dmoj_and_named_only_after_a_failure() {
    if !is_installed("gcc") {
        return;
    }
    let text = |local: &str| {
        format!(
            "#include <stdio.h>\nint main() {{\n\
             #ifndef ONLINE_JUDGE\n{local};\n#endif\nputchar('a');\n}}"
        )
    };
    assert_warned(&judged("fox", "a.c", &text("return 0")), &[]);
    assert_warned(&judged("ball", "a.c", &text("0")), &[]);
    let source = &judged("quest", "a.c", &text("return 0"))["sources"][0];
    assert_eq!(source["verdict"], "WA");
    let warning = source["warnings"][0].as_str().unwrap();
    assert!(warning.starts_with("SoftUni does not define ONLINE_JUDGE"));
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
        assert_eq!(ran.code, 0);
        assert_eq!(ran.stdout.matches(&format!("\n    {warning}")).count(), 2);
    }
}
