//! `dictionary-sort`, as collation keys whose byte order is that order. Nothing else knows of it.
//!
//! A word's key is the place of each of its bytes in the dictionary, without its case; then, if
//! there are capitals, a 0 and one bit for each byte that marks them.

use crate::solve::buffer::Buffer;
use crate::solve::buffer::Fits;
use crate::solve::text::record::Span;

/// Printable ASCII as JavaScript's `localeCompare` orders it in English, without letter case.
const DICTIONARY: &[u8] = b"_-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

/// The place of each byte, from 1, and the byte at each place. Bytes not listed come last, by value.
static TABLES: [[u8; 256]; 2] = {
    let (mut places, mut bytes, mut place, mut at) = ([0; 256], [0; 256], 0, 0);
    while at < DICTIONARY.len() + 256 {
        let byte = if at < DICTIONARY.len() {
            DICTIONARY[at]
        } else {
            (at - DICTIONARY.len()) as u8
        };
        if places[byte as usize] == 0 {
            place += 1;
            (
                places[byte as usize],
                places[byte.to_ascii_uppercase() as usize],
            ) = (place, place);
            bytes[place as usize] = byte;
        }
        at += 1;
    }
    [places, bytes]
};

/// Makes the keys of the `words` of `text`, and points `words` at them.
pub(crate) fn make_keys(text: &[u8], words: &mut [Span], keys: &mut Buffer<u8>) -> Fits<()> {
    keys.clear();
    for span in words {
        let (word, start) = (&text[span[0] as usize..][..span[1] as usize], keys.len());
        let places = keys.lengthen(word.len())?.iter_mut().zip(word);
        places.for_each(|(place, &byte)| *place = TABLES[0][usize::from(byte)]);
        if word
            .iter()
            .fold(false, |any, byte| any | byte.is_ascii_uppercase())
        {
            let mark = |marks, (byte, at): (&u8, u8)| {
                marks | u8::from(byte.is_ascii_uppercase()) << (7 - at)
            };
            keys.push(0)?;
            word.chunks(8)
                .try_for_each(|eight| keys.push(eight.iter().zip(0..).fold(0, mark)))?;
        }
        *span = [start as u32, (keys.len() - start) as u32];
    }
    Ok(())
}

/// Writes the word that has `key`, and returns its length.
pub(crate) fn write_word(key: &[u8], room: &mut [u8]) -> usize {
    let (places, marks) = key.split_at(key.iter().position(|&at| at == 0).unwrap_or(key.len()));
    let word = &mut room[..places.len()];
    word.iter_mut()
        .zip(places)
        .for_each(|(byte, &place)| *byte = TABLES[1][usize::from(place)]);
    for (eight, marks) in word.chunks_mut(8).zip(marks.iter().skip(1)) {
        eight
            .iter_mut()
            .zip(0..)
            .for_each(|(byte, at)| *byte ^= (marks << at & 0x80) >> 2);
    }
    places.len()
}

#[cfg(test)]
mod tests {
    use super::*;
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
        let folded =
            |word: &[u8]| Vec::from_iter(word.iter().map(|&byte| TABLES[0][usize::from(byte)]));
        words.sort_by(|a, b| folded(a).cmp(&folded(b)).then(b.cmp(a)));
        words.dedup();
        let keys = Vec::from_iter(words.iter().map(|word| {
            let (mut key, mut spelled) = (Buffer::default(), [0; 20]);
            make_keys(word, &mut [[0, word.len() as u32]], &mut key).unwrap();
            let length = write_word(&key, &mut spelled);
            assert_eq!(spelled[..length], *word);
            key.to_vec()
        }));
        assert!(keys.is_sorted_by(|a, b| a < b));
    }
}
