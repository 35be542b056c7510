//! Starts each event of a queue as soon as it can start.

use super::{
    Director, IsFree, Live, Order, Status, Step,
    allowance::Allowance,
    checking::playing_work,
    forecast,
    plan::DirectorPlan,
    watching::{held, is_ready},
};
use crate::{DirectorView, casting::salience, parts::awaited};
use core::cmp::Reverse;
use greenroom_world::{Act, Fault, HashSet, Sense, Thing, Tick, limits};
use ordered_float::OrderedFloat;

/// Who can still be taken for an event, as the director gives one round of orders.
pub(super) struct Availability<'a> {
    pub(super) is_free: IsFree<'a>,
    /// Those whom it has taken in this round, of which the runtime has yet to hear.
    pub(super) taken: HashSet<Thing>,
}

impl<'a> Availability<'a> {
    pub(super) fn new(is_free: IsFree<'a>) -> Self {
        Self { is_free, taken: HashSet::default() }
    }

    pub(super) fn has(&self, view: DirectorView, who: Thing) -> bool {
        (self.is_free)(view.world, who) && !self.taken.contains(&who)
    }

    /// Whether an event's company can be taken, and its conditions hold.
    pub(super) fn can_start(&self, view: DirectorView, act: &Act) -> bool {
        view.company(act).iter().all(|&who| self.has(view, who))
            && view.world.inert_actor(view.model, act).is_none()
            && view.allows(act)
            && is_ready(&mut view.truth(), act)
    }
}

/// The events that have been staged without the clock moving.
#[derive(Clone, Default)]
pub(super) struct Staged {
    tick: Tick,
    acts: HashSet<Act>,
    /// How often one of them has been staged again, and the last that was.
    repeats: u32,
    last: Act,
}

impl Staged {
    fn note(&mut self, now: Tick, act: Act) {
        if self.tick != now {
            *self = Self { tick: now, ..Self::default() };
        }
        if !self.acts.insert(act) {
            (self.repeats, self.last) = (self.repeats + 1, act);
        }
    }

    /// Whether so many have come again that they may never stop.
    pub(super) fn goes_round(&self, now: Tick) -> bool {
        self.tick == now && self.repeats > 8
    }

    pub(super) fn check(&self, now: Tick) -> Result<(), Fault> {
        let is_endless = self.tick == now && self.repeats > limits::STEPS_IN_A_TICK;
        if is_endless { Err(Fault::EventLoop(self.last)) } else { Ok(()) }
    }
}

/// The work of beginning an event, the stage's part included.
pub(super) fn staging_work(view: DirectorView, act: &Act) -> u64 {
    let action = view.model.action(act.action);
    let optional = action.roles[action.required()..].iter().map(|role| (role.kind, 30));
    let groups = action.event.iter().flat_map(|it| &it.groups).map(|group| (group.kind, 300));
    let each = optional
        .chain(groups)
        .map(|(kind, work)| view.world.roster().members(kind).len() as u64 * work);
    1_500 + 20 * playing_work(view) + each.sum::<u64>()
}

impl DirectorPlan {
    /// The waiting steps within the horizon that share no character or prop with a step before them.
    pub(super) fn next_steps<'a>(
        &'a self,
        view: DirectorView<'a>,
    ) -> impl Iterator<Item = &'a Step> {
        let (steps, mut taken) = (&self.queue[..self.horizon()], HashSet::default());
        let count = steps.iter().rposition(Step::is_waiting).map_or(0, |last| last + 1);
        steps[..count].iter().filter(move |step| {
            let things = forecast::things_of(view, step);
            let is_next = step.is_waiting() && things.iter().all(|thing| !taken.contains(thing));
            taken.extend(things);
            is_next
        })
    }
}

impl Director {
    pub(super) fn dispatch(
        &mut self,
        view: DirectorView,
        at: usize,
        free: &mut Availability,
        allowance: &mut Allowance,
    ) {
        // Each step that starts brings another within the horizon.
        loop {
            let pursuit = &self.pursuits[at];
            let is_cut = pursuit.plan.horizon() < pursuit.plan.queue.len();
            let is_paused = pursuit.sleep.is_behind || pursuit.check.is_some();
            if is_paused || !self.start_what_can(view, at, free, allowance) || !is_cut {
                return;
            }
        }
    }

    /// True if it has started any.
    fn start_what_can(
        &mut self,
        view: DirectorView,
        at: usize,
        free: &mut Availability,
        allowance: &mut Allowance,
    ) -> bool {
        // A forecast is dear, and mostly there is plainly nothing to start.
        let plan = &self.pursuits[at].plan;
        let first = plan.queue.first().filter(|step| step.is_waiting()).map(|step| step.act);
        if first.is_none() && !plan.next_steps(view).any(|step| free.can_start(view, &step.act)) {
            return false;
        }
        let mut forecast = self.forecast(view, at, 0..plan.horizon());
        let pursuit = &mut self.pursuits[at];
        if let Some(first) =
            first.filter(|it| !forecast.may_start(0) && pursuit.plan.failure_of(it).is_none())
        {
            // It has nothing to wait for, so the scenario has changed under it.
            if pursuit.plan.is_long() && !pursuit.is_checked {
                pursuit.wants_another = true;
            } else {
                self.avoid(view, at, first, false);
            }
        }
        let (mut next, mut wanted, mut has_started) = (0, None, false);
        while let Some(index) = (next..forecast.entries.len()).find(|&it| forecast.may_start(it)) {
            let plan = &self.pursuits[at].plan;
            let step @ Step { act, whole, .. } = plan.queue[index];
            let failure = plan.failure_of(&act).copied();
            next = index + 1;
            if failure.is_some_and(|failure| failure.has_failed) {
                continue;
            } else if let Some(own) = awaited(view, &act).filter(|_| view.allows(&act)) {
                wanted = wanted.or(Some((act, own)));
                continue;
            } else if !free.can_start(view, &act) {
                // With nothing before it, only what the planner could not judge is holding it up.
                if index == 0 && failure.is_none() && !view.allows(&act) {
                    self.avoid(view, at, act, false);
                }
                continue;
            } else if self.must_yield(view, at, &step) {
                self.pursuits[at].sleep.is_yielding = true;
                continue;
            } else if !allowance.can_keep_up() {
                self.pursuits[at].sleep.is_behind = true;
                return has_started;
            }
            allowance.keep_up(staging_work(view, &act) + 20 * forecast.entries.len() as u64);
            has_started = true;
            let plan = &mut self.pursuits[at].plan;
            if let Some(parts) = forecast::parts_of(view, &act).filter(|_| whole.is_none()) {
                self.orders.push(Order::Host(act, plan.objective.pooled()));
                plan.queue.remove(index);
                let running = plan.running();
                plan.queue.splice(running..running, parts);
                let horizon = plan.horizon();
                self.pursuits[at].events.forget();
                (forecast, next) = (self.forecast(view, at, 0..horizon), 0);
            } else {
                forecast.start(index);
                plan.queue.iter_mut().zip(&forecast.entries).for_each(|(step, it)| *step = it.step);
                let started = plan.running() - 1;
                let cast = self.stage(view, at, act, free);
                let pursuit = &mut self.pursuits[at];
                (pursuit.plan.queue[started].act, forecast.entries[started].step.act) =
                    (cast, cast);
                pursuit.patience = None;
            }
        }
        let is_quiet = || !self.pursuits[at].plan.queue.iter().any(Step::is_running);
        if let Some((event, act)) = wanted.filter(|_| is_quiet()) {
            self.wait_for_player(view, at, event, act);
        }
        has_started
    }

    /// An event with its optional roles filled, each by the nearest who fits, is free, and is in no plan.
    fn filled(&self, view: DirectorView, mut act: Act, free: &Availability) -> Act {
        let (action, world) = (view.model.action(act.action), view.world);
        if action.required() == action.roles.len() {
            return act;
        }
        let plans = || self.pursuits.iter().map(|it| &it.plan);
        let casts = plans().flat_map(|it| &it.queue).map(|step| step.act.cast);
        let casts = casts.chain(plans().map(|it| it.objective.cast()));
        let wanted = HashSet::from_iter(casts.flat_map(|cast| cast.0));
        for (slot, role) in action.roles.iter().enumerate().skip(action.required()) {
            let with = |thing: Thing| Act { cast: act.cast.with(slot, thing), ..act };
            let is_wanted = |thing: &Thing| act.cast.0.contains(thing) || wanted.contains(thing);
            let members = world.roster().members(role.kind).iter().copied();
            let apart = |thing: Thing| {
                let distance = view.truth().sense(Sense::Distance, world.lead_of(&act), thing);
                (Reverse(OrderedFloat(salience(view, thing))), distance)
            };
            let mut nearest = None;
            for thing in members.filter(|it| world.in_play(*it) && !is_wanted(it)) {
                let rank = apart(thing);
                if nearest.is_none_or(|(least, _)| rank < least)
                    && view.admits(&with(thing))
                    && free.can_start(view, &with(thing))
                {
                    nearest = Some((rank, thing));
                }
            }
            let Some((_, nearest)) = nearest else { break };
            act = with(nearest);
        }
        act
    }

    /// Fills an event's optional roles, and begins it as one of the pursuit at `at`.
    pub(super) fn stage(
        &mut self,
        view: DirectorView,
        at: usize,
        bare: Act,
        free: &mut Availability,
    ) -> Act {
        let (act, now) = (self.filled(view, bare, free), view.world.now);
        self.triggers.note_fired(view.spec, bare);
        free.taken.extend(view.company(&act));
        let pursuit = &mut self.pursuits[at];
        if act != bare {
            pursuit.events.forget();
        }
        let events = pursuit.events_for(view, &mut self.cache, &act);
        let (footprint, unmet) =
            (forecast::expect(view, events, &act), forecast::unmet(view, events, &act));
        let held = held(&mut view.truth(), &act);
        pursuit.plan.live.push(Live {
            act,
            footprint,
            held,
            unmet,
            is_met: false,
            is_stopped: false,
        });
        self.staged.note(now, act);
        self.policy.uproot();
        self.orders.push(Order::Stage(act, pursuit.plan.objective.pooled()));
        act
    }

    pub(super) fn close_compounds(&mut self, at: usize) {
        let pursuit = &mut self.pursuits[at];
        loop {
            let begun = &pursuit.plan.queue[..pursuit.plan.horizon()];
            let has_parts = |act: Act| {
                begun.iter().any(|step| step.whole == Some(act) && step.status != Status::Hosting)
            };
            let is_over = |step: &Step| step.status == Status::Hosting && !has_parts(step.act);
            let Some(index) = begun.iter().position(is_over) else { return };
            self.orders.push(Order::Close(pursuit.plan.queue.remove(index).act));
            pursuit.is_checked = false;
        }
    }
}
