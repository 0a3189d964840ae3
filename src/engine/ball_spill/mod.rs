//! ball within a memory budget.
//!
//! Rows are joined in memory for as long as they fit. Past that, each row becomes two events, a
//! pass and a catch, sent to one of 256 partitions by the hash of the person concerned. All of a
//! person's events meet in one partition, which is joined by itself, or split again if it is too
//! large. A note of where each pass went puts the answers back in row order.

mod events;
mod join;
mod lane;
mod partitions;
mod store;
mod table;

use self::events::Event;
use self::join::Joiner;
use self::partitions::{Partitions, Splitter, FAN_OUT};
use self::store::{Store, HELD_BLOCKS};
use super::{ball_parallel_read, ball_parallel_write};
use crate::files::progress::Progress;
use crate::solve::ball::circle::Circle;
use crate::solve::ball::rows::{self, Pass};
use crate::solve::io::count::Count;
use crate::solve::io::error::Result;
use crate::solve::io::lines::Lines;
use crate::solve::io::output::Output;
use crate::solve::support::key::Hasher;
use std::sync::Arc;

/// A valid input's answer, ready to be written.
pub(crate) enum Reversed {
    InMemory(Circle, Threads),
    OnDisk(Partitions),
}

impl Reversed {
    pub(crate) fn write(self, output: &mut Output) -> Result<()> {
        match self {
            Self::InMemory(circle, Threads::One) => circle.write(output),
            Self::InMemory(circle, Threads::Two) => ball_parallel_write::write(&circle, output),
            Self::OnDisk(answers) => answers.merge(|from, to| rows::write(output, from, to)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threads {
    One,
    Two,
}

enum Stage {
    Joining(Circle),
    Splitting(Splitter),
}

/// Reads and checks the whole input, using about `memory` bytes.
pub(crate) fn reverse(
    lines: &mut Lines,
    memory: usize,
    threads: Threads,
    progress: &Progress,
) -> Result<Reversed> {
    // The partitions' buffers fill while the rows in memory are still being handed over.
    let block = (memory / 6 / FAN_OUT).clamp(1 << 6, 1 << 16);
    let block = 1 << block.ilog2();
    let memory = memory.saturating_sub(block * (FAN_OUT + HELD_BLOCKS));

    let mut count = Count::read(lines)?;
    let mut stage = Stage::Joining(Circle::expecting(count.total));
    let mut take = |batch: &[Pass]| match &mut stage {
        Stage::Joining(circle) if circle.has_room(batch, memory) => circle.add(batch),
        Stage::Joining(circle) => {
            let mut splitter = Splitter::new(&Arc::new(Store::new(block, progress)?), 0);
            let hasher = Hasher::seeded();
            for (line, passer, receiver) in circle.passes() {
                split(
                    &mut splitter,
                    &[Pass { line, passer: hasher.key(passer), receiver: hasher.key(receiver) }],
                )?;
            }
            split(&mut splitter, batch)?;
            stage = Stage::Splitting(splitter);
            Ok(())
        }
        Stage::Splitting(splitter) => split(splitter, batch),
    };
    let read = match threads {
        Threads::One => rows::read(lines, &mut count, take),
        Threads::Two => ball_parallel_read::read(lines, &mut count, &mut take),
    };
    match (stage, read) {
        (Stage::Joining(circle), read) => {
            read?;
            circle.check_closed()?;
            Ok(Reversed::InMemory(circle, threads))
        }
        (_, Err(error @ crate::Error::Write(_))) => Err(error),
        (Stage::Splitting(splitter), read) => {
            Joiner::join_all(splitter.finish()?, memory, read).map(Reversed::OnDisk)
        }
    }
}

fn split(splitter: &mut Splitter, batch: &[Pass]) -> Result<()> {
    for &Pass { line, passer, receiver } in batch {
        splitter.add(Event { line, person: passer, caught_from: b"" })?;
        splitter.add(Event { line, person: receiver, caught_from: passer.text })?;
    }
    Ok(())
}
