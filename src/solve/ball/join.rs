//! The second step of the shuffle: each part's questions, answered by its facts.

use super::flaw::{Finding, Findings, Flaw};
use super::records::{ByHash, Pass};
use super::repeats::early_repeat;
use super::table::Table;
use crate::solve::error::Result;
use crate::solve::schedule::Host;
use crate::solve::shuffle::{merge_into, split_again, work_by_part};
use crate::solve::shuffle::{Lane, Part, ResultWriter, Results, Split, Verbatim, Work};
use crate::solve::text::hash::Hasher;

#[derive(Clone, Copy)]
pub(super) struct Join<'a> {
    host: Host<'a>,
    /// False if the input is known to fail, so that only its flaws are of use.
    wants_answers: bool,
}

impl<'a> Join<'a> {
    pub(super) fn new(host: Host<'a>, wants_answers: bool) -> Self {
        Self {
            host,
            wants_answers,
        }
    }

    /// The results are complete if answers are wanted and nothing is found.
    pub(super) fn run(self, split: &Split) -> Result<(Results<'a>, Findings)> {
        let (results, of_parts) = work_by_part(self.host, split, &self)?;
        let findings = Findings::of_parts(split, of_parts)?;
        Ok((results, findings))
    }
}

impl Work for Join<'_> {
    type Scratch = Table;
    type Outcome = Findings;

    fn scratch_bytes(&self, part: Part) -> u64 {
        Table::bytes_for(part)
    }

    fn result_bytes(&self, part: Part) -> u64 {
        part.bytes(Lane::Facts)
    }

    fn can_split(&self, part: Part) -> bool {
        part.max_count() > 1
    }

    fn work(&self, table: &mut Table, part: Part, results: &mut ResultWriter) -> Result<Findings> {
        table.load(part)?;
        if self.wants_answers && table.join(results)? {
            return Ok(Findings::default());
        }
        // This may find nothing: the part may only have a passer to whom nobody passes. But then
        // some other name receives twice or never passes, and its part reports that.
        Ok(table.search_for_flaws()?)
    }

    fn work_in_pieces(&self, mut part: Part, results: &mut ResultWriter) -> Result<Findings> {
        // No split separates the copies of a name, so a part of nothing else would be split for
        // ever. A lane that starts with a repeat has shown its first flaw, and so is left out.
        // Receivers may then seem never to pass, but the repeat is reported before them.
        let mut findings = Findings::default();
        for lane in Lane::BOTH {
            if let Some((number, name)) = early_repeat(self.host.memory(), part, lane)? {
                findings.add(Finding::new(Flaw::repeat_in(lane), number, &name));
                part = part.without(lane);
            }
        }

        let can_match = part.count(Lane::Questions) == part.count(Lane::Facts);
        let wants_answers = self.wants_answers && findings.is_empty() && can_match;

        let parts = self.host.plan().parts(Table::bytes_for(part));
        let split = split_again(self.host, part, &ByHash::new(Hasher::random(), parts))?;
        let (inner_results, inner_findings) = Self::new(self.host, wants_answers).run(&split)?;
        findings.extend(inner_findings.into_each());

        if wants_answers && findings.is_empty() {
            let as_they_are = Verbatim(Pass::size_of_first);
            merge_into(
                self.host,
                &split,
                &inner_results,
                &as_they_are,
                part,
                results,
            )?;
        }
        Ok(findings)
    }
}
