//! `foxen judge`: runs solutions on cases, and prints their verdicts.

mod case_rows;
mod entry;
mod results;
mod table;

use self::case_rows::RowPrinter;
use self::entry::Entry;
use self::results::Results;
use super::failure::{Result, Status};
use super::hints;
use super::options::{seconds, RuleOption};
use super::print::{print, print_json, say};
use super::verdicts::build_report;
use crate::harness::judge::{builtin, folder, select, Case, Judge, JudgedCase};
use crate::harness::language::{Build, SourceFile};
use crate::harness::process::Limits;
use crate::harness::solution::Solution;
use crate::harness::verdict::Verdict;
use crate::job::Job;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::{size, Rules, Solver};
use clap::{Args, ValueHint};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const HELP: &str = "\
This is not a security sandbox: the solution runs with your permissions.

Examples:
  foxen judge fox fox.py
  foxen judge quest class/*.js
  foxen judge quest --cases tests --time 0.25 --json -- ./quest";

#[derive(Args)]
#[command(after_help = HELP)]
pub(super) struct Options {
    puzzle: Puzzle,
    /// Source files, in Python, JavaScript, Java, C, C++, C#, PHP or Rust
    #[arg(value_name = "SOURCE", conflicts_with = "command", value_hint = ValueHint::FilePath)]
    sources: Vec<PathBuf>,
    /// Use the cases in DIR (each NAME.in, with NAME.out or NAME.ans) instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Run only this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Write the built-in cases to DIR, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", conflicts_with = "cases")]
    save_cases: Option<PathBuf>,
    /// The limit on wall-clock time for one case
    #[arg(long, value_name = "SECONDS", default_value = "4.5", value_parser = seconds)]
    time: Duration,
    /// The limit on peak resident memory, or on a Java source's heap
    #[arg(long, value_name = "SIZE", default_value = "64M", value_parser = size::parse)]
    memory: u64,
    /// Write the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rule: RuleOption,
    /// A command to test in place of a source file, with its arguments [default: foxen itself]
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let given_rules = self.rule.given_for(self.puzzle)?;
        let mut sources = Vec::new();
        for path in &self.sources {
            sources.push(SourceFile::new(path)?);
        }
        let cases = self.chosen_cases(given_rules)?;

        if let Some(path) = &self.save_cases {
            save_cases(&cases, path)?;
            let only_saves = sources.is_empty() && self.command.is_empty() && !self.json;
            if only_saves {
                return Ok(Status::Success);
            }
        }

        let rules = given_rules.unwrap_or_default();
        let judge = self.judge_for(cases, rules)?;
        let entries = match &sources[..] {
            [] => vec![self.judge_command(&judge, rules)?],
            [source] => vec![self.judge_only_source(&judge, source)?],
            _ => self.judge_several_sources(&judge, &sources)?,
        };

        if self.json {
            print_json(&Results::new(self.puzzle, self.time, self.memory, &entries))?;
        } else {
            print(&self.conclusion(&entries))?;
        }
        let worst = entries.iter().map(Entry::status).max();
        Ok(worst.unwrap_or(Status::Success))
    }

    fn chosen_cases(&self, rules: Option<Rules>) -> Result<Vec<Case>> {
        let mut cases = match &self.cases {
            Some(path) => folder::cases(path, say_ignored)?,
            None => builtin::cases(self.puzzle, rules),
        };
        if let Some(name) = &self.case {
            select(&mut cases, &printable(name))?;
        }
        Ok(cases)
    }

    fn judge_for(&self, cases: Vec<Case>, rules: Rules) -> Result<Judge> {
        let limits = Limits {
            time: self.time,
            memory: Some(self.memory),
        };
        let job = Job::new(Solver::new(self.puzzle).rules(rules));
        Ok(Judge::new(cases, limits, job)?)
    }

    fn judge_command(&self, judge: &Judge, rules: Rules) -> Result<Entry> {
        let solution = match self.command[..] {
            [] => Solution::foxen(self.puzzle, rules, self.memory)?,
            _ => Solution::command(self.command.clone(), self.memory),
        };
        let judged = self.judge_only_solution(judge, &solution);

        let source_hint = hints::source_form("judge", self.puzzle, &self.command);
        let cases = judged.map_err(|failure| failure.with_hint(source_hint.as_deref()))?;

        let has = |verdict| {
            cases
                .iter()
                .any(|case| case.judgement().verdict() == verdict)
        };
        let java_hint = hints::java_memory(self.puzzle, &self.command);
        match (java_hint, source_hint) {
            (Some(hint), _) if has(Verdict::MLE) => say(&hint),
            (_, Some(hint)) if has(Verdict::WA) || has(Verdict::RTE) => say(&hint),
            _ => {}
        }
        Ok(Entry::judged_command(self.puzzle, cases))
    }

    fn judge_only_source(&self, judge: &Judge, source: &SourceFile) -> Result<Entry> {
        let build = source.build(self.puzzle, self.memory)?;
        if !self.json {
            print(&build_report(source, &build))?;
        }

        match build {
            Build::Failed(message) => Ok(Entry::not_built(source, message)),
            Build::Ready { solution, notes } => {
                let cases = self.judge_only_solution(judge, &solution)?;
                Ok(Entry::judged_source(source, notes, self.puzzle, cases))
            }
        }
    }

    /// Each source gets one row. One that cannot be built does not stop the others.
    fn judge_several_sources(&self, judge: &Judge, sources: &[SourceFile]) -> Result<Vec<Entry>> {
        let name_width = table::widest(sources.iter().map(SourceFile::name));
        let mut entries = Vec::new();
        for source in sources {
            let entry = match source.build(self.puzzle, self.memory) {
                Err(error) => {
                    let reason = error.to_string();
                    say(&reason);
                    Entry::not_judged(source, reason)
                }
                Ok(Build::Failed(message)) => Entry::not_built(source, message),
                Ok(Build::Ready { solution, notes }) => {
                    let cases = judge_silently(judge, &solution)?;
                    Entry::judged_source(source, notes, self.puzzle, cases)
                }
            };

            if !self.json {
                print(&entry.row(name_width))?;
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    /// A solution that is judged alone gets a row for each case.
    fn judge_only_solution(&self, judge: &Judge, solution: &Solution) -> Result<Vec<JudgedCase>> {
        if self.json {
            judge_silently(judge, solution)
        } else {
            judge_with_rows(judge, solution)
        }
    }

    /// What follows the rows. The tally comes last, where a script looks for it.
    fn conclusion(&self, entries: &[Entry]) -> String {
        let is_accepted = |entry: &&Entry| entry.status() == Status::Success;
        let accepted = entries.iter().filter(is_accepted).count();
        let hint = match hints::hunt_further(self.puzzle, &self.sources, &self.command) {
            Some(hint) if accepted > 0 => hint,
            _ => String::new(),
        };

        match entries {
            [entry] => format!("{}{hint}{}", entry.remarks(), entry.tally()),
            _ => format!("{hint}{accepted} of {} sources accepted\n", entries.len()),
        }
    }
}

fn save_cases(cases: &[Case], path: &Path) -> Result<()> {
    folder::save(cases, path)?;

    let count = cases.len();
    let noun = if count == 1 { "case" } else { "cases" };
    say(&format!("wrote {count} {noun} to {}", printable(path)));
    Ok(())
}

fn say_ignored(path: &Path) {
    let path = printable(path);
    say(&format!("ignored {path}, which is not a regular file"));
}

fn judge_silently(judge: &Judge, solution: &Solution) -> Result<Vec<JudgedCase>> {
    let mut judged = Vec::new();
    for case in judge.cases() {
        judged.push(judge.judge(solution, case)?);
    }
    Ok(judged)
}

fn judge_with_rows(judge: &Judge, solution: &Solution) -> Result<Vec<JudgedCase>> {
    let mut printer = RowPrinter::new(judge.cases());
    let mut judged = Vec::new();
    for case in judge.cases() {
        match judge.judge(solution, case) {
            Ok(case) => judged.push(case),
            Err(error) => {
                // The rows that were waiting go above the error.
                printer.flush(&judged)?;
                return Err(error.into());
            }
        }
        printer.update(&judged)?;
    }

    printer.flush(&judged)?;
    Ok(judged)
}
