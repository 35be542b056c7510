//! Places, ways, doors and marks.

use super::{Compiler, layout::lay_out, name_of};
use crate::{
    diagnostics::Problem,
    fold,
    names::Scope,
    xml::{Element, Text},
};
use greenroom_world::{
    Family, KindId, Layout, Mark, Operand, Place, Point, Stance, Thing, hash_text, limits,
};

const ROOM: Point = Point::new(6.0, 6.0, 3.0);
const CUPBOARD: Point = Point::new(1.0, 1.0, 2.0);

impl<'a> Compiler<'a> {
    /// Declares the places, or a bare stage if the scenario has none.
    pub(super) fn declare_places(&mut self) {
        let mut fixed = Vec::new();
        for element in self.root.all("place") {
            let cx = self.cx();
            let (centre, mut size) =
                (cx.point(element, "at"), cx.point(element, "size").unwrap_or(ROOM));
            if let Some(text) = element.get("size").filter(|_| {
                size.x < limits::LEAST_METRES || size.y < limits::LEAST_METRES || size.z < 0.0
            }) {
                size = cx
                    .bad_value(
                        text,
                        "the size of a place",
                        "its width and depth must be more than 0",
                    )
                    .unwrap_or(ROOM);
            }
            size.z = if size.z == 0.0 { ROOM.z } else { size.z };
            let outdoors = cx.flag(element, "outdoors").unwrap_or(false);
            let def = self.def(element, KindId::PLACE);
            if let (Some((name, _)), Some(_)) = (name_of(element), self.add_things(element, def)) {
                fixed.push(centre.is_some());
                self.add_place(name, centre.unwrap_or_default(), size, outdoors);
            }
        }
        if self.root.all("place").next().is_none() {
            // The space keeps it apart from any name that a writer can give.
            self.add_built_in("the stage", "the stage", KindId::PLACE, true);
            self.add_place("the stage", Point::default(), ROOM, false);
            fixed.push(true);
        }
        let ways = self
            .root
            .children
            .iter()
            .filter(|element| matches!(element.tag.as_str(), "way" | "door"));
        let joins: Vec<[usize; 2]> = ways
            .filter_map(|way| self.ends_of(way))
            .filter(|[a, b]| a != b)
            .map(|ends| ends.map(Layout::slot))
            .collect();
        lay_out(&mut self.out.model.set.places, &fixed, &joins);
    }

    fn add_place(&mut self, name: &str, centre: Point, size: Point, outdoors: bool) {
        let hash = hash_text(&fold(name));
        self.out.model.set.places.push(Place {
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
    pub(super) fn declare_ways(&mut self) -> Vec<&'a Element> {
        let mut joined = Vec::new();
        for element in self
            .root
            .children
            .iter()
            .filter(|element| matches!(element.tag.as_str(), "way" | "door"))
        {
            let cx = self.cx();
            let (ends, length) = (
                self.ends_of(element),
                cx.number(element, "length", limits::LEAST_METRES..=limits::METRES),
            );
            let see_through = cx.flag(element, "see-through").unwrap_or(false);
            let mut door = Thing::NONE;
            if element.tag == "door" {
                let mut def = self.def(element, KindId::DOOR);
                if let Some(ends) = ends {
                    let [mouth, _] = self.out.model.set.mouths(ends);
                    def.home = ends[0];
                    def.set_stance(Stance { spot: Some(mouth), facing: None });
                }
                door = self.add_things(element, def).unwrap_or_default();
            }
            if let Some(ends) = ends {
                self.out.model.set.join(ends, length, see_through, door);
                joined.push(element);
            }
        }
        joined
    }

    pub(super) fn declare_marks(&mut self) {
        for element in self.root.all("mark") {
            let mut def = self.def(element, KindId::MARK);
            self.position(element, &mut def, &[Family::Place]);
            let mark = Mark {
                facing: def.stance().facing,
                room: self.cx().count(element, "room", limits::CROWD).unwrap_or(1),
            };
            if let Some(thing) = self.add_things(element, def) {
                self.out.model.set.marks.insert(thing, mark);
            }
        }
    }

    /// The prop that a way has for one end, if it has.
    fn carrier_in<'t>(&self, between: &'t Text) -> Option<&'t str> {
        let is_a_prop = |name: &&str| {
            self.root.all("prop").any(|it| {
                it.get("count").is_none()
                    && name_of(it).is_some_and(|(own, _)| fold(own) == fold(name))
            })
        };
        let is_a_place = |name: &str| {
            self.cx().thing(name).is_some_and(|it| self.roster.get(it).family == Family::Place)
        };
        between.words().map(|(name, _)| name).filter(|name| !is_a_place(name)).find(is_a_prop)
    }

    /// The way from a prop to the place inside it has that place at both ends, until the story begins.
    fn ends_of(&self, way: &Element) -> Option<[Thing; 2]> {
        let (cx, between) = (self.cx(), way.get("between")?);
        let place = |(name, span)| match cx.operand(name, span, &Scope::default(), KindId::PLACE)? {
            (Operand::Named(place), _) => {
                Some(place).filter(|&place| cx.roster.get(place).family == Family::Place)
            }
            (Operand::Role(_), _) => None,
        };
        let carrier = self.carrier_in(between).filter(|_| between.words().count() == 2);
        match *between
            .words()
            .filter(|(name, _)| Some(*name) != carrier)
            .map(place)
            .collect::<Vec<_>>()
        {
            [inside] if carrier.is_some() => Some([inside?; 2]),
            [Some(a), Some(b)] if a == b => {
                cx.report.add(
                    Problem::BadValue,
                    between.span(),
                    "a way joins two different places",
                    "",
                );
                None
            }
            [a, b] => Some([a?, b?]),
            _ => cx.bad_value(between, "two places", "write them as in \"hall kitchen\""),
        }
    }

    /// Puts places inside their props, once there are props. `ways` has the element of each way.
    pub(super) fn stow_places(&mut self, ways: &[&Element]) {
        for (index, between) in
            ways.iter().enumerate().filter_map(|(at, it)| Some((at, it.get("between")?)))
        {
            let [inside, other] = self.out.model.set.ways[index].places;
            let prop = self.carrier_in(between).and_then(|name| self.cx().thing(name));
            let Some(prop) = prop.filter(|_| inside == other) else { continue };
            let is_sized = self
                .root
                .all("place")
                .any(|it| self.first_of(it) == Some(inside) && it.get("size").is_some());
            let place = &mut self.out.model.set.places[Layout::slot(inside)];
            if place.ways.len() > 1 {
                self.report.add(
                    Problem::BadValue,
                    between.span(),
                    "a place inside a prop has no other way",
                    "",
                );
            }
            place.carrier = prop;
            place.size = if is_sized { place.size } else { CUPBOARD };
            self.out.model.set.insides.push(inside);
        }
    }
}
