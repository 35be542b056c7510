//! Cues in flight, in a save.

use crate::{
    stage::{Awaited, Cue, CueKey, Leaf, Stage},
    walk::Walk,
    walk_path::WalkPath,
};
use alloc::{string::String, vec::Vec};
use greenroom_world::{
    ActKey, CueId, KindId, Loader, Point, SavedWay, Saver, Thing, Tick, TreeOp, World,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct SavedWalk {
    target: String,
    heading: String,
    hops: Vec<SavedWay>,
    looked_in: Vec<String>,
    turns: u8,
    awaited: bool,
    lingering: bool,
    hopeful: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedCourse {
    places: Vec<String>,
    aim: [f64; 3],
    end: [f64; 3],
    way: Option<SavedWay>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedAwaited {
    ends: Tick,
    deadline: Tick,
    posed: bool,
    course: Option<SavedCourse>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedCue {
    /// Its leaf, which means something only while the act's `shape` is unchanged.
    pub(super) node: u32,
    who: String,
    id: CueId,
    order: u64,
    due: Option<Tick>,
    walk: Option<SavedWalk>,
    /// The engine is to say how it ends.
    awaited: Option<SavedAwaited>,
}

/// A saved cue, all of whose names are known.
pub(super) struct LoadedCue<'a> {
    saved: &'a SavedCue,
    who: Thing,
    walk: Option<Walk>,
    course: Option<WalkPath>,
}

impl LoadedCue<'_> {
    pub(super) fn node(&self) -> u32 {
        self.saved.node
    }

    pub(super) fn who(&self) -> Thing {
        self.who
    }
}

impl Stage {
    pub(super) fn save_cue(&self, saver: Saver, key: CueKey) -> Option<SavedCue> {
        let Cue { leaf, who, id, order, due } = *self.cues.get(key)?;
        let walk = self.is_walk(key).then(|| save_walk(saver, &self.walks[who.index()].1));
        let triple = |Point { x, y, z }| [x, y, z];
        let awaited = self.awaited.get(&id).map(|awaited| SavedAwaited {
            ends: awaited.ends,
            deadline: awaited.deadline,
            posed: awaited.is_posed,
            course: awaited.course.as_ref().map(|course| SavedCourse {
                places: course.places.iter().map(|&place| saver.thing(place)).collect(),
                aim: triple(course.aim),
                end: triple(course.end),
                way: course.way.map(|way| saver.way(way)),
            }),
        });
        Some(SavedCue { node: leaf.node, who: saver.thing(who), id, order, due, walk, awaited })
    }

    /// Puts a cue back under `op`, its leaf of `act`'s tree.
    pub(super) fn resume_cue(
        &mut self,
        world: &World,
        cue: LoadedCue,
        (act, is_briefed): (ActKey, bool),
        op: &TreeOp,
    ) -> CueKey {
        let LoadedCue {
            saved: &SavedCue { node, id, order, due, ref awaited, .. },
            who,
            walk,
            course,
        } = cue;
        let key = self.cues.insert(Cue { leaf: Leaf { act, node }, who, id, order, due });
        if let TreeOp::Cue { spec, signals, .. } = op {
            if let Some(walk) = walk {
                self.walks[who.index()] =
                    (Some(key), Walk { signals: *signals, is_briefed, ..walk });
            }
            if let Some(SavedAwaited { ends, deadline, posed: is_posed, .. }) = *awaited {
                let (ability, is_answered, is_catching_up) = (spec.ability(), false, false);
                self.awaited.insert(
                    id,
                    Awaited {
                        key,
                        ability,
                        ends,
                        deadline,
                        course,
                        is_posed,
                        is_answered,
                        is_catching_up,
                    },
                );
            }
        }
        if !matches!(op, TreeOp::Meet { .. } | TreeOp::Do(..)) {
            self.set_due(key, due.unwrap_or(0).max(world.now + 1));
        }
        key
    }
}

fn save_walk(saver: Saver, walk: &Walk) -> SavedWalk {
    let Walk { target, heading, turns, awaited, lingering, hopeful, .. } = *walk;
    SavedWalk {
        target: saver.thing(target),
        heading: saver.thing(heading),
        hops: walk.hops.iter().map(|&way| saver.way(way)).collect(),
        looked_in: walk.looked_in.iter().map(|&place| saver.thing(place)).collect(),
        turns,
        awaited,
        lingering,
        hopeful,
    }
}

impl SavedCue {
    pub(super) fn load(&self, loader: &mut Loader, world: &World) -> Option<LoadedCue<'_>> {
        let who = loader.thing(world, &self.who, KindId::THING)?;
        let walk = match &self.walk {
            Some(walk) => Some(walk.load(loader, world)?),
            None => None,
        };
        let course = match self.awaited.as_ref().and_then(|awaited| awaited.course.as_ref()) {
            Some(course) => Some(course.load(loader, world)?),
            None => None,
        };
        Some(LoadedCue { saved: self, who, walk, course })
    }
}

impl SavedWalk {
    fn load(&self, loader: &mut Loader, world: &World) -> Option<Walk> {
        let Self { turns, awaited, lingering, hopeful, .. } = *self;
        let target = loader.thing(world, &self.target, KindId::THING)?;
        let heading = loader.thing(world, &self.heading, KindId::PLACE)?;
        let hops = self
            .hops
            .iter()
            .map(|way| loader.way(world, way))
            .collect::<Option<_>>()
            .unwrap_or_default();
        let looked_in = self
            .looked_in
            .iter()
            .filter_map(|place| loader.thing(world, place, KindId::PLACE))
            .collect();
        Some(Walk {
            target,
            heading,
            hops,
            looked_in,
            turns,
            awaited,
            lingering,
            hopeful,
            is_mutual: false,
            is_briefed: false,
            signals: 0,
        })
    }
}

impl SavedCourse {
    fn load(&self, loader: &mut Loader, world: &World) -> Option<WalkPath> {
        let places = self.places.iter().map(|place| loader.thing(world, place, KindId::PLACE));
        let places = places.collect::<Option<Vec<_>>>().filter(|places| !places.is_empty())?;
        let way = self.way.as_ref().and_then(|way| loader.way(world, way));
        let [aim, end] = [self.aim, self.end].map(|[x, y, z]| Point::new(x, y, z));
        Some(WalkPath { places, aim, end, way })
    }
}
