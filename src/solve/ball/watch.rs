//! What ends the reading early: rows that repeat, or more of them than there is room for.

use super::flaw::Findings;
use crate::solve::host::Host;
use crate::solve::io::error::{Error, Result};
use crate::solve::join::column::{Part, Splitter};
use crate::solve::store::Store;

/// Repeats are looked for until one in this many of the expected rows has come.
const STILL_DUE: u64 = 16;

pub(super) struct Watch<'a> {
    pub store: &'a Store<'a>,
    pub expected: u64,
    /// The rows in a part at which it is next checked for a repeat.
    pub next_check: u64,
}

impl Watch<'_> {
    /// Checks the largest part whenever it has grown fourfold, if it is out of proportion or the
    /// input is far from over. That costs little, and ends an endless run of rows that repeat: a
    /// few of them swell their parts, and many of them show in every part.
    pub(super) fn sees_a_repeat(
        &mut self,
        both: [&mut Splitter; 2],
        host: &impl Host,
    ) -> Result<bool> {
        let [passers, receivers] = both.map(|column| &mut column.parts);
        let count: u64 = passers.iter().map(|(_, count)| count).sum();
        // With no disk, an input that fits `--memory` goes on, though the join holds each name once
        // more than the input does. The solver's own memory is about four fifths of `--memory`.
        if let Some(cause) = self.store.blocks().lack_of_disk() {
            let records: u64 = passers.iter().map(|(writer, _)| writer.len()).sum();
            if 2 * records + 16 * count > host.memory() as u64 / 4 * 5 {
                return Err(Error::Write(cause));
            }
        }
        let counts = passers.iter().zip(&*receivers).map(|(a, b)| a.1.max(b.1));
        let (largest, at) = counts.zip(0..).max().unwrap_or_default();
        let is_swollen = largest > 2 * count / passers.len() as u64 + 64;
        if largest < self.next_check || !(is_swollen || self.expected / STILL_DUE > count) {
            return Ok(false);
        }
        self.next_check = 4 * largest;
        let [a, b] = [&mut passers[at], &mut receivers[at]].map(|(writer, count)| {
            writer.so_far().map(|records| Part {
                records,
                count: *count,
            })
        });
        let memory = (host.room() / 2).clamp(8 * self.store.block(), 1 << 30);
        Ok(Findings::of_part(self.store, memory, [&a?, &b?], 0)?.has_repeat())
    }
}
