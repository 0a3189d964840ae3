//! Small valid inputs fed to a program until it fails, and the failure shrunk.

pub(crate) mod ball;
pub(crate) mod fox;
pub(crate) mod quest;

use super::process::{self, Limits, Program, Run, Stdin, Stdout};
use super::verdict::{Judgement, Verdict};
use super::workspace::Workspace;
use crate::harness::error::Result;
use crate::puzzle::Puzzle;
use crate::workload::random::Random;
use crate::{reference, Rules};
use std::collections::HashSet;
use std::fmt::Display;
use std::time::{Duration, Instant};

/// Only a guard against a runaway: the inputs are too small to test memory.
const MEMORY_GUARD: u64 = 1 << 30;
const SHRINK_TIME: Duration = Duration::from_secs(20);
const LEAST_SHRINK_LIMIT: Duration = Duration::from_millis(250);

/// An input that keeps to the puzzle's statement, and displays as its text.
pub(crate) trait Trial: Display + Clone {
    fn random(random: &mut Random) -> Self;

    /// Valid inputs like this one, the boldest simplification first.
    fn simpler(&self) -> Vec<Self>;
}

/// `len` items less one run, for runs of half, a quarter and so on down to single items.
fn runs_to_remove(len: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = std::iter::successors(Some(len.div_ceil(2).max(1)), |size| {
        (*size > 1).then(|| size.div_ceil(2))
    });
    sizes
        .flat_map(move |size| (0..len).step_by(size).map(move |start| start..len.min(start + size)))
}

fn without<T: Clone>(items: &[T], run: std::ops::Range<usize>) -> Vec<T> {
    [&items[..run.start], &items[run.end..]].concat()
}

pub(crate) struct Plan {
    pub puzzle: Puzzle,
    /// With none, a program may follow any one reading.
    pub rules: Option<Rules>,
    pub seed: u64,
    pub duration: Duration,
    /// For one run.
    pub time_limit: Duration,
}

pub(crate) struct Findings {
    pub tried: usize,
    /// The plainest reading that fits every accepted answer.
    pub reading: Rules,
    pub counterexample: Option<Counterexample>,
}

pub(crate) struct Counterexample {
    pub input: String,
    pub expected: String,
    pub actual: Vec<u8>,
    pub judgement: Judgement,
    /// The reading behind `expected`, where readings differ on this input.
    pub reading: Option<Rules>,
    /// A reading that gives `actual`, but that the program's other answers rule out.
    pub ruled_out: Option<Rules>,
}

struct Hunter<'a> {
    plan: &'a Plan,
    program: &'a Program,
    workspace: Workspace,
    /// The readings that the program may follow, and those that it still could be following.
    allowed: Vec<Rules>,
    plausible: Vec<Rules>,
    slowest_pass: Option<Duration>,
}

/// One run, and the allowed readings under which it was right.
struct Attempt {
    run: Run,
    fits: Vec<Rules>,
}

pub(crate) fn hunt(plan: &Plan, program: &Program) -> Result<Findings> {
    let allowed = match (plan.puzzle, plan.rules) {
        (Puzzle::Quest, None) => Rules::readings(),
        (_, rules) => vec![rules.unwrap_or_default()],
    };
    let (workspace, plausible) = (Workspace::new()?, allowed.clone());
    let mut hunter = Hunter { plan, program, workspace, allowed, plausible, slowest_pass: None };
    match plan.puzzle {
        Puzzle::Fox => hunter.search::<fox::Game>(),
        Puzzle::Ball => hunter.search::<ball::Passes>(),
        Puzzle::Quest => hunter.search::<quest::Quest>(),
    }
}

impl Hunter<'_> {
    fn search<T: Trial>(&mut self) -> Result<Findings> {
        let (start, mut random) = (Instant::now(), Random::new(self.plan.seed));
        let (mut tried, mut failure) = (0, None);
        let mut deadline = self.plan.duration;
        while tried == 0 || start.elapsed() < deadline {
            let trial = T::random(&mut random);
            let attempt = self.attempt(&trial, self.plan.time_limit)?;
            tried += 1;
            if attempt.fits.is_empty() {
                failure = Some((trial, attempt));
                break;
            }
            self.slowest_pass = self.slowest_pass.max(Some(attempt.run.usage.time));
            if fits_any(&attempt, &self.plausible) {
                self.plausible.retain(|reading| attempt.fits.contains(reading));
            } else if failure.is_none() {
                // An input that is wrong under every reading says more, so look a little longer.
                deadline = deadline.min(start.elapsed() + self.plan.duration / 4);
                failure = Some((trial, attempt));
            }
        }
        let counterexample =
            failure.map(|(trial, attempt)| self.shrink(trial, attempt)).transpose()?;
        Ok(Findings { tried, reading: self.plausible[0], counterexample })
    }

    fn expected(&self, input: &str, reading: Rules) -> String {
        reference::solve(self.plan.puzzle, input, reading).expect("trials are valid")
    }

    fn attempt(&self, trial: &impl Trial, time: Duration) -> Result<Attempt> {
        let input = trial.to_string();
        let path = self.workspace.save_input(input.as_bytes())?;
        let limits = Limits { time, memory: Some(MEMORY_GUARD) };
        let stdout = Stdout::Capture { expected: input.len() };
        let run = process::run(self.program, Stdin::File(&path), stdout, limits)?;
        let is_right = |&reading: &Rules| {
            Judgement::of(&run, Some(self.expected(&input, reading).as_bytes())).verdict
                == Verdict::AC
        };
        let fits = self.allowed.iter().copied().filter(is_right).collect();
        Ok(Attempt { run, fits })
    }

    fn shrink<T: Trial>(&self, found: T, first: Attempt) -> Result<Counterexample> {
        let readings = if first.fits.is_empty() { &self.allowed } else { &self.plausible };
        // Waiting out the whole limit for each step would take minutes.
        let timed_out = first.run.usage.ending == process::Exit::OutOfTime;
        let patience = self
            .slowest_pass
            .map_or(Duration::from_secs(1), |time| LEAST_SHRINK_LIMIT.max(time * 5));
        let limit =
            if timed_out { patience.min(self.plan.time_limit) } else { self.plan.time_limit };

        let (start, mut seen) = (Instant::now(), HashSet::new());
        let mut smallest = found.clone();
        'simpler: loop {
            let size = measure(smallest.to_string());
            for candidate in smallest.simpler() {
                let text = candidate.to_string();
                let is_new = start.elapsed() < SHRINK_TIME
                    && measure(text.clone()) < size
                    && seen.insert(text);
                if is_new && !fits_any(&self.attempt(&candidate, limit)?, readings) {
                    smallest = candidate;
                    continue 'simpler;
                }
            }
            break;
        }
        // What is reported has failed within the full limit.
        let last = self.attempt(&smallest, self.plan.time_limit)?;
        Ok(if fits_any(&last, readings) {
            self.describe(&found, first)
        } else {
            self.describe(&smallest, last)
        })
    }

    fn describe(&self, trial: &impl Trial, Attempt { run, fits }: Attempt) -> Counterexample {
        let (input, reading) = (trial.to_string(), self.plausible[0]);
        let expected = self.expected(&input, reading);
        let is_disputed =
            self.allowed.iter().any(|&other| self.expected(&input, other) != expected);
        Counterexample {
            judgement: Judgement::of(&run, Some(expected.as_bytes())),
            reading: is_disputed.then_some(reading),
            ruled_out: fits.first().copied(),
            actual: run.output,
            input,
            expected,
        }
    }
}

fn fits_any(attempt: &Attempt, readings: &[Rules]) -> bool {
    attempt.fits.iter().any(|reading| readings.contains(reading))
}

/// Falls with every step of shrinking, which therefore ends. Lower case counts as the plainest.
fn measure(text: String) -> impl Ord {
    let odd_characters = text.chars().filter(|letter| !letter.is_ascii_lowercase()).count();
    let letters = text.chars().filter(char::is_ascii_alphabetic).count();
    (text.lines().count(), text.len(), std::cmp::Reverse(letters), odd_characters, text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use super::{ball::Passes, fox::Game, quest::Quest};

    /// Random trials, and what they may shrink to.
    fn texts<T: Trial>() -> Vec<String> {
        let mut random = Random::new(1);
        let trials = (0..60).map(|_| T::random(&mut random));
        trials
            .flat_map(|trial| trial.simpler().into_iter().step_by(13).take(40).chain([trial]))
            .map(|trial| trial.to_string())
            .collect()
    }

    #[test]
    fn trials_keep_to_the_statements() {
        for (puzzle, texts) in [
            (Puzzle::Fox, texts::<Game>()),
            (Puzzle::Ball, texts::<Passes>()),
            (Puzzle::Quest, texts::<Quest>()),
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
