//! Medians and their intervals. Timings have long tails, so nothing here assumes a distribution.
//!
//! The gate looks at an interval after every round, and each look is another chance to be wrong.
//! So one look takes a tenth of the risk, and the stated confidence holds for all of them together.

use serde::{Deserialize, Serialize};

/// The chance, at one look, that the true median lies past a given end of the interval.
const RISK_OF_A_LOOK: f64 = 0.0005;
/// The same chance at any of the looks from `LEAST_SAMPLES` to `MOST_SAMPLES`. A test sums it.
const RISK_OF_ALL_LOOKS: f64 = 0.005;
/// The fewest samples whose range is within `RISK_OF_A_LOOK`.
pub(super) const LEAST_SAMPLES: usize = 11;
pub(super) const MOST_SAMPLES: usize = 201;

/// A median and its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub median: f64,
    pub low: f64,
    pub high: f64,
    /// The least chance that the interval holds the true median. Not in every saved result.
    #[serde(default)]
    confidence: f64,
}

impl Estimate {
    /// By the sign test, for samples that were looked at as they grew.
    fn of(samples: &[f64]) -> Option<Self> {
        let (sorted, count) = (sorted(samples), samples.len());
        let (median, outside) = (quantile(&sorted, 0.5)?, outside(count));
        let risk = if count < LEAST_SAMPLES {
            risk_of_one_look(count)
        } else {
            RISK_OF_ALL_LOOKS
        };
        let (low, high) = (sorted[outside], sorted[count - 1 - outside]);
        Some(Self {
            median,
            low,
            high,
            confidence: 1.0 - 2.0 * risk,
        })
    }

    /// Of `a` over `b`, where samples at the same place ran back to back and shared their noise.
    pub(super) fn paired_ratio(a: &[f64], b: &[f64]) -> Option<Self> {
        Self::of(&Vec::from_iter(a.iter().zip(b).map(|(a, b)| a / b)))
    }

    /// Of `now` over `saved`, from separate runs. It takes the far ends of both intervals.
    pub(super) fn unpaired_ratio(now: &[f64], saved: &[f64]) -> Option<Self> {
        let (a, b) = (Self::of(now)?, Self::of(saved)?);
        Some(Self {
            median: a.median / b.median,
            low: a.low / b.high,
            high: a.high / b.low,
            confidence: (a.confidence - 2.0 * risk_of_one_look(saved.len())).max(0.0),
        })
    }

    /// The confidence, rounded down.
    pub(crate) fn percent(self) -> u32 {
        (self.confidence * 100.0 + 1e-9) as u32
    }
}

/// With under `LEAST_SAMPLES` the interval is the range, which misses if all fall on one side.
fn risk_of_one_look(count: usize) -> f64 {
    RISK_OF_A_LOOK.max(0.5f64.powi(count as i32))
}

/// How many of `count` samples lie past each end of the interval.
fn outside(count: usize) -> usize {
    // The chance that so many fall below the median is binomial. Logarithms cannot underflow.
    let mut log_term = count as f64 * 0.5f64.ln();
    let mut tail = log_term.exp();
    let is_too_many = |&below: &usize| {
        log_term += ((count - below + 1) as f64 / below as f64).ln();
        tail += log_term.exp();
        tail > RISK_OF_A_LOOK
    };
    (1..=count).find(is_too_many).map_or(0, |below| below - 1)
}

pub(super) fn median(samples: &[f64]) -> Option<f64> {
    quantile(&sorted(samples), 0.5)
}

/// Half the distance between the quartiles, as a share of the median.
pub(super) fn spread(samples: &[f64]) -> Option<f64> {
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
    let (below, above) = (
        sorted[place.floor() as usize],
        sorted[place.ceil() as usize],
    );
    Some(below + (above - below) * place.fract())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(found: Estimate) -> (f64, f64, f64, u32) {
        (found.low, found.median, found.high, found.percent())
    }

    #[test]
    fn the_interval_is_that_of_the_sign_test() {
        let interval =
            |count: u32| Estimate::of(&Vec::from_iter((1..=count).rev().map(f64::from))).map(parts);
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
        // `quiet[k]` is the chance of k samples below the true median, and no miss so far.
        let (mut quiet, mut missed) = (vec![1.0], 0.0);
        for count in 1..=MOST_SAMPLES {
            let (stays, rises) = (quiet.iter().chain(&[0.0]), [0.0].iter().chain(&quiet));
            quiet = stays.zip(rises).map(|(a, b)| (a + b) / 2.0).collect();
            if count >= LEAST_SAMPLES {
                missed += quiet[..=outside(count)]
                    .iter_mut()
                    .map(std::mem::take)
                    .sum::<f64>();
            }
        }
        assert!(
            missed > RISK_OF_A_LOOK && missed <= RISK_OF_ALL_LOOKS,
            "{missed}"
        );
    }

    #[test]
    fn pairing_cancels_noise_that_both_runs_share() {
        let (slow, fast) = ([2.0, 8.0, 4.0], [1.0, 4.0, 2.0]);
        assert_eq!(
            Estimate::paired_ratio(&slow, &fast).map(parts),
            Some((2.0, 2.0, 2.0, 75))
        );
        assert_eq!(
            Estimate::unpaired_ratio(&slow, &fast).map(parts),
            Some((0.5, 2.0, 8.0, 50))
        );
        assert_eq!(
            Estimate::unpaired_ratio(&[1.0; 11], &[1.0; 11])
                .unwrap()
                .percent(),
            98
        );
    }
}
