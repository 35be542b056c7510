//! Characters who are inert: on the set, but neither acting nor perceiving. Each story is also played by way of saves.

use crate::{
    command::Folder,
    support::{assert_mentions, attempt, play, set, wrap},
};

const INN: &str = r#"<place name="bar" at="0 0" size="10 4"/> <place name="yard" at="10 0" size="10 4"/> <way between="bar yard"/>
    <property name="alarmed"/> <character name="bram" in="bar" plan="tipple(me)"/> <character name="pat" in="bar"/> <player is="pat"/>
    <action name="drink" roles="me:character" takes="4s"/> <action name="shout" roles="me:character" takes="1s"/>
    <action name="stab" roles="me:character it:character" at="it" effect="it.inert = true"/>
    <action name="frisk" roles="me:character it:character" at="it" takes="1s"/>
    <action name="chat" roles="me:character it:character" at="it"><line by="me">Well?</line><line by="it">Well enough.</line></action>
    <plan name="tipple" roles="me:character" ><repeat><do action="drink(me)"/></repeat></plan>
    <reaction for="bram" on="shout" effect="me.alarmed = true"/>"#;

#[test]
fn one_who_is_inert_stops_at_once_perceives_nothing_and_goes_on_when_revived() {
    let inputs = [
        set(6.0, "bram.inert = true"),
        attempt(8.0, "shout(pat)"),
        set(50.0, "bram.inert = false"),
    ];
    let episode = play(INN, &inputs);
    assert_eq!(episode.times("drink(bram)"), [4.0, 54.0, 58.0]);
    assert_eq!(episode.times("cancelled drink(bram)")[0], 6.0);
    episode.assert_finally("not bram.alarmed and sees(bram, pat)");
    let dead = play(INN, &inputs[..2]);
    dead.assert_finally(
        "bram.place == bar and sees(pat, bram) and not sees(bram, pat) and not hears(bram, pat)",
    );
    dead.assert_finally("count(c in character: true) == 2");
    play(INN, &inputs[1..2]).assert_finally("bram.alarmed");
}

#[test]
fn things_can_be_done_to_a_body_but_not_with_it() {
    let acts = [(1.0, "stab(pat, bram)"), (10.0, "frisk(pat, bram)"), (20.0, "chat(pat, bram)")];
    let mut episode = play(INN, &acts.map(|(at, act)| attempt(at, act)));
    assert_mentions(
        &episode.story(),
        &["stab(pat, bram); frisk(pat, bram); failed chat(pat, bram)"],
    );
    assert_eq!(
        episode.of_type("failed").next().unwrap()["why"],
        "bram is in no state to do anything"
    );
    assert!(episode.lines().is_empty());
    assert!(episode.cues.iter().all(|(_, time, text)| *time < 10.0 || !text.starts_with("bram")));
    episode = crate::support::Episode::new(greenroom::Story::new(episode.story.scenario(), 1));
    episode.step(&[greenroom::Input::set("bram.inert = true")]).unwrap();
    let acts = Vec::from_iter(episode.story.choices().into_iter().map(|it| it.act));
    assert!(acts.contains(&"frisk(pat, bram)".into()) && !acts.contains(&"chat(pat, bram)".into()));
}

#[test]
fn the_inert_cannot_be_told_anything() {
    let body = format!(
        r#"{INN}<property name="code" of="world" type="number"/>
        <action name="confide" roles="me:character it:character" effect="believes(me, world.code) = 7"/>
        <action name="pass_on" roles="me:character it:character" effect="tells(me, it, world.code)"/>"#
    );
    let telling = [attempt(2.0, "confide(pat, bram)"), attempt(4.0, "pass_on(pat, bram)")];
    play(&body, &telling).assert_finally("believes(bram, world.code == 7)");
    let dead = [&[set(1.0, "bram.inert = true")][..], &telling].concat();
    play(&body, &dead).assert_finally("not believes(bram, world.code == 7)");
}

#[test]
fn why_says_that_they_are_inert() {
    let folder = Folder::with(&[("inn.xml", &wrap(INN))]);
    let why =
        |at| folder.type_in(&format!("why inn.xml bram --at {at} --move '9s stab(pat, bram)'")).1;
    assert!(
        why(30).starts_with("bram is inert")
            && why(8).contains("drink(bram)")
            && !why(8).contains("inert")
    );
}

#[test]
fn a_player_who_is_inert_can_do_nothing() {
    let episode = play(INN, &[set(1.0, "pat.inert = true"), attempt(2.0, "shout(pat)")]);
    assert_eq!(episode.times("failed shout(pat)"), [2.0]);
}

#[test]
fn a_body_is_found_by_whoever_comes_in_sight_of_it() {
    let body = format!(
        r#"{INN}<character name="maid" in="yard" plan="rounds(me)"><pursue plan="scream(me)" when="bram.inert" priority="1"/></character>
        <plan name="rounds" roles="me:character"><wait for="20s"/><do action="go(me, bar)"/></plan>
        <plan name="scream" roles="me:character"><do action="shout(me)"/></plan>"#
    );
    let episode = play(&body, &[attempt(1.0, "stab(pat, bram)")]);
    let entered = episode.of_type("moved").find(|it| it["who"] == "maid").unwrap()["t"].as_f64();
    assert!(entered > Some(20.0) && entered == Some(episode.time("started shout(maid)")));
}

const TRIAL: &str = r#"<place name="court"/> <kind name="witness" is="character"/> <property name="fee" of="witness" type="number"/>
    <property name="proved" of="world"/> <property name="shown" of="world"/> <property name="open" of="world"/>
    <character name="ann" kind="witness" in="court" set="fee = 1"/> <character name="bo" kind="witness" in="court" set="fee = 2"/> <character name="judge" in="court"/>
    <action name="miss" roles="me:character"/>
    <action name="shoot" roles="me:character it:witness" effect="it.inert = true"><instead action="miss(me)"/></action> <player may="shoot"/>
    <event name="convene" effect="world.open = true"><wait for="10s"/></event>
    <event name="testify" roles="w:witness" cost="w.fee" when="world.open" effect="world.proved = true"><line by="w">I saw it.</line></event>
    <event name="exhibit" roles="by:character body:witness" when="body.inert and by == judge" effect="world.shown = true"><line by="by">Behold [body].</line></event>"#;

#[test]
fn the_director_recasts_round_the_dead_keeps_its_last_witness_alive_and_can_use_a_body() {
    let story = |goal: &str| format!(r#"{TRIAL}<director><goal when="{goal}"/></director>"#);
    let shots = [attempt(1.0, "shoot(player, ann)"), attempt(2.0, "shoot(player, bo)")];
    let episode = play(&story("world.proved"), &shots);
    assert_eq!(episode.rulings(), ["accommodation", "intervention"]);
    assert_mentions(&episode.story(), &["testify(bo)"]);
    // Here nothing in the scenario can make anyone inert, and only the game does.
    let unarmed = story("world.proved").replace("it.inert = true", "it.fee = 3");
    assert_mentions(&play(&unarmed, &[set(1.0, "ann.inert = true")]).story(), &["testify(bo)"]);
    assert_mentions(&play(&story("world.shown"), &shots[..1]).story(), &["exhibit(judge, ann)"]);
}

#[test]
fn a_writers_own_inert_is_theirs() {
    for (own, effect) in [
        (r#"<property name="inert"/>"#, "bram.inert = true"),
        (
            r#"<property name="gas" type="inert noble"/> <character name="ox" in="bar" set="gas = inert"/>"#,
            "bram.gas = inert",
        ),
    ] {
        let body = INN.replace("it.inert = true", effect) + own;
        assert_eq!(play(&body, &[set(1.0, effect)]).times("drink(bram)").len(), 15);
    }
}
