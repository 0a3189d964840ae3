//! The solvers, and all that they stand on.
//!
//! From the top down: the three puzzles; `input` and `shuffle`, which cut the work into pieces;
//! `schedule`, which shares the pieces among threads; and `pile`, `memory` and `store`, which
//! keep the data within a `budget` by the sizes of a `plan`.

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
