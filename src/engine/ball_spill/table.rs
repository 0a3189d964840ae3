//! As much of one partition as fits in memory, joined where it lies.
//!
//! The catches are indexed by person. Each pass then finds its catch, which holds the answer too.

use super::events::{Event, Layout, MARK};
use super::store::Reader;
use crate::solve::ball::people::Fault;
use crate::solve::io::error::{Error, Result};
use crate::solve::support::aborting_pages::Pages;
use crate::solve::support::key::{same, Hasher};
use crate::solve::support::names::{index::Index, AHEAD, BATCH};
use crate::solve::support::simd::prefetch;

/// The index holds places in 32 bits.
const MOST_MEMORY: usize = 1 << 31;
/// Nobody has three events without a fault. So a table of this many shows a fault or holds two
/// people, and splitting comes to an end.
const LEAST_EVENTS: usize = 3;
/// A header and a name of one byte.
const SHORTEST_EVENT: usize = 5;

pub(crate) struct Found {
    fault: Fault,
    line: u64,
    pub error: Error,
}

impl Found {
    /// The order in which a reader of all rows would come upon the faults.
    pub(crate) fn precedence(&self) -> impl Ord {
        (self.fault == Fault::NeverPasses, self.line, self.fault)
    }
}

#[derive(Default)]
pub(crate) struct Table {
    /// `bytes[..whole]` are `count` events. The start of another may follow.
    bytes: Pages<u8>,
    whole: usize,
    count: usize,
    /// The line of the last event that was handed over.
    line: u64,
    /// The greatest length that `bytes` has had, all of which stays resident.
    most_bytes: usize,
    /// Each person's catch or, with none, their pass. It bears `MARK` once they have passed.
    index: Index,
    /// The catches that no pass has found.
    unanswered: usize,
}

impl Table {
    /// Forgets the events, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.bytes.resize(0);
        (self.whole, self.count, self.line) = (0, 0, 0);
    }

    /// Takes events from `reader` for as long as they can be joined within `memory`.
    pub(crate) fn load(&mut self, reader: &mut Reader, memory: usize) -> Result<()> {
        while !reader.is_done() && self.has_room(reader.block_size(), memory) {
            let (block, had) = (reader.block()?, self.bytes.len());
            self.bytes.resize(had + block.len());
            self.bytes[had..].copy_from_slice(block);
            for event in Layout::all(&self.bytes, self.whole) {
                (self.whole, self.count) = (event.caught_from.end, self.count + 1);
            }
        }
        self.most_bytes = self.most_bytes.max(self.bytes.len());
        Ok(())
    }

    fn has_room(&self, more: usize, memory: usize) -> bool {
        let entries = self.index.capacity().max(self.count + more / SHORTEST_EVENT + 1);
        let bytes = Pages::<u8>::bytes_for(self.most_bytes.max(self.bytes.len() + more));
        self.count < LEAST_EVENTS || bytes + Index::bytes_for(entries) <= memory.min(MOST_MEMORY)
    }

    /// Gives each event to `take`, and forgets them.
    pub(crate) fn hand_over(&mut self, mut take: impl FnMut(Event) -> Result<()>) -> Result<()> {
        let hasher = Hasher::seeded();
        for event in Layout::all(&self.bytes, 0) {
            self.line += event.step;
            let person = hasher.key(&self.bytes[event.person]);
            take(Event { line: self.line, person, caught_from: &self.bytes[event.caught_from] })?;
        }
        let left = self.bytes.len() - self.whole;
        self.bytes.copy_within(self.whole.., 0);
        self.bytes.resize(left);
        (self.whole, self.count) = (0, 0);
        Ok(())
    }

    /// Calls `answer` with each passer and whoever passed to them, up to the first person who passes
    /// or receives twice.
    pub(crate) fn join(
        &mut self,
        mut answer: impl FnMut(&[u8], &[u8]) -> Result<()>,
    ) -> Result<Option<Found>> {
        self.index.reset(self.count + 1);
        self.unanswered = 0;
        let second_catch = self.look_up(true, self.whole, |table, _, earlier| {
            table.unanswered += 1;
            Ok(earlier.is_none())
        })?;
        let end = second_catch.unwrap_or(self.whole);
        let second_pass = self.look_up(false, end, |table, pass, entry| {
            let bytes = &mut *table.bytes;
            // With no catch, the fault lies with someone else, and an empty answer keeps the place.
            let entry = entry.or_else(|| Layout::at(bytes, pass));
            let Some(entry) = entry.filter(|entry| bytes[entry.start] & MARK == 0) else {
                return Ok(false);
            };
            bytes[entry.start] |= MARK;
            table.unanswered -= usize::from(entry.is_catch());
            answer(&bytes[entry.person], &bytes[entry.caught_from]).map(|()| true)
        })?;
        let first = second_pass.map(|start| (Fault::PassesTwice, start));
        let first = first.or(second_catch.map(|start| (Fault::ReceivesTwice, start)));
        Ok(first.and_then(|(fault, start)| self.first(fault, |event| event.start == start)))
    }

    /// After a `join` of a whole partition that found nothing.
    pub(crate) fn first_who_never_passes(&self) -> Option<Found> {
        let is_stuck = |event: &Layout| event.is_catch() && self.bytes[event.start] & MARK == 0;
        (self.unanswered > 0).then(|| self.first(Fault::NeverPasses, is_stuck))?
    }

    fn first(&self, fault: Fault, is_at_fault: impl Fn(&Layout) -> bool) -> Option<Found> {
        let mut line = 0;
        let mut events = Layout::all(&self.bytes, 0).inspect(|event| line += event.step);
        let event = events.find(is_at_fault)?;
        drop(events);
        Some(Found { fault, line, error: fault.error(line, &self.bytes[event.person]) })
    }

    /// Looks up each catch, or each pass, before `end`, and indexes it if its person is new. `visit`
    /// gets its place and the earlier entry. Returns the first place at which `visit` says false.
    #[inline(always)]
    fn look_up(
        &mut self,
        catches: bool,
        end: usize,
        mut visit: impl FnMut(&mut Self, usize, Option<Layout>) -> Result<bool>,
    ) -> Result<Option<usize>> {
        let (hasher, mut next) = (Hasher::seeded(), 0);
        let (mut batch, mut hashes) = ([const { (0, 0..0) }; BATCH], [0; BATCH]);
        while next < end {
            let mut count = 0;
            for event in Layout::all(&self.bytes[..end], next) {
                // With no branch on the kind, which cannot be predicted.
                batch[count] = (event.start, event.person.clone());
                count += usize::from(event.is_catch() == catches);
                next = event.caught_from.end;
                if count == BATCH {
                    break;
                }
            }
            // Three steps, each some events behind the one before, as in `Circle::add`.
            for at in 0..count + AHEAD {
                if let Some((_, person)) = batch[..count].get(at) {
                    hashes[at] = hasher.key(&self.bytes[person.clone()]).hash;
                    self.index.prefetch(hashes[at]);
                    prefetch(&self.bytes, next + 64 * at);
                }
                if let Some(&hash) = hashes[..count].get(at.wrapping_sub(AHEAD / 2)) {
                    let start = self.index.guess(hash) as usize;
                    [start, start + 28].into_iter().for_each(|at| prefetch(&self.bytes, at));
                }
                if let Some((start, person)) = batch.get(at.wrapping_sub(AHEAD)) {
                    let hash = hashes[at - AHEAD];
                    let entry = self.find(hash, &self.bytes[person.clone()]);
                    if entry.is_none() {
                        self.index.insert(hash, *start as u32);
                    }
                    if !visit(self, *start, entry)? {
                        return Ok(Some(*start));
                    }
                }
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn find(&self, hash: u64, person: &[u8]) -> Option<Layout> {
        let bytes = &*self.bytes;
        let start = self.index.find(
            hash,
            #[inline(always)]
            |start| match Layout::at(bytes, start as usize) {
                Some(event) => same(&bytes[event.person], person),
                None => false,
            },
        );
        Layout::at(bytes, start? as usize)
    }
}
