//! The director's queue as it stands, for the studio to draw.

use super::{Director, LIST, Link, forecast::Forecast};
use crate::DirectorView;
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Act, CastGoal, Thing, Tick};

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
    /// The goal of the pool that it is for. None if it is for the list.
    pub toward: Option<CastGoal>,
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

/// How one goal of the pool stands.
pub struct PoolEntry {
    /// Its casts that are running.
    pub running: Vec<CastGoal>,
    /// The tick at which its rest ends, if it is resting.
    pub rests_until: Option<Tick>,
}

/// The director's goals and queue at one moment.
pub struct Agenda {
    /// The state of each goal, in the order written.
    pub goals: Vec<GoalState>,
    /// Each goal of the pool, in the order written.
    pub pool: Vec<PoolEntry>,
    /// Whether a search for a plan is under way.
    pub is_planning: bool,
    /// Why the director has no plan, if it has none.
    pub excuse: Option<Arc<str>>,
    /// The list's queue and then that of each goal of the pool, each with the events that have begun first.
    pub bookings: Vec<Booking>,
    /// The causal links between the bookings.
    pub links: Vec<Link>,
}

impl Director {
    /// Its goals and queue as they stand.
    pub fn agenda(&self, view: DirectorView) -> Agenda {
        let (mut bookings, mut links) = (Vec::<Booking>::new(), Vec::new());
        let mut cache = self.cache.clone();
        for (_, plan) in self.running_plans(view.spec).filter(|(_, plan)| !plan.queue.is_empty()) {
            let (forecast, first) = (Forecast::of(view, &mut cache, plan), bookings.len());
            let own = forecast.links();
            for (entry, before) in forecast.entries.iter().zip(forecast.forerunners(&own)) {
                bookings.push(Booking {
                    act: entry.step.act,
                    is_running: !entry.step.is_waiting(),
                    things: entry.things.clone(),
                    round: before
                        .iter()
                        .map(|&it| bookings[first + it].round + 1)
                        .max()
                        .unwrap_or(0),
                    toward: plan.objective.pooled(),
                });
            }
            links.extend(own.into_iter().map(|it| Link {
                to: first + it.to,
                from: it.from.map(|it| first + it),
                ..it
            }));
        }
        let state = |goal: usize| match () {
            () if self.missed.contains(&goal) => GoalState::Missed,
            () if self.pursuits[LIST].plan.is_over(goal) => GoalState::Reached,
            () if goal == self.pursuits[LIST].plan.reached => GoalState::Current,
            () => GoalState::Later,
        };
        let goals = (0..view.spec.goals.len()).map(state).collect();
        let entry = |goal: usize| {
            let running =
                self.running_plans(view.spec).filter_map(|(_, plan)| plan.objective.pooled());
            PoolEntry {
                running: running.filter(|it| it.goal as usize == goal).collect(),
                rests_until: self.rota.goals.get(goal).and_then(|it| it.rests_until),
            }
        };
        let pool = (0..view.spec.pool.goals.len()).map(entry).collect();
        let is_planning = self.pursuits.iter().any(|it| it.planning.is_some());
        Agenda {
            goals,
            pool,
            is_planning,
            excuse: self.pursuits[LIST].excuse.clone(),
            bookings,
            links,
        }
    }
}
