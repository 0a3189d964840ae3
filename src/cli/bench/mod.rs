//! `foxen bench`.

mod cells;
mod command;
mod markdown;
mod options;
mod table;

pub(super) use self::options::Options;

use super::failure::{Failure, Result, Status};
use super::print::{print, print_json, say};
use crate::harness::bench::baseline::{self, Saved};
use crate::harness::bench::error::Error;
use crate::harness::bench::gate::{Gate, Objection};
use crate::harness::bench::input::Prepared;
use crate::harness::bench::instructions;
use crate::harness::bench::measured::{Measured, Outcome, Role};
use crate::harness::bench::record::{Record, Unit};
use crate::harness::bench::runner::{Contender, Runner};
use crate::harness::bench::workload::{Origin, Workload};
use crate::printable::printable;
use crate::puzzle::Puzzle;
use crate::Warning;

impl Options {
    pub(super) fn run(self) -> Result<Status> {
        let (gate, origins) = (self.gate()?, self.origins()?);
        let earlier = self.baseline.as_deref().map(Record::load).transpose()?;
        let unit = if self.instructions { Unit::Instructions } else { Unit::Seconds };
        if self.instructions {
            instructions::require_valgrind()?;
        }
        let mut record = Record::new(unit, self.time.as_secs_f64());
        earlier.iter().flat_map(|earlier| baseline::differences(earlier, &record)).for_each(warn);
        for origin in origins {
            let workload = self.measure(origin, gate, earlier.as_ref(), &record)?;
            if !self.json {
                let table = if self.markdown { markdown::table } else { table::table };
                let gap = if record.workloads().is_empty() { "" } else { "\n" };
                print(&format!("{gap}{}", table(&record, &workload)))?;
            }
            record.add(workload);
        }
        if self.json {
            print_json(&record)?;
        } else if self.markdown {
            // Whatever is appended to the summary next must not become a row.
            print("\n")?;
        }
        gate.decide(record.workloads())?;
        Ok(Status::Success)
    }

    fn measure(
        &self,
        origin: Origin,
        gate: Gate,
        earlier: Option<&Record>,
        record: &Record,
    ) -> Result<Workload> {
        let contenders = self.contenders(origin.puzzle())?;
        let prepared = self.prepare(origin, &contenders[0])?;
        let name = prepared.workload().name();
        let not_compared = |why: &String| warn(format!("{name} is not compared: {why}"));
        let saved = earlier.map(|earlier| Saved::find(earlier, record, prepared.workload()));
        let saved = saved.and_then(|found| found.inspect_err(not_compared).ok());
        let baseline = saved
            .as_ref()
            .and_then(|saved| counterpart(saved, &contenders[0]).inspect_err(not_compared).ok());

        let runner = Runner::new(prepared, record.unit(), self.time);
        let workload = runner.measure(&contenders, baseline, gate)?;
        gate.doubts(&workload).for_each(warn);
        let has = |outcome| workload.commands().iter().any(|result| result.outcome() == outcome);
        if origin.puzzle() == Puzzle::Quest && has(Outcome::WrongAnswer) {
            say("bench takes quest's default reading alone; foxen hunt quest tells a solution's own");
        }
        if gate.option().is_none() && workload.commands()[0].outcome() == Outcome::TimedOut {
            warn(format!("on {name}, the subject ran past --time, so it has no figures"));
        }
        let ungated = saved.iter().flat_map(|saved| saved.ungated(workload.commands(), gate));
        for (command, change) in ungated {
            let (command, subject) = (printable(command), printable(&contenders[0].label));
            let is_against = contenders.iter().any(|other| printable(&other.label) == command);
            let first = if is_against { "drop it from --against and " } else { "" };
            warn(format!(
                "on {name}, {command} {change}, but only the subject, {subject}, is gated; to gate \
                 it, {first}end the line with: -- {command}"
            ));
        }
        Ok(workload)
    }

    fn prepare(&self, origin: Origin, subject: &Contender) -> Result<Prepared> {
        let mut prepared = Prepared::new(origin, self.io)?;
        if let Origin::File(_, path) = origin {
            for Warning { line, message } in prepared.warnings() {
                say(&format!("{}:{line}: warning: {message}", printable(path)));
            }
        }
        if subject.role == Role::Foxen {
            prepared.audit()?;
        }
        if let Some(why) = prepared.workload().unverified() {
            warn(format!(
                "foxen's answer to {} is not verified: {why}",
                prepared.workload().name()
            ));
        }
        Ok(prepared)
    }
}

fn counterpart(saved: &Saved, subject: &Contender) -> std::result::Result<Measured, String> {
    let found = saved.counterpart(&subject.label, subject.role)?;
    if let Some(other) = found.other_command {
        warn(format!("the baseline's subject differs: it was {}", printable(other)));
    }
    Ok(found.figures)
}

fn warn(note: String) {
    say(&format!("warning: {note}"));
}

impl From<Objection> for Failure {
    fn from(objection: Objection) -> Self {
        let status = match objection {
            Objection::WrongAnswer(_) => Status::Rejected,
            Objection::Regression(_) => Status::Regression,
            Objection::NothingCompared(_) => Status::Usage,
        };
        Self::new(status, objection)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Run(error) => error.into(),
            Error::Job(error) => error.into(),
            Error::BadRecord { .. } | Error::Refuted { .. } => Self::new(Status::Rejected, error),
            Error::Uncountable { .. } => Self::usage(error),
            Error::File(_) | Error::NoValgrind(_) => Self::new(Status::Io, error),
        }
    }
}
