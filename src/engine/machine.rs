//! The command as a solver's `Host`: as many threads as the cores, the input and the memory allow.

use super::cores::Cores;
use super::memory::Memory;
use super::threads;
use crate::solve::host::Host;
use crate::solve::io::error::Result;
use std::sync::atomic::{AtomicU64, Ordering};

/// A smaller input is solved before a thread would have paid for its start.
const LEAST_FOR_THREADS: usize = 1 << 21;
/// What a thread's stack and its share of the allocator keep resident.
const THREAD_BYTES: usize = 1 << 20;

pub(super) struct Machine<'a> {
    pub memory: &'a Memory,
    pub cores: &'a Cores,
    /// The input is known to have at least this much text.
    pub input_bytes: &'a AtomicU64,
}

impl Host for Machine<'_> {
    fn memory(&self) -> usize {
        self.memory.limit()
    }

    fn room(&self) -> usize {
        self.memory().saturating_sub(self.memory.in_arrays() + self.memory.in_blocks())
    }

    fn allow(&self, bytes: usize) {
        self.memory.raise_limit(bytes);
    }

    fn threads(&self) -> usize {
        let least = LEAST_FOR_THREADS.min(self.memory() / 4) as u64;
        match self.input_bytes.load(Ordering::Relaxed) >= least {
            true => self.cores.for_one_file(),
            false => 1,
        }
    }

    fn in_order<S: Default, P: Default + Send>(
        &self,
        thread_bytes: usize,
        mut fill: impl FnMut(&mut P, bool) -> Result<bool>,
        work: impl Fn(&mut S, &mut P) -> Result<()> + Sync,
        mut finish: impl FnMut(&mut P) -> Result<bool>,
    ) -> Result<()> {
        let each = thread_bytes.max(1) + THREAD_BYTES.min(self.memory() / 64);
        loop {
            // Threads give way to blocks, so that they never cause a temporary file.
            let others = self.memory.in_arrays();
            let allowed = || {
                let room = self.memory().saturating_sub(others + self.memory.in_blocks());
                (room / each).clamp(1, self.threads())
            };
            let threads = allowed();
            let is_right = || (threads..2 * threads).contains(&allowed());
            if threads::in_order(threads, is_right, &mut fill, &work, &mut finish)? {
                return Ok(());
            }
        }
    }
}
