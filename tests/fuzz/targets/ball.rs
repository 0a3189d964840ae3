//! The bytes as they are, or as a permutation with the odd wrong receiver. Each goes through the
//! disk as well as memory.
#![no_main]

use foxen::internal::reference;
use foxen::Puzzle::Ball;
use foxen::Rules;
use foxen_fuzz::properties::assert_same_within;
use foxen_fuzz::{cuts_and_input, is_plain};

const MOST_ROWS: usize = 24;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((cuts, input)) = cuts_and_input(data) else {
        return;
    };
    let rows = (cuts[0] % 2 == 1).then(|| permutation(&input[..input.len().min(MOST_ROWS)], cuts));
    let input = rows.as_ref().map_or(input, String::as_bytes);
    if !is_plain(input) {
        return;
    }
    let limits = [(600 + (cuts[2] << 5), 1 + usize::from(cuts[1] < 16))];
    let in_memory = assert_same_within((Ball, Rules::default()), input, &cuts, &limits);
    if let Some(rows) = &rows {
        let expected = reference::solve(Ball, rows, Rules::default()).map(String::into_bytes);
        assert_eq!(in_memory.1.is_none().then_some(in_memory.0), expected);
    }
});

fn permutation(input: &[u8], cuts: [usize; 3]) -> String {
    let name = |person: usize| format!("{}{person}", "N".repeat(person * cuts[1] % 140));
    let mut receivers = Vec::from_iter(0..input.len());
    for (at, &byte) in input.iter().enumerate() {
        match byte {
            255 => receivers[at] = cuts[2] % (MOST_ROWS + 1),
            _ => receivers.swap(at, usize::from(byte) % (at + 1)),
        }
    }
    let rows = receivers
        .iter()
        .enumerate()
        .map(|(from, &to)| format!("{} passes the ball to {}\n", name(from), name(to)));
    format!("{}\n{}", input.len(), String::from_iter(rows))
}
