//! The pieces that a row is made of, whether it is for a case or for a source file.

use crate::harness::language::{Build, Notes, SourceFile};
use crate::harness::verdict::{Judgement, Verdict};
use crate::size;
use anstyle::{AnsiColor, Style};
use std::fmt;
use unicode_width::UnicodeWidthStr;

/// The columns for time and memory.
#[derive(Default)]
pub(super) struct Figures {
    seconds: f64,
    cpu_seconds: Option<f64>,
    peak_bytes: Option<u64>,
}

impl Figures {
    pub(super) fn of(judgement: &Judgement) -> Self {
        Self {
            seconds: judgement.seconds(),
            cpu_seconds: judgement.cpu_seconds(),
            peak_bytes: judgement.peak_bytes(),
        }
    }

    /// The largest of each figure, which may come from different runs.
    pub(super) fn max_of<'a>(judgements: impl Iterator<Item = &'a Judgement>) -> Self {
        let mut max = Self::default();
        for judgement in judgements {
            max.seconds = max.seconds.max(judgement.seconds());
            max.peak_bytes = max.peak_bytes.max(judgement.peak_bytes());
            if judgement.cpu_seconds() > max.cpu_seconds {
                max.cpu_seconds = judgement.cpu_seconds();
            }
        }
        max
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cpu = match self.cpu_seconds {
            Some(seconds) => format!("{seconds:.3} s"),
            None => "unknown".into(),
        };
        let peak = match self.peak_bytes {
            Some(bytes) => format!("{:.1}", size::in_mib(bytes)),
            None => "unknown".into(),
        };
        write!(f, "{:7.3} s {cpu:>9} CPU {peak:>7} MiB", self.seconds)
    }
}

/// How a source file was built, or why it did not build.
pub(in crate::cli) fn build_report(source: &SourceFile, build: &Build) -> String {
    let name = source.name();
    let language = source.language();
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

pub(in crate::cli) fn warning_lines(notes: &Notes) -> impl Iterator<Item = String> + '_ {
    let warnings = notes.warnings().iter();
    warnings.map(|warning| format!("warning: {warning}"))
}

pub(super) fn widest(names: impl Iterator<Item = impl AsRef<str>>) -> usize {
    names.map(|name| name.as_ref().width()).max().unwrap_or(0)
}

pub(super) fn padded(name: &str, width: usize) -> String {
    name.to_owned() + &" ".repeat(width.saturating_sub(name.width()))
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
