//! Any bytes decode alike however reads are cut, and every saved form decodes to its text.
#![no_main]

use foxen_fuzz::cuts_and_input;
use foxen_fuzz::forms::{bzip2, gzip, utf16, xz, zstd};
use foxen_fuzz::properties::Cut;
use std::io::Read;

/// A few bytes of zstd can stand for gigabytes.
const MOST: u64 = 1 << 20;

fn decode(source: impl Read) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    let decoded = foxen::internal::decoded(source).ok()?;
    decoded
        .take(MOST)
        .read_to_end(&mut text)
        .ok()
        .filter(|&count| (count as u64) < MOST)?;
    Some(text)
}

/// A binary format is known by as much of its start as has arrived, so cuts may hide it.
fn is_binary(source: impl Read) -> bool {
    foxen::internal::decoded(source).is_err_and(|error| error.to_string().contains("expected text"))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((cuts, input)) = cuts_and_input(data) else {
        return;
    };
    let (in_pieces, whole) = (decode(Cut::new(input, &cuts)), decode(input));
    assert!(in_pieces == whole || is_binary(input) || is_binary(Cut::new(input, &cuts)));

    // A first line of blanks, as long as any signature, keeps what follows from being one.
    let text = " ".repeat(1024) + &String::from_utf8_lossy(input);
    let (first, second) = text.as_bytes().split_at((1024 + cuts[1]).min(text.len()));
    let (saved, mark) = match cuts[2] % 6 {
        0 => ([gzip(first), gzip(second), vec![0; cuts[0]]].concat(), ""),
        1 => ([zstd(first), zstd(second)].concat(), ""),
        2 => ([xz(first), xz(second)].concat(), ""),
        3 => ([bzip2(first), bzip2(second)].concat(), ""),
        4 => (utf16(&text, u16::to_le_bytes), "\u{FEFF}"),
        _ => (gzip(&utf16(&text, u16::to_be_bytes)), "\u{FEFF}"),
    };
    let expected = mark.to_owned() + &text.replace('\u{A0}', " ");
    assert_eq!(decode(Cut::new(&saved, &cuts)), Some(expected.into_bytes()));
});
