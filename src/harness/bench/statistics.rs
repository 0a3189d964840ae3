//! Medians and their intervals. Timings have long tails, so nothing here assumes a distribution.
//!
//! The gate looks at an interval after every round, and each look is another chance to be wrong.
//! So one look takes a tenth of the risk, and the stated confidence holds for all of them together.

use serde::{Deserialize, Serialize};

/// The chance, at one look, that the true median lies past a given end of the interval.
const RISK_OF_A_LOOK: f64 = 0.0005;
/// The same chance at any of the looks from `MIN_SAMPLES` to `MAX_SAMPLES`. A test sums it.
const RISK_OF_ALL_LOOKS: f64 = 0.005;
/// With fewer samples, even their whole range has a risk above `RISK_OF_A_LOOK`.
pub(super) const MIN_SAMPLES: usize = 11;
pub(super) const MAX_SAMPLES: usize = 201;

/// A median and its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Estimate {
    median: f64,
    low: f64,
    high: f64,
    /// The minimum chance that the interval holds the true median. Some saved results lack it.
    #[serde(default)]
    confidence: f64,
}

impl Estimate {
    /// The interval is that of the sign test, for samples that were looked at as they grew.
    fn of(samples: &[f64]) -> Option<Self> {
        let sorted = sorted(samples);
        let median = quantile(&sorted, 0.5)?;

        let count = sorted.len();
        let outside = samples_outside(count);
        let risk = if count < MIN_SAMPLES {
            risk_of_one_look(count)
        } else {
            RISK_OF_ALL_LOOKS
        };
        Some(Self {
            median,
            low: sorted[outside],
            high: sorted[count - 1 - outside],
            confidence: 1.0 - 2.0 * risk,
        })
    }

    /// `a` divided by `b`, where samples at the same index ran back to back and shared their noise.
    pub(super) fn paired_ratio(a: &[f64], b: &[f64]) -> Option<Self> {
        let ratios = Vec::from_iter(a.iter().zip(b).map(|(a, b)| a / b));
        Self::of(&ratios)
    }

    /// `current` divided by `saved`, which ran separately. It takes the far ends of both intervals.
    pub(super) fn unpaired_ratio(current: &[f64], saved: &[f64]) -> Option<Self> {
        // The saved samples do not grow, so they count as one look.
        let saved_risk = risk_of_one_look(saved.len());
        let current = Self::of(current)?;
        let saved = Self::of(saved)?;
        Some(Self {
            median: current.median / saved.median,
            low: current.low / saved.high,
            high: current.high / saved.low,
            confidence: (current.confidence - 2.0 * saved_risk).max(0.0),
        })
    }

    pub(crate) fn median(self) -> f64 {
        self.median
    }

    pub(crate) fn low(self) -> f64 {
        self.low
    }

    pub(crate) fn high(self) -> f64 {
        self.high
    }

    /// It is rounded down.
    pub(crate) fn confidence_percent(self) -> u32 {
        /// Keeps a product such as 98.99999999999999 from being rounded down to 98.
        const ROUNDING_SLACK: f64 = 1e-9;
        (self.confidence * 100.0 + ROUNDING_SLACK) as u32
    }
}

/// With under `MIN_SAMPLES` the interval is the range, which misses if all fall on one side.
fn risk_of_one_look(count: usize) -> f64 {
    RISK_OF_A_LOOK.max(0.5f64.powi(count as i32))
}

/// How many of `count` samples lie beyond each end of the interval.
fn samples_outside(count: usize) -> usize {
    // The chance that exactly `below` samples fall below the true median is binomial. It is kept
    // as a logarithm, which cannot underflow.
    let mut log_chance = count as f64 * 0.5f64.ln();
    let mut risk = log_chance.exp();
    for below in 1..=count {
        log_chance += ((count - below + 1) as f64 / below as f64).ln();
        risk += log_chance.exp();
        if risk > RISK_OF_A_LOOK {
            return below - 1;
        }
    }
    0
}

pub(super) fn median(samples: &[f64]) -> Option<f64> {
    quantile(&sorted(samples), 0.5)
}

/// Half the distance between the quartiles, divided by the median.
pub(super) fn spread(samples: &[f64]) -> Option<f64> {
    let sorted = sorted(samples);
    let lower_quartile = quantile(&sorted, 0.25)?;
    let median = quantile(&sorted, 0.5)?;
    let upper_quartile = quantile(&sorted, 0.75)?;
    Some((upper_quartile - lower_quartile) / 2.0 / median)
}

fn sorted(samples: &[f64]) -> Vec<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted
}

/// The value that lies `fraction` of the way through `sorted`, between two samples if need be.
fn quantile(sorted: &[f64], fraction: f64) -> Option<f64> {
    let last_index = sorted.len().checked_sub(1)?;
    let position = last_index as f64 * fraction;
    let below = sorted[position.floor() as usize];
    let above = sorted[position.ceil() as usize];
    Some(below + (above - below) * position.fract())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The low end, the median, the high end and the confidence.
    fn parts(found: Estimate) -> (f64, f64, f64, u32) {
        (
            found.low,
            found.median,
            found.high,
            found.confidence_percent(),
        )
    }

    #[test]
    fn the_interval_is_that_of_the_sign_test() {
        let interval = |count: u32| {
            let samples = Vec::from_iter((1..=count).rev().map(f64::from));
            Estimate::of(&samples).map(parts)
        };
        assert_eq!(interval(0), None);
        assert_eq!(interval(1), Some((1.0, 1.0, 1.0, 0)));
        assert_eq!(interval(3), Some((1.0, 2.0, 3.0, 75)));
        assert_eq!(interval(11), Some((1.0, 6.0, 11.0, 99)));
        assert_eq!(interval(20), Some((3.0, 10.5, 18.0, 99)));
        assert_eq!(interval(100), Some((34.0, 50.5, 67.0, 99)));
        assert_eq!(spread(&[8.0, 9.0, 10.0, 11.0, 50.0]), Some(0.1));
    }

    #[test]
    fn the_confidence_holds_over_every_look() {
        // `chances[k]` is the chance of k samples below the true median, and no miss so far.
        let mut chances = vec![1.0];
        let mut missed = 0.0;
        for count in 1..=MAX_SAMPLES {
            // One more sample falls above or below the true median, with equal chances.
            let if_above = chances.iter().chain(&[0.0]);
            let if_below = [0.0].iter().chain(&chances);
            chances = if_above.zip(if_below).map(|(a, b)| (a + b) / 2.0).collect();

            if count >= MIN_SAMPLES {
                let misses = &mut chances[..=samples_outside(count)];
                missed += misses.iter().sum::<f64>();
                misses.fill(0.0);
            }
        }
        assert!(
            missed > RISK_OF_A_LOOK && missed <= RISK_OF_ALL_LOOKS,
            "{missed}"
        );
    }

    #[test]
    fn pairing_cancels_noise_that_both_runs_share() {
        let slow = [2.0, 8.0, 4.0];
        let fast = [1.0, 4.0, 2.0];
        assert_eq!(
            Estimate::paired_ratio(&slow, &fast).map(parts),
            Some((2.0, 2.0, 2.0, 75))
        );
        assert_eq!(
            Estimate::unpaired_ratio(&slow, &fast).map(parts),
            Some((0.5, 2.0, 8.0, 50))
        );

        let steady = Estimate::unpaired_ratio(&[1.0; 11], &[1.0; 11]).unwrap();
        assert_eq!(steady.confidence_percent(), 98);
    }
}
