//! The director, in a save. A search that is under way is finished for it, and the answer is kept
//! with the tick at which it would have come.

use super::{
    Director, EventFootprint, FailedEvent, Live, Status, Step,
    mediation::{Attempt, Mediator},
    planning::{Planning, Work},
};
use crate::{
    DirectorView, Goal,
    cache::PlanCache,
    query::{Answer, NoPlan},
};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{
    Act, ActionId, Bindings, Loader, SavedAct, SavedWrite, Saver, Tick, World, Write, limits::Limit,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct SavedDeed {
    needs: Vec<SavedWrite>,
    changes: Vec<SavedWrite>,
    restores: Vec<SavedWrite>,
}

impl EventFootprint {
    fn save(&self, saver: Saver) -> SavedDeed {
        let [needs, changes, restores] =
            [&self.needs, &self.changes, &self.restores].map(|facts| {
                facts.iter().map(|&(fact, value)| saver.write(Write::Set(fact, value))).collect()
            });
        SavedDeed { needs, changes, restores }
    }

    fn load(loader: &mut Loader, world: &World, saved: &SavedDeed) -> Self {
        let [needs, changes, restores] =
            [&saved.needs, &saved.changes, &saved.restores].map(|writes| {
                writes.iter().filter_map(|write| loader.write(world, write)?.setting()).collect()
            });
        Self { needs, changes, restores }
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedLive {
    act: SavedAct,
    deed: SavedDeed,
    held: u64,
    unmet: u32,
    met: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedPlanning {
    old: Vec<SavedAct>,
    due: Tick,
    /// The plan, or why there is none and whether that has been shown.
    answer: Result<Vec<SavedAct>, (String, bool)>,
    /// The limit at which it gave up, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedDirector {
    /// The text of each goal that has been reached or missed.
    reached: Vec<String>,
    /// Which of those were missed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    missed: Vec<usize>,
    /// The text of each other goal, the one that it was working toward first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ahead: Option<Vec<String>>,
    /// Each with whether it has begun, and the compound event that it is a part of.
    queue: Vec<(SavedAct, bool, Option<SavedAct>)>,
    live: Vec<SavedLive>,
    promises: Vec<(SavedAct, Vec<SavedWrite>)>,
    doubts: Vec<(SavedAct, Tick, bool)>,
    past: Vec<SavedDeed>,
    shuns_player: bool,
    mediator: SavedMediator,
    grounded: u64,
    planning: Option<SavedPlanning>,
    fired: Vec<SavedAct>,
    posted: Vec<SavedAct>,
    checked: bool,
    disturbed: bool,
    wants_another: bool,
    rests_until: Tick,
    excuse: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedAttempt {
    wanted: SavedAct,
    playing: SavedAct,
    plan: Option<Vec<SavedAct>>,
    stale: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMediator {
    attempts: Vec<SavedAttempt>,
    played: Vec<(String, u32)>,
    prepared: Option<Vec<SavedAct>>,
    patience: Option<(Tick, bool)>,
    headed_off: Vec<(String, Tick)>,
}

fn load_acts(loader: &mut Loader, world: &World, acts: &[SavedAct]) -> Vec<Act> {
    acts.iter().filter_map(|act| loader.act(world, act)).collect()
}

impl Mediator {
    fn save(&self, saver: Saver) -> SavedMediator {
        let plan = |plan: &Option<Vec<Act>>| {
            plan.as_ref().map(|it| it.iter().map(|act| saver.act(act)).collect())
        };
        let attempt = |it: &Attempt| SavedAttempt {
            wanted: saver.act(&it.wanted),
            playing: saver.act(&it.playing),
            plan: plan(&it.plan),
            stale: it.is_stale,
        };
        let [played, headed_off] = [&self.played, &self.headed_off].map(|counts| {
            counts
                .iter()
                .map(|&(action, count)| ((*saver.model.action(action).name).into(), count))
                .collect()
        });
        let attempts = self.attempts.iter().map(attempt).collect();
        SavedMediator {
            attempts,
            played,
            prepared: plan(&self.prepared),
            patience: self.patience,
            headed_off,
        }
    }

    fn load(
        loader: &mut Loader,
        view: DirectorView,
        saved: &SavedMediator,
        is_playing: &dyn Fn(&Act) -> bool,
    ) -> Self {
        let action = |(name, count): &(String, u32)| {
            let index =
                view.model.actions.iter().position(|it| loader.same_name(&it.name, name))?;
            Some((ActionId::at(index), *count))
        };
        let [played, headed_off] =
            [&saved.played, &saved.headed_off].map(|it| it.iter().filter_map(action).collect());
        let world = view.world;
        let attempt = |it: &SavedAttempt| {
            Some(Attempt {
                wanted: loader.act(world, &it.wanted)?,
                playing: loader.act(world, &it.playing).filter(is_playing)?,
                plan: it.plan.as_ref().map(|plan| load_acts(loader, world, plan)),
                is_stale: it.stale,
            })
        };
        let attempts = saved.attempts.iter().filter_map(attempt).collect();
        let prepared = saved.prepared.as_ref().map(|plan| load_acts(loader, world, plan));
        Self { attempts, played, prepared, patience: saved.patience, headed_off }
    }
}

impl Planning {
    /// None if it comes to a fault, which a new search will find again.
    fn save(
        &self,
        view: DirectorView,
        mut memory: PlanCache,
        saver: Saver,
    ) -> Option<SavedPlanning> {
        let (mut copy, mut due) = (self.clone(), self.next_due(view.world.now));
        let (answer, limit) = loop {
            match copy.answer(view, &mut memory, due) {
                Some(Answer::Plan(events)) => {
                    break (Ok(events.iter().map(|act| saver.act(act)).collect()), None);
                }
                Some(Answer::None(NoPlan { why, limit })) => {
                    break (Err((why, limit.is_none())), limit);
                }
                Some(Answer::Overflow(_) | Answer::Fault(_)) => return None,
                None => due += 1,
            }
        };
        Some(SavedPlanning {
            old: self.old.iter().map(|act| saver.act(act)).collect(),
            due,
            answer,
            limit,
        })
    }
}

impl Director {
    pub fn save(&self, view: DirectorView) -> SavedDirector {
        let saver = Saver { model: view.model, world: view.world };
        let live = |live: &Live| SavedLive {
            act: saver.act(&live.act),
            deed: live.deed.save(saver),
            held: live.held,
            unmet: live.unmet,
            met: live.is_met,
        };
        let planning =
            self.planning.as_ref().and_then(|it| it.save(view, self.memory.clone(), saver));
        let goals = &view.spec.goals;
        let over = || (0..goals.len()).filter(|&goal| self.plot.is_over(goal));
        let mut ahead = Vec::from_iter((0..goals.len()).filter(|&goal| !self.plot.is_over(goal)));
        ahead.sort_by_key(|&goal| self.plot.displaced.is_none_or(|it| it.0 != goal));
        SavedDirector {
            ahead: Some(ahead.iter().map(|&goal| (*goals[goal].text).into()).collect()),
            reached: over().map(|goal| (*goals[goal].text).into()).collect(),
            missed: (0..)
                .zip(over())
                .filter(|(_, it)| self.missed.contains(it))
                .map(|(at, _)| at)
                .collect(),
            queue: self
                .plot
                .queue
                .iter()
                .map(|step| {
                    (
                        saver.act(&step.act),
                        step.status != Status::Waiting,
                        step.whole.map(|act| saver.act(&act)),
                    )
                })
                .collect(),
            live: self.plot.live.iter().map(live).collect(),
            promises: self
                .plot
                .promises
                .iter()
                .map(|(act, writes)| {
                    (saver.act(act), writes.iter().map(|&write| saver.write(write)).collect())
                })
                .collect(),
            doubts: self
                .plot
                .doubts
                .iter()
                .map(|doubt| (saver.act(&doubt.act), doubt.until, doubt.has_failed))
                .collect(),
            past: self.plot.past.iter().map(|deed| deed.save(saver)).collect(),
            shuns_player: self.plot.shuns_player,
            mediator: self.mediator.save(saver),
            grounded: self.grounded,
            checked: self.is_checked && planning.is_some() == self.planning.is_some(),
            planning,
            fired: self.fired.iter().map(|act| saver.act(act)).collect(),
            posted: self.posted.iter().map(|act| saver.act(act)).collect(),
            disturbed: self.is_disturbed,
            wants_another: self.wants_another,
            rests_until: self.rests_until,
            excuse: self.excuse.as_deref().map(Into::into),
        }
    }

    /// `is_playing` says whether an act has been put back on the stage. One that has not starts over.
    pub fn load(
        loader: &mut Loader,
        view: DirectorView,
        saved: &SavedDirector,
        is_playing: &dyn Fn(&Act) -> bool,
    ) -> Self {
        let (world, goals) = (view.world, &view.spec.goals);
        let acts = |loader: &mut Loader, acts: &[SavedAct]| load_acts(loader, world, acts);
        let writes = |loader: &mut Loader, writes: &[SavedWrite]| {
            writes.iter().filter_map(|write| loader.write(world, write)).collect::<Vec<Write>>()
        };
        let mut director = Self {
            grounded: saved.grounded,
            is_disturbed: saved.disturbed,
            wants_another: saved.wants_another,
            rests_until: saved.rests_until,
            ..Self::default()
        };
        let aim = director.load_goals(loader, goals, saved);
        for (act, has_begun, whole) in &saved.queue {
            let Some(act) =
                loader.act(world, act).filter(|act| view.spec.event_spec(act.action).is_some())
            else {
                continue;
            };
            let whole =
                whole.as_ref().and_then(|whole| loader.act(world, whole)).filter(is_playing);
            let status = if whole == Some(act) {
                Status::Hosting
            } else if *has_begun && is_playing(&act) {
                Status::Running
            } else {
                Status::Waiting
            };
            director.plot.queue.push(Step { act, status, whole });
        }
        for live in &saved.live {
            let (deed, act) = (
                EventFootprint::load(loader, world, &live.deed),
                loader.act(world, &live.act).filter(is_playing),
            );
            director.plot.live.extend(act.map(|act| Live {
                act,
                deed,
                held: live.held,
                unmet: live.unmet,
                is_met: live.met,
                is_stopped: false,
            }));
        }
        director.plot.displaced = aim.filter(|&it| it != director.plot.reached).and_then(|goal| {
            let event = goals[goal].event.as_ref()?;
            let mut acts = director.plot.live.iter().map(|it| it.act);
            Some((
                goal,
                acts.find(|act| event.bind(event.phase, act, &Bindings::default()).is_some())?,
            ))
        });
        for (act, promised) in &saved.promises {
            director.plot.promises.extend(
                loader
                    .act(world, act)
                    .filter(is_playing)
                    .map(|act| (act, writes(loader, promised))),
            );
        }
        for (act, until, has_failed) in &saved.doubts {
            director.plot.doubts.extend(loader.act(world, act).map(|act| FailedEvent {
                act,
                until: *until,
                has_failed: *has_failed,
            }));
        }
        director.plot.past =
            saved.past.iter().map(|deed| EventFootprint::load(loader, world, deed)).collect();
        director.plot.shuns_player = saved.shuns_player;
        director.mediator = Mediator::load(loader, view, &saved.mediator, is_playing);
        director.planning =
            saved.planning.as_ref().filter(|_| director.plot.reached < goals.len()).map(
                |planning| {
                    let answer = planning.answer.as_ref().map_or_else(
                        |(why, _)| Answer::None(NoPlan { why: why.clone(), limit: planning.limit }),
                        |events| Answer::Plan(acts(loader, events)),
                    );
                    Planning {
                        old: acts(loader, &planning.old),
                        work: Work::Done(answer, planning.due),
                    }
                },
            );
        (director.fired, director.posted) =
            (acts(loader, &saved.fired).into_iter().collect(), acts(loader, &saved.posted));
        director.is_checked = saved.checked;
        director.excuse = saved.excuse.as_deref().map(Into::into);
        if loader.is_edited {
            director.distrust_the_plan(goals);
        }
        director
    }

    /// Each goal that was over is over still, wherever it now stands, and no other is. Gives the one that was in hand.
    fn load_goals(
        &mut self,
        loader: &mut Loader,
        goals: &[Goal],
        saved: &SavedDirector,
    ) -> Option<usize> {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let texts = Vec::from_iter(goals.iter().map(|goal| squeezed(&goal.text)));
        let called = |loader: &Loader, text: &str| {
            let wanted = squeezed(text);
            Vec::from_iter((0..texts.len()).filter(|&goal| loader.same_name(&texts[goal], &wanted)))
        };
        let ahead = saved.ahead.as_deref().unwrap_or_default();
        for (at, text) in saved.reached.iter().enumerate() {
            let twins = called(loader, text);
            let Some(&goal) = twins.iter().find(|it| !self.plot.overtaken.contains(it)) else {
                loader.misfit::<()>(format!(
                    "there is no longer a goal \"{text}\", which was over; any that has taken its place is still to be reached"
                ));
                continue;
            };
            if twins.len() < saved.reached.iter().chain(ahead).filter(|it| *it == text).count() {
                loader.misfit::<()>(format!(
                    "there are fewer goals \"{text}\" than there were, and the first is taken for the one that was over"
                ));
            }
            self.plot.overtaken.push(goal);
            self.missed.extend(saved.missed.contains(&at).then_some(goal));
        }
        self.plot.aim_at(0);
        called(loader, ahead.first()?).into_iter().find(|&goal| !self.plot.is_over(goal))
    }

    /// What it had worked out was for another scenario, so it checks its queue, and asks again if it had no plan.
    fn distrust_the_plan(&mut self, goals: &[Goal]) {
        (self.is_checked, self.is_disturbed) = (false, true);
        self.planning.take_if(|it| matches!(it.work, Work::Done(Answer::None(..), _)));
        self.mediator.unsettle();
        if self.plot.reached == goals.len() {
            self.abandon(false);
        }
    }
}
