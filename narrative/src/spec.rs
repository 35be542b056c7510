//! What the writer has given the director: events, goals, observation points, and how to meet the player.

mod survey;
mod walk;

pub(crate) use survey::Survey;

use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{
    ActTemplate, ActionId, Expr, FieldId, Model, Operand, Pattern, Role, Thing, Tick,
};

/// What the director knows of an event. How it is played is in its action.
#[derive(Clone, Debug)]
pub struct EventSpec {
    pub action: ActionId,
    pub cost: Option<Expr>,
    pub trigger: Option<Expr>,
    /// How long to leave it after it has failed.
    pub retry: Tick,
    pub is_planned: bool,
    /// The events that it is run as, if it is compound.
    pub parts: Vec<ActTemplate>,
    pub auditions: Vec<RoleFilter>,
    /// What is done when it has waited too long for the player.
    pub nudge: Option<ActTemplate>,
}

/// Who is considered for a role. It is judged on the story as it stands, and never planned for.
#[derive(Clone, Debug)]
pub struct RoleFilter {
    pub slot: usize,
    pub primed: Option<Expr>,
    /// So many metres from a thing, or from whoever has an earlier role.
    pub within: Option<(f64, Operand)>,
}

#[derive(Clone, Debug)]
pub struct Goal {
    pub text: Box<str>,
    /// The variables of its pattern.
    pub scope: Vec<Role>,
    pub event: Option<Pattern>,
    /// With `event`, this is asked once that is done.
    pub when: Option<Expr>,
    pub deadline: Option<greenroom_world::Deadline>,
}

/// An act that can be played in place of one of the player's.
#[derive(Clone, Debug)]
pub struct FailureMode {
    pub of: ActionId,
    pub act: ActTemplate,
    pub cost: Option<Expr>,
}

/// Someone to send when the player is seen to be making for an act that cannot be allowed.
#[derive(Clone, Debug)]
pub struct Interception {
    pub of: ActionId,
    /// The action's roles, and then whoever is sent.
    pub scope: Vec<Role>,
    pub when: Option<Expr>,
    pub act: ActTemplate,
    pub metres: f64,
    pub retry: Tick,
}

/// What counts against a response to the player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weights {
    /// For each past event that it leaves pointless.
    pub history: f64,
    /// For each unit of a failure mode's cost.
    pub action: f64,
    /// For each time that the failure mode has been played before.
    pub repetition: f64,
    /// For each unit of cost that it adds to the events to come.
    pub future: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Mediation {
    pub modes: Vec<FailureMode>,
    pub interceptions: Vec<Interception>,
    pub weights: Weights,
    /// How long the story waits for the player before a nudge, and then before it recasts.
    pub patience: Tick,
    /// Rulings are prepared for the likeliest attempts first, and not the soonest.
    pub prepares_likeliest: bool,
}

impl Mediation {
    pub fn modes_of(&self, action: ActionId) -> impl Iterator<Item = &FailureMode> {
        self.modes.iter().filter(move |mode| mode.of == action)
    }

    pub fn has_modes(&self, action: ActionId) -> bool {
        self.modes_of(action).next().is_some()
    }
}

#[derive(Clone, Debug, Default)]
pub struct DirectorSpec {
    pub events: Vec<EventSpec>,
    pub goals: Vec<Goal>,
    pub nevers: Vec<Expr>,
    /// Each thing that can be watched, and a mark to watch it from.
    pub posts: Vec<(Thing, Thing)>,
    pub stand_by: Option<ActionId>,
    /// What a metre's walk costs.
    pub fare: f64,
    /// The planner's work in one tick.
    pub budget: u64,
    /// The property that events add to, and what it costs to cast someone who has none of it.
    pub salience: Option<(FieldId, f64)>,
    pub mediation: Mediation,
    pub(crate) survey: Survey,
}

impl DirectorSpec {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.goals.is_empty()
    }

    pub fn event_spec(&self, action: ActionId) -> Option<&EventSpec> {
        self.events.iter().find(|event| event.action == action)
    }

    /// Must be called once everything else is in place.
    pub fn survey(&mut self, model: &Model, things: usize) {
        self.survey = Survey::of(self, model, things);
    }
}
