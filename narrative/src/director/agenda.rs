//! The director's queue as it stands, for the studio to draw.

use super::{Director, LIST, Link, forecast::Forecast};
use crate::DirectorView;
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Act, Thing};

/// One event in the director's queue.
pub struct Booking {
    /// The event, with its cast.
    pub act: Act,
    /// Whether it has begun.
    pub is_running: bool,
    /// The characters and props that it has to itself.
    pub things: Vec<Thing>,
    /// How many steps must come one after another before it.
    pub round: usize,
}

/// What has become of one of the director's goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalState {
    /// It has come about.
    Reached,
    /// Its deadline passed first.
    Missed,
    /// It is the one that the director is working toward.
    Current,
    /// It comes after the current one.
    Later,
}

/// The director's goals and queue at one moment.
pub struct Agenda {
    /// The state of each goal, in the order written.
    pub goals: Vec<GoalState>,
    /// Whether a search for a plan is under way.
    pub is_planning: bool,
    /// Why the director has no plan, if it has none.
    pub excuse: Option<Arc<str>>,
    /// The queue, with the events that have begun first.
    pub bookings: Vec<Booking>,
    /// The causal links between the bookings.
    pub links: Vec<Link>,
}

impl Director {
    /// Its goals and queue as they stand.
    pub fn agenda(&self, view: DirectorView) -> Agenda {
        let (mut bookings, mut links) = (Vec::<Booking>::new(), Vec::new());
        if !self.pursuits[LIST].plan.queue.is_empty() {
            let forecast = Forecast::of(view, &mut self.cache.clone(), &self.pursuits[LIST].plan);
            links = forecast.links();
            for (entry, before) in forecast.entries.iter().zip(forecast.forerunners(&links)) {
                bookings.push(Booking {
                    act: entry.step.act,
                    is_running: !entry.step.is_waiting(),
                    things: entry.things.clone(),
                    round: before.iter().map(|&it| bookings[it].round + 1).max().unwrap_or(0),
                });
            }
        }
        let state = |goal: usize| match () {
            () if self.missed.contains(&goal) => GoalState::Missed,
            () if self.pursuits[LIST].plan.is_over(goal) => GoalState::Reached,
            () if goal == self.pursuits[LIST].plan.reached => GoalState::Current,
            () => GoalState::Later,
        };
        let goals = (0..view.spec.goals.len()).map(state).collect();
        let is_planning = self.pursuits[LIST].planning.is_some();
        Agenda { goals, is_planning, excuse: self.pursuits[LIST].excuse.clone(), bookings, links }
    }
}
