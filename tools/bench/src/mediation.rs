//! Rulings on the stock bank, and casting on the stock market.

use crate::{Options, Result, table, timing};
use greenroom::{Input, Outputs, Scenario, Story};
use greenroom_narrative::Solution;
use greenroom_plan::Planning;

const EXCEPTIONS: [&str; 3] =
    ["shoot(player, quill, revolver)", "open_vault(player, spare_key)", "buy(player)"];

pub fn run(options: &Options) -> Result {
    rulings(options)?;
    casting(options)
}

fn rulings(options: &Options) -> Result {
    let (mut cold, mut out) = (Story::new(&Scenario::stock("bank")?, 1), Outputs::new());
    cold.advance(2.0, &[], &mut out)?;
    let mut prepared = cold.clone();
    let ((), growing) = timing::timed(|| Planning::prepare(prepared.as_mut()));
    let mut times = [Vec::new(), Vec::new()];
    for act in EXCEPTIONS.iter().cycle().take(options.sized(3_000, 3)) {
        for ((story, times), is_prepared) in
            [&prepared, &cold].into_iter().zip(&mut times).zip([true, false])
        {
            let (mut story, inputs, before) = (
                story.clone(),
                [Input::attempt(*act)],
                Planning::of(story.as_ref())?.ruling_work(),
            );
            let (played, seconds) = timing::timed(|| story.step(&inputs, &mut out));
            times.push(played.map(|()| seconds)?);
            assert!(
                out.entries(&story).any(|entry| entry.kind() == "ruling" && entry.why().is_some()),
                "{act} is no exception"
            );
            assert_eq!(Planning::of(story.as_ref())?.ruling_work() == before, is_prepared, "{act}");
        }
    }
    let [prepared, cold] = times.map(timing::median);
    let show = |seconds: f64| format!("{:.0} µs", seconds * 1e6);
    table::judged(
        "Bank: a tick with an exception, prepared",
        &show(prepared),
        "under 100 µs",
        prepared < 1e-4,
    );
    table::row("Bank: a tick with an exception, not prepared", &show(cold));
    table::row("Bank: growing the whole policy tree", &table::milliseconds(growing));
    Ok(())
}

/// The market, with so many times its 200.
fn market(times: usize) -> Result<Scenario> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/market/");
    let grow = |text: String| {
        [80, 60, 40, 20].iter().fold(text, |text, count| {
            text.replace(&format!("count=\"{count}\""), &format!("count=\"{}\"", count * times))
        })
    };
    Ok(Scenario::from_files("scenario.xml", |path| {
        std::fs::read_to_string(format!("{folder}{path}")).ok().map(|text| grow(text).into())
    })?)
}

fn casting(options: &Options) -> Result {
    let (markets, mut times) = ([market(1)?, market(10)?], [Vec::new(), Vec::new()]);
    for seed in 1..=options.sized(15, 1) {
        for (market, times) in markets.iter().zip(&mut times) {
            let story = Story::new(market, seed);
            let (found, seconds) = timing::timed(|| Planning::of(story.as_ref())?.as_in_play());
            assert!(
                matches!(found?, Solution::Found { plan, .. } if plan.len() >= 7),
                "the market has no plan"
            );
            times.push(seconds);
        }
    }
    let [few, many] = times.map(timing::median);
    table::row("Market: casting and planning from 200", &table::milliseconds(few));
    let figure = format!("{}, {:.1}×", table::milliseconds(many), many / few);
    table::judged(
        "Market: casting and planning from 2,000",
        &figure,
        "at most 12×",
        many <= 12.0 * few,
    );
    Ok(())
}
