//! Warnings and advice for a user whose results suggest that something else was meant.

use super::program::{is_source, Program};
use crate::cli::print::say;
use crate::harness::bench::baseline::{self, Change};
use crate::harness::bench::gate::Gate;
use crate::harness::bench::measured::{Measured, Outcome};
use crate::harness::bench::record::Record;
use crate::harness::bench::workload::Workload;
use crate::printable::printable;
use crate::puzzle::Puzzle;

pub(super) fn warn(note: String) {
    say(&format!("warning: {note}"));
}

/// A wrong answer to quest may be right under another reading.
pub(super) fn about_readings(workload: &Workload) {
    let is_wrong = |result: &Measured| result.outcome() == Outcome::WrongAnswer;
    if workload.puzzle() == Puzzle::Quest && workload.commands().iter().any(is_wrong) {
        say(
            "quest can be read in several ways: \"foxen hunt quest\" tells which reading a \
             solution follows, and --rule selects it",
        );
    }
}

/// Names the commands of `saved` that the user may wrongly believe to be gated.
pub(super) fn about_ungated(saved: &[Measured], workload: &Workload, gate: Gate) {
    let name = workload.name();
    let subject = printable(workload.subject().command());
    for (command, change) in baseline::ungated(saved, workload.commands(), gate) {
        let first_step = match change {
            Change::NotRunAgain => "",
            Change::Slower { .. } | Change::MoreMemory => "remove it from --against and ",
        };
        let dashes = if is_source(command) { "" } else { "-- " };
        let command = printable(command);
        warn(format!(
            "on {name}, {command} {change}, but only the tested program, {subject}, is checked \
             for regressions; to test it instead, {first_step}end the command line with: \
             {dashes}{command}"
        ));
    }
}

/// A copy of foxen that was named by its path alone crashes, since it is given no puzzle. The
/// advice waits for that crash, because the user may have a solution that is called foxen.
pub(super) fn about_foxen_with_no_puzzle(solutions: &[&Program], record: &Record) {
    let Some(workload) = record.workloads().first() else {
        return;
    };
    for (solution, result) in solutions.iter().zip(workload.commands()) {
        if solution.is_foxen_with_no_puzzle() && result.outcome() == Outcome::Crashed {
            let command = printable(result.command());
            say(&format!(
                "foxen must be told the puzzle: in place of {command}, give {command} {{puzzle}}, \
                 in quotes if it follows --against"
            ));
        }
    }
}
