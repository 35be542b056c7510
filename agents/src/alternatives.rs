//! The alternatives of an OR node, with each pick spread out.

use crate::{NodeId, PlanLibrary, context::DecisionContext};
use greenroom_world::{Bindings, Fillings, Thing, World};

/// Yields them in ascending order of node and cast.
pub(crate) struct Alternatives<'a> {
    library: &'a PlanLibrary,
    world: &'a World,
    children: &'a [NodeId],
    scope: &'a Bindings,
    /// The fillings of the first child's picks, once they have been begun on.
    picks: Option<Fillings<&'a [Thing]>>,
}

impl<'a> Alternatives<'a> {
    #[inline]
    pub(crate) fn new<'w: 'a>(
        context: &DecisionContext<'w>,
        children: &'a [NodeId],
        scope: &'a Bindings,
    ) -> Self {
        Self { library: context.library, world: context.world, children, scope, picks: None }
    }

    fn next_filling(&mut self, child: NodeId) -> Option<Bindings> {
        let world = self.world;
        let picks = self.picks.get_or_insert_with(|| {
            let picks = self.library.node(child).picks.iter();
            let roles = picks.map(|&(slot, kind)| (slot.into(), world.roster().members(kind)));
            Fillings::new(*self.scope, roles)
        });
        picks.next_where(|thing| world.in_play(thing))
    }
}

impl Iterator for Alternatives<'_> {
    type Item = (NodeId, Bindings);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (&child, rest) = self.children.split_first()?;
            if self.library.node(child).picks.is_empty() {
                self.children = rest;
                return Some((child, *self.scope));
            }
            match self.next_filling(child) {
                Some(cast) => return Some((child, cast)),
                None => (self.children, self.picks) = (rest, None),
            }
        }
    }
}
