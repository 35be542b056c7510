//! How the set differs from the model's as a story plays.

use crate::{Layout, Map, Model, Thing, Way, WayId, limits, mix};
use alloc::sync::Arc;

/// The ways as they stand: those into props follow their props, and any may be given a new length.
#[derive(Clone, Debug, Default)]
pub struct Ways {
    /// The set, once the places inside props have been joined to it.
    pub(crate) seated: Option<Arc<Layout>>,
    /// The ways whose length has been changed.
    pub(crate) altered: Map<WayId, Way>,
}

impl Ways {
    #[inline]
    pub(crate) fn layout<'a>(&'a self, model: &'a Model) -> &'a Layout {
        self.seated.as_deref().unwrap_or(&model.set)
    }

    #[inline]
    pub(crate) fn get<'a>(&'a self, model: &'a Model, id: WayId) -> &'a Way {
        let altered = if self.altered.is_empty() { None } else { self.altered.get(&id) };
        altered.unwrap_or(self.layout(model).way(id))
    }

    /// Gives this length, or the nearest that a way can have, to every way between two places. Walkers feel it from their next leg.
    pub fn set_length(&mut self, model: &Model, [from, to]: [Thing; 2], metres: f64) {
        let metres = metres.clamp(limits::LEAST_METRES, limits::METRES);
        for &id in &model.set.place(from).ways {
            if model.set.way(id).beyond(from) == to && from != to {
                self.altered.insert(id, model.set.with_length(model.set.way(id), metres));
            }
        }
    }

    /// No way is shorter than this share of the straight line between its places.
    pub(crate) fn least_squeeze(&self, model: &Model) -> f64 {
        let set = self.layout(model);
        self.altered.values().map(|way| set.directness(way)).fold(set.least_squeeze, f64::min)
    }

    /// A number that changes when a way's length does, or a place inside a prop is joined to another place, or moved.
    pub fn stamp(&self, model: &Model) -> u64 {
        let lengths = self.altered.iter().map(|(id, way)| mix(id.0.into(), way.length.to_bits()));
        model.set.insides.iter().fold(lengths.fold(0, u64::wrapping_add), |stamp, &inside| {
            let set = self.layout(model);
            let (outside, centre) = (set.outside(inside), set.place(inside).centre);
            [outside.0.into(), centre.x.to_bits(), centre.y.to_bits()].into_iter().fold(stamp, mix)
        })
    }
}
