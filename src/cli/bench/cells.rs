//! The words and numbers of one workload's table, for a terminal and for Markdown alike.

use crate::harness::bench::measured::{Measured, Outcome, BYTES_PER_MB};
use crate::harness::bench::recipe::IoMode;
use crate::harness::bench::record::{Record, Unit};
use crate::harness::bench::statistics::Estimate;
use crate::harness::bench::workload::Workload;
use crate::size::in_mib;

/// The first row's time divided by a row's own time is how many times as fast that row is.
const RATIO_HEADING: &str = "speed vs. first row";

/// How many columns follow the command.
pub(super) const COLUMNS: usize = 6;

/// What follows the command in a row. The last cell is the ratio.
pub(super) type Cells = [String; COLUMNS];

/// What follows a workload's name.
pub(super) fn description(workload: &Workload) -> String {
    let lines = workload.lines();
    let megabytes = workload.input_bytes() as f64 / BYTES_PER_MB;
    let io = match workload.io() {
        IoMode::File => "from a file",
        IoMode::Pipe => "from a pipe",
        IoMode::FileToFile => "file to file",
    };
    format!("{lines} lines, {megabytes:.1} MB, {io}")
}

pub(super) fn headings(record: &Record, workload: &Workload) -> Cells {
    let median = match record.unit() {
        Unit::Seconds => "median",
        Unit::Instructions => "instructions",
    };
    let has_ratio = ratios(workload).next().is_some();
    let ratio = if has_ratio { RATIO_HEADING } else { "" };
    [median, "spread", "MB/s", "memory", "runs", ratio].map(String::from)
}

/// The line that explains the ratios, if there are any. It fits in 80 columns.
pub(super) fn legend(record: &Record, workload: &Workload) -> Option<String> {
    let percent = ratios(workload).map(Estimate::confidence_percent).min()?;
    let meaning = match record.unit() {
        Unit::Seconds => "twice as fast as",
        Unit::Instructions => "half the instructions of",
    };
    Some(format!(
        "Speed 2 means {meaning} the first row; the range is {percent}% certain."
    ))
}

fn ratios(workload: &Workload) -> impl Iterator<Item = Estimate> + '_ {
    workload.commands().iter().filter_map(Measured::ratio)
}

/// A command's figures, or else why it has none.
pub(super) fn figures(record: &Record, result: &Measured) -> Result<Cells, String> {
    let failure = match result.outcome() {
        Outcome::Ok => return Ok(figures_of_success(record.unit(), result)),
        Outcome::WrongAnswer => "wrong answer".into(),
        Outcome::Crashed => "crashed".into(),
        Outcome::OutOfMemory => "out of memory".into(),
        Outcome::NotRun => "not run: it timed out on fewer lines".into(),
        Outcome::TimedOut => format!("timed out after {} s", record.time_limit_seconds()),
    };
    Err(failure)
}

fn figures_of_success(unit: Unit, result: &Measured) -> Cells {
    let median = result.median().unwrap_or_default();
    let median = match unit {
        Unit::Instructions => format!("{median:.0}"),
        Unit::Seconds if median >= 1.0 => format!("{median:.2} s"),
        Unit::Seconds => format!("{:.2} ms", median * 1e3),
    };
    let spread = format!("±{:.1}%", result.spread().unwrap_or_default() * 100.0);
    let rate = match result.mb_per_second() {
        Some(rate) => format!("{rate:.0}"),
        None => "-".into(),
    };
    let memory = match result.max_peak() {
        Some(bytes) => format!("{:.1} MiB", in_mib(bytes)),
        None => "unknown".into(),
    };
    let runs = result.samples().len().to_string();
    let ratio = result.ratio().map(with_range).unwrap_or_default();
    [median, spread, rate, memory, runs, ratio]
}

fn with_range(ratio: Estimate) -> String {
    let [median, low, high] = [ratio.median(), ratio.low(), ratio.high()].map(shortened);
    format!("{median} [{low}, {high}]")
}

/// `ratio` in about five characters.
fn shortened(ratio: f64) -> String {
    match ratio {
        ..10.0 => format!("{ratio:.3}"),
        10.0..100.0 => format!("{ratio:.2}"),
        100.0..1e5 => format!("{ratio:.0}"),
        _ => format!("{ratio:.0e}"),
    }
}

/// What the gate found in the row of `result`.
pub(super) fn finding(result: &Measured) -> Option<&'static str> {
    if result.exceeds_memory() {
        return Some("it exceeds --memory");
    }
    match (
        result.shows_time_regression(),
        result.shows_memory_regression(),
    ) {
        (true, true) => Some("regression: the tested program is slower and takes more memory"),
        (true, false) => Some("regression: the tested program is slower"),
        (false, true) => Some("regression: the tested program takes more memory"),
        (false, false) => None,
    }
}
