//! What must hold for any bytes at all. The seeded tests and the fuzz targets both check these.

use foxen::internal::{self, reference, Puzzle};
use foxen::Rules;
use std::io::{self, ErrorKind, Read};

/// What was written, and the error if there was one.
pub type Solved = (Vec<u8>, Option<String>);

/// Hands out `bytes` in reads of the sizes in `cuts`, over and over. A size of 0 is an interruption.
pub struct Cut<'a> {
    bytes: &'a [u8],
    cuts: std::iter::Cycle<std::vec::IntoIter<usize>>,
}

impl<'a> Cut<'a> {
    pub fn new(bytes: &'a [u8], cuts: &[usize]) -> Self {
        assert!(cuts.iter().any(|&size| size > 0));
        Self {
            bytes,
            cuts: Vec::from(cuts).into_iter().cycle(),
        }
    }
}

impl Read for Cut<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.cuts.next().unwrap().min(buffer.len()) {
            0 => Err(ErrorKind::Interrupted.into()),
            size => self.bytes.read(&mut buffer[..size]),
        }
    }
}

fn outcome<T, E: ToString>(solve: impl FnOnce(&mut Vec<u8>) -> Result<T, E>) -> Solved {
    let mut written = Vec::new();
    let error = solve(&mut written).err().map(|error| error.to_string());
    (written, error)
}

pub fn solved(puzzle: Puzzle, input: impl Read, rules: Rules) -> Solved {
    outcome(|written| puzzle.solve(input, written, rules))
}

/// Through the command's decoding too.
#[cfg(feature = "cli")]
pub fn decoded_and_solved(puzzle: Puzzle, input: impl Read) -> Solved {
    let within = internal::Within {
        memory: 1 << 26,
        threads: 1,
        is_ready: false,
    };
    outcome(|written| within.solve((puzzle, Rules::default()), input, written))
}

#[derive(Clone, Copy)]
pub enum Kernel {
    Portable,
    Fastest,
}

pub fn fox_with(kernel: Kernel, input: &[u8]) -> Solved {
    match kernel {
        Kernel::Portable => outcome(|written| internal::portable_fox(input, written)),
        Kernel::Fastest => solved(Puzzle::Fox, input, Rules::default()),
    }
}

/// The command, with `memory` bytes and each of `threads`, gives the library's answer and error,
/// which are returned. Its chunks and blocks shrink with the memory.
#[cfg(feature = "cli")]
#[track_caller]
pub fn assert_same_within(
    (puzzle, rules): (Puzzle, Rules),
    input: &[u8],
    cuts: &[usize],
    limits: &[(usize, usize)],
) -> Solved {
    let mut warnings = None;
    let expected = outcome(|it| {
        puzzle
            .solve(input, it, rules)
            .map(|all| warnings = Some(all))
    });
    for &(memory, threads) in limits {
        let within = internal::Within {
            memory,
            threads,
            is_ready: threads > 1,
        };
        let mut own = Vec::new();
        let cut = Cut::new(input, cuts);
        let found = outcome(|it| within.solve((puzzle, rules), cut, it).map(|all| own = all));
        assert_eq!(found.1, expected.1, "{within:?}, cuts {cuts:?}, {rules:?}");
        assert!(
            found.0 == expected.0,
            "{within:?}, cuts {cuts:?}, {rules:?}"
        );
        // A pipe is not read on for rows past the count, so that warning may be missing.
        own.retain(|warning| !warning.message.contains("--memory"));
        assert!(
            warnings.as_ref().is_none_or(|all| all.starts_with(&own)),
            "{within:?}: {own:?}"
        );
    }
    expected
}

pub fn assert_cuts_do_not_matter(puzzle: Puzzle, input: &[u8], cuts: &[usize], rules: Rules) {
    assert_eq!(
        solved(puzzle, Cut::new(input, cuts), rules),
        solved(puzzle, input, rules),
        "cuts {cuts:?}"
    );
}

pub fn assert_kernels_agree(input: &[u8]) {
    assert_eq!(
        fox_with(Kernel::Fastest, input),
        fox_with(Kernel::Portable, input)
    );
}

/// `input` is tidy. The solver gives the reference's answer, or rejects what that rejects.
pub fn assert_matches_reference(puzzle: Puzzle, input: &str, rules: Rules) {
    let (written, error) = solved(puzzle, input.as_bytes(), rules);
    let answer = error.is_none().then(|| String::from_utf8(written).unwrap());
    let is_same = answer == reference::solve(puzzle, input, rules);
    assert!(
        is_same,
        "{error:?} under {rules:?} on {}",
        input.get(..2000).unwrap_or(input)
    );
}

/// `input` is a valid quest, too long for a plain vector.
#[track_caller]
pub fn assert_matches_large_reference(input: &str, rules: Rules) {
    let expected = reference::solve_large(Puzzle::Quest, input, rules).unwrap();
    let outcome = solved(Puzzle::Quest, input.as_bytes(), rules);
    assert!(outcome == (expected.into_bytes(), None), "{rules:?}");
}

/// The lines of `input`, as the reader hands them out.
pub fn lines_of(input: impl Read) -> Vec<(u64, Vec<u8>)> {
    internal::lines_of(input).unwrap()
}

/// The same, in the plainest way.
pub fn lines_by_the_rules(input: &[u8]) -> Vec<(u64, Vec<u8>)> {
    let input = input.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(input);
    let input = input.strip_suffix(b"\x1A").unwrap_or(input);
    let tidy = |(number, line): (u64, &[u8])| {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let is_text = |byte: &u8| !b" \t".contains(byte);
        Some((
            number,
            line[line.iter().position(is_text)?..=line.iter().rposition(is_text)?].to_vec(),
        ))
    };
    (1..)
        .zip(input.split(|&byte| byte == b'\n'))
        .filter_map(tidy)
        .collect()
}
