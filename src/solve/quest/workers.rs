//! The host, for steps whose memory is known only roughly and grows with the longest word.

use crate::size::KIB;
use crate::solve::error::Result;
use crate::solve::memory::Memory;
use crate::solve::schedule::{Flow, Host, Needs, Stage};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A thread may hold this many copies of the longest word.
const COPIES: usize = 8;
/// The longest piece is rounded up to this, since each change of it costs a change of shift.
const PIECE_STEP_BYTES: usize = 64 * KIB;

pub(super) struct Workers<'a> {
    host: Host<'a>,
    /// The longest piece of the input so far, rounded up. No word is longer.
    longest_piece: AtomicUsize,
}

impl<'a> Workers<'a> {
    pub(super) fn new(host: Host<'a>) -> Self {
        Self {
            host,
            longest_piece: AtomicUsize::new(0),
        }
    }

    pub(super) fn host(&self) -> Host<'a> {
        self.host
    }

    pub(super) fn memory(&self) -> &'a Memory<'a> {
        self.host.memory()
    }

    /// The bytes that the solver may hold.
    pub(super) fn bytes(&self) -> usize {
        self.host.plan().bytes()
    }

    pub(super) fn note_piece(&self, bytes: usize) {
        let rounded = bytes.next_multiple_of(PIECE_STEP_BYTES.min(self.bytes() / 128 + 1));
        self.longest_piece.fetch_max(rounded, Ordering::Relaxed);
    }

    /// What a step needs whose threads take `thread_bytes` each, unless words are long. Being an
    /// upper bound, it stops at the `room` that there was before the step, and so keeps to one thread.
    pub(super) fn needs(&self, thread_bytes: usize, room: usize) -> Needs {
        let for_words = COPIES * self.longest_piece.load(Ordering::Relaxed);
        Needs::default().per_thread(thread_bytes.max(for_words).min(room))
    }

    /// The most that a step may reserve. Once the list has outgrown the budget, it is half of that.
    pub(super) fn room(&self) -> usize {
        match self.memory().room() {
            0 => self.bytes() / 2,
            room => room,
        }
    }

    /// Runs a `Stage` whose `fill` and `finish` are these closures.
    pub(super) fn in_order<Scratch: Default, Piece: Default + Send>(
        &self,
        thread_bytes: usize,
        fill: impl FnMut(&mut Piece, bool) -> Result<bool>,
        work: impl Fn(&mut Scratch, &mut Piece) -> Result<()> + Sync,
        finish: impl FnMut(&mut Piece) -> Result<()>,
    ) -> Result<()> {
        let room = self.room();
        let mut stage = Closures {
            needs: || self.needs(thread_bytes, room),
            fill,
            finish,
            piece: PhantomData,
        };
        self.host.run(&mut stage, work)
    }
}

struct Closures<Need, Fill, Finish, Piece> {
    needs: Need,
    fill: Fill,
    finish: Finish,
    piece: PhantomData<Piece>,
}

impl<Need, Fill, Finish, Piece> Stage for Closures<Need, Fill, Finish, Piece>
where
    Need: Fn() -> Needs,
    Fill: FnMut(&mut Piece, bool) -> Result<bool>,
    Finish: FnMut(&mut Piece) -> Result<()>,
    Piece: Default + Send,
{
    type Piece = Piece;

    fn needs(&self) -> Needs {
        (self.needs)()
    }

    fn fill(&mut self, piece: &mut Piece, is_idle: bool) -> Result<bool> {
        (self.fill)(piece, is_idle)
    }

    fn finish(&mut self, piece: &mut Piece) -> Result<Flow> {
        (self.finish)(piece)?;
        Ok(Flow::Continue)
    }
}
