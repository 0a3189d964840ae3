//! A workload's results as the cells of a table, for a terminal or for Markdown.

use crate::harness::bench::measured::{Measured, Outcome};
use crate::harness::bench::record::{Record, Unit};
use crate::harness::bench::workload::{Plumbing, Workload};
use crate::size::in_mib;

/// The columns after the command.
pub(super) type Figures = [String; 6];

/// What follows a workload's name.
pub(super) fn description(workload: &Workload) -> String {
    let io = match workload.io {
        Plumbing::File => "from a file",
        Plumbing::Pipe => "from a pipe",
        Plumbing::FileToFile => "file to file",
    };
    format!("{} lines, {:.1} MB, {io}", workload.lines, workload.input_bytes as f64 / 1e6)
}

pub(super) fn headings(record: &Record, workload: &Workload) -> Figures {
    let median = if record.unit == Unit::Seconds { "median" } else { "instructions" };
    let ratios = workload.commands.iter().filter_map(|result| result.ratio);
    let ratio = match ratios.map(|ratio| ratio.percent()).min() {
        Some(percent) => format!("subject/this [{percent}%]"),
        None => String::new(),
    };
    [median, "spread", "MB/s", "memory", "runs", &ratio].map(String::from)
}

/// Or what the command did to get none.
pub(super) fn figures(record: &Record, result: &Measured) -> Result<Figures, String> {
    let median = match (result.outcome, result.median.unwrap_or_default(), record.unit) {
        (Outcome::WrongAnswer, ..) => return Err("wrong answer".into()),
        (Outcome::Crashed, ..) => return Err("crashed".into()),
        (Outcome::TimedOut, ..) => {
            return Err(format!("timed out after {} s", record.time_limit_seconds))
        }
        (_, count, Unit::Instructions) => format!("{count:.0}"),
        (_, seconds @ 1.0.., _) => format!("{seconds:.2} s"),
        (_, seconds, _) => format!("{:.2} ms", seconds * 1e3),
    };
    let ratio = result.ratio.map(|ratio| {
        let [median, low, high] = [ratio.median, ratio.low, ratio.high].map(five_wide);
        format!("{median} [{low}, {high}]")
    });
    Ok([
        median,
        format!("±{:.1}%", result.spread.unwrap_or_default() * 100.0),
        result.mb_per_second.map_or("-".into(), |rate| format!("{rate:.0}")),
        result.peak_bytes.map_or("unknown".into(), |bytes| format!("{:.1} MiB", in_mib(bytes))),
        result.samples.len().to_string(),
        ratio.unwrap_or_default(),
    ])
}

fn five_wide(ratio: f64) -> String {
    match ratio {
        ..10.0 => format!("{ratio:.3}"),
        10.0..100.0 => format!("{ratio:.2}"),
        100.0..1e5 => format!("{ratio:.0}"),
        _ => format!("{ratio:.0e}"),
    }
}

/// What the gate found beside this command.
pub(super) fn regression(result: &Measured) -> Option<&'static str> {
    match (result.regression, result.memory_regression) {
        (true, true) => Some("regression: the subject is slower and takes more memory"),
        (true, false) => Some("regression: the subject is slower"),
        (false, true) => Some("regression: the subject takes more memory"),
        (false, false) => None,
    }
}
