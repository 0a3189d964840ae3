//! fox's answers and errors, on each kernel.

use crate::support::properties::{assert_matches_reference, fox_with, Kernel};
use crate::support::{assert_contains, workload};
use crate::{answer, error, warnings};
use foxen::internal::reference;
use foxen::Puzzle::Fox;
use foxen::Rules;

fn kernels() -> [Kernel; 2] {
    [Kernel::Portable, Kernel::Fastest]
}

fn expected(input: &str) -> Vec<u8> {
    reference::solve(Fox, input, Rules::default())
        .unwrap()
        .into_bytes()
}

/// A game of 120 moves with move number `at` replaced by `line`, and the answers before that one.
/// It is long enough for the AVX2 kernel to take a dozen blocks of 64 bytes.
fn game_with(end: &str, at: usize, line: &str) -> (String, Vec<u8>) {
    let clean = workload(Fox, "random", 120);
    let mut lines = Vec::from_iter(clean.lines());
    let before = expected(&format!("{}\n{}\n", at - 1, lines[1..at].join("\n")));
    lines[at] = line;
    (lines.join(end) + end, before)
}

#[test]
fn each_kernel_answers_games_of_many_buffers() {
    for shape in ["random", "crlf", "early", "untidy"] {
        let input = workload(Fox, shape, 60_000);
        for kernel in kernels() {
            assert!(fox_with(kernel, input.as_bytes()) == (expected(&input), None));
        }
    }
    for played in ["Rock\n", "Paper\n", "Scissors\r\n", "Fox\n"] {
        assert_matches_reference(
            Fox,
            &format!("70000\n{}", played.repeat(70_000)),
            Rules::default(),
        );
    }
}

#[test]
fn foxen_and_bad_moves_are_seen_at_every_offset() {
    for (kernel, end) in kernels()
        .into_iter()
        .flat_map(|kernel| [(kernel, "\n"), (kernel, "\r\n")])
    {
        for at in 1..=120 {
            let (input, before) = game_with(end, at, "Foxen");
            assert_eq!(fox_with(kernel, input.as_bytes()), (before, None));
            for bad in ["Scissorz", "Rocks", "Fo", "Papar"] {
                let (input, before) = game_with(end, at, bad);
                let message = format!(
                    "line {}: expected Rock, Paper, Scissors, Fox or Foxen, found \"{bad}\"",
                    at + 1
                );
                assert_eq!(fox_with(kernel, input.as_bytes()), (before, Some(message)));
            }
        }
    }
}

#[test]
fn foxen_and_bad_moves_are_seen_at_every_offset_of_an_untidy_game() {
    let styles: [fn(&str) -> String; 6] = [
        |line| line.to_lowercase() + "\n",
        |line| line.to_uppercase() + "\r\n",
        |line| format!("{line} \t\n"),
        |line| format!("    {line}\n"),
        |line| format!("{line}\n\n"),
        |line| format!("\t{line} \r\n \r\n"),
    ];
    for (style, at) in styles
        .into_iter()
        .flat_map(|style| (1..=120).map(move |at| (style, at)))
    {
        for line in [
            "Foxen",
            "Scissorz",
            "Rocks",
            "Fo",
            "Rock Rock",
            "Rock\r Fox",
            "\x12ock",
        ] {
            let (input, before) = game_with("\n", at, line);
            let input = String::from_iter(input.lines().map(style));
            let number = 1 + at * style("").matches('\n').count();
            for kernel in kernels() {
                let (written, error) = fox_with(kernel, input.as_bytes());
                let place = error.map(|error| error.split(':').next().unwrap().to_owned());
                assert_eq!(place, (line != "Foxen").then(|| format!("line {number}")));
                assert_eq!(written, before);
            }
        }
    }
}

#[test]
fn every_byte_of_every_move_is_checked() {
    for input in [
        workload(Fox, "crlf", 90),
        workload(Fox, "random", 90),
        workload(Fox, "random", 90).to_lowercase(),
        format!("60\n{}", "Scissors\r\n".repeat(60)),
    ] {
        for at in 4..input.len() {
            let mut damaged = input.clone().into_bytes();
            // The low four bits, by which the kernels guess, stay as they were.
            damaged[at] ^= 0x80;
            let line = input[..at].matches('\n').count() + 1;
            for kernel in kernels() {
                assert!(fox_with(kernel, &damaged)
                    .1
                    .unwrap()
                    .starts_with(&format!("line {line}:")));
            }
        }
    }
}

#[test]
fn the_count_is_kept_at_every_offset() {
    let moves = workload(Fox, "random", 200).split_off(4);
    for count in 0..=200 {
        let input = format!("{count}\n{moves}");
        for kernel in kernels() {
            assert_eq!(fox_with(kernel, input.as_bytes()), (expected(&input), None));
        }
        let warning = format!(
            "line {}: more rows than the count of {count}; the rest were ignored",
            count + 2
        );
        assert_eq!(
            warnings(Fox, &input),
            Vec::from_iter((count < 200).then_some(warning))
        );
    }
}

#[test]
fn nothing_after_foxen_is_judged() {
    let input = "18446744073709551615\nRock\nfoxen\nnonsense\n";
    assert_eq!(answer(Fox, input), "Paper\n");
    assert!(warnings(Fox, "1\nFoxen\nRock\n").is_empty());
}

#[test]
fn errors_name_their_cause() {
    assert_eq!(
        error(Fox, "3\nRock\n\nFox\n"),
        "line 5: expected 3 rows, found the end of the input after 2"
    );
    assert_eq!(
        error(Fox, "1\n"),
        "line 2: expected 1 row, found the end of the input after 0"
    );
    assert_eq!(
        error(Fox, "Rock\nFox\n"),
        "line 1: expected a count of rows, found \"Rock\""
    );
    assert_eq!(
        error(Fox, "2x\nRock\n"),
        "line 1: expected a count of rows, found \"2x\""
    );
    assert_contains(&error(Fox, "18446744073709551616\n"), "fits in 64 bits");
    assert_contains(&error(Fox, "2\nRock Fox\n"), "line breaks lost");
    assert!(!error(Fox, "2\nRock on\n").contains("line breaks lost"));
}
