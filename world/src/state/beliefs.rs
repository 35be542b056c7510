//! What each character takes to be true: the opening state, but for what they have learnt since.

use crate::{Cell, Change, Fact, FieldId, Model, Thing, Value, Viewpoint, World};
use alloc::vec::Vec;

/// One character's differences from the opening, sorted by fact.
#[derive(Clone, Debug, Default)]
pub(crate) struct Beliefs(pub(crate) Vec<(Fact, Cell)>);

impl Beliefs {
    #[inline]
    fn find(&self, fact: Fact) -> Result<usize, usize> {
        self.0.binary_search_by_key(&fact, |(fact, _)| *fact)
    }
}

impl World {
    /// Whether `who` cannot be wrong about `fact`: it is about them, or what they hold, or which scene it is.
    #[inline]
    pub fn is_own(&self, model: &Model, who: Thing, fact: Fact) -> bool {
        fact.of == who
            || (fact.to == who && model.schema.field(fact.field).is_mutual())
            || (fact.field <= FieldId::HOLDER && self.contents.container(fact.of) == who)
            || (fact.of == Thing::WORLD && model.calendar.field == Some(fact.field))
    }

    #[inline]
    pub fn believed_cell(&self, model: &Model, who: Thing, fact: Fact) -> Cell {
        if self.is_own(model, who, fact) {
            return self.cell(model, fact);
        }
        let beliefs = &self.beliefs[Viewpoint::of(who).index()];
        match beliefs.find(fact) {
            Ok(at) => beliefs.0[at].1,
            Err(_) => self.opening_cell(model, fact),
        }
    }

    /// What `who` believes, which may be [`Value::UNKNOWN`].
    #[inline]
    pub fn belief(&self, model: &Model, who: Thing, fact: Fact) -> Value {
        model.schema.field(fact.field).value_at(self.believed_cell(model, who, fact), self.now)
    }

    /// Where `who` would look for `thing`, or none if they have no idea.
    #[inline]
    pub fn believed_place(&self, model: &Model, who: Thing, thing: Thing) -> Thing {
        self.belief(model, who, Fact::place(thing)).or_unset().thing()
    }

    #[inline]
    pub fn opening_cell(&self, model: &Model, fact: Fact) -> Cell {
        match &self.opening {
            None => self.cell(model, fact),
            Some(opening) if fact.of.max(fact.to).index() >= opening.things => {
                Value::UNKNOWN.into()
            }
            Some(opening) => opening.facts.get(&self.roster, model.schema.field(fact.field), fact),
        }
    }

    pub fn believe(&mut self, model: &Model, who: Thing, fact: Fact, cell: Cell) {
        // Before the opening is fixed there is nothing to be the same as.
        let as_at_opening = self.is_open() && self.opening_cell(model, fact) == cell;
        let beliefs = &mut self.beliefs[Viewpoint::of(who).index()];
        match beliefs.find(fact) {
            Ok(at) if beliefs.0[at].1 == cell => return,
            Err(_) if as_at_opening => return,
            Ok(at) if as_at_opening => drop(beliefs.0.remove(at)),
            Ok(at) => beliefs.0[at].1 = cell,
            Err(at) => {
                crate::make_room(&mut beliefs.0, 2);
                beliefs.0.insert(at, (fact, cell))
            }
        }
        self.changes.push(Change::Belief(who, fact));
    }

    /// Brings one belief into line with the truth.
    #[inline]
    pub fn learn(&mut self, model: &Model, who: Thing, fact: Fact) {
        if fact.of != who {
            self.believe(model, who, fact, self.cell(model, fact));
        }
    }

    /// Each fact of a field that is or has been set: one for each thing that has a property, and of a relation, those set now or at the opening.
    pub fn facts_of(&self, model: &Model, field: FieldId) -> impl Iterator<Item = Fact> {
        let is_relation =
            matches!(model.schema.field(field).nature, crate::Nature::Relation { .. });
        let has = move |it: &Thing| {
            !is_relation && model.schema.is_a(self.def(*it).kind, model.schema.field(field).owner)
        };
        let properties =
            self.roster.things().skip(1).filter(has).map(move |of| Fact::property(field, of));
        let opened = self.opening.iter().flat_map(|it| it.facts.pairs());
        let pairs = self.relations().chain(opened).filter(|it| it.field == field);
        properties.chain(alloc::collections::BTreeSet::from_iter(pairs))
    }

    /// Each fact of what is in play that `who` has otherwise than it is, whether or not they keep track of it.
    pub fn misconceptions(&self, model: &Model, who: Thing) -> impl Iterator<Item = Fact> {
        let fields = || (0..model.schema.fields.len()).map(FieldId::at);
        let is_relation = |field: FieldId| {
            matches!(model.schema.field(field).nature, crate::Nature::Relation { .. })
        };
        let properties = self.roster.things().skip(1).flat_map(move |of| {
            let has = move |it: &FieldId| {
                !is_relation(*it)
                    && model.schema.is_a(self.def(of).kind, model.schema.field(*it).owner)
            };
            fields().filter(has).map(move |field| Fact::property(field, of))
        });
        let learnt = self.beliefs[who.index()]
            .0
            .iter()
            .map(|(fact, _)| *fact)
            .filter(|it| is_relation(it.field));
        let opened = self.opening.iter().flat_map(|it| it.facts.pairs());
        let pairs =
            alloc::collections::BTreeSet::from_iter(self.relations().chain(opened).chain(learnt));
        let is_wrong = move |&fact: &Fact| {
            self.in_play(fact.of) && self.belief(model, who, fact) != self.truth(model, fact)
        };
        properties.chain(pairs).filter(is_wrong)
    }

    /// Whatever `who` might think is in `place`, and perhaps more besides.
    pub fn expected_in(&self, who: Thing, place: Thing) -> impl Iterator<Item = Thing> {
        let learnt =
            self.beliefs[who.index()].0.iter().take_while(|(fact, _)| fact.field == FieldId::PLACE);
        let learnt = learnt.filter(move |(_, cell)| cell.value == Value::from_thing(place));
        let opened = self.opening.iter().flat_map(move |opening| {
            let with_load = |thing| core::iter::once(thing).chain(opening.contents.of(thing));
            opening.contents.of(place).flat_map(with_load)
        });
        learnt.map(|(fact, _)| fact.of).chain(opened)
    }
}
