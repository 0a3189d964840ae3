//! The arithmetic behind verdicts and gates.

use foxen::harness::bench::statistics::{spread, Estimate};
use foxen::harness::compare::{compare, Comparison};

fn difference(expected: &str, actual: &str) -> String {
    let Comparison::Different(found) = compare(expected.as_bytes(), actual.as_bytes()) else {
        panic!("accepted")
    };
    format!("{}:{} {} {}", found.line, found.token, found.expected, found.actual)
}

#[test]
fn whitespace_counts_only_as_a_line_break_or_not() {
    assert_eq!(compare(b"a b\nc\n", b"a b\nc\n"), Comparison::Identical);
    for actual in ["a b\nc", "\n a\t b \r\n\n c\n\n", "a\x0Bb\rc"] {
        assert_eq!(compare(b"a b\nc\n", actual.as_bytes()), Comparison::OnlyWhitespaceDiffers);
    }
    assert_eq!(difference("a b\nc\n", "a b c\n"), r#"1:3 "a b\n" "a b c\n""#);
    assert_eq!(difference("a b\n", "a\nb\n"), r#"1:2 "a b\n" "a\n""#);
    assert_eq!(difference("a\nb\n", "a\nB\n"), r#"2:1 "b\n" "B\n""#);
    assert_eq!(difference("a\nb\n", "a\n"), r#"2:1 "b\n" the end of the output"#);
    assert_eq!(difference("", "\n\u{FEFF}a"), r#"2:1 the end of the output "\u{feff}a""#);
}

#[test]
fn a_long_line_is_shown_around_the_difference() {
    let line = |word: &str| format!("{0}{word} {0}\n", "é ".repeat(500));
    let found = difference(&line("right"), &line("wrong"));
    assert!(
        found.starts_with("1:501 ...\"")
            && found.contains("é right é")
            && found.contains("é wrong é")
    );
    assert!(found.len() < 220 && !found.contains("\\x"));
}

#[test]
fn the_interval_is_that_of_the_sign_test() {
    let interval = |count: u32| {
        Estimate::of(&Vec::from_iter((1..=count).rev().map(f64::from)))
            .map(|found| (found.low, found.median, found.high))
    };
    assert_eq!(interval(0), None);
    assert_eq!(interval(1), Some((1.0, 1.0, 1.0)));
    assert_eq!(interval(9), Some((1.0, 5.0, 9.0)));
    assert_eq!(interval(20), Some((4.0, 10.5, 17.0)));
    assert_eq!(interval(100), Some((37.0, 50.5, 64.0)));
    assert_eq!(spread(&[8.0, 9.0, 10.0, 11.0, 50.0]), Some(0.1));
}

#[test]
fn pairing_cancels_noise_that_both_runs_share() {
    let (slow, fast) = ([2.0, 8.0, 4.0], [1.0, 4.0, 2.0]);
    assert_eq!(
        Estimate::paired_ratio(&slow, &fast),
        Some(Estimate { median: 2.0, low: 2.0, high: 2.0 })
    );
    assert_eq!(
        Estimate::unpaired_ratio(&slow, &fast),
        Some(Estimate { median: 2.0, low: 0.5, high: 8.0 })
    );
}
