//! How the player's attempts are ruled on, and how the story waits for them.

use crate::support::{Episode, Timed, assert_mentions, attempt, play, refusal, set};

/// Ann needs a light to read by: the candle, or at more cost the lamp. Pat is the player's.
const STUDY: &str = r#"<place name="hall" at="0 0" size="10 4"/> <place name="study" at="10 0" size="10 4"/> <way between="hall study"/>
    <kind name="light" is="prop"/> <kind name="maid" is="character"/>
    <property name="lit" of="light"/> <property name="broken" of="light"/> <property name="price" of="light" type="number"/>
    <property name="has_read" of="world"/> <property name="bells" of="world" type="number"/>
    <prop name="candle" kind="light" in="study" at="13 0" set="price = 1"/> <prop name="lamp" kind="light" in="study" at="13 1" set="price = 2"/>
    <character name="ann" in="study"/> <character name="pat" in="hall" at="-4 0"/> <character name="bea" kind="maid" in="hall" at="4 1"/>
    <action name="hum" roles="me:character" takes="1s"/> <action name="wobble" roles="me:character it:light" takes="1s"/>
    <action name="ring" roles="me:character" takes="1s" effect="world.bells += 1"/>
    <action name="chide" roles="me:character whom:character" at="whom" takes="1s"/>
    <event name="kindle" roles="it:light" cost="it.price" when="not it.broken and not it.lit" effect="it.lit = true"><wait for="10s"/></event>
    <event name="settle" roles="it:light" when="it.lit and not it.broken" effect="world.has_read = true"><wait for="10s"/></event>"#;
const READ: &str = r#"<goal when="world.has_read"/>"#;
const UNSEEN: &str = r#"<player may="smash hum"/>"#;
const PAT: &str = r#"<player is="pat" may="smash hum go ring"/>"#;
const WOBBLE: &str = r#"<instead action="wobble(me, it)"/>"#;

/// `smash` has these attributes and children.
fn study(player: &str, [attributes, children]: [&str; 2], director: &str) -> String {
    format!(
        r#"{STUDY}{player}<director>{director}</director>
        <action name="smash" roles="me:character it:light" {attributes} when="not it.broken" effect="it.broken = true">{children}</action>"#
    )
}

fn smash(seconds: f64, light: &str) -> Timed {
    attempt(seconds, &format!("smash(player, {light})"))
}

fn has_read(episode: &Episode) -> bool {
    episode.of_type("goal").count() == 1
}

#[test]
fn what_breaks_no_link_is_consistent_and_an_exception_says_which_it_breaks() {
    let episode = play(
        &study(UNSEEN, ["", WOBBLE], READ),
        &[attempt(1.0, "hum(player)"), smash(2.0, "lamp"), smash(3.0, "candle")],
    );
    assert_eq!(episode.rulings(), ["consistent", "consistent", "intervention"]);
    let last = episode.of_type("ruling").last().unwrap();
    assert_eq!(
        [&last["attempt"], &last["ruling"], &last["instead"], &last["why"]],
        [
            "smash(player, candle)",
            "exceptional",
            "wobble(player, candle)",
            "kindle(candle) needs \"not candle.broken\""
        ]
    );
    assert!(has_read(&episode) && episode.of_type("planned").count() == 1);
}

#[test]
fn two_acts_that_are_harmless_apart_are_not_both_allowed_in_one_tick_or_side_by_side() {
    for takes in ["", r#"takes="3s""#] {
        for [first, second] in [["candle", "lamp"], ["lamp", "candle"]] {
            let episode = play(
                &study(UNSEEN, [takes, WOBBLE], READ),
                &[smash(1.0, first), smash(1.0, second)],
            );
            assert_eq!(
                (episode.rulings()[1], has_read(&episode)),
                ("intervention", true),
                "{takes} {first}"
            );
        }
    }
}

#[test]
fn the_writers_weights_decide_between_a_new_plan_and_a_failure_mode() {
    // At 1s it adds 1 to the cost. At 12s it adds 2, and leaves the kindling of the candle pointless.
    for (weights, expected) in [
        ("", ["accommodation", "accommodation"]),
        (r#"history="1.5""#, ["accommodation", "intervention"]),
        (r#"future="2" history="0""#, ["accommodation", "intervention"]),
        (r#"future="4""#, ["intervention", "intervention"]),
        (r#"action="0""#, ["intervention", "intervention"]),
    ] {
        let body = study(UNSEEN, ["", WOBBLE], &format!("{READ}<mediation {weights}/>"));
        let episodes = [1.0, 12.0].map(|time| play(&body, &[smash(time, "candle")]));
        assert_eq!(episodes.each_ref().map(|it| it.rulings()[0]), expected, "{weights}");
        assert!(episodes.iter().all(has_read));
    }
}

#[test]
fn a_player_who_insists_has_their_way_once_the_same_intervention_wears_thin() {
    let body = study(UNSEEN, ["", WOBBLE], &format!(r#"{READ}<mediation future="5"/>"#));
    let episode = play(&body, &[1.0, 3.0, 5.0].map(|time| smash(time, "candle")));
    assert_eq!(episode.rulings(), ["intervention", "intervention", "accommodation"]);
    assert!(episode.story().contains("settle(lamp)"));
}

#[test]
fn a_failure_mode_is_not_played_if_it_cannot_start_or_would_itself_break_a_link() {
    let modes = r#"<instead action="snuff(me, it)" cost="0"/><instead action="tut(me)" cost="0"/><instead action="hum(me)" cost="9"/>"#;
    let more = r#"<action name="snuff" roles="me:character it:light" effect="it.lit = false"/>
        <action name="tut" roles="me:character" when="world.has_read"/><given effect="lamp.broken = true"/>"#;
    let episode = play(&(study(UNSEEN, ["", modes], READ) + more), &[smash(12.0, "candle")]);
    assert_eq!(episode.of_type("ruling").next().unwrap()["instead"], "hum(player)");
}

#[test]
fn with_no_failure_mode_the_player_has_their_way_even_if_that_ends_the_plot() {
    let episode = play(&study(UNSEEN, ["", ""], READ), &[smash(1.0, "candle"), smash(2.0, "lamp")]);
    assert_eq!(
        (episode.rulings(), episode.of_type("no_plan").count()),
        (vec!["accommodation"; 2], 1)
    );
}

#[test]
fn a_number_that_only_the_player_changes_is_protected_too() {
    let body = study(PAT, ["", ""], r#"<goal when="world.has_read and world.bells under 2"/>"#)
        .replace(
            r#"world.bells += 1"/>"#,
            r#"world.bells += 1"><instead action="hum(me)"/></action>"#,
        );
    let episode = play(&body, &[attempt(1.0, "ring(player)"), attempt(3.0, "ring(player)")]);
    assert_eq!((episode.rulings(), has_read(&episode)), (vec!["consistent", "intervention"], true));
}

#[test]
fn an_act_that_becomes_ruinous_on_the_way_to_it_is_changed_for_a_failure_mode() {
    let episode = play(
        &study(PAT, [r#"at="it""#, WOBBLE], READ),
        &[smash(1.0, "lamp"), set(4.0, "candle.broken = true")],
    );
    assert_eq!(episode.rulings(), ["consistent", "intervention"]);
    assert_eq!((episode.time("cancelled smash(pat, lamp)"), has_read(&episode)), (4.0, true));
}

#[test]
fn what_other_characters_do_is_never_ruled_on_and_is_planned_around() {
    let vandal = r#"<character name="cat" in="study" plan="p(cat)"/><plan name="p" roles="me:character"><wait for="3s"/><do action="smash(me, candle)"/></plan>"#;
    let episode = play(
        &(study(UNSEEN, ["", WOBBLE], &format!(r#"{READ}<mediation action="0"/>"#)) + vandal),
        &[],
    );
    assert_eq!((episode.rulings().len(), has_read(&episode)), (0, true));
    assert_mentions(&episode.story(), &["smash(cat, candle)", "settle(lamp)"]);
}

fn summons(who: &str, inputs: &[Timed]) -> Episode {
    let event = format!(
        r#"<event name="summon" roles="who:character" when="{who}" cost="if who == pat then 1 else 5" nudge="chide(bea, who)">
        <do action="ring(who)"/><line by="who">Anyone?</line></event>"#
    );
    play(
        &(study(PAT, ["", ""], r#"<goal event="summon(_)"/><mediation patience="12s"/>"#) + &event),
        inputs,
    )
}

#[test]
fn a_step_of_the_players_waits_for_them_and_their_attempt_plays_the_whole_event() {
    let episode = summons(
        "true",
        &[attempt(2.0, "hum(player)"), attempt(5.0, "ring(player)"), attempt(5.0, "hum(player)")],
    );
    assert_eq!(episode.rulings()[..2], ["consistent", "constituent"]);
    assert_eq!(episode.story(), "hum(pat); ring(pat); summon(pat); hum(pat)");
    assert_eq!((episode.time("started summon(pat)"), episode.lines()), (5.0, vec!["Anyone?"]));
}

#[test]
fn one_who_dawdles_is_nudged_and_then_recast_or_with_no_understudy_is_nudged_again() {
    let times = |episode: &Episode, kind| {
        episode.of_type(kind).map(|it| it["t"].as_f64().unwrap()).collect::<Vec<_>>()
    };
    let recast = summons("who != bea", &[attempt(3.0, "go(player, study)")]);
    assert_eq!((times(&recast, "nudge"), times(&recast, "recast")), (vec![12.0], vec![24.0]));
    assert_eq!(recast.of_type("nudge").next().unwrap()["awaits"], "ring(pat)");
    assert_mentions(&recast.story(), &["chide(bea, pat); ring(ann); summon(ann)"]);
    let needed = summons("who == pat", &[attempt(40.0, "ring(player)")]);
    assert_eq!(
        (times(&needed, "nudge"), needed.time("started summon(pat)")),
        (vec![12.0, 36.0], 40.0)
    );
}

#[test]
fn the_players_character_is_a_last_resort_for_what_the_player_cannot_be_asked_to_do() {
    let event = r#"<event name="fuss" roles="who:character" cost="if who == pat then 0 else 9"><do action="wobble(who, lamp)"/></event>"#;
    let story = |goal: &str| {
        play(&(study(PAT, ["", ""], &format!(r#"<goal event="fuss({goal})"/>"#)) + event), &[])
            .story()
    };
    assert!(!story("_").contains("pat") && story("pat").ends_with("fuss(pat)"));
}

#[test]
fn someone_is_sent_to_head_off_a_walk_toward_a_threat_but_not_any_other_walk_and_not_at_once_again()
{
    let children = format!(r#"{WOBBLE}<intercept by="m:maid" action="chide(m, me)" retry="20s"/>"#);
    let body = study(PAT, [r#"at="it""#, &children], READ);
    let going = attempt(1.0, "go(player, study)");
    let threatened = play(
        &body,
        &[set(0.0, "lamp.broken = true"), going.clone(), attempt(9.0, "go(player, study)")],
    );
    let [sent] = threatened.of_type("intercept").collect::<Vec<_>>()[..] else {
        panic!("{:?}", threatened.entries)
    };
    assert_eq!([&sent["attempt"], &sent["by"]], ["smash(pat, candle)", "chide(bea, pat)"]);
    assert_mentions(
        &threatened.story(),
        &["cancelled go(pat, study); chide(bea, pat)", "; go(pat, study)"],
    );
    let beside = body.replace(r#"in="hall" at="4 1""#, r#"in="hall" at="-4 0.5""#);
    assert_mentions(
        &play(&beside, &[set(0.0, "lamp.broken = true"), going.clone()]).story(),
        &["cancelled go(pat, study); chide(bea, pat)"],
    );
    // With the lamp whole, the story could take it.
    assert_eq!(play(&body, &[going]).of_type("intercept").count(), 0);
}

/// A monk must get through a door, or by a long way round, to ring a bell.
fn abbey(events: &str, goals: &str, inputs: &[Timed]) -> Episode {
    let body = format!(
        r#"<place name="cell" at="0 0" size="20 4"/><place name="tower" at="14 0" size="8 4"/><door name="oak" between="cell tower"/>
        <character name="monk" in="cell" at="-9 0"/><prop name="bell" in="cell" at="-8 0"/><property name="locked" of="door"/><property name="cracked" of="prop"/>
        <action name="tut" roles="me:character"/><player may="shut open lock crack snatch"/>
        <action name="snatch" roles="me:character" effect="bell.holder = me"><instead action="tut(me)"/></action>
        <action name="shut" roles="me:character" at="oak" takes="2s" when="not oak.closed" effect="oak.closed = true"/>
        <action name="open" roles="me:character" at="oak" takes="1s" when="not oak.locked" effect="oak.closed = false"/>
        <action name="lock" roles="me:character" at="oak" when="oak.closed" effect="oak.locked = true"><instead action="tut(me)"/></action>
        <action name="crack" roles="me:character" effect="bell.cracked = true"><instead action="tut(me)"/></action>
        <event name="let_in" when="oak.closed and not oak.locked" effect="oak.closed = false"><wait for="3s"/></event>
        {events}<director>{goals}</director>"#
    );
    let episode = play(&body, inputs);
    assert_eq!(
        (episode.of_type("no_plan").count(), episode.of_type("goal").count()),
        (0, goals.matches("<goal").count()),
        "{}",
        episode.story()
    );
    episode
}

const CLIMB: [&str; 2] =
    [r#"<event name="climb"><do action="go(monk, tower)"/></event>"#, r#"<goal event="climb"/>"#];

#[test]
fn an_event_under_way_is_stopped_when_a_condition_that_was_only_inferred_is_broken() {
    let episode =
        abbey(CLIMB[0], CLIMB[1], &[attempt(1.0, "shut(player)"), attempt(4.0, "lock(player)")]);
    assert_eq!(
        (episode.rulings(), episode.time("cancelled climb()")),
        (vec!["accommodation", "intervention"], 3.0)
    );
}

#[test]
fn an_unseen_players_acts_are_played_in_the_order_that_they_were_ruled_on() {
    let episode = abbey(
        CLIMB[0],
        CLIMB[1],
        &[attempt(1.0, "shut(player)"), attempt(2.0, "open(player)"), attempt(2.0, "lock(player)")],
    );
    assert!(episode.time("open(player)") <= episode.time("failed lock(player)"));
}

#[test]
fn what_an_event_under_way_will_put_back_is_counted_on() {
    let events = r#"<event name="move"><do action="take(monk, bell)"/><do action="go(monk, tower)"/><do action="drop(monk, bell)"/></event>
        <event name="toll" when="bell.holder == none and bell.place == tower and not bell.cracked"/>"#;
    for act in ["crack(player)", "snatch(player)"] {
        assert_eq!(
            abbey(events, r#"<goal event="toll"/>"#, &[attempt(6.0, act)]).rulings(),
            ["intervention"]
        );
    }
}

#[test]
fn the_act_for_a_later_goal_is_not_taken_for_its_step_until_that_is_due() {
    let event = r#"<event name="summon" when="world.bells == 0"><do action="ring(pat)"/></event>"#;
    let body = study(PAT, ["", ""], &format!(r#"{READ}<goal event="summon"/>"#)).replace(
        r#"world.bells += 1"/>"#,
        r#"world.bells += 1"><instead action="hum(me)"/></action>"#,
    );
    let episode =
        play(&(body + event), &[attempt(15.0, "ring(player)"), attempt(25.0, "ring(player)")]);
    assert_eq!(
        (episode.rulings(), episode.of_type("goal").count()),
        (vec!["intervention", "constituent"], 2)
    );
}

#[cfg(feature = "cli")]
#[test]
fn check_warns_of_an_action_that_is_harmless_until_it_has_been_repeated() {
    let body = study(PAT, ["", WOBBLE], r#"<goal when="world.has_read and world.bells under 7"/>"#);
    let (_, _, warning) = crate::command::Folder::with(&[("s.xml", &crate::support::wrap(&body))])
        .run(&["check", "s.xml"]);
    assert_mentions(&warning, &["after ring(pat) 7 times"]);
}

#[test]
fn a_failure_mode_is_another_act_of_the_same_performer() {
    for (children, message) in [
        (r#"<instead action="hum(ann)"/>"#, "\"me\" must perform this"),
        (r#"<instead action="smash(me, it)"/>"#, "another action"),
        (r#"<instead action="kindle(it)"/>"#, "this is an event"),
        (r#"<intercept by="m:maid" action="chide(m, me)"/>"#, "there is no walk to this action"),
        (r#"<intercept by="m:light" action="hum(me)"/>"#, "a kind of character"),
    ] {
        assert_mentions(&refusal(&study(UNSEEN, ["", children], READ)), &[message]);
    }
}

#[cfg(feature = "cli")]
#[test]
fn check_warns_of_an_action_that_can_end_the_plot_even_if_it_takes_two_goes() {
    let check = |children| {
        let file = crate::support::wrap(&study(
            UNSEEN,
            ["", children],
            r#"<goal when="world.has_read and world.bells == 0"/>"#,
        ));
        crate::command::Folder::with(&[("s.xml", &file)]).run(&["check", "s.xml"])
    };
    let (code, said, warning) = check("");
    assert_eq!(
        (code, said.as_str(), warning.matches("warning[").count()),
        (0, "s.xml: no errors\n", 1)
    );
    assert_mentions(
        &warning,
        &["[unguarded]", "smash(player, candle) and then smash(player, lamp)", "s.xml:12:"],
    );
    assert_mentions(
        &check(r#"<instead action="ring(me)"/>"#).2,
        &["no failure mode that could be played then"],
    );
    assert_eq!(check(WOBBLE), (0, "s.xml: no errors or warnings\n".into(), String::new()));
}
