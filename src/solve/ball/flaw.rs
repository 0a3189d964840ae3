//! The ways in which passes can fail to form circles, and the search for the first of them.
//!
//! All that concerns a name lies in one part, so only parts that fail to join are searched. A flaw
//! is first known by its number within its part, and the routes then give its row.

use crate::solve::io::error::{Error, Result};
use crate::solve::join::column::{read_section, Kind, Part, Route};
use crate::solve::join::table::{Loaded, Table};
use crate::solve::store::{Store, Stream};
use crate::solve::support::{bytes::quote, pages::Pages};

/// On one line, the first of these is reported. `NeverPasses` is only if no line has another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Flaw {
    PassesTwice,
    ReceivesTwice,
    NeverPasses,
}

const FLAWS: [Flaw; 3] = [Flaw::PassesTwice, Flaw::ReceivesTwice, Flaw::NeverPasses];

/// For each flaw, the number of the first record that shows it, and the name in quotes.
#[derive(Default)]
pub(super) struct Findings([Option<(u64, String)>; 3]);

impl Flaw {
    pub(super) fn error(self, line: u64, name: &str) -> Error {
        let (wanted, found) = match self {
            Self::PassesTwice => ("pass once", "passes the ball twice"),
            Self::ReceivesTwice => ("receive once", "receives the ball twice"),
            Self::NeverPasses => ("pass once", "receives the ball and never passes it"),
        };
        Error::invalid(
            line,
            format!("expected everyone to {wanted}, but {name} {found}"),
        )
    }
}

impl Findings {
    /// The flaw to report, with its record's number and its name.
    pub(super) fn first(self) -> Option<(Flaw, u64, String)> {
        let found = FLAWS
            .into_iter()
            .zip(self.0)
            .filter_map(|(flaw, found)| Some((flaw, found?)));
        let first = found.min_by_key(|&(flaw, (row, _))| (flaw == Flaw::NeverPasses, row, flaw));
        first.map(|(flaw, (row, name))| (flaw, row, name))
    }

    pub(super) fn has_repeat(&self) -> bool {
        self.0[..Flaw::NeverPasses as usize]
            .iter()
            .any(Option::is_some)
    }

    /// Searches the passers and the receivers of a part that has been split `depth` times before.
    pub(super) fn of_part(
        store: &Store,
        memory: usize,
        both: [&Part; 2],
        depth: u32,
    ) -> Result<Self> {
        let (mut findings, mut table, mut is_all) = (Self::default(), Table::default(), true);
        for (at, kind) in [(1, Kind::Pairs), (0, Kind::Keys)] {
            match table.load(both[at], kind, memory)? {
                Loaded::Repeat(number, name) => findings.0[at] = Some((number, quote(name))),
                Loaded::Partly => is_all = false,
                Loaded::All => {}
            }
        }
        if is_all {
            if !findings.has_repeat() {
                findings.0[Flaw::NeverPasses as usize] = first_not_in(&table, &both[1].records)?;
            }
            return Ok(findings);
        }
        drop(table);
        findings.split_again(store, memory, both, depth)
    }

    /// A column whose first repeat is known is left out, since no split separates a name's copies.
    /// Receivers may then seem never to pass, but that repeat is reported before them.
    fn split_again(
        mut self,
        store: &Store,
        memory: usize,
        both: [&Part; 2],
        depth: u32,
    ) -> Result<Self> {
        let nothing = Part::empty(store);
        let both = [0, 1].map(|at| {
            if self.0[at].is_some() {
                &nothing
            } else {
                both[at]
            }
        });
        let ([passers, receivers], _) =
            crate::solve::join::again::split(store, memory, depth, both)?;
        let parts = passers.parts.iter().zip(&receivers.parts);
        let parts = parts.map(|both| Self::of_part(store, memory, both.into(), depth + 1));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let deeper = Self::of_parts(&parts, &passers.route, &receivers.route)?;
        for (found, deeper) in self.0.iter_mut().zip(deeper.0) {
            *found = found.take().or(deeper);
        }
        Ok(self)
    }

    /// The first findings of all `parts`, numbered as their records were before the split.
    pub(super) fn of_parts(parts: &[Self], passers: &Stream, receivers: &Stream) -> Result<Self> {
        let mut findings = Self::default();
        for (flaw, route) in [passers, receivers, receivers].into_iter().enumerate() {
            if parts.iter().all(|part| part.0[flaw].is_none()) {
                continue;
            }
            let (mut route, mut counts) = (Route::new(route), vec![0; parts.len()]);
            for number in 0.. {
                let part = route.next_part()?;
                if let Some((_, name)) = parts[part].0[flaw]
                    .as_ref()
                    .filter(|it| it.0 == counts[part])
                {
                    findings.0[flaw] = Some((number, name.clone()));
                    break;
                }
                counts[part] += 1;
            }
        }
        Ok(findings)
    }
}

fn first_not_in(passers: &Table, receivers: &Stream) -> Result<Option<(u64, String)>> {
    let (mut reader, mut batch, mut number) = (receivers.reader(), Pages::default(), 0);
    while !reader.is_done() {
        batch.clear();
        read_section(&mut reader, &mut batch, 1)?;
        let mut rest = &batch[..];
        while !rest.is_empty() {
            let (name, _) = Kind::Pairs.take(&mut rest);
            if !passers.has(name) {
                return Ok(Some((number, quote(name.bytes()))));
            }
            number += 1;
        }
    }
    Ok(None)
}
