//! Goals, rules, and who knows what.

use crate::support::*;
use greenroom::{Input, Scenario, Story};
use std::collections::{BTreeMap, BTreeSet};

fn options(story: &mut Story, who: &str) -> Vec<String> {
    ratings(story, who).into_iter().map(|rating| rating.act).collect()
}

/// Szilas, section 4.2, with R2 as printed or else as `r2`.
fn two_rules(r2: &str) -> Episode {
    Episode::new(Story::new(
        &scenario(&format!(
            r#"<character name="john"/> <character name="mary"/> <character name="bill" hearing="0"/> <player is="john" may=""/>
        <action name="rob_the_bank" roles="me:character" interest="1"/>
        <given effect="knows(john, finished(rob_the_bank(john))) = true"/>
        <social pace="10s" chance="0"/>
        <rule name="condemn" roles="x:character y:character t:task" appeal="1" when="knows(x, finished(t)) and doer(t) == y"/>
        <rule name="inform" roles="x:character y:character s:statement" takes="1s" when="{r2} and not knows(y, s)" effect="tells(x, y, s)"/>"#
        )),
        1,
    ))
}

#[test]
fn the_papers_two_rules_give_its_lists_but_for_one_act_that_its_printed_rule_does_not_allow() {
    let robbery = "finished(rob_the_bank(john))";
    let (condemn, pass_on) = (
        "condemn(mary, john, rob_the_bank(john))".to_string(),
        format!("inform(mary, bill, {robbery})"),
    );
    // R2 is printed with Have_finished(X, t), so only the robber can tell. The list printed for t2 has Mary
    // telling Bill, which needs Know(X, Have_finished(Z, t)) in its place.
    for (r2, at_t2) in
        [("doer(s) == x", vec![condemn.clone()]), ("knows(x, s)", vec![condemn.clone(), pass_on])]
    {
        let mut episode = two_rules(r2);
        let at_t1: Vec<String> =
            episode.story.choices().into_iter().map(|choice| choice.act).collect();
        assert_eq!(at_t1, ["mary", "bill"].map(|to| format!("inform(john, {to}, {robbery})")));
        assert_eq!(options(&mut episode.story, "mary"), [""; 0]);

        episode.step(&[Input::attempt(&at_t1[0])]).unwrap();
        episode.advance(5.0).unwrap();
        episode.assert_finally(&format!(
            "heard(mary, john, {robbery}) and not knows(bill, {robbery})"
        ));
        assert_eq!(options(&mut episode.story, "mary"), at_t2);
        assert_eq!(options(&mut episode.story, "bill"), [""; 0]);
        // The paper's list for t2 is the other characters'. This is still open to the player.
        assert_eq!(options(&mut episode.story, "john"), at_t1[1..]);

        episode.advance(6.0).unwrap();
        assert_eq!(episode.story(), format!("{}; {condemn}", at_t1[0]));
    }
}

const VAULT: &str = r#"<include library="narrative"/> <property name="rich"/> <property name="wired" of="world"/> <prop name="key"/>
    <goal name="get_rich" roles="me:character" done="me.rich"><task action="crack(me)"/></goal>
    <goal name="get_key" roles="me:character" done="key.holder == me"><task action="take(me, key)"/></goal>
    <goal name="cut_wire" roles="me:character" done="not world.wired"><task action="snip(me)"/></goal>
    <action name="snip" roles="me:character" effect="world.wired = false">
      <obstacle name="boxed_in" when="key.holder != me" opens="get_key(me)"/>
    </action>
    <action name="crack" roles="me:character" effect="me.rich = true">
      <fails><line>Usual.</line></fails>
      <obstacle name="alarmed" when="world.wired" opens="cut_wire(me)"><line>Bells.</line></obstacle>
    </action>
    <given effect="world.wired = true"/>"#;

#[test]
fn obstacles_open_goals_within_goals_and_each_is_met_once() {
    let episode = play(
        &format!(
            r#"{VAULT} <character name="ann"/>
        <given effect="believes(ann, world.wired) = false; knows(ann, wants(get_rich(ann))) = true"/>"#
        ),
        &[],
    );
    assert_eq!(
        episode.story(),
        "failed crack(ann); decide(ann, cut_wire(ann)); failed snip(ann); decide(ann, get_key(ann)); take(ann, key); snip(ann); crack(ann)"
    );
    let achieved: Vec<_> = episode.of_type("achieved").map(|entry| &entry["goal"]).collect();
    assert_eq!(achieved, ["get_key(ann)", "cut_wire(ann)", "get_rich(ann)"]);
    assert_eq!(episode.lines()[0], "Bells.");
    assert_eq!(
        episode.of_type("failed").next().unwrap()["why"],
        "it could not succeed without \"not (world.wired)\""
    );
}

#[test]
fn an_obstacle_stops_a_plan_too_and_whoever_sees_it_knows() {
    let episode = play(
        &format!(
            r#"{VAULT} <social least="99"/> <character name="ann" plan="job(me)"/> <character name="bo"/>
        <given effect="believes(bo, world.wired) = false"/> <plan name="job" roles="me:character"><do action="crack(me)"/></plan>"#
        ),
        &[],
    );
    assert_eq!(episode.story(), "failed crack(ann)");
    episode.assert_finally("knows(bo, alarmed(crack(ann))) and knows(bo, needs(cut_wire(ann))) and believes(bo, world.wired)");
}

#[test]
fn a_goal_that_is_no_longer_needed_is_dropped() {
    let body = format!(
        r#"{VAULT} <character name="ann"/> <given effect="knows(ann, wants(get_rich(ann))) = true; key.place = none"/>"#
    );
    let episode = play(&body, &[set(20.0, "ann.rich = true")]);
    assert_mentions(&episode.story(), &["abandon(ann, cut_wire(ann)); abandon(ann, get_key(ann))"]);
}

#[test]
fn the_player_needs_a_reason_for_a_task_and_knowledge_for_talk() {
    let body = format!(
        r#"{VAULT} <character name="ann"/> <character name="bo"/> <player is="ann" may=""/>"#
    );
    let episode = play(
        &body,
        &[attempt(0.0, "crack(ann)"), attempt(1.0, "inform(ann, bo, finished(crack(bo)))")],
    );
    let whys: Vec<_> =
        episode.of_type("failed").map(|entry| entry["why"].as_str().unwrap()).collect();
    assert_eq!(
        whys,
        [
            "the player's character knows of no way, or has no reason, to do that",
            "it could not start without \"knows(me, what)\""
        ]
    );
    assert_eq!(episode.of_type("started").count(), 0);
}

/// Four rooms in a row, with someone in each. Only `a` has seen the lead's hat pinched.
fn street(more: &str) -> String {
    let room = |name| {
        format!(r#"<place name="{name}_room"/> <character name="{name}" in="{name}_room"/>"#)
    };
    format!(
        r#"<include library="narrative"/> {} <place name="home"/> <place name="den"/>
        <way between="a_room b_room"/> <way between="b_room c_room"/> <way between="c_room home"/> <way between="home den"/>
        <character name="fox" in="den"/> <prop name="hat" in="fox"/>
        <character name="lead" in="home" plan="idle(me)"><pursue plan="get_it_back(me)" when="hat.holder != none"/></character>
        <action name="pinch" roles="me:character it:prop" interest="1" effect="it.holder = me"/>
        <action name="doze" roles="me:character" takes="9s"/> <action name="collar" roles="me:character thief:character" at="thief"/>
        <plan name="idle" roles="me:character"><repeat><do action="doze(me)"/></repeat></plan>
        <plan name="get_it_back" roles="me:character"><do action="collar(me, hat.holder)"/></plan>
        <given effect="for every x in character: if x != a then believes(x, hat.holder) = none; knows(a, finished(pinch(fox, hat))) = true"/> {more}"#,
        ["a", "b", "c"].map(room).concat()
    )
}

#[test]
fn a_rumour_crosses_three_characters_and_changes_a_leads_plan() {
    let visits =
        [set(1.0, "a.place = b_room"), set(12.0, "b.place = c_room"), set(24.0, "c.place = home")];
    let episode = play(&street(""), &visits);
    let told = [("a", "b"), ("b", "c"), ("c", "lead")].map(|(from, to)| {
        episode.time(&format!("inform({from}, {to}, finished(pinch(fox, hat)))"))
    });
    assert!(told.is_sorted() && told[2] < episode.time("collar(lead, fox)"), "{}", episode.story());
    episode.assert_finally(
        "heard(lead, c, finished(pinch(fox, hat))) and not heard(lead, a, finished(pinch(_, _)))",
    );
    // With one link missing, the lead dozes on.
    assert!(!play(&street(""), &[visits[0].clone(), visits[2].clone()]).story().contains("collar"));
}

const PANTRY: &str = r#"<include library="narrative"/> <place name="hall"/> <place name="yard"/> <way between="hall yard"/>
    <property name="fat"/> <action name="scoff" roles="me:character" interest="1" secret="true" values="honesty:-1" effect="me.fat = true"/>
    <character name="ann" in="hall"/> <character name="bo" in="yard"/> <character name="cy" in="yard"/> <player is="ann" may="scoff go"/>"#;

#[test]
fn a_lie_is_believed_with_all_that_would_follow_and_comes_home_to_the_liar() {
    let body = format!(r#"{PANTRY} <given effect="bo.discretion = 0; bo.honesty = 1"/>"#);
    let episode =
        play(&body, &[attempt(0.0, "scoff(ann)"), attempt(1.0, "frame(ann, bo, cy, scoff(ann))")]);
    let order =
        ["condemn(bo, cy, scoff(cy))", "protest(cy, bo, scoff(cy))"].map(|act| episode.time(act));
    assert!(order.is_sorted());
    episode.assert_finally("believes(bo, cy.fat) and not cy.fat and not knows(cy, finished(scoff(cy))) and not knows(bo, finished(scoff(ann)))");
}

#[test]
fn a_secret_is_kept_by_the_discreet_and_traced_when_it_is_not() {
    let confiding =
        [attempt(0.0, "scoff(ann)"), attempt(1.0, "confide(ann, bo, finished(scoff(ann)))")];
    let kept = play(
        &format!(r#"{PANTRY} <given effect="bo.discretion = 1; regard(bo, ann) = 1"/>"#),
        &confiding,
    );
    kept.assert_finally("knows(bo, secret(scoff(ann))) and not knows(cy, scoff(ann))");
    let mut inputs = confiding.to_vec();
    inputs.push(attempt(50.0, "reproach(ann, bo, scoff(ann))"));
    let told = play(
        &format!(r#"{PANTRY} <given effect="bo.discretion = 0; cy.discretion = 0"/>"#),
        &inputs,
    );
    let order = [
        "leak(bo, cy, finished(scoff(ann)))",
        "cite(cy, ann, bo, scoff(ann))",
        "reproach(ann, bo, scoff(ann))",
    ]
    .map(|act| told.time(act));
    assert!(order.is_sorted());
}

#[test]
fn what_is_said_aloud_is_overheard_and_a_reaction_can_answer_it() {
    let body = PANTRY.replace("secret=\"true\"", "")
        + r#"<social least="99"/> <action name="gasp" roles="me:character glutton:character"/>
        <reaction for="cy" on="inform(_, _, finished(scoff(?who)))" do="gasp(me, who)"/>"#;
    let episode = play(
        &body,
        &[attempt(0.0, "scoff(ann)"), attempt(1.0, "inform(ann, bo, finished(scoff(ann)))")],
    );
    episode.assert_finally("heard(cy, ann, finished(scoff(ann))) and believes(cy, ann.fat)");
    episode.time("gasp(cy, ann)");
}

#[test]
fn a_question_is_answered_from_belief_or_with_a_lie() {
    for (given, answer, outcome) in [
        ("bo.honesty = 1", "confirm", "believes(ann, cy.fat)"),
        ("bo.honesty = 0; regard(bo, ann) = -1", "conceal", "not believes(ann, cy.fat)"),
        ("believes(bo, cy.fat) = false", "gainsay", "not believes(ann, cy.fat)"),
        ("believes(bo, cy.fat) = unknown", "shrug", "unsure(ann, plump(cy))"),
    ] {
        let body = format!(
            r#"{PANTRY} <fact name="plump" roles="who:character" is="who.fat" interest="0"/>
            <given effect="cy.fat = true; believes(ann, cy.fat) = unknown; {given}"/>"#
        );
        let episode = play(&body, &[attempt(0.0, "enquire(ann, bo, plump(cy))")]);
        assert_eq!(
            episode.story(),
            format!("enquire(ann, bo, plump(cy)); {answer}(bo, ann, plump(cy))")
        );
        episode.assert_finally(outcome);
    }
}

#[test]
fn a_scenario_can_replace_a_rule_or_go_without_it() {
    let said = |include: &str, more: &str| {
        let body = PANTRY.replace(r#"library="narrative""#, include) + more;
        play(&body, &[attempt(0.0, "go(ann, yard)"), attempt(9.0, "scoff(ann)")]).lines().join(" ")
    };
    assert_mentions(&said(r#"library="narrative""#, ""), &["scoff?"]);
    assert!(!said(r#"library="narrative" without="condemn""#, "").contains("scoff?"));
    let own = r#"<rule name="condemn" roles="me:character to:character what:task" when="doer(what) == to and not knows(me, blamed(what))"
        appeal="1" effect="knows(me, blamed(what)) = true"><line by="me">Fie.</line></rule>"#;
    assert_mentions(&said(r#"library="narrative""#, own), &["Fie."]);
}

/// A few people who wander between rooms, want things, and do deeds that are worth repeating.
fn village(random: &mut Random, more: &str) -> Scenario {
    let mut body = format!(
        r#"<include library="narrative"/> <place name="r0"/> <place name="r1"/> <place name="r2"/> <way between="r0 r1"/> <way between="r1 r2"/>
        <social roam="{}" least="0" pace="1s"/> <given effect="regard(c0, c1) = 1; regard(c2, c0) = 1"/> <property name="wet"/> <property name="rested"/>
        <fact name="drenched" roles="who:character" is="who.wet" interest="1"/>
        <action name="soak" roles="me:character other:character" at="other" interest="1" secret="{}" values="honesty:-0.5" effect="other.wet = true"/>
        <goal name="rest" roles="me:character" done="me.rested" interest="1" secret="{}"/>
        <plan name="day" roles="me:character"><repeat><wait for="5s..25s"/><any>
          <do action="go(me, p)" pick="p:place" cost="random(0, 1)"/>
          <do action="soak(me, c)" pick="c:character" when="c != me and c.place == me.place" cost="random(0, 1)"/>
        </any></repeat></plan>
        <given effect="for every c in character: knows(c, might(rest(c))) = true"/> {more}"#,
        random.one_in(2),
        random.one_in(2),
        random.one_in(2)
    );
    for who in 0..3 + random.below(3) {
        body += &format!(
            r#"<character name="c{who}" in="r{}" plan="day(me)" set="honesty = random(0, 1); discretion = random(0, 1)"/>"#,
            who % 3
        );
    }
    Scenario::parse(&wrap(&body).replace("length=\"1m\"", "length=\"3m\"")).unwrap()
}

/// The first honest talk of something that the speaker had no way to know, going by the journal alone. Also counts each rule's acts.
fn unfounded(episode: &Episode, counts: &mut BTreeMap<String, usize>) -> Option<String> {
    let mut places: BTreeMap<String, String> =
        (0..5).map(|who| (format!("c{who}"), format!("r{}", who % 3))).collect();
    let mut knows = BTreeSet::<(String, String)>::new();
    for entry in &episode.entries {
        let text = |field: &str| entry[field].as_str().unwrap_or("").to_string();
        if entry["type"] == "moved" {
            places.insert(text("who"), text("to"));
        }
        let act = text("act");
        let words: Vec<&str> =
            act.split(['(', ')', ',', ' ']).filter(|word| !word.is_empty()).collect();
        let Some(head) = words.iter().position(|word| ["soak", "rest", "drenched"].contains(word))
        else {
            continue;
        };
        let (rule, matter) = (words[0], words[head..].join(" "));
        let is_own = words[head + 1] == words[1] && words[head] != "soak";
        let may_be_unknown =
            ["soak", "enquire", "shrug", "gainsay", "frame", "mislead"].contains(&rule);
        if entry["type"] == "started"
            && !may_be_unknown
            && !is_own
            && !knows.contains(&(words[1].into(), matter.clone()))
        {
            return Some(act);
        } else if entry["type"] != "done" {
            continue;
        }
        *counts.entry(rule.into()).or_default() += 1;
        let room =
            places.iter().filter(|(_, place)| **place == text("place")).map(|(who, _)| who.clone());
        let learners: Vec<String> = match rule {
            "soak" | "inform" | "confirm" | "mention" | "blurt" => {
                room.chain([words[2].into()]).collect()
            }
            "decide" | "enquire" | "shrug" | "gainsay" | "conceal" => Vec::new(),
            _ => vec![words[2].into()],
        };
        let told = if rule == "frame" { format!("soak {} {}", words[3], words[6]) } else { matter };
        let outcome = told.strip_prefix("soak ").map(|cast| format!("drenched {}", &cast[3..]));
        knows.extend(
            learners
                .iter()
                .flat_map(|who| outcome.iter().chain([&told]).map(|it| (who.clone(), it.clone()))),
        );
    }
    None
}

#[test]
fn nobody_speaks_of_what_they_have_not_seen_heard_or_been_told_unless_they_lie() {
    let (mut random, mut counts) = (Random::new(6), BTreeMap::new());
    for seed in 0..30 {
        let village = village(&mut random, "");
        for seed in [seed, seed + 100] {
            assert_eq!(
                unfounded(&play_seed(&village, seed, &[]), &mut counts),
                None,
                "seed {seed}"
            );
        }
    }
    for rule in
        ["inform", "leak", "condemn", "encourage", "confide", "frame", "deny", "protest", "cite"]
    {
        assert!(counts.get(rule) > Some(&4), "{rule} is too rare to have been tested: {counts:?}");
    }
    // The check can fail.
    let blurt = r#"<rule name="blurt" roles="me:character to:character what:fact" appeal="2" takes="1s" when="doer(what) != me"/>"#;
    assert!(unfounded(&play_seed(&village(&mut random, blurt), 1, &[]), &mut counts).is_some());
}

#[test]
fn matching_bit_by_bit_gives_what_matching_afresh_does_and_a_save_goes_on_alike() {
    let mut random = Random::new(7);
    for (scenario, cast) in [
        (village(&mut random, ""), ["c0", "c1", "c2"]),
        (Scenario::stock("mutiny").unwrap(), ["wren", "tobin", "kess"]),
    ] {
        let [mut unbroken, mut broken] = [0, 1].map(|_| Episode::new(Story::new(&scenario, 3)));
        for _ in 0..40 {
            let mut choices = unbroken.story.choices();
            choices
                .retain(|it| !it.act.contains("covets") && !it.act.contains("seize_ship(wren)))"));
            let own: Vec<_> =
                choices.iter().filter(|it| !it.group.starts_with("Talk")).cloned().collect();
            let choices = if own.is_empty() || random.one_in(2) { choices } else { own };
            let inputs = Vec::from_iter(
                (!choices.is_empty())
                    .then(|| Input::attempt(&choices[random.below(choices.len())].act)),
            );
            for episode in [&mut unbroken, &mut broken] {
                episode.step(&inputs).and_then(|()| episode.advance(4.3)).unwrap();
            }
            broken.story = reloaded(&broken.story);
            for who in cast.iter().filter(|_| !unbroken.story.is_over()).collect::<Vec<_>>() {
                assert_eq!(
                    options(&mut unbroken.story, who),
                    options(&mut broken.story, who),
                    "{who}"
                );
            }
        }
        assert!(unbroken.of_type("done").count() > 30);
        assert_eq!(unbroken.entries, broken.entries);
    }
}

#[test]
fn a_save_outlasts_an_edit_to_what_was_being_talked_about() {
    let mut episode = Episode::new(Story::new(&scenario(PANTRY), 1));
    episode
        .step(&[
            Input::attempt("scoff(ann)"),
            Input::attempt("confide(ann, bo, finished(scoff(ann)))"),
        ])
        .unwrap();
    episode.advance(2.0).unwrap();
    let edited = scenario(
        &PANTRY
            .replace(r#""scoff" roles="me:character""#, r#""scoff" roles="me:character it:prop""#),
    );
    let (story, misfits) = Story::load(&edited, &episode.story.save().unwrap()).unwrap();
    assert_mentions(&misfits.join("\n"), &["the topic scoff() ann no longer fits", "confide("]);
    assert_eq!(perform(Episode::new(story), &[]).unwrap().story(), "");
}

#[test]
fn the_library_can_be_added_to_any_scenario() {
    let with_talk = DINNER.replace("<action name=", "<action interest=\"1\" name=").replace(
        "</scenario>",
        r#"<include library="barter"/><social roam="true" least="0"/>
            <given effect="knows(mara, finished(read(theo, diary))) = true"/></scenario>"#,
    );
    let scenario = Scenario::parse(&with_talk).unwrap();
    let stories: Vec<String> =
        (1..=10).map(|seed| play_seed(&scenario, seed, &[]).story()).collect();
    assert!(stories.iter().any(|story| story.contains("inform(mara, ")), "{stories:?}");
}

#[test]
fn mistakes_in_talk_are_refused_with_a_reason() {
    let rule =
        |roles: &str, when: &str| format!(r#"<rule name="r" roles="{roles}" when="{when}"/>"#);
    for (body, expected) in [
        (r#"<include library="narative"/>"#.into(), "did you mean \"narrative\""),
        (r#"<include library="narrative" without="fram"/>"#.into(), "did you mean \"frame\""),
        (r#"<include/>"#.into(), "needs either"),
        (r#"<action name="inform" roles="me:character"/>"#.into(), "without=\"inform\""),
        (rule("me:character what:deed", "true"), "no kind of topic \"deed\""),
        (rule("me:character p:place what:task", "true"), "the roles of a rule"),
        (rule("a:character b:character c:character what:statement", "true"), "the roles of a rule"),
        (rule("me:character what:goal", "knows(me, finished(what))"), "is a goal, and this needs a task"),
        (rule("me:character what:task", "knows(me, finished(go(me, hall)))"), "nobody talks about \"go\""),
        (rule("me:character what:task", "knows(me, finished(scoff(me, me)))"), "has 1 role"),
        (r#"<ending name="e" when="stands(scoff(ann))"/>"#.into(), "only a <rule>"),
        (r#"<given effect="knows(ann, finished(scoff(_))) = true"/>"#.into(), "\"_\""),
        (r#"<given effect="knows(ann, scoff(ann)) = true"/>"#.into(), "put it in a predicate"),
(r#"<given effect="finished(scoff(ann)) = true"/>"#.into(), "write knows(someone, finished"),
(r#"<goal name="g" roles="me:character" done="me.fat" importance="9"/>"#.into(), "from 0 to 1"),
(r#"<goal name="g" roles="me:character"/>"#.into(), "never reached"),
        (r#"<goal name="g"><task action="scoff(me)"/></goal>"#.into(), "no goal \"g\" to add to"),
        (r#"<goal name="g" roles="me:character" done="me.fat"><task action="go(me, me.place)"/></goal>"#.into(), "a role, a pick or a thing"),
        (r#"<obstacle for="scoff" name="o" when="me.fat" opens="slim(me)"/>"#.into(), "no goal \"slim\""),
        (r#"<fact name="f" roles="who:character" is="who.fat and true"/>"#.into(), "one property or relation"),
        (r#"<action name="a" roles="me:character" values="honsty:1"/>"#.into(), "did you mean \"honesty\""),
        (r#"<action name="a" roles="a:character b:prop c:prop d:prop e:prop" interest="1"/>"#.into(), "4 roles at most"),
        (r#"<prop name="p" in="hall" count="400"/><fact name="f" is="ann.fat"/><goal name="g" roles="me:character" done="me.fat"><task action="scoff(me)" pick="a:prop b:prop"/></goal>"#.into(), "160000 ways"),
    ] {
        assert_mentions(&refusal(&format!("{PANTRY}{body}")), &[expected]);
    }
}

#[test]
fn a_goal_is_reached_at_the_moment_that_time_or_a_reaction_brings_it_about() {
    let reached = |done: &str| {
        let body = format!(
            r#"<include library="narrative"/><place name="hall"/><mood name="cross" fades="10s"/><property name="fed"/><player may="ring"/>
            <character name="ann" in="hall" set="cross = 1"/><action name="ring" roles="me:character"/>
            <reaction for="ann" on="ring(_)" effect="me.fed = true"/>
            <goal name="settle" roles="me:character" done="{done}"/><given effect="knows(ann, wants(settle(ann))) = true"/>"#
        );
        let episode =
            crate::support::play(&body, &[(2.0, greenroom::Input::attempt("ring(player)"))]);
        episode.of_type("achieved").next().unwrap()["t"].as_f64().unwrap()
    };
    crate::support::assert_near(reached("me.cross under 0.48"), 5.2, 0.05);
    assert_eq!(reached("me.fed"), 2.0);
}
