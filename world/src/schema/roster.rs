//! Who and what there is.

use crate::{Family, KindId, Map, Point, Schema, Thing, hash_text, mix};
use alloc::{boxed::Box, collections::BTreeSet, sync::Arc, vec::Vec};
use hashbrown::HashTable;
use serde::{Deserialize, Serialize};

/// How a character moves and senses.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BodyParams {
    /// Metres a second.
    pub speed: f64,
    /// How far they see, if not to the walls.
    pub sight: Option<f64>,
    /// The cosine of half their field of view, if it is not all round.
    pub view: Option<f64>,
    /// How far they hear. Without it, they hear their own place.
    pub hearing: Option<f64>,
}

impl BodyParams {
    /// Whether their sight is limited in range or in angle.
    pub fn has_narrow_sight(&self) -> bool {
        self.sight.is_some() || self.view.is_some()
    }
}

impl Default for BodyParams {
    fn default() -> Self {
        Self { speed: 1.4, sight: None, view: None, hearing: None }
    }
}

/// What is fixed about one thing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ThingDef {
    /// Its name, as written.
    pub name: Box<str>,
    /// What the screenplay calls it.
    pub label: Box<str>,
    /// The hash of its folded name. Dice are keyed by this, never by index.
    pub hash: u64,
    /// The hash of the name that it was declared by, which a crowd shares, and so does whatever is spawned like it.
    /// Its label is worded under that.
    pub declared_as: u64,
    /// Its kind.
    pub kind: KindId,
    /// The built-in kind that its kind descends from.
    pub family: Family,
    /// Where its cells begin.
    pub row: u32,
    /// The element that declared it, which a whole crowd shares: see [`Model::body_params`](crate::Model).
    pub part: u32,
    /// An index into the model's pronouns.
    pub pronouns: u32,
    /// The game has given it its label, which is then the same in every language.
    pub is_label_given: bool,
    /// The game has given it its pronouns.
    pub are_pronouns_given: bool,
    /// Whether it was declared as one of a crowd.
    pub in_crowd: bool,
    /// The place that it opens in, or the character who holds it, who comes earlier in the roster.
    pub home: Thing,
    /// How it stands at home, if the writer has said. Few things have one, so it is kept aside.
    pub stance: Option<Arc<Stance>>,
}

/// How a thing stands at home, as far as the writer has said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    /// Where it stands.
    pub spot: Option<Point>,
    /// The direction that it faces in.
    pub facing: Option<Point>,
}

impl ThingDef {
    /// How it stands at home, as far as the writer has said.
    pub fn stance(&self) -> Stance {
        self.stance.as_deref().copied().unwrap_or_default()
    }

    /// Sets how it stands at home.
    pub fn set_stance(&mut self, stance: Stance) {
        self.stance = (stance != Stance::default()).then(|| Arc::new(stance));
    }
}

/// Every thing in a story, by index, by name and by kind. Stories share one until one of them gains a thing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Roster {
    things: Vec<ThingDef>,
    /// Most names are folded already, and so need no second copy as a key.
    #[serde(skip)]
    by_name: HashTable<Thing>,
    by_key: Map<Box<str>, Thing>,
    members: Vec<Vec<Thing>>,
    cells: u32,
    /// The things that have been forgotten, by kind. Each keeps its definition, for wording, until its index is used again.
    vacant: BTreeSet<(KindId, Thing)>,
    edition: u64,
}

fn spread(name: &str) -> u64 {
    mix(hash_text(name), 0)
}

impl Serialize for Roster {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, to)
    }
}

/// Only a scenario's own roster is packed, in which every thing has its name.
impl<'de> Deserialize<'de> for Roster {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut roster = Self::deserialize(from)?;
        let keyed = BTreeSet::from_iter(roster.by_key.values().copied());
        roster.by_name = HashTable::with_capacity(roster.things.len());
        let things = (0..roster.things.len()).map(Thing::at);
        things.filter(|it| !keyed.contains(it)).for_each(|it| roster.file_by_name(it));
        Ok(roster)
    }
}

impl Roster {
    /// Adds a thing under its folded name. One that is not `counted` is never picked or counted.
    pub fn add(&mut self, schema: &Schema, key: &str, mut def: ThingDef, counted: bool) -> Thing {
        let thing = Thing::at(self.things.len());
        def.row = self.cells;
        self.cells += schema.kind(def.kind).width;
        self.members.resize(schema.kinds.len(), Vec::new());
        self.things.push(def);
        self.enrol(schema, key, thing, counted);
        thing
    }

    /// Adds a thing at the first index that a forgotten one of its kind has left, if there is one.
    pub(crate) fn fill_vacancy(
        &mut self,
        schema: &Schema,
        key: &str,
        def: &ThingDef,
    ) -> Option<Thing> {
        let thing = self.vacancy(def.kind)?;
        self.vacant.remove(&(def.kind, thing));
        self.things[thing.index()] = ThingDef { row: self.get(thing).row, ..def.clone() };
        self.enrol(schema, key, thing, true);
        Some(thing)
    }

    /// Gives a thing a label, pronouns or both, in place of those that it had.
    pub(crate) fn relabel(&mut self, thing: Thing, label: Option<&str>, pronouns: Option<u32>) {
        let def = &mut self.things[thing.index()];
        if let Some(label) = label {
            (def.label, def.is_label_given) = (label.into(), true);
        }
        if let Some(pronouns) = pronouns {
            (def.pronouns, def.are_pronouns_given) = (pronouns, true);
        }
    }

    /// The index that the next thing of a kind would take over from a forgotten one.
    pub fn vacancy(&self, kind: KindId) -> Option<Thing> {
        self.vacant.range((kind, Thing::NONE)..).next().filter(|it| it.0 == kind).map(|it| it.1)
    }

    fn enrol(&mut self, schema: &Schema, key: &str, thing: Thing, counted: bool) {
        self.edition += 1;
        for kind in schema.lineage(self.get(thing).kind).filter(|_| counted) {
            let members = &mut self.members[kind.index()];
            members.insert(members.partition_point(|&it| it < thing), thing);
        }
        if &*self.get(thing).name == key {
            self.file_by_name(thing);
        } else {
            self.by_key.insert(key.into(), thing);
        }
    }

    fn file_by_name(&mut self, thing: Thing) {
        let name = |thing: &Thing| &*self.things[thing.index()].name;
        let (key, rehash) = (name(&thing), |it: &Thing| spread(name(it)));
        self.by_name.entry(spread(key), |it| name(it) == key, rehash).insert(thing);
    }

    /// Has a thing's folded name stand for it no longer.
    pub(crate) fn unname(&mut self, key: &str, thing: Thing) {
        match self.by_name.find_entry(spread(key), |&it| it == thing) {
            Ok(entry) => drop(entry.remove()),
            Err(_) => drop(self.by_key.remove(key)),
        }
    }

    /// Has a thing that has no name be of no kind either, and leaves its index for another.
    pub(crate) fn vacate(&mut self, schema: &Schema, thing: Thing) {
        self.edition += 1;
        for kind in schema.lineage(self.get(thing).kind) {
            let members = &mut self.members[kind.index()];
            members.binary_search(&thing).into_iter().for_each(|at| _ = members.remove(at));
        }
        self.vacant.insert((self.get(thing).kind, thing));
    }

    /// Whether an index is that of a thing which has been forgotten, and has not been used again.
    #[inline]
    pub fn is_forgotten(&self, thing: Thing) -> bool {
        !self.vacant.is_empty() && self.vacant.contains(&(self.get(thing).kind, thing))
    }

    /// A number that changes whenever a thing is added or forgotten. It is for caches, and a save does not keep it.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    /// What is fixed about a thing.
    #[inline]
    pub fn get(&self, thing: Thing) -> &ThingDef {
        &self.things[thing.index()]
    }

    /// The thing with this folded name.
    pub fn find(&self, key: &str) -> Option<Thing> {
        let by_name = self.by_name.find(spread(key), |&it| *self.get(it).name == *key);
        by_name.or_else(|| self.by_key.get(key)).copied()
    }

    /// Everything of `kind` or of a kind under it, in play or not.
    #[inline]
    pub fn members(&self, kind: KindId) -> &[Thing] {
        &self.members[kind.index()]
    }

    /// Every index, beginning with [`Thing::NONE`]. Those of [forgotten](Self::is_forgotten) things are among them.
    pub fn things(&self) -> impl ExactSizeIterator<Item = Thing> + use<> {
        (0..self.things.len()).map(Thing::at)
    }

    /// Gives back the room that was kept for more things.
    pub fn shrink_to_fit(&mut self) {
        self.things.shrink_to_fit();
        self.members.iter_mut().for_each(Vec::shrink_to_fit);
    }

    /// How many cells the rows of all its things take.
    pub fn cells(&self) -> usize {
        self.cells as usize
    }
}
