//! Conversations, choices, cuts, the clock and memory.

use crate::support::*;
use greenroom::{Input, Outputs, Story};
use greenroom_play::Session;

const SNUG: &str = r#"<place name="snug"/> <place name="bar"/> <way between="snug bar"/>
    <character name="al" in="snug"/> <character name="bea" in="snug"/> <character name="cal" in="bar"/>
    <character name="dot" in="bar"/> <player is="dot"/> <property name="hush" of="world"/>"#;

fn plot(attributes: &str, body: &str) -> String {
    format!(
        r#"{SNUG} <action name="jog" roles="me:character it:character" at="it" takes="3s"/>
        <event name="plot" planned="false" trigger="times(plot) == 0" {attributes}>
          <interrupted when="world.hush"><line by="al">Hush.</line></interrupted> <resumed><line by="bea">So.</line></resumed> {body}
        </event>"#
    )
}

const THREE_LINES: &str = r#"<line by="al" for="6s">One.</line><line by="bea" for="6s">Two.</line><line by="cal" for="6s">Three.</line>"#;

#[test]
fn a_conversation_gathers_breaks_off_with_a_line_and_goes_on_from_where_it_was() {
    let episode = play(
        &plot(r#"at="snug""#, THREE_LINES),
        &[
            set(12.0, "world.hush = true"),
            set(13.0, "al.place = bar"),
            set(20.0, "world.hush = false"),
        ],
    );
    assert_eq!(episode.lines(), ["One.", "Two.", "Hush.", "So.", "Two.", "Three."]);
    assert_eq!((episode.route("cal"), episode.route("al")), (vec!["snug"], vec!["bar", "snug"]));
    assert_eq!(
        (episode.times("cancelled plot()"), episode.times("started plot()")),
        (vec![12.0], vec![0.0, 20.0])
    );
}

#[test]
fn broken_off_at_any_moment_and_twice_it_says_each_line_in_order_and_ends_once() {
    for tenths in (1..220).step_by(7) {
        let at = f64::from(tenths) / 10.0;
        let hush = |at: f64, is: bool| set(at, &format!("world.hush = {is}"));
        let inputs =
            [hush(at, true), hush(at + 1.0, false), hush(at + 2.0, true), hush(at + 2.5, false)];
        let episode = play(&plot(r#"at="snug""#, THREE_LINES), &inputs);
        let mut lines = episode.lines();
        lines.retain(|line| !["Hush.", "So."].contains(line));
        lines.dedup();
        assert_eq!(
            (lines, episode.times("plot()").len()),
            (vec!["One.", "Two.", "Three."], 1),
            "at {at}"
        );
    }
}

#[test]
fn the_player_breaks_in_and_it_goes_on_within_the_answer_that_was_given() {
    let body = r#"<choice who="bea"><option name="yes" cost="random(0, 1)">
        <line by="bea">Yes.</line><line by="bea" for="20s">Truly.</line></option></choice> <line by="al">Good.</line>"#;
    let episode = play(&plot("", body), &[attempt(3.0, "jog(dot, al)")]);
    assert_eq!(episode.lines(), ["Yes.", "Truly.", "Hush.", "So.", "Truly.", "Good."]);
    assert_eq!(episode.story(), "yes(bea); cancelled plot(); jog(dot, al); plot()");
}

#[test]
fn an_event_that_must_be_seen_waits_at_its_place_or_else_comes_to_the_player() {
    let comings = [
        attempt(10.0, "go(dot, snug)"),
        attempt(22.0, "go(dot, bar)"),
        attempt(30.0, "go(dot, snug)"),
    ];
    let waits = play(&plot(r#"at="snug" seen="true""#, THREE_LINES), &comings);
    assert_eq!(waits.lines(), ["One.", "Two.", "Hush.", "So.", "Two.", "Three."]);
    assert!(waits.time("started plot()") > 10.0);
    let comes = play(&plot(r#"seen="true""#, THREE_LINES), &[]);
    assert!(comes.of_type("line").map(|line| &line["place"]).eq(["bar"; 3].iter()));
}

#[test]
fn plans_and_reactions_belong_to_an_event_for_those_who_are_there() {
    let episode = play(
        &format!(
            r#"{} <character name="near" in="snug"><pursue plan="gawp(me)" during="plot"/></character>
            <character name="far" in="bar"><pursue plan="gawp(me)" during="plot"/></character>
            <action name="stare" roles="me:character" takes="1m"/> <plan name="gawp" roles="me:character"><do action="stare(me)"/></plan>"#,
            plot("", THREE_LINES)
        ),
        &[],
    );
    assert_eq!(episode.story(), "plot(); cancelled stare(near)");
}

fn menu(who: &str, attributes: &str) -> String {
    format!(
        r#"{SNUG} <property name="thirst" type="number"/> <action name="ale" roles="me:character" effect="me.thirst += 1"/>
        <event name="order" planned="false" trigger="now at least 1s">
          <choice who="{who}" {attributes}>
            <option name="ale" label="A pint, [al]" cost="al.thirst"><line when="{who}.thirst == 1">Poured.</line></option>
            <option name="gin" when="not world.hush" cost="0.5"/> <option name="nothing" cost="9"/>
          </choice>
        </event>"#
    )
}

#[test]
fn the_player_is_offered_the_open_answers_and_the_offer_is_cancelled_once() {
    let episode =
        play(&menu("dot", r#"timeout="5s" default="nothing""#), &[attempt(3.0, "ale(dot)")]);
    assert_eq!((&*episode.story(), episode.lines()), ("ale(dot); order()", vec!["Poured."]));
    assert_mentions(
        &episode.cues[0].2,
        &[
            r#"act: "ale(dot)", text: "A pint, Al""#,
            r#"act: "gin(dot)", text: "Gin""#,
            r#"Some("nothing(dot)")"#,
            "Some(5.0)",
        ],
    );
    assert_eq!(episode.cues.iter().filter(|cue| cue.0 == episode.cues[0].0).count(), 2);
}

#[test]
fn with_no_answer_in_time_the_default_is_taken_or_the_choice_fails() {
    assert_eq!(play(&menu("dot", r#"timeout="5s" default="gin""#), &[]).times("gin(dot)"), [6.0]);
    assert_eq!(play(&menu("dot", r#"timeout="5s""#), &[]).times("failed order()"), [6.0]);
    assert_eq!(play(&menu("dot", ""), &[attempt(50.0, "gin(dot)")]).times("order()"), [50.0]);
}

#[test]
fn an_answer_that_is_not_open_is_refused() {
    let (mut story, mut out) = (Story::new(&scenario(&menu("dot", "")), 1), Outputs::new());
    for (seconds, inputs) in [(2.0, vec![]), (1.0, vec![Input::set("world.hush = true")])] {
        story
            .advance(seconds, &[inputs, vec![Input::attempt("gin(dot)")]].concat(), &mut out)
            .unwrap();
        assert_mentions(&out.rejections()[0].to_string(), &["has not been asked"]);
    }
    let answers: Vec<_> =
        story.choices().into_iter().filter(|it| it.group == "Answer").map(|it| it.text).collect();
    assert_eq!(answers, ["A pint, Al", "Nothing"]);
}

#[test]
fn anyone_else_gives_the_answer_that_costs_least_on_their_beliefs() {
    assert_eq!(play(&menu("cal", ""), &[set(0.5, "al.thirst = 3")]).story(), "ale(cal); order()");
    assert_eq!(play(&menu("al", ""), &[set(0.5, "al.thirst = 3")]).story(), "gin(al); order()");
}

#[test]
fn a_turn_of_play_stops_at_a_question_and_waiting_lets_it_run_out() {
    let mut session = Session::open(
        Story::new(&scenario(&menu("dot", r#"timeout="5s" default="ale""#)), 1).into(),
        &[],
    )
    .unwrap();
    session.wait(Some(20.0)).unwrap();
    assert_eq!((session.story().time(), &*session.choices()[0].act), (1.0, "ale(dot)"));
    session.wait(None).unwrap();
    assert_eq!(
        (session.story().time(), &*session.history().last().unwrap().text),
        (8.0, "Poured.")
    );
}

#[test]
fn a_cut_stops_acts_moves_the_cast_and_puts_on_the_clock() {
    let episode = play(
        &format!(
            r#"{SNUG} <clock starts="22:00" rate="60"/> <mood name="drunk" fades="5m"/> <given effect="al.drunk = 1"/>
            <scene name="night"/> <scene name="morning" clock="07:30" effect="bea.place = bar"><line>Morning.</line></scene>
            <character name="eve" in="snug"><pursue plan="one(me)" during="night"/><pursue plan="other(me)" during="morning"/></character>
            <action name="sing" roles="me:character" takes="1m"/> <action name="groan" roles="me:character"/>
            <plan name="one" roles="me:character"><do action="sing(me)"/></plan> <plan name="other" roles="me:character"><do action="groan(me)"/></plan>
            <action name="pass_out" roles="me:character" effect="world.scene = morning"/> <reaction for="cal" on="pass_out" do="sing(me)"/>"#
        ),
        &[attempt(10.0, "pass_out(dot)")],
    );
    assert_eq!(episode.story(), "pass_out(dot); cancelled sing(eve); groan(eve)");
    let cut = episode.of_type("cut").last().unwrap();
    assert_eq!(
        (cut["day"].as_u64(), cut["clock"].as_str(), episode.lines()),
        (Some(2), Some("07:30"), vec!["Morning."])
    );
    episode.assert_finally("al.drunk == 0 and bea.place == bar and day == 2 and clock == 8:20 and believes(eve, world.scene == morning)");
}

#[test]
fn a_routine_comes_round_each_day_even_through_midnight() {
    let episode = play(
        r#"<clock starts="12:00" rate="3600"/> <action name="sleep" roles="me:character" takes="1m"/>
        <character name="owl"><pursue plan="rest(me)" hours="22:00..06:00"/></character>
        <plan name="rest" roles="me:character"><do action="sleep(me)"/></plan>"#,
        &[],
    );
    assert_eq!(episode.times("started sleep(owl)"), [10.0, 34.0, 58.0]);
    assert_eq!(episode.times("cancelled sleep(owl)"), [18.0, 42.0]);
}

#[test]
fn the_director_gives_a_goal_up_at_its_deadline_and_goes_on_to_the_next() {
    let body = |hours: &str| {
        format!(
            r#"{SNUG} <clock starts="09:00" rate="60"/> <event name="feast" hours="{hours}"><line for="5s">Feast.</line></event>
            <event name="wash_up"><line>Suds.</line></event>
            <director><goal event="feast" by="09:30" missed="world.hush = true"/><goal event="wash_up"/></director>"#
        )
    };
    let late = play(&body("10:00..11:00"), &[]);
    assert_eq!(
        (late.times("started wash_up()"), &late.of_type("missed").next().unwrap()["t"]),
        (vec![30.0], &30.0.into())
    );
    late.assert_finally("world.hush");
    let just = play(&body("09:28..11:00"), &[]);
    assert_eq!((&*just.story(), just.of_type("missed").count()), ("feast(); wash_up()", 0));
}

#[test]
fn a_characters_goal_lapses_at_its_deadline_and_is_not_taken_up_again() {
    let episode = play(
        r#"<include library="narrative"/> <clock starts="09:00" rate="60"/> <character name="ann"/> <property name="late"/>
        <goal name="catch_train" roles="me:character" done="false" importance="1" by="09:20" missed="me.late = true"><task action="run(me)"/></goal>
        <action name="run" roles="me:character"/> <given effect="knows(ann, might(catch_train(ann))) = true"/>"#,
        &[],
    );
    assert!(episode.of_type("missed").map(|it| it["t"].as_f64()).eq([Some(20.0)]));
    assert_eq!(episode.story(), "decide(ann, catch_train(ann)); run(ann)");
    episode.assert_finally("ann.late");
}

#[test]
fn a_gag_that_escalates_is_one_action() {
    let episode = play(
        r#"<character name="bo" plan="dine(me)"/> <plan name="dine" roles="me:character"><repeat times="4"><do action="spill(me)"/></repeat></plan>
        <action name="spill" roles="me:character"><line>{>Soup|Wine|The candle}.</line><line when="times(spill(me)) == 2">Fire!</line></action>"#,
        &[],
    );
    assert_eq!(episode.lines(), ["Soup.", "Wine.", "The candle.", "Fire!", "The candle."]);
    assert_eq!(episode.times("spill(bo)"), [2.0, 4.0, 8.0, 10.0]);
}

#[test]
fn a_plan_wakes_on_what_it_has_seen_and_how_long_ago() {
    let episode = play(
        &format!(
            r#"{SNUG} <action name="knock" roles="me:character" takes="2s"/> <action name="note" roles="me:character" takes="0s"/>
            <character name="near" in="bar" plan="listen(me)"/> <character name="far" in="snug" plan="listen(me)"/>
            <plan name="listen" roles="me:character">
              <wait until="doing(knock(dot))"/><do action="note(me)"/>
              <wait until="times(knock(_)) == 2"/><do action="note(me)"/>
              <wait until="since(knock) at least 10s"/><do action="note(me)"/></plan>"#
        ),
        &[attempt(1.0, "knock(dot)"), attempt(5.0, "knock(dot)")],
    );
    assert_eq!(
        (episode.times("note(near)"), episode.times("note(far)")),
        (vec![1.0, 7.0, 17.0], vec![])
    );
    episode.assert_finally("times(knock(dot)) == 2 and times(knock(al)) == 0 and times(knock(none)) == 0 and times(failed knock) == 0");
    assert_mentions(
        &episode.story.ask("times(note)").unwrap_err().to_string(),
        &["keeps no count"],
    );
}

#[test]
fn what_cannot_be_meant_is_refused() {
    let event = |choice: &str| {
        format!(r#"<character name="a"/><event name="e" roles="me:character">{choice}</event>"#)
    };
    for (body, message) in [
        (event(r#"<choice default="no"><option name="yes"/></choice>"#), "no answer \"no\""),
        (
            event(r#"<choice><option name="yes"/><option name="Yes"/></choice>"#),
            "already has an answer",
        ),
        (event(r#"<choice><option name="e"/></choice>"#), "cannot be an answer"),
        (event("<choice/>"), "is empty"),
        (r#"<event name="e" during="dusk"/>"#.into(), "no scene or event \"dusk\""),
        (r#"<event name="e" hours="9..17"/>"#.into(), "not a time of day"),
        (r#"<event name="e" when="clock over 24:30"/>"#.into(), "not a number"),
        (r#"<scene name="a" when="true"/>"#.into(), "opens in its first scene"),
        (r#"<scene name="a" effect="world.scene = b"/><scene name="b"/>"#.into(), "another cut"),
        (
            r#"<clock starts="9:00"/><director><goal when="false" by="day 1 8:00"/></director>"#
                .into(),
            "later than",
        ),
    ] {
        assert_mentions(&refusal(&body), &[message]);
    }
}
