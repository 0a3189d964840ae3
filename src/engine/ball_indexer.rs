//! The index of ball's receivers, built on a second thread while the rows are still being read.
//!
//! It sees hashes alone, so it may hold one receiver twice. Whenever it fails, the index is built
//! after the reading, as on one thread.

use crate::solve::ball::lookup::index_for;
use crate::solve::ball::pairs::Place;
use crate::solve::support::index::Index;
use crate::solve::support::key::Hasher;
use std::sync::mpsc::{sync_channel, Receiver, SyncSender};
use std::thread::{self, JoinHandle};

const BATCH: usize = 1 << 13;
const WAITING_BATCHES: usize = 8;
const AHEAD: usize = 24;

/// A receiver's hash, and the place of its row.
type Entry = (u64, Place);
type Worker = (SyncSender<Vec<Entry>>, JoinHandle<Option<Index>>);

pub(super) struct Indexer {
    hasher: Hasher,
    batch: Vec<Entry>,
    /// None only once it is finished.
    worker: Option<Worker>,
}

impl Indexer {
    /// The memory that it takes beside the index.
    pub(super) const BYTES: usize = (WAITING_BATCHES + 3) * BATCH * size_of::<Entry>();

    /// For at most `count` receivers, the `first` included.
    pub(super) fn start<'a>(
        count: usize,
        first: impl Iterator<Item = (&'a [u8], Place)>,
    ) -> Option<Self> {
        let (sender, batches) = sync_channel(WAITING_BATCHES);
        let thread = thread::Builder::new().spawn(move || build(count, batches)).ok()?;
        let (hasher, batch) = (Hasher::seeded(), Vec::with_capacity(BATCH));
        let mut indexer = Self { hasher, batch, worker: Some((sender, thread)) };
        first.for_each(|(name, place)| indexer.add(name, place));
        Some(indexer)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, name: &[u8], place: Place) {
        self.batch.push((self.hasher.key(name).hash, place));
        if self.batch.len() == BATCH {
            self.send();
        }
    }

    #[cold]
    fn send(&mut self) {
        let batch = std::mem::replace(&mut self.batch, Vec::with_capacity(BATCH));
        // A worker that has given up takes no more, and `finish` tells.
        let _ = self.worker.as_ref().map(|(sender, _)| sender.send(batch));
    }

    pub(super) fn finish(mut self) -> Option<Index> {
        self.send();
        self.wait()
    }

    fn wait(&mut self) -> Option<Index> {
        let (sender, thread) = self.worker.take()?;
        drop(sender);
        thread.join().ok()?
    }
}

/// The index's memory is free by the time that this returns.
impl Drop for Indexer {
    fn drop(&mut self) {
        self.wait();
    }
}

fn build(count: usize, batches: Receiver<Vec<Entry>>) -> Option<Index> {
    let mut index = index_for(count).ok()?;
    for batch in batches {
        for (at, &(hash, place)) in batch.iter().enumerate() {
            index.prefetch(batch.get(at + AHEAD).map_or(hash, |later| later.0));
            // One name on many rows would take quadratic time.
            if index.is_crowded(hash) {
                return None;
            }
            index.insert(hash, place);
        }
    }
    Some(index)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn indexed(names: &[String]) -> Option<Index> {
        let mut entries = names.iter().map(String::as_bytes).zip(0..);
        let mut indexer = Indexer::start(names.len(), entries.by_ref().take(100))?;
        entries.for_each(|(name, place)| indexer.add(name, place));
        indexer.finish()
    }

    #[test]
    fn every_name_is_indexed_unless_one_crowds_the_rest() {
        let mut names = Vec::from_iter((0..3 * BATCH + 7).map(|number| number.to_string()));
        let index = indexed(&names).unwrap();
        for (name, place) in names.iter().zip(0..) {
            let hash = Hasher::seeded().key(name.as_bytes()).hash;
            assert_eq!(index.find(hash, |at| at == place), Some(place));
        }
        names[BATCH..].fill("Ann".into());
        assert!(indexed(&names).is_none());
    }
}
