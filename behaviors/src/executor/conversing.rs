//! The root of a conversation: it gathers the company, and goes on from where it was broken off.

use super::{Executor, SharedTreeState, Status};
use crate::{
    acts::{Running, Step},
    bookmark::Bookmark,
    tree_state::TreeState,
};
use greenroom_world::{Expr, LineId, Model, TreeOp};

impl SharedTreeState {
    /// Notes where a conversation is being broken off, if it has got going. Gives its line for that.
    pub(crate) fn mark_the_place(
        &mut self,
        model: &Model,
        running: &Running,
        state: Option<&TreeState>,
    ) -> Option<LineId> {
        let action = model.action(running.act.action);
        if action.conversation().is_none() {
            return action.last_word.filter(|_| running.step == Step::Playing);
        }
        let bookmark = Bookmark::of(&action.play, &running.leaves, state)?;
        (bookmark.place.node as usize >= action.play.children(0).last()?).then_some(())?;
        self.bookmarks.insert(action.bare(&running.act), bookmark);
        action.last_word
    }
}

impl Executor<'_, '_> {
    /// It has a note once its reprise is over, while it waits to have what was picked before.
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
        if running != Some(body)
            && self.note(node).is_none()
            && self.shared.bookmarks.contains_key(&bare)
        {
            status = self.tick(reprise);
        }
        if status != Status::Running {
            if let Some(Bookmark { place, detours, picks }) =
                self.shared.bookmarks.remove(&bare).filter(|_| running != Some(body))
            {
                if picks != self.memory.picks {
                    // The next tick has them in its scope.
                    self.memory.picks.clone_from(&picks);
                    self.shared.bookmarks.insert(bare, Bookmark { place, detours, picks });
                    self.set_note(node, Some([1, 0]));
                    return self.await_commit(node, greenroom_world::Thing::WORLD);
                }
                (self.turn.sought, self.memory.detours) = (Some(place), detours);
            }
            self.set_note(node, None);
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

    /// The child that has the place at which the conversation was broken off, on the way down to it.
    #[inline]
    pub(super) fn sought_child(&mut self, node: u32) -> Option<u32> {
        let place = self.turn.sought?;
        let child = self.child_over(node, place.node)?;
        self.turn.sought.take_if(|_| child == place.node);
        let is_passed = child == place.node && place.is_past && self.op(node).runs_in_order();
        Some(if is_passed { self.end_of(child) } else { child })
    }

    /// Whether a node is one of the walks by which an event gathers its company.
    pub(super) fn is_gathering(&self, node: u32) -> bool {
        matches!(self.op(0), TreeOp::Converse { .. }) && node < self.end_of(1)
    }
}
