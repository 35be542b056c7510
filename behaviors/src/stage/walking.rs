//! Walks, as cues. The built-in walker decides each one, whoever performs it: for an engine it is
//! an understudy, who guesses where the body has got to until the engine says.

use super::{Call, CueKey, Stage, StageReport};
use crate::{
    Context,
    walk::{self, Stride, Walker},
    walk_path::WalkPath,
};
use greenroom_world::{
    Ability, Body, Direction, Event, Failure, ListRange, Point, Thing, Tick, World, limits,
    limits::Culprit, limits::Limit,
};

impl Stage {
    /// Starts a walk. One that the walker was on already fails, unless it is halted first.
    pub(crate) fn walk(
        &mut self,
        cx: &mut Context,
        call: Call,
        to: Thing,
        is_briefed: bool,
    ) -> CueKey {
        if let Some(earlier) = self.walks[call.who.index()].cue {
            self.call_off(cx, earlier);
            self.cues[earlier].due = None;
            self.ready.retain(|key| *key != earlier);
            self.answer(earlier, Err(Failure::Behavior));
        }
        let key = self.insert(call, 0);
        let walk = &mut self.walks[call.who.index()];
        walk.begin(key, to, call.signals);
        walk.is_briefed = is_briefed;
        self.ready.push_back(key);
        key
    }

    /// Has a walker think again: they have learnt something about `about`, or were moved.
    pub(crate) fn nudge(&mut self, who: Thing, about: Thing) {
        let walk = &self.walks[who.index()];
        if let Some(key) = walk.cue
            && (about == walk.target || about == who)
            && self.cues[key].due.take().is_some()
        {
            self.ready.push_back(key);
        }
    }

    /// Puts off for a tick the next leg of each walker who is due to begin one, has another place still to go into, and `must_wait`.
    pub(crate) fn hold_up_walkers(
        &mut self,
        world: &World,
        mut must_wait: impl FnMut(Thing) -> bool,
    ) {
        let mut due = core::mem::take(&mut self.due);
        due.reverse();
        due.retain(|timer| {
            let is_held_up = timer.walking
                && !self.walks[timer.who.index()].hops.is_empty()
                && self.cues.get(timer.key).is_some_and(|cue| cue.due == Some(world.now))
                && !world.body(timer.who).is_moving(world.now)
                && must_wait(timer.who);
            if is_held_up {
                self.set_due(timer.key, world.now.saturating_add(1));
            }
            !is_held_up
        });
        due.reverse();
        self.due = due;
    }

    /// Tells a walker that their target has stopped for them.
    pub(crate) fn await_walker(&mut self, who: Thing) {
        self.walks[who.index()].awaited = true;
        self.nudge(who, who);
    }

    /// The engine has said where someone is, which may be another place than before.
    pub(crate) fn posed(&mut self, who: Thing, elsewhere: bool) {
        let walk = &mut self.walks[who.index()];
        let Some(key) = walk.cue else { return };
        if elsewhere {
            walk.hops.clear();
        }
        let awaited = self.awaited.get_mut(&self.cues[key].id);
        let was_posed = awaited.is_some_and(|it| core::mem::replace(&mut it.is_posed, true));
        if elsewhere || !was_posed {
            // This is no change of mind.
            walk.turns = walk.turns.saturating_sub(1);
            self.nudge(who, who);
        }
    }

    #[inline(never)]
    pub(super) fn step_walk(&mut self, cx: &mut Context, key: CueKey) -> Option<StageReport> {
        let who = self.cues[key].who;
        if self.is_awaited(key) {
            let awaited = &self.awaited[&self.cues[key].id];
            if awaited.is_catching_up {
                if let Some(place) = self.catch_up(cx, key) {
                    return self.enter(key, place);
                } else if walk::is_at(cx.model, cx.world, who, self.walks[who.index()].target) {
                    // An engine never stops on the very spot.
                    return self.end(cx, key, Ok(()));
                }
            } else if awaited.is_answered {
                // Its answer is waiting its turn, and will bring it here again.
                return None;
            } else if cx.world.now >= awaited.deadline {
                return self.lapse(cx, key);
            }
        }
        let before = *cx.world.body(who);
        match self.stride(cx, who) {
            // It may be only by the story's guess that they are there.
            Stride::Arrived if self.is_in_doubt(cx, key) && !self.is_awaited(key) => {
                let due = self.announce(cx, key, before)?;
                self.set_due(key, due);
                None
            }
            Stride::Arrived => {
                let walk = &self.walks[who.index()];
                if walk.is_mutual {
                    self.nudge(walk.target, who);
                }
                self.finish(cx, key, Ok(()))
            }
            Stride::Failed(failure) => self.finish(cx, key, Err(failure)),
            Stride::Enter(place) => self.enter(key, place),
            Stride::Until(due) => {
                let due = self.announce(cx, key, before).unwrap_or(due);
                self.set_due(key, due);
                self.can_hail(cx, who).then(|| StageReport::WithinHail(self.cues[key].leaf))
            }
        }
    }

    fn stride(&mut self, cx: &mut Context, who: Thing) -> Stride {
        let target = self.walks[who.index()].target;
        let theirs = &self.walks[target.index()];
        let sought = theirs.cue.is_some() && theirs.target == who && !theirs.lingering;
        let (walk, router) = (&mut self.walks[who.index()], &mut self.router);
        let layout = cx.world.own_layout();
        let set = layout.as_deref().unwrap_or(&cx.model.set);
        let mut walker =
            Walker { model: cx.model, world: cx.world, set, router, who, walk, sought };
        let gives_up = walker.walk.has_gone_on_too_long();
        let (was_searching, stride) = (walker.walk.is_searching(), walker.stride());
        if gives_up {
            let event = Event::Limit { limit: Limit::Pursuit, who, culprit: Culprit::Nothing };
            cx.journal.write(cx.world.now, cx.world.place_of(who), event);
        } else if walker.walk.is_searching()
            && !was_searching
            && !matches!(stride, Stride::Failed(_))
        {
            cx.journal.write(cx.world.now, cx.world.place_of(who), Event::Looking { who, target });
        }
        stride
    }

    fn can_hail(&self, cx: &Context, who: Thing) -> bool {
        let (world, walk) = (&*cx.world, &self.walks[who.index()]);
        let target = walk.target;
        // A body that the engine poses never seems to be moving.
        let is_walked_by_engine = || {
            self.walks[target.index()].cue.is_some_and(|key| self.is_awaited(key))
                && world.place_of(who) == world.place_of(target)
        };
        !walk.awaited
            && world.is_character(target)
            && (walk::can_hail(cx.model, world, who, target) || is_walked_by_engine())
    }

    fn enter(&mut self, key: CueKey, place: Thing) -> Option<StageReport> {
        self.ready.push_front(key);
        Some(StageReport::Entering { who: self.cues[key].who, place })
    }

    /// Tells the outside world of a walk that is under way, if it is news. Gives the time to wait
    /// for the engine, if that has the body, which then stays as it was `before`.
    fn announce(&mut self, cx: &mut Context, key: CueKey, before: Body) -> Option<Tick> {
        let (who, id) = (self.cues[key].who, self.cues[key].id);
        let (walk, by_engine) = (&self.walks[who.index()], cx.world.engine.can(who, Ability::Walk));
        if !by_engine {
            if id == 0 {
                self.send_walk(cx, key);
                if cx.world.roughness.fail_cues > 0 {
                    self.tempt_fate(cx, key);
                }
            }
            return None;
        } else if walk.lingering {
            self.call_off(cx, key);
            return None;
        }
        let (course, _) = WalkPath::chart(cx.model, cx.world, who, walk);
        let sent = self.awaited.get(&id);
        let is_posed = sent.is_some_and(|sent| sent.is_posed) || self.is_in_doubt(cx, key);
        let deadline = match sent
            .filter(|sent| sent.course.as_ref().is_some_and(|it| it.leads_as(&course)))
        {
            Some(sent) => sent.deadline,
            None => {
                self.call_off(cx, key);
                let ticks = self.send_walk(cx, key);
                let deadline = self.entrust(cx, key, Ability::Walk, ticks, Some(course));
                self.awaited.entry(self.cues[key].id).and_modify(|sent| sent.is_posed = is_posed);
                deadline
            }
        };
        is_posed.then(|| {
            cx.world.set_body(who, before.halted(cx.world.now));
            deadline
        })
    }

    /// Sends a walk's cue, and gives the time that its path would take.
    fn send_walk(&mut self, cx: &mut Context, key: CueKey) -> Tick {
        let who = self.cues[key].who;
        let (direction, ticks) = self.direct_walk(cx, who);
        self.cues[key].id = self.show(cx, who, direction, self.walks[who.index()].signals);
        ticks
    }

    /// The walk that `who` is on, from where they are, and the time that it would take.
    pub(crate) fn direct_walk(&self, cx: &mut Context, who: Thing) -> (Direction, Tick) {
        let walk = &self.walks[who.index()];
        if !cx.world.engine.is_connected() {
            return (Direction::Walk { to: walk.target, path: ListRange::default() }, 0);
        }
        let (_, points) = WalkPath::chart(cx.model, cx.world, who, walk);
        let metres: f64 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        // A way may be said to be longer than it looks.
        let passages = walk.hops.iter().map(|&way| 2.0 * cx.world.way(cx.model, way).half);
        let seconds = (metres + passages.sum::<f64>()) / cx.world.speed_of(cx.model, who);
        let ticks = (seconds * f64::from(cx.model.ticks_per_second)) as Tick;
        let path = ListRange::add(&mut cx.journal.points, points);
        (Direction::Walk { to: walk.target, path }, ticks.min(limits::TICKS))
    }

    /// The understudy has got there. If the engine is on its way to the same spot, its word is awaited.
    fn finish(
        &mut self,
        cx: &mut Context,
        key: CueKey,
        result: Result<(), Failure>,
    ) -> Option<StageReport> {
        if self.is_awaited(key) {
            let (who, awaited) = (self.cues[key].who, &self.awaited[&self.cues[key].id]);
            if awaited.course.as_ref().is_some_and(|course| course.is_run_by(cx.world, who)) {
                self.set_due(key, awaited.deadline);
                return None;
            }
            self.call_off(cx, key);
        }
        self.end(cx, key, result)
    }

    /// The engine has got there. Gives each place that the walker has yet to pass through, and
    /// then leaves them at the end of the course.
    fn catch_up(&mut self, cx: &mut Context, key: CueKey) -> Option<Thing> {
        let (who, world) = (self.cues[key].who, &mut *cx.world);
        let (awaited, walk) = (&self.awaited[&self.cues[key].id], &mut self.walks[who.index()]);
        let (course, body) = (awaited.course.as_ref()?, world.body(who).halted(world.now));
        let next = course.after(world.place_of(who));
        walk.hops.clear();
        match next {
            Some(place) if place != course.place() => {
                let point: Point = world.layout(cx.model).place(place).nearest(body.to.point);
                world.set_body(who, Body { facing: body.facing, ..Body::standing(point) });
            }
            None if awaited.is_posed && walk::is_at(cx.model, world, who, walk.target) => {}
            _ => world.set_body(who, course.arrival(body.facing)),
        }
        if next.is_none() {
            self.call_off(cx, key);
        }
        next
    }
}
