//! Rehearsals of the stock dinner: how fast, how well on two threads, and in how much memory.

use crate::{Options, Result, episodes, heap, table, timing};
use greenroom::{Outputs, Scenario};
use greenroom_rehearsal::{
    Progress, Rehearsal, Settings, Shard,
    report::{Report, Shell},
};

/// The dinner with its traits rolled, so that its stories differ as those of a real scenario do.
fn varied() -> Result<Scenario> {
    let dinner = include_str!("../../../scenarios/dinner/scenario.xml");
    Ok(Scenario::parse(
        &dinner.replace("bold = 0.9; nosy = 0.9", "bold = random(0, 1); nosy = random(0, 1)"),
    )?)
}

fn rehearse(scenario: &Scenario, stories: u64, jobs: usize) -> Result<Report> {
    let settings = Settings {
        seeds: 1..=stories,
        heckles: false,
        roughness: Default::default(),
        find: None,
        seconds: None,
    };
    let rehearsal = Rehearsal::new(scenario.as_ref(), None, settings)?;
    let part = rehearsal.play(Shard::WHOLE, jobs, &Progress::default(), None)?;
    let report = rehearsal.report(&part, &Shell { scenario: "dinner", quote: str::to_string });
    assert!(
        report.complete
            && report.stories == stories
            && report.coverage.iter().all(|it| it.covered > 0)
    );
    Ok(report)
}

pub fn run(options: &Options) -> Result {
    let (dinner, varied, million) =
        (Scenario::stock("dinner")?, varied()?, options.sized(1_000_000, 200));
    let (played, seconds) = timing::timed(|| rehearse(&varied, million, 2));
    assert!(played?.distinct_stories.count > 4);
    table::judged(
        &format!("Rehearsal: {} varied dinners on two cores", table::grouped(million as usize)),
        &format!("{seconds:.1} s"),
        "under 60 s",
        seconds < 60.0,
    );

    let (turn, turns) = (options.sized(20_000, 100), options.sized(21, 1));
    let ratio = |a: &dyn Fn() -> Result, b: &dyn Fn() -> Result| {
        let once = |_| {
            let [(a, over), (b, under)] = [a, b].map(timing::timed);
            a.and(b).map(|()| over / under)
        };
        (0..turns).map(once).collect::<Result<Vec<f64>>>().map(timing::median)
    };
    let gain =
        ratio(&|| rehearse(&varied, turn, 1).map(drop), &|| rehearse(&varied, turn, 2).map(drop))?;
    table::judged(
        "Rehearsal: two jobs over one",
        &format!("{gain:.2}×"),
        "at least 1.8×",
        gain >= 1.8,
    );
    // Two threads that share nothing say how much of a second core this machine really has.
    let bare = |scenario: &Scenario, stories| {
        episodes::play(scenario, 1..stories + 1, &mut Outputs::new())
    };
    let apart = || {
        let half = || bare(&self::varied().expect("it has loaded before"), turn / 2).is_ok();
        let both = std::thread::scope(|scope| {
            [scope.spawn(half), scope.spawn(half)].map(|it| it.join().unwrap_or(false))
        });
        if both == [true; 2] { Ok(()) } else { Err("a dinner could not be played".into()) }
    };
    table::row(
        "Rehearsal: the same for bare episodes that share nothing",
        &format!("{:.2}×", ratio(&|| bare(&varied, turn), &apart)?),
    );
    for (name, scenario) in [("stock", &dinner), ("varied", &varied)] {
        let cost =
            ratio(&|| rehearse(scenario, turn, 1).map(drop), &|| bare(scenario, turn))? - 1.0;
        table::judged(
            &format!("Rehearsal: coverage and all, over bare {name} dinners"),
            &format!("{:.0}%", cost * 100.0),
            "under 20%",
            cost < 0.2,
        );
    }
    Ok(())
}

/// Every story of this is its own, so the sketches are full from the start.
const COINS: &str = r#"<scenario format="1"><character name="ann" plan="toss(me)"/><prop name="coin" count="40"/>
    <action name="spend" roles="me:character it:prop"/><action name="bow" roles="me:character"/><ending name="bow" on="bow"/>
    <plan name="toss" roles="me:character"><repeat times="5"><do action="spend(me, it)" pick="it:prop"/></repeat><do action="bow(me)"/></plan></scenario>"#;

pub fn memory(options: &Options) -> Result {
    let (coins, sizes) = (Scenario::parse(COINS)?, options.sized([10_000, 10_000_000], [100, 200]));
    let mut peaks = Vec::new();
    for stories in sizes {
        let (report, usage) = heap::counted(|| rehearse(&coins, stories, 1));
        assert!(report?.distinct_stories.count > stories * 8 / 10);
        peaks.push(usage.peak as f64);
    }
    let [few, many] = sizes.map(|it| table::grouped(it as usize));
    let figure = format!("{:.0} KB and {:.0} KB", peaks[0] / 1e3, peaks[1] / 1e3);
    table::judged(
        &format!("Rehearsal: peak heap for {few} and {many} seeds"),
        &figure,
        "flat",
        peaks[1] < 1.1 * peaks[0],
    );
    Ok(())
}
