//! The records of one part, found by key.

use super::answers::Answers;
use super::column::{read_section, Kind, Part};
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::index::{Index, IndexSpace};
use crate::solve::storage::stream::Stream;
use crate::solve::text::hash::Hasher;
use crate::solve::text::record::Text;

/// How many bytes of keys are read at a time.
const BATCH_BYTES: usize = 1 << 12;

#[derive(Default)]
pub(crate) struct Table {
    pairs: Buffer<u8>,
    index_space: IndexSpace,
}

impl Table {
    /// About the memory that a table of `part` takes.
    pub(crate) fn bytes_for(part: &Part) -> u64 {
        part.records.len() + Index::bytes_for(part.count)
    }

    /// Adds the value of each of `keys` to `answers`. Each key has one of the `pairs`.
    pub(super) fn look_up(
        &mut self,
        keys: &Stream,
        pairs: &Part,
        answers: &mut Answers,
    ) -> Result<()> {
        self.pairs.reset(pairs.records.len() as usize)?;
        self.pairs.clear();
        let mut reader = pairs.records.reader();
        while !reader.is_done() {
            reader.frame(&mut self.pairs)?;
        }

        let hasher = Hasher::random();
        let mut index = Index::new(&mut self.index_space, pairs.count as usize)?;
        let all = &self.pairs[..];
        let mut rest = all;
        while !rest.is_empty() {
            let place = (all.len() - rest.len()) as u32;
            let (key, _) = Kind::Pairs.take(&mut rest);
            index.insert(hasher.hash(key.bytes()), place);
        }

        let mut reader = keys.reader();
        let mut batch = Buffer::default();
        while !reader.is_done() {
            batch.clear();
            let has_ended = read_section(&mut reader, &mut batch, BATCH_BYTES)?;
            let mut rest = &batch[..];
            while !rest.is_empty() {
                let key = Text::take(&mut rest);
                let has_key = |place: u32| Text::take(&mut &all[place as usize..]).is(key);
                let place = index.find(hasher.hash(key.bytes()), has_key);

                let mut pair = &all[place.expect("each key has a pair") as usize..];
                Text::take(&mut pair);
                answers.push(Text::take(&mut pair))?;
            }
            if has_ended {
                answers.end_section()?;
            }
        }
        Ok(())
    }
}
