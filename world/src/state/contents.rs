//! What is in each place, and what each character carries.

use crate::Thing;
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    within: Thing,
    previous: Thing,
    next: Thing,
    first: Thing,
    count: u32,
}

/// Where a thing lies in the lists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    container: Thing,
    /// None if it comes first.
    previous: Thing,
}

/// Linked lists threaded through one array, so that a move costs the same in any crowd and
/// allocates nothing. Their order is an accident of history and must decide nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contents(Vec<Links>);

impl Contents {
    pub(crate) fn grow(&mut self, things: usize) {
        self.0.resize(things, Links::default());
    }

    #[inline]
    pub(crate) fn of(&self, container: Thing) -> impl Iterator<Item = Thing> {
        let some = |thing: Thing| thing.is_some().then_some(thing);
        core::iter::successors(some(self.first(container)), move |&thing| some(self.next(thing)))
    }

    #[inline]
    pub(crate) fn first(&self, container: Thing) -> Thing {
        self.0[container.index()].first
    }

    #[inline]
    pub(crate) fn next(&self, thing: Thing) -> Thing {
        self.0[thing.index()].next
    }

    #[inline]
    pub(crate) fn count(&self, container: Thing) -> usize {
        self.0[container.index()].count as usize
    }

    #[inline]
    pub(crate) fn container(&self, thing: Thing) -> Thing {
        self.0[thing.index()].within
    }

    pub(crate) fn position(&self, thing: Thing) -> Position {
        Position { container: self.container(thing), previous: self.0[thing.index()].previous }
    }

    /// Moves `thing` into `container`, or out of everything if that is none.
    pub(crate) fn put(&mut self, thing: Thing, container: Thing) {
        self.put_at(thing, Position { container, previous: Thing::NONE });
    }

    #[inline]
    pub(crate) fn put_at(&mut self, thing: Thing, position: Position) {
        let Position { container, previous: after } = position;
        let Links { within, previous, next, .. } = self.0[thing.index()];
        if within.is_some() {
            self.0[within.index()].count -= 1;
            self.0[next.index()].previous = previous;
            if previous.is_some() {
                self.0[previous.index()].next = next;
            } else {
                self.0[within.index()].first = next;
            }
        }
        let mut next = Thing::NONE;
        if container.is_some() {
            self.0[container.index()].count += 1;
            let link = match after {
                Thing::NONE => &mut self.0[container.index()].first,
                after => &mut self.0[after.index()].next,
            };
            next = core::mem::replace(link, thing);
            self.0[next.index()].previous = thing;
        }
        let links = &mut self.0[thing.index()];
        (links.within, links.previous, links.next) = (container, after, next);
    }
}
