//! One progress bar for a whole run, which appears only once the run proves long.

use crate::solve::locks::lock;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

const DELAY: Duration = Duration::from_millis(500);
const REDRAWS_PER_SECOND: u8 = 10;
const KNOWN_SIZE: &str = "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec:>12}  {eta:>3} left";
const UNKNOWN_SIZE: &str = "{spinner} {decimal_bytes}  {decimal_bytes_per_sec}  {elapsed}";
const BATCH: &str = "{wide_bar} {msg}  {eta:>3} left";

/// Opening a file and placing its answer take about as long as solving this many bytes.
const BYTES_PER_FILE: u64 = 1 << 14;

/// Counts bytes read, from the inputs and back from temporary files. The default shows nothing.
#[derive(Clone, Default)]
pub(crate) struct Progress(Option<Arc<Shown>>);

struct Shown {
    bar: ProgressBar,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    /// None if the size of the work is unknown.
    gauge: Option<Gauge>,
    files_done: usize,
    files: usize,
}

impl Progress {
    /// A bar on standard error. `total` is the size of the inputs, if all of them have one.
    pub(crate) fn of_bytes(total: Option<u64>) -> Self {
        let template = if total.is_some() {
            KNOWN_SIZE
        } else {
            UNKNOWN_SIZE
        };
        let counts = Counts {
            gauge: total.map(Gauge::new),
            ..Counts::default()
        };
        Self::new(template, counts)
    }

    /// A bar for a batch, from the sizes of the files that are done already and of those to do.
    pub(crate) fn of_files(done: &[u64], to_do: &[u64]) -> Self {
        let work = |sizes: &[u64]| sizes.iter().map(|size| size + BYTES_PER_FILE).sum::<u64>();
        let mut gauge = Gauge::new(work(done) + work(to_do));
        let start = gauge.advance(work(done));

        let files = done.len() + to_do.len();
        let counts = Counts {
            gauge: Some(gauge),
            files_done: done.len(),
            files,
        };
        let label = counts.label();
        let progress = Self::new(BATCH, counts);

        if let Some(shown) = &progress.0 {
            shown.bar.set_position(start);
            shown.bar.set_message(label);
            // What was done before says nothing of this run's speed.
            shown.bar.reset_eta();
        }
        progress
    }

    fn new(template: &str, counts: Counts) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let length = counts.gauge.as_ref().map(|gauge| gauge.length);
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
        Self(Some(Arc::new(Shown {
            bar: bar.with_style(style),
            counts: counts.into(),
        })))
    }

    pub(crate) fn advance(&self, bytes: u64) {
        let Some(shown) = &self.0 else { return };
        if shown.bar.is_hidden() && shown.bar.elapsed() > DELAY {
            let target = ProgressDrawTarget::stderr_with_hz(REDRAWS_PER_SECOND);
            shown.bar.set_draw_target(target);
        }

        match &mut shown.counts().gauge {
            Some(gauge) => shown.bar.set_position(gauge.advance(bytes)),
            None => shown.bar.inc(bytes),
        }
    }

    /// Counts bytes that have gone to a temporary file, and will have to be read back.
    pub(crate) fn add_work(&self, bytes: u64) {
        let Some(shown) = &self.0 else { return };
        if let Some(gauge) = &mut shown.counts().gauge {
            gauge.add_work(bytes);
        }
    }

    /// Counts one more of a batch's files as done.
    pub(crate) fn end_file(&self) {
        let Some(shown) = &self.0 else { return };
        self.advance(BYTES_PER_FILE);

        let mut counts = shown.counts();
        counts.files_done += 1;
        shown.bar.set_message(counts.label());
    }

    /// Runs `print` with the bar out of its way.
    pub(crate) fn aside(&self, print: impl FnOnce()) {
        match &self.0 {
            Some(shown) => shown.bar.suspend(print),
            None => print(),
        }
    }

    pub(crate) fn finish(&self) {
        if let Some(shown) = &self.0 {
            shown.bar.finish_and_clear();
        }
    }
}

impl Shown {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        lock(&self.counts)
    }
}

impl Counts {
    fn label(&self) -> String {
        format!("{}/{} files", self.files_done, self.files)
    }
}

/// Where a bar of fixed length stands while the work behind it grows. The work that is left is
/// spread over the part of the bar that is left, so more work slows the bar and never sets it back.
struct Gauge {
    length: u64,
    position: f64,
    work_left: u64,
}

impl Gauge {
    fn new(work: u64) -> Self {
        Self {
            length: work,
            position: 0.0,
            work_left: work,
        }
    }

    fn add_work(&mut self, work: u64) {
        self.work_left += work;
    }

    /// Returns the new position.
    fn advance(&mut self, work: u64) -> u64 {
        let work = work.min(self.work_left);
        if work > 0 {
            let room = (self.length as f64 - self.position).max(0.0);
            self.position += room * (work as f64 / self.work_left as f64);
            self.work_left -= work;
        }
        self.position.round() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bar_of(progress: &Progress) -> &ProgressBar {
        &progress.0.as_ref().unwrap().bar
    }

    fn fraction(bar: &ProgressBar) -> f64 {
        bar.position() as f64 / bar.length().unwrap() as f64
    }

    #[test]
    fn more_work_slows_the_bar_and_never_sets_it_back() {
        let progress = Progress::of_bytes(Some(1000));
        let bar = bar_of(&progress);
        progress.advance(500);
        assert_eq!(fraction(bar), 0.5);

        progress.add_work(1500);
        assert_eq!(fraction(bar), 0.5);
        progress.advance(1000);
        assert_eq!(fraction(bar), 0.75);

        progress.advance(5000);
        assert_eq!(bar.position(), 1000);
    }

    #[test]
    fn a_batch_counts_its_files_with_those_that_were_skipped() {
        let progress = Progress::of_files(&[10], &[10, 10, 10]);
        let bar = bar_of(&progress);
        assert_eq!((bar.message(), fraction(bar)), ("1/4 files".into(), 0.25));

        progress.advance(10);
        progress.end_file();
        assert_eq!((bar.message(), fraction(bar)), ("2/4 files".into(), 0.5));
    }
}
