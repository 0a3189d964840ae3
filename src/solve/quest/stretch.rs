//! A list, and the commands that have been read for it but not yet played.
//!
//! Ending a stretch early costs a pass over the words that it keeps. So it ends only once it is
//! several times as large as those, or once the ranks of all its words would not fit in memory.

use super::length::{Length, MAX_WORDS};
use super::log::LogWriter;
use super::parse::{ParsedCommands, ParsedList};
use super::rounds;
use super::rules::Rules;
use super::words::{self, Mentions};
use crate::size::KIB;
use crate::solve::error::{Error, Result};
use crate::solve::memory::{Purpose, Reservation};
use crate::solve::schedule::Host;
use crate::solve::shuffle::Spelling;

/// About what a record, a word of the list or a step takes, beyond its text.
const ITEM_BYTES: u64 = 8;
/// A command names up to two words. So an input with as many commands as words, which is the usual
/// kind, stays within this multiple of its list, and is one stretch.
const MAX_GROWTH: u64 = 3;
/// With fewer records than this for each word of the list, a new stretch would save too little.
const MIN_RECORDS_PER_WORD: usize = 2;
/// This fraction of the memory is left for the next stretch, which begins while this one is played.
const MARGIN_DIVISOR: usize = 32;
/// It leaves room below 2^31 for the last chunks, and for the words that a round numbers.
const MAX_RECORDS: usize = MAX_WORDS + 20_000_000;

/// Chunks take more memory than a short list does, so they are this fraction of its size.
const CHUNK_DIVISOR: u64 = 16;
/// A smaller chunk would cost more to hand to a thread than to parse.
const MIN_CHUNK_BYTES: u64 = 32 * KIB as u64;
/// A stretch grows by about this much for each byte of the input.
const GROWTH_PER_BYTE: u64 = 2;
/// The chunks between two looks at its size. Fewer would not keep threads busy.
const MIN_CHUNKS: u64 = 4;
const MAX_CHUNKS: u64 = 32;
/// A command has over this many bytes for each of its words.
const MIN_BYTES_PER_RECORD: usize = 4;

pub(super) struct Stretch<'a> {
    host: Host<'a>,
    rules: Rules,
    mentions: Mentions<'a>,
    log: LogWriter<'a>,
    length: Length,
    /// Its `bytes` and its count of records, as they were before the first command.
    first_bytes: u64,
    first_records: usize,
    /// The rounds reserve their own memory. It is reserved here too once it is sure not to fit,
    /// only so that the warning or the error comes early.
    rounds_memory: Reservation<'a>,
}

impl<'a> Stretch<'a> {
    pub(super) fn new(host: Host<'a>, rules: Rules) -> Result<Self> {
        Ok(Self {
            host,
            rules,
            mentions: Mentions::new(host.memory())?,
            log: LogWriter::new(host.memory()),
            length: Length::default(),
            first_bytes: 0,
            first_records: 0,
            rounds_memory: host.memory().reservation(Purpose::List),
        })
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    /// Adds a part of the first line, whose number is `line`.
    pub(super) fn add_list(&mut self, parsed: &ParsedList, line: u64) -> Result<()> {
        let added = self.length.add(parsed.numbers().len());
        added.map_err(|_| too_long(line))?;

        let records = self.mentions.add(parsed.records())?;
        self.log.add_list(records, parsed.numbers())
    }

    /// Adds `records` of the list that the last stretch has left.
    pub(super) fn add_kept_list(&mut self, records: &[u8]) -> Result<()> {
        let records = self.mentions.add(records)?;
        self.length
            .add(records)
            .expect("the list was as long before");
        self.log.add_list_of_records(records)
    }

    /// Counts `words` that take no memory, so that a test can reach the limit on the list.
    #[cfg(test)]
    pub(super) fn pretend_to_have(&mut self, words: usize) {
        self.length.add(words).unwrap();
    }

    /// Notes its size, once the list is complete and before the first command.
    pub(super) fn end_list(&mut self) {
        self.first_bytes = self.bytes();
        self.first_records = self.mentions.count();
    }

    /// Adds a chunk of commands, which starts on `first_line`.
    pub(super) fn add_commands(
        &mut self,
        parsed: &mut ParsedCommands,
        first_line: u64,
    ) -> Result<()> {
        let resolved = self.length.resolve_indexes(self.rules, parsed.steps());
        let kept = resolved.map_err(|error| {
            let line = first_line + parsed.line_of_put(error.earlier_puts);
            too_long(line)
        })?;

        let records = self.mentions.add(parsed.records())?;
        let (steps, skipped) = parsed.steps().split_at(kept);
        self.log.add_steps(records, steps, skipped.len())?;

        // The warning or the error need not wait for the end of the input.
        let bytes = rounds::min_round_bytes(self.log.summary(), self.length.peak());
        if bytes > self.host.plan().bytes() {
            self.rounds_memory.grow_to(bytes)?;
        }
        Ok(())
    }

    /// About the bytes that it holds, wherever they are.
    fn bytes(&self) -> u64 {
        let log = self.log.summary();
        let items = self.mentions.count() as u64 + log.first_len() as u64 + log.steps();
        self.mentions.bytes() + ITEM_BYTES * items
    }

    /// About what the next stretch would start with: the first list, and what has lengthened it.
    fn kept_bytes(&self) -> u64 {
        let log = self.log.summary();
        let growth = self.length.now().saturating_sub(log.first_len());

        // A word that the list has gained took a step and has a record. So it is taken to cost the
        // average of whichever there are more of.
        let new_records = self.mentions.count() - self.first_records;
        let shares = log.steps().max(new_records as u64).max(1);
        let bytes_per_word = (self.bytes() - self.first_bytes) / shares;
        self.first_bytes + growth as u64 * bytes_per_word
    }

    fn max_bytes(&self) -> u64 {
        MAX_GROWTH * self.kept_bytes() + self.host.plan().min_stretch_bytes() as u64
    }

    /// The size of the next chunks of commands.
    pub(super) fn chunk_bytes(&self) -> usize {
        let in_proportion = MIN_CHUNK_BYTES + self.kept_bytes() / CHUNK_DIVISOR;
        in_proportion.min(self.host.plan().quest_chunk_bytes() as u64) as usize
    }

    /// How many chunks to read before asking whether it `should_end`.
    pub(super) fn chunks_to_read(&self, chunk_bytes: usize) -> u64 {
        let bytes_to_go = self.max_bytes().saturating_sub(self.bytes());
        let chunks = bytes_to_go / (GROWTH_PER_BYTE * chunk_bytes as u64);
        chunks.clamp(MIN_CHUNKS, MAX_CHUNKS)
    }

    pub(super) fn should_end(&self) -> bool {
        let records = self.mentions.count();
        // A record is dead if its word is not in the list.
        let is_mostly_dead = records > MIN_RECORDS_PER_WORD * self.length.now();
        let has_outgrown_its_list = self.bytes() >= self.max_bytes();
        has_outgrown_its_list || (is_mostly_dead && self.may_fill_memory()) || records > MAX_RECORDS
    }

    /// Whether it might be too large to play after some more chunks, if no two records are alike.
    fn may_fill_memory(&self) -> bool {
        let coming = MAX_CHUNKS as usize * self.chunk_bytes() / MIN_BYTES_PER_RECORD;
        let ranks = self.mentions.count() + coming;
        let dimensions = rounds::Dimensions::new(self.log.summary(), self.length.peak(), ranks);

        let room = self.host.memory().room();
        dimensions.sufficient_bytes(self.host.plan()) > room - room / MARGIN_DIVISOR
    }

    /// Plays the commands. `take` gets the list that they leave, with each word's record spelled.
    pub(super) fn play(
        self,
        spelling: &impl Spelling,
        take: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let summary = self.log.summary();
        let (dictionary, ranks) = if summary.sorts() || summary.looks_up() {
            words::rank(self.host, self.mentions)?
        } else {
            words::number_in_order(self.host, self.mentions)?
        };

        drop(self.rounds_memory);
        let log = self.log.into_reader(ranks)?;
        let dimensions = rounds::Dimensions::new(summary, self.length.peak(), dictionary.len());
        let list = rounds::play(self.host, log, dimensions)?;

        words::spell(self.host, &dictionary, list, spelling, take)
    }
}

fn too_long(line: u64) -> Error {
    const { assert!(MAX_WORDS == 2_000_000_000) };
    let message = "the list exceeds quest's limit of 2,000,000,000 words";
    Error::invalid(line, message.into())
}
