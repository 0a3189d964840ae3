//! Which known mistakes, if any, would make a solution answer a topic's inputs as it did.

use crate::harness::compare::compare;
use crate::puzzle::Puzzle;
use crate::reference::mistaken::{self, mistake::Mistake, shows_split_names};
use crate::Rules;

/// A solution as the reference solvers imitate it.
pub(super) struct Model {
    pub puzzle: Puzzle,
    pub rules: Rules,
    pub mistakes: Vec<Mistake>,
}

impl Model {
    /// The model with the fewest of `suspects` that `agrees` with the solution, if one does.
    /// Of equals, it is the one with the earliest of `readings`.
    pub(super) fn fit(
        puzzle: Puzzle,
        readings: &[Rules],
        suspects: &[Mistake],
        agrees: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        let subset = |bits: u32| {
            let chosen = suspects
                .iter()
                .zip(0..)
                .filter(|(_, at)| bits >> at & 1 == 1);
            chosen.map(|(&mistake, _)| mistake).collect()
        };
        let models = readings.iter().flat_map(|&rules| {
            (0..1 << suspects.len()).map(move |bits| Self {
                puzzle,
                rules,
                mistakes: subset(bits),
            })
        });
        models
            .filter(agrees)
            .min_by_key(|model| model.mistakes.len())
    }

    pub(super) fn answer(&self, input: &str) -> String {
        mistaken::solve(self.puzzle, input, self.rules, &self.mistakes)
    }

    /// `output` is none after a crash.
    pub(super) fn agrees_with(&self, input: &str, output: Option<&[u8]>) -> bool {
        if self.mistakes == [Mistake::SplitsNames] && self.errs_on(input) {
            return shows_split_names(input, &String::from_utf8_lossy(output.unwrap_or_default()));
        }
        output.is_some_and(|output| compare(self.answer(input).as_bytes(), output).is_none())
    }

    /// Whether its mistakes change the answer to `input`.
    pub(super) fn errs_on(&self, input: &str) -> bool {
        mistaken::solve(self.puzzle, input, self.rules, &[]) != self.answer(input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::hunt::{ball::Passes, fox::Game, quest::Quest, trial::Trial};

    /// The mistakes that the topics lay on a solution that answers as `solve` does.
    fn named<T: Trial>(puzzle: Puzzle, solve: impl Fn(&str) -> String) -> Vec<Mistake> {
        let models = T::fixed().into_iter().filter_map(|topic| {
            let inputs = topic.trials.iter().map(T::to_string);
            let runs = Vec::from_iter(inputs.map(|input| (solve(&input), input)));
            Model::fit(puzzle, &Rules::readings(), &topic.suspects, |model| {
                runs.iter()
                    .all(|(output, input)| model.agrees_with(input, Some(output.as_bytes())))
            })
        });
        models.flat_map(|model| model.mistakes).collect()
    }

    #[test]
    fn the_fixed_inputs_tell_each_mistake_from_every_other() {
        fn check<T: Trial>(puzzle: Puzzle) {
            for mistake in T::fixed().into_iter().flat_map(|topic| topic.suspects) {
                let solve =
                    |input: &str| mistaken::solve(puzzle, input, Rules::default(), &[mistake]);
                assert_eq!(named::<T>(puzzle, solve), [mistake]);
            }
        }
        check::<Game>(Puzzle::Fox);
        check::<Passes>(Puzzle::Ball);
        check::<Quest>(Puzzle::Quest);
    }

    #[test]
    fn the_fixed_inputs_tell_the_readings_apart_and_none_is_a_mistake() {
        let mut seen = std::collections::HashSet::new();
        for rules in Rules::readings() {
            let solve = |input: &str| crate::reference::solve(Puzzle::Quest, input, rules).unwrap();
            let trials = Quest::fixed().into_iter().flat_map(|topic| topic.trials);
            assert!(seen.insert(Vec::from_iter(
                trials.map(|trial| solve(&trial.to_string()))
            )));
            assert_eq!(named::<Quest>(Puzzle::Quest, solve), []);
        }
    }

    #[test]
    fn a_fault_that_only_resembles_a_known_one_is_not_named() {
        let right = |puzzle, input: &str| mistaken::solve(puzzle, input, Rules::default(), &[]);
        let obeys_nothing = |input: &str| input.lines().next().unwrap().to_owned();
        let reverses =
            |input: &str| Vec::from_iter(right(Puzzle::Quest, input).trim().rsplit(' ')).join(" ");
        assert_eq!(named::<Quest>(Puzzle::Quest, obeys_nothing), []);
        assert_eq!(named::<Quest>(Puzzle::Quest, reverses), []);
        let glues = |input: &str| {
            right(Puzzle::Ball, input)
                .replace("Mary Jo", "MaryJo")
                .replace("Tom Li", "TomLi")
        };
        let echoes = |input: &str| input.split_once('\n').unwrap().1.to_owned();
        assert_eq!(named::<Passes>(Puzzle::Ball, glues), []);
        assert_eq!(named::<Passes>(Puzzle::Ball, echoes), []);
    }
}
