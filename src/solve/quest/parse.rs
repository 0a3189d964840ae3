//! A chunk of the input as its words, and numbers that refer to them.

use super::command::{self, Command};
use super::length::stored_index;
use super::rules::Rules;
use super::step::{drop_undone_swaps, Action, Step};
use super::words::{collation, ChunkWords};
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::error::Result;
use crate::solve::input::chunk::{Chunk, Line};
use crate::solve::input::reading::Parser;
use crate::solve::schedule::Needs;
use crate::solve::text::blanks::take_word;
use crate::solve::text::record::{span_of, Span};

/// The most scratch space for each byte of a chunk. In the list, a word takes at least 2 bytes, and
/// needs a span of 8. In a command it takes over 4, and may need two spans and a number, or 20.
const SCRATCH_PER_BYTE: usize = 5;
/// The most that is made of each byte: two for the records, and two for the numbers or steps.
const PARSED_PER_BYTE: usize = 4;

#[derive(Default)]
pub(super) struct Scratch {
    words: ChunkWords,
    /// The words of the steps that are kept, and the number of each.
    kept_spans: Buffer<Span>,
    numbers: Buffer<u32>,
}

/// A part of the first line.
#[derive(Default)]
pub(super) struct ParsedList {
    records: Buffer<u8>,
    /// For each word of the line, the number of its record.
    numbers: Buffer<u32>,
}

#[derive(Default)]
pub(super) struct ParsedCommands {
    records: Buffer<u8>,
    /// A word in these is the number of its record, and a position is a `stored_index`.
    steps: Buffer<Step>,
    /// The line of each `Put` among them.
    put_lines: Buffer<u32>,
}

/// What parsing takes. A chunk of one word or one line may be longer than the others.
pub(super) fn needs(chunk_bytes: usize, longest_bytes: usize) -> Needs {
    Needs::default()
        .per_thread(SCRATCH_PER_BYTE * chunk_bytes + ChunkWords::table_bytes(chunk_bytes))
        .per_piece(PARSED_PER_BYTE * chunk_bytes)
        .per_piece(collation::max_key_len(longest_bytes - chunk_bytes))
}

impl ParsedList {
    pub(super) fn parse(&mut self, rules: Rules, text: &[u8], scratch: &mut Scratch) -> Fits<()> {
        let spans = scratch.words.spans();
        spans.clear();

        let mut rest = text;
        loop {
            let word = take_word(&mut rest);
            if word.is_empty() {
                break;
            }
            spans.push(span_of(word, text))?;
        }
        scratch
            .words
            .number(rules, text, &mut self.numbers, &mut self.records)?;
        Ok(())
    }

    pub(super) fn records(&self) -> &[u8] {
        &self.records
    }

    pub(super) fn numbers(&self) -> &[u32] {
        &self.numbers
    }
}

impl ParsedCommands {
    pub(super) fn records(&self) -> &[u8] {
        &self.records
    }

    pub(super) fn steps(&mut self) -> &mut [Step] {
        &mut self.steps
    }

    /// The line, counted from the chunk's first, of the `Put` that follows `earlier_puts`.
    pub(super) fn line_of_put(&self, earlier_puts: usize) -> u64 {
        self.put_lines[earlier_puts].into()
    }
}

pub(super) struct CommandParser {
    rules: Rules,
}

impl CommandParser {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules }
    }

    /// Reads up to `Stop`, or to the first line that is invalid. The span of each word goes to
    /// `spans`, and the steps refer to it by its index there.
    fn read_steps(
        &self,
        chunk: &mut Chunk,
        spans: &mut Buffer<Span>,
        parsed: &mut ParsedCommands,
    ) -> Result<()> {
        let text = chunk.rest();
        let mut add_word = |word: &[u8]| -> Fits<u32> {
            spans.push(span_of(word, text))?;
            Ok(spans.len() as u32 - 1)
        };

        while let Some(line) = chunk.next() {
            let action = match command_on(line, text) {
                Some(Command::Delete(index)) => {
                    let Some(position) = stored_index(index) else {
                        continue;
                    };
                    Action::Delete { position }
                }
                Some(Command::Put(word, index)) => {
                    let Some(position) = stored_index(index) else {
                        continue;
                    };
                    parsed.put_lines.push(line.number() as u32)?;
                    Action::Put {
                        word: add_word(word)?,
                        position,
                    }
                }
                Some(Command::Swap(a, b)) => Action::Swap(add_word(a)?, add_word(b)?),
                Some(Command::Replace { new, old }) => Action::Replace {
                    new: add_word(new)?,
                    old: add_word(old)?,
                },
                Some(Command::Sort) => Action::Sort,
                Some(Command::Stop) => {
                    chunk.stop();
                    break;
                }
                None if self.rules.skip_unknown => continue,
                None => return Err(command::not_a_command(line)),
            };
            parsed.steps.push(Step::new(action))?;
        }
        Ok(())
    }
}

impl Parser for CommandParser {
    type Scratch = Scratch;
    type Parsed = ParsedCommands;

    fn parse(
        &self,
        scratch: &mut Scratch,
        chunk: &mut Chunk,
        parsed: &mut ParsedCommands,
    ) -> Result<()> {
        let text = chunk.rest();
        scratch.words.spans().clear();
        parsed.steps.clear();
        parsed.put_lines.clear();
        let outcome = self.read_steps(chunk, scratch.words.spans(), parsed);
        scratch.drop_undone_swaps(&mut parsed.steps)?;

        let numbers = &mut scratch.numbers;
        let has_repeats = scratch
            .words
            .number(self.rules, text, numbers, &mut parsed.records)?;
        if has_repeats {
            let numbers = &numbers[..];
            for step in parsed.steps.iter_mut() {
                *step = step.renumbered(|word| numbers[word as usize]);
            }
        }
        outcome
    }

    fn can_wait(&self, rows: &mut Chunk) -> bool {
        let text = rows.rest();
        rows.all(|line| match command_on(line, text) {
            Some(command) => !matches!(command, Command::Stop),
            None => self.rules.skip_unknown,
        })
    }
}

/// The command on `line`, which must lie within `text`.
#[inline(always)]
fn command_on<'t>(line: Line<'t>, text: &'t [u8]) -> Option<Command<'t>> {
    let [start, _] = span_of(line.text(), text);
    let short = Command::parse_short(line.text(), &text[start as usize..]);
    short.or_else(|| Command::parse(line.text()))
}

impl Scratch {
    /// Drops the swaps that a later `Sort` in the chunk undoes. Their words go too, and need no
    /// ranks.
    fn drop_undone_swaps(&mut self, steps: &mut Buffer<Step>) -> Fits<()> {
        let last_sort = steps.iter().rposition(|step| step.is_sort()).unwrap_or(0);
        let len = drop_undone_swaps(steps, last_sort);
        if len == steps.len() {
            return Ok(());
        }
        steps.truncate(len);

        // The kinds of steps come in any order, so nothing here branches on one. Two spans are
        // copied for every step, and `count` moves past only as many as the step has words.
        let spans = self.words.spans();
        self.kept_spans.reset(spans.len())?;
        let mut count = 0;
        for step in steps.iter_mut() {
            self.kept_spans[count] = spans[step.word() as usize];
            self.kept_spans[count + 1] = spans[step.second_word() as usize];
            *step = step.with_words(count as u32, count as u32 + 1);
            count += usize::from(step.has_word()) + usize::from(step.looks_up());
        }

        self.kept_spans.truncate(count);
        std::mem::swap(spans, &mut self.kept_spans);
        Ok(())
    }
}
