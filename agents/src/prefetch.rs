//! [Prefetches](greenroom_world::prefetch) minds and beliefs in a large cast. It changes only the speed.

use crate::{BeliefRelevance, MindView, Minds, mind::Mind, minds::Round};
use greenroom_world::{Fact, Thing, World, prefetch};

/// So many of a plan's instances are read: those nearest the root, which every decision passes.
const INSTANCES: usize = 8;

impl Minds {
    /// Prefetches these characters' minds, whose acts may be about to end.
    pub fn prefetch(&self, cast: &[Thing]) {
        minds(cast.iter().map(|who| &self.minds[who.index()]));
    }

    /// Prefetches what says whether a change wakes each of these characters.
    pub fn prefetch_wakes(&self, cast: impl IntoIterator<Item = Thing>) {
        prefetch(cast, |who| self.minds[who.index()].watching.covers(Fact::place(who)).into());
    }
}

impl BeliefRelevance {
    /// Prefetches the lists of what these characters keep track of.
    pub fn prefetch(&self, world: &World, cast: &[Thing]) {
        let parts = || cast.iter().map(|&who| &self.parts[world.def(who).part as usize]);
        prefetch(parts(), |part| part.len() as u64);
        prefetch(parts().filter_map(|part| part.first()), |it| it.field.0.into());
    }
}

/// Prefetches all that these characters read in order to decide.
#[inline(never)]
pub(crate) fn thinkers<'a>(round: &Round, cast: &[Thing], mind_of: impl Fn(Thing) -> &'a Mind) {
    let Round { view: MindView { library, world, .. }, claims, .. } = *round;
    let next = cast.iter().copied();
    minds(next.clone().map(&mind_of));

    world.prefetch(next.clone());
    world.prefetch_beliefs(next.clone());
    prefetch(next.clone(), |who| claims.touch(who) ^ library.pursuits_of(world, who).len() as u64);
    prefetch(next.flat_map(|who| library.pursuits_of(world, who)), |it| {
        u64::from(it.plan) ^ u64::from(it.when.is_some())
    });
}

/// Prefetches where those who might perceive an act are.
#[inline]
pub(crate) fn onlookers(world: &World, cast: &[Thing]) {
    if world.is_large() {
        world.prefetch(cast.iter().copied());
    }
}

/// Prefetches the beliefs of those who might learn from an act.
#[inline]
pub(crate) fn witnesses(world: &World, cast: &[Thing]) {
    if world.is_large() {
        world.prefetch_beliefs(cast.iter().copied());
    }
}

/// Reads the minds themselves, and then the instances that they point to.
#[inline]
fn minds<'a>(minds: impl Iterator<Item = &'a Mind> + Clone) {
    let cursors = |mind: &'a Mind| mind.undertakings.iter().map(|it| &it.cursor);
    prefetch(minds.clone(), |mind| {
        let own = mind.pace.leaves
            ^ u64::from(mind.awake)
            ^ mind.reactions.len() as u64
            ^ mind.in_hand.map_or(0, u64::from);
        cursors(mind).fold(own, |sum, it| sum ^ u64::from(it.decision) ^ u64::from(it.has_begun()))
    });
    let instances =
        minds.flat_map(cursors).flat_map(|it| it.instances.slots.iter().take(INSTANCES));
    prefetch(instances, |it| u64::from(it.progress ^ it.cast.0[0].0));
}
