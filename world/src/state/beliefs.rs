//! What each character takes to be true: the opening state, but for what they have learnt since.

use super::{contents::Contents, facts::Facts};
use crate::{Cell, Change, Fact, FieldId, Model, Preconceptions, Thing, Value, Viewpoint, World};
use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};

/// The state that everyone starts out believing.
#[derive(Debug)]
pub(crate) struct Opening {
    pub(crate) facts: Facts,
    pub(crate) contents: Contents,
    /// Nobody starts out knowing of a thing from here on.
    pub(crate) things: usize,
}

/// What each character believes, kept as the opening and each viewpoint's differences from it.
#[derive(Clone, Debug, Default)]
pub struct Beliefs {
    /// None while the opening state is still being set.
    pub(crate) opening: Option<Arc<Opening>>,
    /// What numbers of them open with that is not so. A later one overrules an earlier.
    pub(crate) preconceptions: Arc<Vec<Preconceptions>>,
    /// By viewpoint, each sorted by fact.
    learnt: Vec<Vec<(Fact, Cell)>>,
}

impl Beliefs {
    pub(crate) fn grow(&mut self, things: usize) {
        self.learnt.resize(things, Vec::new());
    }

    /// Where a viewpoint differs from what it opened with, sorted by fact.
    #[inline]
    pub(crate) fn learnt(&self, viewpoint: Viewpoint) -> &[(Fact, Cell)] {
        &self.learnt[viewpoint.index()]
    }

    pub(crate) fn forget_all(&mut self, viewpoint: Viewpoint) {
        self.learnt[viewpoint.index()] = Vec::new();
    }

    /// What `who` opens with of a fact, if that is a preconception.
    #[inline]
    fn preconceived(&self, who: Thing, fact: Fact) -> Option<Cell> {
        self.preconceptions.iter().rev().find_map(|it| it.get(who, fact))
    }

    fn preconceptions_of(&self, who: Thing) -> impl Iterator<Item = &Preconceptions> {
        self.preconceptions.iter().filter(move |it| it.is_held_by(who))
    }

    #[inline]
    fn get(&self, viewpoint: Viewpoint, fact: Fact) -> Option<Cell> {
        let learnt = self.learnt(viewpoint);
        learnt.binary_search_by_key(&fact, |(fact, _)| *fact).ok().map(|at| learnt[at].1)
    }

    /// True if that changed anything. What is `as_at_opening` takes no room.
    #[inline]
    fn set(&mut self, viewpoint: Viewpoint, fact: Fact, cell: Cell, as_at_opening: bool) -> bool {
        let learnt = &mut self.learnt[viewpoint.index()];
        match learnt.binary_search_by_key(&fact, |(fact, _)| *fact) {
            Ok(at) if learnt[at].1 == cell => return false,
            Err(_) if as_at_opening => return false,
            Ok(at) if as_at_opening => drop(learnt.remove(at)),
            Ok(at) => learnt[at].1 = cell,
            Err(at) => {
                crate::make_room(learnt, 2);
                learnt.insert(at, (fact, cell))
            }
        }
        true
    }

    /// Every value that anyone believes a fact to have, in no particular order.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        let given = self.preconceptions.iter().flat_map(|it| &it.cells);
        let cells = self.learnt.iter().flatten().chain(given).map(|(_, cell)| cell.value);
        cells.chain(self.opening.iter().flat_map(|it| it.facts.values()))
    }

    /// The relations that were set at the opening.
    fn opening_pairs(&self) -> impl Iterator<Item = Fact> {
        self.opening.iter().flat_map(|it| it.facts.pairs())
    }

    /// Lists of the beliefs that `who` has been given of where things are, who holds them, and which doors are closed.
    pub fn of_whereabouts(&self, who: Thing) -> impl Iterator<Item = &[(Fact, Cell)]> {
        let lists = self
            .preconceptions_of(who)
            .map(|it| &it.cells[..])
            .chain([self.learnt(Viewpoint::of(who))]);
        lists.map(|list| &list[..list.partition_point(|(fact, _)| fact.field <= FieldId::CLOSED)])
    }

    /// Whatever a viewpoint might have in `place`, and perhaps more besides.
    pub fn expected_in(&self, viewpoint: Viewpoint, place: Thing) -> impl Iterator<Item = Thing> {
        let learnt =
            self.learnt(viewpoint).iter().take_while(|(fact, _)| fact.field == FieldId::PLACE);
        let learnt = learnt.filter(move |(_, cell)| cell.value == Value::from_thing(place));
        let opened = self.opening.iter().flat_map(move |opening| {
            let with_load = |thing| core::iter::once(thing).chain(opening.contents.of(thing));
            opening.contents.of(place).flat_map(with_load)
        });
        let preconceived =
            self.preconceptions_of(viewpoint.believer()).flat_map(move |it| it.placed_in(place));
        learnt.map(|(fact, _)| fact.of).chain(opened).chain(preconceived)
    }
}

impl World {
    /// Whether `who` cannot be wrong about `fact`: it is about them, or what they hold, or which scene it is.
    #[inline]
    pub fn is_own(&self, model: &Model, who: Thing, fact: Fact) -> bool {
        fact.of == who
            || (fact.to.first() == who && model.schema.field(fact.field).is_mutual())
            || (fact.field <= FieldId::HOLDER && self.contents.container(fact.of) == who)
            || (fact.of == Thing::WORLD && model.calendar.field == Some(fact.field))
    }

    /// A fact as `who` last learnt it, before any fading.
    #[inline]
    pub fn believed_cell(&self, model: &Model, who: Thing, fact: Fact) -> Cell {
        if self.is_own(model, who, fact) {
            return self.cell(model, fact);
        }
        self.beliefs
            .get(Viewpoint::of(who), fact)
            .unwrap_or_else(|| self.first_cell(model, who, fact))
    }

    /// A fact as `who` had it at the opening.
    #[inline]
    fn first_cell(&self, model: &Model, who: Thing, fact: Fact) -> Cell {
        self.beliefs.preconceived(who, fact).unwrap_or_else(|| self.opening_cell(model, fact))
    }

    /// Has a number of characters open with the same beliefs, in place of any that they were given before.
    pub fn preconceive(&mut self, shared: Preconceptions) {
        for &who in &shared.holders {
            self.beliefs.learnt[who.index()].retain(|&(fact, _)| shared.get(who, fact).is_none());
        }
        Arc::make_mut(&mut self.beliefs.preconceptions).push(shared);
    }

    /// Drops every belief of these things, which are in order, and has nobody know what was believed to be one of them.
    pub(super) fn forget_beliefs(&mut self, model: &Model, things: &[Thing]) {
        let is_gone = |thing: Thing| thing >= things[0] && things.contains(&thing);
        let mut unknown = Vec::new();
        for (who, learnt) in self.roster.things().zip(&mut self.beliefs.learnt) {
            learnt.retain(|&(fact, cell)| {
                let is_kept = !fact.things().any(is_gone);
                if is_kept
                    && is_gone(cell.value.thing())
                    && model.schema.field(fact.field).holds_a_thing()
                {
                    unknown.push((who, fact));
                }
                is_kept
            });
        }
        unknown
            .into_iter()
            .for_each(|(who, fact)| self.believe(model, who, fact, Value::UNKNOWN.into()));
        things.iter().for_each(|&who| self.beliefs.forget_all(Viewpoint::of(who)));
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

    /// A fact as it was at the opening. It is unknown if it is of a thing that came later.
    #[inline]
    pub fn opening_cell(&self, model: &Model, fact: Fact) -> Cell {
        match &self.beliefs.opening {
            None => self.cell(model, fact),
            Some(opening) if fact.latest() >= opening.things => Value::UNKNOWN.into(),
            Some(opening) => opening.facts.get(&self.roster, model.schema.field(fact.field), fact),
        }
    }

    /// Has `who` believe that a fact has this cell, and notes the change if it is one.
    pub fn believe(&mut self, model: &Model, who: Thing, fact: Fact, cell: Cell) {
        // Before the opening is fixed there is nothing to be the same as.
        let as_at_opening = self.is_open() && self.first_cell(model, who, fact) == cell;
        if self.beliefs.set(Viewpoint::of(who), fact, cell, as_at_opening) {
            self.changes.push(Change::Belief(Viewpoint::of(who), fact));
        }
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
        let has = move |it: &Thing| {
            !self.roster.is_forgotten(*it) && model.schema.has_property(self.def(*it).kind, field)
        };
        let properties =
            self.roster.things().skip(1).filter(has).map(move |of| Fact::property(field, of));
        let pairs =
            self.relations().chain(self.beliefs.opening_pairs()).filter(|it| it.field == field);
        properties.chain(BTreeSet::from_iter(pairs))
    }

    /// Each fact of what is in play that `who` has otherwise than it is, whether or not they keep track of it.
    pub fn misconceptions(&self, model: &Model, who: Thing) -> impl Iterator<Item = Fact> {
        let fields = || (0..model.schema.fields.len()).map(FieldId::at);
        let properties = self.roster.things().skip(1).flat_map(move |of| {
            let has = move |it: &FieldId| model.schema.has_property(self.def(of).kind, *it);
            fields().filter(has).map(move |field| Fact::property(field, of))
        });
        let preconceived = self.beliefs.preconceptions_of(who).flat_map(|it| &it.cells);
        let learnt = self
            .beliefs
            .learnt(Viewpoint::of(who))
            .iter()
            .chain(preconceived)
            .map(|(fact, _)| *fact);
        let learnt = learnt.filter(|fact| model.schema.field(fact.field).is_relation());
        let pairs =
            BTreeSet::from_iter(self.relations().chain(self.beliefs.opening_pairs()).chain(learnt));
        let is_wrong = move |&fact: &Fact| {
            !model.schema.field(fact.field).is_bookkeeping()
                && self.in_play(fact.of)
                && self.belief(model, who, fact) != self.truth(model, fact)
        };
        properties.chain(pairs).filter(is_wrong)
    }
}
