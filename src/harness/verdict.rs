//! A run and the answer that it should have given, as a verdict.

use super::compare::{compare, Comparison, Difference};
use super::process::{Exit, Run};
use crate::solve::support::bytes::escape;
use bstr::ByteSlice;
use serde::Serialize;

/// How many lines at each end of standard error explain a crash, and how much of each.
const ERROR_LINES: usize = 3;
const ERROR_WIDTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(clippy::upper_case_acronyms, reason = "the judges spell them so")]
pub(crate) enum Verdict {
    AC,
    WA,
    TLE,
    MLE,
    RTE,
    OLE,
}

#[derive(Clone, Serialize)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    pub seconds: f64,
    pub peak_bytes: u64,
    /// Accepted, though not byte for byte.
    pub whitespace_differs: bool,
    pub difference: Option<Difference>,
    pub exit_code: Option<i32>,
    pub signal: Option<i32>,
    /// After a crash, the first and last lines of standard error, escaped.
    pub stderr: Vec<String>,
}

impl Judgement {
    /// With no `expected`, a clean exit is enough.
    pub(crate) fn of(run: &Run, expected: Option<&[u8]>) -> Self {
        let ending = run.usage.ending;
        let expected = expected.filter(|_| ending == Exit::Exited(0));
        let comparison = expected.map(|expected| compare(expected, &run.output));
        let verdict = match (ending, &comparison) {
            (_, Some(Comparison::Different(_))) => Verdict::WA,
            (Exit::Exited(0), _) => Verdict::AC,
            (Exit::Exited(_) | Exit::Signalled(_), _) => Verdict::RTE,
            (Exit::OutOfTime, _) => Verdict::TLE,
            (Exit::OutOfMemory, _) => Verdict::MLE,
            (Exit::TooMuchOutput, _) => Verdict::OLE,
        };
        Self {
            verdict,
            seconds: run.usage.time.as_secs_f64(),
            peak_bytes: run.usage.peak_bytes,
            whitespace_differs: comparison == Some(Comparison::OnlyWhitespaceDiffers),
            difference: if let Some(Comparison::Different(found)) = comparison {
                Some(found)
            } else {
                None
            },
            exit_code: if let Exit::Exited(code) = ending { Some(code) } else { None },
            signal: if let Exit::Signalled(signal) = ending { Some(signal) } else { None },
            stderr: if verdict == Verdict::RTE { telling_lines(&run.errors) } else { Vec::new() },
        }
    }

    /// Lines that say what went wrong, beyond the verdict.
    pub(crate) fn details(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(Difference { line, token, expected, actual }) = &self.difference {
            lines.push(format!("first difference on line {line}, token {token}"));
            lines.extend([format!("expected {expected}"), format!("actual   {actual}")]);
        }
        lines.extend(
            self.exit_code.filter(|&code| code != 0).map(|code| format!("exit status {code}")),
        );
        lines.extend(self.signal.map(|signal| {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("unknown");
            format!("ended by signal {signal} ({name})")
        }));
        lines.extend(self.stderr.iter().map(|line| format!("stderr: {line}")));
        lines
    }
}

/// Rust and Java name the fault first, and Python last.
fn telling_lines(text: &[u8]) -> Vec<String> {
    let mut lines = Vec::from_iter(text.lines().filter(|line| !line.trim_ascii().is_empty()));
    if lines.len() > 2 * ERROR_LINES + 1 {
        lines.splice(ERROR_LINES..lines.len() - ERROR_LINES, [&b"..."[..]]);
    }
    lines
        .iter()
        .map(|line| escape(&line[..line.len().min(ERROR_WIDTH)]).replace("\\\"", "\""))
        .collect()
}
