//! A list, and the commands that have been read for it but not yet played.

use super::log::sorts_first;
use super::parse::{Parsed, Parser, MAX_WORDS};
use super::play::Log;
use super::rules::Rules;
use super::subset::Subset;
use super::word_list::WordList;
use super::words::merge::Runs;
use super::words::run::{Paged, RunWriter};
use crate::solve::host::Host;
use crate::solve::io::error::{Cause, Error, Result};
use crate::solve::io::lines::{Cut, Lines};
use crate::solve::io::reading::{Ending, Reading};
use crate::solve::store::{Store, Writer};
use crate::solve::support::pages::Pages;
use std::cell::Cell;

/// The most memory that a thread takes for each byte of a chunk, which is with words of one letter.
const BYTES_PER_BYTE: usize = 20;
/// The least memory that playing takes for each word of the list, and more for each different one.
const BYTES_PER_WORD: usize = 11;
const BYTES_PER_RANK: usize = 5;

pub(super) struct Stretch<'a, H> {
    store: &'a Store<'a>,
    host: &'a H,
    rules: Rules,
    /// As it was at the start, so that the work does not depend on what happens to be in use.
    memory: usize,
    runs: Runs<'a>,
    log: Log,
    /// A frame for each chunk: its words if it is a part of the first line, and else its steps.
    frames: Writer<'a>,
    /// The number of words after the last step.
    len: usize,
    step_count: usize,
    /// A warning has said that the list does not fit, or that there is no disk.
    overflows: bool,
    lacks_disk: bool,
}

impl<'a, H: Host> Stretch<'a, H> {
    pub(super) fn new(store: &'a Store, host: &'a H, rules: Rules) -> Self {
        let (memory, (log, len, step_count, overflows, lacks_disk)) =
            (host.memory(), Default::default());
        let (runs, frames) = (Runs::new(store, memory), store.writer(true));
        Self {
            store,
            host,
            rules,
            memory,
            runs,
            log,
            frames,
            len,
            step_count,
            overflows,
            lacks_disk,
        }
    }

    /// Begins the next stretch with `list`, whose ranks are the `live` ones.
    pub(super) fn begin_with(&mut self, mut list: Pages<u32>, live: &Subset) -> Result<()> {
        list.iter_mut()
            .for_each(|rank| *rank = live.index_of(*rank));
        self.log.kept_runs = self.runs.keep(live.in_turn())?;
        (self.log.most_len, self.log.kept, self.step_count) = (list.len(), list, 0);
        Ok(())
    }

    pub(super) fn take_words(&mut self) -> Runs<'a> {
        std::mem::replace(&mut self.runs, Runs::new(self.store, self.memory))
    }

    fn chunk_bytes(&self) -> usize {
        (self.memory / 128).min(1 << 18)
    }

    /// Reads the first line. Returns what about it would explain a missing `Stop`.
    pub(super) fn read_list(&mut self, lines: &mut Lines) -> Result<Option<Cause>> {
        let (store, host, rules, size) = (self.store, self.host, self.rules, self.chunk_bytes());
        let (mut list, lines) = (WordList::default(), std::cell::RefCell::new(lines));
        while !list.has_ended {
            self.runs.merge_full_tiers(host)?;
            let (mut wanted, line) = (self.runs.wanted(), Cell::new(0));
            host.in_order(
                BYTES_PER_BYTE * size,
                |(cut, _): &mut (Cut, Parsed), _| {
                    let is_cut = wanted > 0 && list.cut(&mut lines.borrow_mut(), size, cut)?;
                    wanted = wanted.saturating_sub(1);
                    line.set(list.line);
                    Ok(is_cut)
                },
                |parser: &mut Parser, (cut, parsed)| {
                    store.catch_up()?;
                    Ok(parser.list(rules, cut.text(&mut Pages::default())?, parsed)?)
                },
                |(_, parsed)| {
                    self.frames.frame(&parsed.list)?;
                    self.add_run(&parsed.run)?;
                    self.log.list_chunks += 1;
                    self.len += parsed.list.len();
                    self.note_len(self.len, &mut lines.borrow_mut(), line.get())
                        .map(|()| true)
                },
            )?;
        }
        Ok(list.suspicion())
    }

    /// About the bytes that the stretch holds, wherever they are.
    fn bytes(&self) -> u64 {
        let (count, text) = self.runs.size();
        let chunks = self.log.sorts_first.len();
        text + 8 * (count + self.log.most_len + self.step_count + 8 * chunks) as u64
    }

    /// Reads until the stretch ends. True if that is at `Stop`.
    pub(super) fn read_commands(
        &mut self,
        lines: &mut Lines,
        suspicion: Option<Cause>,
    ) -> Result<bool> {
        let (store, host, rules) = (self.store, self.host, self.rules);
        // Chunks take more memory than a short list does, so they are in proportion to it.
        let chunk_bytes = (self.chunk_bytes() as u64).min(self.bytes() / 16 + (1 << 15)) as usize;
        // Growing to 2.5 times its size pays for the passes over the words that it began with.
        let most_bytes = self.bytes() / 2 * 5 + 2 * self.chunk_bytes() as u64;
        // Each word that the stretch names takes two bits of memory in a `Subset`.
        let most_words = (self.runs.size().0 + self.memory.max(4 * self.len)).min(MAX_WORDS);
        loop {
            self.runs.merge_full_tiers(host)?;
            // A chunk adds about twice its own bytes.
            let to_go = most_bytes.saturating_sub(self.bytes()) / 2 / chunk_bytes as u64;
            let most_chunks = to_go.max(4).min(self.runs.wanted() as u64) as usize;
            let thread_bytes = BYTES_PER_BYTE * chunk_bytes / 2;
            let ending = Reading {
                chunk_bytes,
                thread_bytes,
                most_rows: u64::MAX,
                most_chunks,
            }
            .run(
                lines,
                host,
                |parser: &mut Parser, chunk, parsed| {
                    store
                        .catch_up()
                        .and_then(|()| parser.commands(rules, chunk, parsed))
                },
                |parsed, lines| self.add_steps(parsed, lines).map(|()| true),
            )?;
            match ending {
                Ending::Stopped => return Ok(true),
                Ending::Paused if self.bytes() < most_bytes && self.runs.size().0 < most_words => {}
                Ending::Paused => return Ok(false),
                _ => return Err(Error::ended(lines.number(), "Stop", suspicion)),
            }
        }
    }

    fn add_run(&mut self, paged: &Paged) -> Result<()> {
        let mut run = RunWriter::new(self.store, false);
        run.add(paged)?;
        self.runs.push(run.finish()?);
        Ok(())
    }

    /// Turns indexes into positions, now that the list's length is known, and drops the steps that
    /// are skipped.
    fn add_steps(
        &mut self,
        Parsed {
            run,
            steps,
            put_lines,
            ..
        }: &mut Parsed,
        lines: &mut Lines,
    ) -> Result<()> {
        self.add_run(run)?;
        let (first_line, mut kept, mut puts) = (lines.number(), 0, 0);
        let (mut len, mut most_len, mut watched) = (self.len, self.len, self.watched_len());
        for at in 0..steps.len() {
            let step = steps[at];
            let has_index = !step.looks_up() & !step.is_sort();
            let (is_put, index) = (has_index & step.adds_word(), i64::from(step.operand()) - 1);
            let (position, is_valid) = self.rules.position(is_put, index, len);
            steps[kept] =
                std::hint::select_unpredictable(has_index, step.at(position as u32), step);
            kept += usize::from(!has_index | is_valid);
            len = len + 2 * usize::from(is_put & is_valid) - usize::from(has_index & is_valid);
            (puts, most_len) = (puts + usize::from(is_put), most_len.max(len));
            if is_put & (len == watched) {
                self.note_len(len, lines, first_line + u64::from(put_lines[puts - 1]))?;
                watched = MAX_WORDS + 1;
            }
        }
        let steps = &steps[..kept];
        self.log.has_look_up |= steps.iter().fold(false, |any, step| any | step.looks_up());
        self.log.compares |= steps
            .iter()
            .fold(self.log.has_look_up, |any, it| any | it.is_sort());
        self.log.sorts_first.push(sorts_first(steps));
        (self.len, self.step_count) = (len, self.step_count + kept);
        self.frames.frame(steps)?;
        self.note_len(most_len, lines, first_line)
    }

    /// About the memory that playing takes for each word of the list.
    fn bytes_per_word(&self) -> usize {
        let len = self.len.max(1);
        BYTES_PER_WORD + (BYTES_PER_RANK * self.runs.size().0.min(len) + len / 2) / len
    }

    /// The least length that calls for a warning or an error.
    fn watched_len(&self) -> usize {
        let most = if self.overflows {
            MAX_WORDS
        } else {
            self.memory / self.bytes_per_word()
        };
        most.min(MAX_WORDS) + 1
    }

    /// Deals with a list that has reached `len` words on `line`.
    fn note_len(&mut self, len: usize, lines: &mut Lines, line: u64) -> Result<()> {
        self.log.most_len = self.log.most_len.max(len);
        self.warn_of_disk(lines);
        if len > MAX_WORDS {
            let message = "the list is past quest's limit of 2,000,000,000 words";
            return Err(Error::invalid(line, message.into()));
        } else if len >= self.watched_len() {
            self.warn_of_list(self.watched_len(), line, lines);
        }
        if self.overflows {
            self.host
                .allow(len * self.bytes_per_word() + self.memory / 2);
        }
        Ok(())
    }

    fn warn_of_list(&mut self, words: usize, line: u64, lines: &mut Lines) {
        if !std::mem::replace(&mut self.overflows, true) && !self.lacks_disk {
            let message = "words or more does not fit --memory; going on with more";
            lines.warn(line, format!("a list of {words} {message}"));
        }
    }

    /// Which line filled the memory depends on the threads, so the warning is for the whole input.
    pub(super) fn warn_of_disk(&mut self, lines: &mut Lines) {
        if let Some(cause) = self
            .store
            .blocks()
            .lack_of_disk()
            .filter(|_| !self.lacks_disk)
        {
            self.lacks_disk = true;
            lines.warn(1, format!("going on in memory, past --memory: {cause}"));
        }
    }

    /// Ends the stretch. Returns the list after its last step, and the ranks that it holds.
    pub(super) fn play(&mut self, lines: &mut Lines) -> Result<(Pages<u32>, Subset)> {
        let ranks = self.runs.rank(self.host, self.log.compares)?;
        let frames = std::mem::replace(&mut self.frames, self.store.writer(true)).finish()?;
        let (log, count) = (std::mem::take(&mut self.log), self.runs.size().0);
        let (blocks, memory, most_len) = (self.store.blocks(), self.memory, log.most_len);
        blocks.trim();
        // Copies of a word take more, and that shows only as they are played.
        let list = log.play(frames.into_reader(), ranks, count, memory, &mut || {
            self.warn_of_disk(lines);
            if self.host.room() == 0 && blocks.lack_of_disk().is_none() {
                self.warn_of_list(most_len, lines.number() - 1, lines);
            }
        })?;
        blocks.trim();
        let live = Subset::of(count, list.iter().copied())?;
        Ok((list, live))
    }
}
