//! Source files in each language, as people write and save them.

use crate::judge::first_words;
use crate::judge_sites::assert_warned;
use crate::judge_tools::{run_wrapped, wrap};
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
        let _ = writeln!(
            std::io::stderr(),
            "note: a test is skipped, since {tool} is missing"
        );
    }
    found
}

pub(crate) fn solution(name: &str) -> String {
    std::fs::read_to_string(project_path("tests/solutions").join(name)).unwrap()
}

/// A desk with one case of fox, whose answer needs the whole input.
pub(crate) fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("cases/a.in", "3\nRock\nFox\nRock\n");
    desk
}

/// Judges `text` under an awkward name, and checks that nothing is left behind.
pub(crate) fn judge(ending: &str, options: &str, text: impl AsRef<[u8]>) -> Ran {
    let desk = desk();
    let name = format!("03. My $(try) [1].{ending}");
    desk.write(&format!("mine/{name}"), text);
    let ran = desk.run(&format!(
        "judge fox --cases cases --time 60 {options} 'mine/{name}'"
    ));
    assert_eq!(desk.list("mine"), [name]);
    assert_eq!(desk.list(""), ["cases", "mine"]);
    ran
}

/// `text` must be accepted when it is saved as on Windows. Gives the words for how it was built.
#[track_caller]
pub(crate) fn accept(ending: &str, text: &str) -> String {
    let on_windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let ran = judge(ending, "--memory 256M", on_windows);
    assert!(
        ran.code == 0 && ran.stdout.ends_with("1 of 1 accepted\n"),
        "{text}\n{ran:?}"
    );

    // The first line is `NAME: STYLE (TOOLS)`.
    let first_line = ran.stdout.lines().next().unwrap();
    let (_name, rest) = first_line.split_once(": ").unwrap();
    let (style, _tools) = rest.rsplit_once(" (").unwrap();
    style.into()
}

/// The compiler's message must name the user's file, and have `part`.
#[track_caller]
pub(crate) fn refuse(ending: &str, text: &str, part: &str) {
    let ran = judge(ending, "", text);
    let (row, message) = ran.stdout.split_once('\n').unwrap();
    assert!(ran.code == 1 && row.contains("  CE  "), "{ran:?}");
    assert_contains(message, &format!("mine/03. My $(try) [1].{ending}{part}"));
}

pub(crate) const PYTHON: &str = "\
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
    let undeclared_cp1251 = [b"# \xCA\xE0\xEC\n", PYTHON.as_bytes()].concat();
    assert_eq!(judge("py", "", undeclared_cp1251).code, 0);
    let opening = b"# coding: cp1251\n\xF5\xEE\xE4 = '\xF5'\nassert ord(\xF5\xEE\xE4) == 0x445\n";
    let (_comment, code) = PYTHON.split_once('\n').unwrap();
    let declared_cp1251 = [opening, code.as_bytes()].concat();
    assert_eq!(judge("py", "", declared_cp1251).code, 0);

    refuse("py", "\nprint 'Paper'", "\", line 2");
    assert_contains(&judge("py", "", "[][1]").stdout, "stderr: IndexError");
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
fn java_has_its_output_buffered_for_fox_alone() {
    if !is_installed("javac") {
        return;
    }
    // What is still in a buffer is lost by `halt`, and flushed by `exit` and by a crash.
    let text = |end: &str| {
        format!(
            "class Method {{}}\nclass A {{ public static void main(String[] args) {{\n\
             System.out.println(\"Paper\\nFoxen\\nPaper\");\n{end}; }} }}"
        )
    };
    accept("java", &text("System.exit(args.length)"));
    let crash = judge("java", "", text("Integer.parseInt(\"a\")")).stdout;
    assert!(
        crash.contains("[1].java:4") && !crash.contains("Launcher"),
        "{crash}"
    );
    let desk = desk();
    desk.write("cases/a.out", "Paper\nFoxen\nPaper\n");
    desk.write("a.java", text("Runtime.getRuntime().halt(0)"));
    for (puzzle, code) in [("fox", 1), ("ball", 0)] {
        let ran = desk.run(&format!("judge {puzzle} --cases cases --time 60 a.java"));
        assert_eq!(ran.code, code);
    }
}

#[test]
fn c_has_a_large_stack_and_knows_that_it_is_judged() {
    if !is_installed("gcc") {
        return;
    }
    assert_eq!(accept("c", &solution("fox_stack.c")), "C");
    let old = "#if __STDC_VERSION__ != 201112\n#error\n#endif\ntypedef int bool;\n";
    accept("c", &(old.to_owned() + &solution("fox_stack.c")));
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
    assert_eq!(
        accept("cpp", &format!("int concept;\n{text}")),
        "C++, as C++17"
    );
    let newest = "auto one = []{ if consteval {} return 1uz; };\n\
                  static_assert(__cplusplus > 202002);";
    assert_eq!(accept("cpp", &format!("{newest}\n{text}")), "C++, as C++23");
    refuse("cc", "int main() {\n  cout << 1;\n}", ":2:");
}

const CSHARP: &str = "namespace _03._Fox\n{\n  class Program\n  {\n    static void Main()\n    {\n\
    var words = new List<string> { \"Foxen\", \"Paper\" }; // (a, b) = (b, a)\n\
    int i = 0, j = 1;\n(words[i], words[j]) = (words[j], words[i]);\n\
    for (int n = int.Parse(Console.ReadLine()); n > 0; n--)\n\
    Console.WriteLine(words[Console.ReadLine() == \"Rock\" ? 0 : 1]);\n}}}";

#[test]
fn csharp_on_dotnet() {
    if !is_installed("dotnet") {
        return;
    }
    let modern = "using System;\nfor (int n = int.Parse(Console.ReadLine()!); n > 0; n--)\n  \
        Console.WriteLine(new Move(Console.ReadLine()).Answer);\n\
        record Move(string? Name) {\n  \
        public string Answer => Name switch { \"Rock\" => \"Paper\", _ => \"Foxen\" };\n}";
    assert_eq!(accept("cs", modern), "C#, on .NET, in place of Mono");
    refuse("cs", "\nint a = \"\";", "(2,");
    let crash = judge("cs", "--memory 256M", "\nint.Parse(\"a\");").stdout;
    assert_contains(&crash, "System.FormatException");
    assert_contains(&crash, "[1].cs:line 2");
}

#[test]
fn csharp_is_built_as_its_site_has_it_or_else_with_what_is_installed() {
    if !is_installed("mcs") || !is_installed("dotnet") {
        return;
    }
    let usings = "using System;\nusing System.Collections.Generic;\n";
    let modern = r#"System.Console.WriteLine("Paper\nFoxen\nPaper");"#;
    let mono = "on Mono";
    let dotnet = "on .NET";
    let for_mono = "on .NET, in place of Mono";
    let for_dotnet = "on Mono, in place of .NET";
    let no_usings = Some("adds no using lines");
    let too_new = Some("only C# 7");

    for (puzzle, broken_tool, name, style, warning) in [
        ("fox", "none", "using.cs", mono, None),
        ("fox", "none", "bare.cs", mono, no_usings),
        ("fox", "none", "new.cs", for_mono, too_new),
        ("fox", "mcs", "using.cs", for_mono, None),
        ("fox", "mcs", "bare.cs", for_mono, no_usings),
        ("fox", "mcs", "new.cs", for_mono, too_new),
        ("quest", "none", "bare.cs", dotnet, None),
        ("quest", "dotnet", "bare.cs", for_dotnet, None),
        ("quest", "dotnet", "using.cs", for_dotnet, None),
    ] {
        let desk = desk();
        desk.write("cases/a.out", "Paper\nFoxen\nPaper\n")
            .write("bare.cs", CSHARP)
            .write("using.cs", format!("{usings}{CSHARP}"))
            .write("new.cs", modern);
        wrap(&desk, broken_tool, "echo It is not set up. >&2; exit 145");

        let options = "--cases cases --time 60 --memory 256M --json";
        let results = run_wrapped(&desk, &format!("judge {puzzle} {options} {name}")).json();
        assert_eq!(results["sources"][0]["style"], style, "{results}");
        assert_warned(&results, warning.as_slice());
    }
}

#[test]
fn new_csharp_on_mono_alone_asks_for_the_sdk() {
    if !is_installed("mcs") {
        return;
    }
    let desk = desk();
    desk.write("new.cs", "System.Console.WriteLine();");
    wrap(
        &desk,
        "dotnet",
        "echo No .NET SDKs were found. >&2; exit 145",
    );
    let ran = run_wrapped(&desk, "judge fox --cases cases new.cs");
    assert_contains(&ran.stdout, "install the .NET 8 SDK");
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
    desk.write("broken.py", "(")
        .write("wrong.py", "print(1)")
        .write("right.py", PYTHON);
    let command = "judge fox --cases cases --time 60 broken.py wrong.py right.py";
    let ran = desk.run(command);
    let rows = ran.stdout.lines().filter(|line| !line.starts_with(' '));
    let starts = rows.map(|row| first_words(row, 3));
    assert_eq!(
        Vec::from_iter(starts),
        [
            "broken.py CE does",
            "wrong.py WA 0",
            "right.py AC 1",
            "These cases can",
            "1 of 3"
        ]
    );
    assert_eq!(ran.code, 1);

    let ran = desk.run(&format!("{command} missing.py --json"));
    ran.assert_fails(4, "missing.py: cannot read");
    let results = ran.json();
    let column = |list: &str, field: &str| {
        let rows = results[list].as_array().unwrap();
        Vec::from_iter(rows.iter().map(|row| row[field].to_string()))
    };
    assert_eq!(
        column("sources", "verdict"),
        ["\"CE\"", "\"WA\"", "\"AC\"", "null"]
    );
    assert_eq!(column("cases", "source"), ["\"wrong.py\"", "\"right.py\""]);
}

#[test]
fn what_stands_in_the_way_of_a_build_is_named() {
    let desk = desk();
    desk.write("a.cs", "")
        .write("a.kt", "")
        .write("my file.py", PYTHON);
    for verb in ["judge quest", "hunt quest"] {
        let mut with_no_tools = desk.command(&format!("{verb} a.cs"));
        with_no_tools.env("PATH", desk.path("cases"));
        crate::feed(&mut with_no_tools, b"").assert_fails(4, "apt install mono-mcs");
        desk.run(&format!("{verb} a.kt"))
            .assert_fails(2, "give any other program after --");
        desk.run(&format!("{verb} missing.rs"))
            .assert_fails(4, "missing.rs: cannot read");
        desk.run(&format!("{verb} -- 'my file.py'"))
            .assert_fails(4, &format!("leave out --: foxen {verb} 'my file.py'"));
    }
    let ran = desk.write("a.rs", "fn").run("hunt fox a.rs");
    assert!(
        ran.code == 1 && ran.stdout.starts_with("a.rs  CE "),
        "{ran:?}"
    );
}
