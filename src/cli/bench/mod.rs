//! `foxen bench`.

mod command;
mod markdown;
mod options;
mod table;
mod workloads;

pub(super) use self::options::Options;

use self::command::{is_source, Template, STACK};
use super::failure::{Failure, Result, Status};
use super::options::refuse_replacing;
use super::print::{print, print_json, say, warn as warn_of_input};
use crate::files::destination::Destination;
use crate::harness::bench::baseline;
use crate::harness::bench::gate::Gate;
use crate::harness::bench::input::Prepared;
use crate::harness::bench::instructions;
use crate::harness::bench::measured::{Measured, Outcome, Role};
use crate::harness::bench::record::{Record, Unit};
use crate::harness::bench::runner::{Contender, Runner};
use crate::harness::bench::workload::{Recipe, Workload};
use crate::harness::solution::Solution;
use crate::printable::printable;
use crate::puzzle::Puzzle;
use std::path::Path;

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let (gate, subject) = (self.gate()?, self.subject()?);
        let earlier = self.baseline.as_deref().map(Record::load).transpose()?;
        let recipes = self.recipes(earlier.as_ref())?;
        let puzzles =
            Vec::from_iter(recipes.chunk_by(|a, b| (a.puzzle, a.rules) == (b.puzzle, b.rules)));
        if puzzles.len() > 1
            && subject
                .as_ref()
                .is_some_and(|subject| !subject.takes_puzzle())
        {
            return Err(Failure::usage(
                "name the puzzle that the subject solves, or put {puzzle} in it",
            ));
        }
        // Opened now, so that a file that cannot be written does not wait for the timings.
        let open = |path| self.open_to_save(path, subject.as_ref(), &recipes);
        let destination = self.save.as_deref().map(open).transpose()?;
        let unit = if self.instructions {
            Unit::Instructions
        } else {
            Unit::Seconds
        };
        if self.instructions {
            instructions::require_valgrind()?;
        }
        let mut record = Record::new(unit, self.time.as_secs_f64());
        earlier
            .iter()
            .flat_map(|earlier| baseline::differences(earlier, &record))
            .for_each(warn);
        for recipes in puzzles {
            let contenders = self.contenders(subject.as_ref(), recipes[0])?;
            for &recipe in recipes {
                let prepared = prepare(recipe, &contenders[0])?;
                let workload =
                    self.measure(prepared, &contenders, gate, earlier.as_ref(), &record)?;
                if !self.json {
                    let table = if self.markdown {
                        markdown::table
                    } else {
                        table::table
                    };
                    let gap = if record.workloads.is_empty() {
                        ""
                    } else {
                        "\n"
                    };
                    print(&format!("{gap}{}", table(&record, &workload)))?;
                }
                record.add(workload);
            }
        }
        if let Some(destination) = destination {
            let json = serde_json::to_string_pretty(&record).expect("a record is plain data");
            destination.save(&(json + "\n"))?;
        }
        if self.json {
            print_json(&record)?;
        } else if self.markdown {
            // Whatever is appended to the summary next must not become a row.
            print("\n")?;
        }
        gate.decide(&record.workloads)?;
        Ok(Status::Success)
    }

    fn open_to_save(
        &self,
        path: &Path,
        subject: Option<&Template>,
        recipes: &[Recipe],
    ) -> Result<Destination> {
        for Recipe { puzzle, origin, .. } in recipes {
            let programs = subject.into_iter().chain(&self.against);
            let words = programs.flat_map(|program| program.filled(*puzzle).1);
            refuse_replacing(path, words.chain(origin.file().map(Into::into)))?;
        }
        Ok(Destination::open(path)?)
    }

    /// The subject first.
    fn contenders(&self, subject: Option<&Template>, recipe: Recipe) -> Result<Vec<Contender>> {
        let Recipe { puzzle, rules, .. } = recipe;
        let subject = match subject {
            Some(subject) => subject.contender(puzzle, Role::Subject),
            None => {
                let solution = Solution::foxen(puzzle, rules, STACK)?;
                Ok(Contender {
                    label: "foxen".into(),
                    role: Role::Foxen,
                    solution,
                })
            }
        };
        let against = self
            .against
            .iter()
            .map(|other| other.contender(puzzle, Role::Against));
        let yardsticks = self
            .yardstick
            .iter()
            .map(|tool| tool.contender(puzzle, Role::Yardstick));
        [subject]
            .into_iter()
            .chain(against)
            .chain(yardsticks)
            .collect()
    }

    fn measure(
        &self,
        prepared: Prepared,
        contenders: &[Contender],
        gate: Gate,
        earlier: Option<&Record>,
        record: &Record,
    ) -> Result<Workload> {
        let name = prepared.workload.name();
        let not_compared = |why: &String| warn(format!("{name} is not compared: {why}"));
        let saved =
            earlier.map(|earlier| baseline::figures(earlier, record.unit, &prepared.workload));
        let saved = saved.and_then(|found| found.inspect_err(not_compared).ok());
        let baseline = saved.and_then(|saved| {
            counterpart(saved, &contenders[0])
                .inspect_err(not_compared)
                .ok()
        });

        let runner = Runner {
            prepared,
            unit: record.unit,
            time_limit: self.time,
        };
        let workload = runner.measure(contenders, baseline, gate)?;
        gate.doubts(&workload).for_each(warn);
        let has = |outcome| {
            workload
                .commands
                .iter()
                .any(|result| result.outcome == outcome)
        };
        if workload.puzzle == Puzzle::Quest && has(Outcome::WrongAnswer) {
            say("--rule takes another reading of quest; foxen hunt quest tells a solution's own");
        }
        if gate.option().is_none() && workload.commands[0].outcome == Outcome::TimedOut {
            warn(format!(
                "on {name}, the subject ran past --time, so it has no figures"
            ));
        }
        let ungated = saved
            .iter()
            .flat_map(|saved| baseline::ungated(saved, &workload.commands, gate));
        for (command, change) in ungated {
            let dashes = if is_source(command) { "" } else { "-- " };
            let is_against = contenders
                .iter()
                .any(|it| baseline::is_same(&it.label, command));
            let (command, subject) = (printable(command), printable(&contenders[0].label));
            let first = if is_against {
                "drop it from --against and "
            } else {
                ""
            };
            warn(format!(
                "on {name}, {command} {change}, but only the subject, {subject}, is gated; to gate \
                 it, {first}end the line with: {dashes}{command}"
            ));
        }
        Ok(workload)
    }
}

fn prepare(recipe: Recipe, subject: &Contender) -> Result<Prepared> {
    let mut prepared = Prepared::new(recipe)?;
    if let Some(path) = recipe.origin.file() {
        prepared
            .warnings
            .iter()
            .for_each(|warning| warn_of_input(&printable(path), warning));
    }
    if subject.role == Role::Foxen {
        prepared.audit(recipe.rules)?;
    }
    if let Some(why) = &prepared.workload.unverified {
        warn(format!(
            "foxen's answer to {} is not verified: {why}",
            prepared.workload.name()
        ));
    }
    Ok(prepared)
}

fn counterpart(saved: &[Measured], subject: &Contender) -> std::result::Result<Measured, String> {
    let Contender { label, role, .. } = subject;
    let lack = || format!("the baseline has no figure for {}", printable(label));
    let old = baseline::counterpart(saved, label, *role).ok_or_else(lack)?;
    let figures = old.as_baseline().ok_or_else(lack)?;
    if !baseline::is_same(&old.command, label) {
        warn(format!(
            "the baseline's subject differs: it was {}",
            printable(&old.command)
        ));
    }
    Ok(figures)
}

fn warn(note: String) {
    say(&format!("warning: {note}"));
}
