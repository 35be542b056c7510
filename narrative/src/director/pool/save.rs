//! The pool, in a save. A goal is known by its name, and each of its cast by the name of their role.

use super::{Audition, GoalRecord, Rota};
use crate::{
    DirectorView, PooledGoal,
    director::{Director, Pursuit, save::SavedPursuit},
    spec::Objective,
};
use alloc::{format, string::String, vec, vec::Vec};
use greenroom_world::{
    Act, Bindings, CastGoal, Loader, Map, Tick,
    form::{AnyThing, Saved},
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(in crate::director) struct SavedPool {
    running: Vec<SavedRunning>,
    /// Each goal's name, the end of its rest, and how often it has been passed over.
    goals: Vec<(String, Option<Tick>, u32)>,
    turns: Saved<Map<AnyThing, u32>>,
    audition: Option<SavedAudition>,
    waits_until: Tick,
    exhausted: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedCastGoal {
    goal: String,
    /// Each role, and who is in it.
    cast: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
struct SavedRunning {
    #[serde(flatten)]
    goal: SavedCastGoal,
    since: Tick,
    #[serde(flatten)]
    pursuit: SavedPursuit,
}

/// It counts along the goals and the crowd, and so is begun again after an edit.
#[derive(Serialize, Deserialize)]
struct SavedAudition {
    began: Tick,
    goal: u32,
    leads: u32,
    best: Vec<(SavedCastGoal, f64)>,
    encores: u32,
    partial: bool,
    work: u64,
}

fn called<'a>(
    loader: &Loader,
    view: DirectorView<'a>,
    name: &str,
) -> Option<(usize, &'a PooledGoal)> {
    view.spec.pool.goals.iter().enumerate().find(|(_, it)| loader.same_name(&it.name, name))
}

impl SavedCastGoal {
    fn of(view: DirectorView, it: &CastGoal) -> Self {
        let (goal, saver) = (&view.spec.pool.goals[it.goal as usize], view.world.saver(view.model));
        let cast = goal
            .roles()
            .iter()
            .zip(it.cast.0)
            .map(|(role, it)| ((*role.name).into(), saver.thing(it)));
        Self { goal: (*goal.name).into(), cast: cast.collect() }
    }

    /// A role that has been renamed keeps whoever was in its position.
    fn load(&self, loader: &mut Loader, view: DirectorView) -> Option<CastGoal> {
        let name = &self.goal;
        let Some((index, goal)) = called(loader, view, name) else {
            return loader.misfit(format!("there is no longer a goal \"{name}\" in the pool"));
        };
        let mut cast = Bindings::default();
        let is_filled = goal.roles().len() == self.cast.len()
            && goal.roles().iter().enumerate().all(|(slot, role)| {
                let by_name = self.cast.iter().find(|(own, _)| loader.same_name(own, &role.name));
                let thing = loader.thing(&by_name.unwrap_or(&self.cast[slot]).1, role.kind);
                let thing = thing.filter(|it| !cast.0.contains(it));
                thing.inspect(|&it| cast.0[slot] = it).is_some()
            });
        if is_filled {
            return Some(CastGoal { goal: index as u32, cast });
        }
        let names = Vec::from_iter(self.cast.iter().map(|(_, who)| &**who)).join(", ");
        loader.misfit(format!("the goal {name}({names}) no longer fits its roles, and is given up"))
    }
}

impl Director {
    /// None if there is no pool.
    pub(in crate::director) fn save_pool(&self, view: DirectorView) -> Option<SavedPool> {
        let Rota { goals, turns, audition, waits_until, is_exhausted } = &self.rota;
        let running = self.pursuits.iter().filter_map(|it| {
            let goal = SavedCastGoal::of(view, &it.plan.objective.pooled()?);
            Some(SavedRunning { goal, since: it.since, pursuit: it.save(view, &self.cache) })
        });
        let goals = goals.iter().zip(&view.spec.pool.goals);
        let goals = goals.map(|(&GoalRecord { rests_until, passed_over }, it)| {
            ((*it.name).into(), rests_until, passed_over)
        });
        let audition = audition.clone().map(|it| {
            let Audition {
                began,
                goal,
                leads,
                best,
                encores,
                is_partial: partial,
                work,
                served: _,
            } = it;
            let best =
                best.iter().map(|(it, merit)| (SavedCastGoal::of(view, it), *merit)).collect();
            SavedAudition { began, goal, leads, best, encores, partial, work }
        });
        (!view.spec.pool.goals.is_empty()).then(|| SavedPool {
            running: running.collect(),
            goals: goals.collect(),
            turns: view.world.saver(view.model).save::<Map<AnyThing, u32>>(turns),
            audition,
            waits_until: *waits_until,
            exhausted: *is_exhausted,
        })
    }

    /// The list's pursuit must have been loaded.
    pub(in crate::director) fn load_pool(
        &mut self,
        loader: &mut Loader,
        view: DirectorView,
        saved: &SavedPool,
        is_playing: &dyn Fn(&Act) -> bool,
    ) {
        let SavedPool { running, goals: records, turns, audition, waits_until, exhausted } = saved;
        for SavedRunning { goal, since, pursuit } in running {
            let (goal, mut pursuit) =
                (goal.load(loader, view), Pursuit::load(loader, view, pursuit, is_playing));
            if let Some(goal) = goal {
                (pursuit.plan.objective, pursuit.since) = (Objective::Pooled(goal), *since);
                self.pursuits.push(pursuit);
            } else {
                self.disband(pursuit);
            }
        }
        let mut goals = vec![GoalRecord::default(); view.spec.pool.goals.len()];
        for &(ref name, rests_until, passed_over) in records {
            if let Some((index, goal)) = called(loader, view, name) {
                // An edit may have shortened its rest.
                let latest =
                    view.world.now.saturating_add(goal.rest.max(view.model.ticks_per_second));
                goals[index] =
                    GoalRecord { rests_until: rests_until.map(|it| it.min(latest)), passed_over };
            }
        }
        let audition =
            audition.as_ref().filter(|_| !loader.is_edited).map(|it| {
                let &SavedAudition {
                    began,
                    goal,
                    leads,
                    ref best,
                    encores,
                    partial: is_partial,
                    work,
                } = it;
                let mut best = Vec::from_iter(
                    best.iter().filter_map(|(it, merit)| Some((it.load(loader, view)?, *merit))),
                );
                best.retain(|(it, _)| it.goal <= goal);
                best.sort_by_key(|(it, _)| it.goal);
                Audition { began, goal, leads, best, encores, is_partial, work, served: None }
            });
        let turns = loader.load::<Map<AnyThing, u32>>(turns).unwrap_or_default();
        self.rota =
            Rota { goals, turns, audition, waits_until: *waits_until, is_exhausted: *exhausted };
        if loader.is_edited {
            self.rota.reopen();
        }
    }
}
