//! Expressions whose values a game wants to hear of whenever they change.

use crate::{Answer, Error, Story};
use greenroom_world::{Expr, Roster, Type, limits};
use std::sync::Weak;

/// Expressions, each under an id, with the values that were last given for them. It is no part of a story, and outlasts a load.
#[derive(Clone, Debug)]
pub struct Subscriptions<Id> {
    list: Vec<Subscription<Id>>,
    /// What they were read against. It lapses when the story has another roster, or changes this one.
    roster: Weak<Roster>,
}

#[derive(Clone, Debug)]
struct Subscription<Id> {
    id: Id,
    text: String,
    read: Option<(Expr, Type)>,
    last: Answer,
}

impl<Id> Default for Subscriptions<Id> {
    fn default() -> Self {
        Self { list: Vec::new(), roster: Weak::new() }
    }
}

impl<Id: Clone + PartialEq> Subscriptions<Id> {
    /// Adds an expression, in place of any that has this id, and gives its value now.
    pub fn subscribe(&mut self, story: &Story, id: Id, expression: &str) -> Result<Answer, Error> {
        let (expr, ty) = story.compiled().question(story.world().roster(), expression)?;
        let last = story.answer(&expr, ty)?;
        if !self.unsubscribe(&id) && self.list.len() >= limits::SUBSCRIPTIONS {
            return Err(Error::bad_input(format!(
                "there is the limit of {} subscriptions already",
                limits::SUBSCRIPTIONS
            )));
        }
        self.list.push(Subscription {
            id,
            text: expression.into(),
            read: Some((expr, ty)),
            last: last.clone(),
        });
        Ok(last)
    }

    /// False if nothing had this id.
    pub fn unsubscribe(&mut self, id: &Id) -> bool {
        self.list.iter().position(|it| it.id == *id).map(|at| self.list.remove(at)).is_some()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Each value that is not what it was when last given, oldest subscription first. One that can no longer be asked ends with its error.
    pub fn changes(&mut self, story: &Story) -> Vec<(Id, Result<Answer, Error>)> {
        let roster = story.world().roster_as_it_stands();
        if !roster.ptr_eq(&self.roster) {
            self.list.iter_mut().for_each(|it| it.read = None);
            self.roster = roster;
        }
        let mut changes = Vec::new();
        self.list.retain_mut(|it| {
            let value = it.value(story);
            let stays = value.is_ok();
            if value.as_ref().ok() != Some(&it.last) {
                value.iter().for_each(|value| it.last = value.clone());
                changes.push((it.id.clone(), value));
            }
            stays
        });
        changes
    }
}

impl<Id> Subscription<Id> {
    fn value(&mut self, story: &Story) -> Result<Answer, Error> {
        let read = match self.read.take() {
            Some(read) => read,
            None => story.compiled().question(story.world().roster(), &self.text)?,
        };
        let (expr, ty) = self.read.insert(read);
        story.answer(expr, *ty)
    }
}
