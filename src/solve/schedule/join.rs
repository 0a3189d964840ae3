//! Two tasks that do not depend on one another, as a stage of two pieces.

use super::{Flow, Host, Needs, Stage};
use crate::solve::error::Result;

type Task<'t> = &'t mut (dyn FnMut() + Send);

struct Tasks<'t>(std::array::IntoIter<Task<'t>, 2>);

impl Host<'_> {
    /// Runs both, side by side if there is a core for each. They must take no memory of their own.
    pub(crate) fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> Result<(A, B)> {
        let mut first = Some(first);
        let mut second = Some(second);
        let mut of_first = None;
        let mut of_second = None;

        let run_first: Task = &mut || of_first = first.take().map(|task| task());
        let run_second: Task = &mut || of_second = second.take().map(|task| task());
        self.run(
            &mut Tasks([run_first, run_second].into_iter()),
            |(): &mut (), task| {
                task.as_mut().expect("the piece is filled")();
                Ok(())
            },
        )?;
        Ok(of_first.zip(of_second).expect("both have run"))
    }
}

impl<'t> Stage for Tasks<'t> {
    type Piece = Option<Task<'t>>;

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn fill(&mut self, piece: &mut Self::Piece, _is_idle: bool) -> Result<bool> {
        *piece = self.0.next();
        Ok(piece.is_some())
    }

    fn finish(&mut self, _piece: &mut Self::Piece) -> Result<Flow> {
        Ok(Flow::Continue)
    }
}
