//! Compression, UTF-16 and no-break spaces, which the command takes.

use crate::reading::Untouchable;
use crate::support::forms::{gzip, utf16, zstd, zstd_with_window};
use crate::support::properties::{decoded_and_solved, Cut};
use crate::support::{assert_contains, samples, workload};
use foxen::internal::Puzzle::{self, Ball, Fox, Quest};
use std::io::Read;

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let (bytes, spaced) =
        (text.as_bytes(), text.replace(' ', "\u{A0}").replace('\n', "\u{A0}\r\n"));
    let (first, second) = bytes.split_at(bytes.len() / 2);
    let skippable = b"\x5A\x2A\x4D\x18\x02\0\0\0hi".to_vec();
    vec![
        spaced.clone().into_bytes(),
        utf16(&spaced, u16::to_le_bytes),
        [utf16(text, u16::to_be_bytes), vec![0x1A]].concat(),
        gzip(bytes),
        [gzip(first), gzip(b""), gzip(second)].concat(),
        gzip(&utf16(text, u16::to_le_bytes)),
        zstd(bytes),
        ::zstd::bulk::compress(bytes, 1).unwrap(),
        [skippable.clone(), zstd(first), skippable, zstd(b""), zstd(second)].concat(),
    ]
}

#[test]
fn every_form_gives_the_answer_however_it_arrives() {
    for (puzzle, shape) in [(Fox, "random"), (Ball, "random"), (Quest, "mixed")] {
        let large = workload(puzzle, shape, if puzzle == Fox { 60_000 } else { 9000 });
        for (input, expected) in
            samples(puzzle).into_iter().chain([(large.clone(), crate::answer(puzzle, &large))])
        {
            let cuts: &[&[usize]] = if input.len() > 9000 {
                &[&[1 << 20], &[3001]]
            } else {
                &[&[1], &[0, 3], &[1 << 20]]
            };
            for (number, saved) in saved_forms(&input).iter().enumerate() {
                for cuts in cuts {
                    let outcome = decoded_and_solved(puzzle, Cut::new(saved, cuts));
                    assert!(
                        outcome == (expected.clone().into_bytes(), None),
                        "form {number}: {:?}",
                        outcome.1
                    );
                }
            }
        }
    }
}

#[test]
fn only_a_no_break_space_is_rewritten() {
    let input = b"\xC2\xA9 \xC3\xA0 \xA0 \xC2\xC2\xA0x \xC2\nStop\n";
    let expected = b"\xC2\xA9 \xC3\xA0 \xA0 \xC2 x \xC2\n";
    assert_eq!(decoded_and_solved(Quest, Cut::new(input, &[1])), (expected.to_vec(), None));
    assert_contains(&decoded_and_solved(Fox, &b"1\nFox\xC2"[..]).1.unwrap(), "found \"Fox\\xc2\"");
}

#[test]
fn detection_waits_for_no_byte_that_the_answer_does_not_need() {
    let game = "2\nFoxen\n";
    let unfinished = |archive: Vec<u8>| archive[..archive.len() - 2].to_vec();
    for input in [
        b"0\n".to_vec(),
        utf16(game, u16::to_le_bytes),
        unfinished(gzip(game.as_bytes())),
        unfinished(zstd(game.as_bytes())),
    ] {
        assert_eq!(
            decoded_and_solved(Fox, Cut::new(&input, &[1]).chain(Untouchable)),
            (Vec::new(), None)
        );
    }
}

#[test]
fn a_cut_or_damaged_archive_is_never_a_success() {
    let inputs = [
        (Fox, "1\nRock\n"),
        (Fox, "1\nRok\n"),
        (Ball, "1\nA passes the ball to A\n"),
        (Quest, "a\nStop\n"),
    ];
    for ((puzzle, input), pack) in
        inputs.into_iter().flat_map(|input| [(input, gzip as fn(&[u8]) -> _), (input, zstd)])
    {
        let archive = pack(input.as_bytes());
        let mut wrong_sum = archive.clone();
        *wrong_sum.last_mut().unwrap() ^= 1;
        let cut = (4..archive.len()).map(|length| archive[..length].to_vec());
        for damaged in cut.chain([wrong_sum, [&archive[..], b"trailing bytes"].concat()]) {
            let (written, error) = decoded_and_solved(puzzle, &damaged[..]);
            assert_contains(&error.unwrap(), "archive is damaged or cut short");
            assert!(puzzle == Fox || written.is_empty());
        }
    }
}

#[test]
fn foxen_ends_the_game_before_the_checksum() {
    for mut archive in [gzip(b"3\nRock\nFoxen\n"), zstd(b"3\nRock\nFoxen\n")] {
        *archive.last_mut().unwrap() ^= 1;
        assert_eq!(decoded_and_solved(Fox, &archive[..]), (b"Paper\n".to_vec(), None));
    }
}

#[test]
fn a_window_past_the_budget_is_refused_in_any_frame() {
    assert_eq!(decoded_and_solved(Fox, &zstd_with_window(b"1\nFox\n", 25)[..]).1, None);
    let archive = [zstd(b"1\n"), zstd_with_window(b"Fox\n", 26)].concat();
    assert_contains(
        &decoded_and_solved(Fox, &archive[..]).1.unwrap(),
        "window of 64 MiB is too large for --memory; give --memory 128M",
    );
}

#[test]
fn broken_utf16_is_an_error_at_its_line() {
    for puzzle in Puzzle::ALL {
        for tail in [&b"\x00\xD8A\0\n\0"[..], b"\x00\xD8", b"A"] {
            let input = [&utf16("1\n\n", u16::to_le_bytes), tail].concat();
            assert_contains(
                &decoded_and_solved(puzzle, &input[..]).1.unwrap(),
                "line 3: expected UTF-16",
            );
        }
    }
    let emoji = utf16("🦊 a\nStop\n", u16::to_be_bytes);
    assert_eq!(decoded_and_solved(Quest, Cut::new(&emoji, &[1])).0, "🦊 a\n".as_bytes());
}
