//! Pieces of work, shared among threads and handed on in order.
//!
//! ```text
//! calling thread    Stage::fill ──► any thread: work ──► Stage::finish    calling thread
//! ```
//!
//! Only the calling thread fills and finishes pieces. So it alone waits for input and writes the
//! output, and of the pieces that fail, the first in order is reported. In between, it works on
//! pieces as its helpers do.
//!
//! A solver needs only `Host::run`, and a `Stage` that describes its step. Behind that, a
//! `Staffing` chooses the number of threads, a `Crew` is those threads, and a `Shift` is their time
//! together. When the memory or the cores change too much for the staffing, the next shift takes
//! over.

mod crew;
mod join;
mod shift;
mod staffing;
#[cfg(feature = "engine")]
mod team;

#[cfg(feature = "engine")]
pub(crate) use self::crew::shared_work;
pub(crate) use self::staffing::Needs;

use self::crew::Solo;
use self::shift::{Handover, Shift};
use self::staffing::Staffing;
use super::error::Result;
use super::memory::Memory;
use super::plan::Plan;

/// The calling thread's part in one step of a solver.
pub(crate) trait Stage {
    /// Pieces are used again, so that their buffers are too.
    type Piece: Default + Send;

    /// The memory that it takes, if no piece is larger than those so far.
    fn needs(&self) -> Needs;

    /// Prepares the next piece, or returns false.
    ///
    /// `is_idle` says that every earlier piece is finished. Only then may it wait for input, and
    /// only then does false mean the end. Otherwise false means "not yet", and it is asked again.
    fn fill(&mut self, piece: &mut Self::Piece, is_idle: bool) -> Result<bool>;

    /// Takes the outcome of the work on a piece. Pieces come in the order in which they were
    /// filled.
    fn finish(&mut self, piece: &mut Self::Piece) -> Result<Flow>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    /// The pieces that are still under way are dropped.
    Stop,
}

/// The memory and the cores that a solver is given.
#[derive(Clone, Copy)]
pub(crate) struct Host<'a> {
    memory: &'a Memory<'a>,
    cores: &'a (dyn Fn() -> usize + Sync),
}

impl<'a> Host<'a> {
    /// `cores` says how many may be kept busy, which can change at any time.
    pub(crate) fn new(memory: &'a Memory<'a>, cores: &'a (dyn Fn() -> usize + Sync)) -> Self {
        Self { memory, cores }
    }

    pub(crate) fn memory(self) -> &'a Memory<'a> {
        self.memory
    }

    pub(crate) fn plan(self) -> Plan {
        self.memory.plan()
    }

    pub(crate) fn cores(self) -> usize {
        // Only the engine has what a team of threads needs.
        if cfg!(feature = "engine") {
            (self.cores)().max(1)
        } else {
            1
        }
    }

    /// Runs `stage` to its end. `work` may run on any thread, with that thread's scratch space.
    pub(crate) fn run<S: Stage, Scratch: Default>(
        self,
        stage: &mut S,
        work: impl Fn(&mut Scratch, &mut S::Piece) -> Result<()> + Sync,
    ) -> Result<()> {
        let cores = || self.cores();
        let mut waiting = None;
        loop {
            let staffing = Staffing::new(self.memory, &cores, stage.needs())?;
            let shift = Shift::new(stage, &staffing, waiting);

            let handover = match staffing.threads() {
                #[cfg(feature = "engine")]
                threads @ 2.. => {
                    std::thread::scope(|scope| shift.run(team::Team::new(scope, threads, &work)))?
                }
                _ => shift.run(Solo::new(&work))?,
            };
            match handover {
                Handover::Done => return Ok(()),
                Handover::NextShift(piece) => waiting = piece,
            }
        }
    }
}

#[cfg(all(test, feature = "engine"))]
mod tests;
