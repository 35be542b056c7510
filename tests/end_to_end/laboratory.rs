//! Affordances, and what the laboratory learns by performing them.

use crate::{
    command::Folder,
    support::{assert_mentions, refusal, scenario, wrap},
};
use greenroom_bridge::{Hub, Rules};
use greenroom_lab::Lab;
use serde_json::{Value, json};
use std::time::Duration;

/// The paper's example: two friends, of whom one has a key and the other is on the chair.
const PARLOUR: &str = r#"<place name="room"/> <kind name="chair" is="prop"/>
    <property name="is_actor" of="character"/> <property name="is_chair" of="chair"/>
    <property name="empty" of="chair"/> <property name="has_key" of="character"/>
    <relation name="sitting_on" of="character chair"/> <relation name="friend" of="character character"/>
    <character name="a" in="room" set="is_actor = true; has_key = true"/> <character name="b" in="room" set="is_actor = true"/>
    <prop name="c" kind="chair" in="room" set="is_chair = true"/>
    <given effect="friend(a, b) = true; friend(b, a) = true; sitting_on(b, c) = true"/>
    <affordance name="sit" of="chair" takes="1s" when="it.empty" effect="sitting_on(me, it) = true; it.empty = false"/>
    <affordance name="rise" of="chair" takes="1s" when="sitting_on(me, it)" effect="sitting_on(me, it) = false; it.empty = true"/>"#;

fn lab(body: &str, options: &[&str]) -> (i32, String, String) {
    Folder::with(&[("s.xml", &wrap(body))]).run(&[&["lab", "s.xml"], options].concat())
}

#[test]
fn the_papers_worked_encodings() {
    let expected = "States are [is_actor is_chair empty has_key | sitting_on friend].
a to b: [1 0 0 1 | 0 1]
a to c: [1 0 0 1 | 0 0]
b to a: [1 0 0 0 | 0 1]
b to c: [1 0 0 0 | 1 0]
c to a: [0 1 0 0 | 0 0]
c to b: [0 1 0 0 | 0 0]
together: [1 0 0 1][1 0 0 0][0 1 0 0][0 1][0 0][0 1][1 0][0 0][0 0]\n";
    assert_eq!(lab(PARLOUR, &["--encode", "a", "b", "c"]).1, expected);
    assert_mentions(
        &lab(PARLOUR, &["--encode", "b", "a", "c"]).1,
        &["together: [1 0 0 0][1 0 0 1][0 1 0 0][0 1][1 0]"],
    );
}

#[test]
fn it_carries_state_from_one_trial_to_the_next_and_tries_like_states_once() {
    let (code, report, _) = lab(PARLOUR, &[]);
    assert_mentions(
        &report,
        &[
            "sit(me:character, it:chair) works in 2 of 6 states",
            "me [1 0 0 1 | 0 0]  it [0 1 1 0 | 0 0]  ->  sitting_on(me, it) = true; it.empty = false",
            "Trials: 12. Differences from what is declared: 0.",
        ],
    );
    let crowd = format!(
        r#"{PARLOUR}<character name="extra" count="50" in="room" set="is_actor = true" plan="p(me)"/>
        <plan name="p" roles="me:character"><do action="sit(me, c)"/></plan><ending name="over" on="rise"/>"#
    );
    assert_eq!((code, lab(&crowd, &[]).1), (0, report));
}

#[test]
fn it_says_where_a_performance_differs_from_what_is_declared() {
    let fussy = PARLOUR.replace(r#"name="sit""#, r#"name="sit" behavior="perch(me)""#)
        + r#"<behavior name="perch" roles="me:character"><check when="not me.has_key"/></behavior>"#;
    let (code, report, _) = lab(&fussy, &[]);
    assert_eq!(code, 1);
    assert_mentions(
        &report,
        &[
            "differs, from me [1 0 0 1 | 0 0]  it [0 1 1 0 | 0 0]\n  declared:  sitting_on(me, it) = true; it.empty = false\n  performed: fails",
        ],
    );
}

#[test]
fn one_that_counts_without_end_is_stopped_and_says_so() {
    let counting = format!(
        r#"{PARLOUR}<property name="kicks" of="chair" type="number"/><affordance name="kick" of="chair" effect="it.kicks += 1"/>"#
    );
    let (code, report, errors) = lab(&counting, &["--trials", "40"]);
    assert_eq!(code, 3);
    assert_mentions(
        &(report + &errors),
        &["kicks 1]  ->  it.kicks = 2", "Trials: 40.", "--trials"],
    );
}

/// The report, when an engine performs the animations and answers each with `answer`.
fn with_engine(answer: impl Fn(&Value) -> Vec<Value>) -> (String, usize) {
    let mut lab = Lab::new(scenario(PARLOUR).as_ref(), 1, 100).unwrap();
    let mut hub = Hub::new(lab.next_trial().unwrap(), lab, Rules::default());
    let (peer, mut welcomes) = (hub.open(Duration::ZERO), 0);
    let mut replies =
        vec![json!({"type": "hello", "protocol": 1, "can": ["animate"], "clock": "lockstep"})];
    while let Some(inbox) = hub.inbox(peer) {
        replies.push(json!({"type": "tick", "dt": 0.5}));
        replies
            .drain(..)
            .for_each(|reply| inbox.extend_from_slice(format!("{reply}\n").as_bytes()));
        hub.poll(Duration::ZERO);
        let Some(sent) = hub.outbox(peer).map(<[u8]>::to_vec) else { break };
        hub.sent(peer, sent.len(), Duration::ZERO);
        for message in
            serde_json::Deserializer::from_slice(&sent).into_iter::<Value>().map(Result::unwrap)
        {
            welcomes += usize::from(message["type"] == "welcome");
            replies.extend(
                (message["report"] == true).then(|| answer(&message)).into_iter().flatten(),
            );
        }
    }
    let (lab, fault) = hub.finish();
    assert!(fault.is_none() && lab.is_complete());
    (lab.report(), welcomes)
}

#[test]
fn an_engine_can_be_the_stage_and_what_it_does_otherwise_is_found_out() {
    let done = |cue: &Value| json!({"type": "done", "cue": cue["cue"]});
    assert_eq!(with_engine(|cue| vec![done(cue)]), (lab(PARLOUR, &[]).1, 12));
    let (report, _) = with_engine(|cue| match cue["name"].as_str() {
        Some("sit") if cue["who"] == "b" => {
            vec![json!({"type": "failed", "cue": cue["cue"], "why": "no such clip"})]
        }
        Some("sit") => vec![json!({"type": "set", "effect": "a.has_key = false"}), done(cue)],
        _ => vec![done(cue)],
    });
    assert_mentions(
        &report,
        &[
            "performed: fails, for the engine could not perform it: no such clip",
            "performed: me.has_key = false; sitting_on(me, it) = true",
        ],
    );
}

#[test]
fn an_affordance_can_involve_nothing_but_its_two() {
    let with =
        |rest: &str| format!(r#"{PARLOUR}<affordance name="x" of="chair" {rest}</affordance>"#);
    for (rest, culprit) in [
        (r#"when="b.has_key">"#, "\"b\""),
        (r#"when="it.holder.has_key">"#, "\"it.holder\""),
        (r#"when="some(x in chair: x.empty)">"#, "some(x in chair"),
        (r#"effect="friend(me, a) = true">"#, "\"a\""),
        (r#"effect="it.holder = b">"#, "\"b\""),
        (r#"><line by="b">Mind that.</line>"#, "a part for \"b\""),
    ] {
        assert_mentions(&refusal(&with(rest)), &["involves only \"me\" and \"it\"", culprit]);
    }
    assert_mentions(&refusal(&with(r#"by="chair">"#)), &["it must be a character"]);
    assert_eq!(
        scenario(&with(r#"when="it.holder == none" effect="it.holder = me">"#)).warnings(),
        None
    );
}
