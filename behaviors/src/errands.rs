//! Errands: the acts that the tree of an event or of a conversation asks its company to perform.

use crate::{
    Outcome,
    stage::{CueKey, Stage},
};
use alloc::vec::Vec;
use greenroom_world::{Act, ActKey, Failure};

/// An act that an event's tree has asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    /// The cue of the leaf that waits for it.
    pub(crate) cue: CueKey,
    pub(crate) act: Act,
    /// None until its performer is free, and again if it is interrupted.
    pub(crate) key: Option<ActKey>,
}

/// The errands of all events, in the order that they were asked for.
#[derive(Clone, Default)]
pub(crate) struct Errands {
    /// The cues of the leaves that have just asked for an act, or for someone to join.
    pub(crate) calls: Vec<CueKey>,
    pub(crate) list: Vec<Errand>,
    /// Something has ended, so an errand may be able to begin.
    pub(crate) is_stirred: bool,
}

impl Errands {
    pub(crate) fn has_work(&self) -> bool {
        self.is_stirred || !self.calls.is_empty()
    }

    /// Takes out an errand that no leaf is waiting for any more.
    #[inline]
    pub(crate) fn pop_abandoned(&mut self, stage: &Stage) -> Option<Errand> {
        let at = self.list.iter().position(|errand| !stage.cues.contains_key(errand.cue))?;
        Some(self.list.remove(at))
    }

    /// Takes note of the end of any act. An errand that was cut short is to begin again, and then this gives the act that asked for it.
    pub(crate) fn act_ended(
        &mut self,
        stage: &mut Stage,
        key: ActKey,
        outcome: Outcome,
    ) -> Option<ActKey> {
        self.is_stirred |= !self.list.is_empty();
        let at = self.list.iter().position(|errand| errand.key == Some(key))?;
        match outcome {
            Outcome::Done => self.close(stage, at, Ok(())),
            Outcome::Failed(_) => self.close(stage, at, Err(Failure::Behavior)),
            Outcome::Cancelled | Outcome::Withdrawn | Outcome::Refused => {
                self.list[at].key = None;
                return stage.cues.get(self.list[at].cue).map(|cue| cue.leaf.act);
            }
        }
        None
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
