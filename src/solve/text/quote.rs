//! Users' text, made fit for a message.

use bstr::ByteSlice;

/// How many characters a long text keeps at its start and at its end.
const HEAD_CHARS: usize = 44;
const TAIL_CHARS: usize = 16;
/// A middle of up to this many bytes is kept, since dots in its place would save little.
const MAX_KEPT_MIDDLE_BYTES: usize = 8;

/// `text` in quotes and escaped. A long one loses its middle: names may differ only at the end.
pub(crate) fn quote(text: &[u8]) -> String {
    match head_and_tail(text) {
        Some((head, tail)) => format!("\"{}...{}\"", escape(head), escape(tail)),
        None => format!("\"{}\"", escape(text)),
    }
}

/// None if `text` is short enough to be shown whole.
fn head_and_tail(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (head_end, ..) = text.char_indices().nth(HEAD_CHARS)?;
    let (tail_start, ..) = text.char_indices().nth_back(TAIL_CHARS - 1)?;
    if tail_start <= head_end + MAX_KEPT_MIDDLE_BYTES {
        return None;
    }
    Some((&text[..head_end], &text[tail_start..]))
}

/// `text` with double quotes, invisible characters and stray bytes spelled out.
pub(crate) fn escape(text: &[u8]) -> String {
    let mut escaped = String::new();
    for chunk in ByteSlice::utf8_chunks(text) {
        // `escape_debug` would escape apostrophes too, so it gets only the text between them.
        for (number, between) in chunk.valid().split('\'').enumerate() {
            if number > 0 {
                escaped.push('\'');
            }
            escaped.extend(between.escape_debug());
        }
        escaped.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    escaped
}
