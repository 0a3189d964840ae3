//! Java and C# as words and marks, which is enough to find their classes.

use regex_lite::{Match, Regex};
use std::sync::LazyLock;

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let comments = r"//[^\r\n]*|/\*(?s:.*?)\*/";
    let literals = r#""""(?s:.*?)"""|@"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    let word = r"[\w$\u{80}-\u{10FFFF}]+";
    Regex::new(&format!(r"{comments}|{literals}|{word}|\S")).expect("the pattern is valid")
});

/// Each word, literal and mark of `source`, and no comment.
pub(super) fn tokens(source: &str) -> Vec<Match<'_>> {
    let is_comment = |text: &str| text.starts_with("//") || text.starts_with("/*");
    PIECE
        .find_iter(source)
        .filter(|piece| !is_comment(piece.as_str()))
        .collect()
}
