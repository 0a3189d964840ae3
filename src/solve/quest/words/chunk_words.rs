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

#[derive(Default)]
pub(crate) struct ChunkWords {
    /// Where each word lies in the chunk's text. `number` leaves only one span for each number.
    spans: Buffer<Span>,
    table: IndexSpace,
}

impl ChunkWords {
    pub(crate) fn table_bytes(text_bytes: usize) -> usize {
        Index::bytes_for(MAX_TABLE_WORDS.min(text_bytes / MIN_WORD_BYTES) as u64) as usize
    }

    /// For the caller to fill.
    pub(crate) fn spans(&mut self) -> &mut Buffer<Span> {
        &mut self.spans
    }

    /// Fills `numbers` with one for each span of `text`, and `records` with one for each number.
    /// Returns whether any word repeats another. If not, the numbers count up from 0.
    pub(crate) fn number(
        &mut self,
        rules: Rules,
        text: &[u8],
        numbers: &mut Buffer<u32>,
        records: &mut Buffer<u8>,
    ) -> Fits<bool> {
        numbers.reset(self.spans.len())?;
        let table = Index::new(&mut self.table, MAX_TABLE_WORDS.min(self.spans.len()))?;
        let count = number_repeats_alike(text, &mut self.spans, table, numbers);
        self.spans.truncate(count);

        records.clear();
        if rules.dictionary_sort {
            for &span in self.spans.iter() {
                collation::push_key(Text::at(text, span).bytes(), records)?;
            }
        } else {
            write_records(text, &self.spans, records)?;
        }
        Ok(count < numbers.len())
    }
}

/// Fills `numbers`, and moves the span of each number to that place. Returns how many there are.
fn number_repeats_alike(
    text: &[u8],
    spans: &mut [Span],
    mut table: Index,
    numbers: &mut [u32],
) -> usize {
    let hasher = Hasher::random();
    let mut max_look_ups = FIRST_LOOK_UPS;
    let mut seen = 0;
    let mut count = 0;

    while seen < spans.len().min(max_look_ups) {
        let word = Text::at(text, spans[seen]);
        let hash = hasher.hash(word.bytes());
        let is_it = |number: u32| Text::at(text, spans[number as usize]).equals(word);

        if let Some(number) = table.find(hash, is_it) {
            numbers[seen] = number;
            max_look_ups += LOOK_UPS_PER_REPEAT;
        } else {
            if count < MAX_TABLE_WORDS {
                table.insert(hash, count as u32);
            }
            numbers[seen] = count as u32;
            spans[count] = spans[seen];
            count += 1;
        }
        seen += 1;
    }

    // The table has stopped paying for itself, so each word that is left gets a number of its own.
    spans.copy_within(seen.., count);
    for (number, next) in numbers[seen..].iter_mut().zip(count as u32..) {
        *number = next;
    }
    count + spans.len() - seen
}

fn write_records(text: &[u8], spans: &[Span], records: &mut Buffer<u8>) -> Fits<()> {
    let bytes: usize = spans
        .iter()
        .map(|&[_, len]| record_size(len as usize))
        .sum();
    let room = records.lengthen(bytes + SLACK)?;
    let mut end = 0;
    for &span in spans {
        end += Text::at(text, span).write_record(&mut room[end..]);
    }
    records.truncate(end);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many records these words of four bytes get.
    fn records_of(words: impl Iterator<Item = u32>) -> usize {
        let text = Vec::from_iter(words.flat_map(u32::to_le_bytes));
        let mut words = ChunkWords::default();
        for start in (0..text.len() as u32).step_by(4) {
            words.spans().push([start, 4]).unwrap();
        }

        let mut numbers = Buffer::default();
        let mut records = Buffer::default();
        words
            .number(Rules::default(), &text, &mut numbers, &mut records)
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
