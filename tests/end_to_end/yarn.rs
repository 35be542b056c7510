//! Conversations in Yarn, joined to a story. Yarn's own test plans are played by `tests/outside/test_yarn.py`.

#[cfg(feature = "cli")]
mod tools;

use crate::support::*;
use greenroom::{Direction, Input, Outputs, Scenario, Story};

const MANOR: &str = r#"<include file="a.yarn"/>
    <kind name="suspect" is="character"/> <kind name="clue" is="prop"/>
    <property name="trust" type="number"/> <property name="alibi" type="place"/>
    <place name="hall" label="the hall"/> <place name="yard" label="the yard"/> <way between="hall yard"/>
    <character name="dot" in="hall"/> <character name="cook" in="yard"/>
    <character name="ann" kind="suspect" pronouns="she" in="hall" set="alibi = yard"/>
    <character name="bo" kind="suspect" pronouns="he" in="hall" set="alibi = hall"/>
    <prop name="key" kind="clue" label="the key" in="hall"/> <prop name="cup" kind="clue" label="the cup" in="yard"/>
    <player is="dot" may="go quiz"/>
    <action name="quiz" roles="me:character who:suspect" at="who" dialogue="Start">
      <interrupted><line by="who">Well!</line></interrupted></action>"#;

fn start(body: &str) -> String {
    format!("title: Start\nroles: me:character who:suspect\n---\n{body}\n===\n")
}

fn manor(more: &str, yarn: &str) -> Scenario {
    with_files(&format!("{MANOR}{more}"), &[("a.yarn", yarn)]).unwrap()
}

/// A player whose story is saved and loaded all the time, with the same story unbroken, from which it must not differ.
struct Sleuth(Episode, Episode);

impl Sleuth {
    fn of(scenario: &Scenario) -> Self {
        let mut episode = Episode::new(Story::new(scenario, 1));
        episode.saves_every = Some(0.7);
        Self(episode, Episode::new(Story::new(scenario, 1)))
    }

    fn both(&mut self, play: impl Fn(&mut Episode) -> Result<(), greenroom::Error>) {
        play(&mut self.0).and(play(&mut self.1)).unwrap();
        assert_eq!(
            (&self.0.entries, &self.0.cues),
            (&self.1.entries, &self.1.cues),
            "saving and loading changed the story"
        );
    }

    fn menu(&mut self) -> Vec<String> {
        self.0
            .story
            .choices()
            .into_iter()
            .filter(|it| it.group == "Answer")
            .map(|it| it.text)
            .collect()
    }

    /// Attempts an act or gives an answer, and gives all that is said up to the next question or a silence.
    fn does(&mut self, what: &str) -> Vec<String> {
        let choices = self.0.story.choices();
        let act = choices.iter().find(|it| it.text == what).map_or(what, |it| &it.act);
        self.both(|it| it.step(&[Input::attempt(act)]));
        self.hears()
    }

    fn hears(&mut self) -> Vec<String> {
        for _ in 0..12 {
            self.both(|it| it.advance(1.0));
            if !self.menu().is_empty() {
                break;
            }
        }
        let lines = Vec::from_iter(self.0.lines().into_iter().map(String::from));
        self.0.entries.retain(|it| it["type"] != "line");
        self.1.entries.clone_from(&self.0.entries);
        lines
    }

    fn goes_on_in(&mut self, edited: &Scenario) -> Vec<String> {
        let misfits;
        (self.0.story, misfits) = Story::load(edited, &self.0.story.save().unwrap()).unwrap();
        self.1.story = self.0.story.clone();
        misfits
    }
}

#[test]
fn once_and_visits_are_kept_for_each_cast_even_past_a_jump() {
    let yarn = start("<<jump Greet>>")
        + "title: Greet\n---\nwho: First. <<once>>\nwho: Seen {visited_count(\"Greet\")} in {say(\"who.alibi\")}.\n<<detour All>>\n===\n\
           title: All\nroles:\n---\nOnly once. <<once>>\n===\n";
    let mut dot = Sleuth::of(&manor("", &yarn));
    assert_eq!(dot.does("quiz(dot, ann)"), ["First.", "Seen 0 in the yard.", "Only once."]);
    assert_eq!(dot.does("quiz(dot, ann)"), ["Seen 1 in the yard."]);
    assert_eq!(dot.does("quiz(dot, bo)"), ["First.", "Seen 0 in the hall."]);
}

const SHOW: &str = r#"-> me: Look at {say("it")}. <<once if holds("it.place == me.place")>> #pick:it:clue #name:show
    who: Not {say("it")}!
    <<effect who.trust += 1; cup.place = hall>>
-> Enough.
    <<stop>>
<<jump Start>>"#;

#[test]
fn a_pick_is_offered_for_each_thing_that_fits_and_is_an_act() {
    let mut dot = Sleuth::of(&manor("", &start(SHOW)));
    dot.does("quiz(dot, ann)");
    assert_eq!(dot.menu(), ["Look at the key.", "Enough."]);
    assert_eq!(dot.does("Look at the key."), ["Look at the key.", "Not the key!"]);
    assert_eq!(dot.menu(), ["Look at the cup.", "Enough."]);
    assert_eq!(dot.does("Enough."), [""; 0]);
    dot.does("quiz(dot, bo)");
    assert_eq!(dot.menu().len(), 3);
    assert_mentions(&dot.0.story(), &["show(dot, key)", "quiz(dot, ann)"]);
    dot.0.assert_finally("ann.trust == 1 and bo.trust == 0");
}

#[test]
fn walking_away_ends_it_with_its_last_word_and_keeps_what_was_set() {
    let mut dot =
        Sleuth::of(&manor("", &start("<<set $met = true>>\n-> Stay.\n<<set $stayed = true>>")));
    dot.does("quiz(dot, ann)");
    assert_eq!(dot.does("go(dot, yard)"), ["Well!"]);
    assert_eq!(dot.0.story(), "cancelled quiz(dot, ann); go(dot, yard)");
    dot.0.assert_finally("world.met and not world.stayed");
}

#[test]
fn a_game_that_moves_either_of_them_away_ends_it_too() {
    for who in ["dot", "ann"] {
        let mut dot = Sleuth::of(&manor("", &start("-> Stay.")));
        dot.does("quiz(dot, ann)");
        dot.both(|it| it.step(&[Input::set(format!("{who}.place = yard"))]));
        assert_eq!(dot.hears(), ["Well!"]);
        assert_eq!((dot.menu().len(), &*dot.0.story()), (0, "cancelled quiz(dot, ann)"));
    }
}

#[test]
fn one_whom_the_act_is_at_is_in_it_though_they_have_no_role() {
    let body = MANOR.replace("go quiz", "ask")
        + r#"<action name="ask" roles="me:character" at="bo" dialogue="Bo"/>"#;
    let yarn = start("Hm.") + "title: Bo\n---\nbo: Yes? <<once>>\n-> Stay.\n===\n";
    let episode = play_with_files(
        &body,
        &[("a.yarn", &yarn)],
        &[attempt(0.0, "ask(dot)"), set(9.0, "bo.place = yard")],
    );
    assert_eq!(
        (&*episode.story(), episode.of_type("line").next().unwrap()["to"].as_str()),
        ("cancelled ask(dot)", Some("dot"))
    );
}

#[test]
fn others_join_overhear_and_break_in() {
    let more = r#"<action name="gasp" roles="me:character" takes="1s"/>
        <action name="hush" roles="me:character it:character" at="it" takes="1s" priority="1"><line by="it">Sorry.</line></action>
        <reaction for="bo" on="accuse(?x)" do="gasp(me)"/> <reaction for="bo" on="shout(?x)" do="hush(me, ann)"/>"#;
    let yarn = start(
        "<<join cook>>\ncook: Yes?\n-> You! #name:accuse\n-> Hm.\n-> Help! #name:shout\n<<jump More>>",
    ) + "title: More\n---\n-> Help! #name:shout\n-> Hm.\nwho: One.\nwho: Two.\nwho: Three.\nwho: Four.\n===\n";
    let mut dot = Sleuth::of(&manor(more, &yarn));
    assert_eq!(dot.does("quiz(dot, ann)"), ["Yes?"]);
    dot.0.assert_finally("cook.place == hall");
    dot.does("You!");
    let heard = dot.does("Help!");
    assert!(heard.contains(&"Sorry.".into()) && !heard.contains(&"Four.".into()), "{heard:?}");
    assert_mentions(&dot.0.story(), &["gasp(bo)", "cancelled quiz(dot, ann)"]);
}

#[test]
fn an_event_breaks_in_unless_the_action_is_firm() {
    let fire = r#"<event name="fire" planned="false" trigger="now over 5s and times(fire) == 0"><line by="ann">Fire!</line></event>"#;
    for (firmness, heard) in [("", &["Well!", "Fire!"][..]), (r#"interruptible="false""#, &[])] {
        let body =
            MANOR.replace(r#"dialogue="Start""#, &format!(r#"dialogue="Start" {firmness}"#)) + fire;
        let mut dot = Sleuth::of(&with_files(&body, &[("a.yarn", &start("-> Stay."))]).unwrap());
        dot.does("quiz(dot, ann)");
        dot.both(|it| it.advance(15.0));
        let is_asked = dot.menu() == ["Stay."];
        assert_eq!((dot.0.lines(), is_asked), (heard.to_vec(), heard.is_empty()));
    }
}

#[test]
fn the_player_can_walk_away_in_the_middle_of_a_speech() {
    let inputs = [attempt(0.0, "quiz(dot, ann)"), attempt(5.0, "go(dot, yard)")];
    let speech = start(&"who: And another thing.\n".repeat(20));
    let episode = play_with_files(MANOR, &[("a.yarn", &speech)], &inputs);
    assert_eq!(
        (episode.time("cancelled quiz(dot, ann)"), episode.lines().pop()),
        (5.0, Some("Well!"))
    );
}

#[test]
fn an_event_comes_to_the_player_or_waits_for_them() {
    let yarn = start("who: Hm.") + "title: News\n---\ncook: Soup.\n-> Good.\n===\n";
    let event = |at| {
        format!(
            r#"<event name="news" {at} planned="false" trigger="times(news) == 0" dialogue="News"/>"#
        )
    };
    let mut dot = Sleuth::of(&manor(&event(""), &yarn));
    assert_eq!(
        (dot.hears(), dot.0.route("cook"), dot.0.route("dot")),
        (vec!["Soup.".into()], vec!["hall"], vec![])
    );
    let mut dot = Sleuth::of(&manor(&event(r#"at="yard""#), &yarn));
    assert_eq!((dot.hears().len(), dot.0.route("dot").len()), (0, 0));
    assert_eq!(dot.does("go(dot, yard)"), ["Soup."]);
}

#[test]
fn the_rules_of_talk_are_offered_within_it_and_answered() {
    let more = r#"<include library="narrative"/> <social pace="50s"/> <property name="guilty"/>
        <fact name="did_it" roles="it:suspect" is="it.guilty"><phrase>[it] did it</phrase></fact>
        <given effect="bo.guilty = true; believes(dot, bo.guilty) = unknown; ann.honesty = 1"/>"#;
    let mut dot = Sleuth::of(&manor(more, &start("<<talk who enquire>>\nwho: Is that all?")));
    dot.does("quiz(dot, ann)");
    assert_eq!(dot.menu().len(), 2, "{:?}", dot.menu());
    assert_eq!(dot.does("enquire(dot, ann, did_it(bo))").last().unwrap(), "Is that all?");
    assert_mentions(&dot.0.story(), &["confirm(ann, dot, did_it(bo)); quiz(dot, ann)"]);
    dot.0.assert_finally("believes(dot, bo.guilty)");
}

#[test]
fn a_save_in_a_detour_goes_on_after_lines_options_and_nodes_are_added_round_it() {
    let yarn = |new: &str, option: &str| {
        format!("title: Other\n---\nUnused, {}.\n===\n", new.len())
            + &start(&format!("{new}who: Hello. <<once>>\n<<detour Ask>>\nwho: Bye, {{$name}}."))
            + &format!(
                "title: Ask\n---\n{new}<<set $name = \"D\" + \"ot\">>\n{option}-> Why?\n    who: Because.\n-> No.\n===\n"
            )
    };
    let mut dot = Sleuth::of(&manor("", &yarn("", "")));
    dot.does("quiz(dot, ann)");
    assert_eq!(dot.goes_on_in(&manor("", &yarn("who: New.\n", "-> Eh?\n"))), [""; 0]);
    assert_eq!(dot.hears(), [""; 0]);
    assert_eq!(dot.menu(), ["Eh?", "Why?", "No."]);
    assert_eq!(dot.does("Why?"), ["Because.", "Bye, Dot."]);
    assert_eq!(dot.does("quiz(dot, ann)"), ["New.", "New."]);
}

#[test]
fn a_save_in_a_node_that_has_gone_says_so_and_frees_its_speakers() {
    let mut dot =
        Sleuth::of(&manor("", &(start("<<jump Ask>>") + "title: Ask\n---\n-> Why?\n===\n")));
    dot.does("quiz(dot, ann)");
    assert_mentions(&dot.goes_on_in(&manor("", &start("who: Hm."))).concat(), &["quiz"]);
    dot.hears();
    assert_eq!(dot.does("quiz(dot, ann)"), ["Hm."]);
}

#[test]
fn tags_markup_and_commands_reach_the_engine() {
    let yarn =
        start("<<shake \"the camera\" {1 + 1}>>\nwho: É [wave size=2]là[/wave]. #loud #line:a1");
    let (mut story, mut out) = (Story::new(&manor("", &yarn), 1), Outputs::new());
    story.advance(5.0, &[Input::attempt("quiz(dot, ann)")], &mut out).unwrap();
    let said = out.cues(&story).find_map(|cue| match cue.direction {
        Direction::Say { text, line, tags, markup, to, .. } => {
            let mark = &markup[0];
            Some(format!(
                "{line} {to:?} {tags:?} {} {} {:?}",
                mark.name,
                &text[mark.bytes.clone()],
                mark.properties
            ))
        }
        _ => None,
    });
    assert_eq!(said.unwrap(), r#"line:a1 Some("dot") ["loud"] wave là [("size", "2")]"#);
    let episode = play_seed(story.scenario(), 1, &[attempt(0.0, "quiz(dot, ann)")]);
    assert_mentions(
        &episode.cue_texts().join("\n"),
        &["dot cue shake 1=the camera 2=2 text=shake \"the camera\" 2"],
    );
}

#[test]
fn a_translation_keeps_the_values_and_a_test_answers_in_any_language() {
    let table = "id,fr\nline:a,\"{$n} [plural value={$n} one=\"\"chat\"\" other=\"\"chats\"\"/] dans {say(\"\"who.alibi\"\")}.\"\nline:b,Oui.\nthing.yard,la cour\n";
    let yarn =
        start("<<declare $n = 2>>\nwho: In {say(\"who.alibi\")}: {$n}. #line:a\n-> Yes. #line:b");
    let more = r#"<strings file="fr.csv" language="fr"/>
        <test name="t" seeds="1"><player at="0s" does="quiz(dot, ann)"/><player answers="Yes."/><expect story="quiz"/></test>"#;
    let french = with_files(&format!("{MANOR}{more}"), &[("a.yarn", &yarn), ("fr.csv", table)])
        .unwrap()
        .in_language("fr")
        .unwrap();
    let mut dot = Sleuth::of(&french);
    assert_eq!(dot.does("quiz(dot, ann)"), ["2 chats dans la cour."]);
    assert_eq!(dot.0.story.choices()[0].text, "Oui.");
    assert!(french.tests().all(|it| it.run(it.seeds()).passed()));
}

#[test]
fn what_is_wrong_in_our_own_parts_is_refused_at_its_place_in_the_yarn() {
    for (line, place, message) in [
        (r#"<<if holds("who.trsut over 2")>>"#, "4:17", "trust"),
        (r#"<<if holds("who.trust")>>"#, "4:13", "not a condition"),
        ("<<if true>>\n<<effect who.alibi = 3>>", "5:22", "place"),
        ("<<if true>>\n<<do qiuz(me, who)>>", "5:6", "quiz"),
        ("<<if true>>\nAnne: Hello.", "5:1", "no character"),
        ("<<if true>>\n<<jump Strat>>", "5:8", "Start"),
        ("<<if sunny()>>", "4:6", "<function"),
        ("<<if true>>\n-> A #pick:it:glue", "5:15", "clue"),
    ] {
        let error =
            with_files(MANOR, &[("a.yarn", &start(&format!("{line}\n<<endif>>")))]).unwrap_err();
        assert_mentions(&error.to_string(), &[&format!("a.yarn:{place}"), message]);
    }
    let other = "title: Start\nroles: me:character it:clue\n---\nHm.\n===\n";
    assert_mentions(
        &with_files(MANOR, &[("a.yarn", other)]).unwrap_err().to_string(),
        &["needs the role it:clue"],
    );
}

#[test]
fn a_file_as_editors_save_it_plays_as_a_clean_one() {
    let clean = start("-> A\n    who: Café.\n    -> B\n        who: Deep.\n-> C");
    for yarn in [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace("    ", "\t"),
        clean.trim_end().into(),
        clean.replace('\n', " \n"),
    ] {
        let mut dot = Sleuth::of(&manor("", &yarn));
        assert_eq!(
            [dot.does("quiz(dot, ann)"), dot.does("A"), dot.does("B")].concat(),
            ["Café.", "Deep."]
        );
    }
}

#[test]
fn a_loop_that_takes_no_time_stops_the_story() {
    let error =
        try_play(&manor("", &start("<<jump Start>>")), 1, &[attempt(0.0, "quiz(dot, ann)")])
            .err()
            .unwrap();
    assert_mentions(&error.to_string(), &["quiz", "a.yarn:1:8", "always open"]);
}

#[test]
fn xml_has_passages_picks_and_effects_too() {
    let more = r#"<action name="chat" roles="me:character" behavior="hub"/>
        <behavior name="hub" roles="me:character"><dialogue>
          <passage name="top"><choice>
            <option name="lift" label="Lift [it]" pick="it:clue" when="it.holder == none"><effect is="it.holder = me"/><detour to="grunt"/></option>
            <option name="leave" label="Leave"><stop/></option>
          </choice><jump to="top"/></passage>
          <passage name="grunt"><line by="me" tags="low">Oof.</line><return/><line>Never.</line></passage>
        </dialogue></behavior>"#;
    let body = MANOR.replace("go quiz", "chat") + more;
    let mut dot = Sleuth::of(&with_files(&body, &[("a.yarn", &start("Hm."))]).unwrap());
    dot.does("chat(dot)");
    assert_eq!(dot.does("Lift the cup"), ["Oof."]);
    assert_eq!(dot.menu(), ["Lift the key", "Leave"]);
    dot.does("Leave");
    assert_eq!(dot.0.story(), "lift(dot, cup); leave(dot); chat(dot)");
}

#[test]
fn an_event_that_came_to_the_player_does_not_follow_them_when_they_leave() {
    let event =
        r#"<event name="news" planned="false" trigger="times(news) == 0" dialogue="News"/>"#;
    let mut dot = Sleuth::of(&manor(
        event,
        &(start("who: Hm.") + "title: News\n---\ncook: Soup.\n-> Good.\n===\n"),
    ));
    dot.hears();
    dot.does("go(dot, yard)");
    assert_eq!((dot.menu().len(), dot.0.route("cook")), (0, vec!["hall"]));
    dot.does("go(dot, hall)");
    assert_eq!(dot.menu(), ["Good."]);
}

#[test]
fn a_line_that_the_player_might_say_does_not_draw_them_into_the_talk_of_others() {
    let more = r#"<event name="e" planned="false" trigger="times(started e) == 0"><do action="quiz(bo, ann)"/></event><given effect="dot.place = yard"/>"#;
    for (line, story) in [
        ("dot: Eh? <<if false>>", "aye(bo); quiz(bo, ann); e"),
        ("<<join dot>>", "failed quiz(bo, ann); failed e"),
    ] {
        let episode = play_with_files(
            &format!("{MANOR}{more}"),
            &[("a.yarn", &start(&format!("{line}\n-> Yes. #name:aye")))],
            &[],
        );
        assert_eq!(
            (episode.story().replace("()", ""), episode.of_type("offered").count()),
            (story.into(), 0)
        );
    }
}

#[test]
fn options_follow_their_conditions_while_they_wait_and_a_closed_one_is_no_default() {
    let yarn = start(
        "<<declare $n = 0>>\n-> Early. <<if $n < 2>>\n-> Rich. <<if $n == 9>> #timeout:1s\n-> Late. <<if $n == 1>>\nwho: Over.",
    );
    let inputs =
        [attempt(0.0, "quiz(dot, ann)"), set(10.0, "world.n = 1"), set(20.0, "world.n = 2")];
    let episode = play_with_files(MANOR, &[("a.yarn", &yarn)], &inputs);
    assert_eq!((episode.of_type("offered").count(), episode.lines()), (2, vec!["Over."]));
    assert!(episode.story() == "quiz(dot, ann)" && episode.time("quiz(dot, ann)") > 20.0);
}

#[test]
fn a_save_keeps_an_enums_case_a_spent_block_and_its_question_through_edits() {
    let yarn = |case: &str, line: &str, list: &str, roles: &str| {
        let ask = |it: &str| format!("who: {it}?\n-> Yes\n    who: {it}!\n-> No\n");
        let body = format!(
            "<<enum E>>\n{case}<<case Friend>>\n<<case Foe>>\n<<endenum>>\n<<declare $e = E.Friend>>\n\
             <<once>>\n{line}who: Gold.\n<<set $e = E.Foe>>\n<<endonce>>\n{}{}{}who: {{$e == E.Foe}}",
            if list.is_empty() { String::new() } else { ask(list) },
            ask("Tea"),
            ask("Cake")
        );
        start(&body).replace("me:character who:suspect", roles)
    };
    let mut dot = Sleuth::of(&manor("", &yarn("", "", "", "me:character who:suspect")));
    assert_eq!([dot.does("quiz(dot, ann)"), dot.does("No")].concat(), ["Gold.", "Tea?", "Cake?"]);
    let edited = yarn("<<case Stranger>>\n", "who: Here.\n", "Gin", "who:suspect me:character");
    assert_eq!(dot.goes_on_in(&manor("", &edited)), [""; 0]);
    dot.hears();
    assert_eq!([dot.does("Yes"), dot.does("quiz(dot, ann)")].concat(), ["Cake!", "True", "Gin?"]);
}

#[test]
fn the_director_and_a_full_search_foresee_what_a_dialogue_sets() {
    let yarn = "title: Tell\n---\n<<declare $told = false>>\n<<declare $word = \"\">>\n<<jump On>>\n===\ntitle: On\n---\nann: So.\n<<set $told = true>>\n===\n\
                title: Blab\n---\n<<set $told = true>>\n<<set $word = \"out\">>\n===\n\
                title: Ask\n---\n-> ann: Maybe.\n    <<set $asked = true>>\n===\n".replace("-> ann: ", "-> ");
    let stage = r#"<include file="a.yarn"/><place name="hall"/><character name="ann" in="hall"/>"#;
    let directed = r#"<event name="tell" dialogue="Tell" cost="5"/><event name="blab" dialogue="Blab"/><event name="ask" roles="me:character" dialogue="Ask"/>
        <director><goal when="world.told"/><goal when="world.asked"/><never when="world.word == 'out'"/></director>"#;
    let episode = play_with_files(&format!("{stage}{directed}"), &[("a.yarn", &yarn)], &[]);
    episode.assert_finally("world.told and world.asked and world.word == ''");
    let planned = r#"<character name="bo" in="hall" plan="p(me)"/><action name="tell" roles="me:character" dialogue="Tell"/>
        <action name="gloat" roles="me:character" when="world.told"/>
        <plan name="p" roles="me:character" search="full"><do action="tell(me)"/><do action="gloat(me)"/></plan>"#;
    assert_eq!(
        play_with_files(&format!("{stage}{planned}"), &[("a.yarn", &yarn)], &[]).story(),
        "tell(bo); gloat(bo)"
    );
}

#[test]
fn likely_slips_are_warned_of_and_a_games_own_words_are_not() {
    let warnings = |body| manor("", &start(body)).warnings().unwrap_or_default();
    for (body, hint) in [
        ("<<efect who.trust = 1>>", "\"effect\""),
        ("<<Jump Start>>", "\"jump\""),
        ("-> A #nmae:a", "#name:"),
        ("Hm.\n---", "==="),
        ("-> A <<once>>\n<<jump Start>>", "always open"),
    ] {
        assert_mentions(&warnings(body), &["[dubious]", hint]);
    }
    assert_eq!(
        warnings(
            "<<walk 1>>\n<<sit>>\n<<coin>>\nThe [ordinal value=2 two=\"%nd\" other=\"%th\"/]. #game:1 #kick:2"
        ),
        ""
    );
}

#[test]
fn an_interview_for_any_suspect_and_clue_is_no_longer_than_plain_yarns_for_one() {
    let [plain, ours] =
        [include_str!("yarn/one_suspect.yarn"), include_str!("yarn/any_suspect.yarn")];
    let [first, second] = [plain, ours].map(|yarn| {
        let mut dot = Sleuth::of(
            &with_files(
                &format!(r#"{MANOR}<given effect="key.holder = dot; cup.holder = dot"/>"#),
                &[("a.yarn", yarn)],
            )
            .unwrap(),
        );
        let mut said = dot.does("quiz(dot, ann)");
        while let Some(answer) = dot.menu().first() {
            said.push(answer.clone());
            said.extend(dot.does(answer));
        }
        said
    });
    assert_eq!((first.len(), &first), (29, &second));
    assert!(ours.lines().count() <= plain.lines().count() && ours.len() <= plain.len());
}

#[test]
fn xml_selects_by_saliency_and_counts_for_each_cast() {
    let more = r#"<action name="hail" roles="me:character who:suspect" behavior="b"/>
        <behavior name="b" roles="me:character who:suspect"><select>
          <case name="plain"><line>Hello.</line></case>
          <case name="first" once="true" when="who.trust == 0"><line>Who are you?</line></case>
          <case name="other"><line>Hi.</line></case>
          <case name="fond" when="who.trust over 0"><line>Darling.</line></case>
        </select></behavior>"#;
    let inputs =
        ["ann", "ann", "ann", "ann", "bo"].map(|who| attempt(0.0, &format!("hail(dot, {who})")));
    let episode = play_with_files(
        &(MANOR.replace("go quiz", "hail") + more),
        &[("a.yarn", &start("Hm."))],
        &inputs,
    );
    assert_eq!(episode.lines(), ["Who are you?", "Hello.", "Hi.", "Hello.", "Who are you?"]);
}
