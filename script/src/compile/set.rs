//! Places, ways, doors and marks.

use super::{
    Draft,
    cast::{self, DeclaredThings},
    layout::lay_out,
    name_of,
};
use greenroom_syntax::{Element, Problem, Text, fold};
use greenroom_world::{
    Family, KindId, Layout, Mark, Place, Point, Stance, Thing, hash_text, limits,
};

const WAYS: &[&str] = &["way", "door"];
const ROOM: Point = Point::new(6.0, 6.0, 3.0);
const CUPBOARD: Point = Point::new(1.0, 1.0, 2.0);

/// Declares the places, or a bare stage if the scenario has none.
pub(super) fn declare_places(draft: &mut Draft, things: &mut DeclaredThings) {
    let mut fixed = Vec::new();
    for element in draft.root.all("place") {
        let cx = draft.cx();
        let (centre, mut size) =
            (cx.point(element, "at"), cx.point(element, "size").unwrap_or(ROOM));
        let is_flat = size.x.min(size.y) < limits::LEAST_METRES || size.z < 0.0;
        if let Some(text) = element.get("size").filter(|_| is_flat) {
            let hint = "its width and depth must be more than 0";
            size = cx.bad_value(text, "the size of a place", hint).unwrap_or(ROOM);
        }
        size.z = if size.z == 0.0 { ROOM.z } else { size.z };
        let outdoors = cx.flag(element, "outdoors").unwrap_or(false);
        let def = cast::def(draft, element, KindId::PLACE);
        if let (Some((name, _)), Some(_)) = (name_of(element), things.add(draft, element, def)) {
            fixed.push(centre.is_some());
            add_place(&mut draft.out.model.set, name, centre.unwrap_or_default(), size, outdoors);
        }
    }
    if draft.root.all("place").next().is_none() {
        // The space keeps it apart from any name that a writer can give.
        cast::add_built_in(draft, "the stage", "the stage", KindId::PLACE, true);
        add_place(&mut draft.out.model.set, "the stage", Point::default(), ROOM, false);
        fixed.push(true);
    }
    let ends = draft.root.all_of(WAYS).filter_map(|way| ends_of(draft, way));
    let joins = Vec::from_iter(ends.filter(|[a, b]| a != b).map(|ends| ends.map(Layout::slot)));
    lay_out(&mut draft.out.model.set.places, &fixed, &joins);
}

fn add_place(layout: &mut Layout, name: &str, centre: Point, size: Point, outdoors: bool) {
    let hash = hash_text(&fold(name));
    layout.places.push(Place {
        centre,
        size,
        outdoors,
        hash,
        carrier: Thing::NONE,
        ways: Vec::new(),
        within_reach: Vec::new(),
    });
}

/// Declares the doors, and joins the places. Gives the element of each way.
pub(super) fn declare_ways<'a>(
    draft: &mut Draft<'a>,
    things: &mut DeclaredThings,
) -> Vec<&'a Element> {
    let mut joined = Vec::new();
    for element in draft.root.all_of(WAYS) {
        let (cx, ends) = (draft.cx(), ends_of(draft, element));
        let length = cx.number(element, "length", limits::LEAST_METRES..=limits::METRES);
        let see_through = cx.flag(element, "see-through").unwrap_or(false);
        let mut door = Thing::NONE;
        if element.tag == "door" {
            let mut def = cast::def(draft, element, KindId::DOOR);
            if let Some(ends) = ends {
                let [mouth, _] = draft.out.model.set.mouths(ends);
                def.home = ends[0];
                def.set_stance(Stance { spot: Some(mouth), facing: None });
            }
            door = things.add(draft, element, def).unwrap_or_default();
        }
        if let Some(ends) = ends {
            draft.out.model.set.join(ends, length, see_through, door);
            joined.push(element);
        }
    }
    joined
}

pub(super) fn declare_marks(draft: &mut Draft, things: &mut DeclaredThings) {
    for element in draft.root.all("mark") {
        let mut def = cast::def(draft, element, KindId::MARK);
        cast::position(draft, element, &mut def, &[Family::Place]);
        let mark = Mark {
            facing: def.stance().facing,
            room: draft.cx().count(element, "room", limits::CROWD).unwrap_or(1),
        };
        if let Some(thing) = things.add(draft, element, def) {
            draft.out.model.set.marks.insert(thing, mark);
        }
    }
}

/// The prop that a way has for one end, if it has.
fn carrier_in<'t>(draft: &Draft, between: &'t Text) -> Option<&'t str> {
    let props = || draft.root.all("prop").filter(|it| !it.has("count")).filter_map(name_of);
    let is_a_prop = |name: &&str| props().any(|(own, _)| fold(own) == fold(name));
    let cx = draft.cx();
    let is_a_place =
        |name: &str| cx.thing(name).is_some_and(|it| cx.roster.get(it).family == Family::Place);
    between.words().map(|(name, _)| name).filter(|name| !is_a_place(name)).find(is_a_prop)
}

/// The way from a prop to the place inside it has that place at both ends, until the story begins.
fn ends_of(draft: &Draft, way: &Element) -> Option<[Thing; 2]> {
    let (cx, between) = (draft.cx(), way.get("between")?);
    let is_a_place = |it: &Thing| cx.roster.get(*it).family == Family::Place;
    let place = |(name, span)| cx.require_thing(name, span, KindId::PLACE).filter(is_a_place);
    let carrier = carrier_in(draft, between).filter(|_| between.words().count() == 2);
    match *between.words().filter(|(name, _)| Some(*name) != carrier).map(place).collect::<Vec<_>>()
    {
        [inside] if carrier.is_some() => Some([inside?; 2]),
        [Some(a), Some(b)] if a == b => {
            let message = "a way joins two different places";
            cx.report.add(Problem::BadValue, between.span(), message).refuse()
        }
        [a, b] => Some([a?, b?]),
        _ => cx.bad_value(between, "two places", "write them as in \"hall kitchen\""),
    }
}

/// Puts places inside their props, once there are props. `ways` has the element of each way.
pub(super) fn stow_places(draft: &mut Draft, things: &DeclaredThings, ways: &[&Element]) {
    for (index, way) in ways.iter().enumerate() {
        let Some(between) = way.get("between") else { continue };
        let [inside, other] = draft.out.model.set.ways[index].places;
        let prop = carrier_in(draft, between).and_then(|name| draft.cx().thing(name));
        let Some(prop) = prop.filter(|_| inside == other) else { continue };
        let mut sized = draft.root.all("place").filter(|it| it.has("size"));
        let is_sized = sized.any(|it| things.first_of(it) == Some(inside));
        let place = &mut draft.out.model.set.places[Layout::slot(inside)];
        if place.ways.len() > 1 {
            let message = "a place inside a prop has no other way";
            draft.report.add(Problem::BadValue, between.span(), message);
        }
        place.carrier = prop;
        place.size = if is_sized { place.size } else { CUPBOARD };
        draft.out.model.set.insides.push(inside);
    }
}
