//! An input and foxen's answer to it, in temporary files. Neither is ever whole in memory.

use super::error::{Error, Result};
use super::workload::{Digest, Origin, Recipe, Workload};
use crate::budget::Budget;
use crate::engine::error::JobError;
use crate::engine::job::Job;
use crate::files::decode::Decoded;
use crate::files::error::Context;
use crate::files::input::Input;
use crate::harness::workspace::Workspace;
use crate::printable::printable;
use crate::reference::audit::{self, Finding};
use crate::{Rules, Warning};
use sha2::{Digest as _, Sha256};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

const INPUT: &str = "input";
const ANSWER: &str = "answer";
const BUFFER: usize = 1 << 17;
/// `bench` has no `--memory` to raise, so an archive gets whatever window it was made with.
const DECODER_BUDGET: u64 = 1 << 33;

pub(crate) struct Prepared {
    workspace: Workspace,
    workload: Workload,
    warnings: Vec<Warning>,
}

impl Prepared {
    pub(crate) fn new(recipe @ Recipe { origin, rules, .. }: Recipe) -> Result<Self> {
        let workspace = Workspace::new()?;
        let (input, answer) = (workspace.path(INPUT), workspace.path(ANSWER));
        let name = match origin {
            Origin::Generated { shape, lines, seed } => {
                shape.write(lines, seed, &mut create(&input)?).cannot("write", &input)?;
                shape.to_string()
            }
            Origin::File(puzzle, path) => {
                decode(Job::new(puzzle, rules), path, &workspace)?;
                printable(path)
            }
        };
        let job = Job::new(origin.puzzle(), rules);
        let report =
            job.run(&Input::new(input.clone()), &mut create(&answer)?, &printable(&answer));
        report.result.map_err(|error| JobError { input: name, ..error })?;
        let workload = Workload::new(recipe, digest(&input).cannot("read", &input)?);
        // So that the system does not write the input out in the middle of the timings.
        let _ = File::open(&input).and_then(|file| file.sync_all());
        Ok(Self { workspace, workload, warnings: report.warnings })
    }

    /// Checks foxen's answer by other means, which is needed only when foxen is the subject.
    pub(crate) fn audit(&mut self, rules: Rules) -> Result<()> {
        let open = |path| File::open(&path).cannot("read", path);
        let (input, answer) = (open(self.input())?, BufReader::new(open(self.answer())?));
        let finding = audit::check(self.workload.puzzle(), rules, input, answer);
        self.workload.set_unverified(match finding.cannot("read", self.input())? {
            Finding::Right => return Ok(()),
            Finding::Wrong => return Err(Error::Refuted { input: self.workload.name() }),
            Finding::TooLarge => "the input is too large for the reference solver",
            Finding::TooSlow => "the reference solver takes over a minute on this input",
        });
        Ok(())
    }

    pub(crate) fn workload(&self) -> &Workload {
        &self.workload
    }

    pub(super) fn into_workload(self) -> Workload {
        self.workload
    }

    /// What the solver said of the input.
    pub(crate) fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn input(&self) -> PathBuf {
        self.workspace.path(INPUT)
    }

    pub(super) fn answer(&self) -> PathBuf {
        self.workspace.path(ANSWER)
    }

    /// Where a command's output may go.
    pub(super) fn output(&self) -> PathBuf {
        self.workspace.path("output")
    }
}

fn create(path: &Path) -> Result<File> {
    Ok(File::create(path).cannot("write", path)?)
}

/// Saves the text of a user's file as plain UTF-8, which any program can read.
fn decode(mut job: Job, named: &Path, workspace: &Workspace) -> Result<()> {
    // A pipe is kept whole first, since a fault in decoding has it read again.
    let saved = workspace.path("piped");
    let open = |path: &Path| File::open(path).cannot("open", named);
    let path = if named == Path::new("-") {
        copy(io::stdin(), &saved)?.cannot("read", named).map(|()| &*saved)?
    } else if !named.is_file() {
        copy(open(named)?, &saved)?.cannot("read", named).map(|()| &*saved)?
    } else {
        named
    };
    let budget = Budget::new(DECODER_BUDGET).unwrap_or(Budget::DEFAULT);
    let read = match Decoded::new(open(path)?, budget).and_then(without_mark) {
        Ok(text) => copy(text, &workspace.path(INPUT))?,
        Err(refusal) => Err(refusal),
    };
    if read.is_err() {
        // The solver words the fault, and knows its line.
        job.budget = budget;
        let report = job.run(&Input::new(path.into()), &mut io::sink(), "");
        report.result.map_err(|error| JobError { input: printable(named), ..error })?;
    }
    Ok(read.cannot("read", named)?)
}

fn without_mark(mut text: impl Read) -> io::Result<impl Read> {
    let (mark, mut head) = ("\u{FEFF}".as_bytes(), Vec::new());
    text.by_ref().take(mark.len() as u64).read_to_end(&mut head)?;
    if head == mark {
        head.clear();
    }
    Ok(io::Cursor::new(head).chain(text))
}

/// The outer error is from writing `target`, and the inner one from reading.
fn copy(source: impl Read, target: &Path) -> Result<io::Result<()>> {
    let (mut source, mut file) = (BufReader::with_capacity(BUFFER, source), create(target)?);
    loop {
        let count = match source.fill_buf() {
            Ok([]) => return Ok(Ok(())),
            Ok(bytes) => file.write_all(bytes).cannot("write", target).map(|()| bytes.len())?,
            Err(error) => return Ok(Err(error)),
        };
        source.consume(count);
    }
}

fn digest(path: &Path) -> io::Result<Digest> {
    let (mut file, mut buffer) = (File::open(path)?, vec![0; BUFFER]);
    let (mut digest, mut hasher, mut last) = (Digest::default(), Sha256::new(), b'\n');
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
        digest.bytes += count as u64;
        digest.lines += memchr::memchr_iter(b'\n', &buffer[..count]).count() as u64;
        last = buffer[count - 1];
    }
    digest.lines += u64::from(last != b'\n');
    digest.sha256 = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(digest)
}
