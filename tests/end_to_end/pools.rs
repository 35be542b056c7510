//! Goals that the director takes up from a pool: who is cast, what runs beside what, and how each ends.

use crate::command::Folder;
use crate::support::{
    Episode, Timed, assert_mentions, perform, play, play_seed, refusal, scenario, set, wrap,
};
use greenroom::{Scenario, Story};
use serde_json::Value;
use std::collections::BTreeSet;

pub const VILLAGE: &str = r#"<place name="inn"/><place name="mill"/><way between="inn mill"/>
    <property name="bruised"/><property name="awake"/><property name="greed" type="number"/>
    <property name="idol" type="character"/><property name="lit" of="world"/><relation name="rival" of="character character"/>
    <character name="ann" in="inn"/><character name="bo" in="inn"/>
    <character name="cy" in="mill"/><character name="di" in="mill"/>
    <event name="brawl" roles="a:character b:character" effect="a.bruised = true"><wait for="4s"/></event>
    <event name="sing" roles="a:character"><wait for="2s"/></event>
    <event name="wake" roles="a:character" when="not a.awake" effect="a.awake = true"><wait for="2s"/></event>"#;
pub const FEUD: &str = r#"<given effect="rival(ann, bo) = true; rival(cy, di) = true"/><director><pool>
    <goal name="feud" roles="a:character b:character" if="rival(a, b) and not a.bruised" event="brawl(a, b)" rest="5s"/>
    </pool></director>"#;

fn village(more: &str, inputs: &[Timed]) -> Episode {
    play(&format!("{VILLAGE}{more}"), inputs)
}

fn pool(goals: &str) -> String {
    format!("<director><pool most=\"1\">{goals}</pool></director>")
}

fn called(entry: &Value) -> String {
    let cast = entry["cast"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    format!("{}({})", entry["goal"].as_str().unwrap(), Vec::from_iter(cast).join(", "))
}

/// The goals of the pool in the entries of one type, each with its time.
pub fn goals(episode: &Episode, kind: &str) -> Vec<(f64, String)> {
    let entries = episode.of_type(kind).filter(|it| it["cast"].is_array());
    entries.map(|it| (it["t"].as_f64().unwrap(), called(it))).collect()
}

fn names(episode: &Episode, kind: &str) -> Vec<String> {
    goals(episode, kind).into_iter().map(|(_, name)| name).collect()
}

fn excuses(episode: &Episode) -> Vec<&str> {
    episode.of_type("dropped").map(|it| it["why"].as_str().unwrap()).collect()
}

/// The most goals that ran at once. None of them may have shared a member of its cast.
#[track_caller]
pub fn most_at_once(episode: &Episode) -> usize {
    let (mut running, mut most) = (Vec::<&Value>::new(), 0);
    for entry in episode.entries.iter().filter(|it| it["cast"].is_array()) {
        if entry["type"] == "taken_up" {
            let others = running.iter().flat_map(|it| it["cast"].as_array().unwrap());
            assert!(others.into_iter().all(|it| !entry["cast"].as_array().unwrap().contains(it)));
            running.push(entry);
        } else if entry["type"] != "planned" {
            running.remove(running.iter().position(|it| called(it) == called(entry)).unwrap());
        }
        most = most.max(running.len());
    }
    most
}

#[test]
fn a_goal_is_cast_by_its_condition_and_rests_before_it_comes_again() {
    let episode = village(FEUD, &[]);
    let (taken, reached) = (goals(&episode, "taken_up"), goals(&episode, "goal"));
    assert_eq!([taken[0].0, reached[0].0, taken[1].0, reached[1].0], [0.0, 4.0, 9.0, 13.0]);
    let casts = BTreeSet::from_iter(names(&episode, "goal"));
    assert_eq!(
        (Vec::from_iter(casts), taken.len()),
        (vec!["feud(ann, bo)".into(), "feud(cy, di)".into()], 2)
    );
    assert_eq!(names(&episode, "planned"), names(&episode, "goal"));
}

#[test]
fn a_goal_is_taken_up_when_a_change_gives_it_a_cast() {
    let episode = village(FEUD, &[set(30.0, "rival(di, ann) = true")]);
    assert_eq!(goals(&episode, "taken_up")[2], (30.0, "feud(di, ann)".into()));
}

#[test]
fn as_many_run_at_once_as_the_goal_and_the_pool_allow_and_they_share_nobody() {
    let at_once = |pool: u32, own: u32| {
        let goal = format!(
            r#"<goal name="song" roles="a:character" event="sing(a)" rest="0s" most="{own}"/>"#
        );
        most_at_once(&village(
            &format!("<director><pool most=\"{pool}\">{goal}</pool></director>"),
            &[],
        ))
    };
    assert_eq!([at_once(9, 1), at_once(9, 3), at_once(2, 3), at_once(9, 9)], [1, 3, 2, 4]);
}

#[test]
fn goals_that_run_at_once_prefer_different_places() {
    let goal = r#"<director><pool><goal name="song" roles="a:character" event="sing(a)" most="2"/></pool></director>"#;
    let scenario = scenario(&format!("{VILLAGE}{goal}"));
    for seed in 1..=12 {
        let episode = play_seed(&scenario, seed, &[]);
        let places = episode.of_type("started").take(2).map(|it| it["place"].as_str());
        assert_eq!(BTreeSet::from_iter(places).len(), 2, "seed {seed}");
    }
}

#[test]
fn the_highest_priority_comes_first_and_most_often_and_the_lowest_has_its_turn() {
    let goal = |name, priority| {
        format!(
            r#"<goal name="{name}" roles="a:character" event="sing(a)" rest="0s" priority="{priority}"/>"#
        )
    };
    // Two that are high take turns, since each rests for a tick.
    let goals =
        [("dirge", 1), ("jig", 6), ("reel", 6)].map(|(name, priority)| goal(name, priority));
    let taken = names(&village(&pool(&goals.concat()), &[]), "taken_up");
    let count = |name: &str| taken.iter().filter(|it| it.starts_with(name)).count();
    assert!(!taken[0].starts_with("dirge"));
    assert!(count("dirge") > 1 && count("jig") > 2 * count("dirge"), "{taken:?}");
}

#[test]
fn the_cast_with_the_highest_priority_comes_first_and_everyone_has_a_turn() {
    let goal = pool(
        r#"<goal name="song" roles="a:character" event="sing(a)" rest="0s" priority="1 + a.greed"/>"#,
    );
    let taken =
        names(&village(&format!(r#"<given effect="cy.greed = 4"/>{goal}"#), &[]), "taken_up");
    assert_eq!((&*taken[0], BTreeSet::from_iter(&taken).len()), ("song(cy)", 4));
    assert!(taken.iter().filter(|it| *it == "song(cy)").count() > taken.len() / 2);
}

#[test]
fn those_who_have_been_in_the_story_are_cast_first() {
    let director = r#"<given effect="di.salience = 3"/>
        <director salience="5"><pool><goal name="song" roles="a:character" event="sing(a)"/></pool></director>"#;
    let scenario = scenario(&format!("{VILLAGE}{director}"));
    assert!(
        (1..=6).all(|seed| names(&play_seed(&scenario, seed, &[]), "taken_up")[0] == "song(di)")
    );
}

#[test]
fn a_role_can_be_primed_near_another_or_equal_to_something() {
    let first = |given: &str, condition: &str, casting: &str| {
        let goal = pool(&format!(
            r#"<goal name="feud" roles="a:character b:character" if="{condition}" event="brawl(a, b)" rest="9m">{casting}</goal>"#
        ));
        names(&village(&format!("<given effect=\"{given}\"/>{goal}"), &[]), "taken_up")
    };
    let near = r#"<casting role="a" primed="a.awake"/><casting role="b" within="4" of="a"/>"#;
    assert_eq!(first("cy.awake = true", "true", near), ["feud(cy, di)"]);
    assert_eq!(first("bo.idol = di", "b == a.idol", ""), ["feud(bo, di)"]);
    assert_eq!(first("bo.idol = di", "b.idol == a", ""), ["feud(di, bo)"]);
    assert_eq!(first("rival(cy, ann) = true", "rival(b, a)", ""), ["feud(ann, cy)"]);
    assert_eq!(first("ann.idol = bo", "a.idol == b.idol and a == ann", ""), [""; 0]);
    assert_eq!(
        first("ann.idol = bo; bo.idol = bo", "a.idol == b.idol and a == cy", ""),
        ["feud(cy, di)"]
    );
}

#[test]
fn a_state_is_planned_for_with_its_cast_and_not_taken_up_while_it_is_so() {
    let events = r#"<kind name="valuable" is="prop"/><prop name="cup" kind="valuable" in="mill"/>
        <event name="steal" roles="a:character it:valuable" when="a.awake"><do action="take(a, it)"/></event>"#;
    let goal = pool(
        r#"<goal name="theft" roles="thief:character loot:valuable" if="thief == ann" when="loot.holder == thief" rest="1s"/>"#,
    );
    let episode = village(&format!("{events}{goal}"), &[]);
    assert_eq!(episode.story(), "wake(ann); take(ann, cup); steal(ann, cup)");
    assert_eq!(names(&episode, "taken_up"), ["theft(ann, cup)"]);
    assert_eq!(names(&episode, "goal"), ["theft(ann, cup)"]);
}

#[test]
fn a_goal_that_is_impossible_or_fails_or_takes_too_long_is_dropped_and_rests() {
    let dropped = |event: &str, goal: &str| {
        let goal = pool(&format!(
            r#"<goal name="it" roles="a:character" if="a == ann" rest="20s" {goal}/>"#
        ));
        let episode = village(&format!("{event}{goal}"), &[]);
        let (taken, dropped) = (goals(&episode, "taken_up"), goals(&episode, "dropped"));
        assert_eq!((taken[1].0, episode.of_type("no_plan").count()), (dropped[0].0 + 20.0, 0));
        (dropped[0].0, excuses(&episode)[0].to_string(), episode.story())
    };
    let (at, why, _) = dropped("", r#"when="a.idol == bo""#);
    assert_eq!((at, &*why), (0.0, "nothing can bring about \"a.idol == bo\""));
    let trip = r#"<action name="slip" roles="me:character" takes="1s" succeeds="false"/>
        <event name="dance" roles="a:character" when="true"><do action="slip(a)"/></event>"#;
    assert_eq!(
        dropped(trip, r#"event="dance(a)""#).1,
        "dance(ann) has failed, and there is no other way"
    );
    let (at, why, story) = dropped(
        r#"<event name="sulk" roles="a:character"><wait for="9m"/></event>"#,
        r#"event="sulk(a)" within="7s""#,
    );
    assert_eq!((at, &*why), (7.0, "it has not been reached in 7s"));
    assert!(story.starts_with("cancelled sulk(ann)"));
}

#[test]
fn no_plan_of_the_pool_passes_through_what_must_never_be_even_with_another() {
    let director = r#"<director><never when="count(c in character: c.awake) over 1"/>
        <pool><goal name="rise" roles="a:character" when="a.awake" most="4"/></pool></director>"#;
    let episode = village(director, &[]);
    episode.assert_finally("count(c in character: c.awake) == 1");
    assert!(!excuses(&episode).is_empty());
}

const LAMP: &str = r#"<given effect="world.lit = true"/>
    <event name="read" roles="a:character" when="world.lit and a.awake"><wait for="3s"/></event>
    <event name="douse" roles="a:character" when="world.lit" effect="world.lit = false; a.bruised = true"/>"#;

#[test]
fn a_goal_does_not_spoil_the_plan_of_the_list_or_of_another() {
    let dark = r#"<goal name="dark" roles="a:character" if="a == cy" event="douse(a)" rest="8s"/>"#;
    let study = r#"<goal name="study" roles="a:character" if="a == ann and not a.awake" event="read(a)" priority="9"/>"#;
    for (list, pooled, owner) in
        [(r#"<goal event="read(ann)"/>"#, "", "the list of goals"), ("", study, "study(ann)")]
    {
        let episode =
            village(&format!("{LAMP}<director>{list}<pool>{dark}{pooled}</pool></director>"), &[]);
        assert_eq!(episode.story(), "wake(ann); read(ann); douse(cy)");
        assert_eq!(excuses(&episode)[0], format!("douse(cy) would spoil the plan for {owner}"));
    }
}

#[test]
fn a_goal_takes_a_dearer_way_that_spoils_nothing() {
    let director = r#"<director><goal event="read(ann)"/>
        <pool><goal name="hurt" roles="a:character" if="a == cy" when="a.bruised"/></pool></director>"#;
    let dear = VILLAGE.replace(r#"name="brawl""#, r#"name="brawl" cost="5""#);
    let episode = play(&format!("{dear}{LAMP}{director}"), &[]);
    assert_eq!(
        (names(&episode, "goal"), episode.times("douse(cy)")),
        (vec!["hurt(cy)".into()], vec![])
    );
    assert_eq!(episode.time("read(ann)"), 5.0);
}

#[test]
fn the_list_does_without_those_whom_the_pool_has_unless_it_cannot() {
    let run = |goal: &str| {
        let director = format!(
            r#"<given effect="world.lit = true; ann.awake = true"/><event name="sulk" roles="a:character"><wait for="20s"/></event>
            <event name="light" roles="a:character" cost="if a == ann then 1 else 5" effect="world.lit = true"/>
            <event name="bide" effect="bo.bruised = true"><wait for="5s"/></event><director><goal event="bide()" when="{goal}"/>
            <pool><goal name="huff" roles="a:character" if="a == ann" event="sulk(a)" rest="9m"/></pool></director>"#
        );
        village(&director, &[set(3.0, "world.lit = false; ann.awake = false")])
    };
    let (spared, needed) = (run("world.lit"), run("ann.awake"));
    assert!(spared.story().contains("light(") && !spared.story().contains("light(ann)"));
    assert_eq!(
        (goals(&spared, "goal"), spared.of_type("goal").count()),
        (vec![(20.0, "huff(ann)".into())], 2)
    );
    assert_eq!(
        (excuses(&needed), needed.of_type("goal").count()),
        (vec!["the list of goals needs ann"], 1)
    );
}

#[test]
fn the_player_is_never_cast_and_is_ruled_on_against_a_goal_of_the_pool() {
    let more = r#"<player is="bo" may="douse_it"/><action name="douse_it" roles="me:character" takes="0s" effect="world.lit = false"/>"#;
    let goal = pool(
        r#"<goal name="study" roles="a:character" if="a.place == inn" event="read(a)" rest="9m"/>"#,
    );
    let episode =
        village(&format!("{LAMP}{more}{goal}"), &[crate::support::attempt(1.0, "douse_it(bo)")]);
    assert_eq!(
        (names(&episode, "dropped"), episode.rulings()),
        (vec!["study(ann)".into()], vec!["accommodation"])
    );
}

/// The village with its feuds, saved in the middle of the first brawl and loaded after an edit.
fn after_an_edit(edit: impl Fn(String) -> String) -> (Episode, Vec<String>) {
    let text = format!("{VILLAGE}{FEUD}").replace("; rival(cy, di) = true", "");
    let mut episode = Episode::new(Story::new(&scenario(&text), 1));
    episode.advance(2.0).unwrap();
    let (story, misfits) =
        Story::load(&scenario(&edit(text)), &episode.story.save().unwrap()).unwrap();
    (perform(Episode::new(story), &[]).unwrap(), misfits)
}

#[test]
fn a_running_goal_is_saved_by_its_name_and_the_names_of_its_roles() {
    let (episode, misfits) = after_an_edit(|text| {
        let first = r#"<pool><goal name="never" if="false" event="sing(_)"/>"#;
        text.replace("<pool>", first).replace(
            r#""feud" roles="a:character b:character""#,
            r#""feud" roles="b:character a:character""#,
        )
    });
    assert_eq!((goals(&episode, "goal"), misfits), (vec![(4.0, "feud(bo, ann)".into())], vec![]));
    let (episode, misfits) = after_an_edit(|text| {
        text.replace(r#""feud""#, r#""spat""#).replace("rival(a, b) and", "false and")
    });
    assert_mentions(&misfits.concat(), &["no longer a goal \"feud\""]);
    assert_eq!((episode.time("brawl(ann, bo)"), episode.of_type("goal").count()), (4.0, 0));
    episode.assert_finally("ann.bruised");
    let (episode, _) = after_an_edit(|text| text.replace(FEUD.split_once("/>").unwrap().1, ""));
    episode.assert_finally("ann.bruised");
}

#[test]
fn a_pool_that_is_wrongly_written_is_refused_with_the_reason() {
    let refused = |goals: &str| refusal(&format!("{VILLAGE}{}", pool(goals)));
    let song = r#"<goal name="song" event="sing(_)"/>"#;
    assert_mentions(&refused(&song.repeat(2)), &["already", "song"]);
    assert_mentions(&refused(r#"<goal name="song"/>"#), &["needs \"when\" or \"event\""]);
    assert_mentions(&refused(r#"<goal event="sing(_)"/>"#), &["needs \"name\""]);
    assert_mentions(&refused(&song.replace("/>", r#" within="0s"/>"#)), &["long enough"]);
    assert_mentions(&refused(&song.replace("/>", r#" most="0"/>"#)), &["from 1 up"]);
    assert_mentions(
        &refused(&song.replace("/>", r#"><casting role="z"/></goal>"#)),
        &["this goal has no role \"z\""],
    );
    assert!(Scenario::parse(&wrap(&format!("{VILLAGE}{}", pool(song)))).is_ok());
}

/// The village with its feuds, a goal that has no cast and one that has no plan, for the command to be run on.
fn folder() -> Folder {
    let more = r#"<goal name="idle" roles="a:character" if="a.greed over 9" event="sing(a)"/>
        <goal name="doomed" roles="a:character" if="a == ann and a.bruised" when="a.idol == bo" rest="9m"/></pool>"#;
    Folder::with(&[("s.xml", &wrap(&format!("{VILLAGE}{}", FEUD.replace("</pool>", more))))])
}

#[track_caller]
fn output(folder: &Folder, line: &str) -> String {
    let (_, out, errors) = folder.type_in(line);
    assert!(!out.is_empty(), "{errors}");
    out
}

#[test]
fn the_screenplay_notes_each_goal_and_a_recording_tells_the_same() {
    let folder = folder();
    let told = output(&folder, "run s.xml --seed 1 --record r.jsonl");
    assert_mentions(
        &told,
        &[
            "takes up feud (Ann and Bo)",
            "has brought about feud (",
            "drops doomed (Ann): nothing can",
        ],
    );
    assert_eq!(output(&folder, "replay r.jsonl"), told);
}

#[test]
fn why_says_why_this_goal_and_why_this_person() {
    let folder = folder();
    let said = output(&folder, "why s.xml di --at 12s --seed 1");
    assert_mentions(
        &said,
        &[
            "next step toward feud(cy, di)",
            "\"rival(a, b) and not a.bruised\" holds",
            "has a priority of 1",
        ],
    );
    let said = output(&folder, "why s.xml bo --at 30s --not sing --seed 1");
    assert_mentions(&said, &["the goal idle", "has no cast with bo", "greed"]);
    assert_mentions(&output(&folder, "why s.xml ann --at 30s --seed 1"), &["drops doomed(ann)"]);
}

#[test]
fn the_plan_command_shows_a_cast_and_a_plan_for_each_goal() {
    let shown = output(&folder(), "plan s.xml");
    assert_mentions(
        &shown,
        &[", at a priority of 1:\n  1. brawl(", "; cost = 1\n", "idle: it has no cast"],
    );
}

#[test]
fn a_rehearsal_says_which_goals_were_never_reached_and_why() {
    let report = output(&folder(), "rehearse s.xml --seeds 1..4");
    let report = Vec::from_iter(report.split_whitespace()).join(" ");
    assert_mentions(
        &report,
        &[
            "idle: \"a.greed over 9\" never held",
            "doomed: always, it was taken up, and then dropped",
        ],
    );
    assert!(!report.contains("feud:"), "{report}");
}

#[test]
fn a_rehearsal_allows_that_a_goal_was_met_already() {
    let goal =
        pool(r#"<goal name="calm" roles="a:character" if="not a.awake" when="not a.bruised"/>"#);
    let folder = Folder::with(&[("s.xml", &wrap(&format!("{VILLAGE}{goal}")))]);
    let report = output(&folder, "rehearse s.xml --seeds 1..2");
    let report = Vec::from_iter(report.split_whitespace()).join(" ");
    assert_mentions(&report, &["for which \"not a.bruised\" was not true already"]);
}

#[test]
fn a_goal_whose_event_has_one_thing_in_two_roles_is_refused() {
    let goal = pool(r#"<goal name="odd" roles="a:character" event="brawl(a, a)"/>"#);
    assert_mentions(&refusal(&format!("{VILLAGE}{goal}")), &["a different thing"]);
}

#[test]
fn other_goals_are_blamed_for_a_drop_only_if_they_could_be_the_cause() {
    let is_blamed = |aim: &str| {
        let goals = format!(
            r#"<director><pool><goal name="song" roles="a:character" if="a == ann" event="sing(a)" priority="100"/>
            <goal name="other" roles="a:character" if="a == bo" {aim}/></pool></director>"#
        );
        let episode = village(&goals, &[]);
        let dropped = episode.of_type("dropped").next().unwrap();
        dropped["why"].as_str().unwrap().contains("the other goals")
    };
    assert!(is_blamed(r#"event="brawl(a, ann)""#));
    assert!(!is_blamed(r#"when="a.bruised and a.idol == cy""#));
}

#[test]
fn the_agenda_has_each_running_goal_with_its_steps() {
    let mut episode = Episode::new(Story::new(
        &scenario(&format!("{VILLAGE}{}", FEUD.replace("rest=", "most=\"2\" rest="))),
        1,
    ));
    let mut agenda = |seconds| {
        episode.advance(seconds).unwrap();
        let story: &mut greenroom_runtime::Story = episode.story.as_mut();
        story.director().agenda(story.director_view())
    };
    let (playing, resting) = (agenda(1.0), agenda(4.0));
    let towards = Vec::from_iter(playing.bookings.iter().filter_map(|it| it.toward));
    assert_eq!((towards.len(), &playing.pool[0].running), (2, &towards));
    assert_eq!((resting.bookings.len(), resting.pool[0].rests_until), (0, Some(9 * 30)));
}
