//! Things that were spawned, and that the story is then told to forget.

use crate::{
    pools::goals,
    support::*,
    weighing::{STUDY, starved},
};
use greenroom::{Answer, Input, Outputs, Replay, Scenario, Screenplay, Story, Style};

/// An inn whose guests greet, hold grudges, drink, remember, and are sifted, and whose host is directed.
const INN: &str = r#"<include library="patterns"/>
    <place name="hall"/><place name="yard"/><way between="hall yard"/><place name="wings"/>
    <property name="pal" type="character"/><property name="drunk" type="number"/><relation name="owes" of="character character"/><mood name="cross" fades="1m"/>
    <character name="host" in="hall" plan="live(me)"/><character name="regular" count="4" in="hall" plan="live(me)"/>
    <character name="guest" label="the guest" in="none" plan="live(me)"/><character name="pedlar" label="the pedlar" in="none" plan="live(me)" set="drunk = 9"/>
    <prop name="cup" in="hall"/><player is="host"/>
    <action name="greet" roles="me:character you:character" at="you" takes="1s" background="false"
            effect="me.pal = you; owes(you, me) = true; owes(me, you) = true; you.cross = 1"><line>[me] {>greets|hails} [you].</line></action>
    <action name="sip" roles="me:character it:prop" at="it" takes="2s" effect="me.drunk += 1; it.holder = me"/>
    <action name="shrug" roles="me:character you:character" takes="1s"/>
    <reaction on="cancelled greet(me, ?you)" do="shrug(me, you)"/>
    <pattern name="pally" roles="a:character b:character" story="greet(a, b); greet(b, a)"/>
    <event name="toast" roles="a:character b:character" planned="false" trigger="a == regular_1 and a.pal == b and b.drunk over 9"
           effect="a.pal = none"><do action="shrug(a, b)"/></event>
    <plan name="live" roles="me:character"><repeat><wait for="1s..3s"/><any>
      <all pick="you:character" when="you != me and times(greet(you, _)) under 999 and you.drunk under 999" cost="random(0, 1)">
        <do action="greet(me, you)"/><wait for="1s"/></all>
      <do pick="it:prop" when="since(sip(me, it)) over 5s" action="sip(me, it)" cost="random(0, 1)"/>
      <wait for="1s" cost="2"/></any></repeat></plan>"#;

fn inn(length: &str) -> Scenario {
    Scenario::parse(&wrap(INN).replace("length=\"1m\"", &format!("length=\"{length}\""))).unwrap()
}

/// Guests and mugs who come and go under a few names, a second apart, now and then within one tick.
fn comings_and_goings(random: &mut Random, seconds: u32) -> Vec<Timed> {
    let (names, mut is_here, mut inputs) =
        (["ann", "Bo", "cy", "mug", "jug"], [false; 5], Vec::new());
    for second in 1..seconds {
        for _ in 0..random.below(3) {
            let at = random.below(5);
            let like = if at < 3 { random.pick(&["guest", "pedlar"]) } else { "cup" };
            inputs.push((
                second.into(),
                if is_here[at] {
                    Input::forget(names[at])
                } else {
                    Input::spawn(names[at], like, "hall")
                },
            ));
            is_here[at] ^= true;
        }
    }
    inputs
}

#[test]
fn heap_and_save_are_flat_however_many_come_and_go() {
    let (mut story, mut out) = (Story::new(&inn("9h"), 1), Outputs::new());
    let mut visits = |from: u32, to: u32| {
        let heap = allocation_counter::measure(|| {
            for nth in from..to {
                let names = [format!("guest_{nth}"), format!("mug_{nth}")];
                let spawns = [
                    Input::spawn(&names[0], "guest", "hall"),
                    Input::spawn(&names[1], "cup", "hall"),
                ];
                story.advance(5.0, &spawns, &mut out).unwrap();
                story.advance(0.5, &names.map(Input::forget), &mut out).unwrap();
                assert!(out.rejections().is_empty());
            }
        });
        (heap.bytes_current, story.save().unwrap())
    };
    let ((_, early), (grown, late)) = (visits(0, 200), visits(200, 800));
    assert!(
        grown < 8_000 && late.len() < early.len() + 2_000,
        "{grown} {} {}",
        early.len(),
        late.len()
    );
    assert!(!late.contains("guest_7") && !late.contains("mug_"));
}

#[test]
fn one_who_takes_over_a_name_and_an_index_inherits_nothing() {
    let mut episode = Episode::new(Story::new(&inn("1m"), 1));
    episode.step(&[Input::spawn("ann", "pedlar", "hall")]).unwrap();
    let acts = ["greet(ann, host)", "greet(regular_1, ann)", "sip(ann, cup)"];
    episode.step(&[&acts.map(Input::happened)[..], &[Input::hold("ann")]].concat()).unwrap();
    episode.assert_finally("regular_1.pal == ann and cup.holder == ann and ann.cross over 0 and believes(regular_2, times(greet(ann, _))) == 1");
    episode.step(&[Input::forget("ann")]).unwrap();
    assert!(episode.story.ask("ann.place").is_err());
    episode.step(&[Input::spawn("ann", "guest", "wings")]).unwrap();
    episode.step(&[Input::happened("greet(ann, regular_1)")]).unwrap();
    episode.story = reloaded(&episode.story);
    episode.assert_finally(
        "regular_1.pal == none and cup.holder == none and cup.place == none and ann.drunk == 0 and ann.cross == 0
         and not owes(host, ann) and not owes(ann, host) and times(sip(ann, _)) == 0 and times(greet(_, ann)) == 0
         and believes(regular_2, times(greet(ann, _))) == 0 and believes(ann, times(greet(regular_1, _))) == 0
         and not knows(regular_2, ann.drunk)",
    );
    // What others did is still counted, as far as the question does not name the one who is gone.
    episode.assert_finally("times(greet(regular_1, _)) == 1 and times(greet) == 3");
    assert!(!episode.story().contains("pally"), "{}", episode.story());
    episode.advance(9.0).unwrap();
    let is_her_own = |it: &serde_json::Value| it["who"] == "ann" && it["t"].as_f64() > Some(1.0);
    assert!(episode.entries.iter().any(is_her_own), "she is no longer held, and has a plan");
    let story: &mut greenroom_runtime::Story = episode.story.as_mut();
    assert_eq!(story.world().roster().things().len(), story.compiled().roster.things().len() + 1);
}

#[test]
fn the_story_is_the_same_stepped_jumped_and_across_saves_and_never_names_one_who_is_gone() {
    let scenario = inn("40s");
    on_seeds(6, |random| {
        let inputs = comings_and_goings(random, 40);
        let unbroken = play_seed(&scenario, 1, &inputs);
        let [mut stepped, mut broken] = [0; 2].map(|_| Episode::new(Story::new(&scenario, 1)));
        (stepped.stride, broken.saves_every) = (Some(1.0 / 30.0), Some(0.3));
        for other in [stepped, broken].map(|it| perform(it, &inputs).unwrap()) {
            assert_eq!((&other.entries, &other.cues), (&unbroken.entries, &unbroken.cues));
        }
        for entry in &unbroken.entries {
            let (now, text) = (entry["t"].as_f64().unwrap(), entry.to_string());
            let is_gone = |name: &&str| {
                let is_spawn = |it: &Input| {
                    ["guest", "pedlar"].iter().any(|like| *it == Input::spawn(*name, *like, "hall"))
                };
                let last = inputs
                    .iter()
                    .rfind(|(at, it)| *at <= now && (is_spawn(it) || *it == Input::forget(*name)));
                last.is_none_or(|(at, it)| !is_spawn(it) && *at < now)
            };
            assert!(
                ["ann", "Bo", "cy"]
                    .iter()
                    .filter(|it| is_gone(it))
                    .all(|it| !text.contains(&format!("{it})")) && entry["who"] != *it),
                "{text}"
            );
        }
    });
}

#[test]
fn a_screenplay_and_a_recording_call_each_by_their_own_name() {
    let scenario = inn("12s");
    let (mut story, mut out) = (Story::new(&scenario, 1), Outputs::new());
    let (mut screenplay, mut text, mut recording) =
        (Screenplay::new(&story, Style::Plain), String::new(), story.begin_recording().unwrap());
    for inputs in [
        vec![Input::spawn("ann", "guest", "hall"), Input::attempt("greet(host, ann)")],
        vec![Input::forget("ann")],
        vec![Input::spawn("ann", "pedlar", "hall"), Input::attempt("greet(host, ann)")],
        vec![],
    ] {
        story.advance(3.5, &inputs, &mut out).unwrap();
        text += &screenplay.add(&story, &out);
        recording += &out.recording(&story);
    }
    let mut replay = Replay::open(recording.as_bytes()).unwrap();
    for text in [text, replay.recorded_screenplay(Style::Plain)].map(|it| it.to_lowercase()) {
        assert!(text.rfind("the guest").unwrap() < text.find("the pedlar").unwrap(), "{text}");
    }
    while !replay.story().is_over() {
        replay.advance(&mut out).unwrap();
    }
    assert_eq!(replay.departure(), None);
}

#[test]
fn only_what_was_spawned_can_be_forgotten_and_only_once() {
    let (mut story, mut out) = (Story::new(&inn("1m"), 1), Outputs::new());
    let inputs = [
        Input::forget("regular_1"),
        Input::spawn("ann", "guest", "hall"),
        Input::remove("ann"),
        Input::forget("ann"),
        Input::forget("ann"),
    ];
    story.step(&inputs, &mut out).unwrap();
    let [declared, twice] = out.rejections() else { panic!("{:?}", out.rejections()) };
    assert_mentions(&declared.to_string(), &["declares \"regular_1\"", "without \"forget\""]);
    assert_mentions(&twice.to_string(), &["nothing here is called \"ann\""]);
    assert_eq!(story.ask("regular_1.place").unwrap(), Answer::Name("hall".into()));
}

#[test]
fn the_director_plans_again_without_one_who_is_forgotten() {
    let body = r#"<place name="hall"/><place name="yard"/><way between="hall yard" length="20"/><kind name="porter" is="character"/>
        <property name="rung" of="world" type="flag"/><character name="porter" kind="porter"/><prop name="bell" in="yard"/>
        <action name="pull" roles="me:character" at="bell" takes="1s"/>
        <event name="ring" roles="who:porter" effect="world.rung = true"><do action="pull(who)"/></event>
        <director><goal when="world.rung"/></director>"#;
    let spawn = |at, name| (at, Input::spawn(name, "porter", "hall"));
    let episode = play(body, &[spawn(1.0, "ann"), (4.0, Input::forget("ann")), spawn(8.0, "bo")]);
    assert_mentions(&episode.story(), &["cancelled ring(ann)", "pull(bo); ring(bo)"]);
}

#[test]
fn nobody_goes_on_talking_of_one_who_is_forgotten() {
    let body = r#"<include library="narrative"/><place name="hall"/><character name="c_1" in="hall"/><character name="c_2" in="hall"/><character name="guest" in="none"/>
        <action name="sneak" roles="me:character" takes="1s" interest="1"/>"#;
    let mut episode = Episode::new(Story::new(&scenario(body), 1));
    episode
        .step(&[
            Input::spawn("ann", "guest", "hall"),
            Input::happened("sneak(ann)"),
            Input::happened("sneak(c_1)"),
        ])
        .unwrap();
    episode.assert_finally("knows(c_2, finished(sneak(ann))) and knows(ann, finished(sneak(c_1)))");
    episode.step(&[Input::forget("ann")]).unwrap();
    assert!(!reloaded(&episode.story).save().unwrap().contains("\"ann\""));
    episode.step(&[Input::spawn("ann", "guest", "hall")]).unwrap();
    episode.assert_finally("not knows(c_2, finished(sneak(ann))) and not knows(ann, finished(sneak(c_1))) and knows(c_2, finished(sneak(c_1)))");
}

const CRUMB: &str = r#"<kind name="scrap" is="prop"/><prop name="crumb" kind="scrap" in="none"/>"#;

/// Spawns a crumb that nothing needs, and forgets the last tick's.
fn crumbs(tick: u32, first: u32) -> Vec<Input> {
    let spawn = (tick >= first).then(|| Input::spawn(format!("crumb_{tick}"), "crumb", "hall"));
    let forget = (tick > first).then(|| Input::forget(format!("crumb_{}", tick - 1)));
    spawn.into_iter().chain(forget).collect()
}

/// Plays so many ticks with the least budget. They must go the same way with a save after each.
#[track_caller]
fn play_starved(body: &str, ticks: u32, inputs: impl Fn(u32) -> Vec<Input>) -> Episode {
    let scenario = starved(body);
    let [mut unbroken, mut broken] = [0; 2].map(|_| Episode::new(Story::new(&scenario, 1)));
    for tick in 0..ticks {
        unbroken.step(&inputs(tick)).unwrap();
        broken.step(&inputs(tick)).unwrap();
        broken.story = reloaded(&broken.story);
    }
    assert_eq!((&broken.entries, &broken.cues), (&unbroken.entries, &unbroken.cues));
    unbroken
}

/// How long the first attempt waited for its ruling.
fn wait_for_ruling(episode: &Episode) -> f64 {
    let first = |kind| episode.of_type(kind).next().expect(kind)["t"].as_f64().unwrap();
    first("ruling") - first("weighing")
}

#[test]
fn a_ruling_comes_though_something_is_forgotten_in_every_tick() {
    let episode = play_starved(&format!("{STUDY}{CRUMB}"), 450, |tick| {
        let smash = (tick == 240).then(|| Input::attempt("smash(player, candle)"));
        crumbs(tick, 239).into_iter().chain(smash).collect()
    });
    assert_eq!(episode.rulings(), ["accommodation"]);
    assert!(wait_for_ruling(&episode) > 0.05);
}

#[test]
fn a_paused_ruling_does_not_rely_on_what_is_forgotten_nor_on_the_next_at_its_index() {
    let episode = play_starved(STUDY, 450, |tick| match tick {
        0 => vec![Input::set("lamp.broken = true")],
        200 => vec![Input::spawn("torch", "lamp", "study")],
        240 => vec![Input::attempt("smash(player, candle)")],
        241 => vec![Input::forget("torch")],
        242 => vec![Input::spawn("stub", "lamp", "study"), Input::set("stub.broken = true")],
        _ => Vec::new(),
    });
    assert_eq!(episode.rulings(), ["intervention"]);
    assert!(wait_for_ruling(&episode) > 0.05);
}

const PORTERS: &str = r#"<place name="hall"/><kind name="porter" is="character"/>
    <property name="rung" of="porter" type="flag"/><property name="keen" of="porter" type="flag"/>
    <event name="ring" roles="who:porter" effect="who.rung = true"><wait for="3s"/></event>
    <director><pool><goal name="peal" roles="a:porter" if="a.keen" when="a.rung" rest="1s"/></pool></director>"#;

#[test]
fn the_pool_takes_up_goals_though_something_is_forgotten_in_every_tick() {
    let crowd =
        r#"<character name="porter" kind="porter" count="100" in="hall" set="keen = true"/>"#;
    let episode = play_starved(&format!("{PORTERS}{CRUMB}{crowd}"), 450, |tick| crumbs(tick, 0));
    let taken_up = goals(&episode, "taken_up");
    assert!(taken_up.len() >= 2 && taken_up[0].0 > 0.05, "{taken_up:?}");
    assert_eq!(goals(&episode, "dropped"), []);
}

#[test]
fn a_goal_of_the_pool_is_dropped_by_name_and_rests_when_one_of_its_cast_is_forgotten() {
    let body =
        format!(r#"{PORTERS}<character name="porter" kind="porter" in="none" set="keen = true"/>"#);
    // In the first its search is paused, and in the second its event is under way.
    for gone in [1, 61] {
        let episode = play_starved(&body, 150, |tick| match tick {
            0 => vec![Input::spawn("ann", "porter", "hall")],
            _ if tick == gone => vec![Input::forget("ann")],
            _ if tick == gone + 1 => vec![Input::spawn("bo", "porter", "hall")],
            _ => Vec::new(),
        });
        let (dropped, taken_up) = (goals(&episode, "dropped"), goals(&episode, "taken_up"));
        assert_eq!(Vec::from_iter(dropped.iter().map(|it| &*it.1)), ["peal(ann)"]);
        assert_eq!(episode.of_type("dropped").next().unwrap()["why"], "ann has been forgotten");
        assert!(taken_up[1].1 == "peal(bo)" && taken_up[1].0 > dropped[0].0 + 0.99, "{taken_up:?}");
    }
}
