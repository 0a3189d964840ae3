//! The answer does not depend on how reads and writes are cut, and no read is made in vain.

use crate::support::properties::in_memory;
use crate::support::properties::{
    assert_cuts_do_not_matter, lines_by_the_rules, lines_of, solved, Cut,
};
use crate::support::{assert_contains, samples, workload};
use crate::{answer, error, warnings};
use foxen::internal::Random;
use foxen::Puzzle::{self, Ball, Fox, Quest};
use foxen::{Error, Rules};
use std::cell::RefCell;
use std::io::{self, ErrorKind, Read, Write};

const MIB: usize = 1 << 20;

/// Fails the test if it is read.
pub(crate) struct Untouchable;

impl Read for Untouchable {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("read more than the answer needs");
    }
}

/// A reader or a writer made of a function.
struct Acting<F>(F);

impl<F: FnMut() -> io::Result<usize>> Read for Acting<F> {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0()
    }
}

impl<F: FnMut(&[u8]) -> io::Result<usize>> Write for Acting<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn the_samples_give_their_answers_at_every_split() {
    for puzzle in Puzzle::ALL {
        for (input, expected) in samples(puzzle) {
            assert_eq!(answer(puzzle, &input), expected);
            let saved = format!("\u{FEFF}{}\x1A", input.trim_end().replace('\n', "\r\n"));
            for cuts in (1..saved.len())
                .map(|at| vec![at, MIB])
                .chain([vec![1], vec![0, 1, 0, 2]])
            {
                let outcome = solved(puzzle, Cut::new(saved.as_bytes(), &cuts), Rules::default());
                assert_eq!(outcome, (expected.clone().into_bytes(), None), "{cuts:?}");
            }
        }
    }
}

#[test]
fn workloads_and_damaged_ones_do_not_depend_on_cuts() {
    let mut random = Random::new(5);
    for (puzzle, shape) in [(Fox, "crlf"), (Ball, "random"), (Quest, "sorts")] {
        for round in 0..60 {
            let mut input = workload(puzzle, shape, 60).into_bytes();
            for _ in 0..round % 4 {
                let at = random.index(input.len());
                input[at] = random.pick(b" \t\r\n\0\x1Ax7\xEF");
            }
            if round % 5 == 0 {
                input.truncate(random.index(input.len()));
            }
            assert_cuts_do_not_matter(
                puzzle,
                &input,
                &[random.index(4), 1 + random.index(200)],
                Rules::default(),
            );
        }
    }
}

#[test]
fn the_reader_follows_its_rules_on_any_bytes() {
    let mut random = Random::new(6);
    let pieces: [&[u8]; 9] = [
        b"\n",
        b"\n",
        b"\r",
        b" ",
        b"\t",
        b"a",
        b"\x1A",
        b"\xEF\xBB",
        b"\xEF\xBB\xBF",
    ];
    for _ in 0..1500 {
        let input = Vec::from_iter((0..random.index(9)).map(|_| random.pick(&pieces))).concat();
        let cuts = [random.index(3), 1 + random.index(3)];
        assert_eq!(
            lines_of(Cut::new(&input, &cuts)),
            lines_by_the_rules(&input),
            "{input:?}"
        );
    }
}

#[test]
fn short_and_interrupted_writes_lose_nothing() {
    for (puzzle, shape) in [(Fox, "random"), (Ball, "random"), (Quest, "front")] {
        let input = workload(puzzle, shape, 20_000);
        let mut written = Vec::new();
        let mut turn = 0;
        let sink = Acting(|bytes: &[u8]| {
            turn += 1;
            match turn % 7 {
                0 => Err(ErrorKind::Interrupted.into()),
                size => written.write(&bytes[..bytes.len().min(size * size)]),
            }
        });
        in_memory(puzzle, input.as_bytes(), sink, Rules::default()).unwrap();
        assert!(written == answer(puzzle, &input).as_bytes());
    }
}

#[test]
fn failed_reads_and_writes_are_told_apart() {
    for puzzle in Puzzle::ALL {
        let (input, _) = &samples(puzzle)[0];
        let broken = input.as_bytes()[..5].chain(Acting(|| Err(io::Error::other("no"))));
        let failed = in_memory(puzzle, broken, io::sink(), Rules::default()).unwrap_err();
        assert!(
            matches!(failed, Error::Read(_)) && failed.to_string() == "cannot read the input: no"
        );
        let full = Acting(|_: &[u8]| Err(io::Error::other("no")));
        let failed = in_memory(puzzle, input.as_bytes(), full, Rules::default()).unwrap_err();
        assert!(
            matches!(failed, Error::Write(_))
                && failed.to_string() == "cannot write the answer: no"
        );
    }
}

#[test]
fn nothing_is_read_after_the_last_line_needed() {
    let inputs = [
        (Fox, "9\nFoxen\n"),
        (Fox, "1\nFox\n"),
        (Fox, "0\n"),
        (Ball, "1\nA passes the ball to A\n"),
        (Quest, "a\nStop\n"),
    ];
    for (puzzle, input) in inputs {
        assert_eq!(
            solved(
                puzzle,
                input.as_bytes().chain(Untouchable),
                Rules::default()
            )
            .1,
            None
        );
    }
}

#[test]
fn fox_answers_before_it_waits() {
    let written = RefCell::new(Vec::new());
    let waiting = Acting(|| {
        assert_eq!(*written.borrow(), b"Paper\n");
        Ok(0)
    });
    let sink = io::BufWriter::new(Acting(|bytes: &[u8]| written.borrow_mut().write(bytes)));
    foxen::fox(b"2\nRock\n\nFo".chain(waiting).chain(&b"x\n"[..]), sink).unwrap();
    assert_eq!(*written.borrow(), b"Paper\nFoxen\n");
}

#[test]
fn a_line_may_have_one_mebibyte_and_no_more() {
    for end in ["\n", "\r\n", "", "\r\x1A"] {
        let padded = |length: usize| format!("1\n{}Fox{end}", " ".repeat(length - 3));
        for cuts in [[MIB, MIB], [4093, 1]] {
            let solve =
                |input: String| solved(Fox, Cut::new(input.as_bytes(), &cuts), Rules::default());
            assert_eq!(solve(padded(MIB)), (b"Foxen\n".to_vec(), None));
            assert_contains(
                &solve(padded(MIB + 1)).1.unwrap(),
                "line 2: expected a line of at most 1 MiB",
            );
        }
    }
}

#[test]
fn the_word_list_may_be_of_any_length_but_no_word_in_it() {
    let word = "w".repeat(MIB);
    for (before, after) in [("", "\r\n"), ("a \t", " b\n"), ("\n\na ", "\n")] {
        let list = format!("{before}{word}{after}");
        let words = Vec::from_iter(list.split_ascii_whitespace()).join(" ");
        for cuts in [[MIB, MIB], [before.len() + MIB % 4093, 4093]] {
            let solve =
                |input: String| solved(Quest, Cut::new(input.as_bytes(), &cuts), Rules::default());
            assert!(solve(format!("{list}Stop")) == (format!("{words}\n").into_bytes(), None));
            assert_contains(
                &solve(list.replacen('w', "ww", 1)).1.unwrap(),
                "expected a word of at most 1 MiB",
            );
        }
    }
    // The word, its CR and the Ctrl-Z have all arrived, and its end is still unknown.
    assert_contains(
        &error(Quest, format!("{word} {word}\r\x1A")),
        "line 2: expected Stop",
    );
    let list = vec!["word"; MIB / 2].join(" ");
    assert!(answer(Quest, &format!("{}\n{list}\nStop\n", " ".repeat(2 * MIB))) == list + "\n");
    assert_contains(
        &error(Quest, format!("a\nPut {word} 1\nStop\n")),
        "line 2: expected a line of at most 1 MiB",
    );
}

#[test]
fn an_endless_line_is_refused() {
    for (puzzle, start) in [
        (Fox, "1\n"),
        (Ball, "1\n"),
        (Quest, "a "),
        (Quest, "a\n"),
        (Ball, ""),
    ] {
        let endless = start
            .as_bytes()
            .chain(io::repeat(b'x').take(3 * MIB as u64))
            .chain(Untouchable);
        let message = solved(puzzle, endless, Rules::default()).1.unwrap();
        assert_contains(
            &message,
            &format!(
                "at most 1 MiB, found a longer one that starts \"{}\"",
                "x".repeat(32)
            ),
        );
    }
}

#[test]
fn blank_lines_are_no_surplus_rows() {
    assert!(warnings(Fox, "1\nFox\n \t\r\n\n\x1A").is_empty());
    assert_eq!(
        warnings(Fox, "1\nFox\n \t\r\n\nRock\n"),
        ["line 5: more rows than the count of 1; the rest were ignored"]
    );
}
