//! All the rows, joined in memory.

use super::super::{
    error::{Error, Result},
    names::{NameId, AHEAD},
    output::Output,
    pages::Pages,
};
use super::people::{Fault, People};
use super::rows::{self, Pass};

pub struct Circle {
    pub(super) people: People,
    /// The passer and the receiver of each row.
    pub(super) rows: Pages<[NameId; 2]>,
    /// The row and the line of each row that does not follow the line before it.
    pub(super) jumps: Pages<[u64; 2]>,
    next_line: u64,
}

impl Circle {
    pub fn expecting(rows: u64) -> Self {
        let people = People::expecting(rows);
        Self { people, rows: Pages::default(), jumps: Pages::default(), next_line: 0 }
    }

    pub fn add(&mut self, batch: &[Pass]) -> Result<()> {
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
    pub fn check_closed(&self) -> Result<()> {
        // Each row has a passer of its own, so any further name is such a receiver.
        if self.people.names.count() == self.rows.len() {
            return Ok(());
        }
        let stuck = self.numbered_rows().find(|&(_, [_, to])| !self.people.has_passed(to));
        stuck.map_or(Ok(()), |(line, [_, to])| {
            Err(Fault::NeverPasses.error(line, self.people.names.text(to)))
        })
    }

    pub fn write(&self, output: &mut Output) -> Result<()> {
        self.write_rows(&self.rows, output)
    }

    pub fn write_rows(&self, rows: &[[NameId; 2]], output: &mut Output) -> Result<()> {
        let passers = rows.iter().map(|row| row[0]);
        self.people.for_each_reversed(passers, |from, to| rows::write(output, from, to))
    }
}
