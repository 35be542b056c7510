//! The goals that are taken up in any order, and what one plan is for.

use super::{DirectorSpec, Goal, RoleFilter};
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{Bindings, CastGoal, Expr, Origin, Role, Tick, mix};
use serde::{Deserialize, Serialize};

/// The goals that the director takes up in any order, again and again, and several at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GoalPool {
    /// The goals, in the order written.
    pub goals: Vec<PooledGoal>,
    /// How many may run at once.
    pub most: usize,
}

/// One goal of a [`GoalPool`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PooledGoal {
    /// What the journal and saves know it by.
    pub name: Box<str>,
    /// Where it is written.
    pub origin: Origin,
    /// What is to be brought about. Its scope begins with the roles that are cast.
    pub goal: Goal,
    /// How many of that scope are roles. The rest are variables of its pattern.
    pub role_count: usize,
    /// What must be true of a cast for it to be taken up.
    pub condition: Option<Expr>,
    /// Who is considered for its roles.
    pub filters: Vec<RoleFilter>,
    /// How much it is wanted with a cast. With none, that is 1.
    pub priority: Option<Expr>,
    /// How long it is left after one of its casts has ended.
    pub rest: Tick,
    /// How long a cast has before it is given up.
    pub within: Tick,
    /// How many casts of it may run at once.
    pub most: usize,
}

impl PooledGoal {
    /// The roles that are cast when it is taken up.
    pub fn roles(&self) -> &[Role] {
        &self.goal.scope[..self.role_count]
    }
}

/// What one plan is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    /// The list of goals, in order.
    #[default]
    List,
    /// One goal of the pool, with its cast.
    Pooled(CastGoal),
}

impl Objective {
    /// The goals that the plan must reach, in order.
    pub(crate) fn goals(self, spec: &DirectorSpec) -> &[Goal] {
        match self {
            Self::List => &spec.goals,
            Self::Pooled(it) => core::slice::from_ref(&spec.pool.goals[it.goal as usize].goal),
        }
    }

    /// The goal of the pool, unless it is the list.
    pub(crate) fn pooled(self) -> Option<CastGoal> {
        if let Self::Pooled(it) = self { Some(it) } else { None }
    }

    /// The things in the roles of its goals, whose expressions and patterns are judged with them.
    pub(crate) fn cast(self) -> Bindings {
        self.pooled().map_or_else(Bindings::default, |it| it.cast)
    }

    /// A stamp that tells it from every other. The list leaves `stamp` as it is.
    pub(crate) fn stamp(self, stamp: u64) -> u64 {
        self.pooled().map_or(stamp, |it| {
            it.cast.things().fold(mix(stamp, it.goal.into()), |stamp, it| mix(stamp, it.0.into()))
        })
    }
}
