//! The director, on the stock prison.

use crate::{Options, Result, growth, table, timing};
use greenroom::{Input, Outputs, Scenario, Story};
use greenroom_narrative::Solution;
use greenroom_plan::Planning;
use greenroom_planner::{Mode, Search};

const UPSETS: [&str; 8] = [
    "for every g in warder: if not g.trapped then g.place = lobby",
    "orange_button.dead = true",
    "west_plate.dead = true",
    "blue_door.closed = false; purple_door.closed = false",
    "door_1.closed = true; door_3.closed = true; door_6.closed = true",
    "iron_door.closed = true; south_door.closed = true",
    "north_key.place = washroom",
    "tam.place = cell_7",
];

pub fn run(options: &Options) -> Result {
    replans(options)?;
    first_plans(options)
}

fn replans(options: &Options) -> Result {
    let (prison, mut out) = (Scenario::stock("prison")?, Outputs::new());
    let (mut replans, mut ticks) = (Vec::new(), Vec::new());
    for seed in 1..=options.sized(8, 1) {
        let mut story = Story::new(&prison, seed);
        for _ in 0..options.sized(12, 2) {
            story.advance(11.0, &[], &mut out)?;
            for upset in UPSETS {
                let (mut story, mut spent) = (story.clone(), Vec::new());
                // One that needs no new plan is no replan, and is left out.
                for inputs in std::iter::once(vec![Input::set(upset)])
                    .chain(std::iter::repeat_n(Vec::new(), 40))
                {
                    let (played, seconds) = timing::timed(|| story.step(&inputs, &mut out));
                    spent.push(played.map(|()| seconds)?);
                    if out
                        .entries(&story)
                        .any(|entry| matches!(entry.kind(), "planned" | "no_plan"))
                    {
                        replans.push(spent.iter().sum());
                        ticks.append(&mut spent);
                        break;
                    }
                }
            }
        }
    }
    assert!(
        replans.len() >= options.sized(200, 4),
        "only {} upsets led to a replan",
        replans.len()
    );
    table::row(
        &format!("Prison: median of {} replans", replans.len()),
        &table::milliseconds(timing::median(replans.clone())),
    );
    let slow = timing::percentile(replans, 0.99);
    table::judged(
        "Prison: 99th-percentile replan",
        &table::milliseconds(slow),
        "under 16 ms",
        slow < 0.016,
    );
    table::row(
        "Prison: 99th-percentile tick of a replan",
        &table::milliseconds(timing::percentile(ticks, 0.99)),
    );
    Ok(())
}

fn first_plans(options: &Options) -> Result {
    let mut times = Vec::new();
    for &prisoners in options.sized(&[7, 14, 28, 50][..], &[7, 9]) {
        let story = Story::new(&growth::prison(prisoners)?, 1);
        let solve = || -> Result<f64> {
            let (found, seconds) = timing::timed(|| {
                Planning::of(story.as_ref())?.solve(false, |task| {
                    Search::new(task, Mode::Fast { old: Vec::new(), polish: 0 })
                        .advance_to(u64::MAX)
                })
            });
            assert!(
                matches!(found?, Solution::Found { plan, .. } if plan.len() > 2 * prisoners),
                "{prisoners} did not all get out"
            );
            Ok(seconds)
        };
        let seconds =
            timing::median((0..options.repetitions()).map(|_| solve()).collect::<Result<_>>()?);
        table::row(
            &format!("Prison of {prisoners}: a first plan, with its grounding"),
            &table::milliseconds(seconds),
        );
        times.push((prisoners as f64, seconds));
    }
    let power = times
        .windows(2)
        .map(|pair| (pair[1].1 / pair[0].1).ln() / (pair[1].0 / pair[0].0).ln())
        .fold(0.0, f64::max);
    table::judged(
        "Prison: the steepest growth between those",
        &format!("n^{power:.1}"),
        "polynomial: under n^4",
        power < 4.0,
    );
    Ok(())
}
