//! What lines and offers read of the world as they are said.

use crate::{
    Answer, Bindings, Eval, Impression, LineId, Model, Offer, Utterance, Value, World, limits,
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

impl Offer {
    /// The answers that can be given now, each with its index.
    pub fn open(&self, truth: &mut Eval, cast: &Bindings) -> Vec<(usize, &Answer)> {
        let is_open = |it: &(usize, &Answer)| it.1.when.iter().all(|when| truth.holds(when, cast));
        self.answers.iter().enumerate().filter(is_open).collect()
    }
}
