//! `dictionary-sort`, as collation keys whose byte order is that order. Nothing else knows of it.
//!
//! A word's key is the place of each of its bytes in the dictionary, without its case. If it has
//! capitals, a 0 follows, and then one bit for each byte that marks them.
//!
//! ```text
//! ab    43 44
//! aB    43 44 0 0b0100_0000
//! ```

use crate::solve::buffer::{Buffer, Fits};
use crate::solve::text::record::{record_size, write_header};
use memchr::memchr;

/// Printable ASCII as JavaScript's `localeCompare` orders it in English, without letter case.
const DICTIONARY: &[u8] = b"_-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/// It ends the places, and is below them all.
const END_OF_PLACES: u8 = 0;
const MARKS_PER_BYTE: usize = u8::BITS as usize;
/// The mark of the first byte among those.
const FIRST_MARK: u8 = 0x80;

struct Tables {
    /// From 1 on. Bytes that the dictionary does not list come last, by value.
    place_of_byte: [u8; 256],
    /// A letter is in lower case here.
    byte_at_place: [u8; 256],
}

static TABLES: Tables = {
    let mut tables = Tables {
        place_of_byte: [END_OF_PLACES; 256],
        byte_at_place: [0; 256],
    };
    let mut place = END_OF_PLACES;
    let mut at = 0;

    while at < DICTIONARY.len() + 256 {
        let byte = match at.checked_sub(DICTIONARY.len()) {
            None => DICTIONARY[at],
            Some(value) => value as u8,
        };
        if tables.place_of_byte[byte as usize] == END_OF_PLACES {
            place += 1;
            tables.place_of_byte[byte as usize] = place;
            tables.place_of_byte[byte.to_ascii_uppercase() as usize] = place;
            tables.byte_at_place[place as usize] = byte;
        }
        at += 1;
    }
    tables
};

/// The length of the key of a word of `len` bytes that has capitals.
pub(crate) const fn max_key_len(len: usize) -> usize {
    len + 1 + len.div_ceil(MARKS_PER_BYTE)
}

/// Adds the key of `word` to `records`.
pub(super) fn push_key(word: &[u8], records: &mut Buffer<u8>) -> Fits<()> {
    // With no early exit, this takes many bytes at once.
    let has_capitals = word
        .iter()
        .fold(false, |any, byte| any | byte.is_ascii_uppercase());
    let len = if has_capitals {
        max_key_len(word.len())
    } else {
        word.len()
    };

    let key = write_header(len, records.lengthen(record_size(len))?);
    let (places, after_places) = key.split_at_mut(word.len());
    for (place, &byte) in places.iter_mut().zip(word) {
        *place = TABLES.place_of_byte[usize::from(byte)];
    }

    if let [end, all_marks @ ..] = after_places {
        *end = END_OF_PLACES;
        for (marks, bytes) in all_marks.iter_mut().zip(word.chunks(MARKS_PER_BYTE)) {
            *marks = 0;
            for (at, byte) in bytes.iter().enumerate() {
                *marks |= (FIRST_MARK >> at) * u8::from(byte.is_ascii_uppercase());
            }
        }
    }
    Ok(())
}

/// Writes the word that has `key`, and returns its length.
pub(super) fn write_word(key: &[u8], room: &mut [u8]) -> usize {
    let len = memchr(END_OF_PLACES, key).unwrap_or(key.len());
    let word = &mut room[..len];
    for (byte, &place) in word.iter_mut().zip(key) {
        *byte = TABLES.byte_at_place[usize::from(place)];
    }

    let all_marks = key.iter().skip(len + 1);
    for (bytes, marks) in word.chunks_mut(MARKS_PER_BYTE).zip(all_marks) {
        for (at, byte) in bytes.iter_mut().enumerate() {
            let is_capital = marks & FIRST_MARK >> at != 0;
            *byte -= (b'a' - b'A') * u8::from(is_capital);
        }
    }
    len
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::text::record::Text;
    use crate::workload::random::Random;

    #[test]
    fn keys_sort_as_a_dictionary_and_give_their_words_back() {
        let mut random = Random::new(1);
        let mut words = Vec::from_iter((0..=255).map(|byte| vec![byte]));
        for letters in [&b"aA"[..], b"aAbB_\0\xFF"].repeat(500) {
            words.push(
                (0..=random.index(19))
                    .map(|_| random.pick(letters))
                    .collect(),
            );
        }
        let place = |&byte: &u8| TABLES.place_of_byte[usize::from(byte)];
        let folded = |word: &[u8]| Vec::from_iter(word.iter().map(place));
        words.sort_by(|a, b| folded(a).cmp(&folded(b)).then(b.cmp(a)));
        words.dedup();

        let keys = Vec::from_iter(words.iter().map(|word| key_of(word)));
        assert!(keys.is_sorted_by(|a, b| a < b));
        for (word, key) in words.iter().zip(&keys) {
            let mut spelled = [0; 20];
            let len = write_word(key, &mut spelled);
            assert_eq!(spelled[..len], *word);
        }
        assert_eq!(key_of(b"aB"), [43, 44, 0, 0b0100_0000]);
    }

    fn key_of(word: &[u8]) -> Vec<u8> {
        let mut record = Buffer::default();
        push_key(word, &mut record).unwrap();
        Text::take(&mut &record[..]).bytes().to_vec()
    }
}
