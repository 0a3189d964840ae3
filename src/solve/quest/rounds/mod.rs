//! The log, played in *rounds*. A round is the steps up to a `Sort`, or as many as fit in memory.
//!
//! A round touches few of the list's words, and only those get a *slot* in memory. Here is one,
//! with letters for ranks. An *edit* is a `Put` or a `Delete`, and a *look-up* is the search for a
//! word that `Swap` and `Replace` make:
//!
//! ```text
//! the list            a  b  a  c  a  d          step 0    Put c at 1
//! position            0  1  2  3  4  5          step 1    Delete at 2
//!                                               step 2    Swap a c
//!
//! 1. place the edits  a  _  b  a  c  a  d       step 0 fills the new place, and step 1 empties b's
//! 2. gather slots     a  c  †  ·  c  ·  ·       a and c are looked up once, so one copy will do
//! 3. play             c  a  †  ·  c  ·  ·       the first slots of a and c trade their words
//! 4. write back       c  a     a  c  a  d
//!
//!                     _ a new place    † the slot of a deleted word    · no slot
//! ```
//!
//! 1. Positions do not depend on words. So `edits` finds where each `Put` and `Delete` lands before
//!    any is played, and each slot knows which step deletes it.
//! 2. A look-up finds the first copy of its word. So if a round seeks a word k times, it cannot
//!    reach beyond the k-th copy that is not deleted, and later copies need no slots. `sought`
//!    finds those words, and `slots` gathers their copies.
//! 3. Each word that is sought has a heap of its slots, with the earliest on top: see `heaps`.
//! 4. A sorted list is only `counts`, and a round that ends in `Sort` changes a few of those. Any
//!    other list is a stream of ranks, which a round scans once and rewrites once: see `passes`.
//!
//! Each pass reads the whole list. So a round must be long in proportion to the list, or time would
//! grow with the square of the input. `sizes` has that rule. It is also why no round is prepared
//! while another is played: the two would each have half the memory, and so twice the passes.
//! Threads share the work within a round.
//!
//! Start with `Round::play_steps`, which has the four steps in order.

mod arena;
mod counts;
mod edits;
mod heaps;
mod list;
mod passes;
mod prepare;
mod recount;
mod round;
mod sizes;
mod slots;
mod sought;
mod subset;

pub(super) use self::sizes::{min_round_bytes, Dimensions};

use self::list::List;
use self::round::{Order, Round};
use super::log::LogReader;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Purpose;
use crate::solve::pile::Pile;
use crate::solve::schedule::Host;

/// Returns the ranks of the list after the last step.
pub(super) fn play<'a>(
    host: Host<'a>,
    mut log: LogReader<'a>,
    dimensions: Dimensions,
) -> Result<Pile<'a>> {
    let memory = host.memory();
    let _for_the_log = memory.reserve(Purpose::Work, dimensions.log_bytes(host.plan()))?;
    let mut list = List::Stream(log.first_list(memory)?);

    let round_bytes = dimensions.round_bytes(memory);
    let _for_the_list = memory.reserve(Purpose::List, dimensions.bytes_with_round(round_bytes))?;
    let mut round = Round::new(host, dimensions, round_bytes)?;

    let mut steps = Buffer::default();
    while log.next_steps(&mut steps)? {
        let mut rest = &steps[..];
        while let Some(order) = round.fill(&mut rest, &list) {
            round.play(&mut list, order)?;
        }
    }
    round.play(&mut list, Order::Unsorted)?;

    match list {
        List::Stream(ranks) => Ok(ranks),
        List::Sorted(_) => unreachable!("the last round does not sort"),
    }
}

#[cfg(test)]
mod tests;
