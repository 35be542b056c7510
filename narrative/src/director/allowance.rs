//! The director's part of a tick's budget, and how its jobs share that.

use greenroom_world::{Budget, Spender};

/// The upkeep that is done in a tick whatever is left of the budget, so that no search holds up a plan that is being played.
const ASSURED_UPKEEP: u64 = 40_000;
/// Jobs that take turns have no less than this while there is so much, since one is dear to take up for less.
const LEAST_SHARE: u64 = 20_000;

/// What the director may still do in this tick.
pub(super) struct Allowance<'a> {
    pub(super) budget: &'a mut Budget,
    /// The most that the writer lets it spend in a tick.
    pub(super) most: Option<u64>,
    /// The upkeep that it has done in this tick.
    pub(super) upkeep: u64,
    /// Events may be setting each other off for ever, which is a fault that must come to light within the tick.
    pub(super) is_unbounded: bool,
}

/// How a job stands among those that want the budget.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// How many jobs come after it in this tick.
    pub(super) behind: usize,
    /// It is the list's, or is in the player's place.
    pub(super) is_favoured: bool,
}

impl Allowance<'_> {
    fn left(&self) -> u64 {
        let own = self.most.map(|most| most.saturating_sub(self.budget.spent(Spender::Director)));
        self.budget.left(Spender::Director).min(own.unwrap_or(u64::MAX))
    }

    /// What one search or audition may have now. What it does not [spend](Self::spend) goes to those behind it.
    pub(super) fn share(&self, Turn { behind, is_favoured }: Turn) -> u64 {
        match self.left() {
            left if behind == 0 => left,
            left if is_favoured => left - left / 4,
            left => (left / (behind as u64 + 1)).max(LEAST_SHARE.min(left)),
        }
    }

    pub(super) fn spend(&mut self, work: u64) {
        self.budget.spend(Spender::Director, work);
    }

    /// Whether one more piece of upkeep may be done. Once this is false, it stays so for the tick.
    pub(super) fn can_keep_up(&self) -> bool {
        self.upkeep < ASSURED_UPKEEP || self.left() > 0 || self.is_unbounded
    }

    /// Counts upkeep. It must be of something that has happened in the story, and not of a look that came to nothing.
    pub(super) fn keep_up(&mut self, work: u64) {
        self.spend(work.saturating_sub(ASSURED_UPKEEP.saturating_sub(self.upkeep)));
        self.upkeep += work;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_share_what_is_left_and_a_favoured_one_has_most() {
        let mut budget = Budget::default();
        budget.open(0, Budget::enough_for(800_000));
        let mut allowance =
            Allowance { budget: &mut budget, most: Some(400_000), upkeep: 0, is_unbounded: false };
        let shares = [3, 2, 1, 0].map(|behind| {
            let share = allowance.share(Turn { behind, is_favoured: behind == 3 });
            allowance.spend(share);
            share
        });
        assert_eq!(shares, [300_000, 33_333, 33_333, 33_334]);
        assert!(allowance.can_keep_up());
        allowance.keep_up(ASSURED_UPKEEP);
        assert!(!allowance.can_keep_up());
    }
}
