//! The bytes as they are, or as a program whose every step gives a run of commands.
#![no_main]

use foxen::internal::readings;
use foxen::internal::Puzzle::Quest;
use foxen::internal::Random;
use foxen_fuzz::cuts_and_input;
use foxen_fuzz::properties::{
    assert_cuts_do_not_matter, assert_matches_large_reference, assert_matches_reference,
};

const STEMS: [&str; 6] = ["", "a", "A", "a_", "é", "a-long-shared-prefix"];
const MOST_STEPS: usize = 48;
/// On more bytes, the plain reference's sorts would take most of the time.
const MOST_FOR_A_VECTOR: usize = 1000;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((cuts, input)) = cuts_and_input(data) else { return };
    let rules = readings()[cuts[0]];
    // A program is a thousand times the work, and would starve the parser of inputs.
    if cuts[2] % 2 == 0 {
        return assert_cuts_do_not_matter(Quest, input, &cuts, rules);
    }

    let mut random = Random::new(cuts[2] as u64);
    let word = |random: &mut Random, range: u8| {
        let number = random.index(usize::from(range) + 1);
        format!("{}{}", STEMS[number % STEMS.len()], number / STEMS.len())
    };
    let mut text = Vec::from_iter((0..=cuts[1] * 2).map(|_| word(&mut random, cuts[2] as u8)))
        .join(" ")
        + "\n";
    for &[kind, place, range] in input.as_chunks().0.iter().take(MOST_STEPS) {
        for _ in 0..=kind / 8 * (kind / 128 + 1) {
            let index = i64::from(place) * 2 - 2 + random.below(u64::from(range % 4).pow(4)) as i64;
            let (a, b) = (word(&mut random, range), word(&mut random, place));
            text += &match kind % 8 {
                0 => format!("Delete {index}\n"),
                1 => format!("Put {a} {index}\n"),
                2 => format!("Swap {a} {b}\n"),
                3 => format!("Replace {a} {b}\n"),
                4 => format!("Put {a} {index}\nSort\n"),
                5 => format!("Delete {index}\nSwap {a} {b}\nSort\n"),
                6 => format!("Delete {index}\nReplace {a} {b}\nPut {b} {index}\n"),
                _ => format!("Put {}{} 1\nDelete -1\n", "w".repeat(600), random.bits()),
            };
        }
    }
    text += "Stop\n";
    match text.len() {
        ..MOST_FOR_A_VECTOR => assert_matches_reference(Quest, &text, rules),
        _ => assert_matches_large_reference(&text, rules),
    }
});
