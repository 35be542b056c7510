//! The tick: inputs, commits, reactions, decisions and claims, round and round until all is quiet.

use super::{commit::CommitBuffers, inputs::Player, reactions::Reactions};
use crate::{
    Outputs,
    compiled::{Check, Compiled},
    scenario::Loaded,
};
use greenroom_agents::{Intent, Minds, Outbox, Senses, Threads};
use greenroom_behaviors::{ActRunner, Context, Proposal};
use greenroom_narrative::{ConditionWatcher, Endings};
use greenroom_world::{
    Bindings, Event, Fault, LineId, Model, Thing, Tick, Utterance, WINDOW, World,
    limits::{Culprit, Limit},
};

/// A test's `always`, watched as the story plays.
#[derive(Clone)]
pub(super) struct AlwaysCheck {
    pub(super) expectation: usize,
    pub(super) watcher: ConditionWatcher,
    pub(super) broken_at: Option<Tick>,
}

#[derive(Clone)]
pub(super) struct State {
    pub(super) world: World,
    pub(super) minds: Minds,
    pub(super) senses: Senses,
    pub(super) runner: ActRunner,
    pub(super) player: Player,
    pub(super) reactions: Reactions,
    pub(super) endings: Endings,
    /// Says when a character's goal may next be reached with nothing but time going by.
    pub(super) goals: greenroom_world::Watch,
    pub(super) cuts: super::cutting::Cuts,
    pub(super) director: greenroom_narrative::Director,
    pub(super) narrator: greenroom_talk::Narrator,
    /// Some once the story is over, with the ending if it reached one.
    pub(super) ending: Option<Option<u32>>,
    /// It has just been opened or loaded, and nobody knows yet what they are waiting for.
    pub(super) needs_first_tick: bool,
    pub(super) sifter: super::sifting::Sifter,
    pub(super) test: Option<usize>,
    pub(super) always_checks: Vec<AlwaysCheck>,
    pub(super) buffers: CommitBuffers,
    /// How many its minds may think on.
    pub(super) threads: usize,
    intents: Vec<Intent>,
    /// When no more of this tick's cues than this are left, it is time to read ahead again.
    prefetched_to: usize,
}

impl State {
    pub(super) fn open(loaded: &Loaded, seed: u64, test: Option<usize>) -> Self {
        let (minds, senses, runner, player, reactions, endings, always_checks, buffers, intents) =
            Default::default();
        let world = World::new(&loaded.compiled.model, loaded.compiled.roster.clone());
        let mut state = Self {
            world,
            minds,
            senses,
            runner,
            player,
            reactions,
            endings,
            goals: Default::default(),
            cuts: Default::default(),
            director: Default::default(),
            narrator: Default::default(),
            ending: None,
            needs_first_tick: true,
            sifter: super::sifting::Sifter::new(
                &loaded.compiled,
                test.map(|index| &loaded.compiled.tests[index]),
            ),
            test,
            always_checks,
            buffers,
            intents,
            prefetched_to: 0,
            threads: 1,
        };
        state.world.seed = seed;
        state.make_room(&loaded.compiled);
        let test = test.map(|index| &loaded.compiled.tests[index]);
        if let Some(test) = test {
            state.world.jitter = test.jitter;
            state.player.schedule(&test.moves, 0);
            let always = test
                .expectations
                .iter()
                .enumerate()
                .filter(|(_, expectation)| matches!(expectation.check, Check::Always(_)));
            state.always_checks.extend(always.map(|(expectation, _)| AlwaysCheck {
                expectation,
                watcher: ConditionWatcher::default(),
                broken_at: None,
            }));
        }
        let givens =
            loaded.compiled.givens.iter().chain(test.into_iter().flat_map(|test| &test.givens));
        TickContext::new(loaded, &mut state, &mut Outputs::new()).set_opening(givens);
        state
    }

    /// Makes a place in every table for each thing that there now is.
    pub(super) fn make_room(&mut self, compiled: &Compiled) {
        self.runner.grow(self.world.roster());
        self.minds.grow(&compiled.library, &self.world);
    }

    /// No tick before this one has anything in it.
    pub(super) fn next_due(&self, compiled: &Compiled) -> Tick {
        if self.needs_first_tick {
            return 0;
        }
        let watches = self
            .always_checks
            .iter()
            .filter(|check| check.broken_at.is_none())
            .map(|check| check.watcher.next_due());
        let timers = [
            self.runner.next_due(),
            self.minds.next_due(),
            self.player.next_due(),
            self.endings.watcher.next_due(),
            self.cuts.watcher.next_due(),
            self.goals.until,
            self.world.next_deadline(&compiled.model),
            (!compiled.model.topics.is_empty())
                .then(|| self.narrator.next_due(&compiled.rules, self.world.now))
                .flatten(),
            (!compiled.spec.is_empty()).then(|| self.director.next_due(self.world.now)).flatten(),
        ];
        timers.into_iter().chain(watches).flatten().fold(compiled.length, Tick::min)
    }
}

/// A story's state with all that a tick needs at hand.
pub(super) struct TickContext<'a> {
    pub(super) loaded: &'a Loaded,
    pub(super) compiled: &'a Compiled,
    pub(super) model: &'a Model,
    pub(super) state: &'a mut State,
    pub(super) out: &'a mut Outputs,
}

impl<'a> TickContext<'a> {
    pub(super) fn new(loaded: &'a Loaded, state: &'a mut State, out: &'a mut Outputs) -> Self {
        Self { loaded, compiled: &loaded.compiled, model: &loaded.compiled.model, state, out }
    }

    pub(super) fn tick(&mut self) -> Result<(), Fault> {
        if self.state.world.now == 0 {
            self.show_opening_moods();
        }
        self.ring_timers();
        if self.is_directed() {
            self.state.director.ring(self.state.world.now);
        }
        self.state.narrator.stir();
        self.admit_inputs();
        self.play_rounds()?;
        if std::mem::take(&mut self.state.needs_first_tick) && self.state.world.is_large() {
            self.shrink();
        }
        Ok(())
    }

    fn ring_timers(&mut self) {
        let State { world, minds, runner, prefetched_to, .. } = &mut *self.state;
        minds.ring_alarms(world.now);
        runner.ring(world.now);
        *prefetched_to = if world.is_large() { runner.cues_due() } else { 0 };
    }

    #[inline]
    pub(super) fn read_ahead(&mut self) {
        let State { world, minds, runner, prefetched_to, .. } = &mut *self.state;
        if *prefetched_to > 0 && runner.cues_due() <= *prefetched_to {
            *prefetched_to = runner.cues_due().saturating_sub(WINDOW);
            let [walkers, others] = runner.prefetch_cues(self.model, world);
            self.compiled.library.relevance.prefetch(world, &walkers);
            minds.prefetch(&others);
            minds.prefetch_wakes(walkers);
        }
    }

    /// Everyone decides and sets out in the first tick, and in no other, so the room for that is given back.
    fn shrink(&mut self) {
        self.state.intents.shrink_to_fit();
        self.state.world.changes.shrink_to_fit();
        self.state.minds.shrink();
        self.state.runner.shrink();
        self.out.is_oversized = true;
    }

    fn play_rounds(&mut self) -> Result<(), Fault> {
        // Acts that take no time lead to more in the same tick. Minds and reactions count their
        // own steps, and raise a fault where this would not end.
        let mut closings = 0;
        loop {
            self.commit_reports();
            self.state.runner.check()?;
            if self.close_goals(&mut closings)? || (self.has_scenes() && self.cut()?) {
                continue;
            } else if self.concludes() {
                return Ok(());
            }
            let has_reacted = self.react()?;
            if has_reacted && self.concludes() {
                return Ok(());
            } else if self.state.world.now >= self.compiled.length {
                self.end(None);
                return Ok(());
            }
            // A reaction's effect may have reached a goal, or called for a cut.
            if (has_reacted && self.close_goals(&mut closings)?)
                || (self.has_scenes() && self.cut()?)
            {
                continue;
            }
            // Minds wait for the director, so that nobody sets off only to be called back.
            if self.is_directed() && self.direct()? {
                self.settle_claims();
                continue;
            }
            self.decide()?;
            if self.is_quiet() && !(self.has_talk() && self.narrate()) {
                return Ok(());
            }
            self.settle_claims();
        }
    }

    /// The performers, and what they need in order to do anything.
    pub(super) fn stage(&mut self) -> (&mut ActRunner, Context<'_>) {
        (
            &mut self.state.runner,
            Context {
                model: self.model,
                world: &mut self.state.world,
                journal: &mut self.out.journal,
            },
        )
    }

    pub(super) fn write(&mut self, place: Thing, event: Event) {
        self.out.journal.write(self.state.world.now, place, event);
    }

    /// Writes that a limit has been reached. `who` may be none.
    #[cold]
    pub(super) fn note_limit(&mut self, limit: Limit, who: Thing, culprit: Culprit) {
        self.write(self.state.world.place_of(who), Event::Limit { limit, who, culprit });
    }

    fn is_quiet(&self) -> bool {
        let is_directing = self.is_directed() && self.state.director.is_awake();
        !self.state.runner.has_work()
            && !self.state.minds.any_awake()
            && self.state.reactions.stimuli.is_empty()
            && self.state.sifter.found.is_empty()
            && !is_directing
    }

    fn decide(&mut self) -> Result<(), Fault> {
        self.propose_attempts();
        if !self.state.minds.any_awake() {
            return Ok(());
        }
        let (state, mut intents) = (&mut *self.state, Vec::new());
        std::mem::swap(&mut intents, &mut state.intents);
        state.minds.think(
            self.compiled.mind_view(&state.world),
            state.runner.claims(),
            &mut Outbox { intents: &mut intents, reasons: &mut self.out.journal.reasons },
            self.out.traces.as_mut().map(|it| &mut it.thoughts),
            Threads {
                count: state.threads,
                run: |all| crate::threads::side_by_side(all, |it| it.work()),
            },
        )?;
        self.out.keep_thoughts(&state.world);
        for (index, intent) in intents.iter().enumerate() {
            if self.state.world.is_large() && index.is_multiple_of(WINDOW) {
                let acts = intents[index..].iter().take(WINDOW).filter_map(Intent::act);
                greenroom_world::prefetch(acts.flat_map(|it| it.cast.things()), |it| {
                    self.state.world.def(it).hash ^ self.state.world.def(it).family as u64
                });
            }
            match intent.clone() {
                Intent::Perform { act, rank, chain } => self.state.runner.propose(
                    self.model,
                    &self.state.world,
                    Proposal { act, rank, chain },
                ),
                Intent::Withdraw(who, rank) => {
                    let (runner, mut cx) = self.stage();
                    runner.withdraw(&mut cx, who, rank);
                }
                Intent::Note(who, event) => self.write(self.state.world.place_of(who), event),
            }
        }
        intents.clear();
        self.state.intents = intents;
        Ok(())
    }

    fn settle_claims(&mut self) {
        self.state.runner.open_bids();
        for settled in 0_usize.. {
            if self.state.world.is_large() && settled.is_multiple_of(WINDOW) {
                self.state.runner.prefetch_bids(self.model, &self.state.world);
            }
            self.commit_reports();
            let (runner, mut cx) = self.stage();
            if !runner.settle_next(&mut cx) {
                return;
            }
        }
    }

    /// Ends the story if it has come to an ending.
    fn concludes(&mut self) -> bool {
        self.keep_always_checks();
        let reached =
            self.state.endings.reached(&self.compiled.endings, self.model, &self.state.world);
        if reached.is_some() {
            self.end(reached);
        }
        reached.is_some()
    }

    fn keep_always_checks(&mut self) {
        let State { world, always_checks, test: Some(test), .. } = self.state else { return };
        for check in always_checks.iter_mut().filter(|check| check.broken_at.is_none()) {
            if let Check::Always(condition) =
                &self.compiled.tests[*test].expectations[check.expectation].check
                && check
                    .watcher
                    .look(self.model, world, |truth| truth.holds(condition, &Bindings::default()))
                    == Some(false)
            {
                check.broken_at = Some(world.now);
            }
        }
    }

    /// Writes lines that belong to no act.
    pub(super) fn narrate_lines(
        &mut self,
        lines: &[LineId],
        cast: Bindings,
        entry: fn(Utterance) -> Event,
    ) {
        for &line in lines {
            if self.state.world.may_say(self.model, line, &cast) {
                let utterance = self.state.runner.utter(self.model, &self.state.world, line, cast);
                self.write(Thing::NONE, entry(utterance));
            }
        }
    }

    pub(super) fn end(&mut self, reached: Option<(usize, Bindings)>) {
        let (runner, mut cx) = self.stage();
        runner.stop(&mut cx);
        if let Some((ending, cast)) = reached {
            self.narrate_lines(&self.compiled.endings[ending].lines, cast, Event::Epilogue);
        }
        let ending = reached.map(|(ending, _)| ending as u32);
        tracing::debug!(tick = self.state.world.now, ?ending, "the story is over");
        self.state.ending = Some(ending);
        self.write(Thing::NONE, Event::End { ending });
    }
}
