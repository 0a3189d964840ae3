//! Which output each input gets, and which are done already, worked out before any work is done.

use super::clashes::Claims;
use super::error::{Error, Result};
use super::include::Include;
use super::log::record::{Name, Question};
use super::log::{is_gone, Log, Records};
use super::passed_over::PassedOver;
use super::recorder::Recorder;
use super::task::{Ended, Place, Task};
use super::{walk, workers};
use crate::engine::job::Job;
use crate::files::error::FileError;
use crate::files::input::Input;
use crate::files::links::{folder_of, resolve};
use crate::files::names::output_name;
use crate::files::stamp::{self, Stamp};
use crate::printable::printable;
use crate::Warning;
use std::fs::{self, Metadata};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

/// What a batch is asked to do with its inputs.
pub(crate) struct Request<'a> {
    pub question: Question,
    pub include: Include<'a>,
    pub out_dir: &'a Path,
    pub resumes: bool,
}

/// What planning has found that the user should hear of.
#[derive(Default)]
pub(crate) struct Findings {
    /// What a resumed batch skips, with the warnings from when it was solved.
    pub done: Vec<(Task, Vec<Warning>)>,
    /// Folders whose inputs are unknown.
    pub unreadable: Vec<(PathBuf, FileError)>,
    pub passed_over: PassedOver,
    pub orphans: Vec<Orphan>,
}

/// An answer from an earlier run whose input is gone.
pub(crate) struct Orphan {
    pub answer: PathBuf,
    pub input: PathBuf,
}

/// The work that is left to do.
pub(crate) struct Plan {
    question: Question,
    to_do: Vec<Task>,
    log: Log,
    /// How many answers the log will have records of, once all is done.
    answers: usize,
}

impl Plan {
    /// A file's answer goes into the output folder, and a folder is mirrored there.
    pub(crate) fn new(inputs: &[Input], request: Request) -> Result<(Self, Findings)> {
        let (log, records) = Log::read(request.out_dir);
        let mut planner = Planner::new(&request, records);
        for input in inputs {
            let Input::File(path) = input else {
                return Err(Error::StandardInput);
            };
            match fs::metadata(path) {
                Ok(metadata) if metadata.is_dir() => planner.add_folder(path)?,
                found => planner.add_named_file(path, found.ok())?,
            }
        }

        let other_answers = planner.look_at_other_answers();
        let Planner { claims, to_do, findings, .. } = planner;
        claims.refuse_overwriting()?;

        let answers = other_answers + findings.done.len() + to_do.len();
        Ok((Self { question: request.question, to_do, log, answers }, findings))
    }

    pub(crate) fn to_do(&self) -> &[Task] {
        &self.to_do
    }

    /// Solves up to `at_once` files at a time, and hands each to `report` once it is recorded.
    /// Returns the error, if the log could not be written.
    pub(crate) fn carry_out(
        mut self,
        job: &Job,
        at_once: NonZeroUsize,
        report: impl FnMut(&Task, Ended) + Send,
    ) -> Option<FileError> {
        // Batches that are killed never reach the end, and must not make the log grow either.
        self.log.tidy(self.answers);
        // An input that was saved a moment ago could not be recorded yet.
        stamp::wait_until_settled(self.to_do.iter().filter_map(Task::planned_input));

        let recorder = Recorder::new(&mut self.log, &self.question, report);
        workers::run_all(job, &self.to_do, at_once, recorder);

        self.log.tidy(self.answers);
        self.log.into_failure()
    }
}

struct Planner<'a> {
    request: &'a Request<'a>,
    real_out_dir: PathBuf,
    /// The records of answers that no input has claimed so far.
    records: Records,
    claims: Claims,
    /// The folder of the latest file that was named, and the way to it from the output folder.
    latest_folder: Option<(PathBuf, PathBuf)>,
    to_do: Vec<Task>,
    findings: Findings,
}

impl<'a> Planner<'a> {
    fn new(request: &'a Request<'a>, records: Records) -> Self {
        Self {
            request,
            real_out_dir: resolve(request.out_dir),
            records,
            claims: Claims::default(),
            latest_folder: None,
            to_do: Vec::new(),
            findings: Findings::default(),
        }
    }

    /// The log names inputs from its own folder, so that the two can be moved together.
    fn way_to(&self, folder: &Path) -> PathBuf {
        let folder = resolve(folder);
        pathdiff::diff_paths(&folder, &self.real_out_dir).unwrap_or(folder)
    }

    fn add_named_file(&mut self, path: &Path, metadata: Option<Metadata>) -> Result<()> {
        let folder = folder_of(path);
        let way = match self.latest_folder.take() {
            Some((latest, way)) if latest == folder => way,
            _ => self.way_to(folder),
        };
        let name = Name::new(&way.join(path.file_name().unwrap_or_default()));
        self.latest_folder = Some((folder.into(), way));

        self.add(path.into(), name, metadata, &output_name(path))
    }

    fn add_folder(&mut self, root: &Path) -> Result<()> {
        let include = self.request.include;
        let found = walk::inputs_below(root, include, self.request.out_dir);
        if found.inputs.is_empty() && found.unreadable.is_empty() {
            return Err(match found.others.count() {
                0 => Error::NoFiles(printable(root)),
                _ => Error::NoInputs {
                    folder: printable(root),
                    names: include.to_string(),
                    others: found.others,
                },
            });
        }

        let way = self.way_to(root);
        for input in found.inputs {
            let below = input.strip_prefix(root).expect("a walk stays below its root");
            let name = Name::new(&way.join(below));
            let answer = below.with_file_name(output_name(below));
            let metadata = fs::metadata(&input).ok();
            self.add(input, name, metadata, &answer)?;
        }

        self.findings.passed_over.extend(found.others);
        for (folder, cause) in found.unreadable {
            let error = FileError::new(&folder, "read the folder", cause);
            self.findings.unreadable.push((folder, error));
        }
        Ok(())
    }

    /// `metadata` is what was found at the input's `path`. `answer` starts at the output folder.
    fn add(
        &mut self,
        path: PathBuf,
        name: Name,
        metadata: Option<Metadata>,
        answer: &Path,
    ) -> Result<()> {
        let output_path = self.request.out_dir.join(answer);
        let at_output = self.claims.add(&path, metadata.as_ref(), &output_path)?;

        let place = |path: PathBuf, name, metadata: Option<Metadata>| {
            let planned = metadata.and_then(|metadata| Stamp::found(&path, &metadata));
            Place { path, name, planned }
        };
        let output = place(output_path, Name::new(answer), at_output);
        let record = self.records.remove(&output.name);
        let task = Task::new(place(path, name, metadata), output);

        match record {
            Some(record)
                if self.request.resumes && task.is_done(&self.request.question, &record) =>
            {
                self.findings.done.push((task, record.into_warnings()));
            }
            _ => self.to_do.push(task),
        }
        Ok(())
    }

    /// Finds the orphans among the recorded answers that this batch leaves alone. Returns how many
    /// such answers there are.
    fn look_at_other_answers(&mut self) -> usize {
        let mut answers = 0;
        for record in self.records.values() {
            let answer = self.request.out_dir.join(record.answer().to_path());
            if is_gone(&answer) {
                continue;
            }
            answers += 1;

            let input = self.real_out_dir.join(record.input().to_path());
            if is_gone(&input) {
                self.findings.orphans.push(Orphan { answer, input: from_here(&input) });
            }
        }

        self.findings.orphans.sort_unstable_by(|a, b| a.answer.cmp(&b.answer));
        answers
    }
}

/// The short way to spell `path`, if it lies below the current folder.
fn from_here(path: &Path) -> PathBuf {
    let path = resolve(folder_of(path)).join(path.file_name().unwrap_or_default());
    match path.strip_prefix(resolve(Path::new("."))) {
        Ok(below) => below.into(),
        Err(_) => path,
    }
}
