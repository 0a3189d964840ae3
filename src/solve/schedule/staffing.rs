//! How many threads a stage gets, and the memory for the first of them.

use crate::solve::error::Result;
use crate::solve::memory::{Memory, Purpose, Reservation};

/// With more pieces than threads, a thread that is done finds the next one ready.
const PIECES_PER_THREAD: usize = 2;
/// When memory limits the threads, this fraction of them is left out. Otherwise the next small
/// reservation would end the shift.
const MARGIN_DIVISOR: usize = 4;

/// The memory that a stage takes, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    once: usize,
    per_thread: usize,
    per_piece: usize,
    stored_per_piece: usize,
}

impl Needs {
    /// Adds what the calling thread takes to fill and finish pieces.
    pub(crate) fn once(mut self, bytes: usize) -> Self {
        self.once += bytes;
        self
    }

    /// Adds to a thread's scratch space.
    pub(crate) fn per_thread(mut self, bytes: usize) -> Self {
        self.per_thread += bytes;
        self
    }

    pub(crate) fn per_piece(mut self, bytes: usize) -> Self {
        self.per_piece += bytes;
        self
    }

    /// Adds what the work on a piece stores, which is admitted only when the piece is finished.
    pub(crate) fn stored_per_piece(mut self, bytes: usize) -> Self {
        self.stored_per_piece += bytes;
        self
    }
}

pub(super) struct Staffing<'a> {
    memory: &'a Memory<'a>,
    cores: &'a dyn Fn() -> usize,
    needs: Needs,
    threads: usize,
    /// The part of the spare memory that earlier stages have left in use.
    unavailable: usize,
    _first_thread: [Reservation<'a>; 2],
}

impl<'a> Staffing<'a> {
    /// Fails if there is no memory for even one thread.
    pub(super) fn new(
        memory: &'a Memory<'a>,
        cores: &'a dyn Fn() -> usize,
        needs: Needs,
    ) -> Result<Self> {
        let unavailable = memory.unreserved();
        let blocks = memory.reserve(Purpose::Blocks, needs.stored_per_piece)?;
        let work_bytes = needs.once + needs.per_thread + needs.per_piece;
        let work = memory.reserve(Purpose::Work, work_bytes)?;

        let mut staffing = Self {
            memory,
            cores,
            needs,
            threads: 1,
            unavailable,
            _first_thread: [blocks, work],
        };
        let affordable = staffing.affordable_threads();
        staffing.threads = cores().clamp(1, affordable - affordable / MARGIN_DIVISOR);

        if staffing.threads > 1 {
            let helpers = staffing.threads - 1;
            memory.free_up(staffing.piece_bytes() + helpers * staffing.helper_bytes());
        }
        Ok(staffing)
    }

    pub(super) fn threads(&self) -> usize {
        self.threads
    }

    pub(super) fn max_pieces(&self) -> usize {
        match self.threads {
            1 => 1,
            threads => PIECES_PER_THREAD * threads,
        }
    }

    /// Whether a stage that now has these `needs` can go on.
    pub(super) fn covers(&self, needs: Needs) -> bool {
        needs == self.needs
    }

    /// False once the threads are too many, or could be twice as many.
    pub(super) fn is_still_right(&self) -> bool {
        let possible = (self.cores)().clamp(1, self.affordable_threads());
        (self.threads..2 * self.threads).contains(&possible)
    }

    fn affordable_threads(&self) -> usize {
        // With a helper, the first thread gets a second piece.
        let taken = self.unavailable + self.piece_bytes();
        1 + self.memory.spare().saturating_sub(taken) / self.helper_bytes()
    }

    fn piece_bytes(&self) -> usize {
        if self.memory.store().is_on_disk() {
            return self.needs.per_piece;
        }
        self.needs.per_piece + self.needs.stored_per_piece
    }

    fn helper_bytes(&self) -> usize {
        let stack = self.memory.plan().thread_bytes();
        stack + self.needs.per_thread + PIECES_PER_THREAD * self.piece_bytes()
    }
}
