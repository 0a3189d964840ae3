//! Records on their way to a splitter.

use super::column::{Kind, Splitter};
use super::scatter::{Partition, Scatter};
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::text::record::span_of;
use crate::solve::text::record::Span;

#[derive(Default)]
pub(crate) struct Batch {
    pub records: Buffer<u8>,
    /// Those of `records[..listed]`.
    keys: Buffer<Span>,
    values: Buffer<Span>,
    listed: usize,
    scatter: Scatter,
}

impl Batch {
    /// Lists the records that have been added since the last call, and returns their number.
    pub(super) fn list(&mut self, kind: Kind) -> Result<u64> {
        let (mut rest, had) = (&self.records[self.listed..], self.keys.len());
        while !rest.is_empty() {
            let (key, value) = kind.take(&mut rest);
            self.keys.push(span_of(key.bytes(), &self.records))?;
            if let Some(value) = value {
                self.values.push(span_of(value.bytes(), &self.records))?;
            }
        }
        self.listed = self.records.len();
        Ok((self.keys.len() - had) as u64)
    }

    /// Moves the records to `splitter`.
    pub(crate) fn send(
        &mut self,
        kind: Kind,
        by: &Partition,
        splitter: &mut Splitter,
    ) -> Result<()> {
        self.list(kind)?;
        self.scatter
            .fill(by, &self.records, &self.keys, &self.values)?;
        self.records.clear();
        self.keys.clear();
        self.values.clear();
        self.listed = 0;
        splitter.add(&self.scatter)
    }
}
