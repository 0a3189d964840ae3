//! The workloads of one run, measured in turn and shown as each is done.

use super::options::{Format, Options};
use super::warnings::{self, warn};
use super::{growth, markdown, table};
use crate::cli::failure::Result;
use crate::cli::print::{print, say, warn as warn_of_input};
use crate::harness::bench::contender::Contender;
use crate::harness::bench::gate::Gate;
use crate::harness::bench::growth::{Growth, START_UP_LINES};
use crate::harness::bench::measured::{Measured, Outcome, Role};
use crate::harness::bench::prepared::Prepared;
use crate::harness::bench::recipe::Recipe;
use crate::harness::bench::record::{Record, Unit};
use crate::harness::bench::runner::Runner;
use crate::harness::bench::workload::Workload;
use crate::harness::bench::{baseline, instructions};
use crate::harness::process::Limits;
use crate::printable::printable;

pub(super) struct Measuring<'a> {
    options: &'a Options,
    gate: Gate,
    baseline: Option<&'a Record>,
    record: Record,
    /// Whether a result has been printed, so that the next needs a blank line above it.
    has_shown: bool,
}

impl<'a> Measuring<'a> {
    pub(super) fn new(
        options: &'a Options,
        gate: Gate,
        baseline: Option<&'a Record>,
    ) -> Result<Self> {
        let unit = if options.instructions {
            instructions::require_valgrind()?;
            Unit::Instructions
        } else {
            Unit::Seconds
        };
        let limits = Limits {
            time: options.time,
            memory: options.memory,
        };
        let record = Record::new(unit, limits);

        if let Some(warning) = baseline.and_then(|old| baseline::machine_difference(old, &record)) {
            warn(warning);
        }
        Ok(Self {
            options,
            gate,
            baseline,
            record,
            has_shown: false,
        })
    }

    pub(super) fn into_record(self) -> Record {
        self.record
    }

    /// `recipes` are all for the puzzle and the reading that `contenders` were made for.
    pub(super) fn measure_puzzle(
        &mut self,
        recipes: &[Recipe],
        contenders: &[Contender],
    ) -> Result<()> {
        self.note_toolchain(&contenders[0]);

        for sizes in recipes.chunk_by(Recipe::grows_into) {
            let workloads = self.measure_sizes(sizes, contenders)?;
            if workloads.len() > 1 {
                self.measure_growth(sizes[0], &workloads, contenders)?;
            }
            self.record.add_workloads(workloads);
        }
        Ok(())
    }

    /// Records each toolchain once, and warns once if the baseline had another.
    fn note_toolchain(&mut self, subject: &Contender) {
        let Some(toolchain) = subject.toolchain() else {
            return;
        };
        if self.record.subjects_toolchains().contains(&toolchain) {
            return;
        }
        self.record.add_toolchain(toolchain);

        let Some(old) = self.baseline else {
            return;
        };
        if let Some(warning) = baseline::toolchain_difference(old, subject) {
            warn(warning);
        }
    }

    /// Starts from the smallest size, and stops once the subject has timed out.
    fn measure_sizes(
        &mut self,
        sizes: &[Recipe],
        contenders: &[Contender],
    ) -> Result<Vec<Workload>> {
        let mut workloads: Vec<Workload> = Vec::new();
        for &recipe in sizes {
            let mut prepared = prepare(recipe, &contenders[0])?;
            if sizes.len() > 1 {
                prepared.name_by_size();
            }
            let workload = self.measure(prepared, contenders, workloads.last())?;
            self.show_table(&workload)?;

            let has_timed_out = workload.subject().outcome() == Outcome::TimedOut;
            let name = workload.name();
            workloads.push(workload);
            if has_timed_out && workloads.len() < sizes.len() {
                say(&format!(
                    "the tested program timed out on {name}, so the larger sizes are not run"
                ));
                break;
            }
        }
        Ok(workloads)
    }

    fn measure(
        &self,
        prepared: Prepared,
        contenders: &[Contender],
        smaller: Option<&Workload>,
    ) -> Result<Workload> {
        let saved = self.saved_figures(prepared.workload());
        let held_to =
            saved.and_then(|saved| counterpart(saved, &contenders[0], prepared.workload()));

        let runner = self.runner(prepared, contenders);
        let workload = runner.measure(smaller, held_to, self.gate)?;

        for doubt in self.gate.doubts(&workload) {
            warn(doubt);
        }
        warnings::about_readings(&workload);
        if let Some(saved) = saved {
            warnings::about_ungated(saved, &workload, self.gate);
        }
        Ok(workload)
    }

    /// The baseline's figures for `workload`. It warns if there is a baseline that has none.
    fn saved_figures(&self, workload: &Workload) -> Option<&'a [Measured]> {
        match baseline::figures(self.baseline?, self.record.unit(), workload) {
            Ok(saved) => Some(saved),
            Err(why) => {
                warn_not_compared(workload, &why);
                None
            }
        }
    }

    /// Finds the growth of each solution. `workloads` are the sizes of `recipe` that were run.
    fn measure_growth(
        &mut self,
        recipe: Recipe,
        workloads: &[Workload],
        contenders: &[Contender],
    ) -> Result<()> {
        let smallest = &workloads[0];
        let solutions = &contenders[..contenders.len() - self.options.yardstick.len()];
        let tiny = Prepared::new(recipe.resized(START_UP_LINES))?;
        let start_ups = self.runner(tiny, solutions).measure_start_up(smallest)?;

        // A time-out says nothing about a count of instructions.
        let max_time = match self.record.unit() {
            Unit::Seconds => self.record.time_limit_seconds(),
            Unit::Instructions => 0.0,
        };
        let mut growths = Vec::new();
        for (index, start_up) in start_ups.iter().enumerate() {
            if smallest.commands()[index].outcome() == Outcome::Ok {
                growths.push(Growth::of(workloads, index, start_up, max_time));
            }
        }

        if !growths.is_empty() {
            self.show_growth(&growths)?;
        }
        self.record.add_growth(growths);
        Ok(())
    }

    fn runner<'b>(&self, prepared: Prepared, contenders: &'b [Contender]) -> Runner<'b> {
        Runner::new(prepared, contenders, self.record.unit(), self.options.time)
    }

    fn show_table(&mut self, workload: &Workload) -> Result<()> {
        match self.options.format() {
            Format::Text => self.show(&table::table(&self.record, workload)),
            Format::Markdown => self.show(&markdown::table(&self.record, workload)),
            Format::Json => Ok(()),
        }
    }

    fn show_growth(&mut self, growths: &[Growth]) -> Result<()> {
        match self.options.format() {
            Format::Text => self.show(&growth::text(growths)),
            Format::Markdown => self.show(&growth::markdown(growths)),
            Format::Json => Ok(()),
        }
    }

    fn show(&mut self, text: &str) -> Result<()> {
        let gap = if self.has_shown { "\n" } else { "" };
        self.has_shown = true;
        Ok(print(&format!("{gap}{text}"))?)
    }
}

fn prepare(recipe: Recipe, subject: &Contender) -> Result<Prepared> {
    let mut prepared = Prepared::new(recipe)?;
    if let Some(path) = recipe.origin.file() {
        for warning in prepared.warnings() {
            warn_of_input(&printable(path), warning);
        }
    }

    if subject.role() == Role::Foxen {
        prepared.audit(recipe.rules)?;
    }
    if let Some(why) = prepared.workload().unverified() {
        let name = prepared.workload().name();
        warn(format!("foxen's answer to {name} is not verified: {why}"));
    }
    Ok(prepared)
}

/// The saved figures that the subject is held to. It warns if there are none, or if they are
/// another command's.
fn counterpart(saved: &[Measured], subject: &Contender, workload: &Workload) -> Option<Measured> {
    let old = baseline::counterpart(saved, subject.label(), subject.role());
    let figures = old.and_then(Measured::as_baseline);
    let (Some(old), Some(figures)) = (old, figures) else {
        let label = printable(subject.label());
        warn_not_compared(workload, &format!("the baseline has no result for {label}"));
        return None;
    };

    if !baseline::is_same_command(old.command(), subject.label()) {
        let command = printable(old.command());
        warn(format!(
            "the baseline's tested program differs: it was {command}"
        ));
    }
    Some(figures)
}

fn warn_not_compared(workload: &Workload, why: &str) {
    warn(format!("{} is not compared: {why}", workload.name()));
}
