//! The pieces that a row is made of, whether it is for a case or for a source file.

use crate::harness::verdict::Judgement;
use crate::size;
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

pub(super) fn widest(names: impl Iterator<Item = impl AsRef<str>>) -> usize {
    names.map(|name| name.as_ref().width()).max().unwrap_or(0)
}

pub(super) fn padded(name: &str, width: usize) -> String {
    name.to_owned() + &" ".repeat(width.saturating_sub(name.width()))
}
