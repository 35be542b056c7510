//! Every mind, and who among them is awake.

mod save;

pub use save::SavedMinds;

use crate::{
    ActOutcome, DecisionTrace, Impulse, MindView, Outbox, PlanLibrary, ThinkBatch, Threads,
    batch::BatchOutput, mind::Mind,
};
use alloc::vec::Vec;
use greenroom_world::{
    Change, Claims, Fault, Rank, Thing, Tick, Timers, Viewpoint, Waiters, World, limits::Limit,
};

/// Fewer minds than this are not worth a thread.
const LEAST_BATCH: usize = 512;

/// The mind of every character, and what will wake each of those that are asleep.
#[derive(Clone, Default)]
pub struct Minds {
    /// By thing.
    pub(crate) minds: Vec<Mind>,
    awake: Vec<Thing>,
    thinking: Vec<Thing>,
    alarms: Timers<Thing>,
    /// Who is watching the motion or the beliefs of each thing.
    followers: Waiters,
    output: BatchOutput,
    other_outputs: Vec<BatchOutput>,
}

impl Minds {
    /// Gives a mind to each thing that has none yet, and wakes it.
    pub fn grow(&mut self, library: &PlanLibrary, world: &World) {
        let things = world.roster().things();
        self.minds.reserve(things.len() - self.minds.len());
        for thing in things.skip(self.minds.len()) {
            self.minds.push(Mind::new(library.pursuits_of(world, thing).len()));
            self.wake(thing);
        }
    }

    /// The next tick at which a mind has set an alarm.
    pub fn next_due(&self) -> Option<Tick> {
        self.alarms.next_due()
    }

    /// Whether any mind must think before the clock moves.
    pub fn any_awake(&self) -> bool {
        !self.awake.is_empty()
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

    /// Wakes the minds whose alarms are due at this tick.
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
        (self.output, self.other_outputs) = Default::default();
    }

    /// Wakes the minds that a change may matter to.
    #[inline]
    pub fn hear(&mut self, world: &World, change: Change) {
        let Change::Fact(fact) = change else { return self.stir(change) };
        // A mind reads the truth only of what it follows, as it does to know what a thing seems to be.
        self.followers.fire_if(fact.of, |who| {
            let is_hit = self.minds[who.index()].watching.is_hit_by(change);
            if is_hit {
                unsettle(&mut self.minds, &mut self.awake, who);
            }
            is_hit
        });
        // A character cannot be wrong about these, so to them it is a change of belief.
        for who in [fact.of, fact.to, world.holder_of(fact.of)] {
            if world.is_character(who) {
                self.stir(Change::Belief(Viewpoint::of(who), fact));
            }
        }
    }

    /// Wakes whoever follows a change's subject, and the subject too if their own mind has changed in a way that they read.
    #[inline(always)]
    fn stir(&mut self, change: Change) {
        let subject = change.subject();
        if change.is_mental() && self.minds[subject.index()].watching.is_hit_by(change) {
            unsettle(&mut self.minds, &mut self.awake, subject);
        }
        self.followers.fire(subject, |who| unsettle(&mut self.minds, &mut self.awake, who));
    }

    /// Has everyone let go of the reactions that they owe, and think again, as they do at a cut.
    pub fn start_afresh(&mut self) {
        for who in (0..self.minds.len()).map(Thing::at) {
            self.minds[who.index()].reactions.clear();
            unsettle(&mut self.minds, &mut self.awake, who);
        }
    }

    /// Queues a reaction's act, and wakes its performer. The error is the limit on how many may be owed.
    pub fn react(&mut self, impulse: Impulse) -> Result<(), Limit> {
        let queued = self.minds[impulse.act.performer().index()].react(impulse);
        self.wake(impulse.act.performer());
        queued
    }

    /// Tells a mind how its act of this rank came out. It is not woken by this, but by the release of its character.
    pub fn act_ended(&mut self, who: Thing, rank: Rank, ending: ActOutcome, now: Tick) {
        self.minds[who.index()].act_ended(rank, ending, now);
    }

    /// Lets every mind that is awake decide. Each reads the same world and none sees another's intent,
    /// so `threads` changes only the speed. With a `trace`, all think on this thread.
    pub fn think(
        &mut self,
        view: MindView,
        claims: &Claims,
        out: &mut Outbox,
        trace: Option<&mut DecisionTrace>,
        threads: Threads,
    ) -> Result<(), Fault> {
        core::mem::swap(&mut self.awake, &mut self.thinking);
        self.awake.clear();
        self.thinking.sort_unstable();
        let batches =
            if trace.is_some() { 1 } else { threads.count.min(self.thinking.len() / LEAST_BATCH) };
        let Self { minds, thinking, output, other_outputs, .. } = self;
        if batches <= 1 {
            ThinkBatch { view, claims, cast: thinking, minds, first: 0, output }.think(out, trace);
            return self.clear_output(None);
        }
        other_outputs.resize_with(batches, Default::default);
        let (mut rest, mut first, mut all) = (&mut minds[..], 0, Vec::new());
        let casts = thinking.chunks(thinking.len().div_ceil(batches));
        for (cast, output) in casts.zip(other_outputs) {
            let next = cast[cast.len() - 1].index() + 1;
            let (minds, later) = rest.split_at_mut(next - first);
            all.push(ThinkBatch { view, claims, cast, minds, first, output });
            (rest, first) = (later, next);
        }
        (threads.run)(&mut all);
        all.iter_mut().for_each(ThinkBatch::work);
        (0..batches).try_for_each(|batch| {
            self.other_outputs[batch].hand_in(out);
            self.clear_output(Some(batch))
        })
    }

    /// Files what a batch's minds are waiting for.
    #[inline]
    fn clear_output(&mut self, batch: Option<usize>) -> Result<(), Fault> {
        let output = batch.map_or(&mut self.output, |it| &mut self.other_outputs[it]);
        self.awake.append(&mut output.awake);
        output.follows.drain(..).for_each(|it| self.followers.add(it.followed, it.follower));
        output.alarms.drain(..).for_each(|(until, who)| self.alarms.set(until, who));
        output.fault.take().map_or(Ok(()), Err)
    }
}

#[inline]
fn unsettle(minds: &mut [Mind], awake: &mut Vec<Thing>, who: Thing) {
    minds[who.index()].unsettle();
    wake(minds, awake, who);
}

#[inline]
fn wake(minds: &mut [Mind], awake: &mut Vec<Thing>, who: Thing) {
    let mind = &mut minds[who.index()];
    if !mind.awake && !mind.has_nothing_in_mind() {
        mind.awake = true;
        awake.push(who);
    }
}
