//! What a batch says of each file as it ends, and of the whole at the end.

use super::failure::{Failure, Result, Status};
use super::print::{print_json_line, say};
use crate::batch::error::Error as BatchError;
use crate::batch::include::Include;
use crate::batch::task::{Ended, Task};
use crate::engine::error::{Fault, JobError};
use crate::files::error::FileError;
use crate::printable::printable;
use crate::Error;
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
    fn of(task: &'a Task, outcome: &'static str) -> Self {
        let (input, output) = (spelled(&task.input), Some(spelled(&task.output)));
        Self { input, output, outcome, bytes: task.bytes(), ..Self::default() }
    }
}

/// The name as it is, unless JSON cannot hold it.
fn spelled(path: &Path) -> Cow<'_, str> {
    path.to_str().map_or_else(|| printable(path).into(), Cow::Borrowed)
}

impl BatchReport {
    pub(super) fn new(is_json: bool, is_quiet: bool) -> Self {
        Self { is_json, is_quiet, ..Self::default() }
    }

    pub(super) fn passed_over(&mut self, count: usize, include: Include) {
        if count > 0 && !self.is_quiet {
            self.has_note = true;
            let files = if count == 1 { "file" } else { "files" };
            say(&format!(
                "passed over {count} other {files}; in a folder, inputs are named {include}"
            ));
        }
    }

    pub(super) fn skipped(&mut self, task: &Task) {
        self.skipped += 1;
        self.print(&Entry::of(task, "skipped"));
    }

    pub(super) fn unreadable(&mut self, folder: &Path, error: FileError) {
        self.fail(Entry { input: spelled(folder), ..Entry::default() }, error.into());
    }

    /// Whether `ended` would write anything.
    pub(super) fn would_speak(&self, ended: &Ended) -> bool {
        self.is_json || ended.result.is_err()
    }

    pub(super) fn ended(&mut self, task: &Task, Ended { warnings, result, time }: Ended) {
        self.warned += usize::from(!self.is_quiet && !warnings.is_empty());
        let mut entry = Entry::of(task, "solved");
        entry.seconds = time.as_micros() as f64 / 1e6;
        entry
            .warnings
            .extend(warnings.iter().map(|it| Remark { line: it.line, message: &it.message }));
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
        self.print(&Entry { outcome: "failed", message: Some(message), ..entry });
    }

    fn print(&mut self, entry: &Entry) {
        if self.is_json && self.lost_json.is_none() {
            self.lost_json = print_json_line(entry).err();
        }
    }

    /// The highest status that any file met.
    pub(super) fn finish(self) -> Result<Status> {
        let Self { solved, skipped, failed, warned, .. } = self;
        if failed + warned > 0 || self.has_note || skipped > 0 && !self.is_quiet {
            let total = solved + skipped + failed;
            let mut summary = format!("{solved} of {total} solved, {failed} failed");
            for (count, what) in [(warned, "with warnings"), (skipped, "skipped as already done")] {
                if count > 0 {
                    summary += &format!(", {count} {what}");
                }
            }
            say(&summary);
        }
        self.lost_json.map_or(Ok(self.status), |error| Err(error.into()))
    }
}
