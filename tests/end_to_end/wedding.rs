//! The stock wedding, as a screenplay and through saves. Its own tests have the rest.

use crate::support::*;
use greenroom::{Outputs, Scenario, Screenplay, Story, Style};

fn screenplay(seed: u64, followed: Option<&str>) -> String {
    let (mut story, mut out) =
        (Story::new(&Scenario::stock("wedding").unwrap(), seed), Outputs::new());
    let (mut screenplay, mut text) = (Screenplay::new(&story, Style::Fountain), String::new());
    followed.into_iter().for_each(|name| screenplay.follow(&story, name).unwrap());
    while !story.is_over() {
        story.advance(1.0, &[], &mut out).unwrap();
        text += &screenplay.add(&story, &out);
    }
    text
}

#[test]
fn the_screenplay_leaves_the_crowd_out_until_one_of_it_matters() {
    let text = (1..).map(|seed| screenplay(seed, None)).find(|it| it.contains("lavatory")).unwrap();
    let (before, after) = text.split_once("A guest whom neither family can place").unwrap();
    assert!(
        !text.contains("mingle") && after.contains("GUEST ") && !before.contains("Guest "),
        "{text}"
    );
    assert_mentions(
        &text,
        &["THE LIBRARY - 11:00", "> CUT TO:", "That evening.", "THE LAWN - 19:0"],
    );
}

#[test]
fn following_one_character_gives_what_they_see_and_hear_and_no_more() {
    let in_the_chest =
        |seed: &u64| screenplay(*seed, None).contains("Minnow climbs into the map chest");
    let seed = (1..).find(in_the_chest).unwrap();
    let [minnow, dunstan] = ["minnow", "dunstan"].map(|name| screenplay(seed, Some(name)));
    let [plot, handshake, kiss] = ["Nine thousand pounds", "counts his fingers", "kisses him"];
    assert!(
        minnow.contains(plot) && !minnow.contains(handshake) && !minnow.contains(kiss),
        "{minnow}"
    );
    assert!(dunstan.contains(kiss) && !dunstan.contains(plot), "{dunstan}");
    assert!(screenplay(seed, Some("guest_9")).contains("Guest 9 mingles"));
}

#[test]
fn a_random_usher_goes_the_same_way_through_saves() {
    let wedding = Scenario::stock("wedding").unwrap();
    let test = wedding.tests().find(|test| test.name().contains("whatever the usher")).unwrap();
    let mut broken = Episode::new(test.story(3));
    broken.saves_every = Some(23.9);
    let unbroken = perform(Episode::new(test.story(3)), &[]).unwrap();
    assert!(unbroken.of_type("ruling").count() > 30);
    assert_eq!(
        perform(broken, &[]).unwrap().entries.iter().zip(&unbroken.entries).find(|(a, b)| a != b),
        None
    );
}
