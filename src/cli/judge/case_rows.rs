//! The rows of one solution's cases, and the note on their whitespace.

use super::table::{padded, widest, Figures};
use crate::cli::failure::Result;
use crate::cli::print::print;
use crate::cli::verdicts::{coloured, indented};
use crate::harness::judge::{Case, JudgedCase};
use crate::printable::printable;

/// Prints rows while the cases are being judged.
pub(super) struct RowPrinter {
    name_width: usize,
    printed_count: usize,
}

impl RowPrinter {
    pub(super) fn new(cases: &[Case]) -> Self {
        Self {
            name_width: widest(cases.iter().map(Case::name)),
            printed_count: 0,
        }
    }

    /// As `flush`, but the rows wait while one note on whitespace may still cover them all.
    pub(super) fn update(&mut self, judged: &[JudgedCase]) -> Result<()> {
        if all_differ_in_whitespace(judged) {
            return Ok(());
        }
        self.flush(judged)
    }

    /// Prints the rows that are not printed yet. `judged` holds all the cases so far.
    pub(super) fn flush(&mut self, judged: &[JudgedCase]) -> Result<()> {
        let is_one_note_enough = all_differ_in_whitespace(judged);

        let mut text = String::new();
        for case in &judged[self.printed_count..] {
            let judgement = case.judgement();
            let name = padded(case.name(), self.name_width);
            let verdict = coloured(judgement.verdict());
            text += &format!("{name}  {verdict} {}", Figures::of(judgement));
            if judgement.whitespace_differs() && !is_one_note_enough {
                text += "  differs in whitespace only";
            }
            text += "\n";
            text += &indented(&details(case));
        }

        self.printed_count = judged.len();
        Ok(print(&text)?)
    }
}

/// The lines that go under a case's row.
fn details(case: &JudgedCase) -> Vec<String> {
    let mut lines = case.judgement().details();
    if let Some(input) = case.input() {
        lines.push("input:".into());
        lines.extend(input.lines().map(|line| format!("    {}", printable(line))));
    }
    lines
}

/// Whether some outputs differ in whitespace, and none that has any text is exactly right.
fn all_differ_in_whitespace(judged: &[JudgedCase]) -> bool {
    let differs = |case: &JudgedCase| case.judgement().whitespace_differs();
    let is_exact = |case: &JudgedCase| {
        case.judgement().is_accepted() && case.expects_output() && !differs(case)
    };
    judged.iter().any(differs) && !judged.iter().any(is_exact)
}

/// Shows the first difference in whitespace, if there is one.
pub(super) fn whitespace_note(judged: &[JudgedCase]) -> Option<String> {
    let differs = |case: &&JudgedCase| case.judgement().whitespace_differs();
    let case = judged.iter().find(differs)?;
    let difference = case.judgement().whitespace_difference()?;

    let opening = if all_differ_in_whitespace(judged) {
        "Every accepted output differs in whitespace only, which a strict judge may reject."
    } else {
        "A strict judge may reject other spacing."
    };
    let place = format!("line {} of {}", difference.line(), case.name());
    let texts = indented(&difference.texts());
    Some(format!("{opening} On {place}:\n{texts}"))
}
