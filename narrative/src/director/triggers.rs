//! Events that fire by themselves.

use super::Director;
use crate::DirectorView;
use alloc::vec::Vec;
use greenroom_world::{Act, Eval, Expr, Fault, OpId, Thing, limits, mix};

struct Casting<'a> {
    view: DirectorView<'a>,
    trigger: &'a Expr,
    /// Each with how many roles must be filled before it can be judged.
    conjuncts: Vec<(usize, OpId)>,
    tried: u64,
}

impl Casting<'_> {
    fn fill(
        &mut self,
        truth: &mut Eval,
        act: &mut Act,
        filled: usize,
        found: &mut Vec<Act>,
    ) -> Result<(), Fault> {
        let (action, world) = (self.view.model.action(act.action), self.view.world);
        self.tried += 1;
        if found.len() > limits::GROUND_EVENTS || self.tried > limits::COMBINATIONS {
            return Err(Fault::TooManyEvents(act.action));
        } else if !self
            .conjuncts
            .iter()
            .all(|&(needs, at)| needs != filled || truth.holds_at(self.trigger, at, &act.cast))
        {
            return Ok(());
        } else if filled == action.required() {
            found.push(*act);
            return Ok(());
        }
        truth.watch_presence();
        for &member in world.roster().members(action.roles[filled].kind) {
            if world.in_play(member) && !act.cast.0[..filled].contains(&member) {
                act.cast.0[filled] = member;
                self.fill(truth, act, filled + 1, found)?;
            }
        }
        act.cast.0[filled] = Thing::NONE;
        Ok(())
    }
}

/// Each event, with each cast, whose trigger is true.
pub(super) fn triggered(view: DirectorView, truth: &mut Eval) -> Result<Vec<Act>, Fault> {
    let mut found = Vec::new();
    for (event, trigger) in
        view.spec.events.iter().filter_map(|event| Some((event, event.trigger.as_ref()?)))
    {
        let conjuncts =
            trigger.conjuncts().into_iter().map(|at| (trigger.roles_in(at), at)).collect();
        let first = found.len();
        Casting { view, trigger, conjuncts, tried: 0 }.fill(
            truth,
            &mut Act { action: event.action, ..Act::default() },
            0,
            &mut found,
        )?;
        found[first..].sort_by_cached_key(|act| {
            view.world.mix_names(mix(view.world.seed, view.world.now.into()), act.cast.things())
        });
    }
    Ok(found)
}

impl Director {
    /// An event fires once for each time that its trigger comes true, as soon as it can start.
    pub(super) fn fire_triggers(
        &mut self,
        view: DirectorView,
        is_free: &dyn Fn(Thing) -> bool,
        busy: &mut Vec<Thing>,
    ) -> Result<(), Fault> {
        let triggered = triggered(view, &mut Eval::truth(view.model, view.world))?;
        self.fired = triggered.iter().copied().filter(|act| self.fired.contains(act)).collect();
        for act in triggered {
            let is_playing = self.plot.live.iter().any(|live| {
                live.act.action == act.action
                    && act.cast.things().zip(live.act.cast.0).all(|(own, its)| own == its)
            });
            if !self.fired.contains(&act)
                && !is_playing
                && view.spec.event_spec(act.action).is_some_and(|it| it.admits(view, &act.cast))
                && self.can_start(view, &act, is_free, busy)
            {
                self.stage(view, act, is_free, busy);
            }
        }
        Ok(())
    }
}
