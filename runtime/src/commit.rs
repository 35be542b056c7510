//! The one owner of the world during a tick.
//!
//! The [`Committer`] knows nothing of the sources or the watchers, so nothing can call it again from within a write.
//! They hear of what it has done afterwards, from `tick/reports.rs`.

mod changes;
mod moving;
mod opening;
mod talk;
mod witnessing;
mod writes;

pub(crate) use changes::fields_that_alter_sight;
pub use writes::SHOWING;

use crate::{Outputs, compiled::Compiled, scenario::Loaded, traces::TracedDecision};
use greenroom_agents::{ActContext, Senses, Sensing};
use greenroom_behaviors::{ActRunner, Context, Proposal};
use greenroom_world::{
    Act, ActKey, Bindings, Budget, Dice, Direction, Engine, Event, Fact, Failure, FieldId, HashSet,
    LineId, Model, News, Phase, Spender, Thing, Tick, Utterance, World, Write,
    limits::{Culprit, Limit},
};
use std::collections::VecDeque;

/// Makes every change to the world, and has the senses and the runner keep up with it.
pub(crate) struct Committer<'a> {
    pub(crate) compiled: &'a Compiled,
    pub(crate) model: &'a Model,
    pub(crate) runner: &'a mut ActRunner,
    pub(crate) out: &'a mut Outputs,
    pub(crate) budget: &'a mut Budget,
    /// Whether the director has anything to do in this scenario. It is asked at every change.
    pub(crate) is_directed: bool,
    has_talk: bool,
    loaded: &'a Loaded,
    world: &'a mut World,
    senses: &'a mut Senses,
    buffers: &'a mut CommitBuffers,
}

/// What the committer keeps between calls. None of it outlasts a tick.
#[derive(Clone, Default)]
pub(crate) struct CommitBuffers {
    /// The outermost event whose doing is being committed, or else no act.
    cause: ActKey,
    writes: Vec<Write>,
    learners: Vec<(Thing, Fact)>,
    patterns: FoundPatterns,
}

/// The patterns that have been matched, and are yet to be committed, each once.
#[derive(Clone, Default)]
pub(crate) struct FoundPatterns {
    queue: VecDeque<Act>,
    queued: HashSet<Act>,
}

impl FoundPatterns {
    pub(crate) fn add(&mut self, act: Act) {
        if self.queued.insert(act) {
            self.queue.push_back(act);
        }
    }
}

/// The start or the end of an act.
pub(crate) struct Occurrence {
    pub(crate) scene: ActContext,
    pub(crate) phase: Phase,
    /// How many reactions led to it without the clock moving.
    pub(crate) chain: u8,
    pub(crate) failure: Option<Failure>,
    /// The roll for its effect.
    pub(crate) luck: u64,
}

/// Who is in a position to learn of an effect.
#[derive(Clone, Copy)]
pub(crate) enum Witnesses<'a> {
    Of(&'a ActContext),
    Only(Thing),
    Nobody,
}

impl<'a> Committer<'a> {
    #[inline]
    pub(crate) fn new(
        loaded: &'a Loaded,
        world: &'a mut World,
        senses: &'a mut Senses,
        runner: &'a mut ActRunner,
        buffers: &'a mut CommitBuffers,
        budget: &'a mut Budget,
        out: &'a mut Outputs,
    ) -> Self {
        let compiled = &loaded.compiled;
        let (is_directed, has_talk) =
            (!compiled.spec.is_empty(), !compiled.model.topics.is_empty());
        Self {
            compiled,
            model: &compiled.model,
            runner,
            out,
            budget,
            is_directed,
            has_talk,
            loaded,
            world,
            senses,
            buffers,
        }
    }

    #[inline]
    pub(crate) fn world(&self) -> &World {
        self.world
    }

    #[inline]
    pub(crate) fn now(&self) -> Tick {
        self.world.now
    }

    /// The world to read, beside what may be changed without it.
    #[inline]
    pub(crate) fn split(&mut self) -> (&World, &mut ActRunner, &mut Outputs) {
        (self.world, self.runner, self.out)
    }

    /// The senses, to which the world is lent so that they can set beliefs.
    #[inline]
    fn sensing(&mut self) -> Sensing<'_> {
        let library = &self.compiled.library;
        Sensing { model: self.model, library, world: self.world, senses: self.senses }
    }

    /// Has the senses notice something, and pays for the work that that gives. It cannot wait, but it leaves less for those who walk.
    #[inline]
    fn notice(&mut self, work: impl FnOnce(&mut Sensing) -> u64) {
        let work = work(&mut self.sensing());
        self.budget.spend(Spender::Senses, work);
    }

    /// The runner, and what it needs in order to move bodies and give cues.
    #[inline]
    pub(crate) fn stage(&mut self) -> (&mut ActRunner, Context<'_>) {
        (
            self.runner,
            Context::new(self.model, &self.compiled.rules, self.world, &mut self.out.journal),
        )
    }

    /// The world for the director to suppose things in, which undoes them all, the runner and the budget.
    pub(crate) fn sandbox(
        &mut self,
    ) -> (greenroom_narrative::Sandbox<'_>, &ActRunner, &mut Budget) {
        (
            greenroom_narrative::Sandbox::new(self.model, &self.compiled.spec, self.world),
            self.runner,
            self.budget,
        )
    }

    /// What the story knows of the game's engine.
    pub(crate) fn engine(&mut self) -> &mut Engine {
        &mut self.world.engine
    }

    /// Asks for an act to be performed, when claims are next settled.
    #[inline]
    pub(crate) fn propose(&mut self, proposal: Proposal) {
        self.runner.propose(self.model, self.world, proposal);
    }

    /// Makes an act's effect if it is done, and has its witnesses learn and remember it.
    pub(crate) fn commit(
        &mut self,
        &Occurrence { ref scene, phase, failure, luck, .. }: &Occurrence,
    ) {
        if self.has_talk() && matches!(phase, Phase::Done | Phase::Failed) {
            self.witness_task(scene, failure);
        }
        let (act, witnesses) = (scene.act(), &self.recallers(scene, phase));
        let action = self.model.action(act.action);
        if phase == Phase::Done && action.event.is_some() {
            self.make_writes(Witnesses::Of(scene));
        } else if let Some(effect) = action.effect.as_ref().filter(|_| phase == Phase::Done) {
            self.apply(effect, &act.cast, luck, Witnesses::Of(scene));
        }

        self.world.record_news(self.model, News::Act { phase, act, witnesses });
    }

    /// Notes that an event has started, and keeps the texts of the effect that it is to have. `luck` is that effect's roll.
    pub(crate) fn begin_event(&mut self, act: &Act, luck: u64) {
        self.world.notice_meeting(self.model, act);
        if let Some(effect) = &self.model.action(act.action).effect {
            self.keep_texts(effect, &act.cast, luck);
        }
    }

    /// For an event that has come to the player since it began.
    #[cold]
    pub(crate) fn notice_meeting(&mut self, act: &Act) {
        if self.model.action(act.action).event.is_some() {
            self.world.notice_meeting(self.model, act);
        }
    }

    /// Whether any record is kept of an act. If none is, there is nothing to commit of its start.
    #[inline]
    pub(crate) fn records(&self, act: &Act) -> bool {
        let action = self.model.action(act.action);
        action.is_recalled || !self.model.recorded.is_empty()
    }

    /// Gives the writes of the event that is about to be committed, which were worked out when it started.
    pub(crate) fn promise(&mut self, writes: Vec<Write>) {
        self.buffers.writes = writes;
    }

    /// Says which event the next changes come of.
    #[inline]
    pub(crate) fn attribute_to(&mut self, cause: ActKey) {
        self.buffers.cause = cause;
    }

    /// Has a pattern that sifting has found committed. One that `is_late` is of an earlier moment than any like it that is waiting.
    pub(crate) fn found_pattern(&mut self, act: Act, is_late: bool) {
        if is_late {
            self.buffers.patterns.queue.push_back(act);
        } else {
            self.buffers.patterns.add(act);
        }
    }

    /// Whether there is a change to spread, a report to take or a pattern to commit.
    #[inline]
    pub(crate) fn has_anything_to_commit(&self) -> bool {
        self.has_changes() || self.runner.may_report() || self.has_patterns_to_commit()
    }

    #[inline]
    pub(crate) fn has_patterns_to_commit(&self) -> bool {
        !self.buffers.patterns.queue.is_empty()
    }

    #[inline]
    pub(crate) fn next_pattern(&mut self) -> Option<Act> {
        let FoundPatterns { queue, queued } = &mut self.buffers.patterns;
        queue.pop_front().inspect(|act| _ = queued.remove(act))
    }

    /// Keeps a decision for `why`, with the world as it stands.
    pub(crate) fn trace(&mut self, decision: TracedDecision) {
        self.out.keep(self.world, decision);
    }

    pub(crate) fn write(&mut self, place: Thing, event: Event) {
        self.out.journal.write(self.world.now, place, event);
    }

    /// Writes that a limit has been reached. `who` may be none.
    #[cold]
    pub(crate) fn note_limit(&mut self, limit: Limit, who: Thing, culprit: Culprit) {
        self.write(self.world.place_of(who), Event::Limit { limit, who, culprit });
    }

    /// Writes lines that belong to no act.
    pub(crate) fn narrate_lines(
        &mut self,
        lines: &[LineId],
        cast: Bindings,
        entry: fn(Utterance) -> Event,
    ) {
        for &line in lines {
            if self.world.may_say(self.model, line, &cast) {
                let utterance = self.runner.utter(self.model, self.world, line, cast);
                self.write(Thing::NONE, entry(utterance));
            }
        }
    }

    pub(crate) fn show_opening_moods(&mut self) {
        let moods =
            self.model.schema.fields.iter().enumerate().filter(|(_, field)| field.mood().is_some());
        for (mood, field) in moods.map(|(index, field)| (FieldId::at(index), field)) {
            for &who in self.compiled.roster.members(field.owner) {
                let level = self.world.truth(self.model, Fact::property(mood, who)).number();
                if level != 0.0 {
                    self.show(who, Direction::Mood { mood, level });
                }
            }
        }
    }

    fn show(&mut self, who: Thing, direction: Direction) {
        if self.world.is_open() {
            let (runner, mut cx) = self.stage();
            runner.show(&mut cx, who, direction);
        }
    }

    /// The roll for whatever an input, or no act, does in this tick.
    pub(crate) fn input_luck(&self) -> u64 {
        Dice::new(self.world.seed, "inputs", 0)
            .roll(u64::from(self.world.now) | u64::from(self.world.asides) << 32)
    }

    /// Gives back the memory that the first tick of a large story took.
    pub(crate) fn shrink(&mut self) {
        self.world.changes.shrink_to_fit();
        self.runner.shrink();
        self.out.is_oversized = true;
    }
}
