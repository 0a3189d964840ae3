//! Each key with its answer, in the keys' first order.

use super::answers::read_record;
use super::column::read_section;
use super::scatter::MOST_PARTS;
use crate::solve::buffer::Buffer;
use crate::solve::error::Result;
use crate::solve::quest::workers::Workers;
use crate::solve::storage::stream::{Reader, Stream};
use crate::solve::text::record::{Text, SLACK};
use crate::solve::text::simd::with_avx2;
use std::cell::RefCell;

/// Keys that have all been answered.
pub(crate) struct Joined<'a> {
    pub route: Stream<'a>,
    /// The keys of each part, and their answers.
    pub parts: Vec<(Stream<'a>, Stream<'a>)>,
}

#[derive(Default)]
struct Section {
    route: Buffer<u8>,
    keys: Buffer<u8>,
    answers: Buffer<u8>,
    /// Where each part starts in `keys`, and in `answers`.
    starts: Vec<[usize; 2]>,
    spelled: Buffer<u8>,
}

/// What is left of each part of the keys (0) or of the answers (1).
fn cursors<'a>(starts: &[[usize; 2]], side: usize, bytes: &'a [u8]) -> [&'a [u8]; MOST_PARTS] {
    std::array::from_fn(|part| {
        starts
            .get(part)
            .map_or(bytes, |start| &bytes[start[side]..])
    })
}

impl Joined<'_> {
    /// `spell` writes the output for a key and its answer, in up to `SLACK` bytes more than they
    /// take, and returns its length. It may overwrite `SLACK` bytes after that. `take` gets it all.
    /// A section with more than `most_bytes` of answers is not held in memory, but spelled alone.
    pub(crate) fn write(
        self,
        host: &Workers,
        most_bytes: usize,
        spell: impl Fn(Text, Text, &mut [u8]) -> usize + Sync,
        take: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        let (mut route, take) = (self.route.into_reader(), RefCell::new(take));
        let (mut keys, mut answers): (Vec<Reader>, Vec<Reader>) = self
            .parts
            .into_iter()
            .map(|(keys, all)| (keys.into_reader(), all.into_reader()))
            .unzip();
        // Those of the next section's answers, once they have been read.
        let mut lengths = Vec::new();
        let fill = |section: &mut Section, is_idle: bool| {
            if route.is_done() {
                return Ok(false);
            }
            for reader in &mut answers[lengths.len()..] {
                lengths.push(u64::from_le_bytes(reader.array()?));
            }
            let fits = lengths.iter().sum::<u64>() <= most_bytes as u64;
            if !fits && !is_idle {
                return Ok(false);
            }
            let Section {
                route: parts,
                starts,
                spelled,
                ..
            } = section;
            [
                &mut *parts,
                &mut section.keys,
                &mut section.answers,
                spelled,
            ]
            .into_iter()
            .for_each(Buffer::clear);
            starts.clear();
            read_section(&mut route, parts, usize::MAX)?;
            for ((keys, answers), length) in
                keys.iter_mut().zip(&mut answers).zip(lengths.drain(..))
            {
                starts.push([section.keys.len(), section.answers.len()]);
                read_section(keys, &mut section.keys, usize::MAX)?;
                answers.append(if fits { length as usize } else { 0 }, &mut section.answers)?;
            }
            if !fits {
                let mut keys = cursors(starts, 0, &section.keys);
                for part in parts.iter().map(|&part| usize::from(part)) {
                    let answer = read_record(&mut answers[part], &mut section.answers)?;
                    let (key, had) = (Text::take(&mut keys[part]), spelled.len());
                    let room = spelled.lengthen(key.len() + answer.len() + 2 * SLACK)?;
                    let length = spell(key, answer, room);
                    spelled.truncate(had + length);
                    if spelled.len() > most_bytes / 2 {
                        take.borrow_mut()(spelled).inspect(|()| spelled.clear())?;
                    }
                }
                [parts, &mut section.answers]
                    .into_iter()
                    .for_each(Buffer::clear);
                starts.clear();
            }
            Ok(true)
        };
        let work = |(): &mut (), section: &mut Section| {
            let Section {
                route,
                keys,
                answers,
                starts,
                spelled,
            } = section;
            let (had, mut end) = (spelled.len(), 0);
            let room = spelled.lengthen(keys.len() + answers.len() + SLACK * (route.len() + 1))?;
            let (mut keys, mut answers) = (cursors(starts, 0, keys), cursors(starts, 1, answers));
            with_avx2(
                #[inline(always)]
                || {
                    for part in route.iter().map(|&part| usize::from(part)) {
                        let key = Text::take(&mut keys[part]);
                        end += spell(key, Text::take(&mut answers[part]), &mut room[end..]);
                    }
                },
            );
            spelled.truncate(had + end);
            Ok(())
        };
        let finish = |section: &mut Section| take.borrow_mut()(&section.spelled);
        host.in_order(6 * most_bytes, fill, work, finish)
    }
}
