//! What the writer has given the director: events, goals, observation points, and how to meet the player.

mod joins;
mod outline;
mod pool;
mod reach;
mod survey;
mod walk;

pub(crate) use joins::{GoalSearch, Lead, Level, RoleSearch, Tests, TriggerSearch};
pub(crate) use outline::{Bearing, Filler, Outline, Writer};
pub use pool::{GoalPool, Objective, PooledGoal};
pub(crate) use survey::Survey;

use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{
    Act, ActTemplate, ActionId, Bindings, Expr, FieldId, Model, Operand, Pattern, Phase, Role,
    Thing, Tick,
};
use serde::{Deserialize, Serialize};

/// What the director knows of an event. How it is played is in its action.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EventSpec {
    /// The action that plays it.
    pub action: ActionId,
    /// What it costs in a plan.
    pub cost: Option<Expr>,
    /// The condition on which it fires by itself.
    pub trigger: Option<Expr>,
    /// How long to leave it after it has failed.
    pub retry: Tick,
    /// Whether a plan may use it.
    pub is_planned: bool,
    /// The events that it is run as, if it is compound.
    pub parts: Vec<ActTemplate>,
    /// Who is considered for its roles.
    pub filters: Vec<RoleFilter>,
    /// What is done when it has waited too long for the player.
    pub nudge: Option<ActTemplate>,
}

/// Who is considered for a role. It is judged on the story as it stands, and never planned for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoleFilter {
    /// The index of the role.
    pub slot: usize,
    /// What must be true of a candidate.
    pub primed: Option<Expr>,
    /// How near a candidate must be.
    pub within: Option<Radius>,
}

/// A distance from something, within which a role is cast.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Radius {
    /// How far it reaches.
    pub metres: f64,
    /// Its centre: a thing, or whoever has an earlier role.
    pub of: Operand,
}

/// A mark at which to wait for an event that has a certain thing in it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Post {
    /// The thing that can be watched from there.
    pub watched: Thing,
    /// The mark.
    pub mark: Thing,
}

/// The director's leaning toward those who have been in events before.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Salience {
    /// The property that each event adds to.
    pub field: FieldId,
    /// What it costs to cast someone who has none of it.
    pub weight: f64,
}

/// A state or an event that the director must bring about.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Goal {
    /// The goal as written, which messages and saves know it by.
    pub text: Box<str>,
    /// The variables of its pattern.
    pub scope: Vec<Role>,
    /// The event that reaches it, if an event does.
    pub event: Option<Pattern>,
    /// The condition that reaches it. With `event`, it is asked once that is done.
    pub when: Option<Expr>,
    /// When it is given up as missed.
    pub deadline: Option<greenroom_world::Deadline>,
}

impl Goal {
    /// The condition that reaches it, unless it takes an event.
    pub(crate) fn state(&self) -> Option<&Expr> {
        self.when.as_ref().filter(|_| self.event.is_none())
    }

    /// Its variables, if this act matches its event. `cast` has those that are bound already.
    pub(crate) fn bind(&self, phase: Phase, act: &Act, cast: &Bindings) -> Option<Bindings> {
        self.event.as_ref()?.bind(phase, act, cast)
    }
}

/// An act that can be played in place of one of the player's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailureMode {
    /// The action that it stands in for.
    pub of: ActionId,
    /// The act that is played, in the roles of that action.
    pub act: ActTemplate,
    /// What counts against playing it. With none, that is 1.
    pub cost: Option<Expr>,
}

/// Someone to send when the player is making for an act that cannot be allowed, or attempts one in their room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Interception {
    /// The action that the player is headed off from.
    pub of: ActionId,
    /// The action's roles, and then whoever is sent.
    pub scope: Vec<Role>,
    /// What must be true of whoever is sent.
    pub when: Option<Expr>,
    /// What they are sent to do.
    pub act: ActTemplate,
    /// How near to the action's target the player's walk must end, and how near to the player a bystander must be.
    pub metres: f64,
    /// How long to leave it before the player is headed off again.
    pub retry: Tick,
    /// Whether bystanders keep to `retry` too, as they do if the writer has given it.
    pub rests_bystanders: bool,
    /// What counts against a bystander's act. With none, it is played only when nothing else would leave a plan.
    pub cost: Option<Expr>,
}

/// What counts against a response to the player.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Weights {
    /// The weight of each past event that a response leaves pointless.
    pub history: f64,
    /// The weight of each unit of a failure mode's cost.
    pub action: f64,
    /// The weight of each time that the failure mode has been played before.
    pub repetition: f64,
    /// The weight of each unit of cost that a response adds to the events to come.
    pub future: f64,
}

/// How the director may respond to the player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mediation {
    /// The acts that can be played in place of the player's.
    pub modes: Vec<FailureMode>,
    /// The ways to head the player off.
    pub interceptions: Vec<Interception>,
    /// How responses are scored.
    pub weights: Weights,
    /// How long the story waits for the player before a nudge, and then before it recasts.
    pub patience: Tick,
    /// Whether rulings are prepared for the likeliest attempts first, and not the soonest.
    pub prepares_likeliest: bool,
}

impl Mediation {
    /// The failure modes of an action.
    pub fn modes_of(&self, action: ActionId) -> impl Iterator<Item = &FailureMode> {
        self.modes.iter().filter(move |mode| mode.of == action)
    }

    /// The ways to keep the player from an action.
    pub fn interceptions_of(&self, action: ActionId) -> impl Iterator<Item = &Interception> {
        self.interceptions.iter().filter(move |rule| rule.of == action)
    }

    /// Whether any response is ever scored against another.
    pub fn weighs_responses(&self) -> bool {
        !self.modes.is_empty() || self.interceptions.iter().any(|rule| rule.cost.is_some())
    }

    /// Whether an action has any failure mode.
    pub fn has_modes(&self, action: ActionId) -> bool {
        self.modes_of(action).next().is_some()
    }
}

/// All that the writer has given the director. It is fixed when the scenario is compiled.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DirectorSpec {
    /// Every event.
    pub events: Vec<EventSpec>,
    /// The goals, in the order that they must be reached in.
    pub goals: Vec<Goal>,
    /// The goals that are taken up in any order, again and again.
    pub pool: GoalPool,
    /// The conditions that no plan may make true.
    pub nevers: Vec<Expr>,
    /// Each thing that can be watched, and a mark to watch it from.
    pub posts: Vec<Post>,
    /// The action by which a character waits at one of the `posts`.
    pub stand_by: Option<ActionId>,
    /// What a metre's walk costs.
    pub fare: f64,
    /// The most work that it may do in one tick, if the writer has said.
    pub budget: Option<u64>,
    /// How casting favours those who have been cast before, if it does.
    pub salience: Option<Salience>,
    /// How the director may respond to the player.
    pub mediation: Mediation,
    pub(crate) survey: Survey,
    pub(crate) joins: joins::Joins,
    pub(crate) reaches: reach::Reaches,
}

impl DirectorSpec {
    /// Whether it has neither events nor goals, so that there is nothing to direct.
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && !self.has_goals()
    }

    /// Whether it has any goal, in the list or in the pool.
    pub fn has_goals(&self) -> bool {
        !self.goals.is_empty() || !self.pool.goals.is_empty()
    }

    /// What is known of an action as an event, if it is one.
    pub fn event_spec(&self, action: ActionId) -> Option<&EventSpec> {
        self.events.iter().find(|event| event.action == action)
    }

    /// What an event may read and write, if the action is one.
    pub(crate) fn outline(&self, action: ActionId) -> Option<&Outline> {
        self.survey.outlines.get(self.events.iter().position(|event| event.action == action)?)
    }

    /// Works out what events read and change. It must be called once everything else is in place.
    pub fn survey(&mut self, model: &Model, things: usize) {
        self.survey = Survey::of(self, model, things);
        self.joins = joins::Joins::of(self, model);
        self.reaches = reach::Reaches::of(self, model);
    }
}
