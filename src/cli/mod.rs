//! The command line: one file for each subcommand.

#[cfg(unix)]
mod bench;
mod bundle;
mod generate;
#[cfg(unix)]
mod hunt;
#[cfg(unix)]
mod judge;
mod options;
mod solve;

use self::options::RuleOption;
use clap::{CommandFactory, Parser, Subcommand};
use foxen::failure::{Context, Result, Status, STANDARD_OUTPUT};
use foxen::puzzle::Puzzle;
use foxen::Rules;
use std::io::{self, Write};

const EXAMPLES: &str = "\
Examples:
  foxen fox < moves.in
  foxen gen quest --shape sorts | foxen quest
  foxen judge ball -- python3 ball.py

Exit status:
  0  success, or the reader of the output went away
  1  invalid input, a failed verdict or a counterexample
  2  wrong usage
  3  bench found a regression
  4  a read or a write failed";

/// Exact, fast solvers for three judge puzzles, and tools to judge and time any solution to them
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

// Building only the chosen subcommand's arguments shortens the start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve Rock Paper Scissors Fox
    #[command(
        after_help = "Examples:\n  foxen fox < moves.in\n  foxen fox --out-dir answers -j 4 inputs/*.in.gz"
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
    /// Write a seeded workload to standard output
    Gen(generate::Options),
    /// Write one Rust file for an online judge to standard output
    Bundle(bundle::Options),
    /// Run a solution on test cases, and give a verdict on each
    #[cfg(unix)]
    Judge(judge::Options),
    /// Find a smallest input that a solution gets wrong
    #[cfg(unix)]
    Hunt(hunt::Options),
    /// Time foxen and other solutions, and fail on a slowdown
    #[cfg(unix)]
    Bench(bench::Options),
    /// Write a completion script for a shell
    #[command(
        after_help = "Example:\n  foxen completions bash > ~/.local/share/bash-completion/completions/foxen"
    )]
    Completions { shell: clap_complete::Shell },
}

pub fn run() -> Result<Status> {
    #[cfg(unix)]
    if let Some(ended) = foxen::harness::process::supervisor::serve_if_asked() {
        return ended;
    }
    match Arguments::parse().command {
        Command::Fox(options) => options.run(Puzzle::Fox, Rules::default()),
        Command::Ball(options) => options.run(Puzzle::Ball, Rules::default()),
        Command::Quest { options, rule } => {
            options.run(Puzzle::Quest, rule.given().unwrap_or_default())
        }
        Command::Gen(options) => options.run(),
        Command::Bundle(options) => options.run(),
        #[cfg(unix)]
        Command::Judge(options) => options.run(),
        #[cfg(unix)]
        Command::Hunt(options) => options.run(),
        #[cfg(unix)]
        Command::Bench(options) => options.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "foxen", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| Status::Success)
        }
    }
}

/// Writes a result to standard output, in colour only on a terminal.
fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).cannot("write", STANDARD_OUTPUT)
}

/// Writes a message to standard error. If that fails, there is nowhere left to say so.
pub fn say(message: &str) {
    let _ = io::stderr().write_all(format!("foxen: {message}\n").as_bytes());
}

#[cfg(unix)]
fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let json = serde_json::to_string_pretty(value).map_err(io::Error::from);
    // Not through `print`, which would strip what it takes for colour codes.
    writeln!(io::stdout(), "{}", json.cannot("write", STANDARD_OUTPUT)?)
        .cannot("write", STANDARD_OUTPUT)
}
