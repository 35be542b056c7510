//! The root of a conversation: it gathers the company, and goes on from where it was broken off.

use super::{Executor, SharedTreeState, Status};
use crate::acts::Running;
use greenroom_world::{Expr, LineId, Model};

impl SharedTreeState {
    /// Notes where a conversation is being broken off, if it has got going. Gives its line for that.
    pub(crate) fn mark_the_place(&mut self, model: &Model, running: &Running) -> Option<LineId> {
        let action = model.action(running.act.action);
        let (conversation, leaf) = (action.conversation()?, running.leaves.first()?.node);
        (leaf as usize >= action.play.children(0).last()?).then_some(())?;
        self.bookmarks.insert(action.bare(&running.act), leaf);
        conversation.last_word
    }
}

impl Executor<'_, '_> {
    pub(super) fn converse(&mut self, node: u32, goes_on: Option<&Expr>) -> Status {
        let (gathering, running) = (node + 1, self.running_child(node));
        let [reprise, body] = [self.end_of(gathering), self.end_of(self.end_of(gathering))];
        let bare = self.cx.model.action(self.act.action).bare(self.act);
        if running.is_none_or(|child| child == gathering) {
            let has_waited = match self.own_cue(node) {
                Some(Status::Running) => return Status::Running,
                Some(_) => true,
                None => match self.tick(gathering) {
                    status @ (Status::Running | Status::Failure(_)) => return status,
                    _ => false,
                },
            };
            if !self.may_go_on(node, goes_on) {
                // Without this pause it could be begun and broken off for ever in one tick.
                let call = self.call(node, greenroom_world::Thing::WORLD, 0);
                let second = self.cx.model.ticks_per_second;
                self.shared.is_breaking_off = has_waited;
                let timer = self.stage.time(self.cx.world, call, 0, second);
                return timer.map_or(Status::Running, |timer| self.wait_on(node, timer));
            }
        }
        let mut status = Status::Success;
        if running != Some(body) && self.shared.bookmarks.contains_key(&bare) {
            status = self.tick(reprise);
        }
        if status != Status::Running {
            self.turn.sought =
                self.shared.bookmarks.remove(&bare).filter(|_| running != Some(body));
            status = self.tick(body);
            self.turn.sought = None;
        }
        if status == Status::Running && !self.may_go_on(node, goes_on) {
            self.shared.is_breaking_off = true;
        }
        status
    }

    fn may_go_on(&mut self, node: u32, goes_on: Option<&Expr>) -> bool {
        let act = self.act;
        self.turn.restless |= goes_on.is_some();
        goes_on.is_none_or(|expr| self.truth(node, false).holds(expr, &act.cast))
    }

    /// The child that has the leaf at which the conversation was broken off, on the way down to it.
    #[inline]
    pub(super) fn sought_child(&mut self, node: u32) -> Option<u32> {
        let leaf = self.turn.sought?;
        let child = self.child_over(node, leaf);
        self.turn.sought.take_if(|_| child == Some(leaf));
        child
    }
}
