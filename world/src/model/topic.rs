//! What can be talked about: goals, tasks, facts, and statements about them.
//!
//! Each sort of topic has a *head*, which is a thing that nobody can pick or count. A topic is its
//! head and then its arguments, laid flat in a [`Bindings`]: `finished(rob(john, bank))` is four things.
//! So an act about a topic is an act like any other, to claims, patterns, saves and lines.

use crate::{
    ActTemplate, ActionId, Bindings, Expr, Fact, FieldId, KindId, Length, Map, Model, OpId, Role,
    Thing, Tree, Value,
};
use alloc::{boxed::Box, vec::Vec};

/// How far something upholds each value that it bears on, or with a negative number offends it.
pub type Ethics = Vec<(FieldId, f64)>;

#[derive(Clone, Debug)]
pub struct Head {
    pub name: Box<str>,
    /// A statement has one, which holds a topic.
    pub roles: Vec<Role>,
    /// How well worth telling it is, from 0 to 1.
    pub interest: f64,
    pub values: Ethics,
    pub is_secret: bool,
    pub sort: Sort,
}

#[derive(Clone, Debug)]
pub enum Sort {
    Task(ActionId),
    Goal(Box<Aim>),
    Fact,
    Predicate {
        /// It is about the past, and outlasts the goal that its topic served.
        is_past: bool,
        /// It is a thread of the story, for as long as the doer knows it.
        is_open: bool,
    },
    Obstacle,
}

/// A goal of a character's.
#[derive(Clone, Debug, Default)]
pub struct Aim {
    pub done: Option<Expr>,
    pub importance: Option<Expr>,
    pub deadline: Option<crate::Deadline>,
    pub means: Vec<Means>,
}

/// The [parts](crate::ThingDef::part) who know of something, or None for everyone.
pub type KnownTo = Option<Vec<u32>>;

/// A task that is a way to a goal. Its scope is the goal's roles, and then its picks.
#[derive(Clone, Debug)]
pub struct Means {
    pub act: ActTemplate,
    pub picks: Vec<(u8, KindId)>,
    pub when: Option<Expr>,
    pub known_to: KnownTo,
}

/// Why an act of an action can fail. Its scope is the action's.
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub head: Thing,
    pub when: Expr,
    /// The part of the action's `succeeds` that it is.
    pub conjunct: OpId,
    /// A goal's head, and its arguments.
    pub opens: Option<(Thing, Box<[Expr]>)>,
    /// Who knows of it without having met it.
    pub known_to: KnownTo,
    pub fails: Option<(Tree, Length)>,
}

/// The predicates that the engine itself gives a meaning to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Predicates {
    pub wants: Thing,
    pub needs: Thing,
    pub reached: Thing,
    pub can: Thing,
    pub intends: Thing,
    pub finished: Thing,
    pub secret: Thing,
}

#[derive(Clone, Debug, Default)]
pub struct Topics {
    /// The heads are the things from this one on. None in a scenario that has no talk.
    pub first: Thing,
    pub heads: Vec<Head>,
    /// The kind that every head is of.
    pub kind: KindId,
    /// By action: its head, or none.
    pub of_action: Vec<Thing>,
    pub predicates: Predicates,
    /// Each topic that is a fact, with the value that it claims.
    pub claims: Vec<(Bindings, Fact, Value)>,
    /// Indices into `claims`.
    pub claims_on: Map<Fact, Vec<u32>>,
    /// By [part](crate::ThingDef::part): whether they talk, listen and remember.
    pub talkers: Vec<bool>,
}

impl Topics {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    #[inline]
    pub fn head(&self, thing: Thing) -> Option<&Head> {
        self.heads.get(thing.index().wrapping_sub(self.first.index()))
    }

    pub fn things(&self) -> impl Iterator<Item = (Thing, &Head)> {
        (self.first.0..).map(Thing).zip(&self.heads)
    }

    /// A topic's predicate, or none, and the goal, task or fact that it is about.
    #[inline]
    pub fn split(&self, topic: &Bindings) -> (Thing, Bindings) {
        match self.head(topic.0[0]).map(|head| &head.sort) {
            Some(Sort::Predicate { .. } | Sort::Obstacle) => (topic.0[0], topic.after(1)),
            _ => (Thing::NONE, *topic),
        }
    }

    /// The topic that an act is about, if it is one of talk.
    pub fn within(&self, cast: &Bindings) -> Option<Bindings> {
        cast.things().position(|thing| self.head(thing).is_some()).map(|at| cast.after(at))
    }

    #[inline]
    pub fn is_past(&self, predicate: Thing) -> bool {
        matches!(
            self.head(predicate),
            Some(Head { sort: Sort::Predicate { is_past: true, .. }, .. })
        )
    }

    pub fn aim(&self, head: Thing) -> Option<&Aim> {
        if let Sort::Goal(aim) = &self.head(head)?.sort { Some(aim) } else { None }
    }

    pub fn action(&self, head: Thing) -> Option<ActionId> {
        if let Sort::Task(action) = self.head(head)?.sort { Some(action) } else { None }
    }

    /// The fields of the two facts below.
    pub const SIGNS: u64 = 1 << FieldId::CLOSED.0 | 1 << FieldId::HOLDER.0;

    /// What to watch, and to give news of, for all that is known of one head's topics. A head is
    /// no door, so this fact stands for nothing else.
    #[inline]
    pub(crate) fn sign(head: Thing) -> Fact {
        Fact::closed(head)
    }

    /// The same, for only whether its goals are wanted.
    #[inline]
    pub(crate) fn sign_of_wanting(head: Thing) -> Fact {
        Fact::holder(head)
    }
}

impl Model {
    /// The act that a task is.
    pub fn act_of(&self, task: &Bindings) -> Option<crate::Act> {
        Some(crate::Act { action: self.topics.action(task.0[0])?, cast: task.after(1) })
    }

    /// The task that an act is, if it is one that can be talked about.
    pub fn task_of(&self, act: &crate::Act) -> Option<Bindings> {
        let head = self.topics.of_action.get(act.action.index()).filter(|head| head.is_some())?;
        Some(act.cast.behind(*head))
    }

    /// The obstacles that a task can meet.
    pub fn obstacles(&self, task: &Bindings) -> &[Obstacle] {
        self.topics.action(task.0[0]).map_or(&[], |action| &self.action(action).obstacles)
    }
}
