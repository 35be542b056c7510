//! The built-in stage: it takes cues, lets them run their time, and says when each has ended.

use crate::{
    Context,
    walk::{self, Stride, Walk, Walker},
};
use alloc::{collections::VecDeque, vec::Vec};
use greenroom_world::{
    ActKey, Body, CueEvent, CueId, Direction, Event, Failure, Family, Router, Thing, Tick, Timers,
    World,
};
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

#[derive(Clone, Debug)]
pub(crate) struct Cue {
    pub(crate) leaf: Leaf,
    pub(crate) who: Thing,
    /// 0 for a pause, which the outside world is not told of.
    pub(crate) id: CueId,
    pub(crate) order: u64,
    pub(crate) due: Option<Tick>,
}

/// Cues that end at one tick end in the order that they began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    order: u64,
    key: CueKey,
    pub(crate) who: Thing,
    pub(crate) walking: bool,
}

pub(crate) enum StageReport {
    Ended(Leaf, Result<(), Failure>),
    Entering {
        who: Thing,
        place: Thing,
    },
    /// This walker could stop their target by calling out.
    WithinHail(Leaf),
}

#[derive(Clone, Default)]
pub(crate) struct Stage {
    pub(crate) cues: SlotMap<CueKey, Cue>,
    timers: Timers<Timer>,
    /// The timers of this tick, the first last.
    due: Vec<Timer>,
    /// Walks to be looked at before the clock moves.
    ready: VecDeque<CueKey>,
    /// By thing.
    pub(crate) walks: Vec<(Option<CueKey>, Walk)>,
    router: Router,
    pub(crate) last_id: CueId,
    pub(crate) begun: u64,
}

impl Stage {
    pub(crate) fn grow(&mut self, things: usize) {
        self.walks.resize(things, Default::default());
    }

    pub(crate) fn shrink(&mut self) {
        self.ready.shrink_to_fit();
    }

    pub(crate) fn next_due(&self) -> Option<Tick> {
        self.timers.next_due()
    }

    pub(crate) fn has_work(&self) -> bool {
        !self.ready.is_empty()
    }

    /// Sends a cue out. That is all there is to one that takes no time.
    pub(crate) fn show(&mut self, cx: &mut Context, who: Thing, direction: Direction) -> CueId {
        self.last_id += 1;
        cx.journal.cues.push(CueEvent { id: self.last_id, tick: cx.world.now, who, direction });
        self.last_id
    }

    /// Sends a cue, if there is one, and reports back after `ticks`.
    pub(crate) fn run_for(
        &mut self,
        cx: &mut Context,
        leaf: Leaf,
        who: Thing,
        direction: Option<Direction>,
        ticks: Tick,
    ) -> Option<CueKey> {
        let id = direction.map(|direction| self.show(cx, who, direction));
        (ticks > 0).then(|| {
            let key = self.insert(leaf, who, id);
            self.set_due(key, cx.world.now + ticks);
            key
        })
    }

    /// Starts a walk, unless `who` is on one already.
    pub(crate) fn walk(
        &mut self,
        cx: &mut Context,
        leaf: Leaf,
        who: Thing,
        to: Thing,
    ) -> Option<CueKey> {
        if self.walks[who.index()].0.is_some() {
            return None;
        }
        let id = self.show(cx, who, Direction::Walk { to });
        let key = self.insert(leaf, who, Some(id));
        let (cue, walk) = &mut self.walks[who.index()];
        *cue = Some(key);
        walk.begin(to);
        self.ready.push_back(key);
        Some(key)
    }

    pub(crate) fn face(&mut self, cx: &mut Context, who: Thing, to: Thing) {
        let body = *cx.world.body(who);
        let facing = match cx.world.def(to).family {
            Family::Mark => cx.model.set.marks[&to].facing,
            Family::Place | Family::World | Family::Thing => None,
            _ => cx.world.position(who).toward(cx.world.position(to)),
        };
        if let Some(facing) = facing.filter(|_| !body.is_moving(cx.world.now)) {
            cx.world.set_body(who, Body { facing, ..body });
            self.show(cx, who, Direction::Face { to });
        }
    }

    pub(crate) fn cancel(&mut self, cx: &mut Context, key: CueKey) {
        if let Some(Cue { id: id @ 1.., who, .. }) = self.remove(cx, key) {
            cx.journal.cues.push(CueEvent {
                id,
                tick: cx.world.now,
                who,
                direction: Direction::Cancel,
            });
        }
    }

    /// Has a walker think again: they have learnt something about `about`, or were moved.
    pub(crate) fn nudge(&mut self, who: Thing, about: Thing) {
        if let (Some(key), walk) = &self.walks[who.index()]
            && (about == walk.target || about == who)
            && self.cues[*key].due.take().is_some()
        {
            self.ready.push_back(*key);
        }
    }

    /// Tells a walker that their target has stopped for them.
    pub(crate) fn await_walker(&mut self, who: Thing) {
        self.walks[who.index()].1.awaited = true;
        self.nudge(who, who);
    }

    /// Takes up the timers of this tick.
    pub(crate) fn ring(&mut self, now: Tick) -> &[Timer] {
        self.timers.take_due(now, |_, timer| self.due.push(timer));
        self.due.sort_unstable_by_key(|timer| core::cmp::Reverse(timer.order));
        &self.due
    }

    /// Reads a little of what each of this tick's timers leads to, and gives each one's act.
    pub(crate) fn touch(&self, mut act: impl FnMut(ActKey) -> u64) -> u64 {
        let walk = |timer: &Timer| self.walks[timer.who.index()].1.touch();
        let cue = |timer: &Timer| self.cues.get(timer.key).map_or(0, |cue| cue.order);
        let first = self.due.iter().fold(0, |sum, timer| sum ^ walk(timer) ^ cue(timer));
        self.due
            .iter()
            .filter_map(|timer| self.cues.get(timer.key))
            .fold(first, |sum, cue| sum ^ act(cue.leaf.act))
    }

    /// The next thing to have come about by now.
    #[inline]
    pub(crate) fn advance(&mut self, cx: &mut Context) -> Option<StageReport> {
        loop {
            let key = self.next_ready(cx.world)?;
            let who = self.cues[key].who;
            if self.walks[who.index()].0 != Some(key) {
                return self.end(cx, key, Ok(()));
            }
            if let Some(report) = self.step_walk(cx, key, who) {
                return Some(report);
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
                self.set_due(key, world.file(who));
                continue;
            }
            return Some(key);
        }
        None
    }

    fn step_walk(&mut self, cx: &mut Context, key: CueKey, who: Thing) -> Option<StageReport> {
        let target = self.walks[who.index()].1.target;
        let (their_cue, their_walk) = &self.walks[target.index()];
        let sought = their_cue.is_some() && their_walk.target == who && !their_walk.lingering;
        let walk = &mut self.walks[who.index()].1;
        let hails = !walk.awaited && cx.world.is_character(target);
        let mut walker = Walker {
            model: cx.model,
            world: cx.world,
            router: &mut self.router,
            who,
            walk,
            sought,
        };
        let (was_searching, stride) = (walker.walk.is_searching(), walker.stride());
        if walker.walk.is_searching() && !was_searching && !matches!(stride, Stride::Failed(_)) {
            cx.journal.write(cx.world.now, cx.world.place_of(who), Event::Looking { who, target });
        }
        match stride {
            Stride::Arrived => self.end(cx, key, Ok(())),
            Stride::Failed(failure) => self.end(cx, key, Err(failure)),
            Stride::Until(due) => {
                self.set_due(key, due);
                (hails && walk::can_hail(cx.model, cx.world, who, target))
                    .then(|| StageReport::WithinHail(self.cues[key].leaf))
            }
            Stride::Enter(place) => {
                self.ready.push_front(key);
                Some(StageReport::Entering { who, place })
            }
        }
    }

    fn insert(&mut self, leaf: Leaf, who: Thing, id: Option<CueId>) -> CueKey {
        self.begun += 1;
        self.cues.insert(Cue { leaf, who, id: id.unwrap_or(0), order: self.begun, due: None })
    }

    pub(crate) fn set_due(&mut self, key: CueKey, due: Tick) {
        let cue = &mut self.cues[key];
        cue.due = Some(due);
        let walking = self.walks[cue.who.index()].0 == Some(key);
        self.timers.set(due, Timer { order: cue.order, key, who: cue.who, walking });
    }

    fn end(
        &mut self,
        cx: &mut Context,
        key: CueKey,
        result: Result<(), Failure>,
    ) -> Option<StageReport> {
        self.remove(cx, key).map(|cue| StageReport::Ended(cue.leaf, result))
    }

    fn remove(&mut self, cx: &mut Context, key: CueKey) -> Option<Cue> {
        let cue = self.cues.remove(key)?;
        if self.walks[cue.who.index()].0.take_if(|walk| *walk == key).is_some() {
            cx.world.set_body(cue.who, cx.world.body(cue.who).halted(cx.world.now));
        }
        Some(cue)
    }
}
