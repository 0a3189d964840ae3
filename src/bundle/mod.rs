//! A solver as one file that an online judge compiles.
//!
//! The programs are ordinary source files, in `programs`. A bundle is one of them, followed by its
//! modules. They share one namespace there, so a program's names must all differ, and each import
//! from std needs a line of its own.

use crate::puzzle::Puzzle;
use crate::Rules;
use std::collections::BTreeSet;

const LINE: &str = include_str!("programs/line.rs");
const COUNT: &str = include_str!("programs/count.rs");
const FOX: &[&str] = &[include_str!("programs/fox.rs"), COUNT, LINE];
const BALL: &[&str] = &[include_str!("programs/ball.rs"), COUNT, LINE];
const QUEST: &[&str] = &[
    include_str!("programs/quest.rs"),
    include_str!("programs/commands.rs"),
    include_str!("programs/ranking.rs"),
    include_str!("programs/order.rs"),
    include_str!("programs/words.rs"),
    include_str!("programs/list.rs"),
    include_str!("programs/homes.rs"),
    LINE,
];

pub(crate) fn bundle(puzzle: Puzzle, rules: Rules) -> String {
    let (program, option) = match puzzle {
        Puzzle::Fox => (join(FOX), String::new()),
        Puzzle::Ball => (join(BALL), String::new()),
        Puzzle::Quest => (with_rules(join(QUEST), rules), format!(" --rule {rules}")),
    };

    let version = env!("CARGO_PKG_VERSION");
    format!(
        "// Made by `foxen bundle {puzzle}{option}` (foxen {version}, MIT licence).\n\
         // Build with `rustc --edition 2021 -O`, on Rust 1.90 or later.\n\n\
         {program}\n"
    )
}

/// Joins `files` without their tests. The imports from std go below the first file's head.
fn join(files: &[&str]) -> String {
    let mut imports = BTreeSet::new();
    let mut paragraphs = Vec::new();
    for file in files {
        // Git may have checked the file out with CRLF.
        let file = file.replace("\r\n", "\n");
        let code = file.split("#[cfg(test)]").next().unwrap_or_default();

        for paragraph in code.trim_end().split("\n\n") {
            if paragraph.starts_with("use ") {
                let from_std = paragraph
                    .lines()
                    .filter(|line| line.starts_with("use std::"));
                imports.extend(from_std.map(|line| line.trim_end_matches(';').to_owned()));
            } else if !paragraph.starts_with("mod ") {
                paragraphs.push(outside_its_module(paragraph));
            }
        }
    }

    paragraphs.insert(1, Vec::from_iter(imports).join(";\n") + ";");
    paragraphs.join("\n\n")
}

fn outside_its_module(code: &str) -> String {
    code.replace("//!", "//")
        .replace("pub(crate) ", "")
        .replace("pub(super) ", "")
}

/// Sets the fields of quest's `RULES`. It always skips unknown lines.
fn with_rules(mut program: String, rules: Rules) -> String {
    for (field, value) in [
        ("dictionary_sort", rules.dictionary_sort),
        ("append_at_length", rules.append_at_length),
        ("no_negative_delete", rules.no_negative_delete),
    ] {
        program = program.replacen(&format!("{field}: false"), &format!("{field}: {value}"), 1);
    }
    program
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_joined_under_one_list_of_imports() {
        let main =
            "//! Head.\n\nmod part;\n\nuse self::part::f;\nuse std::io::Read;\n\nfn main() {}\n";
        let part = "//! Part.\r\n\r\nuse std::io;\r\nuse std::io::Read;\r\n\r\n\
                    pub(super) fn f() {}\r\n\r\n#[cfg(test)]\r\nmod tests {}\r\n";
        let expected = "// Head.\n\nuse std::io;\nuse std::io::Read;\n\nfn main() {}\n\n\
                        // Part.\n\nfn f() {}";
        assert_eq!(join(&[main, part]), expected);
    }

    #[test]
    fn every_bundle_is_short_and_plain() {
        // A little above their sizes, so that growth is a choice.
        for (puzzle, max_bytes) in Puzzle::ALL.into_iter().zip([6_000, 9_000, 27_000]) {
            let source = bundle(puzzle, Rules::default());
            assert!(source.len() <= max_bytes, "{puzzle}: {}", source.len());
            assert!(source.is_ascii());
            for word in ["unsafe", "thread", "std::env", "cfg(", "allow(", "mod "] {
                assert!(!source.contains(word), "{puzzle} has {word}");
            }
        }
    }
}
