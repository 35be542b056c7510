//! Effects, made in the real world.

use super::{Committer, Witnesses};
use greenroom_world::{
    Bindings, Body, Datum, Direction, Eval, Event, Expr, Fact, FactStore, Family, FieldId, Thing,
    Tick, Type, Value, Write,
    limits::{self, Culprit, Limit},
};

/// A mood at this level or over shows.
pub const SHOWING: f64 = 0.5;

impl Committer<'_> {
    /// Makes an effect, judged on the truth.
    pub(crate) fn apply(
        &mut self,
        effect: &Expr,
        cast: &Bindings,
        luck: u64,
        witnesses: Witnesses,
    ) {
        self.keep_texts(effect, cast, luck);
        let mut truth = Eval::truth(self.model, self.world);
        truth.luck = luck;
        self.buffers.writes.clear();
        truth.writes(effect, cast, &mut self.buffers.writes);
        self.make_writes(witnesses);
    }

    /// Sets a fact to what the engine has given for it, which nobody witnesses.
    #[cold]
    pub(crate) fn take_answer(&mut self, fact: Fact, datum: &Datum) {
        let (number, mut text) = (datum.number().unwrap_or(0.0), datum.text());
        let value = match self.model.schema.field(fact.field).ty {
            Type::Text => {
                if limits::cut_text(&mut text) {
                    self.note_limit(Limit::TextBytes, Thing::NONE, Culprit::Nothing);
                }
                self.world.keep_text(&text.replace(char::is_control, " "))
            }
            Type::Flag => Value::from_flag(number != 0.0),
            _ => Value::from_number(number),
        };
        self.set(fact, value);
    }

    /// Keeps any texts that an effect is about to make.
    #[inline]
    pub(crate) fn keep_texts(&mut self, effect: &Expr, cast: &Bindings, luck: u64) {
        if effect.makes_text && !self.world.keep_texts_of(self.model, effect, cast, luck) {
            self.note_limit(Limit::TextBytes, Thing::NONE, Culprit::Nothing);
        }
    }

    /// Makes the writes that are in the buffer, and has their witnesses learn of them.
    #[inline]
    pub(super) fn make_writes(&mut self, witnesses: Witnesses) {
        let relevance = &self.compiled.library.relevance;
        // A write that nobody could learn of, or mistake, has only to be made.
        let is_unheeded =
            |write: &Write| write.fact().is_some_and(|it| !relevance.may_keep(it.field));
        if self.model.guises.is_empty() && self.buffers.writes.iter().all(is_unheeded) {
            Write::sort(&mut self.buffers.writes);
            (0..self.buffers.writes.len()).for_each(|at| self.apply_write(self.buffers.writes[at]));
        } else {
            self.make_heeded_writes(witnesses);
        }
    }

    #[inline(never)]
    fn make_heeded_writes(&mut self, witnesses: Witnesses) {
        let misled = self.misled(witnesses);
        let library = &self.compiled.library;
        let (mut writes, mut learners) =
            (std::mem::take(&mut self.buffers.writes), std::mem::take(&mut self.buffers.learners));
        Write::sort(&mut writes);
        for write in &writes {
            match (*write, witnesses) {
                (Write::Set(fact, _) | Write::Add(fact, _), Witnesses::Of(scene)) => {
                    self.sensing().witness(scene, fact, &mut learners);
                }
                (Write::Set(fact, _) | Write::Add(fact, _), Witnesses::Only(who))
                    if library.relevance.keeps(self.model, self.world, who, fact) =>
                {
                    learners.push((who, fact));
                }
                _ => {}
            }
        }
        let tellings = if self.has_talk() { self.tellings(&writes, witnesses) } else { Vec::new() };
        self.apply_writes(&mut writes);
        for (who, fact) in
            learners.drain(..).filter(|it| misled.iter().all(|(who, _)| *who != it.0))
        {
            self.world.learn(self.model, who, fact);
        }
        for (who, [real, taken]) in misled {
            for fact in writes.iter().filter_map(Write::fact) {
                self.learn_amiss(who, fact, [&real, &taken]);
            }
        }
        // What someone is told to believe comes last, so that a lie outlasts the sight of its telling.
        for told in tellings {
            self.impart(told, witnesses);
        }
        for write in &writes {
            if let Write::Believe(viewpoint, fact, cell) = *write {
                self.world.believe(self.model, viewpoint.believer(), fact, cell);
            }
        }
        (self.buffers.writes, self.buffers.learners) = (writes, learners);
    }

    /// Sets a door or a mood, whose change is there to be seen.
    #[inline(never)]
    fn set_and_show(&mut self, fact: Fact, value: Value) {
        let before = self.world.truth(self.model, fact);
        self.world.set(self.model, fact, value);
        let after = self.world.truth(self.model, fact);
        if after == before || !self.world.is_open() {
            return;
        }
        if fact.field == FieldId::CLOSED {
            self.swing(fact.of);
        } else if let Some(mood) = self.model.schema.field(fact.field).mood() {
            let (who, from, to) = (fact.of, before.number(), after.number());
            let shows = |&line: &_| {
                from < SHOWING
                    && to >= SHOWING
                    && self.world.may_say(self.model, line, &Bindings::of(who))
            };
            let line = mood
                .line
                .filter(shows)
                .map(|line| self.runner.utter(self.model, self.world, line, Bindings::of(who)));
            self.write(
                self.world.place_of(who),
                Event::Mood { who, mood: fact.field, from, to, line },
            );
            self.show(who, Direction::Mood { mood: fact.field, level: to });
        }
    }

    /// A door has opened or closed. One that can be seen through may show what lies beyond.
    fn swing(&mut self, door: Thing) {
        self.notice(|senses| senses.notice(door, Thing::NONE, false));
        let way = self.world.way(self.model, self.model.set.doors[&door]).clone();
        if way.see_through && !self.world.is_shut(self.model, &way) {
            self.notice(|senses| senses.look_round(way.places));
        }
    }

    /// Moves the story's clock on by so many seconds, for a cut to the scene that has this index.
    pub(crate) fn skip(&mut self, seconds: f64, scene: usize) {
        self.world.skipped += seconds;
        // Whoever was waiting on the clock must look at it again.
        self.world.changes.push(greenroom_world::Change::Cut);
        self.write(Thing::NONE, Event::Cut { scene: scene as u32, skipped: self.world.skipped });
        let model = self.model;
        self.let_moods_fade((seconds / model.calendar.clock().rate / model.seconds(1)) as Tick);
    }

    fn let_moods_fade(&mut self, ticks: Tick) {
        let fields = (0..).map(FieldId).zip(&self.model.schema.fields);
        for (id, field) in fields.filter(|(_, field)| field.mood().is_some() && ticks > 0) {
            for who in self.world.roster().members(field.owner).to_vec() {
                let (fact, world) = (Fact::property(id, who), &*self.world);
                self.set(
                    fact,
                    field.value_at(world.cell(self.model, fact), world.now.saturating_add(ticks)),
                );
            }
        }
    }
}

/// The real world. Each change is staged and perceived as it is made, but beliefs wait for [`Committer::make_writes`].
impl FactStore for Committer<'_> {
    #[inline]
    fn eval(&mut self) -> Eval<'_> {
        Eval::truth(self.model, self.world)
    }

    #[inline]
    fn set(&mut self, fact: Fact, value: Value) {
        if fact.field == FieldId::CLOSED || self.model.schema.field(fact.field).mood().is_some() {
            self.set_and_show(fact, value)
        } else {
            self.world.set(self.model, fact, value)
        }
    }

    #[inline(never)]
    fn put(&mut self, thing: Thing, container: Thing) {
        let world = &*self.world;
        let body = match world.def(container).family {
            Family::Place => {
                Body::standing(world.layout(self.model).spot(world.def(thing), container))
            }
            _ => world.body(thing).halted(world.now),
        };
        self.relocate(thing, container, body);
    }

    #[inline(never)]
    fn set_down(&mut self, prop: Thing) {
        let world = &*self.world;
        self.relocate(prop, world.resting_place(prop), world.body(prop).halted(world.now));
    }

    #[inline(never)]
    fn set_length(&mut self, places: [Thing; 2], metres: f64) {
        if !(limits::LEAST_METRES..=limits::METRES).contains(&metres) {
            self.note_limit(Limit::WayLength, Thing::NONE, Culprit::Nothing);
        }
        self.world.ways.set_length(self.model, places, metres);
    }
}
