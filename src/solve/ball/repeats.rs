//! Quick looks for a name that comes twice, where a whole search would cost too much.

use super::records::{first_name, first_size};
use crate::size::KIB;
use crate::solve::error::Result;
use crate::solve::memory::{Memory, Purpose};
use crate::solve::shuffle::{Lane, Part, Split};
use std::collections::HashSet;

/// Once this fraction of the expected rows has come, the input is taken to be honest about its
/// count, and only a swollen part is still looked at.
const WATCHED_DIVISOR: u64 = 8;
/// A part is *swollen* if it exceeds twice the average by this many rows, which chance never does.
const SWOLLEN_MARGIN: u64 = 64;
/// How much of a part's start `early_repeat` looks at. Each name counts `BYTES_PER_NAME` more.
const START_BYTES: usize = 16 * KIB;
const BYTES_PER_NAME: usize = 64;

/// Ends an endless run of rows that repeat, long before it has filled the disk.
///
/// If a few rows repeat, their parts swell. If many do, every part has some. Either way the largest
/// part has repeats, so the watch checks whether that part's last name has come before. It does so
/// each time the part has doubled, which in all costs little.
pub(super) struct RepeatWatch<'a> {
    memory: &'a Memory<'a>,
    expected_rows: u64,
    /// The items in the largest part at which it next looks.
    next_look: u64,
}

impl<'a> RepeatWatch<'a> {
    pub(super) fn new(memory: &'a Memory<'a>, expected_rows: u64) -> Self {
        Self {
            memory,
            expected_rows,
            next_look: 2,
        }
    }

    pub(super) fn sees_a_repeat(&mut self, split: &Split) -> Result<bool> {
        let parts = (0..split.parts()).map(|number| Part::new(split, number));
        let largest = parts.clone().max_by_key(|part| part.max_count());
        let largest = largest.expect("a split has a part");
        if largest.max_count() < self.next_look {
            return Ok(false);
        }

        let rows: u64 = parts.map(|part| part.count(Lane::Questions)).sum();
        let is_swollen = largest.max_count() > 2 * rows / split.parts() as u64 + SWOLLEN_MARGIN;
        if !is_swollen && rows >= self.expected_rows / WATCHED_DIVISOR {
            return Ok(false);
        }

        self.next_look = 2 * largest.max_count();
        for lane in Lane::BOTH {
            if self.is_last_name_a_repeat(largest, lane)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_last_name_a_repeat(&self, part: Part, lane: Lane) -> Result<bool> {
        let reservation = self.memory.reservation(Purpose::Work);
        let mut last = Vec::new();
        let mut names_left = part.count(lane);
        scan_names(part, lane, |name| {
            // A long name is held here and in the reader's buffer.
            reservation.grow_to(2 * name.len())?;
            names_left -= 1;
            if names_left == 0 {
                last = name.to_vec();
            }
            Ok(true)
        })?;

        let mut copies = 0;
        scan_names(part, lane, |name| {
            copies += usize::from(name == last);
            Ok(copies < 2)
        })?;
        Ok(copies == 2)
    }
}

/// The number and the name of the first repeat in `lane`, if that is among its first few names.
///
/// It looks at two names at least. So if it finds no repeat, a split has something to separate.
pub(super) fn early_repeat(
    memory: &Memory,
    part: Part,
    lane: Lane,
) -> Result<Option<(u64, Vec<u8>)>> {
    let reservation = memory.reservation(Purpose::Work);
    let mut seen = HashSet::new();
    let mut seen_bytes = 0;
    let mut repeat = None;

    scan_names(part, lane, |name| {
        if let Some(name) = seen.take(name) {
            // The earlier copy has just been taken out of `seen`, and counts too.
            repeat = Some((seen.len() as u64 + 1, name));
            return Ok(false);
        }
        seen_bytes += name.len() + BYTES_PER_NAME;
        if seen_bytes > START_BYTES && !seen.is_empty() {
            return Ok(false);
        }

        reservation.grow_to(seen_bytes + name.len())?;
        seen.insert(name.to_vec());
        Ok(true)
    })?;
    Ok(repeat)
}

/// Hands each name of `lane` to `visit`, until that returns false.
fn scan_names(part: Part, lane: Lane, mut visit: impl FnMut(&[u8]) -> Result<bool>) -> Result<()> {
    let size_of = |records: &[u8]| first_size(lane, records);
    part.scan(lane, size_of, |record, _offset| {
        visit(first_name(lane, record).bytes())
    })
}
