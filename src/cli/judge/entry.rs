//! How one solution did as a whole: as a summary row, and as JSON.

use super::case_rows::whitespace_note;
use super::table::{padded, Figures};
use crate::cli::failure::Status;
use crate::cli::verdicts::{build_failure, coloured, how_taken, indented, warning_lines};
use crate::harness::judge::JudgedCase;
use crate::harness::language::site::Site;
use crate::harness::language::{Notes, SourceFile};
use crate::harness::verdict::{Judgement, Verdict};
use crate::puzzle::Puzzle;
use serde::Serialize;

/// How much of a compiler's message goes under a summary row.
const MAX_MESSAGE_LINES: usize = 6;

#[derive(Default, Serialize)]
pub(super) struct Entry {
    /// None for a command.
    source: Option<String>,
    language: &'static str,
    #[serde(flatten)]
    notes: Notes,
    /// The verdict of the first case that failed. None if the file or its compiler is missing.
    verdict: Option<Verdict>,
    accepted: usize,
    total: usize,
    /// Why it has no cases.
    message: Vec<String>,
    #[serde(skip)]
    cases: Vec<JudgedCase>,
}

impl Entry {
    pub(super) fn judged_command(puzzle: Puzzle, cases: Vec<JudgedCase>) -> Self {
        let mut entry = Self::default();
        entry.record(puzzle, cases);
        entry
    }

    pub(super) fn judged_source(
        source: &SourceFile,
        notes: Notes,
        puzzle: Puzzle,
        cases: Vec<JudgedCase>,
    ) -> Self {
        let mut entry = Self {
            notes,
            ..Self::named_after(source)
        };
        entry.record(puzzle, cases);
        entry.add_likely_causes(source);
        entry
    }

    /// A source that its compiler rejected with this `message`.
    pub(super) fn not_built(source: &SourceFile, message: Vec<String>) -> Self {
        Self {
            verdict: Some(Verdict::CE),
            message,
            ..Self::named_after(source)
        }
    }

    /// A source that could not even be given to a compiler.
    pub(super) fn not_judged(source: &SourceFile, reason: String) -> Self {
        Self {
            message: vec![reason],
            ..Self::named_after(source)
        }
    }

    fn named_after(source: &SourceFile) -> Self {
        Self {
            source: Some(source.name()),
            language: source.language_name(),
            ..Self::default()
        }
    }

    fn record(&mut self, puzzle: Puzzle, cases: Vec<JudgedCase>) {
        self.cases = cases;
        self.total = self.cases.len();
        self.accepted = self.judgements().filter(|run| run.is_accepted()).count();
        self.verdict = match self.first_failure() {
            Some(case) => Some(case.judgement().verdict()),
            None => Some(Verdict::AC),
        };

        if self.cases.iter().any(JudgedCase::wrote_errors) {
            if let Some(warning) = Site::of(puzzle).standard_error_warning() {
                self.notes.warn(warning.into());
            }
        }
    }

    /// Warns of what in `source` may have caused a failure, if there was one.
    fn add_likely_causes(&mut self, source: &SourceFile) {
        let Some(failure) = self.first_failure() else {
            return;
        };
        if let Some(hint) = source.second_file_hint(failure.judgement().stderr()) {
            self.notes.warn(hint);
        }
        self.notes.note_failure();
    }

    pub(super) fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    pub(super) fn cases(&self) -> &[JudgedCase] {
        &self.cases
    }

    /// How many cases were accepted.
    pub(super) fn accepted(&self) -> usize {
        self.accepted
    }

    fn judgements(&self) -> impl Iterator<Item = &Judgement> {
        self.cases.iter().map(JudgedCase::judgement)
    }

    fn first_failure(&self) -> Option<&JudgedCase> {
        let has_failed = |case: &&JudgedCase| !case.judgement().is_accepted();
        self.cases.iter().find(has_failed)
    }

    pub(super) fn status(&self) -> Status {
        match self.verdict {
            None => Status::Io,
            Some(Verdict::AC) => Status::Success,
            Some(_) => Status::Rejected,
        }
    }

    /// What follows the rows of its cases, above the tally.
    pub(super) fn remarks(&self) -> String {
        let mut text = whitespace_note(&self.cases).unwrap_or_default();
        for line in warning_lines(&self.notes) {
            text += &line;
            text += "\n";
        }
        text
    }

    /// Empty if no case was run.
    pub(super) fn tally(&self) -> String {
        match self.total {
            0 => String::new(),
            total => format!("{} of {total} accepted\n", self.accepted),
        }
    }

    /// Its row in a table of sources, with the largest figures of any case.
    pub(super) fn row(&self, name_width: usize) -> String {
        let name = padded(self.source().unwrap_or_default(), name_width);
        let Some(verdict) = self.verdict else {
            return format!("{name}  not judged\n");
        };
        if verdict == Verdict::CE {
            let shown_len = self.message.len().min(MAX_MESSAGE_LINES);
            return build_failure(&name, self.language, &self.message[..shown_len]);
        }

        let verdict = coloured(verdict);
        let digits = self.total.to_string().len();
        let score = format!("{:digits$} of {}", self.accepted, self.total);
        let figures = Figures::max_of(self.judgements());
        let comment = self.row_comment();
        let details = indented(&self.row_details());
        format!("{name}  {verdict} {score} {figures}  {comment}\n{details}")
    }

    /// The words at the end of its row.
    fn row_comment(&self) -> String {
        let mut comment = how_taken(self.language, &self.notes);
        if let Some(case) = self.first_failure() {
            comment += &format!("; fails {}", case.name());
        } else if self.judgements().any(Judgement::whitespace_differs) {
            comment += "; differs in whitespace only";
        }
        comment
    }

    /// The lines under its row.
    fn row_details(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(hint) = self.judgements().find_map(Judgement::hint) {
            lines.push(hint.into());
        }
        lines.extend(warning_lines(&self.notes));
        lines
    }
}
