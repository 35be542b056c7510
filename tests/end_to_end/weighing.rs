//! Rulings that take more than a tick, and the attempts that wait for them.

use crate::support::{Episode, Timed, assert_mentions, attempt, perform, play_seed, set};
use greenroom::{Scenario, Story};

/// Ann needs a light to read by: the candle, or at more cost the lamp. The tapers are all broken, and only lengthen a search.
pub const STUDY: &str = r#"<place name="hall" at="0 0" size="10 4"/> <place name="study" at="10 0" size="10 4"/> <way between="hall study"/>
    <kind name="light" is="prop"/> <kind name="maid" is="character"/>
    <property name="lit" of="light"/> <property name="broken" of="light"/> <property name="price" of="light" type="number"/> <property name="has_read" of="world"/>
    <prop name="candle" kind="light" in="study" at="13 0" set="price = 1"/> <prop name="lamp" kind="light" in="study" at="13 1" set="price = 2"/>
    <prop name="taper" kind="light" in="study" count="7" set="price = 3; broken = true"/>
    <character name="ann" in="study"/> <character name="pat" in="hall" at="-4 0"/> <player is="pat" may="smash hum go"/>
    <action name="hum" roles="me:character" takes="1s"/>
    <action name="wobble" roles="me:character it:light" takes="1s"><line>[me] jogs [it].</line></action>
    <action name="smash" roles="me:character it:light" takes="3s" when="not it.broken" effect="it.broken = true"><line>[me] smashes [it].</line><instead action="wobble(me, it)"/></action>
    <event name="kindle" roles="it:light" cost="it.price" when="not it.broken and not it.lit" effect="it.lit = true"><wait for="20s"/></event>
    <event name="settle" roles="it:light" when="it.lit and not it.broken" effect="world.has_read = true"><wait for="5s"/></event>
    <director><goal when="world.has_read"/></director>"#;

/// A scenario whose ticks may do so many thousand units of work.
pub fn text_with_budget(budget: u32, body: &str) -> String {
    format!(r#"<scenario format="1" length="1m" budget="{budget}">{body}</scenario>"#)
}

/// With the least budget that there can be.
pub fn starved(body: &str) -> Scenario {
    Scenario::parse(&text_with_budget(1, body)).unwrap()
}

/// Plays seed 1 with the least budget. Its first 15 seconds must go the same way in one jump, a tick at a time
/// (which grows the policy), and with a save at each tick.
#[track_caller]
pub fn play_every_way(body: &str, inputs: &[Timed]) -> Episode {
    let short =
        Scenario::parse(&text_with_budget(1, body).replace(r#"length="1m""#, r#"length="15s""#))
            .unwrap();
    let (jumped, tick) = (play_seed(&short, 1, inputs), Some(1.0 / 30.0));
    for (stride, saves_every) in [(tick, None), (None, tick)] {
        let episode = Episode { stride, saves_every, ..Episode::new(Story::new(&short, 1)) };
        let other = perform(episode, inputs).unwrap();
        assert_eq!(
            (&other.entries, &other.cues),
            (&jumped.entries, &jumped.cues),
            "{saves_every:?}"
        );
    }
    play_seed(&starved(body), 1, inputs)
}

fn times(episode: &Episode, kind: &str) -> Vec<f64> {
    episode.of_type(kind).map(|it| it["t"].as_f64().unwrap()).collect()
}

fn has_read(episode: &Episode) -> bool {
    times(episode, "goal").len() == 1 && times(episode, "no_plan").is_empty()
}

fn smash(seconds: f64, light: &str) -> Timed {
    attempt(seconds, &format!("smash(player, {light})"))
}

fn with_a_walk() -> String {
    STUDY.replace(r#"takes="3s""#, r#"at="it" takes="3s""#)
}

#[test]
fn a_ruinous_act_is_held_until_its_ruling_and_none_of_it_is_played() {
    let inputs = [set(0.0, "lamp.broken = true"), smash(8.0, "candle")];
    let episode = play_every_way(STUDY, &inputs);
    let ruled = times(&episode, "ruling")[0];
    assert_eq!((times(&episode, "weighing"), episode.rulings()), (vec![8.0], vec!["intervention"]));
    assert!(ruled > 8.05 && has_read(&episode));
    assert_eq!(episode.time("cancelled smash(pat, candle)"), ruled);
    assert_eq!(episode.time("started wobble(pat, candle)"), ruled);
    assert!(episode.times("started smash(pat, candle)").is_empty());
    assert_eq!(episode.lines(), ["Pat jogs the candle."]);
}

#[test]
fn an_act_that_can_be_planned_around_starts_when_it_is_ruled_on_and_the_next_waits_its_turn() {
    let episode = play_every_way(STUDY, &[smash(8.0, "candle"), smash(8.0, "lamp")]);
    let ruled = times(&episode, "ruling");
    assert_eq!(episode.rulings(), ["accommodation", "intervention"]);
    assert!(ruled[0] > 8.05 && has_read(&episode));
    assert_eq!(episode.time("started smash(pat, candle)"), ruled[0]);
    assert!(ruled[1] > episode.time("smash(pat, candle)"));
}

#[test]
fn the_wait_shrinks_as_the_budget_grows_and_the_ruling_is_the_same() {
    let plays = [1, 2, 200].map(|budget| {
        let scenario = Scenario::parse(&text_with_budget(budget, STUDY)).unwrap();
        play_seed(&scenario, 1, &[smash(8.0, "candle")])
    });
    let [slow, quick, at_once] = plays.each_ref().map(|it| times(it, "ruling")[0]);
    assert!(slow > quick && quick > at_once && at_once == 8.0, "{slow} {quick} {at_once}");
    assert!(times(&plays[2], "weighing").is_empty());
    assert!(plays.iter().all(|it| it.rulings() == ["accommodation"]));
}

#[test]
fn an_act_that_breaks_no_link_is_never_held() {
    let episode = play_every_way(STUDY, &[smash(8.0, "lamp")]);
    assert_eq!((times(&episode, "weighing"), times(&episode, "ruling")), (vec![], vec![8.0]));
}

#[test]
fn the_player_walks_while_they_wait_unless_the_walk_would_itself_break_a_link() {
    let set_out = |body: &str| {
        let episode = play_every_way(body, &[set(0.0, "lamp.broken = true"), smash(8.0, "candle")]);
        assert!(episode.rulings() == ["intervention"] && has_read(&episode));
        episode.cues.iter().find(|it| it.2 == "pat walk candle").map(|it| it.1)
    };
    let alone = with_a_walk().replace("not it.lit", "not it.lit and pat.place != study");
    assert_eq!((set_out(&with_a_walk()), set_out(&alone)), (Some(8.0), None));
}

#[test]
fn a_plan_that_the_story_has_spoilt_during_the_search_is_not_relied_on() {
    let episode =
        play_every_way(STUDY, &[smash(8.0, "candle"), set(8.0 + 1.0 / 30.0, "lamp.broken = true")]);
    assert!(episode.rulings() == ["intervention"] && has_read(&episode));
}

#[test]
fn the_wait_ends_though_the_story_spoils_every_plan_that_is_found() {
    let gives_up = [5, 7].map(|tapers| {
        let mend = |tick: u32| {
            let [old, new] = [tick, tick + 1].map(|it| it % tapers + 1);
            set(
                8.0 + f64::from(tick) / 30.0,
                &format!("taper_{old}.broken = true; taper_{new}.broken = false"),
            )
        };
        let first = [set(0.0, "lamp.broken = true"), smash(8.0, "candle")];
        let episode = play_seed(
            &starved(STUDY),
            1,
            &Vec::from_iter(first.into_iter().chain((0..450).map(mend))),
        );
        assert!(times(&episode, "ruling")[0] < 23.0);
        episode.of_type("limit").any(|it| it["limit"] == "ruling_tries")
            && episode.rulings()[0] == "intervention"
    });
    assert!(gives_up.contains(&true));
}

#[test]
fn an_act_under_way_does_not_end_until_its_review_is_over() {
    let ends = play_seed(&starved(STUDY), 1, &[smash(8.0, "lamp")]).time("smash(pat, lamp)");
    let just_before = |effect| {
        play_every_way(
            STUDY,
            &[smash(8.0, "lamp"), set(((ends * 30.0).round() - 1.0) / 30.0, effect)],
        )
    };
    let ruinous = just_before("candle.broken = true");
    assert!(ruinous.rulings() == ["consistent", "intervention"] && has_read(&ruinous));
    assert!(ruinous.time("cancelled smash(pat, lamp)") > ends);
    let bearable = just_before("candle.broken = true; taper_1.broken = false");
    assert!(bearable.rulings() == ["consistent"] && has_read(&bearable));
    assert!(bearable.time("smash(pat, lamp)") > ends);
}

#[test]
fn someone_is_still_sent_to_head_the_player_off_when_that_takes_a_long_search() {
    let body = with_a_walk()
        .replace("<instead", r#"<intercept by="m:maid" action="chide(m, me)"/><instead"#)
        + r#"<character name="bea" kind="maid" in="hall" at="4 1"/><action name="chide" roles="me:character whom:character" at="whom" takes="1s"/>"#;
    let episode =
        play_every_way(&body, &[set(0.0, "lamp.broken = true"), attempt(8.0, "go(player, study)")]);
    assert!(times(&episode, "weighing") == [8.0] && times(&episode, "intercept")[0] > 8.05);
    assert_mentions(&episode.story(), &["cancelled go(pat, study); chide(bea, pat)"]);
}

#[test]
fn an_attempt_that_is_broken_off_while_it_waits_holds_up_nothing() {
    let hold = [
        (8.0 + 1.0 / 30.0, greenroom::Input::hold("pat")),
        (9.0, greenroom::Input::release("pat")),
    ];
    let inputs = [&[smash(8.0, "candle")][..], &hold, &[attempt(10.0, "hum(player)")]].concat();
    let episode = play_every_way(STUDY, &inputs);
    assert_eq!((episode.rulings(), episode.time("started hum(pat)")), (vec!["consistent"], 10.0));
}

#[test]
fn a_flood_of_attempts_is_ruled_on_over_many_ticks() {
    let body = STUDY.replace(r#"is="pat" may="smash hum go""#, r#"may="hum""#).replace(
        r#"name="hum" roles="me:character" takes="1s""#,
        r#"name="hum" roles="me:character""#,
    );
    let ruled = times(&play_every_way(&body, &vec![attempt(8.0, "hum(player)"); 40]), "ruling");
    assert!(ruled.len() == 40 && ruled[0] == 8.0 && ruled[39] > 8.1, "{ruled:?}");
}

#[test]
fn a_save_from_the_middle_of_a_wait_is_ruled_on_afresh_after_an_edit() {
    let mut episode = Episode::new(Story::new(&starved(STUDY), 1));
    episode.advance(8.0).unwrap();
    episode.step(&[smash(0.0, "candle").1]).unwrap();
    let edited = starved(&STUDY.replace("not it.lit", "not it.lit and it != lamp"));
    let (story, _) = Story::load(&edited, &episode.story.save().unwrap()).unwrap();
    assert_eq!(perform(Episode::new(story), &[]).unwrap().rulings(), ["intervention"]);
}

#[cfg(feature = "cli")]
#[test]
fn why_says_that_an_attempt_was_held_and_then_how_it_was_ruled_on() {
    let folder = crate::command::Folder::with(&[("s.xml", &text_with_budget(1, STUDY))]);
    let why = |at| {
        folder.type_in(&format!("why s.xml pat --at {at} --move '8s smash(player, candle)'")).1
    };
    assert_mentions(&why("8s"), &["smash(pat, candle) is allowed for now"]);
    assert_mentions(&why("15s"), &["spoils the director's plan, and goes ahead"]);
}
