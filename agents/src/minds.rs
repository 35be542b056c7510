//! Every mind, and who among them is awake.

use crate::{
    Ending, Impulse, Intent, Library,
    mind::{Mind, Outbox},
    thinker::{Scratch, Thinker},
};
use alloc::vec::Vec;
use greenroom_world::{
    Claims, Fact, Fault, Model, Rank, Reason, Thing, Tick, Timers, WINDOW, Waiters, World, warm,
};

#[derive(Clone, Default)]
pub struct Minds {
    /// By thing.
    pub(crate) minds: Vec<Mind>,
    awake: Vec<Thing>,
    thinking: Vec<Thing>,
    alarms: Timers<Thing>,
    /// Who is watching the motion or the beliefs of each thing.
    followers: Waiters,
    scratch: Scratch,
}

impl Minds {
    /// Gives a mind to each thing that has none yet, and wakes it.
    pub fn grow(&mut self, library: &Library, world: &World) {
        let things = world.roster().things();
        self.minds.reserve(things.len() - self.minds.len());
        for thing in things.skip(self.minds.len()) {
            self.minds.push(Mind::new(library.pursuits[world.def(thing).part as usize].len()));
            self.wake(thing);
        }
    }

    pub fn next_due(&self) -> Option<Tick> {
        self.alarms.next_due()
    }

    pub fn any_awake(&self) -> bool {
        !self.awake.is_empty()
    }

    #[inline]
    pub fn wake(&mut self, who: Thing) {
        wake(&mut self.minds, &mut self.awake, who);
    }

    pub fn ring_alarms(&mut self, now: Tick) {
        self.alarms.take_due(now, |tick, who| {
            if self.minds[who.index()].alarm.take_if(|alarm| *alarm == tick).is_some() {
                wake(&mut self.minds, &mut self.awake, who);
            }
        });
    }

    /// Gives back the room that was needed when everyone decided at once.
    pub fn shrink(&mut self) {
        self.awake.shrink_to_fit();
        self.thinking.shrink_to_fit();
    }

    /// [Reads ahead](warm) in these minds.
    pub fn warm(&self, cast: &[Thing]) {
        for deep in [false, true] {
            warm(cast, |who| self.minds[who.index()].touch(deep));
        }
    }

    /// The same, of no more than news for them reads.
    pub fn warm_wakes(&self, cast: impl IntoIterator<Item = Thing>) {
        warm(cast, |who| self.minds[who.index()].watching.covers(Fact::place(who)).into());
    }

    /// What `who` believes of `fact` has changed.
    #[inline]
    pub fn belief_changed(&mut self, who: Thing, fact: Fact) {
        let mind = &mut self.minds[who.index()];
        if mind.watching.covers(fact) {
            mind.unsettle();
            self.wake(who);
        }
        self.stirred(who);
    }

    /// For those who read the truth of a fact, as they do to know what a thing seems to be.
    #[inline]
    pub fn truth_changed(&mut self, fact: Fact) {
        self.followers.fire_if(fact.of, |who| {
            let is_watching = self.minds[who.index()].watching.covers(fact);
            if is_watching {
                self.minds[who.index()].unsettle();
                wake(&mut self.minds, &mut self.awake, who);
            }
            is_watching
        });
    }

    /// A thing has moved or changed its mind. The world stands for who is in play.
    #[inline]
    pub fn stirred(&mut self, thing: Thing) {
        self.followers.fire(thing, |who| {
            self.minds[who.index()].unsettle();
            wake(&mut self.minds, &mut self.awake, who);
        });
    }

    /// At a cut, everyone lets go of the reactions that they owe, and thinks again.
    pub fn start_afresh(&mut self) {
        for who in (0..self.minds.len()).map(Thing::at) {
            self.minds[who.index()].reactions.clear();
            self.minds[who.index()].unsettle();
            self.wake(who);
        }
    }

    pub fn react(&mut self, impulse: Impulse) {
        self.minds[impulse.act.performer().index()].react(impulse);
        self.wake(impulse.act.performer());
    }

    /// The mind is not woken by this, but by the release of its character.
    pub fn act_ended(&mut self, who: Thing, rank: Rank, ending: Ending, now: Tick) {
        self.minds[who.index()].act_ended(rank, ending, now);
    }

    /// Lets every mind that is awake decide. Each reads the same world, and none sees another's intent.
    pub fn think(
        &mut self,
        (model, library, world): (&Model, &Library, &World),
        claims: &Claims,
        intents: &mut Vec<Intent>,
        reasons: &mut Vec<Reason>,
        mut thoughts: Option<&mut crate::Thoughts>,
    ) -> Result<(), Fault> {
        core::mem::swap(&mut self.awake, &mut self.thinking);
        self.awake.clear();
        self.thinking.sort_unstable();
        for (index, &who) in self.thinking.iter().enumerate() {
            if world.is_large() && index.is_multiple_of(WINDOW) {
                let next = &self.thinking[index..self.thinking.len().min(index + WINDOW)];
                self.warm(next);
                warm(next, |&who| claims.touch(who));
                world.warm(next.iter().copied());
                world.warm_beliefs(next.iter().copied());
                let pursuits =
                    || next.iter().map(|&who| &library.pursuits[world.def(who).part as usize]);
                warm(pursuits(), |all| all.len() as u64);
                warm(pursuits().flatten(), |it| u64::from(it.plan) ^ u64::from(it.when.is_some()));
            }
            let (mind, scratch) = (&mut self.minds[who.index()], &mut self.scratch);
            scratch.watch.clear();
            let mut thinker = Thinker::new((model, library, world), who, mind.pace.leaves, scratch);
            thinker.thoughts = thoughts.as_deref_mut();
            mind.awake = mind.think(&mut thinker, claims, &mut Outbox { intents, reasons })?;
            self.awake.extend(mind.awake.then_some(who));

            let watch = &self.scratch.watch;
            mind.watching = watch.mask;
            watch.others.iter().for_each(|&other| self.followers.add(other, who));
            if let Some(until) =
                watch.until.filter(|&until| mind.alarm.is_none_or(|alarm| until < alarm))
            {
                mind.alarm = Some(until);
                self.alarms.set(until, who);
            }
        }
        Ok(())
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
