//! Small valid inputs fed to a solution until it fails, and the failure shrunk and explained.

mod ball;
mod diagnosis;
pub(crate) mod findings;
mod fox;
mod probes;
pub(super) mod quest;
mod quest_command;
mod search;
mod subject;
mod trial;

use self::findings::Findings;
use self::search::Search;
use self::subject::Subject;
pub(crate) use self::subject::{Plan, MEMORY_GUARD};
use super::error::Result;
use super::solution::Solution;
use crate::puzzle::Puzzle;

/// `on_run` hears what each run is for, just before it.
pub(crate) fn hunt(plan: &Plan, solution: &Solution, on_run: &dyn Fn(&str)) -> Result<Findings> {
    let subject = Subject::new(plan, solution, on_run)?;
    match plan.puzzle {
        Puzzle::Fox => Search::<fox::Game>::new(&subject).run(),
        Puzzle::Ball => Search::<ball::Passes>::new(&subject).run(),
        Puzzle::Quest => Search::<quest::Quest>::new(&subject).run(),
    }
}

#[cfg(test)]
mod tests {
    use super::{ball::Passes, fox::Game, probes, quest::Quest, trial::Trial};
    use crate::puzzle::Puzzle;
    use crate::workload::random::Random;
    use crate::{reference, Rules};

    /// Probes and random trials, and what they may shrink to.
    fn texts<T: Trial>(puzzle: Puzzle) -> Vec<String> {
        let mut random = Random::new(1);
        let probes = probes::all(puzzle).into_iter().map(T::of_probe);
        let trials = probes.chain((0..60).map(|_| T::random(&mut random)));
        trials
            .flat_map(|trial| trial.simpler().into_iter().step_by(13).take(40).chain([trial]))
            .map(|trial| trial.to_string())
            .collect()
    }

    #[test]
    fn trials_keep_to_the_statements() {
        for (puzzle, texts) in [
            (Puzzle::Fox, texts::<Game>(Puzzle::Fox)),
            (Puzzle::Ball, texts::<Passes>(Puzzle::Ball)),
            (Puzzle::Quest, texts::<Quest>(Puzzle::Quest)),
        ] {
            for text in texts {
                assert!(
                    text.lines().all(|line| line.split(' ').all(|word| !word.is_empty())),
                    "{text}"
                );
                assert!(text
                    .split_whitespace()
                    .filter_map(|word| word.parse::<i64>().ok())
                    .all(|index| puzzle != Puzzle::Quest || index.abs() < 1 << 30));
                Rules::readings().into_iter().for_each(|rules| {
                    assert_ne!(reference::solve(puzzle, &text, rules).unwrap(), "\n")
                });
                let passes = Vec::from_iter(
                    text.lines().filter_map(|row| row.split_once(" passes the ball to ")),
                );
                assert!(
                    passes.len() <= 20
                        && passes.iter().all(|(name, _)| name.len() <= 300
                            && !name.split(' ').any(|word| word.starts_with(char::is_lowercase)))
                );
            }
        }
    }
}
