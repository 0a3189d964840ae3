//! The input cut at line ends, parsed a chunk at a time on any thread, and taken in order.
//!
//! A chunk is parsed before anyone knows how many lines and rows precede it. So its lines are
//! numbered from 0 until its turn comes, and if it then has too many rows it is parsed again.

use super::chunk::Chunk;
use super::error::{Error, Result};
use super::lines::{Cut, Lines};
use crate::solve::host::Host;
use std::cell::{Cell, RefCell};

pub(crate) struct Reading {
    pub chunk_bytes: usize,
    /// As for `Host::in_order`.
    pub thread_bytes: usize,
    pub most_rows: u64,
    pub most_chunks: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// A chunk held `Foxen` or `Stop`.
    Stopped,
    /// `most_chunks` were taken, or `take` wanted no more.
    Paused,
    /// `most_rows` were taken, and no text has been seen after them.
    LastRow,
    /// Text follows the last row, on the line that the reader stands at.
    Surplus,
    OfInput {
        rows_left: u64,
    },
}

#[derive(Default)]
struct Piece<R> {
    cut: Cut,
    most_rows: u64,
    /// What was parsed, up to and including any row that is `invalid`.
    parsed: R,
    invalid: Option<Error>,
    rows: u64,
    lines: u64,
    has_stopped: bool,
    has_more_text: bool,
}

impl Reading {
    /// `parse` takes the rows of a chunk. `take` gets what it made, even if it met an invalid row,
    /// with the number of the chunk's first line, and returns whether to go on.
    pub(crate) fn run<S: Default, R: Default + Send>(
        self,
        lines: &mut Lines,
        host: &impl Host,
        parse: impl Fn(&mut S, &mut Chunk, &mut R) -> Result<()> + Sync,
        mut take: impl FnMut(&mut R, &mut Lines) -> Result<bool>,
    ) -> Result<Ending> {
        let (lines, rows_left) = (RefCell::new(lines), Cell::new(self.most_rows));
        let (mut chunks_left, mut ending) = (self.most_chunks, None);
        let fill = |piece: &mut Piece<R>, is_idle: bool| {
            let mut lines = lines.borrow_mut();
            piece.most_rows = rows_left.get();
            while piece.most_rows > 0 && chunks_left > 0 {
                if lines.cut(self.chunk_bytes, &mut piece.cut)? {
                    chunks_left -= 1;
                    return Ok(true);
                } else if !is_idle || !lines.wait()? {
                    break;
                }
            }
            Ok(false)
        };
        let work = |(scratch, text): &mut (S, _), piece: &mut Piece<R>| {
            let mut chunk = Chunk::new(piece.cut.text(text)?, 0, piece.most_rows);
            piece.invalid = match parse(scratch, &mut chunk, &mut piece.parsed) {
                Err(invalid @ Error::Invalid { .. }) => Some(invalid),
                outcome => outcome.map(|()| None)?,
            };
            (piece.has_stopped, piece.has_more_text) = (chunk.has_stopped, chunk.has_more_text());
            (piece.rows, piece.lines) = (piece.most_rows - chunk.rows_left, chunk.number);
            Ok(())
        };
        let finish = |piece: &mut Piece<R>| {
            let mut lines = lines.borrow_mut();
            if piece.rows > rows_left.get() {
                piece.most_rows = rows_left.get();
                work(&mut Default::default(), piece)?;
            }
            let goes_on = take(&mut piece.parsed, &mut lines)?;
            if let Some(Error::Invalid { line, message }) = piece.invalid.take() {
                return Err(Error::invalid(lines.number() + line, message));
            }
            lines.skip(0, piece.lines);
            rows_left.set(rows_left.get() - piece.rows);
            ending = match piece {
                Piece {
                    has_stopped: true, ..
                } => Some(Ending::Stopped),
                Piece {
                    has_more_text: true,
                    ..
                } => Some(Ending::Surplus),
                _ => (!goes_on).then_some(Ending::Paused),
            };
            Ok(ending.is_none())
        };
        host.in_order(self.thread_bytes, fill, work, finish)?;
        Ok(ending.unwrap_or(match (rows_left.get(), chunks_left) {
            (0, _) => Ending::LastRow,
            (_, 0) => Ending::Paused,
            (rows_left, _) => Ending::OfInput { rows_left },
        }))
    }
}
