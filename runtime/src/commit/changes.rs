//! The changes that a commit leaves, and what the senses and the runner make of each.

use super::Committer;
use greenroom_world::{ActKey, Change, Expr, Fact, FieldId, KindId, Model, News, Thing};

/// The fields whose change can alter what is seen through a way, and what something seems to be.
pub(crate) fn fields_that_alter_sight(model: &Model) -> [u64; 2] {
    let ways = model.set.ways.iter().filter_map(|way| way.sight.as_deref());
    let guises = model.guises.iter().flat_map(|guise| guise.exprs());
    [
        ways.map(Expr::reads).fold(0, |all, it| all | it),
        guises.map(Expr::reads).fold(0, |all, it| all | it),
    ]
}

impl Committer<'_> {
    /// One of the changes that have not been forgotten yet.
    #[inline]
    pub(crate) fn change(&self, index: usize) -> Option<Change> {
        self.world.changes.get(index).copied()
    }

    /// Whether there are any that have not been forgotten yet.
    #[inline]
    pub(crate) fn has_changes(&self) -> bool {
        !self.world.changes.is_empty()
    }

    /// Forgets the changes, now that all have been heard, and gives the event that they came of.
    #[inline]
    pub(crate) fn forget_changes(&mut self) -> ActKey {
        self.world.changes.clear();
        std::mem::take(&mut self.buffers.cause)
    }

    /// Brings sight, knowledge, the records and the acts in progress up to date with a change. This may add more.
    #[inline]
    pub(crate) fn follow(&mut self, change: Change) {
        let [ways, guises] = self.loaded.alters_sight;
        if let Change::Fact(fact) = change
            && (ways | guises) & fact.field.bit() != 0
        {
            self.look_afresh(fact);
        }

        self.runner.hear(change);
        self.world.record_news(self.model, News::Change(change));
        match change {
            Change::Belief(_, fact) if fact.field == FieldId::PLACE => {
                let who = change.subject();
                let (runner, mut stage) = self.stage();
                runner.look_again(&mut stage, who);
                runner.nudge(&stage, who, fact.of);
            }
            Change::Fact(fact) if Some(fact.field) == self.model.inert && self.world.is_open() => {
                self.follow_inertness(fact.of)
            }
            Change::Motion(thing) | Change::Senses(thing) if self.loaded.has_narrow_sight => {
                self.notice(|senses| senses.notice_motion(thing))
            }
            _ => {}
        }
    }

    /// A character has become inert, or has ceased to be. It is as if they had left the set, or come back, but is there to be seen.
    #[cold]
    fn follow_inertness(&mut self, who: Thing) {
        if self.world.is_inert(self.model, who) {
            let (cause, (runner, mut stage)) = (self.buffers.cause, self.stage());
            runner.interrupt(&mut stage, who, cause);
        }
        self.world.changes.extend([Change::Presence, Change::Fact(Fact::place(who))]);
        let place = self.world.place_of(who);
        self.notice(|senses| senses.notice(who, place, false));
        self.look_again(who);
        self.out.inert_changes.push(who);
    }

    /// A fact has changed that sight may depend on, so those who could be affected look again.
    #[inline(never)]
    fn look_afresh(&mut self, fact: Fact) {
        let model = self.model;
        let [ways, guises] = self.loaded.alters_sight;
        let mut places = Vec::new();
        if ways & fact.field.bit() != 0 {
            let all = self.world.layout(model).ways.iter();
            let altered = all.filter(|way| {
                way.sight.as_ref().is_some_and(|it| it.reads() & fact.field.bit() != 0)
            });
            places.extend(altered.flat_map(|way| way.places));
        }
        if guises & fact.field.bit() != 0 {
            match self.world.place_of(fact.of) {
                Thing::NONE => places.extend(self.world.roster().members(KindId::PLACE)),
                place => places.extend(&self.world.layout(model).place(place).within_reach),
            }
        }
        places.sort_unstable();
        places.dedup();
        self.notice(|senses| senses.look_round(places));
    }
}
