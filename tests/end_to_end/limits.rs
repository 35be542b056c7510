//! Past a limit, or in a loop that takes no time, there is an error and never a hang or a crash.

#[cfg(feature = "cli")]
mod reached;

use crate::support::*;
use greenroom::{ErrorKind, Outputs, Scenario, Story};

fn fault(body: &str) -> greenroom::Error {
    try_play(&scenario(body), 1, &[]).err().expect("the story should stop with an error")
}

fn looping(nodes: &str) -> String {
    format!(
        r#"<property name="ok"/><action name="blink" roles="me:character" when="not me.ok"/><action name="nod" roles="me:character" takes="10ms"/>
        <character name="ann" plan="p(me)"/><plan name="p" roles="me:character">{nodes}</plan>"#
    )
}

#[test]
fn a_repeat_of_instant_acts_is_an_error_that_names_its_nodes() {
    let body =
        looping(r#"<do action="nod(me)"/><repeat name="twitch"><do action="blink(me)"/></repeat>"#);
    for body in [body.replace("<plan ", r#"<plan search="full" "#), body.clone()] {
        let message = fault(&body).to_string();
        assert_mentions(
            &message,
            &[
                "ann goes round a loop that takes no story time",
                "scenario.xml:2:",
                r#"repeat "twitch""#,
                "do blink(me)",
            ],
        );
        assert!(!message.contains("nod"), "{message}");
    }
    assert_mentions(
        &refusal(&body.replace(r#" when="not me.ok""#, "")),
        &["timeless-loop", "do blink(me)"],
    );
}

#[test]
fn so_is_a_repeat_whose_child_is_always_done_or_a_plan_that_only_calls_itself() {
    assert_mentions(
        &fault(&looping(r#"<repeat><do action="nod(me)" done="true"/></repeat>"#)).to_string(),
        &["no story time", "do nod(me)"],
    );
    assert_mentions(
        &fault(&looping(r#"<any><call plan="p(me)"/></any>"#)).to_string(),
        &["no story time", "call p(me)"],
    );
}

#[test]
fn reactions_that_set_each_other_off_are_an_error_that_names_them() {
    let body = looping(r#"<do action="blink(me)"/>"#)
        + r#"<action name="wink" roles="me:character"/><character name="bo"/>
        <reaction name="echo" for="bo" on="blink(ann)" do="wink(me)"/><reaction name="answer" for="ann" on="wink(bo)" do="blink(me)"/>"#;
    assert_mentions(
        &fault(&body).to_string(),
        &["no story time", r#"the reaction "echo""#, r#"the reaction "answer""#],
    );
    assert!(
        play(&body.replace(r#"name="wink""#, r#"name="wink" takes="100ms""#), &[])
            .times("wink(bo)")
            .len()
            > 500
    );
}

#[test]
fn a_reaction_that_keeps_cancelling_what_set_it_off_is_an_error_too() {
    let body = looping(r#"<do action="nod(me)"/>"#)
        + r#"<reaction name="flinch" on="started nod(me)" do="blink(me)"/>"#;
    assert_mentions(&fault(&body).to_string(), &["no story time", "do nod(me)"]);
}

#[test]
fn endless_recursion_stops_at_the_limit_even_when_all_of_it_must_be_weighed() {
    let endless = r#"<do action="nod(me)"/><call plan="p(me)"/>"#;
    assert_mentions(
        &fault(&looping(endless)).to_string(),
        &["plan recursion", "1000", "scenario.xml:2:"],
    );
    let blocked_far_down =
        looping(&format!(r#"<any><all when="now under 11 or me.ok">{endless}</all></any>"#));
    let error =
        try_play(&scenario(&blocked_far_down), 1, &[set(20.0, "ann.ok = true")]).err().unwrap();
    assert_mentions(&error.to_string(), &["at 0:20", "plan recursion"]);
}

#[test]
fn a_story_that_has_failed_goes_on_failing() {
    let (mut story, mut out) = (
        Story::new(&scenario(&looping(r#"<repeat><do action="blink(me)"/></repeat>"#)), 1),
        Outputs::new(),
    );
    assert_eq!(story.step(&[], &mut out).unwrap_err().kind(), ErrorKind::Fault);
    assert!(story.is_over() && story.step(&[], &mut out).is_err());
}

#[test]
fn what_is_past_a_limit_is_refused_at_load_with_its_place() {
    let given = |effect: String| {
        format!(
            r#"<property name="n" of="world" type="number"/><property name="f" of="world"/><given effect="{effect}"/>"#
        )
    };
    let nest = |open: &str, middle: &str, close: &str| {
        open.repeat(50_000) + middle + &close.repeat(50_000)
    };
    let cases = [
        looping(&nest("<all>", "", "</all>")),
        given(format!("world.n = {}", nest("(", "1", ")"))),
        given(format!("world.n = {}", nest("-", "1", ""))),
        given(format!("world.n = {}", nest("1 + ", "1", ""))),
        given(format!("world.f = {}", nest("not ", "true", ""))),
        given(format!("world.f = {}", nest("some(x in prop: ", "true", ")"))),
        given(format!("world.f = world{}.f", nest(".place", "", ""))),
        given(nest("if true then ", "world.n = 1", "")),
        format!(r#"<action name="a" roles="me:character"><line>{}</line></action>"#, nest("{", "x", "}")),
        (0..5_000).map(|n| format!(r#"<kind name="k{n}" is="k{}"/>"#, n + 1)).collect::<String>() + r#"<kind name="k5000"/>"#,
        r#"<character name="mob" count="1000001"/>"#.into(),
        r#"<character name="mob" count="99999999999999999999999"/>"#.into(),
        r#"<prop name="pin" count="1000"/><ending name="e" when="some(a in prop: some(b in prop: some(c in prop: false)))"/>"#.into(),
        format!(r#"<action name="a" roles="{}"/>"#, (0..9).map(|n| format!("r{n}:character ")).collect::<String>()),
        r#"<action name="a" roles="me:character" takes="99999h"/>"#.into(),
    ];
    for body in cases {
        let message = refusal(&body);
        assert_mentions(&message, &["error[limit]", "limit of", "scenario.xml:"]);
        assert!(message.len() < 200_000);
    }
    assert_mentions(
        &Scenario::parse(&wrap(&" ".repeat(16 << 20))).unwrap_err().to_string(),
        &["error[limit]", "scenario.xml"],
    );
    let chain = Scenario::from_files("0", |path| {
        Some(wrap(&format!(r#"<include file="{}"/>"#, path.parse::<u32>().unwrap() + 1)).into())
    });
    assert_mentions(&chain.unwrap_err().to_string(), &["error[limit]", "32 deep"]);
}

#[test]
fn what_is_long_but_not_deep_is_fine() {
    let (effects, conditions) = ("world.n += 1; ".repeat(5_000), "false or ".repeat(5_000));
    let body = format!(
        r#"<property name="n" of="world" type="number"/><given effect="{effects}"/><ending name="e" when="{conditions}world.n == 5000"/>"#
    );
    assert_eq!(play(&body, &[]).story.ending(), Some("e"));
}

#[test]
fn nesting_just_within_the_limits_plays() {
    let condition = "(not ".repeat(48) + "true" + &")".repeat(48);
    let nodes = "<any>".repeat(97)
        + &format!(r#"<do action="nod(me)" when="{condition}"/>"#)
        + &"</any>".repeat(97);
    assert_eq!(play(&looping(&nodes), &[]).story(), "nod(ann)");
}

#[test]
fn a_goal_that_is_wanted_again_whenever_it_is_missed_is_a_fault() {
    let error = fault(
        r#"<include library="narrative"/><place name="hall"/><character name="ann" in="hall"/><clock starts="08:00" rate="60"/>
        <goal name="lunch" roles="me:character" done="false" by="08:05" missed="knows(me, wants(lunch(me))) = true"/>
        <given effect="knows(ann, wants(lunch(ann))) = true"/>"#,
    );
    assert_mentions(&error.to_string(), &["loop that takes no story time", "lunch(ann)"]);
}

#[test]
fn a_trigger_that_a_crowd_could_meet_in_too_many_ways_is_a_fault() {
    let error = fault(
        r#"<place name="hall"/><character name="guest" count="400" in="hall"/>
        <event name="huddle" roles="a:character b:character c:character" planned="false" trigger="c.place == hall"><wait for="1s"/></event>"#,
    );
    assert_mentions(&error.to_string(), &["huddle", "past the limit of 1000000"]);
}

#[test]
fn the_deepest_plans_trees_and_expressions_fit_a_stack_of_one_mebibyte() {
    let many = |count: u32, text: &str| -> String {
        let numbered =
            |at: u32| text.replace('#', &at.to_string()).replace('@', &(at + 1).to_string());
        (0..count).map(numbered).collect()
    };
    let calls = many(
        330,
        r#"<plan name="q#" roles="me:character"><any><call plan="q@(me)"/></any></plan>"#,
    );
    let trees = many(
        60,
        r#"<behavior name="b#" roles="me:character"><succeed><call behavior="b@(me)"/></succeed></behavior>"#,
    );
    let sum = "(now + ".repeat(90) + "1" + &")".repeat(90);
    for search in ["realtime", "full"] {
        let body = format!(
            r#"<character name="ann" plan="p(me)"/><plan name="p" roles="me:character" search="{search}"><call plan="q0(me)"/></plan>
            {calls}<plan name="q330" roles="me:character"><do action="nod(me)" when="{sum} over 0"/></plan>
            {trees}<behavior name="b60" roles="me:character"><wait for="1s"/></behavior>
            <action name="nod" roles="me:character" behavior="b0(me)"/>"#
        );
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        let story = thread.spawn(move || play(&body, &[]).story()).unwrap();
        assert_eq!(story.join().unwrap(), "nod(ann)");
    }
}
