//! Lines of the form `A passes the ball to B`, in and out.

use super::super::bytes::Finder;
use super::super::count::Count;
use super::super::error::{Cause, Error, Result};
use super::super::key::{Hasher, Key};
use super::super::lines::{Line, Lines};
use super::super::names::BATCH;
use super::super::output::Output;
use super::super::phrase::{find_phrases, SEPARATOR};
use super::super::text::trim;

#[derive(Clone, Copy, Default)]
pub struct Pass<'a> {
    pub line: u64,
    pub passer: Key<'a>,
    pub receiver: Key<'a>,
}

/// Hands the counted rows to `take` in batches. Rows before a bad line are handed over first.
pub fn read(
    lines: &mut Lines,
    count: &mut Count,
    mut take: impl FnMut(&[Pass]) -> Result<()>,
) -> Result<()> {
    let (splitter, hasher) = (Splitter::new(), Hasher::seeded());
    while count.left > 0 {
        count.wait(lines)?;
        let mut batch = [Pass::default(); BATCH];
        let mut filled = 0;
        for line in lines.arrived() {
            let (passer, receiver) = match splitter.split(line) {
                Ok(names) => names,
                Err(error) => return take(&batch[..filled]).and(Err(error)),
            };
            let (passer, receiver) = (hasher.key(passer), hasher.key(receiver));
            batch[filled] = Pass { line: line.number, passer, receiver };
            filled += 1;
            count.left -= 1;
            if count.left == 0 {
                break;
            }
            if filled == BATCH {
                take(&batch)?;
                filled = 0;
            }
        }
        take(&batch[..filled])?;
    }
    count.warn_of_surplus(lines)
}

#[inline(always)]
pub fn write(output: &mut Output, passer: &[u8], receiver: &[u8]) -> Result<()> {
    output.push(passer)?;
    output.push(SEPARATOR)?;
    output.push(receiver)?;
    output.push(b"\n")
}

struct Splitter {
    separator: Finder,
    verb: Finder,
}

impl Splitter {
    fn new() -> Self {
        Self { separator: Finder::new(SEPARATOR), verb: Finder::new(b"passes") }
    }

    #[inline(always)]
    fn split<'a>(&self, line: Line<'a>) -> Result<(&'a [u8], &'a [u8])> {
        if let Some(at) = self.separator.find(line.text) {
            let (passer, receiver) = (&line.text[..at], &line.text[at + SEPARATOR.len()..]);
            if !self.may_hold_phrase(passer) && !self.may_hold_phrase(receiver) {
                return Ok((trim(passer), trim(receiver)));
            }
        }
        split_untidy(line)
    }

    #[inline(always)]
    fn may_hold_phrase(&self, name: &[u8]) -> bool {
        name.len() >= SEPARATOR.len() - 1 && self.verb.find(name).is_some()
    }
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
