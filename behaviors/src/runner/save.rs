//! Acts in progress, in a save. Claims, queues and timers follow from the acts, and are rebuilt.

mod events;

use crate::{
    ActRunner, ActTable,
    acts::{Running, Step},
    bids::BidQueue,
    errands::Errands,
    event_casts::EventCasts,
    executor::{Meeting, RunningLeaf, SharedTreeState},
    holdings::Holdings,
    lines::save as lines,
    stage::{
        CueKey, Leaf, Stage,
        save::{Counters, LoadedCue, SavedCue},
    },
    tree_state::save::SavedTreeState,
};
use alloc::{collections::BTreeMap, format, string::String, vec, vec::Vec};
use greenroom_world::{
    Act, ActKey, Action, Channels, CueId, CueSpec, HashSet, KindId, Loader, Operand, Rank,
    SavedAct, SavedFailure, Saver, SourceId, Thing, Tick, Tree, TreeOp, World, hash_text, mix,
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
struct SavedRunning {
    act: SavedAct,
    /// The name of its source. Where that is missing, each rank had one source.
    #[serde(default)]
    source: Option<String>,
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
    memory: Option<SavedTreeState>,
    /// The bits of the channels that another act has taken over.
    lent: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    event: Option<events::SavedEvent>,
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    mistaken: bool,
}

/// The state of an [`ActRunner`] as a save holds it, with names in place of indices.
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<SavedBookmark>,
}

/// A conversation that was broken off, the shape of its tree, and the leaf to go on from.
#[derive(Debug, Serialize, Deserialize)]
struct SavedBookmark(SavedAct, u64, u32);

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
    let tree = step.tree(action);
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
    /// Writes down every act in progress. `sources` has each source's name. Call it only between ticks.
    pub fn save(&self, saver: Saver, sources: &[&str]) -> SavedRunner {
        // Between ticks there is no bid, call, report or fault, and no conversation is breaking off.
        // Claims, queues, meetings, questions and engagements are rebuilt from the acts.
        // `save_act` saves what the other fields have of each act.
        let Self {
            acts: acts @ ActTable { running: _, begun, vacancies: _ },
            bids: BidQueue { open: _, settling: _, waiting: _ },
            holdings:
                Holdings {
                    claims: _,
                    events: EventCasts { companies: _, families: _, engaged: _ },
                    game_held,
                },
            errands: Errands { calls: _, list: _, is_stirred: _ },
            trees: _,
            shared:
                SharedTreeState { meetings: _, questions: _, is_breaking_off: _, bookmarks, fault: _ },
            lines,
            stage,
            reports: _,
        } = self;
        let rolls = saver.world.roster().things().zip(begun).filter(|(_, begun)| **begun > 0);
        let ((said, lines), Counters { last_id, begun }) =
            (lines::save(saver, lines), stage.save());
        let bookmark = |(act, &leaf): (&Act, &u32)| {
            let shape = shape(saver.world, saver.model.action(act.action), Step::Playing);
            SavedBookmark(saver.act(act), shape, leaf)
        };
        SavedRunner {
            acts: acts
                .keys_in_order()
                .into_iter()
                .map(|key| self.save_act(saver, sources, key))
                .collect(),
            held: game_held.iter().map(|&who| saver.thing(who)).collect(),
            rolls: rolls.map(|(who, &begun)| (saver.thing(who), begun)).collect(),
            said,
            lines,
            last_cue: last_id,
            last_order: begun,
            bookmarks: bookmarks.iter().map(bookmark).collect(),
        }
    }

    fn save_act(&self, saver: Saver, sources: &[&str], key: ActKey) -> SavedRunning {
        // A chain of reactions ends with its tick.
        let Running {
            ref act,
            source,
            rank,
            chain: _,
            began,
            waiting_since,
            waited_for,
            queued_on,
            step,
            has_partners,
            is_mistaken,
            roll,
            length,
            ref leaves,
        } = self.acts[key];
        SavedRunning {
            act: saver.act(act),
            source: Some(sources[source.index()].into()),
            rank,
            step: match step {
                Step::Approaching => SavedStep::Approaching,
                Step::Waiting => SavedStep::Waiting,
                Step::Playing => SavedStep::Playing,
                Step::Hosting => SavedStep::Hosting,
                Step::Failing(failure) => {
                    SavedStep::Failing(saver.failure(Some(act.action), failure))
                }
            },
            shape: shape(saver.world, saver.model.action(act.action), step),
            began,
            length,
            roll,
            has_partners,
            waiting_since,
            waited_for: waited_for.map(|thing| saver.thing(thing)),
            queued_on: queued_on.map(|thing| saver.thing(thing)),
            cues: leaves.iter().filter_map(|it| self.stage.save_cue(saver, it.cue)).collect(),
            waiting: leaves.iter().filter(|it| it.cue.is_null()).map(|it| it.node).collect(),
            memory: self.trees.save(key),
            lent: self.holdings.lent(saver.model, key, act).bits(),
            event: self.save_event(saver, key),
            mistaken: is_mistaken,
        }
    }

    /// Rebuilds a runner from a save. `adopt` is given each act with its rank and its source's name, and says which
    /// source wants it still, if any does. An act that involves someone `displaced` is left to start over.
    pub fn load(
        loader: &mut Loader,
        world: &World,
        saved: &SavedRunner,
        mut adopt: impl FnMut(&Act, Rank, Option<&str>) -> Option<SourceId>,
        displaced: &HashSet<Thing>,
    ) -> Self {
        let SavedRunner { acts, rolls, said, lines, held, last_cue, last_order, bookmarks } = saved;
        let mut begun = vec![0; world.roster().things().len()];
        for (who, count) in rolls {
            if let Some(who) = loader.thing(world, who, KindId::THING) {
                begun[who.index()] = *count;
            }
        }
        let lines = lines::load(loader, world, said, lines.as_ref().unwrap_or(&Default::default()));
        let held =
            Vec::from_iter(held.iter().filter_map(|it| loader.thing(world, it, KindId::CHARACTER)));
        let bookmarks = load_bookmarks(loader, world, bookmarks);
        // These are filled as the acts are put back, or are empty between ticks.
        let (running, vacancies, bids, holdings, errands, trees, meetings, questions, reports) =
            Default::default();
        let mut runner = Self {
            acts: ActTable { running, vacancies, begun },
            bids,
            holdings,
            errands,
            trees,
            shared: SharedTreeState {
                meetings,
                questions,
                is_breaking_off: false,
                bookmarks,
                fault: None,
            },
            lines,
            stage: Stage::load(Counters { last_id: *last_cue, begun: *last_order }),
            reports,
        };
        runner.grow(world.roster());
        held.into_iter().for_each(|who| runner.holdings.give_to_game(who));
        let mut events = Vec::new();
        for saved in acts {
            if let Some(loaded) = saved.load(loader, world, displaced, &mut adopt) {
                events.extend(loaded.event.zip(Some(runner.resume(loader, world, loaded))));
            }
        }
        // An act that was dropped may have had another's channels.
        for key in runner.acts.keys_in_order() {
            let who = runner.acts[key].act.performer();
            runner.holdings.give_back(loader.model, &runner.acts, &mut runner.trees, who);
        }
        runner.load_events(loader, world, &events);
        runner
    }

    /// Puts an act back, with its claims, its place in a queue, its cues and its tree's state.
    fn resume(&mut self, loader: &Loader, world: &World, loaded: LoadedAct) -> ActKey {
        // `load_events` needs every act to be back first.
        let LoadedAct { running, cues, memory, lent, event: _ } = loaded;
        let (model, key) = (loader.model, self.acts.running.insert(running));
        let running = &mut self.acts[key];
        let tree = running.tree(model);
        if model.action(running.act.action).event.is_none() {
            self.holdings.restore(model, world, key, running, lent);
            running.queued_on.into_iter().for_each(|thing| self.bids.wait_for(thing, key));
        }
        for cue in cues {
            let (node, who) = (cue.node(), cue.who());
            let op = &tree.nodes[node as usize].op;
            let cue = self.stage.resume_cue(world, cue, key, running.is_briefed(), op);
            running.leaves.push(RunningLeaf { node, cue });
            if let TreeOp::Meet { name, with, .. } = op {
                let meeting = Meeting::new(cue, with, &running.act.cast);
                self.shared.meetings.insert((*name, who), meeting);
            }
        }
        running.leaves.sort_unstable_by_key(|it| it.node);
        let Some(memory) = memory else { return key };
        for &(node, [id, _]) in &memory.notes {
            let is_answered = running.leaves.iter().all(|it| it.node != node);
            if matches!(tree.nodes[node as usize].op, TreeOp::Cue { .. }) && is_answered && id != 0
            {
                self.shared.questions.insert(id, Leaf { act: key, node });
            }
        }
        self.trees.restore(world.now, running.order(), key, memory);
        key
    }
}

fn load_bookmarks(
    loader: &mut Loader,
    world: &World,
    saved: &[SavedBookmark],
) -> BTreeMap<Act, u32> {
    let load = |SavedBookmark(act, was, leaf): &SavedBookmark| match loader.act(world, act) {
        Some(act) if shape(world, loader.model.action(act.action), Step::Playing) == *was => {
            Some((act, *leaf))
        }
        _ => loader
            .misfit(format!("\"{}\" has changed since it was broken off, and starts over", act.0)),
    };
    saved.iter().filter_map(load).collect()
}

/// A saved act that fits the scenario, and all of whose names are known.
struct LoadedAct<'a> {
    running: Running,
    cues: Vec<LoadedCue<'a>>,
    memory: Option<&'a SavedTreeState>,
    lent: Channels,
    event: Option<&'a events::SavedEvent>,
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

    fn load(
        &self,
        loader: &mut Loader,
        world: &World,
        displaced: &HashSet<Thing>,
        adopt: impl FnOnce(&Act, Rank, Option<&str>) -> Option<SourceId>,
    ) -> Option<LoadedAct<'_>> {
        let Self {
            ref act,
            ref source,
            rank,
            ref step,
            shape: was,
            began,
            length,
            roll,
            has_partners,
            waiting_since,
            ref waited_for,
            ref queued_on,
            ref cues,
            ref waiting,
            ref memory,
            lent,
            ref event,
            mistaken,
        } = *self;
        let (written, act) = (act, loader.act(world, act)?);
        let step = match step {
            SavedStep::Approaching => Step::Approaching,
            SavedStep::Waiting => Step::Waiting,
            SavedStep::Playing => Step::Playing,
            SavedStep::Hosting => Step::Hosting,
            SavedStep::Failing(failure) => {
                Step::Failing(loader.failure(world, Some(act.action), failure))
            }
        };
        let [waited_for, queued_on] =
            [waited_for, queued_on].map(|name| loader.thing(world, name.as_ref()?, KindId::THING));
        let action = loader.model.action(act.action);
        let fits = action.participants(&act).all(|thing| !displaced.contains(&thing))
            && was == shape(world, action, step)
            && self.lies_within(step.tree(action));
        let cues: Option<Vec<_>> = cues.iter().map(|cue| cue.load(loader, world)).collect();
        let Some(cues) = cues.filter(|_| fits) else {
            let (name, cast) = (&written.0, written.1.join(", "));
            return loader.misfit(format!(
                "{name}({cast}) cannot go on from where it was, and is dropped or starts over"
            ));
        };
        let running = Running {
            act,
            source: adopt(&act, rank, source.as_deref())?,
            rank,
            chain: 0,
            began,
            waiting_since,
            waited_for,
            queued_on,
            step,
            has_partners,
            is_mistaken: mistaken,
            roll,
            length,
            leaves: waiting.iter().map(|&node| RunningLeaf { node, cue: CueKey::null() }).collect(),
        };
        let (memory, lent, event) = (memory.as_ref(), Channels::of_bits(lent), event.as_ref());
        Some(LoadedAct { running, cues, memory, lent, event })
    }
}
