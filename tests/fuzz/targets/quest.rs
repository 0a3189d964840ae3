//! The bytes as they are, or as a program whose every step gives a run of commands. Each is played
//! in memory, and in tiny stretches through the disk.
#![no_main]

use foxen::internal::{readings, reference, Random};
use foxen::Puzzle::Quest;
use foxen_fuzz::properties::assert_same_within;
use foxen_fuzz::{cuts_and_input, is_plain};
use std::fmt::Write;

const STEMS: [&str; 6] = ["", "a", "A", "a_", "é", "a-long-shared-prefix"];
const MOST_STEPS: usize = 16;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((cuts, input)) = cuts_and_input(data) else {
        return;
    };
    let rules = readings()[cuts[0]];
    let text = (cuts[2] % 2 == 1).then(|| program(input, cuts));
    let input = text.as_ref().map_or(input, String::as_bytes);
    if !is_plain(input) {
        return;
    }
    let limits = [(
        [4000, 80_000][cuts[1] % 2],
        1 + usize::from(cuts[2] % 16 < 2),
    )];
    let in_memory = assert_same_within((Quest, rules), input, &cuts, &limits);
    if let Some(text) = &text {
        assert_eq!(
            in_memory,
            (
                reference::solve(Quest, text, rules).unwrap().into_bytes(),
                None
            )
        );
    }
});

/// The list may fill two leaves, so that a few commands split or empty one.
fn program(input: &[u8], cuts: [usize; 3]) -> String {
    let mut random = Random::new(cuts[2] as u64);
    let mut word = |range: u8| {
        let number = random.index(usize::from(range) + 1);
        format!("{}{}", STEMS[number % STEMS.len()], number / STEMS.len())
    };
    let mut text = Vec::from_iter((0..=cuts[1] / 2).map(|_| word(cuts[2] as u8))).join(" ") + "\n";
    for &[kind, place, range] in input.as_chunks().0.iter().take(MOST_STEPS) {
        for turn in 0..=kind / 32 {
            let index = i64::from(place / 2) - 2 + i64::from(turn * (range % 4));
            let (a, b) = (word(range), word(place));
            let written = match kind % 8 {
                0 => writeln!(text, "Delete {index}"),
                1 => writeln!(text, "Put {a} {index}"),
                2 => writeln!(text, "Swap {a} {b}"),
                3 => writeln!(text, "Replace {a} {b}"),
                4 => writeln!(text, "Put {a} {index}\nSort"),
                5 => writeln!(text, "Delete {index}\nSwap {a} {b}\nSort"),
                6 => writeln!(text, "Delete {index}\nReplace {a} {b}\nPut {b} {index}"),
                _ => writeln!(
                    text,
                    "Put {}{a} 1\nDelete {index}",
                    "w".repeat(range.into())
                ),
            };
            written.unwrap();
        }
    }
    text + "Stop\n"
}
