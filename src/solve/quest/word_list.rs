//! The first line, which may be of any length and so is read a word at a time.

use super::command;
use crate::solve::io::error::{Cause, Error};
use crate::solve::io::lines::{overlong, without_return, Ahead, Lines, MAX_LINE};
use crate::solve::support::bytes::find_newline;
use crate::solve::support::interner::BATCH;
use crate::solve::support::text::{is_blank, take_word, trim};

/// Takes up to `BATCH` words, and the number of their line.
type Take<'a, E> = dyn FnMut(&[&[u8]], u64) -> Result<(), E> + 'a;

/// Hands the list to `take`. Returns what about it would explain a missing `Stop`.
pub(super) fn read<E: From<Error>>(
    lines: &mut Lines,
    take: &mut Take<E>,
) -> Result<Option<Cause>, E> {
    let (mut suspicion, mut ends_in_stop) = (None, None);
    while ends_in_stop.is_none() {
        match lines.gather()? {
            Ahead::End => {
                return Err(Error::expected(1, "a line of words", "an empty input", None).into())
            }
            Ahead::Line(length) => {
                let text = trim(&lines.buffered()[..length]);
                if lines.number() > 1 && command::is_exact(text) {
                    let message = "no words stand above this command, so the list starts empty";
                    lines.warn(lines.number(), message.into());
                    break;
                }
                suspicion = Cause::seen_in(text);
            }
            Ahead::Overlong => suspicion = Cause::seen_in(&lines.buffered()[..MAX_LINE]),
        }
        read_line(lines, &mut |words, line| {
            ends_in_stop = words.last().map(|word| word.eq_ignore_ascii_case(b"Stop"));
            take(words, line)
        })?;
    }
    Ok(suspicion.or((ends_in_stop == Some(true)).then_some(Cause::LostLineBreaks)))
}

fn read_line<E: From<Error>>(lines: &mut Lines, take: &mut Take<E>) -> Result<(), E> {
    // The bytes at the start of the buffer that are known to be one unfinished word.
    let mut unfinished = 0;
    loop {
        let text = lines.buffered();
        let line_end = find_newline(&text[unfinished..]).map(|at| unfinished + at);
        let last_blank = || text[unfinished..].iter().rposition(|&byte| is_blank(byte));
        let (words, taken) = match line_end {
            Some(end) => (without_return(&text[..end]), end + 1),
            None => last_blank()
                .map_or((&text[..0], 0), |at| (&text[..unfinished + at], unfinished + at + 1)),
        };
        split(words, lines.number(), take)?;
        if line_end.is_none() && text.len() - taken > MAX_LINE + 2 {
            return Err(overlong(lines.number(), "word", &text[taken..]).into());
        }
        lines.skip(taken, line_end.is_some().into());
        // The last byte may be a Ctrl-Z, which the end of the input turns into a line feed.
        unfinished = lines.buffered().len().saturating_sub(1);
        if line_end.is_some() || !lines.fill()? || lines.buffered().is_empty() {
            return Ok(());
        }
    }
}

fn split<E: From<Error>>(mut text: &[u8], line: u64, take: &mut Take<E>) -> Result<(), E> {
    let mut batch = Vec::with_capacity(BATCH);
    loop {
        let words = std::iter::repeat_with(|| take_word(&mut text));
        batch.extend(words.take_while(|word| !word.is_empty()).take(BATCH));
        if batch.is_empty() {
            return Ok(());
        }
        if let Some(word) = batch.iter().find(|word| word.len() > MAX_LINE) {
            return Err(overlong(line, "word", word).into());
        }
        take(&batch, line)?;
        batch.clear();
    }
}
