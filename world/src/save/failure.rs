//! Why an act failed, in a save. A condition that was false goes by its text.

use crate::{ActionId, Expr, Failure, KindId, Loader, Model, Saver};
use alloc::string::String;
use serde::{Deserialize, Serialize};

/// A [`Failure`] in a save.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedFailure {
    /// The name of what was not found.
    Missing(String),
    /// The character of this name was inert.
    Inert(String),
    /// The name of what could not be reached.
    Blocked(String),
    /// The text of the conjunct of `when` that was false.
    Unmet(String),
    /// The text of the conjunct of `succeeds` that was false.
    Unsuccessful(String),
    /// The behaviour tree failed.
    Behavior,
    /// A wait ran out.
    TimedOut,
    /// The engine could not perform a cue. This is an index into the saved excuses.
    Engine(u32),
    /// The engine never said how a cue ended.
    Unanswered,
    /// The game could not perform a cue for now. This is an index into the saved excuses.
    Hindered(Option<u32>),
    /// The player's character saw no way or no reason to do the task.
    Unthought,
}

/// An action's `when` and its `succeeds`.
fn conditions(model: &Model, action: Option<ActionId>) -> [Option<&Expr>; 2] {
    let action = action.map(|action| model.action(action));
    action.map_or([None; 2], |it| [it.when.as_ref(), it.succeeds.as_ref()])
}

impl Saver<'_> {
    /// A failure of an act of this action, by names and text.
    pub fn failure(self, action: Option<ActionId>, failure: Failure) -> SavedFailure {
        let [when, succeeds] = conditions(self.model, action);
        let text = |expr: Option<&Expr>, op| expr.map_or("", |expr| expr.text_of(op)).into();
        match failure {
            Failure::Missing(thing) => SavedFailure::Missing(self.thing(thing)),
            Failure::Blocked(thing) => SavedFailure::Blocked(self.thing(thing)),
            Failure::Unmet(op) => SavedFailure::Unmet(text(when, op)),
            Failure::Unsuccessful(op) => SavedFailure::Unsuccessful(text(succeeds, op)),
            Failure::Behavior => SavedFailure::Behavior,
            Failure::TimedOut => SavedFailure::TimedOut,
            Failure::Engine(excuse) => SavedFailure::Engine(excuse),
            Failure::Unanswered => SavedFailure::Unanswered,
            Failure::Hindered(excuse) => SavedFailure::Hindered(excuse),
            Failure::Unthought => SavedFailure::Unthought,
            Failure::Inert(who) => SavedFailure::Inert(self.thing(who)),
        }
    }
}

impl Loader<'_> {
    /// A saved failure. If what it blames is gone, it still stands, and blames nothing in particular.
    pub fn failure(&mut self, action: Option<ActionId>, saved: &SavedFailure) -> Failure {
        let [when, succeeds] = conditions(self.model, action);
        let conjunct = |expr: Option<&Expr>, text: &str| {
            expr.map(|it| (0..=it.root()).rfind(|&op| it.text_of(op) == text).unwrap_or(it.root()))
        };
        let failure = match saved {
            SavedFailure::Missing(name) => self.thing(name, KindId::THING).map(Failure::Missing),
            SavedFailure::Blocked(name) => self.thing(name, KindId::THING).map(Failure::Blocked),
            SavedFailure::Unmet(text) => conjunct(when, text).map(Failure::Unmet),
            SavedFailure::Unsuccessful(text) => conjunct(succeeds, text).map(Failure::Unsuccessful),
            SavedFailure::Behavior => None,
            SavedFailure::TimedOut => Some(Failure::TimedOut),
            SavedFailure::Engine(excuse) => Some(Failure::Engine(*excuse)),
            SavedFailure::Unanswered => Some(Failure::Unanswered),
            SavedFailure::Hindered(excuse) => Some(Failure::Hindered(*excuse)),
            SavedFailure::Unthought => Some(Failure::Unthought),
            SavedFailure::Inert(name) => self.thing(name, KindId::THING).map(Failure::Inert),
        };
        failure.unwrap_or(Failure::Behavior)
    }
}
