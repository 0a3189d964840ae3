//! The records of one part, found by key.

use super::answers::Answers;
use super::column::{Kind, Part};
use crate::solve::io::error::Result;
use crate::solve::support::hash::Hasher;
use crate::solve::support::index::{Index, BYTES_PER_ENTRY};
use crate::solve::support::{pages::Pages, record::Text, simd::prefetch};

/// This many keys wait for memory together.
const GROUP: usize = 32;

#[derive(Default)]
pub(crate) struct Table {
    records: Pages<u8>,
    /// Where each record starts, by the hash of its key.
    index: Index,
    /// A bit for every two bytes of `records`, set once a key has found the record there.
    claims: Pages<u64>,
}

/// How far `Table::load` came.
pub(crate) enum Loaded<'a> {
    All,
    /// The first records all differ, and there is no room for more.
    Partly,
    /// The number and the key of the first record that repeats a key.
    Repeat(u64, &'a [u8]),
}

impl Table {
    /// About the memory that a table of `part` takes.
    pub(crate) fn bytes_for(part: &Part) -> u64 {
        part.records.len() / 8 * 9 + part.count * BYTES_PER_ENTRY as u64
    }

    /// Takes as many of `part`'s records as fit in `memory`, but two frames at least.
    pub(crate) fn load(&mut self, part: &Part, kind: Kind, memory: usize) -> Result<Loaded<'_>> {
        let (mut reader, mut frames, hasher) = (part.records.reader(), 0, Hasher::seeded(0));
        let fraction = (memory as f64 / Self::bytes_for(part) as f64).min(1.0);
        let enough = (part.records.len() as f64 * fraction) as usize;
        self.records.resize(enough)?;
        self.records.clear();
        while !reader.is_done() && (self.records.len() < enough || frames < 2) {
            frames += usize::from(reader.frame(&mut self.records)? > 0);
        }
        let most = part.count.min((memory / BYTES_PER_ENTRY + 2) as u64);
        self.index.reset(most as usize)?;
        self.claims.resize(self.records.len() / 128 + 1)?;
        self.claims.fill(0);
        let (mut rest, mut group, mut count) = (&self.records[..], [(0, 0); GROUP], 0);
        while !rest.is_empty() && count < most {
            let mut size = 0;
            while size < GROUP.min((most - count) as usize) && !rest.is_empty() {
                let at = (self.records.len() - rest.len()) as u32;
                group[size] = (at, hasher.hash(kind.take(&mut rest).0));
                self.index.prefetch(group[size].1);
                size += 1;
            }
            for &(at, hash) in &group[..size] {
                if self
                    .index
                    .find(hash, |other| self.key(other).is(self.key(at)))
                    .is_some()
                {
                    return Ok(Loaded::Repeat(count, self.key(at).bytes()));
                }
                self.index.insert(hash, at);
                count += 1;
            }
        }
        Ok(if count == part.count {
            Loaded::All
        } else {
            Loaded::Partly
        })
    }

    #[inline(always)]
    fn key(&self, at: u32) -> Text<'_> {
        Text::take(&mut &self.records[at as usize..])
    }

    #[inline(never)]
    fn find(&self, key: Text, hash: u64) -> Option<u32> {
        self.index.find(hash, |at| self.key(at).is(key))
    }

    pub(crate) fn has(&self, key: Text) -> bool {
        self.find(key, Hasher::seeded(0).hash(key)).is_some()
    }

    /// Adds the value of each of `keys` to `answers`. False at a key that has no pair or, if pairs are
    /// `for_one_key`, that has come before.
    #[inline(always)]
    pub(super) fn look_up(
        &mut self,
        mut keys: &[u8],
        for_one_key: bool,
        answers: &mut Answers,
    ) -> Result<bool> {
        if self.records.is_empty() {
            return Ok(keys.is_empty());
        }
        let (mut group, mut guesses) = ([(Text::default(), 0); GROUP], [0; GROUP]);
        let hasher = Hasher::seeded(0);
        while !keys.is_empty() {
            let mut size = 0;
            while size < GROUP && !keys.is_empty() {
                let key = Text::take(&mut keys);
                group[size] = (key, hasher.hash(key));
                self.index.prefetch(group[size].1);
                size += 1;
            }
            for (guess, &(_, hash)) in guesses.iter_mut().zip(&group[..size]) {
                *guess = self.index.guess(hash);
                prefetch(&self.records, *guess as usize);
                prefetch(&self.records, *guess as usize + 48);
            }
            for (guess, (text, hash)) in guesses.iter_mut().zip(&mut group[..size]) {
                let mut pair = &self.records[*guess as usize..];
                if !Text::take(&mut pair).is(*text) {
                    let Some(found) = self.find(*text, *hash) else {
                        return Ok(false);
                    };
                    (*guess, pair) = (found, &self.records[found as usize..]);
                    Text::take(&mut pair);
                }
                *text = Text::take(&mut pair);
            }
            for (&at, &(value, _)) in guesses.iter().zip(&group[..size]) {
                let (claims, bit) = (&mut self.claims[at as usize / 128], 1 << (at / 2 % 64));
                if std::mem::replace(claims, *claims | bit) & bit != 0 && for_one_key {
                    return Ok(false);
                }
                answers.push(value)?;
            }
        }
        Ok(true)
    }
}
