//! The Final Quest.
//!
//! Nothing is printed before `Stop`, so the solver reads ahead and turns the words into numbers.
//! A word's **rank** is its place among all the different words that were read, in the order of
//! `Sort`. The commands are then played on ranks, where none of them compares text:
//!
//! ```text
//! input        1. read              2. rank       3. play     4. spell
//!              words    the log
//! b d a        b d a    0 1 2       2 0 3         2 0 3
//! Sort                  Sort        Sort          0 2 3
//! Put c 4      c        Put 0 at 3  Put 1 at 3    0 2 3 1
//! Swap d a     d a      Swap 1 2    Swap 0 3      3 2 0 1     a b d c
//! Stop
//! ```
//!
//! `Sort` is descending, so d, c, b and a get the ranks 0 to 3. The commands are one chunk, whose
//! words c, d and a are numbered 0 to 2 in the log. `Put c 4` counts from 1, so it is at position
//! 3.
//!
//! 1. `reading` parses chunks side by side. It stores each chunk's words, and a `log` in which a
//!    word is its number in that chunk.
//! 2. `words` sorts the words on a shuffle. That gives each its rank, and leaves a dictionary.
//! 3. `rounds` plays the log, with only a small part of the list in memory.
//! 4. `words` looks up the ranks of the last list in the dictionary, on a second shuffle.
//!
//! A **stretch** is the commands that are read before any is played. Most inputs are one stretch.
//! If far more words pass through the list than it holds, the stretch ends early, and its answer
//! is the first line of the next one. So memory follows the words that are still in the list.

mod command;
mod length;
mod log;
mod parse;
mod reading;
mod rounds;
pub(crate) mod rules;
mod step;
mod stretch;
mod word_list;
mod words;

use self::reading::{read_commands, read_list, StretchEnd};
use self::rules::Rules;
use self::stretch::Stretch;
use self::words::AnswerWords;
use super::error::Result;
use super::input::lines::Lines;
use super::memory::Purpose;
use super::output;
use super::schedule::Host;
use super::shuffle::Verbatim;
use super::text::record::size_of_first;
use std::io::Write;

/// Nothing is written unless the input is valid up to `Stop`.
pub(crate) fn solve(
    host: Host,
    lines: &mut Lines,
    sink: &mut dyn Write,
    rules: Rules,
) -> Result<()> {
    let buffer_bytes = host.plan().quest_buffer_bytes();
    let _for_buffers = host.memory().reserve(Purpose::Work, buffer_bytes)?;

    let mut stretch = Stretch::new(host, rules)?;
    let missing_stop_cause = read_list(host, lines, &mut stretch)?;

    while read_commands(host, lines, &mut stretch, missing_stop_cause)? == StretchEnd::Early {
        let ended = std::mem::replace(&mut stretch, Stretch::new(host, rules)?);
        ended.play(&Verbatim(size_of_first), |records| {
            stretch.add_kept_list(records)
        })?;
    }
    lines.close()?;

    // `AnswerWords` puts a space before every word, so the very first byte is dropped.
    let mut unwanted_bytes = 1;
    stretch.play(&AnswerWords::new(rules), |text| {
        let skipped = text.len().min(unwanted_bytes);
        unwanted_bytes -= skipped;
        output::write(sink, &text[skipped..])
    })?;
    output::write(sink, b"\n")
}
