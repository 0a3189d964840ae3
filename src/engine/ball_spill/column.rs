//! The passers, or the receivers, of some rows: on disk, in row order, split into groups by name.

use crate::files::temporary::{Reader, Store, Stream, TemporaryError, Writer};
use crate::solve::support::key::{mix, Hasher};

type Result<T> = std::result::Result<T, TemporaryError>;

/// Sends each name to its group's stream, after the rows since that stream's last one.
pub(super) struct Splitter {
    groups: Vec<(Writer, u64)>,
    hasher: Hasher,
    factor: u64,
}

impl Splitter {
    /// Splitters with the same `groups` and `depth` send a name to the same group.
    pub(super) fn new(store: &Store, groups: usize, depth: u64) -> Self {
        // Mixed anew at each depth, and so unrelated to the bits that a group's index uses.
        let factor = 0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(2 * depth + 1);
        let groups = (0..groups).map(|_| (Writer::new(store), 0)).collect();
        Self { groups, hasher: Hasher::seeded(), factor }
    }

    /// Returns the group. Rows must rise.
    #[inline(always)]
    pub(super) fn add(&mut self, row: u64, name: &[u8]) -> Result<u8> {
        let bits = mix(self.hasher.key(name).hash, self.factor) >> 16 & 0xFFFF_FFFF;
        let group = (bits * self.groups.len() as u64) >> 32;
        let (writer, last_row) = &mut self.groups[group as usize];
        writer.number(row - std::mem::replace(last_row, row))?;
        writer.text(name)?;
        Ok(group as u8)
    }

    pub(super) fn finish(self) -> Result<Vec<Stream>> {
        self.groups.into_iter().map(|(writer, _)| writer.finish()).collect()
    }
}

/// Reads back one group's stream.
pub(super) struct Column {
    reader: Reader,
    row: u64,
}

impl Column {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, row: 0 }
    }

    #[inline(always)]
    pub(super) fn is_done(&self) -> bool {
        self.reader.is_done()
    }

    /// The next row and its name, which is put together in `spare` if it lies in several blocks.
    #[inline(always)]
    pub(super) fn next<'a>(&'a mut self, spare: &'a mut Vec<u8>) -> Result<(u64, &'a [u8])> {
        self.row += self.reader.number()?;
        Ok((self.row, self.reader.text(spare)?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::progress::Progress;

    #[test]
    fn a_name_has_one_group_at_each_depth_and_keeps_its_row() {
        let store = Store::new(64, &Progress::default());
        let name = |row: u64| (row % 100).to_string().repeat(row as usize % 100 + 1).into_bytes();
        let routes = [0, 1].map(|depth| {
            let mut splitter = Splitter::new(&store, 5, depth);
            let route = Vec::from_iter((0..300).map(|row| splitter.add(row, &name(row)).unwrap()));
            let streams = splitter.finish().unwrap().into_iter();
            let mut columns = Vec::from_iter(streams.map(Reader::new).map(Column::new));
            for (row, &group) in (0..).zip(&route) {
                let spare = &mut Vec::new();
                assert_eq!(columns[usize::from(group)].next(spare).unwrap(), (row, &name(row)[..]));
            }
            assert!(columns.iter().all(Column::is_done) && route[..200] == route[100..]);
            route
        });
        assert_ne!(routes[0], routes[1]);
    }
}
