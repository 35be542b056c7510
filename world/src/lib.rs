//! The vocabulary that every part of Greenroom shares. **Internal:** depend on `greenroom`.
//!
//! A [`Model`] is what a scenario fixes for good, and a [`World`] is what changes as it plays.
//! Nothing here does I/O, and nothing is decided by the order of a hash map.
#![no_std]

extern crate alloc;

mod action;
mod annals;
mod beliefs;
mod board;
mod body;
mod calendar;
mod claims;
mod clock;
mod code;
mod contents;
mod cue;
mod dice;
mod effect;
mod engine;
mod eval;
mod facts;
mod fault;
mod geometry;
mod grid;
mod guise;
mod ids;
mod inside;
mod jitter;
mod join;
mod journal;
pub mod limits;
mod line;
mod locale;
mod lore;
pub mod markup;
mod model;
mod naming;
mod offer;
mod pattern;
mod phrasing;
mod roster;
mod route;
mod save;
mod schema;
mod set;
mod sight;
mod state;
mod topic;
mod tree;
mod value;
mod warming;
mod watch;
mod word;
mod words;

pub use action::{
    Act, ActTemplate, Action, Band, Cast, Company, Conversation, EventShape, Loudness, Operand,
    Role,
};
pub use annals::Recall;
pub use board::{Datum, Key, Operator, Port, Script, Slot, Start};
pub use body::{Body, Spot};
pub use calendar::{Calendar, Clock, DAY, Deadline, Scene, Skip, day_and_time};
pub use claims::{ActKey, Channels, Claims, Hold, Rank};
pub use clock::{Length, Tick, Timers};
pub use code::{Arith, Code, Compare, Op, OpId, Origin, Quantifier, Sense, Source, Talk};
pub use cue::{CueEvent, CueId, Direction, Stretch};
pub use dice::{Dice, hash_text, mix};
pub use effect::Write;
pub use engine::{Ability, Engine};
pub use eval::{Eval, Locals, Supposition};
pub use facts::{Cell, Fact};
pub use fault::Fault;
pub use geometry::Point;
pub use guise::{Guise, Impression, first_mistake};
pub use ids::{ActionId, FieldId, KindId, LineId, Thing, WayId};
pub use join::Join;
pub use journal::{Cause, Entry, Event, Failure, Journal, Phase, Reason, Standing};
pub use line::{Capital, Case, Line, Piece, PronounForm, Pronouns, SECONDS_A_LINE, Utterance};
pub use locale::{Grouping, Locale, PLURALS, is_right_to_left};
pub use lore::{Dossier, DossierId, Lore, Note, Telling};
pub use model::{Model, Player};
pub use naming::{Loader, SavedAct, SavedFailure, SavedValue, SavedWay, SavedWrite, Saver};
pub use offer::{Answer, Offer};
pub use pattern::{Pattern, Term};
pub use roster::{Figure, Roster, Stance, ThingDef};
pub use route::{Hops, Router};
pub use save::SavedWorld;
pub use schema::{Family, Field, Kind, Mood, Nature, Schema, Type};
pub use set::{Mark, Place, Set, Way};
pub use state::{News, World};
pub use topic::{ANYTHING, Aim, Ethics, Head, KnownTo, Means, Obstacle, Predicates, Sort, Topics};
pub use tree::{
    CueSpec, Hooks, Lasting, Link, Manner, Moment, Period, Test, Tree, TreeNode, TreeOp, Verdict,
    VerdictPort,
};
pub use value::Value;
pub use warming::{WINDOW, warm};
pub use watch::{Waiters, Watch, WatchMask};
pub use word::{Reply, Tag, Word};
pub use words::{FormId, Language, StyleId, Worded, Words};

/// A hash map whose hasher needs no randomness from the platform.
pub type Map<K, V> = hashbrown::HashMap<K, V, rustc_hash::FxBuildHasher>;
/// The set that goes with [`Map`].
pub type Group<K> = hashbrown::HashSet<K, rustc_hash::FxBuildHasher>;

/// Makes room for one more in a list that each character has, where doubling would leave much of a crowd's memory unused.
#[inline]
pub fn make_room<T>(list: &mut alloc::vec::Vec<T>, at_first: usize) {
    if list.len() == list.capacity() {
        list.reserve_exact(if list.is_empty() { at_first } else { 1 + list.len() / 6 });
    }
}
