//! Those near the player, who step in to stop an act.

use crate::support::{Episode, Timed, attempt, play};

/// The boss must live to give a speech, and Sam has a gun. Mina is at Sam's elbow, and Nora further off.
const HALL: &str = r#"<place name="hall" at="0 0" size="30 6"/><place name="yard" at="0 8" size="30 6"/><way between="hall yard"/>
    <property name="dead"/><kind name="maid" is="character"/><player is="sam" may="shoot"/>
    <character name="sam" in="hall" at="0 0"/><character name="boss" in="hall" at="2 0"/>
    <character name="nora" kind="maid" in="hall" at="-6 0"/><character name="mina" kind="maid" in="hall" at="0.5 0"/>
    <action name="shoot" roles="me:character v:character" at="v" takes="3s" effect="v.dead = true"><intercept by="m:maid" action="jostle(m, me)"/></action>
    <action name="jostle" roles="me:character v:character" at="v"><line>[me] jostles [v].</line></action>
    <action name="miss" roles="me:character" takes="1s"/>
    <event name="speech" roles="w:character" when="w == boss and not boss.dead"><wait for="40s"/></event>
    <director><goal event="speech(_)"/></director>"#;

fn shot(seconds: f64) -> Timed {
    attempt(seconds, "shoot(player, boss)")
}

/// Plays the hall with these replacements made in it.
fn hall(edits: &[(&str, &str)], inputs: &[Timed]) -> Episode {
    let edit = |body: String, (old, new): &(&str, &str)| {
        assert!(body.contains(old), "{old}");
        body.replace(old, new)
    };
    play(&edits.iter().fold(HALL.into(), edit), inputs)
}

/// What was played in place of each attempt, or "-".
fn instead(episode: &Episode) -> Vec<&str> {
    episode.of_type("ruling").map(|it| it["instead"].as_str().unwrap_or("-")).collect()
}

const RULE: &str = r#"action="jostle(m, me)"/>"#;

#[test]
fn the_nearest_bystander_stops_an_act_that_would_leave_no_plan_whether_or_not_it_has_a_walk() {
    for edits in [&[][..], &[(r#"at="v" takes="3s""#, "")]] {
        let episode = hall(edits, &[shot(1.0)]);
        assert_eq!(
            (episode.rulings(), instead(&episode)),
            (vec!["intervention"], vec!["jostle(mina, sam)"])
        );
        let sent = episode.of_type("intercept").next().unwrap();
        assert_eq!([&sent["attempt"], &sent["by"]], ["shoot(sam, boss)", "jostle(mina, sam)"]);
        assert_eq!(episode.story(), "jostle(mina, sam); speech(boss)");
    }
}

#[test]
fn nobody_stops_an_act_that_the_plan_can_bear() {
    assert_eq!(hall(&[], &[attempt(1.0, "shoot(player, nora)")]).rulings(), ["consistent"]);
    let understudy = hall(
        &[("w == boss and not boss.dead", r#"not w.dead" cost="if w == boss then 1 else 9"#)],
        &[shot(1.0)],
    );
    assert_eq!(understudy.rulings(), ["accommodation"]);
}

#[test]
fn one_who_is_unfit_too_far_in_another_room_or_harmful_is_passed_over() {
    let by = |edits: &[_]| instead(&hall(edits, &[shot(1.0)]))[0].to_string();
    let away = (r#"in="hall" at="0.5 0""#, r#"in="yard" at="0 5.5""#);
    assert_eq!(by(&[(RULE, r#"when="m != mina" action="jostle(m, me)"/>"#)]), "jostle(nora, sam)");
    assert_eq!(by(&[away]), "jostle(nora, sam)");
    assert_eq!(by(&[away, (RULE, r#"within="3" action="jostle(m, me)"/>"#)]), "-");
    let fatal = (r#"at="v"><line>"#, r#"at="v" effect="me.dead = true"><line>"#);
    assert_eq!(
        by(&[fatal, ("not boss.dead", "not boss.dead and not mina.dead")]),
        "jostle(nora, sam)"
    );
}

#[test]
fn bystanders_step_in_every_time_unless_the_writer_has_given_a_retry() {
    let (inputs, jostle) = ([shot(1.0), shot(8.0), shot(12.0)], "jostle(mina, sam)");
    assert_eq!(instead(&hall(&[], &inputs)), [jostle; 3]);
    let rested = hall(&[(RULE, r#"retry="5s" action="jostle(m, me)"/>"#)], &inputs);
    assert_eq!(instead(&rested), [jostle, jostle, "-"]);
}

#[test]
fn a_failure_mode_comes_first_unless_the_bystander_has_a_cost_to_be_weighed_by() {
    let played = |cost: &str| {
        let rule = format!(r#"{cost} action="jostle(m, me)"/><instead action="miss(me)"/>"#);
        instead(&hall(&[(RULE, &rule)], &[shot(1.0), shot(8.0)])).join(" ")
    };
    assert_eq!(played(""), "miss(sam) miss(sam)");
    assert_eq!(played(r#"cost="0.9""#), "jostle(mina, sam) miss(sam)");
}

#[test]
fn a_bystander_stops_an_act_under_way_that_has_come_to_be_ruinous() {
    let either = (
        "w == boss and not boss.dead",
        "(w == boss or w == nora) and not w.dead\" cost=\"if w == nora then 1 else 2",
    );
    let episode = hall(&[either], &[shot(1.0), crate::support::set(2.0, "nora.dead = true")]);
    assert_eq!(instead(&episode), ["-", "jostle(mina, sam)"]);
    episode.assert_finally("not boss.dead");
}

#[test]
fn whoever_heads_the_player_off_comes_from_one_of_the_nearest_places() {
    let is_sent = |rooms: u32| {
        let name = |room: u32| if room == 0 { "hall".into() } else { format!("room_{room}") };
        let room = |it| {
            format!(r#"<place name="{}"/><way between="{} {}"/>"#, name(it), name(it - 1), name(it))
        };
        let corridor = String::from_iter((1..=rooms).map(room)) + "<kind";
        let far = format!(r#"kind="maid" in="{}"/>"#, name(rooms));
        let edits = [
            ("<kind", &*corridor),
            (r#"in="hall" at="2 0""#, r#"in="yard""#),
            (r#"kind="maid" in="hall" at="-6 0"/>"#, r#"in="hall"/>"#),
            (r#"kind="maid" in="hall" at="0.5 0"/>"#, &far),
        ];
        hall(&edits, &[shot(1.0)]).of_type("intercept").count()
    };
    assert_eq!([14, 16].map(is_sent), [1, 0]);
}

#[cfg(feature = "cli")]
#[test]
fn check_and_why_know_of_bystanders() {
    let folder = crate::command::Folder::with(&[("s.xml", &crate::support::wrap(HALL))]);
    assert_eq!(folder.type_in("check s.xml").1, "s.xml: no errors or warnings\n");
    let why =
        |who| folder.type_in(&format!("why s.xml {who} --at 1s --move '1s shoot(player, boss)'")).1;
    crate::support::assert_mentions(&why("sam"), &["jostle(mina, sam)", "would leave no plan"]);
    crate::support::assert_mentions(&why("mina"), &["jostle(mina, sam)", "nearest free character"]);
}
