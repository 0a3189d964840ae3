//! An input and foxen's answer to it, in temporary files. Neither is ever whole in memory.

use super::workload::{Origin, Recipe, Workload};
use crate::files::error::Context;
use crate::files::input::Input;
use crate::files::late_errors;
use crate::harness::error::{Error, Result};
use crate::harness::workspace::{decoder_budget, plain_text, Workspace};
use crate::job::{Job, JobError};
use crate::printable::printable;
use crate::reference::audit::{self, Finding};
use crate::Solver;
use crate::{Rules, Warning};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

const COPY: &str = "copy it to the temporary folder";

pub(crate) struct Prepared {
    pub(super) workspace: Workspace,
    pub(super) input: PathBuf,
    pub(super) answer: PathBuf,
    pub workload: Workload,
    /// What the solver said of the input.
    pub warnings: Vec<Warning>,
}

impl Prepared {
    pub(crate) fn new(
        recipe @ Recipe {
            puzzle,
            origin,
            rules,
            ..
        }: Recipe,
    ) -> Result<Self> {
        let workspace = Workspace::new()?;
        let job = Job::new(Solver::new(puzzle).rules(rules));
        let (mut text, input) = workspace.create("input")?;
        let name = match origin {
            Origin::Generated { shape, lines, seed } => {
                shape
                    .write(lines, seed, &mut text)
                    .cannot("write", &input)?;
                shape.to_string()
            }
            Origin::File(path) => {
                decode(job.clone(), path, &workspace, &mut text)?;
                printable(path)
            }
        };
        late_errors::check(&text).cannot("write", &input)?;

        let (mut sink, answer) = workspace.create("answer")?;
        let report = job.run(&Input::new(input.clone()), &mut sink, &printable(&answer));
        report.result.map_err(|error| JobError {
            input: name,
            ..error
        })?;
        late_errors::check(&sink).cannot("write", &answer)?;

        let mut workload = Workload::new(recipe);
        describe(&input, &mut workload).cannot("read", &input)?;
        // So that the system does not write the input out in the middle of the timings.
        let _ = text.sync_all();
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
        let open = |path| File::open(path).cannot("read", path);
        let (input, answer) = (open(&self.input)?, BufReader::new(open(&self.answer)?));
        let finding = audit::check(self.workload.puzzle, rules, input, answer);
        match finding.cannot("read", &self.input)? {
            Finding::Right => {}
            Finding::Wrong => {
                return Err(Error::Refuted {
                    input: self.workload.name(),
                })
            }
            Finding::TooLarge => {
                let why = "the input is too large for the reference solver";
                self.workload.unverified = Some(why.into());
            }
        }
        Ok(())
    }
}

/// Writes the text of a user's file to `target` as plain UTF-8, which any program can read.
fn decode(mut job: Job, named: &Path, workspace: &Workspace, target: &mut File) -> Result<()> {
    let open = |path: &Path| File::open(path).cannot("open", named);
    let (mut path, is_standard) = (named.to_owned(), named == Path::new("-"));
    // A pipe is kept whole first, since a fault in decoding has it read again.
    if is_standard || !named.is_file() {
        let mut pipe: Box<dyn Read> = if is_standard {
            Box::new(io::stdin())
        } else {
            Box::new(open(named)?)
        };
        path = workspace.path("piped");
        let mut kept = File::create(&path).cannot(COPY, named)?;
        io::copy(&mut pipe, &mut kept).cannot(COPY, named)?;
        late_errors::check(&kept).cannot(COPY, named)?;
    }
    let copied = plain_text(open(&path)?).and_then(|mut text| io::copy(&mut text, target));
    if copied.is_err() {
        // If the fault is in the input, the solver words it, and knows its line.
        job.solver = job.solver.with_budget(decoder_budget());
        let report = job.run(&Input::new(path), &mut io::sink(), "");
        report.result.map_err(|error| JobError {
            input: printable(named),
            ..error
        })?;
    }
    Ok(copied.map(drop).cannot(COPY, named)?)
}

/// Notes the size and the digest of the text that the commands read.
fn describe(path: &Path, workload: &mut Workload) -> io::Result<()> {
    let (mut file, mut buffer) = (File::open(path)?, vec![0; 1 << 17]);
    let (mut hasher, mut lines, mut last) = (Sha256::new(), 0, b'\n');
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
        workload.input_bytes += count as u64;
        lines += memchr::memchr_iter(b'\n', &buffer[..count]).count() as u64;
        last = buffer[count - 1];
    }
    if workload.input.is_some() {
        workload.lines = lines + u64::from(last != b'\n');
    }
    workload.input_sha256 = hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    Ok(())
}
