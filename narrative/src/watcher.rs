//! Says when conditions on the truth are worth asking again.

use greenroom_world::{Change, Eval, Model, Tick, Watch, World};

/// Remembers what some conditions on the truth read, so that they are asked again only when that may have changed.
#[derive(Clone, Debug, Default)]
pub struct ConditionWatcher {
    watch: Watch,
    /// Nothing that was read has changed since the last look.
    settled: bool,
}

impl ConditionWatcher {
    /// Tells it of a change in the world.
    #[inline]
    pub fn hear(&mut self, change: Change) {
        self.settled =
            self.settled && !(self.watch.mask.is_hit_by(change) && self.watch.is_hit_by(change));
    }

    /// Tells it of changes in characters' minds, which are in the order of whose they are. It looks only at those that it follows.
    #[inline]
    pub(crate) fn hear_of_minds(&mut self, changes: &[Change]) {
        for at in (0..self.watch.others.len()).take_while(|_| !changes.is_empty()) {
            let who = self.watch.others[at];
            let theirs = &changes[changes.partition_point(|it| it.subject() < who)..];
            theirs.iter().take_while(|it| it.subject() == who).for_each(|&it| self.hear(it));
        }
    }

    /// Has the next look be made whatever has changed.
    pub fn unsettle(&mut self) {
        self.settled = false;
    }

    /// Whether nothing that the last look read has changed since.
    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// The first tick at which time alone could change an answer, if it could.
    pub fn next_due(&self) -> Option<Tick> {
        self.watch.until
    }

    /// As [`Self::look`], but it keeps a list of the things that were read, and so is seldom disturbed for nothing in a crowd.
    pub(crate) fn look_closely<T>(
        &mut self,
        model: &Model,
        world: &World,
        look: impl FnOnce(&mut Eval) -> T,
    ) -> Option<T> {
        self.watch.follows_facts = true;
        self.look(model, world, look)
    }

    /// Runs `look`, unless its answer cannot have changed since it was last run.
    #[inline]
    pub fn look<T>(
        &mut self,
        model: &Model,
        world: &World,
        look: impl FnOnce(&mut Eval) -> T,
    ) -> Option<T> {
        if self.settled && self.watch.until.is_none_or(|until| world.now < until) {
            return None;
        }
        self.settled = true;
        self.watch.clear();
        let answer = look(&mut Eval::truth(model, world).watched(&mut self.watch));
        self.watch.seal();
        Some(answer)
    }
}
