//! A save that is loaded into an edited scenario goes on rightly, or says what no longer fits.

use crate::support::*;
use greenroom::{Answer, Scenario, Story};
use std::collections::BTreeMap;

fn played(scenario: &Scenario, seed: u64, seconds: f64) -> Episode {
    let mut episode = Episode::new(Story::new(scenario, seed));
    episode.advance(seconds).unwrap();
    episode
}

/// A story of `before` that is saved at `seconds`, as it is loaded into `after`, and what did not fit.
fn carried_over(before: &str, seconds: f64, after: &str) -> (Story, Vec<String>) {
    Story::load(&scenario(after), &played(&scenario(before), 1, seconds).story.save().unwrap())
        .unwrap()
}

fn rest_of(story: Story) -> Episode {
    let mut episode = Episode::new(story);
    episode.saves_every = Some(1.3);
    perform(episode, &[]).unwrap()
}

/// A director with a goal for each of these letters. Those from `c` on are states, and the others events.
fn pageant(letters: &str) -> String {
    let event = |it: char| {
        format!(
            r#"<property name="did_{it}" of="world"/><event name="{it}" roles="me:character" effect="world.did_{it} = true; world.last = is_{it}"><wait for="4s"/></event>"#
        )
    };
    let goal = |it: char| {
        if it < 'c' {
            format!(r#"<goal event="{it}(_)"/>"#)
        } else {
            format!(r#"<goal when="world.last == is_{it}"/>"#)
        }
    };
    let (events, goals): (String, String) =
        ("abcde".chars().map(event).collect(), letters.chars().map(goal).collect());
    format!(
        r#"<character name="ann"/><property name="last" of="world" type="is_a is_b is_c is_d is_e"/>{events}<director>{goals}</director>"#
    )
}

#[test]
fn after_goals_are_moved_or_added_each_that_was_not_reached_is_reached_in_its_turn_and_no_other() {
    on_seeds(60, |random| {
        let mut shuffled = |count: usize| {
            let mut letters = Vec::from_iter("abcde".chars());
            String::from_iter((0..count).map(|_| letters.remove(random.below(letters.len()))))
        };
        let (before, after) = (shuffled(3), shuffled(5));
        let reached = random.below(4);
        let (story, misfits) =
            carried_over(&pageant(&before), 4.0 * reached as f64 + 1.0, &pageant(&after));
        let rest = rest_of(story);
        let letter = |goal: &str| goal.trim_end_matches("(_)").chars().last();
        let goals =
            String::from_iter(rest.of_type("goal").filter_map(|it| letter(it["goal"].as_str()?)));
        // The event that is under way reaches its goal, wherever that now stands.
        let in_hand = before[reached..].chars().next().filter(|&it| it < 'c');
        let later =
            after.chars().filter(|&it| !before[..reached].contains(it) && Some(it) != in_hand);
        let left = String::from_iter(in_hand.into_iter().chain(later));
        assert_eq!((goals, misfits), (left, vec![]), "{before} to {after}, with {reached} reached");
        for done in before[..reached].chars().chain(in_hand) {
            assert_eq!(
                rest.times(&format!("started {done}(ann)")),
                [0.0; 0],
                "{before} to {after}"
            );
        }
    });
}

#[test]
fn a_goal_that_was_missed_is_not_missed_again_and_one_that_is_gone_is_named() {
    let body = |goals: &str| {
        pageant("").replace("<director>", &format!(r#"<clock starts="08:00" rate="60"/><property name="fines" of="world" type="number"/><director>{goals}"#))
    };
    let (late, a) = (
        r#"<goal when="world.fines over 9" by="08:02" missed="world.fines += 1"/>"#,
        r#"<goal event="a(_)"/>"#,
    );
    let rest = rest_of(carried_over(&body(late), 3.0, &body(&[a, late].concat())).0);
    assert_eq!((rest.story().as_str(), rest.of_type("missed").count()), ("a(ann)", 0));
    rest.assert_finally("world.fines == 1");
    assert_mentions(
        &carried_over(&body(late), 3.0, &body(a)).1.concat(),
        &["no longer a goal", "world.fines over 9"],
    );
    assert_mentions(
        &carried_over(&pageant("aba"), 5.0, &pageant("ba")).1.concat(),
        &["fewer goals"],
    );
}

#[test]
fn a_director_with_no_plan_finds_the_one_that_an_edit_has_made_possible() {
    let barred = pageant("a").replace(r#"name="a" "#, r#"name="a" when="false" "#);
    assert_eq!(rest_of(carried_over(&barred, 5.0, &pageant("a")).0).story(), "a(ann)");
}

fn number(story: &Story, expression: &str) -> f64 {
    let Answer::Number(number) = story.ask(expression).unwrap() else { panic!("{expression}") };
    number
}

#[test]
fn the_clock_and_moods_go_on_from_where_they_were_at_their_new_rates() {
    let body = |clock: &str, fades: &str| {
        format!(
            r#"<clock {clock}/><mood name="glad" fades="{fades}"/><character name="ann" set="glad = 1"/><character name="bo"/>
            <ending name="never" when="believes(bo, ann.glad) over 1"/>"#
        )
    };
    let before = body(r#"starts="08:00" rate="60""#, "40s");
    for (clock, rate) in
        [(r#"starts="08:00" rate="600""#, 600.0), (r#"starts="20:00" rate="6""#, 6.0)]
    {
        let (story, misfits) = carried_over(&before, 20.0, &body(clock, "20s"));
        let mut episode = Episode::new(reloaded(&story));
        for (time, glad) in [(0.0, 0.5), (5.0 * rate, 0.25)] {
            assert_near(number(&episode.story, "clock - 08:20"), time, 1e-6);
            assert_near(number(&episode.story, "ann.glad"), glad, 1e-9);
            assert_near(number(&episode.story, "believes(bo, ann.glad)"), glad, 1e-9);
            episode.advance(5.0).unwrap();
        }
        assert_eq!(misfits, [""; 0]);
    }
}

#[test]
fn a_pattern_keeps_its_waiting_matches_unless_they_would_mean_something_else() {
    let body = |pattern: &str| {
        format!(
            r#"<character name="ann" plan="p(me)"/><character name="bo"/><action name="nod" roles="me:character at:character" takes="1s"/>
            <plan name="p" roles="me:character"><wait for="30s"/><do action="nod(me, bo)"/><wait for="5s"/><do action="nod(me, bo)"/></plan>
            <pattern name="twice" story="nod(a, b); nod(a, b)" {pattern}/>"#
        )
    };
    let before = body(r#"roles="a:character b:character""#);
    let (story, misfits) = carried_over(&before, 33.0, &format!(r#"{before}<prop name="hat"/>"#));
    assert_eq!((rest_of(story).times("twice(ann, bo)").len(), misfits), (1, vec![]));
    for after in
        [r#"roles="a:character b:character" within="20s""#, r#"roles="b:character a:character""#]
    {
        assert_mentions(
            &carried_over(&before, 33.0, &body(after)).1.concat(),
            &["looked for afresh"],
        );
    }
}

#[test]
fn a_new_line_does_not_take_the_place_of_another_actions() {
    let body = |first: &str, second: &str| {
        format!(
            r#"<character name="ann" plan="p(me)"/><action name="y" roles="me:character" takes="1s">{first}</action><action name="z" roles="me:character" takes="1s">{second}</action>
            <plan name="p" roles="me:character"><do action="y(me)"/><do action="y(me)"/><wait for="5s"/><do action="z(me)"/></plan>"#
        )
    };
    let before = body("<line>{>One|Two|Three} for the road.</line>", "");
    let after = body("", "<line>{>First|Second|Third} for the road.</line>");
    assert_eq!(rest_of(carried_over(&before, 5.0, &after).0).lines(), ["First for the road."]);
}

#[test]
fn a_reworded_line_keeps_its_place_in_its_choices() {
    let body = |lines: &[&str]| {
        let lines: String = lines.iter().map(|it| format!("<line>{it}</line>")).collect();
        format!(
            r#"<character name="ann" plan="p(me)"/><action name="say" roles="me:character" takes="4s">{lines}</action>
            <plan name="p" roles="me:character"><repeat times="3"><do action="say(me)"/><wait for="1s"/></repeat></plan>"#
        )
    };
    let (count, colour) = ("{>One|Two|Three}, she says.", "A {>red|green|blue} flag goes up.");
    let rest = |before: &[&str], after: &[&str]| {
        let (story, misfits) = carried_over(&body(before), 9.5, &body(after));
        (rest_of(story).lines().join(" "), misfits.concat())
    };
    assert_eq!(
        rest(&[count], &["{>One|Two|Three}; she says."]),
        ("Three; she says.".into(), "".into())
    );
    assert_eq!(rest(&[count], &["{>Eins|Zwei|Drei}!"]), ("Drei!".into(), "".into()));
    let shuffled =
        ["{>Hm|Ha|Ho}.", "A {>red|green|blue} flag goes down.", "{>One|Two|Three}, he says."];
    assert_eq!(
        rest(&[count, colour], &shuffled),
        ("Hm. A blue flag goes down. Three, he says.".into(), "".into())
    );
    assert_mentions(
        &rest(&[count, colour], &["{>Eins|Zwei|Drei}!", "{>Rot|Grün|Blau}!"]).1,
        &["have been rewritten"],
    );
}

#[test]
fn what_a_character_was_not_keeping_track_of_and_now_reads_is_named() {
    let body = |until: &str| {
        format!(
            r#"<property name="lit" of="world"/><property name="wet" of="world"/><action name="light" roles="me:character" takes="1s" effect="world.lit = true"/>
            <character name="ann" plan="p(me)"/><plan name="p" roles="me:character"><do action="light(me)"/></plan>
            <character name="bo" plan="q(me)"/><plan name="q" roles="me:character"><wait until="{until}"/></plan>"#
        )
    };
    let misfits =
        |before: &str, after: &str| carried_over(&body(before), 5.0, &body(after)).1.concat();
    assert_mentions(
        &misfits("false", "world.lit"),
        &["bo had no cause to keep track of world.lit"],
    );
    assert_mentions(
        &misfits("false", "times(light) over 0"),
        &["\"light\"", "counts from here on"],
    );
    assert_eq!(
        misfits("false", "world.wet")
            + &misfits("world.lit and times(light) over 9", "times(light) over 0 and world.lit"),
        ""
    );
}

#[test]
fn a_save_from_past_a_shortened_length_says_so() {
    let save = played(&scenario(""), 1, 30.0).story.save().unwrap();
    let shorter = Scenario::parse(&wrap("").replace("1m", "20s")).unwrap();
    assert_mentions(
        &Story::load(&shorter, &save).unwrap().1.concat(),
        &["past the scenario's length"],
    );
}

type Files = BTreeMap<String, String>;

fn stock_files(name: &str) -> Files {
    let folder =
        std::fs::read_dir(format!("{}/scenarios/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let file = |it: std::fs::DirEntry| {
        (it.file_name().into_string().unwrap(), std::fs::read_to_string(it.path()).unwrap())
    };
    folder.flatten().map(file).collect()
}

fn compiled(files: &Files) -> Option<Scenario> {
    Scenario::from_files("scenario.xml", |path| Some(files.get(path)?.clone().into())).ok()
}

/// One edit to one line of one file, and whether it is only to the words. It may not compile.
fn edited(files: &Files, random: &mut Random) -> Option<(Files, String, bool)> {
    let topic = random.pick(&[
        "<line",
        "<line",
        "<goal",
        "<clock",
        "<mood",
        "<do ",
        "<event",
        "<action",
        "<character",
        "<",
    ]);
    let lines =
        files.iter().filter(|(name, _)| name.ends_with(".xml") && !name.starts_with("tests"));
    let lines = lines
        .flat_map(|(name, text)| text.lines().enumerate().map(move |(at, line)| (name, at, line)));
    let found = Vec::from_iter(lines.filter(|(.., line)| line.contains(topic)));
    let &(name, at, line) = found.get(random.below(found.len().max(1)))?;
    let mut lines = Vec::from_iter(files[name].lines().map(String::from));
    let is_rewording = line.contains("</line>") && !random.one_in(4);
    match random.below(5) {
        _ if is_rewording => lines[at] = line.replacen("</line>", " Well.</line>", 1),
        0 => drop(lines.remove(at)),
        1 => lines.swap(at, at.checked_sub(1)?),
        2 => lines.insert(at, line.replacen("name=\"", "name=\"new_", 1)),
        _ => {
            let digits = Vec::from_iter(line.match_indices(|it: char| it.is_ascii_digit()));
            let &(digit, _) = digits.get(random.below(digits.len().max(1)))?;
            lines[at].replace_range(digit..=digit, &(1 + random.below(9)).to_string());
        }
    }
    let (mut files, what) =
        (files.clone(), format!("{name}:{}: {line} became {:?}", at + 1, lines.get(at)));
    files.insert(name.clone(), lines.join("\n"));
    Some((files, what, is_rewording))
}

/// All that a save says is so, as expressions. Only those of the things that a story names are asked.
fn facts(story: &Story) -> Vec<String> {
    let save: serde_json::Value = serde_json::from_str(&story.save().unwrap()).unwrap();
    let world = save["story"]["world"].clone();
    let mut world: greenroom_world::SavedWorld = serde_json::from_value(world).unwrap();
    world.unpack().unwrap();
    let world = serde_json::to_value(world).unwrap();
    let mut facts = vec!["clock".to_string(), "day".into()];
    for thing in world["things"].as_array().unwrap().iter().take(60) {
        for list in ["opening", "changes", "beliefs"] {
            for fact in thing[list].as_array().into_iter().flatten() {
                let [who, name] = [thing, fact].map(|it| it["name"].as_str().unwrap());
                let of = fact["of"].as_str().unwrap_or(who);
                let fact = fact["to"]
                    .as_str()
                    .map_or(format!("{of}.{name}"), |to| format!("{name}({of}, {to})"));
                facts.push(if list == "beliefs" {
                    format!("believes({who}, {fact})")
                } else {
                    fact
                });
            }
        }
    }
    facts
}

/// The director's goals that a story has reached or missed, in the order written.
fn goals_over(story: &Story) -> Vec<String> {
    let save: serde_json::Value = serde_json::from_str(&story.save().unwrap()).unwrap();
    let mut goals: Vec<String> =
        serde_json::from_value(save["story"]["director"]["reached"].clone()).unwrap_or_default();
    goals.sort();
    goals
}

#[test]
fn after_any_one_edit_to_a_stock_scenario_a_load_goes_on_rightly_or_says_what_no_longer_fits() {
    let (mut fitted, mut reworded) = (0, 0);
    for name in stock_episodes() {
        let files = stock_files(name);
        let original = compiled(&files).unwrap();
        let length = play_seed(&original, 1, &[]).story.time().min(300.0);
        on_seeds(if name == "wedding" { 12 } else { 40 }, |random| {
            let Some((files, what, is_rewording)) = edited(&files, random) else { return };
            let Some(scenario) = compiled(&files) else { return };
            let (seed, seconds) =
                (1 + random.below(9) as u64, length * random.below(100) as f64 / 100.0);
            let (saved, _evidence) = (played(&original, seed, seconds).story, Evidence(&what));
            let (loaded, misfits) = Story::load(&scenario, &saved.save().unwrap()).unwrap();
            if saved.is_over() || (!misfits.is_empty() && !is_rewording) {
                // It has still to play without a crash.
                return drop(perform(Episode::new(loaded), &[]));
            }
            fitted += 1;
            assert_eq!((misfits, goals_over(&loaded)), (vec![], goals_over(&saved)));
            for fact in facts(&saved) {
                match (saved.ask(&fact), loaded.ask(&fact)) {
                    (Ok(Answer::Number(was)), Ok(Answer::Number(is))) => assert_near(is, was, 1e-6),
                    (Ok(was), Ok(is)) => assert_eq!(was, is, "{fact}"),
                    // A belief that nothing reads cannot be asked about.
                    (was, is) => assert!(
                        fact.starts_with("believes") || was.is_err() == is.is_err(),
                        "{fact}"
                    ),
                }
            }
            let rest = perform(Episode::new(loaded), &[]);
            if is_rewording {
                // Words change no plot, so the edited story had come to the same point.
                let unbroken = perform(Episode::new(played(&scenario, seed, seconds).story), &[]);
                assert_eq!(rest.unwrap().entries, unbroken.unwrap().entries);
                reworded += 1;
            }
        });
    }
    assert!(fitted > 100 && reworded > 30, "{fitted} fitted, of which {reworded} were reworded");
}
