//! How many rounds the commands are run for, and in which order they take their turns.

use super::record::Unit;
use super::statistics::{MAX_SAMPLES, MIN_SAMPLES};
use std::time::Duration;

/// The fastest of so many runs is steady enough to subtract from other times.
pub(super) const START_UP_ROUNDS: usize = 5;
/// Counts of instructions vary only with hash seeds and threads, and a run under Valgrind is slow.
const COUNTED_ROUNDS: usize = 3;
const USUAL_TIME: Duration = Duration::from_secs(2);
/// Rounds go on for this long while a gate could still fall either way.
const UNDECIDED_TIME: Duration = Duration::from_secs(40);

/// Whether more rounds could change what the gate decides.
#[derive(Clone, Copy)]
pub(super) enum Certainty {
    Decided,
    Undecided,
}

/// The indices of the commands, as they run in `round`. They take turns to go first, since a run
/// inherits the caches of the one before it.
pub(super) fn order(round: usize, commands: usize) -> impl Iterator<Item = usize> {
    (0..commands).map(move |turn| (turn + round) % commands)
}

pub(super) fn are_enough(
    unit: Unit,
    rounds: usize,
    elapsed: Duration,
    certainty: Certainty,
) -> bool {
    let max_time = match certainty {
        Certainty::Decided => USUAL_TIME,
        Certainty::Undecided => UNDECIDED_TIME,
    };
    match unit {
        Unit::Instructions => rounds >= COUNTED_ROUNDS,
        Unit::Seconds => rounds >= MAX_SAMPLES || (rounds >= MIN_SAMPLES && elapsed > max_time),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounds(milliseconds_each: u64, certainty: Certainty) -> Option<usize> {
        (0..).find(|&rounds| {
            let elapsed = Duration::from_millis(milliseconds_each * rounds as u64);
            are_enough(Unit::Seconds, rounds, elapsed, certainty)
        })
    }

    #[test]
    fn an_undecided_gate_gets_more_rounds_within_bounds() {
        assert_eq!(rounds(1, Certainty::Decided), Some(201));
        assert_eq!(rounds(100, Certainty::Decided), Some(21));
        assert_eq!(rounds(9000, Certainty::Decided), Some(11));

        assert_eq!(rounds(100, Certainty::Undecided), Some(201));
        assert_eq!(rounds(1000, Certainty::Undecided), Some(41));
        assert_eq!(rounds(9000, Certainty::Undecided), Some(11));
    }

    #[test]
    fn the_commands_take_turns_to_go_first() {
        assert!(order(4, 3).eq([1, 2, 0]));
    }
}
