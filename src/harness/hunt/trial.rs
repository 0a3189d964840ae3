//! What a hunt needs from the inputs of a puzzle.

use crate::reference::mistaken::mistake::Mistake;
use crate::workload::random::Random;
use crate::Rules;
use std::fmt::Display;

/// Fixed inputs that test one thing, so that a solution with several faults shows each by itself.
pub(super) struct Topic<T> {
    /// The known mistakes that they tell apart. Of two that fit equally well, the earlier is named.
    pub suspects: Vec<Mistake>,
    pub trials: Vec<T>,
}

impl<T> Topic<T> {
    pub(super) fn new(suspects: &[Mistake], trials: impl IntoIterator<Item = T>) -> Self {
        Self {
            suspects: suspects.into(),
            trials: trials.into_iter().collect(),
        }
    }
}

/// An input, which displays as its text.
pub(super) trait Trial: Display + Clone {
    /// The inputs that every hunt tries.
    fn fixed() -> Vec<Topic<Self>>;

    fn random(random: &mut Random) -> Self;

    /// Whether the statement allows this input. The fixed and the random inputs are all valid, but
    /// one from `simpler` may not be.
    fn is_valid(&self) -> bool;

    /// Inputs like this one, with the boldest simplification first.
    fn simpler(&self) -> Vec<Self>;

    /// The simpler inputs that a solution must get right before `rule` can be blamed.
    fn parts(&self) -> Vec<Self> {
        Vec::new()
    }

    /// What the statement asks of the answer's `line`, which counts from 0 and may be past its end.
    fn rule(&self, line: usize, reading: Rules) -> String;

    /// More sentences about a failure, each with a space before it. The output is given only if the
    /// program succeeded and printed at most one line.
    fn remarks(&self, _output: Option<&str>, _reading: Rules) -> String {
        String::new()
    }
}
