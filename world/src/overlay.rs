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
