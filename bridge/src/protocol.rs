//! The messages of the stage protocol, as serde types.
//!
//! This file and [`InputMessage`] are the protocol's one source. `protocol.schema.json` and the
//! clients' messages are generated from them, comments and all. After a change, run
//! `GREENROOM_REWRITE=1 cargo test -p greenroom-bridge --lib generated`.

mod read;
mod write;

pub(crate) use read::{read, shortened};
pub use write::fatal_error;

use greenroom_world::{CueId, Datum, InputMessage, Tag};
#[cfg(test)]
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::value::RawValue;
use std::ops::Not;

/// The version that `hello` must give.
pub(crate) const VERSION: u64 = 1;

/// The name on the wire of the field of each [`InputMessage`] that is stored as a bare value.
pub(crate) const UNNAMED_FIELDS: [(&str, &str); 4] =
    [("happened", "act"), ("set", "effect"), ("hold", "who"), ("release", "who")];

/// A point, size or direction. On the wire it is in the axes that `hello` asked for.
pub(crate) type Vector = [f64; 3];

/// A message that an engine or a watcher sends.
#[derive(Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum FromEngine {
    /// The first message, within 10 seconds of connecting. Each one starts afresh.
    Hello(Box<Hello>),
    /// Play on, under the lockstep clock. All that follows from it comes before `ticked`.
    Tick {
        /// How long for. Part of a story tick is carried over.
        dt: Seconds,
    },
    /// Asks for the value of an expression, or without one for the acts that the player could start
    /// now. It is answered at once.
    Ask {
        expression: Option<String>,
        /// Keeps the acts that have to do with this thing, goal, task or fact.
        about: Option<String>,
        /// The player whose acts they are, if not the first that this peer plays.
        who: Option<String>,
    },
    /// Follows an expression under this message's `id`. `changed` comes at once, and whenever its value changes.
    Subscribe { expression: String },
    /// Stops following an expression.
    Unsubscribe {
        /// The `id` of its `subscribe`, if that is not this message's own.
        subscription: Option<u64>,
    },
    /// Asks for a save. It is answered at once, by `saved`.
    Save,
    /// Go on from a save. A new `welcome` and the cues in flight follow.
    Load {
        /// The text from `saved`.
        save: String,
    },
    /// Begin a new episode. A new `welcome` follows.
    Restart {
        /// The same as before unless given.
        seed: Option<u64>,
    },
    /// Let no time pass until `resume`, whatever the clock.
    Pause,
    /// End a pause.
    Resume,
    /// The peer is leaving, and the story pauses.
    Bye {
        /// The story ends instead, and `serve` exits.
        #[serde(default)]
        stop: bool,
    },
    /// A question from the studio's page. The studio reads its fields.
    #[cfg_attr(test, schemars(skip))]
    Inspect,
    /// An order from the studio's page. The studio reads its fields.
    #[cfg_attr(test, schemars(skip))]
    Steer,
    /// Any of the messages that change the story, and are recorded.
    #[serde(skip)]
    Input(InputMessage),
}

#[derive(Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(JsonSchema), schemars(inline))]
pub(crate) struct Hello {
    protocol: Version,
    /// A name, for `serve` to print.
    #[serde(default)]
    pub engine: String,
    /// What the engine performs and reports on: `walk`, `face`, `animate`, `say`, `camera`, the
    /// names of the author's own cues, and `senses`.
    #[serde(default)]
    pub can: Vec<String>,
    #[serde(default)]
    pub clock: ClockMode,
    #[serde(default)]
    pub axes: AxesName,
    /// Where the scenario's origin lies in the engine's world.
    #[serde(default)]
    pub origin: Vector,
    /// How long a cue may overrun before it fails.
    #[serde(default = "default_patience")]
    pub patience: Seconds,
    /// What `serve` was given by `--token` or `GREENROOM_TOKEN`.
    pub token: Option<String>,
    /// This peer only watches, and may send only `ask` and `bye`.
    #[serde(default)]
    pub watch: bool,
    /// This engine replaces the one that is performing.
    #[serde(default)]
    pub takeover: bool,
    /// This peer acts only as these players, and is told only what they perceive.
    #[serde(default)]
    pub plays: Vec<String>,
    /// The secret in the studio's address.
    #[serde(default, deserialize_with = "text_if_any")]
    #[cfg_attr(test, schemars(skip))]
    pub secret: Option<String>,
    /// This peer watches if another performs, as the studio's page does.
    #[serde(default)]
    #[cfg_attr(test, schemars(skip))]
    pub yields: bool,
}

fn default_patience() -> Seconds {
    Seconds(10.0)
}

/// An engine may have a field of the same name, of any type, for ends of its own.
fn text_if_any<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    Ok(String::deserialize(from).ok())
}

/// Whether the story plays in real time, or moves only on `tick`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum ClockMode {
    #[default]
    Free,
    Lockstep,
}

/// The axes and unit of every point, size, direction and speed, both ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum AxesName {
    #[default]
    Scenario,
    Godot,
    Three,
    Unity,
    Unreal,
}

/// The protocol's version.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(JsonSchema), schemars(extend("const" = VERSION)))]
pub(crate) struct Version(#[serde(deserialize_with = "this_version")] pub u64);

fn this_version<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    let version = Some(u64::deserialize(from)?).filter(|it| *it == VERSION);
    version.ok_or_else(|| Error::custom(format_args!("{VERSION} for this Greenroom")))
}

/// Seconds of story time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(JsonSchema), schemars(extend("minimum" = 0)))]
pub(crate) struct Seconds(#[serde(deserialize_with = "seconds")] pub f64);

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    let seconds = f64::deserialize(from).ok().filter(|it| *it >= 0.0);
    seconds.ok_or_else(|| Error::custom("a number of seconds, from 0 up"))
}

/// Chosen by the engine. It comes back in the message's `ruling`, `answer`, `saved` or `error`.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema), schemars(extend("type" = ["number", "string"])))]
pub(crate) struct Id<'a>(#[cfg_attr(test, schemars(with = "String"))] &'a RawValue);

impl<'a> Id<'a> {
    pub(crate) fn of(tag: &'a Tag) -> Option<Self> {
        serde_json::from_str(tag.as_deref()?).ok().map(Self)
    }
}

/// A message that Greenroom sends. A client ignores the types that later releases add.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum FromGreenroom<'a> {
    /// The set and the cast as they stand. It answers `hello`, `load` and `restart`: drop all that
    /// was playing.
    Welcome {
        protocol: Version,
        title: &'a str,
        t: Seconds,
        seed: u64,
        ticks_per_second: u32,
        /// This peer only watches.
        #[serde(skip_serializing_if = "Not::not")]
        watching: bool,
        /// The first of `players`.
        player: Option<Player<'a>>,
        /// The players, or those that this peer plays.
        players: Vec<Player<'a>>,
        places: Vec<Place<'a>>,
        ways: Vec<Way<'a>>,
        things: Vec<ThingState<'a>>,
        /// After a `load`, what in the save no longer fits.
        #[serde(skip_serializing_if = "Option::is_none")]
        warnings: Option<&'a [String]>,
    },
    /// A character, prop, mark or door. As a message, it has just been spawned, or has come into the sight of a peer that plays.
    Thing(ThingState<'a>),
    /// Something to show.
    Cue {
        /// Its id.
        cue: CueId,
        t: Seconds,
        who: &'a str,
        #[serde(flatten)]
        direction: Direction<'a>,
        /// The story waits for `done` or `failed`.
        report: bool,
        /// How long the story waits before it fails the cue.
        #[serde(skip_serializing_if = "Option::is_none")]
        timeout: Option<Seconds>,
        /// The moments that a tree is waiting to hear of.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        signals: Vec<&'a str>,
    },
    /// Stop a cue, and do not answer it.
    Cancel { cue: CueId, t: Seconds, who: &'a str },
    /// Where something now is. A held prop has no poses.
    Pose {
        who: &'a str,
        /// Null if it has left the set.
        place: Option<&'a str>,
        at: Option<Vector>,
        /// A level unit vector.
        facing: Option<Vector>,
        /// For a door.
        #[serde(skip_serializing_if = "Option::is_none")]
        closed: Option<bool>,
        moving: bool,
    },
    /// Whether an attempt goes ahead. One that needs a walk first can still fail on arrival.
    Ruling {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Id<'a>>,
        act: &'a str,
        allowed: bool,
        /// The failure mode that is played in its place.
        #[serde(skip_serializing_if = "Option::is_none")]
        instead: Option<&'a str>,
        /// Why it is not allowed.
        #[serde(skip_serializing_if = "Option::is_none")]
        why: Option<&'a str>,
    },
    /// The answer to `ask`: a `value`, or else `acts`, `choices` and `more`.
    Answer {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Id<'a>>,
        #[serde(flatten)]
        answer: Answer,
    },
    /// The value of an expression that has been subscribed to.
    Changed {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Id<'a>>,
        #[cfg_attr(test, schemars(schema_with = "crate::codegen::scalar"))]
        value: greenroom_runtime::Answer,
    },
    /// A thing has been given another label.
    Relabelled { who: &'a str, label: String },
    /// A character has become inert, and so stays on the set but does nothing, or has ceased to be.
    Inert { who: &'a str, inert: bool },
    /// The answer to `save`.
    Saved {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Id<'a>>,
        /// Keep it as it is.
        save: &'a str,
    },
    /// An entry of the journal.
    Journal {
        #[cfg_attr(test, schemars(with = "JournalEntry"))]
        entry: &'a RawValue,
    },
    /// All up to this story time has been sent. It comes under either clock.
    Ticked { t: Seconds },
    /// What was wrong with a message.
    Error {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Id<'a>>,
        message: &'a str,
        /// The connection closes.
        fatal: bool,
    },
    /// The studio's answer to `inspect`.
    #[cfg_attr(test, schemars(skip))]
    Inspection {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Id<'a>>,
        #[serde(serialize_with = "write::unrounded")]
        value: serde_json::Value,
    },
    /// The studio's answer to `steer`.
    #[cfg_attr(test, schemars(skip))]
    Steered {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Id<'a>>,
    },
}

/// What a cue asks for.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
#[serde(tag = "do", rename_all = "snake_case")]
pub(crate) enum Direction<'a> {
    /// Go to the end of `path`, which is where they believe `to` is.
    Walk {
        to: &'a str,
        /// It starts where they stand, and is only a forecast if the built-in stage does the walking.
        #[cfg_attr(test, schemars(length(min = 1)))]
        path: Vec<Vector>,
        /// Units a second.
        speed: f64,
        /// `to` is a place, and any point in it that the walker can reach will do.
        #[serde(skip_serializing_if = "Not::not")]
        #[cfg_attr(test, schemars(default))]
        anywhere: bool,
    },
    /// Turn to a thing.
    Face {
        to: &'a str,
        /// A level unit vector.
        facing: Vector,
    },
    /// Play an animation.
    Animate {
        /// The action's name, unless the writer gave one.
        name: &'a str,
        /// How long the built-in stage would take.
        seconds: Seconds,
    },
    /// Say a line.
    Say {
        text: String,
        /// The line's stable id.
        line: &'a str,
        /// The id of this very wording.
        clip: String,
        mentions: Vec<Mention>,
        /// The line's hashtags.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tags: Vec<&'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        markup: Vec<Markup>,
        /// Who is addressed.
        to: Option<&'a str>,
        /// The line is about `who`, and is not spoken by them.
        narration: bool,
        seconds: Seconds,
    },
    /// The player is asked, and answers by attempting one of the choices.
    #[cfg_attr(test, schemars(transform = crate::codegen::never_awaited))]
    Offer {
        choices: Vec<OfferChoice>,
        /// Answers to show, which cannot be given.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        unavailable: Vec<Unavailable>,
        /// The act that is taken when the time is up.
        default: Option<String>,
        seconds: Option<Seconds>,
    },
    /// The prop `who` is now held by `to`, or by nobody.
    #[cfg_attr(test, schemars(transform = crate::codegen::never_awaited))]
    Attach { to: Option<&'a str> },
    /// A mood was set.
    #[cfg_attr(test, schemars(transform = crate::codegen::never_awaited))]
    Mood(Mood<'a>),
    /// `camera`, or another cue of the author's own. Its name is in `do`.
    #[serde(untagged)]
    Custom {
        #[serde(rename = "do")]
        name: &'a str,
        to: Option<&'a str>,
        seconds: Seconds,
        /// It is a condition: `done` means yes, and `failed` means no.
        #[serde(skip_serializing_if = "Not::not")]
        question: bool,
        /// The values of its input ports.
        #[serde(serialize_with = "write::unrounded_object")]
        #[cfg_attr(test, schemars(schema_with = "crate::codegen::port_values"))]
        args: Vec<(&'a str, &'a Datum)>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
#[serde(untagged)]
pub(crate) enum Answer {
    Value {
        /// A flag, a number, a name or null.
        #[serde(serialize_with = "write::unrounded")]
        #[cfg_attr(test, schemars(schema_with = "crate::codegen::scalar"))]
        value: greenroom_runtime::Answer,
    },
    Choices {
        /// Text for `attempt`.
        acts: Vec<String>,
        /// The same acts, for a menu.
        choices: Vec<Choice>,
        /// The acts were cut short.
        more: bool,
    },
}

/// Whom a player plays.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct Player<'a> {
    pub who: &'a str,
    /// False for the unseen player.
    pub body: bool,
    /// The actions that they may attempt.
    pub may: Vec<&'a str>,
}

/// A rectangle of the set.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct Place<'a> {
    pub name: &'a str,
    pub label: String,
    /// The middle of its floor.
    pub at: Vector,
    pub size: Vector,
    pub outdoors: bool,
    /// The prop that it is inside, and goes with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inside: Option<&'a str>,
}

/// A join between two places.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct Way<'a> {
    pub between: [&'a str; 2],
    /// A point on the edge of each place.
    pub mouths: [Vector; 2],
    pub door: Option<&'a str>,
    pub see_through: bool,
}

/// A character, prop, mark or door as it stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct ThingState<'a> {
    pub name: &'a str,
    pub label: String,
    /// Its kind in the scenario.
    pub kind: &'a str,
    pub is: Sort,
    /// Null if it is not on the set.
    pub place: Option<&'a str>,
    pub at: Option<Vector>,
    /// A level unit vector.
    pub facing: Option<Vector>,
    #[serde(flatten)]
    pub door: Option<DoorState>,
    #[serde(flatten)]
    pub prop: Option<PropState<'a>>,
    #[serde(flatten)]
    pub character: Option<CharacterState<'a>>,
}

/// The sorts of thing that an engine shows.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sort {
    Character,
    Prop,
    Mark,
    Door,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct DoorState {
    /// For a door.
    pub closed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct PropState<'a> {
    /// For a prop.
    pub holder: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct CharacterState<'a> {
    /// For a character.
    pub moving: bool,
    /// For a character.
    pub inert: bool,
    /// For a character, in units a second.
    pub speed: f64,
    /// For a character.
    pub moods: Vec<Mood<'a>>,
}

/// A mood, which goes from `level` to `rest` along a straight line.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct Mood<'a> {
    pub name: &'a str,
    pub icon: Option<&'a str>,
    #[cfg_attr(test, schemars(range(min = 0, max = 1)))]
    pub level: f64,
    #[cfg_attr(test, schemars(range(min = 0, max = 1)))]
    pub rest: f64,
    /// How long that takes, or null if it does not fade.
    pub seconds: Option<Seconds>,
}

/// A name or a phrase in a line.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub struct Mention {
    /// The words, as the line has them.
    pub text: String,
    /// What it stands for. Give this to `ask`, for the choices that relate to it.
    pub about: String,
}

/// One answer to an offer: `text` to show, and an `act` to attempt.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct OfferChoice {
    pub act: String,
    pub text: String,
    /// The option's hashtags.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub markup: Vec<Markup>,
}

/// An answer that is shown and cannot be given.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct Unavailable {
    /// Where it comes among all the answers, from 0.
    pub index: u32,
    pub text: String,
}

/// Something that a writer has marked a part of a line with.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct Markup {
    pub name: String,
    /// How many code points of the line's text come before it.
    pub start: u32,
    /// How many it covers.
    pub length: u32,
    #[serde(serialize_with = "write::unrounded_object")]
    #[cfg_attr(test, schemars(schema_with = "crate::codegen::port_values"))]
    pub properties: Vec<(String, String)>,
}

/// An act that is open to the player. Its `group`, `topic` and `text` are three levels of a menu.
#[derive(Serialize)]
#[cfg_attr(test, derive(JsonSchema))]
pub(crate) struct Choice {
    /// The things, goals, tasks and facts that it has to do with.
    pub about: Vec<String>,
    /// Text for `attempt`.
    pub act: String,
    pub group: String,
    pub text: String,
    pub topic: String,
}

/// An entry of the journal. Each type has more fields, and later releases may add types and fields.
#[cfg(test)]
#[derive(JsonSchema)]
#[schemars(extend("additionalProperties" = true))]
#[expect(dead_code, reason = "the journal writes its own entries, and this describes them")]
struct JournalEntry {
    t: Seconds,
    r#type: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    who: String,
    /// Where it happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
}
