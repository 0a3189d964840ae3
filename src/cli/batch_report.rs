//! What a batch prints about each file when it is finished, and the summary at the end.

use super::failure::{Failure, Result, Status};
use super::print::{print_json_line, say, warn};
use crate::batch::error::Error as BatchError;
use crate::batch::ignored::Ignored;
use crate::batch::include::Include;
use crate::batch::plan::Findings;
use crate::batch::task::{Ended, Task};
use crate::files::error::FileError;
use crate::job::Fault;
use crate::printable::printable;
use crate::{Error, Warning};
use serde::Serialize;
use std::borrow::Cow;
use std::path::Path;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Format {
    /// There are only messages, on standard error.
    #[default]
    Text,
    /// Each file also gets a line of JSON, on standard output.
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Verbosity {
    #[default]
    Normal,
    /// Warnings and notes are left out, but failures are not.
    Quiet,
}

#[derive(Default)]
pub(super) struct BatchReport {
    format: Format,
    verbosity: Verbosity,
    solved: usize,
    skipped: usize,
    failed: usize,
    warned: usize,
    /// A note calls for a summary, since alone it would read as if nothing had been solved.
    has_note: bool,
    status: Status,
    /// Standard output failed. The work goes on, and the run ends with this.
    lost_json: Option<FileError>,
}

/// One line of `--json`.
#[derive(Serialize)]
struct Entry<'a> {
    input: Cow<'a, str>,
    output: Option<Cow<'a, str>>,
    outcome: Outcome,
    line: Option<u64>,
    message: Option<String>,
    warnings: Vec<WarningEntry<'a>>,
    bytes: Option<u64>,
    seconds: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Solved,
    Skipped,
    Failed,
}

#[derive(Serialize)]
struct WarningEntry<'a> {
    line: u64,
    message: &'a str,
}

impl<'a> Entry<'a> {
    fn new(input: &'a Path, outcome: Outcome) -> Self {
        Self {
            input: json_path(input),
            output: None,
            outcome,
            line: None,
            message: None,
            warnings: Vec::new(),
            bytes: None,
            seconds: 0.0,
        }
    }

    fn of_task(task: &'a Task, outcome: Outcome, warnings: &'a [Warning]) -> Self {
        let warnings = warnings.iter().map(|warning| WarningEntry {
            line: warning.line,
            message: &warning.message,
        });
        Self {
            output: Some(json_path(task.output())),
            warnings: warnings.collect(),
            bytes: task.bytes(),
            ..Self::new(task.input(), outcome)
        }
    }
}

impl BatchReport {
    pub(super) fn new(format: Format, verbosity: Verbosity) -> Self {
        Self {
            format,
            verbosity,
            ..Self::default()
        }
    }

    fn is_quiet(&self) -> bool {
        self.verbosity == Verbosity::Quiet
    }

    /// Reports what was found before any work is done.
    pub(super) fn planned(&mut self, findings: Findings, include: Include) {
        self.ignored(&findings.ignored, include);

        for orphan in &findings.orphans {
            let answer = printable(&orphan.answer);
            let input = printable(&orphan.input);
            self.note(&format!("{answer}: its input, {input}, is gone"));
        }

        for (folder, error) in findings.unreadable {
            let entry = Entry::new(&folder, Outcome::Failed);
            self.fail(entry, error.into());
        }

        for (task, warnings) in &findings.done {
            self.skipped(task, warnings);
        }
    }

    fn ignored(&mut self, files: &Ignored, include: Include) {
        let count = files.count();
        if count == 0 {
            return;
        }

        let noun = if count == 1 { "file" } else { "files" };
        self.note(&format!(
            "ignored {count} other {noun} ({files}); in a folder, inputs are named {include}"
        ));
    }

    /// Reports that the log could not be written.
    pub(super) fn unrecorded(&mut self, error: &FileError) {
        self.note(&format!(
            "warning: {error}; --resume may solve these files again"
        ));
    }

    fn note(&mut self, message: &str) {
        if !self.is_quiet() {
            self.has_note = true;
            say(message);
        }
    }

    fn skipped(&mut self, task: &Task, warnings: &[Warning]) {
        self.skipped += 1;
        if !self.is_quiet() && !warnings.is_empty() {
            self.warned += 1;
            let input = printable(task.input());
            for warning in warnings {
                warn(&input, &without_controls(warning));
            }
        }
        self.print(&Entry::of_task(task, Outcome::Skipped, warnings));
    }

    /// Whether reporting `ended` would print anything.
    pub(super) fn would_print(&self, ended: &Ended) -> bool {
        self.format == Format::Json || ended.result.is_err()
    }

    pub(super) fn ended(&mut self, task: &Task, ended: Ended) {
        if !self.is_quiet() && !ended.warnings.is_empty() {
            self.warned += 1;
        }

        let mut entry = Entry::of_task(task, Outcome::Solved, &ended.warnings);
        entry.seconds = ended.time.as_micros() as f64 / 1e6;

        if let Err(error) = ended.result {
            entry.line = invalid_line(&error);
            let failure = Failure::from(error);
            // It is a success if the output's reader has only stopped reading.
            if failure.status() != Status::Success {
                self.fail(entry, failure);
                return;
            }
        }
        self.solved += 1;
        self.print(&entry);
    }

    fn fail(&mut self, mut entry: Entry, failure: Failure) {
        say(failure.message());
        self.failed += 1;
        self.status = self.status.max(failure.status());

        entry.outcome = Outcome::Failed;
        entry.message = Some(failure.message().into());
        self.print(&entry);
    }

    fn print(&mut self, entry: &Entry) {
        if self.format == Format::Json && self.lost_json.is_none() {
            self.lost_json = print_json_line(entry).err();
        }
    }

    /// Prints the summary if one is called for, and returns the most severe status of any file.
    pub(super) fn finish(self) -> Result<Status> {
        let mentions_skipped = self.skipped > 0 && !self.is_quiet();
        if self.failed > 0 || self.warned > 0 || self.has_note || mentions_skipped {
            say(&self.summary());
        }

        match self.lost_json {
            Some(error) => Err(error.into()),
            None => Ok(self.status),
        }
    }

    fn summary(&self) -> String {
        let total = self.solved + self.skipped + self.failed;
        let mut summary = format!("{} of {total} solved, {} failed", self.solved, self.failed);
        if self.warned > 0 {
            summary += &format!(", {} with warnings", self.warned);
        }
        if self.skipped > 0 {
            summary += &format!(", {} skipped as already done", self.skipped);
        }
        summary
    }
}

/// The path as it is, or escaped if it is not Unicode.
fn json_path(path: &Path) -> Cow<'_, str> {
    match path.to_str() {
        Some(text) => text.into(),
        None => printable(path).into(),
    }
}

/// Escapes the control characters in a warning from the log, which anybody may have written.
/// foxen's own warnings are escaped already, and stay as they are.
fn without_controls(warning: &Warning) -> Warning {
    let mut warning = warning.clone();
    if warning.message.contains(char::is_control) {
        warning.message = printable(&warning.message);
    }
    warning
}

/// The number of the line that was invalid, if that is what went wrong.
fn invalid_line(error: &BatchError) -> Option<u64> {
    let BatchError::Job(error) = error else {
        return None;
    };
    match error.fault() {
        Fault::Solve(Error::Invalid { line, .. }) => Some(*line),
        _ => None,
    }
}
