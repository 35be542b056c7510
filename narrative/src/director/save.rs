//! The director, in a save. A search that is under way is finished for it, and the answer is kept
//! with the tick at which it would have come.

use super::{
    Director, DirectorPlan, EventFootprint, FailedEvent, Live, Status, Step,
    mediation::{Attempt, Mediator},
    planning::{Planning, Work},
    policy::Policy,
};
use crate::{
    ConditionWatcher, DirectorView, Goal,
    cache::PlanCache,
    query::{Answer, NoPlan},
};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{
    Act, ActionId, Bindings, Loader, SavedAct, SavedWrite, Saver, Tick, World, Write, limits::Limit,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct SavedFootprint {
    needs: Vec<SavedWrite>,
    changes: Vec<SavedWrite>,
    restores: Vec<SavedWrite>,
}

impl EventFootprint {
    fn save(&self, saver: Saver) -> SavedFootprint {
        let Self { needs, changes, restores } = self;
        let [needs, changes, restores] = [needs, changes, restores].map(|facts| {
            facts.iter().map(|&(fact, value)| saver.write(Write::Set(fact, value))).collect()
        });
        SavedFootprint { needs, changes, restores }
    }

    fn load(loader: &mut Loader, world: &World, saved: &SavedFootprint) -> Self {
        let SavedFootprint { needs, changes, restores } = saved;
        let [needs, changes, restores] = [needs, changes, restores].map(|writes| {
            writes.iter().filter_map(|write| loader.write(world, write)?.setting()).collect()
        });
        Self { needs, changes, restores }
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedLive {
    act: SavedAct,
    deed: SavedFootprint,
    held: u64,
    unmet: u32,
    met: bool,
}

impl Live {
    fn save(&self, saver: Saver) -> SavedLive {
        // One that is stopped is taken off before the tick ends.
        let &Self { ref act, ref footprint, held, unmet, is_met, is_stopped: _ } = self;
        SavedLive { act: saver.act(act), deed: footprint.save(saver), held, unmet, met: is_met }
    }

    fn load(loader: &mut Loader, world: &World, saved: &SavedLive) -> Option<Self> {
        let &SavedLive { ref act, ref deed, held, unmet, met } = saved;
        let footprint = EventFootprint::load(loader, world, deed);
        Some(Self {
            act: loader.act(world, act)?,
            footprint,
            held,
            unmet,
            is_met: met,
            is_stopped: false,
        })
    }
}

/// A step, whether it has begun, and the compound event that it is a part of.
#[derive(Debug, Serialize, Deserialize)]
struct SavedStep(SavedAct, bool, Option<SavedAct>);

impl Step {
    fn save(&self, saver: Saver) -> SavedStep {
        let Self { act, status, whole } = self;
        SavedStep(saver.act(act), *status != Status::Waiting, whole.map(|it| saver.act(&it)))
    }

    fn load(
        loader: &mut Loader,
        view: DirectorView,
        SavedStep(act, has_begun, whole): &SavedStep,
        is_playing: &dyn Fn(&Act) -> bool,
    ) -> Option<Self> {
        let act =
            loader.act(view.world, act).filter(|it| view.spec.event_spec(it.action).is_some())?;
        let whole = whole.as_ref().and_then(|it| loader.act(view.world, it)).filter(is_playing);
        let status = if whole == Some(act) {
            Status::Hosting
        } else if *has_begun && is_playing(&act) {
            Status::Running
        } else {
            Status::Waiting
        };
        Some(Self { act, status, whole })
    }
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

/// A [`Director`] as a save holds it, with names in place of indices.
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
    queue: Vec<SavedStep>,
    live: Vec<SavedLive>,
    promises: Vec<(SavedAct, Vec<SavedWrite>)>,
    doubts: Vec<(SavedAct, Tick, bool)>,
    past: Vec<SavedFootprint>,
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

fn save_acts<'a>(saver: Saver, acts: impl IntoIterator<Item = &'a Act>) -> Vec<SavedAct> {
    acts.into_iter().map(|act| saver.act(act)).collect()
}

fn load_acts(loader: &mut Loader, world: &World, acts: &[SavedAct]) -> Vec<Act> {
    acts.iter().filter_map(|act| loader.act(world, act)).collect()
}

impl Mediator {
    fn save(&self, saver: Saver) -> SavedMediator {
        let Self { attempts, played, prepared, patience, headed_off } = self;
        let attempt = |Attempt { wanted, playing, plan, is_stale }: &Attempt| SavedAttempt {
            wanted: saver.act(wanted),
            playing: saver.act(playing),
            plan: plan.as_ref().map(|plan| save_acts(saver, plan)),
            stale: *is_stale,
        };
        let named =
            |&(action, count): &(_, u32)| ((*saver.model.action(action).name).into(), count);
        SavedMediator {
            attempts: attempts.iter().map(attempt).collect(),
            played: played.iter().map(named).collect(),
            prepared: prepared.as_ref().map(|plan| save_acts(saver, plan)),
            patience: *patience,
            headed_off: headed_off.iter().map(named).collect(),
        }
    }

    fn load(
        loader: &mut Loader,
        DirectorView { model, world, spec: _ }: DirectorView,
        saved: &SavedMediator,
        is_playing: &dyn Fn(&Act) -> bool,
    ) -> Self {
        let SavedMediator { attempts, played, prepared, patience, headed_off } = saved;
        let action = |(name, count): &(String, u32)| {
            let index = model.actions.iter().position(|it| loader.same_name(&it.name, name))?;
            Some((ActionId::at(index), *count))
        };
        let [played, headed_off] =
            [played, headed_off].map(|it| it.iter().filter_map(action).collect());
        let attempt = |SavedAttempt { wanted, playing, plan, stale }: &SavedAttempt| {
            Some(Attempt {
                wanted: loader.act(world, wanted)?,
                playing: loader.act(world, playing).filter(is_playing)?,
                plan: plan.as_ref().map(|plan| load_acts(loader, world, plan)),
                is_stale: *stale,
            })
        };
        let attempts = attempts.iter().filter_map(attempt).collect();
        let prepared = prepared.as_ref().map(|plan| load_acts(loader, world, plan));
        Self { attempts, played, prepared, patience: *patience, headed_off }
    }
}

impl Planning {
    /// None if it comes to a fault, which a new search will find again.
    fn save(
        &self,
        view: DirectorView,
        mut cache: PlanCache,
        saver: Saver,
    ) -> Option<SavedPlanning> {
        // The work is finished in the copy.
        let Self { old, work: _ } = self;
        let (mut copy, mut due) = (self.clone(), self.next_due(view.world.now));
        let (answer, limit) = loop {
            match copy.answer(view, &mut cache, due) {
                Some(Answer::Plan(events)) => break (Ok(save_acts(saver, &events)), None),
                Some(Answer::None(NoPlan { why, limit })) => {
                    break (Err((why, limit.is_none())), limit);
                }
                Some(Answer::Overflow(_) | Answer::Fault(_)) => return None,
                None => due += 1,
            }
        };
        Some(SavedPlanning { old: save_acts(saver, old), due, answer, limit })
    }

    fn load(loader: &mut Loader, world: &World, saved: &SavedPlanning) -> Self {
        let SavedPlanning { old, due, answer, limit } = saved;
        let answer = match answer {
            Ok(events) => Answer::Plan(load_acts(loader, world, events)),
            Err((why, _)) => Answer::None(NoPlan { why: why.clone(), limit: *limit }),
        };
        Self { old: load_acts(loader, world, old), work: Work::Done(answer, *due) }
    }
}

/// What has become of the goals of a save, wherever they now stand.
struct LoadedGoals {
    /// The first that is not over.
    reached: usize,
    /// The later ones that are.
    overtaken: Vec<usize>,
    missed: Vec<usize>,
    /// The one that was in hand.
    aim: Option<usize>,
}

impl LoadedGoals {
    /// Each goal that was over is over still, and no other is. `missed` has indices into `over`.
    fn of(
        loader: &mut Loader,
        goals: &[Goal],
        [over, ahead]: [&[String]; 2],
        missed: &[usize],
    ) -> Self {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let texts = Vec::from_iter(goals.iter().map(|goal| squeezed(&goal.text)));
        let called = |loader: &Loader, text: &str| {
            let wanted = squeezed(text);
            Vec::from_iter((0..texts.len()).filter(|&goal| loader.same_name(&texts[goal], &wanted)))
        };
        let (mut found, mut found_missed) = (Vec::new(), Vec::new());
        for (at, text) in over.iter().enumerate() {
            let twins = called(loader, text);
            let Some(&goal) = twins.iter().find(|it| !found.contains(*it)) else {
                loader.misfit::<()>(format!(
                    "there is no longer a goal \"{text}\", which was over; any that has taken its place is still to be reached"
                ));
                continue;
            };
            if twins.len() < over.iter().chain(ahead).filter(|it| *it == text).count() {
                loader.misfit::<()>(format!(
                    "there are fewer goals \"{text}\" than there were, and the first is taken for the one that was over"
                ));
            }
            found.push(goal);
            found_missed.extend(missed.contains(&at).then_some(goal));
        }
        let is_ahead = |goal: &usize| !found.contains(goal);
        let aim = ahead.first().and_then(|text| called(loader, text).into_iter().find(is_ahead));
        let reached = (0..goals.len()).find(is_ahead).unwrap_or(goals.len());
        found.retain(|&goal| goal > reached);
        Self { reached, overtaken: found, missed: found_missed, aim }
    }

    /// The goal that was in hand, if an edit has put another in front of it, and the event under way that may yet reach it.
    fn displaced(&self, goals: &[Goal], live: &[Live]) -> Option<(usize, Act)> {
        let goal = self.aim.filter(|&it| it != self.reached)?;
        let event = goals[goal].event.as_ref()?;
        let reaches = |it: &&Live| event.bind(event.phase, &it.act, &Bindings::default()).is_some();
        Some((goal, live.iter().find(reaches)?.act))
    }
}

impl Director {
    /// Writes it down between two ticks.
    pub fn save(&self, view: DirectorView) -> SavedDirector {
        #[rustfmt::skip]
        let Self {
            plan, missed, mediator, cache, grounded, planning: search, fired, posted,
            is_checked, is_disturbed, wants_another, rests_until, excuse,
            // The policy only fills the cache, and the next two are worked out when it next thinks.
            policy: _, watcher: _, has_waiting: _,
            // These last no longer than a tick.
            has_news: _, staged: _, orders: _, fault: _,
        } = self;
        #[rustfmt::skip]
        let DirectorPlan {
            displaced, queue, live, promises, failures, past, shuns_player,
            // These are saved as the texts of the goals that are over.
            reached: _, overtaken: _,
        } = plan;
        let (saver, goals) = (Saver { model: view.model, world: view.world }, &view.spec.goals);
        let planning = search.as_ref().and_then(|it| it.save(view, cache.clone(), saver));
        let (over, mut ahead): (Vec<_>, Vec<_>) =
            (0..goals.len()).partition(|&it| plan.is_over(it));
        ahead.sort_by_key(|&goal| displaced.is_none_or(|(own, _)| own != goal));
        let texts = |some: &[usize]| some.iter().map(|&goal| (*goals[goal].text).into()).collect();
        let promise = |(act, writes): &(Act, Vec<Write>)| {
            (saver.act(act), writes.iter().map(|&write| saver.write(write)).collect())
        };
        let failure =
            |&FailedEvent { act, until, has_failed }| (saver.act(&act), until, has_failed);
        SavedDirector {
            reached: texts(&over),
            missed: (0..over.len()).filter(|&at| missed.contains(&over[at])).collect(),
            ahead: Some(texts(&ahead)),
            queue: queue.iter().map(|step| step.save(saver)).collect(),
            live: live.iter().map(|live| live.save(saver)).collect(),
            promises: promises.iter().map(promise).collect(),
            doubts: failures.iter().map(failure).collect(),
            past: past.iter().map(|it| it.save(saver)).collect(),
            shuns_player: *shuns_player,
            mediator: mediator.save(saver),
            grounded: *grounded,
            checked: *is_checked && planning.is_some() == search.is_some(),
            planning,
            fired: save_acts(saver, fired),
            posted: save_acts(saver, posted),
            disturbed: *is_disturbed,
            wants_another: *wants_another,
            rests_until: *rests_until,
            excuse: excuse.as_deref().map(Into::into),
        }
    }

    /// Reads one back from a save, which may be of the scenario before an edit.
    ///
    /// `is_playing` says whether an act has been put back on the stage. One that has not starts over.
    pub fn load(
        loader: &mut Loader,
        view: DirectorView,
        saved: &SavedDirector,
        is_playing: &dyn Fn(&Act) -> bool,
    ) -> Self {
        #[rustfmt::skip]
        let SavedDirector {
            reached, missed, ahead, queue, live, promises, doubts, past, shuns_player, mediator,
            grounded, planning, fired, posted, checked, disturbed, wants_another, rests_until, excuse,
        } = saved;
        let (world, goals, ahead) = (view.world, &view.spec.goals, ahead.as_deref());
        let found = LoadedGoals::of(loader, goals, [reached, ahead.unwrap_or_default()], missed);
        let queue =
            queue.iter().filter_map(|it| Step::load(loader, view, it, is_playing)).collect();
        let live = live.iter().filter_map(|it| Live::load(loader, world, it));
        let live = Vec::from_iter(live.filter(|it| is_playing(&it.act)));
        let promises = Vec::from_iter(promises.iter().filter_map(|(act, writes)| {
            let act = loader.act(world, act).filter(is_playing)?;
            Some((act, writes.iter().filter_map(|write| loader.write(world, write)).collect()))
        }));
        let failures = Vec::from_iter(doubts.iter().filter_map(|&(ref act, until, has_failed)| {
            Some(FailedEvent { act: loader.act(world, act)?, until, has_failed })
        }));
        let displaced = found.displaced(goals, &live);
        let LoadedGoals { reached, overtaken, missed, aim: _ } = found;
        let past = past.iter().map(|it| EventFootprint::load(loader, world, it)).collect();
        let (shuns_player, planning) =
            (*shuns_player, planning.as_ref().filter(|_| reached < goals.len()));
        let mut director = Self {
            plan: DirectorPlan {
                reached,
                overtaken,
                displaced,
                queue,
                live,
                promises,
                failures,
                past,
                shuns_player,
            },
            missed,
            mediator: Mediator::load(loader, view, mediator, is_playing),
            policy: Policy::default(),
            cache: PlanCache::default(),
            grounded: *grounded,
            planning: planning.map(|it| Planning::load(loader, world, it)),
            fired: load_acts(loader, world, fired).into_iter().collect(),
            posted: load_acts(loader, world, posted),
            is_checked: *checked,
            is_disturbed: *disturbed,
            wants_another: *wants_another,
            rests_until: *rests_until,
            excuse: excuse.as_deref().map(Into::into),
            watcher: ConditionWatcher::default(),
            has_news: false,
            has_waiting: false,
            staged: (0, 0),
            orders: Vec::new(),
            fault: None,
        };
        if loader.is_edited {
            director.distrust_the_plan(goals);
        }
        director
    }

    /// What it had worked out was for another scenario, so it checks its queue, and asks again if it had no plan.
    fn distrust_the_plan(&mut self, goals: &[Goal]) {
        (self.is_checked, self.is_disturbed) = (false, true);
        self.planning.take_if(|it| matches!(it.work, Work::Done(Answer::None(_), _)));
        self.mediator.unsettle();
        if self.plan.reached == goals.len() {
            self.abandon(false);
        }
    }
}
