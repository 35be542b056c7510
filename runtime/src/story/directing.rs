//! The director's part in a tick.

use super::{
    commit::Witnesses,
    tick::{State, TickContext},
};
use crate::{compiled::Compiled, traces::TracedDecision};
use greenroom_behaviors::Outcome;
use greenroom_narrative::{Director, DirectorView, IsFree, Order, Sandbox};
use greenroom_world::{Act, Event, Fault, ListRange, Thing, World};

pub(super) fn director_view<'a>(compiled: &'a Compiled, world: &'a World) -> DirectorView<'a> {
    DirectorView { model: &compiled.model, spec: &compiled.spec, world }
}

impl super::Story {
    pub fn director_view(&self) -> DirectorView<'_> {
        director_view(self.scenario.compiled(), &self.state.world)
    }

    /// Grows the policy tree by a tick's budget. False if it is whole.
    pub fn prepare_rulings(&mut self) -> bool {
        let Compiled { model, spec, .. } = self.scenario.compiled();
        self.state.director.prepare(&mut Sandbox::new(model, spec, &mut self.state.world))
    }

    /// Puts an act's performer in a place, and has them set out on it at the next tick.
    pub fn audition(&mut self, act: greenroom_world::Act, place: Thing) {
        let mut unseen = crate::Outputs::new();
        let mut play = self.playing(&mut unseen);
        play.teleport(act.performer(), place);
        let (runner, cx) = play.stage();
        runner.send(&cx, act);
        self.state.needs_first_tick = true;
    }

    pub fn director(&self) -> &Director {
        &self.state.director
    }
}

impl TickContext<'_> {
    #[inline]
    pub(super) fn is_directed(&self) -> bool {
        !self.compiled.spec.is_empty()
    }

    /// Gives `work` the director, with a way to tell who is free, and carries out the orders that come of it.
    pub(super) fn with_director<T>(
        &mut self,
        work: impl FnOnce(&mut Director, &mut Sandbox, IsFree) -> T,
    ) -> T {
        let State { director, world, runner, .. } = &mut *self.state;
        let result = work(
            director,
            &mut Sandbox::new(self.model, &self.compiled.spec, world),
            &|world, who| world.in_play(who) && runner.is_free(self.model, who),
        );
        let orders = director.take_orders();
        self.obey(orders);
        result
    }

    /// Lets the director think, if it has cause to. True if it gave any orders.
    pub(super) fn direct(&mut self) -> Result<bool, Fault> {
        if !self.state.director.is_awake() {
            return Ok(false);
        }
        self.with_director(|director, story, is_free| director.think(story, is_free))
    }

    /// Keeps an order that concerns the character whom `why` asks about.
    #[cold]
    fn keep_order(&mut self, order: &Order, next: Option<&Order>) {
        let State { world, runner, .. } = &*self.state;
        let is_subject = |act: &Act| act.performer() == self.out.subject();
        let is_a_posting = |act: &Act| self.compiled.spec.stand_by == Some(act.action);
        // An event's nudge is sent straight after the note of it.
        let nudge = match next {
            Some(Order::Send(act)) if !is_a_posting(act) => Some(*act),
            _ => None,
        };
        let decision = match order.clone() {
            Order::Stage(act) | Order::Host(act) => {
                let characters =
                    world.roster().members(greenroom_world::KindId::CHARACTER).iter().copied();
                TracedDecision::Casting {
                    act,
                    busy: characters.filter(|&it| !runner.is_free(self.model, it)).collect(),
                }
            }
            Order::Ruled { act, standing, instead, why }
                if act.performer() == self.out.subject() =>
            {
                TracedDecision::Ruling { act, standing, instead, why }
            }
            Order::Note(Event::Dawdled { act, recasts })
                if is_subject(&act) || nudge.iter().any(is_subject) =>
            {
                TracedDecision::Dawdling { act, recasts, nudge }
            }
            Order::Intercept { threat, by } if is_subject(&threat) || is_subject(&by) => {
                TracedDecision::Interception { threat, by }
            }
            Order::Send(act) if is_subject(&act) && is_a_posting(&act) => {
                TracedDecision::Posting(act)
            }
            _ => return,
        };
        self.out.keep(world, decision);
    }

    fn obey(&mut self, orders: Vec<Order>) {
        let mut orders = orders.into_iter().peekable();
        while let Some(order) = orders.next() {
            if self.out.subject().is_some() {
                self.keep_order(&order, orders.peek());
            }
            let (runner, mut cx) = self.stage();
            match order {
                Order::Stage(act) => runner.stage_event(&mut cx, act, false),
                Order::Host(act) => runner.stage_event(&mut cx, act, true),
                Order::Close(act) => runner.end_directed(&mut cx, &act, Outcome::Done),
                Order::Cancel(act) => runner.end_directed(&mut cx, &act, Outcome::Cancelled),
                Order::Send(act) => runner.send(&cx, act),
                Order::Planned { events, kept } => {
                    let events = ListRange::add(&mut self.out.journal.acts, events);
                    self.write(Thing::NONE, Event::Planned { events, kept: kept as u32 });
                }
                Order::Ruled { act, standing, instead, why } => {
                    let acts = ListRange::add(
                        &mut self.out.journal.acts,
                        [act].into_iter().chain(instead),
                    );
                    self.write(
                        self.state.world.place_of(act.performer()),
                        Event::Ruled { acts, standing, why: why.map(|(why, _)| why) },
                    );
                }
                Order::Replace { wanted, playing, by } => {
                    runner.withdraw_players(&mut cx, &playing);
                    self.substitute(&wanted, by);
                }
                Order::Intercept { threat, by } => {
                    let acts = ListRange::add(&mut self.out.journal.acts, [threat, by]);
                    self.write(
                        self.state.world.place_of(threat.performer()),
                        Event::Intercepted { acts },
                    );
                    self.propose_for_player(by);
                }
                Order::Miss(goal) => {
                    self.write(Thing::NONE, Event::Missed { goal: goal as u32 });
                    let deadline = self.compiled.spec.goals[goal].deadline.as_ref();
                    if let Some(effect) = deadline.and_then(|it| it.effect.as_ref()) {
                        self.apply(
                            effect,
                            &Default::default(),
                            self.input_luck(),
                            Witnesses::Nobody,
                        );
                    }
                }
                Order::Note(event) => self.write(Thing::NONE, event),
            }
        }
    }
}
