//! What it takes to keep `Names` within a memory budget. No submission carries this.

use super::super::pages::Pages;
use super::index::Index;
use super::{Names, ALIGN, HEADER};

impl Names {
    /// The most memory in use after `names` more names with `text` bytes between them.
    pub fn memory_after(&self, names: usize, text: usize) -> usize {
        let records = self.records.len() + text + names * (HEADER + 4 + ALIGN);
        Pages::<u8>::bytes_for(records) + Index::bytes_for(self.capacity_for(names))
    }
}

impl Index {
    /// Forgets every entry and makes room for `entries`, in the same memory if that is enough.
    pub fn reset(&mut self, entries: usize) {
        if entries <= self.capacity() {
            self.buckets.as_flattened_mut().fill(0);
        } else {
            *self = Self::default();
            *self = Self::with_capacity(entries);
        }
    }
}
