//! The text for a verdict and for the outcome of a build, which judge, hunt and bench share.

use crate::harness::language::{Build, Notes, SourceFile};
use crate::harness::verdict::Verdict;
use anstyle::{AnsiColor, Style};

/// How a source file was built, or why it did not build.
pub(super) fn build_report(source: &SourceFile, build: &Build) -> String {
    let name = source.name();
    let language = source.language_name();
    match build {
        Build::Ready { notes, .. } => format!("{name}: {}\n", how_taken(language, notes)),
        Build::Failed(message) => build_failure(&name, language, message),
    }
}

pub(super) fn build_failure(name: &str, language: &str, message: &[String]) -> String {
    let verdict = coloured(Verdict::CE);
    let message = indented(message);
    format!("{name}  {verdict} does not build as {language}\n{message}")
}

/// Such as `C++, as C++17 (g++ 12.2.0)`.
pub(super) fn how_taken(language: &str, notes: &Notes) -> String {
    let toolchain = notes.toolchain();
    match notes.style() {
        Some(style) => format!("{language}, {style} ({toolchain})"),
        None => format!("{language} ({toolchain})"),
    }
}

pub(super) fn warning_lines(notes: &Notes) -> impl Iterator<Item = String> + '_ {
    let warnings = notes.warnings().iter();
    warnings.map(|warning| format!("warning: {warning}"))
}

pub(super) fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("    {line}\n")).collect()
}

pub(super) fn coloured(verdict: Verdict) -> String {
    let colour = match verdict {
        Verdict::AC => AnsiColor::Green,
        Verdict::WA | Verdict::RTE | Verdict::CE => AnsiColor::Red,
        Verdict::TLE | Verdict::MLE | Verdict::OLE => AnsiColor::Yellow,
    };
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let letters = format!("{verdict:?}");
    format!("{style}{letters:3}{style:#}")
}
