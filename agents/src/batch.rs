//! The sharing of minds among threads.

use crate::{
    DecisionTrace, Intent, MindView, Outbox,
    context::{DecisionContext, Scratch},
    mind::Mind,
    prefetch,
};
use alloc::vec::Vec;
use greenroom_world::{Claims, Event, Fault, Reason, Thing, Tick};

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

/// A mind that is to be woken when a thing moves or changes its mind.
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
    /// Who must think again.
    pub(crate) awake: Vec<Thing>,
    pub(crate) follows: Vec<Follow>,
    pub(crate) alarms: Vec<(Tick, Thing)>,
    pub(crate) fault: Option<Fault>,
}

impl BatchOutput {
    pub(crate) fn hand_in(&mut self, out: &mut Outbox) {
        let before = out.reasons.len() as u32;
        for intent in self.intents.iter_mut().filter(|_| !self.reasons.is_empty()) {
            if let Intent::Note(_, Event::Stuck { reasons, .. }) = intent {
                *reasons = reasons.start + before..reasons.end + before;
            }
        }
        out.intents.append(&mut self.intents);
        out.reasons.append(&mut self.reasons);
    }
}

/// A run of the minds that are awake, with all that they need in order to think on a thread of their own.
pub struct ThinkBatch<'a> {
    pub(crate) view: MindView<'a>,
    pub(crate) claims: &'a Claims,
    /// Who has yet to think, in order.
    pub(crate) cast: &'a [Thing],
    /// By thing, from the `first`.
    pub(crate) minds: &'a mut [Mind],
    pub(crate) first: usize,
    pub(crate) output: &'a mut BatchOutput,
}

impl ThinkBatch<'_> {
    /// Lets each mind in the batch decide. A second call does nothing.
    pub fn work(&mut self) {
        let mut intents = core::mem::take(&mut self.output.intents);
        let mut reasons = core::mem::take(&mut self.output.reasons);
        self.think(&mut Outbox { intents: &mut intents, reasons: &mut reasons }, None);
        (self.output.intents, self.output.reasons) = (intents, reasons);
    }

    pub(crate) fn think(&mut self, out: &mut Outbox, mut trace: Option<&mut DecisionTrace>) {
        let (view, claims, cast) = (self.view, self.claims, core::mem::take(&mut self.cast));
        for (index, &who) in cast.iter().enumerate() {
            prefetch::thinkers(view, claims, cast, index, |who| {
                &self.minds[who.index() - self.first]
            });
            let (mind, output) = (&mut self.minds[who.index() - self.first], &mut *self.output);
            output.scratch.watch.clear();
            let pace = core::mem::take(&mut mind.pace);
            let mut context = DecisionContext::new(view, who, pace, &mut output.scratch);
            context.trace = trace.as_deref_mut();
            let outcome = mind.think(&mut context, claims, out);
            mind.pace = context.pace;
            match outcome {
                Ok(is_awake) => mind.awake = is_awake,
                Err(fault) => return output.fault = Some(fault),
            }
            output.awake.extend(mind.awake.then_some(who));

            let watch = &mut output.scratch.watch;
            mind.watching = watch.mask;
            // A quantifier in a pick names the same few again and again.
            watch.seal();
            let follow = |&followed| Follow { follower: who, followed };
            output.follows.extend(watch.others.iter().map(follow));
            if let Some(until) = watch.until.filter(|&it| mind.alarm.is_none_or(|alarm| it < alarm))
            {
                mind.alarm = Some(until);
                output.alarms.push((until, who));
            }
        }
    }
}
