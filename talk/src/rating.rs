//! Scores one speaker's options, and keeps the best.

use crate::{
    Effects, Move, SocialView,
    effects::{self, Threads},
    matching::Taker,
};
use alloc::vec::Vec;
use greenroom_world::{Act, Map, Note, Thing, Tick, tie_break};

/// What the narrator made of one thing that a character could say or do.
#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// The act that was rated.
    pub act: Act,
    /// The index of the rule that allows it.
    pub rule: u32,
    /// What it would do for the story.
    pub effects: Effects,
    /// Its score, before the dice.
    pub score: f64,
    /// What the dice add to the score.
    pub dice: f64,
    /// It has been tried too lately.
    pub is_balked: bool,
}

/// An act that is worth playing.
#[derive(Clone, Copy)]
pub(crate) struct Bid {
    pub(crate) act: Act,
    /// Its score, with the dice.
    score: f64,
    /// What breaks a tie.
    luck: u64,
}

impl Bid {
    pub(crate) fn compare(&self, other: &Self) -> core::cmp::Ordering {
        self.score.total_cmp(&other.score).then(self.luck.cmp(&other.luck))
    }
}

/// Rates the moves of one speaker as they are found.
pub(crate) struct Rater<'a> {
    pub(crate) social: SocialView<'a>,
    pub(crate) who: Thing,
    pub(crate) threads: Threads,
    pub(crate) roll: u64,
    pub(crate) balked: &'a Map<Act, Tick>,
    /// Every rating, if someone has asked why. Otherwise a rule that could not reach `least` is not even tried.
    pub(crate) ratings: Option<Vec<Rating>>,
    pub(crate) best: Option<Bid>,
    /// The first tick at which time alone could make an option worth playing.
    pub(crate) ripens: Tick,
}

impl Taker for Rater<'_> {
    fn wants(&mut self, rule: u32, notes: &[Note]) -> bool {
        let rule = &self.social.rules.rules[rule as usize];
        self.ratings.is_some() || effects::could_be_played(self.social, rule, self.who, notes)
    }

    fn tries(&mut self, _: u32) -> bool {
        true
    }

    fn take(&mut self, option: Move) {
        let (SocialView { model, rules, world }, Move { act, rule, .. }) = (self.social, option);
        let effects = Effects::of(self.social, &option, self.threads);
        let score = effects.score(rules, &option);
        if score < rules.least {
            let shortfall = rules.least - score;
            let ripens =
                effects.ripens(rules, &rules.rules[rule as usize], self.threads, shortfall);
            self.ripens = self.ripens.min(ripens);
            if self.ratings.is_none() {
                return;
            }
        }
        let luck = tie_break(world, self.roll, model.action(act.action).salt(), &act.cast);
        let dice = rules.chance * (luck >> 11) as f64 / (1u64 << 53) as f64;
        let balked = self.balked.get(&act).filter(|&&until| until > world.now);
        if let Some(ratings) = &mut self.ratings {
            ratings.push(Rating { act, rule, effects, score, dice, is_balked: balked.is_some() });
        }
        let bid = Bid { act, score: score + dice, luck };
        if let Some(&until) = balked {
            self.ripens = self.ripens.min(until);
        } else if score >= rules.least && self.best.is_none_or(|best| bid.compare(&best).is_gt()) {
            self.best = Some(bid);
        }
    }
}
