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
