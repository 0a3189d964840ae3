//! Tests that the trials are valid, and that the fixed ones tell the known mistakes apart.

use super::model::Model;
use super::{ball::Circle, fox::Game, quest::Quest, trial::Trial};
use crate::puzzle::Puzzle;
use crate::reference::mistaken::{self, mistake::Mistake};
use crate::workload::random::Random;
use crate::{reference, Rules};
use std::collections::HashSet;

fn fixed_trials<T: Trial>() -> Vec<T> {
    let topics = T::fixed().into_iter();
    topics.flat_map(|topic| topic.trials).collect()
}

fn fixed_answers<T: Trial>(puzzle: Puzzle, rules: Rules) -> Vec<String> {
    let answer = |trial: &T| reference::solve(puzzle, &trial.to_string(), rules).unwrap();
    fixed_trials::<T>().iter().map(answer).collect()
}

fn check_input(puzzle: Puzzle, input: &str) {
    for word in input.lines().flat_map(|line| line.split(' ')) {
        assert!(!word.is_empty());
        if let (Puzzle::Quest, Ok(index)) = (puzzle, word.parse::<i64>()) {
            assert!(index.abs() < 1 << 30);
        }
    }
    for rules in Rules::readings() {
        assert_ne!(reference::solve(puzzle, input, rules).unwrap(), "\n");
    }
}

/// Checks the fixed trials, some random ones, and a sample of what they may shrink to.
fn check_trials<T: Trial>(puzzle: Puzzle) {
    let mut trials = fixed_trials::<T>();
    assert!(trials.len() <= 35, "each costs Java up to half a second");
    let mut random = Random::new(1);
    trials.extend((0..60).map(|_| T::random(&mut random)));

    for trial in trials {
        assert!(trial.is_valid());
        check_input(puzzle, &trial.to_string());

        for simpler in trial.simpler().into_iter().step_by(13) {
            if simpler.is_valid() {
                check_input(puzzle, &simpler.to_string());
            }
        }
    }
}

#[test]
fn trials_keep_to_the_statements() {
    check_trials::<Game>(Puzzle::Fox);
    check_trials::<Circle>(Puzzle::Ball);
    check_trials::<Quest>(Puzzle::Quest);
}

/// Each printable character must be in an answer, so that a program that drops it fails.
/// A punctuation mark must also begin and end a word, since a program may only trim it.
fn check_characters<T: Trial>(puzzle: Puzzle) {
    let answers = fixed_answers::<T>(puzzle, Rules::default()).concat();
    let answers = answers.replace(" passes the ball to ", " ");
    let words = Vec::from_iter(answers.split_whitespace().filter(|word| word.len() > 1));

    for character in '!'..='~' {
        assert!(answers.contains(character), "{character}");
        if !character.is_alphanumeric() {
            let starts_a_word = words.iter().any(|word| word.starts_with(character));
            let ends_a_word = words.iter().any(|word| word.ends_with(character));
            assert!(starts_a_word && ends_a_word, "{character}");
        }
    }
}

#[test]
fn the_fixed_inputs_hold_every_printable_character() {
    check_characters::<Circle>(Puzzle::Ball);
    check_characters::<Quest>(Puzzle::Quest);
}

/// The mistakes that the fixed trials find in a solution that answers as `solve` does.
fn mistakes_found<T: Trial>(puzzle: Puzzle, solve: impl Fn(&str) -> String) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for topic in T::fixed() {
        let inputs = Vec::from_iter(topic.trials.iter().map(T::to_string));
        let outputs = Vec::from_iter(inputs.iter().map(|input| solve(input)));
        let agrees = |model: &Model| {
            let mut runs = inputs.iter().zip(&outputs);
            runs.all(|(input, output)| model.agrees_with(input, Some(output.as_bytes())))
        };

        if let Some(model) = Model::fit(puzzle, &Rules::readings(), &topic.suspects, agrees) {
            mistakes.extend(model.mistakes());
        }
    }
    mistakes
}

fn check_each_mistake<T: Trial>(puzzle: Puzzle) {
    for mistake in T::fixed().into_iter().flat_map(|topic| topic.suspects) {
        let solve = |input: &str| mistaken::solve(puzzle, input, Rules::default(), &[mistake]);
        assert_eq!(mistakes_found::<T>(puzzle, solve), [mistake]);
    }
}

#[test]
fn the_fixed_inputs_tell_each_mistake_from_every_other() {
    check_each_mistake::<Game>(Puzzle::Fox);
    check_each_mistake::<Circle>(Puzzle::Ball);
    check_each_mistake::<Quest>(Puzzle::Quest);
}

#[test]
fn the_fixed_inputs_tell_the_readings_apart_and_none_is_a_mistake() {
    let mut seen = HashSet::new();
    for rules in Rules::readings() {
        let is_new = seen.insert(fixed_answers::<Quest>(Puzzle::Quest, rules));
        assert!(is_new);

        let solve = |input: &str| reference::solve(Puzzle::Quest, input, rules).unwrap();
        assert_eq!(mistakes_found::<Quest>(Puzzle::Quest, solve), []);
    }
}

#[test]
fn a_fault_that_only_resembles_a_known_one_is_not_named() {
    let right = |puzzle, input: &str| mistaken::solve(puzzle, input, Rules::default(), &[]);

    let obeys_nothing = |input: &str| input.lines().next().unwrap().to_owned();
    let reverses = |input: &str| {
        let answer = right(Puzzle::Quest, input);
        Vec::from_iter(answer.trim().rsplit(' ')).join(" ")
    };
    assert_eq!(mistakes_found::<Quest>(Puzzle::Quest, obeys_nothing), []);
    assert_eq!(mistakes_found::<Quest>(Puzzle::Quest, reverses), []);

    let glues = |input: &str| {
        right(Puzzle::Ball, input)
            .replace("Mary Jo", "MaryJo")
            .replace("Tom Li", "TomLi")
    };
    let echoes = |input: &str| input.split_once('\n').unwrap().1.to_owned();
    assert_eq!(mistakes_found::<Circle>(Puzzle::Ball, glues), []);
    assert_eq!(mistakes_found::<Circle>(Puzzle::Ball, echoes), []);
}
