//! What has happened, and what each character has seen or heard happen: `times`, `since` and `doing`.
//!
//! Only the actions that some expression asks about are counted, and each different act is one entry.

use crate::{
    ANYTHING, Act, ActionId, Bindings, Change, Eval, KindId, Loader, Model, Op, OpId, Phase,
    SavedAct, Saver, Sense, Thing, Tick, Value, World, limits,
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    sync::Arc,
    vec::Vec,
};
use serde::{Deserialize, Serialize};

/// The seconds since something that has never happened.
const NEVER: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryQuery {
    Times,
    Since,
    Doing,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ActHistory {
    /// Under whoever remembers it, or none for the truth: how often, and when last.
    counts: BTreeMap<(Thing, Phase, Act), (u32, Tick)>,
    under_way: BTreeSet<Act>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedHistory {
    counts: Vec<(String, Phase, SavedAct, u32, Tick)>,
    under_way: Vec<SavedAct>,
}

fn fits(wanted: &Bindings, cast: &Bindings) -> bool {
    wanted.things().zip(cast.0).all(|(wanted, thing)| wanted == ANYTHING || wanted == thing)
}

/// The least and the greatest act that could fit.
fn bounds(action: ActionId, wanted: &Bindings) -> [Act; 2] {
    let given = wanted.things().take_while(|&it| it != ANYTHING).count();
    [Thing::NONE, Thing(u32::MAX)]
        .map(|rest| Act { action, cast: wanted.then(given, &Bindings([rest; limits::ROLES])) })
}

impl World {
    /// Counts an act in the memory of `who`, or with none, in truth.
    pub fn remember(&mut self, who: Thing, phase: Phase, act: Act) {
        let history = Arc::make_mut(&mut self.history);
        let (count, last) = history.counts.entry((who, phase, act)).or_default();
        (*count, *last) = (count.saturating_add(1), self.now);
        if who.is_some() {
            return;
        } else if phase == Phase::Started {
            history.under_way.insert(act);
        } else {
            history.under_way.remove(&act);
        }
        self.changes.push(Change::Motion(Thing::WORLD));
    }

    /// Forgets that acts are under way, if a save could not put them back.
    pub fn keep_under_way(&mut self, is_playing: impl FnMut(&Act) -> bool) {
        Arc::make_mut(&mut self.history).under_way.retain(is_playing);
    }
}

impl Eval<'_> {
    pub(crate) fn recall(&mut self, ops: &[Op], at: OpId) -> Value {
        let Op::Recall { how, phase, action, args } = ops[at as usize] else { return Value::UNSET };
        let (wanted, world) = (self.topic(ops, args), self.world);
        self.watch_presence();
        // An argument that comes to `none` fits nothing.
        let is_whole = wanted.things().count() >= self.model.action(action).roles.len();
        if how == HistoryQuery::Doing {
            let [first, last] = bounds(action, &Bindings::default());
            let mut acts = world.history.under_way.range(first..=last);
            return Value::from_flag(
                is_whole && acts.any(|act| self.view_of(act).is_some_and(|it| fits(&wanted, &it))),
            );
        }
        let [first, last] = bounds(action, &wanted).map(|act| (self.believer, phase, act));
        let found = world.history.counts.range(first..=last);
        let found = found.filter(|((.., act), _)| is_whole && fits(&wanted, &act.cast));
        Value::from_number(match how {
            HistoryQuery::Times => found.map(|(_, (count, _))| f64::from(*count)).sum(),
            _ => found
                .map(|(_, (_, last))| *last)
                .max()
                .map_or(NEVER, |last| self.model.seconds(world.now - last)),
        })
    }

    /// The cast of an act that is under way as this point of view has it, if it can tell.
    fn view_of(&mut self, act: &Act) -> Option<Bindings> {
        let (Self { model, world, .. }, who) = (&*self, self.believer);
        let (model, world): (&Model, &World) = (model, world);
        if who.is_none() {
            return Some(act.cast);
        }
        let (place, spot) = world.scene_of(model, act);
        let action = model.action(act.action);
        let sense = if action.participants(act).any(|it| it == who)
            || world.sees_in(model, who, place, spot)
        {
            Some(Sense::Sees)
        } else {
            world.hears_in(model, who, (place, spot), action.loudness).then_some(Sense::Hears)
        };
        let cast = sense.map(|sense| world.perceive(model, who, act, sense).cast);
        [who, spot].into_iter().for_each(|thing| self.follow(thing));
        cast
    }
}

impl Saver<'_> {
    pub(crate) fn history(self) -> Option<SavedHistory> {
        let ActHistory { counts, under_way } = &*self.world.history;
        (!counts.is_empty()).then(|| SavedHistory {
            counts: counts
                .iter()
                .map(|((who, phase, act), &(count, last))| {
                    (self.thing(*who), *phase, self.act(act), count, last)
                })
                .collect(),
            under_way: under_way.iter().map(|act| self.act(act)).collect(),
        })
    }
}

impl Loader<'_> {
    pub(crate) fn load_history(&mut self, world: &mut World, saved: &SavedHistory) {
        let mut history = ActHistory::default();
        for (who, phase, act, count, last) in &saved.counts {
            if let Some((who, act)) =
                self.thing(world, who, KindId::CHARACTER).zip(self.act(world, act))
            {
                history.counts.insert((who, *phase, act), (*count, *last));
            }
        }
        history.under_way = saved.under_way.iter().filter_map(|act| self.act(world, act)).collect();
        world.history = Arc::new(history);
    }
}
