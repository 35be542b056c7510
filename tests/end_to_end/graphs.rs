//! Behaviours drawn as graphs, as in Szilas's Table II.

use crate::{
    docs::page_file,
    support::{Episode, assert_mentions, play_with_files, with_files},
};
use greenroom::{Answer, Story};

const BODY: &str = r#"<place name="hall" size="20 4"/>
    <character name="ann" in="hall" at="-8 0" plan="once(ann)"/> <character name="bo" in="hall" at="0 0"/>
    <behavior name="hail" roles="me:character other:character" file="hail.xml"/>
    <action name="hail" roles="me:character other:character" behavior="hail"><line by="me" to="other">A word?</line></action>
    <plan name="once" roles="me:character"><do action="hail(me, bo)"/></plan>"#;

fn hail() -> String {
    String::from_utf8(page_file(include_str!("../../docs/behaviors.md"), "hail.xml").unwrap())
        .unwrap()
}

fn said(episode: &Episode) -> Vec<(f64, &str)> {
    episode
        .of_type("line")
        .map(|line| (line["t"].as_f64().unwrap(), line["text"].as_str().unwrap()))
        .collect()
}

#[test]
fn the_hey_begins_at_the_first_tick_under_a_metre_and_a_half_and_before_the_walk_ends() {
    let whole = play_with_files(BODY, &[("hail.xml", &hail())], &[]);
    let [(hey, "hey!"), (arrival, "A word?")] = said(&whole)[..] else {
        panic!("{:?}", said(&whole))
    };
    let distance_at = |seconds: f64| {
        let mut episode = Episode::new(Story::new(whole.story.scenario(), 1));
        episode.advance(seconds + 0.001).unwrap();
        let Ok(Answer::Number(metres)) = episode.story.ask("distance(ann, bo)") else { panic!() };
        metres
    };
    assert!(distance_at(hey) < 1.5 && distance_at(hey - 1.0 / 30.0) >= 1.5);
    assert!(hey < arrival && distance_at(arrival) < distance_at(hey));
    assert_eq!(whole.story(), "hail(ann, bo)");
}

#[test]
fn without_the_link_and_the_second_start_it_loads_with_a_warning_and_calls_out_at_once() {
    let printed = hail()
        .replace("<event>close</event>", "")
        .replace("<name>quiet</name> <start/>", "<name>quiet</name>");
    let episode = play_with_files(BODY, &[("hail.xml", &printed)], &[]);
    assert_eq!(said(&episode)[0], (0.0, "hey!"));
    assert_mentions(
        &episode.story.scenario().warnings().unwrap(),
        &["no link waits for this event", "<event>close</event>"],
    );
}

#[test]
fn a_graph_whose_event_never_comes_ends_with_the_others() {
    let episode = play_with_files(BODY, &[("hail.xml", &hail().replace("1.5", "0.1"))], &[]);
    assert_eq!((episode.lines(), episode.story().as_str()), (vec!["A word?"], "hail(ann, bo)"));
}

#[test]
fn a_graphs_priority_is_its_actions() {
    let body = format!(
        r#"{BODY} <character name="cy" in="hall" at="-7 0" plan="pester(cy)"/>
        <action name="poke" roles="me:character other:character" at="other" takes="1s"/>
        <plan name="pester" roles="me:character"><wait for="1s"/><do action="poke(me, ann)"/></plan>"#
    );
    let story = |priority: &str| {
        play_with_files(&body, &[("hail.xml", &hail().replace(">10<", priority))], &[]).story()
    };
    assert_eq!(story(">10<"), "hail(ann, bo); poke(cy, ann)");
    assert_eq!(story(">-1<"), "cancelled hail(ann, bo); poke(cy, ann); hail(ann, bo)");
}

#[test]
fn a_mistaken_graph_is_refused_with_its_place() {
    for (from, to, message) in [
        ("<to>ask</to>", "<to>asc</to>", "did you mean \"ask\""),
        ("<event>close</event>", "<event>closed</event>", "there is no event \"closed\""),
        ("distanceInferior", "sees", "the type \"sees\" are not supported"),
        ("1.5", "1,5", "decimal comma"),
        (">10<", "><", "not a whole number"),
        ("<name>ask</name>", "<name>ask</name><start/>", "where this graph starts"),
        ("<animation>null", "<animation>walksTo", "not the parameters of walksTo"),
        ("<variable>actor</variable>", "", "between two variables"),
        ("<animation>says</animation>", "", "needs a <animation>"),
    ] {
        let error = with_files(BODY, &[("hail.xml", &hail().replace(from, to))]).unwrap_err();
        assert_mentions(&error.to_string(), &[message, "hail.xml:"]);
    }
}
