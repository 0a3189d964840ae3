//! An input and foxen's answer to it, in temporary files. Neither is ever whole in memory.

use super::recipe::{Origin, Recipe, STANDARD_INPUT};
use super::workload::Workload;
use crate::files::error::Context;
use crate::files::input::Input;
use crate::files::late_errors;
use crate::harness::error::{Error, Result};
use crate::harness::workspace::{decoder_budget, plain_text, Workspace};
use crate::job::Job;
use crate::printable::printable;
use crate::reference::audit::{self, Finding};
use crate::{Rules, Solver, Warning};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

/// What an error says cannot be done with a user's file.
const COPY: &str = "copy it to the temporary folder";

pub(crate) struct Prepared {
    /// The folder that holds `input` and `answer`.
    workspace: Workspace,
    input: PathBuf,
    answer: PathBuf,
    workload: Workload,
    warnings: Vec<Warning>,
}

impl Prepared {
    pub(crate) fn new(recipe: Recipe) -> Result<Self> {
        let workspace = Workspace::new()?;
        let job = Job::new(Solver::new(recipe.puzzle).rules(recipe.rules));

        let (mut input_file, input) = workspace.create("input")?;
        let input_name = match recipe.origin {
            Origin::Generated { shape, lines, seed } => {
                shape
                    .write(lines, seed, &mut input_file)
                    .cannot("write", &input)?;
                shape.to_string()
            }
            Origin::File(path) => {
                decode(job.clone(), path, &workspace, &mut input_file)?;
                printable(path)
            }
        };
        late_errors::check(&input_file).cannot("write", &input)?;

        let (mut answer_file, answer) = workspace.create("answer")?;
        let answer_name = printable(&answer);
        let report = job.run(&Input::new(input.clone()), &mut answer_file, &answer_name);
        report.result.map_err(|error| error.renamed(input_name))?;
        late_errors::check(&answer_file).cannot("write", &answer)?;

        let mut workload = Workload::new(recipe);
        let text = File::open(&input).cannot("read", &input)?;
        workload.describe_text(text).cannot("read", &input)?;

        // Otherwise the system might write the input to disk in the middle of the timings.
        let _ = input_file.sync_all();
        Ok(Self {
            workspace,
            input,
            answer,
            workload,
            warnings: report.warnings,
        })
    }

    /// Checks foxen's answer by other means, which is needed only when foxen is the subject.
    pub(crate) fn audit(&mut self, rules: Rules) -> Result<()> {
        let input = File::open(&self.input).cannot("read", &self.input)?;
        let answer = File::open(&self.answer).cannot("read", &self.answer)?;
        let finding = audit::check(self.workload.puzzle(), rules, input, BufReader::new(answer));

        match finding.cannot("read", &self.input)? {
            Finding::Right => Ok(()),
            Finding::Wrong => Err(Error::Refuted {
                input: self.workload.name(),
            }),
            Finding::TooLarge => {
                let why = "the input is too large for the reference solver";
                self.workload.mark_unverified(why);
                Ok(())
            }
        }
    }

    /// Makes the workload's name tell it from other sizes of the same input.
    pub(crate) fn name_by_size(&mut self) {
        self.workload.name_by_size();
    }

    pub(super) fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub(super) fn input(&self) -> &Path {
        &self.input
    }

    pub(super) fn answer(&self) -> &Path {
        &self.answer
    }

    pub(crate) fn workload(&self) -> &Workload {
        &self.workload
    }

    /// What the solver said of the input.
    pub(crate) fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Removes the temporary files.
    pub(super) fn into_workload(self) -> Workload {
        self.workload
    }
}

/// Writes the text of the user's file to `target` as plain UTF-8, which any program can read.
fn decode(job: Job, named: &Path, workspace: &Workspace, target: &mut File) -> Result<()> {
    let path = rereadable(named, workspace)?;
    let file = File::open(&path).cannot("open", named)?;
    let copied = plain_text(file).and_then(|mut text| io::copy(&mut text, target));

    if copied.is_err() {
        // If the fault is in the input, the solver has a better message, with the line's number.
        let solver = job.solver().clone().with_budget(decoder_budget());
        let job = job.with_solver(solver);
        let report = job.run(&Input::new(path), &mut io::sink(), "");
        report
            .result
            .map_err(|error| error.renamed(printable(named)))?;
    }
    copied.cannot(COPY, named)?;
    Ok(())
}

/// A path from which the user's file can be read twice. A pipe is first copied to `workspace`.
fn rereadable(named: &Path, workspace: &Workspace) -> Result<PathBuf> {
    let mut pipe: Box<dyn Read> = if named == Path::new(STANDARD_INPUT) {
        Box::new(io::stdin())
    } else if named.is_file() {
        return Ok(named.to_owned());
    } else {
        Box::new(File::open(named).cannot("open", named)?)
    };

    let path = workspace.path("piped");
    let mut copy = File::create(&path).cannot(COPY, named)?;
    io::copy(&mut pipe, &mut copy).cannot(COPY, named)?;
    late_errors::check(&copy).cannot(COPY, named)?;
    Ok(path)
}
