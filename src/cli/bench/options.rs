//! The options of `foxen bench`.

use super::program::Program;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{line_count, seconds, RuleOption};
use crate::harness::bench::gate::Gate;
use crate::harness::bench::recipe::IoMode;
use crate::harness::language::SourceFile;
use crate::puzzle::Puzzle;
use crate::size;
use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::error::Result as ClapResult;
use clap::{Arg, Args, Command, ValueEnum, ValueHint};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

const HELP: &str = "\
The tested program is SOURCE, or the CMD after \"--\", or else foxen itself. It is the first row of
the table, and only it is checked against --memory, --fail-over and --fail-over-memory.

A SOURCE is built once, as judge builds it. The CMD of --against or --yardstick is split into
words as a shell would do it. No CMD runs in a shell. {puzzle} stands for the puzzle's name.

Examples:
  foxen bench quest --shape all --time 4.5 --memory 64M mine.cpp
  foxen bench quest --lines 10000 --lines 100000 --against foxen mine.py
  foxen bench fox --lines 10000000 --against fox.py --yardstick 'wc -l'
  foxen bench fox --input moves.in.gz --against ./old --fail-over 10 -- ./new
  foxen bench quest --shape mixed --shape sorts --save before.json mine.cpp
  foxen bench --baseline before.json --fail-over 25 --fail-over-memory 10 mine.cpp";

/// A percentage must be below this, which also rules out infinity.
const MAX_PERCENT: f64 = 1e9;

#[derive(Args)]
#[command(after_help = HELP)]
pub(in crate::cli) struct Options {
    /// The puzzle to solve [default: the puzzles in --baseline, or else all three]
    #[arg(value_name = "PUZZLE", value_parser = PuzzleOrSource)]
    puzzle_or_source: Option<PathBuf>,
    /// The program to test, as a source file in any language that judge accepts
    #[arg(value_name = "SOURCE", value_hint = ValueHint::FilePath)]
    source: Option<PathBuf>,
    /// The kind of input, as in "foxen gen", or "all". May be repeated [default: the puzzle's first]
    #[arg(long, value_name = "NAME")]
    pub(super) shape: Vec<String>,
    /// How many rows or commands the input has. Repeat it to see how time and memory grow [default: 1000000]
    #[arg(long, value_name = "N", value_parser = line_count)]
    pub(super) lines: Vec<u64>,
    /// The random seed of the generated input [default: 1]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// Your own input, in place of a generated one. Programs get it decompressed, as UTF-8
    #[arg(long, value_name = "FILE", conflicts_with_all = ["shape", "lines", "seed"])]
    pub(super) input: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) rule: RuleOption,
    /// Another solution to verify and compare with, or "foxen" for foxen's own
    #[arg(long, value_name = "SOURCE|CMD", value_parser = Program::parse_solution)]
    pub(super) against: Vec<Program>,
    /// A program to time only for comparison, such as "wc -l". Its output is not checked
    #[arg(long, value_name = "CMD", value_parser = Program::parse_command)]
    pub(super) yardstick: Vec<Program>,
    /// Compare with a result from --save. Its inputs are used again, unless you name others
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// Exit 3 if the tested program is more than PERCENT slower than --against or --baseline,
    /// beyond what timing noise can explain
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_over: Option<f64>,
    /// Exit 3 if the tested program's peak memory exceeds that of --against or --baseline by more
    /// than PERCENT, and by more than 1 MiB
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_over_memory: Option<f64>,
    /// The time limit for each run. The tested program fails if it exceeds it
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(super) time: Duration,
    /// Exit 1 if the tested program's peak memory exceeds this. For a Java source, it limits the heap
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    pub(super) memory: Option<u64>,
    /// Where input comes from and output goes [default: file]
    #[arg(long, value_name = "MODE")]
    pub(super) io: Option<IoMode>,
    /// Count instructions with Valgrind instead of measuring time
    #[arg(long)]
    pub(super) instructions: bool,
    /// Write the results as JSON
    #[arg(long)]
    json: bool,
    /// Write the results as Markdown, for a pull request or a CI summary
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Also save the results in FILE, as JSON. A failed run never overwrites its --baseline file
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,
    /// The program to test, as a command with its arguments [default: foxen itself]
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

/// How the results are printed.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Text,
    Markdown,
    Json,
}

/// The parser of the first argument, which is a source if no puzzle is named. Help and completions
/// offer only the puzzles.
#[derive(Clone)]
struct PuzzleOrSource;

impl TypedValueParser for PuzzleOrSource {
    type Value = PathBuf;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, word: &OsStr) -> ClapResult<PathBuf> {
        // A source always has an extension, so any other word must be a puzzle.
        if Path::new(word).extension().is_none() {
            EnumValueParser::<Puzzle>::new().parse_ref(command, arg, word)?;
        }
        Ok(word.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        let puzzles = Puzzle::ALL.iter().filter_map(Puzzle::to_possible_value);
        Some(Box::new(puzzles))
    }
}

fn percent(text: &str) -> std::result::Result<f64, String> {
    let digits = text.strip_suffix('%').unwrap_or(text);
    match digits.parse() {
        Ok(number) if (0.0..MAX_PERCENT).contains(&number) => Ok(number),
        _ => Err("expected a percentage, such as 10".into()),
    }
}

impl Options {
    pub(super) fn format(&self) -> Format {
        if self.json {
            Format::Json
        } else if self.markdown {
            Format::Markdown
        } else {
            Format::Text
        }
    }

    pub(super) fn gate(&self) -> Result<Gate> {
        let gate = Gate {
            time_percent: self.fail_over,
            memory_percent: self.fail_over_memory,
            max_bytes: self.memory,
        };

        let has_rival = !self.against.is_empty() || self.baseline.is_some();
        match gate.comparing_option() {
            Some(option) if !has_rival => Err(Failure::usage(format!(
                "{option} has nothing to compare with; give --against or --baseline"
            ))),
            _ => Ok(gate),
        }
    }

    pub(super) fn puzzle(&self) -> Option<Puzzle> {
        let word = self.puzzle_or_source.as_ref()?.to_str()?;
        let ignore_case = false;
        Puzzle::from_str(word, ignore_case).ok()
    }

    pub(super) fn subject(&self) -> Result<Program> {
        let mut sources = Vec::new();
        if self.puzzle().is_none() {
            sources.extend(&self.puzzle_or_source);
        }
        sources.extend(&self.source);

        match (&sources[..], &self.command[..]) {
            ([], []) => Ok(Program::foxen()),
            ([], words) => Program::of_words(words).map_err(Failure::usage),
            ([path], []) => {
                // This refuses a language that foxen does not know.
                SourceFile::new(path)?;
                Ok(Program::of_source(path))
            }
            _ => Err(Failure::usage(
                "only one program can be tested; give other solutions with --against",
            )),
        }
    }
}
