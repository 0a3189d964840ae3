//! A program run on cases, one verdict each.

pub(crate) mod builtin;
pub(crate) mod folder;

use super::process::{self, Limits, Program, Stdin, Stdout};
use super::verdict::Judgement;
use super::workspace::Workspace;
use crate::harness::error::Result;
use std::path::PathBuf;

pub(crate) struct Case {
    pub name: String,
    pub input: CaseInput,
    pub expected: Vec<u8>,
}

pub(crate) enum CaseInput {
    Text(String),
    File(PathBuf),
}

pub(crate) struct Judge {
    program: Program,
    limits: Limits,
    workspace: Workspace,
}

impl Judge {
    pub(crate) fn new(program: Program, limits: Limits) -> Result<Self> {
        Ok(Self { program, limits, workspace: Workspace::new()? })
    }

    pub(crate) fn judge(&self, case: &Case) -> Result<Judgement> {
        let input = match &case.input {
            CaseInput::Text(text) => &self.workspace.save_input(text.as_bytes())?,
            CaseInput::File(path) => path,
        };
        let run = process::run(
            &self.program,
            Stdin::File(input),
            Stdout::Capture { expected: case.expected.len() },
            self.limits,
        )?;
        Ok(Judgement::of(&run, Some(&case.expected)))
    }
}
