//! What the nodes of a plan do.

mod costs;
mod foresight;

use crate::support::*;
use std::collections::BTreeMap;

/// Ann, who follows `nodes`, with the actions `a` to `d`, which take a second, and `flop`, which fails.
fn ann(search: &str, nodes: &str) -> String {
    let actions: String = ["a", "b", "c", "d"]
        .map(|name| format!(r#"<action name="{name}" roles="me:character" takes="1s"/>"#))
        .concat();
    format!(
        r#"<property name="ok"/><property name="n" type="number"/><mood name="sad" fades="40s"/>{actions}
        <action name="flop" roles="me:character" takes="1s" succeeds="me.ok"/>
        <action name="tick" roles="me:character" takes="100ms" effect="me.n += 1"/>
        <action name="fix" roles="me:character" effect="me.ok = true"/>
        <action name="poke" roles="me:character other:character" takes="1s" succeeds="other.ok"/>
        <character name="ann" plan="main(ann)"/>
        <plan name="main" roles="me:character" search="{search}">{nodes}</plan>"#
    )
}

/// The story that both kinds of search tell, without Ann's name.
#[track_caller]
fn both(nodes: &str, more: &str, inputs: &[Timed]) -> String {
    let [realtime, full] = ["realtime", "full"]
        .map(|search| play(&(ann(search, nodes) + more), inputs).story().replace("(ann)", ""));
    assert_eq!(realtime, full);
    full
}

#[test]
fn a_failure_is_played_and_the_next_best_is_taken() {
    let nodes = r#"<any><do action="a(me)" cost="3"/><do action="flop(me)" cost="1"/><do action="b(me)" cost="2"/></any><do action="c(me)"/>"#;
    assert_eq!(both(nodes, "", &[]), "failed flop; b; c");
}

#[test]
fn futility_rolls_up_through_a_branch_that_has_no_cost_of_its_own() {
    let inner = r#"<do action="flop(me)" cost="1"/><do action="a(me)" cost="9"/>"#;
    assert_eq!(
        both(&format!(r#"<any><any>{inner}</any><do action="b(me)" cost="5"/></any>"#), "", &[]),
        "failed flop; b"
    );
    let committed = ann(
        "realtime",
        &format!(r#"<any><any cost="2">{inner}</any><do action="b(me)" cost="5"/></any>"#),
    );
    assert_eq!(play(&committed, &[]).story(), "failed flop(ann); a(ann)");
}

#[test]
fn an_alternative_without_a_cost_is_the_sum_or_the_least_of_its_children() {
    let rivals = |cost| {
        format!(
            r#"<any><all><do action="a(me)" cost="2"/><any><do action="b(me)" cost="2"/><do action="c(me)" cost="7"/></any></all><do action="d(me)" cost="{cost}"/></any>"#
        )
    };
    assert_eq!(both(&rivals("4.5"), "", &[]), "a; b");
    assert_eq!(both(&rivals("3.5"), "", &[]), "d");
}

#[test]
fn a_change_of_mood_moves_only_what_lies_ahead() {
    let nodes = r#"<any><all cost="9 * me.sad"><do action="a(me)"/><any><do action="b(me)" cost="me.sad"/><do action="c(me)" cost="0.5"/></any></all><do action="d(me)" cost="1"/></any>"#;
    assert_eq!(play(&ann("realtime", nodes), &[]).story(), "a(ann); b(ann)");
    assert_eq!(play(&ann("realtime", nodes), &[set(0.5, "ann.sad = 1")]).story(), "a(ann); c(ann)");
    assert_eq!(play(&ann("realtime", nodes), &[set(0.0, "ann.sad = 1")]).story(), "d(ann)");
}

#[test]
fn ties_go_evenly_to_the_dice_with_one_alternative_for_each_thing_picked() {
    for search in ["realtime", "full"] {
        let nodes = r#"<any><do action="a(me)"/><do action="poke(me, x)" pick="x:character" when="x != me"/></any>"#;
        let scenario =
            scenario(&(ann(search, nodes) + r#"<character name="x" count="3" set="ok = true"/>"#));
        let mut counts = BTreeMap::new();
        (0..800).for_each(|seed| {
            *counts.entry(play_seed(&scenario, seed, &[]).story()).or_insert(0) += 1
        });
        assert!(
            counts.len() == 4 && counts.values().all(|count| (150..250).contains(count)),
            "{counts:?}"
        );
    }
}

#[test]
fn each_thing_picked_becomes_futile_by_itself() {
    let nodes = r#"<do action="poke(me, x)" pick="x:character" when="x != me" cost="x.n"/>"#;
    let cast = r#"<character name="bo" set="n = 2"/><character name="cy" set="n = 1"/><character name="di" set="n = 3; ok = true"/><character name="gone" in="none"/>"#;
    assert_eq!(both(nodes, cast, &[]), "failed poke(ann, cy); failed poke(ann, bo); poke(ann, di)");
}

#[test]
fn done_skips_a_node_and_drops_the_act_in_hand() {
    let nodes = r#"<all done="me.ok"><do action="a(me)"/><do action="b(me)"/><do action="c(me)"/></all><do action="d(me)"/>"#;
    assert_eq!(both(nodes, "", &[]), "a; b; c; d");
    assert_eq!(both(nodes, "", &[set(0.0, "ann.ok = true")]), "d");
    assert_eq!(both(nodes, "", &[set(1.5, "ann.ok = true")]), "a; cancelled b; d");
}

#[test]
fn a_watcher_of_time_or_of_a_fading_mood_wakes_at_the_first_tick_that_it_holds() {
    for (until, expected) in [
        ("now at least 7", 7.0),
        ("now over 7", 7.033),
        ("me.sad at most 0.25", 30.0),
        ("now * now over 110.25", 10.533),
        ("2 * me.sad - now / 20 under 0.5", 15.033),
    ] {
        let episode = play(
            &ann("realtime", &format!(r#"<wait until="{until}"/><do action="a(me)"/>"#)),
            &[set(0.0, "ann.sad = 1")],
        );
        assert_eq!(episode.time("started a(ann)"), expected, "{until}");
    }
}

#[test]
fn a_mood_goes_back_to_a_rest_that_is_not_zero_from_either_side() {
    let body = r#"<mood name="glad" rest="0.5" fades="100s"/><character name="up" set="glad = 1"/><character name="down" set="glad = 0"/><character name="level"/>"#;
    play(body, &[]).assert_finally("up.glad == 0.7 and down.glad == 0.3 and level.glad == 0.5");
}

#[test]
fn a_character_with_nothing_to_try_says_so_once_and_acts_unprompted_when_they_can() {
    for search in ["realtime", "full"] {
        let nodes = r#"<any><do action="a(me)" when="me.n over 1 and me.ok"/><do action="b(me)" when="me.n over 9"/></any>"#;
        let episode =
            play(&ann(search, nodes), &[set(3.0, "ann.n = 2"), set(9.0, "ann.ok = true")]);
        let stuck: Vec<_> = episode.of_type("stuck").collect();
        assert_eq!((stuck.len(), &stuck[0]["futile"]), (1, &false.into()));
        assert_mentions(
            stuck[0]["why"].as_str().unwrap(),
            &[r#"a(ann) needs "me.n over 1""#, r#"b(ann) needs "me.n over 9""#],
        );
        assert_eq!(episode.time("started a(ann)"), 9.0);
    }
}

#[test]
fn what_has_been_played_is_not_played_again() {
    let episode = play(
        &ann("realtime", r#"<do action="a(me)"/><do action="b(me)" when="me.ok"/>"#),
        &[set(9.0, "ann.ok = true")],
    );
    assert_eq!(episode.story(), "a(ann); b(ann)");
}

#[test]
fn a_plan_whose_every_branch_is_futile_ends_in_an_entry_that_says_why() {
    for search in ["realtime", "full"] {
        let nodes = r#"<any><do action="flop(me)"/><do action="poke(me, me)"/><wait for="2s" until="me.ok"/></any>"#;
        let episode = play(&ann(search, nodes), &[]);
        let last = &episode.entries[episode.entries.len() - 2];
        assert_eq!(
            (&last["type"], &last["futile"], &last["plan"]),
            (&"stuck".into(), &true.into(), &"main".into())
        );
        let reasons = [
            r#"flop(ann) failed: it could not succeed without "me.ok""#,
            "poke(ann, ann) failed",
            "wait failed: the wait ran out",
        ];
        assert_mentions(last["why"].as_str().unwrap(), &reasons);
    }
}

#[test]
fn retry_lets_futility_lapse_after_a_time_or_on_a_condition() {
    for search in ["realtime", "full"] {
        let timed = play(
            &ann(search, r#"<all retry="10s"><do action="a(me)"/><do action="flop(me)"/></all>"#),
            &[set(20.0, "ann.ok = true")],
        );
        assert_eq!(
            (timed.times("started flop(ann)"), timed.times("a(ann)").len()),
            (vec![1.0, 12.0, 23.0], 1)
        );
        let conditional = play(
            &ann(search, r#"<do action="flop(me)" retry="me.ok"/>"#),
            &[set(20.0, "ann.ok = true")],
        );
        assert_eq!(conditional.times("started flop(ann)"), [0.0, 20.0]);
    }
}

#[test]
fn each_call_of_a_shared_plan_has_its_own_state() {
    let shared = r#"<plan name="try" roles="me:character"><any><do action="flop(me)" cost="1"/><do action="a(me)" cost="2"/></any></plan>"#;
    assert_eq!(
        both(r#"<call plan="try(me)"/><call plan="try(me)"/>"#, shared, &[]),
        "failed flop; a; failed flop; a"
    );
}

#[test]
fn a_plan_may_recurse() {
    let nodes = r#"<any><do action="a(me)" when="me.n at least 150"/><all cost="1"><do action="tick(me)"/><call plan="main(me)"/></all></any>"#;
    assert_eq!(both(nodes, "", &[]), "tick; ".repeat(150) + "a");
}

#[test]
fn a_full_search_does_not_take_a_free_loop_for_ever() {
    let nodes = r#"<any><all><do action="a(me)"/><call plan="main(me)"/></all><do action="b(me)" cost="2 + me.n"/></any>"#;
    assert_eq!(play(&ann("full", nodes), &[]).story(), "b(ann)");
}

#[test]
fn a_repeat_starts_its_child_afresh_and_counts_from_one_each_time_it_is_entered() {
    let nodes = r#"<repeat times="2"><repeat times="3" done="me.n == 1"><do action="tick(me)"/></repeat><do action="tick(me)"/><any><do action="flop(me)"/><do action="a(me)" cost="1"/></any></repeat>"#;
    assert_eq!(
        both(nodes, "", &[]),
        "tick; tick; failed flop; a; tick; tick; tick; tick; failed flop; a"
    );
}

#[test]
fn a_one_leaf_plan_with_an_instant_act_commits_once() {
    assert_eq!(both(r#"<do action="fix(me)"/>"#, "", &[set(5.0, "ann.ok = false")]), "fix");
}

#[test]
fn a_realtime_plan_passes_over_a_full_one_that_has_no_whole_solution() {
    let hopeless = r#"<plan name="whole" roles="me:character" search="full"><do action="a(me)"/><do action="b(me)" when="me.ok"/></plan>"#;
    let body = ann(
        "realtime",
        r#"<any><call plan="whole(me)" cost="1"/><do action="c(me)" cost="2"/></any>"#,
    ) + hopeless;
    assert_eq!(play(&body, &[]).story(), "c(ann)");
    assert_eq!(play(&body, &[set(0.0, "ann.ok = true")]).story(), "a(ann); b(ann)");
}

#[test]
fn shared_subgraphs_and_independent_steps_are_not_searched_exponentially() {
    let level = |n: usize| {
        format!(
            r#"<plan name="p{n}" roles="me:character"><any><all><call plan="p{0}(me)"/><wait for="0s" cost="1 + me.n"/></all><all><call plan="p{0}(me)"/><wait for="0s" cost="2 + me.n"/></all></any></plan>"#,
            n + 1
        )
    };
    let plans = (0..60).map(level).collect::<String>()
        + r#"<plan name="p60" roles="me:character"><do action="a(me)"/></plan>"#;
    assert_eq!(both(r#"<call plan="p0(me)"/>"#, &plans, &[]), "a");
}

#[test]
fn a_long_search_pauses_and_goes_on_at_the_next_tick() {
    let flags = 12;
    let property = |n| {
        format!(
            r#"<property name="f{n}"/><action name="raise{n}" roles="me:character" effect="me.f{n} = true"/>"#
        )
    };
    let choice = |n| format!(r#"<any><do action="raise{n}(me)" cost="1"/><wait for="0s"/></any>"#);
    let all_raised = (0..flags).map(|n| format!("me.f{n}")).collect::<Vec<_>>().join(" and ");
    let nodes = (0..flags).map(choice).collect::<String>()
        + &format!(r#"<do action="a(me)" when="{all_raised}"/>"#);
    let episode = play(&(ann("full", &nodes) + &(0..flags).map(property).collect::<String>()), &[]);
    assert!(episode.time("raise0(ann)") > 0.1);
    let mut saved_meanwhile = Episode::new(greenroom::Story::new(episode.story.scenario(), 1));
    saved_meanwhile.advance(0.07).unwrap();
    saved_meanwhile.story = reloaded(&saved_meanwhile.story);
    assert_eq!(perform(saved_meanwhile, &[]).unwrap().entries, episode.entries);
    assert_eq!(episode.of_type("done").count(), flags + 1);
}

const TWO_PLANS: &str = r#"
    <property name="alarmed"/>
    <action name="dust" roles="me:character" takes="2s"/>
    <action name="sweep" roles="me:character" takes="4s"/>
    <action name="flee" roles="me:character" takes="1s"/>
    <plan name="chores" roles="me:character"><do action="dust(me)"/><do action="sweep(me)"/></plan>
    <plan name="panic" roles="me:character"><do action="flee(me)"/></plan>
    <character name="ann" plan="chores(me)"><pursue plan="panic(me)" when="me.alarmed"/></character>"#;

#[test]
fn a_more_urgent_plan_interrupts_and_the_other_resumes() {
    let episode = play(TWO_PLANS, &[set(3.0, "ann.alarmed = true")]);
    assert_eq!(episode.story(), "dust(ann); cancelled sweep(ann); flee(ann); sweep(ann)");
}

#[test]
fn a_plan_with_a_condition_is_dropped_when_it_lapses_and_begins_again_when_it_returns() {
    let alarms = [
        set(10.0, "ann.alarmed = true"),
        set(10.5, "ann.alarmed = false"),
        set(20.0, "ann.alarmed = true"),
        set(30.0, "ann.alarmed = false"),
        set(40.0, "ann.alarmed = true"),
    ];
    assert_eq!(
        play(TWO_PLANS, &alarms).story(),
        "dust(ann); sweep(ann); cancelled flee(ann); flee(ann); flee(ann)"
    );
}

#[test]
fn an_urgent_plan_waits_for_an_act_that_cannot_be_interrupted() {
    let episode = play(
        &TWO_PLANS.replace(r#"takes="4s""#, r#"takes="4s" interruptible="false""#),
        &[set(3.0, "ann.alarmed = true")],
    );
    assert_eq!(episode.story(), "dust(ann); sweep(ann); flee(ann)");
}

#[test]
fn a_retry_whose_condition_holds_already_comes_once_a_second() {
    let body = ann("realtime", r#"<do action="flop(me)" retry="true"/>"#)
        .replace(r#"takes="1s" succeeds="me.ok""#, r#"succeeds="me.ok""#);
    assert_eq!(
        play(&body, &[]).times("failed flop(ann)"),
        (0..60).map(f64::from).collect::<Vec<_>>()
    );
}

#[test]
fn a_full_search_foresees_closed_doors_and_what_others_will_have_been_told() {
    let body = r#"<place name="a"/><place name="b"/><door name="gate" between="a b" closed="true"/><property name="news" of="world"/>
        <character name="ann" in="a" plan="p(me)"/><character name="bo" in="b"/><given effect="world.news = true; believes(bo, world.news) = false"/>
        <action name="open" roles="me:character" at="gate" effect="gate.closed = false"/>
        <action name="tell" roles="me:character" at="bo" effect="tells(me, bo, world.news)"/>
        <action name="gloat" roles="me:character" at="bo" when="believes(bo, world.news)"/>
        <plan name="p" roles="me:character" search="full">
          <any><wait for="1s"/><do action="open(me)" cost="1"/></any><any><wait for="1s"/><do action="tell(me)" cost="1"/></any><do action="gloat(me)"/>
        </plan>"#;
    assert_eq!(play(body, &[]).story(), "open(ann); tell(ann); gloat(ann)");
}
