//! What must hold for any bytes at all. The seeded tests and the fuzz targets both check these.

use foxen::internal::{self, reference};
use foxen::Puzzle;
use foxen::{Error, Rules, Warning};
use std::io::{self, ErrorKind, Read, Write};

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

/// The library's function for `puzzle`.
pub fn in_memory(
    puzzle: Puzzle,
    input: impl Read,
    output: impl Write,
    rules: Rules,
) -> Result<Vec<Warning>, Error> {
    match puzzle {
        Puzzle::Fox => foxen::fox(input, output),
        Puzzle::Ball => foxen::ball(input, output),
        Puzzle::Quest => foxen::quest(input, output, rules),
    }
}

pub fn solved(puzzle: Puzzle, input: impl Read, rules: Rules) -> Solved {
    outcome(|written| in_memory(puzzle, input, written, rules))
}

/// Through the engine's decoding too.
#[cfg(feature = "engine")]
pub fn decoded_and_solved(puzzle: Puzzle, input: impl Read) -> Solved {
    outcome(|written| foxen::Solver::new(puzzle).threads(1).solve(input, written))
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

/// A `Solver` with each of the `limits`, which are bytes and threads, does as the library's function
/// does, from a pipe and from a file. Its chunks and parts shrink with the memory. Returns the
/// answer and the error.
#[cfg(feature = "engine")]
#[track_caller]
pub fn assert_same_within(
    (puzzle, rules): (Puzzle, Rules),
    input: &[u8],
    cuts: &[usize],
    limits: &[(usize, usize)],
) -> Solved {
    let (expected, warnings) = with_warnings(|written| in_memory(puzzle, input, written, rules));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let solver = foxen::Solver::new(puzzle).rules(rules);
    let (_, of_a_file) = with_warnings(|written| solver.solve_file(&file, written));
    assert_same_but_for_surplus(&warnings, &of_a_file);

    for &(memory, threads) in limits {
        let solver = internal::scaled_down(solver.clone().threads(threads), memory);
        let case = format!("{memory} bytes, {threads} threads, cuts {cuts:?}, {rules:?}");

        let (found, warnings) =
            with_warnings(|written| solver.solve(Cut::new(input, cuts), written));
        assert_eq!(found.1, expected.1, "a pipe, {case}");
        assert!(found.0 == expected.0, "a pipe, {case}");
        assert_same_but_for_surplus(&warnings, &of_a_file);

        let (found, warnings) = with_warnings(|written| solver.solve_file(&file, written));
        assert_eq!(found.1, expected.1, "a file, {case}");
        assert!(found.0 == expected.0, "a file, {case}");
        assert_eq!(warnings, of_a_file, "a file, {case}");
    }
    expected
}

fn with_warnings(
    solve: impl FnOnce(&mut Vec<u8>) -> Result<Vec<Warning>, Error>,
) -> (Solved, Vec<Warning>) {
    let mut warnings = Vec::new();
    let solved = outcome(|written| solve(written).map(|found| warnings = found));
    (solved, warnings)
}

/// A pipe is not read on for rows past the count, so that one warning may be missing.
#[track_caller]
fn assert_same_but_for_surplus(of_a_pipe: &[Warning], of_a_file: &[Warning]) {
    let is_same = match of_a_file.strip_prefix(of_a_pipe) {
        Some([missing]) => missing.message.starts_with("more rows than the count"),
        missing => missing == Some(&[]),
    };
    assert!(is_same, "{of_a_pipe:?} against {of_a_file:?}");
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
