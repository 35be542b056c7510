//! The alternatives of an OR node, with each pick spread out.

use crate::{NodeId, PlanLibrary};
use greenroom_world::{Bindings, World};

/// Yields them in ascending order of node and cast.
pub(crate) struct Alternatives<'a> {
    library: &'a PlanLibrary,
    world: &'a World,
    children: &'a [NodeId],
    scope: &'a Bindings,
    /// The next filling of the first child's picks, as one number in mixed radix.
    filling: u64,
}

impl<'a> Alternatives<'a> {
    #[inline]
    pub(crate) fn new(
        library: &'a PlanLibrary,
        world: &'a World,
        children: &'a [NodeId],
        scope: &'a Bindings,
    ) -> Self {
        Self { library, world, children, scope, filling: 0 }
    }

    fn next_filling(&mut self, child: NodeId) -> Option<Bindings> {
        let (picks, world) = (&self.library.node(child).picks, self.world);
        loop {
            let (mut cast, mut rest, mut in_play) = (*self.scope, self.filling, true);
            self.filling += 1;
            for &(slot, kind) in picks.iter().rev() {
                let members = world.roster().members(kind);
                let thing = members[rest.checked_rem(members.len() as u64)? as usize];
                rest /= members.len() as u64;
                in_play &= world.in_play(thing);
                cast.0[usize::from(slot)] = thing;
            }
            if rest > 0 {
                return None;
            } else if in_play {
                return Some(cast);
            }
        }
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
                None => (self.children, self.filling) = (rest, 0),
            }
        }
    }
}
