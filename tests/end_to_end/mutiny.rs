//! The stock mutiny, against Szilas's section 7 and appendix.

use greenroom::{Scenario, Story};
use greenroom_play::Session;
use std::collections::BTreeSet;

/// Each is chosen in turn, as soon as it is on offer.
pub const PATH: [&str; 22] = [
    "decide(wren, seize_ship(wren))",
    "storm_deck(wren)",
    "decide(wren, open_grating(wren))",
    "lever_grating(wren)",
    "decide(wren, obtain(wren, spike))",
    "confide(wren, obadiah, wants(seize_ship(wren)))",
    "enquire(wren, kess, covets(kess, ring))",
    // A refusal, and so a delegation.
    "ask_for(wren, kess, spike)",
    "delegate(wren, obadiah, hand_over(obadiah, spike, wren))",
    "lever_grating(wren)",
    "decide(wren, raise_crew(wren))",
    "swear_in(wren, tobin)",
    // A befriending, by a gift that must itself be obtained.
    "decide(wren, befriend(wren, tobin))",
    "enquire(wren, tobin, covets(tobin, fiddle))",
    "decide(wren, obtain(wren, fiddle))",
    "trade(wren, obadiah, ring, fiddle)",
    "treat(wren, tobin, fiddle)",
    "swear_in(wren, tobin)",
    "congratulate(wren, obadiah, hand_over(obadiah, spike, wren))",
    "swear_in(wren, obadiah)",
    "decide(wren, quiet_sentry(wren))",
    "delegate(wren, tobin, lull_sentry(tobin))",
];

#[test]
fn it_is_won_by_the_papers_path_with_at_least_its_93_choices_a_turn() {
    let mut session =
        Session::open(Story::new(&Scenario::stock("mutiny").unwrap(), 1).into(), &[]).unwrap();
    let mut counts = Vec::new();
    // The first charge comes before Tobin has played.
    for act in PATH.into_iter().chain(["storm_deck(wren)"; 2]) {
        loop {
            let story = || Vec::from_iter(session.history().iter().map(|it| &*it.text)).join("\n");
            assert!(!session.story().is_over(), "{act} was never offered:\n{}", story());
            let choices = session.choices();
            let [acts, texts]: [BTreeSet<_>; 2] = [
                choices.iter().map(|it| it.act.clone()).collect(),
                choices.iter().map(|it| format!("{}/{}/{}", it.group, it.topic, it.text)).collect(),
            ];
            assert_eq!([acts.len(), texts.len()], [choices.len(); 2], "two choices are alike");
            counts.push(choices.len());
            if acts.contains(act) {
                break session.act(act).unwrap();
            }
            session.wait(None).unwrap();
        }
    }
    let story = Vec::from_iter(session.history().iter().map(|it| &*it.text)).join("\n");

    let marks = [
        "Ask me again when I like you",
        "a pleasure to bring you the marlinspike",
        "The marlinspike, as promised",
        "The garnet ring for the fiddle",
        "Wren has managed to win Tobin over",
    ];
    assert!(
        marks
            .map(|mark| story.find(mark).unwrap_or_else(|| panic!("{mark}:\n{story}")))
            .is_sorted()
    );
    assert_eq!(session.story().ending(), Some("captain"));
    assert!(counts.iter().sum::<usize>() >= 93 * counts.len(), "{counts:?}");
}

#[test]
fn it_has_at_least_the_papers_goals_tasks_and_obstacles() {
    let (goals, tasks) = (
        include_str!("../../scenarios/mutiny/goals.xml"),
        include_str!("../../scenarios/mutiny/tasks.xml"),
    );
    let actions: BTreeSet<_> =
        goals.split("<task action=\"").skip(1).filter_map(|rest| rest.split('(').next()).collect();
    assert!(
        goals.matches(" done=").count() >= 7
            && actions.len() >= 15
            && tasks.matches("<obstacle ").count() >= 19
    );
}
