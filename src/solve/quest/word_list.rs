//! The first line, which may be of any length and so is cut between its words.

use super::command;
use crate::solve::error::{Cause, Error, Result};
use crate::solve::input::chunk::without_return;
use crate::solve::input::cut::Cut;
use crate::solve::input::lines::{overlong, Ahead, Lines};
use crate::solve::plan::MAX_LINE_BYTES;
use crate::solve::text::blanks::{find_blank, is_blank, trim};
use memchr::memchr;

#[derive(Default)]
pub(super) struct WordList {
    /// The number of the line that is being cut, or was cut last.
    pub line: u64,
    is_in_line: bool,
    pub has_ended: bool,
    /// What shows in the line's bytes, and whether its last word so far is `Stop`.
    cause: Option<Cause>,
    ends_in_stop: Option<bool>,
}

impl WordList {
    /// What about the list would explain a missing `Stop`.
    pub(super) fn suspicion(&self) -> Option<Cause> {
        self.cause
            .or((self.ends_in_stop == Some(true)).then_some(Cause::LostLineBreaks))
    }

    /// Moves about `size` bytes of whole words to `cut`, with no line end. False after the last.
    pub(super) fn cut(&mut self, lines: &mut Lines, size: usize, cut: &mut Cut) -> Result<bool> {
        while !self.has_ended {
            if !self.is_in_line {
                self.start_line(lines)?;
                continue;
            }
            let (length, ends_line) = gather(lines, size)?;
            let text = &lines.buffered()[..length];
            let words = if ends_line {
                without_return(text)
            } else {
                text
            };
            // Only the first word can have come in many reads.
            let first = &words[..find_blank(words).unwrap_or(words.len())];
            if first.len() > MAX_LINE_BYTES {
                return Err(overlong(self.line, "word", first));
            }
            let last = trim(words)
                .rsplit(|&byte| is_blank(byte))
                .next()
                .filter(|it| !it.is_empty());
            self.ends_in_stop = last
                .map(|it| it.eq_ignore_ascii_case(b"Stop"))
                .or(self.ends_in_stop);
            let (has_words, taken) = (last.is_some(), words.len());
            lines.hand_over(taken, cut)?;
            if ends_line {
                // The input may have ended in a blank that was cut, and so with no line feed.
                lines.skip((length + 1 - taken).min(lines.buffered().len()), 1);
                (self.is_in_line, self.has_ended) = (false, self.ends_in_stop.is_some());
            }
            if has_words {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn start_line(&mut self, lines: &mut Lines) -> Result<()> {
        let text = match lines.gather()? {
            Ahead::End => {
                return Err(Error::expected(
                    1,
                    "a line of words",
                    "an empty input",
                    None,
                ))
            }
            Ahead::Line(length) => {
                let text = trim(&lines.buffered()[..length]);
                if lines.number() > 1 && command::is_exact(text) {
                    let message = "no words stand above this command, so the list starts empty";
                    lines.warn(lines.number(), message.into());
                    self.has_ended = true;
                    return Ok(());
                }
                text
            }
            Ahead::Overlong => &lines.buffered()[..MAX_LINE_BYTES],
        };
        (self.cause, self.line, self.is_in_line) = (Cause::seen_in(text), lines.number(), true);
        Ok(())
    }
}

/// Reads until the line ends, or a blank comes near `size` bytes or after them. Returns the bytes
/// up to there, and whether that is the line's end. With a blank, they include it.
fn gather(lines: &mut Lines, size: usize) -> Result<(usize, bool)> {
    // An earlier turn has found no end in this many bytes.
    let mut searched = 0;
    loop {
        let text = lines.buffered();
        let near = &text[..text.len().min(size)];
        if let Some(end) = memchr(b'\n', &near[searched.min(near.len())..]) {
            return Ok((searched + end, true));
        }
        if text.len() > size {
            let is_end = |&byte: &u8| is_blank(byte) || byte == b'\n';
            let before = || near.iter().rposition(is_end);
            let after =
                || Some(searched.max(size) + text[searched.max(size)..].iter().position(is_end)?);
            match (searched <= size).then(before).flatten().or_else(after) {
                Some(end) if text[end] == b'\n' => return Ok((end, true)),
                Some(end) => return Ok((end + 1, false)),
                None if text.len() > MAX_LINE_BYTES + 2 => {
                    return Err(overlong(lines.number(), "word", text))
                }
                None => {}
            }
        }
        // The last byte may be a Ctrl-Z, which the end of the input turns into a line feed.
        searched = text.len().saturating_sub(1);
        if !lines.fill()? || lines.buffered().is_empty() {
            return Ok((0, true));
        }
    }
}
