//! Lines of the form `A passes the ball to B`, in and out.

use crate::solve::io::count::Count;
use crate::solve::io::error::{Cause, Error, Result};
use crate::solve::io::lines::{Line, Lines};
use crate::solve::io::output::Output;
use crate::solve::io::phrase::{find_phrases, SEPARATOR};
use crate::solve::support::bytes::searcher;
use crate::solve::support::simd::{match_bytes, positions};
use crate::solve::support::text::trim;

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub line: u64,
    pub passer: &'a [u8],
    pub receiver: &'a [u8],
}

/// Hands each counted row to `take`.
#[inline(always)]
pub(crate) fn read<E: From<Error>>(
    lines: &mut Lines,
    count: &mut Count,
    mut take: impl FnMut(Row) -> std::result::Result<(), E>,
) -> std::result::Result<(), E> {
    let holds_verb = searcher(b"passes");
    while count.left() > 0 {
        count.wait(lines)?;
        for line in lines.arrived() {
            let (passer, receiver) = split(line, &holds_verb)?;
            take(Row { line: line.number, passer, receiver })?;
            count.take(1);
            if count.left() == 0 {
                break;
            }
        }
    }
    Ok(count.warn_of_surplus(lines)?)
}

#[inline(always)]
pub(crate) fn write(output: &mut Output, passer: &[u8], receiver: &[u8]) -> Result<()> {
    output.push(passer)?;
    output.push(SEPARATOR)?;
    output.push(receiver)?;
    output.push(b"\n")
}

#[inline(always)]
fn split<'a>(line: Line<'a>, holds_verb: &impl Fn(&[u8]) -> bool) -> Result<(&'a [u8], &'a [u8])> {
    if let Some(at) = find_separator(line.text) {
        let (passer, receiver) = (&line.text[..at], &line.text[at + SEPARATOR.len()..]);
        let may_hold_phrase = |name: &[u8]| name.len() >= SEPARATOR.len() - 1 && holds_verb(name);
        if !may_hold_phrase(passer) && !may_hold_phrase(receiver) {
            return Ok((trim(passer), trim(receiver)));
        }
    }
    split_untidy(line)
}

/// Where `SEPARATOR` first stands. On a short line, a call to a general search costs more than
/// this whole one, which tries 32 places at a time for two of its letters.
#[inline(always)]
fn find_separator(text: &[u8]) -> Option<usize> {
    let (mut start, last) = (0, text.len().checked_sub(SEPARATOR.len())?);
    let candidates = |text: &[u8]| {
        let letters = |at: usize| match_bytes(&text[..20][at..].as_chunks().0[0], SEPARATOR[at]);
        letters(1) & letters(4)
    };
    while start <= last {
        let further = 16.min(last - start);
        let mask = candidates(&text[start..]) | candidates(&text[start + further..]) << further;
        let mut places = positions(mask).map(|at| start + at);
        if let Some(at) = places.find(|&at| text[at..].starts_with(SEPARATOR)) {
            return Some(at);
        }
        start += 32;
    }
    None
}

/// Splits at the one phrase in lower case or, failing that, the one in any case.
#[cold]
fn split_untidy(Line { number, text }: Line<'_>) -> Result<(&[u8], &[u8])> {
    let error = |guess| Error::unexpected(number, "one \"A passes the ball to B\"", text, guess);
    for same in [<[u8]>::eq, <[u8]>::eq_ignore_ascii_case] {
        let mut phrases = find_phrases(text, same).filter(|at| at.start > 0 && at.end < text.len());
        match (phrases.next(), phrases.next()) {
            (Some(at), None) => return Ok((trim(&text[..at.start]), trim(&text[at.end..]))),
            (Some(_), Some(_)) => return Err(error(Some(Cause::LostLineBreaks))),
            (None, _) => {}
        }
    }
    Err(error(None))
}
