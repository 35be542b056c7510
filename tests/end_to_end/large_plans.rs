//! The director's planning among crowds and in large sets, and its weighing of chances.

use crate::support::{
    Episode, Evidence, Random, assert_mentions, attempt, on_seeds, perform, play, play_seed,
    scenario, set, wrap,
};
use greenroom::{Input, Scenario, Story};
use greenroom_narrative::{NoPlan, Objective, Solution, solve};
use greenroom_planner::{Mode, Progress, Search, Task};
use std::collections::BTreeSet;

/// A stock story, with `more` written in front of `mark`.
fn grown(stock: &str, mark: &str, more: &str) -> Scenario {
    let read = |path: &str| std::fs::read_to_string(format!("scenarios/{stock}/{path}")).ok();
    // One key opens 200 cells in some twenty minutes, so the prison's roll call is put off.
    let edit = |text: String| {
        text.replace(mark, &format!("{more}{mark}"))
            .replace("now at least 15m", "now at least 29m")
            .into()
    };
    Scenario::from_files("scenario.xml", |path| read(path).map(edit)).unwrap()
}

/// So many copies of some text, each with its number in place of `#`.
fn numbered(numbers: std::ops::Range<usize>, text: &str) -> String {
    numbers.map(|it| text.replace('#', &it.to_string())).collect()
}

fn bank(count: usize, each: &str) -> Scenario {
    grown("bank", "<player is=", &numbered(0..count, each))
}

const GUARD: &str = r#"<character name="guard_#" kind="guard" in="station" set="reluctance = 5"/><prop name="gun_#" kind="gun" in="guard_#"/>"#;
const ROOM: &str = r#"<place name="room_#"/><way between="street room_#"/>"#;

fn prison(prisoners: usize) -> Scenario {
    let cell = r#"<place name="cell_#" size="4 4"/><character name="extra_#" kind="prisoner" in="cell_#"/>
        <door name="door_#" between="south_block cell_#" closed="true" set="cell = cell_#"/>"#;
    grown("prison", "<!-- The way out. -->", &numbered(8..prisoners + 1, cell))
}

/// When the first plan came, which is a count of the work that went into it, and its events.
fn first_plan(episode: &Episode) -> (f64, Vec<&str>) {
    let plan = episode.of_type("planned").next().expect("a plan");
    let events = plan["events"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
    (plan["t"].as_f64().unwrap(), events.collect())
}

fn opening(scenario: &Scenario, seconds: f64) -> Episode {
    let mut episode = Episode::new(Story::new(scenario, 1));
    episode.advance(seconds).unwrap();
    episode
}

/// Whether the director has said that there is no plan, and if so whether it had a proof.
fn verdict(episode: &Episode) -> Option<bool> {
    episode.of_type("no_plan").last().map(|it| it["impossible"] == true)
}

#[test]
fn a_thousand_armed_guards_or_empty_rooms_hardly_delay_the_first_plan() {
    for each in [GUARD, ROOM] {
        let episode = opening(&bank(1_000, each), 1.0);
        let (time, events) = first_plan(&episode);
        assert!(time < 0.3 && events.len() <= 7, "{time}: {events:?}");
    }
}

#[test]
fn guards_who_are_not_quite_alike_are_called_with_their_own_guns() {
    let unlike = GUARD.replace("reluctance = 5", "reluctance = 5.#1");
    let disarm = set(0.0, "revolver.jammed = true; pistol.jammed = true");
    let mut episode = Episode::new(Story::new(&bank(300, &unlike), 1));
    episode.step(&[disarm.1]).unwrap();
    episode.advance(2.0).unwrap();
    let plan = episode.of_type("planned").last().unwrap().to_string();
    assert_mentions(&plan, &["stop_thief(guard_", "quill, gun_"]);
}

#[test]
fn an_early_shot_is_proved_fatal_to_the_plot_however_many_guards_there_are() {
    let shot = [attempt(2.0, "shoot(nell, quill, revolver)")];
    let episode = play_seed(&bank(300, GUARD), 1, &shot);
    assert_mentions(&episode.story(), &["miss(nell, revolver)"]);
    assert_eq!((episode.of_type("limit").count(), episode.story.ending()), (0, Some("foiled")));
}

/// Rooms of which no two could change places: each has its own way in, from one of those before it.
fn maze(rooms: usize) -> String {
    let room = |nth: usize| {
        let from = (nth / 3).checked_sub(1).map_or("street".into(), |it| format!("room_{it}"));
        format!(r#"<place name="room_{nth}"/><way between="{from} room_{nth}"/>"#)
    };
    (0..rooms).map(room).collect()
}

#[test]
fn an_early_shot_is_soon_proved_fatal_among_rooms_or_guards_who_all_differ() {
    let guards = numbered(0..300, &GUARD.replace("in=\"station\"", "in=\"room_#\""));
    for more in [maze(500), maze(300) + &guards] {
        let shot = [attempt(4.0, "shoot(nell, quill, revolver)")];
        let episode = play_seed(&grown("bank", "<player is=", &more), 1, &shot);
        let ruled = episode.of_type("ruling").last().unwrap();
        assert!(ruled["response"] == "intervention" && ruled["t"].as_f64() < Some(4.5), "{ruled}");
        assert_eq!((episode.of_type("limit").count(), episode.story.ending()), (0, Some("foiled")));
    }
}

#[test]
fn among_rooms_that_all_differ_a_lost_plot_is_proved_so_and_one_that_lies_far_off_is_not() {
    let bank = grown("bank", "<player is=", &maze(500));
    for (effect, is_hopeless) in
        [("quill.dead = true", true), ("quill.place = room_499; dace.place = room_400", false)]
    {
        let mut episode = Episode::new(Story::new(&bank, 1));
        episode.step(&[set(0.0, effect).1]).unwrap();
        episode.advance(3.0).unwrap();
        assert_eq!(verdict(&episode), is_hopeless.then_some(true), "{effect}");
        assert_eq!(episode.of_type("planned").count(), usize::from(!is_hopeless), "{effect}");
    }
}

/// A crowd who all differ, a few random events for two of them, and a goal for those who are named.
fn intrigue(random: &mut Random) -> String {
    let flag = |random: &mut Random, whose: &[&str]| {
        format!("{}.{}", random.pick(whose), random.pick(&["p", "q", "r"]))
    };
    let literal = |random: &mut Random, whose: &[&str]| {
        format!("{}{}", random.pick(&["", "", "not "]), flag(random, whose))
    };
    let mut body = r#"<place name="hall"/><property name="p"/><property name="q"/><property name="r"/><property name="friend" type="character"/>
        <property name="heir" of="world" type="character"/><property name="count" of="world" type="number"/>
        <action name="dub" roles="me:character" effect="me.r = true"/>"#.to_string();
    for nth in 0..36 {
        let [p, q, r] = [3, 12, 36].map(|odds| random.one_in(odds));
        body += &format!(
            r#"<character name="c{nth}" in="hall" set="p = {p}; q = {q}; r = {r}; friend = c{}"/>"#,
            random.below(36)
        );
    }
    for nth in 0..6 {
        let (readers, writers) = (["a", "b", "a.friend", "c0"], ["a", "a", "b", "b.friend", "c1"]);
        let tie = random.pick(&[
            "true",
            "true",
            "b == a.friend",
            "some(c in character: c.r and c.friend == a)",
        ]);
        let (first, second, written) =
            (literal(random, &readers), literal(random, &readers), flag(random, &writers));
        body += &format!(
            r#"<event name="e{nth}" roles="a:character b:character" when="{first} and {second} and {tie}" effect="{written} = {}"><wait for="1s"/></event>"#,
            !random.one_in(4)
        );
    }
    // Each of these is grounded for only some of the values that a fact can have.
    let rarer = [
        r#"<event name="crown" roles="a:character" when="a.q" effect="world.heir = a"><wait for="1s"/></event>"#,
        r#"<event name="knight" when="world.heir != none"><do action="dub(world.heir)"/></event>"#,
        r#"<event name="endow" roles="a:character" when="world.heir == a" effect="a.friend.p = true"><wait for="1s"/></event>"#,
        r#"<event name="save" roles="a:character" when="a.p" effect="world.count += 1"><wait for="1s"/></event>"#,
        r#"<event name="spend" when="world.count over 70" effect="c0.r = true"><wait for="1s"/></event>"#,
    ];
    body.extend(rarer.into_iter().filter(|_| !random.one_in(3)));
    let whose = ["c0", "c1", "c2.friend", "c2.friend", "world.heir"];
    body + &format!(
        r#"<director><goal when="{} and {}"/><goal when="{}"/></director>"#,
        flag(random, &whose),
        literal(random, &whose),
        flag(random, &whose)
    )
}

#[test]
fn what_is_proved_impossible_from_a_circle_is_so_with_everyone_cast() {
    let mut proved = 0;
    on_seeds(60, |random| {
        let body = intrigue(random);
        let (_evidence, story) = (Evidence(&body), Story::new(&scenario(&body), 1));
        let view = AsRef::<greenroom_runtime::Story>::as_ref(&story).director_view();
        let relaxed = |task: &Task| Search::new(task, Mode::Relaxed).advance_to(u64::MAX);
        let is_proved = |it: Solution| matches!(it, Solution::None(NoPlan { limit: None, .. }));
        let first = |task: &Task| match relaxed(task) {
            Progress::Found(_) => Progress::Unfinished,
            impossible => impossible,
        };
        if is_proved(solve(view, Objective::List, false, first).unwrap()) {
            proved += 1;
            assert!(is_proved(solve(view, Objective::List, true, relaxed).unwrap()));
        }
    });
    assert!(proved >= 10, "only {proved} were proved");
}

/// So many side rooms, each locked with its own key, and a ledger that lies behind two more doors. `conditions` are for the event that unlocks one.
fn offices(locks: usize, conditions: &str) -> Scenario {
    let suite = |nth: usize| {
        let (key, clerk) = ((nth + 3) % locks, nth * 7 % locks);
        format!(
            r#"<place name="r{nth}"/><place name="s{nth}"/><way between="hall r{nth}"/><door name="d{nth}" between="r{nth} s{nth}" closed="true"/>
            <prop name="k{nth}" kind="key" in="r{key}" set="fits = d{nth}"/><character name="c{nth}" kind="clerk" in="r{clerk}"/>"#
        )
    };
    let body = format!(
        r#"<kind name="clerk" is="character"/><kind name="key" is="prop"/><property name="fits" of="key" type="door"/><property name="dead"/><property name="filed" of="world"/>
        <place name="hall"/><place name="archive"/><place name="vault"/><prop name="ledger" in="vault"/><character name="judge" in="hall"/>{}
        <door name="outer" between="hall archive" closed="true"/><door name="inner" between="archive vault" closed="true"/>
        <prop name="outer_key" kind="key" in="r1" set="fits = outer"/><prop name="inner_key" kind="key" in="s2" set="fits = inner"/>
        <character name="pat" in="hall"/><player is="pat" may="stab pocket"/>
        <action name="stab" roles="me:character whom:character" effect="whom.dead = true"><instead action="sneeze(me)" cost="50"/></action><action name="sneeze" roles="me:character"/>
        <action name="pocket" roles="me:character it:key" effect="it.holder = me"/>
        <action name="unlock" roles="me:character it:door k:key" at="it" when="k.holder == me and k.fits == it and it.closed and not me.dead" effect="it.closed = false"/>
        <event name="get_key" roles="c:clerk k:key"><do action="take(c, k)"/></event>
        <event name="open" roles="c:clerk d:door k:key" {conditions}><do action="unlock(c, d, k)"/></event>
        <event name="get" roles="c:clerk"><do action="take(c, ledger)"/></event>
        <event name="file" roles="c:clerk" when="ledger.holder == c and not c.dead and not judge.dead" effect="world.filed = true"><wait for="1s"/></event>
        <director><goal when="world.filed"/></director>"#,
        (0..locks).map(suite).collect::<String>()
    );
    Scenario::parse(&wrap(&body).replace("1m", "5m")).unwrap()
}

#[test]
fn the_doors_that_are_in_the_way_and_their_keys_are_found_among_any_number() {
    for conditions in ["", r#"when="k.holder == c and d == k.fits and d.closed and reaches(c, d)""#]
    {
        let episode = opening(&offices(150, conditions), 2.0);
        let (time, events) = first_plan(&episode);
        assert!(time < 1.0 && events.len() == 8, "{time}: {events:?}");
        assert_mentions(&events.concat(), &["d2, k2)", "outer, outer_key)", "inner, inner_key)"]);
    }
}

#[test]
fn an_understudy_is_found_in_a_crowd_for_one_whom_the_player_kills() {
    let offices = offices(150, "");
    let early = opening(&offices, 1.0);
    let filer = first_plan(&early).1.last().unwrap().trim_start_matches("file(").replace(')', "");
    let episode = play_seed(&offices, 1, &[attempt(1.0, &format!("stab(pat, {filer})"))]);
    assert_eq!((episode.rulings(), episode.of_type("limit").count()), (vec!["accommodation"], 0));
    assert_eq!(episode.of_type("goal").count(), 1, "{}", episode.story());
}

#[test]
fn what_would_ruin_the_plot_for_good_is_stopped_though_no_plan_can_be_found_just_now() {
    let moves = [
        attempt(1.0, "pocket(pat, outer_key)"),
        attempt(3.0, "stab(pat, judge)"),
        attempt(10.0, "stab(pat, c5)"),
    ];
    let mut episode = Episode::new(Story::new(&offices(60, ""), 1));
    for (at, input) in moves {
        episode.advance(at - episode.story.time()).unwrap();
        episode.step(&[input]).unwrap();
    }
    episode.advance(5.0).unwrap();
    assert_eq!(verdict(&episode), Some(false));
    episode.assert_finally("not judge.dead and c5.dead");
    assert!(episode.time("stab(pat, c5)") < 10.5, "a harmless act was held for long");
    episode.step(&[Input::set("outer_key.holder = none")]).unwrap();
    episode.advance(1.5).unwrap();
    assert_eq!(episode.of_type("planned").count(), 2);
}

/// Each of two errands uses up the one token, which only a search can tell, and there are very many ways to wander.
fn errands(tokens: &str) -> Scenario {
    scenario(&format!(
        r#"<place name="street"/>{}<character name="ann" in="street"/><character name="pat" in="street"/><player is="pat" may="burn"/>
        <property name="first" of="world"/><property name="second" of="world"/><kind name="token" is="prop"/><property name="spent" of="token"/>{tokens}
        <action name="burn" roles="me:character it:token" effect="it.spent = true"><instead action="singe(me)"/></action><action name="singe" roles="me:character"/>
        <event name="wander" roles="to:place from:place" when="ann.place == from" effect="ann.place = to"><wait for="1s"/></event>
        <event name="one" roles="it:token" when="not it.spent and ann.place == room_1" effect="it.spent = true; world.first = true"><wait for="20s"/></event>
        <event name="two" roles="it:token" when="not it.spent and ann.place == room_2" effect="it.spent = true; world.second = true"><wait for="20s"/></event>
        <director><goal when="world.first and world.second"/></director>"#,
        maze(400)
    ))
}

#[test]
fn what_cannot_be_proved_among_many_rooms_is_given_up_at_a_limit_and_holds_the_player_only_briefly()
{
    let token = |name| format!(r#"<prop name="{name}" kind="token" in="street"/>"#);
    let episode = opening(&errands(&token("penny")), 30.0);
    assert_eq!(verdict(&episode), Some(false));

    let (scenario, burning) =
        (errands(&(token("penny") + &token("groat"))), [attempt(1.0, "burn(pat, penny)")]);
    let rulings = [None, Some(1.0 / 30.0)].map(|stride| {
        let mut episode = Episode { stride, ..Episode::new(Story::new(&scenario, 1)) };
        episode.advance(burning[0].0).unwrap();
        episode.step(&[burning[0].1.clone()]).unwrap();
        episode.advance(2.0).unwrap();
        assert_mentions(&episode.story(), &["singe(pat)"]);
        assert_eq!(episode.of_type("limit").next().unwrap()["limit"], "ruling_work");
        episode.entries
    });
    assert_eq!(rulings[0], rulings[1], "what the policy had cached changed the wait");
}

#[test]
fn two_hundred_prisoners_have_a_whole_plan_in_two_seconds_and_all_get_out() {
    let episode = play_seed(&prison(200), 1, &[]);
    let (time, events) = first_plan(&episode);
    let leavers = BTreeSet::from_iter(events.iter().filter(|it| it.starts_with("leave(")));
    assert!(time <= 2.0 && leavers.len() == 200, "{} by {time}", leavers.len());
    assert_eq!(episode.story.ending(), Some("free"));
    episode.assert_finally("every(p in prisoner: p.place == outside)");
}

#[test]
fn a_cut_wire_is_proved_to_keep_sixty_in_and_a_dropped_key_is_not() {
    for (effect, is_hopeless) in
        [("left_switch.dead = true", true), ("south_key.place = cell_4", false)]
    {
        let mut episode = Episode::new(Story::new(&prison(60), 1));
        episode.step(&[set(0.0, effect).1]).unwrap();
        episode.advance(8.0).unwrap();
        assert_eq!(verdict(&episode), is_hopeless.then_some(true), "{effect}");
    }
}

#[test]
fn the_plan_for_sixty_is_mended_when_the_gate_is_slammed_on_those_who_are_leaving() {
    let episode = play_seed(&prison(60), 1, &[attempt(210.0, "slam(player, gate)")]);
    assert!(episode.of_type("planned").count() > 1);
    assert_eq!((verdict(&episode), episode.story.ending()), (None, Some("free")));
}

const FERRY: &str = r#"<place name="quay"/><kind name="passenger" is="character"/><property name="aboard"/><property name="safe"/>
    <property name="sailed" of="world"/><property name="weight" type="number"/>
    <event name="board" roles="p:passenger" when="not world.sailed and p.weight at least 0" effect="p.aboard = true"/>
    <event name="sail" when="not world.sailed" effect="world.sailed = true; for every p in passenger: if p.aboard then p.safe = true"/>"#;

#[test]
fn what_is_done_for_the_rest_comes_before_a_step_that_cannot_be_undone() {
    let goal = r#"<director><goal when="every(p in passenger: p.safe)"/></director>"#;
    let alike = r#"<character name="rider" kind="passenger" count="50" in="quay"/>"#;
    // With no two alike, the first instalment sails without most of them, and has to be dropped.
    let unlike = numbered(
        0..50,
        r#"<character name="rider_#" kind="passenger" in="quay" set="weight = #"/>"#,
    );
    for crowd in [alike, &unlike] {
        let episode = play(&format!("{FERRY}{crowd}{goal}"), &[]);
        assert_eq!(first_plan(&episode).1.len(), 51);
        episode.assert_finally("every(p in passenger: p.safe)");
    }
}

#[test]
fn a_goal_for_a_crowd_of_whom_no_two_are_alike_is_planned_in_instalments_at_a_steady_cost() {
    let time = |count: usize| {
        let crowd = numbered(
            0..count,
            r#"<character name="rider_#" kind="passenger" in="quay" set="weight = #"/>"#,
        );
        let goal =
            r#"<director budget="20"><goal when="every(p in passenger: p.aboard)"/></director>"#;
        let episode = opening(&scenario(&format!("{FERRY}{crowd}{goal}")), 20.0);
        let (time, events) = first_plan(&episode);
        assert_eq!(BTreeSet::from_iter(&events).len(), count);
        time
    };
    let (few, many) = (time(50), time(200));
    assert!(few > 0.0 && many < few * 16.0, "{few} and {many}");
}

#[test]
fn a_count_takes_no_more_of_a_crowd_than_it_needs() {
    let episode = play(
        &format!(
            r#"{FERRY}<character name="rider" kind="passenger" count="300" in="quay"/>
            <director><goal when="count(p in passenger: p.aboard) at least 40"/></director>"#
        ),
        &[],
    );
    assert_eq!(first_plan(&episode).1.len(), 40);
}

#[test]
fn a_goal_that_only_those_left_out_could_meet_is_not_called_impossible() {
    let rooms = numbered(0..9, r#"<place name="room_#" size="1 1"/><way between="quay room_#"/>"#);
    let coins =
        r#"<kind name="coin" is="prop"/><prop name="penny" kind="coin" count="9" in="quay"/>"#;
    for (more, goal) in [
        (rooms.as_str(), "count(r in place: some(p in passenger: p.place == r)) at least 9"),
        (coins, "every(p in passenger: some(c in coin: c.holder == p))"),
    ] {
        let episode = play(
            &format!(
                r#"{FERRY}{more}<character name="rider" kind="passenger" count="9" in="quay"/>
                <event name="wander" roles="p:passenger to:place" effect="p.place = to"/>
                <event name="pocket" roles="p:passenger it:prop" when="it.holder == none" effect="it.holder = p"/>
                <director><goal when="{goal}"/></director>"#
            ),
            &[],
        );
        assert_eq!((episode.of_type("goal").count(), verdict(&episode)), (1, None), "{goal}");
    }
}

#[test]
fn events_that_cannot_bear_on_the_goals_are_not_grounded() {
    let idle = r#"<property name="dizzy"/><event name="reel" roles="a:passenger b:passenger c:passenger d:passenger e:passenger" effect="a.dizzy = true"/>"#;
    let crowd = numbered(
        0..30,
        r#"<character name="rider_#" kind="passenger" in="quay" set="weight = #"/>"#,
    );
    let episode = play(
        &format!(r#"{FERRY}{idle}{crowd}<director><goal when="rider_7.safe"/></director>"#),
        &[],
    );
    assert_eq!(first_plan(&episode), (0.0, vec!["board(rider_7)", "sail()"]));
}

#[test]
fn a_save_at_every_tick_of_a_paused_plan_changes_nothing_and_nor_does_stepping() {
    let crowd = r#"<character name="rider" kind="passenger" count="40" in="quay"/><character name="odd" kind="passenger" set="weight = 2"/>"#;
    let goal = r#"<director budget="2"><goal when="every(p in passenger: p.safe)"/></director>"#;
    let (ferry, upset) =
        (scenario(&format!("{FERRY}{crowd}{goal}")), [set(0.2, "rider_9.aboard = true")]);
    let whole = play_seed(&ferry, 1, &upset);
    assert!(first_plan(&whole).0 > 0.5);
    let [mut saved, mut stepped] = [(); 2].map(|()| Episode::new(Story::new(&ferry, 1)));
    (saved.saves_every, stepped.stride) = (Some(1.0 / 30.0), Some(1.0 / 30.0));
    for episode in [saved, stepped] {
        assert_eq!(perform(episode, &upset).unwrap().entries, whole.entries);
    }
}

/// Whether the director prefers an event that costs 1 and has this tree to a certain one that has this cost.
fn takes_the_risk(tree: &str, cost: f64) -> bool {
    let body = format!(
        r#"<property name="won" of="world"/><property name="glad"/><property name="skill" type="number"/><character name="ann" set="skill = 0.25"/>
        <action name="win" roles="me:character" effect="world.won = true"/><action name="smile" roles="me:character" effect="me.glad = true"/>
        <action name="try" roles="me:character" succeeds="chance(me.skill)" effect="world.won = true"/>
        <action name="hope" roles="me:character" effect="if chance(0.8) then world.won = true"/>
        <event name="risk">{tree}</event><event name="sure" cost="{cost}"><do action="win(ann)"/></event>
        <director><goal when="world.won"/></director>"#
    );
    first_plan(&opening(&scenario(&body), 0.5)).1 == ["risk()"]
}

#[test]
fn an_event_costs_its_price_over_its_chance_of_going_as_planned() {
    let [win, try_, smile] =
        ["win", "try", "smile"].map(|it| format!(r#"<do action="{it}(ann)"/>"#));
    for (tree, chance) in [
        (try_.clone(), 0.25),
        (format!("{try_}{try_}"), 0.0625),
        (format!(r#"<check when="chance(0.5) or chance(0.5)"/>{win}"#), 0.75),
        (format!(r#"<check when="ann.skill over 0.1 or chance(0.1)"/>{win}"#), 1.0),
        (format!(r#"<check when="not chance(0.9)"/>{win}"#), 0.1),
        (format!(r#"<random><option weight="3"><fail/></option>{win}</random>"#), 0.25),
        (format!(r#"<random>{smile}<wait for="1s"/></random>{win}"#), 1.0),
        (format!(r#"<random>{smile}<option weight="4">{win}</option></random>"#), 0.8),
        (format!("<fallback>{try_}{try_}</fallback>"), 0.4375),
        (format!("<fallback>{try_}{win}</fallback>"), 1.0),
        (format!(r#"<retry times="3">{try_}</retry>"#), 0.578125),
        (format!("<retry>{try_}</retry>"), 1.0),
        (r#"<do action="hope(ann)"/>"#.into(), 0.8),
    ] {
        let choices = [0.95, 1.05].map(|it| takes_the_risk(&tree, it / chance));
        assert_eq!(choices, [false, true], "{tree}");
    }
}

#[test]
fn plan_chooses_the_certain_event_over_a_cheaper_long_shot_but_takes_that_if_it_must() {
    let long_shot = r#"<property name="won" of="world"/><character name="a"/>
        <action name="gamble" roles="me:character" succeeds="chance(0.02)" effect="world.won = true"/>
        <event name="long_shot" roles="me:character"><do action="gamble(me)"/></event><director><goal when="world.won"/></director>"#;
    let sure =
        r#"<event name="sure_thing" roles="me:character" cost="1.1" effect="world.won = true"/>"#;
    let plan = |body: &str| {
        crate::command::Folder::with(&[("scenario.xml", &wrap(body))]).type_in("plan .").1
    };
    assert_eq!(plan(&format!("{long_shot}{sure}")), "  1. sure_thing(a)\n; cost = 1.1\n");
    assert_eq!(plan(long_shot), "  1. long_shot(a)\n; cost = 50\n");
}

/// So many people, no two alike, in a tenth as many places. The first two are to fall out, by way of a friend of the first
/// who must fetch a letter, and of a meeting in any quiet place.
fn village(people: usize, more: &str) -> Scenario {
    let place = |nth: usize| {
        format!(
            r#"<place name="p{}" set="quiet = {}"/><way between="p{nth} p{0}"/>"#,
            nth + 1,
            nth % 7 == 3
        )
    };
    let person = |nth: usize| {
        let (home, next) = (nth * 37 % (people / 10), (nth + 5) % people);
        format!(
            r#"<character name="v{nth}" in="p{home}" set="age = {nth}"/><prop name="letter{nth}" in="p{home}" set="owner = v{nth}"/>
            <given effect="friend(v{nth}, v{next}) = true"/>"#
        )
    };
    let (places, people) = (
        String::from_iter((0..people / 10).map(place)),
        String::from_iter((0..people).map(person)),
    );
    scenario(&format!(
        r#"<property name="quiet" of="place"/><property name="age" type="number"/><property name="owner" of="prop" type="character"/>
        <property name="dead"/><property name="lead"/><property name="foe" type="character"/>
        <relation name="friend" of="character character"/><relation name="suspects" of="character character"/><relation name="hates" of="character character"/>
        <place name="p0"/>{places}{people}<given effect="v0.lead = true; v0.foe = v1"/>{more}
        <event name="fetch" roles="who:character it:prop" cost="1 + who.age / 1000"><do action="take(who, it)"/></event>
        <event name="whisper" roles="who:character to:character of:character it:prop" effect="suspects(to, of) = true"
               when="friend(to, who) and it.owner == of and it.holder == who"/>
        <event name="row" roles="a:character b:character where:place" when="suspects(a, b) and where.quiet and not b.dead" effect="hates(a, b) = true">
          <do action="go(a, where)"/></event>
        <event name="kill" roles="a:character b:character" when="hates(a, b)" effect="b.dead = true"/>
        <director budget="40"><pool><goal name="feud" roles="a:character b:character" if="b == a.foe" when="hates(a, b)">
          <casting role="a" primed="a.lead"/></goal></pool></director>"#
    ))
}

/// The director's work from the tick in which it takes a goal up to the one in which it has planned for that or dropped it, and the entry for that.
fn work_on_the_feud(village: &Scenario) -> (u64, String) {
    let (mut episode, mut work) = (Episode::new(Story::new(village, 1)), 0);
    for _ in 0..600 {
        episode.step(&[]).unwrap();
        let about = Vec::from_iter(
            episode.entries.iter().map(|it| it.to_string()).filter(|it| it.contains("feud")),
        );
        work += if about.is_empty() {
            0
        } else {
            episode.story.as_ref().spent(greenroom_world::Spender::Director)
        };
        if let [_, outcome, ..] = &about[..] {
            return (work, outcome.clone());
        }
    }
    panic!("{:?}", episode.entries)
}

#[test]
fn a_plan_for_two_people_takes_little_work_however_many_others_there_are() {
    for people in [100, 1_000] {
        let (work, plan) = work_on_the_feud(&village(people, ""));
        assert_mentions(
            &plan,
            &["fetch(v5, letter1)", "whisper(v5, v0, v1, letter1)", "row(v0, v1, p"],
        );
        assert!(work < 200_000, "{work} for {people}");
    }
}

#[test]
fn a_goal_for_two_people_is_proved_impossible_without_looking_at_the_rest() {
    let (work, outcome) = work_on_the_feud(&village(1_000, r#"<given effect="v1.dead = true"/>"#));
    assert_mentions(&outcome, &["nothing can bring about", "v1.dead"]);
    assert!(work < 200_000, "{work}");
}
