//! The command line: its arguments, and what each subcommand prints.

mod batch_report;
mod bench;
mod failure;
mod generate;
mod hints;
mod hunt;
mod judge;
mod options;
mod print;
mod solve;
mod verdicts;

use self::failure::{Failure, Result, Status};
use self::options::RuleOption;
use self::print::{check_standard_output, print, say};
use crate::bundle::bundle;
use crate::puzzle::Puzzle;
use crate::Rules;
use clap::{CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  foxen fox < moves.in
  foxen gen quest --shape sorts | foxen quest
  foxen judge ball -- python3 ball.py

Exit status:
  0  success, or the output pipe was closed early
  1  invalid input, or a solution that is wrong or exceeds a limit
  2  wrong usage
  3  bench found a regression
  4  a read or a write failed, or memory ran out";

const NO_RUST_FOR_QUEST: &str =
    "SoftUni offers no Rust, so this file cannot be submitted to The Final Quest's own site";

/// Exact, fast solvers for three judge puzzles, and tools to judge and time any solution to them
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// foxen starts faster if only the chosen subcommand's arguments are built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve Rock Paper Scissors Fox
    #[command(
        after_help = "Examples:\n  foxen fox < moves.in\n  foxen fox --out-dir answers -j 4 --resume inputs"
    )]
    Fox(solve::Options),
    /// Solve Round and round we go
    #[command(after_help = "Example:\n  foxen ball --memory 256M -o circle.out circle.in.zst")]
    Ball(solve::Options),
    /// Solve The Final Quest
    #[command(
        after_help = "Example:\n  foxen quest --rule dictionary-sort,append-at-length quest.in"
    )]
    Quest {
        #[command(flatten)]
        options: solve::Options,
        #[command(flatten)]
        rule: RuleOption,
    },
    /// Generate a random input, and write it to standard output
    Gen(generate::Options),
    /// Write one Rust file for an online judge to standard output
    #[command(
        after_help = "Example:\n  foxen bundle fox > fox.rs && rustc --edition 2021 -O fox.rs"
    )]
    Bundle {
        puzzle: Puzzle,
        #[command(flatten)]
        rule: RuleOption,
    },
    /// Run a solution on test cases, and give a verdict on each
    Judge(judge::Options),
    /// Find a small input that a solution gets wrong
    Hunt(hunt::Options),
    /// Time foxen and other solutions, and fail on a slowdown
    Bench(bench::Options),
    /// Write a completion script for a shell
    #[command(
        after_help = "Example:\n  foxen completions bash > ~/.local/share/bash-completion/completions/foxen"
    )]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    #[cfg(unix)]
    crate::signals::prepare();

    let mut status = match run() {
        Ok(status) => status,
        Err(failure) => announce(failure),
    };

    // A failure to write that has been reported already is not reported again.
    if let Err(error) = check_standard_output() {
        if status != Status::Io {
            status = status.max(announce(error.into()));
        }
    }
    ExitCode::from(status as u8)
}

/// Prints the failure's message, and returns its status.
fn announce(failure: Failure) -> Status {
    if failure.status() != Status::Success {
        say(failure.message());
    }
    failure.status()
}

fn run() -> Result<Status> {
    if let Some(ended) = crate::harness::process::supervisor::serve_if_asked() {
        ended?;
        return Ok(Status::Success);
    }

    // Windows' shells leave patterns such as `*.in` to the program.
    match Arguments::parse_from(wild::args_os()).command {
        Command::Fox(options) => options.run(Puzzle::Fox, Rules::default()),
        Command::Ball(options) => options.run(Puzzle::Ball, Rules::default()),
        Command::Quest { options, rule } => {
            let rules = rule.given().unwrap_or_default();
            options.run(Puzzle::Quest, rules)
        }
        Command::Gen(options) => options.run(),
        Command::Bundle { puzzle, rule } => print_bundle(puzzle, &rule),
        Command::Judge(options) => options.run(),
        Command::Hunt(options) => options.run(),
        Command::Bench(options) => options.run(),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_bundle(puzzle: Puzzle, rule: &RuleOption) -> Result<Status> {
    let rules = rule.given_for(puzzle)?.unwrap_or_default();
    print(&bundle(puzzle, rules))?;

    if puzzle == Puzzle::Quest {
        say(NO_RUST_FOR_QUEST);
    }
    Ok(Status::Success)
}

fn print_completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "foxen", &mut script);

    print(&String::from_utf8_lossy(&script))?;
    Ok(Status::Success)
}
