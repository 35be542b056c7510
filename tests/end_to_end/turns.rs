//! Characters' decisions under the tick's budget: they take turns, and saves and threads change nothing.

use crate::support::*;
use greenroom::{Input, Scenario, Story};
use std::collections::{BTreeMap, BTreeSet};

fn with_budget(thousands: u32, seconds: u32, body: &str) -> Scenario {
    let root = format!(r#"<scenario format="1" length="{seconds}s" budget="{thousands}">"#);
    Scenario::parse(&format!("{root}{body}</scenario>")).unwrap()
}

/// Who an entry of this type is about, by tick.
fn by_tick(episode: &Episode, kind: &str) -> BTreeMap<u32, Vec<String>> {
    let mut ticks: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    for entry in episode.of_type(kind) {
        let tick = (entry["t"].as_f64().unwrap() * 30.0).round() as u32;
        ticks.entry(tick).or_default().push(entry["who"].as_str().unwrap().into());
    }
    ticks
}

/// Plays every tick, and goes on from a save after each if asked. Each input is for the tick of that number.
fn stepped(scenario: &Scenario, inputs: &[(u32, &str)], saves: bool) -> Episode {
    let mut episode = Episode::new(Story::new(scenario, 1));
    for tick in 0.. {
        let due = inputs.iter().filter(|(at, _)| *at == tick).map(|(_, it)| Input::set(*it));
        episode.step(&Vec::from_iter(due)).unwrap();
        if episode.story.is_over() {
            break;
        } else if saves {
            episode.story = reloaded(&episode.story);
        }
    }
    episode
}

/// Plays it stepped, jumped, and by way of a save at every tick, which must all agree.
#[track_caller]
fn every_way(scenario: &Scenario, inputs: &[(u32, &str)]) -> Episode {
    let timed = Vec::from_iter(inputs.iter().map(|&(tick, it)| set(f64::from(tick) / 30.0, it)));
    let jumped = play_seed(scenario, 1, &timed);
    for saves in [false, true] {
        let other = stepped(scenario, inputs, saves);
        assert!(other.entries == jumped.entries && other.cues == jumped.cues, "saves: {saves}");
    }
    jumped
}

const NODDING: &str = r#"<place name="hall"/><place name="yard"/><way between="hall yard"/>
    <action name="nod" roles="me:character" takes="0.1s"/>
    <plan name="once" roles="me:character"><do action="nod(me)"/></plan>
    <plan name="ever" roles="me:character"><repeat><do action="nod(me)"/></repeat></plan>"#;

#[test]
fn a_crowd_that_cannot_all_decide_in_one_tick_does_so_over_the_next_few() {
    let body =
        format!(r#"{NODDING}<character name="guest" count="200" in="hall" plan="once(me)"/>"#);
    let starts = |budget| by_tick(&play_seed(&with_budget(budget, 2, &body), 1, &[]), "started");
    assert_eq!(Vec::from_iter(starts(200).into_keys()), [0]);
    let starts = starts(5);
    assert!(starts.values().all(|it| it.len() <= 50), "{starts:?}");
    assert!(starts.keys().copied().eq(0..starts.len() as u32), "no tick is left idle");
    assert_eq!(starts.values().flatten().count(), 200);
}

#[test]
fn the_players_place_goes_first_and_yet_nobody_waits_for_ever() {
    let town = |near: u32| {
        let body = format!(
            r#"{NODDING}<character name="far" count="100" in="hall" plan="ever(me)"/>
            <character name="near" count="{near}" in="yard" plan="ever(me)"/><character name="you" in="yard"/><player is="you"/>"#
        );
        by_tick(&play_seed(&with_budget(3, 2, &body), 1, &[]), "started")
    };
    let few = town(10);
    assert_eq!(few[&0].iter().filter(|it| it.starts_with("near")).count(), 10);
    assert_eq!(few.values().flatten().filter(|it| *it == "near_10").count(), 20);
    assert!(few.values().flatten().filter(|it| *it == "far_100").count() < 15);
    assert_eq!(BTreeSet::from_iter(town(100).into_values().flatten()).len(), 200);
}

/// Errands, a clock that calls everyone in, a cut, reactions, speech that holds only the voice, and picks that find nobody.
const BUSY: &str = r#"<place name="hall" size="6 6"/><place name="yard" size="6 6"/><way between="hall yard"/>
    <property name="rich"/><character name="you" in="yard"/><player is="you"/>
    <character name="a" count="25" in="hall" plan="day(me)"><pursue plan="beg(me)" priority="1"/><pursue plan="pray(me)" priority="2" when="now at least 2s"/></character>
    <character name="b" count="15" in="yard" plan="day(me)"/><prop name="pin" count="200" in="hall"/>
    <action name="go" roles="me:character to:place" at="to"/><action name="hum" roles="me:character" takes="0.5s" channels="voice"/>
    <action name="wave" roles="me:character to:character" takes="0.1s..0.6s"/><action name="kneel" roles="me:character" takes="0.3s"/>
    <reaction name="cheer" on="wave(_, me)" do="hum(me)"/>
    <plan name="pray" roles="me:character"><do action="kneel(me)"/></plan>
    <plan name="beg" roles="me:character"><do action="wave(me, it)" pick="it:character" when="it.rich and some(p in prop: p.holder == none)"/></plan>
    <plan name="day" roles="me:character"><repeat><any><do action="go(me, to)" pick="to:place" when="to != me.place" cost="random(0, 1)"/>
      <do action="wave(me, to)" pick="to:character" when="to != me" cost="random(0, 3)"/></any><wait for="0.2s"/></repeat></plan>"#;

#[test]
fn a_town_that_is_short_of_budget_is_the_same_stepped_jumped_and_saved_at_every_tick() {
    let inputs = [(40, "for every c in character: believes(c, you.rich) = true")];
    let short = every_way(&with_budget(3, 4, BUSY), &inputs);
    let kneels = Vec::from_iter(
        short.times("started kneel(a_1)").into_iter().chain(short.times("started kneel(a_25)")),
    );
    assert!(short.of_type("reacted").count() > 10 && !kneels.is_empty());
    let ample = every_way(&with_budget(1_000, 4, BUSY), &inputs);
    assert!(ample.entries != short.entries);
}

/// So many who watch each other's whereabouts, and who all walk into the yard together once a bell has rung.
fn rush(budget: u32, more: &str) -> Episode {
    let body = format!(
        r#"<place name="hall" at="0 0" size="4 4"/><place name="yard" at="4 0" size="4 4"/><way between="hall yard"/><place name="loft"/>
        <plan name="out" roles="me:character"><do action="go(me, yard)"/><wait until="every(c in character: c.place == loft)"/></plan>
        <character name="pupil" count="80" in="hall" at="0 0" plan="out(me)"/>{more}"#
    );
    every_way(&with_budget(budget, 4, &body), &[])
}

#[test]
fn a_crowd_that_comes_to_a_doorway_together_goes_through_over_a_few_ticks_and_all_are_seen() {
    assert_eq!(by_tick(&rush(1_000, ""), "moved").len(), 1);
    let episode = rush(30, "");
    let entries = by_tick(&episode, "moved");
    assert!(entries.values().all(|it| it.len() <= 20), "{entries:?}");
    assert_eq!(entries.values().flatten().count(), 80);
    episode.assert_finally(
        "every(a in character: every(b in character: believes(a, b.place) == yard))",
    );
}

#[test]
fn a_few_more_go_through_a_doorway_where_the_player_can_see_them() {
    let first_tick = |more| by_tick(&rush(30, more), "moved").into_values().next().unwrap().len();
    let watcher = |place| format!(r#"<character name="head" in="{place}"/><player is="head"/>"#);
    let [far, near] = ["loft", "hall"].map(watcher);
    assert!(first_tick(&near) > first_tick(&far));
}

#[test]
fn a_crowd_that_is_short_of_budget_is_the_same_on_any_number_of_threads_and_across_saves() {
    let body = format!(
        r#"{NODDING}<character name="guest" count="2500" in="hall" plan="p(me)"/><prop name="pin" count="60"/>
        <plan name="p" roles="me:character"><repeat><do action="nod(me)" pick="it:prop" cost="1"/></repeat></plan>"#
    );
    let scenario = with_budget(200, 1, &body);
    let told = |threads, saves| {
        let mut episode = Episode::new(Story::new(&scenario, 1));
        for tick in 0..8 {
            if saves && tick == 5 {
                episode.story = reloaded(&episode.story);
            }
            episode.story.set_threads(threads);
            episode.step(&[]).unwrap();
        }
        episode
    };
    let alone = told(1, false);
    assert!(by_tick(&alone, "started").values().all(|it| it.len() < 700));
    assert!(alone.entries == told(3, false).entries && alone.entries == told(2, true).entries);
}

/// Ann's search goes through the props twice over, and finds a way only if `ok` is believed when it comes to a dear one.
const SEARCHING: &str = r#"<property name="ok" of="world"/><property name="fine" of="prop"/><prop name="pin" count="12"/>
    <character name="ann" plan="p(me)"/><action name="nod" roles="me:character" takes="0.2s"/>
    <action name="try" roles="me:character a:prop b:prop" takes="0.2s" effect="a.fine = true"/>
    <plan name="p" roles="me:character"><any><call plan="none_at_all(me)" cost="1"/><call plan="hard(me)" cost="2"/></any></plan>
    <plan name="none_at_all" roles="me:character" search="full"><all><do action="nod(me)"/><do action="nod(me)" pick="a:prop b:prop" when="a != a"/></all></plan>
    <plan name="hard" roles="me:character" search="full">
      <do action="try(me, a, b)" pick="a:prop b:prop" when="world.ok" cost="random(0, 1)"/></plan>"#;

#[test]
fn a_paused_search_goes_on_from_a_save_as_it_would_have_whatever_changed_while_it_was_under_way() {
    let scenario = with_budget(2, 2, SEARCHING);
    let mut chosen = BTreeSet::new();
    for tick in 1..20 {
        let inputs = [
            (tick, "believes(ann, world.ok) = true"),
            (tick + 2, "believes(ann, world.ok) = false"),
        ];
        chosen.insert(every_way(&scenario, &inputs[..1]).story());
        chosen.insert(every_way(&scenario, &inputs).story());
    }
    assert!(chosen.len() > 1, "when she comes to believe it should matter: {chosen:?}");
}

#[test]
fn a_paused_search_is_made_afresh_in_a_scenario_that_has_been_edited() {
    let mut episode = Episode::new(Story::new(&with_budget(2, 2, SEARCHING), 1));
    episode.advance(0.1).unwrap();
    let save = episode.story.save().unwrap();
    assert!(save.contains("packed"));
    let edited = SEARCHING
        .replace(r#"count="12""#, r#"count="3""#)
        .replace("world.ok\" cost", "a != b\" cost");
    episode.story = Story::load(&with_budget(2, 2, &edited), &save).unwrap().0;
    assert_mentions(&perform(episode, &[]).unwrap().story(), &["try(ann"]);
}

#[test]
fn many_who_search_take_turns_and_all_finish() {
    let body = r#"<prop name="pin" count="20"/><character name="sage" count="30" plan="p(me)"/><action name="try" roles="me:character a:prop b:prop" takes="1s"/>
        <plan name="p" roles="me:character" search="full"><do action="try(me, a, b)" pick="a:prop b:prop" cost="random(0, 1)"/></plan>"#;
    let starts = by_tick(&play_seed(&with_budget(40, 5, body), 1, &[]), "started");
    assert!(starts.len() > 5 && starts.values().flatten().count() == 30, "{starts:?}");
}

#[test]
fn a_roomful_who_all_react_to_each_other_are_spread_over_ticks_and_none_is_lost() {
    let body = format!(
        r#"{NODDING}<character name="guest" count="100" in="hall" plan="once(me)"/><property name="seen" type="number"/>
        <reaction name="note" on="nod(_)" effect="me.seen += 1"/>"#
    );
    let reactions = by_tick(&play_seed(&with_budget(30, 2, &body), 1, &[]), "reacted");
    assert!(reactions.values().all(|it| it.len() <= 1_000));
    assert_eq!(reactions.values().flatten().count(), 100 * 100);
}

#[test]
fn a_loop_that_takes_no_time_is_still_a_fault_though_it_outruns_the_budget() {
    let blink = r#"<place name="hall"/><action name="blink" roles="me:character" takes="0s"/>"#;
    for body in [
        r#"<character name="ann" in="hall" plan="p(me)"/><plan name="p" roles="me:character"><repeat><any><do action="blink(me)" cost="1"/><wait for="1s" cost="2"/></any></repeat></plan>"#,
        r#"<character name="ann" in="hall" plan="p(me)"/><plan name="p" roles="me:character"><do action="blink(me)"/></plan>
           <reaction name="again" on="blink(me)" do="blink(me)"/>"#,
    ] {
        assert!(try_play(&with_budget(2, 2, &format!("{blink}{body}")), 1, &[]).is_err(), "{body}");
    }
}

#[test]
fn one_who_is_refused_an_act_keeps_to_it_though_a_load_wakes_them_meanwhile() {
    let body = r#"<place name="hall"/><property name="keen"/><character name="ann" in="hall" plan="p(me)" set="keen = true"/>
        <action name="cough" roles="me:character" takes="0.1s"/><action name="hum" roles="me:character" takes="1s" channels="voice"/>
        <action name="sing" roles="me:character" takes="0.1s"/><action name="sulk" roles="me:character" takes="0.1s"/>
        <reaction name="clear" on="cough(me)" do="hum(me)"/>
        <plan name="p" roles="me:character"><do action="cough(me)"/><any><do action="sing(me)" when="me.keen" cost="1"/><do action="sulk(me)" cost="2"/></any></plan>"#;
    let episode =
        every_way(&with_budget(200, 2, body), &[(10, "ann.keen = false"), (20, "ann.keen = true")]);
    assert_eq!(episode.story(), "cough(ann); hum(ann); sing(ann)");
}
