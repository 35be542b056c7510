//! The director's part in a tick.

use super::tick::{Play, State};
use greenroom_behaviors::Outcome;
use greenroom_narrative::{Order, Outlook};
use greenroom_script::Compiled;
use greenroom_world::{Event, Fault, Stretch, Thing, World};

pub(super) fn outlook<'a>(compiled: &'a Compiled, world: &'a World) -> Outlook<'a> {
    Outlook { model: &compiled.model, programme: &compiled.programme, world }
}

impl super::Story {
    pub(crate) fn outlook(&self) -> Outlook<'_> {
        outlook(self.scenario.compiled(), &self.state.world)
    }
}

impl Play<'_> {
    #[inline]
    pub(super) fn is_directed(&self) -> bool {
        !self.compiled.programme.is_empty()
    }

    /// Lets the director think, if it has cause to. True if it gave any orders.
    pub(super) fn direct(&mut self) -> Result<bool, Fault> {
        let State { director, world, performers, .. } = &mut *self.state;
        if !director.is_awake() {
            return Ok(false);
        }
        let orders = director.think(outlook(self.compiled, world), &|who| {
            world.in_play(who) && performers.is_free(self.model, who)
        })?;
        let has_ordered = !orders.is_empty();
        self.obey(orders);
        Ok(has_ordered)
    }

    pub(super) fn obey(&mut self, orders: Vec<Order>) {
        for order in orders {
            let (performers, mut cx) = self.stage();
            match order {
                Order::Stage(act) => performers.stage_event(&mut cx, act, false),
                Order::Host(act) => performers.stage_event(&mut cx, act, true),
                Order::Close(act) => performers.end_directed(&mut cx, &act, Outcome::Done),
                Order::Cancel(act) => performers.end_directed(&mut cx, &act, Outcome::Cancelled),
                Order::Send(act) => performers.send(&cx, act),
                Order::Planned { events, kept } => {
                    let events = Stretch::add(&mut self.out.journal.acts, events);
                    self.write(Thing::NONE, Event::Planned { events, kept: kept as u32 });
                }
                Order::Note(event) => self.write(Thing::NONE, event),
            }
        }
    }
}
