//! What the director makes of events as they start and end, and of changes while they run.

use super::{Director, FailedEvent, Order, Status};
use crate::DirectorView;
use alloc::vec::Vec;
use greenroom_world::{Act, Bindings, Eval, Event, Fact, FieldId, Phase, Value, Write};

/// A bit for each of an event's first conditions that holds.
pub(super) fn held(truth: &mut Eval, act: &Act) -> u64 {
    let Some(when) = &truth.model.action(act.action).when else { return 0 };
    when.conjuncts()
        .into_iter()
        .take(u64::BITS as usize)
        .enumerate()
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
    !expected.is_empty()
        && expected
            .iter()
            .filter(|it| !has_aims || is_aim(it))
            .all(|&(fact, value)| view.world.truth(view.model, fact) == value)
}

impl Director {
    /// Takes in the changes that it has [heard](Self::hear) since this was last called. `cause` is the event that made them all, if one did.
    pub fn digest(&mut self, view: DirectorView, cause: Option<Act>) {
        if !core::mem::take(&mut self.has_news) {
            return;
        }
        // What an event does is checked when it ends.
        self.is_checked &= cause.is_some();
        self.is_disturbed |= cause.is_none();
        self.mediator.unsettle();
        self.policy.uproot();
        self.wake();
        for live in &mut self.plan.live {
            let (held, is_met) = (
                held(&mut Eval::truth(view.model, view.world), &live.act),
                is_met(view, &live.footprint.changes),
            );
            let (lost, was_met) = (
                core::mem::replace(&mut live.held, held) & !held,
                core::mem::replace(&mut live.is_met, is_met),
            );
            let unmet = super::forecast::unmet(view, &mut self.cache, &live.act);
            let has_lost = core::mem::replace(&mut live.unmet, unmet) < unmet || lost != 0;
            live.is_stopped |= cause != Some(live.act) && (has_lost || (is_met && !was_met));
        }
    }

    pub(super) fn stop_spoilt_events(&mut self) {
        for live in self.plan.live.extract_if(.., |live| live.is_stopped) {
            self.orders.push(Order::Cancel(live.act));
            let step = self
                .plan
                .queue
                .iter()
                .position(|step| step.act == live.act && step.status == Status::Running);
            match step {
                Some(step) if live.is_met => drop(self.plan.queue.remove(step)),
                Some(step) => self.plan.queue[step].status = Status::Waiting,
                None => {}
            }
            self.is_checked = false;
        }
    }

    /// Notes that an event has started, and works out its effect from the world as it is now. `luck` is the effect's roll.
    pub fn event_started(&mut self, view: DirectorView, act: Act, luck: u64) {
        let mut truth = Eval::truth(view.model, view.world);
        truth.luck = luck;
        let mut writes = truth.written(&act);
        if let Some((field, _)) = view.spec.salience {
            writes.extend(act.cast.things().map(|it| Write::Add(Fact::property(field, it), 1.0)));
        }
        self.plan.promises.push((act, writes));
    }

    /// Gives up the writes that were worked out for an event when it started, now that it has ended.
    pub fn take_promise(&mut self, act: &Act) -> Vec<Write> {
        self.plan
            .promises
            .iter()
            .position(|(own, _)| own == act)
            .map(|at| self.plan.promises.remove(at).1)
            .unwrap_or_default()
    }

    /// Takes note of any act that has started or ended, once its effect is committed.
    pub fn hear_act(&mut self, view: DirectorView, phase: Phase, act: &Act) {
        self.mediator.hear_act(phase, act);
        self.hear_end(view, phase, act);
        let reaches = |goal: usize| {
            view.spec.goals.get(goal).is_some_and(|goal| {
                let cast =
                    goal.event.as_ref().and_then(|it| it.bind(phase, act, &Bindings::default()));
                let mut truth = Eval::truth(view.model, view.world);
                cast.is_some_and(|cast| goal.when.iter().all(|when| truth.holds(when, &cast)))
            })
        };
        let displaced = self.plan.displaced.take_if(|it| it.1 == *act).map(|it| it.0);
        if reaches(self.plan.reached) {
            self.pass_goal(view, false);
            self.wake();
        } else if let Some(goal) = displaced.filter(|&it| !self.plan.is_over(it) && reaches(it)) {
            self.orders.push(Order::Note(Event::Reached { goal: goal as u32 }));
            self.plan.overtaken.push(goal);
            (self.planning, self.is_checked, self.is_disturbed) = (None, false, true);
            self.abandon(false);
            self.wake();
        }
    }

    fn hear_end(&mut self, view: DirectorView, phase: Phase, act: &Act) {
        if phase == Phase::Cancelled {
            self.posted.retain(|posted| posted != act);
            let action = view.model.action(act.action);
            // One that it has stopped itself is no longer live.
            if action.conversation().is_some() || self.plan.live.iter().any(|it| it.act == *act) {
                // Its trigger can fire again, to take it up or to start it over.
                self.fired.remove(&action.bare(act));
            }
        }
        let Some(live) = self
            .plan
            .live
            .iter()
            .position(|live| live.act == *act)
            .filter(|_| phase != Phase::Started)
        else {
            return;
        };
        let live = self.plan.live.remove(live);
        self.is_checked = false;
        self.wake();
        let Some(step) = self
            .plan
            .queue
            .iter()
            .position(|step| step.act == *act && step.status == Status::Running)
        else {
            return;
        };
        let has_let_down = |&(fact, value): &(Fact, Value)| {
            fact.field != FieldId::PLACE && view.world.truth(view.model, fact) != value
        };
        if phase == Phase::Failed
            || (phase == Phase::Done && live.footprint.changes.iter().any(has_let_down))
        {
            self.avoid(view, *act, true);
        }
        match phase {
            Phase::Done => {
                self.plan.queue.remove(step);
                self.plan.remember(view, live.footprint);
            }
            _ => self.plan.queue[step].status = Status::Waiting,
        }
    }

    /// Gives up the orders that it has made since this was last called.
    pub fn take_orders(&mut self) -> Vec<Order> {
        core::mem::take(&mut self.orders)
    }

    /// Has the next plan do without an event if it can.
    pub(super) fn avoid(&mut self, view: DirectorView, act: Act, has_failed: bool) {
        let act = view.model.action(act.action).bare(&act);
        let retry = view.spec.event_spec(act.action).map_or(1, |event| event.retry.max(1));
        self.plan.failures.retain(|failure| failure.act != act);
        self.plan.failures.push(FailedEvent {
            act,
            until: view.world.now.saturating_add(retry),
            has_failed,
        });
        self.wants_another = true;
    }

    /// Sleeps on all that could let something start, stop or be reached.
    pub(super) fn watch(&mut self, view: DirectorView) {
        let Self {
            watcher,
            plan: super::DirectorPlan { queue, live, reached, .. },
            fired,
            has_waiting,
            ..
        } = self;
        // Someone coming free is no news to an event that is waiting for something else.
        let could_start = |act: &Act| {
            super::dispatch::is_allowed(view, act)
                && is_ready(&mut Eval::truth(view.model, view.world), act)
        };
        let has_posts = !view.spec.posts.is_empty();
        *has_waiting = queue
            .iter()
            .any(|step| step.status == Status::Waiting && (has_posts || could_start(&step.act)));
        watcher.unsettle();
        watcher.look(view.model, view.world, |truth| {
            let goal = view.spec.goals.get(*reached);
            goal.and_then(|goal| goal.deadline.as_ref()).inspect(|it| _ = truth.is_past(it.at));
            let goal = goal.filter(|goal| goal.event.is_none());
            goal.and_then(|goal| goal.when.as_ref())
                .into_iter()
                .for_each(|when| _ = truth.holds(when, &Bindings::default()));
            let waiting =
                queue.iter().filter(|step| step.status == Status::Waiting).map(|step| &step.act);
            waiting
                .chain(live.iter().map(|live| &live.act))
                .for_each(|act| _ = (held(truth, act), is_ready(truth, act)));
            // If there were too many, firing them has said so.
            for act in super::triggers::triggered(view, truth).unwrap_or_default() {
                held(truth, &act);
                is_ready(truth, &act);
                let is_admitted = view
                    .spec
                    .event_spec(act.action)
                    .is_some_and(|it| it.admits_by(truth, &act.cast));
                *has_waiting |= is_admitted && !fired.contains(&act) && could_start(&act);
            }
        });
        if self.wants_another && self.planning.is_none() && self.rests_until <= view.world.now {
            self.wake();
        }
    }
}
