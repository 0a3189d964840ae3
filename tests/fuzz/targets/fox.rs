//! The bytes as they are, then as a game of clean moves with the odd stray byte in it.
#![no_main]

use foxen::Puzzle::Fox;
use foxen::Rules;
use foxen_fuzz::cuts_and_input;
use foxen_fuzz::properties::{
    assert_cuts_do_not_matter, assert_kernels_agree, assert_matches_reference,
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((cuts, input)) = cuts_and_input(data) else {
        return;
    };
    assert_cuts_do_not_matter(Fox, input, &cuts, Rules::default());

    let end = ["\n", "\r\n"][cuts[0] % 2];
    let name = |&byte: &u8| {
        if byte == 255 {
            "Foxen"
        } else {
            ["Rock", "Paper", "Scissors", "Fox"][usize::from(byte % 4)]
        }
    };
    let moves: String = input.iter().flat_map(|byte| [name(byte), end]).collect();
    let game = format!("{}\n{moves}", (input.len() + 1).saturating_sub(cuts[0]));
    assert_matches_reference(Fox, &game, Rules::default());

    let mut damaged = game.into_bytes();
    let at = (cuts[1] * 251 + cuts[2]) % damaged.len();
    damaged[at] = input.first().copied().unwrap_or(0);
    assert_kernels_agree(&damaged);
    assert_cuts_do_not_matter(Fox, &damaged, &cuts, Rules::default());
});
