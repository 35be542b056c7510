//! The stage: it takes cues, and says when each has ended. It times them itself, unless an engine
//! has said that it can.

mod engine;
pub(crate) mod save;
mod setbacks;
mod walking;

use crate::{Context, walk::Walk};
use alloc::{collections::VecDeque, vec::Vec};
use engine::Awaited;
use greenroom_world::{
    Ability, ActKey, CueEvent, CueId, Direction, Failure, Map, Router, Thing, Tick, Timers, World,
};
use setbacks::Setback;
use slotmap::SlotMap;

slotmap::new_key_type! {
    pub(crate) struct CueKey;
}

/// The leaf of an act's tree that is waiting on a cue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf {
    pub(crate) act: ActKey,
    pub(crate) node: u32,
}

/// What a leaf asks of the stage.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub(crate) leaf: Leaf,
    pub(crate) who: Thing,
    pub(crate) signals: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cue {
    pub(crate) leaf: Leaf,
    pub(crate) who: Thing,
    /// 0 for one that the outside world has not been told of, such as a pause.
    pub(crate) id: CueId,
    pub(crate) order: u64,
    pub(crate) due: Option<Tick>,
}

/// Cues that end at one tick end in the order that they began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    order: u64,
    pub(crate) key: CueKey,
    pub(crate) who: Thing,
    pub(crate) walking: bool,
}

/// The end of a cue, by something other than the clock.
#[derive(Clone, Copy)]
struct Answer {
    key: CueKey,
    /// The id that the cue had then. A walk that is sent again has another.
    id: CueId,
    result: Result<(), Failure>,
}

pub(crate) enum StageReport {
    Ended(Leaf, Result<(), Failure>),
    Entering {
        who: Thing,
        place: Thing,
    },
    /// This walker could stop their target by calling out.
    WithinHail(Leaf),
    /// A cue that was hindered is to be sent again.
    Again(Leaf),
}

#[derive(Clone, Default)]
pub(crate) struct Stage {
    pub(crate) cues: SlotMap<CueKey, Cue>,
    pub(crate) vacancies: crate::runner::Vacancies<CueKey>,
    timers: Timers<Timer>,
    /// The timers of this tick, the first last.
    pub(crate) due: Vec<Timer>,
    /// Walks to be looked at before the clock moves.
    ready: VecDeque<CueKey>,
    answers: VecDeque<Answer>,
    /// The cues that the engine is to report on.
    pub(crate) awaited: Map<CueId, Awaited>,
    /// The cues that have been hindered.
    setbacks: Map<CueKey, Setback>,
    /// By thing.
    pub(crate) walks: Vec<Walk>,
    pub(crate) router: Router,
    pub(crate) last_id: CueId,
    pub(crate) begun: u64,
}

impl Stage {
    pub(crate) fn grow(&mut self, things: usize, cast: usize) {
        if self.cues.capacity() == 0 {
            self.cues.reserve(cast);
        }
        self.walks.resize(things, Default::default());
    }

    pub(crate) fn shrink(&mut self) {
        self.ready.shrink_to_fit();
    }

    pub(crate) fn next_due(&self) -> Option<Tick> {
        self.timers.next_due()
    }

    pub(crate) fn has_work(&self) -> bool {
        !self.ready.is_empty() || self.has_answers()
    }

    pub(crate) fn has_answers(&self) -> bool {
        !self.answers.is_empty()
    }

    /// Sends a cue out. That is all there is to one that takes no time.
    #[inline(always)]
    pub(crate) fn show(
        &mut self,
        cx: &mut Context,
        who: Thing,
        direction: Direction,
        signals: u32,
    ) -> CueId {
        self.last_id += 1;
        let (id, tick) = (self.last_id, cx.world.now);
        cx.journal.cues.push(CueEvent { id, tick, who, direction, timeout: None, signals });
        id
    }

    /// Sends a cue, and reports back after `ticks`, or when the engine does.
    #[inline(always)]
    pub(crate) fn perform(
        &mut self,
        cx: &mut Context,
        call: Call,
        direction: Direction,
        ability: Ability,
        ticks: Tick,
    ) -> Option<CueKey> {
        let id = self.show(cx, call.who, direction, call.signals);
        // The unseen player has no actor to report on a line.
        if !cx.world.engine.can(call.who, ability)
            || (ability == Ability::Say
                && (cx.model.is_unseen(call.who) || call.who == Thing::WORLD))
        {
            let key = self.time(cx.world, call, id, ticks)?;
            if cx.world.roughness.fail_cues > 0 {
                self.tempt_fate(cx, key);
            }
            return Some(key);
        }
        let key = self.insert(call, id);
        let deadline = self.entrust(cx, key, ability, ticks, None);
        self.set_due(key, deadline);
        Some(key)
    }

    /// Reports back after `ticks`, unless that is no time. `id` is of the cue that lasts so long, or 0.
    #[inline(always)]
    pub(crate) fn time(
        &mut self,
        world: &World,
        Call { leaf, who, .. }: Call,
        id: CueId,
        ticks: Tick,
    ) -> Option<CueKey> {
        if ticks == 0 {
            return None;
        }
        let due = world.now.saturating_add(ticks);
        let key = self.add(Cue { leaf, who, id, order: self.begun + 1, due: Some(due) });
        self.timers.set(due, Timer { order: self.begun, key, who, walking: false });
        Some(key)
    }

    /// A pause that lasts until it is [answered](Self::answer).
    pub(crate) fn suspend(&mut self, call: Call) -> CueKey {
        self.insert(call, 0)
    }

    /// Ends a cue before the clock moves.
    pub(crate) fn answer(&mut self, key: CueKey, result: Result<(), Failure>) {
        self.answers.push_back(Answer { key, id: self.cues[key].id, result });
    }

    pub(crate) fn cancel(&mut self, cx: &mut Context, key: CueKey) {
        if self.cues.contains_key(key) {
            self.call_off(cx, key);
            self.remove(cx, key);
        }
    }

    /// Tells the outside world to stop a cue, if it was told to start it. The leaf goes on waiting.
    fn call_off(&mut self, cx: &mut Context, key: CueKey) {
        let cue = &mut self.cues[key];
        let (id, who) = (core::mem::take(&mut cue.id), cue.who);
        // One that the engine has finished gets no cancel.
        let is_over = self.awaited.remove(&id).is_some_and(|awaited| awaited.is_answered);
        if id != 0 && !is_over {
            send_cancel(cx, id, who);
        }
    }

    /// Takes up the timers of this tick.
    pub(crate) fn ring(&mut self, now: Tick) {
        self.timers.take_due(now, |_, timer| self.due.push(timer));
        if self.due.len() > 1 {
            self.due.sort_unstable_by_key(|timer| core::cmp::Reverse(timer.order));
        }
    }

    /// The next thing to have come about by now. Answers wait until the last one's claims are
    /// `settled`, or two who each walked to the other would both find them gone.
    #[inline]
    pub(crate) fn advance(&mut self, cx: &mut Context, settled: bool) -> Option<StageReport> {
        loop {
            let report = match self.next_ready(cx.world) {
                Some(key) if self.is_set_back(key) => self.attend_setback(cx, key),
                Some(key) if self.is_walk(key) => self.step_walk(cx, key),
                Some(key) if self.is_awaited(key) => self.lapse(cx, key),
                Some(key) => self.end(cx, key, Ok(())),
                None if settled && self.has_answers() => self.take_answer(cx),
                None => return None,
            };
            if report.is_some() {
                return report;
            }
        }
    }

    #[inline]
    fn next_ready(&mut self, world: &mut World) -> Option<CueKey> {
        while let Some(key) = self.ready.pop_front() {
            if self.cues.contains_key(key) {
                return Some(key);
            }
        }
        while let Some(Timer { key, who, walking, .. }) = self.due.pop() {
            if self
                .cues
                .get_mut(key)
                .is_none_or(|cue| cue.due.take_if(|due| *due == world.now).is_none())
            {
                continue;
            } else if walking && world.body(who).is_moving(world.now) {
                // Part way along a long leg.
                self.set_due(key, world.bodies.update_grid(who, world.now));
                continue;
            }
            return Some(key);
        }
        None
    }

    #[inline]
    pub(crate) fn is_walk(&self, key: CueKey) -> bool {
        self.walks[self.cues[key].who.index()].cue == Some(key)
    }

    fn insert(&mut self, Call { leaf, who, .. }: Call, id: CueId) -> CueKey {
        self.add(Cue { leaf, who, id, order: self.begun + 1, due: None })
    }

    #[inline(always)]
    fn add(&mut self, cue: Cue) -> CueKey {
        self.begun = cue.order;
        self.vacancies.fill();
        self.cues.insert(cue)
    }

    pub(crate) fn set_due(&mut self, key: CueKey, due: Tick) {
        let cue = &mut self.cues[key];
        cue.due = Some(due);
        let walking = self.walks[cue.who.index()].cue == Some(key);
        self.timers.set(due, Timer { order: cue.order, key, who: cue.who, walking });
    }

    #[inline(always)]
    fn end(
        &mut self,
        cx: &mut Context,
        key: CueKey,
        result: Result<(), Failure>,
    ) -> Option<StageReport> {
        self.remove(cx, key).map(|cue| StageReport::Ended(cue.leaf, result))
    }

    #[inline(always)]
    fn remove(&mut self, cx: &mut Context, key: CueKey) -> Option<Cue> {
        let cue = self.cues.remove(key)?;
        self.vacancies.note(cx.world, key);
        if !self.awaited.is_empty() {
            self.awaited.remove(&cue.id);
        }
        if !self.setbacks.is_empty() {
            self.setbacks.remove(&key);
        }
        if self.walks[cue.who.index()].cue.take_if(|walk| *walk == key).is_some() {
            halt_body(cx.world, cue.who);
        }
        Some(cue)
    }
}

#[inline(never)]
fn halt_body(world: &mut World, who: Thing) {
    world.set_body(who, world.body(who).halted(world.now));
}

pub(crate) fn send_cancel(cx: &mut Context, id: CueId, who: Thing) {
    let (tick, direction) = (cx.world.now, Direction::Cancel);
    cx.journal.cues.push(CueEvent { id, tick, who, direction, timeout: None, signals: 0 });
}
