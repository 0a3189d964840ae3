//! Who works on the pieces.

use crate::solve::error::Result;

/// Works on the pieces that it is given, and hands them back in the same order.
pub(super) trait Crew<Piece> {
    /// The pieces that it has been given and has not handed back.
    fn under_way(&self) -> usize;

    fn start(&mut self, piece: Box<Piece>);

    /// The oldest piece, once its work is done. None if no piece is under way.
    fn next_done(&mut self) -> Option<Result<Box<Piece>>>;
}

/// The calling thread alone, with one piece at a time.
pub(super) struct Solo<'a, Scratch, Piece, Work> {
    work: &'a Work,
    scratch: Scratch,
    piece: Option<Box<Piece>>,
}

impl<'a, Scratch: Default, Piece, Work> Solo<'a, Scratch, Piece, Work> {
    pub(super) fn new(work: &'a Work) -> Self {
        Self {
            work,
            scratch: Scratch::default(),
            piece: None,
        }
    }
}

impl<Scratch, Piece, Work> Crew<Piece> for Solo<'_, Scratch, Piece, Work>
where
    Work: Fn(&mut Scratch, &mut Piece) -> Result<()>,
{
    fn under_way(&self) -> usize {
        usize::from(self.piece.is_some())
    }

    fn start(&mut self, piece: Box<Piece>) {
        assert!(self.piece.is_none());
        self.piece = Some(piece);
    }

    fn next_done(&mut self) -> Option<Result<Box<Piece>>> {
        let mut piece = self.piece.take()?;
        let outcome = shared_work(|| (self.work)(&mut self.scratch, &mut piece));
        Some(outcome.and(Ok(piece)))
    }
}

/// Does `work`, which more threads could share. `scripts/serial-share.sh` looks for this frame.
#[inline(never)]
pub(crate) fn shared_work<T>(work: impl FnOnce() -> T) -> T {
    // A call in last place would take the frame away.
    std::hint::black_box(work())
}
