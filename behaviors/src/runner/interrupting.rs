//! The ways in which the story ends acts before their time.

use crate::{ActRunner, Context, Outcome, acts::Step};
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
        let (events, acts): (Vec<_>, Vec<_>) =
            keys.partition(|&it| self.holdings.events.is_event(it));
        events.into_iter().for_each(|key| self.end(cx, key, Outcome::Withdrawn));
        for key in acts {
            if self.acts.get(key).is_some_and(|running| running.step != Step::Hosting) {
                self.end(cx, key, Outcome::Cancelled);
            }
        }
        self.shared.bookmarks.clear();
    }
}
