//! Starts each event of the queue as soon as it can start, and finds the idle somewhere to wait.

use super::{
    Director, IsFree, LIST, Live, Order, Status, Step,
    forecast::{self, Forecast},
    watching::{held, is_ready},
};
use crate::{DirectorView, casting::salience, parts::awaited};
use alloc::vec::Vec;
use core::cmp::Reverse;
use greenroom_world::{Act, Bindings, Sense, Thing};
use ordered_float::OrderedFloat;

/// Who can still be taken for an event, as the director gives one round of orders.
pub(super) struct Availability<'a> {
    is_free: IsFree<'a>,
    /// Those whom it has taken in this round, of which the runtime has yet to hear.
    taken: Vec<Thing>,
}

impl<'a> Availability<'a> {
    pub(super) fn new(is_free: IsFree<'a>) -> Self {
        Self { is_free, taken: Vec::new() }
    }

    /// Whether an event's company can be taken, and its conditions hold.
    pub(super) fn can_start(&self, view: DirectorView, act: &Act) -> bool {
        let is_free = |who: &Thing| (self.is_free)(view.world, *who) && !self.taken.contains(who);
        view.company(act).iter().all(is_free)
            && view.allows(act)
            && is_ready(&mut view.truth(), act)
    }
}

impl Director {
    pub(super) fn dispatch(&mut self, view: DirectorView, free: &mut Availability) {
        // A forecast is dear, and mostly there is plainly nothing to start.
        let (is_idle, mut taken) =
            (self.pursuits[LIST].plan.queue.first().is_some_and(Step::is_waiting), Vec::new());
        let mut could_start = |step: &Step| {
            let things = forecast::things_of(view, step);
            let is_next = step.is_waiting() && things.iter().all(|thing| !taken.contains(thing));
            taken.extend(things);
            is_next && free.can_start(view, &step.act)
        };
        if !is_idle && !self.pursuits[LIST].plan.queue.iter().any(&mut could_start) {
            return;
        }
        let (mut forecast, mut next) =
            (Forecast::of(view, &mut self.cache, &self.pursuits[LIST].plan), 0);
        let first = self.pursuits[LIST].plan.queue[0].act;
        if is_idle
            && !forecast.may_start(0)
            && self.pursuits[LIST].plan.failure_of(&first).is_none()
        {
            // It has nothing to wait for, so the scenario has changed under it.
            self.avoid(view, LIST, first, false);
        }
        let mut wanted = None;
        while let Some(index) =
            (next..self.pursuits[LIST].plan.queue.len()).find(|&it| forecast.may_start(it))
        {
            let Step { act, whole, .. } = self.pursuits[LIST].plan.queue[index];
            let failure = self.pursuits[LIST].plan.failure_of(&act);
            next = index + 1;
            if failure.is_some_and(|failure| failure.has_failed) {
                continue;
            } else if let Some(own) = awaited(view, &act).filter(|_| view.allows(&act)) {
                wanted = wanted.or(Some((act, own)));
            } else if !free.can_start(view, &act) {
                // With nothing before it, only what the planner could not judge is holding it up.
                if index == 0 && failure.is_none() && !view.allows(&act) {
                    self.avoid(view, LIST, act, false);
                }
            } else if let Some(parts) = forecast::parts_of(view, &act).filter(|_| whole.is_none()) {
                self.orders.push(Order::Host(act));
                self.pursuits[LIST].plan.queue.remove(index);
                let at = self.pursuits[LIST].plan.running();
                self.pursuits[LIST].plan.queue.splice(at..at, parts);
                (forecast, next) =
                    (Forecast::of(view, &mut self.cache, &self.pursuits[LIST].plan), 0);
            } else {
                forecast.start(index);
                self.pursuits[LIST].plan.queue =
                    forecast.entries.iter().map(|entry| entry.step).collect();
                let cast = self.stage(view, LIST, act, free);
                let started = self.pursuits[LIST].plan.running() - 1;
                (self.pursuits[LIST].plan.queue[started].act, forecast.entries[started].step.act) =
                    (cast, cast);
                self.mediator.patience = None;
            }
        }
        let is_quiet = !self.pursuits[LIST].plan.queue.iter().any(Step::is_running);
        if let Some((event, act)) = wanted.filter(|_| is_quiet) {
            self.wait_for_player(view, LIST, event, act);
        }
    }

    /// Fills an event's optional roles, and begins it.
    pub(super) fn stage(
        &mut self,
        view: DirectorView,
        at: usize,
        mut act: Act,
        free: &mut Availability,
    ) -> Act {
        let (action, world) = (view.model.action(act.action), view.world);
        self.fired.insert(act);
        for (slot, role) in action.roles.iter().enumerate().skip(action.required()) {
            let is_wanted = |thing: Thing| {
                act.cast.0.contains(&thing)
                    || self.pursuits[LIST]
                        .plan
                        .queue
                        .iter()
                        .any(|step| step.act.cast.0.contains(&thing))
            };
            let with = |thing: Thing| {
                let mut act = act;
                act.cast.0[slot] = thing;
                act
            };
            let members = world.roster().members(role.kind).iter().copied();
            let spare = members.filter(|&it| world.in_play(it) && !is_wanted(it));
            let fit = spare.filter(|&it| view.admits(&with(it)) && free.can_start(view, &with(it)));
            let apart = |&thing: &Thing| {
                let distance = view.truth().sense(Sense::Distance, world.lead_of(&act), thing);
                (Reverse(OrderedFloat(salience(view, thing))), distance)
            };
            let Some(nearest) = fit.min_by_key(apart) else { break };
            act = with(nearest);
        }
        free.taken.extend(view.company(&act));
        let objective = self.pursuits[at].plan.objective;
        let footprint = forecast::expect(view, &mut self.cache, objective, &act);
        let held = held(&mut view.truth(), &act);
        let unmet = forecast::unmet(view, &mut self.cache, objective, &act);
        self.pursuits[at].plan.live.push(Live {
            act,
            footprint,
            held,
            unmet,
            is_met: false,
            is_stopped: false,
        });
        self.staged = (world.now, if self.staged.0 == world.now { self.staged.1 + 1 } else { 1 });
        self.policy.uproot();
        self.orders.push(Order::Stage(act));
        act
    }

    pub(super) fn close_compounds(&mut self) {
        let has_parts = |queue: &[Step], act: Act| {
            queue.iter().any(|step| step.whole == Some(act) && step.status != Status::Hosting)
        };
        while let Some(at) = self.pursuits[LIST].plan.queue.iter().position(|step| {
            step.status == Status::Hosting && !has_parts(&self.pursuits[LIST].plan.queue, step.act)
        }) {
            self.orders.push(Order::Close(self.pursuits[LIST].plan.queue.remove(at).act));
            self.pursuits[LIST].is_checked = false;
        }
    }

    /// Sends each who is waiting for an event to watch something in it, if there is a mark for that.
    pub(super) fn post_the_idle(&mut self, view: DirectorView, free: &Availability) {
        let DirectorView { model, spec, world } = view;
        let is_due = !spec.posts.is_empty() && self.pursuits[LIST].planning.is_none();
        let Some(action) = spec.stand_by.filter(|_| is_due) else { return };
        let (mut seen, mut wanted) = (free.taken.clone(), Vec::<Act>::new());
        for step in
            self.pursuits[LIST].plan.queue.iter().filter(|step| step.status != Status::Hosting)
        {
            for who in view.company(&step.act) {
                let is_cast = |thing: &Thing| step.act.cast.0.contains(thing);
                let is_next = !seen.contains(&who) && step.is_waiting() && is_cast(&who);
                seen.push(who);
                let is_open = |mark: Thing| {
                    let taken = wanted.iter().filter(|other| other.cast.0[1] == mark).count();
                    taken < model.set.marks[&mark].room as usize
                        && view.truth().sense(Sense::Reaches, who, mark).flag()
                };
                let mut posts = spec.posts.iter().filter(|it| is_next && is_cast(&it.watched));
                if let Some(post) = posts.find(|it| is_open(it.mark)) {
                    let cast = Bindings::of(post.mark).behind(who);
                    wanted.push(Act { action, cast });
                }
            }
        }
        let is_own = |act: &Act| self.pursuits[LIST].posted.contains(act);
        let can_go = |who| (free.is_free)(world, who) && !model.is_player(who);
        wanted.retain(|act| is_own(act) || can_go(act.performer()));
        let relieved = self.pursuits[LIST].posted.iter().filter(|act| !wanted.contains(act));
        self.orders.extend(relieved.map(|&act| Order::Cancel(act)));
        self.orders.extend(wanted.iter().filter(|act| !is_own(act)).map(|&act| Order::Send(act)));
        self.pursuits[LIST].posted = wanted;
    }
}
