//! The input cut at line ends, parsed a chunk at a time on any thread, and collected in order.
//!
//! A chunk is parsed before anyone knows how many lines and rows precede it. So its lines are
//! numbered from 0 until its turn comes, and if it then has too many rows it is parsed again.

use super::chunk::Chunk;
use super::cut::Cut;
use super::lines::Lines;
use crate::solve::buffer::Buffer;
use crate::solve::error::{Error, Result};
use crate::solve::schedule::{Flow, Host, Needs, Stage};

/// What any thread does with a chunk.
pub(crate) trait Parser: Sync {
    type Scratch: Default;
    type Parsed: Default + Send;

    /// Whether a no-break space makes any line invalid. A chunk is then searched for those only
    /// once it has failed.
    const REJECTS_NO_BREAK_SPACES: bool = false;

    /// Takes the rows of `chunk`. At an invalid one it fails, and `parsed` has those before it.
    fn parse(
        &self,
        scratch: &mut Self::Scratch,
        chunk: &mut Chunk,
        parsed: &mut Self::Parsed,
    ) -> Result<()>;

    /// Whether these rows can wait until their chunk is full, because none of them is an error or
    /// needs an answer now. If so, it must have taken them all from the chunk.
    fn can_wait(&self, _rows: &mut Chunk) -> bool {
        false
    }
}

/// What the calling thread does with each parsed chunk.
pub(crate) trait Collector<Parsed> {
    /// The size of the chunk after the first `chunks`. None pauses the reading before it.
    fn chunk_bytes(&self, chunks: u64) -> Option<usize>;

    /// What parsing takes, beyond the text. A chunk of one line may be longer than the others.
    fn needs(&self, chunk_bytes: usize, longest_bytes: usize) -> Needs;

    /// It is called for a chunk with an invalid row too. `lines` stands at the chunk's first line.
    fn collect(&mut self, parsed: &mut Parsed, lines: &Lines) -> Result<Flow>;
}

/// Why `read_rows` has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// A chunk held `Foxen` or `Stop`.
    Stopped,
    /// The collector wanted no more.
    Paused,
    /// All the rows were taken, and no text has been seen after them.
    LastRow,
    /// Text follows the last row, on the line that the reader stands at.
    Surplus,
    /// The input ended with this many rows still to come.
    OfInput { rows_left: u64 },
}

/// Reads up to `max_rows`.
pub(crate) fn read_rows<P: Parser>(
    host: Host,
    lines: &mut Lines,
    max_rows: u64,
    parser: &P,
    collector: &mut impl Collector<P::Parsed>,
) -> Result<Ending> {
    let mut reading = Reading {
        chunk_bytes: collector.chunk_bytes(0).unwrap_or(0),
        has_window: lines.source().window_bytes() > 0,
        lines,
        parser,
        collector,
        rows_left: max_rows,
        chunks: 0,
        longest_line: 0,
        ending: None,
    };
    host.run(&mut reading, |scratch, piece| piece.parse(parser, scratch))?;
    Ok(reading.ending())
}

struct Reading<'r, 'a, P, C> {
    lines: &'r mut Lines<'a>,
    parser: &'r P,
    collector: &'r mut C,
    /// The rows that are wanted after the chunks that have been collected.
    rows_left: u64,
    /// How many chunks have been cut, and the size that the last one was cut to.
    chunks: u64,
    chunk_bytes: usize,
    /// Of the lines that were longer than their chunk should be.
    longest_line: usize,
    has_window: bool,
    ending: Option<Ending>,
}

#[derive(Default)]
struct Piece<Parsed> {
    cut: Cut,
    max_rows: u64,
    /// The memory of the source's decoder once the chunk was cut.
    window_bytes: usize,
    parsed: Parsed,
    invalid: Option<Error>,
    rows: u64,
    lines: u64,
    ending: Option<Ending>,
}

#[derive(Default)]
struct Scratch<OfParser> {
    text: Buffer<u8>,
    of_parser: OfParser,
}

impl<Parsed> Piece<Parsed> {
    fn parse<P>(&mut self, parser: &P, scratch: &mut Scratch<P::Scratch>) -> Result<()>
    where
        P: Parser<Parsed = Parsed>,
    {
        let Scratch { text, of_parser } = scratch;
        self.cut.load(text)?;
        // Try the text as it is, and parse it again only if it fails and has no-break spaces.
        if P::REJECTS_NO_BREAK_SPACES {
            self.parse_text(parser, text, of_parser)?;
            let is_clean = self.invalid.is_none() && self.ending != Some(Ending::Surplus);
            if is_clean || !self.cut.tidy(text) {
                return Ok(());
            }
        } else {
            self.cut.tidy(text);
        }
        self.parse_text(parser, text, of_parser)
    }

    fn parse_text<P>(&mut self, parser: &P, loaded: &[u8], scratch: &mut P::Scratch) -> Result<()>
    where
        P: Parser<Parsed = Parsed>,
    {
        let mut chunk = Chunk::new(self.cut.text(loaded), 0, self.max_rows);
        self.invalid = match parser.parse(scratch, &mut chunk, &mut self.parsed) {
            Ok(()) => None,
            Err(invalid @ Error::Invalid { .. }) => Some(invalid),
            Err(error) => return Err(error),
        };

        self.ending = if chunk.has_stopped() {
            Some(Ending::Stopped)
        } else {
            chunk.has_more_text().then_some(Ending::Surplus)
        };
        self.rows = self.max_rows - chunk.rows_left();
        self.lines = chunk.number();
        Ok(())
    }
}

impl<P: Parser, C: Collector<P::Parsed>> Reading<'_, '_, P, C> {
    /// Cuts the next chunk, and waits for input if it must. False at the end of the input.
    ///
    /// A slow pipe would bring a chunk for each line. So the parser looks at the rows as they come,
    /// and they stay in the buffer while it says that they can wait.
    fn wait_and_cut(&mut self, cut: &mut Cut) -> Result<bool> {
        let mut seen_bytes = 0;
        let mut rows_left = self.rows_left;
        while self.lines.wait()? {
            let mut rows = Chunk::new(&self.lines.buffered()[seen_bytes..], 0, rows_left);
            let can_wait = self.lines.is_short_of(self.chunk_bytes)
                && self.parser.can_wait(&mut rows)
                && rows.rows_left() > 0;
            if !can_wait {
                self.lines.cut_buffered(self.chunk_bytes, cut)?;
                return Ok(true);
            }

            seen_bytes = self.lines.buffered().len() - rows.rest().len();
            rows_left = rows.rows_left();
            self.lines.wait_for_more()?;
        }
        Ok(false)
    }

    fn ending(&self) -> Ending {
        if let Some(ending) = self.ending {
            return ending;
        }
        match self.rows_left {
            0 => Ending::LastRow,
            _ if self.collector.chunk_bytes(self.chunks).is_none() => Ending::Paused,
            rows_left => Ending::OfInput { rows_left },
        }
    }
}

impl<P: Parser, C: Collector<P::Parsed>> Stage for Reading<'_, '_, P, C> {
    type Piece = Piece<P::Parsed>;

    fn needs(&self) -> Needs {
        let longest = self.chunk_bytes.max(self.longest_line);
        // A window grows by a chunk before that is reserved.
        let window = self.chunk_bytes * usize::from(self.has_window);

        // The text is in the reader's buffer, and then in the piece or in a thread's scratch space.
        self.collector
            .needs(self.chunk_bytes, longest)
            .once(longest)
            .per_piece(longest + window)
            .per_thread(self.chunk_bytes)
    }

    fn fill(&mut self, piece: &mut Self::Piece, is_idle: bool) -> Result<bool> {
        if self.rows_left == 0 {
            return Ok(false);
        }
        let Some(chunk_bytes) = self.collector.chunk_bytes(self.chunks) else {
            return Ok(false);
        };
        self.chunk_bytes = chunk_bytes;

        let mut is_cut = self.lines.cut_full(chunk_bytes, &mut piece.cut)?;
        if !is_cut && is_idle {
            is_cut = self.wait_and_cut(&mut piece.cut)?;
        }
        if !is_cut {
            return Ok(false);
        }

        if piece.cut.len() > chunk_bytes {
            let rounded = piece.cut.len().next_multiple_of(chunk_bytes);
            self.longest_line = self.longest_line.max(rounded);
        }
        self.chunks += 1;
        piece.max_rows = self.rows_left;
        piece.window_bytes = self.lines.source().window_bytes();
        Ok(true)
    }

    fn finish(&mut self, piece: &mut Self::Piece) -> Result<Flow> {
        self.lines.reserve_window(piece.window_bytes)?;

        // The chunk was cut before the rows of the earlier ones were known, and has too many.
        if piece.rows > self.rows_left {
            piece.max_rows = self.rows_left;
            piece.parse(self.parser, &mut Scratch::default())?;
        }

        let flow = self.collector.collect(&mut piece.parsed, self.lines)?;
        if let Some(Error::Invalid { line, message }) = piece.invalid.take() {
            return Err(Error::invalid(self.lines.number() + line, message));
        }
        self.lines.skip(0, piece.lines);
        self.rows_left -= piece.rows;

        let paused = (flow == Flow::Stop).then_some(Ending::Paused);
        self.ending = piece.ending.or(paused);
        Ok(match self.ending {
            Some(_) => Flow::Stop,
            None => Flow::Continue,
        })
    }
}
