//! What the director makes of events as they start and end, and of changes while they run.

use super::{Director, EventFootprint, FailedEvent, LIST, Order, Pursuit, Status, forecast};
use crate::{DirectorView, Goal};
use alloc::vec::Vec;
use core::mem;
use greenroom_world::{Act, Change, Eval, Event, Fact, FieldId, Phase, Thing, Value, Write};

/// A bit for each of an event's first conditions that holds.
pub(super) fn held(truth: &mut Eval, act: &Act) -> u64 {
    let Some(when) = &truth.model.action(act.action).when else { return 0 };
    let conjuncts = (0..u64::BITS).zip(when.conjuncts());
    conjuncts
        .fold(0, |bits, (bit, at)| bits | u64::from(truth.holds_at(when, at, &act.cast)) << bit)
}

/// False of a conversation that would be broken off as soon as it began, and of an event that a player has walked out of.
pub(super) fn is_ready(truth: &mut Eval, act: &Act) -> bool {
    let ready = truth.model.action(act.action).conversation().and_then(|it| it.ready.as_ref());
    ready.is_none_or(|ready| truth.holds(ready, &act.cast)) && !truth.awaits_a_player(act)
}

/// Whether all that an event is for is so. Where its company ends up counts only if that is all.
fn is_met(view: DirectorView, expected: &[(Fact, Value)]) -> bool {
    let is_aim = |(fact, _): &&(Fact, Value)| fact.field != FieldId::PLACE;
    let has_aims = expected.iter().any(|it| is_aim(&it));
    let mut aims = expected.iter().filter(|it| !has_aims || is_aim(it));
    !expected.is_empty() && aims.all(|&(fact, value)| view.read(fact) == value)
}

/// Whether a fact is only the place of a prop that is being carried, which no plan rests on apart from its holder's.
fn is_carried(view: DirectorView, fact: Fact) -> bool {
    fact.field == FieldId::PLACE && view.world.holder_of(fact.of).is_some()
}

fn has_come_about(view: DirectorView, footprint: &EventFootprint) -> bool {
    footprint.outcome().all(|&(fact, value)| view.read(fact) == value || is_carried(view, fact))
}

/// Whether an event that is under way may have lost a condition by a change, or have had its effect brought about.
fn could_stop(view: DirectorView, act: &Act, change: Change) -> bool {
    let (spec, fleeting) = (view.spec, view.spec.joins.conditions[act.action.index()]);
    match change {
        Change::Fact(fact) => {
            spec.survey.bears_on_a_plan(change)
                && (fleeting.is_so() || spec.reaches.of_event(act, fact))
        }
        _ if change.is_sweeping() => true,
        _ => {
            let subject = change.subject();
            fleeting.heeds(change)
                && (subject == Thing::WORLD || spec.reaches.could_involve(act, subject))
        }
    }
}

impl Pursuit {
    /// Takes in a change that bears on plans. `foreseen` is what the events that have just ended were expected to change.
    fn digest(&mut self, view: DirectorView, change: Change, source: Source, foreseen: &[Fact]) {
        let fact = if let Change::Fact(fact) = change { Some(fact) } else { None };
        let is_long = self.plan.is_long();
        let is_foreseen = fact.is_some_and(|own| {
            let fact =
                if is_carried(view, own) { Fact::place(view.world.holder_of(own.of)) } else { own };
            let mut expected = self.plan.live.iter().flat_map(|it| it.footprint.outcome());
            foreseen.contains(&fact) || expected.any(|it| it.0 == fact)
        });
        if !is_foreseen || fact.is_some_and(|it| view.spec.survey.fixed.contains(&it.field)) {
            self.events.doubt();
        }
        if !is_foreseen && fact.is_some_and(|fact| !self.rests_on(view.spec, fact)) {
            return;
        }
        if self.sleep.is_held_back {
            self.wake();
        }
        // Where there is much to check, what goes as it was foreseen is taken on trust.
        if is_foreseen && is_long {
            return;
        }
        match source {
            Source::Own if !is_long => self.is_stirred = true,
            Source::Own => self.doubt(),
            Source::Outside => {
                self.is_disturbed = true;
                self.doubt();
            }
        }
    }
}

/// Where a change comes from, for one pursuit.
#[derive(Clone, Copy)]
enum Source {
    /// One of its events that is under way, whose doings are checked when it ends.
    Own,
    Outside,
}

impl Director {
    /// Takes in the changes that it has [heard](Self::hear) since this was last called. `cause` is the event that made them all, if one did.
    #[inline]
    pub fn digest(&mut self, view: DirectorView, cause: Option<Act>) {
        if !(self.heard.is_empty() && self.heard_of_minds.is_empty()) {
            let (mut heard, mut of_minds) =
                (mem::take(&mut self.heard), mem::take(&mut self.heard_of_minds));
            of_minds.sort_unstable_by_key(|it| it.subject());
            self.digest_changes(view, [&heard, &of_minds], cause);
            heard.clear();
            of_minds.clear();
            (self.heard, self.heard_of_minds) = (heard, of_minds);
        }
        self.foreseen.clear();
    }

    /// The changes `of_minds` are in the order of whose they are.
    fn digest_changes(
        &mut self,
        view: DirectorView,
        [changes, of_minds]: [&[Change]; 2],
        cause: Option<Act>,
    ) {
        let news = || changes.iter().copied().filter(|&it| view.spec.survey.bears_on_a_plan(it));
        let has_news = news().next().is_some();
        self.index.follow(view, changes);
        self.is_awake |= self.triggers.hear(view, changes)
            | self.triggers.hear(view, of_minds)
            | self.rota.hear(view.spec, changes)
            | has_news;
        if has_news {
            self.policy.uproot();
        }
        let owner = cause.filter(|_| has_news).map(|act| self.owner_of(&act));
        for (at, pursuit) in self.pursuits.iter_mut().enumerate() {
            changes.iter().for_each(|&change| pursuit.sleep.watcher.hear(change));
            pursuit.sleep.watcher.hear_of_minds(of_minds);
            if pursuit.is_running(view.spec) {
                let source = if owner == Some(at) { Source::Own } else { Source::Outside };
                news().for_each(|change| pursuit.digest(view, change, source, &self.foreseen));
            }
            for index in 0..pursuit.plan.live.len() {
                let act = pursuit.plan.live[index].act;
                let fleeting = view.spec.joins.conditions[act.action.index()];
                let heeded = of_minds.iter().take_while(|&&it| fleeting.heeds(it));
                if !(has_news || fleeting.is_so())
                    || !changes.iter().chain(heeded).any(|&it| could_stop(view, &act, it))
                {
                    continue;
                }
                let unmet = match view.model.action(act.action).when {
                    Some(_) => 0,
                    None => {
                        forecast::unmet(view, pursuit.events_for(view, &mut self.cache, &act), &act)
                    }
                };
                let (live, held) = (&mut pursuit.plan.live[index], held(&mut view.truth(), &act));
                let is_met = is_met(view, &live.footprint.changes);
                let has_lost = live.held & !held != 0 || live.unmet < unmet;
                live.is_stopped |= cause != Some(act) && (has_lost || (is_met && !live.is_met));
                (live.held, live.unmet, live.is_met) = (held, unmet, is_met);
                if live.is_stopped {
                    pursuit.wake();
                }
            }
            self.is_awake |= pursuit.is_awake();
        }
    }

    /// The index of the pursuit that an event is under way for.
    fn owner_of(&self, act: &Act) -> usize {
        let has_it = |it: &Pursuit| {
            it.plan.live(act).is_some() || it.plan.position(act, Status::Hosting).is_some()
        };
        self.pursuits.iter().skip(1).position(has_it).map_or(LIST, |nth| nth + 1)
    }

    pub(super) fn stop_spoilt_events(&mut self, at: usize) {
        let Pursuit { plan, is_checked, check, .. } = &mut self.pursuits[at];
        while let Some(index) = plan.live.iter().position(|live| live.is_stopped) {
            let live = plan.live.remove(index);
            self.orders.push(Order::Cancel(live.act));
            match plan.position(&live.act, Status::Running) {
                Some(step) if live.is_met => drop(plan.queue.remove(step)),
                Some(step) => plan.queue[step].status = Status::Waiting,
                None => {}
            }
            (*is_checked, *check) = (false, None);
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
        let at = self.owner_of(&act);
        self.pursuits[at].plan.promises.push((act, writes));
    }

    /// The values that events which are under way are to give to facts.
    pub fn promised_values(&self) -> impl Iterator<Item = greenroom_world::Value> {
        let promises = self.pursuits.iter().flat_map(|it| &it.plan.promises);
        promises.flat_map(|(_, writes)| writes).filter_map(|write| match *write {
            Write::Set(_, value) => Some(value),
            Write::Believe(_, _, cell) => Some(cell.value),
            Write::Add(..) | Write::Length(..) | Write::Tell(_) => None,
        })
    }

    /// Gives up the writes that were worked out for an event when it started, now that it has ended.
    pub fn take_promise(&mut self, act: &Act) -> Vec<Write> {
        let take = |Pursuit { plan, .. }: &mut Pursuit| {
            let at = plan.promises.iter().position(|(own, _)| own == act)?;
            Some(plan.promises.remove(at).1)
        };
        self.pursuits.iter_mut().find_map(take).unwrap_or_default()
    }

    /// Takes note of any act that has started or ended, once its effect is committed.
    pub fn hear_act(&mut self, view: DirectorView, phase: Phase, act: &Act) {
        self.mediator.hear_act(phase, act);
        if phase == Phase::Cancelled && view.spec.stand_by == Some(act.action) {
            self.pursuits.iter_mut().for_each(|it| it.posted.retain(|posted| posted != act));
        }
        if phase == Phase::Started || view.model.action(act.action).event.is_none() {
            return;
        }
        self.hear_end(view, phase, act);
        let reaches = |pursuit: &Pursuit, goal: usize| {
            let objective = pursuit.plan.objective;
            let Some(goal) = objective.goals(view.spec).get(goal) else { return false };
            let holds = |cast| goal.when.iter().all(|when| view.truth().holds(when, &cast));
            goal.bind(phase, act, &objective.cast()).is_some_and(holds)
        };
        let list = &mut self.pursuits[LIST];
        let displaced = list.plan.displaced.take_if(|it| it.1 == *act).map(|it| it.0);
        let displaced = displaced.filter(|&it| !list.plan.is_over(it) && reaches(list, it));
        if let Some(goal) = displaced.filter(|_| !reaches(list, list.plan.reached)) {
            self.orders.push(Order::Note(Event::Reached { goal: goal as u32 }));
            list.plan.overtaken.push(goal);
            (list.planning, list.is_disturbed, self.is_awake) = (None, true, true);
            list.abandon(false, &mut self.orders);
            list.doubt();
        }
        for at in 0..self.pursuits.len() {
            if reaches(&self.pursuits[at], self.pursuits[at].plan.reached) {
                self.pass_goal(view, at, false);
            }
        }
        self.retire(view.spec);
    }

    fn hear_end(&mut self, view: DirectorView, phase: Phase, act: &Act) {
        let (at, action) = (self.owner_of(act), view.model.action(act.action));
        let pursuit = &mut self.pursuits[at];
        // One that it has stopped itself is no longer live.
        let live = pursuit.plan.live.iter().position(|live| live.act == *act);
        // Its trigger can fire again, to take it up or to start it over.
        let may_refire =
            phase == Phase::Cancelled && (action.conversation().is_some() || live.is_some());
        self.is_awake |= self.triggers.hear_end(view.spec, action.bare(act), may_refire);
        let Some(live) = live else { return };
        let footprint = pursuit.plan.live.remove(live).footprint;
        let step = pursuit.plan.position(act, Status::Running);
        let is_trusted =
            pursuit.plan.is_long() && phase == Phase::Done && has_come_about(view, &footprint);
        self.is_awake = true;
        if pursuit.is_stirred || (step.is_some() && !is_trusted) {
            pursuit.doubt();
        }
        let Some(step) = step else { return };
        pursuit.wake();
        self.foreseen.extend(footprint.outcome().map(|(fact, _)| *fact));
        let mut aims = footprint.changes.iter().filter(|(fact, _)| fact.field != FieldId::PLACE);
        let has_let_down =
            phase == Phase::Done && aims.any(|&(fact, value)| view.read(fact) != value);
        if phase == Phase::Done {
            pursuit.plan.queue.remove(step);
            pursuit.plan.remember(view, footprint);
        } else {
            (pursuit.plan.queue[step].status, pursuit.check) = (Status::Waiting, None);
        }
        if phase == Phase::Failed || has_let_down {
            self.avoid(view, at, *act, true);
        }
    }

    /// Gives up the orders that it has made since this was last called.
    pub fn take_orders(&mut self) -> Vec<Order> {
        mem::take(&mut self.orders)
    }

    /// Has a pursuit's next plan do without an event if it can.
    pub(super) fn avoid(&mut self, view: DirectorView, at: usize, act: Act, has_failed: bool) {
        let (act, pursuit) = (view.model.action(act.action).bare(&act), &mut self.pursuits[at]);
        let retry = view.spec.event_spec(act.action).map_or(1, |event| event.retry.max(1));
        pursuit.plan.failures.retain(|failure| failure.act != act);
        let until = view.world.now.saturating_add(retry);
        pursuit.plan.failures.push(FailedEvent { act, until, has_failed });
        pursuit.wants_another = true;
    }
}

impl Pursuit {
    /// Sleeps on all that could let one of its steps start, or its goal be reached.
    pub(super) fn watch(&mut self, view: DirectorView) {
        let Self { plan, sleep, .. } = self;
        let has_groups = |act: &Act| {
            view.model.action(act.action).event.as_ref().is_some_and(|it| !it.groups.is_empty())
        };
        let steps = &plan.queue[..plan.horizon()];
        sleep.is_held_back |= steps.first().is_some_and(|step| step.is_waiting())
            || (steps.iter().any(|step| step.is_waiting())
                && steps.iter().any(|step| has_groups(&step.act)));
        sleep.watcher.unsettle();
        sleep.watcher.look_closely(view.model, view.world, |truth| {
            let goal = plan.goal(view.spec);
            goal.and_then(|goal| goal.deadline.as_ref()).inspect(|it| _ = truth.is_past(it.at));
            goal.and_then(Goal::state)
                .inspect(|when| _ = truth.holds(when, &plan.objective.cast()));
            for act in plan.next_steps(view).map(|step| &step.act) {
                // Someone coming free is no news to an event that is waiting for something else.
                if view.conditions(act.action).all(|it| truth.holds(it, &act.cast))
                    && is_ready(truth, act)
                {
                    sleep.is_held_back = true;
                    sleep.awaited.extend(view.company(act));
                }
            }
        });
        let can_ask = self.planning.is_none() && self.rests_until <= view.world.now;
        if self.wants_another && can_ask && !self.sleep.is_behind {
            self.wake();
        }
    }
}
