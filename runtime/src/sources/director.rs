//! The director, as a source: what it hears of the story, and the carrying out of its orders.

use super::{
    Listed, Loading, Source, Turn,
    player::{Player, rulings},
};
use crate::{
    Error,
    commit::{Committer, Occurrence, Witnesses},
    compiled::Compiled,
    stored::Fields,
    tick::TickContext,
    traces::TracedDecision,
};
use greenroom_behaviors::{EndedAct, Outcome, Proposal, Report};
use greenroom_narrative::{Director, DirectorView, IsFree, Order, Sandbox};
use greenroom_world::{
    Act, ActKey, Budget, Change, Event, Fault, GoalNews, ListRange, Loader, Phase, Rank, Thing,
    Tick, World,
};

pub(crate) fn director_view<'a>(compiled: &'a Compiled, world: &'a World) -> DirectorView<'a> {
    DirectorView { model: &compiled.model, spec: &compiled.spec, world }
}

/// An act or an event of the director's.
pub(crate) fn directed(act: Act) -> Proposal {
    Director::proposal(act, Rank::Director)
}

impl Source for Director {
    fn turn() -> Turn {
        Turn::Direct
    }

    fn propose(TickContext { cx, sources, .. }: &mut TickContext) -> Result<bool, Fault> {
        let director = &mut sources.director;
        if !cx.is_directed || !(director.is_awake() || director.has_reviews()) {
            return Ok(false);
        }
        consult(director, cx, |director, story, budget, is_free| {
            let has_orders = director.is_awake() && director.think(story, budget, is_free)?;
            Ok(has_orders || director.review(story, budget, is_free))
        })
    }

    fn next_due(&self, compiled: &Compiled, now: Tick) -> Option<Tick> {
        if compiled.spec.is_empty() {
            None
        } else if self.is_weighing() {
            Some(now + 1)
        } else {
            self.next_due(&compiled.spec, now)
        }
    }

    fn has_work(&self, compiled: &Compiled) -> bool {
        !compiled.spec.is_empty() && self.is_awake()
    }

    fn begin_tick(&mut self, compiled: &Compiled, now: Tick) {
        if !compiled.spec.is_empty() {
            self.ring(&compiled.spec, now);
        }
    }

    #[inline(always)]
    fn on_report(&mut self, cx: &mut Committer, report: &Report) {
        match *report {
            Report::Started { act, luck, .. } if cx.model.action(act.action).event.is_some() => {
                self.event_started(director_view(cx.compiled, cx.world()), act, luck)
            }
            Report::Ended(EndedAct {
                act, source: Player::ID, outcome: Outcome::Refused, ..
            }) => {
                self.forget(&act);
                hold_back(self, cx);
            }
            Report::Freed(who) => self.someone_is_free(who),
            _ => {}
        }
    }

    #[inline(always)]
    fn before_effect(&mut self, cx: &mut Committer, occurrence: &Occurrence) {
        let act = occurrence.scene.act();
        if occurrence.phase != Phase::Started && cx.model.action(act.action).event.is_some() {
            cx.promise(self.take_promise(act));
        }
    }

    #[inline]
    fn after_effect(&mut self, cx: &mut Committer, phase: Phase, act: &Act) {
        if cx.is_directed {
            self.hear_act(director_view(cx.compiled, cx.world()), phase, act);
            obey(cx, self.take_orders());
            hold_back(self, cx);
        }
    }

    #[inline(always)]
    fn on_change(&mut self, cx: &Committer, change: Change) {
        if cx.is_directed {
            self.hear(&cx.compiled.spec, change);
        }
    }

    #[inline(always)]
    fn after_changes(&mut self, cx: &Committer, cause: ActKey) {
        if cx.is_directed {
            self.digest(director_view(cx.compiled, cx.world()), cx.runner.acts().act(cause));
        }
    }

    fn forget(&mut self, cx: &mut Committer, things: &[Thing]) {
        if cx.is_directed {
            let is_playing = |act: &_| cx.runner.acts().is_playing(act);
            self.forget_things(director_view(cx.compiled, cx.world()), things, &is_playing);
            hold_back(self, cx);
        }
    }

    fn save(&self, world: &World, compiled: &Compiled, fields: &mut Fields) {
        if !compiled.spec.is_empty() {
            fields.put("director", &self.save(director_view(compiled, world)));
        }
    }

    fn load(&mut self, loader: &mut Loader, story: &Loading) -> Result<(), Error> {
        if let Some(saved) = story.fields.get("director")? {
            let is_playing = |act: &_| story.runner.acts().is_playing(act);
            *self =
                Self::load(loader, director_view(story.compiled, story.world), &saved, &is_playing);
        }
        Ok(())
    }
}

/// Gives `work` the director, with a way to tell who is free, and carries out the orders that come of it.
pub(crate) fn consult<T>(
    director: &mut Director,
    cx: &mut Committer,
    work: impl FnOnce(&mut Director, &mut Sandbox, &mut Budget, IsFree) -> T,
) -> T {
    let (model, (mut sandbox, runner, budget)) = (cx.model, cx.sandbox());
    let result = work(director, &mut sandbox, budget, &|world, who| {
        world.in_play(who) && runner.is_free(model, who)
    });
    drop(sandbox);
    obey(cx, director.take_orders());
    hold_back(director, cx);
    result
}

/// Has the director drop the goals of the pool that are cast with any of these things. False if there is none.
pub(crate) fn drop_goals_of(director: &mut Director, cx: &mut Committer, things: &[Thing]) -> bool {
    let has_dropped = director.drop_goals_of(director_view(cx.compiled, cx.world()), things);
    obey(cx, director.take_orders());
    has_dropped
}

/// Has the runner hold back the acts that the director is still weighing, and no others.
#[inline]
pub(crate) fn hold_back(director: &Director, cx: &mut Committer) {
    let (runner, mut stage) = cx.stage();
    if director.is_weighing() || runner.holds_any_back() {
        runner.hold_back(&mut stage, director.held_back());
    }
}

#[inline(never)]
fn obey(cx: &mut Committer, orders: Vec<Order>) {
    let mut orders = orders.into_iter().peekable();
    while let Some(order) = orders.next() {
        if cx.out.subject().is_some() {
            keep_order(cx, &order, orders.peek());
        }
        let (runner, mut stage) = cx.stage();
        match order {
            Order::Stage(act, _) => runner.stage_event(&mut stage, directed(act), false),
            Order::Host(act, _) => runner.stage_event(&mut stage, directed(act), true),
            Order::Close(act) => runner.end_act(&mut stage, Director::ID, &act, Outcome::Done),
            Order::Cancel(act) => {
                runner.end_act(&mut stage, Director::ID, &act, Outcome::Cancelled)
            }
            Order::Send(act) => cx.propose(directed(act)),
            Order::TakeUp { chosen, .. } => {
                cx.write(Thing::NONE, Event::Pooled(chosen.goal, GoalNews::TakenUp))
            }
            Order::Planned { events, kept, toward } => {
                let events = ListRange::add(&mut cx.out.journal.acts, events);
                cx.write(Thing::NONE, Event::Planned { events, kept: kept as u32, toward });
            }
            Order::Ruled { act, standing, instead, why } => {
                let acts =
                    ListRange::add(&mut cx.out.journal.acts, [act].into_iter().chain(instead));
                cx.write(
                    cx.world().place_of(act.performer()),
                    Event::Ruled { acts, standing, why: why.map(|(why, _)| why) },
                );
            }
            Order::Weighing(act) => {
                cx.write(cx.world().place_of(act.performer()), Event::Weighing(act))
            }
            Order::Perform(act) => rulings::propose(cx, act),
            Order::Replace { wanted, playing, by } => {
                runner.end_act(&mut stage, Player::ID, &playing, Outcome::Withdrawn);
                rulings::substitute(cx, &wanted, by);
            }
            Order::Intercepted { threat, by } => {
                let acts = ListRange::add(&mut cx.out.journal.acts, [threat, by]);
                cx.write(cx.world().place_of(threat.performer()), Event::Intercepted { acts });
            }
            Order::Miss(goal) => {
                cx.write(Thing::NONE, Event::Missed { goal: goal as u32 });
                let deadline = cx.compiled.spec.goals[goal].deadline.as_ref();
                if let Some(effect) = deadline.and_then(|it| it.effect.as_ref()) {
                    cx.apply(effect, &Default::default(), cx.input_luck(), Witnesses::Nobody);
                }
            }
            Order::Note(event) => cx.write(Thing::NONE, event),
        }
    }
}

/// Keeps an order that concerns the character whom `why` asks about.
#[cold]
fn keep_order(cx: &mut Committer, order: &Order, next: Option<&Order>) {
    let (world, runner) = (cx.world(), &*cx.runner);
    let is_subject = |act: &Act| act.performer() == cx.out.subject();
    let is_a_posting = |act: &Act| cx.compiled.spec.stand_by == Some(act.action);
    // An event's nudge is sent straight after the note of it.
    let nudge = match next {
        Some(Order::Send(act)) if !is_a_posting(act) => Some(*act),
        _ => None,
    };
    let decision = match order.clone() {
        Order::TakeUp { chosen, others } => TracedDecision::TakingUp { chosen, others },
        Order::Note(Event::Pooled(goal, news)) => TracedDecision::GoalEnded { goal, news },
        Order::Stage(act, toward) | Order::Host(act, toward) => {
            let characters =
                world.roster().members(greenroom_world::KindId::CHARACTER).iter().copied();
            TracedDecision::Casting {
                act,
                toward,
                busy: characters.filter(|&it| !runner.is_free(cx.model, it)).collect(),
            }
        }
        Order::Ruled { act, standing, instead, why } if act.performer() == cx.out.subject() => {
            TracedDecision::Ruling { act, standing, instead, why }
        }
        Order::Note(Event::Dawdled { act, recasts })
            if is_subject(&act) || nudge.iter().any(is_subject) =>
        {
            TracedDecision::Dawdling { act, recasts, nudge }
        }
        Order::Intercepted { threat, by } if is_subject(&threat) || is_subject(&by) => {
            TracedDecision::Interception { threat, by }
        }
        Order::Weighing(act) if is_subject(&act) => TracedDecision::Weighing(act),
        Order::Send(act) if is_subject(&act) && is_a_posting(&act) => TracedDecision::Posting(act),
        _ => return,
    };
    cx.trace(decision);
}
