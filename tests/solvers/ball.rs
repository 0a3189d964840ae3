//! ball's answers, errors and warnings.

use crate::support::properties::{assert_matches_reference, solved};
use crate::support::{assert_contains, workload};
use crate::{answer, error, warnings};
use foxen::internal::Random;
use foxen::Puzzle::Ball;
use foxen::Rules;

/// `A>B` stands for a pass, and `;` for a line end.
pub(crate) fn rows(short: &str) -> String {
    short
        .replace('>', " passes the ball to ")
        .replace(';', "\n")
}

/// The rows of several circles. The lengths of the names lie on both sides of 16, 32 and 255 bytes,
/// where the way of comparing, copying or storing a name changes.
pub(crate) fn permutation(random: &mut Random, size: usize) -> Vec<String> {
    let names = Vec::from_iter((0..size).map(|person| name_of(random, person)));
    let mut receivers = names.clone();
    random.shuffle(&mut receivers);
    names
        .iter()
        .zip(receivers)
        .map(|(from, to)| format!("{from} passes the ball to {to}\n"))
        .collect()
}

/// The number of the `person`, with padding after it, before it or around it.
fn name_of(random: &mut Random, person: usize) -> String {
    let padding = random.pick(&[
        0, 0, 1, 3, 7, 8, 13, 14, 15, 16, 17, 31, 32, 33, 253, 254, 255,
    ]);
    match random.below(3) {
        0 => format!("{person}{}", "n".repeat(padding)),
        1 => format!("{}{person}", "N".repeat(padding)),
        _ => format!("{0}{person}{0}", "é".repeat(padding / 4)),
    }
}

#[test]
fn random_permutations_match_the_reference() {
    let mut random = Random::new(1);
    for size in (0..40).chain([255, 256, 257, 3000, 12_000]) {
        assert_matches_reference(
            Ball,
            &format!("{size}\n{}", permutation(&mut random, size).concat()),
            Rules::default(),
        );
    }
    for (shape, lines) in [("random", 40_000), ("long", 500), ("prefix", 500)] {
        assert_matches_reference(Ball, &workload(Ball, shape, lines), Rules::default());
    }
}

#[test]
fn what_is_no_permutation_names_the_person_and_the_line() {
    let cases = [
        ("3;A>B;;B>C;A>A;", "line 5: expected everyone to pass once, but \"A\" passes the ball twice"),
        ("3;A>B;B>C;C>B;", "line 4: expected everyone to receive once, but \"B\" receives the ball twice"),
        ("2;A>B;A>B;", "line 3: expected everyone to pass once, but \"A\" passes the ball twice"),
        (
            "4;;A>B;;;B>A;C>D;;E>F;",
            "line 7: expected everyone to pass once, but \"D\" receives the ball and never passes it",
        ),
        (
            "3;A>B;B>A;;;C>D;",
            "line 6: expected everyone to pass once, but \"D\" receives the ball and never passes it",
        ),
        ("3;A>B;A>C;nonsense;", "line 3: expected everyone to pass once, but \"A\" passes the ball twice"),
        ("3;A>B;B>A;", "line 4: expected 3 rows, found the end of the input after 2"),
        ("18446744073709551615;A>A;", "line 3: expected 18446744073709551615 rows, found the end of the input after 1"),
    ];
    for (input, message) in cases {
        assert_eq!(error(Ball, rows(input)), message);
    }
}

#[test]
fn a_row_needs_two_names_and_one_phrase() {
    for row in [
        "A passes the ball to",
        "passes the ball to B",
        "A passes the ball toB",
        "Apasses the ball to B",
        "A passes a ball to B",
    ] {
        assert_eq!(
            error(Ball, format!("1\n{row}\n")),
            format!("line 2: expected one \"A passes the ball to B\", found \"{row}\"")
        );
    }
    for input in [
        "2;A>B B>A;",
        "2;A passes the  ball to B B>A;",
        "1;A>passes the ball to B;",
        "2 A>B B>A;",
    ] {
        assert_contains(&error(Ball, rows(input)), "line breaks lost");
    }
    assert_contains(
        &error(Ball, rows("A>A;")),
        "line 1: expected a count of rows",
    );
}

#[test]
fn the_lower_case_phrase_is_the_separator() {
    let name = "X Passes The Ball To Y";
    let input = format!("2\n{name} passes the ball to Z\nZ  passes\tthe ball to {name}\n");
    assert_eq!(
        answer(Ball, &input),
        rows(&format!("2;{name}>Z;Z>{name};"))[2..]
    );
    assert_eq!(
        answer(Ball, "1\nA  b PASSES the Ball to A  b\n"),
        rows("A  b>A  b;")
    );
    assert_eq!(
        answer(
            Ball,
            &rows("1;he passes the compasses>he passes the compasses;")
        )
        .matches("compasses")
        .count(),
        2
    );
    assert_contains(
        &error(Ball, rows("1;passes the ball to A>B;")),
        "\"B\" receives the ball and never",
    );
    assert_contains(
        &error(Ball, rows("1;A>B passes the ball to;")),
        "\"B passes the ball to\" receives",
    );
}

#[test]
fn names_are_compared_whole_and_printed_as_read() {
    assert_contains(&error(Ball, rows("1;A B>A  B;")), "never passes");
    assert_contains(&error(Ball, rows("1;Ann>ann;")), "never passes");
    let input = b"1\n\xFF\xA0\x0B passes the ball to \xFF\xA0\x0B\n";
    assert_eq!(
        solved(Ball, &input[..], Rules::default()),
        (input[2..].to_vec(), None)
    );
}

#[test]
fn rows_after_the_count_are_ignored_with_a_warning() {
    assert_eq!(answer(Ball, &rows("1;A>A;B>C;")), rows("A>A;"));
    assert_eq!(
        warnings(Ball, &rows("1;A>A;; ;B>C;")),
        ["line 5: more rows than the count of 1; the rest were ignored"]
    );
    assert!(warnings(Ball, &rows("1;A>A;\r; \t;\x1A")).is_empty());
}
