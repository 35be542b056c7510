//! Says when conditions on the truth are worth asking again.

use greenroom_world::{Change, Eval, Model, Thing, Tick, Watch, World};

#[derive(Clone, Debug, Default)]
pub struct ConditionWatcher {
    watch: Watch,
    /// Nothing that was read has changed since the last look.
    settled: bool,
}

impl ConditionWatcher {
    #[inline]
    pub fn hear(&mut self, changes: Change) {
        let Watch { mask, others, .. } = &self.watch;
        let follows = |thing: Thing| others.binary_search(&thing).is_ok();
        self.settled &= !match changes {
            Change::Fact(fact) => mask.covers(fact),
            Change::Belief(who, fact) => mask.covers(fact) && follows(who),
            Change::Motion(thing) => follows(thing),
            Change::Presence => follows(Thing::WORLD),
        };
    }

    pub fn unsettle(&mut self) {
        self.settled = false;
    }

    pub fn is_settled(&self) -> bool {
        self.settled
    }

    pub fn next_due(&self) -> Option<Tick> {
        self.watch.until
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
        self.watch.others.sort_unstable();
        Some(answer)
    }
}
