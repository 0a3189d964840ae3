//! The words that have left memory, as sorted runs.

use super::run::{merge, Run, RunWriter};
use crate::engine::deal::Dealer;
use crate::engine::error::Fault;
use crate::files::temporary::Store;
use crate::solve::quest::ranking;
use crate::solve::quest::vocabulary::{close_ranks, GONE};
use crate::solve::support::interner::Interner;
use crate::solve::support::key::same;
use crate::solve::support::pages::Pages;
use crate::solve::support::simd::prefetch;
use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// Ranks are stored this many at a time, so that their cache misses overlap.
const SCATTER: usize = 1024;

/// How words become runs, from the least memory to the least time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sorting {
    InHalves,
    AtOnce,
    /// On a second thread, while the next words are read.
    Meanwhile,
}

/// Each `memory` below leaves out what the store holds by itself.
pub(super) struct OnDisk {
    store: Store,
    /// Between them they hold each number below `count` once. After `rank` there is one.
    runs: VecDeque<Run>,
    count: usize,
    text_bytes: usize,
    /// No word is longer.
    longest: usize,
    /// Makes a run that `runs` does not hold yet.
    sorter: Option<JoinHandle<Result<Run, Fault>>>,
}

/// After an error too, the words are freed before the next input needs their memory.
impl Drop for OnDisk {
    fn drop(&mut self) {
        let _ = self.wait_for_sorter();
    }
}

impl OnDisk {
    pub(super) fn new(store: Store) -> Self {
        Self { store, runs: VecDeque::new(), count: 0, text_bytes: 0, longest: 0, sorter: None }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn text_bytes(&self) -> usize {
        self.text_bytes
    }

    /// Adds `words`, whose ids follow the earlier ones.
    pub(super) fn add(&mut self, mut words: Interner, sorting: Sorting) -> Result<(), Fault> {
        self.wait_for_sorter()?;
        words.drop_index();
        let (first, count) = (self.count as u32, words.count());
        self.longest =
            (0..count).map(|id| words.word(id as u32).len()).fold(self.longest, usize::max);
        (self.count, self.text_bytes) = (self.count + count, self.text_bytes + words.text_bytes());
        let (words, store, longest) = (Arc::new(words), self.store.clone(), self.longest);
        let sort = move |range| {
            let (ids, mut run) =
                (ranking::descending(&words, range)?, RunWriter::new(&store, longest)?);
            words.for_each(&ids, |id, word| run.push(word, first + id))?;
            run.finish()
        };
        if sorting == Sorting::Meanwhile {
            let sort = sort.clone();
            self.sorter = thread::Builder::new().spawn(move || sort(0..count)).ok();
        }
        if self.sorter.is_none() {
            let run_len = count.div_ceil(if sorting == Sorting::InHalves { 2 } else { 1 });
            for start in (0..count).step_by(run_len) {
                self.runs.push_back(sort(start..count.min(start + run_len))?);
            }
        }
        Ok(())
    }

    fn wait_for_sorter(&mut self) -> Result<(), Fault> {
        if let Some(sorter) = self.sorter.take() {
            self.runs.push_back(sorter.join().unwrap_or_else(|panic| resume_unwind(panic))?);
        }
        Ok(())
    }

    /// Merges the runs into one whose numbers are ranks, and returns the rank of each id.
    pub(super) fn rank(&mut self, memory: usize) -> Result<Pages<u32>, Fault> {
        self.wait_for_sorter()?;
        let for_runs = memory.saturating_sub(4 * self.count);
        let most_read = (for_runs / (self.store.block() + self.longest)).saturating_sub(1).max(2);
        while self.runs.len() > most_read {
            let mut merged = RunWriter::new(&self.store, self.longest)?;
            let taken = most_read.min(self.runs.len() - most_read + 1);
            merge(self.runs.drain(..taken), self.longest, |word, id| merged.push(word, id))?;
            self.runs.push_back(merged.finish()?);
        }
        let (mut ranks, mut due) = (Pages::zeroed(self.count)?, Vec::with_capacity(SCATTER));
        let mut scatter = |due: &mut Vec<(u32, u32)>| {
            due.drain(..).for_each(|(id, rank)| ranks[id as usize] = rank);
        };
        self.rewrite(|is_new, id, next| {
            due.push((id, next - u32::from(!is_new)));
            if due.len() == SCATTER {
                scatter(&mut due);
            }
            is_new
        })?;
        scatter(&mut due);
        Ok(ranks)
    }

    /// Drops the words that are not in `list`, and renumbers it to match.
    pub(super) fn keep(&mut self, list: &mut [u32]) -> Result<(), Fault> {
        let numbers = close_ranks(list, self.count)?;
        self.rewrite(|_, rank, _| numbers[rank as usize] != GONE)
    }

    /// Leaves one run, of the words that are `is_kept`, numbered in order. That is told whether the
    /// word differs from the last one kept, its old number, and its new one.
    fn rewrite(&mut self, mut is_kept: impl FnMut(bool, u32, u32) -> bool) -> Result<(), Fault> {
        let mut kept = RunWriter::new(&self.store, self.longest)?;
        (self.count, self.text_bytes) = (0, 0);
        merge(self.runs.drain(..), self.longest, |word, number| {
            if is_kept(!same(word, kept.last_word()), number, self.count as u32) {
                kept.push(word, self.count as u32)?;
                self.count += 1;
                self.text_bytes += word.len();
            }
            Ok(())
        })?;
        self.runs.push_back(kept.finish()?);
        Ok(())
    }

    /// Calls `take` with the word of each rank in `list`, which counts against `memory`.
    pub(super) fn spell(
        &mut self,
        mut list: Pages<u32>,
        memory: usize,
        take: impl FnMut(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        // Each rank's positions become a chain through the list, counted from 1.
        let mut firsts = Pages::<u32>::zeroed(self.count)?;
        for (link, position) in list.iter_mut().zip(1..) {
            *link = std::mem::replace(&mut firsts[*link as usize], position);
        }
        let held = list.bytes() + firsts.bytes() + self.store.block() + self.longest;
        let (len, mean) = (list.len() as u64, self.text_bytes.div_ceil(self.count.max(1)) as u64);
        let mut dealer = Dealer::new(&self.store, len, len * mean, memory.saturating_sub(held))?;
        merge(self.runs.drain(..), self.longest, |word, rank| {
            let later = firsts.get(rank as usize + 16).copied().unwrap_or(0);
            prefetch(&list, later as usize);
            let mut link = firsts[rank as usize];
            while let Some(position) = link.checked_sub(1) {
                dealer.add(position.into(), word)?;
                link = list[position as usize];
            }
            Ok(())
        })?;
        drop((list, firsts));
        dealer.finish(take)
    }
}
