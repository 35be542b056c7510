//! Acts that go to the wrong person or thing, because it seems to be the right one.

use crate::{
    ActRunner, Context, Report,
    runner::{Running, Step},
};
use greenroom_world::{
    Act, ActKey, Channels, Event, Family, Model, Operand, Rank, Thing, World, first_mistake,
};

impl Running {
    /// Whether its performer goes by appearances, and has not settled on anything yet.
    pub(crate) fn is_gullible(&self, model: &Model) -> bool {
        !model.guises.is_empty() && self.rank < Rank::Director && !self.is_mistaken
    }

    /// Its walks go to where the target really is.
    pub(crate) fn is_briefed(&self) -> bool {
        self.rank == Rank::Director || self.is_mistaken
    }
}

/// The act with a double for its target, and for each prop that the performer thinks they are holding.
fn as_it_turns_out(model: &Model, world: &World, act: &Act) -> Act {
    let (action, who, mut cast) = (model.action(act.action), act.performer(), act.cast);
    for ((slot, wanted), role) in (0..).zip(act.cast.things()).zip(&action.roles).skip(1) {
        let is_target = action.at == Some(Operand::Role(slot));
        let will_do = |&double: &Thing| {
            (is_target || world.holder_of(double) == who)
                && model.schema.is_a(world.def(double).kind, role.kind)
        };
        let is_sought = is_target || world.def(wanted).family == Family::Prop;
        let double = is_sought.then(|| world.double_of(model, who, wanted)).flatten();
        cast.0[usize::from(slot)] = double.filter(will_do).unwrap_or(wanted);
    }
    Act { cast, ..*act }
}

impl ActRunner {
    /// Recasts an act if its performer has come upon a double. True if so.
    pub(crate) fn mistake(&mut self, cx: &mut Context, key: ActKey) -> bool {
        let running = &self.acts[key];
        if !running.is_gullible(cx.model) {
            return false;
        }
        let (meant, rank, who) = (running.act, running.rank, running.act.performer());
        let act = as_it_turns_out(cx.model, cx.world, &meant);
        let Some(things) = first_mistake(&act.cast, &meant.cast) else { return false };
        self.halt(cx, key);
        let running = &mut self.acts[key];
        let target = |act: &Act| cx.model.target_of(act);
        (running.act, running.is_mistaken) = (act, target(&act) != target(&meant));
        cx.journal.write(
            cx.world.now,
            cx.world.place_of(who),
            Event::Mistook { who, things, by_name: false },
        );
        self.reports.push_back(Report::Strayed { meant, rank });
        true
    }

    /// Has someone who is on their way to a thing look at what is now before them.
    pub fn look_again(&mut self, cx: &mut Context, who: Thing) {
        let is_on_the_way = |key: &ActKey| {
            self.acts.get(*key).is_some_and(|it| {
                it.step == Step::Approaching && !it.has_partners && it.act.performer() == who
            })
        };
        let key = self.claims.holds(who, Channels::LEGS).map(|hold| hold.act).find(is_on_the_way);
        if let Some(key) = key.filter(|&key| self.mistake(cx, key)) {
            self.enter(cx, key, Step::Approaching);
        }
    }
}
