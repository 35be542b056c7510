//! What one character could say to another, within a written conversation.

use crate::{Move, SocialView, effects::Threads, matching::Taker, rating::Rater};
use alloc::vec::Vec;
use greenroom_world::{Act, ActionId, Map, Thing, Tick, limits};

impl SocialView<'_> {
    /// The moves of `who` toward `to`, by the rules that have these actions, or by any if none is given.
    fn moves_toward(self, who: Thing, to: Thing, rules: &[ActionId]) -> Vec<Move> {
        let talks = |it: Thing| it.is_some() && self.world.is_talker(self.model, it);
        if !talks(who) || !talks(to) {
            return Vec::new();
        }
        let mut moves = self.offers(who, (|_| false, to), limits::OFFERS).0;
        moves.retain(|Move { act, .. }| {
            self.model.target_of(act) == Some(to)
                && self.model.topics.within(&act.cast).is_some()
                && (rules.is_empty() || rules.contains(&act.action))
        });
        moves
    }

    /// All that `who` could say to `to`, with the acts of one rule together.
    pub fn remarks(self, who: Thing, to: Thing, rules: &[ActionId]) -> Vec<Act> {
        let mut acts =
            Vec::from_iter(self.moves_toward(who, to, rules).into_iter().map(|it| it.act));
        acts.sort_unstable();
        acts.dedup();
        acts.truncate(limits::OFFERS);
        acts
    }

    /// What the narrator would have `who` say to `to`, if anything is worth saying.
    pub fn best_remark(self, who: Thing, to: Thing, rules: &[ActionId], roll: u64) -> Option<Act> {
        let moves = Some(self.moves_toward(who, to, rules)).filter(|it| !it.is_empty())?;
        let (threads, balked) = (Threads::around(self, who, Some(&[to])), &Map::default());
        let mut rater = Rater {
            social: self,
            who,
            threads,
            roll,
            balked,
            ratings: None,
            best: None,
            ripens: Tick::MAX,
        };
        moves.into_iter().for_each(|it| rater.take(it));
        rater.best.map(|it| it.act)
    }
}
