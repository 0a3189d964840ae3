//! Joins a solver's source files into one that an online judge compiles.

mod tighten;

use crate::puzzle::{Puzzle, Rule};
use crate::Rules;

/// DMOJ's limit, the lowest among the judges that offer Rust.
pub const MAX_CHARACTERS: usize = 65_536;

/// A module's path under `solve`, and its text.
type Source = (&'static str, &'static str);

macro_rules! sources {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../solve/", $path, ".rs")))),*] };
}

/// The one module that differs from the command's: a judge has no memchr or bstr.
const BYTES: Source = ("bytes", include_str!("../solve/bytes_std.rs"));
const COMMON: &[Source] = sources!("error" "key" "lines" "output" "simd" "text");
const COUNTED: &[Source] = sources!("count" "moves" "phrase");
const NAMED: &[Source] = sources!("names/mod" "names/index" "pages");
const FOX: &[Source] = sources!("fox/mod" "fox/avx2" "fox/kernel" "fox/portable");
const BALL: &[Source] = sources!("ball/mod" "ball/circle" "ball/people" "ball/rows");
const QUEST: &[Source] = sources!(
    "quest/mod" "quest/command" "quest/guides" "quest/homes" "quest/leaf" "quest/list" "quest/order"
    "quest/rebuild" "quest/rules" "quest/sort" "quest/tree" "quest/word_list"
);

pub fn bundle(puzzle: Puzzle, rules: Rules) -> String {
    let sources = match puzzle {
        Puzzle::Fox => [FOX, COUNTED, COMMON, &[BYTES]].concat(),
        Puzzle::Ball => [BALL, COUNTED, NAMED, COMMON, &[BYTES]].concat(),
        Puzzle::Quest => [QUEST, NAMED, COMMON, &[BYTES]].concat(),
    };
    let mut modules = String::new();
    for &(path, text) in &sources {
        let name = path.strip_suffix("/mod").unwrap_or(path);
        if !name.contains('/') {
            modules += &format!("\nmod {name} {{\n{}}}\n", with_children(name, text, &sources));
        }
    }
    let preamble = preamble(puzzle, rules);
    if preamble.len() + modules.len() > MAX_CHARACTERS {
        modules = tighten::tighten(&modules, sources.iter().map(|source| source.0));
    }
    preamble + &modules
}

/// `text` with each `mod child;` of the module `parent` written out in its place, or left out if
/// a submission has no use for it.
fn with_children(parent: &str, text: &str, sources: &[Source]) -> String {
    let expand = |line: &str| {
        let declaration = line.strip_suffix(';')?;
        let child = declaration.trim_start_matches("pub ").strip_prefix("mod ")?;
        let source = sources.iter().find(|(path, _)| *path == format!("{parent}/{child}"));
        Some(source.map_or_else(String::new, |(_, text)| format!("{declaration} {{\n{text}}}\n\n")))
    };
    text.lines().map(|line| expand(line).unwrap_or_else(|| format!("{line}\n"))).collect()
}

fn preamble(puzzle: Puzzle, rules: Rules) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let (flag, setup, argument) = match puzzle {
        Puzzle::Quest => (
            format!(" --rule {}", Rule::spell(rules)),
            format!("    let rules = quest::rules::{:?};\n", Rules { skip_unknown: true, ..rules }),
            ", rules",
        ),
        _ => Default::default(),
    };
    format!(
        r#"//! Made by `foxen bundle {puzzle}{flag}` (foxen {version}, MIT licence).
//! Build with `rustc --edition 2021 -O`, on Rust 1.90 or later.

// The modules are shared by three puzzles, and each uses only a part.
#![allow(dead_code, unused_imports)]

use std::io::{{stderr, stdin, stdout, ErrorKind, Write}};

fn main() {{
    let (mut source, mut sink) = (stdin().lock(), stdout().lock());
    let (mut lines, mut output) = (lines::Lines::new(&mut source), output::Output::new(&mut sink));
{setup}    match {puzzle}::solve(&mut lines, &mut output{argument}) {{
        Ok(()) => {{}}
        Err(error::Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => {{}}
        Err(error) => {{
            let _ = writeln!(stderr(), "{{error}}");
            std::process::exit(if matches!(error, error::Error::Invalid {{ .. }}) {{ 1 }} else {{ 4 }});
        }}
    }}
}}
"#
    )
}
