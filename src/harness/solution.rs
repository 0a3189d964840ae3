//! Someone's program, ready to be run as a judge runs it.

use super::error::Result;
use super::home::Home;
use super::process::{self, Exit, Limits, Program, Run, Streams};
use crate::puzzle::Puzzle;
use crate::size::MIB;
use crate::Rules;
use bstr::ByteSlice;
use std::ffi::OsString;

/// What Java may hold beside its heap before it is stopped: its stack and its own code.
const JAVA_OVERHEAD_BYTES: u64 = 512 * MIB as u64;

/// What a limit on memory applies to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LimitedMemory {
    ResidentPeak,
    /// Java limits its own heap, and throws an exception when that is full.
    JavaHeap,
}

pub(crate) struct Solution {
    /// Its name and arguments.
    words: Vec<OsString>,
    stack_bytes: u64,
    /// None unless foxen built it from a source file.
    home: Option<Home>,
    limited_memory: LimitedMemory,
}

impl Solution {
    /// A command as the user gave it, run in the user's own folder.
    pub(crate) fn command(words: Vec<OsString>, stack_bytes: u64) -> Self {
        Self {
            words,
            stack_bytes,
            home: None,
            limited_memory: LimitedMemory::ResidentPeak,
        }
    }

    /// A source file that was built in `home`, and is run there.
    pub(super) fn built(
        words: Vec<OsString>,
        stack_bytes: u64,
        home: Home,
        limited_memory: LimitedMemory,
    ) -> Self {
        Self {
            words,
            stack_bytes,
            home: Some(home),
            limited_memory,
        }
    }

    /// This very binary, solving `puzzle`.
    pub(crate) fn foxen(puzzle: Puzzle, rules: Rules, stack_bytes: u64) -> Result<Self> {
        let mut words = vec![process::own_path()?.into(), puzzle.name().into()];
        if rules != Rules::default() {
            words.extend(["--rule".into(), rules.to_string().into()]);
        }
        Ok(Self::command(words, stack_bytes))
    }

    /// Whether a limit on memory is on its heap, and not on its peak.
    pub(super) fn limits_own_heap(&self) -> bool {
        self.limited_memory == LimitedMemory::JavaHeap
    }

    /// Runs it once. Any words in `wrapper`, such as Valgrind's, go before its own.
    pub(super) fn run(
        &self,
        wrapper: &[OsString],
        streams: Streams,
        mut limits: Limits,
    ) -> Result<Run> {
        if self.limits_own_heap() {
            limits.memory = limits.memory.map(|bytes| bytes + JAVA_OVERHEAD_BYTES);
        }
        let program = Program {
            words: [wrapper, &self.words].concat(),
            home: self.home.as_ref().map(|home| home.workspace().folder()),
            stack_bytes: self.stack_bytes,
        };
        let mut run = process::run(&program, streams, limits)?;

        if self.limits_own_heap() && run.errors().contains_str("java.lang.OutOfMemoryError") {
            run.set_ending(Exit::OutOfMemory);
        }
        // The C library on Windows adds a CR to each line, which it would not do on a site.
        if cfg!(windows) {
            run.set_output(run.output().replace("\r\n", "\n"));
        }
        if let Some(home) = &self.home {
            run.set_errors(home.with_own_name(run.errors()));
        }
        Ok(run)
    }
}
