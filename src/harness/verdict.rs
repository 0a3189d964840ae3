//! A run and the answer that it should have given, as a verdict.

use super::compare::{compare, whitespace_difference, Difference};
use super::process::{Exit, Run, Usage};
use super::stderr::telling_lines;
use serde::Serialize;

/// A busy loop gets more of a core than this, even on a crowded machine.
const MIN_LOOP_CPU_FRACTION: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[allow(clippy::upper_case_acronyms, reason = "the judges spell them so")]
pub(crate) enum Verdict {
    /// Accepted.
    AC,
    /// Wrong answer.
    WA,
    /// Time limit exceeded.
    TLE,
    /// Memory limit exceeded.
    MLE,
    /// Run-time error.
    RTE,
    /// Output limit exceeded.
    OLE,
    /// Compile error. No run has this verdict.
    CE,
}

/// The fields are also the keys of a case in `foxen judge --json`.
#[derive(Clone, Serialize)]
pub(crate) struct Judgement {
    verdict: Verdict,
    seconds: f64,
    cpu_seconds: Option<f64>,
    peak_bytes: Option<u64>,
    /// Whether there is a `whitespace_difference`.
    whitespace_differs: bool,
    /// For an output that is accepted, though it is not the answer byte for byte.
    whitespace_difference: Option<Difference>,
    /// For a wrong answer.
    difference: Option<Difference>,
    exit_code: Option<i32>,
    signal: Option<i32>,
    /// After a failure, the telling lines of standard error, escaped.
    stderr: Vec<String>,
    /// Why the site may give a different verdict.
    hint: Option<String>,
}

impl Judgement {
    /// With no `expected`, a clean exit is enough.
    pub(crate) fn of(run: &Run, expected: Option<&[u8]>) -> Self {
        let usage = run.usage();
        let mut judgement = Self {
            verdict: verdict_for(usage.ending()),
            seconds: usage.time().as_secs_f64(),
            cpu_seconds: usage.cpu_time().map(|time| time.as_secs_f64()),
            peak_bytes: usage.peak_bytes(),
            whitespace_differs: false,
            whitespace_difference: None,
            difference: None,
            exit_code: usage.ending().code(),
            signal: usage.ending().signal(),
            stderr: Vec::new(),
            hint: time_hint(usage),
        };

        if let (Verdict::AC, Some(expected)) = (judgement.verdict, expected) {
            judgement.check_output(expected, run.output());
        }
        if !judgement.is_accepted() {
            judgement.stderr = telling_lines(run.errors());
        }
        judgement
    }

    fn check_output(&mut self, expected: &[u8], actual: &[u8]) {
        self.difference = compare(expected, actual);
        if self.difference.is_some() {
            self.verdict = Verdict::WA;
        } else if expected != actual {
            self.whitespace_differs = true;
            self.whitespace_difference = Some(whitespace_difference(expected, actual));
        }
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.verdict
    }

    pub(crate) fn is_accepted(&self) -> bool {
        self.verdict == Verdict::AC
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(crate) fn cpu_seconds(&self) -> Option<f64> {
        self.cpu_seconds
    }

    pub(crate) fn peak_bytes(&self) -> Option<u64> {
        self.peak_bytes
    }

    pub(crate) fn whitespace_differs(&self) -> bool {
        self.whitespace_differs
    }

    pub(crate) fn whitespace_difference(&self) -> Option<&Difference> {
        self.whitespace_difference.as_ref()
    }

    pub(crate) fn stderr(&self) -> &[String] {
        &self.stderr
    }

    pub(crate) fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    pub(super) fn set_hint(&mut self, hint: &str) {
        self.hint = Some(hint.into());
    }

    /// Lines that say what went wrong, beyond the verdict.
    pub(crate) fn details(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(difference) = &self.difference {
            lines.extend(difference.details());
        }
        lines.extend(self.hint.clone());

        match self.exit_code {
            None | Some(0) => {}
            // Windows reports a crash as a negative code, which is best known in hexadecimal.
            Some(code @ ..0) => lines.push(format!("exit status {code:#X}")),
            Some(code) => lines.push(format!("exit status {code}")),
        }
        if let Some(signal) = self.signal {
            let name = signal_hook::low_level::signal_name(signal).unwrap_or("unknown");
            lines.push(format!("ended by signal {signal} ({name})"));
        }

        lines.extend(self.stderr.iter().map(|line| format!("stderr: {line}")));
        lines
    }
}

/// The verdict before the output is looked at.
fn verdict_for(ending: Exit) -> Verdict {
    match ending {
        Exit::Exited(0) => Verdict::AC,
        Exit::Exited(_) | Exit::Signalled(_) => Verdict::RTE,
        Exit::OutOfTime => Verdict::TLE,
        Exit::OutOfMemory => Verdict::MLE,
        Exit::TooMuchOutput => Verdict::OLE,
    }
}

/// For a time-out that the program's own work does not account for.
fn time_hint(usage: &Usage) -> Option<String> {
    let cpu = usage.cpu_time()?.as_secs_f64();
    if !usage.timed_out_idle() {
        return None;
    }

    let hint = if cpu < MIN_LOOP_CPU_FRACTION * usage.time().as_secs_f64() {
        format!(
            "it used little CPU time ({cpu:.3} s): it may be waiting for something, or the \
             machine may be busy"
        )
    } else {
        format!("its CPU time ({cpu:.3} s) is well below its wall time, so the machine may be busy")
    };
    Some(hint)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn only_a_time_out_with_much_idle_time_blames_the_machine() {
        let hint = |ending, cpu_milliseconds| {
            let usage = Usage::new(ending, Duration::from_millis(4502), None);
            let cpu_time = Duration::from_millis(cpu_milliseconds);
            time_hint(&usage.with_cpu_time(Some(cpu_time)))
        };
        for cpu in [3600, 4400, 4499, 9000] {
            assert_eq!(hint(Exit::OutOfTime, cpu), None);
        }
        assert!(hint(Exit::OutOfTime, 2250).unwrap().contains("well below"));
        assert!(hint(Exit::OutOfTime, 2)
            .unwrap()
            .contains("it may be waiting"));
        assert_eq!(hint(Exit::Exited(0), 2), None);
    }
}
