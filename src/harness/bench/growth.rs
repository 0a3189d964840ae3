//! How a command's time and memory grow with the size of its input.
//!
//! If k times the lines cost k^e times as much, e is the exponent: 1 for linear and 2 for quadratic.
//! What the command takes for a tiny input is subtracted first, since an interpreter's start-up
//! would make a quadratic program look linear.

use super::measured::{Measured, Outcome};
use super::workload::Workload;
use crate::size::KIB;
use serde::{Deserialize, Serialize};

/// The size of the input that shows a command's start-up.
pub(crate) const START_UP_LINES: u64 = 10;
/// The fastest run of a start-up varies by about this fraction of its time.
const START_UP_NOISE: f64 = 0.1;
/// A median peak moves by about this much with where the libraries are loaded.
const PEAK_NOISE: f64 = 256.0 * KIB as f64;
/// With sizes closer than this, a little noise would change the exponent a lot.
const MIN_SIZE_RATIO: f64 = 2.0;
/// If noise leaves a wider range than this for the exponent, only its low end is reported.
const MAX_EXPONENT_RANGE: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    Constant,
    /// A linear program grows like this while its runtime is still warming up.
    LinearOrBetter,
    Linear,
    WorseThanLinear,
    Quadratic,
    WorseThanQuadratic,
}

impl Order {
    /// Linear reaches well above 1, since sorting and cache misses both add a little.
    fn of(exponent: f64) -> Self {
        match exponent {
            ..0.2 => Self::Constant,
            0.2..0.7 => Self::LinearOrBetter,
            0.7..1.4 => Self::Linear,
            1.4..1.7 => Self::WorseThanLinear,
            1.7..2.6 => Self::Quadratic,
            _ => Self::WorseThanQuadratic,
        }
    }
}

/// The growth from one size to a larger one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trend {
    order: Order,
    from_lines: u64,
    to_lines: u64,
    factor: f64,
    is_lower_bound: bool,
}

impl Trend {
    pub(crate) fn new(order: Order, from_lines: u64, to_lines: u64, factor: f64) -> Self {
        assert!(from_lines < to_lines);
        Self {
            order,
            from_lines,
            to_lines,
            factor,
            is_lower_bound: false,
        }
    }

    pub(crate) fn into_lower_bound(self) -> Self {
        Self {
            is_lower_bound: true,
            ..self
        }
    }

    pub(crate) fn order(self) -> Order {
        self.order
    }

    /// The larger size divided by the smaller.
    pub(crate) fn size_ratio(self) -> f64 {
        self.to_lines as f64 / self.from_lines as f64
    }

    /// The larger size's cost divided by the smaller's, once the start-up is subtracted from each.
    pub(crate) fn factor(self) -> f64 {
        self.factor
    }

    /// Whether the order and the factor may be higher, as after a time-out.
    pub(crate) fn is_lower_bound(self) -> bool {
        self.is_lower_bound
    }
}

/// One command on the sizes of one input. A trend is `None` if these sizes do not show it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Growth {
    workload: String,
    command: String,
    time: Option<Trend>,
    memory: Option<Trend>,
}

impl Growth {
    /// The growth of the command at `index` in each of `sizes`, which go from small to large.
    ///
    /// A run that timed out is taken to have cost more than `max_time`.
    pub(crate) fn of(sizes: &[Workload], index: usize, start_up: &Measured, max_time: f64) -> Self {
        let start_time = fastest(start_up).unwrap_or(0.0);
        let start_peak = start_up.median_peak().unwrap_or(0) as f64;
        let time_noise = start_time * START_UP_NOISE;

        let mut times = Vec::new();
        let mut peaks = Vec::new();
        for workload in sizes {
            let lines = workload.lines();
            let result = &workload.commands()[index];
            if let Some(time) = fastest(result) {
                times.push(Cost::around(lines, time - start_time, time_noise));
            } else if result.outcome() == Outcome::TimedOut {
                times.push(Cost::above(lines, max_time - start_time));
            }
            if let Some(peak) = result.median_peak() {
                peaks.push(Cost::around(lines, peak as f64 - start_peak, PEAK_NOISE));
            }
        }

        Self {
            workload: sizes[0].title(),
            command: start_up.command().into(),
            time: trend(&times),
            memory: trend(&peaks),
        }
    }

    /// A growth that no run has shown.
    #[cfg(test)]
    pub(crate) fn made_up(workload: &str, command: &str, time: Trend, memory: Trend) -> Self {
        Self {
            workload: workload.into(),
            command: command.into(),
            time: Some(time),
            memory: Some(memory),
        }
    }

    pub(crate) fn workload(&self) -> &str {
        &self.workload
    }

    pub(crate) fn command(&self) -> &str {
        &self.command
    }

    pub(crate) fn time(&self) -> Option<Trend> {
        self.time
    }

    pub(crate) fn memory(&self) -> Option<Trend> {
        self.memory
    }
}

/// Other load on the machine changes the fastest run least.
fn fastest(result: &Measured) -> Option<f64> {
    result.samples().iter().copied().reduce(f64::min)
}

/// What one size costs beyond the start-up: somewhere from `low` to `high`.
#[derive(Clone, Copy)]
struct Cost {
    lines: u64,
    low: f64,
    high: f64,
}

impl Cost {
    fn around(lines: u64, cost: f64, noise: f64) -> Self {
        Self {
            lines,
            low: (cost - noise).max(0.0),
            high: cost.max(0.0) + noise,
        }
    }

    fn above(lines: u64, cost: f64) -> Self {
        Self {
            lines,
            low: cost.max(0.0),
            high: f64::INFINITY,
        }
    }

    fn is_time_out(self) -> bool {
        self.high.is_infinite()
    }

    fn middle(self) -> f64 {
        (self.low + self.high) / 2.0
    }
}

/// The trend of the largest sizes that show one, since they are the best guide to larger ones.
fn trend(costs: &[Cost]) -> Option<Trend> {
    let (&large, smaller) = costs.split_last()?;
    for &small in smaller.iter().rev() {
        if let Some(trend) = trend_between(small, large) {
            return Some(trend);
        }
    }

    // A time-out may say too little, and then the sizes below it decide.
    if large.is_time_out() {
        return trend(smaller);
    }
    None
}

fn trend_between(small: Cost, large: Cost) -> Option<Trend> {
    let size_ratio = large.lines as f64 / small.lines as f64;
    if small.lines == 0 || size_ratio < MIN_SIZE_RATIO {
        return None;
    }
    let exponent = |factor: f64| factor.log(size_ratio);
    let trend = |order, factor| Trend::new(order, small.lines, large.lines, factor);

    // Even the larger size cannot be told from the start-up.
    if large.low == 0.0 {
        if large.is_time_out() {
            return None;
        }
        return Some(trend(Order::Constant, 1.0));
    }

    let min_factor = large.low / small.high;
    let max_factor = large.high / small.low;
    let is_narrow = exponent(max_factor) - exponent(min_factor) <= MAX_EXPONENT_RANGE;
    if is_narrow || Order::of(exponent(max_factor)) < Order::Linear {
        let factor = large.middle() / small.middle();
        return Some(trend(Order::of(exponent(factor)), factor));
    }

    // The range is wide, so it is worth telling only if even its low end is worse than linear.
    let min_order = Order::of(exponent(min_factor));
    if min_order > Order::Linear {
        return Some(trend(min_order, min_factor).into_lower_bound());
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::bench::measured::Role;
    use crate::harness::bench::recipe::{Origin, Recipe};
    use crate::puzzle::Puzzle;
    use crate::workload::SHAPES;

    const START_UP: f64 = 0.05;
    const MAX_TIME: f64 = 60.0;

    /// A program that takes `seconds` beyond its start-up, and 100 bytes for each line.
    fn growth(sizes: &[u64], seconds: impl Fn(f64) -> f64) -> Growth {
        let run = |lines: u64| {
            let time = START_UP + seconds(lines as f64);
            let mib = 20.0 + lines as f64 / 1e4;
            let mut result = Measured::made_up("mine", Role::Subject, &[time, time * 3.0], mib);
            if time > MAX_TIME {
                result.fail(Outcome::TimedOut, Vec::new());
            }
            result
        };
        let workload = |&lines: &u64| {
            let origin = Origin::Generated {
                shape: SHAPES[0],
                lines,
                seed: 1,
            };
            Workload::new(Recipe::new(Puzzle::Fox, origin)).with_commands(vec![run(lines)])
        };
        let sizes = Vec::from_iter(sizes.iter().map(workload));
        Growth::of(&sizes, 0, &run(START_UP_LINES), MAX_TIME)
    }

    fn time_order(sizes: &[u64], seconds: impl Fn(f64) -> f64) -> Option<(Order, bool)> {
        let trend = growth(sizes, seconds).time?;
        Some((trend.order, trend.is_lower_bound))
    }

    #[test]
    fn each_order_is_told_though_the_start_up_takes_most_of_the_smaller_time() {
        let sizes = [1000, 4000];
        for (exponent, order) in [
            (0.0, Order::Constant),
            (0.5, Order::LinearOrBetter),
            (1.0, Order::Linear),
            (1.5, Order::WorseThanLinear),
            (2.0, Order::Quadratic),
            (3.0, Order::WorseThanQuadratic),
        ] {
            let seconds = |lines: f64| 0.025 * (lines / 1000.0).powf(exponent);
            assert_eq!(time_order(&sizes, seconds), Some((order, false)));
        }
        let sorting = |lines: f64| 1e-5 * lines * lines.log2();
        assert_eq!(time_order(&sizes, sorting), Some((Order::Linear, false)));
    }

    #[test]
    fn the_largest_sizes_decide() {
        let seconds = |lines: f64| 1e-5 * lines + 1e-9 * lines * lines;
        let trend = growth(&[2000, 4000, 50_000, 150_000, 200_000], seconds).time;
        let found = trend.map(|it| (it.order, it.from_lines, it.to_lines));
        assert_eq!(found, Some((Order::Quadratic, 50_000, 200_000)));
    }

    #[test]
    fn a_time_out_gives_a_lower_bound_or_else_leaves_it_to_the_sizes_below() {
        let quadratic = |lines: f64| lines * lines / 1e8;
        assert_eq!(
            time_order(&[10_000, 100_000], quadratic),
            Some((Order::Quadratic, true))
        );
        let linear = |lines: f64| lines / 1e3;
        assert_eq!(time_order(&[10_000, 100_000], linear), None);
        assert_eq!(
            time_order(&[1000, 10_000, 100_000], linear),
            Some((Order::Linear, false))
        );
    }

    #[test]
    fn sizes_that_cannot_tell_get_no_verdict() {
        let linear = |lines: f64| lines / 1e6;
        for sizes in [[100, 100_000], [0, 100_000], [900_000, 1_000_000]] {
            assert_eq!(time_order(&sizes, linear), None, "{sizes:?}");
        }
    }

    #[test]
    fn memory_is_counted_above_that_of_the_start_up() {
        let order = |sizes: [u64; 2]| Some(growth(&sizes, |_| 0.0).memory?.order);
        assert_eq!(order([20_000, 200_000]), Some(Order::Linear));
        assert_eq!(order([100, 1000]), Some(Order::Constant));
    }
}
