//! Minds in a save. A plan's node goes by its label and its content, never by its position.

use crate::{
    Impulse, Minds, NodeId, NodeOp, PlanLibrary,
    batch::Lane,
    cursor::{Move, PlanCursor},
    instances::{Id, Instance, Instances},
    leftover::Leftover,
    mind::{Mind, Stuck, Undertaking},
    pace::Pace,
    packing::{Packer, Unpacker},
    relevance::SavedRelevance,
};
use alloc::{
    collections::VecDeque,
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use greenroom_world::{
    Act, ActionId, KindId, Loader, Map, Rank, SavedFailure, Saver, Thing, Tick, World, hash_text,
    mix, saved,
};
use serde::{Deserialize, Serialize};

/// The number that a loaded plan's last decision has.
const PAUSED_DECISION: u32 = 1;

/// What it takes to know a node of a plan again.
#[derive(Clone, Serialize, Deserialize)]
struct Likeness {
    label: String,
    /// A hash of all that is under it, and which of its siblings with that hash it is.
    content: (u64, usize),
    /// The hash of all that is under each child, by which it is known again after an edit inside it.
    parts: Vec<u64>,
}

saved! {
    struct SavedNode for Instance {
        /// An index into the same list, of an earlier node.
        parent: Option<usize>,
        /// Its key in the save's likenesses. Older saves have the three fields of that here instead.
        #[serde(default)]
        like: NodeId,
        #[serde(default, skip_serializing)]
        label: Option<String>,
        #[serde(default, skip_serializing)]
        content: (u64, usize),
        #[serde(default, skip_serializing)]
        parts: Vec<u64>,
        cast: Vec<String>,
        progress as u32,
        #[serde(default, skip_serializing_if = "core::ops::Not::not")]
        played as bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        failed: Option<(Tick, SavedFailure)>,
        /// A decision that is paused in a search has found no way through it.
        #[serde(default, skip_serializing_if = "core::ops::Not::not")]
        passed_over: bool,
    }
    rebuilt {
        // `load_node` has these from the keys above, and from the node's place in the plan.
        node, cast, failed, parent, first_child, next_sibling, scope, depth, watched, passed_over,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedMove {
    Enter,
    Resume,
    Finish,
    Block,
}

saved! {
    struct SavedPursuit for PlanCursor {
        plan: String,
        nodes: Vec<SavedNode>,
        /// What comes next, and at which of the nodes. None if the plan is finished or has not begun.
        next: Option<(SavedMove, usize)>,
        wait_ends as Option<Tick>,
        /// The rest of a full search's solution, each node by its salt.
        guide: Vec<(u64, Vec<String>)>,
        ticks_searched as u16,
        /// A dear decision has found nothing to do, and nothing that it read has changed since.
        #[serde(default, skip_serializing_if = "core::ops::Not::not")]
        dead_end: bool,
        /// The particulars of that dead end, or else a paused search, as numbers.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        packed: Option<String>,
        #[serde(default, skip_serializing_if = "core::ops::Not::not")]
        refused: bool,
        /// Some if the journal has been told that it is stuck, and true if for good.
        stuck: Option<bool>,
        in_hand: bool,
    }
    rebuilt {
        // `load_pursuit` has these from the keys above.
        instances, next, guide, leftover,
        // The number of a decision, and whether it has searched, matter only until it is over.
        decision = PAUSED_DECISION, is_fresh,
    }
}

saved! {
    struct SavedMind for Mind {
        who: String,
        #[serde(rename = "rolls")]
        pace as Pace,
        pursuits: Vec<SavedPursuit>,
        reactions as VecDeque<Impulse>,
        reacting as bool,
    }
    rebuilt {
        // `load_mind` has these from the pursuits.
        undertakings, in_hand,
        // A loaded mind is awake, and finds again what it was watching.
        watching, alarm, awake, was_refused = true,
    }
}

saved! {
    tuple for Impulse { act as Act, fired as Tick, within as Option<Tick> }
    // A chain of reactions ends with its tick.
    rebuilt { chain }
}

/// The state of [`Minds`] as a save holds it, with names in place of indices.
#[derive(Serialize, Deserialize)]
pub struct SavedMinds {
    /// A hash of every plan. A solution is kept only if this is unchanged.
    plans: u64,
    minds: Vec<SavedMind>,
    /// That of each node that any mind is at or has been through, in the order of their keys.
    #[serde(default)]
    likenesses: Vec<(NodeId, Likeness)>,
    #[serde(rename = "interests", default)]
    relevance: Option<SavedRelevance>,
    /// A hash of the things, in order, if anything is packed by their indices.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    things: Option<u64>,
    /// Whose turn it is in the player's place and then in each lane, if the budget has ever run out.
    /// These are indices, since any other order would be as fair.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    turns: Vec<u32>,
}

/// What saving and loading need to know of each node.
struct Index<'a> {
    library: &'a PlanLibrary,
    world: &'a World,
    contents: Vec<u64>,
    scopes: Vec<Vec<KindId>>,
    /// Those of the save that is being loaded.
    likenesses: &'a [(NodeId, Likeness)],
    /// The nodes that a saved solution may name, which is none if any plan has been edited.
    by_salt: Map<u64, NodeId>,
    /// Whether every index means what it did when the save was made.
    is_as_saved: bool,
}

impl<'a> Index<'a> {
    fn new(library: &'a PlanLibrary, world: &'a World) -> Self {
        let own_children = |id: usize| match library.nodes[id].op {
            NodeOp::Call { .. } => &[],
            _ => library.children(id as NodeId),
        };
        let mut contents: Vec<u64> = Vec::new();
        for (id, node) in library.nodes.iter().enumerate() {
            let parts = own_children(id).iter().map(|&child| contents[child as usize]);
            contents.push(parts.fold(hash_text(&node.label), mix));
        }
        let mut scopes = vec![Vec::new(); library.nodes.len()];
        for plan in &library.plans {
            scopes[plan.root as usize] = plan.roles.iter().map(|role| role.kind).collect();
        }
        for id in (0..scopes.len()).rev() {
            for &child in own_children(id) {
                let picks = library.node(child).picks.iter().map(|&(_, kind)| kind);
                scopes[child as usize] = scopes[id].iter().copied().chain(picks).collect();
            }
        }
        let by_salt = (0..).zip(&library.nodes).map(|(id, node)| (node.salt, id)).collect();
        Self { library, world, contents, scopes, likenesses: &[], by_salt, is_as_saved: true }
    }

    fn all_things(&self) -> u64 {
        let roster = self.world.roster();
        roster.things().fold(0, |sum, it| {
            mix(sum, if roster.is_forgotten(it) { 0 } else { roster.get(it).hash })
        })
    }

    fn all_plans(&self) -> u64 {
        self.contents.iter().fold(0, |hash, &content| mix(hash, content))
    }

    fn parts(&self, node: NodeId) -> impl Iterator<Item = u64> {
        self.library.children(node).iter().map(|&child| self.contents[child as usize])
    }

    fn action(&self, node: NodeId) -> Option<ActionId> {
        let NodeOp::Do(template) = &self.library.node(node).op else { return None };
        Some(template.action)
    }

    /// The likeness of each node that these minds have an instance of.
    fn likenesses_for(&self, minds: &[SavedMind]) -> Vec<(NodeId, Likeness)> {
        let (mut is_used, mut nth) =
            (vec![false; self.contents.len()], vec![0; self.contents.len()]);
        let nodes = minds.iter().flat_map(|it| &it.pursuits).flat_map(|it| &it.nodes);
        nodes.for_each(|it| is_used[it.like as usize] = true);
        for parent in (0..).zip(&is_used).filter_map(|(id, is_used)| is_used.then_some(id)) {
            let mut earlier = Map::<u64, usize>::default();
            for &child in self.library.children(parent) {
                let count = earlier.entry(self.contents[child as usize]).or_default();
                nth[child as usize] = core::mem::replace(count, *count + 1);
            }
        }
        let likeness = |id: NodeId| Likeness {
            label: self.library.node(id).label.to_string(),
            content: (self.contents[id as usize], nth[id as usize]),
            parts: self.parts(id).collect(),
        };
        (0..)
            .zip(is_used)
            .filter(|(_, is_used)| *is_used)
            .map(|(id, _)| (id, likeness(id)))
            .collect()
    }

    /// Which of `siblings` a saved node is: the same as it was, or else the most alike of its label.
    fn recognise(&self, siblings: &[NodeId], saved: &SavedNode) -> Option<usize> {
        let (label, (content, nth), parts) = match &saved.label {
            Some(label) => (label, saved.content, &saved.parts),
            None => {
                let at = self.likenesses.binary_search_by_key(&saved.like, |(key, _)| *key).ok()?;
                let Likeness { label, content, parts } = &self.likenesses[at].1;
                (label, *content, parts)
            }
        };
        let same = (0..siblings.len())
            .filter(|&at| self.contents[siblings[at] as usize] == content)
            .take(nth + 1)
            .last();
        let namesakes = (0..siblings.len())
            .rev()
            .filter(|&at| *self.library.node(siblings[at]).label == **label);
        let likeness =
            |&at: &usize| self.parts(siblings[at]).filter(|part| parts.contains(part)).count();
        let is_only = namesakes.clone().count() == 1;
        same.or_else(|| namesakes.max_by_key(likeness).filter(|at| is_only || likeness(at) > 0))
    }

    fn save_mind(&self, saver: Saver, who: Thing, mind: &Mind) -> SavedMind {
        let pursuits = self.library.pursuits_of(self.world, who).iter().zip(&mind.undertakings);
        let pursuits = pursuits.enumerate().map(|(at, (pursuit, undertaking))| SavedPursuit {
            plan: self.library.plan(pursuit.plan).name.to_string(),
            in_hand: mind.in_hand() == Some(at),
            ..self.save_pursuit(saver, undertaking)
        });
        SavedMind {
            who: saver.thing(who),
            pursuits: pursuits.collect(),
            ..saver.save::<Mind>(mind)
        }
    }

    fn save_pursuit(&self, saver: Saver, undertaking: &Undertaking) -> SavedPursuit {
        let Undertaking { cursor, stuck, is_refused } = undertaking;
        let PlanCursor { instances, next, guide, leftover, .. } = cursor;
        let (ids, mut nodes): (Vec<Id>, _) = self.save_nodes(saver, instances);
        let packed = leftover.as_ref().and_then(|leftover| {
            for (node, &id) in nodes.iter_mut().zip(&ids).filter(|_| !leftover.is_dead_end()) {
                node.passed_over = instances[id].passed_over == cursor.decision;
            }
            let places = ids.iter().copied().zip(0..).collect();
            let mut packer = Packer { places, ..Packer::default() };
            leftover.pack(&mut packer).then(|| packer.text.finish())
        });
        let next = next.map(|next| match next {
            Move::Enter(id) => (SavedMove::Enter, id),
            Move::Resume(id) => (SavedMove::Resume, id),
            Move::Finish(id) => (SavedMove::Finish, id),
            Move::Block(id) => (SavedMove::Block, id),
        });
        let step = |(node, cast): &(NodeId, _)| (self.library.node(*node).salt, saver.cast(cast));
        SavedPursuit {
            nodes,
            next: next.and_then(|(next, at)| Some((next, ids.iter().position(|&id| id == at)?))),
            guide: guide.iter().map(step).collect(),
            dead_end: leftover.as_deref().is_some_and(Leftover::is_dead_end),
            packed,
            refused: *is_refused,
            stuck: (*stuck != Stuck::No).then_some(*stuck == Stuck::ForGood),
            ..saver.save::<PlanCursor>(cursor)
        }
    }

    /// Every instance, each after its parent, and the id that each has now.
    fn save_nodes(&self, saver: Saver, instances: &Instances) -> (Vec<Id>, Vec<SavedNode>) {
        // A load makes the instances afresh, so none is free.
        let Instances { slots, free: _ } = instances;
        let (mut ids, mut nodes) = (Vec::new(), Vec::new());
        let mut open = Vec::from_iter((!slots.is_empty()).then_some((Instances::ROOT, None)));
        while let Some((id, saved_parent)) = open.pop() {
            let Instance { node, ref cast, first_child, failed, .. } = instances[id];
            open.extend(instances.siblings(first_child).map(|child| (child, Some(nodes.len()))));
            ids.push(id);
            nodes.push(SavedNode {
                parent: saved_parent,
                like: node,
                cast: saver.cast(cast),
                failed: failed.map(|(tick, how)| (tick, saver.failure(self.action(node), how))),
                ..saver.save::<Instance>(&instances[id])
            });
        }
        (ids, nodes)
    }

    fn load_mind(&self, loader: &mut Loader, saved: &SavedMind) -> Option<(Thing, Mind)> {
        let who = loader.thing(&saved.who, KindId::CHARACTER)?;
        let mut mind = loader.load::<Mind>(saved)?;
        // The reaction that is under way is the first.
        mind.reacting &=
            saved.reactions.first().and_then(|it| loader.load::<Impulse>(it)).is_some();
        let (pursuits, name) =
            (self.library.pursuits_of(self.world, who), &self.world.def(who).name);
        // A pursuit that the save does not have begins afresh.
        mind.undertakings = Mind::new(pursuits.len()).undertakings;
        let mut unclaimed: Vec<usize> = (0..pursuits.len()).collect();
        for saved in &saved.pursuits {
            let plan = |at: usize| self.library.plan(pursuits[at].plan);
            let Some(found) =
                unclaimed.iter().position(|&at| loader.same_name(&plan(at).name, &saved.plan))
            else {
                loader.note(format!("{name} no longer follows the plan \"{}\"", saved.plan));
                continue;
            };
            let at = unclaimed.remove(found);
            let (undertaking, is_in_hand) = self.load_pursuit(loader, name, plan(at).root, saved);
            mind.undertakings[at] = undertaking;
            mind.in_hand = is_in_hand.then_some(at as u32).or(mind.in_hand);
        }
        Some((who, mind))
    }

    /// Gives the progress of a pursuit of the character called `name`, and whether its act is still in hand.
    fn load_pursuit(
        &self,
        loader: &mut Loader,
        name: &str,
        root: NodeId,
        saved: &SavedPursuit,
    ) -> (Undertaking, bool) {
        let SavedPursuit { ref plan, ref nodes, next, ref guide, dead_end, stuck, .. } = *saved;
        let mut instances = Instances::default();
        let is_a_tree = nodes.iter().enumerate().all(|(at, node)| node.parent < Some(at))
            && next.is_none_or(|(_, at)| at < nodes.len());
        let mut ids: Vec<Option<Id>> = Vec::new();
        for node in nodes.iter().filter(|_| is_a_tree) {
            ids.push(self.load_node(loader, &mut instances, root, &ids, node));
        }
        let next = next.filter(|_| is_a_tree);
        let is_in_place =
            is_a_tree && ids.get(next.map_or(0, |(_, at)| at)).is_none_or(Option::is_some);
        if !is_in_place {
            loader.note(format!("the step of \"{plan}\" that {name} was at is gone, so they go on from the nearest above it"));
        }
        let next = next.and_then(|(next, at)| match (next, ids[at]) {
            (SavedMove::Resume, Some(id)) => Some(Move::Resume(id)),
            (SavedMove::Finish, Some(id)) => Some(Move::Finish(id)),
            (SavedMove::Block, Some(id)) => Some(Move::Block(id)),
            (SavedMove::Enter, _) | (_, None) => {
                let mut path = core::iter::successors(Some(at), |&at| nodes[at].parent);
                path.find_map(|at| ids[at]).map(Move::Enter)
            }
        });
        let step = |(salt, cast): &(u64, Vec<String>)| {
            let node = *self.by_salt.get(salt).filter(|_| is_in_place)?;
            Some((node, loader.cast(cast, &self.scopes[node as usize])?))
        };
        let guide = guide.iter().map(step).collect::<Option<_>>().unwrap_or_default();
        let unpacked = saved.packed.as_ref().filter(|_| self.is_as_saved).and_then(|text| {
            let from = &mut Unpacker {
                library: self.library,
                text: greenroom_world::Unpacker::new(text),
                ids: &ids,
            };
            Leftover::unpack(from, dead_end)
        });
        let leftover = unpacked.or(dead_end.then_some(Leftover::SavedDeadEnd));
        let leftover = leftover.filter(|_| is_in_place).map(Into::into);
        let kept = loader.load::<PlanCursor>(saved).filter(|_| is_in_place).unwrap_or_default();
        let wait_ends = kept.wait_ends.filter(|_| next.is_some());
        let cursor = PlanCursor { instances, next, guide, leftover, wait_ends, ..kept };
        let stuck = stuck.map_or(Stuck::No, Stuck::of);
        // After an edit, whatever had the character may be gone.
        let is_refused = saved.refused && self.is_as_saved;
        (Undertaking { cursor, stuck, is_refused }, saved.in_hand && is_in_place)
    }

    /// `ids` has what became of each earlier node. None if this one, or its parent, is gone from the plan.
    fn load_node(
        &self,
        loader: &mut Loader,
        instances: &mut Instances,
        root: NodeId,
        ids: &[Option<Id>],
        saved: &SavedNode,
    ) -> Option<Id> {
        let parent = match saved.parent {
            Some(at) => Some(ids[at]?),
            None => None,
        };
        let siblings = parent.map_or(core::slice::from_ref(&root), |parent| {
            self.library.children(instances[parent].node)
        });
        let position = self.recognise(siblings, saved)?;
        let node = siblings[position];
        let cast = loader.cast(&saved.cast, &self.scopes[node as usize])?;
        if let Some(parent) = parent.filter(|&parent| {
            matches!(self.library.node(instances[parent].node).op, NodeOp::All(_))
        }) {
            instances[parent].progress = position as u32;
        }
        let id = instances.child(self.library, parent, node, &cast);
        let most = match &self.library.node(node).op {
            NodeOp::All(children) => children.len() as u32 - 1,
            NodeOp::Repeat { times: Some(times), .. } => times - 1,
            _ => u32::MAX,
        };
        let failed = saved.failed.as_ref();
        let failed = failed.map(|(tick, how)| (*tick, loader.failure(self.action(node), how)));
        let Instance { first_child, next_sibling, scope, depth, watched, .. } = instances[id];
        // With no `..`, a new field cannot lose either what was saved or what `child` worked out.
        instances[id] = Instance {
            progress: saved.progress.min(most),
            played: saved.played,
            failed,
            passed_over: if saved.passed_over { PAUSED_DECISION } else { 0 },
            node,
            cast,
            parent,
            first_child,
            next_sibling,
            scope,
            depth,
            watched,
        };
        Some(id)
    }
}

impl Minds {
    /// Writes down every mind that has a plan or owes a reaction. Call it only between ticks.
    pub fn save(&self, saver: Saver, library: &PlanLibrary, world: &World) -> SavedMinds {
        // A load wakes every mind, which then sets its alarm and what it follows. The rest are working memory.
        let Self {
            minds,
            near,
            lanes,
            awake: _,
            alarms: _,
            followers: _,
            ponderers: _,
            hurried: _,
            chosen: _,
            output: _,
            other_outputs: _,
        } = self;
        let index = Index::new(library, world);
        let minds = world.roster().things().zip(minds).filter(|(_, it)| !it.has_nothing_in_mind());
        let minds = Vec::from_iter(minds.map(|(who, mind)| index.save_mind(saver, who, mind)));
        let is_packed =
            minds.iter().flat_map(|it| &it.pursuits).any(|it| it.packed.is_some() || it.refused);
        let mut turns = Vec::from_iter([near].into_iter().chain(lanes).map(|lane| lane.next.0));
        while turns.pop_if(|it| *it == 0).is_some() {}
        SavedMinds {
            plans: index.all_plans(),
            likenesses: index.likenesses_for(&minds),
            minds,
            things: is_packed.then(|| index.all_things()),
            turns,
            relevance: Some(library.relevance.save(saver, world)),
        }
    }

    /// Rebuilds the minds from a save. All are left awake, to find again what they were watching.
    pub fn load(
        loader: &mut Loader,
        library: &PlanLibrary,
        world: &World,
        saved: &SavedMinds,
    ) -> Self {
        let (mut index, SavedMinds { plans, minds, likenesses, relevance, things, turns }) =
            (Index::new(library, world), saved);
        index.likenesses = likenesses;
        if let Some(relevance) = relevance {
            library.relevance.compare(loader, world, relevance);
        }
        if index.all_plans() != *plans {
            index.by_salt.clear();
        }
        index.is_as_saved =
            !loader.is_edited && !index.by_salt.is_empty() && *things == Some(index.all_things());
        let things = || world.roster().things();
        let fresh = things().map(|who| Mind::of(library, world, who));
        let mut loaded = Self { minds: fresh.collect(), ..Self::default() };
        for (who, mind) in minds.iter().filter_map(|it| index.load_mind(loader, it)) {
            mind.pondered(who).for_each(|thing| loaded.ponderers.add(thing, who));
            loaded.minds[who.index()] = mind;
        }
        let mut turns = turns.iter().map(|&next| Lane::at(Thing(next)));
        (loaded.near, loaded.lanes) = (turns.next().unwrap_or_default(), turns.collect());
        things().for_each(|who| loaded.wake(who));
        loaded
    }

    /// The acts that the minds take to be under way, by performer and rank.
    pub fn acts_in_hand(&self) -> impl Iterator<Item = (Thing, Rank)> {
        self.minds.iter().enumerate().flat_map(|(who, mind)| {
            let ranks = [mind.reacting.then_some(Rank::Reaction), mind.in_hand.map(|_| Rank::Plan)];
            ranks.into_iter().flatten().map(move |rank| (Thing::at(who), rank))
        })
    }
}
