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
    Ok(reading.list.missing_stop_cause())
}

/// Reads commands until the stretch ends.
pub(super) fn read_commands(
    host: Host,
    lines: &mut Lines,
    stretch: &mut Stretch,
    missing_stop_cause: Option<Cause>,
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
            _ => return Err(Error::ended(lines.number(), "Stop", missing_stop_cause)),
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
    /// An error in cutting waits here until the earlier chunks are finished. So their own errors
    /// and warnings come first, however many threads there are.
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
            Ok(false) => return Ok(false),
            Err(error) if is_idle => return Err(error),
            Err(error) => {
                self.failure = Some(error);
                return Ok(false);
            }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::quest::rules::Rules;

    const LIMIT: usize = 2_000_000_000;

    /// The error from reading `input`, if the list has room for only `room` more words.
    fn error_with_room_for(room: usize, input: &str) -> Option<String> {
        let outcome = crate::solve::alone(&mut input.as_bytes(), |host, lines| {
            let mut stretch = Stretch::new(host, Rules::default())?;
            stretch.pretend_to_have(LIMIT - room);

            read_list(host, lines, &mut stretch)?;
            let end = read_commands(host, lines, &mut stretch, None)?;
            assert!(end == StretchEnd::AtStop);
            Ok(())
        });
        outcome.err().map(|error| error.to_string())
    }

    fn too_long_at(line: u64) -> Option<String> {
        let message = "the list exceeds quest's limit of 2,000,000,000 words";
        Some(format!("line {line}: {message}"))
    }

    #[test]
    fn the_first_line_may_reach_the_limit_and_not_exceed_it() {
        assert_eq!(error_with_room_for(3, "a b a\nStop\n"), None);
        assert_eq!(error_with_room_for(2, "a b a\nStop\n"), too_long_at(1));
        assert_eq!(error_with_room_for(2, "\n\na b a\nStop\n"), too_long_at(3));
    }

    #[test]
    fn a_put_may_reach_the_limit_and_not_exceed_it() {
        let input = "a\nPut b 1\nPut c 2000000000\nStop\n";
        assert_eq!(error_with_room_for(3, input), None);
        assert_eq!(error_with_room_for(2, input), too_long_at(3));

        let append = "a\nPut b 2000000001\nStop\n";
        assert_eq!(error_with_room_for(1, append), too_long_at(2));
    }

    #[test]
    fn the_put_that_exceeds_the_limit_is_found_among_other_lines_and_in_a_later_chunk() {
        // These leave the list full. Three of the `Put`s are skipped, and the `Swap` is dropped.
        let full = "Put b 0\nPut b -5\nPut b 2000000002\n\nSwap a b\nSort\nDelete 0\nPut b 1\n";
        for sorts in [0, 20_000] {
            let start = format!("a\n{}{full}", "Sort\n".repeat(sorts));
            assert_eq!(error_with_room_for(1, &format!("{start}Stop\n")), None);

            let next_line = start.lines().count() as u64 + 1;
            let error = error_with_room_for(1, &format!("{start}Put c 1\nPut d 1\nStop\n"));
            assert_eq!(error, too_long_at(next_line));
        }
    }
}
