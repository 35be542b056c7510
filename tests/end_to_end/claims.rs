//! Who gets whom, and what becomes of an act that loses.

use crate::support::*;
use std::collections::BTreeSet;

const ERRANDS: &str = r#"
    <place name="hall" at="0 0"/><place name="yard" at="6 0"/><way between="hall yard" see-through="true"/>
    <prop name="broom" in="yard"/><prop name="bell" in="hall"/>
    <character name="ann" in="hall" plan="chores(me)"/>
    <player/>
    <action name="sweep" roles="me:character" at="broom" takes="2s"><line>Swish.</line><line>Swash.</line></action>
    <action name="ring" roles="me:character it:prop"/>
    <action name="answer" roles="me:character it:prop" takes="1s"/>
    <plan name="chores" roles="me:character"><do action="sweep(me)"/></plan>
    <reaction name="hears_the_bell" on="ring(_, ?it)" do="answer(me, it)"/>"#;

/// Checks that only cues in flight were cancelled, each once, and gives how many were.
#[track_caller]
fn cancels(episode: &Episode) -> usize {
    let mut cancelled = BTreeSet::new();
    for (id, time, _) in episode.cues.iter().filter(|(.., text)| text.ends_with("cancel")) {
        let (_, began, text) = episode.cues.iter().find(|(other, ..)| other == id).unwrap();
        let lasts = text.rsplit(' ').next().unwrap().parse().unwrap_or(f64::INFINITY);
        assert!(
            cancelled.insert(id) && *time < began + lasts - 1e-9 && !text.contains("face"),
            "{text} at {time}: {:?}",
            episode.cues
        );
    }
    cancelled.len()
}

#[test]
fn preempted_at_any_tick_a_character_is_freed_and_acts_again() {
    let errands = scenario(ERRANDS);
    let undisturbed = play_seed(&errands, 1, &[]);
    assert_eq!(cancels(&undisturbed), 0);
    let (started, done) = (undisturbed.time("started sweep(ann)"), undisturbed.time("sweep(ann)"));
    for tick in 0..(done * 30.0).round() as u32 {
        let time = f64::from(tick) / 30.0;
        let episode = play_seed(&errands, 1, &[attempt(time, "ring(player, bell)")]);
        assert_eq!(
            episode.story(),
            "ring(player, bell); cancelled sweep(ann); answer(ann, bell); sweep(ann)",
            "at {time}"
        );
        // In mid-walk the walk alone is in flight, and afterwards the animation and one line.
        assert_eq!(cancels(&episode), if time < started - 0.01 { 1 } else { 2 }, "at {time}");
        assert_near(
            episode.time("sweep(ann)") - episode.times("started sweep(ann)").last().unwrap(),
            2.0,
            0.002,
        );
    }
}

#[test]
fn a_done_that_comes_true_in_mid_walk_sends_exactly_one_cancel() {
    let body = ERRANDS.replace(
        r#"<do action="sweep(me)"/>"#,
        r#"<do action="sweep(me)" done="now at least 1"/>"#,
    );
    let episode = play(&body, &[]);
    assert_eq!(episode.cue_texts(), ["ann walk broom", "ann cancel"]);
    assert_eq!(episode.time("cancelled sweep(ann)"), 1.0);
}

#[test]
fn removing_a_performer_or_a_target_in_mid_act_leaves_no_claim() {
    let rival = r#"<character name="bo" in="none" plan="chores(me)"/>"#;
    let performer = play(
        &format!("{ERRANDS}{rival}"),
        &[set(5.0, "ann.place = none"), set(6.0, "bo.place = yard")],
    );
    assert_eq!(
        (performer.story().as_str(), cancels(&performer)),
        ("cancelled sweep(ann); sweep(bo)", 2)
    );
    let target =
        play(ERRANDS, &[set(5.0, "broom.place = none"), attempt(9.0, "ring(player, bell)")]);
    assert_eq!(
        target.story(),
        "cancelled sweep(ann); failed sweep(ann); ring(player, bell); answer(ann, bell)"
    );
}

#[test]
fn a_character_who_comes_back_takes_up_their_plan() {
    let episode = play(ERRANDS, &[set(1.0, "ann.place = none"), set(20.0, "ann.place = yard")]);
    assert_eq!(
        (episode.story().as_str(), episode.route("ann")),
        ("cancelled sweep(ann); sweep(ann)", vec!["none", "yard"])
    );
}

#[test]
fn two_who_want_one_prop_do_not_both_get_it() {
    let own_take = r#"<action name="take" roles="me:character it:prop" at="it" takes="3s" when="it.holder == none" effect="it.holder = me"/>"#;
    for take in ["", own_take] {
        let scenario = scenario(&format!(
            r#"<place name="hall"/><prop name="cake" in="hall" at="0 0"/>{take}
            <character name="ann" in="hall" at="2 0" plan="grab(me)"/><character name="bo" in="hall" at="-2 0" plan="grab(me)"/>
            <plan name="grab" roles="me:character"><do action="take(me, cake)"/></plan>"#
        ));
        let stories: BTreeSet<String> =
            (1..30).map(|seed| play_seed(&scenario, seed, &[]).story()).collect();
        assert_eq!(
            Vec::from_iter(stories),
            ["take(ann, cake); failed take(bo, cake)", "take(bo, cake); failed take(ann, cake)"]
        );
    }
}

fn shop(serve: &str) -> String {
    format!(
        r#"<place name="shop" size="20 20"/>
        <action name="count" roles="me:character" takes="10s" {serve}/>
        <action name="ask" roles="me:character other:character" at="other" takes="4s"/>
        <plan name="work" roles="me:character"><do action="count(me)"/></plan>
        <plan name="buy" roles="me:character"><do action="ask(me, clerk)"/></plan>
        <character name="clerk" in="shop" at="0 0" plan="work(me)"/>
        <character name="far" in="shop" at="5 0" plan="buy(me)"/>
        <character name="near" in="shop" at="0 3" plan="buy(me)"/>
        <character name="middling" in="shop" at="-4 0" plan="buy(me)"/>"#
    )
}

#[test]
fn someone_who_is_wanted_breaks_off_and_callers_wait_in_turn() {
    assert_eq!(
        play(&shop(""), &[]).story(),
        "cancelled count(clerk); ask(near, clerk); ask(middling, clerk); ask(far, clerk); count(clerk)"
    );
}

#[test]
fn an_action_can_forbid_breaking_off() {
    assert_eq!(
        play(&shop(r#"interruptible="false""#), &[]).story(),
        "count(clerk); ask(near, clerk); ask(middling, clerk); ask(far, clerk)"
    );
}

#[test]
fn the_player_outranks_everyone() {
    let episode = play(
        &(shop(r#"interruptible="false""#) + "<player/>"),
        &[attempt(1.0, "ask(player, clerk)")],
    );
    assert!(
        episode.story().starts_with("cancelled count(clerk); ask(player, clerk); ask(near, clerk)"),
        "{}",
        episode.story()
    );
}

#[test]
fn a_ring_of_characters_who_each_want_the_next_never_deadlocks() {
    let cast = [("a", "b"), ("b", "c"), ("c", "a")]
        .map(|(me, next)| format!(r#"<character name="{me}" plan="call(me, {next})"/>"#))
        .concat();
    let scenario = scenario(&format!(
        r#"{cast}<action name="phone" roles="me:character other:character" interruptible="false"><line by="other">Yes?</line></action>
        <plan name="call" roles="me:character other:character"><do action="phone(me, other)"/></plan>"#
    ));
    for seed in 1..20 {
        let mut times: Vec<f64> = ["phone(a, b)", "phone(b, c)", "phone(c, a)"]
            .map(|act| play_seed(&scenario, seed, &[]).time(act))
            .into();
        times.sort_by(f64::total_cmp);
        assert_eq!(times, [2.0, 4.0, 6.0]);
    }
}

#[test]
fn a_role_that_is_only_mentioned_is_not_claimed() {
    let body = r#"<action name="nap" roles="me:character" takes="9s"/><action name="mock" roles="me:character other:character"><line by="me" to="other">Look at [other].</line></action>
        <plan name="rest" roles="me:character"><do action="nap(me)"/></plan><plan name="tease" roles="me:character"><wait for="1s"/><do action="mock(me, bo)"/></plan>
        <character name="ann" plan="tease(me)"/><character name="bo" plan="rest(me)"/>"#;
    assert_eq!(play(body, &[]).story(), "mock(ann, bo); nap(bo)");
}

#[test]
fn a_mark_has_room_for_so_many() {
    let body = r#"<place name="den"/><mark name="sofa" in="den" at="0 0" facing="90" room="2"/><character name="guest" count="3" in="den" plan="rest(me)"/>
        <action name="sit" roles="me:character" at="sofa" takes="10s"/><plan name="rest" roles="me:character"><do action="sit(me)"/></plan>"#;
    let episode = play(body, &[]);
    let time = |kind, index| episode.of_type(kind).nth(index).unwrap()["t"].as_f64().unwrap();
    assert!(time("started", 1) < 4.0 && time("started", 2) == time("done", 0));
    assert_near(episode.story.pose("guest_1").unwrap().facing[1], 1.0, 1e-9);
}

#[test]
fn acts_on_different_channels_overlap() {
    let body = ERRANDS
        .replace(r#"at="broom""#, r#"at="broom" channels="hands""#)
        .replace(r#"it:prop" takes="1s""#, r#"it:prop" takes="1s" channels="voice""#);
    assert_eq!(
        play(&body, &[attempt(1.0, "ring(player, bell)")]).story(),
        "ring(player, bell); answer(ann, bell); sweep(ann)"
    );
}

#[test]
fn a_player_in_the_cast_walks_does_one_act_at_a_time_and_then_returns_to_their_plan() {
    let body = ERRANDS.replace("<player/>", r#"<player is="ann" may="take drop"/>"#);
    let episode =
        play(&body, &[attempt(1.0, "take(player, bell)"), attempt(1.0, "drop(ann, bell)")]);
    assert_eq!(
        episode.story(),
        "cancelled sweep(ann); take(ann, bell); drop(ann, bell); sweep(ann)"
    );
}

#[test]
fn a_reaction_waits_for_a_busy_character_unless_it_would_come_too_late() {
    let busy = ERRANDS.replace(r#"at="broom""#, r#"at="broom" interruptible="false""#);
    for (within, expected) in [
        ("", "; answer(ann, bell)"),
        (r#"within="9s""#, "; answer(ann, bell)"),
        (r#"within="1s""#, ""),
    ] {
        let episode = play(
            &busy.replace("<reaction ", &format!("<reaction {within} ")),
            &[attempt(1.0, "ring(player, bell)")],
        );
        assert_eq!(episode.story(), format!("ring(player, bell); sweep(ann){expected}"));
    }
}

#[test]
fn an_act_on_a_prop_is_cancelled_when_its_holder_carries_it_off() {
    let body = r#"<place name="a"/><place name="b"/><way between="a b"/><prop name="map" in="bo"/>
        <action name="study" roles="me:character" at="map" takes="9s"/><plan name="pore" roles="me:character"><do action="study(me)"/></plan>
        <plan name="leave" roles="me:character"><wait for="4s"/><do action="go(me, b)"/></plan>
        <character name="ann" in="a" plan="pore(me)"/><character name="bo" in="a" plan="leave(me)"/>"#;
    let followed = play(body, &[]);
    assert_eq!(
        (followed.story().as_str(), followed.route("ann")),
        ("cancelled study(ann); go(bo, b); study(ann)", vec!["b"])
    );
    let gone = play(body, &[set(3.0, "bo.place = none")]);
    assert_eq!(gone.story(), "cancelled study(ann); failed study(ann)");
    gone.assert_finally("count(p in prop) == 0");
}

#[test]
fn a_player_who_is_out_of_play_fails_to_act() {
    let body = ERRANDS.replace("<player/>", r#"<player is="ann"/>"#);
    let episode = play(&body, &[set(0.0, "ann.place = none"), attempt(1.0, "take(player, bell)")]);
    assert_eq!(episode.story(), "failed take(ann, bell)");
}
