//! Cues in flight, in a save.

use super::{Awaited, Cue, CueKey, Leaf, Stage};
use crate::{walk::Walk, walk_path::WalkPath};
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
pub(crate) struct SavedCue {
    /// Its leaf, which means something only while the act's `shape` is unchanged.
    pub(crate) node: u32,
    who: String,
    id: CueId,
    order: u64,
    due: Option<Tick>,
    walk: Option<SavedWalk>,
    /// The engine is to say how it ends.
    awaited: Option<SavedAwaited>,
}

/// A saved cue, all of whose names are known.
pub(crate) struct LoadedCue<'a> {
    saved: &'a SavedCue,
    who: Thing,
    walk: Option<Walk>,
    course: Option<WalkPath>,
}

impl LoadedCue<'_> {
    pub(crate) fn node(&self) -> u32 {
        self.saved.node
    }

    pub(crate) fn who(&self) -> Thing {
        self.who
    }
}

/// The stage's counters, which go on after a load so that no id is used twice.
pub(crate) struct Counters {
    pub(crate) last_id: CueId,
    pub(crate) begun: u64,
}

impl Stage {
    pub(crate) fn save(&self) -> Counters {
        let Self {
            last_id,
            begun,
            // `save_cue` saves these, under each cue's act.
            cues: _,
            awaited: _,
            walks: _,
            // `resume_cue` sets the timers again.
            timers: _,
            // These hold nothing that matters between ticks.
            vacancies: _,
            due: _,
            ready: _,
            answers: _,
            router: _,
        } = *self;
        Counters { last_id, begun }
    }

    /// A stage that has no cues until they are [resumed](Self::resume_cue).
    pub(crate) fn load(Counters { last_id, begun }: Counters) -> Self {
        let (cues, awaited, walks, timers, vacancies, due, ready, answers, router) =
            Default::default();
        Self {
            last_id,
            begun,
            cues,
            awaited,
            walks,
            timers,
            vacancies,
            due,
            ready,
            answers,
            router,
        }
    }

    pub(crate) fn save_cue(&self, saver: Saver, key: CueKey) -> Option<SavedCue> {
        // It is saved under its act.
        let Cue { leaf: Leaf { act: _, node }, who, id, order, due } = *self.cues.get(key)?;
        let walk = self.is_walk(key).then(|| save_walk(saver, &self.walks[who.index()]));
        let awaited = self.awaited.get(&id).map(|awaited| save_awaited(saver, awaited));
        Some(SavedCue { node, who: saver.thing(who), id, order, due, walk, awaited })
    }

    /// Puts a cue back under `op`, its leaf of `act`'s tree.
    pub(crate) fn resume_cue(
        &mut self,
        world: &World,
        cue: LoadedCue,
        act: ActKey,
        is_briefed: bool,
        op: &TreeOp,
    ) -> CueKey {
        let LoadedCue { saved, who, walk, course } = cue;
        // The names in `who`, `walk` and `course` have been looked up already.
        let SavedCue { node, id, order, due, ref awaited, who: _, walk: _ } = *saved;
        let key = self.cues.insert(Cue { leaf: Leaf { act, node }, who, id, order, due });
        if let TreeOp::Cue { spec, signals, .. } = op {
            if let Some(walk) = walk {
                self.walks[who.index()] =
                    Walk { cue: Some(key), signals: *signals, is_briefed, ..walk };
            }
            if let Some(SavedAwaited { ends, deadline, posed: is_posed, course: _ }) = *awaited {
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

fn save_awaited(saver: Saver, awaited: &Awaited) -> SavedAwaited {
    let Awaited {
        ends,
        deadline,
        is_posed,
        ref course,
        // These follow from the cue and its leaf.
        key: _,
        ability: _,
        // An answer is taken up in the tick that it comes in.
        is_answered: _,
        is_catching_up: _,
    } = *awaited;
    let triple = |Point { x, y, z }| [x, y, z];
    let course = course.as_ref().map(|WalkPath { places, aim, end, way }| SavedCourse {
        places: places.iter().map(|&place| saver.thing(place)).collect(),
        aim: triple(*aim),
        end: triple(*end),
        way: way.map(|way| saver.way(way)),
    });
    SavedAwaited { ends, deadline, posed: is_posed, course }
}

fn save_walk(saver: Saver, walk: &Walk) -> SavedWalk {
    let Walk {
        target,
        heading,
        ref hops,
        ref looked_in,
        turns,
        awaited,
        lingering,
        hopeful,
        // `resume_cue` has these from the cue, its leaf and its act.
        cue: _,
        signals: _,
        is_briefed: _,
        // Each stride works this out.
        is_mutual: _,
    } = *walk;
    SavedWalk {
        target: saver.thing(target),
        heading: saver.thing(heading),
        hops: hops.iter().map(|&way| saver.way(way)).collect(),
        looked_in: looked_in.iter().map(|&place| saver.thing(place)).collect(),
        turns,
        awaited,
        lingering,
        hopeful,
    }
}

impl SavedCue {
    pub(crate) fn load(&self, loader: &mut Loader, world: &World) -> Option<LoadedCue<'_>> {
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
        let Self {
            ref target,
            ref heading,
            ref hops,
            ref looked_in,
            turns,
            awaited,
            lingering,
            hopeful,
        } = *self;
        let target = loader.thing(world, target, KindId::THING)?;
        let heading = loader.thing(world, heading, KindId::PLACE)?;
        let hops: Option<_> = hops.iter().map(|way| loader.way(world, way)).collect();
        let place = |name: &String| loader.thing(world, name, KindId::PLACE);
        let (hops, looked_in) =
            (hops.unwrap_or_default(), looked_in.iter().filter_map(place).collect());
        Some(Walk {
            cue: None,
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
        let Self { places, aim, end, way } = self;
        let places = places.iter().map(|place| loader.thing(world, place, KindId::PLACE));
        let places = places.collect::<Option<Vec<_>>>().filter(|places| !places.is_empty())?;
        let way = way.as_ref().and_then(|way| loader.way(world, way));
        let [aim, end] = [*aim, *end].map(|[x, y, z]| Point::new(x, y, z));
        Some(WalkPath { places, aim, end, way })
    }
}
