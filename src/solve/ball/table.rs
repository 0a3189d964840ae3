//! The items of one part in memory, found by name.
//!
//! `join` is the fast way: it indexes the passes by receiver, and looks up each passer. It only
//! notices that something is wrong. `search_for_flaws` is then the slow way to find out what.
//!
//! An item is known by its *place*, which is its offset in the loaded part.

use super::flaw::{Finding, Findings, Flaw};
use super::records::{first_name, take_name, MIN_PASS_BYTES};
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::error::Result;
use crate::solve::index::{Index, IndexSpace};
use crate::solve::shuffle::{Lane, Loaded, Part, ResultWriter};
use crate::solve::text::hash::Hasher;
use crate::solve::text::record::{Text, SLACK};
use crate::solve::text::simd::prefetch;
use std::ops::Range;

/// Enough items to hide the wait for the level 3 cache.
const GROUP_SIZE: usize = 32;
const CACHE_LINE_BYTES: usize = 64;
/// Further on in a long pass, the processor fetches ahead by itself.
const MAX_PREFETCH_BYTES: usize = 1024;
/// One word of `Table::claims` stands for this many bytes of the part.
const BYTES_PER_CLAIM_WORD: usize = MIN_PASS_BYTES * u64::BITS as usize;

/// Scratch space for the work on a part.
#[derive(Default)]
pub(super) struct Table {
    part: Loaded,
    index_space: IndexSpace,
    /// A pass is *claimed* once a question has found it. There is a bit for each `MIN_PASS_BYTES`
    /// of the part, so no two passes share one.
    claims: Buffer<u64>,
}

impl Table {
    /// The memory that a table of `part` takes.
    pub(super) fn bytes_for(part: Part) -> u64 {
        let claim_words = part.len() / BYTES_PER_CLAIM_WORD as u64;
        let claim_bytes = claim_words * size_of::<u64>() as u64;
        part.loaded_bytes() + Index::bytes_for(part.max_count()) + claim_bytes
    }

    pub(super) fn load(&mut self, part: Part) -> Result<()> {
        part.load(&mut self.part)
    }

    /// Answers each question with the pass to its passer. False unless they match one to one.
    pub(super) fn join(&mut self, results: &mut ResultWriter) -> Result<bool> {
        // With as many of each, they match one to one if every question claims a pass of its own.
        if self.part.count(Lane::Questions) != self.part.count(Lane::Facts) {
            return Ok(false);
        }
        let mut passes = Names::new(&self.part, Lane::Facts, &mut self.index_space)?;
        if !passes.add_all_passes() {
            return Ok(false);
        }

        let claim_words = self.part.bytes().len().div_ceil(BYTES_PER_CLAIM_WORD);
        self.claims.reset(claim_words)?;
        self.claims.fill(0);

        let mut group = Group::default();
        for mut range in self.part.ranges(Lane::Questions) {
            while !range.is_empty() {
                let questions = group.take(&passes, Lane::Questions, &mut range);
                if !answer(questions, &passes, &mut self.claims, results)? {
                    return Ok(false);
                }
            }
            results.end_section()?;
        }
        Ok(true)
    }

    pub(super) fn search_for_flaws(&mut self) -> Fits<Findings> {
        let mut findings = Findings::default();
        let mut receivers = Names::new(&self.part, Lane::Facts, &mut self.index_space)?;
        findings.extend(receivers.add_up_to_a_repeat());
        let mut passers = Names::new(&self.part, Lane::Questions, &mut self.index_space)?;
        findings.extend(passers.add_up_to_a_repeat());

        if findings.is_empty() {
            findings.extend(passers.first_receiver_not_among_them());
        }
        Ok(findings)
    }
}

/// The names of one lane, in an index of where their items start.
struct Names<'a> {
    part: &'a Loaded,
    bytes: &'a [u8],
    lane: Lane,
    hasher: Hasher,
    index: Index<'a>,
}

/// An item's name, with its hash and its place.
#[derive(Clone, Copy, Default)]
struct Hashed<'a> {
    name: Text<'a>,
    hash: u64,
    place: u32,
}

impl<'a> Names<'a> {
    /// It starts empty.
    fn new(part: &'a Loaded, lane: Lane, space: &'a mut IndexSpace) -> Fits<Self> {
        Ok(Self {
            part,
            bytes: part.bytes(),
            lane,
            hasher: Hasher::random(),
            index: Index::new(space, part.count(lane))?,
        })
    }

    /// Takes the first item of `lane` off `range`.
    #[inline(always)]
    fn take(&self, lane: Lane, range: &mut Range<usize>) -> Hashed<'a> {
        let place = range.start as u32;
        let mut rest = &self.bytes[range.start..];
        let name = take_name(lane, &mut rest);
        range.start = self.bytes.len() - rest.len();

        let hash = self.hasher.hash(name.bytes());
        Hashed { name, hash, place }
    }

    /// Where the first item with this name starts.
    #[inline(never)]
    fn find(&self, item: &Hashed) -> Option<u32> {
        let has_the_name =
            |at: u32| first_name(self.lane, &self.bytes[at as usize..]).equals(item.name);
        self.index.find(item.hash, has_the_name)
    }

    /// False if it happens on a receiver that comes twice. It need not find them all, since one of
    /// the two passes can never be claimed, and so the join fails anyway.
    #[inline(never)]
    fn add_all_passes(&mut self) -> bool {
        let mut group = Group::default();
        for mut range in self.part.ranges(Lane::Facts) {
            while !range.is_empty() {
                for pass in group.take(self, Lane::Facts, &mut range) {
                    // Many copies of a name would make each insertion slower than the last.
                    if self.index.is_crowded(pass.hash) && self.find(pass).is_some() {
                        return false;
                    }
                    self.index.insert(pass.hash, pass.place);
                }
            }
        }
        true
    }

    fn add_up_to_a_repeat(&mut self) -> Option<Finding> {
        let mut number = 0;
        for mut range in self.part.ranges(self.lane) {
            while !range.is_empty() {
                let item = self.take(self.lane, &mut range);
                if self.find(&item).is_some() {
                    let flaw = Flaw::repeat_in(self.lane);
                    return Some(Finding::new(flaw, number, item.name.bytes()));
                }
                self.index.insert(item.hash, item.place);
                number += 1;
            }
        }
        None
    }

    fn first_receiver_not_among_them(&self) -> Option<Finding> {
        let mut number = 0;
        for mut range in self.part.ranges(Lane::Facts) {
            while !range.is_empty() {
                let pass = self.take(Lane::Facts, &mut range);
                if self.find(&pass).is_none() {
                    return Some(Finding::new(Flaw::NeverPasses, number, pass.name.bytes()));
                }
                number += 1;
            }
        }
        None
    }
}

/// Items that are prefetched together, so that their cache misses overlap.
#[derive(Default)]
struct Group<'a>([Hashed<'a>; GROUP_SIZE]);

impl<'a> Group<'a> {
    /// Takes the next items from `range`, and prefetches their buckets in the index of `names`.
    #[inline(always)]
    fn take(
        &mut self,
        names: &Names<'a>,
        lane: Lane,
        range: &mut Range<usize>,
    ) -> &mut [Hashed<'a>] {
        let mut count = 0;
        while count < GROUP_SIZE && range.start < range.end {
            let item = names.take(lane, range);
            names.index.prefetch(item.hash);
            self.0[count] = item;
            count += 1;
        }
        &mut self.0[..count]
    }
}

/// Writes the pass for each question. False at one that has none, or whose pass has been claimed.
#[inline(never)]
fn answer(
    questions: &mut [Hashed],
    passes: &Names,
    claims: &mut [u64],
    results: &mut ResultWriter,
) -> Result<bool> {
    let bytes = passes.bytes;

    // First guess each pass by its hash, and prefetch it. Its place overwrites the question's own.
    for question in questions.iter_mut() {
        let guess = passes.index.guess(question.hash);
        let Some(place) = guess.or_else(|| passes.find(question)) else {
            return Ok(false);
        };
        question.place = place;
        prefetch_pass(bytes, place as usize, question.name);
        prefetch(claims, place as usize / BYTES_PER_CLAIM_WORD);
    }

    // Then check each guess by its name, and search properly if it was wrong.
    for question in questions.iter() {
        let mut place = question.place as usize;
        let mut rest = &bytes[place..];
        if !take_name(Lane::Facts, &mut rest).equals(question.name) {
            let Some(found) = passes.find(question) else {
                return Ok(false);
            };
            place = found as usize;
            rest = &bytes[place..];
            take_name(Lane::Facts, &mut rest);
        }

        if !claim(claims, place) {
            return Ok(false);
        }
        let size = bytes.len() - rest.len() - place;
        results.push(Text::new(&bytes[place..], size))?;
    }
    Ok(true)
}

/// Prefetches the pass at `place`, taking both its names to be about as long as `receiver`.
#[inline(always)]
fn prefetch_pass(bytes: &[u8], place: usize, receiver: Text) {
    // This much is copied in any case.
    prefetch(bytes, place);
    prefetch(bytes, place + SLACK - 1);

    let len = MAX_PREFETCH_BYTES.min(2 * receiver.len());
    for offset in (CACHE_LINE_BYTES..len).step_by(CACHE_LINE_BYTES) {
        prefetch(bytes, place + offset + SLACK);
    }
}

/// False if the pass at `place` has been claimed before.
#[inline(always)]
fn claim(claims: &mut [u64], place: usize) -> bool {
    let word = &mut claims[place / BYTES_PER_CLAIM_WORD];
    let bit = 1 << (place % BYTES_PER_CLAIM_WORD / MIN_PASS_BYTES);
    let is_new = *word & bit == 0;
    *word |= bit;
    is_new
}
