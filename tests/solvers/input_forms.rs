//! Untidy text, which every solver takes by itself.

use crate::support::{assert_contains, samples, workload};
use crate::{answer, error, warnings};
use foxen::Puzzle::{self, Ball, Fox, Quest};

const KEYWORDS: [&str; 10] = [
    "Rock",
    "Paper",
    "Scissors",
    "Fox",
    "passes the ball to",
    "Delete ",
    "Put ",
    "Swap ",
    "Replace ",
    "Stop",
];

fn with_keywords(input: &str, change: fn(&str) -> String) -> String {
    KEYWORDS.iter().fold(input.into(), |text: String, keyword| {
        text.replace(keyword, &change(keyword))
    })
}

pub(crate) const UNTIDY_FORMS: [fn(&str) -> String; 11] = [
    |text| text.replace('\n', "\r\n"),
    |text| {
        text.split_inclusive('\n')
            .zip(["\r\n", "\n", "\n"].iter().cycle())
            .map(|(line, end)| line.replace('\n', end))
            .collect()
    },
    |text| text.trim_end().into(),
    |text| format!("{text}\x1A"),
    |text| format!("{}\x1A", text.trim_end()),
    |text| format!("\u{FEFF}{text}"),
    |text| format!("\n \t\r\n{}", text.replace('\n', "\n\n  \n")),
    |text| format!(" \t{}", text.replace('\n', "\t \r\n ")),
    |text| with_keywords(text, str::to_lowercase),
    |text| with_keywords(text, str::to_uppercase),
    |text| {
        with_keywords(text, |keyword| {
            format!("\t{} ", keyword.replace(' ', " \t"))
        })
        .replace("Fox en", "Foxen")
    },
];

#[test]
fn untidy_text_gives_the_answer_of_the_clean_file() {
    for (puzzle, shape) in [(Fox, "random"), (Ball, "random"), (Quest, "sorts")] {
        let large = workload(puzzle, shape, 300);
        for (input, expected) in samples(puzzle)
            .into_iter()
            .chain([(large.clone(), answer(puzzle, &large))])
        {
            for (number, form) in UNTIDY_FORMS.iter().enumerate() {
                assert_eq!(answer(puzzle, &form(&input)), expected, "form {number}");
            }
        }
    }
}

#[test]
fn up_to_five_titles_are_skipped_with_a_warning() {
    for puzzle in [Fox, Ball] {
        let (input, expected) = &samples(puzzle)[0];
        assert_eq!(
            answer(puzzle, &format!("{}{input}", "Sample Input\n\n".repeat(5))),
            *expected
        );
        assert_eq!(
            warnings(puzzle, &format!("\nInput:\n{input}")),
            ["line 2: skipped the title \"Input:\" above the count"]
        );
        assert_contains(
            &error(puzzle, format!("{}{input}", "Title\n".repeat(6))),
            "line 6: expected a count of rows",
        );
        for line in ["1st case", "foxen", "A Passes The Ball To B"] {
            assert_contains(
                &error(puzzle, format!("{line}\n{input}")),
                "line 1: expected a count of rows",
            );
        }
        assert_eq!(
            error(puzzle, "Title\n"),
            "line 2: expected a count of rows, found the end of the input"
        );
    }
}

#[test]
fn forms_that_are_not_read_get_their_cause_named() {
    for puzzle in Puzzle::ALL {
        let (input, _) = &samples(puzzle)[0];
        for empty in ["", " \n\r\n", "\u{FEFF}", "\x1A"] {
            assert_contains(&error(puzzle, empty), "found an empty input");
        }
        assert_contains(&error(puzzle, input.replace('\n', " ")), "line breaks lost");
        assert_contains(
            &error(puzzle, input.replace('\n', "\r")),
            "old Mac line ends",
        );
        assert_contains(
            &error(puzzle, input.replace('\n', "\r").repeat(40_000)),
            "old Mac line ends",
        );
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_contains(
                &error(puzzle, Vec::from_iter(input.encode_utf16().flat_map(unit))),
                "UTF-16 with no byte-order mark",
            );
        }
    }
}

#[test]
fn what_was_found_is_escaped_and_cut_short() {
    assert!(error(Fox, b"1\nit's \x1B[2J\"\xFF\xC2\xA0\xC3\xA9\n")
        .ends_with(r#"found "it's \u{1b}[2J\"\xff\u{a0}é""#));
    let found = |length| {
        error(Fox, format!("1\n{}z\n", "é".repeat(length)))
            .split_once("found ")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(
        found(500),
        format!("\"{}...{}z\"", "é".repeat(44), "é".repeat(15))
    );
    assert_eq!(found(64), found(500));
    assert_eq!(found(63), format!("\"{}z\"", "é".repeat(63)));
}
