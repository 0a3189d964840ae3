//! The words of one chunk, numbered so that the repeats of a word share one record.
//!
//! A table finds the repeats. It holds only the first different words, since those are the
//! likeliest to be frequent, and it is given up on text that has few repeats. So a word may have
//! several records, which ranking then brings together.

use super::collation;
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::index::{Index, IndexSpace};
use crate::solve::quest::rules::Rules;
use crate::solve::text::hash::Hasher;
use crate::solve::text::record::{record_size, Span, Text, SLACK};

/// A table of this many words stays in the fastest caches.
const MAX_TABLE_WORDS: usize = 4096;
/// A word takes a byte at least, and a blank follows it.
const MIN_WORD_BYTES: usize = 2;
/// A repeat saves about as much as this many look-ups cost.
const LOOK_UPS_PER_REPEAT: usize = 8;
/// So many look-ups show repeats among `MAX_TABLE_WORDS` that are equally frequent.
const FIRST_LOOK_UPS: usize = 1024;

/// The memory of a `Numbering`.
#[derive(Default)]
pub(crate) struct ChunkWords {
    spans: Buffer<Span>,
    table: IndexSpace,
}

pub(crate) struct Numbering<'a> {
    text: &'a [u8],
    /// Where the word of each number lies in `text`.
    spans: &'a mut Buffer<Span>,
    table: Index<'a>,
    hasher: Hasher,
    /// How many more look-ups are worth making.
    look_ups_left: usize,
}

impl ChunkWords {
    pub(crate) fn table_bytes(text_bytes: usize) -> usize {
        Index::bytes_for(table_words(text_bytes) as u64) as usize
    }

    pub(crate) fn numbering<'a>(&'a mut self, text: &'a [u8]) -> Fits<Numbering<'a>> {
        self.spans.clear();
        Ok(Numbering {
            text,
            spans: &mut self.spans,
            table: Index::new(&mut self.table, table_words(text.len()))?,
            hasher: Hasher::random(),
            look_ups_left: FIRST_LOOK_UPS,
        })
    }
}

fn table_words(text_bytes: usize) -> usize {
    MAX_TABLE_WORDS.min(text_bytes.div_ceil(MIN_WORD_BYTES))
}

impl Numbering<'_> {
    /// The number of the word at `span` of the text.
    #[inline(always)]
    pub(crate) fn number(&mut self, span: Span) -> Fits<u32> {
        let next = self.spans.len() as u32;
        if self.look_ups_left > 0 {
            self.look_ups_left -= 1;
            let word = Text::at(self.text, span);
            let hash = self.hasher.hash(word.bytes());
            let is_it = |number: u32| Text::at(self.text, self.spans[number as usize]).is(word);

            if let Some(number) = self.table.find(hash, is_it) {
                self.look_ups_left += LOOK_UPS_PER_REPEAT;
                return Ok(number);
            }
            if self.spans.len() < MAX_TABLE_WORDS {
                self.table.insert(hash, next);
            }
        }

        self.spans.push(span)?;
        Ok(next)
    }

    /// Fills `records` with one for each number.
    pub(crate) fn write_records(self, rules: Rules, records: &mut Buffer<u8>) -> Fits<()> {
        let words = self.spans.iter().map(|&span| Text::at(self.text, span));
        records.clear();
        if rules.dictionary_sort {
            return words
                .into_iter()
                .try_for_each(|word| collation::push_key(word.bytes(), records));
        }

        let bytes: usize = self
            .spans
            .iter()
            .map(|&[_, len]| record_size(len as usize))
            .sum();
        let room = records.lengthen(bytes + SLACK)?;
        let mut end = 0;
        for word in words {
            end += word.write_record(&mut room[end..]);
        }
        records.truncate(end);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many records these words of four bytes get.
    fn records_of(words: impl Iterator<Item = u32>) -> usize {
        let text = Vec::from_iter(words.flat_map(u32::to_le_bytes));
        let mut space = ChunkWords::default();
        let mut numbering = space.numbering(&text).unwrap();
        let spans = (0..text.len() as u32).step_by(4).map(|start| [start, 4]);
        let numbers = Vec::from_iter(spans.map(|span| numbering.number(span).unwrap()));

        let mut records = Buffer::default();
        numbering
            .write_records(Rules::default(), &mut records)
            .unwrap();
        let records = Vec::from_iter(records.chunks(5));
        let spelled = numbers
            .iter()
            .flat_map(|&number| &records[number as usize][1..]);
        assert!(spelled.eq(&text));
        records.len()
    }

    #[test]
    fn repeats_share_a_record_unless_they_are_rare() {
        assert_eq!(records_of((0..9000).map(|at| at % 700)), 700);
        assert_eq!(records_of((0..20_000).map(|at| at % 2 * at)), 10_001);
        assert_eq!(records_of((0..9000).map(|at| at % 8000)), 9000);
    }
}
