//! Acts in progress, in a save. Claims, queues and timers follow from the acts, and are rebuilt.

mod events;

use crate::{
    ActRunner, ActTable,
    acts::{Running, Step},
    bids::BidQueue,
    blackboard,
    bookmark::{Bookmark, Place, save::SavedTrail},
    errands::Errands,
    event_casts::EventCasts,
    executor::{Meeting, RunningLeaf, SharedTreeState},
    holdings::Holdings,
    lines::save as lines,
    stage::{
        Call, CueKey, Leaf, Stage,
        save::{LoadedCue, SavedCue, SavedStage},
    },
    tree_state::{TreeState, save::SavedTreeState},
};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{
    Act, ActKey, Action, Channels, CueSpec, HashSet, Loader, Operand, Rank, Roster, SavedAct,
    SavedFailure, Saver, SourceId, Thing, Tick, Tree, TreeOp, World,
    form::{AnyThing, Character, MaybeThing},
    hash_text, mix, saved,
};
use serde::{Deserialize, Serialize};
use slotmap::Key;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedStep {
    #[default]
    Approaching,
    Waiting,
    Playing,
    Failing(SavedFailure),
    Hosting,
}

saved! {
    struct SavedRunning for Running {
        act as Act,
        /// The name of its source. Where that is missing, each rank had one source.
        #[serde(default)]
        source: Option<String>,
        rank as Rank,
        step: SavedStep,
        /// A hash of its tree's shape and of whom it claims. Words are no part of it.
        shape: u64,
        began as Tick,
        length as Tick,
        roll as u64,
        has_partners as bool,
        waiting_since as Option<Tick>,
        waited_for as MaybeThing,
        queued_on as MaybeThing,
        cues: Vec<SavedCue>,
        /// The running leaves that wait on no cue.
        waiting: Vec<u32>,
        memory: Option<SavedTreeState>,
        /// The bits of the channels that another act has taken over.
        lent: u64,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        event: Option<events::SavedEvent>,
        /// Where its dialogue has got to, by which that is found again after an edit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        trail: Option<SavedTrail>,
        #[serde(rename = "mistaken", default, skip_serializing_if = "core::ops::Not::not")]
        is_mistaken as bool,
    }
    rebuilt {
        // These are loaded from `source`, `step`, `cues` and `waiting`.
        source = SourceId::at(0), step = Step::Approaching, leaves,
        // A chain of reactions ends with its tick.
        chain,
    }
}

/// The state of an [`ActRunner`] as a save holds it, with names in place of indices.
#[derive(Serialize, Deserialize)]
pub struct SavedRunner {
    acts: Vec<SavedRunning>,
    /// How many acts each has begun.
    rolls: Vec<(String, u64)>,
    said: lines::SavedCounts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lines: Option<lines::SavedLines>,
    /// Those whom the game has.
    held: Vec<String>,
    #[serde(flatten)]
    stage: SavedStage,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<SavedBookmark>,
}

/// The name of the source of an act that a conversation has asked for.
const NOBODY: &str = "conversation";

/// A conversation that was broken off, the shape of its tree, and the node to go on from.
#[derive(Serialize, Deserialize)]
struct SavedBookmark(
    SavedAct,
    u64,
    u32,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<Further>,
);

/// The rest of a bookmark, if it has any more to it.
#[derive(Serialize, Deserialize)]
struct Further {
    is_past: bool,
    picks: Vec<(u32, String)>,
    trail: Option<SavedTrail>,
}

fn shape(roster: &Roster, action: &Action, step: Step) -> u64 {
    let operand = |operand: Operand| match operand {
        Operand::Role(slot) => u64::from(slot),
        Operand::Named(thing) => roster.get(thing).hash,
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
            // The director knows these.
            held_back: _,
            reports: _,
        } = self;
        let rolls = saver.roster.things().zip(begun).filter(|(_, begun)| **begun > 0);
        let (said, lines) = lines::save(saver, lines);
        let bookmark = |(act, bookmark @ Bookmark { place, picks, .. }): (&Act, &Bookmark)| {
            let action = saver.model.action(act.action);
            let (is_past, trail) = (place.is_past, SavedTrail::of(saver, &action.play, bookmark));
            let further = Further { is_past, picks: saver.each::<(u32, AnyThing)>(picks), trail };
            let further =
                Some(further).filter(|it| it.is_past || !it.picks.is_empty() || it.trail.is_some());
            SavedBookmark(
                saver.save::<Act>(act),
                shape(saver.roster, action, Step::Playing),
                place.node,
                further,
            )
        };
        let acts = acts.keys_in_order().into_iter().map(|key| self.save_act(saver, sources, key));
        SavedRunner {
            acts: acts.collect(),
            held: saver.each::<Character>(game_held),
            rolls: rolls.map(|(who, &begun)| (saver.thing(who), begun)).collect(),
            said,
            lines,
            stage: saver.save::<Stage>(stage),
            bookmarks: bookmarks.iter().map(bookmark).collect(),
        }
    }

    fn save_act(&self, saver: Saver, sources: &[&str], key: ActKey) -> SavedRunning {
        let running @ Running { act, source, step, leaves, .. } = &self.acts[key];
        let tree = running.tree(saver.model);
        let bookmark =
            tree.converses.then(|| Bookmark::of(tree, leaves, self.trees.get(key))).flatten();
        SavedRunning {
            source: Some((*sources.get(source.index()).unwrap_or(&NOBODY)).into()),
            trail: bookmark.and_then(|it| SavedTrail::of(saver, tree, &it)),
            step: match *step {
                Step::Approaching => SavedStep::Approaching,
                Step::Waiting => SavedStep::Waiting,
                Step::Playing => SavedStep::Playing,
                Step::Hosting => SavedStep::Hosting,
                Step::Failing(how) => SavedStep::Failing(saver.failure(Some(act.action), how)),
            },
            shape: shape(saver.roster, saver.model.action(act.action), *step),
            cues: leaves.iter().filter_map(|it| self.stage.save_cue(saver, it.cue)).collect(),
            waiting: leaves.iter().filter(|it| it.cue.is_null()).map(|it| it.node).collect(),
            memory: self.trees.save(saver, key),
            lent: self.holdings.lent(saver.model, key, act).bits(),
            event: self.save_event(saver, key),
            ..saver.save::<Running>(running)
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
        let SavedRunner { acts, rolls, said, lines, held, stage, bookmarks } = saved;
        // Whatever is not set here is filled as the acts are put back, or is empty between ticks.
        let stage = loader.load::<Stage>(stage).unwrap_or_default();
        let mut runner = Self { stage, ..Self::default() };
        runner.grow(world.roster());
        for (who, count) in loader.each::<(AnyThing, u64)>(rolls) {
            runner.acts.begun[who.index()] = count;
        }
        runner.lines = lines::load(loader, said, lines.as_ref().unwrap_or(&Default::default()));
        loader.each::<Character>(held).for_each(|who| runner.holdings.give_to_game(who));
        runner.shared.bookmarks =
            bookmarks.iter().filter_map(|it| it.load(loader, world)).collect();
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
        let LoadedAct { running, cues, memory, lent, moved, event: _ } = loaded;
        let (model, key) = (loader.model, self.acts.running.insert(running));
        let running = &mut self.acts[key];
        let tree = running.tree(model);
        if model.action(running.act.action).event.is_none() {
            self.holdings.restore(model, world, key, running, lent);
            if running.queued_on.is_some() {
                self.bids.wait_for(running.queued_on, key);
            }
        }
        for loaded in cues {
            let (node, who) = (loaded.cue.leaf.node, loaded.cue.who);
            let op = &tree.nodes[node as usize].op;
            let cue = self.stage.resume_cue(world.now, loaded, key, running.is_briefed(), op);
            running.leaves.push(RunningLeaf { node, cue });
            if let TreeOp::Meet { name, with, .. } = op {
                let meeting = Meeting::new(cue, with, &running.act.cast);
                self.shared.meetings.insert((*name, who), meeting);
            }
        }
        if let Some((node, Bookmark { place, detours, picks })) = moved {
            // It is as if the dialogue had just leapt there.
            let cue = self.stage.suspend(Call {
                leaf: Leaf { act: key, node },
                who: Thing::WORLD,
                signals: 0,
            });
            self.stage.set_due(cue, world.now + 1);
            running.leaves.push(RunningLeaf { node, cue });
            let mut state = TreeState {
                notes: [(node, [1, place.bits()])].into(),
                detours,
                picks,
                ..TreeState::default()
            };
            state.watch.follows_facts = true;
            blackboard::open(&tree.keys, world, &running.act.cast, &mut state.board);
            self.trees.restore(running.order(), key, state);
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
        self.trees.restore(running.order(), key, memory);
        key
    }
}

impl SavedBookmark {
    fn load(&self, loader: &mut Loader, world: &World) -> Option<(Act, Bookmark)> {
        let Self(saved @ (name, _), was, node, further) = self;
        let found = loader.load::<Act>(saved).and_then(|act| {
            let action = loader.model.action(act.action);
            let fits = shape(world.roster(), action, Step::Playing) == *was;
            if let Some(trail) = further.as_ref().and_then(|it| it.trail.as_ref()) {
                return Some((act, trail.load(loader, &action.play, fits && !loader.is_edited)?));
            }
            let place =
                Place { node: *node, is_past: further.as_ref().is_some_and(|it| it.is_past) };
            let picks = further.as_ref().map_or(&[][..], |it| &it.picks);
            let picks = Vec::from_iter(loader.each::<(u32, AnyThing)>(picks));
            let is_within =
                (*node as usize) < action.play.nodes.len() && picks_fit(&picks, &action.play);
            (fits && is_within).then_some((act, Bookmark { place, detours: Vec::new(), picks }))
        });
        found.or_else(|| {
            loader
                .misfit(format!("\"{name}\" has changed since it was broken off, and starts over"))
        })
    }
}

fn picks_fit<T>(picks: &[(u32, T)], tree: &Tree) -> bool {
    picks.iter().all(|(slot, _)| tree.picks.iter().any(|it| u32::from(it.0) == *slot))
}

/// A saved act that fits the scenario, and all of whose names are known.
struct LoadedAct<'a> {
    running: Running,
    cues: Vec<LoadedCue>,
    memory: Option<TreeState>,
    lent: Channels,
    event: Option<&'a events::SavedEvent>,
    /// If its tree has been edited: the node of its dialogue, and where that is to go on from.
    moved: Option<(u32, Bookmark)>,
}

impl SavedRunning {
    /// Whether each node that it speaks of is one of this tree's.
    fn lies_within(&self, tree: &Tree) -> bool {
        let noted = self.memory.iter().flat_map(|it| &it.notes).map(|(node, _)| node);
        let noted = noted.chain(self.memory.iter().flat_map(|it| &it.detours).map(|it| &it.node));
        let mut nodes = self.cues.iter().map(|it| &it.leaf.node).chain(&self.waiting).chain(noted);
        nodes.all(|&node| (node as usize) < tree.nodes.len())
            && self.memory.as_ref().is_none_or(|memory| {
                memory.board.len() == tree.keys.len() && picks_fit(&memory.picks, tree)
            })
    }

    fn load(
        &self,
        loader: &mut Loader,
        world: &World,
        displaced: &HashSet<Thing>,
        adopt: impl FnOnce(&Act, Rank, Option<&str>) -> Option<SourceId>,
    ) -> Option<LoadedAct<'_>> {
        let mut running = loader.load::<Running>(self)?;
        let (act, action) = (running.act, loader.model.action(running.act.action));
        running.step = match &self.step {
            SavedStep::Approaching => Step::Approaching,
            SavedStep::Waiting => Step::Waiting,
            SavedStep::Playing => Step::Playing,
            SavedStep::Hosting => Step::Hosting,
            SavedStep::Failing(how) => Step::Failing(loader.failure(Some(act.action), how)),
        };
        let (tree, stands) = (
            running.step.tree(action),
            action.participants(&act).all(|thing| !displaced.contains(&thing)),
        );
        let mut fits =
            self.shape == shape(world.roster(), action, running.step) && self.lies_within(tree);
        let mut moved = None;
        if let Some(trail) = self.trail.as_ref().filter(|_| stands && (loader.is_edited || !fits)) {
            let found = trail.load(loader, tree, false);
            fits &= found.as_ref().is_some_and(|it| trail.is_unmoved(it));
            moved = found
                .filter(|_| !fits)
                .and_then(|it| Some((tree.dialogue_over(it.place.node)?, it)));
        }
        let cues: Option<Vec<_>> =
            self.cues.iter().filter(|_| moved.is_none()).map(|cue| cue.load(loader)).collect();
        let Some(cues) = cues.filter(|_| stands && (fits || moved.is_some())) else {
            let (name, cast) = (&self.act.0, self.act.1.join(", "));
            return loader.misfit(format!(
                "{name}({cast}) cannot go on from where it was, and is dropped or starts over"
            ));
        };
        running.source = match self.source.as_deref() {
            Some(NOBODY) => SourceId::NOBODY,
            source => adopt(&act, self.rank, source)?,
        };
        let waiting = self.waiting.iter().map(|&node| RunningLeaf { node, cue: CueKey::null() });
        running.leaves.extend(waiting.filter(|_| fits));
        let memory = self.memory.as_ref().filter(|_| fits).map(|it| it.load(loader, world.now));
        let (lent, event) = (Channels::of_bits(self.lent), self.event.as_ref());
        Some(LoadedAct { running, cues, memory, lent, event, moved })
    }
}
