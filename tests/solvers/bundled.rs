//! The programs that `foxen bundle` prints, against the reference and the library.

#[path = "../../src/bundle/programs/ball.rs"]
#[allow(dead_code)]
mod ball;
#[path = "../../src/bundle/programs/fox.rs"]
#[allow(dead_code, clippy::duplicate_mod)]
mod fox;

use crate::ball::{permutation, rows};
use crate::input_forms::UNTIDY_FORMS;
use crate::support::properties::{solved, Cut};
use crate::support::{assert_contains, samples, workload};
use foxen::internal::{readings, reference, Random, Shape, SHAPES};
use foxen::Puzzle::{self, Ball, Fox, Quest};
use foxen::Rules;
use std::io::{self, ErrorKind, Read};

fn run(puzzle: Puzzle, input: impl Read, rules: Rules) -> io::Result<Vec<u8>> {
    let mut answer = Vec::new();
    match puzzle {
        Fox => fox::solve(input, &mut answer)?,
        Ball => ball::solve(input, &mut answer)?,
        Quest => answer = reference::solve_as_bundle(input, rules)?,
    }
    Ok(answer)
}

/// The answer, or none for invalid input.
fn answer(puzzle: Puzzle, input: impl AsRef<[u8]>, rules: Rules) -> Option<Vec<u8>> {
    let input = Cut::new(input.as_ref(), &[1, 0, 7, 5000]);
    let outcome = run(puzzle, input, rules);
    outcome
        .inspect_err(|error| assert_eq!(error.kind(), ErrorKind::InvalidData))
        .ok()
}

fn error(puzzle: Puzzle, input: impl Read) -> String {
    let error = run(puzzle, input, Rules::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData);
    error.to_string()
}

#[track_caller]
fn assert_matches_reference(puzzle: Puzzle, input: &str, rules: Rules) {
    let expected = reference::solve(puzzle, input, rules).map(String::into_bytes);
    assert!(
        answer(puzzle, input, rules) == expected,
        "{rules}: {input:.2000}"
    );
}

#[test]
fn the_published_cases_are_solved_in_every_untidy_form() {
    for puzzle in Puzzle::ALL {
        for (input, expected) in samples(puzzle) {
            let untidy = UNTIDY_FORMS.map(|form| form(&input));
            for form in untidy.iter().chain([&input]) {
                let found = answer(puzzle, form, Rules::default());
                assert_eq!(found.as_deref(), Some(expected.as_bytes()), "{form:?}");
            }
        }
    }
}

#[test]
fn every_shape_matches_the_reference_under_every_reading() {
    for shape in SHAPES {
        let puzzle = shape.puzzle();
        let reading_count = if puzzle == Quest { readings().len() } else { 1 };
        for lines in [1, 2, 30, 500] {
            let input = workload(puzzle, shape.name(), lines);
            for &rules in &readings()[..reading_count] {
                assert_matches_reference(puzzle, &input, rules);
            }
        }
    }
}

#[test]
fn random_circles_match_the_reference() {
    let mut random = Random::new(1);
    for size in (0..40).chain([3000]) {
        let input = format!("{size}\n{}", permutation(&mut random, size).concat());
        assert_matches_reference(Ball, &input, Rules::default());
    }
}

#[test]
fn random_passes_are_refused_unless_they_form_circles() {
    let mut random = Random::new(2);
    let mut accepted = 0;
    for _ in 0..3000 {
        let count = 1 + random.index(3);
        let mut name = || random.pick(&["A", "B", "C"]);
        let passes = Vec::from_iter((0..count).map(|_| format!("{}>{};", name(), name())));
        let input = rows(&format!("{count};{}", passes.concat()));

        let (written, error) = solved(Ball, input.as_bytes(), Rules::default());
        accepted += usize::from(error.is_none());
        assert_eq!(
            answer(Ball, &input, Rules::default()),
            error.is_none().then_some(written)
        );
    }
    assert!((300..2700).contains(&accepted), "{accepted}");
}

#[test]
fn any_byte_sorts_as_in_the_library() {
    let mut random = Random::new(3);
    let bytes = Vec::from_iter((0..=u8::MAX).filter(|byte| !b" \t\r\n".contains(byte)));
    let mut words = Vec::from_iter(bytes.iter().map(|&byte| vec![byte]));
    // These tie on their first 16 bytes, or differ only in case or in NULs at their ends.
    for length in [0, 1, 14, 15, 16].repeat(60) {
        let end = (0..=random.index(3)).map(|_| random.pick(b"aAb_\0\xFF"));
        words.push(b"a".repeat(length).into_iter().chain(end).collect());
    }
    random.shuffle(&mut words);
    let input = [&words.join(&b' ')[..], b"\nSort\nStop\n"].concat();

    for &rules in &readings()[..2] {
        assert_eq!(
            answer(Quest, &input, rules),
            Some(solved(Quest, &input[..], rules).0)
        );
    }
}

#[test]
fn damaged_inputs_fare_as_in_the_library() {
    let pieces = b" |\t|\n|\r|\r\n|\x1A|\x0C|\xFF|\0|\xEF\xBB\xBF|0|+|-|99999999999|Sort\n|Stop\n|\
                   put a 1\n|Put a 1\n|Foxen\n| PASSES the ball to | passes  the\tball to ";
    let pieces = Vec::from_iter(pieces.split(|&byte| byte == b'|'));
    let mut random = Random::new(4);
    let mut accepted = 0;

    for seed in 0..20_000 {
        let puzzle = random.pick(&Puzzle::ALL);
        let mut rules = random.pick(&readings());
        rules.skip_unknown = true;
        let mut input = Shape::find(puzzle, None)
            .unwrap()
            .generate(random.below(4), seed);
        // The two differ on what can be a title, so the count stays as it is.
        let start = if puzzle == Quest { 0 } else { 2 };
        for _ in 0..=random.index(3) {
            let is_gap = |&at: &usize| {
                input[at.saturating_sub(1)..]
                    .iter()
                    .take(2)
                    .any(|&byte| byte <= b' ')
            };
            let gaps = (start..input.len())
                .filter(is_gap)
                .chain([start, input.len()]);
            let at = random.pick(&Vec::from_iter(gaps));
            input.splice(at..at, random.pick(&pieces).iter().copied());
        }

        let (written, error) = solved(puzzle, &input[..], rules);
        accepted += usize::from(error.is_none());
        let expected = error.is_none().then_some(written);
        assert_eq!(
            answer(puzzle, &input, rules),
            expected,
            "{}",
            input.escape_ascii()
        );
    }
    assert!((2000..18_000).contains(&accepted), "{accepted}");
}

#[test]
fn five_titles_are_skipped_but_no_row_is_one() {
    for (puzzle, row) in [(Fox, "foxen"), (Ball, "A Passes The Ball To B")] {
        let (input, expected) = samples(puzzle).remove(0);
        let titled = "Sample Input\n\n".repeat(5) + &input;
        assert_eq!(
            answer(puzzle, &titled, Rules::default()),
            Some(expected.into_bytes())
        );

        for (above, line) in [
            ("Title\n".repeat(6), 6),
            (format!("{row}\n"), 1),
            ("1st\n".into(), 1),
            ("Title\n".repeat(5) + "+", 6),
            ("Ti\0tle\n".into(), 1),
            ("Ti\rtle\n".into(), 1),
        ] {
            let error = error(puzzle, (above + &input).as_bytes());
            assert_contains(&error, &format!("line {line}: expected a count of rows"));
        }
    }
}

#[test]
fn a_blank_line_is_the_list_only_above_an_exact_command() {
    for (input, expected) in [
        ("Put a 1\nStop\n", "Put a 1\n"),
        ("\n \nput a 1\nStop\n", "put a 1\n"),
        ("\nPut a b\nStop\n", "Put a b\n"),
        ("\n Put a 1\nStop\n", "a\n"),
        ("\nDelete 99999999999999999999\nStop\n", "\n"),
        ("\nStop", "\n"),
    ] {
        assert_eq!(
            answer(Quest, input, Rules::default()),
            Some(expected.into()),
            "{input:?}"
        );
    }
}

#[test]
fn messages_are_short_and_escaped() {
    let message = error(Fox, format!("1\n\x1B{}", "x".repeat(999)).as_bytes());
    let found = format!("found \"\\u{{1b}}{}\"", "x".repeat(59));
    assert_eq!(
        message,
        format!("line 2: expected Rock, Paper, Scissors, Fox or Foxen, {found}")
    );

    let message = error(Ball, rows("2;A>A;A>A").as_bytes());
    assert_eq!(message, "expected \"A\" to pass once and receive once");
    let message = error(Quest, &b"a b\nSort\n"[..]);
    assert_eq!(message, "line 3: expected Stop, found the end of the input");
}

#[test]
fn a_line_has_at_most_one_mebibyte_unless_it_is_in_a_quest() {
    let padded = |length: usize| format!("1\nRock{}\r\n", " ".repeat(length - 4));
    assert_eq!(
        answer(Fox, padded(1 << 20), Rules::default()),
        Some("Paper\n".into())
    );
    assert_contains(
        &error(Fox, padded((1 << 20) + 1).as_bytes()),
        "at most 1048576 bytes",
    );
    assert_contains(
        &error(Ball, io::repeat(b'x')),
        "line 1: expected at most 1048576 bytes",
    );

    let list = "word ".repeat(1 << 18) + "last\n";
    assert_eq!(
        answer(Quest, list.clone() + "Stop", Rules::default()),
        Some(list.into())
    );
}

#[test]
fn nothing_is_read_after_the_last_line_that_counts() {
    for (puzzle, input, expected) in [
        (Fox, "18446744073709551615\nFox\nFoxen\n", "Foxen\n"),
        (Fox, "1\nRock\n", "Paper\n"),
        (
            Ball,
            "1\nA passes the ball to A\n",
            "A passes the ball to A\n",
        ),
        (Quest, "a\nStop\n", "a\n"),
    ] {
        let mut rest = &b"more"[..];
        let found = run(puzzle, input.as_bytes().chain(&mut rest), Rules::default());
        assert_eq!(found.unwrap(), expected.as_bytes());
        assert_eq!(rest, b"more");
    }
}
