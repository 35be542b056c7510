//! A turn of the stock mutiny: listing what the player could do, and scoring each by the five effects.

use crate::{Options, Result, table, timing};
use greenroom::{Input, Outputs, Scenario, Story};
use greenroom_world::Thing;

const SECONDS_A_TURN: f64 = 10.0;

/// The mutiny with no endings, so that it lasts a thousand turns.
fn endless() -> Result<Scenario> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/mutiny/");
    let stretch = |text: String| {
        let lasting = text
            .replace("length=\"41m\"", "length=\"99h\"")
            .replace("<include file=\"tests.xml\"/>", "");
        let endings = lasting.find("<ending ").zip(lasting.rfind("</scenario>"));
        endings.map_or(lasting.clone(), |(first, end)| {
            format!("{}{}", &lasting[..first], &lasting[end..])
        })
    };
    let read = |path: &str| {
        std::fs::read_to_string(format!("{folder}{path}")).ok().map(|text| stretch(text).into())
    };
    Ok(Scenario::from_files("scenario.xml", read)?)
}

/// A thousand turns would use up all that there is to say. So this often, the game takes back the day's work and deals the props again.
const TURNS_TO_A_WATCH: usize = 20;
const NEW_WATCH: &str = "for every it in prop: (it.holder = if chance(0.25) then wren else if chance(0.33) then kess else if chance(0.5) then tobin else obadiah);
    world.grating_open = false; world.sentry_quiet = false; for every c in character: (c.fed = false; c.sworn = false; c.eloquent = false;
    for every o in character: for every it in prop: (believes(c, fancies(o, it)) = unknown;
        knows(c, covets(o, it)) = false; knows(c, denied(covets(o, it))) = false; knows(c, shrugged(covets(o, it))) = false;
        knows(c, denied(has(o, it))) = false; knows(c, shrugged(has(o, it))) = false; believes(c, it.holder) = unknown))";

/// Lists and scores one character's turn, and puts nothing into words. Gives how many acts there are, and the best score.
fn rate(story: &mut Story, who: Thing) -> (usize, f64) {
    let (mut count, mut best) = (0, f64::MIN);
    story.as_mut().rate_options(who, |_, _, score| (count, best) = (count + 1, best.max(score)));
    (count, best)
}

/// Each turn's seconds and choices, for a player who picks a group, and then an act in it, at random.
fn turns(
    scenario: &Scenario,
    seed: u64,
    count: usize,
    is_renewed: bool,
) -> Result<Vec<(f64, f64)>> {
    let (mut story, mut out, mut random) =
        (Story::new(scenario, seed), Outputs::new(), fastrand::Rng::with_seed(seed));
    let (wren, mut measured) = (story.as_mut().character("wren")?, Vec::new());
    story.step(&[], &mut out)?;
    for turn in 0..count {
        let ((listed, _), seconds) = timing::timed(|| std::hint::black_box(rate(&mut story, wren)));
        let choices = story.choices();
        assert!(listed >= choices.len() && !story.is_over());
        measured.push((seconds, listed as f64));
        let mut groups: Vec<&str> = choices.iter().map(|it| &*it.group).collect();
        groups.dedup();
        let group = random.choice(groups);
        let within: Vec<_> = choices
            .iter()
            .filter(|it| {
                Some(&*it.group) == group
                    && !["storm_deck(wren)", "harangue(wren)"].contains(&&*it.act)
            })
            .collect();
        let renewal = (is_renewed && turn % TURNS_TO_A_WATCH == TURNS_TO_A_WATCH - 1)
            .then(|| Input::set(NEW_WATCH));
        let inputs: Vec<Input> = random
            .choice(within)
            .map(|it| Input::attempt(&it.act))
            .into_iter()
            .chain(renewal)
            .collect();
        story.advance(SECONDS_A_TURN, &inputs, &mut out)?;
        out.rejections().first().cloned().map_or(Ok(()), Err)?;
    }
    Ok(measured)
}

pub fn run(options: &Options) -> Result {
    // Turn 10 and the last are as long after a new watch as each other.
    let (scenario, last) = (endless()?, options.sized(1_000, TURNS_TO_A_WATCH) + 10);
    let play = |is_renewed| {
        (1..=options.sized(10, 1))
            .map(|seed| turns(&scenario, seed, last + 5, is_renewed))
            .collect::<Result<Vec<_>>>()
    };
    let (plays, spent) = (play(true)?, play(false)?);
    let all = |of: fn(&(f64, f64)) -> f64| plays.iter().flatten().map(of).collect::<Vec<_>>();
    let (median, slow) = (timing::median(all(|it| it.0)), timing::percentile(all(|it| it.0), 0.99));
    let choices = timing::median(all(|it| it.1));
    assert!(choices >= 93.0, "a turn has only {choices} choices");
    table::judged(
        "Mutiny: listing and scoring a turn",
        &format!("{:.0} µs, for {choices} choices", median * 1e6),
        "under 100 µs",
        median < 1e-4,
    );
    table::row("Mutiny: the same, 99th percentile", &format!("{:.0} µs", slow * 1e6));
    let around = |plays: &[Vec<(f64, f64)>], turn: usize, of: fn(&(f64, f64)) -> f64| {
        timing::median(plays.iter().flat_map(|play| &play[turn - 5..turn + 5]).map(of).collect())
    };
    let [early, late] = [10, last]
        .map(|turn| (around(&plays, turn, |it| it.0 / it.1), around(&plays, turn, |it| it.1)));
    let show = |(seconds, choices): (f64, f64)| format!("{:.0} ns, of {choices}", seconds * 1e9);
    table::row("Mutiny: a choice at turn 10", &show(early));
    table::judged(
        &format!("Mutiny: a choice at turn {}", table::grouped(last)),
        &show(late),
        "no more",
        late.0 <= early.0,
    );
    let figure = format!(
        "{:.0} µs, for {} choices",
        around(&spent, last, |it| it.0) * 1e6,
        around(&spent, last, |it| it.1)
    );
    table::row("Mutiny: that whole turn, with no new watches", &figure);
    Ok(())
}
