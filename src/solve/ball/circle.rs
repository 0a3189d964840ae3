//! All the rows, joined in memory.

use super::flaw::Flaw;
use super::lookup::{self, Claims, Lookup};
use super::pairs::{Pairs, Place, Side, NOWHERE};
use super::rows::{self, Row};
use crate::solve::io::error::{Error, Result};
use crate::solve::io::output::Output;
use crate::solve::support::index::Index;
use crate::solve::support::pages::Pages;

const PASSER: Side = Side::Left;
const RECEIVER: Side = Side::Right;
const AHEAD: usize = 32;
/// The rows so far are checked each time that they have grown this much, while as many times more
/// are due. That costs little, and ends an endless run of one row.
const GROWTH: u64 = 16;

pub(crate) struct Circle {
    /// Each row's passer and receiver, numbered by its line.
    rows: Pairs,
    /// The place of each row.
    places: Pages<Place>,
    expected: u64,
    next_check: u64,
}

/// Turns the place of each row into that of the row where its passer receives.
pub(crate) type Search<'a> = &'a (dyn Fn(&mut [Place]) + Sync);

impl Circle {
    pub(crate) fn expecting(rows: u64) -> Self {
        Self {
            rows: Pairs::default(),
            places: Pages::default(),
            expected: rows,
            next_check: GROWTH,
        }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, Row { line, passer, receiver }: Row) -> Result<Place> {
        if self.rows.count() as u64 == self.next_check || self.rows.is_full() {
            self.check_early(line)?;
        }
        let place = self.rows.push(line, passer, receiver)?;
        self.places.push(place)?;
        Ok(place)
    }

    #[cold]
    fn check_early(&mut self, line: u64) -> Result<()> {
        if self.rows.is_full() {
            let message = "the names take more than the 16 GiB that can be joined in memory";
            return Err(Error::invalid(line, message.into()));
        }
        self.next_check *= GROWTH;
        match self.next_check < self.expected {
            true => self.check_for_repeats(),
            false => Ok(()),
        }
    }

    /// Joins the rows, whose reading ended as `read` says, and whose `receivers` may be indexed
    /// already. `share` must apply its second argument to all of its first, in any parts.
    pub(crate) fn reverse(
        mut self,
        read: Result<()>,
        receivers: Option<Index>,
        share: impl FnOnce(&mut [Place], Search),
    ) -> Result<Reversed> {
        if let Err(error) = read {
            drop(receivers);
            // A repeat is on an earlier line.
            return Err(match self.check_for_repeats() {
                Err(repeat @ Error::Invalid { .. }) => repeat,
                _ => error,
            });
        }
        if let Some(catches) = self.join(receivers, share)? {
            return Ok(Reversed { rows: self.rows, catches });
        }
        self.check_for_repeats()?;
        Err(self.first_who_never_passes()?)
    }

    /// None unless each row's passer receives in a row of their own.
    fn join(
        &mut self,
        receivers: Option<Index>,
        share: impl FnOnce(&mut [Place], Search),
    ) -> Result<Option<Pages<Place>>> {
        let mut places = std::mem::take(&mut self.places);
        places.shrink();
        let receivers = match receivers {
            // Of two rows with one receiver, only one can be found, so the claims will fail.
            Some(index) => Ok(Lookup::indexed(&self.rows, RECEIVER, index)),
            None => Lookup::new(&self.rows, RECEIVER)?,
        };
        let Ok(receivers) = receivers else { return Ok(None) };
        share(&mut places, &|part| receivers.find_all(&self.rows, PASSER, part));
        let mut claims = Claims::new(&self.rows)?;
        Ok(places.iter().all(|&place| claims.claim(place)).then_some(places))
    }

    /// Fails on the first person who passes or receives a second time.
    #[cold]
    fn check_for_repeats(&self) -> Result<()> {
        let mut repeats = Vec::new();
        for (flaw, side) in [(Flaw::PassesTwice, PASSER), (Flaw::ReceivesTwice, RECEIVER)] {
            repeats.extend(Lookup::new(&self.rows, side)?.err().map(|place| (flaw, place, side)));
        }
        let first =
            repeats.into_iter().min_by_key(|&(flaw, place, _)| flaw.precedence(place.into()));
        first.map_or(Ok(()), |(flaw, place, side)| Err(self.error(flaw, place, side)))
    }

    /// For rows with no repeat that do not join: someone never receives, so someone never passes.
    #[cold]
    fn first_who_never_passes(&self) -> Result<Error> {
        let mut passes = lookup::places(&self.rows)?;
        if let Ok(passers) = Lookup::new(&self.rows, PASSER)? {
            passers.find_all(&self.rows, RECEIVER, &mut passes);
        }
        let stuck = self.rows.numbered().zip(passes.iter()).find(|&(_, &pass)| pass == NOWHERE);
        debug_assert!(stuck.is_some());
        Ok(self.error(Flaw::NeverPasses, stuck.map_or(0, |((_, place), _)| place), RECEIVER))
    }

    fn error(&self, flaw: Flaw, place: Place, side: Side) -> Error {
        let line = self.rows.numbered().find(|row| row.1 == place).map_or(0, |row| row.0);
        flaw.error(line, self.rows.text(place, side))
    }
}

#[cfg(feature = "cli")]
impl Circle {
    pub(crate) fn count(&self) -> usize {
        self.rows.count()
    }

    /// The memory of `into_rows`, with `more` of them whose names take `bytes`.
    pub(crate) fn bytes_with(&self, more: usize, bytes: usize) -> usize {
        match self.rows.would_fill(more, bytes) {
            true => usize::MAX,
            false => self.rows.bytes_after(more, bytes),
        }
    }

    /// The same, with all that joining `count` rows takes beside their names.
    pub(crate) fn bytes_to_join(&self, more: usize, bytes: usize, count: usize) -> usize {
        lookup::bytes_to_join(&self.rows, more, bytes, count)
    }

    pub(crate) fn receivers(&self) -> impl Iterator<Item = (&[u8], Place)> {
        self.places.iter().map(|&place| (self.rows.text(place, RECEIVER), place))
    }

    /// Each row's passer on the left and receiver on the right, numbered by its line.
    pub(crate) fn into_rows(self) -> Pairs {
        self.rows
    }
}

/// A valid input's answer.
pub(crate) struct Reversed {
    rows: Pairs,
    /// For each row, the row where its passer receives.
    catches: Pages<Place>,
}

impl Reversed {
    pub(crate) fn write(&self, output: &mut Output) -> Result<()> {
        let Self { rows, catches } = self;
        for (at, (_, place)) in rows.numbered().enumerate() {
            rows.prefetch(catches.get(at + AHEAD).copied().unwrap_or(0));
            rows::write(output, rows.text(place, PASSER), rows.text(catches[at], PASSER))?;
        }
        Ok(())
    }
}
