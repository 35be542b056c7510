//! What characters remember and believe is kept only for those who could ask, and once for those who have it alike.

use crate::support::*;
use greenroom::{Answer, Input, Outputs, Scenario, Story};
use greenroom_world::{Change, Viewpoint};

/// So many who greet each other, judge whom to by `when`, and now and then change rooms.
fn greeters(count: usize, when: &str, more: &str) -> Scenario {
    scenario(&format!(
        r#"<place name="hall" size="9 9"/><place name="yard" size="9 9"/><way between="hall yard"/>
        <character name="c" count="{count}" in="hall" plan="live(me)"/>
        <action name="greet" roles="me:character you:character" takes="1s" background="false"/>
        <plan name="live" roles="me:character"><repeat><wait for="2s..8s"/><any>
          <do pick="you:character" when="you != me and you.place == me.place and {when}" action="greet(me, you)" cost="random(0, 1)"/>
          <do pick="there:place" when="there != me.place" action="go(me, there)" cost="random(0, 20) - 2"/>
          <wait for="1s" cost="2"/></any></repeat></plan>{more}"#
    ))
}

fn number(story: &Story, expression: &str) -> f64 {
    let Answer::Number(number) = story.ask(expression).unwrap() else { panic!("{expression}") };
    number
}

fn heap(story: &Story) -> i64 {
    let (save, mut kept) = (story.save().unwrap(), None);
    allocation_counter::measure(|| kept = Some(Story::load(story.scenario(), &save).unwrap()))
        .bytes_current
}

#[test]
fn each_act_takes_the_same_room_however_many_watch_it() {
    for when in [
        "since(greet(me, you)) over 2m",
        "times(greet(you, _)) under 99",
        "times(greet(you, me.pal)) under 99",
    ] {
        let per_act = [12, 120].map(|count| {
            let scenario = greeters(count, when, r#"<property name="pal" type="character"/>"#);
            let history = |story: &Story| {
                let save: serde_json::Value = story.save().unwrap().parse().unwrap();
                save["story"]["world"]["annals"]["ledgers"].to_string().len() as f64
            };
            let mut episode = Episode::new(Story::new(&scenario, 1));
            episode.advance(40.0).unwrap();
            history(&episode.story) / number(&episode.story, "times(greet)")
        });
        assert!(per_act[1] < 1.4 * per_act[0] && per_act[1] < 60.0, "{when}: {per_act:?}");
    }
}

#[test]
fn what_a_crowd_remembers_together_is_what_each_one_saw() {
    let asks = r#"<test name="t"><expect finally="every(a in character: every(b in character:
        believes(a, times(greet(b, _)) + times(greet(_, b)) + since(greet(b, a)) + times(greet)) at least 0))"/></test>"#;
    let scenario = greeters(14, "true", asks);
    let (mut episode, mut random) = (Episode::new(Story::new(&scenario, 3)), Random::new(1));
    // Each greeting that the game reports is counted here too, for those who are in the room.
    let (mut seen, name) = (vec![[0.0; 14]; 14], |at: usize| format!("c_{}", at + 1));
    episode.step(&Vec::from_iter((0..14).map(|it| Input::hold(name(it))))).unwrap();
    let mut rooms = ["hall"; 14];
    for round in 0..600 {
        let [who, whom] = [0; 2].map(|_| random.below(14));
        if random.one_in(3) {
            rooms[who] = random.pick(&["hall", "yard"]);
            episode.step(&[Input::set(format!("{}.place = {}", name(who), rooms[who]))]).unwrap();
        } else if rooms[who] == rooms[whom] {
            episode
                .step(&[Input::happened(format!("greet({}, {})", name(who), name(whom)))])
                .unwrap();
            (0..14).filter(|&it| rooms[it] == rooms[who]).for_each(|it| seen[it][who] += 1.0);
        }
        if round % 50 == 0 {
            episode.story = reloaded(&episode.story);
        }
    }
    for (witness, counts) in seen.iter().enumerate() {
        let remembered = |pattern: &str| {
            number(&episode.story, &format!("believes({}, times({pattern}))", name(witness)))
        };
        assert_eq!(
            Vec::from_iter((0..14).map(|it| remembered(&format!("greet({}, _)", name(it))))),
            counts
        );
        assert_eq!(remembered("greet"), counts.iter().sum::<f64>());
    }
}

#[test]
fn remembering_more_than_anyone_asks_changes_nothing_and_nor_does_a_save() {
    let asks_all = r#"<test name="t"><expect finally="every(a in character: every(b in character: every(c in character:
        believes(a, times(greet(b, c))) at least 0)))"/></test>"#;
    let when =
        "since(greet(me, you)) over 20s and times(greet(you, _)) at most times(greet(_, me)) + 1";
    let plain = play_seed(&greeters(10, when, ""), 1, &[]);
    let mut broken = Episode::new(Story::new(&greeters(10, when, asks_all), 1));
    broken.saves_every = Some(0.9);
    assert_eq!(perform(broken, &[]).unwrap().entries, plain.entries);
    assert_ne!(play_seed(&greeters(10, "true", ""), 1, &[]).entries, plain.entries);
}

#[test]
fn asking_what_somebody_keeps_no_count_of_is_an_error_and_the_truth_is_always_known() {
    let mut episode =
        Episode::new(Story::new(&greeters(3, "since(greet(me, you)) over 2m", ""), 1));
    episode
        .step(&["greet(c_1, c_2)", "greet(c_1, c_3)", "greet(c_2, c_3)"].map(Input::happened))
        .unwrap();
    let story = &episode.story;
    let answered = [
        "believes(c_1, times(greet(c_1, c_2)))",
        "believes(c_1, times(greet(c_1, _)))",
        "times(started greet(_, c_3))",
    ];
    assert_eq!(answered.map(|it| number(story, it)), [1.0, 2.0, 2.0]);
    for unkept in ["greet(c_2, c_3)", "greet(_, c_3)", "greet", "started greet(c_1, c_2)"] {
        let error = story.ask(&format!("believes(c_1, times({unkept}))")).unwrap_err().to_string();
        assert_mentions(&error, &["what c_1 remembers", "not kept"]);
    }
}

#[test]
fn a_remembered_act_is_news_only_to_the_truth_and_to_those_who_keep_count_of_it() {
    let scenario = greeters(20, "since(greet(me, you)) over 2m", "");
    let mut story = Story::new(&scenario, 1);
    let story: &mut greenroom_runtime::Story = story.as_mut();
    let (model, mut world) = (story.model(), story.world().clone());
    let cast = Vec::from_iter((1..=20).map(|it| story.character(&format!("c_{it}")).unwrap()));
    let action = greenroom_world::ActionId::at(
        model.actions.iter().position(|it| *it.name == *"greet").unwrap(),
    );
    let act = greenroom_world::Act {
        action,
        cast: greenroom_world::Bindings::of(cast[4]).with(1, cast[7]),
    };
    let witnesses = Vec::from_iter(cast.iter().map(|&who| (who, act)));
    world.changes.clear();
    world.record_news(
        model,
        greenroom_world::News::Act {
            phase: greenroom_world::Phase::Done,
            act: &act,
            witnesses: &witnesses,
        },
    );
    let told = world
        .changes
        .iter()
        .map(|it| if let Change::History(whose, _) = it { *whose } else { panic!("{it:?}") });
    assert_eq!(Vec::from_iter(told), [Viewpoint::TRUTH, Viewpoint::of(cast[4])]);
}

#[test]
fn one_who_waits_on_a_count_is_woken_by_it() {
    let body = r#"<place name="hall"/><character name="ann" in="hall"/><character name="bo" in="hall" plan="p(me)"/><player is="ann"/>
        <action name="knock" roles="me:character" takes="1s"/><action name="answer" roles="me:character"/>
        <plan name="p" roles="me:character"><wait until="times(knock) == 2"/><do action="answer(me)"/>
          <wait until="doing(knock(ann))"/><do action="answer(me)"/></plan>
        <ending name="enough" when="times(knock(ann)) == 4"/>"#;
    let episode = play(body, &[1.0, 5.0, 9.0, 13.0].map(|at| attempt(at, "knock(ann)")));
    assert_eq!((episode.times("started answer(bo)"), episode.story.time()), (vec![6.0, 9.0], 14.0));
}

#[test]
fn a_question_that_is_edited_is_answered_from_what_was_kept_or_is_said_to_count_afresh() {
    let mut episode = Episode::new(Story::new(
        &greeters(
            8,
            "times(greet(you, me.pal)) under 99",
            r#"<property name="pal" type="character"/>"#,
        ),
        1,
    ));
    episode.step(&["greet(c_1, c_2)", "greet(c_1, c_3)"].map(Input::happened)).unwrap();
    episode.advance(1.0).unwrap();
    let load = |when| {
        Story::load(
            &greeters(8, when, r#"<property name="pal" type="character"/>"#),
            &episode.story.save().unwrap(),
        )
        .unwrap()
    };
    let (story, misfits) = load("times(greet(you, _)) under 99");
    assert_eq!((number(&story, "believes(c_8, times(greet(c_1, _)))"), misfits), (2.0, vec![]));
    assert_mentions(
        &load("times(started greet(you, _)) under 99").1.concat(),
        &["counts from here on"],
    );
}

#[test]
fn a_save_in_which_every_witness_has_every_act_opens_whole() {
    let scenario = greeters(3, "times(greet(you, _)) under 99", "");
    let mut save: serde_json::Value = Story::new(&scenario, 1).save().unwrap().parse().unwrap();
    let row =
        |who, whom, count| serde_json::json!([who, "done", ["greet", ["c_1", whom]], count, 0]);
    let counts =
        [row("none", "c_2", 3), row("none", "c_3", 4), row("c_3", "c_2", 1), row("c_3", "c_3", 4)];
    save["story"]["world"]["annals"] = serde_json::json!({"counts": counts, "under_way": []});
    let (story, _) = Story::load(
        &scenario,
        &greenroom_runtime::stored::sealed(&save["story"].to_string()).unwrap(),
    )
    .unwrap();
    let asked =
        ["times(greet(c_1, _))", "times(greet(_, c_2))", "believes(c_3, times(greet(c_1, _)))"];
    assert_eq!(asked.map(|it| number(&reloaded(&story), it)), [7.0, 3.0, 5.0]);
}

/// So many, who each have this `set`, and who are then given these beliefs.
fn believers(count: usize, set: &str, givens: &[&str]) -> Scenario {
    let givens = String::from_iter(givens.iter().map(|it| format!(r#"<given effect="{it}"/>"#)));
    scenario(&format!(
        r#"<place name="hall"/><place name="yard"/><kind name="folk" is="character"/><prop name="cup" in="hall"/>
        <property name="rich" type="flag"/><property name="age" type="number"/><relation name="likes" of="character character"/><relation name="kin" of="character character" mutual="true"/>
        <character name="c" kind="folk" count="{count}" in="none" {set}/>
        <given effect="c_2.rich = true; c_5.rich = true; likes(c_1, c_2) = true; likes(c_3, c_1) = true; kin(c_4, c_6) = true"/>{givens}
        <test name="t"><expect finally="every(a in folk: every(b in folk: believes(a, b.rich or b.age over 0 or likes(b, b) or kin(b, b))))"/></test>"#
    ))
}

const IGNORANCE: [&str; 8] = [
    "for every a in folk: for every b in folk: believes(a, b.rich) = unknown",
    "for every a in folk: for every b in folk: if a != c_3 and b != a then believes(a, b.age) = 7",
    "for every b in folk: for every a in folk: if not likes(a, b) and not kin(b, a) then believes(a, b.rich) = true",
    "for every a in folk: for every b in folk: if a.rich or b == c_9 then believes(a, b.age) = 1 + (if a.rich then 1 else 0)",
    "c_7.age = 3; for every a in folk: (believes(a, c_7.age) = c_7.age + 1; for every b in folk: if likes(b, a) then believes(a, b.rich) = true)",
    "for every a in folk: for every b in folk: if b != a then believes(a, kin(b, c_4)) = unknown",
    "for every a in folk: for every b in folk: if b != a then believes(a, c_8.rich) = true",
    "believes(c_1, c_2.age) = 9; believes(c_3, c_2.age) = 9",
];

#[test]
fn beliefs_that_a_cast_is_given_together_are_those_that_each_would_have_been_given() {
    // An effect with dice in it is made for each believer by itself.
    let each = |effect: &str| format!("{effect}; if random(0, 1) over 2 then c_1.rich = true");
    let told = |story: &Story| {
        let about = |a, b| {
            [format!("c_{b}.rich"), format!("c_{b}.age"), format!("kin(c_{b}, c_4)")].map(|it| {
                [format!("believes(c_{a}, {it})"), format!("knows(c_{a}, {it})")]
                    .map(|it| story.ask(&it).unwrap())
            })
        };
        Vec::from_iter(
            (1..=10).flat_map(|a| (1..=10).map(move |b| (a, b))).map(|(a, b)| about(a, b)),
        )
    };
    on_seeds(16, |random| {
        let givens = Vec::from_iter((0..3).map(|_| random.pick(&IGNORANCE)));
        let apart = Vec::from_iter(givens.iter().map(|it| each(&format!("({it})"))));
        let [together, apart] = [givens.clone(), apart.iter().map(String::as_str).collect()]
            .map(|it| Story::new(&believers(40, "", &it), 1));
        assert!(
            told(&together) == told(&apart) && told(&reloaded(&together)) == told(&apart),
            "{givens:?}"
        );
    });
}

#[test]
fn making_everyone_ignorant_costs_no_more_than_the_cast() {
    let own = r#"set="for every b in folk: believes(me, b.rich) = unknown""#;
    for (set, given) in IGNORANCE[..6].iter().map(|it| ("", *it)).chain([(own, IGNORANCE[7])]) {
        let [few, many] = [40, 400].map(|count| {
            let (scenario, mut story) = (believers(count, set, &[given]), None);
            let peak =
                allocation_counter::measure(|| story = Some(Story::new(&scenario, 1))).bytes_max;
            let story = story.unwrap();
            [peak as usize, heap(&story) as usize, story.save().unwrap().len()]
        });
        assert!((0..3).all(|it| many[it] < 12 * few[it]), "{given}: {few:?} {many:?}");
    }
}

#[test]
fn a_witness_who_asks_only_what_others_think_of_them_keeps_only_that() {
    let scenario = scenario(
        r#"<place name="hall"/><character name="c" count="3" in="hall" plan="p(me)"/><relation name="likes" of="character character"/>
        <action name="warm_to" roles="me:character you:character" effect="likes(me, you) = true"/>
        <plan name="p" roles="me:character"><wait until="some(you in character: likes(you, me))"/></plan>"#,
    );
    let (mut story, mut out) = (Story::new(&scenario, 1), Outputs::new());
    story.step(&[Input::happened("warm_to(c_1, c_2)")], &mut out).unwrap();
    assert_eq!(story.ask("believes(c_2, likes(c_1, c_2))").unwrap(), Answer::Flag(true));
    assert_mentions(
        &story.ask("believes(c_3, likes(c_1, c_2))").unwrap_err().to_string(),
        &["not kept"],
    );
}

#[test]
fn a_crowd_that_is_told_nothing_of_a_thing_still_sees_it_if_it_is_there() {
    let scenario = scenario(
        r#"<place name="hall"/><place name="yard"/><character name="c" count="40" in="hall"/><prop name="cup" in="hall"/><prop name="pot" in="yard"/><prop name="pan" in="yard"/>
        <given effect="for every a in character: (believes(a, cup.place) = yard; believes(a, pot.place) = hall; believes(a, pan.place) = unknown)"/>
        <test name="t"><expect finally="every(a in character: believes(a, cup.place == hall) and not knows(a, pot.place) and not knows(a, pan.place))"/></test>"#,
    );
    assert!(scenario.tests().all(|test| test.run([1]).passed()));
}

#[test]
fn a_large_cast_keeps_track_of_a_relation_that_a_task_sets_only_if_someone_could_read_it() {
    let belief = |more: &str| {
        let scenario = scenario(&format!(
            r#"<include library="narrative"/><place name="hall"/><character name="c" count="30" in="hall"/><social for="character"/>
            <relation name="owes" of="character character"/>
            <action name="treat" roles="me:character you:character" interest="1" effect="owes(you, me) = true"/>{more}"#
        ));
        let mut episode = Episode::new(Story::new(&scenario, 1));
        episode.step(&[Input::happened("treat(c_1, c_2)")]).unwrap();
        episode.story.ask("believes(c_3, owes(c_2, c_1))").ok()
    };
    let reader = r#"<character name="ann" in="hall" plan="p(me)"/><plan name="p" roles="me:character"><wait until="owes(c_2, c_1)"/></plan>"#;
    assert_eq!([belief(""), belief(reader)], [None, Some(Answer::Flag(true))]);
}
