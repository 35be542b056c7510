//! The stock town, with all that it uses: routines, talk, memory, sifting, the director and a meddling player.

mod census;

use crate::{
    Options, Result,
    cost::{self, Audience, Cost, Run},
    table::{self, grouped, milliseconds},
};
use greenroom::{Input, Outputs, Story};
use std::collections::{BTreeMap, BTreeSet};

const STOCK_CAST: usize = 1_000;
/// The first step of each plot. The player goes for whoever took the last.
const OPENINGS: [&str; 3] = ["insult", "pick_flowers", "admire"];
const SECONDS_BETWEEN_ARRESTS: f64 = 300.0;

/// Counts what is done, and plays a stranger who arrests the leads of the plots nearby.
struct Meddler {
    /// The names of the narrator's rules.
    rules: BTreeSet<String>,
    done: BTreeMap<String, usize>,
    rulings: usize,
    rests_until: f64,
    prisoner: Option<String>,
}

impl Meddler {
    fn new(story: &Story) -> Self {
        let story: &greenroom_runtime::Story = story.as_ref();
        let rules = story
            .compiled()
            .rules
            .rules
            .iter()
            .map(|it| story.model().action(it.action).name.to_string());
        Self {
            rules: rules.collect(),
            done: BTreeMap::new(),
            rulings: 0,
            rests_until: 0.0,
            prisoner: None,
        }
    }

    fn count(&self, action: &str) -> usize {
        self.done.get(action).copied().unwrap_or(0)
    }

    /// Acts of talk for each person in each minute.
    fn chatter(&self, people: usize, story: &Story) -> f64 {
        let acts: usize = self.rules.iter().map(|it| self.count(it)).sum();
        acts as f64 / people as f64 / (story.time() / 60.0)
    }
}

impl Audience for Meddler {
    fn watch(&mut self, story: &Story, out: &Outputs) -> Vec<Input> {
        let mut inputs = Vec::new();
        for entry in out.entries(story) {
            self.rulings += usize::from(entry.kind() == "ruling");
            let Some(act) = entry.act().filter(|_| entry.kind() == "done") else { continue };
            let action = act.split('(').next().unwrap_or(act);
            *self.done.entry(action.into()).or_default() += 1;
            if let Some(who) = entry
                .who()
                .filter(|_| OPENINGS.contains(&action) && story.time() >= self.rests_until)
            {
                inputs.extend(
                    self.prisoner
                        .replace(who.into())
                        .map(|last| Input::set(format!("{last}.locked_up = false"))),
                );
                inputs.push(Input::set(format!("stranger.place = {who}.place")));
                inputs.push(Input::attempt(format!("lock_up(stranger, {who})")));
                self.rests_until = story.time() + SECONDS_BETWEEN_ARRESTS;
            }
        }
        inputs
    }
}

fn open(people: usize) -> Result<Run> {
    // The director has as many plots for each ward at any size.
    let scaled = |text: &str| {
        let most = |part: &str| {
            let (number, rest) = part.split_once('"')?;
            Some(format!("most=\"{}\"{rest}", number.parse::<usize>().ok()? * people / STOCK_CAST))
        };
        text.split("most=\"").map(|part| most(part).unwrap_or_else(|| part.into())).collect()
    };
    Run::open(|| {
        cost::edited(
            "town",
            |file, text| if file == "census.xml" { census::of(people) } else { scaled(text) },
        )
    })
}

/// A town that is played twice over, so that each tick's time can be the lesser.
struct Town {
    run: Run,
    meddler: Meddler,
    again: (Run, Meddler),
}

impl Town {
    fn of(people: usize) -> Result<Self> {
        let (run, again) = (open(people)?, open(people)?.for_timing());
        let [meddler, other] = [&run, &again].map(|it| Meddler::new(&it.story));
        Ok(Self { run, meddler, again: (again, other) })
    }

    /// Plays on until so many story seconds have gone by in all, and gives the cost so far.
    fn play_to(&mut self, seconds: f64) -> Result<Cost> {
        self.run.play_to(seconds, &mut self.meddler)?;
        self.again.0.play_to(seconds, &mut self.again.1)?;
        self.run.keep_least(&self.again.0);
        self.run.cost()
    }

    fn chatter(&self, people: usize) -> f64 {
        self.meddler.chatter(people, &self.run.story)
    }
}

fn mean(run: &Run) -> f64 {
    run.ticks.iter().sum::<f64>() / run.ticks.len() as f64
}

/// Prints the stock town's own `census.xml`.
pub fn print_census() -> Result {
    print!("{}", census::of(STOCK_CAST));
    Ok(())
}

pub fn run(options: &Options) -> Result {
    let stock = include_str!("../../../scenarios/town/census.xml");
    assert!(
        stock == census::of(STOCK_CAST),
        "scenarios/town/census.xml is not what --census prints"
    );
    let (minutes, hour) = (options.sized(600.0, 60.0), options.sized(3_600.0, 60.0));
    let [few, usual, many] = options.sized([100, STOCK_CAST, 10_000], [100, 200, 300]);
    let title = |people| format!("Town of {}", grouped(people));

    let (mut village, mut town, mut city) = (Town::of(few)?, Town::of(usual)?, Town::of(many)?);
    let measure = format!("{}, over {}", title(many), grouped(usual));
    city.play_to(minutes)?.judge_growth(&measure, town.play_to(minutes)?);
    let pace = mean(&city.run);
    table::judged(
        &format!("{}: mean tick", title(many)),
        &milliseconds(pace),
        "33.3 ms",
        pace <= 1.0 / 30.0,
    );
    table::row(
        &format!("{}: acts of talk, a person a minute", title(many)),
        &format!("{:.3}", city.chatter(many)),
    );
    drop(city);

    let first_hour = town.play_to(hour)?;
    first_hour.judge_growth(&format!("{}, over {few}", title(usual)), village.play_to(hour)?);
    let (small, large) = (village.chatter(few), town.chatter(usual));
    assert!(small > 0.0 && large > 0.0, "nobody has talked");
    let measure = |what| format!("{}: {what}", title(usual));
    let figure = format!("{large:.3}, against {small:.3} for {few}");
    table::judged(
        &measure("acts of talk, a person a minute"),
        &figure,
        "within a fifth",
        (large / small - 1.0).abs() <= 0.2,
    );

    town.play_to(9.0 * hour)?;
    let plots = ["brawl", "pledge", "steal"];
    let before = plots.map(|it| town.meddler.count(it));
    let whole = town.play_to(10.0 * hour)?;
    let Town { run: town, meddler: townsfolk, .. } = town;
    let after = plots.map(|it| townsfolk.count(it));
    assert!(
        after.iter().zip(before).all(|(&now, then)| now > options.sized(then, 0)),
        "the plots have dried up: {before:?}, then {after:?}"
    );
    assert!(
        townsfolk.rulings > 0 && townsfolk.count("grudge_repaid") > 0,
        "nothing was ruled on, or sifted"
    );

    whole.judge_growth(&format!("{} for ten hours, over one", title(usual)), first_hour);
    table::judged(
        &measure("mean tick"),
        &milliseconds(mean(&town)),
        "under 1 ms",
        mean(&town) < 0.001,
    );
    town.judge_worst(&title(usual));
    table::judged(
        &measure("save after ten hours"),
        &format!("{:.2} MB", whole.save / 1e6),
        "under 10 MB",
        whole.save < 1e7,
    );
    table::judged(
        &measure("pause for that"),
        &milliseconds(whole.pause),
        "under 50 ms",
        whole.pause < 0.05,
    );
    table::row(&measure("heap"), &format!("{:.1} MB", whole.heap / 1e6));
    table::row(&measure("fights, proposals and thefts"), &after.map(grouped).join(", "));
    Ok(())
}
