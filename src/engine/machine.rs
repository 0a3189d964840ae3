//! The command as a solver's `Host`: as many threads as the cores, the input and the memory allow.

use super::cores::Cores;
use super::{memory::Memory, source::Seen, threads};
use crate::solve::host::Host;
use crate::solve::io::{error::Result, lines::MAX_LINE};
use std::sync::atomic::Ordering;

/// A smaller input is solved before a thread would have paid for its start.
const LEAST_FOR_THREADS: usize = 1 << 21;
/// What a thread's stack and its share of the allocator keep resident.
const THREAD_BYTES: usize = 1 << 20;
/// A thread may hold this many copies of the longest line.
const COPIES: usize = 8;

pub(super) struct Machine<'a> {
    pub memory: &'a Memory,
    pub cores: &'a Cores,
    pub seen: &'a Seen,
}

impl Host for Machine<'_> {
    fn memory(&self) -> usize {
        self.memory.limit()
    }

    fn room(&self) -> usize {
        self.memory()
            .saturating_sub(self.memory.in_arrays() + self.memory.in_blocks())
    }

    fn allow(&self, bytes: usize) {
        self.memory.raise_limit(bytes);
    }

    fn threads(&self) -> usize {
        let least = LEAST_FOR_THREADS.min(self.memory() / 4) as u64;
        match self.seen.least_bytes.load(Ordering::Relaxed) >= least {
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
        // A long line comes with no notice, and then it must fit beside what the threads hold.
        let spare = (COPIES * MAX_LINE).min(self.memory()) / 2;
        loop {
            let others = self.memory.in_arrays();
            let allowed = || {
                let longest = self.seen.longest_piece.load(Ordering::Relaxed);
                let each =
                    thread_bytes.max(COPIES * longest) + THREAD_BYTES.min(self.memory() / 32);
                // Threads give way to blocks, so that they never cause a temporary file.
                let taken = others + self.memory.in_blocks().max(spare);
                (self.memory().saturating_sub(taken) / each.max(1)).clamp(1, self.threads())
            };
            let threads = allowed();
            let is_right = || (threads..2 * threads).contains(&allowed());
            if threads::in_order(threads, is_right, &mut fill, &work, &mut finish)? {
                return Ok(());
            }
        }
    }
}
