//! Any bytes decode alike however reads are cut, and every saved form decodes to its text.
#![no_main]

use foxen_fuzz::cuts_and_input;
use foxen_fuzz::forms::{gzip, utf16, zstd};
use foxen_fuzz::properties::Cut;
use std::io::{BufReader, Read};

/// A few bytes of zstd can stand for gigabytes.
const MOST: u64 = 1 << 20;

fn decode(source: impl Read) -> Option<Vec<u8>> {
    let mut text = Vec::new();
    let decoded = BufReader::new(foxen::internal::decoded(source).ok()?);
    decoded.take(MOST).read_to_end(&mut text).ok().filter(|&count| (count as u64) < MOST)?;
    Some(text)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((cuts, input)) = cuts_and_input(data) else { return };
    assert_eq!(decode(Cut::new(input, &cuts)), decode(input));

    let text = String::from_utf8_lossy(input);
    let (first, second) = text.as_bytes().split_at(cuts[1].min(text.len()));
    let (saved, mark) = match cuts[2] % 4 {
        0 => ([gzip(first), gzip(second)].concat(), ""),
        1 => ([zstd(first), zstd(second)].concat(), ""),
        2 => (utf16(&text, u16::to_le_bytes), "\u{FEFF}"),
        _ => (gzip(&utf16(&text, u16::to_be_bytes)), "\u{FEFF}"),
    };
    let expected = mark.to_owned() + &text.replace('\u{A0}', " ");
    assert_eq!(decode(Cut::new(&saved, &cuts)), Some(expected.into_bytes()));
});
