//! The number of rows, which opens the input.

use super::line::Line;
use std::io;
use std::io::BufRead;

/// This many lines such as `Sample Input` may stand above the count.
const MAX_TITLES: usize = 5;
const COUNT: &str = "a count of rows";

pub(super) fn read_count(
    input: &mut impl BufRead,
    line: &mut Line,
    is_row: fn(&[u8]) -> bool,
) -> io::Result<u64> {
    line.advance(input, COUNT)?;
    for _ in 0..MAX_TITLES {
        if line.text()[0].is_ascii_digit() || is_row(line.text()) {
            break;
        }
        line.advance(input, COUNT)?;
    }

    let digits = String::from_utf8_lossy(line.text());
    digits.parse().map_err(|_| line.expected(COUNT))
}
