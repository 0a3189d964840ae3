//! The third step: the results of each chunk, in the original order of its questions.
//!
//! Short questions may have long results, so a chunk's results need not fit in memory. The calling
//! thread then follows the route itself, and hands the results on a few at a time.

use super::catalog::{Column, Lane, Section};
use super::results::Results;
use super::split::Split;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::plan::MAX_PARTS;
use crate::solve::schedule::{Flow, Host, Needs, Stage};
use crate::solve::stream::Reader;
use crate::solve::text::record::{Text, MAX_HEADER_BYTES, SLACK};
use std::ops::Range;

/// The room for a piece grows to its full size in this many steps.
const PIECE_STEPS: usize = 3;

/// What the results of a job look like, and what becomes of each.
pub(crate) trait Spelling: Sync {
    /// The most bytes by which the output for a result is longer than the result.
    const GROWTH: usize;

    /// The size of the first of `results`, which shows in its first `MAX_HEADER_BYTES`.
    fn size_of(&self, results: &[u8]) -> usize;

    /// Takes the first of the `results` of `part`, writes its output at the start of `room`, and
    /// returns the length of that. It may overwrite `SLACK` bytes after it.
    fn spell(&self, part: u8, results: &mut &[u8], room: &mut [u8]) -> usize;
}

/// Leaves each result as it is. It holds the function that finds the size of one.
pub(crate) struct Verbatim<SizeOf>(pub(crate) SizeOf);

impl<SizeOf: Fn(&[u8]) -> usize + Sync> Spelling for Verbatim<SizeOf> {
    const GROWTH: usize = 0;

    #[inline(always)]
    fn size_of(&self, results: &[u8]) -> usize {
        (self.0)(results)
    }

    #[inline(always)]
    fn spell(&self, _part: u8, results: &mut &[u8], room: &mut [u8]) -> usize {
        let size = self.size_of(results);
        Text::new(results, size).copy_wide_to(room);
        *results = &results[size..];
        size
    }
}

/// Hands the output for every result to `take`, in the original order of the questions. That uses
/// the results up.
pub(crate) fn merge_back<S: Spelling>(
    host: Host,
    split: &Split,
    results: &Results,
    spelling: &S,
    take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let piece_bytes = host.plan().merge_piece_bytes(split.parts());
    let mut merging = Merging {
        chunks: Chunks::new(split, results),
        spelling,
        take,
        piece_bytes,
        longest_piece: 0,
        large_chunk: None,
        is_on_disk: host.memory().store().is_on_disk(),
    };
    host.run(&mut merging, |scratch, piece| {
        piece.spell(split, results, spelling, scratch)
    })
}

/// Where one chunk's route and results lie.
#[derive(Default)]
struct Chunk {
    route: Section,
    /// For each part, a range of its pile.
    ranges: Vec<Range<u64>>,
}

impl Chunk {
    fn count(&self) -> usize {
        self.route.count(Lane::Questions)
    }

    fn result_bytes(&self) -> u64 {
        self.ranges.iter().map(|it| it.end - it.start).sum()
    }
}

/// Goes through the chunks in order.
struct Chunks<'a> {
    split: &'a Split<'a>,
    results: &'a Results<'a>,
    routes: Column<'a>,
    next_number: usize,
    /// The band of the table of lengths that has the next chunk.
    lengths: Vec<u64>,
    /// For each part, where its next section starts.
    starts: Vec<u64>,
}

impl<'a> Chunks<'a> {
    fn new(split: &'a Split<'a>, results: &'a Results<'a>) -> Self {
        Self {
            split,
            results,
            routes: split.route_sections(),
            next_number: 0,
            lengths: Vec::new(),
            starts: vec![0; split.parts()],
        }
    }

    /// False after the last one.
    fn next(&mut self, chunk: &mut Chunk) -> Result<bool> {
        let Some(route) = self.routes.next() else {
            return Ok(false);
        };
        chunk.route = route?;

        let band_chunks = self.split.band_chunks();
        let row = self.next_number % band_chunks;
        if row == 0 {
            let band = self.next_number / band_chunks;
            self.results.read_lengths(band, &mut self.lengths)?;
        }
        self.next_number += 1;

        chunk.ranges.clear();
        for (start, lengths) in self.starts.iter_mut().zip(self.lengths.chunks(band_chunks)) {
            let end = *start + lengths[row];
            chunk.ranges.push(*start..end);
            *start = end;
        }
        Ok(true)
    }
}

/// A chunk whose results are too many bytes for one piece.
struct LargeChunk<'a> {
    route: std::vec::IntoIter<u8>,
    readers: Vec<Reader<'a>>,
}

impl<'a> LargeChunk<'a> {
    fn new(chunks: &Chunks<'a>, chunk: &Chunk, buffers_bytes: usize) -> Result<Self> {
        let mut route = vec![0; chunk.count()];
        let Chunks { split, results, .. } = *chunks;
        split.read_route(chunk.route, Lane::Questions, &mut route)?;

        let buffer_bytes = buffers_bytes.div_ceil(chunk.ranges.len());
        let reader = |(part, range)| Reader::new(results.pile(part), range, buffer_bytes);
        let ranges = chunk.ranges.iter().cloned();
        Ok(Self {
            route: route.into_iter(),
            readers: ranges.enumerate().map(reader).collect(),
        })
    }

    /// Moves results to `piece` while they and their output each fit `max_bytes`, but one at least.
    fn take<S: Spelling>(
        &mut self,
        spelling: &S,
        max_bytes: usize,
        piece: &mut Piece,
    ) -> Result<()> {
        while let Some(&part) = self.route.as_slice().first() {
            let reader = &mut self.readers[usize::from(part)];
            let size = spelling.size_of(reader.peek(MAX_HEADER_BYTES)?);
            let output_bytes = piece.in_order.len() + size + S::GROWTH * (piece.count + 1);
            if output_bytes > max_bytes && piece.count > 0 {
                break;
            }

            reader.append(size, &mut piece.in_order)?;
            piece.route_in_order.push(part)?;
            piece.count += 1;
            self.route.next();
        }
        Ok(())
    }
}

#[derive(Default)]
struct Piece {
    /// Usually a piece is this whole chunk, and the worker fetches its results.
    chunk: Chunk,
    /// For a large chunk, it is instead these results, which the calling thread has fetched.
    in_order: Buffer<u8>,
    route_in_order: Buffer<u8>,
    count: usize,
    output: Buffer<u8>,
}

#[derive(Default)]
struct Scratch {
    route: Buffer<u8>,
    sections: Buffer<u8>,
}

impl Piece {
    /// An upper bound on its output.
    fn output_bytes<S: Spelling>(&self) -> u64 {
        let result_bytes = match self.in_order.len() {
            0 => self.chunk.result_bytes(),
            len => len as u64,
        };
        result_bytes + (S::GROWTH * self.count) as u64
    }

    fn spell<S: Spelling>(
        &mut self,
        split: &Split,
        results: &Results,
        spelling: &S,
        scratch: &mut Scratch,
    ) -> Result<()> {
        self.output
            .reset(self.output_bytes::<S>() as usize + SLACK)?;
        let output = &mut self.output[..];
        let mut end = 0;

        if self.in_order.is_empty() {
            let mut cursors = [&[][..]; MAX_PARTS];
            scratch.route.reset(self.count)?;
            split.read_route(self.chunk.route, Lane::Questions, &mut scratch.route)?;
            fetch(results, &self.chunk, &mut scratch.sections, &mut cursors)?;

            for &part in scratch.route.iter() {
                end += spelling.spell(part, &mut cursors[usize::from(part)], &mut output[end..]);
            }
        } else {
            let mut cursor = &self.in_order[..];
            for &part in self.route_in_order.iter() {
                end += spelling.spell(part, &mut cursor, &mut output[end..]);
            }
        }
        self.output.truncate(end);
        Ok(())
    }
}

/// Reads the results of `chunk` into `sections`, and sets each part's cursor at its first result.
fn fetch<'s>(
    results: &Results,
    chunk: &Chunk,
    sections: &'s mut Buffer<u8>,
    cursors: &mut [&'s [u8]; MAX_PARTS],
) -> Result<()> {
    let len_of = |range: &Range<u64>| (range.end - range.start) as usize;
    sections.reset(chunk.result_bytes() as usize + SLACK)?;

    let mut start = 0;
    for (part, range) in chunk.ranges.iter().enumerate() {
        let room = &mut sections[start..start + len_of(range)];
        results.pile(part).read(range.start, room)?;
        start += len_of(range);
    }

    let mut rest = &sections[..];
    for (cursor, range) in cursors.iter_mut().zip(&chunk.ranges) {
        *cursor = rest;
        rest = &rest[len_of(range)..];
    }
    Ok(())
}

struct Merging<'a, S, Take> {
    chunks: Chunks<'a>,
    spelling: &'a S,
    take: Take,
    /// A piece's output is no longer than this, unless it is that of one result.
    piece_bytes: usize,
    /// The most that a piece has been given room for.
    longest_piece: usize,
    /// The last one that was too large. It may have more results to give.
    large_chunk: Option<LargeChunk<'a>>,
    is_on_disk: bool,
}

impl<S: Spelling, Take> Merging<'_, S, Take> {
    fn has_results_of_large_chunk(&self) -> bool {
        let large = self.large_chunk.as_ref();
        large.is_some_and(|large| large.route.len() > 0)
    }
}

impl<S: Spelling, Take: FnMut(&[u8]) -> Result<()>> Stage for Merging<'_, S, Take> {
    type Piece = Piece;

    fn needs(&self) -> Needs {
        // A route is shorter than the results, and they are shorter than their output.
        let needs = Needs::default()
            .per_thread(self.longest_piece.min(self.piece_bytes) * 3 / 2)
            .per_piece(self.longest_piece);
        match self.large_chunk {
            Some(_) => needs.once(self.piece_bytes).per_piece(self.longest_piece),
            None => needs,
        }
    }

    fn fill(&mut self, piece: &mut Piece, _is_idle: bool) -> Result<bool> {
        piece.in_order.clear();
        piece.route_in_order.clear();
        if !self.has_results_of_large_chunk() {
            if !self.chunks.next(&mut piece.chunk)? {
                return Ok(false);
            }
            piece.count = piece.chunk.count();
            if piece.output_bytes::<S>() > self.piece_bytes as u64 {
                let large = LargeChunk::new(&self.chunks, &piece.chunk, self.piece_bytes / 2)?;
                self.large_chunk = Some(large);
            }
        }

        if let Some(large) = self.large_chunk.as_mut().filter(|it| it.route.len() > 0) {
            piece.count = 0;
            large.take(self.spelling, self.piece_bytes, piece)?;
        }

        // Each change in its `needs` starts the threads anew, so they rise in a few large steps.
        let step = self.piece_bytes.div_ceil(PIECE_STEPS);
        let bytes = (piece.output_bytes::<S>() as usize).next_multiple_of(step);
        self.longest_piece = self.longest_piece.max(bytes);
        Ok(true)
    }

    fn finish(&mut self, piece: &mut Piece) -> Result<Flow> {
        // What takes the output may store it, and then needs the memory that the results had.
        if piece.in_order.is_empty() && !self.is_on_disk {
            for (part, range) in piece.chunk.ranges.iter().enumerate() {
                self.chunks.results.pile(part).discard_before(range.end);
            }
        }
        (self.take)(&piece.output)?;
        Ok(Flow::Continue)
    }
}
