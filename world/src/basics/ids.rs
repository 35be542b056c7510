//! Typed indices. Names become these at load.

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            /// The id of the item at this index.
            #[inline]
            pub fn at(index: usize) -> Self {
                Self(index as u32)
            }

            /// The index of its item.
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
    /// An index into the schema's kinds.
    KindId,
    /// A property, trait, mood or relation.
    FieldId,
    /// An index into the model's actions.
    ActionId,
    /// An index into the model's lines.
    LineId,
    /// An index into the set's ways.
    WayId,
}

impl Thing {
    /// No thing: the language's `none`.
    pub const NONE: Self = Self(0);
    /// The thing that has the properties of the story as a whole.
    pub const WORLD: Self = Self(1);
    /// The first place. The rest follow without a gap, so that one's index in the set is a subtraction.
    pub const FIRST_PLACE: Self = Self(2);

    /// Whether it is [`Self::NONE`].
    #[inline]
    pub fn is_none(self) -> bool {
        self == Self::NONE
    }

    /// Whether it is anything but [`Self::NONE`].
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
    /// The kind that every other descends from.
    pub const THING: Self = Self(0);
    /// The kind of [`Thing::WORLD`].
    pub const WORLD: Self = Self(1);
    /// The built-in kind `place`.
    pub const PLACE: Self = Self(2);
    /// The built-in kind `mark`.
    pub const MARK: Self = Self(3);
    /// The built-in kind `door`.
    pub const DOOR: Self = Self(4);
    /// The built-in kind `prop`.
    pub const PROP: Self = Self(5);
    /// The built-in kind `character`.
    pub const CHARACTER: Self = Self(6);
}

impl FieldId {
    /// The place that a thing is in.
    pub const PLACE: Self = Self(0);
    /// The character who holds a prop.
    pub const HOLDER: Self = Self(1);
    /// Whether a door is closed.
    pub const CLOSED: Self = Self(2);

    /// This field in a 64-bit summary of fields. Two fields may share a bit.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}
