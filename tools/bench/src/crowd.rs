//! A crowd that plans, walks and reacts: its time, its heap, and how they grow.

mod market;
mod running;

use crate::{
    Options, Result, heap,
    table::{self, grouped, milliseconds},
    timing::{median, percentile},
};
use market::Set;
use running::{Crowd, ROUND};

/// Growth beyond this is plainly quadratic, and ten times the cast again would take many minutes.
const HOPELESS_GROWTH: f64 = 40.0;

fn cast(options: &Options) -> usize {
    options.sized(10_000, 1000)
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// The time of each tick, in each repetition.
fn time(crowd: &mut Crowd, seconds: usize, options: &Options) -> Result<Vec<Vec<f64>>> {
    let runs = (0..options.repetitions()).map(|_| crowd.time(seconds)).collect();
    crowd.assert_busy()?;
    runs
}

pub fn ticks_and_heap(options: &Options) -> Result {
    let cast = cast(options);
    let (crowd, usage) = heap::counted(|| Crowd::open(cast, Set::ManyPlaces));
    let runs = time(&mut crowd?, 6 * ROUND, options)?;
    let mean = median(runs.iter().map(|times| mean(times)).collect());
    let slow = median(runs.into_iter().map(|times| percentile(times, 0.99)).collect());
    let bytes = usize::try_from(usage.bytes)? / cast;

    let measure = |what| format!("Crowd of {}: {what}", grouped(cast));
    table::judged(&measure("mean tick"), &milliseconds(mean), "0.4 ms", mean <= 0.4e-3);
    table::row(&measure("99th-percentile tick"), &milliseconds(slow));
    let figure = format!("{} B", grouped(bytes));
    table::judged(&measure("heap per character"), &figure, "under 2,000 B", bytes < 2000);
    Ok(())
}

pub fn scaling(options: &Options) -> Result {
    let target = "at most 12×";
    for set in [Set::ManyPlaces, Set::OnePlace] {
        let (mut last, mut growth) = (None, 1.0);
        for &cast in options.sized(&[1000, 10_000, 100_000][..], &[200, 2000]) {
            let measure = format!("Mean tick, {} in {}", grouped(cast), set.label());
            if growth > HOPELESS_GROWTH {
                table::judged(&measure, "too slow to run", target, false);
                continue;
            }
            // A small cast plays for longer, so that no repetition is too short to time.
            let rounds = options.sized(30_000_usize, 1).div_ceil(cast);
            let runs = time(&mut Crowd::open(cast, set)?, rounds * ROUND, options)?;
            let tick = median(runs.iter().map(|times| mean(times)).collect());
            if let Some(last) = last.replace(tick) {
                growth = tick / last;
                let figure = format!("{}, {growth:.1}×", milliseconds(tick));
                table::judged(&measure, &figure, target, growth <= 12.0);
            } else {
                table::row(&measure, &milliseconds(tick));
            }
        }
    }
    Ok(())
}

pub fn allocations(options: &Options) -> Result {
    let cast = cast(options);
    let mut crowd = Crowd::open(cast, Set::ManyPlaces)?;
    crowd.play(4 * 60)?;
    let (played, usage) = heap::counted(|| crowd.play(60));
    played?;
    crowd.assert_busy()?;
    let measure = format!("Crowd of {}: allocations in a steady minute", grouped(cast));
    table::judged(&measure, &grouped(usage.allocations), "none", usage.allocations == 0);
    Ok(())
}
