//! The stock bank, against the paper that it comes from and against players who mean it harm.

use crate::support::{Episode, Random, Timed, attempt, perform, play_seed};
use greenroom::{Input, Outputs, Scenario, Story};

fn bank() -> Scenario {
    Scenario::stock("bank").unwrap()
}

/// The bank, with these weights.
fn weighted(weights: &str) -> Scenario {
    let read = |path: &str| std::fs::read_to_string(format!("scenarios/bank/{path}")).ok();
    let edit =
        |text: String| text.replace("<director>", &format!("<director><mediation {weights}/>"));
    Scenario::from_files("scenario.xml", |path| read(path).map(|text| edit(text).into())).unwrap()
}

#[cfg(feature = "cli")]
mod table {
    use super::*;

    /// Each row's attempt, interval and response, with the steps numbered as in the paper's Figure 2, and the call as 6.
    fn rows() -> Vec<String> {
        let (_, text, _) = crate::command::Folder::with(&[]).run(&["plan", "bank", "--policy"]);
        let (plan, table) = text.split_once("\n\n").unwrap();
        let steps: Vec<&str> =
            plan.lines().filter_map(|line| Some(line.split_once(". ")?.1)).collect();
        let figure =
            ["stop_thief", "head_for(quill", "head_for(nell", "empty_vault", "open_up", "report"];
        let number = |own: &str| match own.parse::<usize>().unwrap() {
            0 => 0,
            own => figure.iter().position(|step| steps[own - 1].starts_with(step)).unwrap() + 1,
        };
        let row = |line: &str| {
            let cells: Vec<&str> =
                line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
            let (from, to) = cells[1].trim_matches(['<', '>']).split_once(", ").unwrap();
            let act = if cells[0].starts_with("go(") { "go" } else { cells[0] };
            format!("{act} <{}, {}> {}", number(from), number(to), cells[3])
        };
        table.lines().skip(1).take_while(|line| !line.is_empty()).map(row).collect()
    }

    const MISS: &str = "intervention: miss; jam would spoil stop_thief";

    fn printed() -> [String; 12] {
        [
            format!("shoot(nell, quill, revolver) <0, 2> {MISS}"),
            "open_vault(nell, spare_key) <0, 2> accommodation".into(),
            "take_out(nell, gold) <0, 2> intervention: strain or fumble *".into(),
            format!("shoot(nell, nell, revolver) <0, 3> {MISS}"),
            "go <0, 3> accommodation".into(),
            format!("shoot(nell, quill, revolver) <2, 5> {MISS}"),
            "open_vault(nell, spare_key) <2, 5> accommodation".into(),
            "take_out(nell, gold) <2, 5> intervention: strain or fumble *".into(),
            format!("shoot(nell, quill, revolver) <5, 4> {MISS}"),
            "take_out(nell, gold) <5, 4> intervention: strain or fumble".into(),
            format!("shoot(nell, nell, revolver) <3, 1> {MISS}"),
            "go <3, 1> accommodation".into(),
        ]
    }

    #[test]
    fn rows_a_to_l_are_derived_and_one_more_besides_those_of_the_coin_and_the_call() {
        let (rows, printed) = (rows(), printed());
        assert_eq!(printed.iter().filter(|row| !rows.contains(row)).collect::<Vec<_>>(), [""; 0]);
        let is_ours = |row: &&String| {
            row.starts_with("buy") || row.starts_with("telephone") || row.contains("<1, 6>")
        };
        let more: Vec<&String> =
            rows.iter().filter(|row| !printed.contains(row) && !is_ours(row)).collect();
        assert_eq!(more, ["shoot(nell, quill, revolver) <4, 1> accommodation"]);
        assert!(
            rows.contains(
                &"buy(nell) <0, 3> intervention: refund; swallow would spoil report".into()
            )
        );
    }

    #[test]
    fn check_walks_the_whole_tree_and_finds_no_hole() {
        let said = crate::command::Folder::with(&[]).run(&["check", "bank"]);
        assert_eq!(said, (0, "bank: no errors or warnings\n".into(), String::new()));
    }

    /// The table takes the shot for step 1 once step 4 is done. But step 3 is unordered, and may not have been.
    #[test]
    fn the_extra_row_is_a_shot_by_one_who_never_took_step_three() {
        let episode = play_seed(&bank(), 1, &[attempt(35.0, "shoot(player, quill, revolver)")]);
        assert!(episode.time("empty_vault(quill, gold)") < 35.0);
        assert_eq!(episode.rulings(), ["accommodation"]);
        assert_eq!(
            (episode.story().contains("stop_thief"), episode.story.ending()),
            (false, Some("foiled"))
        );
    }

    /// The table lists what would undo a link, whether or not it could be done. These two have a star.
    #[test]
    fn rows_c_and_h_cannot_arise_until_the_player_has_raised_b_or_g() {
        let (take, open) = ("take_out(player, gold)", "open_vault(player, spare_key)");
        let shut = play_seed(&bank(), 1, &[attempt(0.0, take)]);
        assert!(
            shut.story().contains("failed take_out(nell, gold)")
                && !shut.rulings().contains(&"intervention")
        );
        let opened = play_seed(&bank(), 1, &[attempt(0.0, open), attempt(0.0, take)]);
        assert_eq!(opened.rulings(), ["accommodation", "intervention"]);
    }
}

#[test]
fn opening_the_vault_early_gives_the_plan_of_figure_three() {
    let episode = play_seed(&bank(), 1, &[attempt(0.0, "open_vault(player, spare_key)")]);
    let opened = episode.time("open_vault(nell, spare_key)");
    let plan = episode.of_type("planned").find(|plan| plan["t"] == opened).unwrap();
    assert_eq!(
        plan["events"].to_string(),
        r#"["empty_vault(quill, gold)","stop_thief(nell, quill, revolver)","report(nell)"]"#
    );
    assert!(episode.time("head_for(quill, strongroom, lobby)") > opened);
}

fn played(episode: &Episode) -> Vec<&str> {
    episode.of_type("ruling").filter_map(|it| it["instead"].as_str()?.split('(').next()).collect()
}

#[test]
fn with_one_usable_failure_mode_it_is_always_that_and_with_two_they_take_turns() {
    let again = |acts: &[&str]| acts.iter().map(|act| attempt(0.0, act)).collect::<Vec<Timed>>();
    assert_eq!(
        played(&play_seed(&bank(), 1, &again(&["shoot(player, quill, revolver)"; 4]))),
        ["miss"; 4]
    );
    assert_eq!(played(&play_seed(&bank(), 1, &again(&["buy(player)"; 4]))), ["refund"; 4]);
    let mut acts = ["take_out(player, gold)"; 5];
    acts[0] = "open_vault(player, spare_key)";
    let orders = |scenario: &Scenario| {
        let order = |seed| played(&play_seed(scenario, seed, &again(&acts)))[..4].join(" ");
        (1..=20).map(order).collect::<std::collections::BTreeSet<_>>()
    };
    let is_fair = |order: &String| order.matches("strain").count() == 2;
    let usual = orders(&bank());
    assert!(usual.len() > 1 && usual.iter().all(is_fair), "{usual:?}");
    assert!(!orders(&weighted(r#"repetition="0""#)).iter().all(is_fair));
}

const ACTS: &[&str] = &[
    "go(player, lobby)",
    "go(player, strongroom)",
    "go(player, strongroom)",
    "go(player, office)",
    "go(player, street)",
    "open_vault(player, spare_key)",
    "open_vault(player, spare_key)",
    "take_out(player, gold)",
    "shoot(player, quill, revolver)",
    "shoot(player, nell, revolver)",
    "shoot(player, dace, revolver)",
    "shoot(player, ottilie, revolver)",
    "buy(player)",
    "telephone(player)",
];

fn hostile(seed: u64) -> Vec<Timed> {
    let (mut random, mut time) = (Random::new(seed), 0.0);
    let pace = random.pick(&[4, 12, 30]);
    let act = |_| {
        time += random.below(pace) as f64;
        attempt(time, random.pick(ACTS))
    };
    (0..8).map(act).collect()
}

/// Which of the rows that the paper accommodates an exception belongs to, if any.
fn row(act: &str, why: &str, has_arrived: bool) -> Option<usize> {
    match (act.split('(').next()?, why.split('(').next()?) {
        ("open_vault", "open_up") => Some(if has_arrived { 2 } else { 0 }),
        ("go", "head_for") => Some(1),
        ("go", "stop_thief") => Some(3),
        _ => None,
    }
}

/// A quarter of the ten thousand.
fn withstand(seeds: std::ops::Range<u64>) {
    let (bank, mut out, mut accommodated) = (bank(), Outputs::new(), [0; 4]);
    for seed in seeds {
        let (mut story, mut has_arrived, inputs) = (Story::new(&bank, seed), false, hostile(seed));
        let times = inputs.iter().map(|(time, _)| *time).chain([f64::INFINITY]);
        let given = [&[][..]]
            .into_iter()
            .chain(inputs.iter().map(|(_, input)| std::slice::from_ref(input)));
        for (input, until) in given.zip(times) {
            story.advance(until - story.time(), input, &mut out).unwrap();
            for entry in
                out.entries(&story).filter(|it| matches!(it.kind(), "ruling" | "done" | "no_plan"))
            {
                assert_ne!(entry.kind(), "no_plan", "seed {seed}: {entry}\n{inputs:?}");
                has_arrived |= entry.kind() == "done"
                    && entry.act().is_some_and(|it| it.starts_with("head_for(quill"));
                if let Some(why) = entry.why().filter(|_| entry.kind() == "ruling") {
                    let ruling: serde_json::Value =
                        serde_json::from_str(&entry.to_string()).unwrap();
                    if let Some(row) = row(ruling["attempt"].as_str().unwrap(), why, has_arrived) {
                        assert_eq!(ruling["response"], "accommodation", "seed {seed}: {entry}");
                        accommodated[row] += 1;
                    }
                }
            }
        }
        assert_eq!(story.ending(), Some("foiled"), "seed {seed}: {inputs:?}");
    }
    assert!(accommodated.iter().all(|&count| count >= 20), "B, E, G and L: {accommodated:?}");
}

macro_rules! quarters {
    ($($name:ident $seeds:expr;)*) => {$(
        #[test]
        fn $name() {
            withstand($seeds);
        }
    )*};
}

quarters! {
    no_hostile_player_breaks_it_first_quarter 0..2_500;
    no_hostile_player_breaks_it_second_quarter 2_500..5_000;
    no_hostile_player_breaks_it_third_quarter 5_000..7_500;
    no_hostile_player_breaks_it_last_quarter 7_500..10_000;
}

#[test]
fn without_its_failure_modes_those_players_do_break_it() {
    let read = |path: &str| std::fs::read_to_string(format!("scenarios/bank/{path}")).ok();
    let strip = |text: String| {
        text.lines().filter(|line| !line.contains("<instead a")).collect::<Vec<_>>().join("\n")
    };
    let bare =
        Scenario::from_files("scenario.xml", |path| read(path).map(|text| strip(text).into()))
            .unwrap();
    assert!(
        (0..20)
            .filter(|&seed| play_seed(&bare, seed, &hostile(seed)).story.ending().is_none())
            .count()
            >= 10
    );
}

#[test]
fn neither_saves_nor_how_far_the_policy_has_grown_change_any_ruling() {
    for (seed, order) in (0..8).zip(["soonest", "likeliest"].into_iter().cycle()) {
        let (bank, inputs) = (weighted(&format!("prepare=\"{order}\"")), hostile(seed));
        let unprepared = play_seed(&bank, seed, &inputs);
        // At the shorter stride it is played as in real time, and so has time to spare.
        for (stride, is_saved) in [(0.5, false), (3.1, true)] {
            let mut episode = Episode::new(Story::new(&bank, seed));
            *(if is_saved { &mut episode.saves_every } else { &mut episode.stride }) = Some(stride);
            assert_eq!(
                perform(episode, &inputs).unwrap().entries,
                unprepared.entries,
                "seed {seed}"
            );
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_ruling_that_was_prepared_in_spare_time_needs_no_search() {
    let work = |story: &Story| greenroom_plan::Planning::of(story.as_ref()).unwrap().ruling_work();
    for act in ["open_vault(player, spare_key)", "shoot(player, quill, revolver)", "buy(player)"] {
        let searches = [1, 60].map(|calls| {
            let (mut story, mut out) = (Story::new(&bank(), 1), Outputs::new());
            (0..calls).for_each(|_| story.advance(2.0 / f64::from(calls), &[], &mut out).unwrap());
            let before = work(&story);
            story.step(&[Input::attempt(act)], &mut out).unwrap();
            work(&story) > before
        });
        assert_eq!(searches, [true, false], "{act}");
    }
}

/// The benchmark times these as one tick each.
#[test]
fn the_exceptions_of_the_opening_are_ruled_on_in_the_tick_of_the_attempt() {
    for act in ["open_vault(player, spare_key)", "shoot(player, quill, revolver)", "buy(player)"] {
        let episode = play_seed(&bank(), 1, &[attempt(2.0, act)]);
        assert_eq!(episode.of_type("ruling").next().unwrap()["t"], 2.0, "{act}");
    }
}
