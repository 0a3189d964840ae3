//! All that can be known of a round before the list is looked at.

use super::arena::Arena;
use super::edits::{self, Edit};
use super::sizes;
use super::sought::Sought;
use super::subset::Subset;
use crate::solve::buffer::Fits;
use crate::solve::error::Result;
use crate::solve::quest::step::{drop_undone_swaps, Step};
use crate::solve::schedule::Host;
use crate::solve::text::simd::with_avx2;

/// With fewer edits, or fewer look-ups, a second thread would not pay for its start.
const MIN_SHARED_STEPS: usize = 10_000;

/// The steps of a round, counted.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    steps: usize,
    edits: usize,
    look_ups: usize,
    /// The memory that they take, at most.
    bytes: usize,
}

impl Tally {
    #[inline(always)]
    pub(super) fn with(self, step: Step) -> Self {
        Self {
            steps: self.steps + 1,
            edits: self.edits + usize::from(step.is_edit()),
            look_ups: self.look_ups + step.look_up_count(),
            bytes: self.bytes + sizes::bytes_of(step),
        }
    }

    /// Drops the swaps among its `steps` that a `Sort` after them undoes.
    pub(super) fn without_undone_swaps(mut self, steps: &mut [Step]) -> Self {
        let last_delete = steps.iter().rposition(|step| step.is_delete());
        let unseen = &mut steps[last_delete.unwrap_or(0)..];
        let dropped = unseen.len() - drop_undone_swaps(unseen, unseen.len());

        self.steps -= dropped;
        self.look_ups -= 2 * dropped;
        self.bytes -= dropped * sizes::SWAP_BYTES;
        self
    }

    pub(super) fn steps(self) -> usize {
        self.steps
    }

    pub(super) fn look_ups(self) -> usize {
        self.look_ups
    }

    pub(super) fn bytes(self) -> usize {
        self.bytes
    }

    /// Each edit and each look-up needs one slot at most.
    pub(super) fn max_slots(self) -> usize {
        self.edits + self.look_ups
    }
}

/// What `prepare` gives.
pub(super) struct Prepared<'r> {
    /// They have numbers for words, and no `Delete`.
    pub(super) steps: &'r mut [Step],
    /// In order of place.
    pub(super) edits: &'r [Edit],
    pub(super) sought: Sought<'r>,
    /// How often each sought word is looked up, and a spare entry.
    pub(super) look_ups: &'r mut [u32],
}

/// The steps lie at the start of `arena`. If there is a `subset`, it gets the sought words.
#[inline(always)]
pub(super) fn prepare<'r>(
    host: Host,
    tally: Tally,
    arena: &mut Arena<'r>,
    subset: Option<&mut Subset>,
) -> Result<Prepared<'r>> {
    let steps = arena.take(tally.steps);
    let edits = arena.take(tally.edits + 1);
    let len = take_out_edits(steps, edits);
    let steps = &mut steps[..len];
    let edits = &mut edits[..tally.edits];

    let ranks = arena.take(tally.look_ups + 1);
    let look_ups = arena.take(tally.look_ups + 1);
    let spare = arena.borrow(tally.edits);

    let sought = if tally.edits.min(tally.look_ups) < MIN_SHARED_STEPS {
        edits::place(edits, spare);
        number_words(steps, ranks, look_ups, subset)?
    } else {
        let place_edits = || edits::place(edits, spare);
        let number_words = || {
            with_avx2(
                #[inline(always)]
                || number_words(steps, ranks, look_ups, subset),
            )
        };
        let ((), sought) = host.join(place_edits, number_words)?;
        sought?
    };

    Ok(Prepared {
        steps,
        edits,
        look_ups: &mut look_ups[..=sought.len()],
        sought,
    })
}

/// Fills `edits`. The steps other than `Delete`s move to the start, and it returns how many they
/// are.
///
/// To spare a branch, every step is written to both arrays, and is overwritten where it does not
/// belong. That is why `edits` has a spare entry.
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

/// Finds the sought words, and counts their `look_ups`. Both arrays have a spare entry.
#[inline(always)]
fn number_words<'r>(
    steps: &mut [Step],
    ranks: &'r mut [u32],
    look_ups: &mut [u32],
    subset: Option<&mut Subset>,
) -> Fits<Sought<'r>> {
    let sought = match subset {
        Some(subset) => Sought::by_marking(steps, ranks, subset)?,
        None => Sought::by_sorting(steps, ranks),
    };

    // A word that is not sought has a number from here on, and is clamped to the spare entry.
    let spare = sought.len();
    look_ups[..=spare].fill(0);
    for step in steps {
        look_ups[spare.min(step.word() as usize)] += u32::from(step.is_swap());
        look_ups[step.second_word() as usize] += u32::from(step.looks_up());
    }
    Ok(sought)
}
