//! What the binary, the benchmarks, the tests and the fuzz targets need from inside the crate.
//! Any of it may change in any release.

use crate::solve::fox::{self, kernel::Kernel};
use crate::solve::io::{lines::Lines, output::Output};
use crate::Error;
use std::io::{Read, Write};

#[cfg(feature = "cli")]
pub use self::command::{ball_within, decoded, quest_within, solve_decoded};
#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::puzzle::Puzzle;
pub use crate::workload::random::Random;
pub use crate::workload::{Shape, UnknownShape, DEFAULT_LINES, DEFAULT_SEED, SHAPES};

/// The slow solvers to check against.
pub mod reference {
    #[cfg(feature = "cli")]
    pub use crate::reference::audit::{check, Finding};
    pub use crate::reference::{solve, solve_large};
}

/// Every reading of quest that can change the answer to a valid input, the default first.
pub fn readings() -> Vec<crate::Rules> {
    crate::Rules::readings()
}

/// The lines that the reader hands out, with their numbers.
pub fn lines_of(mut input: impl Read) -> Result<Vec<(u64, Vec<u8>)>, Error> {
    let (mut lines, mut all) = (Lines::new(&mut input), Vec::new());
    while lines.wait()? {
        all.extend(lines.arrived().map(|line| (line.number, line.text.to_vec())));
    }
    Ok(all)
}

/// fox as on a processor without vector instructions.
pub fn portable_fox(mut input: impl Read, mut output: impl Write) -> Result<(), Error> {
    fox::play(&mut Lines::new(&mut input), &mut Output::new(&mut output), Kernel::Portable)
        .map(drop)
}

/// The command's own paths, in process. Errors come as their messages.
#[cfg(feature = "cli")]
mod command {
    use crate::budget::{Allowance, Budget};
    use crate::engine::job::{Job, Source};
    use crate::engine::quest_spill::Budgeted;
    use crate::engine::{ball, threads::Threads};
    use crate::files::{decode::Decoded, progress::Progress};
    use crate::puzzle::Puzzle;
    use crate::solve::io::{lines::Lines, output::Output};
    use crate::solve::quest;
    use crate::Rules;
    use std::io::{self, Read, Write};

    /// The text that `source` holds, in whatever form it was saved.
    pub fn decoded<'a>(source: impl Read + 'a) -> io::Result<impl Read + 'a> {
        Decoded::new(source, Budget::DEFAULT)
    }

    /// Solves `input` as if it came through a pipe.
    pub fn solve_decoded(
        puzzle: Puzzle,
        input: impl Read,
        mut output: impl Write,
    ) -> Result<(), String> {
        let job = Job::new(puzzle, Rules::default());
        let solved = job.solve(input, Source::Stream, &mut output, &mut Vec::new());
        solved.map_err(|fault| fault.to_string())
    }

    /// quest in `memory` bytes. With `is_hasty`, each batch of commands is a stretch of its own.
    pub fn quest_within(
        memory: usize,
        is_hasty: bool,
        rules: Rules,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<(), String> {
        let mut words = Budgeted::new(Allowance::fixed(memory), Threads::Two, &Progress::default());
        let limit = if is_hasty { |_| 0 } else { quest::weight_limit };
        let mut output = Output::new(&mut output);
        quest::play(&mut Lines::new(&mut input), rules, &mut words, limit)
            .and_then(|list| quest::write(list, rules, &mut words, &mut output))
            .and_then(|()| Ok(output.flush()?))
            .map_err(|fault| fault.to_string())
    }

    /// ball in `memory` bytes, which may be far fewer than `--memory` allows.
    pub fn ball_within(
        memory: usize,
        has_second_thread: bool,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<(), String> {
        let threads = if has_second_thread { Threads::Two } else { Threads::One };
        let mut output = Output::new(&mut output);
        let allowance = Allowance::fixed(memory);
        ball::reverse(&mut Lines::new(&mut input), &allowance, threads, &Progress::default())
            .and_then(|answer| answer.write(&mut output))
            .and_then(|()| Ok(output.flush()?))
            .map_err(|error| error.to_string())
    }
}
