//! The ways in which the story ends acts before their time.

use crate::{
    ActRunner, Context, Outcome,
    acts::{Running, Step},
};
use alloc::vec::Vec;
use greenroom_world::{Act, ActKey, Rank, SourceId, Thing};

impl ActRunner {
    /// Breaks off the act that `who` is performing for a source at this rank, if there is one.
    pub fn withdraw(&mut self, cx: &mut Context, who: Thing, source: SourceId, rank: Rank) {
        if let Some(hold) = self.claims().own_hold(who, source, rank) {
            self.end(cx, hold.act, Outcome::Withdrawn);
        }
    }

    /// Ends a source's act, if that is being performed outside any event.
    pub fn end_act(&mut self, cx: &mut Context, source: SourceId, act: &Act, outcome: Outcome) {
        let found = self.acts.running.iter().filter(|&(key, it)| {
            it.act == *act && it.source == source && !self.holdings.events.is_within_event(key)
        });
        if let Some((key, _)) = found.min_by_key(|(_, it)| it.order()) {
            self.end(cx, key, outcome);
        }
    }

    /// Cancels what the player `who` has attempted, and is not yet playing.
    pub fn drop_attempts(&mut self, cx: &mut Context, who: Thing) {
        self.cancel_players(cx, who, |_, running| {
            matches!(running.step, Step::Approaching | Step::Waiting)
        });
    }

    /// Cancels any act of the player `who` that the game is keeping from going on, or that is a conversation, which they can walk away from. True if there was one.
    pub fn drop_stalled(&mut self, cx: &mut Context, who: Thing) -> bool {
        let model = cx.model;
        self.cancel_players(cx, who, |runner, running| {
            let (partner, mut cues) = (running.queued_on, running.leaves.iter().map(|it| it.cue));
            (running.step == Step::Waiting
                && !running.has_partners
                && runner.claims().is_held(partner))
                || cues.any(|cue| runner.stage.is_resting(cue))
                || running.tree(model).converses
        })
    }

    fn cancel_players(
        &mut self,
        cx: &mut Context,
        who: Thing,
        is_meant: impl Fn(&Self, &Running) -> bool,
    ) -> bool {
        let is_theirs = |key: ActKey, it: &Running| {
            it.act.performer() == who
                && cx.model.action(it.act.action).event.is_none()
                && (it.rank == Rank::Player || self.holdings.events.is_within_event(key))
        };
        let acts =
            self.acts.running.iter().filter(|&(key, it)| is_theirs(key, it) && is_meant(self, it));
        let mut keys = Vec::from_iter(acts.map(|(key, it)| (it.order(), key)));
        keys.sort_unstable();
        keys.iter().for_each(|&(_, key)| self.end(cx, key, Outcome::Cancelled));
        !keys.is_empty()
    }

    /// Cancels every act that has a claim on `thing`, but for the events of one `family`.
    pub fn interrupt(&mut self, cx: &mut Context, thing: Thing, family: ActKey) {
        loop {
            let events = &self.holdings.events;
            let is_spared = |key: ActKey| events.is_event(key) && events.family(key) == family;
            let Some(key) = self.holdings.acts_on(thing).find(|&key| !is_spared(key)) else {
                return;
            };
            self.end(cx, key, Outcome::Cancelled);
        }
    }

    /// Cancels other people's acts on what `carrier` has just carried off.
    pub fn carry_off(&mut self, cx: &mut Context, carrier: Thing) {
        loop {
            let claimed = cx
                .world
                .contents(carrier)
                .filter_map(|prop| self.holdings.acts_on(prop).next())
                .filter(|&key| self.acts[key].act.performer() != carrier)
                .min_by_key(|&key| self.acts[key].order());
            let Some(key) = claimed else { return };
            self.end(cx, key, Outcome::Cancelled);
        }
    }

    /// Cancels the cues in flight, at the end of the story.
    pub fn stop(&mut self, cx: &mut Context) {
        self.acts.keys_in_order().into_iter().for_each(|key| self.halt(cx, key));
    }

    /// Stops every act, at a cut. No conversation is taken up again after it.
    pub fn clear_the_stage(&mut self, cx: &mut Context) {
        let keys = self.acts.keys_in_order().into_iter();
        let (events, acts): (Vec<_>, Vec<_>) = keys.partition(|&it| {
            self.holdings.events.is_event(it)
                && !cx.model.action(self.acts[it].act.action).is_host()
        });
        events.into_iter().for_each(|key| self.end(cx, key, Outcome::Withdrawn));
        for key in acts {
            if self.acts.get(key).is_some_and(|running| running.step != Step::Hosting) {
                self.end(cx, key, Outcome::Cancelled);
            }
        }
        self.shared.bookmarks.clear();
    }
}
