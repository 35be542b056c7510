//! How an act is performed: its cues, its timing and its tree.

use crate::support::*;

fn performing(action: &str) -> String {
    format!(
        r#"<place name="hall" size="12 12"/><property name="ok"/><mood name="glad" fades="20s" icon="sun"/><prop name="hat" in="ann"/>{action}
        <character name="ann" in="hall" at="0 0" plan="p(me)"/><character name="bo" in="hall" at="3.8 0"/><plan name="p" roles="me:character"><do action="act(me, bo)"/></plan>"#
    )
}

const ROLES: &str = r#"name="act" roles="me:character other:character""#;

#[test]
fn without_a_behavior_an_act_walks_faces_animates_and_says_its_lines() {
    let action = format!(
        r#"<action {ROLES} at="other" takes="3s" effect="hat.holder = other; other.glad = 0.5"><line by="me">For you.</line><line by="other">Oh!</line></action>"#
    );
    let episode = play(&performing(&action), &[]);
    let cues: Vec<(f64, &str)> =
        episode.cues.iter().map(|(_, time, text)| (*time, text.as_str())).collect();
    let expected = [
        (0.0, "ann walk bo"),
        (2.0, "ann face bo"),
        (2.0, "bo face ann"),
        (2.0, "ann animate act 3"),
        (2.0, "ann say For you. 1.5"),
        (3.5, "bo say Oh! 1.5"),
        (5.0, r#"bo mood glad Some("sun") 0.5 Some(10.0)"#),
        (5.0, "hat attach bo"),
    ];
    assert_eq!(cues, expected);
}

#[test]
fn without_takes_an_act_takes_two_seconds_a_line_or_no_time() {
    assert_eq!(
        play(
            &performing(&format!(
                "<action {ROLES}><line>A.</line><line>B.</line><line>C.</line></action>"
            )),
            &[]
        )
        .time("act(ann, bo)"),
        6.0
    );
    assert_eq!(play(&performing(&format!("<action {ROLES}/>")), &[]).time("act(ann, bo)"), 0.0);
}

#[test]
fn a_range_of_time_is_rolled_within_its_ends() {
    let scenario = scenario(&performing(&format!(r#"<action {ROLES} takes="15s..25s"/>"#)));
    let times: Vec<f64> =
        (0..200).map(|seed| play_seed(&scenario, seed, &[]).time("act(ann, bo)")).collect();
    assert!(
        times.iter().all(|time| (15.0..=25.0).contains(time))
            && times.iter().any(|&time| time < 16.0)
            && times.iter().any(|&time| time > 24.0)
    );
}

#[test]
fn an_act_that_does_not_succeed_plays_its_failure_and_has_no_effect() {
    let action = format!(
        r#"<action {ROLES} takes="3s" succeeds="other.ok" effect="me.ok = true"><line>Yes.</line><fails><line by="other">No.</line></fails></action>"#
    );
    let episode = play(&performing(&action), &[]);
    assert_eq!(
        (
            episode.time("started act(ann, bo)"),
            episode.time("failed act(ann, bo)"),
            episode.lines()
        ),
        (0.0, 3.0, vec!["No."])
    );
    episode.assert_finally("not ann.ok");
}

#[test]
fn nobody_speaks_to_or_for_someone_who_was_never_reached() {
    let fails = r#"<fails><line by="me" to="other">Please?</line><line by="other">No.</line><line>[me] sighs.</line></fails>"#;
    let gone = [set(0.0, "bo.place = none")];
    assert_eq!(
        play(&performing(&format!(r#"<action {ROLES} at="other">{fails}</action>"#)), &gone)
            .lines(),
        ["Ann sighs."]
    );
    assert_eq!(play(&performing(&format!(r#"<action {ROLES} at="other">{fails}<missing><line>Gone.</line></missing></action>"#)), &gone).lines(), ["Gone."]);
}

fn behaving(tree: &str) -> Episode {
    play(
        &performing(&format!(
            r#"<action {ROLES} behavior="b(other, me)"><line>Own.</line></action><behavior name="b" roles="x:character y:character">{tree}</behavior>"#
        )),
        &[],
    )
}

#[test]
fn a_behavior_runs_its_branches_together_and_falls_back() {
    let episode = behaving(
        r#"<parallel><walk to="x"/><sequence><wait for="1s"/><line by="x" for="4s">Hey, [y]!</line></sequence></parallel>
        <fallback><sequence><check when="x.ok"/><cue name="wrong"/></sequence><cue name="camera" who="x"/></fallback><lines/>"#,
    );
    assert_eq!(
        episode.cue_texts(),
        ["ann walk bo", "bo say Hey, Ann! 4", "bo cue camera", "ann say Own. 2"]
    );
    assert_eq!(episode.time("act(ann, bo)"), 7.0);
}

#[test]
fn a_failing_branch_cancels_the_others_once_and_fails_the_act() {
    let episode = behaving(
        r#"<parallel><animate name="long" for="9s"/><animate name="short" for="1s"/><sequence><wait for="2s"/><check when="false"/></sequence></parallel>"#,
    );
    assert_eq!(
        episode.cues.iter().map(|(id, _, text)| format!("{id} {text}")).collect::<Vec<_>>(),
        ["1 ann animate long 9", "2 ann animate short 1", "1 ann cancel"]
    );
    assert_eq!(episode.time("failed act(ann, bo)"), 2.0);
}

#[test]
fn a_scenario_can_replace_a_built_in_action() {
    let body = r#"<place name="a"/><place name="b"/><action name="go" roles="me:character to:place" effect="me.place = to"/>
        <character name="ann" in="a" plan="p(me)"/><plan name="p" roles="me:character"><do action="go(me, b)"/></plan>"#;
    play(body, &[]).assert_finally("ann.place == b");
}

#[test]
fn a_prop_is_taken_carried_given_and_dropped() {
    let body = r#"<place name="a"/><place name="b"/><way between="a b"/><prop name="hat" in="a"/><character name="ann" in="a" plan="p(me)"/><character name="bo" in="b"/>
        <plan name="p" roles="me:character"><do action="take(me, hat)"/><do action="give(me, hat, bo)"/></plan><reaction name="refuse" on="give(_, ?it, me)" do="drop(me, it)"/>"#;
    let episode = play(body, &[]);
    assert_eq!(episode.story(), "take(ann, hat); give(ann, hat, bo); drop(bo, hat)");
    episode.assert_finally("hat.place == b and hat.holder == none and distance(hat, bo) == 0");
}

#[test]
fn arithmetic_never_makes_nan_and_units_stay_within_their_ends() {
    let body = r#"<property name="n" type="number"/><trait name="t"/><character name="a" set="n = 1e300 * 1e300 - 1e300 * 1e300 + 0 / 0; t += 7"/>"#;
    play(body, &[]).assert_finally("a.n == 0 and a.t == 1 and 0.1 + 0.2 == 0.3");
}
