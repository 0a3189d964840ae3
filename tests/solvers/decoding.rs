//! Compression, UTF-16 and no-break spaces, which the command takes.

use crate::reading::Untouchable;
use crate::support::forms::{bzip2, gzip, utf16, xz, xz_with_window, zstd, zstd_with_window};
use crate::support::properties::{decoded_and_solved, Cut};
use crate::support::{assert_contains, samples, workload};
use foxen::Puzzle::{self, Ball, Fox, Quest};
use std::io::Read;

type Packer = fn(&[u8]) -> Vec<u8>;
const PACKERS: [Packer; 4] = [gzip, zstd, xz, bzip2];

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let bytes = text.as_bytes();
    let spaced = text.replace(' ', "\u{A0}").replace('\n', "\u{A0}\r\n");
    let (first, second) = bytes.split_at(bytes.len() / 2);
    let skippable = b"\x5A\x2A\x4D\x18\x02\0\0\0hi".to_vec();
    vec![
        spaced.clone().into_bytes(),
        utf16(&spaced, u16::to_le_bytes),
        [utf16(text, u16::to_be_bytes), vec![0x1A]].concat(),
        gzip(bytes),
        [gzip(first), gzip(b""), gzip(second)].concat(),
        gzip(&utf16(text, u16::to_le_bytes)),
        [gzip(first), gzip(second), vec![0; 700]].concat(),
        [xz(first), xz(b""), vec![0; 8], xz(second)].concat(),
        [bzip2(b""), bzip2(first), bzip2(second)].concat(),
        [bzip2(bytes), vec![0; 700]].concat(),
        bzip2(&utf16(text, u16::to_be_bytes)),
        zstd(bytes),
        ::zstd::bulk::compress(bytes, 1).unwrap(),
        [
            skippable.clone(),
            zstd(first),
            skippable,
            zstd(b""),
            zstd(second),
        ]
        .concat(),
    ]
}

#[test]
fn every_form_gives_the_answer_however_it_arrives() {
    for (puzzle, shape) in [(Fox, "random"), (Ball, "random"), (Quest, "mixed")] {
        let large = workload(puzzle, shape, if puzzle == Fox { 60_000 } else { 9000 });
        for (input, expected) in samples(puzzle)
            .into_iter()
            .chain([(large.clone(), crate::answer(puzzle, &large))])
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
    assert_eq!(
        decoded_and_solved(Quest, Cut::new(input, &[1])),
        (expected.to_vec(), None)
    );
    assert_contains(
        &decoded_and_solved(Fox, &b"1\nFox\xC2"[..]).1.unwrap(),
        "found \"Fox\\xc2\"",
    );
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
        unfinished(xz(game.as_bytes())),
        unfinished(bzip2(game.as_bytes())),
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
    for ((puzzle, input), pack) in inputs
        .into_iter()
        .flat_map(|it| PACKERS.map(|pack| (it, pack)))
    {
        let archive = pack(input.as_bytes());
        let mut wrong_sum = archive.clone();
        wrong_sum[archive.len() - 2] ^= 1;
        let signature = match archive[0] {
            b'B' => 15,
            0xFD => 6,
            _ => 4,
        };
        let cut = (signature..archive.len()).map(|length| archive[..length].to_vec());
        for damaged in cut.chain([wrong_sum, [&archive[..], b"trailing bytes"].concat()]) {
            let (written, error) = decoded_and_solved(puzzle, &damaged[..]);
            assert_contains(&error.unwrap(), "data is damaged or cut short");
            assert!(puzzle == Fox || written.is_empty());
        }
    }
}

#[test]
fn foxen_ends_the_game_before_the_checksum() {
    for moves in [1, 13_200, 40_000] {
        let game = format!("99999\n{}Foxen\n", "Rock\n".repeat(moves));
        for mut archive in PACKERS.map(|pack| pack(game.as_bytes())) {
            *archive.iter_mut().nth_back(1).unwrap() ^= 1;
            assert!(decoded_and_solved(Fox, &archive[..]) == (b"Paper\n".repeat(moves), None));
        }
    }
}

#[test]
fn zeros_are_padding_only_after_the_last_member() {
    for (pack, cut) in [gzip, bzip2]
        .into_iter()
        .flat_map(|pack| [(pack, 1), (pack, 1000)])
    {
        let archive = [pack(b"1\nFox\n"), vec![0; 9], pack(b"Rock\n")].concat();
        assert_contains(
            &decoded_and_solved(Fox, Cut::new(&archive, &[cut]))
                .1
                .unwrap(),
            "damaged",
        );
    }
}

#[test]
fn binary_formats_are_named_and_text_that_starts_like_one_is_text() {
    for (start, name) in [
        (&b"7z\xBC\xAF\x27\x1C\0\x04"[..], "(7z)"),
        (b"PK\x03\x04\n\0\0\0", "(zip)"),
        (b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", "(png)"),
        (b"%PDF-1.7\n%\xE2\xE3\xCF\xD3\n", "(pdf)"),
        (b"MZ\x90\0\x03\0", "(exe)"),
        (b"GIF89a\x01\0\x01\0", "(gif)"),
        (&gzip(&xz(b"a\n")), "(xz)"),
    ] {
        let input = if name == "(xz)" {
            start.to_vec()
        } else {
            [start, b"\nStop\n"].concat()
        };
        let (written, error) = decoded_and_solved(Quest, &input[..]);
        assert_contains(&error.unwrap(), name);
        assert!(written.is_empty());
    }
    let like_tar = format!("{}ustar", "x".repeat(257));
    for word in [
        "BZh9",
        "BZh91AY&SY",
        "BZh91AY&SYabcdef",
        "MZ",
        "GIF89a",
        "%PDF-1.7",
        "BMé",
        &like_tar,
    ] {
        let input = format!("{word}\nStop\n");
        for cut in [1, 1000] {
            let source = Cut::new(input.as_bytes(), &[cut]).chain(Untouchable);
            assert_eq!(
                decoded_and_solved(Quest, source),
                (format!("{word}\n").into(), None)
            );
        }
    }
    let latin = decoded_and_solved(Quest, &b"BMW Citro\xEBn\nStop\n\x1A"[..]);
    assert_eq!(latin, (b"BMW Citro\xEBn\n".to_vec(), None));
}

#[test]
fn a_large_window_that_stays_empty_is_read_in_any_member() {
    for archive in [
        [xz(b"1\n"), xz_with_window(b"Fox\n", 64 << 20)].concat(),
        [zstd(b"1\n"), zstd_with_window(b"Fox\n", 27)].concat(),
    ] {
        assert_eq!(
            decoded_and_solved(Fox, &archive[..]),
            (b"Foxen\n".to_vec(), None)
        );
    }
}

#[test]
fn broken_utf16_is_an_error_at_its_line() {
    for puzzle in Puzzle::ALL {
        for tail in [&b"\x00\xD8A\0\n\0"[..], b"\x00\xD8", b"\x00\xD8\x1A", b"A"] {
            let input = [&utf16("1\n\n", u16::to_le_bytes), tail].concat();
            assert_contains(
                &decoded_and_solved(puzzle, &input[..]).1.unwrap(),
                "line 3: expected UTF-16",
            );
        }
    }
}

#[test]
fn a_utf16_character_may_be_cut_anywhere() {
    let list = "🦊 a🦊🦊 é🦊\n";
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved = utf16(&format!("{list}Stop\n"), unit);
        for cuts in (1..30).flat_map(|first| (1..12).map(move |second| [first, second])) {
            let outcome = decoded_and_solved(Quest, Cut::new(&saved, &cuts));
            assert_eq!(outcome, (list.into(), None), "{cuts:?}");
        }
    }
}
