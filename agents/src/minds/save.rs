//! Minds in a save. A plan's node goes by its label and its content, never by its position.

use crate::{
    Impulse, Minds, NodeId, NodeOp, PlanLibrary,
    cursor::{Move, PlanCursor},
    instances::{Id, Instance, Instances},
    leftover::Leftover,
    mind::{Mind, Stuck, Undertaking},
    pace::Pace,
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
    ActionId, KindId, Loader, Map, Rank, SavedAct, SavedFailure, Saver, Thing, Tick, World,
    hash_text, mix,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct SavedNode {
    /// An index into the same list, of an earlier node.
    parent: Option<usize>,
    label: String,
    /// A hash of all that is under it, and which of its siblings with that hash it is.
    content: (u64, usize),
    /// The hash of all that is under each child, by which it is known again after an edit inside it.
    parts: Vec<u64>,
    cast: Vec<String>,
    progress: u32,
    played: bool,
    failed: Option<(Tick, SavedFailure)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum SavedMove {
    Enter,
    Resume,
    Finish,
    Block,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedPursuit {
    plan: String,
    nodes: Vec<SavedNode>,
    /// What comes next, and at which of the nodes. None if the plan is finished or has not begun.
    next: Option<(SavedMove, usize)>,
    wait_ends: Option<Tick>,
    /// The rest of a full search's solution, each node by its salt.
    guide: Vec<(u64, Vec<String>)>,
    ticks_searched: u16,
    /// A long search has found nothing to do, and nothing that it read has changed since.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    dead_end: bool,
    /// Some if the journal has been told that it is stuck, and true if for good.
    stuck: Option<bool>,
    in_hand: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMind {
    who: String,
    rolls: u64,
    pursuits: Vec<SavedPursuit>,
    reactions: Vec<SavedImpulse>,
    reacting: bool,
}

/// A reaction's act, when it was fired, and how long it may wait.
#[derive(Debug, Serialize, Deserialize)]
struct SavedImpulse(SavedAct, Tick, Option<Tick>);

/// The state of [`Minds`] as a save holds it, with names in place of indices.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedMinds {
    /// A hash of every plan. A solution is kept only if this is unchanged.
    plans: u64,
    minds: Vec<SavedMind>,
    #[serde(rename = "interests", default)]
    relevance: Option<SavedRelevance>,
}

/// What saving and loading need to know of each node.
struct Index<'a> {
    library: &'a PlanLibrary,
    contents: Vec<u64>,
    scopes: Vec<Vec<KindId>>,
    by_salt: Map<u64, NodeId>,
}

impl<'a> Index<'a> {
    fn new(library: &'a PlanLibrary) -> Self {
        let own_children = |id: usize| {
            if matches!(library.nodes[id].op, NodeOp::Call { .. }) {
                &[]
            } else {
                library.children(id as NodeId)
            }
        };
        let mut contents: Vec<u64> = Vec::new();
        for (id, node) in library.nodes.iter().enumerate() {
            contents.push(
                own_children(id).iter().fold(hash_text(&node.label), |hash, &child| {
                    mix(hash, contents[child as usize])
                }),
            );
        }
        let mut scopes = vec![Vec::new(); library.nodes.len()];
        for plan in &library.plans {
            scopes[plan.root as usize] = plan.roles.iter().map(|role| role.kind).collect();
        }
        for id in (0..scopes.len()).rev() {
            for &child in own_children(id) {
                scopes[child as usize] = scopes[id]
                    .iter()
                    .copied()
                    .chain(library.node(child).picks.iter().map(|&(_, kind)| kind))
                    .collect();
            }
        }
        Self {
            library,
            contents,
            scopes,
            by_salt: (0..).zip(&library.nodes).map(|(id, node)| (node.salt, id)).collect(),
        }
    }

    fn all_plans(&self) -> u64 {
        self.contents.iter().fold(0, |hash, &content| mix(hash, content))
    }

    fn parts(&self, node: NodeId) -> impl Iterator<Item = u64> {
        self.library.children(node).iter().map(|&child| self.contents[child as usize])
    }

    fn action(&self, node: NodeId) -> Option<ActionId> {
        if let NodeOp::Do(template) = &self.library.node(node).op {
            Some(template.action)
        } else {
            None
        }
    }

    /// Which of `siblings` a saved node is: the same as it was, or else the most alike of its label.
    fn recognise(&self, siblings: &[NodeId], saved: &SavedNode) -> Option<usize> {
        let (content, nth) = saved.content;
        let same = (0..siblings.len())
            .filter(|&at| self.contents[siblings[at] as usize] == content)
            .take(nth + 1)
            .last();
        let namesakes = (0..siblings.len())
            .rev()
            .filter(|&at| *self.library.node(siblings[at]).label == saved.label);
        let likeness = |&at: &usize| {
            self.parts(siblings[at]).filter(|part| saved.parts.contains(part)).count()
        };
        let is_only = namesakes.clone().count() == 1;
        same.or_else(|| namesakes.max_by_key(likeness).filter(|at| is_only || likeness(at) > 0))
    }

    fn save_mind(&self, saver: Saver, who: Thing, mind: &Mind) -> SavedMind {
        // A loaded mind is awake, and finds again what it was watching.
        let Mind {
            undertakings,
            in_hand,
            reactions,
            reacting,
            pace,
            watching: _,
            alarm: _,
            awake: _,
        } = mind;
        let pursuits = self.library.pursuits_of(saver.world, who).iter().zip(undertakings);
        let pursuits = pursuits.enumerate().map(|(at, (pursuit, undertaking))| {
            self.save_pursuit(saver, pursuit.plan, undertaking, *in_hand == Some(at))
        });
        // A chain of reactions ends with its tick.
        let impulse = |&Impulse { act, chain: _, fired, within }| {
            SavedImpulse(saver.act(&act), fired, within)
        };
        SavedMind {
            who: saver.thing(who),
            rolls: pace.save(),
            pursuits: pursuits.collect(),
            reactions: reactions.iter().map(impulse).collect(),
            reacting: *reacting,
        }
    }

    fn save_pursuit(
        &self,
        saver: Saver,
        plan: u32,
        undertaking: &Undertaking,
        in_hand: bool,
    ) -> SavedPursuit {
        let Undertaking { cursor, stuck } = undertaking;
        // The number of a decision, and whether it has searched, matter only until it is over.
        let PlanCursor {
            instances,
            next,
            decision: _,
            wait_ends,
            guide,
            leftover,
            ticks_searched,
            is_fresh: _,
        } = cursor;
        let (ids, nodes): (Vec<Id>, _) = self.save_nodes(saver, instances);
        let next = next.map(|next| match next {
            Move::Enter(id) => (SavedMove::Enter, id),
            Move::Resume(id) => (SavedMove::Resume, id),
            Move::Finish(id) => (SavedMove::Finish, id),
            Move::Block(id) => (SavedMove::Block, id),
        });
        let step = |(node, cast): &(NodeId, _)| (self.library.node(*node).salt, saver.cast(cast));
        SavedPursuit {
            plan: self.library.plan(plan).name.to_string(),
            nodes,
            next: next.and_then(|(next, at)| Some((next, ids.iter().position(|&id| id == at)?))),
            wait_ends: *wait_ends,
            guide: guide.iter().map(step).collect(),
            ticks_searched: *ticks_searched,
            dead_end: leftover.as_deref().is_some_and(Leftover::is_dead_end),
            stuck: (*stuck != Stuck::No).then_some(*stuck == Stuck::ForGood),
            in_hand,
        }
    }

    /// Every instance, each after its parent, and the id that each has now.
    fn save_nodes(&self, saver: Saver, instances: &Instances) -> (Vec<Id>, Vec<SavedNode>) {
        let (mut ids, mut nodes) = (Vec::new(), Vec::new());
        let mut open = Vec::from_iter((!instances.is_empty()).then_some((Instances::ROOT, None)));
        while let Some((id, saved_parent)) = open.pop() {
            let Instance {
                node,
                ref cast,
                parent,
                first_child,
                progress,
                failed,
                played,
                // These follow from its place in the plan.
                next_sibling: _,
                scope: _,
                depth: _,
                watched: _,
                // This matters only within one decision.
                passed_over: _,
            } = instances[id];
            let content = self.contents[node as usize];
            let siblings = parent.map_or(&[][..], |it| self.library.children(instances[it].node));
            let earlier = siblings.iter().take_while(|&&it| it != node);
            let nth = earlier.filter(|&&it| self.contents[it as usize] == content).count();
            open.extend(instances.siblings(first_child).map(|child| (child, Some(nodes.len()))));
            ids.push(id);
            nodes.push(SavedNode {
                parent: saved_parent,
                label: self.library.node(node).label.to_string(),
                content: (content, nth),
                parts: self.parts(node).collect(),
                cast: saver.cast(cast),
                progress,
                played,
                failed: failed.map(|(tick, how)| (tick, saver.failure(self.action(node), how))),
            });
        }
        (ids, nodes)
    }

    fn load_mind(
        &self,
        loader: &mut Loader,
        world: &World,
        saved: &SavedMind,
        same_plans: bool,
    ) -> Option<(Thing, Mind)> {
        let SavedMind { who, rolls, pursuits: saved_pursuits, reactions: owed, reacting } = saved;
        let who = loader.thing(world, who, KindId::CHARACTER)?;
        let (mut reactions, mut is_reacting) = (VecDeque::new(), false);
        for (position, &SavedImpulse(ref act, fired, within)) in owed.iter().enumerate() {
            let Some(act) = loader.act(world, act) else { continue };
            reactions.push_back(Impulse { act, chain: 0, fired, within });
            is_reacting |= position == 0 && *reacting;
        }
        let (pursuits, name) = (self.library.pursuits_of(world, who), &world.def(who).name);
        // A pursuit that the save does not have begins afresh.
        let (mut undertakings, mut in_hand) = (Mind::new(pursuits.len()).undertakings, None);
        let mut unclaimed: Vec<usize> = (0..pursuits.len()).collect();
        for saved in saved_pursuits {
            let plan = |at: usize| self.library.plan(pursuits[at].plan);
            let Some(found) =
                unclaimed.iter().position(|&at| loader.same_name(&plan(at).name, &saved.plan))
            else {
                loader
                    .misfit::<()>(format!("{name} no longer follows the plan \"{}\"", saved.plan));
                continue;
            };
            let at = unclaimed.remove(found);
            let (undertaking, is_in_hand) =
                self.load_pursuit(loader, world, who, plan(at).root, saved, same_plans);
            undertakings[at] = undertaking;
            in_hand = is_in_hand.then_some(at).or(in_hand);
        }
        let (pace, watching, reacting) = (Pace::load(*rolls), Default::default(), is_reacting);
        Some((
            who,
            Mind {
                undertakings,
                in_hand,
                reactions,
                reacting,
                pace,
                watching,
                alarm: None,
                awake: false,
            },
        ))
    }

    /// Gives a pursuit's progress, and whether its act is still in hand.
    fn load_pursuit(
        &self,
        loader: &mut Loader,
        world: &World,
        who: Thing,
        root: NodeId,
        saved: &SavedPursuit,
        same_plans: bool,
    ) -> (Undertaking, bool) {
        let SavedPursuit {
            ref plan,
            ref nodes,
            next,
            wait_ends,
            ref guide,
            ticks_searched,
            dead_end,
            stuck,
            in_hand,
        } = *saved;
        let mut instances = Instances::default();
        let is_a_tree = nodes.iter().enumerate().all(|(at, node)| node.parent < Some(at))
            && next.is_none_or(|(_, at)| at < nodes.len());
        let mut ids: Vec<Option<Id>> = Vec::new();
        for node in nodes.iter().filter(|_| is_a_tree) {
            ids.push(self.load_node(loader, world, &mut instances, root, &ids, node));
        }
        let next = next.filter(|_| is_a_tree);
        let is_in_place =
            is_a_tree && ids.get(next.map_or(0, |(_, at)| at)).is_none_or(Option::is_some);
        if !is_in_place {
            let name = &world.def(who).name;
            loader.misfit::<()>(format!("the step of \"{plan}\" that {name} was at is gone, so they go on from the nearest above it"));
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
            let node = *self.by_salt.get(salt).filter(|_| same_plans && is_in_place)?;
            Some((node, loader.cast(world, cast, &self.scopes[node as usize])?))
        };
        let cursor = PlanCursor {
            instances,
            next,
            decision: 0,
            is_fresh: false,
            wait_ends: wait_ends.filter(|_| is_in_place && next.is_some()),
            guide: guide.iter().map(step).collect::<Option<_>>().unwrap_or_default(),
            leftover: (dead_end && is_in_place).then(|| Leftover::SavedDeadEnd.into()),
            ticks_searched: if is_in_place { ticks_searched } else { 0 },
        };
        (Undertaking { cursor, stuck: stuck.map_or(Stuck::No, Stuck::of) }, in_hand && is_in_place)
    }

    /// `ids` has what became of each earlier node. None if this one, or its parent, is gone from the plan.
    fn load_node(
        &self,
        loader: &mut Loader,
        world: &World,
        instances: &mut Instances,
        root: NodeId,
        ids: &[Option<Id>],
        saved: &SavedNode,
    ) -> Option<Id> {
        // The label and the hashes are for `recognise`.
        let SavedNode {
            parent,
            ref cast,
            progress,
            played,
            ref failed,
            label: _,
            content: _,
            parts: _,
        } = *saved;
        let parent = match parent {
            Some(at) => Some(ids[at]?),
            None => None,
        };
        let siblings = parent.map_or(core::slice::from_ref(&root), |parent| {
            self.library.children(instances[parent].node)
        });
        let position = self.recognise(siblings, saved)?;
        let node = siblings[position];
        let cast = loader.cast(world, cast, &self.scopes[node as usize])?;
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
        let failed = failed
            .as_ref()
            .map(|(tick, how)| (*tick, loader.failure(world, self.action(node), how)));
        (instances[id].progress, instances[id].played, instances[id].failed) =
            (progress.min(most), played, failed);
        Some(id)
    }
}

impl Minds {
    /// Writes down every mind that has a plan or owes a reaction. Call it only between ticks.
    pub fn save(&self, saver: Saver, library: &PlanLibrary) -> SavedMinds {
        let Self {
            minds,
            // A load wakes every mind, which then sets these again.
            awake: _,
            alarms: _,
            followers: _,
            // These are working memory.
            thinking: _,
            output: _,
            other_outputs: _,
        } = self;
        let index = Index::new(library);
        let minds =
            saver.world.roster().things().zip(minds).filter(|(_, it)| !it.has_nothing_in_mind());
        SavedMinds {
            plans: index.all_plans(),
            minds: minds.map(|(who, mind)| index.save_mind(saver, who, mind)).collect(),
            relevance: Some(library.relevance.save(saver)),
        }
    }

    /// Rebuilds the minds from a save. All are left awake, to find again what they were watching.
    pub fn load(
        loader: &mut Loader,
        library: &PlanLibrary,
        world: &World,
        saved: &SavedMinds,
    ) -> Self {
        let (index, SavedMinds { plans, minds: saved, relevance }) = (Index::new(library), saved);
        if let Some(relevance) = relevance.as_ref().filter(|_| loader.is_edited) {
            library.relevance.compare(loader, world, relevance);
        }
        let (things, same_plans) = (|| world.roster().things(), index.all_plans() == *plans);
        let mut minds =
            Vec::from_iter(things().map(|who| Mind::new(library.pursuits_of(world, who).len())));
        for (who, mind) in
            saved.iter().filter_map(|it| index.load_mind(loader, world, it, same_plans))
        {
            minds[who.index()] = mind;
        }
        let (awake, alarms, followers, thinking, output, other_outputs) = Default::default();
        let mut loaded = Self { minds, awake, alarms, followers, thinking, output, other_outputs };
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
