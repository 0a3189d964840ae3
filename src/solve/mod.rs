//! The solvers, and all that they stand on.
//!
//! From the top down:
//!
//! - `fox`, `ball` and `quest` are the puzzles. Read them in that order: each uses more of the
//!   rest.
//! - `input` and `shuffle` cut the work into pieces, and `schedule` shares those among threads.
//! - A `pile` holds bytes for a later step, and a `stream` is a pile that is used in order. The
//!   bytes of all piles lie in the one `store`, which is in memory until it has to move to disk.
//! - `memory` decides when that is. It keeps to a `budget`, from which `plan` makes every size.
//!
//! These words mean the same throughout:
//!
//! - The *calling thread* is the one that called the solver. Only it does things in input order.
//! - A *piece* is what a thread works on at one time.
//! - A *chunk* is a run of the input, and a *part* is all the items that a shuffle brings together.
//! - A *row* is a line that is not blank.
//! - A *record* is a text that is stored with its length in front.
//! - *Room* is a buffer for a function to write to. What it held before does not matter.
//! - To *reserve* memory is to count it against the budget, and allocates nothing. To *admit*
//!   bytes that a thread has stored is to reserve their memory.
//! - To *spell* something is to write it in the form in which it is output.

pub(crate) mod ball;
pub(crate) mod budget;
pub(crate) mod buffer;
mod count;
pub(crate) mod error;
pub(crate) mod fox;
mod index;
pub(crate) mod input;
pub(crate) mod locks;
pub(crate) mod memory;
mod output;
mod pile;
pub(crate) mod plan;
pub(crate) mod quest;
pub(crate) mod schedule;
mod shuffle;
pub(crate) mod store;
mod stream;
mod sums;
pub(crate) mod text;

use self::budget::Budget;
use self::error::{Result, Warning};
use self::input::lines::Lines;
use self::memory::Memory;
use self::schedule::Host;
use std::io::Read;
use std::sync::Mutex;

/// Runs `solve` on the calling thread, with all the memory there is. Returns its warnings.
pub(crate) fn alone(
    mut input: &mut dyn Read,
    solve: impl FnOnce(Host, &mut Lines) -> Result<()>,
) -> Result<Vec<Warning>> {
    let warnings = Mutex::new(Vec::new());
    let warn = |warning| locks::lock(&warnings).push(warning);
    let memory = Memory::new(Budget::UNLIMITED, None, &warn);

    let host = Host::new(&memory, &|| 1);
    solve(host, &mut Lines::new(&mut input, &memory, &warn))?;
    Ok(locks::into_inner(warnings))
}
