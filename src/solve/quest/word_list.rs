//! The first line, which may be of any length and so is read a word at a time.

use super::command;
use super::homes::Homes;
use super::leaf::{word_of, Item, STRAY};
use super::list::{make_room, List};
use super::rules::Rules;
use crate::solve::io::error::{Cause, Error, Result};
use crate::solve::io::lines::{overlong, without_return, Ahead, Lines, MAX_LINE};
use crate::solve::support::aborting_pages::Pages;
use crate::solve::support::bytes::find_newline;
use crate::solve::support::key::{Hasher, Key};
use crate::solve::support::names::BATCH;
use crate::solve::support::text::{is_blank, take_word, trim};

#[derive(Default)]
struct Builder {
    homes: Homes,
    items: Pages<Item>,
}

impl Builder {
    fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    fn last_word(&self) -> Option<&[u8]> {
        self.items.last().map(|&item| self.homes.names.text(word_of(item)))
    }

    fn add(&mut self, words: &[Key], line: u64) -> Result<()> {
        make_room(&mut self.homes.names, self.items.len(), line)?;
        words.iter().for_each(|&key| self.homes.names.prefetch_bucket(key));
        for &key in words {
            self.homes.names.prefetch_guess(key);
        }
        for &key in words {
            let word = self.homes.names.intern(key);
            self.homes.add_copy(word);
            self.items.push(word | STRAY);
        }
        Ok(())
    }
}

/// Reads the list. Also says what about it would explain a missing `Stop`.
pub(crate) fn read(lines: &mut Lines, rules: Rules) -> Result<(List, Option<Cause>)> {
    let mut builder = Builder::default();
    let mut suspicion = None;
    while builder.is_empty() {
        match lines.gather()? {
            Ahead::End => {
                return Err(Error::expected(1, "a line of words", "an empty input", None))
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
        read_words(lines, &mut builder)?;
    }
    let ends_in_stop = builder.last_word().is_some_and(|word| word.eq_ignore_ascii_case(b"Stop"));
    Ok((
        List::new(builder.homes, &builder.items, rules),
        suspicion.or(ends_in_stop.then_some(Cause::LostLineBreaks)),
    ))
}

fn read_words(lines: &mut Lines, builder: &mut Builder) -> Result<()> {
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
        add_words(words, builder, lines.number())?;
        if line_end.is_none() && text.len() - taken > MAX_LINE + 2 {
            return Err(overlong(lines.number(), "word", &text[taken..]));
        }
        lines.skip(taken, line_end.is_some().into());
        // The last byte may be a Ctrl-Z, which the end of the input turns into a line feed.
        unfinished = lines.buffered().len().saturating_sub(1);
        if line_end.is_some() || !lines.fill()? || lines.buffered().is_empty() {
            return Ok(());
        }
    }
}

fn add_words(mut text: &[u8], builder: &mut Builder, line: u64) -> Result<()> {
    let hasher = Hasher::seeded();
    let mut batch: Vec<Key> = Vec::with_capacity(BATCH);
    loop {
        let words = std::iter::repeat_with(|| take_word(&mut text));
        batch.extend(
            words.take_while(|word| !word.is_empty()).take(BATCH).map(|word| hasher.key(word)),
        );
        if batch.is_empty() {
            return Ok(());
        }
        if let Some(word) = batch.iter().find(|word| word.text.len() > MAX_LINE) {
            return Err(overlong(line, "word", word.text));
        }
        builder.add(&batch, line)?;
        batch.clear();
    }
}
