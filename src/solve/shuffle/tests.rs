//! A job unlike ball's: its questions are numbers, it has no facts, and a result may be long.

use super::*;
use crate::solve::budget::Budget;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::schedule::Host;
use crate::solve::store::disk::FakeDisk;
use crate::solve::text::record::{record_size, size_of_first, Text};
use crate::workload::random::Random;

const PARTS: usize = 4;

fn result_of(number: u32) -> String {
    let copies = if number.is_multiple_of(50) {
        300
    } else {
        number % 3
    };
    format!("{number} ").repeat(copies as usize)
}

fn first_number(items: &[u8]) -> u32 {
    u32::from_le_bytes(*items.first_chunk().unwrap())
}

/// Sends a number to the part that one of its digits, in base `PARTS`, names.
struct ByDigit(u32);

impl Router for ByDigit {
    fn parts(&self) -> usize {
        PARTS
    }

    fn size_of(&self, _: Lane, _: &[u8]) -> usize {
        4
    }

    fn part_of(&self, _: Lane, items: &[u8]) -> u8 {
        (first_number(items) as usize / PARTS.pow(self.0) % PARTS) as u8
    }
}

impl Items for &[u32] {
    fn count(&self) -> usize {
        self.len()
    }

    fn part_of(&self, item: usize) -> u8 {
        ByDigit(0).part_of(Lane::Questions, &self[item].to_le_bytes())
    }

    fn size_of(&self, _: usize) -> usize {
        4
    }

    fn write(&self, item: usize, room: &mut [u8]) {
        room[..4].copy_from_slice(&self[item].to_le_bytes());
    }
}

/// Its outcome is how many times a part was split.
struct Spell<'a> {
    host: Host<'a>,
    splits: u32,
}

impl Work for Spell<'_> {
    type Scratch = Loaded;
    type Outcome = u32;

    fn scratch_bytes(&self, part: Part) -> u64 {
        part.loaded_bytes()
    }

    fn result_bytes(&self, part: Part) -> u64 {
        10 * part.len()
    }

    fn can_split(&self, part: Part) -> bool {
        part.max_count() > 1
    }

    fn work(&self, loaded: &mut Loaded, part: Part, results: &mut ResultWriter) -> Result<u32> {
        part.load(loaded)?;
        for range in loaded.ranges(Lane::Questions) {
            for item in loaded.bytes()[range].chunks(4) {
                let text = result_of(first_number(item));
                let mut record = vec![0; record_size(text.len())];
                Text::from(text.as_bytes()).write_record(&mut record);
                results.push(record[..].into())?;
            }
            results.end_section()?;
        }
        Ok(self.splits)
    }

    fn work_in_pieces(&self, part: Part, results: &mut ResultWriter) -> Result<u32> {
        let split = split_again(self.host, part, &ByDigit(self.splits))?;
        let inner = Spell {
            host: self.host,
            splits: self.splits + 1,
        };
        let (inner_results, splits) = work_by_part(self.host, &split, &inner)?;
        merge_into(
            self.host,
            &split,
            &inner_results,
            &Verbatim(size_of_first),
            part,
            results,
        )?;
        Ok(splits.into_iter().max().unwrap())
    }
}

struct Texts;

impl Spelling for Texts {
    const GROWTH: usize = 0;

    fn size_of(&self, results: &[u8]) -> usize {
        size_of_first(results)
    }

    fn spell(&self, _: u8, results: &mut &[u8], room: &mut [u8]) -> usize {
        let text = Text::take(results);
        text.copy_to(room);
        text.len()
    }
}

fn split<'a>(memory: &'a Memory, chunks: &[&[u32]]) -> Split<'a> {
    let split = Split::new(memory, PARTS, 0).unwrap();
    let mut grouper = Grouper::default();

    // Blocks may be stored in any order.
    let mut blocks = Vec::new();
    for chunk in chunks.iter().rev() {
        let mut stored = StoredBlock::default();
        grouper.group(PARTS, chunk, &&[][..]).unwrap();
        split.store(&grouper, &mut stored).unwrap();
        blocks.push(stored);
    }
    for stored in blocks.iter().rev() {
        split.admit(stored).unwrap();
    }
    split
}

/// The numbers below `count`, in any order, and chunks of them that may be empty.
fn with_chunks(count: u32, test: impl FnOnce(&[u32], &[&[u32]])) {
    let mut random = Random::new(count.into());
    let mut numbers = Vec::from_iter(0..count);
    random.shuffle(&mut numbers);

    let mut chunks = Vec::new();
    let mut rest = &numbers[..];
    while !rest.is_empty() {
        let len = random.pick(&[0, 1, 3, 90]).min(rest.len());
        chunks.push(rest.split_off(..len).unwrap());
    }
    test(&numbers, &chunks);
}

#[test]
fn results_come_back_in_order_at_any_depth_on_any_threads() {
    for (count, bytes, threads, min_splits) in [
        (0, 1 << 25, 1, 1),
        (3000, 1 << 25, 3, 1),
        (3000, 500, 1, 3),
        (40_000, 30_000, 1, 2),
        (40_000, 30_000, 4, 2),
    ] {
        let disk = FakeDisk::default();
        let memory = Memory::new(Budget::scaled_down(bytes), Some(&disk), &|_| panic!());
        let cores = || threads;
        let host = Host::new(&memory, &cores);

        with_chunks(count, |numbers, chunks| {
            let split = split(&memory, chunks);
            let (results, splits) = work_by_part(host, &split, &Spell { host, splits: 1 }).unwrap();
            let mut output = Vec::<u8>::new();
            let take = |text: &[u8]| {
                output.extend(text);
                Ok(())
            };
            merge_back(host, &split, &results, &Texts, take).unwrap();

            let expected = String::from_iter(numbers.iter().copied().map(result_of));
            assert!(output == expected.as_bytes());
            assert!(splits.iter().all(|&splits| splits >= min_splits));
        });
        assert_eq!(disk.size() > 0, bytes < 1 << 25);
        assert_eq!(memory.spare(), bytes);
    }
}

#[test]
fn the_routes_lead_from_an_item_of_a_part_back_to_its_first_place() {
    let memory = Memory::new(Budget::scaled_down(5000), None, &drop);
    with_chunks(700, |numbers, chunks| {
        let split = split(&memory, chunks);
        let mut counts = [0; PARTS];
        for (place, &number) in (0..).zip(numbers) {
            let part = number as usize % PARTS;
            let found = split.original_number(Lane::Questions, part, counts[part]);
            assert_eq!(found.unwrap(), place);
            counts[part] += 1;
        }
    });
}

#[test]
fn results_take_the_memory_that_the_blocks_had() {
    let memory = Memory::new(Budget::scaled_down(1 << 25), None, &drop);
    let host = Host::new(&memory, &|| 1);
    with_chunks(100_000, |_, chunks| {
        let split = split(&memory, chunks);
        let _results = work_by_part(host, &split, &Spell { host, splits: 1 }).unwrap();
        let with_split = memory.store().used_bytes();
        drop(split);

        // Only the routes and the catalog were left, and not the 400,000 bytes of numbers.
        let left = with_split - memory.store().used_bytes();
        assert!(left < 100_000 + 130 * chunks.len() + 50_000, "{left}");
    });
}
