//! Errands: the acts that an event's tree asks its company to perform.

use crate::{
    Outcome,
    acts::ActTable,
    holdings::{Demand, Holdings},
    stage::{CueKey, Stage},
};
use alloc::vec::Vec;
use greenroom_world::{Act, ActKey, Eval, Failure, Model, Rank, TreeOp, World};

/// An act that an event's tree has asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    /// The cue of the leaf that waits for it.
    pub(crate) cue: CueKey,
    pub(crate) act: Act,
    /// None until its performer is free, and again if it is interrupted.
    pub(crate) key: Option<ActKey>,
}

impl Errand {
    /// The outermost event around the leaf that waits for it.
    pub(crate) fn family(&self, holdings: &Holdings, stage: &Stage) -> ActKey {
        holdings.events.family(stage.cues[self.cue].leaf.act)
    }

    fn can_begin(
        &self,
        model: &Model,
        world: &World,
        acts: &ActTable,
        holdings: &Holdings,
        stage: &Stage,
    ) -> bool {
        let (action, family) = (model.action(self.act.action), self.family(holdings, stage));
        if action.event.is_none() {
            let demand =
                Demand { family, ..Demand::for_performer(model, &self.act, Rank::Director) };
            return holdings.can_take(model, acts, demand);
        }
        action.company(model, world, &self.act).characters.into_iter().all(|who| {
            let demand = Demand { family, priority: action.priority, ..Demand::for_event(who) };
            holdings.events.family_of(who) == Some(family) || holdings.can_take(model, acts, demand)
        })
    }
}

/// The errands of all events, in the order that they were asked for.
#[derive(Clone, Default)]
pub(crate) struct Errands {
    /// The cues of the leaves that have just asked for an act.
    pub(crate) calls: Vec<CueKey>,
    pub(crate) list: Vec<Errand>,
    /// Something has ended, so an errand may be able to begin.
    pub(crate) is_stirred: bool,
}

impl Errands {
    pub(crate) fn has_work(&self) -> bool {
        self.is_stirred || !self.calls.is_empty()
    }

    /// The index of the first errand that can begin.
    pub(crate) fn next_ready(
        &mut self,
        model: &Model,
        world: &World,
        acts: &ActTable,
        holdings: &Holdings,
        stage: &mut Stage,
    ) -> Option<usize> {
        self.take_calls(model, world, acts, holdings, stage);
        let is_ready =
            |it: &Errand| it.key.is_none() && it.can_begin(model, world, acts, holdings, stage);
        let ready = self.list.iter().position(is_ready);
        self.is_stirred = ready.is_some();
        ready
    }

    /// Turns what leaves have asked for into errands: one for each member of a group.
    fn take_calls(
        &mut self,
        model: &Model,
        world: &World,
        acts: &ActTable,
        holdings: &Holdings,
        stage: &mut Stage,
    ) {
        for cue in core::mem::take(&mut self.calls) {
            let Some(leaf) = stage.cues.get(cue).map(|cue| cue.leaf) else { continue };
            let (cast, action) = (acts[leaf.act].act.cast, model.action(acts[leaf.act].act.action));
            let TreeOp::Do(template, group) = &action.play.nodes[leaf.node as usize].op else {
                continue;
            };
            let company = holdings.events.companies.get(leaf.act).into_iter();
            let members =
                company.flat_map(|it| &it.members).filter(|(own, _)| Some(*own) == *group);
            let scopes = members.filter_map(|&(group, member)| {
                Some(action.event.as_ref()?.groups.get(group)?.with(&cast, member))
            });
            let asked = scopes
                .chain(group.is_none().then_some(cast))
                .filter_map(|scope| Eval::truth(model, world).errand(template, &scope));
            let before = self.list.len();
            self.list.extend(asked.map(|act| Errand { cue, act, key: None }));
            if self.list.len() == before {
                stage.answer(cue, Ok(()));
            }
        }
    }

    /// Takes out an errand that no leaf is waiting for any more.
    #[inline]
    pub(crate) fn pop_abandoned(&mut self, stage: &Stage) -> Option<Errand> {
        let at = self.list.iter().position(|errand| !stage.cues.contains_key(errand.cue))?;
        Some(self.list.remove(at))
    }

    /// Takes note of the end of any act. An errand that was cut short begins again.
    pub(crate) fn act_ended(&mut self, stage: &mut Stage, key: ActKey, outcome: Outcome) {
        self.is_stirred |= !self.list.is_empty();
        let Some(at) = self.list.iter().position(|errand| errand.key == Some(key)) else { return };
        match outcome {
            Outcome::Done => self.close(stage, at, Ok(())),
            Outcome::Failed(_) => self.close(stage, at, Err(Failure::Behavior)),
            Outcome::Cancelled | Outcome::Withdrawn | Outcome::Refused => self.list[at].key = None,
        }
    }

    /// Ends an errand. Its leaf ends with the first of its errands to fail, or else with the last.
    pub(crate) fn close(&mut self, stage: &mut Stage, at: usize, result: Result<(), Failure>) {
        let cue = self.list.remove(at).cue;
        if stage.cues.contains_key(cue)
            && (result.is_err() || self.list.iter().all(|other| other.cue != cue))
        {
            stage.answer(cue, result);
        }
    }
}
