//! The list's ranks as words again: from a table in memory if that fits, and else by a `join`.

use super::join::look_up::LookUp;
use super::join::scatter::{Partition, IDEAL_PART, MOST_PARTS};
use super::join::{batch::Batch, column::Kind, column::Splitter, table::Table, write::Joined};
use super::rules::Rules;
use super::subset::Subset;
use super::words::collation;
use super::words::{merge::Runs, run::Words};
use crate::size::KIB;
use crate::solve::buffer::{footprint, Buffer};
use crate::solve::error::Result;
use crate::solve::memory::{Memory, Purpose};
use crate::solve::output;
use crate::solve::quest::workers::Workers;
use crate::solve::text::record::{Span, Text, SLACK};
use crate::solve::text::simd::{prefetch, with_avx2};
use std::io::Write;

/// How many words ahead their text is fetched.
const AHEAD: usize = 24;
/// Words that are not live pass through the end of the table, a page of them at a time.
const SPARE_TABLE_BYTES: usize = 16 * KIB;

/// Writes the list on one line. `live` are the places in `words` that it holds.
pub(super) fn write(
    store: &Memory,
    host: &Workers,
    rules: Rules,
    (list, live): (Buffer<u32>, Subset),
    words: Runs,
    sink: &mut dyn Write,
) -> Result<()> {
    // Each word is spelled after a space, which the first one then loses.
    let mut skipped = 1;
    let mut take = |text: &[u8]| match text {
        [] => Ok(()),
        _ => output::write(sink, &text[std::mem::take(&mut skipped)..]),
    };
    let piece_bytes = (host.bytes() / 128).min(1 << 18);
    let speller = Speller { rules, piece_bytes };
    let (count, mut bytes) = words.size();
    let room = (host.bytes() / 4 * 3).saturating_sub(4 * (list.len() + live.len()) + count / 4);
    let room = room.min(u32::MAX as usize) as u64;
    if bytes > room {
        bytes = 0;
        Words::default().read(words.readers(), live.in_turn(), |page| {
            bytes += page.text.len() as u64;
            page.clear();
            Ok(())
        })?;
    }
    match bytes <= room {
        true => {
            let table_bytes = footprint(bytes as usize) + footprint(4 * live.len());
            let _table = store.reserve(Purpose::Work, table_bytes)?;
            speller.by_table(host, &list, &live, words, bytes as usize, &mut take)?;
        }
        false => {
            let _buffers = store.reserve(Purpose::Work, host.bytes() / 6)?;
            let joined = speller.join(store, host, (list, live), words, bytes)?;
            joined.write(
                host,
                2 * piece_bytes,
                |_, word, text| speller.spell(word, text),
                take,
            )?;
        }
    }
    output::write(sink, b"\n")
}

#[derive(Clone, Copy)]
struct Speller {
    rules: Rules,
    piece_bytes: usize,
}

impl Speller {
    #[inline(always)]
    fn spell(self, word: Text, room: &mut [u8]) -> usize {
        room[0] = b' ';
        if self.rules.dictionary_sort {
            return 1 + collation::write_word(word.bytes(), &mut room[1..]);
        }
        word.copy_to(&mut room[1..]);
        1 + word.len()
    }

    fn by_table(
        self,
        host: &Workers,
        list: &[u32],
        live: &Subset,
        words: Runs,
        bytes: usize,
        take: &mut dyn FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        // Where growing takes a copy, a table that grew would be held twice.
        let mut table = Words::default();
        table.text.reset(bytes + SPARE_TABLE_BYTES)?;
        table.text.clear();

        let mut ends = Buffer::<u32>::zeroed(1)?;
        table.read(
            words.into_readers(),
            live.in_turn(),
            |Words { spans, .. }| {
                let room = ends.lengthen(spans.len())?.iter_mut();
                room.zip(spans.iter())
                    .for_each(|(end, [start, len])| *end = start + len);
                spans.clear();
                Ok(())
            },
        )?;
        let all = table.text;
        // Spells the start of `ranks`, up to a few pieces' worth if their words are long.
        let work = |spans: &mut Buffer<Span>, (ranks, text): &mut (&[u32], Buffer<u8>)| {
            spans.resize(ranks.len())?;
            let (ends, all, spans) = (&ends[..], &all[..], &mut spans[..]);
            let (mut done, mut bytes) = (0, 0);
            with_avx2(
                #[inline(always)]
                || {
                    for (span, &rank) in spans.iter_mut().zip(*ranks) {
                        span[0] = live.index_of(rank);
                    }
                    while done < spans.len() && bytes < 2 * self.piece_bytes {
                        prefetch(
                            ends,
                            spans.get(done + AHEAD).map_or(0, |span| span[0] as usize),
                        );
                        let at = spans[done][0] as usize;
                        spans[done] = [ends[at], ends[at + 1] - ends[at]];
                        (bytes, done) = (bytes + spans[done][1] as usize + 1, done + 1);
                    }
                },
            );
            text.resize(bytes + SLACK)?;
            let (room, mut end) = (&mut text[..], 0);
            for (at, &span) in spans[..done].iter().enumerate() {
                prefetch(
                    all,
                    spans.get(at + AHEAD).map_or(0, |span| span[0] as usize),
                );
                prefetch(
                    all,
                    spans
                        .get(at + AHEAD)
                        .map_or(0, |span| span[0] as usize + SLACK - 1),
                );
                end += self.spell(Text::at(all, span), &mut room[end..]);
            }
            text.truncate(end);
            *ranks = &ranks[done..];
            Ok(())
        };
        let mean = all.len() / live.len().max(1);
        let mut ranges = list.chunks(self.piece_bytes / (mean + 8) + 1);
        host.in_order(
            6 * self.piece_bytes,
            |(ranks, _), _| Ok(ranges.next().map(|next| *ranks = next).is_some()),
            work,
            |piece| loop {
                take(&piece.1)?;
                if piece.0.is_empty() {
                    return Ok(());
                }
                work(&mut Buffer::default(), piece)?;
            },
        )
    }

    /// Each rank of the list is a key, and each live word is a pair with its rank.
    fn join<'a>(
        self,
        store: &'a Memory,
        host: &Workers,
        (list, live): (Buffer<u32>, Subset),
        words: Runs,
        bytes: u64,
    ) -> Result<Joined<'a>> {
        let most_parts =
            (host.bytes() / 6 / store.plan().stream_buffer_bytes()).clamp(2, MOST_PARTS);
        let by = Partition::new((bytes / IDEAL_PART as u64).clamp(2, most_parts as u64) as usize);
        let mut batch = Batch::default();
        let mut keys = Splitter::new(store, by.parts, 1);
        let mean = (bytes / live.len().max(1) as u64) as usize;
        for ranks in list.chunks(self.piece_bytes / (mean + 8) + 1) {
            for rank in ranks {
                Text::from(&rank.to_le_bytes()[..]).push_record_to(&mut batch.records)?;
            }
            batch.send(Kind::Keys, &by, &mut keys)?;
        }
        drop(list);
        let (keys, mut pairs) = (keys.finish()?, Splitter::new(store, by.parts, usize::MAX));
        let mut ranks = (0..).filter(|&rank| live.has(rank));
        Words::default().read(words.into_readers(), live.in_turn(), |page| {
            for (&word, rank) in page.spans.iter().zip(&mut ranks) {
                Text::from(&rank.to_le_bytes()[..]).push_record_to(&mut batch.records)?;
                Text::at(&page.text, word).push_record_to(&mut batch.records)?;
            }
            page.clear();
            match batch.records.len() >= self.piece_bytes {
                true => batch.send(Kind::Pairs, &by, &mut pairs),
                false => Ok(()),
            }
        })?;
        batch.send(Kind::Pairs, &by, &mut pairs)?;
        drop((batch, live));
        let pairs = pairs.finish()?.parts;
        let largest = pairs.iter().map(Table::bytes_for).max().unwrap_or(0);
        let parts = LookUp::new(store, host, largest).run(host, keys.parts, pairs)?;
        Ok(Joined {
            route: keys.route,
            parts,
        })
    }
}
