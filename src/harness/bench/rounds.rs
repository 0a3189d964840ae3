//! Whose turn it is, and when there have been enough.

use super::record::Unit;
use super::statistics::{LEAST_SAMPLES, MOST_SAMPLES};
use std::time::Duration;

/// Counts vary only with hash seeds and threads, and a run under Valgrind is slow.
const COUNTED_ROUNDS: usize = 3;
const USUAL_TIME: Duration = Duration::from_secs(2);
/// Rounds go on for this long while a gate could still fall either way.
const UNDECIDED_TIME: Duration = Duration::from_secs(40);

/// Each goes first in its turn, since a run inherits the caches of the one before it.
pub(super) fn order(round: usize, commands: usize) -> impl Iterator<Item = usize> {
    (0..commands).map(move |at| (at + round) % commands)
}

pub(super) fn are_enough(unit: Unit, rounds: usize, elapsed: Duration, is_undecided: bool) -> bool {
    let time = if is_undecided { UNDECIDED_TIME } else { USUAL_TIME };
    match unit {
        Unit::Instructions => rounds >= COUNTED_ROUNDS,
        Unit::Seconds => rounds >= MOST_SAMPLES || rounds >= LEAST_SAMPLES && elapsed > time,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_undecided_gate_gets_more_rounds_within_bounds() {
        let rounds = |milliseconds: u64, is_undecided| {
            let elapsed = |rounds| Duration::from_millis(milliseconds * rounds as u64);
            (0..).find(|&rounds| are_enough(Unit::Seconds, rounds, elapsed(rounds), is_undecided))
        };
        assert_eq!([1, 100, 9000].map(|each| rounds(each, false)), [201, 21, 11].map(Some));
        assert_eq!([100, 1000, 9000].map(|each| rounds(each, true)), [201, 41, 11].map(Some));
        assert!(order(4, 3).eq([1, 2, 0]));
    }
}
