//! The vocabulary that every part of Greenroom shares. **Internal:** depend on `greenroom`.
//!
//! - [`Model`] is what a scenario fixes for good: its [`Schema`], [`Layout`], [`Action`]s and [`Topics`].
//! - [`World`] is what changes as it plays: the facts, and parts such as [`Beliefs`], [`Bodies`], [`Ways`] and [`Knowledge`].
//! - [`Eval`] evaluates an [`Expr`] from one [`Viewpoint`], and notes what it read in a [`Watch`], which a [`Change`] may hit.
//! - [`FactStore`] says what an [`Act`] does, and [`Learning`] what follows when someone finds something out.
//! - [`Claims`] has who is busy with what, and [`Journal`] what has happened.
//! - [`Budget`] shares the work of a tick among the [`Spender`]s.
//! - [`Saver`] and [`Loader`] turn indices into names for a save, and back, by the [`form`] of each value.
//!
//! The modules are layers, and each uses only those before it: `basics`, `limits`, `schema`, `expr`, `words`, `model`,
//! `journal`, `save`, `state`, `eval`, and then the rest. `tests/layers.rs` fails on a circle.
//!
//! Nothing here does I/O, and nothing is decided by the order of a hash map.
#![no_std]

extern crate alloc;

mod basics;
mod budget;
mod casting;
mod display;
mod eval;
mod expr;
mod inert;
mod journal;
pub mod limits;
mod model;
mod overlay;
mod performing;
mod save;
mod schema;
mod state;
mod words;

pub use basics::act::{ANYTHING, Act, Bindings, Operand, Phase};
pub use basics::clock::{Length, Tick, Timers};
pub use basics::dice::{Dice, hash_text, mix};
pub use basics::fillings::{Fillings, PartialFilling};
pub use basics::geometry::Point;
pub use basics::ids::{ActionId, FieldId, KindId, LineId, Thing, Viewpoint, WayId};
pub use basics::texts::Texts;
pub use basics::topic::Topic;
pub use basics::value::{Cell, Value, figure};
pub use budget::{Budget, Spender};
pub use casting::tie_break;
pub use display::Notation;
pub use eval::effect::Write;
pub use eval::guise::first_mistake;
pub use eval::lines::Opening;
pub use eval::sharing::Sharing;
pub use eval::sight::Perception;
pub use eval::{Eval, Locals, Supposition};
pub use expr::{
    Arith, Bounds, Branch, Compare, Description, Drift, EffectOp, Expr, Gives, HistoryQuery, Op,
    OpId, Origin, Param, Price, Quantifier, Query, Reads, Sense, Source, Spelling, TextOp, TopicOp,
};
pub use journal::cue::{CueEvent, CueId, Direction, ListRange, Offering};
pub use journal::fault::Fault;
pub use journal::input::{Attempt, InputMessage, Removal, Reply, Tag};
pub use journal::{CastGoal, Cause, Entry, Event, GoalNews, Journal, Reason, Standing};
pub use model::abilities::{Ability, Channels};
pub use model::action::{Action, Company, Conversation, EventShape, Failure, Loudness, RoleGroup};
pub use model::blackboard::{Datum, Key, Operator, Port, Script, Slot, Start};
pub use model::calendar::{Calendar, Clock, DAY, Deadline, Scene, Skip, day_and_time};
pub use model::dialogue::{Candidate, Destination, Dialogue, Leap, Passage, Saliency};
pub use model::guise::{Guise, Impression};
pub use model::layout::{Layout, Mark, Place, Way};
pub use model::memory::{Asked, Asker, Askers, Heading, Memory, Question};
pub use model::offer::{Answer, Offer, Talk};
pub use model::pattern::{Pattern, Term};
pub use model::role::{ActTemplate, Role};
pub use model::topic::{
    Aim, Claim, Ethics, Head, KnownTo, Means, Obstacle, Predicates, Sort, Topics,
};
pub use model::tree::Foresight;
pub use model::tree::{
    CueSpec, Hooks, Lasting, Link, Manner, Moment, Period, Test, Tree, TreeNode, TreeOp, Verdict,
    VerdictPort,
};
pub use model::walk::{HasExpressions, Owner, Site, Walk};
pub use model::{Model, Player};
pub use overlay::Overlay;
pub use performing::{ActScratch, FactStore};
pub use save::failure::SavedFailure;
pub use save::form;
pub use save::names::{Loader, SavedAct, Saver};
pub use save::packing::{Packer, Unpacker};
pub use schema::fact::{Fact, Others};
pub use schema::roster::{BodyParams, Roster, Stance, ThingDef};
pub use schema::{Family, Field, Kind, Mood, Nature, Schema, Type};
pub use state::World;
pub use state::beliefs::Beliefs;
pub use state::body::{Bodies, Body, Spot};
pub use state::change::{Change, RecordKey, TopicKey};
pub use state::claims::{ActKey, Claims, Hold, Leeway, Rank, SourceId};
pub use state::engine::Engine;
pub use state::knowledge::recency::Recency;
pub use state::knowledge::record::{Note, RecordId, Service, TopicRecord};
pub use state::knowledge::{Concerns, Knowledge, Telling};
pub use state::preconceptions::Preconceptions;
pub use state::prefetch::{WINDOW, prefetch};
pub use state::records::News;
pub use state::roughness::Roughness;
pub use state::route::{Hops, Router};
pub use state::save::SavedWorld;
pub use state::watch::{Waiters, Watch, WatchMask};
pub use state::ways::Ways;
pub use words::join::Join;
pub use words::line::{
    Capital, Case, FormId, Line, Marker, Piece, PronounForm, Pronouns, SECONDS_A_LINE, Selector,
    Shown, Utterance,
};
pub use words::locale::{Grouping, Locale, PLURALS, is_right_to_left};
pub use words::markup;
pub use words::phrases::{Language, StyleId, Worded, Words};

/// A hash map whose hasher needs no randomness from the platform.
pub type Map<K, V> = hashbrown::HashMap<K, V, rustc_hash::FxBuildHasher>;
/// The set that goes with [`Map`].
pub type HashSet<K> = hashbrown::HashSet<K, rustc_hash::FxBuildHasher>;

/// Makes room for one more in a list that each character has, where doubling would leave much of a crowd's memory unused.
#[inline]
pub fn make_room<T>(list: &mut alloc::vec::Vec<T>, at_first: usize) {
    if list.len() == list.capacity() {
        list.reserve_exact(if list.is_empty() { at_first } else { 1 + list.len() / 6 });
    }
}
