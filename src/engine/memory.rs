//! One job's memory, held to `--memory`.
//!
//! Every array of a solver is counted here before it grows. Its blocks stay in memory for as long
//! as they fit beside those arrays. Then they all move to temporary files, as do all later ones.

use super::cores::Cores;
use crate::budget::{Budget, DecoderMemory};
use crate::files::progress::Progress;
use crate::files::temporary::{TemporaryError, TemporaryFiles};
use crate::solve::io::error::{Error, Result};
use crate::solve::store::blocks::{Blocks, InMemory, Slots};
use crate::solve::support::allocation::Account;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::OnceLock;

#[derive(Default)]
pub(super) struct Memory {
    budget: Budget,
    window: DecoderMemory,
    cores: Cores,
    progress: Progress,
    raised_limit: AtomicUsize,
    in_arrays: AtomicUsize,
    in_blocks: AtomicUsize,
    block_size: AtomicUsize,
    blocks: InMemory,
    /// Set, while `blocks` is locked, when they have moved or have failed to.
    files: OnceLock<Result<TemporaryFiles, TemporaryError>>,
    /// Set instead if no file could be made. The blocks then stay in memory.
    lack_of_disk: OnceLock<TemporaryError>,
}

impl Memory {
    pub(super) fn new(
        budget: Budget,
        window: DecoderMemory,
        cores: Cores,
        progress: Progress,
    ) -> Self {
        Self {
            budget,
            window,
            cores,
            progress,
            ..Self::default()
        }
    }

    pub(super) fn limit(&self) -> usize {
        self.budget
            .allowance(&self.window)
            .max(self.raised_limit.load(Relaxed))
    }

    pub(super) fn raise_limit(&self, bytes: usize) {
        self.raised_limit.fetch_max(bytes, Relaxed);
    }

    pub(super) fn in_arrays(&self) -> usize {
        self.in_arrays.load(Relaxed)
    }

    pub(super) fn in_blocks(&self) -> usize {
        self.in_blocks.load(Relaxed)
    }

    /// Fails if the temporary files have lost a write that had seemed to succeed.
    pub(super) fn close(self) -> Result<(), TemporaryError> {
        match self.files.into_inner() {
            Some(Ok(files)) => files.close(),
            _ => Ok(()),
        }
    }

    fn is_over(&self) -> bool {
        self.in_blocks() > 0 && self.in_arrays().saturating_add(self.in_blocks()) > self.limit()
    }

    fn make_room(&self) {
        if !self.is_over() || self.lack_of_disk.get().is_some() {
            return;
        }
        self.trim();
        let mut slots = self.blocks.slots_mut();
        if !self.is_over() {
            return;
        }
        match TemporaryFiles::new(self.cores.for_one_file()) {
            Ok(files) => {
                let moved = slots
                    .blocks()
                    .try_for_each(|(at, bytes)| self.write(&files, at, bytes));
                let _ = self.files.set(moved.map(|()| files));
                *slots = Slots::default();
                self.in_blocks.store(0, Relaxed);
            }
            Err(cause) => _ = self.lack_of_disk.set(cause),
        }
    }

    fn offset(&self, number: u64) -> u64 {
        number * self.block_size.load(Relaxed) as u64
    }

    fn write(&self, files: &TemporaryFiles, at: u64, bytes: &[u8]) -> Result<(), TemporaryError> {
        self.progress.add_work(self.offset(1));
        files.write(self.offset(at), bytes)
    }

    /// Does `work` on the files, if the blocks have moved there.
    fn on_disk(
        &self,
        work: impl FnOnce(&TemporaryFiles) -> Result<(), TemporaryError>,
    ) -> Option<Result<()>> {
        let outcome = self
            .files
            .get()?
            .as_ref()
            .map_err(Clone::clone)
            .and_then(work);
        Some(outcome.map_err(|cause| Error::Write(io::Error::other(cause))))
    }
}

impl Account for Memory {
    fn add(&self, bytes: usize) {
        self.in_arrays.fetch_add(bytes, Relaxed);
        self.make_room();
    }

    fn remove(&self, bytes: usize) {
        self.in_arrays.fetch_sub(bytes, Relaxed);
    }
}

impl Blocks for Memory {
    fn set_size(&self, bytes: usize) {
        self.block_size.store(bytes, Relaxed);
        self.blocks.set_size(bytes);
    }

    fn put(&self, number: u64, bytes: &[u8]) -> Result<()> {
        loop {
            if let Some(outcome) = self.on_disk(|files| self.write(files, number, bytes)) {
                return outcome;
            }
            let mut slots = self.blocks.slots_mut();
            if self.files.get().is_none() {
                slots.put(number, bytes)?;
                self.in_blocks.store(slots.resident(), Relaxed);
                drop(slots);
                self.make_room();
                return Ok(());
            }
        }
    }

    fn get(&self, number: u64, bytes: &mut [u8]) -> Result<()> {
        if self.files.get().is_none() && self.blocks.slots().get(number, bytes) {
            return Ok(());
        }
        self.on_disk(|files| files.read(self.offset(number), bytes))
            .expect("the block was put")
    }

    fn free(&self, numbers: Range<u64>) {
        match self.files.get() {
            Some(_) => self
                .progress
                .advance(self.offset(numbers.end - numbers.start)),
            None => self.blocks.free(numbers),
        }
    }

    fn trim(&self) {
        let mut slots = self.blocks.slots_mut();
        slots.trim();
        self.in_blocks.store(slots.resident(), Relaxed);
    }

    fn lack_of_disk(&self) -> Option<io::Error> {
        self.lack_of_disk.get().cloned().map(io::Error::other)
    }
}
