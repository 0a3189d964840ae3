//! The second step: the work on each part.

use super::part::Part;
use super::results::{ResultWriter, Results};
use super::split::Split;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::memory::Purpose;
use crate::solve::schedule::{Flow, Host, Needs, Stage};
use crate::solve::text::record::SLACK;
use std::ops::Range;

/// What a job does with a part: it writes a result for each question, and ends a section for each
/// chunk. It may leave that undone if its outcome keeps the results from being merged, as a flaw
/// does.
pub(crate) trait Work: Sync {
    type Scratch: Default;
    type Outcome: Send;

    /// The scratch space that `work` would take.
    fn scratch_bytes(&self, part: Part) -> u64;

    /// An upper bound on what `work` would store.
    fn result_bytes(&self, part: Part) -> u64;

    /// Whether a further split could make it any smaller.
    fn can_split(&self, part: Part) -> bool;

    /// Runs on any thread.
    fn work(
        &self,
        scratch: &mut Self::Scratch,
        part: Part,
        results: &mut ResultWriter,
    ) -> Result<Self::Outcome>;

    /// As `work`, for a part that is too large for that. It runs on the calling thread, while no
    /// other work does.
    fn work_in_pieces(&self, part: Part, results: &mut ResultWriter) -> Result<Self::Outcome>;

    /// Runs on the calling thread after the work on each part, in their order. So it may reserve
    /// memory, or give some back.
    fn finish(&self, _outcome: &Self::Outcome) -> Result<()> {
        Ok(())
    }
}

/// Returns the results, and the outcome of each part. The blocks of `split` are then gone.
pub(crate) fn work_by_part<'a, W: Work>(
    host: Host<'a>,
    split: &Split,
    work: &W,
) -> Result<(Results<'a>, Vec<W::Outcome>)> {
    let results = Results::new(host.memory(), split)?;
    let mut outcomes = Vec::with_capacity(split.parts());

    while outcomes.len() < split.parts() {
        let is_too_large = |&number: &usize| is_too_large(host, work, Part::new(split, number));
        let first = outcomes.len();
        let end = (first..split.parts()).find(is_too_large);

        let mut working = Working {
            host,
            split,
            results: &results,
            work,
            outcomes: &mut outcomes,
            to_do: first..end.unwrap_or(split.parts()),
            needs: Needs::default(),
        };
        if working.to_do.is_empty() {
            working.work_on_large_part()?;
        } else {
            working.work_side_by_side()?;
        }
    }
    Ok((results, outcomes))
}

fn is_too_large(host: Host, work: &impl Work, part: Part) -> bool {
    let bytes = if host.memory().store().is_on_disk() {
        work.scratch_bytes(part)
    } else {
        work.scratch_bytes(part).max(work.result_bytes(part))
    };
    bytes > host.plan().max_part_bytes() as u64 && work.can_split(part)
}

/// The work on a run of parts that each fit in memory, or else on the large one that is next.
struct Working<'a, W: Work> {
    host: Host<'a>,
    split: &'a Split<'a>,
    results: &'a Results<'a>,
    work: &'a W,
    outcomes: &'a mut Vec<W::Outcome>,
    to_do: Range<usize>,
    needs: Needs,
}

struct Piece<Outcome> {
    part: usize,
    outcome: Option<Outcome>,
}

impl<Outcome> Default for Piece<Outcome> {
    fn default() -> Self {
        Self {
            part: 0,
            outcome: None,
        }
    }
}

#[derive(Default)]
struct Scratch<OfWork> {
    result_buffer: Buffer<u8>,
    of_work: OfWork,
}

impl<W: Work> Working<'_, W> {
    fn work_side_by_side(&mut self) -> Result<()> {
        let Self {
            split,
            results,
            work,
            ..
        } = *self;
        let buffer_bytes = self.host.plan().result_buffer_bytes() + SLACK;
        let max_of = |bytes: &dyn Fn(Part) -> u64| {
            let parts = self.to_do.clone().map(|number| Part::new(split, number));
            // Only results that go to disk can be more bytes than memory has addresses.
            parts
                .map(bytes)
                .max()
                .unwrap_or(0)
                .min(isize::MAX as u64 / 2) as usize
        };
        self.needs = Needs::default()
            .per_thread(max_of(&|part| work.scratch_bytes(part)) + buffer_bytes)
            .stored_per_piece(max_of(&|part| work.result_bytes(part)));

        let work_on = |scratch: &mut Scratch<W::Scratch>, piece: &mut Piece<W::Outcome>| {
            scratch.result_buffer.reset(buffer_bytes)?;
            let mut writer = results.writer(piece.part, &mut scratch.result_buffer);
            let part = Part::new(split, piece.part);
            piece.outcome = Some(work.work(&mut scratch.of_work, part, &mut writer)?);
            writer.finish()
        };
        self.host.run(self, work_on)
    }

    fn work_on_large_part(&mut self) -> Result<()> {
        let buffer_bytes = self.host.plan().result_buffer_bytes() + SLACK;
        let _reservation = self.host.memory().reserve(Purpose::Work, buffer_bytes)?;
        let mut buffer = Buffer::zeroed(buffer_bytes)?;

        let number = self.outcomes.len();
        let mut writer = self.results.writer(number, &mut buffer).admitting();
        let outcome = self
            .work
            .work_in_pieces(Part::new(self.split, number), &mut writer)?;
        writer.finish()?;
        self.end_part(outcome)
    }

    fn end_part(&mut self, outcome: W::Outcome) -> Result<()> {
        let number = self.outcomes.len();
        self.split.discard_up_to(number);
        self.work.finish(&outcome)?;
        self.outcomes.push(outcome);
        self.results.pile(number).admit_all()
    }
}

impl<W: Work> Stage for Working<'_, W> {
    type Piece = Piece<W::Outcome>;

    fn needs(&self) -> Needs {
        self.needs
    }

    fn fill(&mut self, piece: &mut Self::Piece, _is_idle: bool) -> Result<bool> {
        let Some(part) = self.to_do.next() else {
            return Ok(false);
        };
        piece.part = part;
        Ok(true)
    }

    fn finish(&mut self, piece: &mut Self::Piece) -> Result<Flow> {
        assert_eq!(piece.part, self.outcomes.len());
        self.end_part(piece.outcome.take().expect("the work is done"))?;
        Ok(Flow::Continue)
    }
}
