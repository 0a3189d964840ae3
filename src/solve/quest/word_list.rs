//! The first line, which may be of any length and so is cut between its words.

use super::command;
use crate::solve::error::{Cause, Error, Result};
use crate::solve::input::chunk::without_return;
use crate::solve::input::cut::Cut;
use crate::solve::input::lines::{overlong, Ahead, Lines};
use crate::solve::plan::MAX_LINE_BYTES;
use crate::solve::text::blanks::{find_blank, trim};
use memchr::{memchr, memchr3, memrchr2};

/// A CR and a final Ctrl-Z may follow a word, and are no part of it.
const MAX_TRAILING_BYTES: usize = 2;

#[derive(Default)]
pub(super) struct WordList {
    /// The number of the line that is being cut, or was cut last.
    line: u64,
    state: State,
    /// What shows in the line's bytes.
    cause: Option<Cause>,
    /// Whether the last word so far is `Stop`. None before the first.
    ends_in_stop: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    BeforeLine,
    InLine,
    Ended,
}

/// Where the next cut ends, as a length of what is buffered.
enum End {
    AfterBlank(usize),
    BeforeLineFeed(usize),
}

impl WordList {
    pub(super) fn line(&self) -> u64 {
        self.line
    }

    /// What about the list would explain a missing `Stop`.
    pub(super) fn missing_stop_cause(&self) -> Option<Cause> {
        let has_lost_breaks = self.ends_in_stop == Some(true);
        self.cause
            .or(has_lost_breaks.then_some(Cause::LostLineBreaks))
    }

    /// Moves about `size` bytes of whole words to `cut`, with no line end. False after the last.
    pub(super) fn cut(&mut self, lines: &mut Lines, size: usize, cut: &mut Cut) -> Result<bool> {
        loop {
            match self.state {
                State::BeforeLine => self.start_line(lines)?,
                State::InLine => {
                    if self.cut_from_line(lines, size, cut)? {
                        return Ok(true);
                    }
                }
                State::Ended => return Ok(false),
            }
        }
    }

    fn start_line(&mut self, lines: &mut Lines) -> Result<()> {
        let text = match lines.gather()? {
            Ahead::End => return Err(Error::empty_input("a line of words")),
            Ahead::Overlong => &lines.buffered()[..MAX_LINE_BYTES],
            Ahead::Line(len) => {
                let text = trim(&lines.buffered()[..len]);
                // Blank lines were skipped to get here. If this is a command, one of them was the
                // list.
                if lines.number() > 1 && command::is_exact(text) {
                    let message = "there are no words above this command, so the list starts empty";
                    lines.warn(lines.number(), message.into());
                    self.state = State::Ended;
                    return Ok(());
                }
                text
            }
        };

        self.cause = Cause::seen_in(text);
        self.line = lines.number();
        self.state = State::InLine;
        Ok(())
    }

    /// False if what it has cut is only blanks.
    fn cut_from_line(&mut self, lines: &mut Lines, size: usize, cut: &mut Cut) -> Result<bool> {
        let end = gather(lines, size)?;
        let words = match end {
            End::AfterBlank(len) => &lines.buffered()[..len],
            End::BeforeLineFeed(len) => without_return(&lines.buffered()[..len]),
        };

        // Only the first word can have come in many reads.
        let first = &words[..find_blank(words).unwrap_or(words.len())];
        if first.len() > MAX_LINE_BYTES {
            return Err(overlong(self.line, "word", first));
        }

        let last = last_word(words);
        let has_words = !last.is_empty();
        if has_words {
            self.ends_in_stop = Some(last.eq_ignore_ascii_case(b"Stop"));
        }

        let cut_len = words.len();
        lines.hand_over(cut_len, cut)?;
        if let End::BeforeLineFeed(len) = end {
            self.end_line(lines, len + 1 - cut_len);
        }
        Ok(has_words)
    }

    fn end_line(&mut self, lines: &mut Lines, line_end_bytes: usize) {
        // The input may have ended in a blank that was cut, and so with no line feed.
        lines.skip(line_end_bytes.min(lines.buffered().len()), 1);
        self.state = match self.ends_in_stop {
            Some(_) => State::Ended,
            None => State::BeforeLine,
        };
    }
}

fn last_word(text: &[u8]) -> &[u8] {
    let text = trim(text);
    let start = memrchr2(b' ', b'\t', text).map_or(0, |blank| blank + 1);
    &text[start..]
}

/// Reads until the line ends, or a blank comes near `size` bytes or after them.
fn gather(lines: &mut Lines, size: usize) -> Result<End> {
    let mut searched = 0;
    loop {
        let text = lines.buffered();
        if let Some(end) = find_end(text, size, searched) {
            return Ok(end);
        }
        if text.len() > MAX_LINE_BYTES + MAX_TRAILING_BYTES {
            return Err(overlong(lines.number(), "word", text));
        }

        // The last byte may be a Ctrl-Z, which the end of the input turns into a line feed.
        searched = text.len().saturating_sub(1);
        if !lines.fill()? || lines.buffered().is_empty() {
            return Ok(End::BeforeLineFeed(0));
        }
    }
}

/// An earlier call has found no end in the first `searched` bytes.
fn find_end(text: &[u8], size: usize, searched: usize) -> Option<End> {
    let near = &text[..text.len().min(size)];
    if let Some(at) = memchr(b'\n', &near[searched.min(near.len())..]) {
        return Some(End::BeforeLineFeed(searched + at));
    }
    if text.len() <= size {
        return None;
    }

    if searched <= size {
        if let Some(blank) = memrchr2(b' ', b'\t', near) {
            return Some(End::AfterBlank(blank + 1));
        }
    }
    let start = searched.max(size);
    let at = start + memchr3(b' ', b'\t', b'\n', &text[start..])?;
    Some(match text[at] {
        b'\n' => End::BeforeLineFeed(at),
        _ => End::AfterBlank(at + 1),
    })
}
