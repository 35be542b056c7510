//! The built-in functions that ask about the story.
//!
//! To add one, give it an entry here and an arm in `eval/query.rs`. The parser, the editor, the
//! planners, the watchers and `why` all go by the entry.

use super::description::{AMOUNT, Description, Drift, FLAG, NUMBER, Reads};
use crate::{FieldId, KindId, Type};
use serde::{Deserialize, Serialize};

/// What a [`Query`] takes as one argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Param {
    /// A value of this type.
    Value(Type),
    /// A topic.
    Topic,
    /// A topic in which `_` may stand for any thing.
    Pattern,
}

const CHARACTER: Param = Param::Value(Type::Thing(KindId::CHARACTER));
const THING: Param = Param::Value(Type::Thing(KindId::THING));

/// A flag or a number that depends on where its arguments are.
const fn spatial(value: Description, drift: Drift) -> Description {
    value.reading_field(FieldId::PLACE).reading(Reads::BODIES).drifting(drift)
}

/// Declares [`Query`]. An entry is a line of help, the variant with two parameters at most, how a
/// writer calls it (unless the parser has a rule of its own for that), and its description.
macro_rules! queries {
    ($(#[doc = $about:literal] $name:ident($($param:expr),*) $(as $call:literal)? => $description:expr;)*) => {
        /// A built-in function that asks about the story.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Query {
            $(#[doc = $about] $name,)*
        }

        impl Query {
            /// Every query.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// How a writer calls it, as in `sees(a, b)`. None if the parser has a rule of its own for it.
            pub fn call(self) -> Option<&'static str> {
                match self { $(Self::$name => None$(.or(Some($call)))?,)* }
            }

            /// One line of help, for an editor.
            pub fn about(self) -> &'static str {
                match self { $(Self::$name => $about.trim_start(),)* }
            }

            /// What it takes, in order.
            #[inline]
            pub fn params(self) -> &'static [Param] {
                $(const { assert!(<[Param]>::len(&[$($param),*]) <= 2) };)*
                match self { $(Self::$name => &[$($param),*],)* }
            }

            /// What it gives and reads.
            #[inline]
            pub fn describe(self) -> Description {
                match self { $(Self::$name => const { $description },)* }
            }
        }
    };
}

queries! {
    /// `now`: the seconds of play so far.
    Now() => AMOUNT.reading(Reads::TIME).drifting(Drift::Seconds);
    /// `clock`: the time of day, in seconds from midnight.
    Clock() => AMOUNT.reading(Reads::TIME).drifting(Drift::Clock);
    /// `day`: which day it is, from 1.
    Day() => AMOUNT.reading(Reads::TIME).drifting(Drift::Steps);

    /// Whether a sees b.
    Sees(CHARACTER, THING) as "sees(a, b)" => spatial(FLAG, Drift::Steps).reading(Reads::PERCEPTION);
    /// Whether a hears b.
    Hears(CHARACTER, THING) as "hears(a, b)" => spatial(FLAG, Drift::Steps).reading(Reads::PERCEPTION);
    /// Whether a route with no closed door joins their places.
    Reaches(THING, THING) as "reaches(a, b)" => spatial(FLAG, Drift::Steps);
    /// Metres in a straight line.
    Distance(THING, THING) as "distance(a, b)" => spatial(AMOUNT, Drift::Walking);
    /// What b looks like to a.
    Seems(CHARACTER, THING) => Description::pure(Type::Thing(KindId::THING))
        .reading(Reads::BODIES.union(Reads::PERCEPTION))
        .drifting(Drift::Steps);

    /// Whether a character has heard something. The second argument is from whom, and then the topic.
    Heard(CHARACTER, Param::Pattern) => FLAG.reading(Reads::KNOWLEDGE);
    /// Whether a's belief of it is unknown.
    Unsure(CHARACTER, Param::Topic) as "unsure(a, fact)" => FLAG.reading(Reads::KNOWLEDGE);
    /// Whose goal or task it is.
    Doer(Param::Topic) as "doer(topic)" => Description::pure(Type::Thing(KindId::CHARACTER));
    /// Whether x is one of its arguments.
    Involves(Param::Topic, THING) as "involves(topic, x)" => FLAG;
    /// Whether it fits the pattern.
    Matches(Param::Topic, Param::Pattern) as "matches(topic, pattern)" => FLAG;
    /// How much it is worth telling.
    Interest(Param::Topic) as "interest(topic)" => NUMBER;
    /// Whether it is of something that is over.
    Past(Param::Topic) as "past(statement)" => FLAG;
    /// How far it upholds what a holds dear.
    Approval(CHARACTER, Param::Topic) as "approval(a, topic)" => NUMBER.reading(Reads::VALUES);
    /// In a rule: whether the speaker takes it to be current.
    Stands(Param::Topic) as "stands(topic)" => FLAG.reading(Reads::GOALS);
    /// In a rule: whether a knows of an obstacle to it.
    Hindered(CHARACTER, Param::Topic) as "hindered(a, task)" => FLAG.reading(Reads::GOALS);
    /// In a rule: the importance of a's goal that it is a way to.
    Serves(CHARACTER, Param::Topic) as "serves(a, topic)" => NUMBER.reading(Reads::GOALS);
}

impl Query {
    /// Whether it takes a topic, and so exists only in a scenario that has talk.
    pub fn is_about_topics(self) -> bool {
        self.params().iter().any(|param| !matches!(param, Param::Value(_)))
    }
}

/// A built-in function that asks about the acts that fit a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HistoryQuery {
    /// How many there have been.
    Times,
    /// The seconds since the last.
    Since,
    /// Whether one has started, and not ended.
    Doing,
}

impl HistoryQuery {
    #[inline]
    pub(super) fn describe(self) -> Description {
        match self {
            Self::Times => AMOUNT.drifting(Drift::Steps),
            Self::Since => AMOUNT.reading(Reads::TIME).drifting(Drift::Seconds),
            Self::Doing => FLAG.reading(Reads::PERCEPTION).drifting(Drift::Steps),
        }
        .reading(Reads::HISTORY)
    }
}
