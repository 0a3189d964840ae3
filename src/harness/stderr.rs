//! The few lines of a program's standard error that say what went wrong.

use crate::printable::printable_bytes;
use bstr::ByteSlice;
use regex_lite::Regex;
use std::sync::LazyLock;

/// How many lines are kept at each end of a long text.
const END_LINES: usize = 3;
/// How many lines that name an error are kept from between the two ends.
const MAX_ERROR_LINES: usize = 3;
const MAX_LINE_BYTES: usize = 200;
/// The stack frames that belong to what started the solution.
const OUTER_FRAMES: [&str; 5] = [
    "node:internal",
    "node:vm",
    "host.cjs",
    "FoxenLauncher",
    ".reflect.",
];

static NAMES_AN_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"^[\w.$]*(Error|Exception)\b",
        r"^(Exception in thread|Unhandled exception)",
        r"^thread .* (panicked|has overflowed)",
        r"^(PHP )?Fatal error",
        r"^terminate called",
    ];
    Regex::new(&patterns.join("|")).expect("the patterns are valid")
});

static NAMES_A_MISSING_FILE: LazyLock<Regex> = LazyLock::new(|| {
    let patterns = [
        r"error: (.+): No such file|'(.+)' file not found",
        r"(?:No module named|Cannot find module|Failed opening required) '([^']+)",
        r"(?:symbol: +(?:class|variable) |file not found for module `|CS0(?:103|246): .*? ['`])(\w+)",
    ];
    Regex::new(&patterns.join("|")).expect("the patterns are valid")
});

/// The headers, modules and classes that a compiler or a run says it could not find.
pub(super) fn missing_files(message: &[String]) -> impl Iterator<Item = &str> {
    message.iter().filter_map(|line| missing_file(line))
}

fn missing_file(line: &str) -> Option<&str> {
    let groups = NAMES_A_MISSING_FILE.captures(line)?;
    // The first group is the whole match. Only one other matches, and it holds the name.
    let name = groups.iter().flatten().last()?;
    Some(name.as_str())
}

/// Both ends of `text` and the lines that name an error, with `...` for each gap.
///
/// Rust and Java name the fault first, Python last, and Node between the source and the stack.
pub(super) fn telling_lines(text: &[u8]) -> Vec<String> {
    let mut lines = Vec::from_iter(text.lines().map(shown));
    lines.retain(|line| !is_noise(line.trim()));
    // A gap takes a line too, so leaving out only one would save nothing.
    if lines.len() <= 2 * END_LINES + 1 {
        return lines;
    }

    let middle = END_LINES..lines.len() - END_LINES;
    let mut is_kept = vec![true; lines.len()];
    is_kept[middle.clone()].fill(false);
    let errors = middle.filter(|&at| NAMES_AN_ERROR.is_match(&lines[at]));
    for at in errors.rev().take(MAX_ERROR_LINES) {
        is_kept[at] = true;
        // The next line says where, or why.
        is_kept[at + 1] = true;
    }

    let mut kept = Vec::new();
    for (at, line) in lines.into_iter().enumerate() {
        if is_kept[at] {
            kept.push(line);
        } else if is_kept[at - 1] {
            kept.push("...".into());
        }
    }
    kept
}

fn is_noise(line: &str) -> bool {
    let is_outer_frame =
        line.starts_with("at ") && OUTER_FRAMES.iter().any(|frame| line.contains(frame));
    line.is_empty() || is_outer_frame
}

/// One line of a tool's message, cut short and safe for a terminal.
pub(super) fn shown(line: &[u8]) -> String {
    let start = &line[..line.len().min(MAX_LINE_BYTES)];
    printable_bytes(&start.replace("\t", "    "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_that_names_the_error_is_kept_wherever_it_stands() {
        for error in [
            "TypeError: x is not a function",
            "System.FormatException: no",
            "Exception in thread \"main\" java.lang.NullPointerException",
            "thread 'main' panicked at a.rs:1:1:",
        ] {
            let text = format!("1\n2\n3\n4\n5\n\n{error}\n\tat f\n6\n7\n8\n9\n");
            let kept = [
                "1", "2", "3", "...", error, "    at f", "...", "7", "8", "9",
            ];
            assert_eq!(telling_lines(text.as_bytes()), kept);
        }
    }

    #[test]
    fn a_short_text_is_whole_and_escaped() {
        assert_eq!(telling_lines(b"a\x1B\n\n\xFF\n"), ["a\\u{1b}", "\\xff"]);
    }
}
