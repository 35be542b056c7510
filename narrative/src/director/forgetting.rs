//! What the director does about things that leave the story for good. Work that does not have them goes on.
//!
//! A save holds a paused search as its answer, so the search is never stopped for what it might come to.
//! Its answer loses the events that have such a thing, in either form, and is checked like any that has had to wait.

use super::{
    Director, DirectorPlan, EventFootprint, Pursuit,
    checking::Check,
    planning::{Planning, Work},
};
use crate::DirectorView;
use alloc::format;
use greenroom_world::{Act, Fact, Telling, Thing, Value, Write};

/// Whether a fact is of one of these things, or has one for its value.
fn names(view: DirectorView, things: &[Thing], (fact, value): (Fact, Value)) -> bool {
    let held = view.model.schema.field(fact.field).holds_a_thing().then(|| value.thing());
    fact.things().chain(held).any(|it| things.contains(&it))
}

fn write_names(view: DirectorView, things: &[Thing], write: Write) -> bool {
    match write {
        Write::Set(fact, value) => names(view, things, (fact, value)),
        Write::Add(fact, _) => names(view, things, (fact, Value::UNSET)),
        Write::Believe(viewpoint, fact, cell) => {
            things.contains(&viewpoint.believer()) || names(view, things, (fact, cell.value))
        }
        Write::Length(ends, _) => ends.iter().any(|it| things.contains(it)),
        Write::Tell(Telling { who, from, topic, holds: _, is_aloud: _ }) => {
            things.iter().any(|&it| it == who || it == from || topic.mentions(it))
        }
    }
}

impl Director {
    /// Drops each goal of the pool that is cast with one of these things, which are about to be forgotten. False if there is none.
    pub fn drop_goals_of(&mut self, view: DirectorView, things: &[Thing]) -> bool {
        let before = self.pursuits.len();
        for at in 0..before {
            let pursuit = &self.pursuits[at];
            let leaver = pursuit.plan.objective.cast().things().find(|it| things.contains(it));
            if let Some(thing) = leaver.filter(|_| pursuit.is_running(view.spec)) {
                let why = format!("{} has been forgotten", view.world.def(thing).name);
                self.drop_goal(view, at, why);
            }
        }
        self.retire(view.spec);
        self.pursuits.len() < before
    }

    /// Drops all that it keeps of these things, which are in order, and which the world has just forgotten.
    ///
    /// Their [goals](Self::drop_goals_of) and acts must have ended. `is_playing` says whether an act is still on the stage.
    pub fn forget_things(
        &mut self,
        view: DirectorView,
        things: &[Thing],
        is_playing: &dyn Fn(&Act) -> bool,
    ) {
        let Self {
            pursuits,
            mediator,
            policy,
            cache,
            rota,
            triggers,
            index,
            // These hold no thing.
            missed: _,
            is_awake: _,
            has_stirred_others: _,
            upkeep: _,
            effort: _,
            // These last no longer than the tick, in which no index is used again.
            heard: _,
            heard_of_minds: _,
            foreseen: _,
            staged: _,
            orders: _,
            fault: _,
        } = self;
        pursuits.iter_mut().for_each(|it| it.forget_things(view, things, is_playing));
        mediator.keep_to_the_stage(is_playing);
        mediator.forget_things(view, things);
        rota.forget_things(view, things);
        triggers.forget_things(view, things);
        policy.uproot();
        cache.clear();
        *index = Default::default();
        self.wake();
    }
}

impl Pursuit {
    fn forget_things(
        &mut self,
        view: DirectorView,
        things: &[Thing],
        is_playing: &dyn Fn(&Act) -> bool,
    ) {
        let Self {
            plan,
            planning,
            posted,
            check,
            events,
            is_checked,
            is_disturbed,
            checks_from,
            // It is woken, and finds afresh what it is waiting for.
            sleep: _,
            since: _,
            takes_anyone: _,
            is_stirred: _,
            wants_another: _,
            rests_until: _,
            excuse: _,
            patience: _,
            brief_until: _,
        } = self;
        let queue = plan.queue.clone();
        plan.forget_things(view, things);
        plan.keep_to_the_stage(view, is_playing);
        if plan.queue != queue {
            (*is_checked, *is_disturbed, *check, *checks_from) = (false, true, None, 0);
        }
        if let Some(Check { facts, left: _, reached: _ }) = check {
            facts.retain(|&it| !names(view, things, it));
        }
        if let Some(Planning { old, work, is_barred: _, served: _ }) = planning {
            old.retain(|act| !act.cast.has_any(things));
            match work {
                Work::Asking(query) => query.forget_things(view, things),
                Work::Done { answer, owed: _, due: _ } => answer.forget_things(things),
            }
        }
        posted.retain(|act| !act.cast.has_any(things));
        events.forget();
    }
}

impl DirectorPlan {
    fn forget_things(&mut self, view: DirectorView, things: &[Thing]) {
        let Self {
            displaced,
            queue,
            live,
            promises,
            failures,
            past,
            objective: _,
            reached: _,
            overtaken: _,
            shuns_player: _,
        } = self;
        let stays = |act: &Act| !act.cast.has_any(things);
        displaced.take_if(|(_, act)| !stays(act));
        queue.retain(|step| stays(&step.act));
        queue.iter_mut().for_each(|step| step.whole = step.whole.filter(stays));
        live.retain(|it| stays(&it.act));
        failures.retain(|it| stays(&it.act));
        promises.retain(|(act, _)| stays(act));
        for (_, writes) in promises {
            writes.retain(|&it| !write_names(view, things, it));
        }
        for footprint in live.iter_mut().map(|it| &mut it.footprint).chain(past) {
            let EventFootprint { needs, changes, restores } = footprint;
            for facts in [needs, changes, restores] {
                facts.retain(|&it| !names(view, things, it));
            }
        }
    }
}
