//! Trial changes to the world, which are made in place and undone from a log.

use crate::{
    Body, Cell, Change, Eval, Fact, FactStore, Family, Model, Thing, Value, Ways, World,
    state::contents::Position, state::grid::Grid,
};
use alloc::vec::Vec;

/// What one part of the world was before a change.
enum Undo {
    Cell(Fact, Cell),
    /// With the place that the unseen player had taken it from, if they had.
    Position(Thing, Position, Option<Thing>),
    Body(Thing, Body),
    Ways(Ways),
}

/// A world in which acts can be tried. Dropping it undoes them, at a cost that goes with what was changed.
///
/// It reads as a [`World`], whose `changes` are only those made through it. Nobody learns of
/// them, and no body moves but those inside a prop that does.
pub struct Overlay<'a> {
    model: &'a Model,
    world: &'a mut World,
    log: Vec<Undo>,
    /// The changes from before it was opened.
    changes: Vec<Change>,
    /// Only the senses read this, so it is kept out of the world in place of being logged.
    grid: Option<Grid>,
}

impl<'a> Overlay<'a> {
    /// Opens an overlay with no changes.
    pub fn new(model: &'a Model, world: &'a mut World) -> Self {
        let (changes, grid) = (core::mem::take(&mut world.changes), world.bodies.grid.take());
        Self { model, world, log: Vec::new(), changes, grid }
    }

    /// Opens another on top of this one. Dropping that leaves this one's changes in place.
    pub fn nest(&mut self) -> Overlay<'_> {
        Overlay::new(self.model, self.world)
    }
}

impl FactStore for Overlay<'_> {
    #[inline]
    fn eval(&mut self) -> Eval<'_> {
        Eval::truth(self.model, self.world)
    }

    fn set(&mut self, fact: Fact, value: Value) {
        self.log.push(Undo::Cell(fact, self.world.cell(self.model, fact)));
        self.world.set(self.model, fact, value);
    }

    fn put(&mut self, thing: Thing, container: Thing) {
        let (model, world) = (self.model, &*self.world);
        let holder = (world.def(thing).family == Family::Prop).then_some(Fact::holder(thing));
        let facts = world.contents(thing).chain([thing]).map(Fact::place).chain(holder);
        self.log.extend(facts.map(|fact| Undo::Cell(fact, world.cell(model, fact))));
        let taken_from = world.taken_from.get(&thing).copied();
        self.log.push(Undo::Position(thing, world.contents.position(thing), taken_from));
        if world.insides_of(model, thing).next().is_some() {
            let insides = model.set.insides.iter().flat_map(|&it| world.contents(it).chain([it]));
            let bodies =
                insides.chain([thing]).map(|it| Undo::Body(it, world.bodies.own[it.index()]));
            self.log.extend(bodies.chain([Undo::Ways(world.ways.clone())]));
        }
        self.world.put(model, thing, container);
    }

    fn set_down(&mut self, prop: Thing) {
        self.put(prop, self.world.resting_place(prop));
    }

    fn set_length(&mut self, places: [Thing; 2], metres: f64) {
        self.log.push(Undo::Ways(self.world.ways.clone()));
        self.world.ways.set_length(self.model, places, metres);
    }
}

impl core::ops::Deref for Overlay<'_> {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        self.world
    }
}

impl Drop for Overlay<'_> {
    fn drop(&mut self) {
        let world = &mut *self.world;
        while let Some(undo) = self.log.pop() {
            match undo {
                Undo::Cell(fact, cell) => {
                    world.truth.set(&world.roster, self.model.schema.field(fact.field), fact, cell)
                }
                Undo::Position(thing, position, taken_from) => {
                    world.contents.put_at(thing, position);
                    world.taken_from.remove(&thing);
                    world.taken_from.extend(taken_from.map(|place| (thing, place)));
                }
                Undo::Body(thing, body) => world.bodies.own[thing.index()] = body,
                Undo::Ways(ways) => world.ways = ways,
            }
        }
        (world.changes, world.bodies.grid) = (core::mem::take(&mut self.changes), self.grid.take());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        BodyParams, Field, FieldId, Kind, KindId, Nature, Place, Player, Point, Roster, ThingDef,
        Type, Write, mix,
    };
    use alloc::{format, string::String, sync::Arc, vec};

    const HALL: Thing = Thing(2);
    const YARD: Thing = Thing(3);
    /// The place inside the cart.
    const STRAW: Thing = Thing(4);
    const ANN: Thing = Thing(5);
    const BO: Thing = Thing(6);
    const UNSEEN: Thing = Thing(7);
    const CART: Thing = Thing(8);
    const COIN: Thing = Thing(9);
    const AGE: FieldId = FieldId(3);
    const OWES: FieldId = FieldId(4);

    /// Ann holds the coin in the hall, where Bo lies in the cart.
    fn farm() -> (Model, World) {
        use Family::{Character, Place as Room, Prop};
        let (mut model, mut roster) = (Model::default(), Roster::default());
        let kind = Kind { name: "thing".into(), parent: None, family: Family::Thing, width: 4 };
        model.schema.kinds.push(kind);
        let relation = Nature::Relation { others: alloc::vec![KindId::THING], mutual: false };
        let natures = (0..).zip(vec![Nature::Property; 4]).chain([(0, relation)]);
        model.schema.fields.extend(natures.map(|(slot, nature)| {
            let (name, words) = Default::default();
            Field { name, owner: KindId::THING, ty: Type::Number, nature, slot, words }
        }));
        let nowhere = [Family::Thing, Family::World, Room, Room, Room].map(|it| (it, Thing::NONE));
        let people = [(Character, HALL), (Character, STRAW), (Character, Thing::NONE)];
        let all = nowhere.into_iter().chain(people).chain([(Prop, HALL), (Prop, ANN)]);
        for (hash, (family, home)) in (0..).zip(all) {
            let (name, label, stance) = Default::default();
            #[rustfmt::skip]
            let def = ThingDef {
                name, label, hash, declared_as: hash, kind: KindId::THING, family,
                row: 0, part: 0, pronouns: 0, in_crowd: false, is_label_given: false, are_pronouns_given: false, home, stance,
            };
            roster.add(&model.schema, &format!("{hash}"), def, true);
        }
        for (x, carrier) in [(0.0, Thing::NONE), (9.0, Thing::NONE), (0.0, CART)] {
            let (centre, size) = (Point::new(x, 0.0, 0.0), Point::new(4.0, 4.0, 3.0));
            let (outdoors, hash, ways, within_reach) = Default::default();
            model.set.places.push(Place {
                centre,
                size,
                outdoors,
                hash,
                carrier,
                ways,
                within_reach,
            });
        }
        model.set.join([HALL, YARD], None, false, Thing::NONE);
        model.set.join([STRAW; 2], None, false, Thing::NONE);
        model.set.insides.push(STRAW);
        model.set.survey();
        model.body_params.push(BodyParams { sight: Some(3.0), ..BodyParams::default() });
        model.players.push(Player { thing: UNSEEN, embodied: false, may: Vec::new() });
        let world = World::new(&model, Arc::new(roster));
        (model, world)
    }

    /// All that a write can change, and the order of every list.
    fn describe(model: &Model, world: &World) -> String {
        let things = world.roster().things().skip(1).map(|it| {
            let row = [0, 1, 3].map(|id| world.cell(model, Fact::property(FieldId(id), it)));
            let owed =
                world.truth(model, Fact { field: OWES, of: ANN, to: crate::Others::one(it) });
            let contents = (Vec::from_iter(world.contents(it)), world.count_in(it));
            (row, owed, contents, world.resting_place(it), world.bodies.own[it.index()])
        });
        format!("{:?}", (Vec::from_iter(things), &world.ways, &world.bodies.grid, &world.changes))
    }

    fn place(thing: Thing, place: Thing) -> Write {
        Write::Set(Fact::place(thing), Value::from_thing(place))
    }

    fn hand(prop: Thing, holder: Thing) -> Write {
        Write::Set(Fact::holder(prop), Value::from_thing(holder))
    }

    fn random_write(roll: u64) -> Write {
        let pick = |salt, all: &[Thing]| all[(mix(roll, salt) % all.len() as u64) as usize];
        let number = (roll / 8 % 3) as f64;
        match roll % 8 {
            0..3 => {
                place(pick(1, &[ANN, BO, CART, COIN]), pick(2, &[HALL, YARD, STRAW, Thing::NONE]))
            }
            3..5 => hand(pick(1, &[CART, COIN]), pick(2, &[ANN, BO, UNSEEN, Thing::NONE])),
            5 => Write::Add(Fact::property(AGE, pick(1, &[ANN, BO])), number),
            6 => Write::Set(
                Fact { field: OWES, of: ANN, to: crate::Others::one(BO) },
                Value::from_number(number),
            ),
            _ => Write::Length([HALL, YARD], 5.0 + number),
        }
    }

    #[test]
    fn each_overlay_in_a_nest_leaves_the_world_as_it_found_it() {
        fn descend(model: &Model, outer: &mut Overlay, depth: u64, roll: u64) {
            let before = describe(model, outer);
            let mut inner = outer.nest();
            (0..6).for_each(|nth| inner.apply_write(random_write(mix(roll, nth))));
            assert_ne!(describe(model, &inner), before);
            if depth > 0 {
                descend(model, &mut inner, depth - 1, mix(roll, 9));
            }
            drop(inner);
            assert_eq!(describe(model, outer), before);
        }
        let (model, mut world) = farm();
        world.changes.push(Change::Presence);
        let before = describe(&model, &world);
        (0..100).for_each(|roll| descend(&model, &mut Overlay::new(&model, &mut world), 2, roll));
        assert_eq!(describe(&model, &world), before);
    }

    #[test]
    fn a_prop_goes_with_its_holder_and_a_change_of_holder_comes_last() {
        let (model, mut world) = farm();
        let mut world = Overlay::new(&model, &mut world);
        let mut coin_after = |writes: &mut [Write]| {
            world.apply_writes(writes);
            [world.place_of(COIN), world.holder_of(COIN)]
        };
        assert_eq!(coin_after(&mut [place(ANN, YARD)]), [YARD, ANN]);
        assert_eq!(coin_after(&mut [place(COIN, YARD)]), [YARD, Thing::NONE]);
        assert_eq!(coin_after(&mut [hand(COIN, BO), place(COIN, Thing::NONE)]), [STRAW, BO]);
        assert_eq!(
            coin_after(&mut [hand(COIN, Thing::NONE), place(BO, HALL)]),
            [HALL, Thing::NONE]
        );
        assert_eq!(coin_after(&mut [hand(COIN, UNSEEN)]), [Thing::NONE, UNSEEN]);
        assert_eq!(coin_after(&mut [hand(COIN, Thing::NONE)]), [HALL, Thing::NONE]);
    }

    #[test]
    fn a_write_that_changes_nothing_is_no_news() {
        let (model, mut world) = farm();
        let mut world = Overlay::new(&model, &mut world);
        world.apply_writes(&mut [
            place(ANN, HALL),
            hand(COIN, ANN),
            place(HALL, YARD),
            place(UNSEEN, HALL),
        ]);
        assert!(world.changes.is_empty(), "{:?}", world.changes);
    }
}
