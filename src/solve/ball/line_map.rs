//! The line of each row, which only an error needs.
//!
//! For each chunk it stores the number of the first line, the number of rows, and a frame with a
//! bit set for each blank line among them. In a tidy input those frames are empty.

use crate::solve::buffer::{Buffer, Fits};
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::stream::{Stream, Writer};
use std::ops::Range;

const WORD_BITS: u64 = u64::BITS as u64;

/// The blank lines of one chunk, whose lines are numbered from 0.
#[derive(Default)]
pub(super) struct BlankLines {
    /// It ends with the last word that is not 0.
    bits: Buffer<u64>,
}

impl BlankLines {
    pub(super) fn clear(&mut self) {
        self.bits.clear();
    }

    #[cold]
    pub(super) fn add(&mut self, lines: Range<u64>) -> Fits<()> {
        let words = lines.end.div_ceil(WORD_BITS) as usize;
        self.bits.lengthen(words - self.bits.len())?.fill(0);
        for line in lines {
            self.bits[(line / WORD_BITS) as usize] |= 1 << (line % WORD_BITS);
        }
        Ok(())
    }

    fn has(&self, line: u64) -> bool {
        let word = self.bits.get((line / WORD_BITS) as usize);
        word.is_some_and(|word| word >> (line % WORD_BITS) & 1 == 1)
    }

    fn line_of(&self, row: u64) -> u64 {
        let mut lines_of_rows = (0..).filter(|&line| !self.has(line));
        lines_of_rows.nth(row as usize).expect("they never end")
    }
}

pub(super) struct LineMapWriter<'a>(Writer<'a>);

impl<'a> LineMapWriter<'a> {
    pub(super) fn new(memory: &'a Memory<'a>) -> Self {
        Self(Writer::new(memory))
    }

    pub(super) fn add(&mut self, first_line: u64, rows: u64, blank: &BlankLines) -> Result<()> {
        self.0.write(&first_line.to_le_bytes())?;
        self.0.write(&rows.to_le_bytes())?;
        self.0.frame(&blank.bits)
    }

    pub(super) fn finish(self) -> Result<LineMap<'a>> {
        Ok(LineMap(self.0.finish()?))
    }
}

pub(super) struct LineMap<'a>(Stream<'a>);

impl LineMap<'_> {
    /// Rows are counted from 0.
    pub(super) fn line_of(&self, mut row: u64) -> Result<u64> {
        let mut reader = self.0.reader();
        let mut blank = BlankLines::default();
        loop {
            let first_line = u64::from_le_bytes(reader.array()?);
            let rows = u64::from_le_bytes(reader.array()?);
            blank.clear();
            reader.frame(&mut blank.bits)?;

            if row < rows {
                return Ok(first_line + blank.line_of(row));
            }
            row -= rows;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::budget::Budget;

    #[test]
    fn a_row_is_found_past_blank_lines_and_chunks_with_no_rows() {
        let memory = Memory::new(Budget::UNLIMITED, None, &drop);
        let mut writer = LineMapWriter::new(&memory);
        let mut blank = BlankLines::default();
        writer.add(2, 2, &blank).unwrap();
        writer.add(4, 0, &blank).unwrap();
        blank.add(0..1).unwrap();
        blank.add(2..130).unwrap();
        writer.add(1000, 3, &blank).unwrap();

        let map = writer.finish().unwrap();
        let lines = [0, 1, 2, 3, 4].map(|row| map.line_of(row).unwrap());
        assert_eq!(lines, [2, 3, 1001, 1130, 1131]);
    }
}
