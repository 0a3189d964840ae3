//! A list, and the commands that have been read for it but not yet played.

use super::log::sorts_first;
use super::parse::{Parsed, Parser, MAX_WORDS};
use super::play::Log;
use super::rules::Rules;
use super::subset::Subset;
use super::word_list::WordList;
use super::words::merge::Runs;
use super::words::run::{Paged, RunWriter};
use crate::solve::buffer::{footprint, Buffer};
use crate::solve::error::{Cause, Error, Result};
use crate::solve::input::reading::{self, read_rows, Collector, Ending};
use crate::solve::input::{chunk::Chunk, cut::Cut, lines::Lines};
use crate::solve::memory::{Memory, Purpose, Reservation};
use crate::solve::quest::workers::Workers;
use crate::solve::schedule::{Flow, Needs};
use crate::solve::storage::stream::Writer;
use std::cell::Cell;

/// The most memory that a thread takes for each byte of a chunk, which is with words of one letter.
const BYTES_PER_BYTE: usize = 20;
/// The least memory that playing takes for each word of the list, and more for each different one.
const BYTES_PER_WORD: usize = 11;
const BYTES_PER_RANK: usize = 5;

pub(super) struct Stretch<'a> {
    store: &'a Memory<'a>,
    host: &'a Workers<'a>,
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
    /// The memory of the list, which is reserved when it is played or is sure not to fit.
    list_memory: Reservation<'a>,
}

impl<'a> Stretch<'a> {
    pub(super) fn new(host: &'a Workers<'a>, rules: Rules) -> Self {
        let store = host.memory();
        let memory = host.bytes();
        Self {
            store,
            host,
            rules,
            memory,
            runs: Runs::new(store, memory),
            log: Log::default(),
            frames: Writer::new(store),
            len: 0,
            step_count: 0,
            list_memory: store.reservation(Purpose::List),
        }
    }

    /// Begins the next stretch with `list`, whose ranks are the `live` ones.
    pub(super) fn begin_with(&mut self, mut list: Buffer<u32>, live: &Subset) -> Result<()> {
        list.iter_mut()
            .for_each(|rank| *rank = live.index_of(*rank));
        self.log.kept_runs = self.runs.keep(live.in_turn())?;
        self.log.first_len = list.len();
        (self.log.most_len, self.log.kept, self.step_count) = (list.len(), list, 0);
        Ok(())
    }

    pub(super) fn take_words(&mut self) -> Runs<'a> {
        std::mem::replace(&mut self.runs, Runs::new(self.store, self.memory))
    }

    fn chunk_bytes(&self) -> usize {
        (self.memory / 128).clamp(1, 1 << 18)
    }

    /// Reads the first line. Returns what about it would explain a missing `Stop`.
    pub(super) fn read_list(&mut self, lines: &mut Lines) -> Result<Option<Cause>> {
        let (host, rules, size) = (self.host, self.rules, self.chunk_bytes());
        let mut list = WordList::default();
        while !list.has_ended {
            self.runs.merge_full_tiers(host)?;
            let (mut wanted, line) = (self.runs.wanted(), Cell::new(0));
            host.in_order(
                BYTES_PER_BYTE * size,
                |(cut, _): &mut (Cut, Parsed), _| {
                    let is_cut = wanted > 0 && list.cut(lines, size, cut)?;
                    wanted = wanted.saturating_sub(1);
                    line.set(list.line);
                    host.note_piece(cut.len());
                    Ok(is_cut)
                },
                |parser: &mut Parser, (cut, parsed)| {
                    Ok(parser.list(rules, cut.text(&[]), parsed)?)
                },
                |(_, parsed)| {
                    self.frames.frame(&parsed.list)?;
                    self.add_run(&parsed.run)?;
                    self.log.list_chunks += 1;
                    self.len += parsed.list.len();
                    self.note_len(self.len, line.get())
                },
            )?;
        }
        self.log.first_len = self.len;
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
        let host = self.host;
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
            let parser = CommandParser(self.rules);
            let mut collector = StepCollector {
                stretch: self,
                chunk_bytes,
                max_chunks: most_chunks as u64,
                room: host.room(),
            };
            let ending = read_rows(host.host(), lines, u64::MAX, &parser, &mut collector)?;
            match ending {
                Ending::Stopped => return Ok(true),
                Ending::Paused if self.bytes() < most_bytes && self.runs.size().0 < most_words => {}
                Ending::Paused => return Ok(false),
                _ => return Err(Error::ended(lines.number(), "Stop", suspicion)),
            }
        }
    }

    fn add_run(&mut self, paged: &Paged) -> Result<()> {
        let mut run = RunWriter::new(self.store);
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
        first_line: u64,
    ) -> Result<()> {
        self.add_run(run)?;
        let (mut kept, mut puts) = (0, 0);
        let (mut len, mut most_len) = (self.len, self.len);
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
            if len > MAX_WORDS {
                return self.note_len(len, first_line + u64::from(put_lines[puts - 1]));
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
        self.note_len(most_len, first_line)
    }

    /// About the memory that playing takes for each word of the list.
    fn bytes_per_word(&self) -> usize {
        let len = self.len.max(1);
        BYTES_PER_WORD + (BYTES_PER_RANK * self.runs.size().0.min(len) + len / 2) / len
    }

    /// Deals with a list that has reached `len` words on `line`.
    fn note_len(&mut self, len: usize, line: u64) -> Result<()> {
        self.log.most_len = self.log.most_len.max(len);
        if len > MAX_WORDS {
            let message = "the list is past quest's limit of 2,000,000,000 words";
            return Err(Error::invalid(line, message.into()));
        }

        // The warning or the error need not wait for the end of the input.
        let bytes = len.saturating_mul(self.bytes_per_word());
        if bytes > self.memory {
            self.list_memory.grow_to(bytes)?;
        }
        Ok(())
    }

    /// Ends the stretch. Returns the list after its last step, and the ranks that it holds.
    pub(super) fn play(&mut self) -> Result<(Buffer<u32>, Subset)> {
        let ranks = self.runs.rank(self.host, self.log.compares)?;
        let frames = std::mem::replace(&mut self.frames, Writer::new(self.store)).finish()?;
        let log = std::mem::take(&mut self.log);
        let (count, _) = self.runs.size();

        let list = log.play(
            frames.into_reader(),
            ranks,
            count,
            self.memory,
            &self.list_memory,
        )?;
        let live = Subset::of(count, list.iter().copied())?;
        self.list_memory
            .resize(footprint(size_of_val(&list[..])) + count / 4)?;
        Ok((list, live))
    }
}

struct CommandParser(Rules);

impl reading::Parser for CommandParser {
    type Scratch = Parser;
    type Parsed = Parsed;

    fn parse(&self, parser: &mut Parser, chunk: &mut Chunk, parsed: &mut Parsed) -> Result<()> {
        parser.commands(self.0, chunk, parsed)
    }
}

/// Adds up to `max_chunks` to a stretch.
struct StepCollector<'s, 'a> {
    stretch: &'s mut Stretch<'a>,
    chunk_bytes: usize,
    max_chunks: u64,
    room: usize,
}

impl Collector<Parsed> for StepCollector<'_, '_> {
    fn chunk_bytes(&self, chunks: u64) -> Option<usize> {
        (chunks < self.max_chunks).then_some(self.chunk_bytes)
    }

    fn needs(&self, chunk_bytes: usize, longest_bytes: usize) -> Needs {
        let host = self.stretch.host;
        host.note_piece(longest_bytes);
        // The reading itself holds a piece in up to three copies.
        let room = self.room.saturating_sub(3 * longest_bytes);
        host.needs(BYTES_PER_BYTE * chunk_bytes, room)
    }

    fn collect(&mut self, parsed: &mut Parsed, lines: &Lines) -> Result<Flow> {
        self.stretch.add_steps(parsed, lines.number())?;
        Ok(Flow::Continue)
    }
}
