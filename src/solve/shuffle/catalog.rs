//! Where each section of each block lies.
//!
//! It is a table with a row for each chunk and a column for each part, which is written by row and
//! read by column. At any size only its last *band* of rows is in memory. The others are stored,
//! each with its columns one after another.

use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::locks::{read, write};
use crate::solve::memory::{Memory, Purpose, Reservation};
use crate::solve::pile::Pile;
use std::ops::Range;
use std::sync::RwLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    Questions,
    Facts,
}

impl Lane {
    pub(crate) const BOTH: [Self; 2] = [Self::Questions, Self::Facts];
}

/// One part's items from one chunk: its questions, and then its facts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Section {
    offset: u64,
    bytes: [u32; 2],
    counts: [u32; 2],
}

/// A section as plain data: its offset, its bytes and its counts.
type Entry = [u64; 3];

impl Section {
    pub(super) fn new(offset: u64, bytes: [u32; 2], counts: [u32; 2]) -> Self {
        Self {
            offset,
            bytes,
            counts,
        }
    }

    /// One that has no facts.
    pub(crate) fn of_questions(offset: u64, bytes: u32, count: u32) -> Self {
        Self::new(offset, [bytes, 0], [count, 0])
    }

    /// The same, in a block that starts `distance` further on.
    pub(super) fn moved_by(self, distance: u64) -> Self {
        Self {
            offset: self.offset.wrapping_add(distance),
            ..self
        }
    }

    /// Without the items of `lane`.
    pub(super) fn without(mut self, lane: Lane) -> Self {
        if lane == Lane::Questions {
            self.offset = self.range_of(Lane::Facts).start;
        }
        self.bytes[lane as usize] = 0;
        self.counts[lane as usize] = 0;
        self
    }

    pub(super) fn offset(self) -> u64 {
        self.offset
    }

    pub(super) fn len(self) -> usize {
        self.bytes(Lane::Questions) + self.bytes(Lane::Facts)
    }

    pub(super) fn bytes(self, lane: Lane) -> usize {
        self.bytes[lane as usize] as usize
    }

    pub(crate) fn count(self, lane: Lane) -> usize {
        self.counts[lane as usize] as usize
    }

    pub(super) fn range_of(self, lane: Lane) -> Range<u64> {
        let start = match lane {
            Lane::Questions => self.offset,
            Lane::Facts => self.offset + self.bytes(Lane::Questions) as u64,
        };
        start..start + self.bytes(lane) as u64
    }

    fn to_entry(self) -> Entry {
        let [bytes, counts] = [self.bytes, self.counts].map(bytemuck::cast);
        [self.offset, bytes, counts]
    }

    fn from_entry([offset, bytes, counts]: Entry) -> Self {
        Self::new(offset, bytemuck::cast(bytes), bytemuck::cast(counts))
    }
}

pub(super) struct Catalog<'a> {
    columns: usize,
    band_rows: usize,
    full_bands: Pile<'a>,
    last_band: RwLock<LastBand>,
    _reservation: Reservation<'a>,
}

struct LastBand {
    entries: Buffer<Entry>,
    /// Those of all the bands.
    rows: usize,
}

impl<'a> Catalog<'a> {
    pub(super) fn new(memory: &'a Memory<'a>, columns: usize) -> Result<Self> {
        let row_bytes = columns * size_of::<Entry>();
        let band_rows = memory.plan().band_chunks(row_bytes);
        let reservation = memory.reserve(Purpose::Work, band_rows * row_bytes)?;
        let last_band = LastBand {
            entries: Buffer::zeroed(band_rows * columns)?,
            rows: 0,
        };
        Ok(Self {
            columns,
            band_rows,
            full_bands: Pile::new(memory),
            last_band: last_band.into(),
            _reservation: reservation,
        })
    }

    pub(super) fn rows(&self) -> usize {
        read(&self.last_band).rows
    }

    pub(super) fn band_rows(&self) -> usize {
        self.band_rows
    }

    pub(super) fn push(&self, row: &[Section]) -> Result<()> {
        assert_eq!(row.len(), self.columns);
        let LastBand { entries, rows } = &mut *write(&self.last_band);
        for (column, section) in entries.chunks_exact_mut(self.band_rows).zip(row) {
            column[*rows % self.band_rows] = section.to_entry();
        }
        *rows += 1;

        if rows.is_multiple_of(self.band_rows) {
            let band: &[u8] = bytemuck::cast_slice(entries);
            self.full_bands.admit(band.len() as u64)?;
            self.full_bands.append(band)?;
        }
        Ok(())
    }

    /// The sections of `column`, from the first row to the last.
    pub(super) fn column(&self, column: usize) -> Column<'_> {
        assert!(column < self.columns);
        Column {
            catalog: self,
            column,
            next_band: 0,
            band: Vec::new().into_iter(),
        }
    }

    /// The entries of `column` in one band. Past the last row there are none.
    fn entries(&self, column: usize, band: usize) -> Result<Vec<Entry>> {
        let last_band = read(&self.last_band);
        let rows = last_band.rows.saturating_sub(band * self.band_rows);
        if rows < self.band_rows {
            return Ok(last_band.entries[column * self.band_rows..][..rows].to_vec());
        }

        let mut entries = vec![Entry::default(); self.band_rows];
        let room: &mut [u8] = bytemuck::cast_slice_mut(&mut entries);
        let runs_before = band as u64 * self.columns as u64 + column as u64;
        self.full_bands
            .read(runs_before * room.len() as u64, room)?;
        Ok(entries)
    }
}

pub(super) struct Column<'a> {
    catalog: &'a Catalog<'a>,
    column: usize,
    next_band: usize,
    band: std::vec::IntoIter<Entry>,
}

impl Iterator for Column<'_> {
    type Item = Result<Section>;

    fn next(&mut self) -> Option<Result<Section>> {
        if self.band.len() == 0 {
            match self.catalog.entries(self.column, self.next_band) {
                Ok(entries) => self.band = entries.into_iter(),
                Err(error) => return Some(Err(error)),
            }
            self.next_band += 1;
        }
        self.band.next().map(Section::from_entry).map(Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::budget::Budget;

    #[test]
    fn rows_come_back_as_columns_from_full_bands_and_from_the_last() {
        let memory = Memory::new(Budget::scaled_down(100_000), None, &drop);
        let catalog = Catalog::new(&memory, 3).unwrap();
        let section = |row, column| Section::new(1 << 40 | u64::from(row), [column, 7], [8, row]);

        for rows in 1..=3 * catalog.band_rows() as u32 {
            let row = [0, 1, 2].map(|column| section(rows - 1, column));
            catalog.push(&row).unwrap();

            let found = catalog.column(2).map(Result::unwrap);
            assert!(found.eq((0..rows).map(|row| section(row, 2))));
        }
    }
}
