//! The part of a plan's graph that one character has expanded. A node that two calls share has
//! an instance for each, and a finished node's instances are dropped.

use crate::{NodeId, PlanLibrary};
use alloc::vec::Vec;
use core::{
    num::NonZeroU32,
    ops::{Index, IndexMut},
};
use greenroom_world::{Bindings, Failure, Tick, make_room};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id(NonZeroU32);

impl Id {
    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Instance {
    pub(crate) node: NodeId,
    pub(crate) cast: Bindings,
    pub(crate) parent: Option<Id>,
    /// Children are listed in ascending order of node and cast.
    pub(crate) first_child: Option<Id>,
    pub(crate) next_sibling: Option<Id>,
    /// The outermost instance, this one or above, that is solved by a full search.
    pub(crate) scope: Option<Id>,
    /// How many children, or passes, are finished.
    pub(crate) progress: u32,
    /// A leaf's futility: when it failed, and how.
    pub(crate) failed: Option<(Tick, Failure)>,
    /// The last decision that found no way through it.
    pub(crate) passed_over: u32,
    pub(crate) depth: u16,
    /// Something in it has been played with success, so it is not dropped for a cheaper rival.
    pub(crate) played: bool,
    /// It, or something above it, has a `done`.
    pub(crate) watched: bool,
}

impl Instance {
    /// What tells it from its siblings, and puts them in order.
    #[inline(always)]
    fn key(&self) -> (NodeId, &Bindings) {
        (self.node, &self.cast)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Instances {
    pub(crate) slots: Vec<Instance>,
    /// Dropped subtrees, chained by `next_sibling`. Their children are freed as they are reused.
    pub(crate) free: Option<Id>,
}

impl Instances {
    pub(crate) const ROOT: Id = Id(NonZeroU32::MIN);

    pub(crate) fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.free = None;
    }

    /// The instance of `node` with `cast` under `parent`, which is made if there is none.
    #[inline(never)]
    pub(crate) fn child(
        &mut self,
        library: &PlanLibrary,
        parent: Option<Id>,
        node: NodeId,
        cast: &Bindings,
    ) -> Id {
        let (mut before, mut after) = (None, parent.and_then(|parent| self[parent].first_child));
        while let Some(sibling) = after.filter(|&sibling| self[sibling].key() <= (node, cast)) {
            if self[sibling].key() == (node, cast) {
                return sibling;
            }
            (before, after) = (after, self[sibling].next_sibling);
        }
        let id = self.take_slot();
        let (above, written) = (parent.map(|parent| &self[parent]), library.node(node));
        let plan = library.plan(written.plan);
        let instance = Instance {
            node,
            cast: *cast,
            parent,
            first_child: None,
            next_sibling: after,
            scope: above
                .and_then(|above| above.scope)
                .or((plan.full_search && plan.root == node).then_some(id)),
            progress: 0,
            failed: None,
            passed_over: 0,
            depth: above.map_or(1, |above| above.depth + 1),
            played: false,
            watched: written.done.is_some() || above.is_some_and(|above| above.watched),
        };
        self.fill(id, instance);
        match (before, parent) {
            (Some(before), _) => self[before].next_sibling = Some(id),
            (None, Some(parent)) => self[parent].first_child = Some(id),
            (None, None) => {}
        }
        id
    }

    /// The instance of one of `parent`'s own children, which has the same cast. It is made if there is none.
    #[inline(always)]
    pub(crate) fn heir(&mut self, library: &PlanLibrary, parent: Id, node: NodeId) -> Id {
        if self[parent].first_child.is_some() {
            return self.child(library, Some(parent), node, &{ self[parent].cast });
        }
        let id = self.take_slot();
        let above = &mut self[parent];
        above.first_child = Some(id);
        let instance = Instance {
            node,
            cast: above.cast,
            parent: Some(parent),
            first_child: None,
            next_sibling: None,
            scope: above.scope,
            progress: 0,
            failed: None,
            passed_over: 0,
            depth: above.depth + 1,
            played: false,
            watched: above.watched || library.node(node).done.is_some(),
        };
        self.fill(id, instance);
        id
    }

    #[inline(always)]
    fn fill(&mut self, id: Id, instance: Instance) {
        match self.slots.get_mut(id.index()) {
            Some(slot) => *slot = instance,
            None => self.add(instance),
        }
    }

    #[cold]
    fn add(&mut self, instance: Instance) {
        make_room(&mut self.slots, 4);
        self.slots.push(instance)
    }

    #[inline(always)]
    fn take_slot(&mut self) -> Id {
        let Some(id) = self.free else { return Id::at(self.slots.len()) };
        self.free = self[id].next_sibling;
        self.drop_children(id);
        id
    }

    #[inline(always)]
    pub(crate) fn drop_children(&mut self, parent: Id) {
        let mut next = self[parent].first_child.take();
        while let Some(child) = next {
            next = self[child].next_sibling;
            self[child].next_sibling = self.free.replace(child);
        }
    }

    /// Whether any instance that has not been dropped is `wanted`.
    pub(crate) fn any(&self, wanted: impl Fn(&Instance) -> bool) -> bool {
        fn under(all: &Instances, id: Id, wanted: &impl Fn(&Instance) -> bool) -> bool {
            wanted(&all[id]) || all.siblings(all[id].first_child).any(|it| under(all, it, wanted))
        }
        !self.is_empty() && under(self, Self::ROOT, &wanted)
    }

    /// Drops each instance under `parent` that is `unwanted`, with all that is under that.
    pub(crate) fn drop_where(&mut self, parent: Id, unwanted: &impl Fn(&Instance) -> bool) {
        let (mut before, mut next) = (None::<Id>, self[parent].first_child);
        while let Some(child) = next {
            next = self[child].next_sibling;
            if unwanted(&self[child]) {
                match before {
                    Some(before) => self[before].next_sibling = next,
                    None => self[parent].first_child = next,
                }
                self[child].next_sibling = self.free.replace(child);
            } else {
                self.drop_where(child, unwanted);
                before = Some(child);
            }
        }
    }

    /// How many children or passes of a node are finished, and its first child. One with no instance has none.
    #[inline]
    pub(crate) fn progress(&self, id: Option<Id>) -> (u32, Option<Id>) {
        id.map_or((0, None), |id| (self[id].progress, self[id].first_child))
    }

    /// `id`, then each instance above it.
    #[inline]
    pub(crate) fn path(&self, id: Id) -> impl Iterator<Item = Id> {
        core::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// `first`, then each later child of its parent.
    pub(crate) fn siblings(&self, first: Option<Id>) -> impl Iterator<Item = Id> {
        core::iter::successors(first, |&id| self[id].next_sibling)
    }

    /// Finds the instance of each alternative in turn, given the alternatives in order.
    #[inline(always)]
    pub(crate) fn match_sibling(
        &self,
        next: &mut Option<Id>,
        node: NodeId,
        cast: &Bindings,
    ) -> Option<Id> {
        next.and_then(|_| self.seek_sibling(next, node, cast))
    }

    fn seek_sibling(&self, next: &mut Option<Id>, node: NodeId, cast: &Bindings) -> Option<Id> {
        while let Some(sibling) = next.filter(|&sibling| self[sibling].key() < (node, cast)) {
            *next = self[sibling].next_sibling;
        }
        next.filter(|&sibling| self[sibling].key() == (node, cast))
    }
}

impl Index<Id> for Instances {
    type Output = Instance;
    #[inline]
    fn index(&self, id: Id) -> &Instance {
        &self.slots[id.index()]
    }
}

impl IndexMut<Id> for Instances {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Instance {
        &mut self.slots[id.index()]
    }
}
