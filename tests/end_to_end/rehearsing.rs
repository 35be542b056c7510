//! `greenroom rehearse`: its figures, and that threads, shards and interruptions leave them true.

use crate::{command::Folder, docs::blocks, support::*};
use greenroom::Scenario;
use greenroom_play::Premise;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Ten tosses of a coin, so there are 1,024 stories, and then an ending that a quarter of them have.
const COINS: &str = r#"<trait name="luck"/><character name="ann" plan="toss(me)" set="luck = random(0, 1)"/>
    <action name="heads" roles="me:character" takes="1s"/><action name="tails" roles="me:character" takes="2s"/><action name="bow" roles="me:character"/>
    <plan name="toss" roles="me:character"><repeat times="10"><any><do action="heads(me)"/><do action="tails(me)"/></any></repeat><do action="bow(me)"/></plan>
    <ending name="lucky" on="bow" when="ann.luck over 0.75"/><ending name="plain" on="bow"/>"#;

fn folder(body: &str) -> Folder {
    Folder::with(&[("scenario.xml", &wrap(body))])
}

#[track_caller]
fn report(folder: &Folder, options: &str) -> Value {
    let (code, _, errors) = folder.type_in(&format!("rehearse {options} --json report.json"));
    assert!(code < 2, "{errors}");
    serde_json::from_str(&folder.read("report.json")).unwrap()
}

fn findings(report: &Value) -> Vec<String> {
    let all = report["findings"].as_array().unwrap().iter();
    all.map(|it| {
        format!(
            "{} {}: {}",
            it["severity"].as_str().unwrap(),
            it["kind"].as_str().unwrap(),
            it["message"].as_str().unwrap()
        )
    })
    .collect()
}

#[test]
fn the_figures_are_those_of_the_same_seeds_played_one_by_one() {
    let (sitcom, report) =
        (Scenario::stock("sitcom").unwrap(), report(&folder(""), "sitcom --seeds 60..139"));
    let (mut endings, mut stories, mut lengths) =
        (BTreeMap::<String, u64>::new(), BTreeMap::<String, u64>::new(), Vec::new());
    for episode in (60..140).map(|seed| play_seed(&sitcom, seed, &[])) {
        *endings.entry(episode.story.ending().unwrap().into()).or_default() += 1;
        lengths.push(episode.entries.last().unwrap()["t"].as_f64().unwrap());
        let begun = episode
            .of_type("started")
            .chain(episode.of_type("done"))
            .map(|it| it["act"].as_str().unwrap().split('(').next().unwrap());
        let fired = episode.of_type("reacted").map(|it| it["reaction"].as_str().unwrap());
        let names = std::collections::BTreeSet::from_iter(
            begun.map(|it| format!("act {it}")).chain(fired.map(|it| format!("reaction {it}"))),
        );
        names.into_iter().for_each(|name| *stories.entry(name).or_default() += 1);
    }
    for ending in report["endings"].as_array().unwrap() {
        assert_eq!(
            ending["stories"],
            endings.get(ending["name"].as_str().unwrap()).copied().unwrap_or(0)
        );
    }
    for coverage in report["coverage"].as_array().unwrap() {
        let Some(at) =
            ["action", "event", "reaction"].iter().position(|it| coverage["kind"] == *it)
        else {
            continue;
        };
        for item in coverage["items"].as_array().unwrap() {
            let name =
                format!("{} {}", ["act", "act", "reaction"][at], item["name"].as_str().unwrap());
            assert_eq!(item["stories"], stories.get(&name).copied().unwrap_or(0), "{name}");
        }
    }
    lengths.sort_by(f64::total_cmp);
    let length = &report["length"];
    assert_eq!(
        [&length["shortest"], &length["longest"], &length["median"]],
        [&json!(lengths[0]), &json!(lengths[79]), &json!(lengths[39] as u64)]
    );
    assert_eq!(report["coverage"].as_array().unwrap().len(), 7);
}

#[test]
fn distinct_stories_are_counted_while_they_are_few_and_then_estimated_in_bounded_room() {
    let few = report(&folder(&COINS.replace("times=\"10\"", "times=\"3\"")), "scenario.xml");
    assert_eq!(few["distinct_stories"], json!({"count": 16, "is_estimate": false}));
    assert_eq!(
        (&few["paths"]["is_estimate"], &few["endings"][1]["name"]),
        (&json!(false), &json!("lucky"))
    );
    let [low, high] = [0, 1].map(|end| few["endings"][1]["interval"][end].as_f64().unwrap());
    assert!(low < 0.25 && 0.25 < high && high - low < 0.06, "{low} {high}");

    let many = folder(&COINS.replace("times=\"10\"", "times=\"28\""));
    let [less, more] = [6_000, 18_000]
        .map(|seeds| report(&many, &format!("scenario.xml --seeds 1..{seeds} --shard 1/1")));
    assert_eq!(
        (&more["distinct_stories"]["is_estimate"], &more["paths"]["is_estimate"]),
        (&json!(true), &json!(true))
    );
    assert_near(more["distinct_stories"]["count"].as_f64().unwrap(), 18_000.0, 900.0);
    let [less, more] = [less, more].map(|it| it["part"]["data"].as_str().unwrap().len());
    assert!(more < less + less / 50, "{less} {more}");
}

#[test]
fn the_report_is_the_same_for_any_jobs_and_any_sharding() {
    let folder = Folder::with(&[
        ("old.xml", &DINNER.replace("4 * me.nosy", "random(0, 4)")),
        ("new.xml", &DINNER.replace("pal != me", "false")),
    ]);
    let written = |options: &str| {
        let (code, text, errors) = folder.type_in(&format!(
            "rehearse new.xml --against old.xml --json r.json --html r.html {options}"
        ));
        assert_eq!((code, errors.as_str()), (1, ""));
        (text, folder.read("r.json"), folder.read("r.html"))
    };
    let settings = "--seeds 30..330 --heckle --jitter 10% --find 'take; advise'";
    let whole = written(&format!("{settings} --jobs 1 --journals one.csv"));
    assert_mentions(&whole.0, &["softlock", "take; advise is in", "The first difference"]);
    assert_eq!(written(&format!("{settings} --jobs 5 --journals five.csv")), whole);
    assert_eq!(folder.read("one.csv"), folder.read("five.csv"));
    // Of eight, some have no seeds at all.
    for shards in [2, 8] {
        (1..=shards).for_each(|it| _ = folder.type_in(&format!("rehearse new.xml --against old.xml {settings} --shard {it}/{shards} --json {it}.json")));
        let parts: String = (1..=shards).rev().map(|it| format!(" {it}.json")).collect();
        assert_eq!(written(&format!("--merge {parts}")), whole);
    }
    assert_ne!(written(&settings.replace("10%", "11%")).1, whole.1);
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let folder = Folder::with(&[("edited.xml", &DINNER.replace("Dinner tonight?", "Lunch?"))]);
    for options in [
        "--shard 1/2 --json 1.json",
        "--shard 2/2 --json 2.json",
        "--shard 2/2 --heckle --json heckled.json",
        "--json whole.json",
    ] {
        assert_eq!(folder.type_in(&format!("rehearse dinner --seeds 0..127 {options}")).0, 0);
    }
    std::fs::write(
        folder.path().join("damaged.json"),
        folder.read("2.json").replace(r#"played\":64"#, r#"played\":65"#),
    )
    .unwrap();
    for (command, complaint) in [
        (
            "dinner --merge 1.json 2.json 1.json",
            "1.json: some of this shard's seeds, 0..63, are in another too",
        ),
        (
            "dinner --merge 1.json heckled.json",
            "heckled.json: this shard has other --seeds, --heckle",
        ),
        ("edited.xml --merge 1.json 2.json", "1.json: this shard is of another scenario"),
        ("dinner --merge whole.json", "make it with --shard"),
        ("dinner --merge 1.json damaged.json", "damaged.json: this shard is damaged"),
        ("dinner --merge edited.xml", "not a whole Greenroom rehearsal"),
        ("dinner --merge 2.json", "some seeds are in none of these shards"),
        ("dinner --shard 0/2 --json x.json", "counting from 1"),
        ("dinner --shard 1/2", "--json"),
        ("dinner --jitter 100%", "under 100"),
        ("dinner --find 'read; raed'", "did you mean \"read\""),
        ("dinner --html .", "cannot write"),
    ] {
        let (code, _, errors) = folder.type_in(&format!("rehearse {command}"));
        assert_eq!(code, 2, "{command}");
        assert_mentions(&errors, &[complaint]);
    }
}

#[test]
fn the_last_seeds_that_there_are_can_be_rehearsed() {
    let report = report(&folder(""), &format!("dinner --seeds {}..{}", u64::MAX - 70, u64::MAX));
    assert_eq!((&report["stories"], &report["complete"]), (&json!(71), &json!(true)));
}

#[cfg(unix)]
#[test]
fn ctrl_c_on_a_terminal_leaves_a_true_report_of_the_seeds_done() {
    let folder = folder(COINS);
    let mut terminal = crate::terminal::Terminal::open(
        &folder,
        &[
            "rehearse",
            "scenario.xml",
            "--seeds",
            "1..999999999999",
            "--jobs",
            "1",
            "--json",
            "cut.json",
        ],
    );
    terminal.press("", &["of 999,999,999,999, ", " to go"]);
    terminal.press("\x03", &["No faults"]);
    assert_eq!(terminal.exit_code(), 130);
    let mut cut: Value = serde_json::from_str(&folder.read("cut.json")).unwrap();
    assert_eq!(
        (&cut["complete"], &cut["seeds_done"]),
        (&json!(false), &json!([[1, cut["stories"]]]))
    );
    let whole = report(&folder, &format!("scenario.xml --seeds 1..{}", cut["stories"]));
    (cut["complete"], cut["seeds"]) = (json!(true), whole["seeds"].clone());
    assert_eq!(cut, whole);
}

#[test]
fn watching_a_story_changes_nothing_in_it() {
    let folder = folder("");
    for (name, seed) in [("sitcom", 3), ("bank", 5), ("customs", 2), ("wedding", 2)] {
        let options = format!(
            "{name} --seeds {seed} --heckle --jitter 15% --find 'misunderstanding' --journals table.csv"
        );
        let command = report(&folder, &options)["endings"][0]["example"]["command"]
            .as_str()
            .unwrap()
            .to_string();
        let journal = folder.type_in(&format!("{command} --format jsonl")).1;
        let entries = journal.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let field = |entry: &Value, name: &str| entry[name].as_str().unwrap_or("").to_string();
        let played: Vec<_> = entries
            .map(|it| {
                [it["t"].to_string(), field(&it, "type"), field(&it, "act"), field(&it, "text")]
            })
            .collect();
        let table = folder.read("table.csv");
        let rows = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap);
        let rows = rows.filter(|it| {
            !["misread", "misunderstanding", "betrayal", "reversal", "greenroom_found"]
                .contains(&&it[4])
        });
        let watched: Vec<_> =
            rows.map(|it| [1, 2, 5, 7].map(|column| it[column].to_string())).collect();
        assert!(played.len() > 50 && played == watched, "{command}");
    }
}

#[test]
fn jitter_moves_times_within_its_bounds_and_is_saved() {
    let scenario = scenario(
        r#"<place name="a"/><place name="b"/><way between="a b"/><character name="ann" in="a" plan="p(me)"/>
        <behavior name="wave" roles="me:character"><animate name="wave" for="10s"/></behavior>
        <action name="nap" roles="me:character" takes="10s"/><action name="greet" roles="me:character" behavior="wave(me)"/>
        <plan name="p" roles="me:character"><do action="nap(me)"/><do action="greet(me)"/><wait for="5s"/><do action="go(me, b)"/></plan>"#,
    );
    let spans = |seed, jitter, saves_every| {
        let mut episode = Episode::new(greenroom::Story::new(&scenario, seed));
        let premise = Premise { jitter: Some(jitter), ..Premise::default() };
        assert!(premise.apply(episode.story.as_mut()).is_empty());
        episode.saves_every = saves_every;
        let episode = perform(episode, &[]).unwrap();
        let [nap, greet, go] =
            ["nap(ann)", "greet(ann)", "go(ann, b)"].map(|act| episode.time(act));
        [nap, greet - nap, go - greet - 5.0]
    };
    let (plain, all) =
        (spans(1, 0, None), Vec::from_iter((1..=60).map(|seed| spans(seed, 20, None))));
    for (span, [least, most]) in [[0.8, 1.2], [0.8, 1.2], [1.0, 1.2]].into_iter().enumerate() {
        let ratios = all.iter().map(|it| it[span] / plain[span]);
        assert_near(ratios.clone().fold(9.0, f64::min), least, 0.04);
        assert_near(ratios.fold(0.0, f64::max), most, 0.04);
    }
    assert_eq!(spans(1, 20, Some(3.3)), all[0]);
}

#[test]
fn those_who_are_stuck_idle_or_looping_are_noted_and_a_story_that_ends_has_no_fault() {
    let body = r#"<character name="ann" plan="yearn(me)"/><character name="bo" plan="rest(me)"/><character name="cy" plan="pester(me)"/>
        <action name="sigh" roles="me:character" takes="1s"/><action name="rattle" roles="me:character" takes="1s" succeeds="now over 20s"/>
        <plan name="yearn" roles="me:character"><do action="sigh(me)"/><do action="sigh(me)" when="now under 0s"/></plan>
        <plan name="rest" roles="me:character"><do action="sigh(me)"/></plan>
        <plan name="pester" roles="me:character"><do action="rattle(me)" retry="1s"/><repeat><do action="sigh(me)"/></repeat></plan>
        <ending name="dusk" when="now over 4m"/>"#;
    let folder = Folder::with(&[("scenario.xml", &wrap(body).replace("\"1m\"", "\"5m\""))]);
    assert_eq!(
        findings(&report(&folder, "scenario.xml --seeds 1..3"))[..3],
        [
            "note stuck: ann is stuck in yearn from 0:01 to the end: sigh(ann) needs \"now under 0s\"",
            "note looping: from 0:01, cy tries again and again: failed rattle(cy) 11 times: it could not succeed without \"now over 20s\"",
            "note idle: from 0:01, bo does nothing for over half of the story",
        ]
    );
}

#[test]
fn a_clock_that_runs_out_is_put_down_to_what_was_going_on() {
    let cast = r#"<property name="lit" of="world"/><character name="ann" plan="p(me)"/><character name="bo"/><player is="bo"/><ending name="never" when="now over 1h"/>
        <action name="flick" roles="me:character" takes="1s" effect="world.lit = not world.lit"/><action name="hum" roles="me:character" takes="1s"/>"#;
    for (plan, more, finding) in [
        (
            r#"<repeat><do action="flick(me)"/></repeat>"#,
            "",
            "fault livelock: the clock runs out, with nothing new since 0:00, but flick(ann) 60 times",
        ),
        (
            r#"<do action="flick(me)"/><repeat><do action="hum(me)"/></repeat>"#,
            "",
            "fault softlock: the clock runs out, and nobody has changed anything since 0:01",
        ),
        (
            r#"<wait for="55s"/><do action="hum(me)"/>"#,
            "",
            "fault overrun: the clock runs out while the story is still going somewhere; is its length too short?",
        ),
        (
            r#"<do action="hum(me)"/>"#,
            r#"<event name="ask" trigger="true"><choice who="bo"><option name="yes"/></choice></event>"#,
            "note waiting: the clock runs out while the story is waiting for the player",
        ),
    ] {
        let folder =
            folder(&format!(r#"{cast}{more}<plan name="p" roles="me:character">{plan}</plan>"#));
        assert_eq!(findings(&report(&folder, "scenario.xml --seeds 1..2"))[0], finding);
    }
}

#[test]
fn each_gap_says_what_stood_in_its_way() {
    let body = r#"<property name="fed"/><kind name="cake" is="prop"/>
        <character name="ann" plan="day(me)"><pursue plan="night(me)" when="now over 0s and me.fed"/></character>
        <action name="hum" roles="me:character" takes="1s"><line when="me.fed">Burp.</line></action>
        <action name="eat" roles="me:character it:cake"/><action name="nap" roles="me:character" when="me.fed"/>
        <plan name="night" roles="me:character"><do action="hum(me)"/></plan>
        <plan name="day" roles="me:character"><do name="skipped" action="hum(me)" done="true"/>
          <any><do action="eat(me, it)" pick="it:cake"/><all name="lie down"><do action="nap(me)"/></all><do action="hum(me)" cost="1"/></any>
          <wait until="me.fed"/><do name="last" action="hum(me)"/></plan>
        <reaction name="wince" on="hum" when="me.fed" effect="me.fed = false"/><event name="feast" planned="false" trigger="ann.fed"><line>Cake.</line></event>"#;
    let found = findings(&report(&folder(body), "scenario.xml --seeds 1..3")).join("\n");
    assert_mentions(
        &found,
        &[
            "do hum(me) in night: in 3 stories, \"now over 0s\" was false",
            "do \"skipped\" in day: always, its \"done\" held already",
            "do eat(me, it) in day: always, do eat(me, it) had nobody and nothing",
            "all \"lie down\" in day: always, \"me.fed\" was false (scenario.xml:4:",
            "do \"last\" in day: no story got past wait",
            "wince: always, \"me.fed\" was false",
            "feast: \"ann.fed\" never held, or not while it could start",
            "\"Burp.\": no story came to it while \"me.fed\" held",
        ],
    );
    assert!(!found.contains("do nap"), "{found}");
}

#[test]
fn the_heckler_builds_on_what_was_new_and_so_opens_a_lock_that_chance_would_not() {
    let dial = |n: u32| {
        format!(
            r#"<action name="turn_{n}" roles="me:character" effect="world.pins = if world.pins == {n} then {n} + 1 else 0"/>
        <reaction name="click_{n}" on="turn_{n}" when="believes(me, world.pins) == {n} + 1" effect="me.heard = true"/>"#
        )
    };
    let body = format!(
        r#"<property name="pins" of="world" type="number"/><property name="heard"/><character name="ann"/><player may="turn_0 turn_1 turn_2 turn_3 turn_4"/>
        {}<ending name="open" when="world.pins == 5"/><ending name="shut" when="now over 50s"/>"#,
        (0..5).map(dial).collect::<String>()
    );
    let report = report(&folder(&body), "scenario.xml --heckle --seeds 0..1279");
    // Five right turns in a row come by chance once in 3,125, and it makes about 7,000 turns.
    assert!(report["endings"][1]["stories"].as_u64().unwrap() > 15, "{:#}", report["endings"]);
}

#[test]
fn against_an_old_scenario_it_gives_the_shift_and_the_first_difference() {
    let old = wrap(COINS);
    let folder = Folder::with(&[
        ("old.xml", &old),
        ("new.xml", &old.replace("over 0.75", "over 2")),
        (
            "moved.xml",
            &old.replace("<trait", "\n<action name=\"extra\" roles=\"me:character\"/><trait"),
        ),
    ]);
    let (before, after) = (
        report(&folder, "old.xml --seeds 1..99"),
        report(&folder, "new.xml --seeds 1..99 --against old.xml"),
    );
    let (lucky, against) = (&before["endings"][1], &after["against"]);
    assert_eq!(
        [&against["changed"]["stories"], &against["endings"][1]["before"]["stories"]],
        [&lucky["stories"]; 2]
    );
    let first = &against["first_difference"];
    assert_eq!(
        [&first["example"]["seed"], &first["example"]["seconds"]],
        [&lucky["example"]["seed"], &lucky["example"]["seconds"]]
    );
    assert!(
        first["before"].as_str().unwrap().contains("lucky")
            && first["after"].as_str().unwrap().contains("plain")
    );
    assert_eq!(
        (&against["gained"], &against["lost"]),
        (&json!([]), &json!(["new.xml:4:6: the ending \"lucky\""]))
    );
    assert_mentions(
        &folder.type_in("rehearse moved.xml --seeds 1..99 --against old.xml").1,
        &["Every story is as it was"],
    );
}

#[test]
fn the_manuals_report_is_the_real_one() {
    let page = include_str!("../../docs/rehearsal.md");
    let folder = Folder::with(&[(
        "scenario.xml",
        &DINNER.replace(r#"<given effect="friend(mara, nina) = true"/>"#, ""),
    )]);
    let text = folder.type_in("rehearse scenario.xml --heckle").1;
    assert_mentions(
        &text,
        &blocks(page, "text").flat_map(|it| it.split("…\n")).collect::<Vec<_>>(),
    );
}

/// Only the player can end it, and only one who is quick, or who is lucky with the jitter.
const BELL: &str = r#"<character name="ann" plan="p(me)"/><player may="ring"/><property name="rung" of="world"/>
    <action name="ring" roles="me:character" effect="world.rung = true"/><action name="nap" roles="me:character" takes="20s"/>
    <plan name="p" roles="me:character"><do action="nap(me)"/></plan>
    <ending name="woken" label="Woken up" on="nap" when="world.rung"/>
    <ending name="early" label="Up early" on="nap" when="now under 18"/><ending name="rested" label="Well rested" on="nap"/>"#;

#[test]
fn the_command_beside_each_ending_comes_to_that_ending_in_run_and_in_play() {
    let folder = folder(BELL);
    let (_, printed, _) =
        folder.type_in("rehearse . --seeds 1..64 --heckle --jitter 20% --html r.html");
    let page = folder.read("r.html");
    let page = quick_xml::escape::unescape(&page).unwrap();
    for (ending, label) in [("woken", "woken up"), ("early", "up early"), ("rested", "well rested")]
    {
        let mut lines = printed.lines().skip_while(|it| !it.trim_start().starts_with(ending));
        let command = lines.nth(1).unwrap().trim().strip_prefix("to see it: ").unwrap();
        assert_mentions(&page, &[&format!("<b>{ending}</b></p><pre>{command}</pre>")]);
        let journal = folder.type_in(&format!("{command} --format jsonl")).1;
        assert_mentions(journal.lines().last().unwrap(), &[ending]);
        let (input, mut play) =
            (folder.path().join("input"), folder.typed(&command.replace(" run ", " play ")));
        std::fs::write(&input, "/wait 1m\n").unwrap();
        let played = play.stdin(std::fs::File::open(input).unwrap()).output().unwrap().stdout;
        assert_mentions(&String::from_utf8(played).unwrap().to_lowercase(), &[label]);
    }
}

#[test]
fn a_written_move_that_cannot_be_made_is_mentioned_and_does_not_hold_up_play() {
    let asking = r#"<event name="ask"><choice who="ann"><option name="agree" label="Yes"/></choice></event>"#;
    let folder = folder(&format!("{BELL}{asking}"));
    let input = folder.path().join("input");
    std::fs::write(&input, "/wait 1m\n").unwrap();
    let mut play = folder.typed("play . --move '2s agree(player)' --move '5s ring(player)'");
    let played = play.stdin(std::fs::File::open(input).unwrap()).output().unwrap();
    let (printed, said) =
        (String::from_utf8_lossy(&played.stdout), String::from_utf8_lossy(&played.stderr));
    assert!(played.status.success(), "{said}");
    assert_mentions(&printed.to_lowercase(), &["has not been asked anything", "woken up"]);
}
