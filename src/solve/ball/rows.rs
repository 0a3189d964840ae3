//! Lines of the form `A passes the ball to B`, in and out.

use crate::solve::io::chunk::{Chunk, Line};
use crate::solve::io::error::{Cause, Error, Result};
use crate::solve::io::phrase::{find_phrases, SEPARATOR};
use crate::solve::support::record::{span_of, Span, Text};
use crate::solve::support::simd::{match_bytes, positions};
use crate::solve::support::text::trim;
use crate::solve::support::{bytes::searcher, pages::Pages};

/// The names of a chunk's rows.
#[derive(Default)]
pub(super) struct Names {
    pub passers: Pages<Span>,
    pub receivers: Pages<Span>,
}

/// Reads the rows up to the first that is invalid, and sets the bit of each one's line in `lines`.
pub(super) fn read(chunk: &mut Chunk, names: &mut Names, lines: &mut Pages<u64>) -> Result<()> {
    let (text, holds_verb) = (chunk.rest, searcher(b"passes"));
    let most = text.len() / SEPARATOR.len();
    names.passers.resize(most)?;
    names.receivers.resize(most)?;
    lines.resize(text.len() / 64 + 1)?;
    lines.fill(0);
    // Copies, which can stay in registers.
    let (mut rows, mut count, mut outcome) = (chunk.clone(), 0, Ok(()));
    let (passers, receivers, bits) = (
        &mut names.passers[..],
        &mut names.receivers[..],
        &mut lines[..],
    );
    for line in &mut rows {
        let Ok((passer, receiver)) = split(line, &holds_verb).map_err(|error| outcome = Err(error))
        else {
            break;
        };
        (passers[count], receivers[count]) = (span_of(passer, text), span_of(receiver, text));
        bits[line.number as usize / 64] |= 1 << (line.number % 64);
        count += 1;
    }
    names.passers.truncate(count);
    names.receivers.truncate(count);
    lines.truncate(rows.number as usize / 64 + 1);
    *chunk = rows;
    outcome
}

#[inline(always)]
pub(super) fn write(passer: Text, receiver: Text, room: &mut [u8]) -> usize {
    let (middle, end) = (
        passer.len + SEPARATOR.len(),
        passer.len + SEPARATOR.len() + receiver.len,
    );
    passer.copy_to(room);
    room[passer.len..middle].copy_from_slice(SEPARATOR);
    receiver.copy_to(&mut room[middle..]);
    room[end] = b'\n';
    end + 1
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
