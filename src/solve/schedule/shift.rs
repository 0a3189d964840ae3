//! The run of a stage with one crew.

use super::crew::Crew;
use super::staffing::Staffing;
use super::{Flow, Stage};
use crate::solve::error::Result;

pub(super) struct Shift<'s, 'a, S: Stage> {
    stage: &'s mut S,
    staffing: &'s Staffing<'a>,
    /// A piece that has been filled, and is too large for the shift that filled it.
    waiting: Option<Box<S::Piece>>,
    /// Finished pieces, to be filled again.
    spares: Vec<Box<S::Piece>>,
    /// It starts no more pieces, and ends when those under way are finished.
    is_ending: bool,
}

pub(super) enum Handover<Piece> {
    Done,
    /// The stage goes on with another staffing, and first with this piece, if there is one.
    NextShift(Option<Box<Piece>>),
}

impl<'s, 'a, S: Stage> Shift<'s, 'a, S> {
    pub(super) fn new(
        stage: &'s mut S,
        staffing: &'s Staffing<'a>,
        waiting: Option<Box<S::Piece>>,
    ) -> Self {
        Self {
            stage,
            staffing,
            waiting,
            spares: Vec::new(),
            is_ending: false,
        }
    }

    pub(super) fn run(mut self, mut crew: impl Crew<S::Piece>) -> Result<Handover<S::Piece>> {
        if let Some(piece) = self.waiting.take() {
            crew.start(piece);
        }

        loop {
            self.start_pieces(&mut crew)?;
            let Some(done) = crew.next_done() else {
                break;
            };

            let mut piece = done?;
            if self.stage.finish(&mut piece)? == Flow::Stop {
                return Ok(Handover::Done);
            }
            self.spares.push(piece);
            self.is_ending = self.is_ending || !self.staffing.is_still_right();
        }

        if self.is_ending {
            return Ok(Handover::NextShift(self.waiting));
        }
        Ok(Handover::Done)
    }

    fn start_pieces(&mut self, crew: &mut impl Crew<S::Piece>) -> Result<()> {
        while !self.is_ending && crew.under_way() < self.staffing.max_pieces() {
            let mut piece = self.spares.pop().unwrap_or_default();
            let is_idle = crew.under_way() == 0;
            if !self.stage.fill(&mut piece, is_idle)? {
                self.spares.push(piece);
                break;
            }

            // More memory is reserved only after the earlier pieces, as it is on one thread.
            if self.staffing.covers(self.stage.needs()) {
                crew.start(piece);
            } else {
                self.waiting = Some(piece);
                self.is_ending = true;
            }
        }
        Ok(())
    }
}
