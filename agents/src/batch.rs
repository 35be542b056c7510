//! A run of minds that decide one after another, and the sharing of such runs among threads.

use crate::{
    DecisionTrace, Intent, Outbox,
    context::{DecisionContext, Scratch},
    mind::Mind,
    minds::Round,
    prefetch,
};
use alloc::vec::Vec;
use core::ops::Range;
use greenroom_world::{Event, Fault, Reason, Thing, Tick, WINDOW};

/// How minds may be shared among threads, which this crate cannot start itself.
#[derive(Clone, Copy)]
pub struct Threads {
    /// The most batches to make.
    pub count: usize,
    /// Calls [`ThinkBatch::work`] on each batch, side by side. Any that it leaves are worked afterwards.
    pub run: fn(&mut [ThinkBatch]),
}

impl Threads {
    /// Every mind thinks on the calling thread.
    pub const ONE: Self = Self { count: 1, run: |_| {} };
}

/// A part of the cast whose minds take turns, in order and round again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lane {
    /// Whose turn comes first. It is all that outlasts a round, and moves only when the lane's share runs out.
    pub(crate) next: Thing,
    /// Where its minds begin and end in the sorted list of those who are awake.
    bounds: [usize; 2],
    /// Where in that list the next to be served is.
    at: usize,
    unserved: usize,
}

impl Lane {
    /// A lane in which this thing's turn comes first.
    pub(crate) fn at(next: Thing) -> Self {
        Self { next, ..Self::default() }
    }

    /// Begins a round, in which its minds are those in this range of `cast`.
    #[inline]
    pub(crate) fn open(&mut self, cast: &[Thing], Range { start, end }: Range<usize>) {
        (self.bounds, self.at, self.unserved) = ([start, end], start, end - start);
        if self.next.is_some() {
            self.at += cast[start..end].partition_point(|&who| who < self.next);
        }
    }

    #[inline]
    pub(crate) fn is_done(&self) -> bool {
        self.unserved == 0
    }

    /// The index in the list of the next to be served.
    #[inline]
    fn take(&mut self) -> Option<usize> {
        self.unserved = self.unserved.checked_sub(1)?;
        let at = if self.at == self.bounds[1] { self.bounds[0] } else { self.at };
        self.at = at + 1;
        Some(at)
    }

    /// Those who have not been served in this round, in two sorted parts.
    #[inline]
    pub(crate) fn waiting<'a>(&self, cast: &'a [Thing]) -> [&'a [Thing]; 2] {
        let later = self.unserved.min(self.bounds[1] - self.at);
        [&cast[self.at..][..later], &cast[self.bounds[0]..][..self.unserved - later]]
    }

    pub(crate) fn has_served(&self, cast: &[Thing], who: Thing) -> bool {
        self.waiting(cast).iter().all(|part| part.binary_search(&who).is_err())
    }
}

/// A mind that is to be told when a thing moves or changes its mind.
#[derive(Clone, Copy)]
pub(crate) struct Follow {
    pub(crate) follower: Thing,
    pub(crate) followed: Thing,
}

/// What a batch leaves for the story to take up.
#[derive(Clone, Default)]
pub(crate) struct BatchOutput {
    scratch: Scratch,
    intents: Vec<Intent>,
    reasons: Vec<Reason>,
    spent: u64,
    /// Who must think again.
    pub(crate) awake: Vec<Thing>,
    /// Who is well into a run of steps that take no time.
    pub(crate) hurried: Vec<Thing>,
    pub(crate) follows: Vec<Follow>,
    /// What their paused searches and dead ends follow.
    pub(crate) ponders: Vec<Follow>,
    pub(crate) alarms: Vec<(Tick, Thing)>,
    pub(crate) fault: Option<Fault>,
}

impl BatchOutput {
    /// Passes on what a batch left on another thread, as if it had been worked on this one. Gives the work that it did.
    pub(crate) fn hand_in(&mut self, out: &mut Outbox, to: &mut Self) -> u64 {
        let Self {
            scratch: _,
            intents,
            reasons,
            spent,
            awake,
            hurried,
            follows,
            ponders,
            alarms,
            fault,
        } = self;
        let before = out.reasons.len() as u32;
        for intent in intents.iter_mut().filter(|_| !reasons.is_empty()) {
            if let Intent::Note(_, Event::Stuck { reasons, .. }) = intent {
                *reasons = reasons.start + before..reasons.end + before;
            }
        }
        out.intents.append(intents);
        out.reasons.append(reasons);
        to.awake.append(awake);
        to.hurried.append(hurried);
        to.follows.append(follows);
        to.ponders.append(ponders);
        to.alarms.append(alarms);
        to.fault = to.fault.take().or(fault.take());
        core::mem::take(spent)
    }
}

/// Some lanes of the minds that are awake, with all that they need in order to think on a thread of their own.
pub struct ThinkBatch<'a> {
    pub(crate) round: &'a Round<'a>,
    /// The list that the lanes are parts of.
    pub(crate) cast: &'a [Thing],
    pub(crate) lanes: &'a mut [Lane],
    /// The work after which each lane stops.
    pub(crate) share: u64,
    /// By thing, from the `first`.
    pub(crate) minds: &'a mut [Mind],
    pub(crate) first: usize,
    pub(crate) output: &'a mut BatchOutput,
}

impl ThinkBatch<'_> {
    /// Lets the minds in the batch decide, as far as their shares go. A second call does nothing.
    pub fn work(&mut self) {
        let mut intents = core::mem::take(&mut self.output.intents);
        let mut reasons = core::mem::take(&mut self.output.reasons);
        let spent = self.think(&mut Outbox { intents: &mut intents, reasons: &mut reasons }, None);
        (self.output.intents, self.output.reasons) = (intents, reasons);
        self.output.spent += spent;
    }

    /// Serves each lane, and gives the work that they did.
    pub(crate) fn think(&mut self, out: &mut Outbox, mut trace: Option<&mut DecisionTrace>) -> u64 {
        let lanes = core::mem::take(&mut self.lanes);
        let end = lanes.last().map_or(0, |lane| lane.bounds[1]);
        let (mut total, mut prefetched) = (0, 0..0);
        for lane in lanes {
            let mut spent = 0;
            while spent < self.share
                && self.output.fault.is_none()
                && let Some(at) = lane.take()
            {
                if self.round.view.world.is_large() && !prefetched.contains(&at) {
                    prefetched = at..end.min(at + WINDOW);
                    prefetch::thinkers(self.round, &self.cast[prefetched.clone()], |who| {
                        &self.minds[who.index() - self.first]
                    });
                }
                spent += self.decide(self.cast[at], out, trace.as_deref_mut());
                if spent >= self.share {
                    lane.next = Thing(self.cast[at].0 + 1);
                }
            }
            total += spent;
        }
        total
    }

    /// Has one mind think, and gives what it is charged.
    #[inline(always)]
    fn decide(&mut self, who: Thing, out: &mut Outbox, trace: Option<&mut DecisionTrace>) -> u64 {
        let Round { view, claims, slice } = *self.round;
        let (mind, output) = (&mut self.minds[who.index() - self.first], &mut *self.output);
        let (pace, intents) = (core::mem::take(&mut mind.pace), out.intents.len());
        output.scratch.watch.clear();
        let mut context = DecisionContext::new(view, who, pace, &mut output.scratch);
        (context.trace, context.slice) = (trace, slice);
        let outcome = mind.think(&mut context, claims, out);
        let (has_moved, work) = (context.has_moved, context.work);
        mind.pace = context.pace;
        match outcome {
            Ok(is_awake) => mind.awake = is_awake,
            Err(fault) => output.fault = Some(fault),
        }
        if mind.awake {
            output.awake.push(who);
        }

        let watch = &mut output.scratch.watch;
        let follow = |followed| Follow { follower: who, followed };
        mind.watching = watch.mask;
        if !watch.others.is_empty() {
            // A quantifier in a pick names the same few again and again.
            watch.seal();
            output.follows.extend(watch.others.iter().copied().map(follow));
        }
        if let Some(until) = watch.until.filter(|&it| mind.alarm.is_none_or(|alarm| it < alarm)) {
            mind.alarm = Some(until);
            output.alarms.push((until, who));
        }
        if !has_moved && out.intents.len() == intents {
            return 0;
        }
        if mind.pace.is_hurried(view.world.moment()) {
            output.hurried.push(who);
        }
        if has_moved && mind.is_pondering() {
            output.ponders.extend(mind.pondered(who).map(follow));
        }
        work
    }
}
