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
