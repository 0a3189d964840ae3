//! The first step of the shuffle: each chunk's rows, as questions and facts.

use super::line_map::{BlankLines, LineMap, LineMapWriter};
use super::phrase::SEPARATOR;
use super::records::{ByHash, Pass};
use super::repeats::RepeatWatch;
use super::row::{RowParser, MIN_ROW_BYTES};
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::index::Index;
use crate::solve::input::reading::{read_rows, Collector, Ending, Parser};
use crate::solve::input::{chunk::Chunk, lines::Lines};
use crate::solve::schedule::{Flow, Host, Needs};
use crate::solve::shuffle::{Grouper, Items, Split, StoredBlock};
use crate::solve::text::hash::Hasher;
use crate::solve::text::record::{record_size, span_of, Span, Text};
use memchr::memchr_iter;

/// What a row is taken to be when none has been seen.
const USUAL_ROW_BYTES: usize = 45;
/// A row's three lengths and its place in the two routes.
const STORED_BYTES_PER_ROW: u64 = 5;

/// The rows so far.
pub(super) struct Rows<'a> {
    host: Host<'a>,
    split: Split<'a>,
    line_map: LineMapWriter<'a>,
}

impl<'a> Rows<'a> {
    /// Makes ready for `count` rows. The count may be wrong, so it only guides how the split is
    /// laid out, and nothing is allocated for that many.
    pub(super) fn new(host: Host<'a>, lines: &Lines, count: u64) -> Result<Self> {
        let text_bytes = lines.source().text_bytes();
        let text_bytes = text_bytes.unwrap_or_else(|| guess_text_bytes(lines.buffered(), count));
        let rows = count.min(text_bytes / MIN_ROW_BYTES as u64);

        // Of a row's two names, the passer is stored twice.
        let name_bytes = text_bytes - rows * (SEPARATOR.len() as u64 + 1);
        let stored_bytes = name_bytes / 2 * 3 + rows * STORED_BYTES_PER_ROW;
        let parts = host.plan().parts(stored_bytes + Index::bytes_for(rows));
        Ok(Self {
            host,
            split: Split::new(host.memory(), parts, stored_bytes)?,
            line_map: LineMapWriter::new(host.memory()),
        })
    }

    /// Reads `count` rows, or pauses at a repeat among them.
    pub(super) fn read(&mut self, lines: &mut Lines, count: u64) -> Result<Ending> {
        let splitter = Splitter {
            split: &self.split,
            row_parser: RowParser::new(),
            // With a fixed hash, whether an input needs the disk is no matter of luck. Names that
            // were built to share a part cost only a further split, whose hash is random.
            router: ByHash::new(Hasher::fixed(), self.split.parts()),
        };
        let mut admitter = Admitter {
            host: self.host,
            split: &self.split,
            line_map: &mut self.line_map,
            watch: RepeatWatch::new(self.host.memory(), count),
        };
        read_rows(self.host, lines, count, &splitter, &mut admitter)
    }

    pub(super) fn finish(self) -> Result<(Split<'a>, LineMap<'a>)> {
        Ok((self.split, self.line_map.finish()?))
    }
}

/// The length of `count` rows like those in `sample`.
fn guess_text_bytes(sample: &[u8], count: u64) -> u64 {
    /// Any count is planned for as this many bytes are, and no sum of them overflows.
    const MAX_BYTES: u64 = 1 << 60;

    let sampled_rows = memchr_iter(b'\n', sample).count();
    let row_bytes = match sampled_rows {
        0 => sample.len().max(USUAL_ROW_BYTES),
        _ => sample.len() / sampled_rows,
    };
    let row_bytes = row_bytes.max(MIN_ROW_BYTES) as u64;
    count.saturating_mul(row_bytes).min(MAX_BYTES)
}

/// Makes a block of each chunk, and stores it.
struct Splitter<'a> {
    split: &'a Split<'a>,
    row_parser: RowParser,
    router: ByHash,
}

/// Where a row's passer and its receiver are in the chunk.
type Names = [Span; 2];

#[derive(Default)]
struct Scratch {
    names: Buffer<Names>,
    grouper: Grouper,
}

#[derive(Default)]
struct Parsed {
    stored: StoredBlock,
    rows: u64,
    blank_lines: BlankLines,
}

impl Splitter<'_> {
    /// Fills `names` from the start, up to the first row that is invalid.
    #[inline(never)]
    fn list_names(
        &self,
        chunk: &mut Chunk,
        names: &mut [Names],
        parsed: &mut Parsed,
    ) -> Result<()> {
        let text = chunk.rest();
        parsed.blank_lines.clear();
        parsed.rows = 0;

        // Local copies of the chunk and the count can stay in registers.
        let mut rows = chunk.clone();
        let mut count = 0;
        let mut next_line = 0;
        let outcome = loop {
            let Some((line, row)) = self.row_parser.take(&mut rows) else {
                break Ok(());
            };
            // The lines between two rows are blank.
            if line != next_line {
                parsed.blank_lines.add(next_line..line)?;
            }
            next_line = line + 1;

            match row {
                Ok(row) => {
                    names[count] = [span_of(row.passer(), text), span_of(row.receiver(), text)]
                }
                Err(invalid) => break Err(invalid),
            }
            count += 1;
        };

        *chunk = rows;
        parsed.rows = count as u64;
        outcome
    }
}

impl Parser for Splitter<'_> {
    type Scratch = Scratch;
    type Parsed = Parsed;

    fn parse(&self, scratch: &mut Scratch, chunk: &mut Chunk, parsed: &mut Parsed) -> Result<()> {
        let text = chunk.rest();
        scratch.names.reset(text.len() / MIN_ROW_BYTES)?;
        // The rows before an invalid one are stored too, since a flaw in them is reported first.
        let listed = self.list_names(chunk, &mut scratch.names, parsed);

        let rows = ChunkRows {
            text,
            names: &scratch.names[..parsed.rows as usize],
            router: &self.router,
        };
        let parts = self.split.parts();
        scratch
            .grouper
            .group(parts, &Questions(rows), &Facts(rows))?;
        self.split.store(&scratch.grouper, &mut parsed.stored)?;
        listed
    }

    fn can_wait(&self, rows: &mut Chunk) -> bool {
        std::iter::from_fn(|| self.row_parser.take(rows)).all(|(_, row)| row.is_ok())
    }
}

#[derive(Clone, Copy)]
struct ChunkRows<'a> {
    text: &'a [u8],
    names: &'a [Names],
    router: &'a ByHash,
}

impl ChunkRows<'_> {
    #[inline(always)]
    fn part_of(self, name: Span) -> u8 {
        self.router.part_of_name(Text::at(self.text, name).bytes())
    }
}

/// The rows as questions.
struct Questions<'a>(ChunkRows<'a>);

impl Items for Questions<'_> {
    fn count(&self) -> usize {
        self.0.names.len()
    }

    #[inline(always)]
    fn part_of(&self, row: usize) -> u8 {
        let [passer, _] = self.0.names[row];
        self.0.part_of(passer)
    }

    #[inline(always)]
    fn size_of(&self, row: usize) -> usize {
        let [[_, passer_len], _] = self.0.names[row];
        record_size(passer_len as usize)
    }

    #[inline(always)]
    fn write(&self, row: usize, room: &mut [u8]) {
        let [passer, _] = self.0.names[row];
        Text::at(self.0.text, passer).write_record(room);
    }
}

/// The rows as facts.
struct Facts<'a>(ChunkRows<'a>);

impl Items for Facts<'_> {
    fn count(&self) -> usize {
        self.0.names.len()
    }

    #[inline(always)]
    fn part_of(&self, row: usize) -> u8 {
        let [_, receiver] = self.0.names[row];
        self.0.part_of(receiver)
    }

    #[inline(always)]
    fn size_of(&self, row: usize) -> usize {
        let [[_, passer_len], [_, receiver_len]] = self.0.names[row];
        Pass::size(receiver_len as usize, passer_len as usize)
    }

    #[inline(always)]
    fn write(&self, row: usize, room: &mut [u8]) {
        let ChunkRows { text, names, .. } = self.0;
        let [passer, receiver] = names[row];
        Pass::new(Text::at(text, receiver), Text::at(text, passer)).write(room);
    }
}

/// Takes the stored blocks in order.
struct Admitter<'r, 'a> {
    host: Host<'a>,
    split: &'r Split<'a>,
    line_map: &'r mut LineMapWriter<'a>,
    watch: RepeatWatch<'a>,
}

impl Collector<Parsed> for Admitter<'_, '_> {
    fn chunk_bytes(&self, _chunks: u64) -> Option<usize> {
        Some(self.host.plan().chunk_bytes(self.split.parts()))
    }

    fn needs(&self, chunk_bytes: usize, longest_bytes: usize) -> Needs {
        let max_rows = chunk_bytes / MIN_ROW_BYTES;
        // A row that is nearly all passer is stored nearly twice.
        let block_bytes = 2 * longest_bytes;
        Needs::default()
            .per_thread(max_rows * size_of::<Names>())
            .per_thread(Grouper::bytes_for(
                self.split.parts(),
                2 * max_rows,
                block_bytes,
            ))
            .stored_per_piece(block_bytes)
    }

    fn collect(&mut self, parsed: &mut Parsed, lines: &Lines) -> Result<Flow> {
        self.split.admit(&parsed.stored)?;
        self.line_map
            .add(lines.number(), parsed.rows, &parsed.blank_lines)?;

        if self.watch.sees_a_repeat(self.split)? {
            return Ok(Flow::Stop);
        }
        Ok(Flow::Continue)
    }
}
