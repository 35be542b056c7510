//! A crowd that plans, walks and reacts: its time, its heap, and how they grow.

pub mod fair;
mod market;
mod running;

use crate::{
    Options, Result, heap,
    table::{self, grouped, milliseconds},
    timing::{median, percentile},
};
use market::{Life, Set};
use running::{Crowd, ROUND};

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
    let (crowd, usage) = heap::counted(|| Crowd::open(cast, Set::ManyPlaces, Life::Market));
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
    for set in [Set::ManyPlaces, Set::OnePlace] {
        let casts = options.sized(&[1000, 10_000, 100_000][..], &[200, 2000]);
        let mut crowds = casts
            .iter()
            .map(|&cast| Crowd::open(cast, set, Life::Market))
            .collect::<Result<Vec<_>>>()?;
        // The sizes take turns, so that a busy machine slows them alike.
        let mut turns = Vec::new();
        for _ in 0..3 * options.repetitions() {
            let turn = crowds.iter_mut().zip(casts).map(|(crowd, &cast)| {
                // A small cast plays for longer, so that no turn is too short to time. Each plays
                // a little first, to get back the caches that the one before it took.
                let seconds = options.sized(100_000, 2000) / cast;
                crowd.play(seconds)?;
                Ok(mean(&crowd.time(2 * seconds)?))
            });
            turns.push(turn.collect::<Result<Vec<f64>>>()?);
        }
        for (size, (crowd, &cast)) in crowds.iter_mut().zip(casts).enumerate() {
            crowd.assert_busy()?;
            let measure = format!("Mean tick, {} in {}", grouped(cast), set.label());
            let tick = milliseconds(median(turns.iter().map(|turn| turn[size]).collect()));
            if size == 0 {
                table::row(&measure, &tick);
                continue;
            }
            let growth = median(turns.iter().map(|turn| turn[size] / turn[size - 1]).collect());
            table::judged(
                &measure,
                &format!("{tick}, {growth:.1}×"),
                "at most 12×",
                growth <= 12.0,
            );
        }
    }
    Ok(())
}

pub fn allocations(options: &Options) -> Result {
    let cast = cast(options);
    let mut crowd = Crowd::open(cast, Set::ManyPlaces, Life::Market)?;
    crowd.play(4 * 60)?;
    let (played, usage) = heap::counted(|| crowd.play(60));
    played?;
    crowd.assert_busy()?;
    let measure = format!("Crowd of {}: allocations in a steady minute", grouped(cast));
    table::judged(&measure, &grouped(usage.allocations), "none", usage.allocations == 0);
    Ok(())
}
