//! Makes a failing input smaller, one step at a time, for as long as it still fails.

use super::trial::Trial;
use crate::harness::error::Result;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

/// The simplest input that `steps` lead to from `start`, by way of inputs that each `still_fails`.
pub(super) fn shrink<T: Trial>(
    start: &T,
    steps: fn(&T) -> Vec<T>,
    mut still_fails: impl FnMut(&str) -> Result<bool>,
) -> Result<T> {
    let mut smallest = start.clone();
    let mut seen = HashSet::new();

    'shrinking: loop {
        let complexity = Complexity::of(&smallest.to_string());
        for candidate in steps(&smallest) {
            let text = candidate.to_string();
            if Complexity::of(&text) >= complexity {
                continue;
            }

            let is_new = seen.insert(text.clone());
            if is_new && candidate.is_valid() && still_fails(&text)? {
                smallest = candidate;
                continue 'shrinking;
            }
        }
        return Ok(smallest);
    }
}

/// Orders inputs from the simplest, by one field after another. Every step of shrinking lowers it,
/// so shrinking always ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Complexity {
    lines: usize,
    bytes: usize,
    /// Letters are plainer than digits and punctuation, so more of them is simpler.
    letters: Reverse<usize>,
    not_lower_case: usize,
    text: String,
}

impl Complexity {
    fn of(text: &str) -> Self {
        let letters = text.chars().filter(char::is_ascii_alphabetic).count();
        let lower_case = text.chars().filter(char::is_ascii_lowercase).count();
        Self {
            lines: text.lines().count(),
            bytes: text.len(),
            letters: Reverse(letters),
            not_lower_case: text.chars().count() - lower_case,
            text: text.into(),
        }
    }
}

/// Ranges that cover `len` items: the halves, then the quarters, and so on down to single items.
pub(super) fn ranges_to_remove(len: usize) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut size = len.div_ceil(2).max(1);
    loop {
        for start in (0..len).step_by(size) {
            ranges.push(start..len.min(start + size));
        }
        if size == 1 {
            return ranges;
        }
        size = size.div_ceil(2);
    }
}

pub(super) fn without<T: Clone>(items: &[T], range: Range<usize>) -> Vec<T> {
    [&items[..range.start], &items[range.end..]].concat()
}
