//! Values that a game follows.

use crate::{Answer, Error, Story};

/// Expressions, each under an id of the game's own, whose changes it wants to hear of.
///
/// They are no part of a story: they change nothing in it, are not saved, and go on across a load.
#[derive(Clone, Debug)]
pub struct Subscriptions<Id>(greenroom_runtime::Subscriptions<Id>);

impl<Id> Default for Subscriptions<Id> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<Id: Clone + PartialEq> Subscriptions<Id> {
    /// Follows an expression, in place of any that has this id, and gives its value now.
    pub fn subscribe(&mut self, story: &Story, id: Id, expression: &str) -> Result<Answer, Error> {
        self.0.subscribe(story.as_ref(), id, expression)
    }

    /// Stops following one. False if nothing had this id.
    pub fn unsubscribe(&mut self, id: &Id) -> bool {
        self.0.unsubscribe(id)
    }

    /// Each value that is not what it was when last given. One that can no longer be asked, as of a thing that is forgotten, ends with its error.
    pub fn changed(&mut self, story: &Story) -> Vec<(Id, Result<Answer, Error>)> {
        self.0.changes(story.as_ref())
    }
}
