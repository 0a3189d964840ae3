//! The threads and the memory that a solver is given.

use super::io::error::Result;

/// The defaults are the calling thread, with all the memory there is.
pub(crate) trait Host: Sync {
    /// The bytes that the solver may hold.
    fn memory(&self) -> usize {
        isize::MAX as usize
    }

    /// The part of `memory` that is not in use.
    fn room(&self) -> usize {
        self.memory()
    }

    /// Raises `memory` to `bytes`, for data that cannot go to disk.
    fn allow(&self, _bytes: usize) {}

    fn threads(&self) -> usize {
        1
    }

    /// Works on pieces side by side, and hands them on in order.
    ///
    /// `fill` prepares the next piece, or returns false. It is told whether all earlier pieces are
    /// finished: only then may it wait for input, and only then is false the end. `work` may run
    /// on any thread, with that thread's scratch space `S`. `finish` returns whether to go on.
    /// Pieces are used again, and a thread's take up to `thread_bytes` with its scratch space.
    fn in_order<S: Default, P: Default + Send>(
        &self,
        _thread_bytes: usize,
        mut fill: impl FnMut(&mut P, bool) -> Result<bool>,
        work: impl Fn(&mut S, &mut P) -> Result<()> + Sync,
        mut finish: impl FnMut(&mut P) -> Result<bool>,
    ) -> Result<()> {
        let (mut scratch, mut piece) = Default::default();
        while fill(&mut piece, true)? {
            work(&mut scratch, &mut piece)?;
            if !finish(&mut piece)? {
                break;
            }
        }
        Ok(())
    }
}

pub(crate) struct Alone;

impl Host for Alone {}
