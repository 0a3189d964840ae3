//! A part that is too large for memory, as the input of a smaller shuffle.
//!
//! `split_again` is the first step of that shuffle. The job does the second step as before.
//! `merge_into` is the third, and its output is the results of the large part.

use super::catalog::Lane;
use super::merge::{merge_back, Spelling};
use super::part::Part;
use super::regroup::{regroup, Router};
use super::results::{ResultWriter, Results};
use super::split::Split;
use crate::solve::error::Result;
use crate::solve::schedule::Host;

pub(crate) fn split_again<'a>(
    host: Host<'a>,
    part: Part,
    router: &impl Router,
) -> Result<Split<'a>> {
    let split = Split::new(host.memory(), router.parts(), part.len())?;
    let chunk_bytes = host.plan().chunk_bytes(router.parts());

    // The part shares its shelf with others, so nothing can be given back yet.
    let on_done = |_| ();
    regroup(
        host,
        part.shelf(),
        part.sections(),
        router,
        &split,
        chunk_bytes,
        on_done,
    )?;
    Ok(split)
}

/// Puts the `results` of the `split` that was made from `part` in that part's order. The output
/// of `spelling` must be results too.
pub(crate) fn merge_into(
    host: Host,
    split: &Split,
    results: &Results,
    spelling: &impl Spelling,
    part: Part,
    writer: &mut ResultWriter,
) -> Result<()> {
    let mut sections = part.sections();
    // How many results the section that is being written still lacks.
    let mut missing = 0;

    merge_back(host, split, results, spelling, |mut merged| {
        while !merged.is_empty() {
            if missing == 0 {
                let section = sections.next().expect("each result is of a section")?;
                missing = section.count(Lane::Questions);
            }

            let mut len = 0;
            while missing > 0 && len < merged.len() {
                len += spelling.size_of(&merged[len..]);
                missing -= 1;
            }
            writer.push(merged[..len].into())?;
            merged = &merged[len..];

            if missing == 0 {
                writer.end_section()?;
            }
        }
        Ok(())
    })?;

    // The sections that are left have no questions.
    sections.try_for_each(|_| writer.end_section())
}
