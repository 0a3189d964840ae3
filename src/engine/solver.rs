//! The one way into the engine, for the command and for the library's users.

use super::cores::Cores;
use super::limits::Limits;
use super::observer::Observer;
use super::read_ahead::ReadAhead;
use super::run::Run;
use crate::files::opened::Opened;
use crate::size::Size;
use crate::solve::budget::{self, Budget};
use crate::solve::locks::into_inner;
use crate::solve::plan::Plan;
use crate::{Error, Puzzle, Rules, Warning};
use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

/// Does for one input what the `foxen` command does. It needs the feature `engine`.
///
/// It reads gzip, zstd, xz, bzip2 and UTF-16, works on every core, and keeps to a limit on memory
/// by means of temporary files. Its defaults, answers, warnings and errors are the command's, and
/// its messages name the command's options. It changes no setting of the process.
///
/// ```
/// use foxen::{Puzzle, Rules, Solver};
///
/// let rules: Rules = "dictionary-sort".parse()?;
/// let solver = Solver::new(Puzzle::Quest)
///     .rules(rules)
///     .threads(4)
///     .memory(32 << 20)
///     .temporary_folder(std::env::temp_dir());
///
/// let mut answer = Vec::new();
/// let warnings = solver.solve("apple Cherry\nSort\nStop\n".as_bytes(), &mut answer)?;
/// assert_eq!(answer, b"Cherry apple\n");
/// assert!(warnings.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// One `Solver` can serve many inputs, and many threads at once. Each call has the threads and the
/// memory to itself, and fits itself to the system's limits as if it were alone. So give calls that
/// run at once their shares with [`memory`](Self::memory).
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    puzzle: Puzzle,
    rules: Rules,
    cores: Cores,
    /// As it was asked for, before the system's limits.
    budget: Budget,
    temporary_folder: Option<PathBuf>,
    /// They are looked up once, since that costs as much as a small input does.
    limits: Arc<OnceLock<Limits>>,
    /// How many inputs share those limits.
    inputs_at_once: usize,
}

impl Solver {
    /// Makes a solver with the command's defaults.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            rules: Rules::default(),
            cores: Cores::default(),
            budget: Budget::DEFAULT,
            temporary_folder: None,
            limits: Arc::default(),
            inputs_at_once: 1,
        }
    }

    /// Follows another reading of quest's statement, as `--rule` does. fox and ball have only one.
    pub fn rules(mut self, rules: Rules) -> Self {
        self.rules = rules;
        self
    }

    /// Keeps up to this many cores busy, as `--threads` does. The default, 0, means every core.
    ///
    /// The calling thread is one of them, and it alone uses the reader and the writer. There are
    /// fewer if the input is small, or if memory has no room for more. That changes only the time.
    pub fn threads(mut self, threads: usize) -> Self {
        self.cores = Cores::new(NonZeroUsize::new(threads));
        self
    }

    /// Sets a firm limit on memory, as `--memory` does. It must be at least 16 MiB.
    ///
    /// The limit has 7 MiB in it for a small program around the solver. Without one, foxen aims at
    /// 64 MiB, and goes on with a warning if that is not enough. Either way it fits itself to a
    /// container's limit and to `ulimit -v`.
    ///
    /// ```
    /// use foxen::{Error, Puzzle, Solver};
    ///
    /// let input = "1\nAnn passes the ball to Ann\n";
    /// let solver = Solver::new(Puzzle::Ball).memory(1 << 20);
    /// let error = solver.solve(input.as_bytes(), std::io::sink()).unwrap_err();
    /// assert!(matches!(error, Error::MemoryLimit { .. }));
    /// ```
    pub fn memory(mut self, bytes: usize) -> Self {
        self.budget = Budget::given(bytes);
        self
    }

    /// Puts temporary files in `folder`. They have no names, and vanish however the process ends.
    ///
    /// The default, which an empty path means too, is `TMPDIR` as it was at its first use. On Unix,
    /// if that is unset or empty, it is `/var/tmp`, or `/tmp` if that cannot be used. A file that
    /// exceeds `ulimit -f` raises `SIGXFSZ`, which a program must handle or ignore to get an error.
    pub fn temporary_folder(mut self, folder: impl AsRef<Path>) -> Self {
        self.temporary_folder = Some(folder.as_ref().to_owned());
        self
    }

    /// Solves what `input` holds, and returns the warnings.
    ///
    /// It buffers both ends by itself. It never waits for a line that it does not need, so `input`
    /// may be a conversation, but it may take a few MiB more than it needs if those are ready.
    /// As with a pipe, it warns of rows after the count only if it has read them by then.
    /// Compressed input is read to its end, unless `Foxen` ends the game.
    ///
    /// ```
    /// use foxen::{Puzzle, Solver};
    ///
    /// let mut answer = Vec::new();
    /// let warnings = Solver::new(Puzzle::Fox).solve(&b"Sample\n1\nRock\n"[..], &mut answer)?;
    /// assert_eq!(answer, b"Paper\n");
    /// assert_eq!(warnings[0].line, 1);
    /// # Ok::<(), foxen::Error>(())
    /// ```
    ///
    /// # Errors
    /// Any [`Error`]. What has been written by then is no complete answer, and no warning is returned.
    pub fn solve(
        &self,
        mut input: impl Read,
        mut output: impl Write,
    ) -> Result<Vec<Warning>, Error> {
        let max_bytes = Plan::in_memory(self.fitted_budget().allowance()).read_ahead_bytes();
        let stream = Box::new(ReadAhead::new(&mut input, max_bytes));
        self.collect_warnings(Opened::Stream(stream), &mut output)
    }

    /// Solves the file at `path`, and returns the warnings.
    ///
    /// This is faster than [`solve`](Self::solve), since each thread reads its own part of a plain
    /// file. It also notices if anything writes to the file meanwhile.
    ///
    /// ```no_run
    /// use foxen::{Puzzle, Solver};
    ///
    /// for warning in Solver::new(Puzzle::Fox).solve_file("moves.in.zst", std::io::stdout())? {
    ///     eprintln!("{warning}");
    /// }
    /// # Ok::<(), foxen::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `solve`. A file that cannot be opened is [`Error::Read`].
    pub fn solve_file(
        &self,
        path: impl AsRef<Path>,
        mut output: impl Write,
    ) -> Result<Vec<Warning>, Error> {
        let input = File::open(path)
            .and_then(Opened::new)
            .map_err(Error::Read)?;
        self.collect_warnings(input, &mut output)
    }

    fn collect_warnings(&self, input: Opened, sink: &mut dyn Write) -> Result<Vec<Warning>, Error> {
        let warnings = Mutex::new(Vec::new());
        self.solve_opened(input, sink, &warnings)?;
        Ok(into_inner(warnings))
    }

    pub(crate) fn solve_opened(
        &self,
        input: Opened,
        sink: &mut dyn Write,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        if self.budget.target() < budget::MIN_BYTES {
            let message = format!("foxen needs at least {} of memory", Size(budget::MIN_BYTES));
            return Err(Error::MemoryLimit { message });
        }
        Run::new(self, observer).solve(input, sink)
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        self.puzzle
    }

    pub(crate) fn reading(&self) -> Rules {
        self.rules
    }

    pub(crate) fn cores(&self) -> &Cores {
        &self.cores
    }

    pub(crate) fn with_budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Shares the system's limits among up to `wanted` inputs that are in progress at once. Returns
    /// how many the limits allow.
    pub(crate) fn share_limits(&mut self, wanted: usize) -> usize {
        self.inputs_at_once = self.limits().inputs_at_once(wanted, self.budget);
        self.inputs_at_once
    }

    /// Whether an input would have more memory if no other were in progress.
    pub(crate) fn has_more_room_alone(&self) -> bool {
        self.limits().fit(self.budget, 1) != self.fitted_budget()
    }

    pub(super) fn inputs_at_once(&self) -> usize {
        self.inputs_at_once
    }

    pub(super) fn limits(&self) -> &Limits {
        self.limits.get_or_init(Limits::of_this_process)
    }

    pub(super) fn fitted_budget(&self) -> Budget {
        self.limits().fit(self.budget, self.inputs_at_once)
    }

    pub(super) fn given_temporary_folder(&self) -> Option<&Path> {
        let given = self.temporary_folder.as_deref();
        given.filter(|folder| !folder.as_os_str().is_empty())
    }
}
