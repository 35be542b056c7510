//! Whom the director casts from a crowd.

use crate::support::{Episode, assert_mentions, play, play_seed, refusal, scenario};
use greenroom::Scenario;
use std::collections::BTreeSet;

/// Everyone who has been in one of the director's plans.
fn cast(episode: &Episode) -> BTreeSet<String> {
    let events = episode.of_type("planned").flat_map(|plan| plan["events"].as_array().unwrap());
    let names = events.flat_map(|event| event.as_str().unwrap().split(['(', ',', ' ', ')']));
    names.filter(|name| name.ends_with(|c: char| c.is_ascii_digit())).map(Into::into).collect()
}

#[test]
fn with_salience_the_market_reaches_the_same_goals_with_fewer_people() {
    let read = |path: &str| std::fs::read_to_string(format!("scenarios/market/{path}")).ok();
    let [with, without] = [r#"salience="2""#, ""].map(|salience| {
        let edit = |text: String| {
            text.replace(r#"salience="2""#, salience).replace(r#"<include file="tests.xml"/>"#, "")
        };
        let market =
            Scenario::from_files("scenario.xml", |path| read(path).map(|text| edit(text).into()))
                .unwrap();
        let people = |seed| {
            let episode = play_seed(&market, seed, &[]);
            assert_eq!(
                (episode.of_type("goal").count(), episode.story.ending()),
                (5, Some("dancing"))
            );
            cast(&episode).len()
        };
        (1..=20).map(people).sum::<usize>()
    });
    assert!(with * 10 <= without * 8, "{with} people against {without}");
}

const CROWD: &str = r#"<place name="near" at="0 0" size="10 10"/> <place name="far" at="40 0" size="70 10"/> <way between="near far"/>
    <mark name="well" in="near" at="0 0"/> <kind name="extra" is="character"/> <trait name="bold"/> <property name="awake"/>
    <character name="local" kind="extra" count="100" in="near"/> <character name="stranger" kind="extra" count="100" in="far" at="60 0"/>"#;

fn chosen(more: &str, event: &str) -> BTreeSet<String> {
    let crowd = scenario(&format!(
        r#"{CROWD}{more}<event name="e" {event}</event><director><goal event="e"/></director>"#
    ));
    (1..=6).flat_map(|seed| cast(&play_seed(&crowd, seed, &[]))).collect()
}

#[test]
fn priming_and_a_radius_limit_who_is_considered() {
    let all = |cast: BTreeSet<String>, name: &str| {
        cast.len() > 3 && cast.iter().all(|it| it.starts_with(name))
    };
    assert!(all(
        chosen("", r#"roles="a:extra"><casting role="a" within="9" of="well"/>"#),
        "local"
    ));
    assert!(all(
        chosen("", r#"roles="a:extra"><casting role="a" primed="a.place == far"/>"#),
        "stranger"
    ));
    let pair = r#"roles="a:extra b:extra"><casting role="a" primed="a.place == far"/><casting role="b" within="20" of="a"/>"#;
    assert!(all(chosen("", pair), "stranger"));
    let optional = r#"roles="a:extra b:extra?" when="a == local_1"><casting role="b" primed="b.place == far"/>"#;
    let episode = play(
        &format!(
            r#"{CROWD}<event name="e" {optional}</event><director><goal event="e"/></director>"#
        ),
        &[],
    );
    assert!(episode.story().starts_with("e(local_1, stranger_"), "{}", episode.story());
}

#[test]
fn the_one_in_a_crowd_who_will_do_is_found() {
    let one = BTreeSet::from(["stranger_77".to_string()]);
    let unlike = r#"<given effect="for every x in extra: x.bold = random(0, 0.5)"/><given effect="stranger_77.bold = 1"/>"#;
    assert_eq!(chosen(unlike, r#"roles="a:extra" when="a.bold over 0.9">"#), one);
    assert_eq!(
        chosen(
            r#"<prop name="cup" in="stranger_77"/>"#,
            r#"roles="a:extra"><do action="drop(a, cup)"/>"#
        ),
        one
    );
    assert_eq!(
        chosen(
            r#"<given effect="stranger_77.awake = true"/>"#,
            r#"roles="a:extra"><check when="a.awake"/>"#
        ),
        one
    );
}

#[test]
fn more_are_called_if_a_few_will_not_do_and_nothing_is_called_impossible_without_a_proof() {
    let why = |event: &str, goal: &str| {
        let episode = play(
            &format!(
                r#"{CROWD}<event name="e" {event}/><director><goal when="{goal}"/></director>"#
            ),
            &[],
        );
        let last = episode.of_type("no_plan").last().map(|it| it["impossible"] == true);
        (episode.of_type("goal").count(), last)
    };
    let wake = r#"roles="a:extra" effect="a.awake = true""#;
    assert_eq!(why(wake, "count(x in extra: x.awake) at least 30"), (1, None));
    assert_eq!(why(wake, "count(x in extra: x.awake) at least 201"), (0, Some(true)));
    let rouse =
        r#"roles="a:extra b:extra c:extra" when="b.awake and c.awake" effect="a.awake = true""#;
    assert_eq!(why(rouse, "local_1.awake"), (0, Some(true)), "all are alike, so a few show it");
    let dicey = format!(r#"{rouse} cost="random(1, 2)""#);
    assert_eq!(why(&dicey, "local_1.awake"), (0, Some(false)));
}

#[test]
fn a_casting_that_makes_no_sense_is_refused() {
    for (casting, message) in [
        (r#"role="c""#, "no role \"c\""),
        (r#"role="a" within="3""#, "both \"within\" and \"of\""),
        (r#"role="a" within="3" of="b""#, "an earlier role"),
        (r#"role="b" primed="a.awake""#, "this role alone"),
    ] {
        assert_mentions(
            &refusal(&format!(
                r#"{CROWD}<event name="e" roles="a:extra b:extra"><casting {casting}/></event>"#
            )),
            &[message],
        );
    }
}
