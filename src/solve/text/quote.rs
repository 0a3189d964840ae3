//! Users' text, made fit for a message.

use bstr::ByteSlice;

/// `text` in quotes and escaped. A long one loses its middle: names may differ only at the end.
pub(crate) fn quote(text: &[u8]) -> String {
    let head_end = text.char_indices().nth(44).map(|(start, ..)| start);
    let tail_start = text.char_indices().nth_back(15).map(|(start, ..)| start);
    match head_end
        .zip(tail_start)
        .filter(|(head_end, tail_start)| head_end + 8 < *tail_start)
    {
        Some((head, tail)) => format!("\"{}...{}\"", escape(&text[..head]), escape(&text[tail..])),
        None => format!("\"{}\"", escape(text)),
    }
}

/// `text` with quotes, invisible characters and stray bytes spelled out.
pub(crate) fn escape(text: &[u8]) -> String {
    let mut escaped = String::new();
    for chunk in ByteSlice::utf8_chunks(text) {
        escaped.extend(
            chunk
                .valid()
                .split('\'')
                .flat_map(|part| part.escape_debug().chain(['\''])),
        );
        escaped.pop();
        escaped.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    escaped
}
