//! `greenroom why`, for each thing that makes choices.

mod values;

use crate::{
    command::Folder,
    docs::{blocks, page_scenario},
    support::*,
};

#[track_caller]
fn why(folder: &Folder, question: &str) -> String {
    let (code, text, errors) = folder.type_in(&format!("why {question}"));
    assert_eq!((code, errors.as_str()), (0, ""));
    text
}

fn of_page(page: &str) -> Folder {
    Folder::with(&[("scenario.xml", &page_scenario(page))])
}

#[test]
fn a_recording_is_explained_as_its_seed_is_and_as_the_manual_shows() {
    let folder = Folder::with(&[]);
    folder.type_in("run dinner --move '0s take(player, diary)' --record dinner.recording");
    let text = why(&folder, "dinner.recording nina --at 0:20 --not hum");
    assert_eq!(
        text,
        why(&folder, "dinner nina --at 20.99 --not hum --move '0s take(player, diary)'")
    );
    assert_eq!(Some(&*text), blocks(include_str!("../../docs/why.md"), "text").next());
    // The journal's own time for an entry takes that entry in, and a tick sooner does not.
    assert_mentions(
        &why(&folder, "dinner.recording theo --at 6.967"),
        &["sets out on ask_about(theo, mara, nina)", "it has failed: diary could not be found"],
    );
    assert_mentions(
        &why(&folder, "dinner.recording theo --at 6.933"),
        &["sets out on read(theo, diary)", "4 * me.nosy is 3.6", "is passed over, at 3"],
    );
    assert_mentions(&why(&folder, "dinner.recording theo --at 1h"), &["The story ends at 0:29"]);
}

#[test]
fn what_was_not_done_is_put_down_to_a_conjunct_a_rival_or_its_turn() {
    let folder = Folder::with(&[]);
    for (question, answer) in [
        (
            "theo --not 'ask_about(theo, jo, nina)'",
            "ruled out\n    \"friend(pal, love)\" is false (dinner/scenario.xml:41:17)",
        ),
        (
            "theo --not ask_about",
            "ask_about(theo, mara, nina) (dinner/scenario.xml:72:10) is passed over, at 3\n    read(theo, diary)",
        ),
        (
            "theo --not ask_out",
            "the plan ask_to_dinner has do ask_out(me, love) (dinner/scenario.xml:78:8), but theo has not come to it",
        ),
        ("theo --not sulk", "no plan or reaction of theo's has it"),
        ("jo --not go", "but jo has perceived no send_away that sets it off"),
        ("jo --not drop", "drop(jo, diary) (built-in:"),
    ] {
        let text = why(&folder, &format!("dinner {question} --at 1s"));
        assert_mentions(text.split_once("Why not").unwrap().1, &[answer]);
    }
}

#[test]
fn a_wrong_belief_is_set_beside_the_truth() {
    let body = r#"<property name="stale" of="prop"/><prop name="bun"/><prop name="pie"/><character name="ann" plan="p(me)"/>
        <given effect="believes(ann, bun.stale) = true"/><action name="eat" roles="me:character it:prop" when="not it.stale" takes="1s"/>
        <plan name="p" roles="me:character"><any><do action="eat(me, it)" pick="it:prop"/><wait for="1s"/></any></plan>
        <reaction name="burp" on="eat(me, ?it)" when="it == bun" do="eat(me, it)"/>"#;
    let folder = Folder::with(&[("scenario.xml", &wrap(body))]);
    assert_mentions(
        &why(&folder, "scenario.xml ann --at 0s"),
        &["ann believes that bun.stale is true, but it is false", "the dice settle the tie"],
    );
    let seed =
        (1..).find(|&seed| play_seed(&scenario(body), seed, &[]).story().contains("eat")).unwrap();
    assert_mentions(
        &why(&folder, &format!("scenario.xml ann --at 9s --seed {seed}")),
        &["but the reaction \"burp\" (scenario.xml:4:25) does not fire\n  \"it == bun\" is false"],
    );
}

#[test]
fn a_full_search_says_what_it_ran_into_further_on() {
    let folder = of_page(include_str!("../../docs/plans.md"));
    assert_mentions(
        &why(&folder, "scenario.xml mo --at 0s --not beg"),
        &[
            "sets out on busk(mo)",
            "a full search goes by the whole solution",
            "\"me.cash at least 10\" is false",
            "solution costs 3",
        ],
    );
    assert_mentions(
        &why(&folder, "scenario.xml kit --at 0s --not dine"),
        &["the plan eat is not being pursued: \"me.hungry over 0.5\" is false"],
    );
}

#[test]
fn casting_names_the_others_who_could_have_had_the_role() {
    let body = r#"<place name="hall"/><trait name="shy"/><property name="hoarse"/>
        <character name="ann" in="hall" set="shy = 0.2"/><character name="bo" in="hall" set="shy = 0.9"/><character name="cy" in="hall" set="hoarse = true"/>
        <event name="sing" roles="who:character" when="not who.hoarse" cost="1 + 2 * who.shy"><line by="who">La.</line></event>
        <event name="mime" roles="who:character" when="who.shy over 1"><line>Nothing.</line></event><director><goal event="sing"/></director>"#;
    let folder = Folder::with(&[("scenario.xml", &wrap(body))]);
    let text = why(&folder, "scenario.xml ann --at 1s");
    assert_mentions(
        &text,
        &[
            "takes ann, as \"who\", for sing(ann) (scenario.xml:3:10)",
            "sing(ann) is staged, at 1.4",
            "sing(bo) is passed over, at 2.8",
            "2 * who.shy is 1.8",
        ],
    );
    assert_mentions(
        &why(&folder, "scenario.xml cy --at 1s --not sing"),
        &[
            "has had no choice",
            "sing(cy) is ruled out\n    \"not who.hoarse\" is false",
            "cy.hoarse is true",
        ],
    );
    assert_mentions(
        &why(&folder, "scenario.xml bo --at 1s --not mime"),
        &["mime(bo) (scenario.xml:4:10) could not begin", "bo.shy is 0.9"],
    );
}

#[test]
fn a_ruling_gives_each_response_term_by_term() {
    let folder = of_page(include_str!("../../docs/mediation.md"));
    let text = why(&folder, "scenario.xml heir --at 1s --not burn --move '1s burn(player, will)'");
    assert_mentions(
        &text,
        &[
            "the attempt burn(heir, will) would spoil the director's plan",
            "it breaks a link: reading(heir) needs \"not will.burnt\"",
            "is chosen, at 3\n    history 1 × 0 + action 3 × 1 + repetition 1 × 0 + future 1 × 0",
            "is passed over, at 3.6",
            "letting it happen would leave no plan",
        ],
    );
}

#[test]
fn the_narrators_choice_is_given_effect_by_effect() {
    let (folder, mutiny) = (Folder::with(&[]), greenroom::Scenario::stock("mutiny").unwrap());
    let mut episode = Episode::new(greenroom::Story::new(&mutiny, 1));
    episode.advance(20.0).unwrap();
    let first = episode.of_type("started").find(|it| it["who"] == "tobin").unwrap();
    let text = why(
        &folder,
        &format!("mutiny {} --at {} --not condemn", first["who"].as_str().unwrap(), first["t"]),
    );
    assert_mentions(
        &text,
        &[
            &format!("set out on {}", first["act"].as_str().unwrap()),
            "and is chosen\n    appeal ",
            " + motivation ",
            " + dice ",
            "no rule has offered condemn",
        ],
    );
}

#[test]
fn an_answer_is_given_with_the_cost_of_each() {
    let body = r#"<trait name="bold"/><character name="ann" set="bold = 0.25"/><event name="dare" trigger="true"><choice who="ann">
        <option name="jump" cost="1 - ann.bold"/><option name="balk" cost="0.5"/><option name="fly" when="ann.bold over 1"/></choice></event>"#;
    let text =
        why(&Folder::with(&[("scenario.xml", &wrap(body))]), "scenario.xml ann --at 1s --not jump");
    assert_mentions(
        &text,
        &[
            "balk(ann) is given, at 0.5",
            "Why not jump?\n  at 0:00, jump(ann) is passed over, at 0.75",
            "fly(ann) is ruled out",
        ],
    );
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    let folder = Folder::with(&[("cut.json", "{\"format\":")]);
    folder.type_in("run dinner --record r.json");
    for (question, complaint) in [
        ("r.json thoe --at 1s", "did you mean \"theo\""),
        ("r.json diary --at 1s", "this needs a character"),
        ("r.json theo --at soon", "--at"),
        ("r.json theo --at 1s --not raed", "did you mean \"read\""),
        ("r.json theo --at 1s --seed 2", "has its own seed"),
        ("r.json theo --at 1s --episode 2", "fewer episodes"),
        ("cut.json theo --at 1s", "cut.json: this is not a whole Greenroom recording"),
        ("dinner theo --at 1s --move take", "write a time and an act"),
    ] {
        let (code, _, errors) = folder.type_in(&format!("why {question}"));
        assert_eq!(code, 2, "{question}");
        assert_mentions(&errors, &[complaint]);
    }
}

#[test]
fn a_nudge_and_an_interception_are_explained_for_the_player_and_for_whoever_is_sent() {
    let folder = of_page(include_str!("../../docs/mediation.md"));
    for who in ["heir", "effie"] {
        assert_mentions(
            &why(&folder, &format!(". {who} --at 2s --move '1s go(player, study)'")),
            &["heads the player off with offer_tea(effie, heir)", "making for burn(heir, will)"],
        );
    }
    for who in ["heir", "notary"] {
        assert_mentions(
            &why(&folder, &format!(". {who} --at 35s")),
            &["nudges the player toward ring(heir)", "the event's nudge is cough(notary)"],
        );
    }
}
