//! ball within a memory allowance: in memory for as long as the rows fit, and on disk past that.

use super::ball_spill::{Joined, Plan, Spill};
use super::error::Fault;
use super::threads::Threads;
use crate::budget::Allowance;
use crate::files::progress::Progress;
use crate::solve::ball::circle::{Circle, LookUp, Reversed};
use crate::solve::ball::pairs::Place;
use crate::solve::ball::rows::{self, Row};
use crate::solve::io::count::Count;
use crate::solve::io::lines::Lines;
use crate::solve::io::output::Output;
use std::sync::Mutex;
use std::thread;

/// The rows that a thread looks up at a time. Fewer than two such parts earn no second thread.
const PART: usize = 1 << 14;

/// A valid input's answer, ready to be written.
pub(crate) enum BallAnswer {
    InMemory(Reversed),
    OnDisk(Joined),
}

impl BallAnswer {
    pub(crate) fn write(self, output: &mut Output) -> Result<(), Fault> {
        match self {
            Self::InMemory(reversed) => Ok(reversed.write(output)?),
            Self::OnDisk(joined) => joined.write(output),
        }
    }
}

/// Reads and checks the whole input.
pub(crate) fn reverse(
    lines: &mut Lines,
    allowance: &Allowance,
    threads: Threads,
    progress: &Progress,
) -> Result<BallAnswer, Fault> {
    let mut count = Count::read(lines)?;
    let expected = count.left();
    let (mut circle, mut spill) = (Circle::expecting(expected), None::<Spill>);
    let read = rows::read(
        lines,
        &mut count,
        #[inline(always)]
        |row| match &mut spill {
            Some(spill) => spill.add(row),
            None if has_room(&circle, row, allowance.bytes()) => Ok(circle.add(row)?),
            None => {
                let held = std::mem::replace(&mut circle, Circle::expecting(0));
                let plan = Plan::new(allowance.bytes(), progress);
                spill = Some(Spill::starting_with(held.rows().chain([row]), expected, plan)?);
                Ok(())
            }
        },
    );
    let read = match read {
        Ok(()) => Ok(()),
        Err(Fault::Solve(error)) => Err(error),
        Err(other) => return Err(other),
    };
    Ok(match spill {
        Some(spill) => BallAnswer::OnDisk(spill.join(read, allowance.bytes())?),
        None => BallAnswer::InMemory(circle.reverse(read, |all, find| share(all, find, threads))?),
    })
}

/// The rows must fit beside what comes next, whether that is their join or their move to disk.
#[inline(always)]
fn has_room(circle: &Circle, row: Row, memory: usize) -> bool {
    let (alone, joined) = circle.bytes_with(row);
    joined <= memory && alone <= memory - Plan::most_bytes(memory).min(memory)
}

/// Looking up only reads what the threads share, so each just takes the next part.
fn share(places: &mut [Place], look_up: LookUp, threads: Threads) {
    if places.len() < 2 * PART || !threads.has_second() {
        return look_up(places);
    }
    let parts = Mutex::new(places.chunks_mut(PART));
    let work = || std::iter::from_fn(|| parts.lock().ok()?.next()).for_each(look_up);
    thread::scope(|scope| {
        // With no thread to be had, this one does all the parts.
        let _ = thread::Builder::new().spawn_scoped(scope, work);
        work();
    });
}
