//! Patterns, as they are recognised in a story that is playing.

use crate::support::*;
use greenroom::{Scenario, Story};

const CAST: &str = r#"<place name="hall"/><trait name="cross"/><prop name="cup" in="hall"/><player is="ann"/>
    <character name="ann" in="hall"/><character name="bo" in="hall"/><character name="cy" in="hall"/>
    <action name="a" roles="me:character it:thing"/><action name="b" roles="me:character it:thing"/><action name="c" roles="me:character it:thing"/>
    <action name="mutter" roles="me:character it:thing" background="true"/>"#;

/// What is recognised, and when, as the player does these. `a bo` is `a(ann, bo)`, and each is a second after the last.
#[track_caller]
fn matches(attributes: &str, acts: &str) -> String {
    let timed = (1..).zip(acts.split(',')).filter_map(|(second, act)| {
        act.trim()
            .split_once(' ')
            .map(|(action, it)| attempt(second.into(), &format!("{action}(ann, {it})")))
    });
    let episode =
        play(&format!(r#"{CAST}<pattern name="p" {attributes}/>"#), &timed.collect::<Vec<_>>());
    let found = episode.acts().filter(|(_, act)| act.starts_with("p("));
    found.map(|(time, act)| format!("{act}@{time}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn steps_come_in_order_with_their_variables_agreeing_and_a_match_is_used_up() {
    let pattern = r#"roles="x:character" story="a(_, x); b(_, x)""#;
    assert_eq!(
        matches(pattern, "b bo, a bo, a cy, b cy, c bo, b bo, b bo, a bo, a bo, b bo"),
        "p(cy)@4 p(bo)@6 p(bo)@10"
    );
    assert_eq!(matches(pattern, "a cup, b cup"), "");
    assert_eq!(matches(r#"story="a; a""#, "a bo"), "");
    assert_eq!(
        matches(r#"roles="x:thing y:thing" story="a(_, x); b(_, y)""#, "a bo, b cy, b cup"),
        "p(bo, cy)@2 p(bo, cup)@3"
    );
}

#[test]
fn what_comes_in_between_spoils_only_the_matches_that_it_fits() {
    let pattern = r#"roles="x:thing" story="a(_, x); unless c(_, x); b(_, x)""#;
    assert_eq!(
        matches(pattern, "c cup, a bo, a cy, a cup, c bo, b bo, b cy, b cup, a bo, b bo"),
        "p(cy)@7 p(cup)@8 p(bo)@10"
    );
    assert_eq!(
        matches(
            r#"story="a; unless c(_, ?any) when any != cup; b""#,
            "a bo, c cup, b bo, a bo, c cy, b bo"
        ),
        "p()@3"
    );
}

#[test]
fn windows_are_counted_from_the_step_before_or_over_the_whole() {
    assert_eq!(matches(r#"story="a; b within 2s""#, "a bo, , , b bo, a bo, a bo, , b bo"), "p()@8");
    assert_eq!(matches(r#"story="a; b after 3s""#, "a bo, a bo, b bo, b bo"), "p()@4");
    // Only the second of the three is neither too long ago nor too lately.
    assert_eq!(
        matches(r#"story="a; b after 2s within 3s""#, "a bo, , a bo, , a bo, b bo"),
        "p()@6"
    );
    assert_eq!(
        matches(r#"story="a; b; c" within="3s""#, "a bo, b bo, , , c bo, a bo, b bo, a bo, c bo"),
        "p()@9"
    );
}

#[test]
fn any_action_will_do_for_an_underscore_unless_it_is_background() {
    assert_eq!(
        matches(
            r#"roles="x:prop" story="_(ann, x) when x.holder == none""#,
            "mutter cup, a bo, c cup"
        ),
        "p(cup)@3"
    );
}

#[test]
fn a_sieve_agrees_with_trying_every_choice_of_acts() {
    let mut random = Random::new(8);
    for _ in 0..60 {
        let acts: Vec<(&str, &str)> = (0..9)
            .map(|_| {
                (random.pick(&["a", "a", "b", "b", "c", "c"]), random.pick(&["bo", "bo", "cy"]))
            })
            .collect();
        let (after, within, whole) = (random.below(3), 2 + random.below(4), 3 + random.below(6));
        let is = |at: usize, action: &str, like: usize| acts[at] == (action, acts[like].1);
        let fits = |[i, j, k]: [usize; 3]| {
            is(i, "a", i)
                && is(j, "b", i)
                && is(k, "c", i)
                && (after..=within).contains(&(j - i))
                && k - i <= whole
                && !(j + 1..k).any(|at| is(at, "a", i))
        };
        let first = (0..9).find(|&k| (0..k).any(|j| (0..j).any(|i| fits([i, j, k]))));
        let pattern = format!(
            r#"story="a(_, ?x); b(_, x) after {after}s within {within}s; unless a(_, x); c(_, x)" within="{whole}s""#
        );
        let found = matches(
            &pattern,
            &acts.iter().map(|(action, it)| format!("{action} {it}")).collect::<Vec<_>>().join(","),
        );
        assert_eq!(
            found.split(' ').next().unwrap(),
            first.map(|k| format!("p()@{}", k + 1)).unwrap_or_default(),
            "{pattern} {acts:?}"
        );
    }
}

#[test]
fn reactions_goals_endings_and_other_patterns_can_use_one() {
    let body = format!(
        r#"{CAST}<pattern name="snub" roles="x:character" story="a(_, x); b(_, x)"/><pattern name="snub" story="c(_, x)"/>
        <pattern name="feud" story="snub(?x); snub(x)"/><reaction on="snub(me)" effect="me.cross = 1"/>
        <director><goal when="times(snub(cy)) over 0"/></director><ending name="war" on="feud"/>"#
    );
    let episode = play(
        &body,
        &[
            attempt(1.0, "a(ann, bo)"),
            attempt(2.0, "b(ann, bo)"),
            attempt(3.0, "c(ann, cy)"),
            attempt(4.0, "c(ann, bo)"),
        ],
    );
    episode.assert_finally("bo.cross == 1 and cy.cross == 1 and ann.cross == 0");
    assert_eq!(episode.of_type("goal").next().unwrap()["t"], 3.0);
    assert_eq!((episode.story.ending(), episode.story.time()), (Some("war"), 4.0));
}

#[test]
fn a_save_whose_pattern_has_been_edited_says_so() {
    let with = |story: &str| scenario(&format!(r#"{CAST}<pattern name="p" story="{story}"/>"#));
    let mut episode = Episode::new(Story::new(&with("a; b"), 1));
    episode.step(&[attempt(0.0, "a(ann, bo)").1]).unwrap();
    let (_, misfits) = Story::load(&with("c; a; b"), &episode.story.save().unwrap()).unwrap();
    assert_eq!(misfits, ["the pattern \"p\" has changed, and is looked for afresh"]);
}

#[test]
fn a_pattern_that_makes_no_sense_is_refused() {
    for (more, complaint) in [
        (r#"<pattern name="p" story="unless a; b"/>"#, "goes between two steps"),
        (r#"<pattern name="p" story="a; unless b"/>"#, "goes between two steps"),
        (r#"<pattern name="p" story="a within 2s"/>"#, "this is the first"),
        (r#"<pattern name="p" story="a; b after 3s within 2s"/>"#, "nothing can come after"),
        (r#"<pattern name="p" story="a; b within soon"/>"#, "expected a duration"),
        (
            r#"<pattern name="p" roles="x:prop" story="a; unless c(_, x); b"/>"#,
            "who or what \"x\" is",
        ),
        (r#"<pattern name="p" story="q"/><pattern name="q" story="a; p"/>"#, "among its own steps"),
        (
            r#"<pattern name="p" story="a"/><pattern name="p" roles="x:prop" story="b(_, x)"/>"#,
            "has other roles",
        ),
        (r#"<pattern name="p"/>"#, "has no steps"),
        (r#"<pattern name="a" story="b"/>"#, "already"),
        (
            r#"<pattern name="p" roles="x:character" story="a(x, _)"/><reaction on="a" do="p(me)"/>"#,
            "never performed",
        ),
        (r#"<reaction on="_(bo)" effect="me.cross = 1"/>"#, "no action \"_\""),
    ] {
        assert_mentions(&refusal(&format!("{CAST}{more}")), &[complaint]);
    }
}

#[test]
fn the_library_knows_a_misunderstanding_a_betrayal_and_a_reversal_in_any_story() {
    let dinner =
        Scenario::parse(&DINNER.replace("<kind ", r#"<include library="patterns"/><kind "#))
            .unwrap();
    assert!(!play_seed(&dinner, 1, &[]).story().contains("mis"));
    let story = play_seed(&dinner, 1, &[attempt(0.0, "take(player, diary)")]).story();
    assert_mentions(
        &story,
        &["misread(nina, theo)", "failed ask_out(theo, nina); misunderstanding(nina, theo)"],
    );

    let body = r#"<include library="patterns"/><place name="hall"/><prop name="cup" in="hall"/><player is="ann"/>
        <character name="ann" in="hall"/><character name="bo" in="hall" plan="p(me)"/>
        <action name="greet" roles="me:character you:character" at="you"/><action name="beg" roles="me:character you:character" at="you" succeeds="false"/>
        <action name="sip" roles="me:character it:prop" succeeds="it.holder == none"/>
        <plan name="p" roles="me:character"><wait for="20s"/><any><do action="sip(me, cup)"/><wait for="1s" cost="1"/></any><wait for="10s"/><do action="greet(me, ann)"/></plan>"#;
    let told =
        |acts: [&str; 2]| play(body, &[attempt(1.0, acts[0]), attempt(10.0, acts[1])]).story();
    assert_mentions(
        &told(["greet(ann, bo)", "take(ann, cup)"]),
        &["failed sip(bo, cup); betrayal(ann, bo, cup)"],
    );
    let story = told(["beg(ann, bo)", "take(ann, cup)"]);
    assert!(story.contains("reversal(ann, bo)") && !story.contains("betrayal"), "{story}");
    assert!(!told(["beg(ann, bo)", "greet(ann, bo)"]).contains("reversal"));
}

#[test]
fn a_pattern_is_exact_with_tens_of_thousands_of_matches_waiting() {
    let body = r#"<kind name="goer" is="character"/><character name="goer" kind="goer" count="150" plan="mingle(me)"/>
        <character name="ann" plan="late(me)"/><character name="bo"/>
        <action name="greet" roles="me:character you:character" takes="100ms" background="false"/><action name="rob" roles="me:character you:character"/>
        <plan name="mingle" roles="me:character"><repeat times="300"><do pick="you:goer" action="greet(me, you)"/></repeat></plan>
        <plan name="late" roles="me:character"><wait for="40s"/><do action="greet(me, bo)"/><do action="rob(me, bo)"/></plan>
        <pattern name="two_faced" roles="a:character b:character" story="greet(a, b); rob(a, b)"/>
        <test name="never"><expect never="greet(?a, ?b); rob(?a, ?b)"/></test><test name="named"><expect story="two_faced(ann, bo)"/></test>"#;
    let scenario = scenario(body);
    let failures = Vec::from_iter(scenario.tests().map(|test| test.run([1]).failures()));
    assert_eq!((failures[0].len(), failures[1].len()), (1, 0), "{failures:?}");
    assert_mentions(&failures[0][0].message, &["it happened"]);
}

/// One step of a story that is made up: an action, its two variables, the least and the most seconds since the last, and what must not come between.
type MadeUpStep = (usize, [usize; 2], [usize; 2], Option<(usize, [usize; 2])>);

/// Whether the acts from `from` on have these steps, by trying every way. An act's index is its time.
fn has_steps(
    acts: &[(usize, [usize; 2])],
    from: usize,
    steps: &[MadeUpStep],
    bound: [Option<usize>; 3],
) -> bool {
    let Some(&(action, variables, [after, within], unless)) = steps.first() else { return true };
    let bind = |(action, variables): (usize, [usize; 2]), (own, cast): (usize, [usize; 2])| {
        let mut bound = bound;
        let fits = (0..2).all(|at| *bound[variables[at]].get_or_insert(cast[at]) == cast[at]);
        (fits && action == own).then_some(bound)
    };
    for (at, &act) in acts.iter().enumerate().skip(from) {
        let is_in_time = from == 0 || (after..=within).contains(&(at + 1 - from));
        match bind((action, variables), act).filter(|_| is_in_time) {
            Some(bound) if has_steps(acts, at + 1, &steps[1..], bound) => return true,
            None if unless.is_some_and(|it| bind(it, act).is_some()) => return false,
            _ => {}
        }
    }
    false
}

#[test]
fn indexing_and_merging_matches_finds_what_trying_every_way_does() {
    let mut found = 0;
    on_seeds(300, |random| {
        let act = |random: &mut Random, things: usize| {
            (random.below(2), [random.below(things), random.below(things)])
        };
        let acts = Vec::from_iter((0..14).map(|_| act(random, 4)));
        let steps = Vec::from_iter((0..2 + random.below(3)).map(|at| {
            let ((action, variables), after) = (act(random, 3), random.pick(&[0, 0, 2]));
            let unless = (at > 0 && random.one_in(2)).then(|| act(random, 3));
            (action, variables, [after, random.pick(&[99, 99, 3])], unless)
        }));
        let sign = |(action, [a, b]): (usize, [usize; 2])| format!("act{action}(_, ?v{a}, ?v{b})");
        let step = |(at, &(action, variables, [after, within], unless)): (usize, &MadeUpStep)| {
            let unless = unless.map(|it| format!("unless {}; ", sign(it))).unwrap_or_default();
            let after = if after > 0 { format!(" after {after}s") } else { String::new() };
            let within = if within < 99 { format!(" within {within}s") } else { String::new() };
            unless
                + &sign((action, variables))
                + &if at > 0 { after + &within } else { String::new() }
        };
        let story = Vec::from_iter(steps.iter().enumerate().map(step)).join("; ");
        let moves = acts.iter().zip(1..).map(|((action, [a, b]), at)| {
            format!(r#"<player at="{at}s" does="act{action}(player, p_{}, p_{})"/>"#, a + 1, b + 1)
        });
        let body = format!(
            r#"<prop name="p" count="4"/><player/><action name="act0" roles="me:character a:prop b:prop"/><action name="act1" roles="me:character a:prop b:prop"/>
            <test name="t">{}<expect story="{story}"/></test>"#,
            String::from_iter(moves)
        );
        let happens = has_steps(&acts, 0, &steps, [None; 3]);
        assert!(scenario(&body).tests().all(|test| test.run([1]).passed() == happens), "{body}");
        found += usize::from(happens);
    });
    assert!(found > 40, "{found}");
}
