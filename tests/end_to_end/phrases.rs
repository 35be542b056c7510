//! Phrases within lines: forms, pronouns, styles and plurals.

use crate::support::*;
use greenroom::Story;
use std::collections::BTreeSet;

const RIVER: &str = r#"<include library="narrative"/> <social least="99"/> <strings file="words.csv"/> <property name="avenged"/>
    <character name="john" pronouns="he"/> <character name="mary" pronouns="she"/> <character name="anna" pronouns="she"/>
    <character name="kit"/> <player is="john"/>
    <action name="push_river" roles="me:character victim:character" interest="1"/>
    <rule name="dissuade" roles="actor:character addressee:character task:task"><line id="dissuade">?</line></rule>
    <rule name="say" roles="me:character to:character what:task"><line id="say" by="me" to="to">[what:past].</line></rule>
    <rule name="hope" roles="me:character to:character what:statement"><line by="me" to="to">[what].</line></rule>"#;

const TABLE_I: &str = r#"id,text
dissuade,"[actor] to [addressee]: ""Do not [task:infinitive]"""
push_river,push [victim] into the river
john,John
mary,Mary
anna,Anna
"#;

fn said(words: &str, acts: &[&str]) -> Vec<String> {
    let inputs: Vec<Timed> = acts.iter().map(|act| attempt(0.0, act)).collect();
    play_with_files(RIVER, &[("words.csv", words)], &inputs)
        .lines()
        .into_iter()
        .map(Into::into)
        .collect()
}

#[test]
fn the_templates_of_table_i_give_its_sentence() {
    assert_eq!(
        said(TABLE_I, &["dissuade(john, mary, push_river(mary, anna))"]),
        [r#"John to Mary: "Do not push Anna into the river""#]
    );
}

#[test]
fn two_roles_that_are_one_person_get_a_pronoun() {
    let words = "id,form,text\npush_river,,push [victim] off [victim:possessive] boat\npush_river,past,[me] [me:has|have] pushed [victim]";
    for (act, expected) in [
        ("say(john, mary, push_river(john, mary))", "I have pushed you."),
        ("say(john, mary, push_river(mary, john))", "You have pushed me."),
        ("say(john, mary, push_river(mary, mary))", "You have pushed yourself."),
        ("say(john, mary, push_river(john, john))", "I have pushed myself."),
        ("say(john, mary, push_river(anna, anna))", "Anna has pushed herself."),
        ("say(john, mary, push_river(kit, anna))", "Kit has pushed Anna."),
        (
            "hope(john, mary, intends(push_river(john, anna)))",
            "I am going to push Anna off her boat.",
        ),
        (
            "hope(john, anna, intends(push_river(kit, anna)))",
            "Kit is going to push you off your boat.",
        ),
        // "Her boat" could be Anna's.
        (
            "hope(john, kit, intends(push_river(anna, mary)))",
            "Anna is going to push Mary off Mary's boat.",
        ),
    ] {
        assert_eq!(said(words, &[act]), [expected]);
    }
}

#[test]
fn a_form_that_is_missing_falls_back_and_a_phrase_cannot_go_round_for_ever() {
    let act = ["say(john, mary, push_river(anna, kit))"];
    assert_eq!(said("id,text", &act), ["Anna saw fit to push river Kit."]);
    assert_eq!(said(TABLE_I, &act), ["Anna saw fit to push Kit into the river."]);
    assert_eq!(
        said("id,form,text\nany.task,past,so [what:past]\npush_river,,shove", &act),
        ["So shove."]
    );
}

#[test]
fn variants_take_turns_and_a_style_has_its_own() {
    let words = "id,style,text\nsay,,One.\nsay,,Two.\nsay,,{Three|Four}.\nsay,rude,Oi.";
    let acts = ["say(john, mary, push_river(anna, kit))"; 6];
    let play = |body: &str| {
        let inputs: Vec<Timed> = acts.iter().map(|act| attempt(0.0, act)).collect();
        play_with_files(body, &[("words.csv", words)], &inputs).lines().join(" ")
    };
    let plain = play(&RIVER.replace(r#"name="kit""#, r#"name="kit" style="rude""#));
    let lines: Vec<&str> = plain.split(' ').collect();
    assert!(lines.windows(2).all(|pair| pair[0] != pair[1]), "{plain}");
    assert_eq!(BTreeSet::from_iter(lines), ["Four.", "One.", "Three.", "Two."].into());
    assert_eq!(
        play(&RIVER.replace(r#"name="john""#, r#"name="john" style="Rude""#)),
        ["Oi."; 6].join(" ")
    );
}

#[test]
fn a_number_is_as_it_was_when_said_and_takes_the_plural_of_the_language() {
    let body = r#"<property name="n" type="number"/> <character name="ann" pronouns="she"/> <player is="ann"/> <prop name="coin"/>
        <action name="count" roles="me:character" takes="1s" effect="me.n = 99"><line id="c">[#me.n: one=a coin|other=# coins]</line></action>
        <phrase id="c" language="pl">[#me.n: one=# moneta|few=# monety|many=# monet|other=# monety?] [me:she=dała|other=dał] [coin:accusative]</phrase>
        <phrase id="coin" language="pl" form="accusative">monetę</phrase>
        <phrase id="c" language="fr-CA">[#me.n: one=# pièce|other=# pièces]</phrase>"#;
    let numbers = ["0", "1", "2", "5", "22", "1.5"];
    let inputs: Vec<Timed> = (0..)
        .zip(numbers)
        .flat_map(|(at, n)| {
            [
                set(f64::from(at * 2), &format!("ann.n = {n}")),
                attempt(f64::from(at * 2), "count(ann)"),
            ]
        })
        .collect();
    let scenario = scenario(body);
    let told = |tag| {
        perform(Episode::new(Story::new(&scenario.in_language(tag).unwrap(), 1)), &inputs)
            .unwrap()
            .lines()
            .join(", ")
    };
    assert_eq!(told("en"), "0 coins, a coin, 2 coins, 5 coins, 22 coins, 1.5 coins");
    assert_eq!(told("FR_ca"), "0 pièce, 1 pièce, 2 pièces, 5 pièces, 22 pièces, 1,5 pièce");
    assert_eq!(
        told("pl").replace(" dała monetę", ""),
        "0 monet, 1 moneta, 2 monety, 5 monet, 22 monety, 1,5 monety?"
    );
    assert_mentions(
        &scenario.in_language("de").unwrap_err().to_string(),
        &["only in en, pl, fr-CA"],
    );
}

#[test]
fn mistakes_in_wording_are_refused_with_a_reason() {
    for (phrase, expected) in [
        (r#"<phrase id="push_rivr">x</phrase>"#, "did you mean \"push_river\""),
        (r#"<phrase id="say">[what:passed]</phrase>"#, "\"passed\" is not"),
        (r#"<phrase id="say">[victim]</phrase>"#, "nothing here is called \"victim\""),
        (r#"<phrase id="say" form="past">x</phrase>"#, "no form but"),
        (r#"<phrase id="say">[#1: one=x]</phrase>"#, "no words for \"other\""),
        (r#"<phrase id="say">[#1: lots=x|other=y]</phrase>"#, "\"lots\" is not one of the cases"),
        (r#"<phrase id="say">[#me]</phrase>"#, "needs a number"),
        (r#"<phrase id="say">[#1][#2][#3][#4][#5][#6][#7][#8][#9]</phrase>"#, "limit of 8 values"),
        (r#"<phrase id="push_river">[#1]</phrase>"#, "only a line can count"),
        (r#"<phrase id="john">A</phrase><phrase id="john">B</phrase>"#, "worded already"),
        (
            r#"<prop name="push_river"/><phrase id="push_river">x</phrase>"#,
            "write action.push_river or thing.push_river",
        ),
        (r#"<phrase id="john" language="klingon">x</phrase>"#, "plurals are known"),
    ] {
        let error =
            with_files(&format!("{RIVER}{phrase}"), &[("words.csv", "id,text")]).unwrap_err();
        assert_mentions(&error.to_string(), &[expected]);
    }
}

#[test]
fn a_line_that_is_not_translated_keeps_its_own_plurals_and_nought_has_no_sign() {
    let body = r#"<property name="n" type="number"/> <character name="ann" set="n = -0.001"/> <player is="ann"/> <prop name="coin"/>
        <action name="count" roles="me:character"><line>[#me.n: one=a coin|other=# coins]</line></action>
        <phrase id="coin" language="fr">la pièce</phrase>"#;
    let french = scenario(body).in_language("fr").unwrap();
    assert_eq!(play_seed(&french, 1, &[attempt(1.0, "count(ann)")]).lines(), ["0 coins"]);
}
