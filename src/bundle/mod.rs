//! A solver as one file that an online judge compiles.
//!
//! `build.rs` makes each puzzle's modules from the source, with `select`. Only the `main` around
//! them is written here, since it carries the rules.

#[cfg(test)]
mod select;

use crate::puzzle::Puzzle;
use crate::Rules;

pub(crate) fn bundle(puzzle: Puzzle, rules: Rules) -> String {
    let modules = match puzzle {
        Puzzle::Fox => include_str!(concat!(env!("OUT_DIR"), "/fox.rs")),
        Puzzle::Ball => include_str!(concat!(env!("OUT_DIR"), "/ball.rs")),
        Puzzle::Quest => include_str!(concat!(env!("OUT_DIR"), "/quest.rs")),
    };
    // A site's limit counts characters, so indents become tabs and paths are as short as may be.
    let with_main = with_main(puzzle, rules, modules).replace("crate::solve::", "crate::");
    with_main.replace("    ", "\t").replace("pub(crate) ", "pub ").replace("pub(super) ", "pub ")
}

fn with_main(puzzle: Puzzle, rules: Rules, modules: &str) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let blocks = "    let blocks = store::blocks::InMemory::default();\n";
    let (flag, setup, arguments) = match puzzle {
        Puzzle::Fox => (String::new(), String::new(), ", fox::kernel::Kernel::fastest()"),
        Puzzle::Ball => (String::new(), blocks.into(), ", &blocks"),
        Puzzle::Quest => {
            let value = Rules { skip_unknown: true, ..rules };
            let setup = format!("{blocks}    let rules = quest::rules::{value:?};\n");
            (format!(" --rule {rules}"), setup, ", &blocks, rules")
        }
    };
    format!(
        r#"// Made by `foxen bundle {puzzle}{flag}` (foxen {version}, MIT licence).
// Build with `rustc --edition 2021 -O`, on Rust 1.90 or later.

// Three puzzles share these modules.
#![allow(unused, unexpected_cfgs)]
{modules}fn main() {{
    use io::{{error::Error, lines::Lines}};
    use std::io::{{stderr, stdin, stdout, ErrorKind, Read, Write}};

{setup}    let (mut source, mut warn): (&mut dyn Read, _) = (&mut stdin().lock(), drop);
    let (mut lines, mut sink) = (Lines::new(&mut source, &mut warn), stdout().lock());
    match {puzzle}::solve(&mut lines, &mut sink, &host::Alone{arguments}) {{
        Ok(()) => {{}}
        Err(Error::Write(error)) if error.kind() == ErrorKind::BrokenPipe => {{}}
        Err(error) => {{
            let _ = writeln!(stderr(), "{{error}}");
            std::process::exit(if matches!(error, Error::Invalid {{ .. }}) {{ 1 }} else {{ 4 }});
        }}
    }}
}}
"#
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bundle_fits_and_uses_only_std() {
        let all = "dictionary-sort,append-at-length,no-negative-delete,skip-unknown";
        // DMOJ's limit and CodinGame's. quest's site offers no Rust.
        for (puzzle, most) in Puzzle::ALL.into_iter().zip([65_536, 100_000, usize::MAX]) {
            for rules in [Rules::default(), all.parse().unwrap()] {
                let source = bundle(puzzle, rules);
                assert!(source.len() <= most && source.is_ascii(), "{puzzle}: {}", source.len());
                for word in ["memchr::", "bstr::", "thread::", "std::env", "#[test]"] {
                    assert!(!source.contains(word), "{puzzle} has {word}");
                }
            }
        }
    }

    #[test]
    fn a_bundle_keeps_its_comments_and_no_other_puzzle() {
        for (puzzle, other) in Puzzle::ALL.into_iter().zip(["mod ball", "mod quest", "mod fox"]) {
            let source = bundle(puzzle, Rules::default());
            assert!(source.contains("// SAFETY: ") && !source.contains(other), "{puzzle}");
        }
    }
}
