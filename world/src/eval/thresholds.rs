//! Sight and sound from one place to another.

use super::Eval;
use crate::{Bindings, Expr, Fact, Loudness, Thing, Value, Way};

impl Eval<'_> {
    /// Whether a way has a door that is taken to be closed.
    #[inline]
    pub(crate) fn is_shut(&mut self, way: &Way) -> bool {
        way.door.is_some() && self.read(Fact::closed(way.door)).or_unset().flag()
    }

    fn across(&mut self, expr: &Expr, way: &Way, from: Thing) -> Value {
        self.aside(expr, &Bindings::of(from).with(1, way.beyond(from)))
    }

    /// Whether someone in `from` sees through a way.
    pub(crate) fn is_clear(&mut self, way: &Way, from: Thing) -> bool {
        match &way.sight {
            Some(sight) => self.across(sight, way, from).flag(),
            None => way.see_through && !self.is_shut(way),
        }
    }

    /// Whether a sound that is made in `from` is heard in `to`.
    pub(crate) fn carries(&mut self, from: Thing, to: Thing, loudness: Loudness) -> bool {
        let set = self.world.layout(self.model);
        if loudness == Loudness::Whisper || from == to {
            return loudness != Loudness::Whisper;
        } else if set.place(from).within_reach.binary_search(&to).is_err() {
            return false;
        }
        let muffling = |way: &Way, from| match &way.muffles {
            Some(muffles) => self.across(muffles, way, from).number(),
            None => set.usual_muffling(way, self.is_shut(way)),
        };
        set.earshot(from, loudness, muffling).iter().any(|(place, _)| *place == to)
    }
}
