//! What an input to hunt with must offer, and how one is shrunk.

use crate::harness::error::Result;
use crate::reference::mistaken::mistake::Mistake;
use crate::workload::random::Random;
use crate::Rules;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::Range;

/// Fixed inputs that test one thing, so that a solution with several faults shows each by itself.
pub(super) struct Topic<T> {
    /// The known mistakes that they tell apart. Of two that fit equally well, the earlier is named.
    pub suspects: Vec<Mistake>,
    pub trials: Vec<T>,
}

/// An input, which displays as its text.
pub(super) trait Trial: Display + Clone {
    /// The inputs that every hunt tries.
    fn fixed() -> Vec<Topic<Self>>;

    fn random(random: &mut Random) -> Self;

    /// True of the fixed and the random inputs. A simpler one may have gone too far.
    fn keeps_to_the_statement(&self) -> bool;

    /// Inputs like this one, the boldest simplification first.
    fn simpler(&self) -> Vec<Self>;

    /// The simpler inputs that a solution must get right, for `rule` to be the one that it broke.
    fn parts(&self) -> Vec<Self> {
        Vec::new()
    }

    /// What the statement asks of the answer's `line`, which counts from 0 and may be past its end.
    fn rule(&self, line: usize, reading: Rules) -> String;

    /// More sentences about a failure, given its output if that was one line or none.
    fn remarks(&self, _output: Option<&str>, _reading: Rules) -> String {
        String::new()
    }
}

/// The simplest input that `steps` lead to from `start`, by way of inputs that each `still_fails`.
pub(super) fn shrink<T: Trial>(
    start: &T,
    steps: fn(&T) -> Vec<T>,
    mut still_fails: impl FnMut(&str) -> Result<bool>,
) -> Result<T> {
    let (mut smallest, mut seen) = (start.clone(), HashSet::new());
    'simpler: loop {
        let size = measure(smallest.to_string());
        for candidate in steps(&smallest) {
            let text = candidate.to_string();
            let is_new = measure(text.clone()) < size && seen.insert(text.clone());
            if is_new && candidate.keeps_to_the_statement() && still_fails(&text)? {
                smallest = candidate;
                continue 'simpler;
            }
        }
        return Ok(smallest);
    }
}

/// Falls with every step of shrinking, which therefore ends. Lower case counts as the plainest.
fn measure(text: String) -> impl Ord {
    let odd_characters = text
        .chars()
        .filter(|letter| !letter.is_ascii_lowercase())
        .count();
    let letters = text.chars().filter(char::is_ascii_alphabetic).count();
    (
        text.lines().count(),
        text.len(),
        std::cmp::Reverse(letters),
        odd_characters,
        text,
    )
}

/// Runs that cover `len` items: the halves, the quarters and so on down to single items.
pub(super) fn runs_to_remove(len: usize) -> impl Iterator<Item = Range<usize>> {
    let halved = |size: &usize| (*size > 1).then(|| size.div_ceil(2));
    let runs = move |size| {
        (0..len)
            .step_by(size)
            .map(move |start| start..len.min(start + size))
    };
    std::iter::successors(Some(len.div_ceil(2).max(1)), halved).flat_map(runs)
}

pub(super) fn without<T: Clone>(items: &[T], run: Range<usize>) -> Vec<T> {
    [&items[..run.start], &items[run.end..]].concat()
}
