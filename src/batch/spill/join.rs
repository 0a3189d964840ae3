//! Each partition joined in memory, with the error that the join of all rows would give.

use super::events::{self, Event, BATCH};
use super::partitions::{Partitions, Splitter};
use super::store::{Store, Stream, Writer};
use crate::solve::ball::people::{Fault, People};
use crate::solve::error::{Error, Result};
use crate::solve::key::{Hasher, Key};
use crate::solve::names::NameId;
use crate::solve::pages::Pages;
use std::sync::Arc;

/// The events of one partition so far.
struct Table {
    people: People,
    /// Each event's line, then its person with whoever they caught from, or 0, in the high half.
    events: Pages<[u64; 2]>,
}

struct Found {
    fault: Fault,
    line: u64,
    error: Error,
}

impl Found {
    fn new(fault: Fault, line: u64, name: &[u8]) -> Self {
        Self { fault, line, error: fault.error(line, name) }
    }

    /// The order in which a reader of all rows would come upon the faults.
    fn precedence(&self) -> impl Ord {
        (self.fault == Fault::NeverPasses, self.line, self.fault)
    }
}

impl Default for Table {
    fn default() -> Self {
        Self { people: People::expecting(0), events: Pages::default() }
    }
}

impl Table {
    fn clear(&mut self) {
        self.people.names.clear();
        self.events.resize(0);
    }

    /// An empty table takes any batch, so that splitting comes to an end.
    fn has_room(&self, batch: &[Event], memory: usize) -> bool {
        let text = batch
            .iter()
            .map(|event| event.person.text.len() + event.caught_from.map_or(0, <[u8]>::len));
        let needed = self.people.names.memory_after(2 * batch.len(), text.sum())
            + Pages::<[u64; 2]>::bytes_for(self.events.len() + BATCH);
        self.events.len() < 2 || needed <= memory && !self.people.names.is_full()
    }

    fn add(&mut self, batch: &[Event]) -> Option<Found> {
        let (people, hasher) = (&mut self.people, Hasher::seeded());
        people.names.reserve(2 * batch.len());
        let mut passers = [Key::default(); BATCH];
        for (passer, event) in passers.iter_mut().zip(batch) {
            *passer = hasher.key(event.caught_from.unwrap_or(event.person.text));
            people.names.prefetch_bucket(event.person);
            people.names.prefetch_bucket(*passer);
        }
        for event in batch {
            people.names.prefetch_guess(event.person);
        }
        for (event, passer) in batch.iter().zip(passers) {
            let person = people.names.intern(event.person);
            let passer = event.caught_from.map(|_| people.names.intern(passer));
            let noted = match passer {
                Some(passer) => people.note_catch(person, passer),
                None => people.note_pass(person),
            };
            if let Err(fault) = noted {
                return Some(Found::new(fault, event.line, event.person.text));
            }
            self.events
                .push([event.line, u64::from(passer.unwrap_or(0)) << 32 | u64::from(person)]);
        }
        None
    }

    /// Each event's line, person, and whoever they caught from.
    fn events(&self) -> impl Iterator<Item = (u64, NameId, Option<NameId>)> + '_ {
        self.events.iter().map(|&[line, ids]| {
            (line, ids as NameId, Some((ids >> 32) as NameId).filter(|&id| id != 0))
        })
    }

    fn hand_over(&self, splitter: &mut Splitter) -> Result<()> {
        let (names, hasher) = (&self.people.names, Hasher::seeded());
        self.events().try_for_each(|(line, person, passer)| {
            let caught_from = passer.map(|passer| names.text(passer));
            splitter.add(Event { line, person: hasher.key(names.text(person)), caught_from })
        })
    }

    fn first_who_never_passes(&self) -> Option<Found> {
        let (line, person, _) =
            self.events().find(|&(_, person, _)| !self.people.has_passed(person))?;
        Some(Found::new(Fault::NeverPasses, line, self.people.names.text(person)))
    }
}

enum Stage {
    Joining(Table),
    Splitting(Splitter),
}

pub struct Joiner {
    memory: usize,
    /// Reading stopped at an error, so no answer is due and later passes are unknown.
    is_partial: bool,
    earliest: Option<Found>,
    /// The last partition's table, whose memory is already resident and of about the right size.
    spare: Option<Table>,
    /// Room for the names of a batch.
    texts: Vec<u8>,
}

impl Joiner {
    /// Turns events into answers. `read` is how reading them ended.
    pub fn join_all(events: Partitions, memory: usize, read: Result<()>) -> Result<Partitions> {
        let mut joiner = Self {
            memory,
            is_partial: read.is_err(),
            earliest: None,
            spare: None,
            texts: Vec::new(),
        };
        let answers = joiner.join_each(events)?;
        joiner.earliest.map_or(read, |found| Err(found.error))?;
        Ok(answers)
    }

    fn join_each(&mut self, events: Partitions) -> Result<Partitions> {
        let answers = events.streams.into_iter().map(|stream| self.join(stream, events.depth));
        Ok(Partitions { streams: answers.collect::<Result<_>>()?, ..events })
    }

    fn join(&mut self, events: Stream, depth: u64) -> Result<Stream> {
        let store = Arc::clone(&events.store);
        let table = self.spare.take().unwrap_or_default();
        let (mut stage, mut found) = (Stage::Joining(table), None);
        events::read(events, &mut self.texts, |batch| {
            if let Stage::Joining(table) = &mut stage {
                if table.has_room(batch, self.memory) {
                    found = table.add(batch);
                    return Ok(found.is_none());
                }
                let mut splitter = Splitter::new(&store, depth + 1);
                table.hand_over(&mut splitter)?;
                stage = Stage::Splitting(splitter);
            }
            if let Stage::Splitting(splitter) = &mut stage {
                batch.iter().try_for_each(|&event| splitter.add(event))?;
            }
            Ok(true)
        })?;

        let write = |answers: &mut Writer, from: &[u8], to: &[u8]| {
            answers.text(from).and_then(|()| answers.text(to))
        };
        match stage {
            Stage::Joining(mut table) => {
                self.note(
                    found.or_else(|| table.first_who_never_passes().filter(|_| !self.is_partial)),
                );
                let passers = table.events().filter(|event| event.2.is_none()).map(|event| event.1);
                let answers = self.answers(&store, |answers| {
                    table.people.for_each_reversed(passers, |from, to| write(answers, from, to))
                });
                table.clear();
                self.spare = Some(table);
                answers
            }
            Stage::Splitting(splitter) => {
                let parts = self.join_each(splitter.finish()?)?;
                self.spare = None;
                self.answers(&store, |answers| parts.merge(|from, to| write(answers, from, to)))
            }
        }
    }

    fn note(&mut self, found: Option<Found>) {
        self.earliest = self.earliest.take().into_iter().chain(found).min_by_key(Found::precedence);
    }

    /// The stream that `write` fills, or an empty one if the input is known to be invalid.
    fn answers(
        &self,
        store: &Arc<Store>,
        write: impl FnOnce(&mut Writer) -> Result<()>,
    ) -> Result<Stream> {
        let mut answers = Writer::new(store);
        if !self.is_partial && self.earliest.is_none() {
            write(&mut answers)?;
        }
        answers.finish()
    }
}
