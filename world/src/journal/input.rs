//! The inputs that a story takes from outside, and its replies to them.

use crate::{CueId, Datum};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// One input to a story, from the player or the game. It takes effect at the next tick.
///
/// Recordings and saves store it, so things go by name. Each variant but `Connect` and `AtOnce` is also a
/// message of the stage protocol, and its comments go into the JSON Schema and the clients. Give a
/// new variant named fields: they are its fields on the wire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum InputMessage {
    /// The player tries an act, such as `take(player, diary)`. A `ruling` comes in the next tick.
    Attempt(Attempt),
    /// Drops a player's attempts that are waiting their turn, and any act that they are on their way to.
    Withdraw {
        /// The player's character, if not the first.
        who: Option<String>,
    },
    /// An act took place in the game. It is not judged or cued, but has its effect and is perceived.
    Happened(String),
    /// The game changed a fact or a way, as in `door.closed = true` or `length(hall, yard) = 40`.
    Set(String),
    /// A new character or prop enters.
    Spawn {
        /// Its name.
        name: String,
        /// The thing whose declaration it copies.
        like: String,
        /// The place that it enters.
        place: String,
        /// What it is called, if not as `like` is. This is plain text, in every language.
        label: Option<String>,
        /// `he`, `she`, `they`, `it`, or others that someone in the scenario has.
        pronouns: Option<String>,
        /// Where in that place it stands.
        at: Option<[f64; 3]>,
        /// Values of its own, as in `gold = 99; armed = true`.
        set: Option<String>,
    },
    /// Changes what a thing is called. Its name stays the same.
    Relabel {
        /// The thing.
        who: String,
        /// Plain text, in every language. Without this, its label stays as it was.
        label: Option<String>,
        /// As for `spawn`. Without this, they stay as they were.
        pronouns: Option<String>,
    },
    /// A character or prop leaves play.
    Remove(Removal),
    /// The game takes a character. Their act is cancelled, and whoever wants them waits.
    Hold(String),
    /// The game gives back a character that it was holding.
    Release(String),
    /// A new engine is listening, with so many seconds of patience. With `None`, no engine is.
    #[cfg_attr(feature = "schema", schemars(skip))]
    Connect(Option<f64>),
    /// The inputs before this take effect at once, at the end of the tick that was last played.
    #[cfg_attr(feature = "schema", schemars(skip))]
    AtOnce(()),
    /// Replaces abilities. The built-in stage finishes any cue that the engine no longer can.
    Can {
        /// One character. Without it, everyone who has no abilities of their own.
        who: Option<String>,
        /// What the engine performs and reports on, as in `hello`.
        can: Vec<String>,
    },
    /// A cue has ended.
    Done {
        /// The cue's id.
        cue: CueId,
        /// Values for the output ports of a Groot2 leaf.
        #[serde(default, deserialize_with = "read_outputs")]
        #[cfg_attr(feature = "schema", schemars(with = "BTreeMap<String, Output>"))]
        #[cfg_attr(feature = "schema", schemars(extend("default" = {})))]
        outputs: Vec<(String, Datum)>,
    },
    /// A cue could not be performed.
    Failed {
        /// The cue's id.
        cue: CueId,
        /// The reason, for the journal.
        #[serde(default)]
        why: String,
        /// It may be possible later, so it is tried again after a pause. A walk always is.
        #[serde(default)]
        retry: bool,
    },
    /// A cue has passed one of its signals.
    Signal {
        /// The cue's id.
        cue: CueId,
        /// The signal's name.
        name: String,
    },
    /// Where a character or a loose prop really is. Give `at`, `place` or both.
    #[cfg_attr(feature = "schema", schemars(extend("anyOf" = [{"required": ["at"]}, {"required": ["place"]}])))]
    // The bridge has converted the vectors to the scenario's axes.
    Pose {
        /// The character or prop.
        who: String,
        /// Its position.
        at: Option<[f64; 3]>,
        /// The way that it faces, as a level unit vector.
        facing: Option<[f64; 3]>,
        /// Its place. Without it, the place that holds the point, or else the one that it was in.
        place: Option<String>,
    },
    /// Whether a character who has `senses` now sees, or hears, a thing.
    Sense {
        /// The character.
        who: String,
        /// The thing.
        what: String,
        /// Whether they see it. Without this, that stays as it was.
        sees: Option<bool>,
        /// Whether they hear it. Without this, that stays as it was.
        hears: Option<bool>,
    },
}

impl InputMessage {
    /// Whether an engine is only telling of its own performance, and asks for no change.
    pub fn is_report(&self) -> bool {
        match self {
            Self::Can { .. } | Self::Pose { .. } | Self::Sense { .. } => true,
            Self::Done { .. } | Self::Failed { .. } | Self::Signal { .. } => true,
            Self::Attempt(_) | Self::Happened(_) | Self::Set(_) | Self::Connect(_) => false,
            Self::Withdraw { .. } | Self::Relabel { .. } | Self::AtOnce(()) => false,
            Self::Spawn { .. } | Self::Remove(_) | Self::Hold(_) | Self::Release(_) => false,
        }
    }

    /// Whether a question that follows it should find it done.
    pub fn changes_facts(&self) -> bool {
        matches!(
            self,
            Self::Set(_)
                | Self::Happened(_)
                | Self::Spawn { .. }
                | Self::Remove(_)
                | Self::Relabel { .. }
        )
    }

    /// Whether it could disturb an act, and so must wait for the end of any cue that the engine has already reported.
    pub fn can_interrupt(&self) -> bool {
        match self {
            Self::Happened(_) | Self::Set(_) | Self::Remove(_) | Self::Hold(_) => true,
            Self::Withdraw { .. } => true,
            Self::Attempt(it) => it.instant,
            Self::Relabel { .. } | Self::AtOnce(()) => false,
            Self::Spawn { .. } | Self::Release(_) | Self::Connect(_) => false,
            Self::Can { .. } | Self::Pose { .. } | Self::Sense { .. } => false,
            Self::Done { .. } | Self::Failed { .. } | Self::Signal { .. } => false,
        }
    }
}

/// An act that the player tries, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(remote = "Self")]
pub struct Attempt {
    /// The act, as the scenario language writes it.
    pub act: String,
    /// It is checked and done at once, with no walk and no cue, even while the story is paused.
    #[serde(default)]
    pub instant: bool,
}

impl<T: Into<String>> From<T> for Attempt {
    fn from(act: T) -> Self {
        Self { act: act.into(), instant: false }
    }
}

/// What is to leave play, and whether for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(remote = "Self")]
pub struct Removal {
    /// The character or prop.
    pub who: String,
    /// Frees one that was spawned for good: nothing is kept of it, and its name can be used again.
    #[serde(default)]
    pub forget: bool,
}

/// Has a struct of a text and a flag stored as only the text, unless the flag is set.
macro_rules! text_or_fields {
    ($name:ident { $text:ident, $flag:ident }) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if self.$flag { Self::serialize(self, to) } else { to.serialize_str(&self.$text) }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                struct TextOrFields;

                impl<'de> de::Visitor<'de> for TextOrFields {
                    type Value = $name;

                    fn expecting(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
                        f.write_str("a string, or an object that has one")
                    }

                    fn visit_str<E>(self, text: &str) -> Result<$name, E> {
                        Ok($name { $text: text.into(), $flag: false })
                    }

                    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<$name, A::Error> {
                        $name::deserialize(de::value::MapAccessDeserializer::new(map))
                    }
                }

                from.deserialize_any(TextOrFields)
            }
        }
    };
}

text_or_fields!(Attempt { act, instant });
text_or_fields!(Removal { who, forget });

/// The value of an output port.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum Output {
    Flag(bool),
    Number(f64),
    Text(String),
}

/// Reads the list of pairs that is stored, or the object that an engine sends.
fn read_outputs<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(String, Datum)>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "an object of strings, numbers and flags")]
    enum Outputs {
        Stored(Vec<(String, Datum)>),
        Sent(BTreeMap<String, Output>),
    }
    let pair = |(name, output)| match output {
        Output::Flag(flag) => (name, Datum::flag(flag)),
        Output::Number(number) => (name, Datum::Number(number)),
        Output::Text(text) => (name, Datum::Text(text.into())),
    };
    Ok(match Outputs::deserialize(from)? {
        Outputs::Stored(pairs) => pairs,
        Outputs::Sent(object) => object.into_iter().map(pair).collect(),
    })
}

/// The `id` that an input's sender gave it, as JSON, to know the reply by. It is no part of the story.
pub type Tag = Option<alloc::sync::Arc<str>>;

/// A story's reply to an input. Most inputs get none.
#[derive(Clone, Debug)]
pub enum Reply {
    /// Why the input made no sense, and changed nothing.
    Error(String),
    /// Whether the player's act goes ahead. It does if there is no objection and no failure mode.
    Ruling {
        /// The player, or none if the act made no sense.
        who: crate::Thing,
        /// The act, as it was attempted.
        act: String,
        /// Why it is not allowed.
        objection: Option<String>,
        /// The failure mode that is played in its place.
        instead: Option<String>,
    },
}
