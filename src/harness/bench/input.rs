//! An input and foxen's answer to it, in temporary files. Neither is ever whole in memory.

use super::workload::{Origin, Recipe, Workload};
use crate::budget::Budget;
use crate::engine::error::JobError;
use crate::engine::job::Job;
use crate::files::decode::Decoded;
use crate::files::error::Context;
use crate::files::input::Input;
use crate::harness::error::{Error, Result};
use crate::harness::workspace::Workspace;
use crate::printable::printable;
use crate::reference::audit::{self, Finding};
use crate::{Rules, Warning};
use sha2::{Digest, Sha256};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

const BUFFER: usize = 1 << 17;
/// `bench` has no `--memory` to raise, so an archive gets whatever window it was made with.
const DECODER_BUDGET: u64 = 1 << 33;

pub(crate) struct Prepared {
    pub(super) workspace: Workspace,
    pub(super) input: PathBuf,
    pub(super) answer: PathBuf,
    pub workload: Workload,
    /// What the solver said of the input.
    pub warnings: Vec<Warning>,
}

impl Prepared {
    pub(crate) fn new(recipe @ Recipe { puzzle, origin, rules, .. }: Recipe) -> Result<Self> {
        let (workspace, job) = (Workspace::new()?, Job::new(puzzle, rules));
        let (input, answer) = (workspace.path("input"), workspace.path("answer"));
        let name = match origin {
            Origin::Generated { shape, lines, seed } => {
                shape.write(lines, seed, &mut create(&input)?).cannot("write", &input)?;
                shape.to_string()
            }
            Origin::File(path) => {
                decode(job.clone(), path, &input)?;
                printable(path)
            }
        };
        let report =
            job.run(&Input::new(input.clone()), &mut create(&answer)?, &printable(&answer));
        report.result.map_err(|error| JobError { input: name, ..error })?;
        let mut workload = Workload::new(recipe);
        describe(&input, &mut workload).cannot("read", &input)?;
        // So that the system does not write the input out in the middle of the timings.
        let _ = File::open(&input).and_then(|file| file.sync_all());
        Ok(Self { workspace, input, answer, workload, warnings: report.warnings })
    }

    /// Checks foxen's answer by other means, which is needed only when foxen is the subject.
    pub(crate) fn audit(&mut self, rules: Rules) -> Result<()> {
        let open = |path| File::open(path).cannot("read", path);
        let (input, answer) = (open(&self.input)?, BufReader::new(open(&self.answer)?));
        let finding = audit::check(self.workload.puzzle, rules, input, answer);
        let why = match finding.cannot("read", &self.input)? {
            Finding::Right => return Ok(()),
            Finding::Wrong => return Err(Error::Refuted { input: self.workload.name() }),
            Finding::TooLarge => "the input is too large for the reference solver",
            Finding::TooSlow => "the reference solver takes over a minute on this input",
        };
        self.workload.unverified = Some(why.into());
        Ok(())
    }
}

fn create(path: &Path) -> Result<File> {
    Ok(File::create(path).cannot("write", path)?)
}

/// Saves the text of a user's file as plain UTF-8, which any program can read.
fn decode(mut job: Job, named: &Path, target: &Path) -> Result<()> {
    // A pipe is kept whole first, since a fault in decoding has it read again.
    let saved = target.with_file_name("piped");
    let open = |path: &Path| File::open(path).cannot("open", named);
    let path = if named == Path::new("-") {
        copy(io::stdin(), &saved)?.cannot("read", named).map(|()| &*saved)?
    } else if !named.is_file() {
        copy(open(named)?, &saved)?.cannot("read", named).map(|()| &*saved)?
    } else {
        named
    };
    let budget = Budget::new(DECODER_BUDGET).unwrap_or(Budget::DEFAULT);
    let read = match plain_text(open(path)?, budget) {
        Ok(text) => copy(text, target)?,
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

/// The text of `file`, in whatever form it was saved, less any byte-order mark.
pub(super) fn plain_text(file: File, budget: Budget) -> io::Result<impl Read> {
    let (mut text, mark, mut head) = (Decoded::new(file, budget)?, "\u{FEFF}", Vec::new());
    text.by_ref().take(mark.len() as u64).read_to_end(&mut head)?;
    if head == mark.as_bytes() {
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

/// Notes the size and the digest of the text that the commands read.
fn describe(path: &Path, workload: &mut Workload) -> io::Result<()> {
    let (mut file, mut buffer) = (File::open(path)?, vec![0; BUFFER]);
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
    workload.input_sha256 = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(())
}
