//! The cues that an engine performs: waiting for its word, giving up, and taking them back.

use super::{Answer, CueKey, Leaf, Stage, StageReport};
use crate::{Context, walk_path::WalkPath};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{Ability, CueId, Failure, Tick};

/// An engine's walk may take this many times as long as a straight one, before its patience begins.
const DETOUR: Tick = 3;

#[derive(Clone, Debug)]
pub(crate) struct Awaited {
    pub(crate) key: CueKey,
    pub(crate) ability: Ability,
    /// When the built-in stage would end it.
    pub(crate) ends: Tick,
    pub(crate) deadline: Tick,
    pub(crate) course: Option<WalkPath>,
    /// The engine says where this walker is, so the stage no longer guesses.
    pub(crate) is_posed: bool,
    pub(crate) is_answered: bool,
    /// The answer has been taken up, and the walker is being brought to the end of the course.
    pub(crate) is_catching_up: bool,
}

impl Stage {
    /// Leaves the cue that was just sent to the engine, and gives the tick at which it lapses.
    pub(super) fn entrust(
        &mut self,
        cx: &mut Context,
        key: CueKey,
        ability: Ability,
        ticks: Tick,
        course: Option<WalkPath>,
    ) -> Tick {
        let allowed = if course.is_some() { ticks.saturating_mul(DETOUR) } else { ticks };
        let timeout = allowed.saturating_add(cx.world.engine.patience());
        cx.journal.cues.last_mut().into_iter().for_each(|cue| cue.timeout = Some(timeout));
        let [ends, deadline] = [ticks, timeout].map(|ticks| cx.world.now.saturating_add(ticks));
        let [is_posed, is_answered, is_catching_up] = [false; 3];
        self.awaited.insert(
            self.cues[key].id,
            Awaited { key, ability, ends, deadline, course, is_posed, is_answered, is_catching_up },
        );
        deadline
    }

    #[inline]
    pub(crate) fn is_awaited(&self, key: CueKey) -> bool {
        !self.awaited.is_empty()
            && self.cues.get(key).is_some_and(|cue| self.awaited.contains_key(&cue.id))
    }

    /// The leaf that waits on a cue. None if it is too late to matter, or none ever did.
    pub(crate) fn awaited_leaf(&self, id: CueId) -> Result<Option<Leaf>, String> {
        if id == 0 || id > self.last_id {
            return Err(format!("there has been no cue {id}"));
        }
        let awaited = self.awaited.get(&id).filter(|awaited| !awaited.is_answered);
        Ok(awaited.map(|awaited| self.cues[awaited.key].leaf))
    }

    /// Takes the engine's word on a cue. Only its first word on one that is awaited counts.
    pub(crate) fn hear(&mut self, id: CueId, result: Result<(), Failure>) -> Option<CueKey> {
        let awaited = self.awaited.get_mut(&id).filter(|awaited| !awaited.is_answered)?;
        awaited.is_answered = true;
        let key = awaited.key;
        self.answer(key, result);
        Some(key)
    }

    pub(super) fn take_answer(&mut self, cx: &mut Context) -> Option<StageReport> {
        let Answer { key, id, result } = self.answers.pop_front()?;
        self.cues.get(key).filter(|cue| cue.id == id)?;
        let Some(awaited) = self.awaited.get_mut(&id) else { return self.end(cx, key, result) };
        match result {
            Ok(()) if awaited.course.is_some() => {
                self.setbacks.remove(&key);
                awaited.is_catching_up = true;
                self.cues[key].due = None;
                self.ready.push_front(key);
                None
            }
            Err(Failure::Engine(excuse)) if awaited.course.is_some() => {
                self.hinder(cx, key, Some(excuse))
            }
            Err(Failure::Hindered(excuse)) => self.hinder(cx, key, excuse),
            _ => self.end(cx, key, result),
        }
    }

    /// The time for a cue has run out.
    pub(super) fn lapse(&mut self, cx: &mut Context, key: CueKey) -> Option<StageReport> {
        if self.awaited[&self.cues[key].id].is_answered {
            return None;
        } else if self.is_walk(key) {
            return self.hinder(cx, key, None);
        }
        self.call_off(cx, key);
        self.end(cx, key, Err(Failure::Unanswered))
    }

    /// Gives the engine each walk that it has just come to be able to perform, from where the walker has got to.
    /// Any other cue is left to the built-in stage, since the engine has been showing it already.
    pub(crate) fn hand_over(&mut self, cx: &Context) {
        let walks = self.cues.iter().filter(|&(key, _)| self.is_walk(key) && !self.is_awaited(key));
        let mut walks = Vec::from_iter(walks.map(|(key, cue)| (cue.order, key, cue.who, cue.id)));
        walks.sort_unstable();
        for (_, key, who, id) in walks {
            match cx.world.engine.can(who, Ability::Walk) {
                true if id != 0 => {
                    self.walks[who.index()].turns = self.walks[who.index()].turns.saturating_sub(1);
                    self.relieve(key, who)
                }
                false if self.is_resting(key) && cx.world.roughness.fail_cues == 0 => {
                    self.relieve(key, who)
                }
                _ => {}
            }
        }
    }

    /// Takes back each cue that the engine no longer can perform. One that is `new` has all its
    /// patience for the rest.
    pub(crate) fn take_back(&mut self, cx: &mut Context, new: bool) {
        let mut ids: Vec<CueId> = self.awaited.keys().copied().collect();
        ids.sort_unstable();
        let (now, patience) = (cx.world.now, cx.world.engine.patience());
        for id in ids {
            let Some(awaited) = self.awaited.get_mut(&id).filter(|it| !it.is_answered) else {
                continue;
            };
            let Awaited { key, ability, ends, deadline, .. } = *awaited;
            let who = self.cues[key].who;
            if cx.world.engine.can(who, ability) {
                if new {
                    awaited.deadline = deadline.max(ends.max(now).saturating_add(patience));
                    let later = awaited.deadline;
                    if self.cues[key].due == Some(deadline) && later != deadline {
                        self.set_due(key, later);
                    }
                }
            } else if ability == Ability::Walk {
                self.call_off(cx, key);
                self.nudge(who, who);
            } else if ends > now {
                self.awaited.remove(&id);
                self.set_due(key, ends);
            } else {
                self.hear(id, Ok(()));
            }
        }
    }
}
