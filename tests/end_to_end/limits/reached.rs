//! The limits after which a story goes on: reaching one is in the journal, fails a test, and is a fault in a rehearsal.

use crate::{command::Folder, support::*};
use greenroom::{Scenario, Story};

const NOD: &str = r#"<action name="nod" roles="me:character" takes="1s"/>"#;

fn limits(episode: &Episode) -> Vec<&str> {
    episode.of_type("limit").filter_map(|it| it["limit"].as_str()).collect()
}

fn numbered(count: usize, text: &str) -> String {
    let one = |at: usize| text.replace('#', &at.to_string()).replace('@', &(at + 1).to_string());
    (0..count).map(one).collect()
}

/// Ann must count to `goal`, by a full search.
fn counting(goal: u32) -> String {
    format!(
        r#"<property name="n" type="number"/><action name="count" roles="me:character" takes="10ms" effect="me.n += 1"/>
        <character name="ann" plan="p(me)"/><plan name="p" roles="me:character" search="full">
        <all done="me.n at least {goal}"><do action="count(me)" cost="1"/><call plan="p(me)"/></all></plan>"#
    )
}

/// So many nod at once, and Ann tuts at each.
fn tutting(crowd: u32) -> String {
    format!(
        r#"{NOD}<character name="ann"/><character name="mob" count="{crowd}" plan="p(me)"/><plan name="p" roles="me:character"><do action="nod(me)"/></plan>
        <action name="tut" roles="me:character at:character" takes="100ms"/><reaction for="ann" on="nod(?x)" do="tut(me, x)"/>"#
    )
}

/// Ann looks for Bo, who is at the end of so many rooms.
fn hunting(rooms: usize) -> String {
    let corridor = numbered(rooms, r#"<place name="p#" size="0.2 0.2"/><way between="p# p@"/>"#);
    format!(
        r#"{corridor}<place name="p{rooms}" size="1 1"/><character name="ann" in="p0" speed="9" plan="p(me)"/><character name="bo" in="p{rooms}"/>
        <given effect="believes(ann, bo.place) = unknown"/><action name="hug" roles="me:character it:character" at="it"/>
        <plan name="p" roles="me:character"><do action="hug(me, bo)"/></plan>"#
    )
}

/// The director can add one to a number for ever, and has this goal.
fn saving_up(goal: &str) -> String {
    format!(
        r#"<property name="coins" of="world" type="number"/><property name="lucky" of="world"/><character name="ann"/>
        <event name="earn" roles="me:character" effect="world.coins += 1"><wait for="100ms"/></event><director><goal when="{goal}"/></director>"#
    )
}

/// Ann sets out to burn the will. So many maids who cannot head her off are nearer than the one who can.
fn heading_off(maids: u32) -> String {
    format!(
        r#"<place name="hall" at="0 0"/><place name="study" at="6 0"/><place name="yard" at="-6 0"/><way between="hall study"/><way between="hall yard"/>
        <kind name="maid" is="character"/><property name="burnt" of="prop"/><property name="spry" of="maid"/><prop name="will" in="study"/>
        <character name="ann" in="hall"/><character name="bo" in="yard"/><player is="ann" may="burn"/>
        <character name="idler" kind="maid" count="{maids}" in="hall"/><character name="effie" kind="maid" in="yard" at="-8.5 0" set="spry = true"/>
        <action name="burn" roles="me:character it:prop" at="it" takes="9s" effect="it.burnt = true"><intercept by="m:maid" action="tea(m, me)"/></action>
        <action name="tea" roles="me:maid to:character" at="to" when="me.spry"/>
        <event name="reading" when="not will.burnt"><line by="bo" for="30s">Ahem.</line></event><director><goal event="reading"/></director>"#
    )
}

fn stretching(metres: &str) -> String {
    format!(
        r#"<place name="hall"/><place name="yard"/><way between="hall yard"/><property name="gap" of="world" type="number"/><given effect="world.gap = {metres}"/>
        <character name="ann" in="hall" plan="p(me)"/><action name="dig" roles="me:character" effect="length(hall, yard) = world.gap"/>
        <plan name="p" roles="me:character"><do action="dig(me)"/></plan>"#
    )
}

#[test]
fn past_a_limit_the_journal_says_so_a_test_fails_and_a_rehearsal_finds_a_fault() {
    let test = r#"<test name="anything" seeds="1"><expect finally="true"/></test>"#;
    for (name, figure, [within, past]) in [
        ("search_recursion", "200 recursive calls", [150, 250].map(counting)),
        ("pending_reactions", "32 reactions waiting", [32, 33].map(tutting)),
        ("pursuit", "100 places", [20, 130].map(hunting)),
        ("counted_values", "64 values", ["world.coins == 50", "world.coins == 80"].map(saving_up)),
        ("way_length", "metres in a way", ["5", "-5"].map(stretching)),
    ] {
        let [within, past] = [within, past].map(|body| body + test);
        assert_eq!(limits(&play_seed(&scenario(&within), 1, &[])), [""; 0], "{name}");
        assert!(scenario(&within).tests().all(|test| test.run([1]).passed()), "{name}");

        let episode = play(&past, &[]);
        assert_eq!(limits(&episode), [name]);
        assert_eq!(episode.entries.last().unwrap()["t"], 60.0, "{name}");
        let folder = Folder::with(&[("scenario.xml", &wrap(&past))]);
        for (command, code) in [("run .", 0), ("test .", 1), ("rehearse . --seeds 1..2", 1)] {
            let (exit, text, _) = folder.type_in(command);
            assert_eq!(exit, code, "{name}: {command}: {text}");
            assert_mentions(
                &text.split_whitespace().collect::<Vec<_>>().join(" "),
                &["reached the limit of", figure],
            );
        }
    }
}

#[test]
fn the_player_is_not_headed_off_in_silence_for_there_being_too_many_to_try() {
    let burn = [attempt(1.0, "burn(ann, will)")];
    let (few, many) = (play(&heading_off(7), &burn), play(&heading_off(8), &burn));
    assert_eq!((few.of_type("intercept").count(), limits(&few)), (1, vec![]));
    assert_eq!((many.of_type("intercept").count(), limits(&many)), (0, vec!["interceptors"]));
}

#[test]
fn a_goal_is_impossible_only_if_no_value_past_those_that_are_counted_would_help() {
    let verdict = |body: &str| {
        let episode = play(body, &[]);
        let no_plan = episode.of_type("no_plan").next().unwrap();
        let (code, _, said) = Folder::with(&[("scenario.xml", &wrap(body))]).type_in("plan .");
        assert!(
            said.contains(no_plan["why"].as_str().unwrap()) && !said.contains("--budget"),
            "{said}"
        );
        (no_plan["impossible"] == true, limits(&episode).len(), code, said)
    };
    let (is_impossible, limits, code, said) = verdict(&saving_up("world.coins at least 80"));
    assert_eq!((is_impossible, limits, code), (false, 1, 3));
    assert_mentions(&said, &["gave up", "64 values", "world.coins"]);
    // The number has nothing to do with it.
    assert!(matches!(
        verdict(&saving_up("world.lucky and world.coins at least 80")),
        (true, 0, 1, _)
    ));
    // It could never get that far.
    let once = saving_up("world.coins at least 80").replace(
        r#"effect="world.coins += 1""#,
        r#"when="not world.lucky" effect="world.coins += 1; world.lucky = true""#,
    );
    assert!(matches!(verdict(&once), (true, 0, 1, _)));
}

#[test]
fn a_larger_budget_is_advised_only_where_it_would_help() {
    let (code, _, said) = Folder::with(&[]).type_in("plan prison --optimal --budget 0");
    assert_eq!(code, 3);
    assert_mentions(&said, &["0 million units of work", "a larger --budget"]);

    let crowd = r#"<property name="keen"/><property name="ok" of="world"/><character name="mob" count="400"/>
        <event name="e" roles="a:character b:character c:character" when="a.keen and b.keen and c.keen" effect="world.ok = true"/>
        <event name="f" roles="a:character" when="world.ok" effect="a.keen = true"/><director salience="1" budget="50000"><goal when="world.ok"/></director>"#;
    let (code, _, said) = Folder::with(&[("scenario.xml", &wrap(crowd))]).type_in("plan .");
    assert!(code == 3 && !said.contains("--budget"), "{said}");
    assert_mentions(&said, &["30000 ways to cast events"]);
    assert_eq!(limits(&play_seed(&scenario(crowd), 1, &[])), ["crowd_casts"]);
}

#[test]
fn a_recursion_that_only_goes_round_in_circles_reaches_no_limit() {
    let body = r#"<property name="up"/><property name="lit" of="world"/><character name="ann" plan="p(me)"/>
        <action name="turn" roles="me:character" takes="1s" effect="me.up = not me.up"/><action name="read" roles="me:character" when="world.lit and me.up"/>
        <plan name="p" roles="me:character" search="full"><any><do action="read(me)" cost="5"/><all><do action="turn(me)"/><call plan="p(me)"/></all></any></plan>"#;
    let episode = play(body, &[set(5.0, "believes(ann, world.lit) = true; world.lit = true")]);
    assert_eq!((episode.story().as_str(), limits(&episode)), ("turn(ann); read(ann)", vec![]));
    assert_mentions(&episode.of_type("stuck").next().unwrap().to_string(), &["world.lit"]);
}

/// Ann has two million ways to find that she can do nothing, unless the world is `ok`. Bo nods after a while.
fn hopeless(search: &str) -> Scenario {
    scenario(&format!(
        r#"{NOD}<property name="ok" of="world"/><prop name="pin" count="1500"/><character name="ann" plan="p(me)"/><character name="bo" plan="q(me)"/>
        <plan name="p" roles="me:character" search="{search}"><any><do action="nod(me)" when="world.ok" cost="0"/>
        <all cost="1" when="not world.ok"><do action="nod(me)" pick="a:prop b:prop" when="a != a"/></all></any></plan>
        <plan name="q" roles="me:character"><wait for="20s"/><do action="nod(me)"/></plan>"#
    ))
}

#[test]
fn a_hopeless_search_leaves_one_character_stuck_until_something_changes_and_the_story_goes_on() {
    for search in ["realtime", "full"] {
        let mut episode = Episode::new(Story::new(&hopeless(search), 1));
        episode.advance(10.0).unwrap();
        episode.story = reloaded(&episode.story);
        let episode = perform(episode, &[set(30.0, "believes(ann, world.ok) = true")]).unwrap();
        assert_eq!(
            (episode.story().as_str(), limits(&episode)),
            ("nod(bo); nod(ann)", vec!["search_nodes"])
        );
        let stuck = Vec::from_iter(episode.of_type("stuck"));
        assert_eq!((stuck.len(), &stuck[0]["who"]), (1, &"ann".into()), "{search}");
        assert_mentions(&stuck[0].to_string(), &["gave up at the limit of 2000000 nodes"]);
    }
}

#[test]
fn a_search_that_outlasts_the_story_is_told_of_by_why_and_a_rehearsal() {
    let body = format!(
        r#"{NOD}<prop name="pin" count="400"/><character name="ann" plan="p(me)"/>
        <plan name="p" roles="me:character" search="full"><do action="nod(me)" pick="a:prop b:prop" when="a != a"/></plan>"#
    );
    let folder = Folder::with(&[(
        "scenario.xml",
        &format!(r#"<scenario format="1" length="2s">{body}</scenario>"#),
    )]);
    assert_mentions(&folder.type_in("why . ann --at 1s").1, &["began at 0:00 is not finished"]);
    assert_mentions(&folder.type_in("rehearse . --seeds 1").1, &["ann stands and thinks"]);
}

#[test]
fn a_random_player_has_every_action_open_however_many_casts_another_has() {
    let body = r#"<character name="ann"/><prop name="pin" count="1200"/><player is="ann" may="poke sing"/>
        <action name="poke" roles="me:character it:prop"/><action name="sing" roles="me:character"/>
        <test name="sings" seeds="1"><player every="1s" does="_"/><expect story="sing(ann)"/></test>"#;
    let scenario = scenario(body);
    assert!(scenario.tests().all(|test| test.run([1]).passed()));
    let choices = Story::new(&scenario, 1).choices();
    assert_eq!((choices.len(), choices[999].act.as_str()), (1000, "sing(ann)"));
}
