//! Prefetches for the acts that a large cast is about to begin or end. It changes only the speed.

use super::TickContext;
use greenroom_agents::Intent;
use greenroom_world::{WINDOW, World, prefetch};

pub(super) fn begin(tick: &mut TickContext) {
    tick.prefetched_to = if tick.cx.world().is_large() { tick.cx.runner.cues_due() } else { 0 };
}

#[inline(always)]
pub(super) fn cues(tick: &mut TickContext) {
    if tick.prefetched_to > 0 && tick.cx.runner.cues_due() <= tick.prefetched_to {
        next_cues(tick);
    }
}

#[inline(never)]
fn next_cues(TickContext { cx, sources, prefetched_to, .. }: &mut TickContext) {
    *prefetched_to = cx.runner.cues_due().saturating_sub(WINDOW);
    let [walkers, others] = cx.runner.prefetch_cues(cx.model, cx.world());
    cx.compiled.library.relevance.prefetch(cx.world(), &walkers);
    sources.plans.minds.prefetch(&others);
    sources.plans.minds.prefetch_wakes(walkers);
}

#[inline]
pub(super) fn bids(tick: &TickContext, settled: usize) {
    if tick.cx.world().is_large() && settled.is_multiple_of(WINDOW) {
        tick.cx.runner.prefetch_bids(tick.cx.model, tick.cx.world());
    }
}

#[inline]
pub(crate) fn intents(world: &World, intents: &[Intent], proposed: usize) {
    if world.is_large() && proposed.is_multiple_of(WINDOW) {
        let acts = intents[proposed..].iter().take(WINDOW).filter_map(Intent::act);
        let defs = acts.flat_map(|it| it.cast.things()).map(|it| world.def(it));
        prefetch(defs, |def| def.hash ^ def.family as u64);
    }
}
