//! What a game does with no time passing: it sets and asks, buys, follows values, and names people.

use super::{Theatre, complaint, hello, of_type, with};
use crate::support::{assert_mentions, scenario};
use greenroom::{Answer, Input, Outputs, Spawn, Story, Subscriptions};
use greenroom_world::limits::SUBSCRIPTIONS;
use serde_json::{Value, json};

const SHOP: &str = r#"<place name="shop" size="20 20"/> <place name="cellar"/> <door name="hatch" between="shop cellar" closed="true"/>
    <property name="gold" type="number"/> <property name="potions" type="number"/> <property name="lit" of="world"/> <player is="hero"/>
    <character name="hero" in="shop" at="-8 0" set="gold = 25"/> <character name="osric" in="shop" at="8 0" set="potions = 3"/>
    <character name="traveller" in="none" set="gold = 10; potions = 1"/> <prop name="lamp" in="none"/>
    <action name="buy" roles="me:character seller:character" at="seller" takes="3s" when="seller.potions over 0" succeeds="me.gold at least 10"
        effect="me.gold -= 10; me.potions += 1; seller.potions -= 1"/>
    <action name="gamble" roles="me:character" succeeds="chance(0.5)" effect="me.gold += 1"/>
    <action name="hail" roles="me:character other:character"><line by="me">[other], is that [other:their] hat?</line></action>
    <reaction for="osric" on="buy(_, me)" effect="me.gold += 10"/>"#;

fn instantly(act: &str) -> Value {
    json!({"type": "attempt", "act": act, "instant": true, "id": 1})
}

fn set(effect: &str) -> Value {
    json!({"type": "set", "effect": effect})
}

fn value_of(theatre: &mut Theatre, expression: &str) -> Value {
    theatre.send(json!({"type": "ask", "expression": expression})).pop().unwrap()["value"].clone()
}

fn changes(messages: &[Value]) -> Vec<(Value, Value)> {
    of_type(messages, "changed").iter().map(|it| (it["id"].clone(), it["value"].clone())).collect()
}

#[test]
fn a_question_finds_done_what_was_sent_before_it_and_no_time_passes() {
    for (before, is_paused) in [(None, false), (Some(1.0), false), (Some(1.0), true)] {
        let mut theatre = Theatre::new(SHOP, &[]);
        before.map(|seconds| theatre.tick(seconds));
        is_paused.then(|| theatre.send(json!({"type": "pause"})));
        for gold in [32.0, 39.0] {
            theatre.send(set("hero.gold += 7"));
            assert_eq!(value_of(&mut theatre, "hero.gold"), gold);
        }
        theatre
            .send(json!({"type": "spawn", "name": "edda", "like": "traveller", "place": "shop"}));
        theatre.reload();
        assert_eq!(value_of(&mut theatre, "hero.gold + edda.gold"), 49.0);
        assert_eq!(value_of(&mut theatre, "now"), before.unwrap_or(0.0));
        theatre.send(json!({"type": "resume"}));
        theatre.tick(1.0);
        assert_eq!(value_of(&mut theatre, "hero.gold + now"), 40.0 + before.unwrap_or(0.0));
    }
}

#[test]
fn an_instant_attempt_is_checked_and_done_with_no_walk_or_cue_though_the_story_is_paused() {
    let mut theatre = Theatre::new(SHOP, &["walk", "animate"]);
    theatre.tick(1.0);
    theatre.send(json!({"type": "pause"}));
    let mut rule = |act| of_type(&theatre.send(instantly(act)), "ruling")[0].clone();
    let rulings = [
        "buy(hero, osric)",
        "buy(hero, osric)",
        "buy(hero, osric)",
        "buy(hero, traveller)",
        "go(hero, cellar)",
    ]
    .map(&mut rule);
    assert_eq!(
        rulings.each_ref().map(|it| it["allowed"] == true),
        [true, true, false, false, false]
    );
    for (ruling, why) in rulings[2..].iter().zip(["me.gold at least 10", "traveller", "cellar"]) {
        assert_mentions(ruling["why"].as_str().unwrap(), &[why]);
    }
    assert_eq!(theatre.ask("hero.gold == 5 and osric.potions == 1 and osric.gold == 20 and distance(hero, osric) over 15"), true);
    assert_eq!(of_type(&theatre.heard, "cue"), [&Value::Null; 0]);
    (0..40).for_each(|_| drop(theatre.send(instantly("gamble(hero)"))));
    assert_eq!(
        theatre.ask("hero.gold over 15 and hero.gold under 35 and now == 1"),
        true,
        "each try has its own dice"
    );
}

#[test]
fn an_instant_attempt_that_would_ruin_the_plot_is_ruled_on_however_long_that_takes() {
    let body = r#"<place name="hall"/> <property name="dead"/> <property name="sworn" of="world"/> <player is="pat"/>
        <character name="pat" in="hall"/> <character name="judge" in="hall"/> <character name="clerk" count="5" in="hall"/>
        <action name="stab" roles="me:character whom:character" effect="whom.dead = true"><instead action="sneeze(me)" cost="50"/></action>
        <action name="sneeze" roles="me:character"/> <action name="faint" roles="me:character" when="not me.dead"/>
        <event name="swear" roles="a:character b:character" when="not judge.dead and not a.dead and not b.dead" effect="world.sworn = true"><wait for="50s"/></event>
        <director><goal when="world.sworn"/></director>"#;
    for budget in ["200", "1"] {
        let text =
            crate::support::wrap(body).replace("length=", &format!("budget=\"{budget}\" length="));
        let mut theatre = Theatre::of(&greenroom::Scenario::parse(&text).unwrap(), 1, &[]);
        theatre.tick(10.0);
        theatre.send(instantly("stab(pat, judge)"));
        theatre.send(instantly("stab(pat, pat)"));
        theatre.send(instantly("faint(pat)"));
        assert_eq!(of_type(&theatre.journal(), "weighing").is_empty(), budget == "200");
        theatre.reload();
        theatre.tick(20.0);
        assert_eq!(
            theatre.ask("not judge.dead and pat.dead"),
            true,
            "{budget}: {}",
            theatre.story()
        );
        let last = of_type(&theatre.heard, "ruling")
            .into_iter()
            .rfind(|it| it["act"] == "faint(pat)")
            .unwrap();
        assert_eq!(last["allowed"], false, "one that had to wait is told that it is refused");
    }
}

#[test]
fn a_subscriber_hears_at_once_and_of_each_change_across_a_load_until_it_unsubscribes() {
    let blinking = r#"<character name="keeper" in="cellar" plan="p(me)"/>
        <action name="flick" roles="me:character" takes="1s" effect="world.lit = not world.lit"/>
        <plan name="p" roles="me:character"><repeat><do action="flick(me)"/></repeat></plan>"#;
    let mut theatre = Theatre::new(&format!("{SHOP}{blinking}"), &[]);
    let subscribe =
        |id: Value, expression| json!({"type": "subscribe", "id": id, "expression": expression});
    assert_eq!(
        changes(&theatre.send(subscribe(json!("lit"), "world.lit"))),
        [(json!("lit"), json!(false))]
    );
    let save = theatre.send(json!({"type": "save"}))[0]["save"].clone();
    let heard = theatre.tick(3.5);
    assert_eq!(changes(&heard), [true, false, true].map(|it| (json!("lit"), json!(it))));
    assert_eq!(of_type(&heard, "ticked"), [heard.last().unwrap()]);
    assert_eq!(
        changes(&theatre.send(json!({"type": "load", "save": save}))),
        [(json!("lit"), json!(false))]
    );
    theatre.send(json!({"type": "unsubscribe", "id": "lit"}));
    assert_mentions(
        complaint(&theatre.send(json!({"type": "unsubscribe", "id": "lit"}))),
        &["no subscription"],
    );

    let (watcher, _) = theatre.connect(with(hello(&[]), json!({"watch": true})));
    theatre.trade(watcher, format!("{}\n", subscribe(json!(7), "hero.gold")).as_bytes());
    assert_eq!(changes(&theatre.say(set("hero.gold = 1"))), []);
    assert_eq!(changes(&theatre.trade(watcher, b"")), [(json!(7), json!(1.0))]);
    assert_eq!(
        theatre.trade(watcher, b"{\"type\":\"unsubscribe\",\"id\":8,\"subscription\":7}\n"),
        [Value::Null; 0]
    );

    assert_mentions(complaint(&theatre.send(subscribe(json!(1), "hero.glod"))), &["glod"]);
    assert_mentions(complaint(&theatre.send(subscribe(Value::Null, "hero.gold"))), &["\"id\""]);
    theatre.send(json!({"type": "spawn", "name": "edda", "like": "traveller", "place": "shop"}));
    theatre.send(subscribe(json!(2), "edda.gold"));
    let heard = theatre.say(json!({"type": "remove", "who": "edda", "forget": true}));
    assert_mentions(complaint(&heard), &["has ended", "edda"]);
}

#[test]
fn a_spawn_has_its_own_particulars_and_a_label_is_only_ever_text() {
    const ODD: &str = "[me] {a|b} \"Ünï\" <b>";
    let mut theatre = Theatre::new(SHOP, &[]);
    let spawn = json!({"type": "spawn", "name": "edda", "like": "traveller", "place": "shop"});
    for (flaw, words) in [
        (json!({"label": "two\nlines"}), "one line"),
        (json!({"pronouns": "xe"}), "he, she"),
        (json!({"set": "glod = 1"}), "glod"),
    ] {
        assert_mentions(complaint(&theatre.say(with(spawn.clone(), flaw))), &[words]);
    }
    let own =
        json!({"label": "Edda Thorne", "pronouns": "She", "at": [1, 2, 0], "set": "gold += 89"});
    let heard = theatre.say(with(spawn, own));
    let thing = of_type(&heard, "thing")[0];
    assert_eq!((&thing["label"], &thing["at"]), (&json!("Edda Thorne"), &json!([1.0, 2.0, 0.0])));
    theatre.say(json!({"type": "spawn", "name": "wick", "like": "lamp", "place": "shop", "set": "holder = edda"}));
    assert_eq!(theatre.ask("edda.gold == 99 and edda.potions == 1 and wick.holder == edda"), true);

    let heard =
        theatre.say(json!({"type": "relabel", "who": "osric", "label": ODD, "pronouns": "he/him"}));
    assert_eq!(
        of_type(&heard, "relabelled"),
        [&json!({"type": "relabelled", "who": "osric", "label": ODD})]
    );
    theatre.reload();
    for (who, text) in [
        ("edda", "Edda Thorne, is that her hat?".into()),
        ("osric", format!("{ODD}, is that his hat?")),
    ] {
        theatre.send(json!({"type": "attempt", "act": format!("hail(hero, {who})")}));
        theatre.tick(5.0);
        assert_eq!(theatre.cue("say")["text"], text);
    }
}

#[test]
fn a_save_from_before_a_spawn_loads_with_no_complaint_of_its_abilities() {
    let mut theatre = Theatre::new(SHOP, &[]);
    let save = theatre.send(json!({"type": "save"}))[0]["save"].clone();
    theatre.send(json!({"type": "spawn", "name": "edda", "like": "traveller", "place": "shop"}));
    theatre.say(json!({"type": "can", "who": "edda", "can": ["walk"]}));
    theatre.say(json!({"type": "load", "save": save}));
    assert_eq!(
        (of_type(&theatre.heard, "welcome").len(), of_type(&theatre.heard, "error").len()),
        (2, 0)
    );
}

#[test]
fn a_load_just_before_inputs_take_effect_at_once_changes_nothing_though_the_director_is_searching()
{
    for name in ["prison", "market"] {
        let scenario = greenroom::Scenario::stock(name).unwrap();
        let journal = |reloads: bool| {
            let (mut story, mut out, mut entries) =
                (Story::new(&scenario, 1), Outputs::new(), Vec::new());
            for _ in 0..25 {
                story.step(&[], &mut out).unwrap();
                entries.extend(out.entries(&story).map(|it| it.to_string()));
                if reloads {
                    story = crate::support::reloaded(&story);
                }
                story.apply(&[], &mut out).unwrap();
                entries.extend(out.entries(&story).map(|it| it.to_string()));
            }
            entries
        };
        let unbroken = journal(false);
        assert_mentions(&unbroken.concat(), &["planned"]);
        assert_eq!(journal(true), unbroken, "{name}");
    }
}

#[test]
fn the_library_has_the_same() {
    let (mut story, mut out) = (Story::new(&scenario(SHOP), 1), Outputs::new());
    let mut followed = Subscriptions::default();
    story.advance(1.0, &[], &mut out).unwrap();
    assert_eq!(followed.subscribe(&story, 0, "hero.gold").unwrap(), Answer::Number(25.0));
    let edda = Spawn::new("edda", "traveller", "shop")
        .label("Edda")
        .pronouns("she")
        .at([1.0, 2.0, 0.0])
        .set("potions = 5");
    let inputs = [
        edda.into(),
        Input::relabel("hero", Some("Wren"), None),
        Input::attempt_instantly("buy(hero, edda)"),
    ];
    story.apply(&inputs, &mut out).unwrap();
    assert_eq!((story.time(), story.pose("edda").unwrap().position), (1.0, [1.0, 2.0, 0.0]));
    assert_eq!(story.ask("edda.potions").unwrap(), Answer::Number(4.0));
    let mut changed = |story: &Story| {
        Vec::from_iter(followed.changed(story).into_iter().map(|(id, it)| (id, it.unwrap())))
    };
    assert_eq!([changed(&story), changed(&story)], [vec![(0, Answer::Number(15.0))], vec![]]);

    (1..SUBSCRIPTIONS).for_each(|id| drop(followed.subscribe(&story, id, "1").unwrap()));
    assert_mentions(
        &followed.subscribe(&story, SUBSCRIPTIONS, "1").unwrap_err().brief(),
        &["limit"],
    );
}

#[test]
fn a_subscription_follows_its_thing_into_a_story_that_has_it_at_another_index() {
    let story = |names: [&str; 2]| {
        let mut story = Story::new(&scenario(SHOP), 1);
        let spawn = |name| {
            Spawn::new(name, "traveller", "shop")
                .set(if name == "edda" { "gold = 1" } else { "gold = 2" })
                .into()
        };
        story.apply(&names.map(spawn), &mut Outputs::new()).unwrap();
        story
    };
    let (mut followed, [first, second]) =
        (Subscriptions::default(), [["edda", "finn"], ["finn", "edda"]].map(story));
    followed.subscribe(&first, (), "edda.gold").unwrap();
    assert_eq!([followed.changed(&first).len(), followed.changed(&second).len()], [0, 0]);
}

#[test]
fn a_set_of_a_label_alone_is_a_relabel_and_its_text_is_never_an_effect() {
    let mut theatre = Theatre::new(SHOP, &[]);
    let heard = theatre.say(set(r#"osric.label = "Oz \"the [Great]\"; hero.gold = 0""#));
    assert_eq!(of_type(&heard, "relabelled")[0]["label"], r#"Oz "the [Great]"; hero.gold = 0"#);
    assert_mentions(
        complaint(&theatre.say(set(r#"osric.label = "Oz"; hero.gold = 0"#))),
        &["no property \"label\""],
    );
    assert_eq!(value_of(&mut theatre, "hero.gold"), 25.0);
}

#[test]
fn a_story_that_is_served_from_a_save_answers_with_what_was_waiting_in_it() {
    let mut theatre = Theatre::new(SHOP, &[]);
    theatre.send(set("hero.gold = 7"));
    let save = theatre.send(json!({"type": "save"}))[0]["save"].clone();
    let (story, _) = Story::load(&scenario(SHOP), save.as_str().unwrap()).unwrap();
    let mut served = Theatre::serving(story, Default::default());
    served.send(hello(&[]));
    assert_eq!(value_of(&mut served, "hero.gold"), 7.0);
}

#[test]
fn a_pose_that_was_waiting_in_a_save_is_news_to_the_engine_that_loads_it() {
    for can in [&[][..], &["walk"]] {
        let mut theatre = Theatre::new(SHOP, can);
        theatre.tick(1.0);
        theatre.send(json!({"type": "pose", "who": "hero", "at": [3, 4, 0]}));
        theatre.reload();
        let told = theatre.tick(0.1);
        let pose = of_type(&told, "pose").into_iter().find(|it| it["who"] == "hero");
        assert_eq!(pose.unwrap()["at"], json!([3.0, 4.0, 0.0]));
    }
}
