//! What can be talked about: goals, tasks, facts, and statements about them.
//!
//! Each sort of topic has a *head*, which is a thing that nobody can pick or count. A topic is its
//! head and then its arguments, laid flat in a [`Topic`]: `finished(rob(john, bank))` is four things.
//! So an act about a topic is an act like any other, to claims, patterns, saves and lines.

use crate::{
    ActTemplate, ActionId, Bindings, Expr, Fact, FieldId, KindId, Length, Model, OpId, Role, Thing,
    Tick, Topic, Tree, Value,
};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// How far something upholds each value that it bears on, or with a negative number offends it.
pub type Ethics = Vec<(FieldId, f64)>;

/// The name and the roles that all topics of one sort share, such as `rob` or `finished`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    /// Its name, as written.
    pub name: Box<str>,
    /// The roles of its topics. A statement has one, which holds a topic.
    pub roles: Vec<Role>,
    /// How well worth telling it is, from 0 to 1.
    pub interest: f64,
    /// The values that its topics bear on.
    pub values: Ethics,
    /// Whether the doer counts it a secret.
    pub is_secret: bool,
    /// The ticks after which news of one of its topics is forgotten, if it ever is.
    pub forget: Option<Tick>,
    /// What its topics are.
    pub sort: Sort,
}

/// What the topics of a [`Head`] are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Sort {
    /// Acts of this action.
    Task(ActionId),
    /// Goals that characters can have.
    Goal(Box<Aim>),
    /// Claims that a fact has some value.
    Fact,
    /// Statements about a goal, a task or a fact.
    Predicate {
        /// It is about the past, and outlasts the goal that its topic served.
        is_past: bool,
        /// It is a thread of the story, for as long as the doer knows it.
        is_open: bool,
    },
    /// Statements that something stands in the way of a task.
    Obstacle,
}

/// A goal of a character's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Aim {
    /// What is true once it is reached.
    pub done: Option<Expr>,
    /// How much it matters, from 0 to 1.
    pub importance: Option<Expr>,
    /// When it is given up.
    pub deadline: Option<crate::Deadline>,
    /// The tasks that are ways to it.
    pub means: Vec<Means>,
}

/// The [parts](crate::ThingDef::part) who know of something, or None for everyone.
pub type KnownTo = Option<Vec<u32>>;

/// A task that is a way to a goal. Its scope is the goal's roles, and then its picks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Means {
    /// The task.
    pub act: ActTemplate,
    /// The slot and the kind of each thing that is picked for it.
    pub picks: Vec<(u8, KindId)>,
    /// What must be true for it to be a way to the goal.
    pub when: Option<Expr>,
    /// Who knows of it without being told.
    pub known_to: KnownTo,
}

/// Why an act of an action can fail. Its scope is the action's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Obstacle {
    /// The head of the statement that it stands in the way.
    pub head: Thing,
    /// What is true while it stands in the way.
    pub when: Expr,
    /// The part of the action's `succeeds` that it is.
    pub conjunct: OpId,
    /// The goal that it gives rise to: its head, and its arguments.
    pub opens: Option<(Thing, Box<[Expr]>)>,
    /// Who knows of it without having met it.
    pub known_to: KnownTo,
    /// The tree that plays this failure and its length, in place of the action's own.
    pub fails: Option<(Tree, Length)>,
}

/// A topic that is a fact: it claims that the fact has one value.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Claim {
    /// The topic.
    pub topic: Topic,
    /// The fact that it is about.
    pub fact: Fact,
    /// The value that makes it true.
    pub value: Value,
}

/// The predicates that the engine itself gives a meaning to.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Predicates {
    /// The doer has this goal.
    pub wants: Thing,
    /// An obstacle calls for this goal.
    pub needs: Thing,
    /// This goal has been reached.
    pub reached: Thing,
    /// This task is a way to a goal.
    pub can: Thing,
    /// The doer has agreed to do this task.
    pub intends: Thing,
    /// This task has been done.
    pub finished: Thing,
    /// This goal or task is a secret.
    pub secret: Thing,
}

/// All that a scenario's characters can talk about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Topics {
    /// The first head. The rest follow without a gap. None in a scenario that has no talk.
    pub first: Thing,
    /// The heads, from `first` on.
    pub heads: Vec<Head>,
    /// The kind that every head is of.
    pub kind: KindId,
    /// By action: its head, or none.
    pub of_action: Vec<Thing>,
    /// The heads that the engine itself gives a meaning to.
    pub predicates: Predicates,
    /// Each topic that is a fact, in order.
    pub claims: Vec<Claim>,
    /// By [part](crate::ThingDef::part): whether they talk, listen and remember.
    pub talkers: Vec<bool>,
    /// More of the scenario's characters talk than [`HANDFUL`](crate::limits::HANDFUL).
    pub is_crowded: bool,
}

impl Topics {
    /// Whether the scenario has no talk.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    /// The head that a thing is, if it is one.
    #[inline]
    pub fn head(&self, thing: Thing) -> Option<&Head> {
        self.heads.get(thing.index().wrapping_sub(self.first.index()))
    }

    /// Every head, with the thing that it is.
    pub fn things(&self) -> impl Iterator<Item = (Thing, &Head)> {
        (self.first.0..).map(Thing).zip(&self.heads)
    }

    /// A topic's predicate, or none, and the goal, task or fact that it is about.
    #[inline]
    pub fn split(&self, topic: &Topic) -> (Thing, Topic) {
        match self.head(topic.head()).map(|head| &head.sort) {
            Some(Sort::Predicate { .. } | Sort::Obstacle) => (topic.head(), topic.args().into()),
            _ => (Thing::NONE, *topic),
        }
    }

    /// The topic that an act is about, if it is one of talk.
    pub fn within(&self, cast: &Bindings) -> Option<Topic> {
        cast.things().position(|thing| self.head(thing).is_some()).map(|at| cast.after(at).into())
    }

    /// Whether a predicate is about the past.
    #[inline]
    pub fn is_past(&self, predicate: Thing) -> bool {
        matches!(
            self.head(predicate),
            Some(Head { sort: Sort::Predicate { is_past: true, .. }, .. })
        )
    }

    /// Whether a predicate is a thread of the story.
    #[inline]
    pub fn is_open(&self, predicate: Thing) -> bool {
        matches!(
            self.head(predicate),
            Some(Head { sort: Sort::Predicate { is_open: true, .. }, .. })
        )
    }

    /// The goal that a head names, if it names one.
    pub fn aim(&self, head: Thing) -> Option<&Aim> {
        if let Sort::Goal(aim) = &self.head(head)?.sort { Some(aim) } else { None }
    }

    /// The action of the task that a head names, if it names one.
    pub fn action(&self, head: Thing) -> Option<ActionId> {
        if let Sort::Task(action) = self.head(head)?.sort { Some(action) } else { None }
    }
}

impl Model {
    /// The act that a task is.
    pub fn act_of(&self, task: &Topic) -> Option<crate::Act> {
        Some(crate::Act { action: self.topics.action(task.head())?, cast: task.args() })
    }

    /// The task that an act is, if it is one that can be talked about.
    pub fn task_of(&self, act: &crate::Act) -> Option<Topic> {
        let head = self.topics.of_action.get(act.action.index()).filter(|head| head.is_some())?;
        Some(Topic::new(*head, &act.cast))
    }

    /// The obstacles that a task can meet.
    pub fn obstacles(&self, task: &Topic) -> &[Obstacle] {
        self.topics.action(task.head()).map_or(&[], |action| &self.action(action).obstacles)
    }
}
