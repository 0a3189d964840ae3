//! One round: its steps are taken in, and then played.

use super::arena::{Arena, Unit};
use super::counts::Counts;
use super::edits::{self, Edit};
use super::heaps::Heaps;
use super::list::List;
use super::passes::{self, Changes, NewList};
use super::recount::Recount;
use super::sizes::{self, Extent, ROUNDING_BYTES};
use super::slots::Gatherer;
use super::sought::Sought;
use super::subset::Subset;
use crate::solve::buffer::{Buffer, Fits};
use crate::solve::error::Result;
use crate::solve::quest::step::Step;
use crate::solve::schedule::Host;
use crate::solve::storage::stream::Writer;
use crate::solve::text::simd::with_avx2;

/// With a look-up for so many ranks, marking the sought words is faster than sorting them.
const RANKS_PER_LOOK_UP: usize = 256;
/// With fewer edits, or fewer look-ups, a second thread would not pay for its start.
const MIN_SHARED_STEPS: usize = 10_000;
/// The counts that a step needs are fetched this many steps ahead.
const PREFETCH_STEPS: usize = 12;

/// How a round leaves the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Sorted,
    Unsorted,
}

pub(super) struct Round<'a> {
    host: Host<'a>,
    extent: Extent,
    /// The steps so far lie at its start.
    arena: Buffer<Unit>,
    tally: Tally,
    subset: Subset,
}

/// The steps of a round, counted.
#[derive(Clone, Copy, Default)]
struct Tally {
    steps: usize,
    edits: usize,
    look_ups: usize,
    bytes: usize,
}

/// What is known of a round before the list is looked at.
struct Prepared<'r> {
    /// They have numbers for words, and no `Delete`.
    steps: &'r mut [Step],
    /// In order of place.
    edits: &'r [Edit],
    sought: Sought<'r>,
    /// How often each sought word is looked up, and a spare entry.
    look_ups: &'r mut [u32],
}

impl<'a> Round<'a> {
    pub(super) fn new(host: Host<'a>, extent: Extent, bytes: usize) -> Fits<Self> {
        Ok(Self {
            host,
            extent,
            arena: Buffer::zeroed(bytes.div_ceil(size_of::<Unit>()))?,
            tally: Tally::default(),
            subset: Subset::default(),
        })
    }

    /// Takes from the start of `steps`. If that ends the round, it must then be played on `list`.
    #[inline(always)]
    pub(super) fn fill(&mut self, steps: &mut &[Step], list: &List) -> Option<Ending> {
        let max_bytes = size_of_val(&self.arena[..]) - ROUNDING_BYTES;
        let own_steps: &mut [Step] = bytemuck::cast_slice_mut(&mut self.arena);
        let mut tally = self.tally;

        let ending = loop {
            let Some(&step) = steps.first() else {
                break None;
            };
            if let (List::Sorted(counts), Some(later)) = (list, steps.get(PREFETCH_STEPS)) {
                counts.prefetch(later.word());
                counts.prefetch(later.second_word());
            }

            if step.is_sort() {
                *steps = &steps[1..];
                break Some(Ending::Sorted);
            }
            if tally.bytes + sizes::bytes_of(step) > max_bytes {
                break Some(Ending::Unsorted);
            }
            own_steps[tally.steps] = step;
            tally.add(step);
            *steps = &steps[1..];
        };
        self.tally = tally;
        ending
    }

    /// Plays the steps that it has, and is then empty.
    pub(super) fn play(&mut self, list: &mut List<'a>, ending: Ending) -> Result<()> {
        let is_sorted = matches!(list, List::Sorted(_));
        if self.tally.steps == 0 && is_sorted == (ending == Ending::Sorted) {
            return Ok(());
        }
        with_avx2(
            #[inline(always)]
            || self.play_steps(list, ending),
        )
    }

    #[inline(always)]
    fn play_steps(&mut self, list: &mut List<'a>, ending: Ending) -> Result<()> {
        let tally = std::mem::take(&mut self.tally);
        let mut arena = Arena::new(&mut self.arena);
        let ranks = self.extent.ranks();

        let is_scanned = matches!(list, List::Stream(_)) && tally.look_ups > 0;
        let marks = is_scanned || tally.look_ups > ranks / RANKS_PER_LOOK_UP;
        let subset = marks.then_some(&mut self.subset);
        let Prepared {
            steps,
            edits,
            sought,
            look_ups,
        } = prepare(self.host, tally, &mut arena, subset, ranks)?;

        let slots = arena.take(tally.edits + tally.look_ups);
        let origins = arena.take(slots.len());
        let mut gatherer =
            Gatherer::new(steps, edits, &mut look_ups[..sought.len()], slots, origins);
        match list {
            List::Sorted(counts) => gatherer.offer_sorted(sought, counts),
            List::Stream(_) if is_scanned => {
                passes::scan(self.host, list, &self.subset, &mut gatherer)?
            }
            List::Stream(_) => {}
        }
        let len = gatherer.finish();
        let slots = &mut slots[..len];
        let origins = &origins[..len];

        let recount = match list {
            List::Sorted(counts) if ending == Ending::Sorted => {
                Some(Recount::new(counts, look_ups, slots, origins))
            }
            _ => None,
        };
        if tally.look_ups > 0 {
            Heaps::new(arena.take(sought.len() + 1), slots, origins).play(steps);
        }

        match recount {
            Some(recount) => recount.finish(sought, slots, origins)?,
            None => {
                *list = rewritten(
                    self.host,
                    self.extent,
                    list,
                    Changes::new(slots, origins, sought),
                    ending,
                )?
            }
        }
        Ok(())
    }
}

impl Tally {
    #[inline(always)]
    fn add(&mut self, step: Step) {
        self.steps += 1;
        self.edits += usize::from(step.is_edit());
        self.look_ups += step.look_ups();
        self.bytes += sizes::bytes_of(step);
    }
}

/// The steps lie at the start of `arena`. With a `subset`, the sought words are marked in it.
#[inline(always)]
fn prepare<'r>(
    host: Host,
    tally: Tally,
    arena: &mut Arena<'r>,
    subset: Option<&mut Subset>,
    ranks: usize,
) -> Result<Prepared<'r>> {
    let steps = arena.take(tally.steps);
    let edits = arena.take(tally.edits + 1);
    let len = take_out_edits(steps, edits);
    let steps = &mut steps[..len];
    let edits = &mut edits[..tally.edits];

    let room = arena.take(tally.look_ups + 1);
    let look_ups = arena.take(tally.look_ups + 1);
    let spare = arena.borrow(tally.edits);

    let mut place_edits = || edits::place(edits, spare);
    let number_words = || -> Fits<Sought<'r>> {
        let sought = match subset {
            Some(subset) => Sought::by_marking(steps, room, subset, ranks)?,
            None => Sought::by_sorting(steps, room),
        };
        count_look_ups(steps, &mut look_ups[..=sought.len()]);
        Ok(sought)
    };
    let sought = if tally.edits.min(tally.look_ups) >= MIN_SHARED_STEPS {
        host.join(place_edits, || with_avx2(number_words))?.1?
    } else {
        place_edits();
        number_words()?
    };

    Ok(Prepared {
        steps,
        edits,
        look_ups: &mut look_ups[..=sought.len()],
        sought,
    })
}

/// Fills `edits`, which has a spare entry. The steps other than `Delete`s move to the start, and it
/// returns how many they are.
#[inline(always)]
fn take_out_edits(steps: &mut [Step], edits: &mut [Edit]) -> usize {
    let mut time = 0;
    let mut edit_count = 0;
    for at in 0..steps.len() {
        let step = steps[at];
        edits[edit_count] = Edit::new(step.is_delete(), step.operand(), time as u32);
        edit_count += usize::from(step.is_edit());
        steps[time] = step;
        time += usize::from(!step.is_delete());
    }
    time
}

/// `counts` has an entry for each sought word, and a spare one for all the others.
#[inline(always)]
fn count_look_ups(steps: &[Step], counts: &mut [u32]) {
    let spare = counts.len() - 1;
    counts.fill(0);
    for step in steps {
        counts[spare.min(step.word() as usize)] += u32::from(step.is_swap());
        counts[step.second_word() as usize] += u32::from(step.looks_up());
    }
}

fn rewritten<'a>(
    host: Host<'a>,
    extent: Extent,
    old: &List,
    changes: Changes,
    ending: Ending,
) -> Result<List<'a>> {
    if ending == Ending::Sorted {
        let mut counts = Counts::new(extent.ranks(), extent.max_crowded())?;
        passes::rewrite(host, old, changes, NewList::Sorted(&mut counts))?;
        counts.sum_up();
        return Ok(List::Sorted(counts));
    }

    let mut writer = Writer::new(host.memory());
    passes::rewrite(host, old, changes, NewList::Stream(&mut writer))?;
    Ok(List::Stream(writer.finish()?.into_pile()))
}
