//! Things, filed by the properties and relations that tie one role to another.

use crate::{
    DirectorView,
    spec::{Lead, Level, RoleSearch},
};
use alloc::{borrow::Cow, vec, vec::Vec};
use greenroom_world::{Bindings, Change, Eval, Fact, FieldId, KindId, Map, Thing, Value};

/// The field, the value or the other of the pair, and whether those who are filed come first in the fact.
type Key = (FieldId, u64, bool);

/// Who has each value of a field, and who is in a relation with each thing. It is worked out from the world, and decides nothing.
#[derive(Clone, Default)]
pub(super) struct Index {
    is_built: bool,
    /// Each is sorted.
    rows: Map<Key, Vec<Thing>>,
    /// The value that each property is filed under.
    values: Map<Fact, Value>,
}

/// Puts a thing in a sorted list, or takes it out.
pub(super) fn enrol(list: &mut Vec<Thing>, thing: Thing, is_in: bool) {
    match (list.binary_search(&thing), is_in) {
        (Err(at), true) => list.insert(at, thing),
        (Ok(at), false) => drop(list.remove(at)),
        _ => {}
    }
}

impl Index {
    /// Sees that it is up to date. This must come before it is asked anything.
    pub(super) fn open(&mut self, view: DirectorView) {
        if core::mem::replace(&mut self.is_built, true) {
            return;
        }
        let (filed, schema) = (&view.spec.joins.filed, &view.model.schema);
        let (relations, properties): (Vec<FieldId>, Vec<_>) =
            filed.iter().partition(|&&it| schema.field(it).is_relation());
        for field in properties {
            let owners = view.world.roster().members(schema.field(field).owner);
            owners.iter().for_each(|&it| self.file(view, Fact::property(field, it)));
        }
        if !relations.is_empty() {
            let facts = view.world.relations().filter(|it| relations.contains(&it.field));
            facts.for_each(|fact| self.file(view, fact));
        }
    }

    /// Keeps up with some changes.
    pub(super) fn follow(&mut self, view: DirectorView, changes: &[Change]) {
        for change in changes {
            match *change {
                _ if !self.is_built => return,
                Change::Fact(fact) if view.spec.joins.filed.contains(&fact.field) => {
                    self.file(view, fact)
                }
                // A thing that is spawned or forgotten gains or loses its facts without a word.
                Change::Presence => *self = Self::default(),
                _ => {}
            }
        }
    }

    fn file(&mut self, view: DirectorView, fact @ Fact { field, of, to }: Fact) {
        let (value, is_mutual) = (view.read(fact), view.model.schema.field(field).is_mutual());
        if let Some(to) = to.things().next() {
            let key = |thing| Value::from_thing(thing).bits();
            for (other, thing, is_first) in [(to, of, true), (of, to, false)] {
                self.put((field, key(other), is_first || is_mutual), thing, value.flag());
            }
        } else if view.is_member(of, KindId::THING) {
            if let Some(old) = self.values.insert(fact, value) {
                self.put((field, old.bits(), true), of, false);
            }
            self.put((field, value.bits(), true), of, value.flag());
        }
    }

    fn put(&mut self, key: Key, thing: Thing, is_in: bool) {
        if is_in {
            enrol(self.rows.entry(key).or_default(), thing, true);
        } else if let Some(row) = self.rows.get_mut(&key) {
            enrol(row, thing, false);
            if row.is_empty() {
                self.rows.remove(&key);
            }
        }
    }

    fn row(&self, key: Key) -> &[Thing] {
        self.rows.get(&key).map_or(&[], |row| row)
    }

    /// All that is in a place, in hand or not.
    pub(super) fn within(&self, place: Thing) -> &[Thing] {
        self.row((FieldId::PLACE, Value::from_thing(place).bits(), true))
    }

    /// The shortest list that has everyone who could fill a role, given those before it. It may have others, of any kind.
    ///
    /// `everyone` is such a list, and is the answer if no lead gives a shorter one.
    pub(super) fn candidates<'a>(
        &'a self,
        (search, level): (&RoleSearch, &Level),
        truth: &mut Eval,
        cast: &Bindings,
        everyone: &'a [Thing],
    ) -> Cow<'a, [Thing]> {
        let mut shortest = everyone;
        for lead in &level.leads {
            match *lead {
                Lead::Is(key) => return vec![search.value(key, truth, cast).thing()].into(),
                Lead::Filed { field, key, is_first } => {
                    let (key, of_field) =
                        (search.value(key, truth, cast), truth.model.schema.field(field));
                    let row = self.row((field, key.bits(), is_first || of_field.is_mutual()));
                    // Those in whom a property is unset are not filed.
                    if (key.flag() || of_field.is_relation()) && row.len() < shortest.len() {
                        shortest = row;
                    }
                }
            }
        }
        shortest.into()
    }
}
