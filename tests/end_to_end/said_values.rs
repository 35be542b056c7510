//! Lines that name what a property holds, and choices that go in order.

use crate::{command::Folder, support::*};

const MANOR: &str = r#"<place name="hall"/> <place name="library" label="the library"/> <clock starts="23:59" rate="60"/>
    <kind name="suspect" is="character"/> <property name="alibi" type="asleep playing_cards"/> <property name="was" type="place"/>
    <property name="left" type="number"/> <property name="killer" of="world" type="suspect"/>
    <character name="ann" kind="suspect" pronouns="she" in="hall" set="alibi = playing_cards; was = library; left = 9:05"/>
    <character name="bo" kind="suspect" pronouns="they" in="hall"/> <character name="insp" in="hall"/> <player is="insp"/>"#;

fn story_of(line: &str) -> String {
    format!(
        r#"{MANOR}<action name="ask" roles="me:character who:suspect"><line id="reply" by="who">{line}</line></action>"#
    )
}

fn said(line: &str, given: &str, who: &str) -> String {
    let inputs = [set(1.0, given), attempt(2.0, &format!("ask(insp, {who})"))];
    play(&story_of(line), &inputs).lines().concat()
}

#[test]
fn a_line_names_what_a_property_holds_in_any_form_and_says_so_if_there_is_none() {
    let line = "[who.alibi], in [who.was]. [world.killer] did it.";
    assert_eq!(said(line, "world.killer = bo", "ann"), "Playing cards, in the library. Bo did it.");
    assert_eq!(said(line, "world.killer = none", "bo"), "Nothing, in nowhere. Nobody did it.");
    let forms =
        "[world.killer:they] [world.killer:is|are] lying, says [believes(who, world.killer)].";
    assert_eq!(
        said(forms, "world.killer = ann; believes(bo, world.killer) = bo", "bo"),
        "She is lying, says Bo."
    );
    assert_eq!(
        said("It is [clock]. I left at [who.left:time].", "bo.left = 0", "ann"),
        "It is 12:01 am. I left at 9:05 am."
    );
    assert_eq!(
        said("[who.left] of [who.left:time].", "bo.left = 12:30", "bo"),
        "45000 of 12:30 pm."
    );
}

#[test]
fn what_has_no_words_is_refused() {
    for (line, cause) in [
        ("[who.inert]", "has no words"),
        ("[who.alibi:they]", "a word has no forms"),
        ("[who.albi]", "no property"),
        (
            "[who.alibi] [who.was] [who.left] [clock] [world.killer] [#1] [#2] [#3] [#4]",
            "limit of 8 values",
        ),
    ] {
        assert_mentions(&refusal(&story_of(line)), &[cause]);
    }
}

#[test]
fn words_and_times_are_exported_and_translated() {
    let story = story_of("[who.alibi] at [clock].");
    let german = r#"<phrase id="reply" language="de">Um [clock]: [who.alibi].</phrase> <phrase id="word.playing_cards" language="de">Kartenspiel</phrase>"#;
    let time = r#"<phrase id="prose.value_before_noon" language="de">[other].[what] Uhr</phrase>"#;
    for (more, text) in [("", "Um 0:01: Kartenspiel."), (time, "Um 0.01 Uhr: Kartenspiel.")] {
        let folder = Folder::with(&[("manor.xml", &wrap(&format!("{story}{german}{more}")))]);
        let run =
            folder.type_in("run manor.xml --language de --format jsonl --move '2s ask(insp, ann)'");
        assert_mentions(&run.1, &[text]);
        assert_mentions(
            &folder.type_in("strings manor.xml").1,
            &["word.asleep", "prose.value_nobody"],
        );
    }
}

#[test]
fn the_voice_list_has_each_value_that_a_line_can_name_and_only_the_answers_that_a_cast_can_give() {
    let talk = r#"<given effect="world.killer = one(s in suspect)"/> <event name="talk" roles="who:suspect" planned="false" trigger="true">
        <choice who="insp"><option name="cellar" when="who == bo"><line by="who">I hold the key.</line></option><option name="bye"/></choice></event>"#;
    let story = format!("{}{talk}", story_of("[who.alibi]. Ask [world.killer]."));
    let list = Folder::with(&[("manor.xml", &wrap(&story))])
        .type_in("strings manor.xml --voice")
        .1
        .replace('"', "");
    let of = |who: &str| {
        let rows = list.lines().map(|it| Vec::from_iter(it.split(','))).filter(|it| it[0] == who);
        Vec::from_iter(rows.map(|it| it[4].to_string()))
    };
    assert_eq!(of("ann"), ["Ann", "Bo", "nobody"].map(|it| format!("Playing cards. Ask {it}.")));
    assert_eq!(of("bo").iter().filter(|it| *it == "I hold the key.").count(), 1);
}

#[test]
fn choices_in_order_begin_afresh_with_each_speaker_and_hearer_and_outlast_a_save() {
    let asks = ["ann", "bo", "ann", "bo"].iter().zip([1.0, 5.0, 9.0, 13.0]);
    let asks = Vec::from_iter(asks.map(|(who, at)| attempt(at, &format!("ask(insp, {who})"))));
    let story = story_of("{>First.|Again.}");
    for story in [story.clone(), story.replace(r#"by="who""#, r#"by="me" to="who""#)] {
        assert_eq!(play(&story, &asks).lines(), ["First.", "First.", "Again.", "Again."]);
    }
}
