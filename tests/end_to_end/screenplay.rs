//! How an episode reads.

use crate::support::*;
use greenroom::{Input, Outputs, Scenario, Screenplay, Story, Style};

fn written(scenario: &Scenario, style: Style, inputs: &[Input], seconds_at_a_time: f64) -> String {
    let (mut story, mut out) = (Story::new(scenario, 7), Outputs::new());
    let (mut screenplay, mut text, mut inputs) =
        (Screenplay::new(&story, style), String::new(), inputs);
    while !story.is_over() {
        story.advance(seconds_at_a_time, std::mem::take(&mut inputs), &mut out).unwrap();
        text += &screenplay.add(&story, &out);
    }
    text
}

#[test]
fn dinner_reads_as_its_transcripts_do_however_the_time_is_cut() {
    let (dinner, theft) =
        (Scenario::stock("dinner").unwrap(), [Input::attempt("take(player, diary)")]);
    for seconds in [0.1, 600.0] {
        assert_eq!(
            written(&dinner, Style::Plain, &theft, seconds),
            include_str!("../transcripts/dinner.txt")
        );
        assert_eq!(
            written(&dinner, Style::Fountain, &theft, seconds),
            include_str!("../transcripts/dinner.fountain")
        );
    }
}

fn plain(body: &str) -> String {
    written(&scenario(body), Style::Plain, &[], 1.0)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn conversations_in_two_rooms_at_once_are_not_cut_together() {
    let text = plain(
        r#"<place name="east"/><place name="west" outdoors="true"/><character name="a" in="east" plan="p(me)"/><character name="b" in="west" plan="p(me)"/>
        <action name="one" roles="me:character"><line by="me">One.</line><line by="me">Two.</line></action><action name="more" roles="me:character"><line by="me">Three.</line></action>
        <plan name="p" roles="me:character"><do action="one(me)"/><do action="more(me)"/></plan>"#,
    );
    assert_mentions(
        &text,
        &[
            "INT. THE EAST",
            "EXT. THE WEST",
            "MEANWHILE",
            "A One. A (CONT'D) Two. A (CONT'D) Three.",
            "B One. B (CONT'D) Two. B (CONT'D) Three.",
        ],
    );
}

#[test]
fn acts_without_lines_failures_and_dead_ends_are_told_in_plain_words() {
    let text = plain(
        r#"<prop name="rug"/><character name="ann" plan="p(me)"/><action name="tidy_up" roles="me:character it:prop" takes="1s"/><action name="wash" roles="me:character it:prop" succeeds="false"/>
        <plan name="p" roles="me:character"><do action="tidy_up(me, rug)"/><do action="wash(me, rug)"/></plan>"#,
    );
    assert_mentions(
        &text,
        &[
            "Ann tidies up the rug.",
            "Ann tries to wash the rug, and fails.",
            "Ann gives up. [wash(ann, rug) failed",
            "Time runs out at 1:00",
        ],
    );
}

#[test]
fn a_long_story_loses_no_line_where_its_beats_are_told_in_batches() {
    let xml = r#"<scenario format="1" length="3h"><character name="a" count="2" plan="p(me)"/><plan name="p" roles="me:character"><repeat><do action="chant(me)"/></repeat></plan>
        <action name="chant" roles="me:character" takes="2s..5s"><line by="me">Tick.</line><line by="me">Tock.</line></action></scenario>"#;
    let scenario = Scenario::parse(xml).unwrap();
    let text = written(&scenario, Style::Plain, &[], 1.0);
    assert_eq!(
        text.matches("Tick.").count() + text.matches("Tock.").count(),
        play_seed(&scenario, 7, &[]).lines().len()
    );
}

#[test]
fn a_writers_text_stays_text_in_fountain() {
    let body = r#"<character name="ann" label="Dr. 李" plan="p(me)"/><plan name="p" roles="me:character"><do action="act(me)"/></plan>
        <action name="act" roles="me:character"><line>INT. NOWHERE</line><line by="me">(*so* /* _odd_ \[\[no\]\])</line><line># BANG</line></action>"#;
    let text = written(&scenario(body), Style::Fountain, &[], 60.0);
    assert_mentions(
        &text,
        &[
            "\n!INT. NOWHERE\n",
            "\n@DR. 李\n\u{200b}(\\*so\\* /\\* _\u{200a}odd_ [\u{200b}[no]\u{200b}])\n",
            "\n!# BANG\n",
        ],
    );
}

#[test]
fn the_scene_that_decides_the_ending_comes_last() {
    let text = plain(
        r#"<place name="east"/><place name="west"/><character name="a" in="east" plan="p(me)"/><character name="b" in="west" plan="q(me)"/>
        <action name="propose" roles="me:character" takes="9s"><line by="me">Marry me.</line></action><action name="cough" roles="me:character"><line by="me">Ahem.</line></action>
        <plan name="p" roles="me:character"><do action="propose(me)"/></plan><plan name="q" roles="me:character"><wait for="3s"/><do action="cough(me)"/></plan>
        <ending name="wed" on="propose(?who)"><line>[who] does.</line></ending>"#,
    );
    assert_mentions(&text, &["Ahem.", "A Marry me. A does. FADE OUT."]);
}

#[test]
fn an_event_is_told_after_its_cause_and_a_line_after_the_walk_to_it() {
    let scenario = crate::support::scenario(
        r#"<place name="hall"/> <place name="cellar"/> <way between="hall cellar"/> <property name="dark" of="world"/>
        <character name="ann" in="hall" plan="p(me)"/> <character name="bo" in="cellar" plan="q(me)"/>
        <action name="read" roles="me:character"><line>Ann reads.</line></action>
        <action name="pull" roles="me:character" effect="world.dark = true"><line>Bo pulls the fuse.</line></action>
        <behavior name="b" roles="me:character"><walk to="hall"/><lines/></behavior>
        <action name="sit" roles="me:character" behavior="b"><line>Bo sits by her.</line></action>
        <plan name="p" roles="me:character"><do action="read(me)"/></plan>
        <plan name="q" roles="me:character"><wait for="20s"/><do action="pull(me)"/><wait for="9s"/><do action="sit(me)"/></plan>
        <event name="blackout" when="world.dark"><line by="ann">Who put the lamp out?</line></event>
        <director><goal event="blackout"/></director>"#,
    );
    let (mut story, mut out) = (greenroom::Story::new(&scenario, 1), greenroom::Outputs::new());
    let mut screenplay = greenroom::Screenplay::new(&story, greenroom::Style::Plain);
    story.advance(60.0, &[], &mut out).unwrap();
    let text = screenplay.add(&story, &out);
    let told =
        ["pulls the fuse", "the lamp out", "comes in", "sits by her"].map(|it| text.find(it));
    assert!(told[0].is_some() && told.is_sorted() && !text.contains("no plan"), "{text}");
}

#[test]
fn the_last_of_a_company_is_named_rather_than_counted() {
    let among = |count: usize| {
        let extras =
            (2..=count).map(|n| format!(r#"<character name="extra{n}" in="hall" plan="p(me)"/>"#));
        plain(&format!(
            r#"<place name="hall"/><character name="lead" in="hall" plan="p(me)"/>{}
            <action name="cough" roles="me:character"><line by="me">Ahem.</line></action>
            <plan name="p" roles="me:character"><do action="cough(me)"/></plan>"#,
            extras.collect::<String>()
        ))
    };
    assert_mentions(&among(7), &["Extra6 and Extra7"]);
    assert_mentions(&among(8), &["Extra6 and 2 more"]);
}
