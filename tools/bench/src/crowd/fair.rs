//! A fair whose people plan, walk, see and gossip, up to a million of them.

use super::{
    market::{Life, Set},
    mean,
    running::{Crowd, ROUND},
};
use crate::{
    Options, Result, heap,
    table::{self, grouped, milliseconds},
    timing::{percentile, timed},
};

const FRAME: f64 = 1.0 / 30.0;

/// The mean tick and the heap, which are compared with those of ten times the cast.
#[derive(Clone, Copy)]
struct Cost {
    tick: f64,
    bytes: f64,
}

fn open(cast: usize) -> Result<(Crowd, f64)> {
    let (fair, usage) = heap::counted(|| Crowd::open(cast, Set::ManyPlaces, Life::Fair));
    Ok((fair?, usage.bytes as f64))
}

fn growth(measure: &str, ratio: f64) {
    table::judged(measure, &format!("{ratio:.1}×"), "at most 12×", ratio <= 12.0);
}

fn of_size(cast: usize, smaller: Option<Cost>, options: &Options) -> Result<Cost> {
    let (mut fair, bytes) = open(cast)?;
    let (mut times, mut on_two) = (Vec::new(), Vec::new());
    for _ in 0..options.sized(3 * ROUND, 2) {
        for (threads, times) in [(1, &mut times), (2, &mut on_two)] {
            fair.set_threads(threads);
            times.extend(fair.time(1)?);
        }
    }
    fair.assert_threads_agree()?;
    fair.assert_busy()?;
    let informed = fair.share_informed()?;
    assert!((0.3..0.9).contains(&informed), "a share of {informed} know the price");

    let cost = Cost { tick: mean(&times), bytes };
    let measure = |what| format!("Fair of {}: {what}", grouped(cast));
    let judge =
        |what, time| table::judged(&measure(what), &milliseconds(time), "33.3 ms", time <= FRAME);
    judge("mean tick", cost.tick);
    judge("mean tick, on two cores", mean(&on_two));
    match percentile(times, 0.99) {
        slow if cast <= 100_000 => judge("99th-percentile tick", slow),
        slow => table::row(&measure("99th-percentile tick"), &milliseconds(slow)),
    }
    let each = bytes as usize / cast;
    let figure = format!("{} B", grouped(each));
    table::judged(&measure("heap per character"), &figure, "under 2,000 B", each < 2000);
    if let Some(smaller) = smaller {
        growth(&measure("time, over a tenth of the cast's"), cost.tick / smaller.tick);
        growth(&measure("heap, over a tenth of the cast's"), cost.bytes / smaller.bytes);
    }
    Ok(cost)
}

fn of_length(cast: usize, seconds: usize) -> Result {
    let (mut fair, opening) = open(cast)?;
    let mut play = |seconds| {
        let ((played, time), usage) = heap::counted(|| timed(|| fair.play(seconds)));
        played.map(|()| (time, usage.bytes as f64))
    };
    let (first, rest) = (play(seconds)?, play(9 * seconds)?);
    let measure = |what| {
        format!("Fair of {}: {what} for {seconds}0 s, over that for {seconds} s", grouped(cast))
    };
    growth(&measure("time"), 1.0 + rest.0 / first.0);
    growth(&measure("heap"), 1.0 + rest.1 / (opening + first.1));
    fair.assert_busy()
}

pub fn run(options: &Options) -> Result {
    let mut smaller = None;
    let usual = options.sized(vec![10_000, 100_000, 1_000_000], vec![200, 2000]);
    for cast in options.cast.map_or(usual, |cast| vec![cast]) {
        smaller = Some(of_size(cast, smaller, options)?);
    }
    of_length(options.sized(10_000, 400), options.sized(360, 10))
}
