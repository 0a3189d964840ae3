//! Every size that the solvers work in, made from the memory that they have.
//!
//! Most sizes are a fraction of that memory, between two bounds. The upper bound is the size that
//! is fastest. The lower one matters only to tests, which plan for a few thousand bytes.
//!
//! So `self.fraction(32, MIB)` reads: a 32nd of the memory, but no more than 1 MiB.

use super::buffer::HUGE_PAGE_BYTES;
use crate::size::{KIB, MIB};

/// The longest line, and quest's longest word, without the line end.
pub(crate) const MAX_LINE_BYTES: usize = MIB;
/// One byte of a route names a part.
pub(crate) const MAX_PARTS: usize = 256;

/// No buffer is smaller.
const MIN_BUFFER_BYTES: usize = 64;
/// A chunk of this size, and what is made from it, about fill the level 2 cache.
const CACHED_CHUNK_BYTES: usize = 256 * KIB;
/// fox does so little with a chunk that a larger one saves more in system calls than it loses in
/// the cache. It pays for its fresh pages only in an input of many chunks.
const LATER_FOX_CHUNK_BYTES: usize = 512 * KIB;
const FIRST_FOX_CHUNKS: u64 = 64;
/// The work on a part of this size finds most of it in the level 2 cache.
const CACHED_PART_BYTES: usize = 768 * KIB;
/// Two threads find parts of this size in the level 3 cache.
const SORTED_PART_BYTES: usize = 6 * MIB;
/// Keeps the places in a part within 32 bits.
const MAX_PART_BYTES: usize = 1024 * MIB;
/// In memory, a section of this size costs little more to find than to copy.
const MEMORY_SECTION_BYTES: usize = 4 * KIB;
/// With smaller sections, the reads cost more than a smaller part saves.
const DISK_SECTION_BYTES: usize = 16 * KIB;
/// Reads as small as this are slow, but still cost less than splitting a part again.
const MIN_SECTION_BYTES: usize = 2 * KIB;
/// A split into fewer parts would have to be repeated too often.
const MIN_FAN_OUT: usize = 4;
/// In memory, many small shelves are best: each is freed early, and the results take its room.
const MEMORY_SHELVES: usize = 32;
/// On disk, each shelf costs a write for each chunk.
const DISK_SHELVES: usize = 8;
/// The buffer for results stays in the cache. It is larger if emptying it takes a write to disk.
const MEMORY_RESULT_BYTES: usize = 32 * KIB;
const DISK_RESULT_BYTES: usize = 256 * KIB;
/// The store's tables take some 32 bytes for each segment of 16 KiB.
const STORE_TABLE_DIVISOR: usize = 512;
/// A longer band saves few reads.
const MAX_BAND_CHUNKS: usize = 64;
/// A piece of quest's list, and what a pass makes of it, stay in the level 2 cache.
const LIST_PIECE_BYTES: usize = 128 * KIB;
/// A longer round would take more levels of merging, and a shorter one more starts.
const SMALL_ROUND_BYTES: usize = 48 * KIB;
/// It holds dozens of words for each of `MAX_PARTS`.
const MAX_SAMPLE_BYTES: usize = 256 * KIB;
/// A dictionary of this size stays in the cache, so a shuffle would not make it faster to use.
const CACHED_DICTIONARY_BYTES: usize = 4 * MIB;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    bytes: usize,
    is_on_disk: bool,
}

impl Plan {
    /// For a solver that has `bytes`, and whose blocks are in memory.
    pub(crate) fn in_memory(bytes: usize) -> Self {
        Self {
            bytes,
            is_on_disk: false,
        }
    }

    /// For a solver that has `bytes`, and whose blocks have moved to disk.
    pub(crate) fn on_disk(bytes: usize) -> Self {
        Self {
            bytes,
            is_on_disk: true,
        }
    }

    pub(crate) fn bytes(self) -> usize {
        self.bytes
    }

    fn fraction(self, divisor: usize, max_bytes: usize) -> usize {
        (self.bytes / divisor).clamp(MIN_BUFFER_BYTES, max_bytes)
    }

    /// As `fraction`, rounded down. So it seldom changes while a decoder's window fills.
    fn power_of_two(self, divisor: usize, max_bytes: usize) -> usize {
        1 << self.fraction(divisor, max_bytes).ilog2()
    }

    /// The unit in which memory is handed to piles. Each pile wastes half of one.
    pub(crate) fn segment_bytes(self) -> usize {
        self.power_of_two(2048, 32 * KIB)
    }

    /// The unit in which the store takes memory from the system: a whole number of segments.
    pub(crate) fn slab_bytes(self) -> usize {
        self.power_of_two(16, HUGE_PAGE_BYTES)
    }

    /// The memory that the store takes to hold `stored` bytes: whole slabs, and its tables.
    pub(crate) fn store_bytes(self, stored: usize) -> usize {
        stored.next_multiple_of(self.slab_bytes()) + stored / STORE_TABLE_DIVISOR
    }

    /// What a thread's stack and its share of the allocator keep resident.
    pub(crate) fn thread_bytes(self) -> usize {
        self.fraction(16, 512 * KIB)
    }

    /// A smaller input is solved before a thread would have paid for its start.
    pub(crate) fn min_input_for_threads(self) -> usize {
        self.fraction(4, 2 * MIB)
    }

    /// How much to take at once from a reader that cannot say whether it has more.
    pub(crate) fn read_ahead_bytes(self) -> usize {
        self.fraction(32, 4 * MIB)
    }

    /// The size of fox's next chunk, once it has read so many `chunks`.
    pub(crate) fn fox_chunk_bytes(self, chunks: u64) -> usize {
        if chunks < FIRST_FOX_CHUNKS {
            return self.power_of_two(32, CACHED_CHUNK_BYTES);
        }
        self.power_of_two(32, LATER_FOX_CHUNK_BYTES)
    }

    /// The size of a chunk that is to be split into `parts`.
    pub(crate) fn chunk_bytes(self, parts: usize) -> usize {
        if self.is_on_disk {
            return self.disk_chunk_bytes();
        }

        // Larger chunks would leave less memory for the blocks, and drive them to disk sooner.
        let wanted = CACHED_CHUNK_BYTES.max(parts * MEMORY_SECTION_BYTES);
        self.power_of_two(192, wanted)
    }

    /// As `chunk_bytes`, for items that are stored. No line limits it, so on disk it grows with the
    /// parts, and sections stay large.
    pub(crate) fn pile_chunk_bytes(self, parts: usize) -> usize {
        if !self.is_on_disk {
            return self.chunk_bytes(parts);
        }
        let for_sections = self.fraction(16, parts * DISK_SECTION_BYTES);
        for_sections.max(self.disk_chunk_bytes())
    }

    /// No chunk is larger than a line may be, so a line within one needs no check of its length.
    fn disk_chunk_bytes(self) -> usize {
        self.power_of_two(32, MAX_LINE_BYTES)
    }

    /// Into how many parts to split data whose work would take `work_bytes` all at once.
    pub(crate) fn parts(self, work_bytes: u64) -> usize {
        let cached = parts_of(work_bytes, self.fraction(32, CACHED_PART_BYTES));
        let preferred = cached.clamp(1, self.parts_with_sections_of(DISK_SECTION_BYTES));

        // More parts are worth their smaller sections only if they spare a second split.
        let max_parts = self.parts_with_sections_of(MIN_SECTION_BYTES);
        let in_half_the_memory = parts_of(work_bytes, self.fraction(2, MAX_PART_BYTES));
        let in_a_third_of_it = parts_of(work_bytes, self.fraction(3, MAX_PART_BYTES));
        if in_half_the_memory > max_parts {
            return preferred;
        }
        preferred.max(in_a_third_of_it.min(max_parts))
    }

    /// As `parts`, for work that must be split. With one part, that would never end.
    pub(crate) fn two_or_more_parts(self, work_bytes: u64) -> usize {
        self.parts(work_bytes).max(2)
    }

    /// As `parts`, for a sort. That goes to and fro in a part, so a large one costs it more.
    pub(crate) fn parts_to_sort(self, work_bytes: u64) -> usize {
        let wanted = parts_of(work_bytes, self.fraction(8, SORTED_PART_BYTES));
        let max_parts = self.parts_with_sections_of(MIN_SECTION_BYTES);
        self.parts(work_bytes).max(wanted.min(max_parts))
    }

    fn parts_with_sections_of(self, bytes: usize) -> usize {
        (self.disk_chunk_bytes() / bytes).clamp(MIN_FAN_OUT, MAX_PARTS)
    }

    /// A part whose work takes more than this is split again.
    pub(crate) fn max_part_bytes(self) -> usize {
        if !self.is_on_disk {
            // Larger parts would leave less memory for the blocks, and drive them to disk sooner.
            return self.fraction(16, MAX_PART_BYTES);
        }

        // Splitting again triples the work, which costs more than leaving threads idle for one step.
        self.fraction(3, MAX_PART_BYTES / 2) * 2
    }

    /// Into how many shelves to group the parts of a split that stores `stored_bytes`.
    pub(crate) fn shelves(self, stored_bytes: u64) -> usize {
        if self.is_on_disk || stored_bytes / 2 > self.bytes as u64 {
            DISK_SHELVES
        } else {
            MEMORY_SHELVES
        }
    }

    /// How many chunks make a band of a catalog, if each adds `bytes_per_chunk` to it.
    pub(crate) fn band_chunks(self, bytes_per_chunk: usize) -> usize {
        (self.fraction(256, MIB) / bytes_per_chunk).clamp(2, MAX_BAND_CHUNKS)
    }

    /// The most output in one piece of a merge. That of a chunk is about as long as the chunk.
    pub(crate) fn merge_piece_bytes(self, parts: usize) -> usize {
        (2 * self.chunk_bytes(parts)).max(self.disk_chunk_bytes() * 3 / 2)
    }

    /// The buffer in which results gather before they are stored.
    pub(crate) fn result_buffer_bytes(self) -> usize {
        let max_bytes = if self.is_on_disk {
            DISK_RESULT_BYTES
        } else {
            MEMORY_RESULT_BYTES
        };
        self.fraction(128, max_bytes)
    }

    /// The buffer of a stream that is one of many.
    pub(crate) fn stream_buffer_bytes(self) -> usize {
        self.segment_bytes().min(16 * KIB)
    }

    /// The size of quest's chunks. Each is stored before it is split, so parts do not matter.
    pub(crate) fn quest_chunk_bytes(self) -> usize {
        self.power_of_two(192, CACHED_CHUNK_BYTES)
    }

    /// What quest holds throughout: the reader's buffer, which the list fills with a line's worth,
    /// and the small ones of a few streams.
    pub(crate) fn quest_buffer_bytes(self) -> usize {
        self.fraction(8, MAX_LINE_BYTES + CACHED_CHUNK_BYTES)
    }

    /// The unit in which quest's stored words are fetched. A chunk of a split has several.
    pub(crate) fn page_bytes(self) -> usize {
        self.quest_chunk_bytes() / 4
    }

    /// A shorter stretch of quest's would not pay for its start. It stays in the cache.
    pub(crate) fn min_stretch_bytes(self) -> usize {
        self.fraction(32, MIB)
    }

    /// The memory of a sample of words.
    pub(crate) fn sample_bytes(self) -> usize {
        self.fraction(128, MAX_SAMPLE_BYTES)
    }

    /// The memory of the words that cut a sample into parts, beyond the first one.
    pub(crate) fn pivot_bytes(self) -> usize {
        self.fraction(32, 2 * MAX_LINE_BYTES)
    }

    /// Up to this size, a dictionary is used whole.
    pub(crate) fn small_dictionary_bytes(self) -> usize {
        self.fraction(8, CACHED_DICTIONARY_BYTES)
    }

    /// The part of quest's list that a thread takes at once.
    pub(crate) fn list_piece_bytes(self) -> usize {
        self.power_of_two(256, LIST_PIECE_BYTES)
    }

    /// The memory of a round on a short list.
    pub(crate) fn small_round_bytes(self) -> usize {
        self.fraction(32, SMALL_ROUND_BYTES)
    }
}

/// How many parts of `part_bytes` the work makes. Beyond any fan-out, the number does not matter.
fn parts_of(work_bytes: u64, part_bytes: usize) -> usize {
    work_bytes
        .div_ceil(part_bytes as u64)
        .min(MAX_PARTS as u64 + 1) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_usable_at_every_budget() {
        let budgets = (0..62).flat_map(|power| [(1 << power) - 1, 3 << power >> 1]);
        for bytes in budgets.map(|bytes: u64| bytes as usize) {
            for plan in [Plan::in_memory(bytes), Plan::on_disk(bytes)] {
                assert_eq!(plan.slab_bytes() % plan.segment_bytes(), 0);
                assert!(plan.chunk_bytes(MAX_PARTS) <= MAX_LINE_BYTES);
                assert!(plan.max_part_bytes() <= MAX_PART_BYTES);
                assert_eq!(plan.parts(0), 1);
                assert!((MIN_FAN_OUT..=MAX_PARTS).contains(&plan.parts(u64::MAX)));
            }
        }
    }

    #[test]
    fn the_fan_out_rises_past_its_cap_only_to_spare_a_second_split() {
        let plan = Plan::in_memory(57 * MIB);
        let parts = [48, 500, 5000, 50_000].map(|mib| plan.parts(mib << 20));
        assert_eq!(parts, [64, 64, 256, 64]);
    }
}
