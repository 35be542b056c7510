//! Several players, and the peers that play them.

use super::{Theatre, complaint, hello, of_type, with};
use crate::support::{assert_mentions, attempt, play, refusal, scenario};
use greenroom_bridge::{PeerId, Rules};
use serde_json::{Value, json};

/// Ann and Bo are each asked something in a room of their own.
pub const SPIES: &str = r#"<place name="attic" at="0 0" size="10 4"/> <place name="hall" at="10 0" size="10 4"/> <place name="cellar" at="20 0" size="10 4"/>
    <way between="attic hall"/> <way between="hall cellar"/> <property name="gold" type="number"/> <property name="cloaked"/>
    <character name="ann" in="attic" set="gold = 3"/> <character name="bo" in="cellar" set="gold = 77"/> <character name="duke" in="none"/>
    <character name="owl" in="attic"/> <character name="mole" in="cellar"/> <prop name="cipher" in="attic"/> <prop name="poison" in="cellar"/>
    <player is="ann" may="go take bow mutter"/> <player is="bo" may="go take bow mutter slay plot"/> <guise of="x:character" as="duke" when="x.cloaked"/>
    <action name="bow" roles="me:character" takes="2s"><line>[me] bows.</line></action>
    <action name="slay" roles="me:character it:character" at="it" takes="1s"/>
    <action name="plot" roles="me:character to:character it:prop" at="to" loudness="whisper" when="it.holder == me" takes="1s"/>
    <action name="mutter" roles="me:character to:character" at="to" loudness="whisper"><line by="me" to="to">The password is swordfish.</line></action>
    <event name="upstairs" planned="false" trigger="times(upstairs) == 0"><line by="owl">The treaty is forged.</line>
        <choice who="ann"><option name="agree" label="Burn the treaty"/><option name="decline" label="Keep the treaty"/></choice></event>
    <event name="downstairs" planned="false" trigger="times(downstairs) == 0"><line by="mole">The tunnel is dug.</line>
        <choice who="bo"><option name="agree" label="Take the tunnel"/><option name="decline" label="Flood the tunnel"/></choice></event>"#;

pub fn plays(name: &str) -> Value {
    with(hello(&[]), json!({"plays": [name]}))
}

pub fn assert_never_mentions(messages: &[Value], secrets: &[&str]) {
    let text = json!(messages).to_string();
    secrets.iter().for_each(|it| assert!(!text.contains(it), "{it:?} is in {text}"));
}

/// An engine, with Ann's peer and Bo's, and all that each of those has been sent.
struct Table(Theatre, [(PeerId, Vec<Value>); 2]);

const ANN: usize = 0;
const BO: usize = 1;

impl Table {
    fn new() -> Self {
        Self::of(SPIES)
    }

    fn of(body: &str) -> Self {
        let mut theatre = Theatre::new(body, &[]);
        let peers = ["ann", "BO"].map(|name| theatre.connect(plays(name)));
        Self(theatre, peers)
    }

    /// Both have answered.
    fn free() -> Self {
        Self::free_with("")
    }

    /// Both have answered, in a story that has this too.
    fn free_with(more: &str) -> Self {
        let mut table = Self::of(&format!("{SPIES}{more}"));
        table.tick(10.0);
        table.attempt(ANN, "agree(ann)");
        table.attempt(BO, "agree(bo)");
        table.tick(1.0);
        table
    }

    fn send(&mut self, seat: usize, message: Value) -> Vec<Value> {
        let heard = self.0.trade(self.1[seat].0, format!("{message}\n").as_bytes());
        self.1[seat].1.extend(heard.clone());
        heard
    }

    fn attempt(&mut self, seat: usize, act: &str) -> Vec<Value> {
        self.send(seat, json!({"type": "attempt", "act": act, "id": 1}))
    }

    fn set(&mut self, effect: &str) -> [Vec<Value>; 2] {
        self.0.send(json!({"type": "set", "effect": effect}));
        self.tick(0.1)
    }

    fn tick(&mut self, seconds: f64) -> [Vec<Value>; 2] {
        self.0.tick(seconds);
        [ANN, BO].map(|seat| self.send(seat, json!({"type": "tick", "dt": 100})))
    }
}

#[test]
fn each_player_is_asked_their_own_question_and_is_told_nothing_of_the_others() {
    let mut table = Table::new();
    let [ann, bo] = table.tick(10.0);
    assert_mentions(&json!(ann).to_string(), &["The treaty is forged.", "Burn the treaty"]);
    assert_mentions(&json!(bo).to_string(), &["The tunnel is dug.", "Flood the tunnel"]);
    assert_eq!(table.send(BO, json!({"type": "ask"}))[0]["acts"][0], "agree(bo)");
    assert_eq!(table.attempt(ANN, "decline(bo)")[0]["allowed"], false);
    table.attempt(BO, "decline(bo)");
    table.attempt(ANN, "agree(ann)");
    let rulings = table.tick(1.0).map(|heard| json!(of_type(&heard, "ruling")));
    assert_eq!(
        rulings,
        ["agree(ann)", "decline(bo)"]
            .map(|act| json!([{"type": "ruling", "id": 1, "act": act, "allowed": true}]))
    );
    assert_mentions(&table.0.story(), &["done decline(bo)", "done agree(ann)"]);
    assert!(of_type(&table.0.heard, "ruling").iter().all(|it| it["id"].is_null()));
    table.attempt(BO, "take(bo, poison)");
    table.attempt(BO, "slay(bo, mole)");
    table.tick(2.0);
    table.send(BO, json!({"type": "withdraw"}));
    table.0.reload();
    table.tick(20.0);
    assert_never_mentions(&table.1[ANN].1, &["tunnel", "mole", "poison", "slay", "downstairs"]);
    assert_eq!(
        of_type(&table.1[ANN].1, "welcome")[1]["players"],
        json!([{"who": "ann", "body": true, "may": ["go", "take", "bow", "mutter"]}])
    );
}

#[test]
fn things_come_into_sight_and_leave_it_as_what_they_seem_and_a_whisper_is_not_overheard() {
    let mut table = Table::free();
    table.0.send(json!({"type": "set", "effect": "bo.cloaked = true"}));
    table.attempt(BO, "go(bo, attic)");
    let arriving = table.tick(20.0);
    for act in ["bow(bo)", "mutter(bo, owl)", "go(bo, hall)"] {
        table.attempt(BO, act);
    }
    let leaving = table.tick(25.0);
    let [ann, bo] = [ANN, BO].map(|seat| [&arriving[seat][..], &leaving[seat]].concat());
    assert_eq!(Vec::from_iter(of_type(&ann, "thing").iter().map(|it| &it["name"])), ["duke"]);
    assert_mentions(&json!(ann).to_string(), &["bow(duke)", "Duke bows.", "mutter(duke, owl)"]);
    assert_never_mentions(&ann, &["\"bo\"", "(bo", "Bo", "swordfish", "\"walk\""]);
    let last = of_type(&ann, "pose").into_iter().rfind(|it| it["who"] == "duke").unwrap();
    assert_eq!(last["place"], Value::Null);
    assert_mentions(&json!(bo).to_string(), &["swordfish", "cipher", "\"walk\""]);
}

#[test]
fn a_peer_that_plays_can_ask_and_change_only_what_is_its_own() {
    let mut table = Table::free();
    assert_eq!(
        table.send(ANN, json!({"type": "ask", "expression": "ann.gold + now"}))[0]["value"],
        14.0
    );
    for message in [
        json!({"type": "ask", "expression": "bo.gold"}),
        json!({"type": "ask", "expression": "count(c in character: c.gold over 50)"}),
        json!({"type": "subscribe", "id": 2, "expression": "poison.place"}),
        json!({"type": "ask", "who": "bo"}),
        json!({"type": "withdraw", "who": "bo"}),
        json!({"type": "pose", "who": "bo", "place": "hall"}),
        json!({"type": "relabel", "who": "bo", "label": "Fool"}),
        json!({"type": "set", "effect": "ann.gold = 99"}),
        json!({"type": "save"}),
        json!({"type": "pause"}),
        json!({"type": "bye", "stop": true}),
    ] {
        assert_mentions(complaint(&table.send(ANN, message)), &["this peer plays only ann"]);
    }
    assert_eq!(table.attempt(ANN, "go(ann, bo.place)")[0]["allowed"], false);
    assert_mentions(complaint(&table.0.connect(plays("ann")).1), &["another peer plays ann"]);
    assert_mentions(complaint(&table.0.connect(plays("owl")).1), &["\"owl\" is not a player"]);
    assert_eq!(
        table.0.connect(with(plays("ann"), json!({"takeover": true}))).1[0]["type"],
        "welcome"
    );
    assert_mentions(complaint(&table.tick(0.1)[ANN]), &["another peer has taken over"]);
}

#[test]
fn a_peer_is_offered_and_may_name_only_what_it_sees_and_no_refusal_tells_it_more() {
    let mut table = Table::free();
    let menu = table.send(ANN, json!({"type": "ask"}));
    assert_mentions(
        &menu[0].to_string(),
        &["take(ann, cipher)", "mutter(ann, owl)", "go(ann, cellar)"],
    );
    assert_never_mentions(&menu, &["poison", "mole", " bo)"]);
    let mut refusal = |act: &str| {
        table.send(ANN, json!({"type": "attempt", "act": act, "instant": true}))[0]["why"].clone()
    };
    let whys = [
        "take(ann, poison)",
        "take(ann, poisin)",
        "mutter(ann, bo)",
        "take(ann, if true then poison else poison)",
    ]
    .map(&mut refusal);
    assert!(whys.iter().all(|why| why.is_string() && *why == whys[0]), "{whys:?}");
    for question in [json!({"expression": "poisin.place"}), json!({"about": "poisin"})] {
        assert_never_mentions(
            &table.send(ANN, with(json!({"type": "ask"}), question)),
            &["poison"],
        );
    }
    table.set("bo.place = attic; cipher.holder = owl");
    table.attempt(BO, "plot(bo, owl, cipher)");
    assert_never_mentions(&table.tick(9.0)[BO], &["it.holder"]);
    table.set("poison.holder = bo");
    table.attempt(BO, "plot(bo, owl, poison)");
    let [ann, bo] =
        table.tick(9.0).map(|it| json!(it).to_string().contains("plot(bo, owl, poison)"));
    assert!(bo && !ann);
}

#[test]
fn all_the_talk_that_a_peer_is_offered_can_be_attempted() {
    let mut theatre = Theatre::of(&greenroom::Scenario::stock("mutiny").unwrap(), 1, &[]);
    let peer = theatre.connect(plays("player")).0;
    theatre.tick(5.0);
    let acts = theatre.trade(peer, b"{\"type\":\"ask\"}\n").pop().unwrap()["acts"].clone();
    let acts = acts.as_array().unwrap();
    assert!(acts.iter().any(|it| it.as_str().unwrap().matches('(').count() > 1));
    for act in acts {
        let refusals =
            theatre.trade(peer, format!("{}\n", json!({"type": "attempt", "act": act})).as_bytes());
        assert_eq!(refusals, [] as [Value; 0]);
    }
}

#[test]
fn two_in_one_disguise_are_two_bodies_and_either_can_be_acted_on_with_neither_unmasked() {
    let hail = r#"<event name="hail" planned="false" trigger="bo.cloaked and times(hail) == 0"><line by="bo" to="mole">Halt.</line></event>"#;
    let mut table = Table::free_with(hail);
    let from = table.1[ANN].1.len();
    let [ann, _] =
        table.set("bo.cloaked = true; mole.cloaked = true; bo.place = attic; mole.place = attic");
    let things = of_type(&ann, "thing").into_iter().map(|it| json!([it["name"], it["label"]]));
    assert_eq!(json!(Vec::from_iter(things)), json!([["duke", "Duke"], ["duke_2", "Duke"]]));
    table.tick(5.0);
    let said = table.1[ANN]
        .1
        .iter()
        .map(|it| it.get("entry").unwrap_or(it))
        .filter(|it| it["text"] == "Halt.");
    assert_eq!(
        json!(Vec::from_iter(said.map(|it| [&it["who"], &it["to"]]))),
        json!([["duke", "duke_2"], ["duke", "duke_2"]])
    );
    assert_eq!(
        table.send(ANN, json!({"type": "ask", "about": "duke_2"}))[0]["acts"],
        json!(["mutter(ann, duke_2)"])
    );
    table.attempt(ANN, "mutter(ann, duke_2)");
    assert_eq!(of_type(&table.tick(9.0)[ANN], "ruling")[0]["act"], "mutter(ann, duke_2)");
    assert_mentions(&table.0.story(), &["done mutter(ann, mole)"]);
    assert_never_mentions(&table.1[ANN].1[from..], &["\"bo\"", " bo)", "Bo", "mole", "Mole"]);
    assert_eq!(table.send(ANN, json!({"type": "ask", "about": "bo"}))[0]["acts"], json!([]));
    assert_eq!(table.attempt(ANN, "mutter(ann, bo)")[0]["allowed"], false);
    table.set("poison.holder = bo");
    let [ann, _] = table.set("bo.cloaked = false");
    let things = of_type(&ann, "thing").into_iter().map(|it| json!([it["name"], it["holder"]]));
    assert_eq!(json!(Vec::from_iter(things)), json!([["bo", null], ["poison", "bo"]]));
}

#[test]
fn narration_is_for_those_who_are_there_or_for_all_and_a_hiding_place_does_not_say_where_it_is() {
    let more = r#"<property name="late" of="world"/> <prop name="trunk" in="cellar" at="21 1"/> <place name="mothballs"/> <way between="trunk mothballs"/>
        <event name="dusk" planned="false" trigger="world.late and times(dusk) == 0"><line>Night falls.</line></event>
        <event name="leak" planned="false" roles="it:prop" trigger="it == cipher and world.late and times(leak) == 0"><line>The roof drips.</line></event>"#;
    let mut table = Table::free_with(more);
    let cues = table.set("world.late = true").map(|it| json!(of_type(&it, "cue")).to_string());
    assert_eq!(
        cues.map(|it| ["Night falls.", "The roof drips."].map(|line| it.contains(line))),
        [[true, true], [true, false]]
    );
    let hiding = |seat: usize| {
        table.1[seat].1[0]["places"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["inside"] == "trunk")
            .unwrap()["at"][0]
            .clone()
    };
    assert_eq!([hiding(ANN), hiding(BO)], [0.0, 21.0]);
    let mut unseen = Theatre::new(r#"<place name="hall"/> <player/>"#, &[]);
    assert_mentions(complaint(&unseen.connect(plays("player")).1), &["no body"]);
}

#[test]
fn a_peers_pose_counts_only_while_its_character_is_its_to_move() {
    let mut table = Table::free_with(
        r#"<place name="vault" at="0 9"/> <door name="grille" between="attic vault" closed="true"/>"#,
    );
    let pose = |table: &mut Table, place: &str| {
        table.send(ANN, json!({"type": "pose", "who": "ann", "place": place}));
        table.tick(0.1);
        table.0.ask("ann.place")
    };
    assert_eq!(pose(&mut table, "hall"), "hall");
    table.attempt(ANN, "go(ann, cellar)");
    table.tick(0.2);
    assert_eq!(pose(&mut table, "vault"), "hall");
    table.set("ann.place = none");
    assert_eq!(pose(&mut table, "hall"), Value::Null);
}

#[test]
fn a_player_waits_for_another_to_finish_and_two_who_want_each_other_meet() {
    let body = r#"<place name="hall" size="30 4"/> <mark name="sill" in="hall" at="9 0"/> <player is="ann"/> <player is="bo"/>
        <character name="ann" in="hall" at="-1 0"/> <character name="bo" in="hall" at="0 0"/>
        <action name="peer" roles="me:character" at="sill" takes="5s"/> <action name="greet" roles="me:character it:character" at="it" takes="1s"/>"#;
    let after = play(body, &[attempt(1.0, "peer(bo)"), attempt(2.0, "greet(ann, bo)")]);
    assert_eq!(after.story(), "peer(bo); greet(ann, bo)");
    assert_mentions(
        &play(body, &["greet(bo, ann)", "greet(ann, bo)"].map(|it| attempt(1.0, it))).story(),
        &["greet("],
    );
}

#[test]
fn a_tests_answer_is_given_by_whoever_is_asked() {
    let test = r#"<test name="Bo agrees" seeds="1"><player answers="agree"/><expect story="agree(bo)"/></test>"#;
    let only_bo = SPIES.replace("times(upstairs) == 0", "false");
    let folder = crate::command::Folder::with(&[(
        "spies.xml",
        &crate::support::wrap(&format!("{only_bo}{test}")),
    )]);
    let (code, printed, errors) = folder.type_in("test spies.xml");
    assert_eq!(code, 0, "{printed}{errors}");
}

#[test]
fn until_an_engine_comes_the_first_peer_that_plays_keeps_the_clock() {
    let mut theatre = Theatre::open(&scenario(SPIES), 1, Rules::default());
    let [ann, bo] = ["ann", "bo"].map(|name| theatre.connect(plays(name)).0);
    let tick = |theatre: &mut Theatre, peer| {
        theatre.trade(peer, b"{\"type\":\"tick\",\"dt\":1}\n");
        theatre.trade(bo, b"{\"type\":\"ask\",\"expression\":\"now\"}\n").pop().unwrap()["value"]
            .clone()
    };
    assert_eq!([tick(&mut theatre, ann), tick(&mut theatre, bo)], [1.0, 1.0]);
    theatre.hub.close(ann);
    assert_eq!(tick(&mut theatre, bo), 2.0);
    theatre.send(hello(&[]));
    theatre.hub.close(theatre.engine);
    assert_eq!(tick(&mut theatre, bo), 2.0);
}

#[test]
fn one_players_acts_do_not_wait_for_anothers_unless_both_bear_on_the_plan() {
    let body = r#"<place name="hall"/> <kind name="key" is="prop"/> <property name="bent" of="key"/> <property name="open" of="world"/>
        <prop name="brass" kind="key" in="hall"/> <prop name="iron" kind="key" in="hall"/> <character name="ann" in="hall"/> <character name="bo" in="hall"/>
        <player is="ann"/> <player is="bo"/> <action name="hum" roles="me:character" takes="2s"/>
        <action name="bend" roles="me:character it:key" takes="2s" effect="it.bent = true"><instead action="hum(me)"/></action>
        <event name="unlock" roles="it:key" when="not it.bent" effect="world.open = true"><wait for="30s"/></event>
        <director><goal when="world.open"/></director>"#;
    let apart = play(body, &["bend(ann, brass)", "hum(ann)", "hum(bo)"].map(|it| attempt(1.0, it)));
    assert_eq!([apart.time("hum(bo)"), apart.time("hum(ann)")], [3.0, 5.0]);
    apart.assert_finally("plays(ann) and plays(bo)");
    let together = play(body, &["bend(ann, brass)", "bend(bo, iron)"].map(|it| attempt(1.0, it)));
    assert_eq!(together.rulings()[1], "intervention");
    together.assert_finally("world.open");
}

#[test]
fn several_players_each_need_a_character_of_their_own() {
    let cast = r#"<place name="hall"/> <character name="ann" in="hall"/> <player is="ann"/>"#;
    assert_mentions(&refusal(&format!("{cast}<player/>")), &["each needs a character"]);
    assert_mentions(&refusal(&format!(r#"{cast}<player is="ann"/>"#)), &["has a <player> already"]);
}

#[test]
fn every_peer_that_can_see_is_told_that_someone_is_inert() {
    let mut table = Table::free();
    table.0.send(json!({"type": "set", "effect": "owl.inert = true"}));
    let ([ann, bo], news) =
        (table.tick(1.0), json!({"type": "inert", "who": "owl", "inert": true}));
    assert_eq!([ann, bo, table.0.heard.clone()].map(|it| it.contains(&news)), [true, false, true]);
    let things = table.0.reload()[0]["things"].as_array().unwrap().clone();
    assert_eq!(
        Vec::from_iter(things.iter().filter(|it| it["inert"] == true).map(|it| &it["name"])),
        ["owl"]
    );
}
