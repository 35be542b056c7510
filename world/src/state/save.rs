//! The world in a save: the opening, the truth, beliefs and bodies, all by name.

mod engine;
mod facts;
mod knowledge;
mod preconceptions;

use crate::{
    Bodies, Body, Cell, Fact, Family, Field, FieldId, HashSet, KindId, Loader, Model, Mood, Nature,
    Point, Saver, Spot, Thing, Tick, Value, Viewpoint, WayId, Ways, World,
    form::{Form, Needed, Plain, Saved},
    save::names::Found,
    state::{beliefs::Opening, facts::Facts, records::Records},
};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use facts::{FactPacker, Names, SavedFact};
use preconceptions::SavedPreconceptions;
use serde::{Deserialize, Serialize};

/// A [`Body`] in a save.
#[derive(Serialize, Deserialize)]
pub struct SavedBody {
    /// Each is x, y, z and the depth into the way.
    from: [f64; 4],
    to: [f64; 4],
    ticks: [Tick; 2],
    way: Option<Saved<WayId>>,
    facing: [f64; 2],
}

#[derive(Serialize, Deserialize)]
struct SavedThing {
    name: String,
    /// The next three, packed. [`SavedWorld::unpack`] fills them from this, and older saves have only them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    facts: Option<(Option<String>, String, String)>,
    /// Every property, and each relation that was set. None for a thing that came later.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opening: Option<Vec<SavedFact>>,
    /// What is no longer as it was at the opening.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<SavedFact>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    beliefs: Vec<SavedFact>,
    body: Option<SavedBody>,
    /// A place's centre and size.
    bounds: Option<[f64; 6]>,
}

/// A [`World`] in a save, with everything by name.
#[derive(Serialize, Deserialize)]
pub struct SavedWorld {
    /// The relations that there were. Any pair of one that is not listed was unset.
    relations: Vec<String>,
    #[serde(default)]
    names: Names,
    things: Vec<SavedThing>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    preconceptions: Vec<SavedPreconceptions>,
    /// The ways whose length has been changed.
    lengths: Vec<(Saved<WayId>, f64)>,
    engine: engine::SavedEngine,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    knowledge: Option<knowledge::SavedKnowledge>,
    /// What was known, in a save from before that was packed.
    #[serde(default, skip_serializing)]
    lore: Option<Vec<knowledge::PlainRecord>>,
    #[serde(flatten)]
    records: Saved<Records>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    skipped: Option<f64>,
    /// When the clock started, and its rate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<[f64; 2]>,
    /// Each mood, with the kind that has it, its rest and its slope.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moods: Vec<(String, String, [f64; 2])>,
}

impl SavedWorld {
    /// Spells out its facts by name, which must be done before it is loaded. None if they make no sense.
    pub fn unpack(&mut self) -> Option<()> {
        let indices = self.names.indices();
        for thing in &mut self.things {
            if let Some((opening, changes, beliefs)) = thing.facts.take() {
                let under = *indices.get(&*thing.name)?;
                let unpack = |text: &str| self.names.unpack(under, text);
                thing.opening = opening.map_or(Some(None), |it| unpack(&it).map(Some))?;
                (thing.changes, thing.beliefs) = (unpack(&changes)?, unpack(&beliefs)?);
            }
        }
        self.preconceptions.iter_mut().try_for_each(|it| it.unpack(&self.names))
    }
}

fn bounds(model: &Model, world: &World, thing: Thing) -> Option<[f64; 6]> {
    let place = (world.def(thing).family == Family::Place).then(|| model.set.place(thing))?;
    Some([place.centre.x, place.centre.y, place.centre.z, place.size.x, place.size.y, place.size.z])
}

fn moves(world: &World, thing: Thing) -> bool {
    world.def(thing).family.can_move()
}

impl World {
    /// What finds names in this world as it stands. `fold` gives the form in which two spellings of a name are equal.
    pub fn loader<'a>(&self, model: &'a Model, fold: fn(&str) -> String) -> Loader<'a> {
        Loader::new(model, self.roster.clone(), self.now, fold)
    }

    /// Keeps the texts that a loader has come across, once all of a save is loaded.
    pub fn keep_loaded_texts(&mut self, loader: &Loader) {
        alloc::sync::Arc::make_mut(&mut self.texts).take_in(&loader.texts);
    }

    /// What gives the names of this world's indices, for a save.
    pub fn saver<'a>(&'a self, model: &'a Model) -> Saver<'a> {
        Saver { model, roster: &self.roster, texts: &self.texts, now: self.now }
    }
}

impl Saver<'_> {
    /// The world as it is saved.
    pub fn save_world(self, world: &World) -> SavedWorld {
        let (schema, nothing) = (&self.model.schema, Facts::default());
        let World {
            truth,
            beliefs,
            bodies: Bodies { own: bodies, grid: _ },
            ways: Ways { altered, seated: _ },
            engine,
            knowledge,
            records,
            skipped,
            // The story's own part of the file has these, and whatever was added to the roster.
            seed: _,
            now: _,
            roughness: _,
            asides: _,
            taken_from: _,
            roster: _,
            // Like `grid` and `seated`, this is rebuilt from where things are.
            contents: _,
            // Whoever loads the story chooses this.
            language: _,
            // Each is saved in the facts that hold it.
            texts: _,
            // This follows from the model.
            unseen: _,
            // Every watcher looks again after a load.
            changes: _,
        } = world;
        let (opening, known) = match beliefs.opening.as_deref() {
            Some(Opening { facts, things, contents: _ }) => (facts, *things),
            None => (&nothing, 0),
        };
        // By whose they are: the relations that are set, or were at the opening.
        let mut pairs = alloc::vec![Vec::new(); bodies.len()];
        truth.pairs().chain(opening.pairs()).for_each(|fact| pairs[fact.of.index()].push(fact));
        for own in &mut pairs {
            own.sort_unstable();
            own.dedup();
        }
        let thing = |of: Thing| {
            let fields = (0..schema.fields.len()).map(FieldId::at).filter(|&field| {
                let is_fixed = field == FieldId::PLACE && !moves(world, of);
                let field = schema.field(field);
                !is_fixed && !field.is_relation() && schema.is_a(world.def(of).kind, field.owner)
            });
            let own_pairs = pairs[of.index()].iter().copied();
            let [mut at_opening, mut changes] = [(); 2].map(|()| FactPacker::new(self, of));
            for fact in fields.map(|field| Fact::property(field, of)).chain(own_pairs) {
                let was = (fact.latest() < known)
                    .then(|| opening.get(world.roster(), schema.field(fact.field), fact));
                let is = world.cell(self.model, fact);
                was.into_iter().for_each(|was| at_opening.add(fact, was));
                if was != Some(is) {
                    changes.add(fact, is);
                }
            }
            let beliefs = self.pack_facts(of, beliefs.learnt(Viewpoint::of(of)));
            SavedThing {
                name: self.thing(of),
                facts: Some((
                    (of.index() < known).then(|| at_opening.finish()),
                    changes.finish(),
                    beliefs,
                )),
                opening: None,
                changes: Vec::new(),
                beliefs: Vec::new(),
                body: moves(world, of).then(|| self.save::<Body>(&bodies[of.index()])),
                bounds: bounds(self.model, world, of),
            }
        };
        let relations = schema.fields.iter().filter(|field| field.is_relation());
        let fading = |field: &Field| {
            let (mood, owner) = (field.mood()?, &schema.kind(field.owner).name);
            Some((field.name.to_string(), owner.to_string(), [mood.rest, mood.slope]))
        };
        let is_in_the_story =
            |&it: &Thing| self.model.topics.head(it).is_none() && !self.roster.is_forgotten(it);
        let mut lengths: Vec<_> =
            altered.iter().map(|(&id, way)| (self.save::<WayId>(&id), way.length)).collect();
        lengths.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        SavedWorld {
            lengths,
            engine: engine::save(engine, self),
            knowledge: (!self.model.topics.is_empty()).then(|| knowledge::save(knowledge, self)),
            lore: None,
            records: self.save::<Records>(records),
            skipped: (*skipped != 0.0).then_some(*skipped),
            clock: self.model.calendar.clock.map(|it| [it.starts, it.rate]),
            moods: schema.fields.iter().filter_map(fading).collect(),
            relations: relations.map(|field| field.name.to_string()).collect(),
            names: self.names(),
            preconceptions: beliefs
                .preconceptions
                .iter()
                .map(|it| SavedPreconceptions::of(self, it))
                .collect(),
            things: world.roster().things().skip(1).filter(is_in_the_story).map(thing).collect(),
        }
    }
}

impl Plain for crate::Rank {}

impl Form for Body {
    type Live = Self;
    type Saved = SavedBody;

    fn to_saved(&Self { from, to, start, end, way, facing }: &Self, saver: Saver) -> SavedBody {
        let [from, to] = [from, to].map(|Spot { point, depth }| [point.x, point.y, point.z, depth]);
        let way = saver.save::<Needed<WayId>>(&way);
        SavedBody { from, to, ticks: [start, end], way, facing: [facing.x, facing.y] }
    }

    fn from_saved(saved: &SavedBody, loader: &mut Loader) -> Option<Self> {
        let &SavedBody { from, to, ticks: [start, end], ref way, facing: [x, y] } = saved;
        let spot = |[x, y, z, depth]: [f64; 4]| Spot { point: Point::new(x, y, z), depth };
        let (way, facing) = (loader.load::<Needed<WayId>>(way)?, Point::new(x, y, 0.0));
        Some(Self { from: spot(from), to: spot(to), start, end, way, facing })
    }
}

impl Loader<'_> {
    /// Lays the saved opening over the scenario's own, which still serves for whatever is new.
    pub fn load_opening(&mut self, world: &mut World, saved: &SavedWorld) {
        self.find_retuned_moods(saved);
        let at_opening = saved.things.iter().filter_map(|thing| {
            Some((thing.opening.as_ref()?, self.thing(&thing.name, KindId::THING)?))
        });
        let things = Vec::from_iter(at_opening);
        let known: HashSet<Thing> = things.iter().map(|(_, thing)| *thing).collect();
        let relations: HashSet<FieldId> =
            saved.relations.iter().flat_map(|name| self.fields(name, true)).collect();
        world.truth.forget_pairs(|fact| {
            relations.contains(&fact.field) && fact.things().all(|it| known.contains(&it))
        });
        things.into_iter().for_each(|(facts, thing)| self.load_facts(world, thing, facts));
        world.open();
    }

    fn find_retuned_moods(&mut self, saved: &SavedWorld) {
        let schema = &self.model.schema;
        let as_it_was = |(name, owner, [rest, slope]): &(String, String, [f64; 2])| {
            let is_its =
                |&id: &FieldId| self.same_name(&schema.kind(schema.field(id).owner).name, owner);
            let id = self.fields(name, false).find(is_its)?;
            let mood =
                schema.field(id).mood().filter(|it| (it.rest, it.slope) != (*rest, *slope))?;
            let nature = Nature::Mood(Mood { rest: *rest, slope: *slope, ..mood.clone() });
            Some((id, Field { nature, ..schema.field(id).clone() }))
        };
        self.retuned = saved.moods.iter().filter_map(as_it_was).collect();
    }

    /// Brings the world from its opening to the moment of the save. Gives those who could not be
    /// left standing where they were.
    pub fn load_world(&mut self, world: &mut World, saved: &SavedWorld) -> HashSet<Thing> {
        self.roster = world.roster.clone();
        self.names = saved.names.things.iter().map(|name| (name.clone(), Found::NotYet)).collect();
        // `load_opening` has read the relations and the moods.
        let SavedWorld {
            names: _,
            preconceptions,
            things,
            lengths,
            engine,
            knowledge,
            lore,
            records,
            skipped,
            clock,
            relations: _,
            moods: _,
        } = saved;
        let things =
            things.iter().filter_map(|it| Some((it, self.thing(&it.name, KindId::THING)?)));
        let things = Vec::from_iter(things);
        things.iter().for_each(|(saved, thing)| self.load_facts(world, *thing, &saved.changes));
        preconceptions::load(
            self,
            world,
            preconceptions,
            &things.iter().map(|(_, it)| *it).collect(),
        );
        world.engine = engine::load(engine, self);
        if let Some(knowledge) = knowledge {
            world.knowledge = knowledge::load(knowledge, self).into();
        } else if let Some(lore) = lore {
            world.knowledge = knowledge::load_plain(lore, self).into();
        }
        world.records = self.load::<Records>(records).unwrap_or_default().into();
        world.skipped = skipped.unwrap_or(0.0);
        // The clock goes on from the time that it showed, whatever its start and its rate now are.
        if let Some(([starts, rate], clock)) = clock.zip(self.model.calendar.clock) {
            world.skipped +=
                starts - clock.starts + (rate - clock.rate) * self.model.seconds(world.now);
        }
        for (way, metres) in self.load::<Vec<(WayId, f64)>>(lengths).unwrap_or_default() {
            world.ways.set_length(self.model, self.model.set.way(way).places, metres);
        }
        let rebuilt =
            things.iter().filter(|(was, it)| was.bounds != bounds(self.model, world, *it));
        let rebuilt: HashSet<Thing> = rebuilt.map(|(_, thing)| *thing).collect();
        let mut displaced = HashSet::default();
        for (SavedThing { opening, changes, beliefs, body, name: _, facts: _, bounds: _ }, thing) in
            things
        {
            world.beliefs.forget_all(Viewpoint::of(thing));
            for belief in beliefs {
                if let Some((fact, cell)) = self.load_fact(thing, belief) {
                    world.believe(self.model, thing, fact, cell);
                }
            }
            let place = world.place_of(thing);
            let Some(body) = body.as_ref().filter(|_| moves(world, thing)) else { continue };
            let mut facts = changes.iter().chain(opening.iter().flatten());
            let was_in = facts.find(|fact| fact.name == "place");
            let is_lost = was_in.is_some_and(|fact| self.load_fact(thing, fact).is_none());
            let body = self.load::<Body>(body).filter(|_| !is_lost && !rebuilt.contains(&place));
            if let Some(mut body) = body {
                // A prop in someone's hands keeps a body from where it was picked up, which nothing reads.
                body.way = body.way.filter(|&way| {
                    let [from, to] = self.model.set.way(way).places;
                    place.is_none() || from == to || [from, to].contains(&place)
                });
                world.set_body(thing, body);
                if world.is_character(thing) {
                    world.bodies.update_grid(thing, world.now);
                }
            } else if place.is_some() {
                if !is_lost {
                    self.note(format!(
                        "\"{}\" has been rebuilt, so what was in it now stands at its usual spot",
                        world.def(place).name
                    ));
                }
                let spot = world.layout(self.model).spot(world.def(thing), place);
                world.set_body(thing, Body::standing(spot));
                displaced.insert(thing);
            }
        }
        if !self.model.set.insides.is_empty() {
            world.reseat(self.model, false);
        }
        world.changes.clear();
        displaced
    }

    fn load_fact(&mut self, under: Thing, saved: &SavedFact) -> Option<(Fact, Cell)> {
        let SavedFact { name, of, to, value, since } = saved;
        let of = of.as_ref().map_or(Some(under), |of| self.thing(of, KindId::THING))?;
        let fact = self.fact(name, of, to.as_deref())?;
        let since =
            since.filter(|_| self.model.schema.field(fact.field).mood().is_some()).unwrap_or(0);
        let cell = Cell { value: self.value(fact.field, value)?, since };
        // A mood that now fades otherwise does so from the level that it had come to.
        let (retuned, now) = (self.retuned.get(&fact.field), self.now);
        let retuned = retuned.filter(|_| cell.value != Value::UNKNOWN && since <= now);
        let faded = |was: &Field| Cell { value: was.value_at(cell, now), since: now };
        Some((fact, retuned.map_or(cell, faded)))
    }

    fn load_facts(&mut self, world: &mut World, thing: Thing, facts: &[SavedFact]) {
        let (mut place, mut holder) = (None, None);
        for saved in facts {
            // Only a belief can be unknown.
            let known =
                |(fact, cell): (Fact, Cell)| (fact, Cell { value: cell.value.or_unset(), ..cell });
            match self.load_fact(thing, saved).map(known) {
                Some((Fact { field: FieldId::PLACE, .. }, cell)) => place = Some(cell.value),
                Some((Fact { field: FieldId::HOLDER, .. }, cell)) => holder = Some(cell.value),
                Some((fact, cell)) => {
                    world.truth.set(&world.roster, self.model.schema.field(fact.field), fact, cell)
                }
                // Whoever held it is gone.
                None if saved.name == "holder" => holder = Some(Value::UNSET),
                None => {}
            }
        }
        if (place.is_some() || holder.is_some()) && moves(world, thing) {
            // A holder who was loaded first may have carried it off from where it opened.
            let as_opened = |field| {
                world.opening_cell(self.model, Fact::property(field, thing)).value.or_unset()
            };
            let place = place.unwrap_or_else(|| as_opened(FieldId::PLACE)).thing();
            let holder = holder.map_or(world.holder_of(thing), Value::thing);
            world.put(self.model, thing, if holder.is_some() { holder } else { place });
        }
    }
}
