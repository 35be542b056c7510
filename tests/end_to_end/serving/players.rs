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
    <player is="ann" may="go take bow mutter"/> <player is="bo" may="go take bow mutter slay"/> <guise of="x:character" as="duke" when="x.cloaked"/>
    <action name="bow" roles="me:character" takes="2s"><line>[me] bows.</line></action>
    <action name="slay" roles="me:character it:character" at="it" takes="1s"/>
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
        let mut theatre = Theatre::new(SPIES, &[]);
        let peers = ["ann", "BO"].map(|name| theatre.connect(plays(name)));
        Self(theatre, peers)
    }

    /// Both have answered.
    fn free() -> Self {
        let mut table = Self::new();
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
    assert_eq!(table.attempt(ANN, "decline(bo)")[0]["why"], "this peer plays only ann");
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
    table.attempt(BO, "slay(bo, owl)");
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
    for act in ["go(bo, attic)", "bow(bo)", "mutter(bo, owl)", "go(bo, hall)"] {
        table.attempt(BO, act);
    }
    let [ann, bo] = table.tick(45.0);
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
