//! The number of rows, which opens the input.

use super::line::Line;
use std::io;
use std::io::BufRead;

/// This many lines such as `Sample Input` may stand above the count.
const MAX_TITLES: usize = 5;
const WANTED_COUNT: &str = "a count of rows";

pub(super) fn read_count(
    input: &mut impl BufRead,
    line: &mut Line,
    is_row: fn(&[u8]) -> bool,
) -> io::Result<u64> {
    for _ in 0..=MAX_TITLES {
        line.advance(input, WANTED_COUNT)?;
        let text = line.text();
        if text[0].is_ascii_digit() {
            let count = String::from_utf8_lossy(text).parse();
            return count.map_err(|_| line.expected(WANTED_COUNT));
        }
        // A NUL or a CR shows that the input is not in lines of text.
        if is_row(text) || text.contains(&0) || text.contains(&b'\r') {
            break;
        }
    }
    Err(line.expected(WANTED_COUNT))
}
