//! The steps that belong to the player: waiting for them, and what is done when they do not come.

use super::{Availability, Director, IsFree, Order, Status, Step};
use crate::{DirectorView, parts::awaited};
use greenroom_world::{Act, Event};

impl Director {
    /// The event that this act of the player's would begin, if the plan has one that could begin now.
    pub fn step_for(&mut self, view: DirectorView, act: &Act, is_free: IsFree) -> Option<Act> {
        let is_own = |step: &Step| step.is_waiting() && awaited(view, &step.act) == Some(*act);
        let mut plans = self.pursuits.iter().map(|it| &it.plan).enumerate();
        let (at, index) = plans
            .find_map(|(at, it)| Some((at, it.queue[..it.horizon()].iter().position(is_own)?)))?;
        let plan = &self.pursuits[at].plan;
        let (event, steps) = (plan.queue[index].act, 0..plan.horizon());
        let is_ready = Availability::new(is_free).can_start(view, &event)
            && self.forecast(view, at, steps).may_hurry(index, true);
        is_ready.then_some(event)
    }

    /// Begins an event that [`Self::step_for`] gave.
    pub fn begin_step(&mut self, view: DirectorView, event: Act, is_free: IsFree) {
        let Some((at, mut step)) = self.take_off(event) else { return };
        step.act = self.stage(view, at, event, &mut Availability::new(is_free));
        step.status = Status::Running;
        let plan = &mut self.pursuits[at].plan;
        plan.queue.insert(plan.running(), step);
        self.wake();
    }

    /// Counts as done an event that [`Self::step_for`] gave, whose act the game has played already.
    pub fn count_step(&mut self, view: DirectorView, event: Act) {
        let Some((at, _)) = self.take_off(event) else { return };
        let pursuit = &mut self.pursuits[at];
        let footprint = super::forecast::expect(
            view,
            pursuit.events_for(view, &mut self.cache, &event),
            &event,
        );
        pursuit.plan.remember(view, footprint);
        pursuit.is_checked = false;
        self.wake();
    }

    /// Takes a step that is waiting off its queue, and gives it with the index of its pursuit.
    fn take_off(&mut self, event: Act) -> Option<(usize, Step)> {
        let mut pursuits = self.pursuits.iter().enumerate();
        let (at, index) =
            pursuits.find_map(|(at, it)| Some((at, it.plan.position(&event, Status::Waiting)?)))?;
        let pursuit = &mut self.pursuits[at];
        pursuit.patience = None;
        pursuit.is_checked &= pursuit.check.take().is_none();
        pursuit.events.forget();
        Some((at, pursuit.plan.queue.remove(index)))
    }

    /// Whether an attempt must wait, as it could not be ruled on without knowing which of two would end first. It waits for an event
    /// that its player began, and for an act that a failure mode may yet replace: their own, or another's if both change what a plan reads.
    pub fn must_wait(&self, view: DirectorView, act: &Act) -> bool {
        let bears = |it: &Act| view.model.action(it.action).writes() & view.spec.survey.reads != 0;
        let is_own = |other: &Act| other.performer() == act.performer();
        let clashes = |other: Act| is_own(&other) || (bears(act) && bears(&other));
        let queues = self.pursuits.iter().map(|it| &it.plan.queue);
        let running = queues.flat_map(|it| it.iter().filter(|step| step.is_running()));
        let mut under_way = self
            .mediator
            .attempts
            .iter()
            .map(|it| it.wanted)
            .chain(running.filter_map(|step| awaited(view, &step.act)));
        under_way.any(clashes)
            || self.mediator.lookout.as_ref().is_some_and(|it| !is_own(&it.attempt))
    }

    /// Nothing else is happening, and this event wants only the player's `act`.
    pub(super) fn wait_for_player(&mut self, view: DirectorView, at: usize, event: Act, act: Act) {
        let now = view.world.now;
        let later = now.saturating_add(view.spec.mediation.patience.max(1));
        let (due, has_nudged) = *self.pursuits[at].patience.get_or_insert((later, false));
        if now < due {
            return;
        }
        self.pursuits[at].patience = Some((later, !has_nudged));
        self.orders.push(Order::Note(Event::Dawdled { act, recasts: has_nudged }));
        if !has_nudged {
            let nudge = view.spec.event_spec(event.action).and_then(|it| it.nudge.as_ref());
            let nudge = nudge.and_then(|it| view.truth().act(it, &event.cast));
            self.orders.extend(nudge.map(Order::Send));
        } else if core::mem::replace(&mut self.pursuits[at].plan.shuns_player, true) {
            self.pursuits[at].wants_another = true;
        } else {
            self.avoid(view, at, event, false);
        }
    }
}
