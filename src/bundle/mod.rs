//! A solver as one file that an online judge compiles.
//!
//! `build.rs` makes each puzzle's modules from the source, with `select`, and for a long one `prune`
//! and `compact`. Only the `main` around them is written here, since it carries the rules.

#[cfg(test)]
mod compact;
#[cfg(test)]
mod prune;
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
    format!("{}\n{modules}", preamble(puzzle, rules))
}

fn preamble(puzzle: Puzzle, rules: Rules) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let (flag, setup, argument) = match puzzle {
        Puzzle::Quest => (
            format!(" --rule {rules}"),
            format!(
                "    let rules = solve::quest::rules::{:?};\n",
                Rules { skip_unknown: true, ..rules }
            ),
            ", rules",
        ),
        _ => Default::default(),
    };
    format!(
        r#"//! Made by `foxen bundle {puzzle}{flag}` (foxen {version}, MIT licence).
//! Build with `rustc --edition 2021 -O`, on Rust 1.90 or later.

// Three puzzles share these modules.
#![allow(unused)]

use solve::io::{{error::Error, lines::Lines, output::Output}};
use std::io::{{stderr, stdin, stdout, ErrorKind, Write}};

fn main() {{
{setup}    match solve::{puzzle}::solve(&mut Lines::new(&mut stdin().lock()), &mut Output::new(&mut stdout().lock()){argument}) {{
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
        // DMOJ takes 65,536 characters. quest's keeps room to grow.
        for (puzzle, most) in Puzzle::ALL.into_iter().zip([65_536, 65_536, 58_000]) {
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
    fn fox_keeps_its_comments_and_no_other_puzzle() {
        let source = bundle(Puzzle::Fox, Rules::default());
        assert!(source.contains("// SAFETY: ") && !source.contains("mod quest"));
    }
}
