//! Acts in progress, in a save. Claims, queues and timers follow from the acts, and are rebuilt.

mod cues;
mod events;
mod lines;

use crate::{
    ActRunner,
    blackboard::Entry,
    runner::{Running, Step, tree_of},
    stage::{CueKey, Leaf},
    tree_state::Note,
};
use alloc::{format, string::String, vec::Vec};
use cues::{LoadedCue, SavedCue};
use greenroom_world::{
    ActKey, Action, Channels, CueId, CueSpec, HashSet, KindId, Loader, Operand, Rank, SavedAct,
    SavedFailure, Saver, Thing, Tick, Tree, TreeOp, World, hash_text, mix,
};
use serde::{Deserialize, Serialize};
use slotmap::Key;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStep {
    Approaching,
    Waiting,
    Playing,
    Failing(SavedFailure),
    Hosting,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMemory {
    notes: Vec<(u32, Note)>,
    board: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    queues: Vec<(u32, String)>,
    /// It is to be ticked when what it read has changed.
    watching: bool,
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
    /// The running leaves that wait on no cue.
    waiting: Vec<u32>,
    memory: Option<SavedMemory>,
    /// The bits of the channels that another act has taken over.
    lent: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    event: Option<events::SavedEvent>,
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    mistaken: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedRunner {
    acts: Vec<SavedRunning>,
    /// How many acts each has begun.
    rolls: Vec<(String, u64)>,
    said: lines::SavedCounts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lines: Option<lines::SavedLines>,
    /// Those whom the game has.
    held: Vec<String>,
    last_cue: CueId,
    last_order: u64,
    /// Each conversation that was broken off, with the shape of its tree and the leaf.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<(SavedAct, u64, u32)>,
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
    let tree = tree_of(action, step);
    let keys = tree.keys.iter().fold(claims, |hash, key| mix(hash, hash_text(&key.name)));
    tree.nodes.iter().fold(keys, |hash, node| {
        let whom = match &node.op {
            TreeOp::Cue { who, spec: CueSpec::Walk { to }, .. } => mix(operand(*who), operand(*to)),
            TreeOp::Cue { who, .. } | TreeOp::Meet { who, .. } => operand(*who),
            _ => 0,
        };
        mix(mix(mix(hash, node.op.kind()), whom), u64::from(node.end))
    })
}

impl ActRunner {
    /// Every act in hand, in the order that a save has them.
    pub fn acts_in_order(&self) -> Vec<greenroom_world::Act> {
        self.keys_in_order().into_iter().map(|key| self.acts[key].act).collect()
    }

    /// Only between ticks, when no bid or report is pending.
    pub fn save(&self, saver: Saver) -> SavedRunner {
        let rolls = saver.world.roster().things().zip(&self.begun).filter(|(_, begun)| **begun > 0);
        let (said, lines) = lines::save(saver, &self.shared.said);
        SavedRunner {
            acts: self.keys_in_order().into_iter().map(|key| self.save_act(saver, key)).collect(),
            held: self.held.iter().map(|&who| saver.thing(who)).collect(),
            rolls: rolls.map(|(who, &begun)| (saver.thing(who), begun)).collect(),
            said,
            lines,
            last_cue: self.stage.last_id,
            last_order: self.stage.begun,
            bookmarks: self
                .shared
                .bookmarks
                .iter()
                .map(|(act, &leaf)| {
                    (
                        saver.act(act),
                        shape(saver.world, saver.model.action(act.action), Step::Playing),
                        leaf,
                    )
                })
                .collect(),
        }
    }

    fn save_act(&self, saver: Saver, key: ActKey) -> SavedRunning {
        let running = &self.acts[key];
        SavedRunning {
            act: saver.act(&running.act),
            rank: running.rank,
            step: match running.step {
                Step::Approaching => SavedStep::Approaching,
                Step::Waiting => SavedStep::Waiting,
                Step::Playing => SavedStep::Playing,
                Step::Hosting => SavedStep::Hosting,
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
            cues: running
                .leaves
                .iter()
                .filter_map(|&(_, cue)| self.stage.save_cue(saver, cue))
                .collect(),
            waiting: running
                .leaves
                .iter()
                .filter(|(_, cue)| cue.is_null())
                .map(|(node, _)| *node)
                .collect(),
            memory: self.memories.get(key).map(|memory| SavedMemory {
                notes: memory.notes.clone(),
                board: memory.board.clone(),
                skipped: memory.skipped.iter().copied().collect(),
                queues: memory.queues.clone().into_iter().collect(),
                watching: !memory.watch.others.is_empty() || memory.watch.until.is_some(),
            }),
            lent: self.lent(saver.model, key).bits(),
            event: self.save_event(saver, key),
            mistaken: running.is_mistaken,
        }
    }

    /// Puts back the player's acts, and those that `wanted` lists by performer and rank, taking each
    /// off that list. An act that involves someone `displaced` is left to start over.
    pub fn load(
        &mut self,
        loader: &mut Loader,
        world: &World,
        saved: &SavedRunner,
        wanted: &mut HashSet<(Thing, Rank)>,
        displaced: &HashSet<Thing>,
    ) {
        (self.stage.last_id, self.stage.begun) = (saved.last_cue, saved.last_order);
        for (who, begun) in &saved.rolls {
            if let Some(who) = loader.thing(world, who, KindId::THING) {
                self.begun[who.index()] = *begun;
            }
        }
        let lines = saved.lines.as_ref();
        self.shared.said =
            lines::load(loader, world, &saved.said, lines.unwrap_or(&Default::default()));
        for who in &saved.held {
            if let Some(who) = loader.thing(world, who, KindId::CHARACTER) {
                self.claim_for_game(who);
            }
        }
        for (act, was, leaf) in &saved.bookmarks {
            match loader.act(world, act) {
                Some(act)
                    if shape(world, loader.model.action(act.action), Step::Playing) == *was =>
                {
                    self.shared.bookmarks.insert(act, *leaf);
                }
                _ => drop(loader.misfit::<()>(format!(
                    "\"{}\" has changed since it was broken off, and starts over",
                    act.0
                ))),
            }
        }
        let mut events = Vec::new();
        for saved in &saved.acts {
            let Some(running) = load_act(loader, world, saved) else { continue };
            let action = loader.model.action(running.act.action);
            let fits = action.participants(&running.act).all(|thing| !displaced.contains(&thing))
                && saved.shape == shape(world, action, running.step)
                && saved.lies_within(tree_of(action, running.step));
            let cues: Option<Vec<_>> =
                saved.cues.iter().map(|cue| cue.load(loader, world)).collect();
            match cues.filter(|_| fits) {
                Some(cues)
                    if matches!(saved.rank, Rank::Social | Rank::Player | Rank::Director)
                        || wanted.remove(&(running.act.performer(), saved.rank)) =>
                {
                    let key = self.resume(loader, world, (running, saved), cues);
                    events.extend(saved.event.as_ref().map(|event| (key, event)));
                }
                Some(_) => {}
                None => drop(loader.misfit::<()>(format!(
                    "{}({}) cannot go on from where it was, and is dropped or starts over",
                    saved.act.0,
                    saved.act.1.join(", ")
                ))),
            }
        }
        // An act that was dropped may have had another's channels.
        for key in self.keys_in_order() {
            self.give_back(loader.model, self.acts[key].act.performer());
        }
        self.load_events(loader, world, &events);
    }

    fn resume(
        &mut self,
        loader: &Loader,
        world: &World,
        (running, saved): (Running, &SavedRunning),
        cues: Vec<LoadedCue>,
    ) -> ActKey {
        let (tree, cast) =
            (tree_of(loader.model.action(running.act.action), running.step), running.act.cast);
        let key = self.acts.insert(running);
        if loader.model.action(self.acts[key].act.action).event.is_none() {
            self.claim_again(loader.model, world, key, Channels::of_bits(saved.lent));
        }
        let running = &mut self.acts[key];
        running.leaves.extend(saved.waiting.iter().map(|&node| (node, CueKey::null())));
        for cue in cues {
            let (node, who) = (cue.node(), cue.who());
            let op = &tree.nodes[node as usize].op;
            let cue = self.stage.resume_cue(world, cue, (key, running.is_briefed()), op);
            running.leaves.push((node, cue));
            if let TreeOp::Meet { name, with, .. } = op {
                self.shared
                    .meetings
                    .insert((*name, who), crate::executor::Meeting::new(cue, with, &cast));
            }
        }
        running.leaves.sort_unstable_by_key(|(node, _)| *node);
        let Some(SavedMemory { notes, board, skipped, queues, watching }) = &saved.memory else {
            return key;
        };
        for &(node, [id, _]) in notes {
            let is_answered = running.leaves.iter().all(|(leaf, _)| *leaf != node);
            if matches!(tree.nodes[node as usize].op, TreeOp::Cue { .. }) && is_answered && id != 0
            {
                self.shared.questions.insert(id, Leaf { act: key, node });
            }
        }
        let mut memory = self.memories.fresh(running.whose(), key);
        (memory.notes, memory.board) = (notes.clone(), board.clone());
        memory.skipped.extend(skipped);
        memory.queues.extend(queues.iter().cloned());
        // A tick that finds nothing changed does nothing, and learns again what to watch.
        memory.watch.until = watching.then(|| world.now + 1);
        self.memories.keep(running.whose(), key, memory, None);
        key
    }
}

impl SavedRunning {
    /// Whether each node that it speaks of is one of this tree's.
    fn lies_within(&self, tree: &Tree) -> bool {
        let noted =
            self.memory.iter().flat_map(|memory| memory.notes.iter().map(|(node, _)| *node));
        let mut nodes =
            self.cues.iter().map(|cue| cue.node).chain(self.waiting.iter().copied()).chain(noted);
        nodes.all(|node| (node as usize) < tree.nodes.len())
            && self.memory.as_ref().is_none_or(|memory| memory.board.len() == tree.keys.len())
    }
}

fn load_act(loader: &mut Loader, world: &World, saved: &SavedRunning) -> Option<Running> {
    let act = loader.act(world, &saved.act)?;
    let step = match &saved.step {
        SavedStep::Approaching => Step::Approaching,
        SavedStep::Waiting => Step::Waiting,
        SavedStep::Playing => Step::Playing,
        SavedStep::Hosting => Step::Hosting,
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
        is_mistaken: saved.mistaken,
        roll,
        length,
        leaves: Default::default(),
    })
}
