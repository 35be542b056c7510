//! What lines and offers read of the world as they are said.

use crate::{
    Answer, Bindings, Eval, Impression, LineId, Model, Offer, Thing, Utterance, Value, World,
    limits,
};
use alloc::vec::Vec;

impl World {
    /// A saying of a line here and now.
    #[inline]
    pub fn utterance(&self, model: &Model, line: LineId, cast: Bindings, nth: u32) -> Utterance {
        let mut values = [Value::UNSET; limits::LINE_VALUES];
        for (number, expr) in values.iter_mut().zip(&model.line(line).values) {
            *number = Eval::truth(model, self).value(expr, &cast);
        }
        let speaker =
            model.line(line).by.filter(|_| !model.guises.is_empty()).map(|by| by.of(&cast));
        let mistake = speaker.and_then(|who| {
            let things = cast.things().take_while(|&it| model.topics.head(it).is_none());
            let at_hand = things.filter(|&it| self.place_of(it) == self.place_of(who));
            let mut taken =
                at_hand.map(|it| [it, self.perception(model).seems(who, it, Impression::Sight)]);
            taken.find(|[real, taken]| real != taken)
        });
        Utterance { line, cast, nth, values, mistake: mistake.unwrap_or_default() }
    }

    /// Whether a line's `when` holds, in truth.
    #[inline]
    pub fn may_say(&self, model: &Model, line: LineId, cast: &Bindings) -> bool {
        model.line(line).when.iter().all(|when| Eval::truth(model, self).holds(when, cast))
    }
}

/// One of the ways to answer an [`Offer`], as the world stands.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// The index of the answer.
    pub index: usize,
    /// The offer's scope, with anything that the answer picks.
    pub scope: Bindings,
    /// Whether it can be given.
    pub is_open: bool,
}

impl Answer {
    /// The scope with each thing in play that it could pick, or if it picks nothing, the scope alone.
    pub fn scopes(&self, world: &World, scope: &Bindings) -> impl Iterator<Item = Bindings> {
        let things =
            self.pick.map_or(&[Thing::WORLD][..], |(_, kind)| world.roster().members(kind));
        things.iter().filter(|&&it| world.in_play(it)).map(|&it| self.with(scope, it))
    }
}

impl Offer {
    /// The answers that can be given now, once for each thing that they could pick, and those that are only shown.
    pub fn openings(&self, truth: &mut Eval, scope: &Bindings) -> Vec<Opening> {
        let (world, mut found) = (truth.world, Vec::new());
        for (index, answer @ Answer { when, pick, .. }) in self.answers.iter().enumerate() {
            for scope in answer.scopes(world, scope) {
                let is_open = when.iter().all(|when| truth.holds(when, &scope));
                let is_listed = is_open || (self.shows_closed && pick.is_none());
                found.extend(is_listed.then_some(Opening { index, scope, is_open }));
            }
        }
        found
    }
}
