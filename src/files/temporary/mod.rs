//! Any number of byte streams in unnamed temporary files, which vanish however foxen ends.
//!
//! A stream is written once and then read, a block at a time. Its blocks lie in a chain of extents,
//! and each starts with the place of the next extent, so that a disk can fetch that one early.
//! An extent is used again once it has been read for the last time.

mod error;
mod file;
mod reader;
mod store;
mod writer;

pub(crate) use self::error::TemporaryError;
pub(crate) use self::reader::{Reader, Stream};
pub(crate) use self::store::Store;
pub(crate) use self::writer::Writer;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::progress::Progress;
    use crate::workload::random::Random;

    /// Writes `count` items to each of five streams in turn, and reads them back in turn.
    fn round_trip(store: &Store, random: &mut Random, count: usize, longest: usize) {
        let mut writers = [(); 5].map(|()| Writer::new(store));
        let mut items = Vec::new();
        for _ in 0..count {
            let (stream, number) = (random.index(5), random.bits() >> random.below(64));
            let text = vec![random.bits() as u8; random.index(longest)];
            writers[stream].number(number).unwrap();
            writers[stream].text(&text).unwrap();
            writers[stream].bytes(&number.to_le_bytes()).unwrap();
            items.push((stream, number, text));
        }
        let mut readers = writers.map(|writer| Reader::new(writer.finish().unwrap()));
        for (stream, number, text) in items {
            let (reader, mut spare) = (&mut readers[stream], vec![7]);
            assert!(!reader.is_done());
            assert_eq!(reader.number().unwrap(), number);
            assert_eq!(reader.text(&mut spare).unwrap(), text);
            assert_eq!(reader.array().unwrap(), number.to_le_bytes());
        }
        assert!(readers.iter().all(Reader::is_done));
    }

    #[test]
    fn streams_come_back_as_written() {
        let mut random = Random::new(1);
        for (block, count, longest) in
            [(0, 0, 1), (0, 900, 40), (100, 300, 2000), (4096, 900, 50_000)]
        {
            round_trip(&Store::new(block, &Progress::default()), &mut random, count, longest);
        }
    }

    #[test]
    fn space_that_was_read_is_used_again() {
        let store = Store::new(64, &Progress::default());
        round_trip(&store, &mut Random::new(2), 500, 100);
        let extents = store.extents();
        (0..5).for_each(|_| round_trip(&store, &mut Random::new(2), 500, 100));
        assert_eq!(store.extents(), extents);
    }

    #[test]
    fn a_borrowed_stream_stays_whole_until_it_is_discarded() {
        let store = Store::new(64, &Progress::default());
        let written = |byte: u8, length| {
            let mut writer = Writer::new(&store);
            writer.text(&vec![byte; length]).and_then(|()| writer.finish()).unwrap()
        };
        for length in [9000, 0, 894, 895, 9000] {
            let stream = written(1, length);
            for _ in 0..2 {
                assert!(
                    Reader::borrowing(&stream).text(&mut Vec::new()).unwrap() == vec![1; length]
                );
                written(2, length).discard().unwrap();
            }
            stream.discard().unwrap();
            assert_eq!(store.extents(), 23);
        }
    }

    #[test]
    fn reading_past_the_end_is_a_failed_read() {
        let mut writer = Writer::new(&Store::new(64, &Progress::default()));
        writer.bytes(b"abc").unwrap();
        let mut reader = Reader::new(writer.finish().unwrap());
        assert!(matches!(reader.array::<4>(), Err(TemporaryError::Read(_))));
    }
}
