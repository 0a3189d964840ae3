//! A solution run on cases, one verdict each.

pub(crate) mod builtin;
mod case;
pub(crate) mod folder;

pub(crate) use self::case::Case;

use super::error::{Error, Result};
use super::language::site::Site;
use super::process::{Exit, Limits, Streams};
use super::solution::Solution;
use super::verdict::{Judgement, Verdict};
use super::workspace::Workspace;
use crate::job::Job;
use bstr::ByteSlice;
use serde::Serialize;
use std::fs;
use std::path::Path;

/// The input of a failed case is shown if it is within both of these.
const MAX_SHOWN_INPUT_BYTES: u64 = 2000;
const MAX_SHOWN_INPUT_LINES: usize = 25;
/// How many names of cases a message lists.
const MAX_LISTED_NAMES: usize = 30;

pub(crate) struct Judge {
    cases: Vec<Case>,
    limits: Limits,
    /// Solves a case that has no saved answer.
    job: Job,
    workspace: Workspace,
}

impl Judge {
    pub(crate) fn new(cases: Vec<Case>, limits: Limits, job: Job) -> Result<Self> {
        Ok(Self {
            cases,
            limits,
            job,
            workspace: Workspace::new()?,
        })
    }

    pub(crate) fn cases(&self) -> &[Case] {
        &self.cases
    }

    pub(crate) fn judge(&self, solution: &Solution, case: &Case) -> Result<JudgedCase> {
        let answer = case.answer(&self.job)?;
        let input = case.save_input(&self.workspace)?;
        let run = solution.run(&[], Streams::captured(&input, answer.len()), self.limits)?;

        let mut judgement = Judgement::of(&run, Some(&answer));
        if judgement.verdict() == Verdict::MLE {
            let site = Site::of(self.job.solver().puzzle());
            if let Some(hint) = site.memory_hint(self.limits.memory) {
                judgement.set_hint(hint);
            }
        }

        let shown_input = if judgement.is_accepted() {
            None
        } else {
            text_if_small(&input)
        };
        Ok(JudgedCase {
            name: case.name().into(),
            judgement,
            input: shown_input,
            expects_output: !answer.is_empty(),
            wrote_errors: run.usage().ending() == Exit::Exited(0) && !run.errors().is_empty(),
        })
    }
}

#[derive(Serialize)]
pub(crate) struct JudgedCase {
    name: String,
    #[serde(flatten)]
    judgement: Judgement,
    input: Option<String>,
    #[serde(skip)]
    expects_output: bool,
    #[serde(skip)]
    wrote_errors: bool,
}

impl JudgedCase {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn judgement(&self) -> &Judgement {
        &self.judgement
    }

    /// The input, if the case failed and its input is small.
    pub(crate) fn input(&self) -> Option<&str> {
        self.input.as_deref()
    }

    /// Whether the right answer has any text.
    pub(crate) fn expects_output(&self) -> bool {
        self.expects_output
    }

    /// Whether the solution wrote to standard error, in a run that did not crash.
    pub(crate) fn wrote_errors(&self) -> bool {
        self.wrote_errors
    }
}

fn text_if_small(path: &Path) -> Option<String> {
    if fs::metadata(path).ok()?.len() > MAX_SHOWN_INPUT_BYTES {
        return None;
    }
    let text = fs::read(path).ok()?;
    if text.lines().count() > MAX_SHOWN_INPUT_LINES {
        return None;
    }
    Some(text.to_str_lossy().into())
}

/// Keeps only the case of that name.
pub(crate) fn select(cases: &mut Vec<Case>, name: &str) -> Result<()> {
    if cases.iter().any(|case| case.name() == name) {
        cases.retain(|case| case.name() == name);
        return Ok(());
    }

    let mut known = Vec::from_iter(cases.iter().map(Case::name).take(MAX_LISTED_NAMES));
    if cases.len() > MAX_LISTED_NAMES {
        known.push("...");
    }
    Err(Error::NoSuchCase {
        name: name.into(),
        known: known.join(", "),
    })
}
