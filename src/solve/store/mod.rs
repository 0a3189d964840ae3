//! Any number of byte streams, in blocks of one size. Where a block lies is up to `Blocks`.

pub(crate) mod blocks;
mod reader;
pub(crate) mod space;
mod writer;

pub(crate) use self::reader::Reader;
pub(crate) use self::space::{Store, Stream};
pub(crate) use self::writer::Writer;

#[cfg(test)]
mod tests {
    use super::blocks::InMemory;
    use super::*;
    use crate::solve::support::pages::Pages;
    use crate::workload::random::Random;

    /// Writes `count` frames to five streams in turn, and reads them back in turn.
    fn round_trip(store: &Store, random: &mut Random, count: usize, longest: usize) {
        let mut writers = [false, true, false, true, true].map(|is_lazy| store.writer(is_lazy));
        let mut frames = Vec::new();
        for _ in 0..count {
            let (stream, frame) = (random.index(5), vec![random.bits(); random.index(longest)]);
            writers[stream].frame(&frame).unwrap();
            frames.push((stream, frame));
        }
        let mut readers = writers.map(|writer| writer.finish().unwrap().into_reader());
        for (stream, frame) in frames {
            let mut found = Pages::<u64>::default();
            assert!(!readers[stream].is_done());
            assert!(readers[stream].frame(&mut found).unwrap() == frame.len() && *found == frame);
            store.blocks().trim();
        }
        assert!(readers.iter().all(Reader::is_done));
    }

    #[test]
    fn streams_come_back_as_written() {
        let mut random = Random::new(1);
        for (block, count, longest) in [(0, 0, 1), (0, 900, 5), (100, 300, 250), (4096, 90, 6000)] {
            round_trip(
                &Store::new(&InMemory::default(), block),
                &mut random,
                count,
                longest,
            );
        }
    }

    #[test]
    fn space_that_was_read_is_used_again() {
        let blocks = InMemory::default();
        let store = Store::new(&blocks, 64);
        round_trip(&store, &mut Random::new(2), 500, 100);
        let end = store.end();
        (0..5).for_each(|_| round_trip(&store, &mut Random::new(2), 500, 100));
        assert_eq!(store.end(), end);
    }

    #[test]
    fn a_stream_can_be_read_while_it_is_written_and_stays_whole() {
        let blocks = InMemory::default();
        let store = Store::new(&blocks, 64);
        let (mut writer, mut written) = (store.writer(true), Vec::new());
        for length in [0, 1, 63, 64, 9000, 5] {
            written.extend(vec![length as u8; length]);
            writer.write(&vec![length as u8; length]).unwrap();
            let (mut reader, mut found) = (writer.so_far().unwrap().into_reader(), written.clone());
            reader.read(&mut found).unwrap();
            assert!(found == written && reader.is_done() && reader.read(&mut [0]).is_err());
        }
    }
}
