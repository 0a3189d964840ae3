//! Source files in each language, as people write and save them.

use crate::support::forms::utf16;
use crate::support::{assert_contains, project_path};
use crate::{Desk, Ran};
use std::io::Write;
use std::process::Command;

/// Whether `tool` is there. The note goes past the test runner's capture, so that it is seen.
pub(crate) fn is_installed(tool: &str) -> bool {
    let found = Command::new(tool).arg("--version").output().is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "CI installs {tool}");
        let _ = writeln!(std::io::stderr(), "note: a test is skipped, since {tool} is missing");
    }
    found
}

pub(crate) fn solution(name: &str) -> String {
    std::fs::read_to_string(project_path("tests/solutions").join(name)).unwrap()
}

/// With one case of fox, whose answer needs the whole input.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("cases/a.in", "3\nRock\nFox\nRock\n");
    desk
}

/// Judges `text` under an awkward name, and checks that nothing is left behind.
fn judge(ending: &str, options: &str, text: impl AsRef<[u8]>) -> Ran {
    let (desk, name) = (desk(), format!("03. My $(try) [1].{ending}"));
    desk.write(&format!("mine/{name}"), text);
    let ran = desk.run(&format!("judge fox --cases cases --time 60 {options} 'mine/{name}'"));
    assert_eq!(desk.list("mine"), [name]);
    assert_eq!(desk.list(""), ["cases", "mine"]);
    ran
}

/// Saved as on Windows. Gives the line that says how it was taken.
#[track_caller]
fn accept(ending: &str, text: &str) -> String {
    let ran = judge(ending, "--memory 256M", format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
    assert!(ran.code == 0 && ran.stdout.ends_with("1 of 1 accepted\n"), "{text}\n{ran:?}");
    ran.stdout.lines().next().unwrap().split_once(": ").unwrap().1.into()
}

/// The compiler's message must name the user's file, and have `part`.
#[track_caller]
fn refuse(ending: &str, text: &str, part: &str) {
    let ran = judge(ending, "", text);
    let (row, message) = ran.stdout.split_once('\n').unwrap();
    assert!(ran.code == 1 && row.contains("  CE  "), "{ran:?}");
    assert_contains(message, &format!("mine/03. My $(try) [1].{ending}{part}"));
}

const PYTHON: &str = "\
# Камък, ножица
for _ in range(int(input())):
    print('Paper' if input() == 'Rock' else 'Foxen')
";

#[test]
fn python() {
    if !is_installed("python3") {
        return;
    }
    assert_eq!(accept("py", PYTHON), "Python");
    accept(
        "PY",
        "import sys\ndef main():\n    for m in sys.stdin.read().split()[1:]:\n        \
         print({'Rock': 'Paper', 'Fox': 'Foxen'}[m])\n    exit()\n\
         if __name__ == '__main__':\n    main()",
    );
    assert_eq!(judge("py", "", utf16(PYTHON, u16::to_le_bytes)).code, 0);
    assert_eq!(judge("py", "", [b"# \xCA\xE0\xEC\n", PYTHON.as_bytes()].concat()).code, 0);
    refuse("py", "\nprint 'Paper'", "\", line 2");
    assert_contains(&judge("py", "", "[][1]").stdout, "stderr: IndexError");
}

/// `BEAT` stands for the answer to the move `m`, and `ALL` for the answer to `lines`.
fn javascript(text: &str) -> String {
    text.replace("ALL", "lines.slice(1).map((m) => BEAT).join('\\n')")
        .replace("BEAT", "(m === 'Rock' ? 'Paper' : 'Foxen')")
}

#[test]
fn javascript_that_reads_for_itself() {
    if !is_installed("node") {
        return;
    }
    for text in [
        "const lines = require('fs').readFileSync(0, 'utf8').trim().split('\\n');\nconsole.log(ALL)",
        "function solve(lines) { console.log(ALL) }\nconst got = [];\n\
         require('readline').createInterface({ input: process.stdin })\n\
         .on('line', (line) => got.push(line)).on('close', () => solve(got));",
        "import fs from 'fs';\nconst lines = fs.readFileSync(0, 'utf8').trim().split('\\n');\n\
         console.log(ALL)",
        "#!/usr/bin/env node\nconst all = require('fs').readFileSync(0, 'utf8').split('\\n');\n\
         const readline = () => all.shift();\nif (require.main === module)\n\
         for (let n = +readline(); n--; ) { const m = readline(); console.log(BEAT) }",
    ] {
        assert_eq!(accept("js", &javascript(text)), "JavaScript, reading standard input");
    }
    for (reader, text) in [
        ("readline", "for (let n = +readline(); n--; ) { const m = readline(); print(BEAT) }"),
        (
            "readline",
            "// Not process.stdin.\nfunction beat(m) { return BEAT }\nconst n = readline();\n\
             console.error(n);\nfor (let i = 0; i < n; i++) console.log(beat(readline()));",
        ),
        ("gets", "for (let n = +gets(); n--; ) { const m = gets(); print(BEAT) }"),
    ] {
        let style = format!("JavaScript, calling {reader}() for each line");
        assert_eq!(accept("js", &javascript(text)), style);
    }
}

#[test]
fn javascript_that_is_one_function() {
    if !is_installed("node") {
        return;
    }
    for text in [
        "function f(lines) {\n  console.log(ALL)\n}\nf(['1', 'Fox'])\nf([\n'1',\n'Rock', ''])",
        "/* Don't call readline() { */\nfunction f(lines) { return ALL; };\n\
         let result = f(['1', 'Fox']);\nconsole.log(result);\nconsole.log('---');\n\
         result = f(['0']);\nconsole.log(result);",
        "const f = lines => ALL\nconst sample = ['1', 'Fox']\nconsole.log(f(sample))",
        "'use strict';\nlet f = (lines = []) => {\n  console.log(ALL);\n};\n\
         [['1', 'Fox']].forEach(f);\nmodule.exports = f;",
        "const WINS = { Rock: 'Paper', Fox: 'Foxen' };\n\
         function beat(move) { /* longer than the function that calls it */ return WINS[move] }\n\
         function f([, ...moves]) { moves.forEach((m) => console.log(beat(m))) }\nf(['1', 'Fox']);",
        "f(['1', 'Fox']);\nfunction f(lines) { console.log(`${ALL}`.replace(/[}'\"]/g, '')) }",
        "function f(lines) { console.log(ALL) }\n\
         function old(lines) { console.log('an attempt that no sample calls any more', ALL) }\n\
         // old(['1', 'Fox']);\nf(['1', 'Fox']);",
        "function f(lines) { console.log(lines.slice(1).map(beat).join('\\n')) }\n\
         function beat(m) { if (m === 'Rock') { return 'Paper'; } else { return 'Foxen'; } }",
        "export default async function f(lines) { return ALL }",
    ] {
        let style = accept("js", &javascript(text));
        assert_eq!(style, "JavaScript, as the function f, called with the lines", "{text}");
    }
    for text in ["(lines) => ALL", "(function (lines) { console.log(ALL) })(['1', 'Fox']);"] {
        assert_contains(&accept("js", &javascript(text)), "called with the lines");
    }
}

#[test]
fn javascript_errors_keep_their_name_and_line() {
    if !is_installed("node") {
        return;
    }
    refuse("js", "function f(lines) {\n  let 1;\n}", ":2");
    let crash = judge("js", "--memory 256M", "f([]);\nfunction f(lines) {\n  lines.nope();\n}");
    assert_contains(&crash.stdout, "stderr: TypeError: lines.nope is not a function");
    assert_contains(&crash.stdout, "[1].js:3");
}

#[test]
fn the_solutions_of_the_javascript_judges_pass_every_case() {
    if !is_installed("node") {
        return;
    }
    for (puzzle, name) in [("ball", "ball_readline.js"), ("quest", "quest_function.js")] {
        let ran = Desk::new()
            .write(name, solution(name))
            .run(&format!("judge {puzzle} --time 60 --memory 256M {name}"));
        assert!(ran.code == 0 && !ran.stdout.contains("whitespace"), "{ran:?}");
    }
}

#[test]
fn java_is_limited_in_its_heap() {
    if !is_installed("javac") {
        return;
    }
    let ran = judge("java", "--memory 16M --json", solution("fox_scanner.java"));
    assert!(ran.code == 0 && ran.json()["cases"][0]["peak_bytes"].as_u64() > Some(16 << 20));
    let hoard = "class A { public static void main(String[] a) { var b = new byte[20 << 20]; } }";
    assert_contains(&judge("java", "--memory 16M", hoard).stdout, " MLE ");
    refuse("java", "public class A {\n  int a = \"\";\n}", ":2: error");
    desk()
        .run("judge fox --cases cases --memory 8M -- java -version")
        .assert_fails(1, "DMOJ limits only its heap");
}

#[test]
fn c_has_a_large_stack_and_knows_that_it_is_judged() {
    if !is_installed("gcc") {
        return;
    }
    assert_eq!(accept("c", &solution("fox_stack.c")), "C");
    refuse("c", "int main() {\n  return }", ":2:");
}

#[test]
fn cpp() {
    if !is_installed("g++") {
        return;
    }
    let text = "#include <cstdio>\nint main() {\n  char m[9];\n  std::scanf(\"%*d\");\n  \
                auto beat = [&] { return *m == 'R' ? \"Paper\" : \"Foxen\"; };\n  \
                while (std::scanf(\"%8s\", m) == 1) std::puts(beat());\n}";
    assert_eq!(accept("cpp", text), "C++");
    refuse("cc", "int main() {\n  cout << 1;\n}", ":2:");
}

#[test]
fn csharp_old_and_new() {
    if !is_installed("mcs") {
        return;
    }
    let classic = "using System;\nnamespace _03._Fox\n{\n  class Program\n  {\n    \
                   static void Main()\n    {\n      \
                   for (int n = int.Parse(Console.ReadLine()); n > 0; n--)\n        \
                   Console.WriteLine(Console.ReadLine() == \"Rock\" ? \"Paper\" : \"Foxen\");\n\
                   }}}";
    assert_eq!(accept("cs", classic), "C#");
    accept(
        "cs",
        "var words = \"Foxen Paper\".Split(\" \").ToList();\n\
         (words[0], words[1]) = (words[1], words[0]);\n\
         for (int n = int.Parse(Console.ReadLine()!); n > 0; n--)\n  \
         Console.WriteLine(words[Place(Console.ReadLine())]);\n\
         static int Place(string? move) => move == \"Rock\" ? 0 : 1;",
    );
    refuse("cs", "\nint a = \"\";", "(2,");
}

#[test]
fn php() {
    if !is_installed("php") {
        return;
    }
    for (opening, read) in [("<?php", "readline()"), ("<?", "trim(fgets(STDIN))")] {
        let text = format!(
            "{opening}\n$unused = $undefined;\nfor ($n = intval({read}); $n--; )\n  \
             echo {read} == 'Rock' ? 'Paper' : 'Foxen', PHP_EOL;\n?>\n"
        );
        assert_eq!(accept("php", &text), "PHP");
    }
    refuse("php", "<?php\necho (;", " on line 2");
}

#[test]
fn rust() {
    let text = "fn main() {\n  for m in std::io::stdin().lines().skip(1).flatten() {\n    \
                println!(\"{}\", if m == \"Rock\" { \"Paper\" } else { \"Foxen\" });\n  }\n}";
    assert_eq!(accept("rs", text), "Rust");
    refuse("rs", "fn main() {\n  nope();\n}", ":2:");
}

#[test]
fn several_sources_get_a_row_each_whatever_becomes_of_the_others() {
    if !is_installed("python3") {
        return;
    }
    let desk = desk();
    desk.write("broken.py", "(").write("wrong.py", "print(1)").write("right.py", PYTHON);
    let command = "judge fox --cases cases --time 60 broken.py wrong.py right.py";
    let ran = desk.run(command);
    let rows = ran.stdout.lines().filter(|line| !line.starts_with(' '));
    let starts = rows.map(|row| Vec::from_iter(row.split_whitespace().take(3)).join(" "));
    assert_eq!(
        Vec::from_iter(starts),
        ["broken.py CE does", "wrong.py WA 0", "right.py AC 1", "1 of 3"]
    );
    assert_eq!(ran.code, 1);

    let ran = desk.run(&format!("{command} missing.py --json"));
    ran.assert_fails(4, "missing.py: cannot read");
    let column = |list: &str, field: &str| {
        let json = ran.json();
        Vec::from_iter(json[list].as_array().unwrap().iter().map(|row| row[field].to_string()))
    };
    assert_eq!(column("sources", "verdict"), ["\"CE\"", "\"WA\"", "\"AC\"", "null"]);
    assert_eq!(column("cases", "source"), ["\"wrong.py\"", "\"right.py\""]);
}

#[test]
fn what_stands_in_the_way_of_a_build_is_named() {
    let desk = desk();
    desk.write("a.cs", "").write("a.kt", "").write("my file.py", PYTHON);
    for verb in ["judge quest", "hunt quest"] {
        crate::feed(desk.command(&format!("{verb} a.cs")).env("PATH", desk.path("cases")), b"")
            .assert_fails(4, "apt install mono-mcs");
        desk.run(&format!("{verb} a.kt")).assert_fails(2, "give any other program after --");
        desk.run(&format!("{verb} missing.rs")).assert_fails(4, "missing.rs: cannot read");
        desk.run(&format!("{verb} -- 'my file.py'"))
            .assert_fails(4, &format!("leave out --: foxen {verb} 'my file.py'"));
    }
    let ran = desk.write("a.rs", "fn").run("hunt fox a.rs");
    assert!(ran.code == 1 && ran.stdout.starts_with("a.rs  CE "), "{ran:?}");
}
