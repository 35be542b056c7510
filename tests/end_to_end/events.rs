//! How an event is played: its company, its acts, its groups and its triggers.

use crate::support::{
    Episode, Timed, assert_mentions, attempt, play, refusal, scenario, set, try_play,
};

pub const CAST: &str = r#"<place name="hall" size="12 4"/> <place name="yard"/> <door name="gate" between="hall yard"/>
    <kind name="guard" is="character"/> <property name="awake" of="character"/> <property name="tally" of="world" type="number"/>
    <property name="won" of="world"/> <property name="lit" of="world"/> <player may="poke"/>
    <character name="ann" in="hall" at="-4 0"/> <character name="bo" in="hall" at="4 0"/>
    <character name="gus" kind="guard" in="hall" at="0 1"/> <character name="gil" kind="guard" in="yard"/>
    <action name="bow" roles="me:character" takes="2s"/> <action name="slip" roles="me:character" takes="1s" succeeds="false"/>
    <action name="greet" roles="me:character other:character" at="other" takes="1s"/>
    <action name="poke" roles="me:character other:character" at="other" takes="1s"/>"#;

/// The event `scene` fires at once.
fn scene(attributes: &str, tree: &str, more: &str, inputs: &[Timed]) -> Episode {
    play(
        &format!(
            r#"{CAST}{more}<event name="scene" roles="a:character b:character" trigger="a == ann and b == bo" {attributes}>{tree}</event>"#
        ),
        inputs,
    )
}

#[test]
fn an_event_moves_its_participants_as_one_and_commits_what_it_read_at_its_start() {
    let count = r#"<action name="count" roles="me:character" effect="world.tally += 1"/>"#;
    let tree = r#"<parallel><do action="bow(a)"/><do action="bow(b)"/></parallel><do action="count(b)"/><line by="b" to="a">After you.</line>"#;
    let episode = scene(r#"effect="world.won = world.tally == 0""#, tree, count, &[]);
    assert_eq!(
        (episode.story().as_str(), episode.time("scene(ann, bo)")),
        ("bow(ann); bow(bo); count(bo); scene(ann, bo)", 4.0)
    );
    episode.assert_finally("world.won and world.tally == 1");
}

#[test]
fn a_preempted_character_resumes_their_own_plan() {
    let busy = r#"<character name="cy" in="hall" plan="chores(cy)"/> <action name="sweep" roles="me:character" takes="4s"/>
        <plan name="chores" roles="me:character"><do action="bow(me)"/><do action="sweep(me)"/><do action="bow(me)"/></plan>
        <event name="drill" roles="a:character" trigger="a == cy and now at least 3s"><wait for="5s"/></event>"#;
    let episode = play(&format!("{CAST}{busy}"), &[]);
    assert_eq!(episode.story(), "bow(cy); cancelled sweep(cy); drill(cy); sweep(cy); bow(cy)");
    assert_eq!(episode.time("sweep(cy)"), 12.0);
}

#[test]
fn an_act_that_fails_fails_its_leaf_and_a_failed_event_has_no_effect() {
    let episode = scene(
        r#"effect="world.won = true""#,
        r#"<parallel><do action="slip(a)"/><do action="bow(b)"/></parallel>"#,
        "",
        &[],
    );
    assert_eq!(episode.story(), "failed slip(ann); cancelled bow(bo); failed scene(ann, bo)");
    episode.assert_finally("not world.won");
    assert_eq!(
        scene("", r#"<fallback><do action="slip(a)"/><do action="bow(a)"/></fallback>"#, "", &[])
            .story(),
        "failed slip(ann); bow(ann); scene(ann, bo)"
    );
}

#[test]
fn branches_that_want_one_character_take_turns() {
    let tree = r#"<parallel><do action="bow(a)"/><do action="greet(a, b)"/><do action="greet(b, a)"/></parallel>"#;
    let story = scene("", tree, "", &[]).story();
    assert!(story.ends_with("; scene(ann, bo)"), "{story}");
    assert_eq!(
        ["bow(ann)", "greet(ann, bo)", "greet(bo, ann)"]
            .map(|act| story.split("; ").filter(|own| *own == act).count()),
        [1; 3]
    );
}

#[test]
fn events_nest_and_a_group_acts_side_by_side() {
    let inner = r#"<event name="rouse" roles="a:character" planned="false" when="count(g in near) == 1" effect="for every g in near: g.awake = true">
        <group name="near" of="g:guard" when="g.place == a.place"/> <group name="all" of="g:guard"/> <do action="bow(all)"/> <do action="go(near, yard)"/></event>"#;
    let episode = scene("", r#"<do event="rouse(b)"/>"#, inner, &[]);
    assert_eq!(episode.story(), "bow(gus); bow(gil); go(gus, yard); rouse(bo); scene(ann, bo)");
    assert_eq!((episode.time("bow(gus)"), episode.time("bow(gil)")), (2.0, 2.0));
    episode.assert_finally("gus.awake and not gil.awake");
}

#[test]
fn an_optional_role_is_filled_by_the_nearest_who_fits_or_is_left_out() {
    let body = format!(
        r#"{CAST}<event name="toast" roles="a:character b:guard?" trigger="a == ann and now at least 1s" when="b.awake">
        <line by="a">Cheers.</line><line by="b">Cheers!</line><do action="bow(b)"/></event>"#
    );
    let toast = |effect: &str| play(&body, &[set(0.0, effect)]);
    assert_eq!(toast("gus.awake = true; gil.awake = true").story(), "bow(gus); toast(ann, gus)");
    assert_eq!(toast("gil.awake = true").story(), "bow(gil); toast(ann, gil)");
    assert_eq!(
        (toast("bo.awake = true").story().as_str(), toast("bo.awake = true").lines()),
        ("toast(ann)", vec!["Cheers."])
    );
}

#[test]
fn a_trigger_fires_once_each_time_that_it_comes_true_and_needs_no_cast() {
    let body = format!(
        r#"{CAST}<event name="flash" trigger="world.lit" effect="world.tally += 1"><line>Lightning.</line></event>"#
    );
    let episode = play(
        &body,
        &[
            set(1.0, "world.lit = true"),
            set(10.0, "world.lit = false"),
            set(20.0, "world.lit = true"),
        ],
    );
    assert_eq!((episode.times("flash()"), episode.lines().len()), (vec![3.0, 22.0], 2));
}

#[test]
fn only_a_change_from_outside_stops_an_event() {
    let dim = r#"<given effect="world.lit = true"/><action name="dim" roles="me:character" effect="world.lit = false; bo.place = yard"/>"#;
    let (own, slow) =
        (r#"<do action="dim(a)"/><wait for="4s"/>"#, r#"<do action="bow(a)"/><wait for="2s"/>"#);
    assert_eq!(scene(r#"when="world.lit""#, own, dim, &[]).story(), "dim(ann); scene(ann, bo)");
    let stopped = "cancelled bow(ann); cancelled scene(ann, bo)";
    assert_eq!(
        scene(r#"when="world.lit""#, slow, dim, &[set(1.0, "world.lit = false")]).story(),
        stopped
    );
    assert_eq!(
        scene(r#"effect="world.won = true""#, slow, dim, &[set(1.0, "world.won = true")]).story(),
        stopped
    );
    assert_eq!(scene("", slow, dim, &[set(1.0, "bo.place = none")]).story(), stopped);
    assert_eq!(
        scene("", slow, dim, &[attempt(1.0, "poke(player, ann)")]).story(),
        format!("{stopped}; poke(player, ann); bow(ann); scene(ann, bo)")
    );
}

#[test]
fn events_that_set_each_other_off_in_no_time_are_an_error() {
    let body = format!(
        r#"{CAST}<event name="on" trigger="not world.lit" effect="world.lit = true"/><event name="off" trigger="world.lit" effect="world.lit = false"/>"#
    );
    assert_mentions(
        &try_play(&scenario(&body), 1, &[]).err().unwrap().to_string(),
        &["events set each other off", "()"],
    );
}

#[test]
fn a_mistaken_event_is_refused_with_its_place() {
    for (xml, message) in [
        (r#"<event name="e" roles="a:guard"><do event="e(a)"/></event>"#, "within itself"),
        (r#"<event name="e" roles="a:guard? b:guard"/>"#, "optional ones last"),
        (
            r#"<event name="e" roles="a:guard" compound="true"><do action="bow(a)"/></event>"#,
            "a list of other events",
        ),
        (
            r#"<event name="e" roles="a:guard"/><reaction on="bow" do="e(gus)" for="gus"/>"#,
            "only the director",
        ),
        (r#"<event name="e"><walk to="gate"/></event>"#, "no character to walk"),
        (
            r#"<behavior name="b" roles="me:guard"><do action="bow(me)"/></behavior><action name="c" roles="me:guard" behavior="b"/>"#,
            "only an event can",
        ),
        (r#"<director><goal event="bow(_)"/></director>"#, "only bring about an <event>"),
        ("<director><goal/></director>", "a goal needs"),
    ] {
        assert_mentions(&refusal(&format!("{CAST}{xml}")), &[message, "scenario.xml:"]);
    }
}

#[test]
fn one_whom_their_own_event_takes_off_the_set_can_walk_no_further() {
    for next in [r#"<walk to="b"/>"#, r#"<walk to="yard"/>"#, r#"<do action="greet(me, b)"/>"#] {
        let episode = play(
            &format!(
                r#"{CAST}<action name="vanish" roles="me:character" effect="me.place = none"/>
            <event name="trick" roles="me:character b:character" planned="false" trigger="me == ann and b == bo"><do action="vanish(me)"/><face to="b"/>{next}</event>"#
            ),
            &[],
        );
        assert!(episode.story().ends_with("failed trick(ann, bo)"), "{}", episode.story());
    }
}

#[test]
fn a_triggered_event_that_the_player_breaks_into_starts_over() {
    let body = r#"<place name="hall"/> <place name="yard"/> <way between="hall yard"/> <property name="briefed" of="world"/>
        <character name="ann" in="hall"/> <player is="ann" may="go"/>
        <event name="briefing" planned="false" trigger="not world.briefed" effect="world.briefed = true"><line by="ann" for="10s">Listen.</line></event>"#;
    let episode = play(body, &[crate::support::attempt(2.0, "go(ann, yard)")]);
    assert_eq!(episode.story(), "cancelled briefing(); go(ann, yard); briefing()");
}
