//! How one solution did as a whole: as a summary row, and as JSON.

use super::table::{
    build_failure, coloured, figures, how_taken, indented, padded, whitespace_note,
};
use crate::cli::failure::Status;
use crate::harness::judge::JudgedCase;
use crate::harness::language::{site, Notes, SourceFile};
use crate::harness::verdict::Verdict;
use crate::puzzle::Puzzle;
use serde::Serialize;
use std::time::Duration;

/// How much of a compiler's message goes under a summary row.
const MESSAGE_LINES: usize = 6;

#[derive(Default, Serialize)]
pub(super) struct Entry {
    /// None for a command.
    source: Option<String>,
    language: &'static str,
    #[serde(flatten)]
    notes: Notes,
    /// That of the first case that failed. None if it could not be judged.
    verdict: Option<Verdict>,
    accepted: usize,
    total: usize,
    /// Why it has no cases.
    message: Vec<String>,
    #[serde(skip)]
    cases: Vec<JudgedCase>,
}

impl Entry {
    pub(super) fn of_cases(puzzle: Puzzle, mut notes: Notes, cases: Vec<JudgedCase>) -> Self {
        let verdict =
            Some(first_failure(&cases).map_or(Verdict::AC, |case| case.judgement.verdict));
        let accepted = cases.iter().filter(|case| case.judgement.verdict == Verdict::AC).count();
        if puzzle == Puzzle::Quest && cases.iter().any(|case| case.wrote_errors) {
            notes.warnings.push(site::WROTE_ERRORS.into());
        }
        Self { verdict, accepted, total: cases.len(), notes, cases, ..Self::default() }
    }

    pub(super) fn built_from(mut self, source: &SourceFile) -> Self {
        let hint = |case: &JudgedCase| source.second_file_hint(&case.judgement.stderr);
        self.notes.warnings.extend(first_failure(&self.cases).and_then(hint));
        self.named(source)
    }

    pub(super) fn not_built(source: &SourceFile, message: Vec<String>) -> Self {
        Self { verdict: Some(Verdict::CE), message, ..Self::default() }.named(source)
    }

    /// The file or its compiler is missing.
    pub(super) fn not_judged(source: &SourceFile, message: String) -> Self {
        Self { message: vec![message], ..Self::default() }.named(source)
    }

    fn named(self, source: &SourceFile) -> Self {
        Self { source: Some(source.name()), language: source.language(), ..self }
    }

    pub(super) fn status(&self) -> Status {
        match self.verdict {
            None => Status::Io,
            Some(Verdict::AC) => Status::Success,
            Some(_) => Status::Rejected,
        }
    }

    fn warning_lines(&self) -> impl Iterator<Item = String> + '_ {
        self.notes.warnings.iter().map(|warning| format!("warning: {warning}"))
    }

    /// What follows the rows of its cases.
    pub(super) fn conclusion(&self) -> String {
        if self.cases.is_empty() {
            return String::new();
        }
        let note = whitespace_note(&self.cases).unwrap_or_default();
        let warnings = String::from_iter(self.warning_lines().map(|line| line + "\n"));
        format!("{note}{warnings}{} of {} accepted\n", self.accepted, self.total)
    }

    /// With the largest figures of any case.
    pub(super) fn row(&self, width: usize) -> String {
        let Self { language, accepted, total, cases, .. } = self;
        let name = padded(self.source.as_deref().unwrap_or_default(), width);
        let Some(verdict) = self.verdict else { return format!("{name}  not judged\n") };
        if verdict == Verdict::CE {
            let message = &self.message[..self.message.len().min(MESSAGE_LINES)];
            return build_failure(&name, language, message);
        }
        let all = || cases.iter().map(|case| &case.judgement);
        let seconds = all().map(|run| run.seconds).fold(0.0, f64::max);
        let cpu_seconds = all().filter_map(|run| run.cpu_seconds).reduce(f64::max);
        let figures = figures(seconds, cpu_seconds, all().filter_map(|run| run.peak_bytes).max());
        let mut notes = how_taken(language, &self.notes);
        if let Some(case) = first_failure(cases) {
            notes += &format!("; fails {}", case.name);
        } else if all().any(|judgement| judgement.whitespace_differs) {
            notes += "; differs in whitespace only";
        }
        let (verdict, digits) = (coloured(verdict), total.to_string().len());
        let hint = all().find_map(|judgement| judgement.hint.clone());
        let below = indented(&Vec::from_iter(hint.into_iter().chain(self.warning_lines())));
        format!("{name}  {verdict} {accepted:digits$} of {total} {figures}  {notes}\n{below}")
    }
}

fn first_failure(cases: &[JudgedCase]) -> Option<&JudgedCase> {
    cases.iter().find(|case| case.judgement.verdict != Verdict::AC)
}

/// One shape for a command and for any number of sources.
#[derive(Serialize)]
pub(super) struct Results<'a> {
    puzzle: Puzzle,
    time_limit_seconds: f64,
    memory_limit_bytes: u64,
    accepted: usize,
    total: usize,
    sources: Vec<&'a Entry>,
    cases: Vec<SourceCase<'a>>,
}

#[derive(Serialize)]
struct SourceCase<'a> {
    source: Option<&'a str>,
    #[serde(flatten)]
    case: &'a JudgedCase,
}

impl<'a> Results<'a> {
    pub(super) fn new(puzzle: Puzzle, time: Duration, memory: u64, entries: &'a [Entry]) -> Self {
        let cases = Vec::from_iter(entries.iter().flat_map(|entry| {
            entry.cases.iter().map(|case| SourceCase { source: entry.source.as_deref(), case })
        }));
        Self {
            puzzle,
            time_limit_seconds: time.as_secs_f64(),
            memory_limit_bytes: memory,
            accepted: entries.iter().map(|entry| entry.accepted).sum(),
            total: cases.len(),
            sources: entries.iter().filter(|entry| entry.source.is_some()).collect(),
            cases,
        }
    }
}
