//! What must be true of any story is true of stories that the dice have written.

mod writer;

use crate::support::*;
use greenroom::{Error, Scenario, Story};
use std::collections::BTreeMap;

/// Nobody is in two acts at once. Each of the writer's acts needs the whole of everyone in it.
fn double_claim(acts: impl Iterator<Item = (f64, String)>) -> Option<String> {
    let mut playing: BTreeMap<String, String> = BTreeMap::new();
    for (time, entry) in acts {
        let (phase, act) =
            entry.split_once(' ').filter(|it| !it.0.contains('(')).unwrap_or(("done", &entry));
        if !["solo", "duet", "show"].iter().any(|it| act.starts_with(it)) {
            continue;
        }
        for who in act.split(['(', ')', ',', ' ']).filter(|it| writer::CAST.contains(it)) {
            if phase != "started" {
                playing.retain(|_, own| own != act);
            } else if let Some(other) =
                playing.insert(who.into(), act.into()).filter(|it| it != act)
            {
                return Some(format!("at {time}, {who} is in both {other} and {act}"));
            }
        }
    }
    None
}

#[test]
fn a_double_claim_would_be_noticed() {
    let acts = |text: &'static str| text.split("; ").map(|it| (0.0, it.to_string()));
    assert!(double_claim(acts("started solo0(ann); started duet0(bo, ann)")).is_some());
    assert_eq!(double_claim(acts("started solo0(ann); solo0(ann); started duet0(bo, ann)")), None);
}

#[test]
fn random_stories_end_claim_nobody_twice_and_are_the_same_however_they_are_played() {
    let (mut whole, mut acts) = (0, 0);
    on_seeds(80, |random| {
        let (xml, inputs) = writer::story(random);
        let evidence = format!("{xml}\n{inputs:?}");
        let _evidence = Evidence(&evidence);
        let scenario = Scenario::parse(&xml).unwrap();
        let play = |stride, saves_every| -> Result<Episode, Error> {
            perform(
                Episode { stride, saves_every, ..Episode::new(Story::new(&scenario, 1)) },
                &inputs,
            )
        };
        let tick = 1.0 / f64::from(scenario.ticks_per_second());
        let others =
            [play(Some(tick), None), play(None, Some(tick * (7 + random.below(40)) as f64))];
        match play(None, None) {
            // A story may be one that loops. It must then say so, however it is played.
            Err(error) => {
                assert_mentions(&error.to_string(), &["no story time"]);
                assert!(others.iter().all(Result::is_err));
            }
            Ok(jumped) => {
                assert!(jumped.story.is_over());
                assert_eq!(double_claim(jumped.acts()), None);
                for (way, other) in ["stepping", "saving"].into_iter().zip(others) {
                    let other = other.unwrap();
                    let parting = jumped.entries.iter().zip(&other.entries).find(|(a, b)| a != b);
                    assert_eq!(parting, None, "{way} changed the story");
                    assert!(jumped.cues == other.cues, "{way} changed the cues");
                }
                (whole, acts) = (whole + 1, acts + jumped.of_type("done").count());
            }
        }
    });
    assert!(whole > 55 && acts > 10 * whole, "{whole} stories, with {acts} acts");
}
