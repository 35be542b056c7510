//! Places inside props. Each is joined to wherever its prop is, so a story that has any keeps a set of its own.

use crate::{Body, Change, Layout, Model, Spot, Thing, World};
use alloc::{sync::Arc, vec::Vec};

impl World {
    /// The set as it stands.
    #[inline]
    pub fn layout<'a>(&'a self, model: &'a Model) -> &'a Layout {
        self.ways.layout(model)
    }

    /// A handle on the set as it stands, if that is not the model's. The world can be changed while it is held.
    #[inline]
    pub fn own_layout(&self) -> Option<Arc<Layout>> {
        self.ways.seated.clone()
    }

    /// The place that a place opens on to, if it is inside a prop. One that is inside itself opens on to nothing.
    fn outside_of(&self, model: &Model, inside: Thing) -> Thing {
        let out = |place: &Thing| {
            Some(self.place_of(model.set.place(*place).carrier)).filter(|it| it.is_some())
        };
        let mut outward = core::iter::successors(out(&inside), out).take(model.set.insides.len());
        if outward.any(|place| place == inside) {
            Thing::NONE
        } else {
            out(&inside).unwrap_or_default()
        }
    }

    /// Brings along the places inside a thing that has moved.
    #[inline]
    pub fn carry_insides(&mut self, model: &Model, thing: Thing) {
        if self.insides_of(model, thing).next().is_some() {
            self.reseat(model, true);
        }
    }

    /// Joins each such place to where its prop now is. If `carries`, what is in it is moved along too.
    pub(crate) fn reseat(&mut self, model: &Model, carries: bool) {
        let (mut set, mut pending) = (model.set.clone(), model.set.insides.clone());
        // The outer of two comes first.
        while let Some(at) =
            pending.iter().position(|&it| !pending.contains(&self.outside_of(model, it)))
        {
            let inside = pending.remove(at);
            let (prop, outside) = (model.set.place(inside).carrier, self.outside_of(model, inside));
            let before = self.layout(model).place(inside).centre;
            let centre = match outside {
                _ if outside.is_none() => set.place(inside).centre,
                // Where it would be in someone's arms changes at every tick.
                _ if self.holder_of(prop).is_some() => set.spot(self.def(prop), outside),
                _ => self.position(prop),
            };
            set.seat(inside, outside, centre);
            for thing in self.contents(inside).chain([inside]).collect::<Vec<_>>() {
                let body = self.bodies.own[thing.index()];
                let is_movable = self.def(thing).family.can_move();
                let shifted = |spot: Spot| Spot { point: spot.point + (centre - before), ..spot };
                if centre != before && (carries || !is_movable) {
                    let (from, to) = (shifted(body.from), shifted(body.to));
                    self.set_body(thing, Body { from, to, ..body });
                }
            }
        }
        set.survey();
        let before = self.ways.stamp(model);
        self.ways.seated = Some(Arc::new(set));
        if self.ways.stamp(model) != before {
            self.changes.push(Change::Layout);
        }
    }

    /// The places inside a prop, or inside the props that a character holds.
    pub fn insides_of(&self, model: &Model, thing: Thing) -> impl Iterator<Item = Thing> {
        model.set.insides.iter().copied().filter(move |&inside| {
            let prop = model.set.place(inside).carrier;
            prop == thing || self.holder_of(prop) == thing
        })
    }
}
