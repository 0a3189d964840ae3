//! One group's receivers matched with its passers, with the flaw that a join of all rows would find.

use super::column::{Column, Splitter};
use super::plan::Plan;
use crate::engine::error::Fault;
use crate::engine::threads::{on_both, Threads};
use crate::files::temporary::{Reader, Stream, Writer};
use crate::solve::ball::flaw::Flaw;
use crate::solve::ball::lookup::{self, Claims, Lookup};
use crate::solve::ball::pairs::{Pairs, Place, Side, NOWHERE};
use std::sync::Mutex;

type Result<T> = std::result::Result<T, Fault>;

/// In a table, each name is paired with its row.
const NAME: Side = Side::Left;
const ROW: Side = Side::Right;
/// A table of this many shows a repeat or holds two people, so splitting comes to an end.
const LEAST_NAMES: usize = 2;
/// The receivers are looked up about this many bytes at a time.
const BATCH: usize = 1 << 15;
/// Half of this still holds the longest names, and the blocks of a group that is split again.
const LEAST_FOR_TWO: usize = 1 << 25;

pub(super) struct Finding {
    pub flaw: Flaw,
    pub row: u64,
    pub name: Vec<u8>,
}

/// For each receiver of each group, the row where they pass; and the flaw to report, if any.
pub(super) fn join_groups(
    plan: &Plan,
    passers: &[Stream],
    receivers: Vec<Stream>,
    memory: usize,
    threads: Threads,
) -> Result<(Vec<Stream>, Option<Finding>)> {
    let is_shared = memory >= LEAST_FOR_TWO && threads.has_second();
    let groups = Mutex::new(passers.iter().zip(receivers).enumerate());
    let work = || -> Result<_> {
        let mut joiner = Joiner::new(plan, memory >> usize::from(is_shared));
        let passes = std::iter::from_fn(|| groups.lock().ok()?.next())
            .map(|(at, (passers, receivers))| Ok((at, joiner.join(passers, receivers, 0)?)));
        Ok((passes.collect::<Result<Vec<_>>>()?, joiner.first))
    };
    let (own, other) = if is_shared { on_both(work) } else { (work(), None) };
    let ((mut passes, first), (more, second)) = (own?, other.transpose()?.unwrap_or_default());
    passes.extend(more);
    passes.sort_unstable_by_key(|&(at, _)| at);
    Ok((passes.into_iter().map(|(_, rows)| rows).collect(), Finding::earlier(first, second)))
}

struct Joiner<'a> {
    plan: &'a Plan,
    /// For `table` and what its join takes.
    memory: usize,
    table: Pairs,
    batch: Pairs,
    spare: Vec<u8>,
    first: Option<Finding>,
}

enum Loaded {
    Whole,
    Part,
}

impl<'a> Joiner<'a> {
    fn new(plan: &'a Plan, memory: usize) -> Self {
        let memory = memory.saturating_sub(plan.store().bytes() + 2 * plan.store().block() + BATCH);
        let (table, batch, spare) = Default::default();
        Self { plan, memory, table, batch, spare, first: None }
    }

    /// For each of `receivers`, the row where they pass. It is cut short once there is a finding.
    fn join(&mut self, passers: &Stream, receivers: Stream, depth: u64) -> Result<Stream> {
        let mut rows = Writer::new(self.plan.store());
        if !self.join_in_memory(passers, &receivers, &mut rows)? {
            return self.split_and_join(passers, receivers, depth + 1, rows);
        }
        receivers.discard()?;
        Ok(rows.finish()?)
    }

    /// False if the group is too large.
    fn join_in_memory(
        &mut self,
        passers: &Stream,
        receivers: &Stream,
        rows: &mut Writer,
    ) -> Result<bool> {
        let loaded = self.load(passers)?;
        let finding = match (Lookup::new(&self.table, NAME)?, loaded) {
            (Err(repeat), _) => Some(Finding::at(Flaw::PassesTwice, &self.table, repeat)),
            (Ok(_), Loaded::Part) => return Ok(false),
            (Ok(lookup), Loaded::Whole) => {
                let mut claims = Claims::new(&self.table)?;
                let mut receivers = Column::new(Reader::borrowing(receivers));
                'batches: loop {
                    if receivers.is_done() {
                        return Ok(true);
                    }
                    let is_full = |batch: &Pairs, _| batch.end() * size_of::<Place>() >= BATCH;
                    fill(&mut self.batch, &mut receivers, &mut self.spare, is_full)?;
                    let mut passes = lookup::places(&self.batch)?;
                    lookup.find_all(&self.batch, NAME, &mut passes);
                    for (&pass, (_, place)) in passes.iter().zip(self.batch.numbered()) {
                        if !claims.claim(pass) {
                            let stuck = Finding::at(Flaw::NeverPasses, &self.batch, place);
                            break 'batches Some(stuck).filter(|_| pass == NOWHERE);
                        }
                        rows.number(row_at(&self.table, pass))?;
                    }
                }
            }
        };
        self.note(finding);
        // Whatever that was, someone may have received twice before it.
        let loaded = self.load(receivers)?;
        let repeat = Lookup::new(&self.table, NAME)?.err();
        self.note(repeat.map(|place| Finding::at(Flaw::ReceivesTwice, &self.table, place)));
        Ok(repeat.is_some() || matches!(loaded, Loaded::Whole))
    }

    /// Puts as much of `names` in the table as fits.
    fn load(&mut self, names: &Stream) -> Result<Loaded> {
        let mut names = Column::new(Reader::borrowing(names));
        // A name's way into the table, and the batch, each hold one as long as any so far.
        let is_full = |table: &Pairs, longest: usize| {
            let pair = longest + size_of::<u64>();
            let bytes = lookup::bytes_to_join(table, 1, pair, table.count() + 1) + 2 * longest;
            table.count() >= LEAST_NAMES && (bytes > self.memory || table.is_full())
        };
        fill(&mut self.table, &mut names, &mut self.spare, is_full)?;
        Ok(if names.is_done() { Loaded::Whole } else { Loaded::Part })
    }

    fn note(&mut self, finding: Option<Finding>) {
        self.first = Finding::earlier(self.first.take(), finding);
    }

    fn split_and_join(
        &mut self,
        passers: &Stream,
        receivers: Stream,
        depth: u64,
        mut rows: Writer,
    ) -> Result<Stream> {
        (self.table, self.batch) = Default::default();
        let (store, groups) =
            (self.plan.store(), self.plan.groups(passers.bytes().max(receivers.bytes())));
        let mut route = Writer::new(store);
        let mut split = |names: Reader, mut route: Option<&mut Writer>| -> Result<_> {
            let (mut names, mut splitter) =
                (Column::new(names), Splitter::new(store, groups, depth));
            while !names.is_done() {
                let (row, name) = names.next(&mut self.spare)?;
                let group = splitter.add(row, name)?;
                route.iter_mut().try_for_each(|route| route.byte(group))?;
            }
            Ok(splitter.finish()?)
        };
        let passers = split(Reader::borrowing(passers), None)?;
        let receivers = split(Reader::new(receivers), Some(&mut route))?;
        let (mut route, mut parts) = (Reader::new(route.finish()?), Vec::new());
        for (passers, receivers) in passers.into_iter().zip(receivers) {
            parts.push(Reader::new(self.join(&passers, receivers, depth)?));
            passers.discard()?;
        }
        self.table = Pairs::default();
        while self.first.is_none() && !route.is_done() {
            rows.number(parts[usize::from(route.byte()?)].number()?)?;
        }
        Ok(rows.finish()?)
    }
}

impl Finding {
    fn earlier(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        a.into_iter().chain(b).min_by_key(|finding| finding.flaw.precedence(finding.row))
    }

    fn at(flaw: Flaw, table: &Pairs, place: Place) -> Self {
        Self { flaw, row: row_at(table, place), name: table.text(place, NAME).into() }
    }
}

/// Empties `table`, and moves names to it until `is_full`, which is told the longest so far.
#[inline(always)]
fn fill(
    table: &mut Pairs,
    names: &mut Column,
    spare: &mut Vec<u8>,
    is_full: impl Fn(&Pairs, usize) -> bool,
) -> Result<()> {
    table.clear();
    let mut longest = 0;
    while !names.is_done() && !is_full(table, longest) {
        let (row, name) = names.next(spare)?;
        longest = name.len().max(longest);
        table.push(table.count() as u64 + 1, name, &row.to_le_bytes())?;
    }
    Ok(())
}

#[inline(always)]
fn row_at(table: &Pairs, place: Place) -> u64 {
    u64::from_le_bytes(table.text(place, ROW).as_chunks().0[0])
}
