//! The reader hands out the lines that the rules describe, however reads are cut.
#![no_main]

use foxen_fuzz::cuts_and_input;
use foxen_fuzz::properties::{lines_by_the_rules, lines_of, Cut};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((cuts, input)) = cuts_and_input(data) else {
        return;
    };
    assert_eq!(lines_of(Cut::new(input, &cuts)), lines_by_the_rules(input));
});
