//! Events that fire by themselves.

use super::{Availability, Director, LIST};
use crate::DirectorView;
use alloc::vec::Vec;
use greenroom_world::{Act, Bindings, Eval, Fault, Fillings, limits, tie_break};

/// Each event, with each cast, whose trigger is true.
pub(super) fn triggered(view: DirectorView, truth: &mut Eval) -> Result<Vec<Act>, Fault> {
    let (world, mut found) = (view.world, Vec::new());
    let events = view.spec.events.iter();
    for (id, trigger) in events.filter_map(|it| Some((it.action, it.trigger.as_ref()?))) {
        let (action, first, mut tried) = (view.model.action(id), found.len(), 0);
        // Each with how many roles must be filled before it can be judged.
        let conjuncts = trigger.conjuncts().into_iter().map(|at| (trigger.roles_in(at), at));
        let conjuncts = Vec::from_iter(conjuncts);
        let roles = action.roles[..action.required()].iter();
        let roles = roles.map(|role| world.roster().members(role.kind)).enumerate();
        let mut casts = Fillings::new(Bindings::default(), roles);
        while let Some(cast) = casts.try_next(|it| {
            if it.filled > 0 && (!world.in_play(it.last) || it.repeats()) {
                return Ok(false);
            }
            tried += 1;
            if found.len() > limits::GROUND_EVENTS || tried > limits::COMBINATIONS {
                return Err(Fault::TooManyEvents(id));
            }
            let mut due = conjuncts.iter().filter(|(needs, _)| *needs == it.filled);
            let holds = due.all(|&(_, at)| truth.holds_at(trigger, at, it.cast));
            if holds && it.filled < action.required() {
                truth.watch_presence();
            }
            Ok(holds)
        })? {
            found.push(Act { action: id, cast });
        }
        found[first..]
            .sort_by_cached_key(|act| tie_break(world, world.seed, world.now.into(), &act.cast));
    }
    Ok(found)
}

impl Director {
    /// An event fires once for each time that its trigger comes true, as soon as it can start.
    pub(super) fn fire_triggers(
        &mut self,
        view: DirectorView,
        free: &mut Availability,
    ) -> Result<(), Fault> {
        let triggered = triggered(view, &mut view.truth())?;
        self.fired = triggered.iter().copied().filter(|act| self.fired.contains(act)).collect();
        for act in triggered {
            let is_playing = self.pursuits[LIST].plan.live.iter().any(|live| {
                live.act.action == act.action
                    && act.cast.things().zip(live.act.cast.0).all(|(own, its)| own == its)
            });
            let is_due = !self.fired.contains(&act) && !is_playing;
            if is_due && view.admits(&act) && free.can_start(view, &act) {
                self.stage(view, LIST, act, free);
            }
        }
        Ok(())
    }
}
