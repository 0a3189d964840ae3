//! The cases that come with foxen: the published samples, the edge cases, and the largest inputs
//! that each statement allows. Their answers come from the reference solvers.

use super::case::Case;
use crate::harness::hunt::quest::Quest;
use crate::puzzle::Puzzle;
use crate::workload::random::Random;
use crate::workload::{Shape, DEFAULT_SEED};
use crate::{reference, Rules};

/// The name of a case, and its input.
type NamedInput = (&'static str, String);

/// The limits in the statements of fox and ball.
const MAX_MOVES: u64 = 1_000_000;
const MAX_PEOPLE: u64 = 20;
/// quest's statement has no limit. A plain vector takes milliseconds at this size.
const QUEST_SIZE: usize = 2000;
/// Words drawn from the first are nearly all distinct, and those from the second repeat often.
const LARGE_VOCABULARY: u64 = 1_000_000;
const SMALL_VOCABULARY: u64 = 8;

/// The published sample `data/samples/PUZZLE/NAME.in`, as a `NamedInput`.
macro_rules! sample {
    ($puzzle:literal, $name:literal) => {{
        let text = include_str!(concat!(
            "../../../data/samples/",
            $puzzle,
            "/",
            $name,
            ".in"
        ));
        ($name, text.to_owned())
    }};
}

/// With no `rules`, gives only the cases that every reading of the statement answers alike.
pub(crate) fn cases(puzzle: Puzzle, rules: Option<Rules>) -> Vec<Case> {
    let inputs = match puzzle {
        Puzzle::Fox => fox_inputs(),
        Puzzle::Ball => ball_inputs(),
        Puzzle::Quest => quest_inputs(),
    };
    let readings_to_agree = match (puzzle, rules) {
        (Puzzle::Quest, None) => Rules::readings(),
        _ => Vec::new(),
    };

    let mut cases = Vec::new();
    for (name, input) in inputs {
        let answer = solved(puzzle, &input, rules.unwrap_or_default());
        let agrees = |&reading: &Rules| solved(puzzle, &input, reading) == answer;
        if readings_to_agree.iter().all(agrees) {
            cases.push(Case::built_in(name, input, answer));
        }
    }
    cases
}

fn solved(puzzle: Puzzle, input: &str, rules: Rules) -> String {
    reference::solve(puzzle, input, rules).expect("built-in cases are valid")
}

fn generated(puzzle: Puzzle, shape: &str, lines: u64) -> String {
    let shape = Shape::find(puzzle, Some(shape)).expect("the shape exists");
    String::from_utf8(shape.generate(lines, DEFAULT_SEED)).expect("workloads are ASCII")
}

fn fox_inputs() -> Vec<NamedInput> {
    let largest = |shape| generated(Puzzle::Fox, shape, MAX_MOVES);
    vec![
        sample!("fox", "sample"),
        ("one-move", game("Rock")),
        ("every-move", game("Rock Paper Scissors Fox")),
        ("only-foxen", game("Foxen")),
        ("foxen-first", game("Foxen Rock Fox")),
        ("foxen-last", game("Fox Paper Foxen")),
        ("foxen-twice", game("Scissors Foxen Rock Foxen Paper")),
        ("largest-random", largest("random")),
        ("largest-early-foxen", largest("early")),
        ("largest-input", longest_game_of("Scissors")),
        ("largest-output", longest_game_of("Paper")),
    ]
}

/// A fox input, from moves that have spaces between them.
fn game(moves: &str) -> String {
    let count = moves.split(' ').count();
    let lines = moves.replace(' ', "\n");
    format!("{count}\n{lines}\n")
}

fn longest_game_of(only_move: &str) -> String {
    let lines = format!("{only_move}\n").repeat(MAX_MOVES as usize);
    format!("{MAX_MOVES}\n{lines}")
}

fn ball_inputs() -> Vec<NamedInput> {
    let largest = |shape| generated(Puzzle::Ball, shape, MAX_PEOPLE);
    vec![
        sample!("ball", "no-friends"),
        sample!("ball", "two-friends"),
        sample!("ball", "three-friends"),
        sample!("ball", "four-friends"),
        sample!("ball", "ninjas"),
        sample!("ball", "weird-characters"),
        sample!("ball", "long-name"),
        sample!("ball", "huge-random"),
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
        ("largest-circle", largest("random")),
        ("largest-names", largest("long")),
        ("largest-shared-prefix", largest("prefix")),
    ]
}

/// A ball input in which each person passes to the next. The last pass is listed first.
fn circle(names: &[&str]) -> String {
    let mut input = format!("{}\n", names.len());
    for (at, passer) in names.iter().enumerate().rev() {
        let receiver = names[(at + 1) % names.len()];
        input += &format!("{passer} passes the ball to {receiver}\n");
    }
    input
}

/// Names and inputs. In an input, `; ` stands for a line break, and the final `Stop` is left out.
const SMALL_QUESTS: &[(&str, &str)] = &[
    ("no-commands", "alone"),
    ("put-first", "a b c; Put x 1"),
    ("put-after-last", "a b c; Put x 4"),
    (
        "put-out-of-range",
        "a b c; Put x 0; Put y 5; Put z -1; Put w 1000000000",
    ),
    ("put-at-length", "a b c; Put x 3"),
    ("delete-last", "a b c; Delete 1"),
    (
        "delete-out-of-range",
        "a b c; Delete 2; Delete -2; Delete 1000000000",
    ),
    ("delete-a-later-copy", "a b a c; Delete 1"),
    ("delete-first", "a b c; Delete -1"),
    ("swap-first-copies", "a b a b c; Swap b a"),
    ("swap-absent-or-same", "a b c; Swap a x; Swap x c; Swap b b"),
    ("replace-first-copy", "a b c b; Replace x b"),
    ("replace-absent", "ab b; Replace b a; Replace x B"),
    ("sort-descending", "pear apple pears fig apple; Sort"),
    (
        "sort-then-edit",
        "b c a; Sort; Put d 2; Swap a c; Sort; Delete 0",
    ),
    (
        "sort-mixed-case",
        "apple Cherry banana Apple quest! 7; Sort",
    ),
    (
        "punctuation",
        "a, a a. b; Swap a, b; Replace it's a.; Put (x-y) 1; Put \"z\"?!: 2",
    ),
    (
        "words-like-numbers",
        "1.0 01 1e1 -1 10 1; Swap 1 10; Replace 007 -1; Put 0 1",
    ),
    ("sort-numbers-as-words", "10 9 100 09 2; Sort"),
];

fn quest_inputs() -> Vec<NamedInput> {
    let mut inputs = vec![sample!("quest", "example-1"), sample!("quest", "example-2")];
    for &(name, lines) in SMALL_QUESTS {
        let lines = lines.replace("; ", "\n");
        inputs.push((name, format!("{lines}\nStop\n")));
    }
    inputs.push(("large-distinct", large_quest(LARGE_VOCABULARY)));
    inputs.push(("large-repeats", large_quest(SMALL_VOCABULARY)));
    inputs
}

fn large_quest(vocabulary: u64) -> String {
    let mut random = Random::new(DEFAULT_SEED);
    Quest::plain(&mut random, QUEST_SIZE, vocabulary).to_string()
}
