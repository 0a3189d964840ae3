//! The Final Quest.
//!
//! Nothing is printed before `Stop`, so the solver reads ahead. It logs a stretch of commands,
//! ranks their words once, and then plays the log on the ranks, where no command compares text or
//! walks the list. Between stretches the words that have left the list are dropped.

pub(crate) mod collation;
mod command;
mod homes;
mod leaf;
mod list;
mod log;
pub(crate) mod ranking;
mod reader;
pub(crate) mod rules;
pub(crate) mod stretch;
mod tree;
pub(crate) mod vocabulary;
mod word_list;

use self::collation::Collation;
use self::reader::Reader;
use self::rules::Rules;
use self::stretch::Stretch;
use self::vocabulary::{InMemory, Vocabulary};
use crate::solve::io::{error::Error, lines::Lines, output::Output};
use crate::solve::support::pages::Pages;

pub(crate) fn solve(lines: &mut Lines, output: &mut Output, rules: Rules) -> Result<(), Error> {
    let mut vocabulary = InMemory::default();
    let list = play(lines, rules, &mut vocabulary, weight_limit)?;
    write(list, rules, &mut vocabulary, output)?;
    output.flush()
}

/// The weight at which a stretch ends, from what it began with. The stretch then pays for the
/// passes over the whole list at its end, and memory follows the live words.
pub(crate) fn weight_limit(at_start: usize) -> usize {
    (at_start / 2).saturating_mul(5).saturating_add(1 << 20)
}

/// Obeys the commands up to `Stop`, and returns the list as ranks in `vocabulary`.
pub(crate) fn play<V: Vocabulary>(
    lines: &mut Lines,
    rules: Rules,
    vocabulary: &mut V,
    weight_limit: fn(usize) -> usize,
) -> Result<Pages<u32>, V::Error> {
    let mut stretch = Stretch::default();
    let mut reader = Reader::new(rules);
    reader.read_list(lines, &mut stretch, vocabulary)?;
    loop {
        let limit = weight_limit(stretch.weight() + vocabulary.weight());
        let has_stopped = reader.read_commands(lines, &mut stretch, vocabulary, limit)?;
        if let Some(ranks) = vocabulary.rank(&stretch)? {
            stretch.renumber(&ranks);
        }
        let mut list = stretch.play(vocabulary.count())?;
        if has_stopped {
            return Ok(list);
        }
        vocabulary.keep(&mut list)?;
        stretch = Stretch::starting_with(list);
    }
}

/// Writes the words of `list` on one line.
pub(crate) fn write<V: Vocabulary>(
    list: Pages<u32>,
    rules: Rules,
    vocabulary: &mut V,
    output: &mut Output,
) -> Result<(), V::Error> {
    let (mut collation, mut is_first) = (Collation::new(rules), true);
    vocabulary.spell(list, |key| {
        if !std::mem::take(&mut is_first) {
            output.push(b" ")?;
        }
        output.push(collation.word(key))
    })?;
    Ok(output.push(b"\n")?)
}
