//! Sight and sound from one place to another.

use super::Eval;
use crate::{Bindings, Expr, Fact, Loudness, Thing, Value, Way};
use smallvec::{SmallVec, smallvec};

impl Eval<'_> {
    fn is_shut(&mut self, way: &Way) -> bool {
        way.door.is_some() && self.read(Fact::closed(way.door)).or_unset().flag()
    }

    fn across(&mut self, code: &Expr, way: &Way, from: Thing) -> Value {
        let mut ends = Bindings::of(from);
        ends.0[1] = way.beyond(from);
        self.aside(code, &ends)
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

impl crate::Layout {
    /// A lid or a wardrobe's door stops no sound.
    pub(crate) fn usual_muffling(&self, way: &Way, is_shut: bool) -> f64 {
        let is_inside = self.place(way.places[1]).carrier.is_some();
        if is_inside { 0.0 } else { 1.0 + f64::from(u8::from(is_shut)) }
    }

    /// The places that a sound comes to, each with the steps of loudness that it has to spare there.
    pub(crate) fn earshot(
        &self,
        from: Thing,
        loudness: Loudness,
        mut muffling: impl FnMut(&Way, Thing) -> f64,
    ) -> SmallVec<[(Thing, f64); 8]> {
        let mut reached: SmallVec<[_; 8]> = smallvec![(from, loudness.level() - 1.0)];
        let mut open = reached.clone();
        while let Some((place, spare)) = open.pop() {
            for way in self.exits(place) {
                let next = (way.beyond(place), spare - muffling(way, place).max(0.0));
                if next.1 >= 0.0 && reached.iter().all(|it| it.0 != next.0 || it.1 < next.1) {
                    reached.push(next);
                    open.push(next);
                }
            }
        }
        reached
    }
}
