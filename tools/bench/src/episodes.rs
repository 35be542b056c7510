//! Whole episodes of the stock dinner.

use crate::{Options, Result, table, timing};
use greenroom::{Outputs, Scenario, Story};
use std::ops::Range;

const BATCH: usize = 100;

pub fn run(options: &Options) -> Result {
    let scenario = Scenario::stock("dinner")?;
    let (mut out, mut seed) = (Outputs::new(), 0);
    let rate = timing::rate(options, || {
        let seeds = seed..seed + BATCH as u64;
        seed = seeds.end;
        let (played, seconds) = timing::timed(|| play(&scenario, seeds, &mut out));
        played.map(|()| (BATCH, seconds))
    })?;
    table::judged("Dinner episodes", &table::per_second(rate), "10,000/s", rate >= 10_000.0);
    Ok(())
}

pub fn play(scenario: &Scenario, seeds: Range<u64>, out: &mut Outputs) -> Result {
    for seed in seeds {
        let mut story = Story::new(scenario, seed);
        story.advance(f64::INFINITY, &[], out)?;
        assert!(story.ending().is_some(), "dinner reached no ending on seed {seed}");
    }
    Ok(())
}

pub fn print_journals(seeds: u64) -> Result {
    let (sitcom, mut out) = (Scenario::stock("sitcom")?, Outputs::new());
    for seed in 1..=seeds {
        let mut story = Story::new(&sitcom, seed);
        story.advance(f64::INFINITY, &[], &mut out)?;
        out.entries(&story).for_each(|entry| println!("{entry}"));
    }
    Ok(())
}
