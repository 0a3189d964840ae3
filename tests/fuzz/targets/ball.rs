//! The bytes as they are, then as a permutation with the odd wrong receiver, in memory and spilled.
#![no_main]

use foxen::internal::Puzzle::Ball;
use foxen::Rules;
use foxen_fuzz::cuts_and_input;
use foxen_fuzz::properties::{
    assert_cuts_do_not_matter, assert_matches_reference, ball_within, solved, Cut,
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((cuts, input)) = cuts_and_input(data) else { return };
    assert_cuts_do_not_matter(Ball, input, &cuts, Rules::default());

    let name = |person: usize| format!("{}{person}", "N".repeat(person * cuts[1] % 270));
    let mut receivers = Vec::from_iter(0..input.len());
    for (at, &byte) in input.iter().enumerate() {
        match byte {
            255 => receivers[at] = cuts[2],
            _ => receivers.swap(at, usize::from(byte) % (at + 1)),
        }
    }
    let rows = receivers
        .iter()
        .enumerate()
        .map(|(from, &to)| format!("{} passes the ball to {}\n", name(from), name(to)));
    let circle = format!("{}\n{}", input.len(), String::from_iter(rows));
    assert_matches_reference(Ball, &circle, Rules::default());

    // Spilling is slow enough to starve the rest.
    if cuts[0] == 0 {
        for input in [input, circle.as_bytes()] {
            let spilled = ball_within(cuts[2] << 8, false, Cut::new(input, &cuts));
            assert_eq!(spilled, solved(Ball, input, Rules::default()));
        }
    }
});
