//! Acts in progress, in a save. Claims, queues and timers follow from the acts, and are rebuilt.

use crate::{
    Performers,
    performers::{Running, Step, tree_of},
    stage::{Cue, Leaf},
    walk::Walk,
};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use greenroom_world::{
    Action, CueId, CueSpec, Group, KindId, LineId, Loader, Map, Operand, Rank, SavedAct,
    SavedFailure, SavedWay, Saver, Thing, Tick, TreeOp, World, mix,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStep {
    Approaching,
    Waiting,
    Playing,
    Failing(SavedFailure),
}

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
struct SavedCue {
    /// Its leaf, which means something only while the act's `shape` is unchanged.
    node: u32,
    who: String,
    id: CueId,
    order: u64,
    due: Option<Tick>,
    walk: Option<SavedWalk>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedRunning {
    act: SavedAct,
    rank: Rank,
    step: SavedStep,
    /// A hash of its tree's shape and of whom it claims. Words are no part of it.
    shape: u64,
    began: Tick,
    length: Tick,
    roll: u64,
    has_partners: bool,
    waiting_since: Option<Tick>,
    waited_for: Option<String>,
    queued_on: Option<String>,
    cues: Vec<SavedCue>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedPerformers {
    acts: Vec<SavedRunning>,
    /// How many acts each has begun.
    rolls: Vec<(String, u64)>,
    /// How often each has come to each line, by its id.
    said: Vec<(String, String, u32)>,
    last_cue: CueId,
    last_order: u64,
}

fn shape(world: &World, action: &Action, step: Step) -> u64 {
    let operand = |operand: Operand| match operand {
        Operand::Role(slot) => u64::from(slot),
        Operand::Named(thing) => world.def(thing).hash,
    };
    let claims = action
        .at
        .iter()
        .chain(&action.partners)
        .fold(action.channels.bits(), |hash, &partner| mix(hash, operand(partner)));
    tree_of(action, step).nodes.iter().fold(claims, |hash, node| {
        let kind = match &node.op {
            TreeOp::Sequence => 1,
            TreeOp::Fallback => 2,
            TreeOp::Parallel => 3,
            TreeOp::Check(_) => 4,
            TreeOp::Wait(_) => 5,
            TreeOp::Cue { who, spec: CueSpec::Walk { to } } => mix(operand(*who), operand(*to)),
            TreeOp::Cue { who, .. } => mix(operand(*who), u64::MAX),
        };
        mix(mix(hash, kind), u64::from(node.end))
    })
}

impl Performers {
    /// Only between ticks, when no bid or report is pending.
    pub fn save(&self, saver: Saver) -> SavedPerformers {
        let mut acts: Vec<&Running> = self.acts.values().collect();
        acts.sort_unstable_by_key(|running| (running.act.performer(), running.roll));
        let rolls = saver.world.roster().things().zip(&self.begun).filter(|(_, begun)| **begun > 0);
        let said = self.said.iter().map(|(&(who, line), &count)| {
            (saver.thing(who), saver.model.line(line).id.to_string(), count)
        });
        let mut said: Vec<_> = said.collect();
        said.sort_unstable();
        SavedPerformers {
            acts: acts.into_iter().map(|running| self.save_act(saver, running)).collect(),
            rolls: rolls.map(|(who, &begun)| (saver.thing(who), begun)).collect(),
            said,
            last_cue: self.stage.last_id,
            last_order: self.stage.begun,
        }
    }

    fn save_act(&self, saver: Saver, running: &Running) -> SavedRunning {
        let cue = |&(node, key): &(u32, _)| {
            let Cue { who, id, order, due, .. } = *self.stage.cues.get(key)?;
            let (walking, walk) = &self.stage.walks[who.index()];
            Some(SavedCue {
                node,
                who: saver.thing(who),
                id,
                order,
                due,
                walk: (*walking == Some(key)).then(|| save_walk(saver, walk)),
            })
        };
        SavedRunning {
            act: saver.act(&running.act),
            rank: running.rank,
            step: match running.step {
                Step::Approaching => SavedStep::Approaching,
                Step::Waiting => SavedStep::Waiting,
                Step::Playing => SavedStep::Playing,
                Step::Failing(failure) => {
                    SavedStep::Failing(saver.failure(Some(running.act.action), failure))
                }
            },
            shape: shape(saver.world, saver.model.action(running.act.action), running.step),
            began: running.began,
            length: running.length,
            roll: running.roll,
            has_partners: running.has_partners,
            waiting_since: running.waiting_since,
            waited_for: running.waited_for.map(|thing| saver.thing(thing)),
            queued_on: running.queued_on.map(|thing| saver.thing(thing)),
            cues: running.leaves.iter().filter_map(cue).collect(),
        }
    }

    /// Puts back the player's acts, and those that `wanted` lists by performer and rank, taking each
    /// off that list. An act that involves someone `displaced` is left to start over.
    pub fn load(
        &mut self,
        loader: &mut Loader,
        world: &World,
        saved: &SavedPerformers,
        wanted: &mut Group<(Thing, Rank)>,
        displaced: &Group<Thing>,
    ) {
        (self.stage.last_id, self.stage.begun) = (saved.last_cue, saved.last_order);
        for (who, begun) in &saved.rolls {
            if let Some(who) = loader.thing(world, who, KindId::CHARACTER) {
                self.begun[who.index()] = *begun;
            }
        }
        // A line whose words have changed has a new id, and its choices begin afresh.
        let mut lines: Map<&str, Vec<LineId>> = Map::default();
        loader
            .model
            .lines
            .iter()
            .enumerate()
            .for_each(|(index, line)| lines.entry(&line.id).or_default().push(LineId::at(index)));
        for (who, line, count) in &saved.said {
            if let Some((who, lines)) =
                loader.thing(world, who, KindId::THING).zip(lines.get(line.as_str()))
            {
                self.said.insert((who, lines[0]), *count);
            }
        }
        for saved in &saved.acts {
            let Some(running) = load_act(loader, world, saved) else { continue };
            let is_undisturbed = loader
                .model
                .action(running.act.action)
                .participants(&running.act)
                .all(|thing| !displaced.contains(&thing));
            let cues: Option<Vec<_>> =
                saved.cues.iter().map(|cue| load_cue(loader, world, cue)).collect();
            match cues.filter(|_| {
                is_undisturbed
                    && saved.shape
                        == shape(world, loader.model.action(running.act.action), running.step)
            }) {
                Some(cues)
                    if saved.rank == Rank::Player
                        || wanted.remove(&(running.act.performer(), saved.rank)) =>
                {
                    self.resume(loader, world, running, cues)
                }
                Some(_) => {}
                None => drop(loader.misfit::<()>(format!(
                    "{}({}) cannot go on from where it was, and is dropped or starts over",
                    saved.act.0,
                    saved.act.1.join(", ")
                ))),
            }
        }
    }

    fn resume(
        &mut self,
        loader: &Loader,
        world: &World,
        running: Running,
        cues: Vec<(Cue, Option<Walk>)>,
    ) {
        let key = self.acts.insert(running);
        self.claim_again(loader.model, world, key);
        for (cue, walk) in cues {
            let (node, who, due) = (cue.leaf.node, cue.who, cue.due);
            let cue = self.stage.cues.insert(Cue { leaf: Leaf { act: key, node }, ..cue });
            self.acts[key].leaves.push((node, cue));
            if let Some(walk) = walk {
                self.stage.walks[who.index()] = (Some(cue), walk);
            }
            self.stage.set_due(cue, due.unwrap_or(world.now + 1));
        }
    }
}

fn save_walk(saver: Saver, walk: &Walk) -> SavedWalk {
    let Walk { target, heading, turns, awaited, lingering, hopeful, .. } = *walk;
    let (hops, looked_in) = (
        walk.hops.iter().map(|&way| saver.way(way)).collect(),
        walk.looked_in.iter().map(|&place| saver.thing(place)).collect(),
    );
    SavedWalk {
        target: saver.thing(target),
        heading: saver.thing(heading),
        hops,
        looked_in,
        turns,
        awaited,
        lingering,
        hopeful,
    }
}

fn load_act(loader: &mut Loader, world: &World, saved: &SavedRunning) -> Option<Running> {
    let act = loader.act(world, &saved.act)?;
    let step = match &saved.step {
        SavedStep::Approaching => Step::Approaching,
        SavedStep::Waiting => Step::Waiting,
        SavedStep::Playing => Step::Playing,
        SavedStep::Failing(failure) => {
            Step::Failing(loader.failure(world, Some(act.action), failure))
        }
    };
    let [waited_for, queued_on] = [&saved.waited_for, &saved.queued_on]
        .map(|name| loader.thing(world, name.as_ref()?, KindId::THING));
    let SavedRunning { rank, began, length, roll, has_partners, waiting_since, .. } = *saved;
    Some(Running {
        act,
        rank,
        chain: 0,
        began,
        waiting_since,
        waited_for,
        queued_on,
        step,
        has_partners,
        roll,
        length,
        leaves: Default::default(),
    })
}

fn load_cue(loader: &mut Loader, world: &World, saved: &SavedCue) -> Option<(Cue, Option<Walk>)> {
    let SavedCue { node, id, order, due, .. } = *saved;
    let cue = Cue {
        leaf: Leaf { act: Default::default(), node },
        who: loader.thing(world, &saved.who, KindId::CHARACTER)?,
        id,
        order,
        due,
    };
    let Some(saved) = &saved.walk else { return Some((cue, None)) };
    let SavedWalk { turns, awaited, lingering, hopeful, .. } = *saved;
    let (target, heading) = (
        loader.thing(world, &saved.target, KindId::THING)?,
        loader.thing(world, &saved.heading, KindId::PLACE)?,
    );
    let hops = saved
        .hops
        .iter()
        .map(|way| loader.way(world, way))
        .collect::<Option<_>>()
        .unwrap_or_default();
    let looked_in = saved
        .looked_in
        .iter()
        .filter_map(|place| loader.thing(world, place, KindId::PLACE))
        .collect();
    Some((cue, Some(Walk { target, heading, hops, looked_in, turns, awaited, lingering, hopeful })))
}
