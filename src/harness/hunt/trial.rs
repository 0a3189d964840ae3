//! What an input to hunt with must offer, and how one is shrunk.

use crate::harness::error::Result;
use crate::workload::random::Random;
use std::collections::HashSet;
use std::fmt::Display;

/// An input that keeps to the puzzle's statement, and displays as its text.
pub(super) trait Trial: Display + Clone {
    /// From the shorthand in which probes are written.
    fn of_probe(probe: &str) -> Self;

    fn random(random: &mut Random) -> Self;

    /// Valid inputs like this one, the boldest simplification first.
    fn simpler(&self) -> Vec<Self>;
}

/// The simplest input that steps from `start` lead to, each of which `still_fails`.
pub(super) fn shrink<T: Trial>(
    start: &T,
    mut still_fails: impl FnMut(&str) -> Result<bool>,
) -> Result<T> {
    let (mut smallest, mut seen) = (start.clone(), HashSet::new());
    'simpler: loop {
        let size = measure(smallest.to_string());
        for candidate in smallest.simpler() {
            let text = candidate.to_string();
            if measure(text.clone()) < size && seen.insert(text.clone()) && still_fails(&text)? {
                smallest = candidate;
                continue 'simpler;
            }
        }
        return Ok(smallest);
    }
}

/// Falls with every step of shrinking, which therefore ends. Lower case counts as the plainest.
fn measure(text: String) -> impl Ord {
    let odd_characters = text.chars().filter(|letter| !letter.is_ascii_lowercase()).count();
    let letters = text.chars().filter(char::is_ascii_alphabetic).count();
    (text.lines().count(), text.len(), std::cmp::Reverse(letters), odd_characters, text)
}

/// `len` items less one run, for runs of half, a quarter and so on down to single items.
pub(super) fn runs_to_remove(len: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = std::iter::successors(Some(len.div_ceil(2).max(1)), |size| {
        (*size > 1).then(|| size.div_ceil(2))
    });
    sizes
        .flat_map(move |size| (0..len).step_by(size).map(move |start| start..len.min(start + size)))
}

pub(super) fn without<T: Clone>(items: &[T], run: std::ops::Range<usize>) -> Vec<T> {
    [&items[..run.start], &items[run.end..]].concat()
}
