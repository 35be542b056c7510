//! Talk in a large cast: the narrator under the budget, news that is forgotten, and rumours followed by `why`.

use crate::{command::Folder, support::*};
use greenroom::{Input, Outputs, Scenario, Story};
use greenroom_world::Spender;

/// So many people to each room of a ring, who wander, and now and then do something worth repeating.
fn hamlet(rooms: usize, each: usize, scenario: &str, more: &str) -> String {
    let room = |at: usize| {
        let next = (at + 1) % rooms;
        let way = format!(r#"<way between="r{at} r{next}"/>"#);
        let people = (0..each).map(|who| {
            format!(r#"<character name="p{at}_{who}" in="r{at}" plan="live(me)" set="home = r{at}; haunt = r{next}"/>"#)
        });
        format!(
            r#"<place name="r{at}"/>{}{}"#,
            if at != next { &way } else { "" },
            String::from_iter(people)
        )
    };
    format!(
        r#"<scenario format="1" {scenario}><include library="narrative"/> {} {more}
        <property name="home" type="place"/> <property name="haunt" type="place"/> <property name="tipsy"/>
        <fact name="drunk" roles="who:character" is="who.tipsy" interest="1"/>
        <action name="tipple" roles="me:character" interest="1" values="honesty:-0.6" effect="me.tipsy = not me.tipsy"/>
        <plan name="live" roles="me:character"><repeat><wait for="5s..40s"/><any>
          <do action="go(me, me.home)" cost="random(0, 1)"/> <do action="go(me, me.haunt)" cost="random(0, 1)"/>
          <do action="tipple(me)" cost="random(0, 4)"/>
        </any></repeat></plan></scenario>"#,
        String::from_iter((0..rooms).map(room))
    )
}

fn parsed(text: &str) -> Scenario {
    Scenario::parse(text).unwrap()
}

/// Plays so many seconds, and gives what the narrator spent in each tick.
fn spending(story: &mut Story, seconds: u32) -> Vec<u64> {
    let (mut out, ticks) = (Outputs::new(), seconds * story.scenario().ticks_per_second());
    let tick = |_| {
        story.step(&[], &mut out).unwrap();
        story.as_mut().spent(Spender::Narrator)
    };
    (0..ticks).map(tick).collect()
}

fn talk_of(episode: &Episode) -> impl Iterator<Item = &serde_json::Value> {
    let is_talk = |act: &str| !["go(", "tipple("].iter().any(|it| act.starts_with(it));
    episode.of_type("started").filter(move |it| is_talk(it["act"].as_str().unwrap()))
}

/// The stock mutiny, with idle sailors to make up so many.
fn mutiny(cast: usize) -> Scenario {
    let rooms = ["orlop", "cable_tier", "bread_room", "bilge"];
    let sailor =
        |at| format!(r#"<character name="sailor_{at}" in="{}" hearing="0"/>"#, rooms[at % 4]);
    let sailors = String::from_iter((4..cast).map(sailor)) + "<player ";
    let read = |path: &str| {
        let text = std::fs::read_to_string(format!(
            "{}/scenarios/mutiny/{path}",
            env!("CARGO_MANIFEST_DIR")
        ));
        text.ok().map(|it| {
            if path == "world.xml" { it.replace("<player ", &sailors) } else { it }.into()
        })
    };
    Scenario::from_files("scenario.xml", read).unwrap()
}

#[test]
fn a_turn_that_is_paused_goes_on_alike_stepped_or_jumped_and_across_a_save_at_any_tick() {
    let more = r#"<social roam="true" forget="15s"/> <character name="you" in="r0"/> <player is="you"/>
        <goal name="find_company" roles="me:character" done="me.tipsy"><task action="toast(me, other)" pick="other:character" when="other.tipsy"/></goal>
        <action name="toast" roles="me:character other:character" at="other" effect="me.tipsy = true"/>
        <given effect="for every c in character: if c.home == r1 or c == you then knows(c, wants(find_company(c))) = true"/>"#;
    let scenario = parsed(&hamlet(3, 12, r#"length="50s" ticks="5" budget="6""#, more));
    let jumped = play_seed(&scenario, 1, &[]);
    let mut saved = Episode::new(Story::new(&scenario, 1));
    let mut paused = 0;
    while !saved.story.is_over() {
        saved.step(&[]).unwrap();
        let save = saved.story.save().unwrap();
        paused += usize::from(!save.contains(r#""queue":[]"#));
        saved.story = reloaded(&saved.story);
        assert!(saved.story.is_over() || saved.story.save().unwrap() == save);
    }
    assert_eq!(saved.entries, jumped.entries);
    assert!(paused > 50 && talk_of(&jumped).count() > 20, "{paused} {}", jumped.story());
    assert_mentions(&jumped.story(), &["toast(", "inform("]);
}

#[test]
fn with_too_small_a_budget_the_players_place_goes_first_and_nobody_waits_for_ever() {
    let more = r#"<character name="you" in="r5"/> <player is="you"/> 
        <rule name="hail" roles="me:character what:fact" appeal="9" takes="0s" when="doer(what) == me"/> <social attention="100"/>"#;
    let text = hamlet(12, 3, r#"length="3m" ticks="2" budget="1""#, more);
    let episode = play_seed(&parsed(&text.replace(r#"plan="live(me)""#, "")), 1, &[]);
    let count =
        |room: usize| talk_of(&episode).filter(|it| it["place"] == format!("r{room}")).count();
    assert_eq!(talk_of(&episode).next().unwrap()["place"], "r5");
    for room in (0..12).filter(|&it| it != 5) {
        assert!(count(room) > 0 && count(5) > 3 * count(room), "{room}: {}", episode.story());
    }
}

#[test]
fn ten_times_the_town_talks_as_much_for_each_and_costs_no_more_than_twelve_times() {
    let [small, large] = [4, 40].map(|rooms| {
        let scenario = parsed(&hamlet(rooms, 8, r#"length="4m" ticks="10""#, ""));
        let work = spending(&mut Story::new(&scenario, 1), 239);
        assert!(work.iter().all(|&it| it < 200_000));
        (talk_of(&play_seed(&scenario, 1, &[])).count() as f64, work.iter().sum::<u64>())
    });
    assert_near(large.0 / small.0, 10.0, 2.0);
    assert!(small.0 > 100.0 && large.1 < 12 * small.1, "{small:?} {large:?}");
}

#[test]
fn a_turn_costs_no_more_for_all_that_has_been_heard() {
    let deeds = |count: usize| {
        let more = format!(
            r#"<prop name="cup" count="{count}"/> <action name="smash" roles="me:character it:prop" interest="0.1"/>
            <given effect="for every c in character: for every it in prop: knows(c, finished(smash(p0_0, it))) = true"/>"#
        );
        let scenario = parsed(&hamlet(3, 8, r#"length="1m""#, &more));
        spending(&mut Story::new(&scenario, 1), 59).iter().sum::<u64>()
    };
    let (few, many) = (deeds(50), deeds(2_000));
    assert!(few > 0 && many < few * 3 / 2, "{few} {many}");
}

#[test]
fn those_who_have_nothing_to_say_cost_next_to_nothing_until_they_have_cause() {
    for (each, most) in [(2, 0), (12, 100)] {
        let text =
            hamlet(3, each, r#"length="1h" ticks="2""#, "").replace(r#"plan="live(me)""#, "");
        let mut episode = Episode::new(Story::new(&parsed(&text), 1));
        let first: u64 = spending(&mut episode.story, 2).iter().sum();
        spending(&mut episode.story, 300);
        let quiet: u64 = spending(&mut episode.story, 1_000).iter().sum();
        assert!(first > 0 && quiet * 10 <= first * most, "{first} {quiet}");
        episode.step(&[Input::set("knows(p1_0, finished(tipple(p0_0))) = true")]).unwrap();
        episode.advance(2.0).unwrap();
        assert_mentions(&talk_of(&episode).next().unwrap().to_string(), &["inform(p1_0, p1_"]);
    }
}

#[test]
fn a_large_room_holds_several_conversations_and_a_handful_take_turns() {
    for (each, at_once) in [(16, 1), (17, 3), (80, 10)] {
        let more = r#"<rule name="hail" roles="me:character what:fact" appeal="9" takes="5s"/>"#;
        let text = hamlet(1, each, r#"length="4s""#, more).replace(r#"plan="live(me)""#, "");
        assert_eq!(talk_of(&play_seed(&parsed(&text), 1, &[])).count(), at_once);
    }
}

#[test]
fn in_a_large_cast_only_the_threads_of_ones_company_weigh_on_one() {
    let load = |wanting: &str, length: &str| {
        let more = format!(
            r#"<social least="99" threads="4"/> <goal name="dry_out" roles="me:character" done="me.tipsy"/>
            <given effect="for every c in character: if {wanting} then knows(c, wants(dry_out(c))) = true; knows(p0_0, might(dry_out(p0_0))) = true"/>"#
        );
        let text = hamlet(10, 3, length, &more).replace(r#"plan="live(me)""#, "");
        let mut episode = Episode::new(Story::new(&parsed(&text), 1));
        episode.advance(1_800.0).unwrap();
        ratings(&mut episode.story, "p0_0")
            .iter()
            .find(|it| it.act.starts_with("decide"))
            .unwrap()
            .effects[3]
    };
    assert_eq!(load("c.home != r0", r#"length="none""#), 1.0);
    assert_eq!(load("c != p0_0", r#"length="none""#), 0.5);
    assert_eq!(load("c != p0_0", r#"length="1h""#), 0.0);
}

#[test]
fn a_mutiny_of_sixty_still_has_favours_asked_and_offers_the_player_everything() {
    let acts = [
        "decide(wren, seize_ship(wren))",
        "storm_deck(wren)",
        "decide(wren, open_grating(wren))",
        "lever_grating(wren)",
        "decide(wren, obtain(wren, spike))",
    ];
    let play = |seed| {
        let mut episode = Episode::new(Story::new(&mutiny(60), seed));
        for act in acts {
            episode.step(&[Input::attempt(act)]).and_then(|()| episode.advance(20.0)).unwrap();
        }
        episode.advance(600.0).unwrap();
        assert_mentions(&episode.story(), &["delegate(tobin, sailor_"]);
        episode
    };
    // In about one story in four, every sailor who is asked refuses.
    let is_obliging = |it: &Episode| {
        ["accept(sailor_", "decide(sailor_"].iter().all(|act| it.story().contains(act))
    };
    let mut episode = (1..=3).map(play).find(is_obliging).expect("a sailor does a favour");
    // She cannot go and find one whom she has lost track of.
    let mut others = Vec::from_iter((4..60).map(|at| format!("sailor_{at}")));
    others.extend(["obadiah", "tobin", "kess"].map(String::from));
    others.retain(|it| {
        episode.story.ask(&format!("believes(wren, reaches(wren, {it}))")).unwrap()
            == greenroom::Answer::Flag(true)
    });
    assert!(others.len() > 40);
    let story: &mut greenroom_runtime::Story = episode.story.as_mut();
    let (all, is_cut) = story.choices_about(None);
    assert!(is_cut && all.len() == 1_000);
    let mut about = |subject: &str| {
        let (choices, is_cut) = story.choices_about(Some(story.subject(subject).unwrap()));
        (Vec::from_iter(choices.into_iter().map(|it| it.act)), is_cut)
    };
    // There is too much to tell of it, but each rule has its share.
    let (favours, _) = about("obtain(wren, spike)");
    for sailor in others.iter().filter(|it| it.starts_with("sailor")) {
        assert!(
            favours
                .contains(&format!("delegate(wren, {sailor}, hand_over({sailor}, spike, wren))"))
        );
    }
    let (questions, is_cut) = about("covets(sailor_59, rum)");
    assert!(
        !is_cut && questions.iter().filter(|it| it.starts_with("enquire")).count() == others.len()
    );
    assert!(about("sailor_7").0.iter().all(|it| it.contains("sailor_7")));
}

const YARD: &str = r#"<include library="narrative" without="frame deny"/> <place name="yard"/> <place name="loft"/> <way between="yard loft"/>
    <character name="ann" in="yard" plan="once(me)"/> <character name="bo" in="yard"/> <character name="cy" in="loft"/>
    <action name="scrump" roles="me:character" takes="1s" interest="1" secret="true"/> <action name="poach" roles="me:character" takes="1s" interest="1" forget="never"/>
    <action name="swear" roles="me:character" takes="1s" interest="1" forget="40s"/>
    <plan name="once" roles="me:character"><do action="scrump(me)"/><do action="poach(me)"/><do action="swear(me)"/></plan>"#;

#[test]
fn news_is_forgotten_by_everyone_when_the_scenario_says_and_otherwise_never() {
    let known = |social: &str, seconds: f64| {
        let mut episode = Episode::new(Story::new(&scenario(&format!("{YARD}{social}")), 1));
        episode.saves_every = Some(7.0);
        episode.advance(seconds).unwrap();
        [
            "knows(bo, scrump(ann))",
            "knows(ann, scrump(ann))",
            "knows(bo, finished(poach(_)))",
            "knows(bo, finished(swear(ann)))",
        ]
        .map(|it| episode.story.ask(it).unwrap() == greenroom::Answer::Flag(true))
    };
    let forgetful = r#"<social forget="20s"/>"#;
    assert_eq!(known(forgetful, 20.9), [true; 4]);
    assert_eq!(known(forgetful, 21.1), [false, false, true, true]);
    assert_eq!(known(forgetful, 50.0), [false, false, true, false]);
    assert_eq!(known("", 50.0), [true, true, true, false]);
    assert_mentions(&refusal(&format!(r#"{YARD}<social forget="soon"/>"#)), &["\"soon\""]);
    assert_mentions(&refusal(&format!(r#"{YARD}<social attention="0"/>"#)), &["\"0\""]);
}

#[test]
fn news_that_is_being_told_is_not_forgotten_until_it_has_been() {
    let slow = r#"<social forget="5s" roam="true"/> <rule name="dwell_on" roles="me:character to:character what:task" takes="20s" appeal="9"
        when="me == bo and to == cy and matches(what, scrump(_))" effect="tells(me, to, finished(what))"/>"#;
    let episode = play(&format!("{YARD}{slow}"), &[]);
    assert_eq!(episode.times("dwell_on(bo, cy, scrump(ann))").len(), 1);
    episode.assert_finally("not some(c in character: knows(c, scrump(ann)))");
}

#[test]
fn a_town_that_forgets_keeps_its_save_small_however_long_it_runs() {
    let sizes = |social: &str| {
        let more = format!(
            r#"{social} <prop name="cup" in="r0" count="30"/> <action name="smash" roles="me:character it:prop" interest="1"/>"#
        );
        let text = hamlet(3, 8, r#"length="none" ticks="2""#, &more)
            .replace(r#"action="tipple(me)""#, r#"action="smash(me, it)" pick="it:prop""#)
            .replace("random(0, 4)", "random(0, 100)");
        let mut episode = Episode::new(Story::new(&parsed(&text), 1));
        [400.0, 3_600.0].map(|seconds| {
            episode.advance(seconds).unwrap();
            let save: serde_json::Value =
                serde_json::from_str(&episode.story.save().unwrap()).unwrap();
            save["story"]["world"]["knowledge"].to_string().len()
        })
    };
    let ([early, late], [_, hoarded]) = (sizes(r#"<social forget="5m"/>"#), sizes(""));
    assert!(late < 2 * early && hoarded > 4 * late, "{early} {late} {hoarded}");
}

/// Ann sees a theft in the inn and tells Bo in the square, where Cy overhears. Cy blames the wrong man to Di.
const RUMOUR: &str = r#"<place name="inn"/> <place name="square"/> <place name="mill"/> <way between="inn square"/> <way between="square mill"/>
    <character name="fox" in="inn" plan="pinch(me)"/> <character name="ann" in="inn" plan="pass_on(me, bo, fox)"/> <character name="bo" in="square"/>
    <character name="cy" in="square" plan="carry(me)"/> <character name="di" in="mill"/> <prop name="purse" in="inn"/>
    <action name="steal" roles="me:character it:prop" takes="1s" interest="1"/>
    <action name="accuse" roles="me:character to:character thief:character" at="to" takes="1s" effect="tells(me, to, finished(steal(thief, purse)))"/>
    <plan name="pinch" roles="me:character"><do action="steal(me, purse)"/></plan>
    <plan name="carry" roles="me:character"><wait for="20s"/><do action="accuse(me, di, fox)"/><do action="accuse(me, di, bo)"/></plan>
    <plan name="pass_on" roles="me:character to:character thief:character"><wait for="2s"/><do action="accuse(me, to, thief)"/></plan>"#;

#[test]
fn why_follows_a_rumour_back_to_the_one_who_saw_it_or_made_it_up() {
    let text = wrap(RUMOUR);
    let forgetful = text.replace("<prop ", r#"<social forget="45s"/><prop "#);
    let folder = Folder::with(&[("scenario.xml", &text), ("forgetful.xml", &forgetful)]);
    let why = |question: &str| {
        let (code, text, errors) = folder.type_in(&format!("why {question}"));
        assert_eq!((code, errors.as_str()), (0, ""));
        // The times depend on how far each has to walk.
        Vec::from_iter(text.lines().map(|it| it.rsplit("  ").next().unwrap())).join("\n")
    };
    let lie = "How di knows finished(steal(bo, purse)):
in mill, cy, who has made it up, tells di: accuse(cy, di, bo)";
    let truth = "How di knows finished(steal(fox, purse)):
in inn, ann is a witness: steal(fox, purse)
in square, cy overhears ann tell bo: accuse(ann, bo, fox)
in mill, cy tells di: accuse(cy, di, fox)";
    assert_eq!(why("scenario.xml di --knows 'finished(steal(_, _))'"), format!("{lie}\n\n{truth}"));
    assert_eq!(why("scenario.xml di --knows 'steal(fox, _)'"), truth);
    assert_mentions(&why("scenario.xml fox --knows 'steal(fox, _)'"), &["in inn, fox does it"]);
    assert_eq!(
        why("scenario.xml di --knows 'steal(_, _)' --at 10s"),
        "By 0:10, di has not come to know steal(_, _)."
    );
    assert_eq!(
        why("forgetful.xml di --knows 'steal(fox, _)'"),
        truth.replace(
            "knows finished(steal(fox, purse))",
            "knew finished(steal(fox, purse)), and no longer does"
        )
    );

    // A recording that begins from a save has only what the save has of the steps before it.
    folder.type_in("run scenario.xml --for 19s --save early.json");
    folder.type_in("run scenario.xml --load early.json --record late.jsonl");
    assert_mentions(
        &why("late.jsonl di --knows 'steal(fox, _)'"),
        &["ann has it at first hand\ncy has it from ann\nin mill, cy tells di"],
    );
    let (code, _, errors) = folder.type_in("why scenario.xml di --knows 'stael(_, _)'");
    assert!(code == 2 && errors.contains("did you mean \"steal\""), "{errors}");
    assert_mentions(
        &folder.type_in("why dinner nina --knows 'hum(_)'").2,
        &["nobody in this scenario talks"],
    );
}

#[test]
fn the_manuals_rumour_is_what_why_prints() {
    let page = include_str!("../../docs/why.md");
    let command =
        page.lines().find(|it| it.contains("greenroom why") && it.contains("--knows '")).unwrap();
    let (_, text, errors) = Folder::with(&[]).type_in(command.trim_start_matches("greenroom "));
    assert_eq!(Some(&*text), crate::docs::blocks(page, "text").nth(1), "{errors}");
}
