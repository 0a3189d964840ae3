//! The solvers and the reference's audit must agree, on every form of input.

use crate::support::properties::in_memory;
use foxen::internal::reference::{check, Finding};
use foxen::internal::{readings, Random, Shape, SHAPES};
use foxen::Puzzle;
use foxen::Rules;
use std::io::Cursor;

fn finding(puzzle: Puzzle, rules: Rules, input: &[u8], answer: &[u8]) -> Finding {
    check(puzzle, rules, Cursor::new(input), answer).unwrap()
}

/// The solver's answer must pass, and must not once it is spoiled in any of several ways.
#[track_caller]
fn assert_checked(puzzle: Puzzle, input: &[u8]) {
    let rules = Rules::default();
    let mut answer = Vec::new();
    in_memory(puzzle, input, &mut answer, rules).unwrap();
    let finding = |answer| finding(puzzle, rules, input, answer);
    assert_eq!(finding(&answer), Finding::Right, "{}", input.escape_ascii());
    let mut changed = answer.clone();
    changed[answer.len().saturating_sub(2)] ^= 1;
    for spoiled in [&changed[..], &answer[..answer.len() - 1], &answer.repeat(2)] {
        assert_eq!(finding(spoiled), Finding::Wrong);
    }
}

#[test]
fn every_shape_is_checked() {
    SHAPES
        .iter()
        .for_each(|shape| assert_checked(shape.puzzle(), &shape.generate(300, 5)));
}

#[test]
fn untidy_inputs_are_checked() {
    assert_checked(
        Puzzle::Fox,
        b"Sample 1\n\n 03\r\n\trock \n\n FOX\r\npaPer\r\x1A",
    );
    assert_checked(Puzzle::Fox, b"9\nRock\nfoxen\nanything");
    assert_checked(
        Puzzle::Ball,
        b"Title\n2\n A  \xFF PASSES\tthe ball  To B\nB passes the ball to A  \xFF \r\nmore",
    );
    let name = "A Passes The Ball To B";
    assert_checked(
        Puzzle::Ball,
        format!("1\n{name} passes the ball to {name}").as_bytes(),
    );
    for input in [
        &b" a\t\xFF  \xC3\xA9 z\r\r\n\n put  \x80 +01\nSORT\nswap a z\r \nstop\nanything"[..],
        b"\n\nPut a 1\nPut b 1\nDelete -99999999999999999999999999999999999999999999\nStop",
        b"\nput a 1\nReplace b a\nStop\x1A",
        b"\nPut a b\nStop",
        b"\nStop",
    ] {
        assert_checked(Puzzle::Quest, input);
    }
}

/// The audit reads input in its own way, and must never blame foxen for what foxen accepts.
#[test]
fn whatever_the_solver_accepts_is_found_right() {
    let pieces =
        b" |\t|\n|\r|\r\n|\x1A|\x0B|\x0C|\xFF|\0|0|+|-|Sort\n|Foxen\n| PASSES the ball to ";
    let pieces = Vec::from_iter(pieces.split(|&byte| byte == b'|'));
    let mut random = Random::new(1);
    let mut accepted = 0;
    for seed in 0..6000 {
        let puzzle = random.pick(&Puzzle::ALL);
        let mut rules = random.pick(&readings());
        rules.skip_unknown = seed % 2 == 0;
        let mut input = Shape::find(puzzle, None)
            .unwrap()
            .generate(random.below(4), seed);
        for _ in 0..=random.index(3) {
            let gaps = (0..=input.len()).filter(|&at| {
                at == 0 || at == input.len() || input[at - 1] <= b' ' || input[at] <= b' '
            });
            let at = random.pick(&Vec::from_iter(gaps));
            input.splice(at..at, random.pick(&pieces).iter().copied());
        }
        let mut answer = Vec::new();
        if in_memory(puzzle, &input[..], &mut answer, rules).is_ok() {
            let found = finding(puzzle, rules, &input, &answer);
            assert_eq!(found, Finding::Right, "{rules}: {}", input.escape_ascii());
            accepted += 1;
        }
    }
    assert!(accepted > 600, "{accepted}");
}

#[test]
fn a_circle_that_is_not_reversed_is_wrong() {
    let rows = "A passes the ball to B\nB passes the ball to C\nC passes the ball to A\n";
    let input = format!("3\n{rows}");
    let found = finding(
        Puzzle::Ball,
        Rules::default(),
        input.as_bytes(),
        rows.as_bytes(),
    );
    assert_eq!(found, Finding::Wrong);
}
