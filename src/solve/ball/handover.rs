//! What a circle offers the spill to disk and a second thread. No submission carries this.

use super::super::{
    names::{NameId, BATCH},
    pages::Pages,
};
use super::circle::Circle;
use super::rows::Pass;

impl Circle {
    /// Whether `batch` can be added within `memory` bytes.
    pub fn has_room(&self, batch: &[Pass], memory: usize) -> bool {
        let text = batch.iter().map(|pass| pass.passer.text.len() + pass.receiver.text.len());
        let needed = self.people.names.memory_after(2 * batch.len(), text.sum())
            + Pages::<[NameId; 2]>::bytes_for(self.rows.len() + BATCH)
            + Pages::<[u64; 2]>::bytes_for(self.jumps.len() + BATCH);
        needed <= memory && !self.people.names.is_full()
    }

    /// The rows in runs of `length`, for `write_rows`.
    pub fn runs(&self, length: usize) -> impl Iterator<Item = &[[NameId; 2]]> {
        self.rows.chunks(length)
    }

    /// Each row so far: its line, its passer and its receiver.
    pub fn passes(&self) -> impl Iterator<Item = (u64, &[u8], &[u8])> {
        let names = &self.people.names;
        self.numbered_rows().map(|(line, [from, to])| (line, names.text(from), names.text(to)))
    }
}
