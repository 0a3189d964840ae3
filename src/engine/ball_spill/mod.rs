//! ball on disk, with each name written three times and compared whole.
//!
//! 1. Each row's passer and receiver go to the streams of their groups, which the hash of a name
//!    chooses. The route notes both groups, and so can put any of this back in row order.
//! 2. Each group is joined by itself, or split again if it is too large. That gives, for each
//!    receiver, the row where they pass.
//! 3. Each passer is dealt to the row where their receiver passes, since that row's answer ends
//!    with them.
//! 4. The passers are read once more, and written beside what was dealt.

mod column;
mod join;
mod plan;

pub(super) use self::plan::Plan;

use self::column::{Column, Splitter};
use self::join::{join_groups, Finding};
use super::deal::Dealer;
use super::error::Fault;
use super::threads::Threads;
use crate::files::temporary::{Reader, Store, Stream, Writer};
use crate::solve::ball::flaw::Flaw;
use crate::solve::ball::rows::{self, Row};
use crate::solve::io::output::Output;
use crate::Error;

type Result<T> = std::result::Result<T, Fault>;

/// Rows on their way to disk.
pub(super) struct Spill {
    plan: Plan,
    passers: Splitter,
    receivers: Splitter,
    /// The group of each row's passer, and of its receiver.
    route: Writer,
    /// For each row that is not on the line after the last: the rows since the last such row, and
    /// the lines that it skips.
    gaps: Writer,
    last_gap: u64,
    next_line: u64,
    rows: u64,
    /// The sum of the passers' lengths, and the greatest.
    bytes: u64,
    longest: usize,
}

impl Spill {
    /// `first` are the rows so far, out of `expected`.
    #[cold]
    pub(super) fn starting_with<'a>(
        first: impl Iterator<Item = Row<'a>> + Clone,
        expected: u64,
        plan: Plan,
    ) -> Result<Self> {
        let (count, bytes) =
            first.clone().fold((0, 0), |(count, bytes), row| (count + 1, bytes + row.passer.len()));
        let groups = plan.groups(expected.saturating_mul((bytes / count.max(1) + 16) as u64));
        let [passers, receivers] = [(); 2].map(|()| Splitter::new(plan.store(), groups, 0));
        let [route, gaps] = [(); 2].map(|()| Writer::new(plan.store()));
        let (last_gap, next_line, rows, bytes, longest) = Default::default();
        let mut spill = Self {
            plan,
            passers,
            receivers,
            route,
            gaps,
            last_gap,
            next_line,
            rows,
            bytes,
            longest,
        };
        first.into_iter().try_for_each(|row| spill.add(row))?;
        Ok(spill)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, Row { line, passer, receiver }: Row) -> Result<()> {
        let row = self.rows;
        if line != self.next_line {
            self.gaps.number(row - std::mem::replace(&mut self.last_gap, row))?;
            self.gaps.number(line - self.next_line)?;
        }
        self.route.byte(self.passers.add(row, passer)?)?;
        self.route.byte(self.receivers.add(row, receiver)?)?;
        (self.rows, self.next_line) = (row + 1, line + 1);
        (self.bytes, self.longest) =
            (self.bytes + passer.len() as u64, self.longest.max(passer.len()));
        Ok(())
    }

    /// Joins the rows, whose reading ended as `read` says.
    pub(super) fn join(
        self,
        read: std::result::Result<(), Error>,
        memory: usize,
        threads: Threads,
    ) -> Result<Joined> {
        let (passers, receivers) = (self.passers.finish()?, self.receivers.finish()?);
        let (route, gaps) = (self.route.finish()?, self.gaps.finish()?);
        let (passes, finding) = join_groups(&self.plan, &passers, receivers, memory, threads)?;
        // After a bad line, who goes on to pass is unknown.
        let finding = finding.filter(|found| read.is_ok() || found.flaw != Flaw::NeverPasses);
        if let Some(Finding { flaw, row, name }) = finding {
            return Err(flaw.error(line_of(row, gaps)?, &name).into());
        }
        read?;
        gaps.discard()?;
        let store = self.plan.store().clone();
        let blocks = (2 * passers.len() + 1) * store.block();
        let memory = memory.saturating_sub(store.bytes() + blocks + self.longest);
        Ok(Joined { store, passers, passes, route, rows: self.rows, bytes: self.bytes, memory })
    }
}

fn line_of(row: u64, gaps: Stream) -> Result<u64> {
    let (mut gaps, mut at, mut line) = (Reader::new(gaps), 0, row);
    while !gaps.is_done() {
        at += gaps.number()?;
        if at > row {
            break;
        }
        line += gaps.number()?;
    }
    Ok(line)
}

/// A valid input's rows.
pub(crate) struct Joined {
    store: Store,
    passers: Vec<Stream>,
    /// For each receiver of each group, the row where they pass.
    passes: Vec<Stream>,
    route: Stream,
    rows: u64,
    bytes: u64,
    /// For the dealer.
    memory: usize,
}

impl Joined {
    pub(super) fn write(self, output: &mut Output) -> Result<()> {
        let mut dealer = Dealer::new(&self.store, self.rows, self.bytes, self.memory)?;
        let mut spare = Vec::new();
        {
            let mut route = Reader::borrowing(&self.route);
            let mut passers =
                Vec::from_iter(self.passers.iter().map(Reader::borrowing).map(Column::new));
            let mut passes = Vec::from_iter(self.passes.into_iter().map(Reader::new));
            while !route.is_done() {
                let (_, passer) = passers[usize::from(route.byte()?)].next(&mut spare)?;
                dealer.add(passes[usize::from(route.byte()?)].number()?, passer)?;
            }
        }
        let mut route = Reader::new(self.route);
        let mut passers =
            Vec::from_iter(self.passers.into_iter().map(Reader::new).map(Column::new));
        dealer.finish(
            #[inline(always)]
            |passed_to_them| {
                let [group, _] = route.array()?;
                let (_, passer) = passers[usize::from(group)].next(&mut spare)?;
                Ok(rows::write(output, passer, passed_to_them)?)
            },
        )
    }
}
