//! The planner's symbolic reading of an event, and the playing of it on the stage, both come to what
//! [`FactStore`] makes of its acts.

use crate::support::{Evidence, Random, scenario, set, try_play};
use greenroom::Story;
use greenroom_narrative::{DirectorView, foresee};
use greenroom_world::{
    Act, ActScratch, ActionId, Bindings, Fact, FactStore, Family, FieldId, Overlay, Thing, Value,
    Write,
};
use std::collections::BTreeMap;

const SEEDS: u64 = 30;
const ACTIONS: usize = 8;
const EVENTS: usize = 8;
const PLACES: [&str; 4] = ["hall", "yard", "loft", "shed"];
const PEOPLE: [&str; 2] = ["ann", "bo"];
const PROPS: [&str; 2] = ["cup", "key"];
const DOORS: [&str; 2] = ["gate", "hatch"];

/// A scenario, and the acts of each of its events by the names of the action and the performer.
struct Case {
    body: String,
    events: Vec<Vec<(String, &'static str)>>,
}

/// A fact, and a value that it could have.
fn fact_and_value(random: &mut Random) -> (String, &'static str) {
    let (prop, place) = (random.pick(&PROPS), random.pick(&["hall", "loft", "me.place"]));
    match random.below(7) {
        0..3 => (format!("{prop}.holder"), random.pick(&["me", "me", "bo", "none"])),
        3 => (format!("{prop}.place"), random.pick(&[place, place, "none"])),
        4 => (format!("{}.place", random.pick(&PEOPLE)), place),
        _ => (format!("{}.closed", random.pick(&DOORS)), random.pick(&["true", "false"])),
    }
}

fn action(random: &mut Random, index: usize) -> String {
    let targets = [&[""][..], &PLACES, &PROPS, &DOORS, &["bo"]];
    let targets = random.pick(&targets);
    let at = Some(random.pick(targets)).filter(|it| !it.is_empty());
    let at = at.map(|it| format!(r#"at="{it}""#)).unwrap_or_default();
    let (fact, value) = fact_and_value(random);
    let when = if random.one_in(3) { format!("{fact} != {value}") } else { "true".into() };
    let changes = (0..random.below(3)).map(|_| fact_and_value(random));
    let effect: String = changes.map(|(fact, value)| format!("{fact} = {value}; ")).collect();
    format!(
        r#"<action name="act_{index}" roles="me:character" takes="1s" {at} when="{when}" effect="{effect}me.deeds += 1"/>"#
    )
}

fn case(random: &mut Random) -> Case {
    let mut body: String = PLACES.map(|it| format!(r#"<place name="{it}"/>"#)).concat();
    body += r#"<property name="deeds" type="number"/><property name="next" of="world" type="number"/>
        <way between="hall yard"/>"#;
    let betweens =
        [["yard loft", "loft yard"], ["loft shed", random.pick(&["shed hall", "hall shed"])]];
    for (door, between) in DOORS.iter().zip(betweens) {
        let (between, closed) = (random.pick(&between), random.one_in(3));
        body += &format!(r#"<door name="{door}" between="{between}" closed="{closed}"/>"#);
    }
    for who in PEOPLE {
        body += &format!(r#"<character name="{who}" in="{}"/>"#, random.pick(&PLACES));
    }
    for prop in PROPS {
        let home = random.pick(&["ann", "bo", "hall", "loft"]);
        body += &format!(r#"<prop name="{prop}" in="{home}"/>"#);
    }
    body.extend((0..ACTIONS).map(|index| action(random, index)));
    let mut events = Vec::new();
    for index in 1..=EVENTS {
        let count = 1 + random.below(3);
        let act =
            |_| (format!("act_{}", random.below(ACTIONS)), random.pick(&["ann", "ann", "bo"]));
        let acts = Vec::from_iter((0..count).map(act));
        let tree = String::from_iter(
            acts.iter().map(|(it, who)| format!(r#"<do action="{it}({who})"/>"#)),
        );
        body += &format!(
            r#"<event name="event_{index}">{tree}</event>
            <event name="run_{index}" when="true" trigger="world.next == {index}"><do event="event_{index}()"/></event>"#
        );
        events.push(acts);
    }
    Case { body, events }
}

fn named(view: DirectorView, name: &str) -> Thing {
    view.world.roster().find(name).unwrap()
}

fn action_named(view: DirectorView, name: &str) -> ActionId {
    ActionId::at(view.model.actions.iter().position(|it| *it.name == *name).unwrap())
}

/// The facts that acts change, each as a statement. A held prop is wherever its holder is.
fn statements(view: DirectorView, changes: &[(Fact, Value)]) -> Vec<String> {
    let DirectorView { model, world, .. } = view;
    let changes = BTreeMap::from_iter(changes.iter().copied());
    let stored = |fact| changes.get(&fact).copied().unwrap_or_else(|| world.truth(model, fact));
    let deeds =
        FieldId::at(model.schema.fields.iter().position(|it| *it.name == *"deeds").unwrap());
    let people =
        PEOPLE.map(|it| named(view, it)).map(|it| [Fact::place(it), Fact::property(deeds, it)]);
    let props = PROPS.map(|it| named(view, it)).map(|it| [Fact::place(it), Fact::holder(it)]);
    let facts = [people, props].concat().concat().into_iter();
    let statement = |fact: Fact| {
        let is_carried = world.def(fact.of).family == Family::Prop
            && fact.field == FieldId::PLACE
            && stored(Fact::holder(fact.of)).flag();
        let read =
            if is_carried { Fact::place(stored(Fact::holder(fact.of)).thing()) } else { fact };
        world.notation(model).statement(fact, stored(read))
    };
    facts.chain(DOORS.map(|it| Fact::closed(named(view, it)))).map(statement).collect()
}

/// A way to perform an act that has been found possible so far, or to say that its `when` is false.
type Meaning = fn(&mut Overlay, &Act) -> bool;

fn can_start(world: &mut Overlay, act: &Act) -> bool {
    let mut truth = world.eval();
    truth.model.action(act.action).when.iter().all(|when| truth.holds(when, &act.cast))
}

fn as_the_store_has_it(world: &mut Overlay, act: &Act) -> bool {
    world.walk(act, &mut ActScratch::default());
    let can_start = can_start(world, act);
    world.take_effect(act, 0, &mut ActScratch::default());
    can_start
}

/// The facts after some acts. None if one could not be walked to or begun.
fn perform(view: DirectorView, acts: &[(String, &str)], meaning: Meaning) -> Option<Vec<String>> {
    let mut world = view.world.clone();
    let mut world = Overlay::new(view.model, &mut world);
    let is_done = acts.iter().all(|(action, who)| {
        let act = Act { action: action_named(view, action), cast: Bindings::of(named(view, who)) };

        world.eval().can_walk(&act) && meaning(&mut world, &act)
    });
    is_done.then(|| statements(DirectorView { world: &world, ..view }, &[]))
}

/// Holds the planner to each meaning. Gives how many events were impossible and possible by the
/// first, and for each, the cases that the planner disagrees on.
fn compare<const N: usize>(meanings: [Meaning; N]) -> ([usize; 2], [Vec<String>; N]) {
    let (mut outcomes, mut disputes) = ([0; 2], [const { Vec::new() }; N]);
    for seed in 0..SEEDS {
        let Case { body, events } = case(&mut Random::new(seed));
        let story = Story::new(&scenario(&body), 1);
        let view = story.as_ref().director_view();
        for (index, acts) in (1..).zip(&events) {
            let action = action_named(view, &format!("event_{index}"));
            let foreseen = foresee(view, &Act { action, cast: Bindings::default() });
            let foreseen = foreseen.map(|changes| statements(view, &changes));
            outcomes[usize::from(foreseen.is_some())] += 1;
            for (meaning, disputes) in meanings.into_iter().zip(&mut disputes) {
                let facts = perform(view, acts, meaning);
                if facts != foreseen {
                    disputes.push(format!("event_{index}: {foreseen:?}\nnot {facts:?}\nin {body}"));
                }
            }
        }
    }
    (outcomes, disputes)
}

#[test]
fn the_planner_foresees_what_the_store_makes_of_doors_holders_and_places() {
    let (outcomes, [disputes]) = compare([as_the_store_has_it]);
    assert!(disputes.is_empty(), "{} disputes, of which one is {}", disputes.len(), disputes[0]);
    assert!(outcomes.iter().all(|&count| count > 40), "{outcomes:?}");
}

#[test]
fn that_comparison_catches_a_wrong_meaning_of_each() {
    let stays_away_from_doors: Meaning = |world, act| {
        let (target, here) = (world.eval().model.target_of(act), world.place_of(act.performer()));
        let can_start = as_the_store_has_it(world, act);
        if target.is_some_and(|it| world.def(it).family == Family::Door) {
            world.put(act.performer(), here);
        }
        can_start
    };
    let writes_in_the_order_written: Meaning = |world, act| {
        world.walk(act, &mut ActScratch::default());
        let (can_start, writes) = (can_start(world, act), world.eval().written(act));
        writes.into_iter().for_each(|write| world.apply_write(write));
        can_start
    };
    let keeps_hold_of_what_is_placed: Meaning = |world, act| {
        world.walk(act, &mut ActScratch::default());
        let (can_start, mut writes) = (can_start(world, act), world.eval().written(act));
        let is_held =
            |fact: Fact| fact.field == FieldId::PLACE && world.holder_of(fact.of).is_some();
        writes.retain(|write: &Write| !write.fact().is_some_and(is_held));
        world.apply_writes(&mut writes);
        can_start
    };
    let (_, disputes) =
        compare([stays_away_from_doors, writes_in_the_order_written, keeps_hold_of_what_is_placed]);
    assert_eq!(disputes.map(|it| it.is_empty()), [false; 3]);
}

#[test]
fn the_stage_plays_what_the_store_makes_of_them() {
    let mut played = 0;
    for seed in 0..SEEDS / 2 {
        let Case { body, events } = case(&mut Random::new(seed));
        let (scenario, _evidence) = (scenario(&body), Evidence(&body));
        let opening = Story::new(&scenario, 1);
        for (index, acts) in (1..).zip(&events) {
            let expected = perform(opening.as_ref().director_view(), acts, as_the_store_has_it);
            let Some(expected) = expected else { continue };
            let episode =
                try_play(&scenario, 1, &[set(0.0, &format!("world.next = {index}"))]).unwrap();
            let facts = statements(episode.story.as_ref().director_view(), &[]);
            assert_eq!(facts, expected, "event_{index}: {}", episode.story());
            played += 1;
        }
    }
    assert!(played > 40, "{played}");
}
