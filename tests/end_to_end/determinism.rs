//! Scenario, seed and inputs fix the journal. Each check has a twin that shows it can fail.

use crate::support::*;
use greenroom::{Input, Outputs, Scenario, Story};
use serde_json::Value;

fn stock() -> impl Iterator<Item = Scenario> {
    stock_episodes().map(|name| Scenario::stock(name).unwrap())
}

fn theft(scenario: &Scenario) -> Timed {
    let has = |thing| Story::new(scenario, 1).pose(thing).is_some();
    match ["diary", "south_key"].into_iter().find(|&prop| has(prop)) {
        Some(prop) => attempt(2.0, &format!("take(player, {prop})")),
        None if has("gold") => attempt(2.0, "open_vault(player, spare_key)"),
        None if has("fiddler") => set(2.0, "fiddler.place = square"),
        None => {
            let mut opening = Episode::new(Story::new(scenario, 1));
            opening.advance(60.0).unwrap();
            let first = opening.of_type("started").find_map(|entry| entry["who"].as_str());
            set(2.0, &format!("{}.place = none", first.unwrap()))
        }
    }
}

/// Plays every tick, and every so often goes on with a clone.
fn stepped(scenario: &Scenario, seed: u64, theft_at: u32) -> Episode {
    let mut episode = Episode::new(Story::new(scenario, seed));
    for tick in 0.. {
        if episode.story.is_over() {
            break;
        } else if tick % 97 == 0 {
            episode.story = episode.story.clone();
        }
        episode.step(&Vec::from_iter((tick == theft_at).then(|| theft(scenario).1))).unwrap();
    }
    episode
}

#[test]
fn stepping_each_tick_gives_the_same_journal_and_cues_as_jumping() {
    for (scenario, seed) in
        stock().flat_map(|scenario| (1..=4).map(move |seed| (scenario.clone(), seed)))
    {
        let (jumped, stepped) =
            (play_seed(&scenario, seed, &[theft(&scenario)]), stepped(&scenario, seed, 60));
        assert_eq!((jumped.entries, jumped.cues), (stepped.entries, stepped.cues));
    }
}

#[test]
fn an_input_one_tick_later_or_another_seed_gives_another_journal() {
    for scenario in stock() {
        assert_ne!(
            play_seed(&scenario, 1, &[theft(&scenario)]).entries,
            stepped(&scenario, 1, 61).entries
        );
        let on = |seed| play_seed(&scenario, seed, &[theft(&scenario)]).entries;
        assert!((2..=9).any(|seed| on(seed) != on(1)), "{scenario:?}");
    }
}

#[test]
fn ticks_that_are_jumped_over_would_have_done_nothing() {
    // An effect that changes nothing makes the story play a tick that it would have skipped.
    for scenario in stock() {
        let mut episode = Episode::new(Story::new(&scenario, 5));
        while !episode.story.is_over() {
            episode
                .step(&[Input::set("if false then for every c in character: c.place = none")])
                .unwrap();
        }
        assert_eq!(episode.entries, play_seed(&scenario, 5, &[]).entries);
    }
}

#[test]
fn uneven_frames_give_the_same_journal() {
    let (dinner, mut random) = (Scenario::stock("dinner").unwrap(), Random::new(1));
    let mut episode = Episode::new(Story::new(&dinner, 1));
    while !episode.story.is_over() {
        episode.advance(random.pick(&[0.0, 1.0 / 144.0, 1.0 / 60.0, 0.3, f64::NAN, -1.0])).unwrap();
    }
    assert_eq!(episode.entries, play_seed(&dinner, 1, &[]).entries);
}

#[test]
fn an_hour_of_frames_at_sixty_a_second_is_an_hour() {
    let (mut story, mut out) = (
        Story::new(&Scenario::parse(r#"<scenario format="1" length="2h"/>"#).unwrap(), 1),
        Outputs::new(),
    );
    (0..60 * 3600).for_each(|_| story.advance(1.0 / 60.0, &[], &mut out).unwrap());
    assert_eq!(story.time(), 3600.0);
}

/// The journal of dinner with these elements put in first, less what is about the extras.
fn with_extras(extras: &str, seed: u64) -> Vec<Value> {
    let xml = DINNER
        .replace("<!-- What can be true. -->", extras)
        .replace(r#"cost="5 - 4 * me.bold""#, r#"cost="3""#);
    let entries = play_seed(
        &Scenario::parse(&xml).unwrap(),
        seed,
        &[theft(&Scenario::stock("dinner").unwrap())],
    )
    .entries;
    entries
        .into_iter()
        .filter(|entry| entry["place"] != "attic" && !entry.to_string().contains("extra"))
        .collect()
}

const ATTIC: &str = r#"<place name="attic" at="90 90"/><way between="attic hall"/><prop name="extra_trunk" in="attic"/>
    <character name="extra" count="70" in="attic" plan="pass_the_day(me)" set="bold = random(0, 1)"/>"#;

#[test]
fn extras_in_a_far_room_leave_the_leads_story_unchanged() {
    for seed in 1..=20 {
        assert_eq!(with_extras(ATTIC, seed), with_extras("", seed));
    }
}

#[test]
fn an_extra_who_meddles_does_change_it() {
    let meddler = r#"<character name="extra" in="lounge" plan="meddle(me)"/><plan name="meddle" roles="me:character"><do action="send_away(me, nina)"/></plan>"#;
    assert_ne!(with_extras(meddler, 1), with_extras("", 1));
}

#[test]
fn a_journal_is_the_same_on_every_platform_and_in_every_build() {
    let (mut story, mut out) = (Story::new(&Scenario::stock("dinner").unwrap(), 7), Outputs::new());
    story.advance(600.0, &[theft(&Scenario::stock("dinner").unwrap()).1], &mut out).unwrap();
    assert_eq!(
        out.entries(&story).map(|entry| format!("{entry}\n")).collect::<String>(),
        include_str!("../transcripts/dinner.jsonl")
    );
}

#[test]
fn keeping_beliefs_that_nobody_reads_changes_nothing() {
    let reads_all = r#"<test name="all"><expect finally="every(c in character: believes(c, bedroom_door.closed or world.racket or world.meter over 0
        or some(t in thing: t.place == none) or some(o in character: o.likes == none or o.taped or o.snooped or o.in_on_it or o.cross over o.jealous)))"/></test></scenario>"#;
    let with_all = Scenario::from_files("scenario.xml", |path| {
        let text = std::fs::read_to_string(format!(
            "{}/scenarios/sitcom/{path}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .ok()?;
        Some(if path == "tests.xml" { text.replace("</scenario>", reads_all) } else { text }.into())
    });
    let (with_all, sitcom) = (with_all.unwrap(), Scenario::stock("sitcom").unwrap());
    let idle_question = "believes(fen, ines.taped)";
    assert!(
        Story::new(&with_all, 1).ask(idle_question).is_ok()
            && Story::new(&sitcom, 1).ask(idle_question).is_err()
    );
    for seed in 1..=40 {
        assert_eq!(
            play_seed(&with_all, seed, &[theft(&Scenario::stock("dinner").unwrap())]).entries,
            play_seed(&sitcom, seed, &[theft(&Scenario::stock("dinner").unwrap())]).entries
        );
    }
}

const GUESTS: u64 = 2_000;

/// A crowd that is big enough to be shared among three threads.
fn crowd_on(threads: usize) -> Story {
    let crowd = scenario(&format!(
        r#"<place name="hall"/><character name="guest" count="{GUESTS}" in="hall" plan="p(me)" set="nerve = random(0, 1)"/><trait name="nerve"/>
        <action name="nod" roles="me:character" takes="2s"/><action name="bow" roles="me:character" takes="2s" succeeds="me.nerve over 0.1"/>
        <plan name="p" roles="me:character"><repeat>
          <any><do action="nod(me)" cost="random(0, 1)" when="me.nerve over 0.2"/><do action="bow(me)" cost="0.5"/></any><wait for="1s"/>
        </repeat></plan>"#,
    ));
    let mut story = Story::new(&crowd, 1);
    story.set_threads(threads);
    story
}

#[derive(PartialEq)]
struct Told {
    entries: Vec<Value>,
    cues: Vec<(u64, f64, String)>,
    save: String,
}

/// That crowd's first seconds, with the last guest given this much nerve.
fn crowds_story(threads: usize, nerve: f64) -> Told {
    let mut episode = Episode::new(crowd_on(threads));
    episode.step(&[Input::set(format!("guest_{GUESTS}.nerve = {nerve}"))]).unwrap();
    episode.advance(7.0).unwrap();
    assert!(episode.of_type("stuck").count() > 100);
    Told { save: episode.story.save().unwrap(), entries: episode.entries, cues: episode.cues }
}

#[test]
fn a_crowd_that_thinks_on_several_threads_tells_the_same_story() {
    assert!(crowds_story(1, 1.0) == crowds_story(3, 1.0));
}

#[test]
fn one_mind_that_decides_otherwise_on_the_last_thread_does_change_it() {
    let (alone, shared) = (crowds_story(1, 1.0), crowds_story(3, 0.0));
    assert!(
        alone.entries != shared.entries && alone.cues != shared.cues && alone.save != shared.save
    );
}

#[test]
fn each_further_thread_takes_its_share_of_a_crowds_minds() {
    // A mind's first decision allocates its plan's instances, and the counter counts only this thread's allocations.
    let [one, two, three] = [1, 2, 3].map(|threads| {
        let (mut story, mut out) = (crowd_on(threads), Outputs::new());
        allocation_counter::measure(|| story.step(&[], &mut out).unwrap()).count_total
    });
    // This thread keeps a half of the minds, and then a third. Starting a thread allocates a little.
    let slack = 100;
    assert!(
        two + GUESTS / 2 < one + slack && three + GUESTS / 6 < two + slack,
        "{one}, {two}, {three}"
    );
}
