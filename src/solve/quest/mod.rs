//! The Final Quest.
//!
//! Nothing is printed before `Stop`, so the solver reads ahead and turns the words into numbers.
//! A word's **rank** is its place among all the words that were read, in the order of `Sort`. The
//! commands are then played on ranks, where none of them compares text or walks the list:
//!
//! ```text
//! input            as ranks       the list
//! b d a            2 0 3          2 0 3       d, c, b and a have the ranks 0, 1, 2 and 3
//! Sort             Sort           0 2 3
//! Put c 4          Put 1 at 3     0 2 3 1*    * marks a stray
//! Swap d a         Swap 0 3       3* 2 0* 1*  the homes of 0 and 3 say where to look
//! Sort             Sort           0 1 2 3     only the strays move, guided by the fences
//! Stop                            d c b a
//! ```
//!
//! The list is a counted B-tree, whose leaves hold up to 64 ranks.
//! - A **stray** is a word placed since the last `Sort`. The others are still in order.
//! - A **fence** is a key in the tree: it parts the words in order to its left and its right.
//! - A word's **home** is the leaves that hold it.
//!
//! A **stretch** is the commands that are read before any is played. It ends at `Stop`, or once it
//! is large beside the list that it began with. The words that have left the list are then dropped,
//! so memory follows the live words, and each stretch pays for its passes over them.
//!
//! The playing is serial. Chunks are parsed and their words sorted side by side, an external merge
//! sort gives the ranks, and the answer is spelled in ranges.

mod command;
mod join;
mod list;
mod log;
mod parse;
mod play;
pub(crate) mod rules;
mod spell;
mod stretch;
mod subset;
mod word_list;
mod words;
mod workers;

use self::rules::Rules;
use self::stretch::Stretch;
use self::workers::Workers;
use super::error::Result;
use super::input::lines::Lines;
use super::schedule::Host;
use std::io::Write;

/// Nothing is written unless the input is valid up to `Stop`.
pub(crate) fn solve(
    host: Host,
    lines: &mut Lines,
    sink: &mut dyn Write,
    rules: Rules,
) -> Result<()> {
    let workers = Workers::new(host);
    let mut stretch = Stretch::new(&workers, rules);
    let suspicion = stretch.read_list(lines)?;

    while !stretch.read_commands(lines, suspicion)? {
        let (list, live) = stretch.play()?;
        stretch.begin_with(list, &live)?;
    }
    lines.close()?;

    let played = stretch.play()?;
    spell::write(
        host.memory(),
        &workers,
        rules,
        played,
        stretch.take_words(),
        sink,
    )
}
