//! What the binary, the benchmarks, the tests and the fuzz targets need from inside the crate.
//! Any of it may change in any release.

use crate::solve::fox::{self, kernel::Kernel};
use crate::solve::host::Alone;
use crate::Error;
use std::io::{self, Read, Write};

#[cfg(feature = "cli")]
pub use self::command::{decoded, Within};
#[cfg(feature = "cli")]
pub use crate::cli::main;
pub use crate::puzzle::Puzzle;
pub use crate::workload::random::Random;
pub use crate::workload::{Shape, UnknownShape, DEFAULT_LINES, DEFAULT_SEED, SHAPES};

/// The slow solvers to check against.
pub mod reference {
    #[cfg(feature = "cli")]
    pub use crate::reference::audit::{check, Finding};
    pub use crate::reference::{solve, solve_as_bundle, solve_large};
}

/// Every reading of quest that can change the answer to a valid input, the default first.
pub fn readings() -> Vec<crate::Rules> {
    crate::Rules::readings()
}

/// The lines that the reader hands out, with their numbers.
pub fn lines_of(input: impl Read) -> Result<Vec<(u64, Vec<u8>)>, Error> {
    let mut all = Vec::new();
    crate::run(input, io::sink(), |lines, _| {
        while lines.wait()? {
            all.extend(
                lines
                    .next_row()
                    .map(|line| (line.number, line.text.to_vec())),
            );
        }
        Ok(())
    })?;
    Ok(all)
}

/// fox as on a processor without vector instructions.
pub fn portable_fox(input: impl Read, output: impl Write) -> Result<(), Error> {
    crate::run(input, output, |lines, sink| {
        fox::solve(lines, sink, &Alone, Kernel::Portable)
    })
    .map(drop)
}

/// The command's own way in.
#[cfg(feature = "cli")]
mod command {
    use crate::budget::Budget;
    use crate::engine::{cores::Cores, job::Job};
    use crate::files::{decode::Decoded, input::Pipe};
    use crate::puzzle::Puzzle;
    use crate::{Rules, Warning};
    use std::io::{self, Read, Write};
    use std::num::NonZeroUsize;

    /// The text that `source` holds, in whatever form it was saved.
    pub fn decoded<'a>(source: impl Read + 'a) -> io::Result<impl Read + 'a> {
        Decoded::new(source, Budget::DEFAULT)
    }

    /// The limits of a job. Its chunks and blocks shrink with its memory.
    #[derive(Clone, Copy, Debug)]
    pub struct Within {
        /// The solver's bytes, which may be far fewer than `--memory` allows.
        pub memory: usize,
        /// As `--threads`.
        pub threads: usize,
        /// Whether the input says that it can be read with no wait.
        pub is_ready: bool,
    }

    struct Piped<R>(R, bool);

    impl<R: Read> Read for Piped<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer)
        }
    }

    impl<R: Read> Pipe for Piped<R> {
        fn has_input(&self) -> bool {
            self.1
        }
    }

    impl Within {
        /// Solves `input` as if it came through a pipe. An error comes as its message.
        pub fn solve(
            self,
            (puzzle, rules): (Puzzle, Rules),
            input: impl Read,
            mut output: impl Write,
        ) -> Result<Vec<Warning>, String> {
            let budget = Budget::for_solver(self.memory);
            let cores = Cores::new(NonZeroUsize::new(self.threads));
            let (job, mut warnings) = (
                Job {
                    budget,
                    cores,
                    ..Job::new(puzzle, rules)
                },
                vec![],
            );
            let pipe = Box::new(Piped(input, self.is_ready));
            let solved = job.solve_pipe(pipe, &mut output, &mut |warning| warnings.push(warning));
            solved.map(|()| warnings).map_err(|fault| fault.to_string())
        }
    }
}
