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

    /// What a step needs whose threads take `thread_bytes` each, unless words are long. Both are
    /// upper bounds, so they stop short of the whole memory. That still keeps the step to one thread.
    pub(super) fn needs(&self, thread_bytes: usize, memory_bytes: usize) -> Needs {
        let for_words = COPIES * self.longest_piece.load(Ordering::Relaxed);
        let for_words = for_words.min(memory_bytes / 4 * 3);
        let usual = thread_bytes.min(memory_bytes / 2);
        Needs::default().per_thread(usual.max(for_words))
    }

    /// Runs a `Stage` whose `fill` and `finish` are these closures.
    pub(super) fn in_order<Scratch: Default, Piece: Default + Send>(
        &self,
        thread_bytes: usize,
        fill: impl FnMut(&mut Piece, bool) -> Result<bool>,
        work: impl Fn(&mut Scratch, &mut Piece) -> Result<()> + Sync,
        finish: impl FnMut(&mut Piece) -> Result<()>,
    ) -> Result<()> {
        let memory_bytes = self.bytes();
        let mut stage = Closures {
            needs: || self.needs(thread_bytes, memory_bytes),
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
