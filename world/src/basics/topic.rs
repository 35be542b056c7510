//! A goal, a task, a fact, or a statement about one, as a value that can be copied and compared.

use crate::{Bindings, Thing};
use serde::{Deserialize, Serialize};

/// Something that can be talked about: a head, and then its arguments.
///
/// It is laid flat, so `finished(rob(john, bank))` is four things, and fits in the cast of an act.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Topic(Bindings);

impl Topic {
    /// The topic with this head and these arguments.
    #[inline]
    pub fn new(head: Thing, args: &Bindings) -> Self {
        Self(args.behind(head))
    }

    /// A single thing, where it is listed or mentioned among topics.
    pub fn of(thing: Thing) -> Self {
        Self(Bindings::of(thing))
    }

    /// The thing that says what sort of topic it is, such as `rob` or `finished`.
    #[inline]
    pub fn head(&self) -> Thing {
        self.0.0[0]
    }

    /// Its first argument. For a goal or a task, that is whose it is.
    #[inline]
    pub fn doer(&self) -> Thing {
        self.0.0[1]
    }

    /// Its arguments, as the scope of its head's roles.
    #[inline]
    pub fn args(&self) -> Bindings {
        self.0.after(1)
    }

    /// Its head and its arguments, as they lie in a cast.
    #[inline]
    pub fn flat(&self) -> &Bindings {
        &self.0
    }

    /// This goal or task as someone else's.
    pub fn with_doer(self, doer: Thing) -> Self {
        Self(self.0.with(1, doer))
    }

    /// The statement that a predicate holds of this, or with no predicate, this itself.
    #[inline]
    pub fn under(&self, predicate: Thing) -> Self {
        Self::new(predicate, &self.0)
    }

    /// Whether a thing is its head or one of its arguments.
    #[inline]
    pub fn mentions(&self, thing: Thing) -> bool {
        self.0.0.contains(&thing)
    }
}

impl From<Bindings> for Topic {
    #[inline]
    fn from(flat: Bindings) -> Self {
        Self(flat)
    }
}
