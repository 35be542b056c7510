//! Whose goals may have been reached since they were last judged. It only saves time, so a load begins without it.

use crate::Rulebook;
use alloc::{collections::BTreeSet, vec::Vec};
use greenroom_world::{Change, Map, Thing, Tick, TopicKey, Waiters, Watch, World};

/// Goals that read of more things than this are judged again after any change that a goal could read.
const FOLLOWED: usize = 16;

/// Says whose goals must be judged, so that a goal that nothing has touched costs nothing.
#[derive(Clone, Default)]
pub struct GoalWatch {
    /// False if everyone's must be.
    is_current: bool,
    stale: Vec<Thing>,
    /// Each owner waits on themself, and on whatever their goals read of.
    waiters: Waiters,
    /// The owners who follow too much for that, and whether there has been a change since they were judged.
    broad: BTreeSet<Thing>,
    is_stirred: bool,
    /// When time alone could close each owner's goals, by owner and by tick.
    alarms: Map<Thing, Tick>,
    by_tick: BTreeSet<(Tick, Thing)>,
}

impl GoalWatch {
    /// Notes a change in the world.
    #[inline]
    pub fn hear(&mut self, rules: &Rulebook, change: Change) {
        let is_read = match (change, rules.goals_read) {
            (Change::Knowledge(owner, TopicKey::Wanted(_)), _) => {
                self.stale.push(owner);
                true
            }
            (_, None) => true,
            (Change::Fact(fact) | Change::Belief(_, fact), Some(fields)) => {
                fields & fact.field.bit() != 0
            }
            _ => false,
        };
        self.is_current &= !change.is_sweeping();
        if is_read {
            self.is_stirred = true;
            self.waiters.fire(change.subject(), |owner| self.stale.push(owner));
        }
    }

    /// The first tick at which time alone could close a goal.
    #[inline]
    pub fn next_due(&self) -> Option<Tick> {
        self.by_tick.first().map(|&(tick, _)| tick)
    }

    /// Those whose goals must be judged now, in order. Each must then be [watched](Self::watch) again.
    pub(crate) fn take_stale(&mut self, world: &World) -> Vec<Thing> {
        let (knowledge, mut stale) = (world.knowledge(), core::mem::take(&mut self.stale));
        if !core::mem::replace(&mut self.is_current, true) {
            stale.extend(knowledge.wanted().map(|id| knowledge.get(id).doer()));
        }
        if core::mem::take(&mut self.is_stirred) {
            stale.extend(&self.broad);
        }
        stale.extend(self.by_tick.iter().take_while(|it| it.0 <= world.now).map(|it| it.1));
        stale.sort_unstable();
        stale.dedup();
        stale
    }

    /// Waits for a change to what an owner's goals have read. With no `watch`, they have none left.
    pub(crate) fn watch(&mut self, owner: Thing, watch: Option<&mut Watch>) {
        self.broad.remove(&owner);
        if let Some(tick) = self.alarms.remove(&owner) {
            self.by_tick.remove(&(tick, owner));
        }
        let Some(watch) = watch else { return };
        if let Some(tick) = watch.until {
            self.alarms.insert(owner, tick);
            self.by_tick.insert((tick, owner));
        }
        if watch.others.len() > FOLLOWED {
            self.broad.insert(owner);
        } else {
            watch.others.iter().chain([&owner]).for_each(|&it| self.waiters.add(it, owner));
        }
    }
}
