//! `foxen bench`: it reads the options, has the workloads measured, and reports the decision.
//!
//! What the code calls the *subject* is "the tested program" in help and in messages.

mod cells;
mod growth;
mod markdown;
mod measuring;
mod options;
mod program;
mod recipes;
mod saving;
mod table;
mod warnings;

pub(super) use self::options::Options;

use self::measuring::Measuring;
use self::options::Format;
use self::program::Program;
use super::failure::{Failure, Result, Status};
use super::print::{print, print_json};
use crate::harness::bench::contender::Contender;
use crate::harness::bench::measured::Role;
use crate::harness::bench::recipe::Recipe;
use crate::harness::bench::record::Record;

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let gate = self.gate()?;
        let subject = self.subject()?;
        let baseline = self.baseline.as_deref().map(Record::load).transpose()?;
        let recipes = self.recipes(baseline.as_ref())?;
        let groups = group_by_puzzle(&recipes, &subject)?;

        // It is opened first, so that the user does not wait to hear that it cannot be written.
        let mut solutions = vec![&subject];
        solutions.extend(&self.against);
        let destination = self.open_destination(&solutions, &recipes)?;

        let mut measuring = Measuring::new(&self, gate, baseline.as_ref())?;
        for group in groups {
            let contenders = self.contenders(&subject, group[0])?;
            measuring.measure_puzzle(group, &contenders)?;
        }
        let record = measuring.into_record();
        let decision = gate.decide(record.workloads());

        if let Some(destination) = destination {
            self.save_record(&record, destination, decision.as_ref().err())?;
        }
        match self.format() {
            Format::Json => print_json(&record)?,
            // Whatever is appended to the summary next must not become a row.
            Format::Markdown => print("\n")?,
            Format::Text => {}
        }
        warnings::about_foxen_with_no_puzzle(&solutions, &record);
        decision?;
        Ok(Status::Success)
    }

    /// The subject is first, and the yardsticks are last.
    fn contenders(&self, subject: &Program, recipe: Recipe) -> Result<Vec<Contender>> {
        let role = if subject.is_foxen() {
            Role::Foxen
        } else {
            Role::Subject
        };

        let mut contenders = vec![subject.contender(recipe, role, self.memory)?];
        for other in &self.against {
            contenders.push(other.contender(recipe, Role::Against, None)?);
        }
        for tool in &self.yardstick {
            contenders.push(tool.contender(recipe, Role::Yardstick, None)?);
        }
        Ok(contenders)
    }
}

/// Each group has one puzzle and one reading of it, so its programs are built only once.
fn group_by_puzzle<'a, 'b>(
    recipes: &'a [Recipe<'b>],
    subject: &Program,
) -> Result<Vec<&'a [Recipe<'b>]>> {
    let groups =
        Vec::from_iter(recipes.chunk_by(|a, b| a.puzzle == b.puzzle && a.rules == b.rules));
    if groups.len() > 1 && !subject.takes_puzzle() {
        return Err(Failure::usage(
            "name the puzzle that the program solves, or put {puzzle} in its name or arguments",
        ));
    }
    Ok(groups)
}
