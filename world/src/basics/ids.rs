//! Typed indices. Names become these at load.

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn at(index: usize) -> Self {
                Self(index as u32)
            }

            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices! {
    /// Anything with a name: a place, mark, door, prop or character, or the world.
    Thing,
    KindId,
    /// A property, trait, mood or relation.
    FieldId,
    ActionId,
    LineId,
    WayId,
}

impl Thing {
    pub const NONE: Self = Self(0);
    pub const WORLD: Self = Self(1);
    /// Places come next, without a gap, so that one's index in the set is a subtraction.
    pub const FIRST_PLACE: Self = Self(2);

    #[inline]
    pub fn is_none(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn is_some(self) -> bool {
        self != Self::NONE
    }
}

/// Whose version of the facts is meant: the truth, or one character's beliefs.
///
/// Beliefs, suppositions and memories are keyed by this, and not by the character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Viewpoint(Thing);

impl Viewpoint {
    /// The facts as they are.
    pub const TRUTH: Self = Self(Thing::NONE);

    /// The facts as `who` believes them. [`Thing::NONE`] gives the truth.
    #[inline]
    pub fn of(who: Thing) -> Self {
        Self(who)
    }

    /// Whether this is the truth, and nobody's beliefs.
    #[inline]
    pub fn is_truth(self) -> bool {
        self == Self::TRUTH
    }

    /// The character who holds it, or [`Thing::NONE`] for the truth.
    #[inline]
    pub fn believer(self) -> Thing {
        self.0
    }

    /// Its row in a table that has one for each viewpoint.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.index()
    }
}

impl KindId {
    pub const THING: Self = Self(0);
    pub const WORLD: Self = Self(1);
    pub const PLACE: Self = Self(2);
    pub const MARK: Self = Self(3);
    pub const DOOR: Self = Self(4);
    pub const PROP: Self = Self(5);
    pub const CHARACTER: Self = Self(6);
}

impl FieldId {
    pub const PLACE: Self = Self(0);
    pub const HOLDER: Self = Self(1);
    pub const CLOSED: Self = Self(2);

    /// This field in a 64-bit summary of fields. Two fields may share a bit.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}
