//! The cases that come with foxen: the published samples, the edges, and the largest inputs that
//! each statement allows. Their answers come from the reference solvers.

use super::case::{Case, Content};
use crate::harness::hunt::quest::Quest;
use crate::puzzle::Puzzle;
use crate::workload::random::Random;
use crate::workload::{Shape, DEFAULT_SEED};
use crate::{reference, Rules};

type Named = (&'static str, String);

macro_rules! samples {
    ($puzzle:literal: $($name:literal)*) => {
        vec![$(($name, include_str!(concat!("../../../data/samples/", $puzzle, "/", $name, ".in")).to_owned())),*]
    };
}

const MAX_MOVES: u64 = 1_000_000;
const MAX_PEOPLE: u64 = 20;
/// quest's statement has no limit. A plain vector takes milliseconds at this size.
const QUEST_SIZE: usize = 2000;

/// With no `rules`, only the cases that every reading answers alike.
pub(crate) fn cases(puzzle: Puzzle, rules: Option<Rules>) -> Vec<Case> {
    let inputs = match puzzle {
        Puzzle::Fox => fox(),
        Puzzle::Ball => ball(),
        Puzzle::Quest => quest(),
    };
    let others = if puzzle == Puzzle::Quest && rules.is_none() {
        Rules::readings()
    } else {
        Vec::new()
    };
    let case = |(name, input): Named| {
        let answer =
            |rules| reference::solve(puzzle, &input, rules).expect("built-in cases are valid");
        let expected = answer(rules.unwrap_or_default());
        let is_agreed = others.iter().all(|&other| answer(other) == expected);
        is_agreed.then(|| Case {
            name: name.into(),
            content: Content::Text {
                input,
                answer: expected,
            },
        })
    };
    inputs.into_iter().filter_map(case).collect()
}

fn generated(puzzle: Puzzle, shape: &str, lines: u64) -> String {
    let shape = Shape::find(puzzle, Some(shape)).expect("the shape exists");
    String::from_utf8(shape.generate(lines, DEFAULT_SEED)).expect("workloads are ASCII")
}

fn fox() -> Vec<Named> {
    let game = |moves: &str| {
        format!(
            "{}\n{}\n",
            moves.split(' ').count(),
            moves.replace(' ', "\n")
        )
    };
    let mut cases = samples!("fox": "sample");
    cases.extend([
        ("one-move", game("Rock")),
        ("every-move", game("Rock Paper Scissors Fox")),
        ("only-foxen", game("Foxen")),
        ("foxen-first", game("Foxen Rock Fox")),
        ("foxen-last", game("Fox Paper Foxen")),
        ("foxen-twice", game("Scissors Foxen Rock Foxen Paper")),
        (
            "largest-random",
            generated(Puzzle::Fox, "random", MAX_MOVES),
        ),
        (
            "largest-early-foxen",
            generated(Puzzle::Fox, "early", MAX_MOVES),
        ),
        (
            "largest-input",
            format!("{MAX_MOVES}\n{}", "Scissors\n".repeat(MAX_MOVES as usize)),
        ),
        (
            "largest-output",
            format!("{MAX_MOVES}\n{}", "Paper\n".repeat(MAX_MOVES as usize)),
        ),
    ]);
    cases
}

fn ball() -> Vec<Named> {
    let circle = |names: &[&str]| {
        let row = |at: usize| {
            format!(
                "{} passes the ball to {}\n",
                names[at],
                names[(at + 1) % names.len()]
            )
        };
        format!(
            "{}\n{}",
            names.len(),
            String::from_iter((0..names.len()).rev().map(row))
        )
    };
    let mut cases = samples!("ball": "no-friends" "two-friends" "three-friends" "four-friends" "ninjas"
        "weird-characters" "long-name" "huge-random");
    cases.extend([
        (
            "names-within-names",
            circle(&["Ann", "Ann Marie", "Marie", "Anna", "Marie Ann"]),
        ),
        ("names-differ-in-case", circle(&["McCoy", "Mccoy", "MCCOY"])),
        ("names-like-numbers", circle(&["1", "01", "1 0", "10"])),
        (
            "names-like-the-phrase",
            circle(&["Passes The Ball To", "Compasses", "Otto", "The Ball"]),
        ),
        (
            "largest-circle",
            generated(Puzzle::Ball, "random", MAX_PEOPLE),
        ),
        ("largest-names", generated(Puzzle::Ball, "long", MAX_PEOPLE)),
        (
            "largest-shared-prefix",
            generated(Puzzle::Ball, "prefix", MAX_PEOPLE),
        ),
    ]);
    cases
}

fn quest() -> Vec<Named> {
    let play = |lines: &str| format!("{}\nStop\n", lines.replace("; ", "\n"));
    let large = |vocabulary| {
        Quest::plain(&mut Random::new(DEFAULT_SEED), QUEST_SIZE, vocabulary).to_string()
    };
    let mut cases = samples!("quest": "example-1" "example-2");
    cases.extend([
        ("no-commands", play("alone")),
        ("put-first", play("a b c; Put x 1")),
        ("put-after-last", play("a b c; Put x 4")),
        (
            "put-out-of-range",
            play("a b c; Put x 0; Put y 5; Put z -1; Put w 1000000000"),
        ),
        ("put-at-length", play("a b c; Put x 3")),
        ("delete-last", play("a b c; Delete 1")),
        (
            "delete-out-of-range",
            play("a b c; Delete 2; Delete -2; Delete 1000000000"),
        ),
        ("delete-a-later-copy", play("a b a c; Delete 1")),
        ("delete-first", play("a b c; Delete -1")),
        ("swap-first-copies", play("a b a b c; Swap b a")),
        (
            "swap-absent-or-same",
            play("a b c; Swap a x; Swap x c; Swap b b"),
        ),
        ("replace-first-copy", play("a b c b; Replace x b")),
        ("replace-absent", play("ab b; Replace b a; Replace x B")),
        ("sort-descending", play("pear apple pears fig apple; Sort")),
        (
            "sort-then-edit",
            play("b c a; Sort; Put d 2; Swap a c; Sort; Delete 0"),
        ),
        (
            "sort-mixed-case",
            play("apple Cherry banana Apple quest! 7; Sort"),
        ),
        (
            "punctuation",
            play("a, a a. b; Swap a, b; Replace it's a.; Put (x-y) 1; Put \"z\"?!: 2"),
        ),
        (
            "words-like-numbers",
            play("1.0 01 1e1 -1 10 1; Swap 1 10; Replace 007 -1; Put 0 1"),
        ),
        ("sort-numbers-as-words", play("10 9 100 09 2; Sort")),
        ("large-distinct", large(1_000_000)),
        ("large-repeats", large(8)),
    ]);
    cases
}
