//! The input, parsed a chunk at a time on any thread, and added to a stretch in order.

use super::parse::{self, CommandParser, ParsedCommands, ParsedList, Scratch};
use super::stretch::Stretch;
use super::word_list::WordList;
use crate::solve::error::{Cause, Error, Result};
use crate::solve::input::reading::{read_rows, Collector, Ending};
use crate::solve::input::{cut::Cut, lines::Lines};
use crate::solve::schedule::{Flow, Host, Needs, Stage};

#[derive(PartialEq, Eq)]
pub(super) enum StretchEnd {
    AtStop,
    Early,
}

/// Reads the first line. Returns what about it would explain a missing `Stop`.
pub(super) fn read_list(
    host: Host,
    lines: &mut Lines,
    stretch: &mut Stretch,
) -> Result<Option<Cause>> {
    let rules = stretch.rules();
    let chunk_bytes = host.plan().quest_chunk_bytes();
    let mut reading = ListReading {
        lines,
        list: WordList::default(),
        stretch,
        chunk_bytes,
        longest_bytes: chunk_bytes,
        failure: None,
    };

    host.run(&mut reading, |scratch: &mut Scratch, piece| {
        Ok(piece.parsed.parse(rules, piece.cut.text(&[]), scratch)?)
    })?;
    Ok(reading.list.suspicion())
}

/// Reads commands until the stretch ends. `suspicion` would explain a missing `Stop`.
pub(super) fn read_commands(
    host: Host,
    lines: &mut Lines,
    stretch: &mut Stretch,
    suspicion: Option<Cause>,
) -> Result<StretchEnd> {
    let parser = CommandParser::new(stretch.rules());
    stretch.end_list();

    // Threads read ahead, so the reading can pause only after a number of chunks fixed beforehand.
    loop {
        let chunk_bytes = stretch.chunk_bytes();
        let mut collector = CommandCollector {
            chunk_bytes,
            max_chunks: stretch.chunks_to_read(chunk_bytes),
            stretch,
        };
        match read_rows(host, lines, u64::MAX, &parser, &mut collector)? {
            Ending::Stopped => return Ok(StretchEnd::AtStop),
            Ending::Paused if stretch.should_end() => return Ok(StretchEnd::Early),
            Ending::Paused => {}
            _ => return Err(Error::ended(lines.number(), "Stop", suspicion)),
        }
    }
}

struct ListReading<'r, 'l, 's> {
    lines: &'r mut Lines<'l>,
    list: WordList,
    stretch: &'r mut Stretch<'s>,
    chunk_bytes: usize,
    /// The longest chunk so far, rounded up to a multiple of `chunk_bytes`.
    longest_bytes: usize,
    /// It waits for the earlier chunks, so that what those say comes first on any threads.
    failure: Option<Error>,
}

#[derive(Default)]
struct ListPiece {
    cut: Cut,
    parsed: ParsedList,
}

impl Stage for ListReading<'_, '_, '_> {
    type Piece = ListPiece;

    fn needs(&self) -> Needs {
        // The text is in the reader's buffer, and then in the piece.
        parse::needs(self.chunk_bytes, self.longest_bytes)
            .once(self.longest_bytes)
            .per_piece(self.longest_bytes)
    }

    fn fill(&mut self, piece: &mut ListPiece, is_idle: bool) -> Result<bool> {
        let is_cut = match self.failure.take() {
            Some(error) => Err(error),
            None => self.list.cut(self.lines, self.chunk_bytes, &mut piece.cut),
        };
        match is_cut {
            Ok(true) => {}
            Err(error) if !is_idle => {
                self.failure = Some(error);
                return Ok(false);
            }
            ended => return ended,
        }

        let rounded = piece.cut.len().next_multiple_of(self.chunk_bytes);
        self.longest_bytes = self.longest_bytes.max(rounded);
        Ok(true)
    }

    fn finish(&mut self, piece: &mut ListPiece) -> Result<Flow> {
        self.stretch.add_list(&piece.parsed, self.list.line())?;
        Ok(Flow::Continue)
    }
}

struct CommandCollector<'r, 's> {
    stretch: &'r mut Stretch<'s>,
    chunk_bytes: usize,
    max_chunks: u64,
}

impl Collector<ParsedCommands> for CommandCollector<'_, '_> {
    fn chunk_bytes(&self, chunks: u64) -> Option<usize> {
        (chunks < self.max_chunks).then_some(self.chunk_bytes)
    }

    fn needs(&self, chunk_bytes: usize, longest_bytes: usize) -> Needs {
        parse::needs(chunk_bytes, longest_bytes)
    }

    fn collect(&mut self, parsed: &mut ParsedCommands, lines: &Lines) -> Result<Flow> {
        self.stretch.add_commands(parsed, lines.number())?;
        Ok(Flow::Continue)
    }
}
