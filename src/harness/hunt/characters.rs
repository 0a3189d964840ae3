//! Words that hold every printable ASCII character between them.

/// A pattern may match brackets only in pairs, or only around a number as in a format string.
const PAIRED: [&str; 8] = ["(A)", "[B]", "{C}", "<D>", "()", "[]", "{}", "{0}"];
/// These words are short enough for a small buffer.
const LETTERS_AND_DIGITS: [&str; 8] = [
    "ABCDEFGHI",
    "JKLMNOPQR",
    "STUVWXYZ",
    "Aabcdefgh",
    "Aijklmnop",
    "Aqrstuvwx",
    "Ayz01234",
    "A56789",
];

/// The words all differ, and none starts in lower case, so they are valid names too. Each
/// punctuation mark stands at the start of a word, inside it, at its end and alone.
pub(super) fn words() -> Vec<String> {
    let marks = ('!'..='~').filter(char::is_ascii_punctuation);
    let marked = marks.flat_map(|mark| [format!("{mark}A{mark}B{mark}"), mark.into()]);
    let others = PAIRED.into_iter().chain(LETTERS_AND_DIGITS);
    marked.chain(others.map(String::from)).collect()
}
