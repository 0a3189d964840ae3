//! One workload's results as text.

use crate::harness::bench::record::{Measured, Outcome, Plumbing, Record, Unit, Workload};
use crate::printable::printable;
use crate::size::in_mib;

pub(super) fn table(record: &Record, workload: &Workload) -> String {
    let Workload { puzzle, shape, lines, input_bytes, .. } = workload;
    let io = match workload.io {
        Plumbing::File => "from a file",
        Plumbing::Pipe => "from a pipe",
        Plumbing::FileToFile => "file to file",
    };
    let labels = Vec::from_iter(workload.commands.iter().map(|result| printable(&result.command)));
    let width = labels.iter().map(|label| label.chars().count()).fold(7, usize::max);
    let (gap, megabytes) =
        (if record.workloads.is_empty() { "" } else { "\n" }, *input_bytes as f64 / 1e6);
    let median = if record.unit == Unit::Seconds { "median" } else { "instructions" };
    let mut text = format!(
        "{gap}{puzzle} {shape}, {lines} lines, {megabytes:.1} MB, {io}\n\
         {:width$}  {median:>13}  {:>7}  {:>7}  {:>9}  {:>4}  foxen/this [99%]\n",
        "command", "spread", "MB/s", "memory", "runs"
    );
    for (label, result) in labels.iter().zip(&workload.commands) {
        text += &format!("{label:width$}  {}\n", figures(record, result).trim_end());
        text.extend(result.details.iter().map(|line| format!("    {line}\n")));
    }
    text
}

fn figures(record: &Record, result: &Measured) -> String {
    let median = match (result.outcome, result.median.unwrap_or_default(), record.unit) {
        (Outcome::WrongAnswer, ..) => return "wrong answer".into(),
        (Outcome::Crashed, ..) => return "crashed".into(),
        (Outcome::TimedOut, ..) => {
            return format!("timed out after {} s", record.time_limit_seconds)
        }
        (_, count, Unit::Instructions) => format!("{count:.0}"),
        (_, seconds @ 1.0.., _) => format!("{seconds:.2} s"),
        (_, seconds, _) => format!("{:.2} ms", seconds * 1e3),
    };
    let spread = format!("±{:.1}%", result.spread.unwrap_or_default() * 100.0);
    let rate = result.mb_per_second.map_or("-".into(), |rate| format!("{rate:.0}"));
    let (memory, runs) = (in_mib(result.peak_bytes.unwrap_or_default()), result.samples.len());
    let ratio = result
        .ratio
        .map(|ratio| format!("{:.3} [{:.3}, {:.3}]", ratio.median, ratio.low, ratio.high));
    let flag = if result.regression { "  regression" } else { "" };
    format!(
        "{median:>13}  {spread:>7}  {rate:>7}  {memory:>5.1} MiB  {runs:>4}  {}{flag}",
        ratio.unwrap_or_default()
    )
}
