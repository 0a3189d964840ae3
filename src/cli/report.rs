//! What a batch says of each file as it ends, and of the whole at the end.

use super::failure::{Failure, Result, Status};
use super::print::{print_json_line, say, warn};
use crate::batch::error::Error as BatchError;
use crate::batch::include::Include;
use crate::batch::passed_over::PassedOver;
use crate::batch::plan::{Findings, Orphan};
use crate::batch::task::{Ended, Task};
use crate::files::error::FileError;
use crate::job::{Fault, JobError};
use crate::printable::printable;
use crate::{Error, Warning};
use serde::Serialize;
use std::borrow::Cow;
use std::path::Path;

#[derive(Default)]
pub(super) struct BatchReport {
    is_json: bool,
    is_quiet: bool,
    solved: usize,
    skipped: usize,
    failed: usize,
    warned: usize,
    /// A note alone would read as if nothing had been solved.
    has_note: bool,
    status: Status,
    /// Standard output failed. The work goes on, and the run ends with this.
    lost_json: Option<FileError>,
}

/// One line of `--json`.
#[derive(Default, Serialize)]
struct Entry<'a> {
    input: Cow<'a, str>,
    output: Option<Cow<'a, str>>,
    outcome: &'static str,
    line: Option<u64>,
    message: Option<String>,
    warnings: Vec<Remark<'a>>,
    bytes: Option<u64>,
    seconds: f64,
}

#[derive(Serialize)]
struct Remark<'a> {
    line: u64,
    message: &'a str,
}

impl<'a> Entry<'a> {
    fn of(task: &'a Task, outcome: &'static str, warnings: &'a [Warning]) -> Self {
        let remark = |warning: &'a Warning| Remark {
            line: warning.line,
            message: &warning.message,
        };
        Self {
            input: spelled(task.input()),
            output: Some(spelled(task.output())),
            outcome,
            warnings: warnings.iter().map(remark).collect(),
            bytes: task.bytes(),
            ..Self::default()
        }
    }
}

/// The name as it is, unless JSON cannot hold it.
fn spelled(path: &Path) -> Cow<'_, str> {
    path.to_str()
        .map_or_else(|| printable(path).into(), Cow::Borrowed)
}

/// A message as foxen writes it has its text escaped already, and stays as it is.
fn without_controls(message: &str) -> String {
    if message.contains(char::is_control) {
        printable(message)
    } else {
        message.into()
    }
}

impl BatchReport {
    pub(super) fn new(is_json: bool, is_quiet: bool) -> Self {
        Self {
            is_json,
            is_quiet,
            ..Self::default()
        }
    }

    /// Tells what was found before any work is done.
    pub(super) fn planned(&mut self, findings: Findings, include: Include) {
        self.passed_over(&findings.passed_over, include);

        for Orphan { answer, input } in &findings.orphans {
            let answer = printable(answer);
            self.note(&format!(
                "{answer}: its input, {}, is gone",
                printable(input)
            ));
        }

        for (folder, error) in findings.unreadable {
            self.fail(
                Entry {
                    input: spelled(&folder),
                    ..Entry::default()
                },
                error.into(),
            );
        }

        for (task, warnings) in &findings.done {
            self.skipped(task, warnings);
        }
    }

    fn passed_over(&mut self, files: &PassedOver, include: Include) {
        let count = files.count();
        if count == 0 {
            return;
        }

        let noun = if count == 1 { "file" } else { "files" };
        self.note(&format!(
            "passed over {count} other {noun} ({files}); in a folder, inputs are named {include}"
        ));
    }

    /// Tells that the log could not be written.
    pub(super) fn unrecorded(&mut self, error: &FileError) {
        self.note(&format!(
            "warning: {error}; --resume may solve these files again"
        ));
    }

    fn note(&mut self, message: &str) {
        if !self.is_quiet {
            self.has_note = true;
            say(message);
        }
    }

    fn skipped(&mut self, task: &Task, warnings: &[Warning]) {
        self.skipped += 1;
        if !self.is_quiet && !warnings.is_empty() {
            self.warned += 1;
            // A message comes from the log, which anybody may have written.
            for Warning { line, message } in warnings {
                let message = without_controls(message);
                warn(
                    &printable(task.input()),
                    &Warning {
                        line: *line,
                        message,
                    },
                );
            }
        }
        self.print(&Entry::of(task, "skipped", warnings));
    }

    /// Whether `ended` would write anything.
    pub(super) fn would_speak(&self, ended: &Ended) -> bool {
        self.is_json || ended.result.is_err()
    }

    pub(super) fn ended(
        &mut self,
        task: &Task,
        Ended {
            warnings,
            result,
            time,
        }: Ended,
    ) {
        self.warned += usize::from(!self.is_quiet && !warnings.is_empty());
        let mut entry = Entry::of(task, "solved", &warnings);
        entry.seconds = time.as_micros() as f64 / 1e6;
        if let Err(BatchError::Job(JobError {
            fault: Fault::Solve(Error::Invalid { line, .. }),
            ..
        })) = result
        {
            entry.line = Some(line);
        }
        match result.map_err(Failure::from) {
            Err(failure) if failure.status != Status::Success => self.fail(entry, failure),
            _ => {
                self.solved += 1;
                self.print(&entry);
            }
        }
    }

    fn fail(&mut self, entry: Entry, Failure { status, message }: Failure) {
        say(&message);
        self.failed += 1;
        self.status = self.status.max(status);
        self.print(&Entry {
            outcome: "failed",
            message: Some(message),
            ..entry
        });
    }

    fn print(&mut self, entry: &Entry) {
        if self.is_json && self.lost_json.is_none() {
            self.lost_json = print_json_line(entry).err();
        }
    }

    /// The highest status that any file met.
    pub(super) fn finish(self) -> Result<Status> {
        let Self {
            solved,
            skipped,
            failed,
            warned,
            ..
        } = self;
        if failed + warned > 0 || self.has_note || skipped > 0 && !self.is_quiet {
            let total = solved + skipped + failed;
            let mut summary = format!("{solved} of {total} solved, {failed} failed");
            for (count, what) in [
                (warned, "with warnings"),
                (skipped, "skipped as already done"),
            ] {
                if count > 0 {
                    summary += &format!(", {count} {what}");
                }
            }
            say(&summary);
        }
        self.lost_json
            .map_or(Ok(self.status), |error| Err(error.into()))
    }
}
