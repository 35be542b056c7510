//! Some of the minds that are awake, with all that they need in order to think on a thread of their own.

use crate::{
    Intent, Library, Outbox, Thoughts,
    mind::Mind,
    thinker::{Scratch, Thinker},
};
use alloc::vec::Vec;
use greenroom_world::{Claims, Event, Fault, Model, Reason, Thing, Tick, WINDOW, World, warm};

/// What every mind reads, and none changes.
pub type View<'a> = (&'a Model, &'a Library, &'a World, &'a Claims);

/// What a shift leaves for the story to take up.
#[derive(Clone, Default)]
pub(crate) struct Desk {
    scratch: Scratch,
    intents: Vec<Intent>,
    reasons: Vec<Reason>,
    /// Who must think again.
    pub(crate) awake: Vec<Thing>,
    /// Each with who is watching it.
    pub(crate) followed: Vec<(Thing, Thing)>,
    pub(crate) alarms: Vec<(Tick, Thing)>,
    pub(crate) fault: Option<Fault>,
}

impl Desk {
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

pub struct Shift<'a> {
    view: View<'a>,
    /// Who has yet to think, in order.
    cast: &'a [Thing],
    /// By thing, from the `first`.
    minds: &'a mut [Mind],
    first: usize,
    desk: &'a mut Desk,
}

impl<'a> Shift<'a> {
    #[inline]
    pub(crate) fn new(
        view: View<'a>,
        cast: &'a [Thing],
        (minds, first): (&'a mut [Mind], usize),
        desk: &'a mut Desk,
    ) -> Self {
        Self { view, cast, minds, first, desk }
    }

    /// It does nothing a second time.
    pub fn work(&mut self) {
        let mut intents = core::mem::take(&mut self.desk.intents);
        let mut reasons = core::mem::take(&mut self.desk.reasons);
        self.think(&mut Outbox { intents: &mut intents, reasons: &mut reasons }, None);
        (self.desk.intents, self.desk.reasons) = (intents, reasons);
    }

    pub(crate) fn think(&mut self, out: &mut Outbox, mut thoughts: Option<&mut Thoughts>) {
        let ((model, library, world, claims), cast) = (self.view, core::mem::take(&mut self.cast));
        for (index, &who) in cast.iter().enumerate() {
            if world.is_large() && index.is_multiple_of(WINDOW) {
                self.warm(&cast[index..cast.len().min(index + WINDOW)]);
            }
            let (mind, desk) = (&mut self.minds[who.index() - self.first], &mut *self.desk);
            desk.scratch.watch.clear();
            let mut thinker =
                Thinker::new((model, library, world), who, mind.pace.leaves, &mut desk.scratch);
            thinker.thoughts = thoughts.as_deref_mut();
            match mind.think(&mut thinker, claims, out) {
                Ok(is_awake) => mind.awake = is_awake,
                Err(fault) => return desk.fault = Some(fault),
            }
            desk.awake.extend(mind.awake.then_some(who));

            let watch = &mut desk.scratch.watch;
            mind.watching = watch.mask;
            // A quantifier in a pick names the same few again and again.
            watch.others.sort_unstable();
            watch.others.dedup();
            desk.followed.extend(watch.others.iter().map(|&other| (other, who)));
            if let Some(until) =
                watch.until.filter(|&until| mind.alarm.is_none_or(|alarm| until < alarm))
            {
                mind.alarm = Some(until);
                desk.alarms.push((until, who));
            }
        }
    }

    fn warm(&self, next: &[Thing]) {
        let (_, library, world, claims) = self.view;
        for deep in [false, true] {
            warm(next, |who| self.minds[who.index() - self.first].touch(deep));
        }
        warm(next, |&who| claims.touch(who));
        world.warm(next.iter().copied());
        world.warm_beliefs(next.iter().copied());
        let pursuits = || next.iter().map(|&who| &library.pursuits[world.def(who).part as usize]);
        warm(pursuits(), |all| all.len() as u64);
        warm(pursuits().flatten(), |it| u64::from(it.plan) ^ u64::from(it.when.is_some()));
    }
}
