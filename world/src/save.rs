//! The world in a save: the opening, the truth, beliefs and bodies, all by name.

mod engine;
mod history;
mod knowledge;
pub(crate) mod names;

use crate::{
    Bodies, Body, Cell, Fact, Family, Field, FieldId, HashSet, KindId, Loader, Mood, Nature, Point,
    SavedValue, SavedWay, Saver, Spot, Thing, Tick, Value, Viewpoint, Ways, World,
    state::beliefs::Opening, state::facts::Facts,
};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct SavedFact {
    name: String,
    /// Whose it is, where that is not the thing that it is saved under.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    of: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    value: SavedValue,
    /// The tick from which a mood has been fading.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    since: Option<Tick>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedBody {
    /// Each is x, y, z and the depth into the way.
    from: [f64; 4],
    to: [f64; 4],
    ticks: [Tick; 2],
    way: Option<SavedWay>,
    facing: [f64; 2],
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedThing {
    name: String,
    /// Every property, and each relation that was set. None for a thing that came later.
    opening: Option<Vec<SavedFact>>,
    /// What is no longer as it was at the opening.
    changes: Vec<SavedFact>,
    beliefs: Vec<SavedFact>,
    body: Option<SavedBody>,
    /// A place's centre and size.
    bounds: Option<[f64; 6]>,
}

/// A [`World`] in a save, with everything by name.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedWorld {
    /// The relations that there were. Any pair of one that is not listed was unset.
    relations: Vec<String>,
    things: Vec<SavedThing>,
    /// The ways whose length has been changed.
    lengths: Vec<(SavedWay, f64)>,
    engine: engine::SavedEngine,
    #[serde(rename = "lore", default, skip_serializing_if = "Option::is_none")]
    knowledge: Option<Vec<knowledge::SavedRecord>>,
    #[serde(rename = "annals", default, skip_serializing_if = "Option::is_none")]
    history: Option<history::SavedHistory>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    skipped: Option<f64>,
    /// When the clock started, and its rate.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<[f64; 2]>,
    /// Each mood, with the kind that has it, its rest and its slope.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moods: Vec<(String, String, [f64; 2])>,
}

fn bounds(saver: Saver, thing: Thing) -> Option<[f64; 6]> {
    let place =
        (saver.world.def(thing).family == Family::Place).then(|| saver.model.set.place(thing))?;
    Some([place.centre.x, place.centre.y, place.centre.z, place.size.x, place.size.y, place.size.z])
}

fn moves(world: &World, thing: Thing) -> bool {
    world.def(thing).family.can_move()
}

impl Saver<'_> {
    /// The world as it is saved.
    pub fn save_world(self) -> SavedWorld {
        let (schema, world, nothing) = (&self.model.schema, self.world, Facts::default());
        let World {
            truth,
            beliefs,
            bodies: Bodies { own: bodies, grid: _ },
            ways: Ways { altered, seated: _ },
            engine,
            knowledge,
            history,
            skipped,
            // The story's own part of the file has these, and whatever was added to the roster.
            seed: _,
            now: _,
            jitter: _,
            taken_from: _,
            roster: _,
            // Like `grid` and `seated`, this is rebuilt from where things are.
            contents: _,
            // Whoever loads the story chooses this.
            language: _,
            // This follows from the model.
            unseen: _,
            // Every watcher looks again after a load.
            changes: _,
        } = world;
        let (opening, known) = match beliefs.opening.as_deref() {
            Some(Opening { facts, things, contents: _ }) => (facts, *things),
            None => (&nothing, 0),
        };
        let mut pairs: Vec<Fact> = truth.pairs().chain(opening.pairs()).collect();
        pairs.sort_unstable_by_key(|fact| (fact.of, *fact));
        pairs.dedup();
        let thing = |of: Thing| {
            let fields = (0..schema.fields.len()).map(FieldId::at).filter(|&field| {
                let is_fixed = field == FieldId::PLACE && !moves(world, of);
                let field = schema.field(field);
                !is_fixed
                    && !matches!(field.nature, Nature::Relation { .. })
                    && schema.is_a(world.def(of).kind, field.owner)
            });
            let own_pairs = pairs[pairs.partition_point(|fact| fact.of < of)..]
                .iter()
                .copied()
                .take_while(|fact| fact.of == of);
            let facts: Vec<Fact> =
                fields.map(|field| Fact::property(field, of)).chain(own_pairs).collect();
            let at_opening = |fact: Fact| {
                (fact.of.max(fact.to).index() < known)
                    .then(|| opening.get(world.roster(), schema.field(fact.field), fact))
            };
            let changed = facts
                .iter()
                .filter(|&&fact| at_opening(fact) != Some(world.cell(self.model, fact)));
            SavedThing {
                name: self.thing(of),
                opening: (of.index() < known).then(|| {
                    facts
                        .iter()
                        .filter_map(|&fact| Some(self.fact(of, fact, at_opening(fact)?)))
                        .collect()
                }),
                changes: changed
                    .map(|&fact| self.fact(of, fact, world.cell(self.model, fact)))
                    .collect(),
                beliefs: beliefs
                    .learnt(Viewpoint::of(of))
                    .iter()
                    .map(|&(fact, cell)| self.fact(of, fact, cell))
                    .collect(),
                body: moves(world, of).then(|| self.body(&bodies[of.index()])),
                bounds: bounds(self, of),
            }
        };
        let relations =
            schema.fields.iter().filter(|field| matches!(field.nature, Nature::Relation { .. }));
        let fading = |field: &Field| {
            let (mood, owner) = (field.mood()?, &schema.kind(field.owner).name);
            Some((field.name.to_string(), owner.to_string(), [mood.rest, mood.slope]))
        };
        let is_in_the_story = |&it: &Thing| self.model.topics.head(it).is_none();
        let mut lengths: Vec<_> =
            altered.iter().map(|(&id, way)| (self.way(id), way.length)).collect();
        lengths.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        SavedWorld {
            lengths,
            engine: self.engine(engine),
            knowledge: self.knowledge(knowledge),
            history: self.history(history),
            skipped: (*skipped != 0.0).then_some(*skipped),
            clock: self.model.calendar.clock.map(|it| [it.starts, it.rate]),
            moods: schema.fields.iter().filter_map(fading).collect(),
            relations: relations.map(|field| field.name.to_string()).collect(),
            things: world.roster().things().skip(1).filter(is_in_the_story).map(thing).collect(),
        }
    }

    fn fact(
        self,
        under: Thing,
        Fact { field, of, to }: Fact,
        Cell { value, since }: Cell,
    ) -> SavedFact {
        SavedFact {
            name: self.model.schema.field(field).name.to_string(),
            of: (of != under).then(|| self.thing(of)),
            to: to.is_some().then(|| self.thing(to)),
            value: self.value(field, value),
            since: (since > 0).then_some(since),
        }
    }

    fn body(self, &Body { from, to, start, end, way, facing }: &Body) -> SavedBody {
        let spot = |Spot { point, depth }: Spot| [point.x, point.y, point.z, depth];
        let (way, facing) = (way.map(|way| self.way(way)), [facing.x, facing.y]);
        SavedBody { from: spot(from), to: spot(to), ticks: [start, end], way, facing }
    }
}

impl Loader<'_> {
    /// Lays the saved opening over the scenario's own, which still serves for whatever is new.
    /// `now` is the tick of the save.
    pub fn load_opening(&mut self, world: &mut World, saved: &SavedWorld, now: Tick) {
        self.find_retuned_moods(saved, now);
        let at_opening = saved.things.iter().filter_map(|thing| {
            Some((thing.opening.as_ref()?, self.thing(world, &thing.name, KindId::THING)?))
        });
        let things: Vec<(&Vec<SavedFact>, Thing)> = at_opening.collect();
        let known: HashSet<Thing> = things.iter().map(|(_, thing)| *thing).collect();
        let relations: Vec<FieldId> =
            saved.relations.iter().flat_map(|name| self.fields(name, true)).collect();
        world.truth.forget_pairs(|fact| {
            relations.contains(&fact.field) && known.contains(&fact.of) && known.contains(&fact.to)
        });
        things.into_iter().for_each(|(facts, thing)| self.load_facts(world, thing, facts));
        world.open();
    }

    fn find_retuned_moods(&mut self, saved: &SavedWorld, now: Tick) {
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
        (self.retuned, self.saved_at) = (saved.moods.iter().filter_map(as_it_was).collect(), now);
    }

    /// Brings the world from its opening to the moment of the save. Gives those who could not be
    /// left standing where they were.
    pub fn load_world(&mut self, world: &mut World, saved: &SavedWorld) -> HashSet<Thing> {
        // `load_opening` has read the relations and the moods.
        let SavedWorld {
            things,
            lengths,
            engine,
            knowledge,
            history,
            skipped,
            clock,
            relations: _,
            moods: _,
        } = saved;
        let things: Vec<(&SavedThing, Thing)> = things
            .iter()
            .filter_map(|thing| Some((thing, self.thing(world, &thing.name, KindId::THING)?)))
            .collect();
        things.iter().for_each(|(saved, thing)| self.load_facts(world, *thing, &saved.changes));
        world.engine = self.load_engine(world, engine);
        knowledge.iter().for_each(|knowledge| self.load_knowledge(world, knowledge));
        if let Some(history) = history {
            world.history = self.load_history(world, history);
        }
        world.skipped = skipped.unwrap_or(0.0);
        // The clock goes on from the time that it showed, whatever its start and its rate now are.
        if let Some(([starts, rate], clock)) = clock.zip(self.model.calendar.clock) {
            world.skipped +=
                starts - clock.starts + (rate - clock.rate) * self.model.seconds(world.now);
        }
        for (way, metres) in lengths {
            if let Some(way) = self.way(world, way) {
                world.ways.set_length(self.model, self.model.set.way(way).places, *metres);
            }
        }
        let saver = Saver { model: self.model, world };
        let rebuilt: HashSet<Thing> = things
            .iter()
            .filter(|(saved, thing)| saved.bounds != bounds(saver, *thing))
            .map(|(_, thing)| *thing)
            .collect();
        let mut displaced = HashSet::default();
        for (SavedThing { opening, changes, beliefs, body, name: _, bounds: _ }, thing) in things {
            world.beliefs.forget_all(Viewpoint::of(thing));
            for belief in beliefs {
                if let Some((fact, cell)) = self.load_fact(world, thing, belief) {
                    world.believe(self.model, thing, fact, cell);
                }
            }
            let place = world.place_of(thing);
            let Some(body) = body.as_ref().filter(|_| moves(world, thing)) else { continue };
            let mut facts = changes.iter().chain(opening.iter().flatten());
            let was_in = facts.find(|fact| fact.name == "place");
            let is_lost = was_in.is_some_and(|fact| self.load_fact(world, thing, fact).is_none());
            if let Some(body) =
                self.load_body(world, place, body).filter(|_| !is_lost && !rebuilt.contains(&place))
            {
                world.set_body(thing, body);
                if world.is_character(thing) {
                    world.bodies.update_grid(thing, world.now);
                }
            } else if place.is_some() {
                if !is_lost {
                    self.misfit::<()>(format!(
                        "\"{}\" has been rebuilt, so what was in it now stands at its usual spot",
                        world.def(place).name
                    ));
                }
                world.set_body(
                    thing,
                    Body::standing(world.layout(self.model).spot(world.def(thing), place)),
                );
                displaced.insert(thing);
            }
        }
        if !self.model.set.insides.is_empty() {
            world.reseat(self.model, false);
        }
        world.changes.clear();
        displaced
    }

    fn load_fact(
        &mut self,
        world: &World,
        under: Thing,
        saved: &SavedFact,
    ) -> Option<(Fact, Cell)> {
        let SavedFact { name, of, to, value, since } = saved;
        let of = of.as_ref().map_or(Some(under), |of| self.thing(world, of, KindId::THING))?;
        let fact = self.fact(world, name, of, to.as_deref())?;
        let since =
            since.filter(|_| self.model.schema.field(fact.field).mood().is_some()).unwrap_or(0);
        let cell = Cell { value: self.value(world, fact.field, value)?, since };
        // A mood that now fades otherwise does so from the level that it had come to.
        let (retuned, now) = (self.retuned.get(&fact.field), self.saved_at);
        let retuned = retuned.filter(|_| cell.value != Value::UNKNOWN && since <= now);
        Some((
            fact,
            retuned.map_or(cell, |was| Cell { value: was.value_at(cell, now), since: now }),
        ))
    }

    fn load_facts(&mut self, world: &mut World, thing: Thing, facts: &[SavedFact]) {
        let (mut place, mut holder) = (None, None);
        for saved in facts {
            match self.load_fact(world, thing, saved) {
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

    fn load_body(&mut self, world: &World, place: Thing, saved: &SavedBody) -> Option<Body> {
        let spot = |[x, y, z, depth]: [f64; 4]| Spot { point: Point::new(x, y, z), depth };
        let &SavedBody { from, to, ticks: [start, end], ref way, facing: [x, y] } = saved;
        let way = match way {
            Some(way) => Some(self.way(world, way)?),
            None => None,
        };
        // A prop in someone's hands keeps a body from where it was picked up, which nothing reads.
        let way = way.filter(|&way| {
            let [from, to] = self.model.set.way(way).places;
            place.is_none() || from == to || [from, to].contains(&place)
        });
        Some(Body {
            from: spot(from),
            to: spot(to),
            start,
            end,
            way,
            facing: Point::new(x, y, 0.0),
        })
    }
}
