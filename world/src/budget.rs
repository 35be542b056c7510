//! The work that one tick may do, and how that is shared.
//!
//! A unit is about ten nanoseconds on a desktop. It is counted and never timed, so the count is part of the story:
//! a spender must be charged the same whatever is cached, and nothing for a wake that comes to nothing.

use crate::{Model, Thing, Tick, World};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// A part of the engine whose work can wait for a later tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spender {
    /// What is noticed as characters come into a place, which holds up those who are walking.
    Senses,
    /// The searches that decide what is done about the player's attempts.
    Rulings,
    /// The search for patterns in what has happened.
    Sifting,
    /// Casting, grounding, forecasts and the search for a plan.
    Director,
    /// The characters' decisions.
    Minds,
    /// The choice of who says what.
    Narrator,
}

const SPENDERS: [Spender; 6] = [
    Spender::Senses,
    Spender::Rulings,
    Spender::Sifting,
    Spender::Director,
    Spender::Minds,
    Spender::Narrator,
];

/// A spender who was not short in the last tick is sure of one part in so many.
const PARTS: u64 = 20;

/// What is left of this tick's work, and who was short in the last.
///
/// Whoever asks first may take all that is not kept for the others. A little is kept for each, and
/// those who ran out in the last tick have the rest kept for them in equal shares.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    whole: u64,
    tick: Tick,
    spent: [u64; SPENDERS.len()],
    kept: [u64; SPENDERS.len()],
}

impl Budget {
    /// The least budget of which one spender can have `work` in every tick, while no other is short.
    pub const fn enough_for(work: u64) -> u64 {
        work * PARTS / (PARTS + 1 - SPENDERS.len() as u64)
    }

    /// Begins the tick `now`, which may do `whole` units of work.
    #[inline]
    pub fn open(&mut self, now: Tick, whole: u64) {
        let mut kept = [whole / PARTS; SPENDERS.len()];
        if self.tick + 1 == now && self.spent.iter().any(|&spent| spent >= self.whole / PARTS) {
            let short = self.short().count() as u64;
            let shared = whole - kept.iter().sum::<u64>();
            self.short().for_each(|spender| kept[spender as usize] += shared / short);
        }
        *self = Self { whole, tick: now, spent: Default::default(), kept };
    }

    /// How much more a spender may do in this tick.
    #[inline]
    pub fn left(&self, spender: Spender) -> u64 {
        let taken: u64 = self.spent.iter().zip(&self.kept).map(|(a, b)| a.max(b)).sum();
        let own = self.kept[spender as usize].saturating_sub(self.spent[spender as usize]);
        own + self.whole.saturating_sub(taken)
    }

    /// Counts work that has been done. It may pass what was [left](Self::left) by one step that cannot be divided.
    #[inline]
    pub fn spend(&mut self, spender: Spender, work: u64) {
        self.spent[spender as usize] += work;
    }

    /// What a spender has done in this tick.
    pub fn spent(&self, spender: Spender) -> u64 {
        self.spent[spender as usize]
    }

    /// What a spender did in the tick `now`, which is nothing if that was not played.
    pub fn spent_in(&self, now: Tick, spender: Spender) -> u64 {
        if now == self.tick { self.spent(spender) } else { 0 }
    }

    /// What nobody has used of the tick `now`, once that is over. Work that decides nothing may have it.
    pub fn spare(&self, now: Tick, whole: u64) -> u64 {
        whole.saturating_sub(if now == self.tick { self.spent.iter().sum() } else { 0 })
    }

    /// Those who have used all that they could.
    fn short(&self) -> impl Iterator<Item = Spender> {
        SPENDERS.into_iter().filter(|&it| self.spent(it) > 0 && self.left(it) == 0)
    }

    /// All that a save of the tick `now` needs: those who were short in it.
    pub fn save(&self, now: Tick) -> Vec<Spender> {
        self.short().filter(|_| now == self.tick).collect()
    }

    /// The budget at the end of the tick `now`, in which these were short.
    pub fn load(now: Tick, short: &[Spender]) -> Self {
        let spent = SPENDERS.map(|it| u64::from(short.contains(&it)));
        Self { whole: 0, tick: now, spent, kept: Default::default() }
    }
}

impl World {
    /// Whether a place's work is done first when a tick cannot do all, as that of a player's is.
    #[inline]
    pub fn is_foreground(&self, model: &Model, place: Thing) -> bool {
        place.is_some() && model.players.iter().any(|player| self.place_of(player.thing) == place)
    }

    /// Whether any place is [in the foreground](Self::is_foreground).
    #[inline]
    pub fn has_foreground(&self, model: &Model) -> bool {
        model.players.iter().any(|player| self.place_of(player.thing).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::{Spender::*, *};

    fn take_all(budget: &mut Budget, spender: Spender) -> u64 {
        let left = budget.left(spender);
        budget.spend(spender, left);
        left
    }

    #[test]
    fn one_who_is_alone_has_all_but_what_is_kept_for_the_others() {
        let mut budget = Budget::default();
        for now in 0..3 {
            budget.open(now, Budget::enough_for(750));
            assert_eq!(take_all(&mut budget, Director), 750);
        }
    }

    #[test]
    fn two_who_want_everything_share_it_from_the_second_tick() {
        let mut budget = Budget::default();
        let shares = [0, 1, 2, 4].map(|now| {
            budget.open(now, 1_000);
            [Director, Narrator].map(|it| take_all(&mut budget, it))
        });
        assert_eq!(shares, [[750, 50], [400, 400], [400, 400], [750, 50]]);
    }

    #[test]
    fn one_who_overruns_does_not_starve_another() {
        let mut budget = Budget::default();
        budget.open(0, 1_000);
        budget.spend(Director, 5_000);
        assert_eq!((budget.left(Director), budget.left(Minds), budget.spare(0, 1_000)), (0, 50, 0));
    }

    #[test]
    fn a_loaded_budget_shares_as_the_unbroken_one_does() {
        let mut budget = Budget::default();
        budget.open(7, 1_000);
        budget.spend(Minds, 10);
        take_all(&mut budget, Narrator);
        let mut loaded = Budget::load(7, &budget.save(7));
        budget.open(8, 1_000);
        loaded.open(8, 1_000);
        assert_eq!(SPENDERS.map(|it| loaded.left(it)), [50, 50, 50, 50, 50, 750]);
        assert_eq!(loaded.kept, budget.kept);
    }
}
