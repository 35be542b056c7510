//! Starts each event of the queue as soon as it can start, and finds the idle somewhere to wait.

use super::{
    Director, IsFree, Live, Order, Status,
    forecast::{self, Forecast},
    watching::{held, is_ready},
};
use crate::{DirectorView, casting::salience, parts::awaited};
use alloc::vec::Vec;
use core::cmp::Reverse;
use greenroom_world::{Act, Bindings, Eval, Sense, Thing};
use ordered_float::OrderedFloat;

pub(super) fn is_allowed(view: DirectorView, act: &Act) -> bool {
    let trigger = view.spec.event_spec(act.action).and_then(|event| event.trigger.as_ref());
    view.model
        .action(act.action)
        .when
        .iter()
        .chain(trigger)
        .all(|expr| Eval::truth(view.model, view.world).holds(expr, &act.cast))
}

impl Director {
    pub(super) fn dispatch(&mut self, view: DirectorView, is_free: IsFree, busy: &mut Vec<Thing>) {
        // A forecast is dear, and mostly there is plainly nothing to start.
        let (is_idle, mut taken) = (
            self.plan.queue.first().is_some_and(|step| step.status == Status::Waiting),
            Vec::new(),
        );
        let mut could_start = |step: &super::Step| {
            let things = forecast::things_of(view, step);
            let is_next =
                step.status == Status::Waiting && things.iter().all(|thing| !taken.contains(thing));
            taken.extend(things);
            is_next && self.can_start(view, &step.act, is_free, busy)
        };
        if !is_idle && !self.plan.queue.iter().any(&mut could_start) {
            return;
        }
        let (mut forecast, mut next) = (Forecast::of(view, &mut self.cache, &self.plan), 0);
        if is_idle
            && !forecast.may_start(0)
            && self.plan.failure_of(&self.plan.queue[0].act).is_none()
        {
            // It has nothing to wait for, so the scenario has changed under it.
            self.avoid(view, self.plan.queue[0].act, false);
        }
        let mut wanted = None;
        while let Some(index) =
            (next..self.plan.queue.len()).find(|&index| forecast.may_start(index))
        {
            let act = self.plan.queue[index].act;
            let failure = self.plan.failure_of(&act);
            next = index + 1;
            if failure.is_some_and(|failure| failure.has_failed) {
                continue;
            } else if let Some(own) = awaited(view, &act).filter(|_| is_allowed(view, &act)) {
                wanted = wanted.or(Some((act, own)));
            } else if !self.can_start(view, &act, is_free, busy) {
                // With nothing before it, only what the planner could not judge is holding it up.
                if index == 0 && failure.is_none() && !is_allowed(view, &act) {
                    self.avoid(view, act, false);
                }
            } else if let Some(parts) =
                forecast::parts_of(view, &act).filter(|_| self.plan.queue[index].whole.is_none())
            {
                self.orders.push(Order::Host(act));
                self.plan.queue.remove(index);
                let at = self.plan.running();
                self.plan.queue.splice(at..at, parts);
                (forecast, next) = (Forecast::of(view, &mut self.cache, &self.plan), 0);
            } else {
                forecast.start(index);
                self.plan.queue = forecast.entries.iter().map(|entry| entry.step).collect();
                let cast = self.stage(view, act, is_free, busy);
                let started = self.plan.running() - 1;
                (self.plan.queue[started].act, forecast.entries[started].step.act) = (cast, cast);
                self.mediator.patience = None;
            }
        }
        if let Some((event, act)) =
            wanted.filter(|_| self.plan.queue.iter().all(|step| step.status != Status::Running))
        {
            self.wait_for_player(view, event, act);
        }
    }

    pub(super) fn can_start(
        &self,
        view: DirectorView,
        act: &Act,
        is_free: IsFree,
        busy: &[Thing],
    ) -> bool {
        let company = view.model.action(act.action).company(view.model, view.world, act).characters;
        company.iter().all(|&who| is_free(view.world, who) && !busy.contains(&who))
            && is_allowed(view, act)
            && is_ready(&mut Eval::truth(view.model, view.world), act)
    }

    /// Fills an event's optional roles, and begins it.
    pub(super) fn stage(
        &mut self,
        view: DirectorView,
        mut act: Act,
        is_free: IsFree,
        busy: &mut Vec<Thing>,
    ) -> Act {
        let (action, world) = (view.model.action(act.action), view.world);
        self.fired.insert(act);
        for (slot, role) in action.roles.iter().enumerate().skip(action.required()) {
            let is_wanted = |thing: Thing| {
                act.cast.0.contains(&thing)
                    || self.plan.queue.iter().any(|step| step.act.cast.0.contains(&thing))
            };
            let with = |thing: Thing| {
                let mut act = act;
                act.cast.0[slot] = thing;
                act
            };
            let members = world
                .roster()
                .members(role.kind)
                .iter()
                .copied()
                .filter(|&thing| world.in_play(thing) && !is_wanted(thing));
            let apart = |&thing: &Thing| {
                let distance = Eval::truth(view.model, world).sense(
                    Sense::Distance,
                    world.lead_of(&act),
                    thing,
                );
                (Reverse(OrderedFloat(salience(view, thing))), distance)
            };
            let is_admitted = |act: &Act| {
                view.spec.event_spec(act.action).is_some_and(|it| it.admits(view, &act.cast))
            };
            let Some(nearest) = members
                .filter(|&thing| {
                    is_admitted(&with(thing)) && self.can_start(view, &with(thing), is_free, busy)
                })
                .min_by_key(apart)
            else {
                break;
            };
            act = with(nearest);
        }
        busy.extend(action.company(view.model, world, &act).characters);
        let (footprint, held) = (
            forecast::expect(view, &mut self.cache, &act),
            held(&mut Eval::truth(view.model, world), &act),
        );
        let unmet = forecast::unmet(view, &mut self.cache, &act);
        self.plan.live.push(Live { act, footprint, held, unmet, is_met: false, is_stopped: false });
        self.staged = (world.now, if self.staged.0 == world.now { self.staged.1 + 1 } else { 1 });
        self.policy.uproot();
        self.orders.push(Order::Stage(act));
        act
    }

    pub(super) fn close_compounds(&mut self) {
        let has_parts = |queue: &[super::Step], act: Act| {
            queue.iter().any(|step| step.whole == Some(act) && step.status != Status::Hosting)
        };
        while let Some(at) = self.plan.queue.iter().position(|step| {
            step.status == Status::Hosting && !has_parts(&self.plan.queue, step.act)
        }) {
            self.orders.push(Order::Close(self.plan.queue.remove(at).act));
            self.is_checked = false;
        }
    }

    /// Sends each who is waiting for an event to watch something in it, if there is a mark for that.
    pub(super) fn post_the_idle(&mut self, view: DirectorView, is_free: IsFree, busy: &[Thing]) {
        let Some(action) =
            view.spec.stand_by.filter(|_| !view.spec.posts.is_empty() && self.planning.is_none())
        else {
            return;
        };
        let (model, world, mut seen, mut wanted) =
            (view.model, view.world, busy.to_vec(), Vec::<Act>::new());
        for step in self.plan.queue.iter().filter(|step| step.status != Status::Hosting) {
            for who in model.action(step.act.action).company(model, world, &step.act).characters {
                let is_next = !seen.contains(&who)
                    && step.status == Status::Waiting
                    && step.act.cast.0.contains(&who);
                seen.push(who);
                let is_open = |mark: Thing| {
                    let taken = wanted.iter().filter(|other| other.cast.0[1] == mark).count();
                    taken < model.set.marks[&mark].room as usize
                        && Eval::truth(model, world).sense(Sense::Reaches, who, mark).flag()
                };
                let mut posts = view
                    .spec
                    .posts
                    .iter()
                    .filter(|(watched, _)| is_next && step.act.cast.0.contains(watched));
                if let Some(&(_, mark)) = posts.find(|(_, mark)| is_open(*mark)) {
                    let mut cast = Bindings::of(who);
                    cast.0[1] = mark;
                    wanted.push(Act { action, cast });
                }
            }
        }
        let is_own = |act: &Act| self.posted.contains(act);
        wanted.retain(|act| {
            is_own(act)
                || (is_free(view.world, act.performer())
                    && model.player.as_ref().is_none_or(|player| player.thing != act.performer()))
        });
        self.orders.extend(
            self.posted.iter().filter(|act| !wanted.contains(act)).map(|&act| Order::Cancel(act)),
        );
        self.orders.extend(wanted.iter().filter(|act| !is_own(act)).map(|&act| Order::Send(act)));
        self.posted = wanted;
    }
}
