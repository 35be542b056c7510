//! Holds the player's acts back while the director weighs them, and lets them go on.
//!
//! Where an act has been stopped shows in its step, so nothing is kept here but the list of those that are held.

use crate::{ActRunner, Context, Outcome, acts::Step, walk::has_arrived};
use alloc::vec::Vec;
use core::mem::replace;
use greenroom_world::{Act, ActKey, Leeway, Rank};

fn leeway_in(held: &[(Act, Leeway)], act: &Act) -> Option<Leeway> {
    held.iter().filter(|(own, _)| own == act).map(|(_, leeway)| *leeway).min()
}

impl ActRunner {
    /// Holds back these acts of the player's, whether or not they have been proposed yet, and lets any other go on.
    #[inline]
    pub fn hold_back(&mut self, cx: &mut Context, held: Vec<(Act, Leeway)>) {
        if held != self.held_back {
            self.change_holds(cx, held);
        }
    }

    /// Whether any act is [held back](Self::hold_back).
    #[inline]
    pub fn holds_any_back(&self) -> bool {
        !self.held_back.is_empty()
    }

    /// Tells a runner that has just been loaded which acts were held back when it was saved.
    pub fn restore_holds(&mut self, held: Vec<(Act, Leeway)>) {
        self.held_back = held;
    }

    /// How far an act may go, if it is held back.
    #[inline]
    pub(super) fn leeway(&self, key: ActKey) -> Option<Leeway> {
        if self.held_back.is_empty() {
            return None;
        }
        let running = self.acts.get(key).filter(|it| it.rank == Rank::Player)?;
        leeway_in(&self.held_back, &running.act)
    }

    #[cold]
    fn change_holds(&mut self, cx: &mut Context, held: Vec<(Act, Leeway)>) {
        let before = replace(&mut self.held_back, held);
        let players = self.acts.running.iter().filter(|(_, it)| it.rank == Rank::Player);
        let mut acts = Vec::from_iter(players.map(|(key, it)| (it.order(), key, it.act)));
        acts.sort_unstable();
        for (_, key, act) in acts {
            let (was, is) = (leeway_in(&before, &act), leeway_in(&self.held_back, &act));
            if was != is && self.acts.get(key).is_some() {
                self.change_hold(cx, key, was, is);
            }
        }
    }

    fn change_hold(
        &mut self,
        cx: &mut Context,
        key: ActKey,
        was: Option<Leeway>,
        is: Option<Leeway>,
    ) {
        let running = &self.acts[key];
        let has_stood_short = || !has_arrived(cx.model, cx.world, &running.act);
        match running.step {
            Step::Approaching if is == Some(Leeway::Stand) => {
                self.halt(cx, key);
                self.acts[key].step = Step::Waiting;
            }
            Step::Waiting if was == Some(Leeway::Stand) && has_stood_short() => {
                self.enter(cx, key, Step::Approaching)
            }
            Step::Waiting if running.has_partners => self.start(cx, key),
            Step::Waiting if was.is_some_and(|it| it < Leeway::Meet) => {
                self.bids.bid_for_partners(cx.model, cx.world, key, running)
            }
            Step::Playing if is.is_none() && running.leaves.is_empty() => {
                self.end(cx, key, Outcome::Done)
            }
            _ => {}
        }
    }
}
