//! Which known mistakes, if any, would make a solution answer a topic's probes as it did.

use crate::harness::compare::{compare, Comparison};
use crate::puzzle::Puzzle;
use crate::reference::mistaken::{self, ball::shows_split_names, mistake::Mistake};
use crate::Rules;

/// What a solution did with one input.
#[derive(Clone, Copy)]
pub(super) struct Observation<'a> {
    pub input: &'a str,
    /// None after a crash.
    pub output: Option<&'a [u8]>,
}

/// A solution as the reference solvers imitate it.
pub(super) struct Model {
    puzzle: Puzzle,
    rules: Rules,
    mistakes: Vec<Mistake>,
}

impl Model {
    pub(super) fn new(puzzle: Puzzle, rules: Rules, mistakes: Vec<Mistake>) -> Self {
        Self { puzzle, rules, mistakes }
    }

    /// The model with the fewest of `suspects` that agrees with all that was `seen`, if one does.
    /// Of equals, it is the one with the earliest of `readings`.
    pub(super) fn fit(
        puzzle: Puzzle,
        readings: &[Rules],
        suspects: &[Mistake],
        seen: &[Observation],
    ) -> Option<Self> {
        let subset = |bits: u32| {
            let chosen = suspects.iter().zip(0..).filter(|(_, at)| bits >> at & 1 == 1);
            chosen.map(|(&mistake, _)| mistake).collect()
        };
        let models = readings.iter().flat_map(|&rules| {
            (0..1 << suspects.len()).map(move |bits| Self::new(puzzle, rules, subset(bits)))
        });
        // A crash at one of quest's edges is a fault of its own, and says nothing of the others.
        let is_evidence = |&(at, seen): &(usize, &Observation)| {
            at == 0 || puzzle != Puzzle::Quest || seen.output.is_some()
        };
        let evidence = Vec::from_iter(seen.iter().enumerate().filter(is_evidence));
        models
            .filter(|model| evidence.iter().all(|(_, &seen)| model.agrees_with(seen)))
            .min_by_key(|model| model.mistakes.len())
    }

    pub(super) fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    pub(super) fn answer(&self, input: &str) -> String {
        mistaken::solve(self.puzzle, input, self.rules, &self.mistakes)
    }

    pub(super) fn agrees_with(&self, Observation { input, output }: Observation) -> bool {
        if self.mistakes == [Mistake::SplitsNames] && self.shows(Mistake::SplitsNames, input) {
            return shows_split_names(input, &String::from_utf8_lossy(output.unwrap_or_default()));
        }
        let differs = |output| {
            matches!(compare(self.answer(input).as_bytes(), output), Comparison::Different(_))
        };
        !output.is_none_or(differs)
    }

    /// Whether `mistake` changes the answer to `input`.
    pub(super) fn shows(&self, mistake: Mistake, input: &str) -> bool {
        let others =
            Vec::from_iter(self.mistakes.iter().copied().filter(|&other| other != mistake));
        mistaken::solve(self.puzzle, input, self.rules, &others) != self.answer(input)
    }

    /// Whether `mistake` changes the answer to `input`, and no other does.
    pub(super) fn shows_only(&self, mistake: Mistake, input: &str) -> bool {
        self.shows(mistake, input)
            && mistaken::solve(self.puzzle, input, self.rules, &[mistake]) == self.answer(input)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::hunt::probes::{self, Topic};
    use crate::harness::hunt::{ball::Passes, fox::Game, quest::Quest, trial::Trial};

    fn text(puzzle: Puzzle, probe: &str) -> String {
        match puzzle {
            Puzzle::Fox => Game::of_probe(probe).to_string(),
            Puzzle::Ball => Passes::of_probe(probe).to_string(),
            Puzzle::Quest => Quest::of_probe(probe).to_string(),
        }
    }

    fn named(
        puzzle: Puzzle,
        topic: &Topic,
        solve: impl Fn(&str) -> String,
    ) -> Option<Vec<Mistake>> {
        let inputs = topic.probes.iter().map(|probe| text(puzzle, probe));
        let runs = Vec::from_iter(inputs.map(|input| (solve(&input), input)));
        let seen = runs
            .iter()
            .map(|(output, input)| Observation { input, output: Some(output.as_bytes()) });
        Some(
            Model::fit(puzzle, &Rules::readings(), topic.suspects, &Vec::from_iter(seen))?.mistakes,
        )
    }

    #[test]
    fn the_probes_tell_each_mistake_from_every_other() {
        for puzzle in Puzzle::ALL {
            let topics = probes::topics(puzzle);
            for &mistake in topics.iter().flat_map(|topic| topic.suspects) {
                let solve =
                    |input: &str| mistaken::solve(puzzle, input, Rules::default(), &[mistake]);
                let all = topics.iter().filter_map(|topic| named(puzzle, topic, solve)).flatten();
                assert_eq!(Vec::from_iter(all), [mistake]);
            }
        }
    }

    #[test]
    fn the_probes_tell_the_readings_apart_and_none_is_a_mistake() {
        let mut seen = std::collections::HashSet::new();
        for rules in Rules::readings() {
            let solve = |input: &str| crate::reference::solve(Puzzle::Quest, input, rules).unwrap();
            let inputs =
                probes::all(Puzzle::Quest).into_iter().map(|probe| text(Puzzle::Quest, probe));
            assert!(seen.insert(Vec::from_iter(inputs.map(|input| solve(&input)))));
            for topic in probes::topics(Puzzle::Quest) {
                assert_eq!(named(Puzzle::Quest, topic, solve), Some(Vec::new()));
            }
        }
    }

    #[test]
    fn a_fault_that_only_resembles_a_known_one_is_not_named() {
        let never_puts = |input: &str| input.lines().next().unwrap().to_owned();
        assert_eq!(named(Puzzle::Quest, &probes::topics(Puzzle::Quest)[0], never_puts), None);
        let right = |input: &str| mistaken::solve(Puzzle::Ball, input, Rules::default(), &[]);
        let glues =
            |input: &str| right(input).replace("Mary Jo", "MaryJo").replace("Tom Li", "TomLi");
        let echoes = |input: &str| input.split_once('\n').unwrap().1.to_owned();
        assert_eq!(named(Puzzle::Ball, &probes::topics(Puzzle::Ball)[0], glues), None);
        assert_eq!(named(Puzzle::Ball, &probes::topics(Puzzle::Ball)[0], echoes), None);
    }
}
