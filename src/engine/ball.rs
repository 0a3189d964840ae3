//! ball within a memory allowance: in memory for as long as the rows fit, and on disk past that.

use super::ball_indexer::Indexer;
use super::ball_spill::{Joined, Plan, Spill};
use super::error::Fault;
use super::threads::{on_both, Threads};
use crate::budget::Allowance;
use crate::files::progress::Progress;
use crate::solve::ball::circle::{Circle, Reversed, Search};
use crate::solve::ball::pairs::{Place, Side};
use crate::solve::ball::rows::{self, Row};
use crate::solve::io::count::Count;
use crate::solve::io::lines::Lines;
use crate::solve::io::output::Output;
use crate::Error;
use std::sync::Mutex;

/// Fewer rows earn no second thread.
const LEAST_ROWS: usize = 1 << 15;
/// The count sizes an index only once one in this many of its rows has come.
const TRUST: usize = 16;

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
    let (mut held, mut spill) = (HeldRows::new(expected, allowance, threads), None::<Spill>);
    let read = rows::read(
        lines,
        &mut count,
        #[inline(always)]
        |row| match &mut spill {
            Some(spill) => spill.add(row),
            None if held.has_room_for(row) => Ok(held.add(row)?),
            None => {
                held.indexer = None;
                let pairs = std::mem::replace(&mut held.circle, Circle::expecting(0)).into_rows();
                let first = pairs.numbered().map(|(line, place)| Row {
                    line,
                    passer: pairs.text(place, Side::Left),
                    receiver: pairs.text(place, Side::Right),
                });
                let plan = Plan::new(allowance.bytes(), progress);
                spill = Some(Spill::starting_with(first.chain([row]), expected, plan)?);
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
        Some(spill) => BallAnswer::OnDisk(spill.join(read, allowance.bytes(), threads)?),
        None => {
            let receivers = held.indexer.and_then(Indexer::finish);
            let share = |all: &mut [Place], look_up: Search| share(all, look_up, threads);
            BallAnswer::InMemory(held.circle.reverse(read, receivers, share)?)
        }
    })
}

/// The rows in memory.
struct HeldRows<'a> {
    circle: Circle,
    expected: usize,
    allowance: &'a Allowance,
    /// This many more rows, with this many bytes of names, are known to fit.
    free_rows: usize,
    free_bytes: usize,
    may_start_indexer: bool,
    indexer: Option<Indexer>,
}

impl<'a> HeldRows<'a> {
    fn new(expected: u64, allowance: &'a Allowance, threads: Threads) -> Self {
        let circle = Circle::expecting(expected);
        let expected = usize::try_from(expected).unwrap_or(usize::MAX);
        let (free_rows, free_bytes, may_start_indexer) = (0, 0, threads == Threads::Two);
        Self {
            circle,
            expected,
            allowance,
            free_rows,
            free_bytes,
            may_start_indexer,
            indexer: None,
        }
    }

    #[inline(always)]
    fn has_room_for(&mut self, row: Row) -> bool {
        let bytes = row.passer.len() + row.receiver.len();
        if (self.free_rows == 0 || bytes > self.free_bytes) && !self.reserve(64, bytes + 4096) {
            return false;
        }
        (self.free_rows, self.free_bytes) = (self.free_rows - 1, self.free_bytes - bytes);
        true
    }

    #[inline(always)]
    fn add(&mut self, row: Row) -> Result<(), Error> {
        let place = self.circle.add(row)?;
        if let Some(indexer) = &mut self.indexer {
            indexer.add(row.receiver, place);
        }
        Ok(())
    }

    /// The rows must fit beside what comes next, whether that is their join or their move to disk.
    #[inline(never)]
    fn reserve(&mut self, rows: usize, bytes: usize) -> bool {
        (self.free_rows, self.free_bytes) = (rows, bytes);
        let (memory, count) = (self.allowance.bytes(), self.circle.count());
        let joined = |count| self.circle.bytes_to_join(rows, bytes, count);
        if joined(self.expected).saturating_add(Indexer::BYTES) > memory {
            (self.may_start_indexer, self.indexer) = (false, None);
        } else if count >= LEAST_ROWS.max(self.expected / TRUST)
            && std::mem::take(&mut self.may_start_indexer)
            && Threads::Two.has_second()
        {
            self.indexer = Indexer::start(self.expected, self.circle.receivers());
        }
        joined(count + rows) <= memory
            && self.circle.bytes_with(rows, bytes)
                <= memory.saturating_sub(Plan::most_bytes(memory))
    }
}

/// Looking up only reads what the threads share, so each just takes the next part.
fn share(places: &mut [Place], look_up: Search, threads: Threads) {
    if places.len() < LEAST_ROWS || !threads.has_second() {
        return look_up(places);
    }
    let parts = Mutex::new(places.chunks_mut(LEAST_ROWS / 2));
    on_both(|| std::iter::from_fn(|| parts.lock().ok()?.next()).for_each(look_up));
}
