//! Two answers of any size in files, compared as `judge` compares them.

use crate::harness::compare::{compare, Difference};
use memmap2::Mmap;
use std::fs::File;
use std::io::{self, BufRead, BufReader};

/// Where `actual` first differs from `expected`, in more than spacing. Both must be temporary
/// files that nothing writes to any more.
pub(super) fn difference(expected: &File, actual: &File) -> io::Result<Option<Difference>> {
    if are_identical(BufReader::new(expected), BufReader::new(actual))? {
        return Ok(None);
    }

    // They are mapped, so that the system can drop the pages of an answer larger than memory.
    // SAFETY: only foxen writes to these files, in a temporary folder of its own, and it has finished.
    let (expected, actual) = unsafe { (Mmap::map(expected)?, Mmap::map(actual)?) };
    Ok(compare(&expected, &actual))
}

fn are_identical(mut a: impl BufRead, mut b: impl BufRead) -> io::Result<bool> {
    loop {
        let left = a.fill_buf()?;
        let right = b.fill_buf()?;
        let count = left.len().min(right.len());
        if count == 0 || left[..count] != right[..count] {
            return Ok(left.is_empty() && right.is_empty());
        }
        a.consume(count);
        b.consume(count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{Seek, Write};

    fn file_with(text: &str) -> File {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.rewind().unwrap();
        file
    }

    #[test]
    fn a_difference_is_placed_however_far_in_it_lies() {
        let place = |expected: &str, actual: &str| {
            let found = difference(&file_with(expected), &file_with(actual)).unwrap();
            found.map(|found| (found.line(), found.token()))
        };
        let rows = "a b\n".repeat(50_000);
        let spaced = "a  b\r\n".repeat(50_000);

        assert_eq!(place(&rows, &rows), None);
        assert_eq!(place(&rows, &spaced), None);
        assert_eq!(place("\n", ""), None);
        assert_eq!(place(&rows, ""), Some((1, 1)));
        assert_eq!(
            place(&(rows + "c d\n"), &(spaced + "c e")),
            Some((50_001, 2))
        );
    }
}
