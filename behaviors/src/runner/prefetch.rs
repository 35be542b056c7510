//! [Prefetches](greenroom_world::prefetch) what the next cues to end, and the next bids, will need in a large cast.
//! It changes only the speed.

use crate::{bids::Want, runner::ActRunner};
use alloc::vec::Vec;
use greenroom_world::{Act, ActKey, Model, Thing, WINDOW, World, prefetch};
use slotmap::{Key, SlotMap};
use smallvec::SmallVec;

type Few<T> = SmallVec<[T; WINDOW]>;

/// The slots that a slot map will fill next, the first last.
#[derive(Clone, Default)]
pub(crate) struct Vacancies<K>(Vec<K>);

impl<K: Key> Vacancies<K> {
    #[inline]
    pub(crate) fn note(&mut self, world: &World, key: K) {
        if world.is_large() {
            self.0.push(key);
        }
    }

    #[inline]
    pub(crate) fn fill(&mut self) {
        self.0.pop();
    }

    fn prefetch<V>(&self, slots: &SlotMap<K, V>) {
        prefetch(self.0.iter().rev().take(WINDOW), |&key| slots.contains_key(key).into());
    }
}

impl ActRunner {
    /// How many of this tick's cues have yet to end.
    #[inline]
    pub fn cues_due(&self) -> usize {
        self.stage.due.len()
    }

    #[inline]
    fn bids_left(&self) -> usize {
        self.bids.settling.len()
    }

    /// Prefetches for the next cues to end. Gives those whose cues are walks, and then the rest, whose acts may end.
    pub fn prefetch_cues(&self, model: &Model, world: &World) -> [Few<Thing>; 2] {
        let next = &self.stage.due[self.cues_due().saturating_sub(WINDOW)..];
        let cast =
            |walking| next.iter().filter(|it| it.walking == walking).map(|it| it.who).collect();
        let (walkers, others): (Few<Thing>, Few<Thing>) = (cast(true), cast(false));
        let cues = || next.iter().filter_map(|timer| self.stage.cues.get(timer.key));
        prefetch(cues(), |cue| cue.order ^ cue.id ^ u64::from(cue.who.0 ^ cue.leaf.node));
        self.prefetch_acts(cues().map(|cue| cue.leaf.act));
        self.prefetch_cast(world, next.iter().map(|it| it.who));
        let acts = cues().filter_map(|cue| self.acts.get(cue.leaf.act)).map(|it| &it.act);
        let targets = self.prefetch_targets(model, world, acts);
        self.prefetch_walkers(model, world, &walkers, &targets, false);
        [walkers, others]
    }

    /// Prefetches for the next bids to be settled.
    #[inline(never)]
    pub fn prefetch_bids(&self, model: &Model, world: &World) {
        let next = &self.bids.settling[self.bids_left().saturating_sub(WINDOW)..];
        self.prefetch_acts(
            next.iter().filter_map(|bid| {
                if let Want::Partners(key) = bid.want { Some(key) } else { None }
            }),
        );
        let acts = next.iter().filter_map(|bid| match &bid.want {
            Want::SetOut(proposal) => Some(&proposal.act),
            Want::Partners(key) => self.acts.get(*key).map(|it| &it.act),
        });
        self.acts.vacancies.prefetch(&self.acts.running);
        self.stage.vacancies.prefetch(&self.stage.cues);
        let cast: Few<Thing> = acts.clone().map(Act::performer).collect();
        self.prefetch_cast(world, cast.iter().copied());
        prefetch(&cast, |who| self.acts.begun[who.index()]);
        let targets = self.prefetch_targets(model, world, acts);
        let is_setting_out = next.iter().any(|bid| matches!(bid.want, Want::SetOut(_)));
        if is_setting_out {
            self.prefetch_walkers(model, world, &cast, &targets, true);
        } else {
            world.prefetch_neighbours(cast.iter().copied());
            world.prefetch_places(model, cast.iter().copied(), false);
        }
    }

    fn prefetch_acts(&self, keys: impl Iterator<Item = ActKey>) {
        prefetch(keys.filter_map(|key| self.acts.get(key)), |it| {
            it.roll
                ^ it.leaves.len() as u64
                ^ u64::from(it.act.performer().0 ^ it.length ^ u32::from(it.has_partners))
        });
    }

    fn prefetch_cast(&self, world: &World, cast: impl Iterator<Item = Thing> + Clone) {
        world.prefetch(cast.clone());

        prefetch(cast, |who| {
            let walk = &self.stage.walks[who.index()];
            self.claims().touch(who)
                ^ u64::from(walk.target.0)
                ^ (walk.hops.len() ^ walk.looked_in.len()) as u64
                ^ u64::from(walk.cue.is_some())
        });
    }

    fn prefetch_targets<'a>(
        &self,
        model: &Model,
        world: &World,
        acts: impl Iterator<Item = &'a Act>,
    ) -> Few<Thing> {
        let targets: Few<Thing> =
            acts.filter_map(|act| Some(model.action(act.action).at?.of(&act.cast))).collect();
        self.prefetch_cast(world, targets.iter().copied());
        prefetch(&targets, |it| model.set.marks.get(it).map_or(0, |mark| mark.room.into()));
        targets
    }

    fn prefetch_walkers(
        &self,
        model: &Model,
        world: &World,
        cast: &[Thing],
        targets: &[Thing],
        routes: bool,
    ) {
        world.prefetch_neighbours(cast.iter().copied());
        world.prefetch_places(model, cast.iter().copied(), routes);
        world.prefetch_places(model, targets.iter().copied(), false);
        let set = world.layout(model);
        if routes {
            let places = cast.iter().map(|&who| world.place_of(who)).filter(|it| it.is_some());
            let beyond = places.flat_map(|from| set.exits(from).map(move |way| way.beyond(from)));
            self.stage.router.prefetch(set, beyond);
        } else {
            let ways = cast.iter().filter_map(|who| self.stage.walks[who.index()].hops.last());
            prefetch(ways.map(|&it| set.way(it)), |way| {
                way.half.to_bits() ^ way.mouths[0].x.to_bits() ^ u64::from(way.door.0)
            });
        }
    }
}
