//! The rank of each record, and the dictionary.

use super::dictionary::{Dictionary, Volume};
use super::mentions::{Mentions, Pages, StoredMentions};
use super::ranker::Ranker;
use super::splitters::Splitters;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::schedule::Host;
use crate::solve::shuffle::{merge_back, split_pile, Section};
use crate::solve::stream::{Reader, Writer};
use std::sync::Arc;

/// The ranks of all the records, in their order.
pub(crate) enum Ranks<'a> {
    Stored(Reader<'a>),
    /// Each record's rank is its own number. This is the next one.
    InOrder(u32),
}

impl Ranks<'_> {
    /// Fills `ranks` with the next `count`.
    pub(crate) fn next(&mut self, count: usize, ranks: &mut Buffer<u32>) -> Result<()> {
        ranks.reset(count)?;
        match self {
            Self::Stored(reader) => reader.read(bytemuck::cast_slice_mut(ranks))?,
            Self::InOrder(next) => {
                for (rank, number) in ranks.iter_mut().zip(*next..) {
                    *rank = number;
                }
                *next += count as u32;
            }
        }
        Ok(())
    }
}

/// Sorts the words. Returns the record of each rank, and the rank of each record.
pub(crate) fn rank<'a>(
    host: Host<'a>,
    mentions: Mentions<'a>,
) -> Result<(Dictionary<'a>, Ranks<'a>)> {
    let StoredMentions {
        records,
        pages,
        sample,
    } = mentions.finish()?;
    let parts = host.plan().parts_to_sort(sample.total_weight());
    let splitters = Splitters::choose(host.memory(), &records, sample, parts)?;
    let split = split_pile(host, records, sections_of(pages), &splitters)?;

    let ranked = Ranker::new(host, splitters).run(&split)?;

    let mut ranks = Writer::new(host.memory());
    merge_back(host, &split, &ranked.places, &ranked.first_ranks, |bytes| {
        ranks.write(bytes)
    })?;
    let ranks = Ranks::Stored(ranks.finish()?.into_reader());
    Ok((Dictionary::new(ranked.volumes), ranks))
}

fn sections_of(pages: Pages<'_>) -> impl Iterator<Item = Result<Section>> + '_ {
    let mut end = 0;
    pages.map(move |page| {
        let page = page?;
        let start = end;
        end += u64::from(page.bytes());
        Ok(Section::of_questions(start, page.bytes(), page.count()))
    })
}

/// As `rank`, for words that no command compares. Any numbers will do for those, so the records
/// are the dictionary as they stand.
pub(crate) fn number_in_order<'a>(
    host: Host<'a>,
    mentions: Mentions<'a>,
) -> Result<(Dictionary<'a>, Ranks<'a>)> {
    let StoredMentions {
        records,
        pages,
        sample,
    } = mentions.finish()?;
    let parts = host.plan().parts(sample.total_weight());

    // A volume runs over by a page, so half of a part leaves room enough.
    let max_bytes = host.plan().max_part_bytes() as u64 / 2;
    let volume_bytes = max_bytes.min(records.len() / parts as u64 + 1);

    let records = Arc::new(records);
    let mut volumes = vec![Volume::empty_at(&records, 0)];
    for page in pages {
        let last = &volumes[volumes.len() - 1];
        if last.table_bytes() >= volume_bytes {
            volumes.push(Volume::empty_at(&records, last.end()));
        }
        volumes.last_mut().expect("there is one").add(page?);
    }
    Ok((Dictionary::new(volumes), Ranks::InOrder(0)))
}
