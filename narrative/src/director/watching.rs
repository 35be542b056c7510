//! What the director makes of events as they start and end, and of changes while they run.

use super::{Director, FailedEvent, LIST, Order, Status, forecast, triggers::triggered};
use crate::{DirectorView, Goal};
use alloc::vec::Vec;
use core::mem;
use greenroom_world::{Act, Bindings, Eval, Event, Fact, FieldId, Phase, Value, Write};

/// A bit for each of an event's first conditions that holds.
pub(super) fn held(truth: &mut Eval, act: &Act) -> u64 {
    let Some(when) = &truth.model.action(act.action).when else { return 0 };
    let conjuncts = (0..u64::BITS).zip(when.conjuncts());
    conjuncts
        .fold(0, |bits, (bit, at)| bits | u64::from(truth.holds_at(when, at, &act.cast)) << bit)
}

/// False of a conversation that would be broken off as soon as it began.
pub(super) fn is_ready(truth: &mut Eval, act: &Act) -> bool {
    let ready = truth.model.action(act.action).conversation().and_then(|it| it.ready.as_ref());
    ready.is_none_or(|ready| truth.holds(ready, &act.cast))
}

/// Whether all that an event is for is so. Where its company ends up counts only if that is all.
fn is_met(view: DirectorView, expected: &[(Fact, Value)]) -> bool {
    let is_aim = |(fact, _): &&(Fact, Value)| fact.field != FieldId::PLACE;
    let has_aims = expected.iter().any(|it| is_aim(&it));
    let mut aims = expected.iter().filter(|it| !has_aims || is_aim(it));
    !expected.is_empty() && aims.all(|&(fact, value)| view.read(fact) == value)
}

impl Director {
    /// Takes in the changes that it has [heard](Self::hear) since this was last called. `cause` is the event that made them all, if one did.
    pub fn digest(&mut self, view: DirectorView, cause: Option<Act>) {
        if !mem::take(&mut self.has_news) {
            return;
        }
        // What an event does is checked when it ends.
        self.pursuits[LIST].is_checked &= cause.is_some();
        self.pursuits[LIST].is_disturbed |= cause.is_none();

        self.policy.uproot();
        self.wake();
        for live in &mut self.pursuits[LIST].plan.live {
            let held = held(&mut view.truth(), &live.act);
            let unmet = forecast::unmet(view, &mut self.cache, Default::default(), &live.act);
            let is_met = is_met(view, &live.footprint.changes);
            let has_lost = live.held & !held != 0 || live.unmet < unmet;
            live.is_stopped |= cause != Some(live.act) && (has_lost || (is_met && !live.is_met));
            (live.held, live.unmet, live.is_met) = (held, unmet, is_met);
        }
    }

    pub(super) fn stop_spoilt_events(&mut self) {
        while let Some(at) = self.pursuits[LIST].plan.live.iter().position(|live| live.is_stopped) {
            let live = self.pursuits[LIST].plan.live.remove(at);
            self.orders.push(Order::Cancel(live.act));
            match self.pursuits[LIST].plan.position(&live.act, Status::Running) {
                Some(step) if live.is_met => drop(self.pursuits[LIST].plan.queue.remove(step)),
                Some(step) => self.pursuits[LIST].plan.queue[step].status = Status::Waiting,
                None => {}
            }
            self.pursuits[LIST].is_checked = false;
        }
    }

    /// Notes that an event has started, and works out its effect from the world as it is now. `luck` is the effect's roll.
    pub fn event_started(&mut self, view: DirectorView, act: Act, luck: u64) {
        let mut truth = view.truth();
        truth.luck = luck;
        let mut writes = truth.written(&act);
        if let Some(field) = view.spec.salience.map(|it| it.field) {
            writes.extend(act.cast.things().map(|it| Write::Add(Fact::property(field, it), 1.0)));
        }
        self.pursuits[LIST].plan.promises.push((act, writes));
    }

    /// Gives up the writes that were worked out for an event when it started, now that it has ended.
    pub fn take_promise(&mut self, act: &Act) -> Vec<Write> {
        let at = self.pursuits[LIST].plan.promises.iter().position(|(own, _)| own == act);
        at.map(|at| self.pursuits[LIST].plan.promises.remove(at).1).unwrap_or_default()
    }

    /// Takes note of any act that has started or ended, once its effect is committed.
    pub fn hear_act(&mut self, view: DirectorView, phase: Phase, act: &Act) {
        self.mediator.hear_act(phase, act);
        self.hear_end(view, phase, act);
        let reaches = |goal: usize| {
            let Some(goal) = view.spec.goals.get(goal) else { return false };
            let holds = |cast| goal.when.iter().all(|when| view.truth().holds(when, &cast));
            goal.bind(phase, act, &Bindings::default()).is_some_and(holds)
        };
        let displaced =
            self.pursuits[LIST].plan.displaced.take_if(|it| it.1 == *act).map(|it| it.0);
        if reaches(self.pursuits[LIST].plan.reached) {
            self.pass_goal(view, false);
            self.wake();
        } else if let Some(goal) =
            displaced.filter(|&it| !self.pursuits[LIST].plan.is_over(it) && reaches(it))
        {
            self.orders.push(Order::Note(Event::Reached { goal: goal as u32 }));
            self.pursuits[LIST].plan.overtaken.push(goal);
            (
                self.pursuits[LIST].planning,
                self.pursuits[LIST].is_checked,
                self.pursuits[LIST].is_disturbed,
            ) = (None, false, true);
            self.abandon(false);
            self.wake();
        }
    }

    fn hear_end(&mut self, view: DirectorView, phase: Phase, act: &Act) {
        if phase == Phase::Cancelled {
            self.pursuits[LIST].posted.retain(|posted| posted != act);
            let action = view.model.action(act.action);
            // One that it has stopped itself is no longer live.
            if action.conversation().is_some() || self.pursuits[LIST].plan.live(act).is_some() {
                // Its trigger can fire again, to take it up or to start it over.
                self.fired.remove(&action.bare(act));
            }
        }
        let live = self.pursuits[LIST].plan.live.iter().position(|live| live.act == *act);
        let Some(live) = live.filter(|_| phase != Phase::Started) else { return };
        let footprint = self.pursuits[LIST].plan.live.remove(live).footprint;
        self.pursuits[LIST].is_checked = false;
        self.wake();
        let Some(step) = self.pursuits[LIST].plan.position(act, Status::Running) else { return };
        let has_let_down = || {
            let mut aims =
                footprint.changes.iter().filter(|(fact, _)| fact.field != FieldId::PLACE);
            aims.any(|&(fact, value)| view.read(fact) != value)
        };
        if phase == Phase::Failed || (phase == Phase::Done && has_let_down()) {
            self.avoid(view, LIST, *act, true);
        }
        match phase {
            Phase::Done => {
                self.pursuits[LIST].plan.queue.remove(step);
                self.pursuits[LIST].plan.remember(view, footprint);
            }
            _ => self.pursuits[LIST].plan.queue[step].status = Status::Waiting,
        }
    }

    /// Gives up the orders that it has made since this was last called.
    pub fn take_orders(&mut self) -> Vec<Order> {
        mem::take(&mut self.orders)
    }

    /// Has the next plan do without an event if it can.
    pub(super) fn avoid(&mut self, view: DirectorView, at: usize, act: Act, has_failed: bool) {
        let (act, pursuit) = (view.model.action(act.action).bare(&act), &mut self.pursuits[at]);
        let retry = view.spec.event_spec(act.action).map_or(1, |event| event.retry.max(1));
        pursuit.plan.failures.retain(|failure| failure.act != act);
        let until = view.world.now.saturating_add(retry);
        pursuit.plan.failures.push(FailedEvent { act, until, has_failed });
        pursuit.wants_another = true;
    }

    /// Sleeps on all that could let something start, stop or be reached.
    pub(super) fn watch(&mut self, view: DirectorView) {
        // Someone coming free is no news to an event that is waiting for something else.
        let could_start = |act: &Act| view.allows(act) && is_ready(&mut view.truth(), act);
        let waiting = self.pursuits[LIST]
            .plan
            .queue
            .iter()
            .filter(|step| step.is_waiting())
            .map(|step| &step.act);
        let has_posts = !view.spec.posts.is_empty();
        self.has_waiting = waiting.clone().any(|act| has_posts || could_start(act));
        self.watcher.unsettle();
        self.watcher.look(view.model, view.world, |truth| {
            let goal = view.spec.goals.get(self.pursuits[LIST].plan.reached);
            goal.and_then(|goal| goal.deadline.as_ref()).inspect(|it| _ = truth.is_past(it.at));
            goal.and_then(Goal::state).inspect(|when| _ = truth.holds(when, &Bindings::default()));
            let live = self.pursuits[LIST].plan.live.iter().map(|live| &live.act);
            waiting.chain(live).for_each(|act| _ = (held(truth, act), is_ready(truth, act)));
            // If there were too many, firing them has said so.
            for act in triggered(view, truth).unwrap_or_default() {
                held(truth, &act);
                is_ready(truth, &act);
                let event = view.spec.event_spec(act.action);
                let is_admitted = event.is_some_and(|it| it.admits(truth, &act.cast));
                self.has_waiting |= is_admitted && !self.fired.contains(&act) && could_start(&act);
            }
        });
        if self.pursuits[LIST].wants_another
            && self.pursuits[LIST].planning.is_none()
            && self.pursuits[LIST].rests_until <= view.world.now
        {
            self.wake();
        }
    }
}
