//! One progress bar for a whole run, which appears only once the run proves long.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::time::Duration;

const DELAY: Duration = Duration::from_millis(500);
const KNOWN_SIZE: &str = "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec:>12}  {eta:>3} left";
const UNKNOWN_SIZE: &str = "{spinner} {decimal_bytes}  {decimal_bytes_per_sec}  {elapsed}";

/// Counts bytes read, from the inputs and back from temporary files.
#[derive(Clone, Default)]
pub(crate) struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar on standard error. `total` is the size of the inputs, if all of them have one.
    pub(crate) fn shown(total: Option<u64>) -> Self {
        let template = if total.is_some() { KNOWN_SIZE } else { UNKNOWN_SIZE };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        Self(Some(
            ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style),
        ))
    }

    pub(crate) fn advance(&self, bytes: u64) {
        let Some(bar) = &self.0 else { return };
        if bar.is_hidden() && bar.elapsed() > DELAY {
            bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(10));
        }
        bar.inc(bytes);
    }

    pub(crate) fn add_work(&self, bytes: u64) {
        self.0.iter().for_each(|bar| bar.inc_length(bytes));
    }

    /// Runs `print` with the bar out of its way.
    pub(crate) fn aside(&self, print: impl FnOnce()) {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(crate) fn finish(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
