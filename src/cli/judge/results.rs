//! What `foxen judge --json` prints.

use super::entry::Entry;
use crate::harness::judge::JudgedCase;
use crate::puzzle::Puzzle;
use serde::Serialize;
use std::time::Duration;

/// It has the same shape for a command and for any number of sources.
#[derive(Serialize)]
pub(super) struct Results<'a> {
    puzzle: Puzzle,
    time_limit_seconds: f64,
    memory_limit_bytes: u64,
    accepted: usize,
    total: usize,
    sources: Vec<&'a Entry>,
    cases: Vec<CaseResult<'a>>,
}

#[derive(Serialize)]
struct CaseResult<'a> {
    /// The source file that was judged. None for a command.
    source: Option<&'a str>,
    #[serde(flatten)]
    case: &'a JudgedCase,
}

impl<'a> Results<'a> {
    pub(super) fn new(puzzle: Puzzle, time: Duration, memory: u64, entries: &'a [Entry]) -> Self {
        let mut sources = Vec::new();
        let mut cases = Vec::new();
        for entry in entries {
            let source = entry.source();
            if source.is_some() {
                sources.push(entry);
            }
            cases.extend(entry.cases().iter().map(|case| CaseResult { source, case }));
        }

        Self {
            puzzle,
            time_limit_seconds: time.as_secs_f64(),
            memory_limit_bytes: memory,
            accepted: entries.iter().map(Entry::accepted).sum(),
            total: cases.len(),
            sources,
            cases,
        }
    }
}
