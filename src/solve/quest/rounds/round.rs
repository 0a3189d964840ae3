//! One round: its steps are taken in, and then played.

use super::arena::{Arena, Unit};
use super::counts::Counts;
use super::heaps::Heaps;
use super::list::List;
use super::passes::{self, Changes, NewList};
use super::prepare::{prepare, Tally};
use super::recount::Recount;
use super::sizes::{Dimensions, ROUNDING_BYTES};
use super::slots::{Gatherer, Slots};
use super::subset::Subset;
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::error::Result;
use crate::solve::quest::step::Step;
use crate::solve::schedule::Host;
use crate::solve::stream::Writer;
use crate::solve::text::simd::with_avx2;

/// If a round has over one look-up for every so many ranks, `Sought::by_marking` is the faster way.
const RANKS_PER_LOOK_UP: usize = 256;
/// A very short round has no time to prefetch its own counts. So the first steps of each round
/// prefetch for the steps this far ahead, which may belong to later rounds.
const PREFETCH_STEPS: usize = 12;

/// How a round leaves the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Sorted,
    Unsorted,
}

pub(super) struct Round<'a> {
    host: Host<'a>,
    dimensions: Dimensions,
    /// The steps so far lie at its start.
    arena: Buffer<Unit>,
    tally: Tally,
    subset: Subset,
}

impl<'a> Round<'a> {
    pub(super) fn new(host: Host<'a>, dimensions: Dimensions, bytes: usize) -> Fits<Self> {
        Ok(Self {
            host,
            dimensions,
            arena: Buffer::zeroed(bytes.div_ceil(size_of::<Unit>()))?,
            tally: Tally::default(),
            subset: Subset::new(dimensions.ranks()),
        })
    }

    /// Takes steps off the start of `steps`, until it meets a `Sort` or is full. It then returns
    /// the order to `play` it with. None means that `steps` ran out first.
    #[inline(always)]
    pub(super) fn fill(&mut self, steps: &mut &[Step], list: &List) -> Option<Order> {
        let max_bytes = size_of_val(&self.arena[..]) - ROUNDING_BYTES;
        let own_steps: &mut [Step] = bytemuck::cast_slice_mut(&mut self.arena);
        let mut tally = self.tally;
        let began_in_earlier_chunk = tally.steps() > 0;

        let order = loop {
            let Some(&step) = steps.first() else {
                break None;
            };
            if tally.steps() < PREFETCH_STEPS {
                list.prefetch(steps.get(PREFETCH_STEPS));
            }

            if step.is_sort() {
                *steps = &steps[1..];
                break Some(Order::Sorted);
            }
            if tally.with(step).bytes() > max_bytes {
                break Some(Order::Unsorted);
            }
            own_steps[tally.steps()] = step;
            tally = tally.with(step);
            *steps = &steps[1..];
        };

        // Within one chunk, the parser has dropped such swaps already.
        if order == Some(Order::Sorted) && began_in_earlier_chunk {
            tally = tally.without_undone_swaps(&mut own_steps[..tally.steps()]);
        }
        self.tally = tally;
        order
    }

    /// Plays the steps that it has, and is then empty.
    pub(super) fn play(&mut self, list: &mut List<'a>, order: Order) -> Result<()> {
        let is_sorted = matches!(list, List::Sorted(_));
        if self.tally.steps() == 0 && is_sorted == (order == Order::Sorted) {
            return Ok(());
        }
        with_avx2(
            #[inline(always)]
            || self.play_steps(list, order),
        )
    }

    /// The four steps of the example at the head of `rounds`.
    #[inline(always)]
    fn play_steps(&mut self, list: &mut List<'a>, order: Order) -> Result<()> {
        let tally = std::mem::take(&mut self.tally);
        let mut arena = Arena::new(&mut self.arena);

        // 1. Place the edits, and find the sought words. A scan needs those marked in the subset.
        let is_scanned = matches!(list, List::Stream(_)) && tally.look_ups() > 0;
        let uses_subset =
            is_scanned || tally.look_ups() > self.dimensions.ranks() / RANKS_PER_LOOK_UP;
        let subset = uses_subset.then_some(&mut self.subset);
        let round = prepare(self.host, tally, &mut arena, subset)?;
        let sought = round.sought;

        // 2. Gather the slots.
        let slots = Slots::new(&mut arena, tally.max_slots());
        let wanted = &mut round.look_ups[..sought.len()];
        let mut gatherer = Gatherer::new(round.steps, round.edits, wanted, slots);
        if let List::Sorted(counts) = list {
            gatherer.offer_sorted(sought, counts);
        } else if is_scanned {
            passes::scan(self.host, list, &self.subset, &mut gatherer)?;
        }
        let mut slots = gatherer.finish();

        // 3. Play. A list that stays sorted is changed in place, so first its old words leave it.
        let recount = match (&mut *list, order) {
            (List::Sorted(counts), Order::Sorted) => {
                Some(Recount::start(counts, round.look_ups, &slots)?)
            }
            _ => None,
        };
        if tally.look_ups() > 0 {
            Heaps::new(arena.take(sought.len() + 1), &mut slots).play(round.steps);
        }

        // 4. Write back.
        if let Some(recount) = recount {
            return Ok(recount.finish(sought, &slots)?);
        }
        let changes = Changes::new(&slots, sought);
        *list = rewritten(self.host, self.dimensions, list, changes, order)?;
        Ok(())
    }
}

/// The list that `changes` make of `old`.
fn rewritten<'a>(
    host: Host<'a>,
    dimensions: Dimensions,
    old: &List,
    changes: Changes,
    order: Order,
) -> Result<List<'a>> {
    if order == Order::Sorted {
        let mut counts = Counts::new(dimensions.ranks(), dimensions.max_crowded())?;
        passes::rewrite(host, old, changes, NewList::Sorted(&mut counts))?;
        counts.sum_up();
        return Ok(List::Sorted(counts));
    }

    let mut writer = Writer::new(host.memory());
    passes::rewrite(host, old, changes, NewList::Stream(&mut writer))?;
    Ok(List::Stream(writer.finish()?.into_pile()))
}
