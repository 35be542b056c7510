//! Who has had nothing to say, and what gives them cause to be asked again. This is state, and is saved.

use crate::SocialView;
use alloc::vec::Vec;
use greenroom_world::{
    Change, Fact, FieldId, Map, Thing, Tick, Topic, form::Character, limits::HEARERS, saved,
};

/// How many of the facts that they have lately come to believe stay on a character's mind.
const NOTICED: usize = 2;
/// In a place with more things than this, one who comes in is no cause for the rest to speak.
const THRONG: usize = 8 * HEARERS;
/// One who dozes does so twice as long each time, up to two to the power of this in turns.
const LONGEST_DOZE: u32 = 6;
/// The same, where the passing of time alone can give them something to say.
const LONGEST_TIMED_DOZE: u32 = 3;

/// The time for which one character is left alone.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    pub(crate) until: Tick,
    /// How many turns running they have had nothing to say.
    pub(crate) lull: u32,
}

saved! { tuple for Rest { until as u32, lull as u32 } }

#[derive(Clone, Default)]
pub(crate) struct Rests {
    /// Those who have had no cause since they last had nothing to say.
    pub(crate) resting: Map<Thing, Rest>,
    /// In a large cast: the facts that each has last come to believe, with when, in order.
    pub(crate) noticed: Map<Thing, Vec<(Tick, Topic)>>,
    /// Nobody is due before this tick, but for those who are in the narrator's queue.
    pub(crate) due: Tick,
}

saved! {
    /// Who is resting from talk, in a save.
    #[derive(Default)]
    struct SavedRests for Rests {
        resting as Map<Character, Rest>,
        noticed as Map<Character, Vec<(Tick, Topic)>>,
        due as u32,
    }
}

impl Rests {
    /// How many turns running a character has had nothing to say.
    pub(crate) fn lull(&self, who: Thing) -> u32 {
        self.resting.get(&who).map_or(0, |rest| rest.lull)
    }

    /// Leaves a character alone until they have cause, or else until a tick.
    pub(crate) fn rest(&mut self, who: Thing, until: Tick) {
        self.resting.insert(who, Rest { until, lull: self.lull(who).saturating_add(1) });
        self.due = self.due.min(until);
    }

    /// Has one rest who may have overlooked something, for longer each time, and no later than `latest`.
    pub(crate) fn doze(
        &mut self,
        SocialView { rules, world, .. }: SocialView,
        who: Thing,
        latest: Tick,
    ) {
        let longest = if rules.is_timed { LONGEST_TIMED_DOZE } else { LONGEST_DOZE };
        let (beat, turns) = (world.now - world.now % rules.pace, 1 << self.lull(who).min(longest));
        self.rest(who, latest.min(beat.saturating_add(rules.pace.saturating_mul(turns))));
    }

    /// Gives everyone cause.
    #[inline]
    pub(crate) fn wake_all(&mut self) {
        self.resting.clear();
        self.due = 0;
    }

    /// Drops all that it has of things that have left the story for good.
    pub(crate) fn forget(&mut self, things: &[Thing]) {
        self.resting.retain(|who, _| !things.contains(who));
        self.noticed.retain(|who, _| !things.contains(who));
    }

    /// Gives one character cause, if they talk.
    pub(crate) fn wake(&mut self, social: SocialView, who: Thing) {
        if social.world.is_talker(social.model, who) {
            self.resting.remove(&who);
            self.due = 0;
        }
    }

    /// In a large cast, wakes those whom a change touches: whoever has learnt something, and those who have new company.
    pub(crate) fn hear(&mut self, social: SocialView, change: Change) {
        let (SocialView { model, rules, world }, who) = (social, change.subject());
        if !world.is_talker(model, who) {
            return;
        }
        match change {
            Change::Belief(_, fact) => {
                let is_claimed =
                    rules.claimed & fact.field.bit() != 0 && self.notice(social, who, fact);
                if is_claimed || fact.field != FieldId::PLACE {
                    self.wake(social, who);
                }
            }
            Change::Fact(fact) if fact.field == FieldId::PLACE => {
                let place = world.place_of(who);
                self.wake(social, who);
                if place.is_some() && world.count_in(place) <= THRONG {
                    world.contents(place).for_each(|it| self.wake(social, it));
                }
            }
            Change::Fact(_) | Change::Knowledge(..) => self.wake(social, who),
            Change::Motion(_) | Change::Senses(_) | Change::History(..) => {}
            Change::Presence | Change::Layout | Change::Cut => {}
        }
    }

    /// Puts on someone's mind the topic that says what they now believe of a fact. False if there is none.
    fn notice(&mut self, social: SocialView, who: Thing, fact: Fact) -> bool {
        let SocialView { model, rules, world } = social;
        let believed = (fact, world.belief(model, who, fact).bits());
        let Some(&claim) = rules.claims_on.get(&believed) else { return false };
        let (own, topic) =
            (self.noticed.entry(who).or_default(), model.topics.claims[claim as usize].topic);
        own.retain(|(_, it)| *it != topic);
        own.push((world.now, topic));
        // The order in which things are noticed within a tick is an accident.
        own.sort_unstable();
        own.drain(..own.len().saturating_sub(NOTICED));
        true
    }
}
