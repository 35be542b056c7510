//! The scenarios that come with Greenroom.

use crate::support::*;
use greenroom::Scenario;
use std::collections::BTreeSet;

#[test]
fn every_stock_scenario_passes_its_own_tests_with_no_warning() {
    for scenario in Scenario::stock_names().map(|name| Scenario::stock(name).unwrap()) {
        assert_eq!(scenario.warnings(), None);
        assert!(scenario.tests().len() >= 4);
        for test in scenario.tests() {
            let verdict = test.run(test.seeds());
            assert!(
                verdict.passed(),
                "{}: {:?} {:?}",
                test.name(),
                verdict.error(),
                verdict.failures()
            );
        }
    }
}

/// The values of the `name` attribute of these elements in a file, where the start tag has `mark` in it.
fn names<'a>(file: &'a str, tag: &str, mark: &str) -> BTreeSet<&'a str> {
    let opening = format!("<{tag} name=\"");
    let tags = file
        .split(&opening)
        .skip(1)
        .filter_map(|rest| rest.split_once('>'))
        .filter(|(start, _)| start.contains(mark));
    tags.filter_map(|(start, _)| start.split('"').next()).collect()
}

#[test]
fn a_thousand_sitcoms_are_varied_reach_every_ending_and_leave_nobody_stuck() {
    let sitcom = Scenario::stock("sitcom").unwrap();
    let with_effects =
        names(include_str!("../../scenarios/sitcom/actions.xml"), "action", "effect=");
    let (mut sequences, mut endings) = (BTreeSet::new(), BTreeSet::new());
    for seed in 1..=1000 {
        let episode = play_seed(&sitcom, seed, &[]);
        assert_eq!(episode.of_type("stuck").next(), None, "seed {seed}");
        let by_leads = episode
            .of_type("done")
            .filter(|entry| entry["who"] == "wilf" || entry["who"] == "ines");
        let acts = by_leads
            .filter_map(|entry| entry["act"].as_str())
            .filter(|act| with_effects.contains(act.split('(').next().unwrap()));
        sequences.insert(acts.collect::<String>());
        endings.insert(episode.story.ending().unwrap_or("the clock ran out").to_string());
    }
    assert!(sequences.len() >= 200, "{}", sequences.len());
    assert!(endings.len() >= 5);
    assert!(
        endings.iter().eq(names(include_str!("../../scenarios/sitcom/scenario.xml"), "ending", "")),
        "{endings:?}"
    );
}

#[test]
fn whatever_the_player_does_to_the_sitcom_it_reaches_an_ending() {
    let (sitcom, mut random) = (Scenario::stock("sitcom").unwrap(), Random::new(1));
    for seed in 1..=300 {
        let mut time = 0.0;
        let meddling = |_| {
            let gift = random.pick(&["geranium", "toffee", "globe"]);
            let prop = random.pick(&[gift, "diary", "recorder"]);
            let who =
                random.pick(&["wilf", "ines", "wilf", "ines", "bex", "gideon", "fen", "pomfret"]);
            let act = match random.below(5) {
                0 => format!("{}(player, {prop})", random.pick(&["take", "drop"])),
                1 => format!(
                    "hide(player, {prop}, {})",
                    random.pick(&["lounge", "kitchen", "balcony", "bedroom", "boxroom"])
                ),
                2 => format!("{}(player, {who}, {gift})", random.pick(&["redirect", "advise"])),
                _ => format!(
                    "{}(player, {who})",
                    random.pick(&["cheer", "needle", "annoy", "rattle"])
                ),
            };
            time += 1.0 + random.below(40) as f64;
            attempt(time, &act)
        };
        let inputs: Vec<Timed> = (0..10).map(meddling).collect();
        let episode = play_seed(&sitcom, seed, &inputs);
        assert!(
            episode.story.ending().is_some() && episode.of_type("stuck").count() == 0,
            "seed {seed}: {inputs:?}"
        );
    }
}
