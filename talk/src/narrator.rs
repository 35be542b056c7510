//! The narrator's turn: who is asked, in what order, and whose acts are played.
//!
//! A turn is a queue of speakers. As many are rated in a tick as the budget allows, and the best of those are played at once,
//! so all that a paused turn holds is who has yet to be asked.

use crate::{
    Effects, Occupation, Rating, Rulebook, SocialView,
    attention::{Prompts, attend},
    company::Gathering,
    cost,
    effects::Threads,
    matching::{Casting, Matcher},
    rating::{Bid, Rater},
    rests::Rests,
};
use alloc::{collections::VecDeque, vec::Vec};
use greenroom_world::{Act, Change, Dice, Map, RecordId, Thing, Tick, limits, mix};

/// An act that has failed, or a task that has been done, is left alone for so many turns.
const TURNS_TO_FORGET: Tick = 10;

/// In a large cast, a turn that is in good time takes one part in so many of the work that it could have.
const LEISURE: u64 = 5;

/// Chooses what idle characters say and do, a turn at a time, from what the rules allow.
#[derive(Clone, Default)]
pub struct Narrator {
    /// How many acts it has chosen, which is the counter of its dice.
    pub(crate) chosen: u64,
    /// The acts that are being left alone, each with when it may be tried again.
    pub(crate) balked: Map<Act, Tick>,
    pub(crate) rests: Rests,
    /// Those who have yet to be asked in this turn.
    pub(crate) queue: VecDeque<Thing>,
    /// While a turn is late, the player's place goes to the front again only once the queue is as short as this.
    pub(crate) mark: u32,
    /// More than a handful talked, as the last turn began.
    pub(crate) is_crowded: bool,
    /// The player's character may have more ways to their goals to think of.
    pub(crate) player_ponders: bool,
    /// The places where someone has finished speaking in this very tick, and the next must wait.
    pub(crate) hushed: Vec<Thing>,
    /// One more than the last tick in which it spoke for anyone, and than the last in which it kept house.
    pub(crate) after: Tick,
    pub(crate) kept_house: Tick,
    /// When news is next due to be forgotten.
    pub(crate) fades: Option<Tick>,
}

/// What the narrator has done in one tick.
#[derive(Default)]
pub struct Narration {
    /// The acts that are to be played.
    pub chosen: Vec<Act>,
    /// The options of the character who was asked about.
    pub ratings: Vec<Rating>,
    /// Those who have a goal and found nothing to do, and who are to [think again](crate::Learning::think_again).
    pub at_a_loss: Vec<Thing>,
    /// What it is to be charged.
    pub work: u64,
}

impl Narrator {
    /// A tick begins.
    pub fn begin_tick(&mut self) {
        self.hushed.clear();
    }

    /// Drops all that it has of things that have left the story for good.
    pub fn forget_things(&mut self, things: &[Thing]) {
        self.balked.retain(|act, _| !act.cast.has_any(things));
        self.queue.retain(|who| !things.contains(who));
        self.rests.forget(things);
    }

    /// Notes a change in the world, which may give someone cause to speak.
    #[inline]
    pub fn hear(&mut self, social: SocialView, change: Change) {
        if social.rules.is_empty() {
            // Nobody is ever asked.
        } else if self.is_crowded {
            self.rests.hear(social, change);
            let is_read = match change {
                Change::Fact(fact) | Change::Belief(_, fact) => {
                    social.rules.ways_read & fact.field.bit() != 0
                }
                _ => false,
            };
            self.player_ponders |= is_read && social.model.is_player(change.subject());
        } else if !matches!(change, Change::Motion(_) | Change::Senses(_) | Change::History(..)) {
            // Rules that read what those three are of are timed, and nobody rests from them.
            self.rests.wake_all();
        }
    }

    /// Notes that an act has ended, which gives those in it cause to speak.
    /// After one that `was_talk`, a breath is left in its place, in which the player can get a word in.
    pub fn hear_end(&mut self, social: SocialView, act: &Act, was_talk: bool) {
        if was_talk {
            self.hushed.push(social.world.place_of(act.performer()));
        }
        if !self.is_crowded {
            self.rests.wake_all();
        } else if was_talk {
            let people = social.model.action(act.action).participants(act);
            people.for_each(|who| self.rests.wake(social, who));
        }
    }

    /// Leaves an act alone for some turns, since it has failed or has been done.
    pub fn balk(&mut self, rules: &Rulebook, act: Act, now: Tick) {
        self.balked.insert(act, now.saturating_add(rules.pace.saturating_mul(TURNS_TO_FORGET)));
    }

    /// The next tick in which it has someone to ask. Turns begin on a fixed beat, so that it makes no difference which ticks are played.
    pub fn next_turn(&self, rules: &Rulebook, now: Tick) -> Option<Tick> {
        let next = now.max(self.after);
        match self.queue.is_empty() {
            _ if rules.is_empty() => None,
            true => next.max(self.rests.due).checked_next_multiple_of(rules.pace),
            false => Some(next),
        }
    }

    /// The next tick in which it has anything to do.
    pub fn next_due(&self, rules: &Rulebook, now: Tick) -> Option<Tick> {
        let chores = if self.player_ponders { Some(0) } else { self.fades };
        let chores = chores.map(|tick| tick.max(now).max(self.kept_house));
        chores.into_iter().chain(self.next_turn(rules, now)).min()
    }

    /// Whether it is time, as it is once in a tick at most, to have old news forgotten. If so, also whether the player's character is to think again.
    pub fn take_chores(&mut self, social: SocialView) -> Option<bool> {
        let now = social.world.now;
        self.fades = social.world.knowledge().fading().next().map(|(tick, _)| tick);
        let is_due = self.player_ponders || self.fades.is_some_and(|tick| tick <= now);
        (is_due && self.kept_house <= now).then(|| {
            self.kept_house = now + 1;
            core::mem::take(&mut self.player_ponders)
        })
    }

    /// Has the player's character think again in the next tick.
    pub fn let_player_ponder(&mut self) {
        self.player_ponders = true;
    }

    /// Gives `take` each act that the rules allow a character, with its effects and its score before the dice.
    pub fn rate_all(
        &self,
        social: SocialView,
        who: Thing,
        mut take: impl FnMut(Act, Effects, f64),
    ) {
        let is_crowded = self.is_crowded || social.model.topics.is_crowded;
        let company = is_crowded.then(|| social.hearers(&social.talkers(), who));
        let threads = Threads::around(social, who, company.as_deref());
        for option in social.offers(who, (|_| true, Thing::NONE), usize::MAX).0 {
            let effects = Effects::of(social, &option, threads);
            take(option.act, effects, effects.score(social.rules, &option));
        }
    }

    /// Begins a turn or goes on with one, if it is time to, for about so much `work`. The options of `subject` are kept.
    pub fn narrate(
        &mut self,
        social: SocialView,
        occupation: Occupation,
        work: u64,
        subject: Thing,
    ) -> Narration {
        let (SocialView { model, rules, world }, mut done) = (social, Narration::default());
        if self.next_turn(rules, world.now) != Some(world.now) {
            return done;
        }
        self.after = world.now + 1;
        let talkers = social.talkers();
        if self.queue.is_empty() {
            let in_play = talkers.iter().filter(|&&who| world.in_play(who));
            self.is_crowded = model.topics.is_crowded || in_play.count() > limits::HANDFUL;
        }
        let mut gathering =
            Gathering::new(social, occupation, (talkers, self.is_crowded), &self.hushed);
        let roll = Dice::new(world.seed, "narrator", 0).roll(self.chosen);
        if world.now % rules.pace == 0 {
            self.call_speakers(social, &mut gathering, mix(roll, world.now.into()));
        }
        let (mut bids, mut topics) = (Vec::new(), Vec::new());
        // A large cast's turn is spread over the ticks before the next, as far as it can be.
        let ticks_left = (rules.pace - world.now % rules.pace) as usize;
        let may_wait = self.queue.len() - self.queue.len().div_ceil(ticks_left);

        while let Some(who) = self.queue.pop_front() {
            gathering.work += cost::QUEUE;
            if gathering.could_speak(who) {
                let asked = Asked { who, roll, is_traced: who == subject };
                bids.extend(self.ask(social, &mut gathering, asked, &mut topics, &mut done));
            } else {
                self.rests.due = 0;
            }
            // Room is kept for the acts that may be begun.
            let spent = gathering.work + done.work + bids.len() as u64 * cost::CHOICE;
            let is_ahead =
                self.is_crowded && self.queue.len() <= may_wait && spent >= work / LEISURE;
            if spent >= work || is_ahead {
                break;
            }
        }
        bids.sort_by(|a, b| b.compare(a));
        for Bid { act, .. } in bids {
            let is_seated = gathering.seat(&act);
            // Otherwise hundreds who have a word for one person, or for one room, would be asked at every turn until each had had it.
            if self.is_crowded && !is_seated {
                self.rests.doze(social, act.performer(), Tick::MAX);
            } else {
                self.rests.wake(social, act.performer());
            }
            done.chosen.extend(is_seated.then_some(act));
        }
        self.chosen += done.chosen.len() as u64;
        if !done.chosen.is_empty() && !self.is_crowded {
            self.rests.wake_all();
        }
        done.work += gathering.work + done.chosen.len() as u64 * cost::CHOICE;
        done
    }

    /// Queues those who are due, a place at a time and the player's first. If the last turn is not over, it queues only some of that place.
    fn call_speakers(&mut self, social: SocialView, gathering: &mut Gathering, luck: u64) {
        let SocialView { model, world, .. } = social;
        let (has_foreground, is_late) = (world.has_foreground(model), !self.queue.is_empty());
        if is_late && (!has_foreground || self.queue.len() > self.mark as usize) {
            return;
        } else if !is_late {
            self.rests.due = Tick::MAX;
            self.balked.retain(|_, until| *until > world.now);
        }
        self.player_ponders |= model.topics.is_crowded && has_foreground;
        let mut due = Vec::new();
        for at in 0..gathering.talkers.len() {
            let who = gathering.talkers[at];
            let place = world.place_of(who);
            let is_near = world.is_foreground(model, place);
            if place.is_none() || model.is_player(who) || (is_late && !is_near) {
                continue;
            }
            let until = self.rests.resting.get(&who).map_or(0, |rest| rest.until);
            if until <= world.now && gathering.could_speak(who) {
                let [theirs, own] = [place, who].map(|it| mix(luck, world.def(it).hash));
                due.push((if is_near { 0 } else { theirs | 1 }, own, who));
            } else {
                self.rests.due = self.rests.due.min(until);
            }
        }
        gathering.work += cost::ROLL_CALL * gathering.talkers.len() as u64;
        gathering.work += cost::QUEUE * due.len() as u64;
        due.sort_unstable();
        if is_late {
            // The rest of the town has as many turns as the player's place takes from it.
            due.truncate(limits::HEARERS);
            self.mark = self.queue.len().saturating_sub(due.len()) as u32;
        } else {
            self.mark = due.iter().filter(|it| it.0 != 0).count().saturating_sub(1) as u32;
        }
        due.into_iter().rev().for_each(|(.., who)| self.queue.push_front(who));
    }

    /// The best that one speaker could do, if that is worth playing. If nothing is, they rest.
    fn ask(
        &mut self,
        social: SocialView,
        gathering: &mut Gathering,
        Asked { who, roll, is_traced }: Asked,
        topics: &mut Vec<RecordId>,
        done: &mut Narration,
    ) -> Option<Bid> {
        let (SocialView { model, rules, world }, is_crowded) = (social, self.is_crowded);
        let lull = self.rests.lull(who);
        let luck = mix(mix(roll, world.def(who).hash), world.now.into());
        let company = match is_crowded {
            true => gathering.some(who, luck, lull > 0),
            false => gathering.everyone(who, roll),
        };
        let (hearers, thirds) = (&company.hearers[..], &company.thirds[..]);
        let noticed = self.rests.noticed.get(&who).map_or(&[][..], Vec::as_slice);
        let attention = rules.attention[usize::from(is_crowded)];
        let is_all =
            attend(social, (who, attention), Prompts { hearers, noticed, lull, luck }, topics);
        // What is about to be forgotten is not brought up, or it would be told as a lie.
        let is_fading =
            |id| world.knowledge().get(id).fades(&model.topics).is_some_and(|it| it <= world.now);
        if self.fades.is_some_and(|tick| tick <= world.now) {
            topics.retain(|&id| !is_fading(id));
        }
        let admits = |it: Thing| match is_crowded {
            true => gathering.admits(who, it),
            false => hearers.binary_search(&it).is_ok(),
        };
        let casting = Casting { hearers, admits: &admits, thirds, including: Thing::NONE };
        let threads = Threads::around(social, who, is_crowded.then_some(hearers));
        let rate = |ratings| {
            let (balked, best, ripens) = (&self.balked, None, Tick::MAX);
            let mut rater = Rater { social, who, threads, roll, balked, ratings, best, ripens };
            let mut matcher = Matcher::new(social, who);
            topics.iter().for_each(|&id| matcher.record(id, casting, &mut rater));
            (rater, matcher.work)
        };
        if is_traced {
            done.ratings = rate(Some(Vec::new())).0.ratings.unwrap_or_default();
        }
        let (Rater { best, ripens, .. }, work) = rate(None);
        done.work += cost::SPEAKER
            + work
            + if is_all { 0 } else { cost::RECORD * (1 + hearers.len() as u64) };
        if best.is_some() {
            return best;
        } else if !is_all || is_crowded {
            self.rests.doze(social, who, ripens);
        } else {
            self.rests.rest(who, if rules.is_timed || company.lacks_some { 0 } else { ripens });
        }
        if model.topics.is_crowded && world.knowledge().wanted_by(who).next().is_some() {
            done.at_a_loss.push(who);
            done.work += cost::PONDERING;
        }
        None
    }
}

/// A speaker whose turn it is.
struct Asked {
    who: Thing,
    /// The narrator's roll for this tick.
    roll: u64,
    /// All their options are to be kept.
    is_traced: bool,
}
