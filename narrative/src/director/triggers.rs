//! Events that fire by themselves.

mod casts;

use super::{
    Availability, Director, LIST, allowance::Allowance, dispatch::staging_work, index::Index,
};
use crate::{DirectorSpec, DirectorView};
use alloc::{collections::BTreeSet, vec::Vec};
use casts::TriggeredCasts;
use greenroom_world::{Act, ActionId, Change, Fault, Thing, Tick, tie_break};

/// What is known of every event that has a trigger.
#[derive(Clone, Default)]
pub(super) struct Triggers {
    /// The events whose triggers are true, and that have been played for that.
    pub(super) fired: BTreeSet<Act>,
    /// In the order of the spec's searches. It is empty until they are first looked at.
    each: Vec<TriggeredCasts>,
    /// It has work that the tick's budget did not run to.
    is_behind: bool,
}

impl Triggers {
    fn of_event(&mut self, spec: &DirectorSpec, action: ActionId) -> Option<&mut TriggeredCasts> {
        self.each.get_mut(spec.joins.triggers.iter().position(|it| it.action == action)?)
    }

    /// The next tick after `now` at which a trigger must be looked at though nothing has changed.
    pub(super) fn next_due(&self, now: Tick) -> Option<Tick> {
        let alarms = self.each.iter().filter_map(TriggeredCasts::next_due);
        alarms.chain(self.is_behind.then_some(now + 1)).min()
    }

    /// Takes in some changes. True if there is something to look at.
    pub(super) fn hear(&mut self, view: DirectorView, changes: &[Change]) -> bool {
        let each = self.each.iter_mut().zip(&view.spec.joins.triggers);
        each.fold(false, |any, (casts, search)| casts.hear(view, search, changes) | any)
    }

    /// True if an event has been waiting for this character, who has been released.
    pub(super) fn hear_freed(&mut self, who: Thing) -> bool {
        self.each.iter_mut().fold(false, |any, casts| casts.release(who) | any)
    }

    /// Notes that an event has ended. True if it has a trigger.
    pub(super) fn hear_end(&mut self, spec: &DirectorSpec, act: Act, may_refire: bool) -> bool {
        if may_refire {
            self.fired.remove(&act);
        }
        self.of_event(spec, act.action).map(|casts| casts.reconsider(act.cast)).is_some()
    }

    /// Notes that an event has been begun, on its trigger or as a step of a plan.
    pub(super) fn note_fired(&mut self, spec: &DirectorSpec, act: Act) {
        if self.of_event(spec, act.action).map(|casts| casts.note_fired(act.cast)).is_some() {
            self.fired.insert(act);
        }
    }

    /// Drops the casts that have any of these things.
    pub(super) fn forget_things(&mut self, view: DirectorView, things: &[Thing]) {
        let Self { fired, each, is_behind: _ } = self;
        fired.retain(|act| !act.cast.has_any(things));
        for (casts, search) in each.iter_mut().zip(&view.spec.joins.triggers) {
            casts.forget_things(view, search, things);
        }
    }

    /// Each event whose first look over the things of the story has not ended, with how many it has looked at.
    pub(super) fn sweeps(&self, view: DirectorView) -> Vec<(ActionId, u32)> {
        let swept = |at: usize| self.each.get(at).map_or(0, |it| it.swept);
        let all =
            view.spec.joins.triggers.iter().enumerate().map(|(at, it)| (it.action, swept(at)));
        all.filter(|(_, swept)| (*swept as usize) < view.world.roster().things().len()).collect()
    }

    /// Works out again what it knew when its [sweeps](Self::sweeps) stood so.
    pub(super) fn restore(
        &mut self,
        view: DirectorView,
        index: &mut Index,
        sweeps: &[(ActionId, u32)],
    ) {
        let searches = &view.spec.joins.triggers;
        self.fired.retain(|act| searches.iter().any(|it| it.action == act.action));
        for search in searches {
            let sweep = sweeps.iter().find(|(action, _)| *action == search.action);
            let (mut casts, until) = (TriggeredCasts::default(), sweep.map_or(u32::MAX, |it| it.1));
            let mut look = casts.look(view, search, index, &mut self.fired);
            // With too many casts it stops short, and the story is stopped when it goes on from there.
            let mut is_sound = look.catch_up().is_ok();
            while is_sound && look.next_unswept().is_some_and(|next| next.0 < until) {
                is_sound = look.sweep_one().is_ok();
            }
            // The last to have been let in may have been forgotten since, and the next at its index is in too.
            if is_sound && look.next_unswept().is_some() {
                casts.swept = casts.swept.max(until);
            }
            self.each.push(casts);
        }
    }
}

impl Director {
    /// Finds the casts whose triggers have come true or have ceased to be.
    pub(super) fn refresh_triggers(
        &mut self,
        view: DirectorView,
        allowance: &mut Allowance,
    ) -> Result<(), Fault> {
        let (Triggers { fired, each, is_behind }, searches) =
            (&mut self.triggers, &view.spec.joins.triggers);
        each.resize_with(searches.len(), TriggeredCasts::default);
        *is_behind = false;
        for (casts, search) in each.iter_mut().zip(searches) {
            let mut look = casts.look(view, search, &mut self.index, fired);
            look.catch_up()?;
            while look.next_unswept().is_some() {
                if !allowance.can_keep_up() {
                    *is_behind = true;
                    break;
                }
                allowance.keep_up(look.sweep_one()?);
            }
            self.effort.casts_tried += look.tried;
        }
        Ok(())
    }

    /// An event fires once for each time that its trigger comes true, as soon as it can start.
    pub(super) fn fire_triggers(
        &mut self,
        view: DirectorView,
        free: &mut Availability,
        allowance: &mut Allowance,
    ) {
        let world = view.world;
        for (at, search) in view.spec.joins.triggers.iter().enumerate() {
            let (action, mut ready) = (search.action, self.triggers.each[at].ready());
            ready.sort_by_cached_key(|cast| tie_break(world, world.seed, world.now.into(), cast));
            let has_groups =
                view.model.action(action).event.as_ref().is_some_and(|it| !it.groups.is_empty());
            for act in ready.into_iter().map(|cast| Act { action, cast }) {
                if !allowance.can_keep_up() {
                    self.triggers.is_behind = true;
                    return;
                }
                let mut lives = self.pursuits.iter().flat_map(|it| &it.plan.live);
                let is_playing = |live: &super::Live| {
                    live.act.action == action
                        && act.cast.things().zip(live.act.cast.0).all(|(own, its)| own == its)
                };
                let casts = &mut self.triggers.each[at];
                if let Some(who) = view.company(&act).into_iter().find(|&who| !free.has(view, who))
                {
                    // Who is in a group can change, so such an event is tried each time.
                    if !has_groups {
                        casts.wait_for(who, act.cast);
                    }
                } else if self.triggers.fired.contains(&act)
                    || lives.any(is_playing)
                    || !view.admits(&act)
                    || !free.can_start(view, &act)
                {
                    casts.set_aside(act.cast);
                } else {
                    allowance
                        .keep_up(staging_work(view, &act) + world.roster().things().len() as u64);
                    self.stage(view, LIST, act, free);
                }
            }
        }
    }
}
