//! Clocks and medians.

use crate::{Options, Result};
use std::time::Instant;

/// How many turns make a repetition.
const TURNS: u32 = 20;

/// What `work` returns, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The sample that `share` of them lie below.
pub fn percentile(mut samples: Vec<f64>, share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() as f64 * share) as usize]
}

pub fn median(samples: Vec<f64>) -> f64 {
    percentile(samples, 0.5)
}

/// The least time that one repetition of a rate is measured for.
pub fn repetition_seconds(options: &Options) -> f64 {
    options.sized(0.2, 0.01)
}

/// Does some work, and returns how much it did and in how many seconds.
pub type Batch<'a> = &'a mut dyn FnMut() -> Result<(usize, f64)>;

/// The median rate of each. They take short turns, so that a busy machine slows them alike.
pub fn rates<const N: usize>(options: &Options, mut batches: [Batch; N]) -> Result<[f64; N]> {
    let mut rates = [const { Vec::new() }; N];
    for _ in 0..options.repetitions() {
        let mut totals = [(0, 0.0); N];
        for turn in 1..=TURNS {
            let until = repetition_seconds(options) * f64::from(turn) / f64::from(TURNS);
            for (batch, (count, seconds)) in batches.iter_mut().zip(&mut totals) {
                while *seconds < until {
                    let (more, longer) = batch()?;
                    *count += more;
                    *seconds += longer;
                }
            }
        }
        for (rates, (count, seconds)) in rates.iter_mut().zip(totals) {
            rates.push(count as f64 / seconds);
        }
    }
    Ok(rates.map(median))
}

pub fn rate(options: &Options, mut batch: impl FnMut() -> Result<(usize, f64)>) -> Result<f64> {
    rates(options, [&mut batch]).map(|[rate]| rate)
}
