//! All the rows, joined in memory.

use super::people::{Fault, People};
use super::rows::{self, Pass};
use crate::solve::io::error::{Error, Result};
use crate::solve::io::output::Output;
use crate::solve::support::aborting_pages::Pages;
use crate::solve::support::names::{NameId, AHEAD};

pub(crate) struct Circle {
    pub(super) people: People,
    /// The passer and the receiver of each row.
    pub(super) rows: Pages<[NameId; 2]>,
    /// The row and the line of each row that does not follow the line before it.
    pub(super) jumps: Pages<[u64; 2]>,
    next_line: u64,
}

impl Circle {
    pub(crate) fn expecting(rows: u64) -> Self {
        let people = People::expecting(rows);
        Self { people, rows: Pages::default(), jumps: Pages::default(), next_line: 0 }
    }

    pub(crate) fn add(&mut self, batch: &[Pass]) -> Result<()> {
        let names = &mut self.people.names;
        if names.is_full() {
            let message = "the names take more than the 8 GB that can be joined in memory";
            return Err(Error::invalid(self.next_line, message.into()));
        }
        names.reserve(2 * batch.len());
        // Three steps, each some rows behind the one before, so that work goes on during the waits.
        for at in 0..batch.len() + AHEAD {
            let names = &self.people.names;
            if let Some(pass) = batch.get(at) {
                names.prefetch_bucket(pass.passer);
                names.prefetch_bucket(pass.receiver);
            }
            if let Some(pass) = batch.get(at.wrapping_sub(AHEAD / 2)) {
                names.prefetch_guess(pass.passer);
                names.prefetch_guess(pass.receiver);
            }
            if let Some(&pass) = batch.get(at.wrapping_sub(AHEAD)) {
                self.add_row(pass)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_row(&mut self, Pass { line, passer, receiver }: Pass) -> Result<()> {
        let people = &mut self.people;
        let row = [people.names.intern(passer), people.names.intern(receiver)];
        people.note_pass(row[0]).map_err(|fault| fault.error(line, passer.text))?;
        people.note_catch(row[1], row[0]).map_err(|fault| fault.error(line, receiver.text))?;
        if line != self.next_line {
            self.jumps.push([self.rows.len() as u64, line]);
        }
        self.next_line = line + 1;
        self.rows.push(row);
        Ok(())
    }

    pub(super) fn numbered_rows(&self) -> impl Iterator<Item = (u64, [NameId; 2])> + '_ {
        let mut jumps = self.jumps.iter().peekable();
        let mut line = 0;
        self.rows.iter().zip(0..).map(move |(&people, row)| {
            line = jumps.next_if(|jump| jump[0] == row).map_or(line + 1, |jump| jump[1]);
            (line, people)
        })
    }

    /// Fails on the first receiver who never passes.
    pub(crate) fn check_closed(&self) -> Result<()> {
        // Each row has a passer of its own, so any further name is such a receiver.
        if self.people.names.count() == self.rows.len() {
            return Ok(());
        }
        let stuck = self.numbered_rows().find(|&(_, [_, to])| !self.people.has_passed(to));
        stuck.map_or(Ok(()), |(line, [_, to])| {
            Err(Fault::NeverPasses.error(line, self.people.names.text(to)))
        })
    }

    pub(crate) fn write(&self, output: &mut Output) -> Result<()> {
        self.write_rows(&self.rows, output)
    }

    pub(crate) fn write_rows(&self, rows: &[[NameId; 2]], output: &mut Output) -> Result<()> {
        let passers = rows.iter().map(|row| row[0]);
        self.people.for_each_reversed(passers, |from, to| rows::write(output, from, to))
    }
}

#[cfg(feature = "cli")]
impl Circle {
    /// Whether `batch` can be added within `memory` bytes.
    pub(crate) fn has_room(&self, batch: &[Pass], memory: usize) -> bool {
        let text = batch.iter().map(|pass| pass.passer.text.len() + pass.receiver.text.len());
        let needed = self.people.names.memory_after(2 * batch.len(), text.sum())
            + Pages::<[NameId; 2]>::bytes_for(
                self.rows.len() + crate::solve::support::names::BATCH,
            )
            + Pages::<[u64; 2]>::bytes_for(self.jumps.len() + crate::solve::support::names::BATCH);
        needed <= memory && !self.people.names.is_full()
    }

    /// The rows in runs of `length`, for `write_rows`.
    pub(crate) fn runs(&self, length: usize) -> impl Iterator<Item = &[[NameId; 2]]> {
        self.rows.chunks(length)
    }

    /// Each row so far: its line, its passer and its receiver.
    pub(crate) fn passes(&self) -> impl Iterator<Item = (u64, &[u8], &[u8])> {
        let names = &self.people.names;
        self.numbered_rows().map(|(line, [from, to])| (line, names.text(from), names.text(to)))
    }
}
