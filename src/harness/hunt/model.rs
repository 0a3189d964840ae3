//! Finds the known mistakes, if any, that would make a solution answer as it did.

use crate::harness::compare::compare;
use crate::puzzle::Puzzle;
use crate::reference::mistaken::{self, mistake::Mistake, shows_split_names};
use crate::Rules;

/// An imitation of a solution: a reference solver that follows one reading and makes some mistakes.
pub(super) struct Model {
    puzzle: Puzzle,
    rules: Rules,
    mistakes: Vec<Mistake>,
}

impl Model {
    pub(super) fn new(puzzle: Puzzle, rules: Rules, mistakes: Vec<Mistake>) -> Self {
        Self {
            puzzle,
            rules,
            mistakes,
        }
    }

    /// The model with the fewest of `suspects` that `agrees` with the solution, if one does.
    /// A tie goes to the earliest of `readings`.
    pub(super) fn fit(
        puzzle: Puzzle,
        readings: &[Rules],
        suspects: &[Mistake],
        agrees: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        let mut agreeing = Vec::new();
        for &rules in readings {
            for mistakes in subsets(suspects) {
                let model = Self::new(puzzle, rules, mistakes);
                if agrees(&model) {
                    agreeing.push(model);
                }
            }
        }
        agreeing
            .into_iter()
            .min_by_key(|model| model.mistakes.len())
    }

    /// A model that follows the same reading, and makes no mistake but this one.
    pub(super) fn with_only(&self, mistake: Mistake) -> Self {
        Self::new(self.puzzle, self.rules, vec![mistake])
    }

    pub(super) fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    pub(super) fn answer(&self, input: &str) -> String {
        mistaken::solve(self.puzzle, input, self.rules, &self.mistakes)
    }

    /// Whether the model could have printed `output`, which is none after a crash.
    pub(super) fn agrees_with(&self, input: &str, output: Option<&[u8]>) -> bool {
        if self.mistakes == [Mistake::SplitsNames] && self.errs_on(input) {
            let printed = String::from_utf8_lossy(output.unwrap_or_default());
            return shows_split_names(input, &printed);
        }
        output.is_some_and(|output| compare(self.answer(input).as_bytes(), output).is_none())
    }

    /// Whether its mistakes change the answer to `input`.
    pub(super) fn errs_on(&self, input: &str) -> bool {
        mistaken::solve(self.puzzle, input, self.rules, &[]) != self.answer(input)
    }
}

/// Every subset of `suspects`. Of two with the same size, the one of earlier suspects comes first.
fn subsets(suspects: &[Mistake]) -> Vec<Vec<Mistake>> {
    let mut subsets = vec![Vec::new()];
    for &suspect in suspects {
        for mut subset in subsets.clone() {
            subset.push(suspect);
            subsets.push(subset);
        }
    }
    subsets
}
