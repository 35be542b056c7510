//! The one place where the world changes: it applies effects, tells the senses and wakes watchers.

use super::{directing::director_view, tick::TickContext};
use crate::compiled::Given;
use greenroom_agents::{ActContext, ActOutcome};
use greenroom_behaviors::{Context, EndedAct, Outcome, Report};
use greenroom_world::{
    Act, ActKey, Bindings, Body, Change, Dice, Direction, Eval, Event, Expr, Fact, FactStore,
    Failure, Family, FieldId, Phase, Rank, Thing, Value, Write,
    limits::{self, Culprit, Limit},
};

/// A mood at this level or over shows.
pub const SHOWING: f64 = 0.5;

/// What a commit keeps between calls.
#[derive(Clone, Default)]
pub(super) struct CommitBuffers {
    /// The outermost event whose doing is being committed, or else no act.
    cause: ActKey,
    writes: Vec<Write>,
    learners: Vec<(Thing, Fact)>,
}

/// Who is in a position to learn of an effect.
#[derive(Clone, Copy)]
pub(super) enum Witnesses<'a> {
    Of(&'a ActContext),
    Only(Thing),
    Nobody,
}

impl TickContext<'_> {
    pub(super) fn set_opening<'g>(&mut self, givens: impl Iterator<Item = &'g Given>) {
        let mut misled = Vec::new();
        for given in givens {
            for me in given.subjects.clone().map(Thing) {
                let world = &self.state.world;
                let luck = if given.effect.uses_luck {
                    Dice::new(world.seed, "opening", world.def(me).hash).roll(0)
                } else {
                    0
                };
                self.apply(&given.effect, &Bindings::of(me), luck, Witnesses::Nobody);
                misled.extend(self.state.buffers.writes.iter().filter_map(|write| {
                    if let Write::Believe(who, ..) = write { Some(*who) } else { None }
                }));
                self.state.world.changes.clear();
            }
        }
        self.state.world.open();
        misled.sort_unstable();
        misled.dedup();
        for who in misled {
            self.state.senses.look(self.compiled.sense_view(), &mut self.state.world, who);
        }
    }

    pub(super) fn show_opening_moods(&mut self) {
        let moods =
            self.model.schema.fields.iter().enumerate().filter(|(_, field)| field.mood().is_some());
        for (mood, field) in moods.map(|(index, field)| (FieldId::at(index), field)) {
            for &who in self.compiled.roster.members(field.owner) {
                let level = self.state.world.truth(self.model, Fact::property(mood, who)).number();
                if level != 0.0 {
                    self.show(who, Direction::Mood { mood, level });
                }
            }
        }
    }

    pub(super) fn commit_reports(&mut self) {
        loop {
            self.spread_changes();
            self.read_ahead();
            let (runner, mut cx) = self.stage();
            match runner.next_report(&mut cx) {
                Some(Report::Started { act, chain, luck }) => {
                    if self.model.action(act.action).event.is_some() {
                        self.state.director.event_started(
                            director_view(self.compiled, &self.state.world),
                            act,
                            luck,
                        );
                    }
                    self.announce(
                        &ActContext::of(self.model, &self.state.world, act, true),
                        Phase::Started,
                        &act,
                        chain,
                    )
                }
                Some(Report::Ended(ended)) => self.commit_act(ended),
                Some(Report::Entering { who, place }) => {
                    self.state.buffers.cause = self.state.runner.family_of(who);
                    self.move_to(who, place, true)
                }
                Some(Report::Balked { act, failure }) => self.overrule(&act, failure),
                Some(Report::Offered(answers)) => {
                    let answers = answers.of(&self.out.journal.answers).iter().map(|(act, _)| act);
                    self.state.player.hear_offer(answers, self.state.world.now)
                }
                Some(Report::Answered { act, within, weighing }) => {
                    self.state.buffers.cause = self.state.runner.family_of_act(within);
                    if let Some(within) = self
                        .state
                        .runner
                        .acts()
                        .act(within)
                        .filter(|_| self.out.subject() == act.performer())
                    {
                        self.out.keep(
                            &self.state.world,
                            crate::traces::TracedDecision::Answer { act, within, weighing },
                        );
                    }
                    self.commit_at_once(act)
                }
                Some(Report::Strayed { meant, rank: Rank::Social }) => {
                    self.state.narrator.balk(&self.compiled.rules, meant, self.state.world.now)
                }
                Some(Report::Strayed { .. }) => {}
                Some(Report::Freed(who)) => {
                    self.state.minds.wake(who);
                    self.state.director.someone_is_free();
                }
                None if !self.state.world.changes.is_empty() => {}
                None => match self.state.sifter.found.pop_front() {
                    Some(pattern) => self.commit_at_once(pattern),
                    None => return,
                },
            }
        }
    }

    fn commit_act(&mut self, ended: EndedAct) {
        let EndedAct { act, rank, chain, outcome, met, luck, family } = ended;
        self.state.buffers.cause = family;
        let (phase, ending) = match outcome {
            Outcome::Done => (Some(Phase::Done), Some(ActOutcome::Done)),
            Outcome::Failed(failure) => (Some(Phase::Failed), Some(ActOutcome::Failed(failure))),
            Outcome::Cancelled => (Some(Phase::Cancelled), Some(ActOutcome::Interrupted)),
            Outcome::Withdrawn => (Some(Phase::Cancelled), None),
            Outcome::Refused => (None, Some(ActOutcome::Interrupted)),
        };
        if let Some(ending) = ending.filter(|_| rank != Rank::Director) {
            self.state.minds.act_ended(act.performer(), rank, ending, self.state.world.now);
        }
        if outcome == Outcome::Refused && rank == Rank::Player {
            self.state.director.forget(&act);
        }
        let failure = if let Outcome::Failed(failure) = outcome { Some(failure) } else { None };
        if self.has_talk() {
            self.end_talk(act, rank, outcome);
        }
        phase
            .into_iter()
            .for_each(|phase| self.conclude(act, (phase, chain), (met, failure), luck));
    }

    /// An act has taken place in the game, all at once.
    pub(super) fn commit_happening(&mut self, act: Act) {
        let at = self.model.target_of(&act);
        if let Some(place) = at.filter(|&at| self.state.world.def(at).family == Family::Place) {
            self.teleport(act.performer(), place);
        }
        let place = self.state.world.scene_of(self.model, &act).0;
        self.write(place, Event::Act { phase: Phase::Started, act, failure: None });
        self.announce(
            &ActContext::of(self.model, &self.state.world, act, true),
            Phase::Started,
            &act,
            0,
        );
        self.commit_at_once(act);
    }

    /// The end of an act that nobody has performed.
    fn commit_at_once(&mut self, act: Act) {
        let place = self.state.world.scene_of(self.model, &act).0;
        self.write(place, Event::Act { phase: Phase::Done, act, failure: None });
        let luck = self.state.world.mix_names(self.input_luck(), act.cast.things());
        self.conclude(act, (Phase::Done, 0), (true, None), luck);
    }

    fn conclude(
        &mut self,
        act: Act,
        (phase, chain): (Phase, u8),
        (met, failure): (bool, Option<Failure>),
        luck: u64,
    ) {
        let scene = ActContext::of(self.model, &self.state.world, act, met);
        // Perceivers are those who were there before the effect moved anyone.
        self.stimulate(&scene, phase, chain);
        if self.has_talk() && phase != Phase::Cancelled {
            self.witness_task(&scene, failure);
        }
        let (action, recallers) = (self.model.action(act.action), self.recallers(&scene));
        if action.event.is_some() {
            let writes = self.state.director.take_promise(&act);
            self.state.buffers.writes = if phase == Phase::Done { writes } else { Vec::new() };
            self.make_writes(Witnesses::Of(&scene));
        } else if let Some(effect) = action.effect.as_ref().filter(|_| phase == Phase::Done) {
            self.apply(effect, &act.cast, luck, Witnesses::Of(&scene));
        }
        self.remember(phase, recallers);
        self.notify_act_listeners(phase, &act);
    }

    fn announce(&mut self, scene: &ActContext, phase: Phase, act: &Act, chain: u8) {
        self.stimulate(scene, phase, chain);
        let recallers = self.recallers(scene);
        self.remember(phase, recallers);
        self.notify_act_listeners(phase, act);
    }

    fn stimulate(&mut self, scene: &ActContext, phase: Phase, chain: u8) {
        let state = &mut *self.state;
        state.senses.stimulate(
            self.compiled.sense_view(),
            &state.world,
            scene,
            phase,
            chain,
            &mut state.reactions.stimuli,
        );
    }

    fn notify_act_listeners(&mut self, phase: Phase, act: &Act) {
        self.state.endings.hear(&self.compiled.endings, self.model, &self.state.world, phase, act);
        self.state.player.hear(phase, act, self.state.world.now);
        self.sift(phase, act);
        if self.is_directed() {
            self.with_director(|director, story, _| director.hear_act(story.view(), phase, act));
        }
    }

    pub(super) fn apply(
        &mut self,
        effect: &Expr,
        cast: &Bindings,
        luck: u64,
        witnesses: Witnesses,
    ) {
        let mut truth = Eval::truth(self.model, &self.state.world);
        truth.luck = luck;
        self.state.buffers.writes.clear();
        truth.writes(effect, cast, &mut self.state.buffers.writes);
        self.make_writes(witnesses);
    }

    /// Commits the writes that are on the desk.
    fn make_writes(&mut self, witnesses: Witnesses) {
        let misled = self.misled(witnesses);
        let (state, library) = (&mut *self.state, &self.compiled.library);
        let (mut writes, mut learners) = (
            std::mem::take(&mut state.buffers.writes),
            std::mem::take(&mut state.buffers.learners),
        );
        Write::sort(&mut writes);
        for write in &writes {
            match (*write, witnesses) {
                (Write::Set(fact, _) | Write::Add(fact, _), Witnesses::Of(scene)) => {
                    state.senses.witness(
                        self.compiled.sense_view(),
                        &state.world,
                        scene,
                        fact,
                        &mut learners,
                    );
                }
                (Write::Set(fact, _) | Write::Add(fact, _), Witnesses::Only(who))
                    if library.relevance.keeps(self.model, &state.world, who, fact) =>
                {
                    learners.push((who, fact));
                }
                _ => {}
            }
        }
        if state.world.is_large() {
            state.minds.prefetch_wakes(learners.iter().map(|(who, _)| *who));
        }
        let tellings = if self.has_talk() { self.tellings(&writes, witnesses) } else { Vec::new() };
        self.apply_writes(&mut writes);
        for (who, fact) in
            learners.drain(..).filter(|it| misled.iter().all(|(who, _)| *who != it.0))
        {
            self.state.world.learn(self.model, who, fact);
        }
        for (who, [real, taken]) in misled {
            for fact in writes.iter().filter_map(Write::fact) {
                self.state.world.learning(self.model).learn_amiss(who, fact, [&real, &taken]);
            }
        }
        // What someone is told to believe comes last, so that a lie outlasts the sight of its telling.
        for (telling, is_known) in tellings {
            self.state.world.learning(self.model).impart(telling, is_known);
        }
        for write in &writes {
            if let Write::Believe(who, fact, cell) = *write {
                self.state.world.believe(self.model, who, fact, cell);
            }
        }
        (self.state.buffers.writes, self.state.buffers.learners) = (writes, learners);
    }

    /// A door has opened or closed. One that can be seen through may show what lies beyond.
    fn swing(&mut self, door: Thing) {
        let (view, state) = (self.compiled.sense_view(), &mut *self.state);
        state.senses.notice(view, &mut state.world, door, Thing::NONE, false);
        let way = state.world.way(self.model, self.model.set.doors[&door]).clone();
        if way.see_through && !state.world.is_shut(self.model, &way) {
            state.senses.look_round(view, &mut state.world, way.places);
        }
    }

    /// Puts a prop or a character in a place, or out of play, with no walk.
    pub(super) fn teleport(&mut self, thing: Thing, place: Thing) {
        self.apply_write(Write::Set(Fact::place(thing), Value::from_thing(place)));
    }

    fn relocate(&mut self, thing: Thing, container: Thing, body: Body) {
        let cause = self.state.buffers.cause;
        let (runner, mut cx) = self.stage();
        runner.interrupt(&mut cx, thing, cause);
        let (holder, world) = (self.state.world.holder_of(thing), &mut self.state.world);
        // One who has let go of a thing knows no more of it than they can see.
        if holder.is_some() && world.is_open() && !self.model.is_unseen(holder) {
            world.believe(self.model, holder, Fact::place(thing), Value::UNKNOWN.into());
            world.believe(self.model, holder, Fact::holder(thing), Value::UNKNOWN.into());
        }
        world.set_body(thing, body);
        self.move_to(thing, container, false);
        self.out.placed.push(thing);
        let new_holder = self.state.world.holder_of(thing);
        if new_holder != holder {
            self.show(thing, Direction::Attach { to: new_holder });
        }
    }

    pub(super) fn move_to(&mut self, thing: Thing, container: Thing, walked: bool) {
        let (view, state) = (self.compiled.sense_view(), &mut *self.state);
        let from = state.world.place_of(thing);
        state.world.put(self.model, thing, container);
        if !state.world.is_open() {
            return;
        }
        state.senses.notice(view, &mut state.world, thing, from, walked);
        if state.world.is_character(thing) {
            state.senses.look(view, &mut state.world, thing);
            self.write(container, Event::Moved { who: thing, from, to: container });
            let (runner, mut cx) = self.stage();
            runner.carry_off(&mut cx, thing);
            if !cx.model.guises.is_empty() {
                runner.look_again(&mut cx, thing);
            }
        }
        self.carry_along(thing);
    }

    fn show(&mut self, who: Thing, direction: Direction) {
        if self.state.world.is_open() {
            let (runner, mut cx) = self.stage();
            runner.show(&mut cx, who, direction);
        }
    }

    /// Wakes whoever was watching what has changed.
    pub(super) fn spread_changes(&mut self) {
        let (view, [ways, guises]) = (self.compiled.sense_view(), self.loaded.alters_sight);
        let (mut next, is_directed) = (0, !self.compiled.spec.is_empty());
        while let Some(&changes) = self.state.world.changes.get(next) {
            next += 1;
            if let Change::Fact(fact) = changes
                && (ways | guises) & fact.field.bit() != 0
            {
                self.look_afresh(fact);
            }
            let state = &mut *self.state;
            state.cuts.watcher.hear(changes);
            if !self.model.topics.is_empty() {
                state.narrator.hear(&self.compiled.rules, changes);
                state.world.learning(self.model).review_claims(changes);
            }
            state.endings.watcher.hear(changes);
            state.runner.hear(changes);
            if is_directed {
                state.director.hear(&self.compiled.spec, changes);
            }
            state.always_checks.iter_mut().for_each(|check| check.watcher.hear(changes));
            state.minds.hear(&state.world, changes);
            match changes {
                Change::Belief(who, fact) if fact.field == FieldId::PLACE => {
                    let mut cx = Context {
                        model: self.model,
                        world: &mut state.world,
                        journal: &mut self.out.journal,
                    };
                    if !self.model.guises.is_empty() {
                        state.runner.look_again(&mut cx, who);
                    }
                    state.runner.nudge(&cx, who, fact.of);
                }
                Change::Motion(thing) if self.loaded.has_narrow_sight => {
                    state.senses.notice_motion(view, &mut state.world, thing)
                }
                _ => {}
            }
        }
        let state = &mut *self.state;
        state.world.changes.clear();
        let cause = std::mem::take(&mut state.buffers.cause);
        if is_directed {
            state
                .director
                .digest(director_view(self.compiled, &state.world), state.runner.acts().act(cause));
        }
    }
}

/// The real world. Each change is staged and perceived as it is made, but beliefs wait for [`TickContext::make_writes`].
impl FactStore for TickContext<'_> {
    #[inline]
    fn eval(&mut self) -> Eval<'_> {
        Eval::truth(self.model, &self.state.world)
    }

    fn set(&mut self, fact: Fact, value: Value) {
        let before = self.state.world.truth(self.model, fact);
        self.state.world.set(self.model, fact, value);
        let after = self.state.world.truth(self.model, fact);
        if after == before || !self.state.world.is_open() {
            return;
        }
        if fact.field == FieldId::CLOSED {
            self.swing(fact.of);
        } else if let Some(mood) = self.model.schema.field(fact.field).mood() {
            let (who, from, to) = (fact.of, before.number(), after.number());
            let shows = |&line: &_| {
                from < SHOWING
                    && to >= SHOWING
                    && self.state.world.may_say(self.model, line, &Bindings::of(who))
            };
            let line = mood.line.filter(shows).map(|line| {
                self.state.runner.utter(self.model, &self.state.world, line, Bindings::of(who))
            });
            self.write(
                self.state.world.place_of(who),
                Event::Mood { who, mood: fact.field, from, to, line },
            );
            self.show(who, Direction::Mood { mood: fact.field, level: to });
        }
    }

    fn put(&mut self, thing: Thing, container: Thing) {
        let world = &self.state.world;
        let body = match world.def(container).family {
            Family::Place => {
                Body::standing(world.layout(self.model).spot(world.def(thing), container))
            }
            _ => world.body(thing).halted(world.now),
        };
        self.relocate(thing, container, body);
    }

    fn set_down(&mut self, prop: Thing) {
        let world = &self.state.world;
        self.relocate(prop, world.resting_place(prop), world.body(prop).halted(world.now));
    }

    fn set_length(&mut self, places: [Thing; 2], metres: f64) {
        if !(limits::LEAST_METRES..=limits::METRES).contains(&metres) {
            self.note_limit(Limit::WayLength, Thing::NONE, Culprit::Nothing);
        }
        self.state.world.set_length(self.model, places, metres);
    }
}
