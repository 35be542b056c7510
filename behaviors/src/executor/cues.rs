//! The leaves that cue the stage.

use super::{Executor, Status};
use crate::{
    lengths,
    stage::{Call, CueKey, send_cancel},
    walk,
};
use alloc::vec::Vec;
use greenroom_world::{
    Body, CueEvent, CueId, CueSpec, Direction, Event, Failure, Family, Lasting, LineId, ListRange,
    Operand, Thing, Tick, TreeOp, Utterance,
};

impl Executor<'_, '_> {
    #[inline(always)]
    pub(super) fn cue(&mut self, node: u32, who: Operand, spec: &CueSpec, signals: u32) -> Status {
        if let CueSpec::Custom { question: true, .. } = spec {
            return self.ask(node, who, spec, signals);
        }
        self.own_cue(node).unwrap_or_else(|| self.begin_cue(node, who, spec, signals))
    }

    fn begin_cue(&mut self, node: u32, who: Operand, spec: &CueSpec, signals: u32) -> Status {
        let (model, act, who) = (self.cx.model, self.act, who.of(&self.act.cast));
        self.let_go(node);
        let is_for_nobody = matches!(spec, CueSpec::Walk { to } | CueSpec::Face { to } if to.of(&act.cast).is_none());
        if (self.alone && who != act.performer()) || who.is_none() || is_for_nobody {
            return Status::Success;
        }

        // An act's own performer is stopped as they become inert. An event may go on.
        let is_another = who != act.performer() || model.action(act.action).event.is_some();
        if is_another && self.cx.world.is_inert(model, who) && spec.takes_life(model) {
            return Status::Success;
        }
        let channels = spec.channels(model.action(act.action).channels);
        if who == act.performer()
            && model.action(act.action).event.is_none()
            && !self.tree.converses
            && self.claims.is_held_by_another(who, channels, self.key)
        {
            // They are lent to another act, whose end brings another tick.
            return self.wait_on(node, CueKey::default());
        }
        let call = self.call(node, who, signals);
        let cue = match *spec {
            CueSpec::Animate { name, lasting } if !model.is_unseen(who) => {
                let real = lengths::of_cue(model, self.cx.world, name, who);
                let lasts = self.plays_for(node, real, lasting);
                self.send(call, Direction::Animate { name, lasts }, spec, lasts)
            }
            _ => self.begin_rarer_cue(call, spec),
        };
        cue.map_or(Status::Success, |cue| self.wait_on(node, cue))
    }

    /// Nearly every act has an animation. The rest are apart, so that it keeps a small frame.
    #[inline(never)]
    fn begin_rarer_cue(&mut self, call: Call, spec: &CueSpec) -> Option<CueKey> {
        let (model, cast, node, who) = (self.cx.model, &self.act.cast, call.leaf.node, call.who);
        let lasts = match *spec {
            CueSpec::Walk { .. }
                if self.is_gathering(node) && model.is_meeting_with(self.act, who) =>
            {
                return None;
            }
            CueSpec::Walk { to } if walk::is_at(model, self.cx.world, who, to.of(cast)) => {
                self.watch_bodies([who, to.of(cast)]);
                return None;
            }
            CueSpec::Walk { to } => {
                return Some(self.stage.walk(self.cx, call, to.of(cast), self.is_briefed));
            }
            CueSpec::Face { to } => self.turn_to(who, to.of(cast)).then_some(0)?,
            CueSpec::Say { line, lasting } => {
                let utterance = self.speak(line)?;
                self.plays_for(node, lengths::of_line(model, self.cx.world, &utterance), lasting)
            }
            // The unseen player has no body to cue.
            CueSpec::Animate { lasting, .. } => {
                return self.stage.time(self.cx.world, call, 0, self.lasts(node, lasting));
            }
            CueSpec::Custom { name, lasting, .. } => {
                self.plays_for(node, lengths::of_cue(model, self.cx.world, name, who), lasting)
            }
        };
        let direction = self.direction(node, who, spec, lasts);
        self.send(call, direction, spec, lasts)
    }

    /// Sends a cue that was hindered once more, from its beginning. A line is the same line, and is not written down again.
    pub(crate) fn cue_again(&mut self, node: u32) {
        let (&TreeOp::Cue { who, ref spec, signals }, Some(key)) =
            (self.op(node), self.own_leaf(node))
        else {
            return;
        };
        let (model, world, who) = (self.cx.model, &*self.cx.world, who.of(&self.act.cast));
        let lasts = match *spec {
            CueSpec::Walk { .. } | CueSpec::Face { .. } => 0,
            CueSpec::Say { line, lasting } => {
                let utterance = self.lines.latest(model, world, line, self.act.cast);
                self.plays_for(node, lengths::of_line(model, world, &utterance), lasting)
            }
            CueSpec::Animate { name, lasting } | CueSpec::Custom { name, lasting, .. } => {
                self.plays_for(node, lengths::of_cue(model, world, name, who), lasting)
            }
        };
        let direction = self.direction(node, who, spec, lasts);
        self.stage.perform_again(self.cx, key, (direction, signals), spec.ability(), lasts);
        if let CueSpec::Custom { question: true, .. } = spec {
            self.set_note(node, Some([self.stage.cues[key].id, 0]));
        }
    }

    /// `real` is the length of its clip, if that is known. A share of the act has strayed with the act.
    #[inline]
    fn plays_for(&self, node: u32, real: Option<Tick>, lasting: Lasting) -> Tick {
        let ticks = real.unwrap_or_else(|| self.lasts(node, lasting));
        match (real, lasting) {
            (None, Lasting::Share { .. }) => ticks,
            _ => self.cx.world.jittered(ticks, || self.luck(node)),
        }
    }

    /// A loop may be waiting for these to part.
    fn watch_bodies(&mut self, things: [Thing; 2]) {
        let world = &*self.cx.world;
        for thing in things.into_iter().filter(|_| self.tree.needs_memory) {
            self.memory.watch.follow(thing);
            self.memory.watch.follow(world.holder_of(thing));
            if world.body(thing).is_moving(world.now) {
                self.memory.watch.wake_by(world.now.saturating_add(1));
            }
        }
    }

    #[inline(always)]
    fn send(
        &mut self,
        call: Call,
        direction: Direction,
        spec: &CueSpec,
        lasts: Tick,
    ) -> Option<CueKey> {
        self.turn.changed = true;
        self.stage.perform(self.cx, call, direction, spec.ability(), lasts)
    }

    /// How a cue that has begun is put to the outside world.
    #[inline]
    fn direction(&mut self, node: u32, who: Thing, spec: &CueSpec, lasts: Tick) -> Direction {
        let cast = self.act.cast;
        match *spec {
            CueSpec::Walk { .. } => self.stage.direct_walk(self.cx, who).0,
            CueSpec::Face { to } => {
                Direction::Face { to: to.of(&cast), facing: self.cx.world.body(who).facing }
            }
            CueSpec::Animate { name, .. } => Direction::Animate { name, lasts },
            CueSpec::Say { line, .. } => {
                let utterance = self.lines.latest(self.cx.model, self.cx.world, line, cast);
                Direction::Say { utterance, lasts }
            }
            CueSpec::Custom { name, to, ref args, question, .. } => {
                let given = Vec::from_iter(
                    args.iter().filter_map(|(name, port)| Some((*name, self.given(node, port)?))),
                );
                let args = ListRange::add(&mut self.cx.journal.args, given);
                Direction::Custom {
                    name,
                    to: to.map_or(Thing::NONE, |to| to.of(&cast)),
                    lasts,
                    args,
                    question,
                }
            }
        }
    }

    /// False if there is no turn to make.
    fn turn_to(&mut self, who: Thing, to: Thing) -> bool {
        let (model, world) = (self.cx.model, &mut *self.cx.world);
        if self.alone || model.is_unseen(who) || world.place_of(to).is_none() {
            return false;
        }
        let body = *world.body(who);
        let facing = match world.def(to).family {
            Family::Mark => model.set.marks[&to].facing,
            Family::Place | Family::World | Family::Thing => None,
            _ => world.position(who).toward(world.position(to)),
        };
        let facing = facing.filter(|_| !body.is_moving(world.now));
        facing.map(|facing| world.set_body(who, Body { facing, ..body })).is_some()
    }

    /// Writes a line in the journal. None if whoever it is for was never reached, or its condition is false.
    fn speak(&mut self, id: LineId) -> Option<Utterance> {
        let (model, to) = (self.cx.model, self.cx.model.line(id).to);
        let is_for_nobody = to.is_some_and(|to| to.of(&self.act.cast).is_none());
        if is_for_nobody
            || (self.alone && to.is_some() && to == model.action(self.act.action).at)
            || !self.cx.world.may_say(model, id, &self.act.cast)
        {
            return None;
        }
        let utterance = self.lines.utter(model, self.cx.world, id, self.act.cast);
        // An event's company may be in several places.
        let speaker = model
            .line(id)
            .by
            .filter(|_| model.action(self.act.action).event.is_some())
            .map(|by| self.cx.world.place_of(by.of(&self.act.cast)));
        let place = speaker.unwrap_or_else(|| self.cx.world.scene_of(model, self.act).0);
        self.cx.journal.write(self.cx.world.now, place, Event::Line(self.act.action, utterance));
        Some(utterance)
    }

    /// A question is cued once. Its note is its cue's id if the engine was asked, and the answer.
    fn ask(&mut self, node: u32, who: Operand, spec: &CueSpec, signals: u32) -> Status {
        if let Some([_, succeeded]) = self.note(node).filter(|_| self.own_leaf(node).is_none()) {
            return Status::of(succeeded == 1);
        }
        let status = self.own_cue(node).unwrap_or_else(|| self.begin_cue(node, who, spec, signals));
        let asked = self.own_leaf(node).and_then(|cue| self.stage.cues.get(cue)).map(|cue| cue.id);
        // One that has lapsed has had its cancel.
        let stands = !matches!(status, Status::Failure(Failure::Unanswered | Failure::Hindered(_)));
        let id = asked.or(self.note(node).map(|[id, _]| id)).filter(|_| stands).unwrap_or(0);
        self.set_note(node, Some([id, (status == Status::Success).into()]));
        if status != Status::Running && id != 0 {
            self.shared.questions.insert(id, self.call(node, Thing::NONE, 0).leaf);
        }
        status
    }

    pub(crate) fn change_answer(&mut self, node: u32, id: CueId, succeeded: bool) {
        self.set_note(node, Some([id, succeeded.into()]));
        self.memory.is_woken = true;
    }

    /// The questions at or under `node` that have been answered, with their cues' ids.
    pub(crate) fn answered(&self, node: u32) -> Vec<(u32, CueId)> {
        let is_answered = |at: u32| {
            (node..self.end_of(node)).contains(&at)
                && self.own_leaf(at).is_none()
                && matches!(self.op(at), TreeOp::Cue { .. })
        };
        self.memory
            .notes
            .iter()
            .filter(|(at, _)| is_answered(*at))
            .map(|(at, [id, _])| (*at, *id))
            .collect()
    }

    pub(super) fn forget_answers(&mut self, node: u32) {
        for (question, id) in self.answered(node) {
            self.set_note(question, None);
            if let (Some(_), TreeOp::Cue { who, .. }) =
                (self.shared.questions.remove(&id), self.op(question))
            {
                send_cancel(self.cx, id, who.of(&self.act.cast));
            }
        }
    }

    /// Sends again each cue in flight, as it now stands.
    pub(crate) fn repeat_cues(&mut self) {
        let now = self.cx.world.now;
        let patience = Some(self.cx.world.engine.patience());
        let standing = self.answered(0).into_iter().map(|(node, id)| (node, id, now, patience));
        let in_flight =
            self.leaves.iter().filter_map(|it| self.stage.cues.get(it.cue)).map(|cue| {
                let awaited = self.stage.awaited.get(&cue.id);
                let ends = awaited.map(|it| it.ends).or(cue.due).unwrap_or(now);
                (cue.leaf.node, cue.id, ends, awaited.map(|it| it.deadline.saturating_sub(now)))
            });
        let told = standing.chain(in_flight).filter(|&(_, id, ..)| id != 0);
        for (node, id, ends, timeout) in Vec::from_iter(told) {
            let lasts = ends.saturating_sub(now);
            let (who, direction, signals) = match *self.op(node) {
                TreeOp::Cue { who, ref spec, signals } => {
                    (who, self.direction(node, who.of(&self.act.cast), spec, lasts), signals)
                }
                TreeOp::Choice(ref offer) => {
                    let who = Operand::Named(offer.asked(self.cx.model, &self.act.cast));
                    (who, self.offer(offer, offer.timeout.and(Some(lasts))), 0)
                }
                _ => continue,
            };
            let who = who.of(&self.act.cast);
            self.cx.journal.cues.push(CueEvent { id, tick: now, who, direction, timeout, signals });
        }
    }
}
