//! The library, as a game uses it.

use crate::support::*;
use greenroom::{Answer, Input, Outputs, Scenario, Story};

#[test]
fn a_bad_input_is_reported_and_changes_nothing() {
    let dinner = Scenario::stock("dinner").unwrap();
    let cases = [
        (Input::attempt("take(player, dairy)"), "did you mean \"diary\"?"),
        (Input::attempt("read(player, diary)"), "may not"),
        (Input::attempt("take(theo, diary)"), "only act as themself"),
        (Input::attempt("take(player, theo)"), "needs a prop"),
        (Input::attempt("advise(player, mara.loves)"), "comes to none"),
        (Input::set("theo.has_date = true; theo.bold = 7"), "from 0 to 1"),
        (Input::set(""), "expected a value"),
        (Input::spawn("jo", "theo", "hall"), "already"),
        (Input::spawn("a b", "theo", "hall"), "cannot be a name"),
        (Input::spawn("twin", "hall", "hall"), "needs a character"),
    ];
    for (input, why) in cases {
        let (mut story, mut out) = (Story::new(&dinner, 1), Outputs::new());
        story.advance(600.0, &[input], &mut out).unwrap();
        assert_mentions(&out.rejections()[0].to_string(), &[why]);
        assert_eq!(out.entries(&story).len(), play_seed(&dinner, 1, &[]).entries.len());
    }
}

#[test]
fn the_game_can_bring_in_a_character_who_then_plans_is_seen_and_is_picked() {
    let body = r#"<place name="bar"/><kind name="guest" is="character"/><property name="thirsty"/>
        <character name="regular" kind="guest" in="none" plan="drink(me)" set="thirsty = true"/><character name="host" in="bar" plan="welcome(me)"/>
        <action name="sip" roles="me:character" takes="9s" when="me.thirsty"/><action name="greet" roles="me:character other:character" at="other"/>
        <plan name="drink" roles="me:character"><do action="sip(me)"/></plan><plan name="welcome" roles="me:character"><do action="greet(me, g)" pick="g:guest"/></plan>"#;
    let scenario = scenario(body);
    let episode = play_seed(&scenario, 1, &[(5.0, Input::spawn("Zed", "regular", "bar"))]);
    assert!(episode.story().ends_with("greet(host, Zed); sip(Zed)"), "{}", episode.story());
    episode.assert_finally("count(g in guest) == 1 and believes(host, zed.place) == bar");
    assert!(Story::new(&scenario, 1).ask("zed.place").is_err());
}

#[test]
fn the_game_can_ask_for_a_value_of_any_type() {
    let story = play(r#"<property name="sky" of="world" type="blue grey"/><given effect="world.sky = grey"/><prop name="Hat"/>"#, &[]).story;
    let answers = ["world.sky", "hat", "hat.holder", "now / 2", "now over 99"]
        .map(|question| story.ask(question).unwrap());
    assert_eq!(
        answers,
        [
            Answer::Name("grey".into()),
            Answer::Name("Hat".into()),
            Answer::Nothing,
            Answer::Number(30.0),
            Answer::Flag(false)
        ]
    );
}

#[test]
fn asking_for_a_belief_that_is_not_kept_is_an_error_and_not_a_stale_answer() {
    let story = play_seed(&Scenario::stock("dinner").unwrap(), 1, &[]).story;
    assert_eq!(story.ask("believes(theo, jo.place)").unwrap(), Answer::Name("hall".into()));
    assert_mentions(
        &story.ask("believes(mara, theo.place)").unwrap_err().to_string(),
        &["what mara believes of theo.place is not kept"],
    );
}

#[test]
fn a_clone_goes_its_own_way() {
    let (mut story, mut out) = (Story::new(&Scenario::stock("dinner").unwrap(), 1), Outputs::new());
    story.advance(1.0, &[], &mut out).unwrap();
    let mut what_if = story.clone();
    what_if.advance(600.0, &[Input::set("nina.jealous = 1")], &mut out).unwrap();
    story.advance(600.0, &[], &mut out).unwrap();
    assert_eq!((story.ending(), what_if.ending()), (Some("date"), Some("turned_down")));
}

#[test]
fn stories_and_scenarios_can_go_to_other_threads() {
    let story = Story::new(&Scenario::stock("dinner").unwrap(), 1);
    let time = std::thread::scope(|scope| scope.spawn(|| story.time()).join().unwrap());
    assert_eq!(std::thread::spawn(move || story.time()).join().unwrap(), time);
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let xml = r#"<scenario format="1" length="2h">
        <place name="a"/><place name="b"/><place name="c"/><way between="a b" see-through="true"/><way between="b c"/><prop name="urn" in="b"/>
        <mood name="bored" fades="30s"/><property name="cups" type="number"/><character name="guest" count="12" in="a" plan="mingle(me)"/>
        <action name="pour" roles="me:character" at="urn" takes="1s..2s" effect="me.cups += 1"><line>{Glug.|Drip.}</line></action>
        <action name="chat" roles="me:character other:character" at="other"><line by="me">Hello.</line><line by="other">{Hi.|Oh.|Hm.}</line></action>
        <action name="yawn" roles="me:character" takes="1s"/>
        <reaction name="drift_off" on="chat(_, me)" effect="me.bored += 0.6" do="yawn(me)"/>
        <plan name="move" roles="me:character" search="full"><do action="go(me, p)" pick="p:place" when="p != me.place"/></plan>
        <plan name="mingle" roles="me:character"><repeat><call plan="move(me)"/>
          <any><do action="pour(me)" cost="1 - me.bored"/><do action="chat(me, x)" pick="x:character" when="x != me" cost="0.7" done="me.bored over 0.9"/></any>
        </repeat></plan></scenario>"#;
    let (mut story, mut out) = (Story::new(&Scenario::parse(xml).unwrap(), 1), Outputs::new());
    let mut minutes = |minutes: u32| {
        let mut entries = 0;
        let counted = allocation_counter::measure(|| {
            for _ in 0..minutes * 60 * 30 {
                story.step(&[], &mut out).unwrap();
                entries += out.entries(&story).len();
            }
        });
        (counted.count_total, entries)
    };
    assert!(minutes(60).0 > 0, "warming up allocates, so the counter works");
    let (allocations, entries) = minutes(5);
    assert!(allocations == 0 && entries > 1_000, "{allocations} allocations for {entries} entries");
}

#[test]
fn the_game_can_pose_hold_and_report_and_its_recording_replays() {
    let scenario = scenario(
        r#"<place name="hall" at="0 0" size="10 4"/><place name="yard" at="10 0" size="10 4"/><way between="hall yard"/>
        <prop name="trunk" in="hall" at="1 0"/><place name="dark"/><way between="trunk dark"/>
        <character name="pat" in="hall"/><character name="ann" in="hall" plan="p(me)"/><character name="cy" in="dark"/><player is="pat" may="go"/>
        <action name="nod" roles="me:character" takes="1s"/><plan name="p" roles="me:character"><do action="nod(me)"/></plan>"#,
    );
    let (mut story, mut out) = (Story::new(&scenario, 1), Outputs::new());
    let mut recording = story.begin_recording().unwrap();
    let before = story.pose("cy").unwrap().position[0];
    let inputs = [
        Input::hold("ann"),
        Input::pose("player", [9.0, 1.0, 0.0], Some([0.0, 1.0, 0.0])),
        Input::pose("trunk", [-3.0, 0.0, 0.0], None),
        Input::pose("pat", [f64::NAN, 0.0, 0.0], None),
        Input::happened("nod(cy)"),
    ];
    story.advance(5.0, &inputs, &mut out).unwrap();
    recording += &out.recording(&story);
    let done = out.entries(&story).filter(|it| it.kind() == "done");
    let done =
        Vec::from_iter(done.map(|it| format!("{} {}", it.act().unwrap(), it.place().unwrap())));
    assert_eq!(done, ["go(pat, yard) yard", "nod(cy) dark"]);
    assert_eq!(
        (out.rejections().len(), story.pose("player").unwrap().position),
        (1, [9.0, 1.0, 0.0])
    );
    assert_near(story.pose("cy").unwrap().position[0], before - 4.0, 1e-9);

    story.advance(0.5, &[Input::release("ann")], &mut out).unwrap();
    recording += &out.recording(&story);
    assert!(out.entries(&story).any(|it| it.act() == Some("nod(ann)")));
    let mut replay = greenroom::Replay::open(recording.as_bytes()).unwrap();
    while !replay.story().is_over() {
        replay.advance(&mut out).unwrap();
    }
    assert_eq!(replay.departure(), None);
}

#[test]
fn after_a_load_the_cues_in_flight_can_be_had_again() {
    let (mut story, mut out) = (Story::new(&Scenario::stock("dinner").unwrap(), 1), Outputs::new());
    story.advance(0.5, &[], &mut out).unwrap();
    let is_a_walk =
        |cue: &greenroom::Cue| matches!(cue.direction, greenroom::Direction::Walk { .. });
    let walks = Vec::from_iter(out.cues(&story).filter(is_a_walk).map(|it| it.id));
    let loaded = reloaded(&story);
    loaded.repeat_cues(&mut out);
    assert!(!walks.is_empty() && out.cues(&loaded).filter(is_a_walk).map(|it| it.id).eq(walks));
}

#[test]
fn errors_say_what_sort_they_are_and_everything_can_go_to_another_thread() {
    use greenroom::{Error, ErrorKind, Replay, Screenplay};
    fn is_shareable<T: Send + Sync + std::fmt::Debug>() {}
    is_shareable::<(Scenario, Story, Input, Outputs, Error, Replay, Screenplay)>();
    let dinner = Scenario::stock("dinner").unwrap();
    let errors = [
        Scenario::parse("<plase/>").err(),
        Story::load(&dinner, "{}").err(),
        Replay::open(b"{}").err(),
        Story::new(&dinner, 1).ask("nobody").err(),
    ];
    let kinds =
        [ErrorKind::BadScenario, ErrorKind::BadSave, ErrorKind::BadSave, ErrorKind::BadInput];
    assert_eq!(errors.map(|it| it.unwrap().kind()), kinds);
}
