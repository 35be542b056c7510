//! Every mind, and who among them is awake.

mod forgetting;
mod save;
mod turns;

pub use save::SavedMinds;
pub use turns::Allowance;
pub(crate) use turns::Round;

use crate::{
    ActOutcome, Impulse, PlanLibrary,
    batch::{BatchOutput, Lane},
    mind::Mind,
};
use alloc::vec::Vec;
use greenroom_world::{
    Change, Fault, Rank, Thing, Tick, Timers, Viewpoint, Waiters, World, limits::Limit,
};

/// A reaction that so many led to without the clock moving is taken up whatever is left of the budget.
const HURRIED_CHAIN: u8 = 4;

/// The mind of every character, and what will wake each of those that are asleep.
#[derive(Clone, Default)]
pub struct Minds {
    /// By thing.
    pub(crate) minds: Vec<Mind>,
    awake: Vec<Thing>,
    /// Whose turn it is in the player's place, and in each lane of the whole cast.
    near: Lane,
    lanes: Vec<Lane>,
    /// Those who are well into a run of steps that take no time, in this tick.
    hurried: Vec<Thing>,
    /// Working memory, for those who are served apart from the rest.
    chosen: Vec<Thing>,
    alarms: Timers<Thing>,
    /// Who is watching the motion or the beliefs of each thing.
    followers: Waiters,
    /// Who has a paused search or a dead end that has read of each thing.
    ponderers: Waiters,
    output: BatchOutput,
    other_outputs: Vec<BatchOutput>,
}

impl Minds {
    /// Gives a mind to each thing that has none yet, and wakes it.
    pub fn grow(&mut self, library: &PlanLibrary, world: &World) {
        let things = world.roster().things();
        self.minds.reserve(things.len() - self.minds.len());
        for thing in things.skip(self.minds.len()) {
            self.minds.push(Mind::of(library, world, thing));
            self.wake(thing);
        }
    }

    /// The next tick at which a mind has set an alarm.
    pub fn next_due(&self) -> Option<Tick> {
        self.alarms.next_due()
    }

    /// Whether any mind is waiting to think.
    pub fn any_awake(&self) -> bool {
        !self.awake.is_empty()
    }

    /// Whether a character is waiting to think, with no act in hand.
    pub fn is_undecided(&self, who: Thing) -> bool {
        let mind = self.minds.get(who.index());
        mind.is_some_and(|it| it.awake && it.in_hand.is_none() && !it.reacting)
    }

    /// For how many ticks a character has been at a full search that is still unfinished.
    pub fn ticks_searched(&self, who: Thing) -> Option<Tick> {
        let all = self.minds.get(who.index())?.undertakings.iter();
        all.map(|it| Tick::from(it.cursor.ticks_searched)).max().filter(|&it| it > 0)
    }

    /// Has a character think in the next round, if they have any plan or owe any reaction.
    #[inline]
    pub fn wake(&mut self, who: Thing) {
        wake(&mut self.minds, &mut self.awake, who);
    }

    /// Wakes a character on whom a claim has been released. An act that was refused them may be had now.
    #[inline]
    pub fn free(&mut self, who: Thing) {
        self.minds[who.index()].forget_refusals();
        self.wake(who);
    }

    /// Begins a tick, and wakes the minds whose alarms are due at it.
    #[inline]
    pub fn ring_alarms(&mut self, now: Tick) {
        self.hurried.clear();
        self.alarms.take_due(now, |tick, who| {
            if self.minds[who.index()].alarm.take_if(|alarm| *alarm == tick).is_some() {
                wake(&mut self.minds, &mut self.awake, who);
            }
        });
    }

    /// Gives back the room that was needed when everyone decided at once.
    pub fn shrink(&mut self) {
        self.awake.shrink_to_fit();
        self.chosen = Vec::new();
        (self.output, self.other_outputs) = Default::default();
    }

    /// Wakes the minds that a change may matter to.
    #[inline]
    pub fn hear(&mut self, world: &World, change: Change) {
        let Change::Fact(fact) = change else { return self.stir(change) };
        // A mind reads the truth only of what it follows, as it does to know what a thing seems to be.
        self.unsettle(change);
        self.followers.fire_if(fact.of, |who| {
            let is_hit = self.minds[who.index()].watching.is_hit_by(change);
            if is_hit {
                wake(&mut self.minds, &mut self.awake, who);
            }
            is_hit
        });
        // A character cannot be wrong about these, so to them it is a change of belief.
        let is_of_a_character = world.is_character(fact.of);
        if is_of_a_character {
            self.stir(Change::Belief(Viewpoint::of(fact.of), fact));
        }
        if fact.to.is_some() || !is_of_a_character {
            for who in [fact.to.first(), world.holder_of(fact.of)] {
                if world.is_character(who) {
                    self.stir(Change::Belief(Viewpoint::of(who), fact));
                }
            }
        }
    }

    /// Wakes whoever follows a change's subject, and the subject too if their own mind has changed in a way that they read.
    #[inline(always)]
    fn stir(&mut self, change: Change) {
        let subject = change.subject();
        if change.is_mental() && self.minds[subject.index()].watching.is_hit_by(change) {
            self.wake(subject);
        }
        self.followers.fire_if(subject, |who| {
            let is_hit = !matches!(change, Change::History(..))
                || self.minds[who.index()].watching.is_hit_by(change);
            if is_hit {
                wake(&mut self.minds, &mut self.awake, who);
            }
            is_hit
        });
        self.unsettle(change);
    }

    /// Tells of a change each paused search and dead end that read what has changed, and no other.
    #[inline(always)]
    fn unsettle(&mut self, change: Change) {
        self.ponderers.fire_if(change.subject(), |who| {
            if self.minds[who.index()].unsettle(|it| it.is_hit_by(who, change)) {
                wake(&mut self.minds, &mut self.awake, who);
            }
            !self.minds[who.index()].is_pondering()
        });
    }

    /// Has everyone let go of the reactions that they owe, and think again, as they do at a cut.
    pub fn start_afresh(&mut self) {
        for who in (0..self.minds.len()).map(Thing::at) {
            self.minds[who.index()].reactions.clear();
            self.minds[who.index()].unsettle(|_| true);
            self.free(who);
        }
    }

    /// Queues a reaction's act, and wakes its performer. The error is the limit on how many may be owed.
    pub fn react(&mut self, impulse: Impulse) -> Result<(), Limit> {
        let queued = self.minds[impulse.act.performer().index()].react(impulse);
        if impulse.chain >= HURRIED_CHAIN {
            self.hurried.push(impulse.act.performer());
        }
        self.wake(impulse.act.performer());
        queued
    }

    /// Tells a mind how its act of this rank came out. It is not woken by this, but by the release of its character.
    #[inline]
    pub fn act_ended(&mut self, who: Thing, rank: Rank, ending: ActOutcome, now: Tick) {
        self.minds[who.index()].act_ended(rank, ending, now);
        // Nothing will be released for one that never began.
        if let ActOutcome::Refused = ending {
            self.wake(who);
        }
    }

    /// Files what the minds that have just thought are waiting for.
    #[inline]
    fn file_output(&mut self) -> Result<(), Fault> {
        let BatchOutput { awake, hurried, follows, ponders, alarms, fault, .. } = &mut self.output;
        if awake.len() + hurried.len() + follows.len() + ponders.len() + alarms.len() > 0 {
            self.awake.append(awake);
            self.hurried.append(hurried);
            follows.drain(..).for_each(|it| self.followers.add(it.followed, it.follower));
            ponders.drain(..).for_each(|it| self.ponderers.add(it.followed, it.follower));
            alarms.drain(..).for_each(|(until, who)| self.alarms.set(until, who));
        }
        if fault.is_none() { Ok(()) } else { fault.take().map_or(Ok(()), Err) }
    }
}

#[inline]
fn wake(minds: &mut [Mind], awake: &mut Vec<Thing>, who: Thing) {
    let mind = &mut minds[who.index()];
    if !mind.awake && !mind.has_nothing_in_mind() {
        mind.awake = true;
        awake.push(who);
    }
}
