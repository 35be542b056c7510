//! Things that leave the story for good, and those that take over their indices.

use crate::{Body, Change, Fact, FieldId, Model, Point, Thing, ThingDef, Value, World};
use alloc::{sync::Arc, vec::Vec};

impl World {
    /// Frees a thing's name, which is `key` when folded, for another thing.
    pub fn unname(&mut self, key: &str, thing: Thing) {
        Arc::make_mut(&mut self.roster).unname(key, thing);
    }

    /// Leaves no fact, belief or record that names these things, and frees their indices.
    ///
    /// They must be in order, [unnamed](Self::unname), out of play and empty-handed. Each keeps its
    /// definition and its own properties until its index is used again, so that this tick can still be put into words.
    pub fn forget(&mut self, model: &Model, things: &[Thing]) {
        let Some(&first) = things.first() else { return };
        let is_gone = |thing: Thing| thing >= first && things.contains(&thing);
        things.iter().for_each(|&it| Arc::make_mut(&mut self.roster).vacate(&model.schema, it));
        let holds_one = |field: FieldId, value: Value| {
            is_gone(value.thing()) && model.schema.field(field).holds_a_thing()
        };
        let pairs = self
            .truth
            .set_pairs()
            .filter(|&(fact, value)| fact.things().any(is_gone) || holds_one(fact.field, value));
        let mut unset = Vec::from_iter(pairs.map(|(fact, _)| fact));
        for (id, field) in (0..).map(FieldId).zip(&model.schema.fields) {
            if id > FieldId::HOLDER && field.holds_a_thing() && !field.is_relation() {
                // These two are members of no kind.
                let has_it =
                    |it: &Thing| it.is_some() && model.schema.has_property(self.def(*it).kind, id);
                let others = [Thing::WORLD, self.unseen].into_iter().filter(has_it);
                let owners = self.roster.members(field.owner).iter().copied().chain(others);
                let owners = owners
                    .filter(|&of| is_gone(self.truth.slot(&self.roster, of, field.slot).thing()));
                unset.extend(owners.map(|of| Fact::property(id, of)));
            }
        }
        unset.sort_unstable();
        unset.into_iter().for_each(|fact| self.set(model, fact, Value::UNSET));
        self.forget_beliefs(model, things);
        things.iter().for_each(|&it| self.engine.forget(it));
        let records = Arc::make_mut(&mut self.records);
        records.acts.forget(things);
        records.meetings.retain(|it| !it.cast.has_any(things));
        self.changes.push(Change::Presence);
    }

    /// Adds a thing as [`Self::add_thing`] does, but at an index that a forgotten one has left. None if there is no such index.
    pub fn fill_vacancy(&mut self, model: &Model, key: &str, def: &ThingDef) -> Option<Thing> {
        self.roster.vacancy(def.kind)?;
        let thing = Arc::make_mut(&mut self.roster).fill_vacancy(&model.schema, key, def)?;
        self.truth.clear_row(&self.roster, thing, model.schema.kind(def.kind).width);
        self.bodies.own[thing.index()] = Body::standing(Point::default());
        self.rest_moods(model, thing.index()..thing.index() + 1);
        Some(thing)
    }

    /// Adds an index that is vacant already, as a save has one for each forgotten thing that was like this.
    pub fn add_vacancy(&mut self, model: &Model, like: Thing) -> Thing {
        // No name is empty.
        let thing = self.add_thing(model, "", self.def(like).clone());
        self.unname("", thing);
        Arc::make_mut(&mut self.roster).vacate(&model.schema, thing);
        thing
    }
}
