//! Medians and their intervals. Timings have long tails, so nothing here assumes a distribution.

use serde::{Deserialize, Serialize};

/// The chance that an interval misses the true median.
const RISK: f64 = 0.01;
/// The fewest samples whose range has that confidence.
pub(crate) const LEAST_SAMPLES: usize = 8;

/// A median and its 99% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub median: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// By the sign test. With under `LEAST_SAMPLES`, the interval is the range.
    pub(crate) fn of(samples: &[f64]) -> Option<Self> {
        let sorted = sorted(samples);
        let count = sorted.len();
        let median = quantile(&sorted, 0.5)?;
        // The chance that at most `outside` samples fall below the median is binomial.
        let mut term = 0.5f64.powi(count as i32);
        let (mut outside, mut tail) = (0, term);
        loop {
            term *= (count - outside) as f64 / (outside + 1) as f64;
            tail += term;
            if tail > RISK / 2.0 || 2 * (outside + 1) >= count {
                return Some(Self {
                    median,
                    low: sorted[outside],
                    high: sorted[count - 1 - outside],
                });
            }
            outside += 1;
        }
    }

    /// Of `a` over `b`, where samples at the same place ran back to back and shared their noise.
    pub(crate) fn paired_ratio(a: &[f64], b: &[f64]) -> Option<Self> {
        Self::of(&Vec::from_iter(a.iter().zip(b).map(|(a, b)| a / b)))
    }

    /// Of `a` over `b`, from separate runs. It takes the far ends of both intervals.
    pub(crate) fn unpaired_ratio(a: &[f64], b: &[f64]) -> Option<Self> {
        let (a, b) = (Self::of(a)?, Self::of(b)?);
        Some(Self { median: a.median / b.median, low: a.low / b.high, high: a.high / b.low })
    }
}

/// Half the distance between the quartiles, as a share of the median.
pub(crate) fn spread(samples: &[f64]) -> Option<f64> {
    let sorted = sorted(samples);
    Some((quantile(&sorted, 0.75)? - quantile(&sorted, 0.25)?) / 2.0 / quantile(&sorted, 0.5)?)
}

fn sorted(samples: &[f64]) -> Vec<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

fn quantile(sorted: &[f64], share: f64) -> Option<f64> {
    let place = sorted.len().checked_sub(1)? as f64 * share;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(below + (above - below) * place.fract())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_that_of_the_sign_test() {
        let interval = |count: u32| {
            Estimate::of(&Vec::from_iter((1..=count).rev().map(f64::from)))
                .map(|found| (found.low, found.median, found.high))
        };
        assert_eq!(interval(0), None);
        assert_eq!(interval(1), Some((1.0, 1.0, 1.0)));
        assert_eq!(interval(9), Some((1.0, 5.0, 9.0)));
        assert_eq!(interval(20), Some((4.0, 10.5, 17.0)));
        assert_eq!(interval(100), Some((37.0, 50.5, 64.0)));
        assert_eq!(spread(&[8.0, 9.0, 10.0, 11.0, 50.0]), Some(0.1));
    }

    #[test]
    fn pairing_cancels_noise_that_both_runs_share() {
        let (slow, fast) = ([2.0, 8.0, 4.0], [1.0, 4.0, 2.0]);
        assert_eq!(
            Estimate::paired_ratio(&slow, &fast),
            Some(Estimate { median: 2.0, low: 2.0, high: 2.0 })
        );
        assert_eq!(
            Estimate::unpaired_ratio(&slow, &fast),
            Some(Estimate { median: 2.0, low: 0.5, high: 8.0 })
        );
    }
}
