//! The world: all that is so at one moment.

pub(crate) mod beliefs;
pub(crate) mod body;
pub(crate) mod change;
pub(crate) mod claims;
mod clock;
pub(crate) mod contents;
pub(crate) mod engine;
pub(crate) mod facts;
mod forgetting;
pub(crate) mod grid;
pub(crate) mod history;
pub(crate) mod inside;
pub(crate) mod knowledge;
pub(crate) mod preconceptions;
pub(crate) mod prefetch;
pub(crate) mod records;
pub(crate) mod roughness;
pub(crate) mod route;
pub(crate) mod save;
mod scene;
mod texts;
pub(crate) mod watch;
pub(crate) mod ways;

use crate::{
    Beliefs, Bodies, Body, BodyParams, Cell, Change, Engine, Fact, Family, Field, FieldId,
    Knowledge, Map, Model, Nature, Point, Reads, Roster, Thing, ThingDef, Tick, Value, Way, WayId,
    Ways, state::beliefs::Opening, state::contents::Contents, state::facts::Facts,
};
use alloc::{sync::Arc, vec::Vec};

/// All that is so at one moment of a story: the facts, the beliefs, the bodies and the clock.
#[derive(Clone, Debug)]
pub struct World {
    /// The seed of all the story's dice.
    pub seed: u64,
    /// The present tick.
    pub now: Tick,
    /// Changes since the story last woke their watchers.
    pub changes: Vec<Change>,
    /// What an outside engine has taken on.
    pub engine: Engine,
    /// Which of the model's languages it is told in. Nothing but wording reads this.
    pub language: usize,
    /// The seconds that cuts have put on the clock.
    pub skipped: f64,
    /// How far the built-in stage plays as a real engine would.
    pub roughness: crate::Roughness,
    /// How often inputs have taken effect at once, between two ticks. Each time has dice of its own.
    pub asides: u32,
    pub(crate) knowledge: Arc<crate::Knowledge>,
    pub(crate) records: Arc<records::Records>,
    pub(crate) texts: Arc<crate::Texts>,
    /// The ways, where they differ from the model's.
    pub ways: Ways,
    pub(crate) roster: Arc<Roster>,
    pub(crate) truth: Facts,
    pub(crate) contents: Contents,
    /// What each character believes.
    pub beliefs: Beliefs,
    /// Where each thing is within its place.
    pub bodies: Bodies,
    /// Where the unseen player took each prop from, which is where dropping it puts it back.
    pub taken_from: Map<Thing, Thing>,
    /// The player, if they have no body.
    pub(crate) unseen: Thing,
}

impl World {
    /// A number that differs from one tick to the next, and for each aside.
    #[inline]
    pub fn moment(&self) -> Tick {
        self.now.wrapping_add(self.asides)
    }

    /// A token that is the same as an earlier one only if the roster is the very same, and has not changed since.
    pub fn roster_as_it_stands(&self) -> alloc::sync::Weak<Roster> {
        Arc::downgrade(&self.roster)
    }

    /// Gives a thing a label, pronouns or both, in place of those that it had.
    pub fn relabel(&mut self, thing: Thing, label: Option<&str>, pronouns: Option<u32>) {
        if label.is_some() || pronouns.is_some() {
            Arc::make_mut(&mut self.roster).relabel(thing, label, pronouns);
        }
    }

    /// A world with everything at home and nothing else set.
    pub fn new(model: &Model, roster: Arc<Roster>) -> Self {
        let unseen = model
            .players
            .first()
            .filter(|player| !player.embodied)
            .map_or(Thing::NONE, |player| player.thing);
        let mut world = Self {
            unseen,
            bodies: Bodies::new(model, roster.things().len()),
            seed: 0,
            now: 0,
            changes: Vec::new(),
            engine: Engine::default(),
            language: 0,
            skipped: 0.0,
            roughness: Default::default(),
            asides: 0,
            texts: Arc::default(),
            records: Arc::default(),
            knowledge: Arc::new(crate::Knowledge::new(&model.topics)),
            ways: Ways::default(),
            taken_from: Map::default(),
            roster,
            truth: Facts::default(),
            contents: Contents::default(),
            beliefs: Beliefs::default(),
        };
        world.make_room();
        world.rest_moods(model, 1..world.roster.things().len());
        for thing in world.roster.things().skip(1) {
            world.send_home(model, thing);
            world.changes.clear();
        }
        world
    }

    /// Takes the state as it stands for the opening, which everyone believes from here on.
    pub fn open(&mut self) {
        let (facts, contents) = (self.truth.clone(), self.contents.clone());
        self.beliefs.opening =
            Some(Arc::new(Opening { facts, contents, things: self.bodies.own.len() }));
    }

    /// Whether the opening has been [fixed](Self::open).
    pub fn is_open(&self) -> bool {
        self.beliefs.opening.is_some()
    }

    /// Adds a thing in mid-story, at a new index. It is out of play until it is given a place.
    pub fn add_thing(&mut self, model: &Model, key: &str, def: ThingDef) -> Thing {
        let thing = Arc::make_mut(&mut self.roster).add(&model.schema, key, def, true);
        self.make_room();
        self.rest_moods(model, thing.index()..thing.index() + 1);
        thing
    }

    fn make_room(&mut self) {
        let things = self.roster.things().len();
        self.truth.grow(&self.roster);
        self.contents.grow(things);
        self.beliefs.grow(things);
        self.bodies.grow(things);
    }

    /// Puts the moods of the things that have these indices at rest.
    fn rest_moods(&mut self, model: &Model, things: core::ops::Range<usize>) {
        for (id, field) in (0..).map(FieldId).zip(&model.schema.fields) {
            let Some(mood) = field.mood() else { continue };
            let (roster, rest) = (&self.roster, Value::from_number(mood.rest).into());
            let things = things.clone().map(Thing::at);
            for thing in things.filter(|&it| model.schema.is_a(roster.get(it).kind, field.owner)) {
                self.truth.set(roster, field, Fact::property(id, thing), rest);
            }
        }
    }

    fn send_home(&mut self, model: &Model, thing: Thing) {
        let def = self.def(thing);
        if def.family == Family::Place {
            self.bodies.own[thing.index()] = Body::standing(model.set.place(thing).centre);
            self.set(model, Fact::place(thing), Value::from_thing(thing));
        } else if def.home.is_some() {
            let home = def.home;
            let point = if self.is_character(home) {
                self.position(home)
            } else {
                self.layout(model).spot(def, home)
            };
            let facing = def.stance().facing.unwrap_or(self.bodies.own[thing.index()].facing);
            self.set_body(thing, Body { facing, ..Body::standing(point) });
            self.put(model, thing, home);
        }
    }

    /// Every thing in the story.
    #[inline]
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// What is fixed about a thing.
    #[inline]
    pub fn def(&self, thing: Thing) -> &ThingDef {
        self.roster.get(thing)
    }

    /// A roll of its own for these things. It goes by their names, never their indices.
    #[inline]
    pub fn mix_names(&self, roll: u64, things: impl Iterator<Item = Thing>) -> u64 {
        things.fold(roll, |roll, thing| crate::mix(roll, self.def(thing).hash))
    }

    /// How a character moves and senses.
    #[inline]
    pub fn body_params<'m>(&self, model: &'m Model, thing: Thing) -> &'m BodyParams {
        &model.body_params[self.def(thing).part as usize]
    }

    /// Whether a thing is a character.
    #[inline]
    pub fn is_character(&self, thing: Thing) -> bool {
        self.def(thing).family == Family::Character
    }

    /// A fact as it was last set, before any fading.
    #[inline]
    pub fn cell(&self, model: &Model, fact: Fact) -> Cell {
        self.truth.get(&self.roster, model.schema.field(fact.field), fact)
    }

    /// The true value of a fact now.
    #[inline]
    pub fn truth(&self, model: &Model, fact: Fact) -> Value {
        model.schema.field(fact.field).value_at(self.cell(model, fact), self.now)
    }

    /// The relations that are set, in no particular order.
    pub fn relations(&self) -> impl Iterator<Item = Fact> {
        self.truth.pairs()
    }

    /// A copy in which to evaluate expressions on the truth that read only these sorts of state.
    /// It leaves out what the characters have in mind if it can, since that is most of a world.
    pub fn copy_for(&self, reads: Reads) -> Self {
        let outward = Reads::FIELD | Reads::PRESENCE | Reads::BODIES | Reads::TIME | Reads::DICE;
        // What is perceived, and a goal's condition, may depend on anything.
        let needs = |own: Reads| reads.intersects(own | Reads::PERCEPTION | Reads::GOALS);
        let has_beliefs = !(outward | Reads::HISTORY).contains(reads);
        Self {
            changes: Vec::new(),
            engine: self.engine.clone(),
            knowledge: if needs(Reads::KNOWLEDGE | Reads::VALUES | Reads::VIEWPOINT) {
                self.knowledge.clone()
            } else {
                Arc::default()
            },
            records: if needs(Reads::HISTORY) { self.records.clone() } else { Arc::default() },
            texts: self.texts.clone(),
            ways: self.ways.clone(),
            roster: self.roster.clone(),
            truth: self.truth.clone(),
            contents: self.contents.clone(),
            beliefs: if has_beliefs { self.beliefs.clone() } else { Beliefs::default() },
            bodies: self.bodies.clone(),
            taken_from: self.taken_from.clone(),
            ..*self
        }
    }

    /// The true value of a field that is known not to be a relation.
    #[inline(always)]
    pub(crate) fn property(&self, model: &Model, field: FieldId, of: Thing) -> Value {
        match model.schema.field(field) {
            Field { nature: Nature::Mood(_), .. } => self.truth(model, Fact::property(field, of)),
            Field { slot, .. } => self.truth.slot(&self.roster, of, *slot),
        }
    }

    /// The place that a thing is in, or none. Every row begins with this cell.
    #[inline(always)]
    pub fn place_of(&self, thing: Thing) -> Thing {
        self.truth.slot(&self.roster, thing, 0).thing()
    }

    /// The place that a prop would be in if its holder let go of it.
    pub fn resting_place(&self, thing: Thing) -> Thing {
        self.taken_from.get(&thing).copied().unwrap_or(self.place_of(thing))
    }

    /// The character who holds a thing, or none.
    #[inline]
    pub fn holder_of(&self, thing: Thing) -> Thing {
        let container = self.contents.container(thing);
        if self.is_character(container) { container } else { Thing::NONE }
    }

    /// Whether a thing can be picked and counted: it is in a place or with the unseen player, or needs no place.
    #[inline]
    pub fn in_play(&self, thing: Thing) -> bool {
        self.place_of(thing).is_some()
            || (self.unseen.is_some() && self.contents.container(thing) == self.unseen)
            || (thing.is_some() && matches!(self.def(thing).family, Family::World | Family::Thing))
    }

    /// What stands in a place, or what a character carries, in no particular order.
    #[inline]
    pub fn contents(&self, container: Thing) -> impl Iterator<Item = Thing> {
        self.contents.of(container)
    }

    /// How many things stand in a place, or how many a character carries.
    #[inline]
    pub fn count_in(&self, container: Thing) -> usize {
        self.contents.count(container)
    }

    /// A way, at the length that it has now.
    #[inline]
    pub fn way<'a>(&'a self, model: &'a Model, id: WayId) -> &'a Way {
        self.ways.get(model, id)
    }

    /// A thing's body, or that of whoever carries it.
    #[inline]
    pub fn body(&self, thing: Thing) -> &Body {
        let holder = self.holder_of(thing);
        let carried = holder.is_some() && self.place_of(holder).is_some();
        &self.bodies.own[if carried { holder } else { thing }.index()]
    }

    /// The point that a thing is at now.
    #[inline]
    pub fn position(&self, thing: Thing) -> Point {
        self.body(thing).spot(self.now).point
    }

    /// Gives a thing a new leg to walk, or a new spot to stand at, and notes the change.
    #[inline]
    pub fn set_body(&mut self, thing: Thing, body: Body) {
        self.bodies.own[thing.index()] = body;
        self.changes.push(Change::Motion(thing));
        if self.bodies.grid.is_some() && self.is_character(thing) && !body.is_moving(self.now) {
            self.bodies.update_grid(thing, self.now);
        }
    }

    /// Who has heard what of each topic.
    #[inline]
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// Who has heard what, to be changed. The caller pushes the [`Change`]s.
    pub fn knowledge_mut(&mut self) -> &mut crate::Knowledge {
        Arc::make_mut(&mut self.knowledge)
    }

    /// Whether a character talks, listens and remembers.
    #[inline]
    pub fn is_talker(&self, model: &Model, who: Thing) -> bool {
        model.topics.talkers.get(self.def(who).part as usize) == Some(&true)
    }

    /// Sets a fact. For a place or a holder use [`Self::put`], which keeps the two in step.
    #[inline]
    pub fn set(&mut self, model: &Model, fact: Fact, value: Value) {
        let field = model.schema.field(fact.field);
        if !matches!(field.nature, Nature::Property) {
            self.set_cell(field, fact, value);
        } else if self.truth.replace(&self.roster, fact.of, field.slot, value) != value {
            self.changes.push(Change::Fact(fact));
        }
    }

    #[inline(never)]
    fn set_cell(&mut self, field: &Field, fact: Fact, value: Value) {
        let since = if field.mood().is_some() { self.now } else { 0 };
        let cell = Cell { value: field.admit(value), since };
        if self.truth.get(&self.roster, field, fact) != cell {
            self.truth.set(&self.roster, field, fact, cell);
            self.changes.push(Change::Fact(fact));
        }
    }

    /// Puts a thing in a place, in a character's hands, or nowhere. What it carries goes with it.
    pub fn put(&mut self, model: &Model, thing: Thing, container: Thing) {
        let was_in_play = self.in_play(thing);
        if container.is_some() && container == self.unseen {
            self.taken_from.insert(thing, self.resting_place(thing));
        } else if !self.taken_from.is_empty() {
            self.taken_from.remove(&thing);
        }
        self.contents.put(thing, container);
        // A place is its own place, so this serves for a room and for a holder alike.
        let place = Value::from_thing(self.place_of(container));
        self.set(model, Fact::place(thing), place);
        if self.def(thing).family == Family::Prop {
            self.set(model, Fact::holder(thing), Value::from_thing(self.holder_of(thing)));
        }
        let mut carried = self.contents.first(thing);
        while carried.is_some() {
            self.set(model, Fact::place(carried), place);
            carried = self.contents.next(carried);
        }
        if self.in_play(thing) != was_in_play {
            self.changes.push(Change::Presence);
        }
        self.changes.push(Change::Motion(thing));
        self.carry_insides(model, thing);
    }
}
