//! The player against several plans at once, each for a goal of the pool.

use crate::{
    support::{Episode, Timed, attempt, play, play_seed, set},
    weighing::{play_every_way, text_with_budget},
};
use greenroom::Scenario;

/// Each guest is to drink: of the punch, or at more cost from a flask if they have one.
const PARTY: &str = r#"<place name="hall"/><kind name="guest" is="character"/>
    <property name="dead"/><property name="flask"/><property name="merry"/><property name="spilt" of="world"/>
    <character name="friend" kind="guest" in="hall" count="3"/><character name="butler" in="hall"/><player may="shoot spill"/>
    <action name="shoot" roles="me:character v:character" effect="v.dead = true"><instead action="miss(me)"/></action>
    <action name="spill" roles="me:character" effect="world.spilt = true"><instead action="miss(me)"/></action>
    <action name="miss" roles="me:character"/>
    <event name="sip" roles="g:guest" when="not g.dead and not world.spilt" effect="g.merry = true"><wait for="20s"/></event>
    <event name="swig" roles="g:guest" cost="1.5" when="not g.dead and g.flask" effect="g.merry = true"><wait for="20s"/></event>
    <director><pool><goal name="cheer" roles="g:guest" if="not g.merry" when="g.merry" most="30"/></pool></director>"#;

fn cheered(episode: &Episode) -> usize {
    episode.of_type("goal").count()
}

fn flasks(count: usize) -> Timed {
    set(0.0, &Vec::from_iter((1..=count).map(|it| format!("friend_{it}.flask = true"))).join("; "))
}

#[test]
fn each_running_plan_is_protected_and_whoever_is_in_none_is_not() {
    let victims = ["friend_1", "friend_2", "friend_3", "butler"];
    let episode = play(PARTY, &victims.map(|who| attempt(8.0, &format!("shoot(player, {who})"))));
    assert_eq!(episode.rulings(), ["intervention", "intervention", "intervention", "consistent"]);
    assert_eq!(cheered(&episode), 3);
}

#[test]
fn an_act_that_breaks_several_plans_is_accommodated_only_if_each_has_another() {
    for (count, ruling) in [(2, "intervention"), (3, "accommodation")] {
        let inputs = [flasks(count), attempt(8.0, "spill(player)")];
        let (at_once, held) = (play(PARTY, &inputs), play_every_way(PARTY, &inputs));
        assert_eq!(held.of_type("weighing").count(), 1);
        for episode in [at_once, held] {
            assert_eq!((episode.rulings(), cheered(&episode)), (vec![ruling], 3));
        }
    }
}

#[test]
fn a_new_plan_cannot_count_on_someone_whom_another_goal_has() {
    let body = PARTY.to_string()
        + r#"<event name="share" roles="g:guest h:character" cost="1.6" when="h.flask and not g.dead" effect="g.merry = true"><wait for="20s"/></event>"#;
    let inputs = [flasks(1), attempt(8.0, "spill(player)")];
    assert_eq!(play(&body, &inputs).rulings(), ["intervention"]);
}

#[test]
fn what_an_act_adds_to_the_cost_of_each_plan_is_summed() {
    let ruling = |weight: &str| {
        let body = PARTY.replace("<pool>", &format!(r#"<mediation future="{weight}"/><pool>"#));
        play(&body, &[flasks(3), attempt(8.0, "spill(player)")]).rulings()[0].to_string()
    };
    assert_eq!(["1.9", "2.1"].map(ruling), ["accommodation", "intervention"]);
}

#[test]
fn a_failure_mode_is_not_played_if_it_would_break_a_plan_that_the_act_leaves_alone() {
    let body = PARTY.replacen("<instead", r#"<instead action="stray(me)" cost="0"/><instead"#, 1)
        + r#"<action name="stray" roles="me:character" effect="friend_2.dead = true"/>"#;
    let episode = play(&body, &[attempt(8.0, "shoot(player, friend_1)")]);
    assert_eq!(episode.of_type("ruling").next().unwrap()["instead"], "miss(player)");
}

#[test]
fn a_plan_is_protected_from_a_change_to_someone_whom_it_does_not_cast() {
    let host = r#"<property name="host" of="guest" type="character"/><given effect="friend_1.host = butler; friend_2.host = butler; friend_3.host = butler"/>"#;
    for condition in ["not butler.dead", "not g.host.dead", "not some(x in character: x.dead)"] {
        let body = PARTY.replace("not g.dead", condition) + host;
        let episode = play(&body, &[attempt(8.0, "shoot(player, butler)")]);
        assert_eq!(episode.rulings(), ["intervention"], "{condition}");
    }
}

#[test]
fn plans_that_an_act_cannot_touch_cost_its_ruling_next_to_nothing() {
    // The butler's flask is of a field that every plan reads.
    let ticks = |guests: &str| {
        let body = PARTY
            .replace(r#"count="3""#, &format!(r#"count="{guests}""#))
            .replace(r#"may=""#, r#"may="toy "#)
            + r#"<action name="toy" roles="me:character" effect="butler.flask = not butler.flask"/>"#;
        let scenario = Scenario::parse(&text_with_budget(20, &body)).unwrap();
        let episode = play_seed(&scenario, 1, &vec![attempt(12.0, "toy(player)"); 1_000]);
        assert_eq!(
            episode
                .of_type("planned")
                .filter(|it| it["t"].as_f64() < Some(12.0))
                .count()
                .to_string(),
            guests
        );
        (episode.of_type("ruling").nth(999).unwrap()["t"].as_f64().unwrap() - 12.0) * 30.0
    };
    let (few, many) = (ticks("2"), ticks("20"));
    assert!(many < 3.0 * few, "{few} {many}");
}

/// Any of a crowd can mend the core. `row` moves people, and has more casts than can be grounded.
const DECK: &str = r#"<place name="deck"/><kind name="crew" is="character"/>
    <property name="leaking" of="prop"/><property name="wrecked" of="prop"/><property name="sore"/><property name="dazed"/>
    <prop name="core" in="deck" set="leaking = true"/><character name="c" kind="crew" count="200" in="deck"/>
    <character name="you" in="deck"/><player is="you" may="wreck gas"/>
    <action name="wreck" roles="me:character" effect="core.wrecked = true"><instead action="fumble(me)"/></action>
    <action name="gas" roles="me:character" effect="for every x in crew: x.dazed = true"><instead action="fumble(me)"/></action>
    <action name="fumble" roles="me:character"/>
    <action name="weld" roles="me:crew it:prop" at="it" takes="15s" when="not it.wrecked and not me.dazed" effect="it.leaking = false"/>
    <event name="repair" roles="who:crew it:prop"><do action="weld(who, it)"/></event>
    <event name="row" roles="a:crew b:crew" effect="a.sore = true"><walk who="a" to="b"/></event>
    <director><pool><goal name="fix" roles="it:prop" if="it.leaking" when="not it.leaking"/></pool></director>"#;

#[test]
fn an_act_that_no_cast_could_get_round_is_ruled_on_at_once_in_a_crowd() {
    let episode = play(DECK, &[attempt(5.0, "wreck(player)")]);
    assert_eq!(episode.rulings(), ["intervention"]);
    assert_eq!(["limit", "weighing"].map(|it| episode.of_type(it).count()), [0, 0]);
}

#[test]
fn an_event_that_cannot_help_is_not_grounded_when_the_whole_crowd_is_called() {
    let episode = play(DECK, &[attempt(5.0, "gas(player)")]);
    assert_eq!((episode.rulings(), episode.of_type("limit").count()), (vec!["intervention"], 0));
}

#[test]
fn what_an_event_brings_about_on_its_way_is_not_asked_of_its_start() {
    let more = r#"<action name="patch" roles="me:crew it:prop" effect="it.wrecked = false"/>
        <event name="rebuild" roles="who:crew it:prop" cost="1.5"><do action="patch(who, it)"/><do action="weld(who, it)"/></event>"#;
    let episode = play(&format!("{DECK}{more}"), &[attempt(5.0, "wreck(player)")]);
    assert_eq!(episode.rulings(), ["accommodation"]);
}
