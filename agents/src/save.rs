//! Minds in a save. A plan's node goes by its label and its content, never by its position.

use crate::{
    Impulse, Minds, NodeId, NodeOp, PlanLibrary,
    cursor::{Move, PlanCursor},
    instances::{Id, Instances},
    leftover::Leftover,
    mind::Mind,
    relevance::SavedRelevance,
};
use alloc::{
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
    /// The same hash for each child, by which it is known again after an edit inside it.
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
    stuck: Option<bool>,
    in_hand: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedMind {
    who: String,
    rolls: u64,
    pursuits: Vec<SavedPursuit>,
    /// Each with when it was fired, and how long it may wait.
    reactions: Vec<(SavedAct, Tick, Option<Tick>)>,
    reacting: bool,
}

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

    fn save_course(
        &self,
        saver: Saver,
        course: &PlanCursor,
    ) -> (Vec<SavedNode>, Option<(SavedMove, usize)>) {
        let (instances, mut nodes, mut next) = (&course.instances, Vec::new(), None);
        let mut open: Vec<(Id, Option<usize>)> =
            Vec::from_iter(course.has_begun().then_some((Instances::ROOT, None)));
        while let Some((id, parent)) = open.pop() {
            let (instance, content) = (&instances[id], self.contents[instances[id].node as usize]);
            let siblings = instance
                .parent
                .map_or(&[][..], |parent| self.library.children(instances[parent].node));
            let nth = siblings
                .iter()
                .take_while(|&&node| node != instance.node)
                .filter(|&&node| self.contents[node as usize] == content)
                .count();
            next = match course.next {
                Some(Move::Enter(at)) if at == id => Some((SavedMove::Enter, nodes.len())),
                Some(Move::Resume(at)) if at == id => Some((SavedMove::Resume, nodes.len())),
                Some(Move::Finish(at)) if at == id => Some((SavedMove::Finish, nodes.len())),
                Some(Move::Block(at)) if at == id => Some((SavedMove::Block, nodes.len())),
                _ => next,
            };
            open.extend(
                core::iter::successors(instance.first_child, |&child| {
                    instances[child].next_sibling
                })
                .map(|child| (child, Some(nodes.len()))),
            );
            nodes.push(SavedNode {
                parent,
                label: self.library.node(instance.node).label.to_string(),
                content: (content, nth),
                parts: self.parts(instance.node).collect(),
                cast: saver.cast(&instance.cast),
                progress: instance.progress,
                played: instance.played,
                failed: instance.failed.map(|(tick, failure)| {
                    (tick, saver.failure(self.action(instance.node), failure))
                }),
            });
        }
        (nodes, next)
    }

    fn load_node(
        &self,
        loader: &mut Loader,
        world: &World,
        instances: &mut Instances,
        (root, parent): (NodeId, Option<Id>),
        saved: &SavedNode,
    ) -> Option<Id> {
        let siblings = parent.map_or(core::slice::from_ref(&root), |parent| {
            self.library.children(instances[parent].node)
        });
        let position = self.recognise(siblings, saved)?;
        let node = siblings[position];
        let cast = loader.cast(world, &saved.cast, &self.scopes[node as usize])?;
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
        let failed = saved
            .failed
            .as_ref()
            .map(|(tick, failure)| (*tick, loader.failure(world, self.action(node), failure)));
        (instances[id].progress, instances[id].played, instances[id].failed) =
            (saved.progress.min(most), saved.played, failed);
        Some(id)
    }

    /// False if the course could not be put back at the node that it was at.
    fn load_course(
        &self,
        loader: &mut Loader,
        world: &World,
        course: &mut PlanCursor,
        root: NodeId,
        saved: &SavedPursuit,
    ) -> bool {
        let is_a_tree = saved.nodes.iter().enumerate().all(|(at, node)| node.parent < Some(at));
        if !is_a_tree || saved.next.as_ref().is_some_and(|(_, at)| *at >= saved.nodes.len()) {
            return false;
        }
        let mut ids: Vec<Option<Id>> = Vec::new();
        for node in &saved.nodes {
            let parent = node.parent.map_or(Some(None), |parent| ids[parent].map(Some));
            ids.push(parent.and_then(|parent| {
                self.load_node(loader, world, &mut course.instances, (root, parent), node)
            }));
        }
        let Some((next, at)) = saved.next else { return ids.first().is_none_or(Option::is_some) };
        let nearest =
            core::iter::successors(Some(at), |&at| saved.nodes[at].parent).find_map(|at| ids[at]);
        course.wait_ends = ids[at].and(saved.wait_ends);
        course.next = match (ids[at], next) {
            (Some(id), SavedMove::Resume) => Some(Move::Resume(id)),
            (Some(id), SavedMove::Finish) => Some(Move::Finish(id)),
            (Some(id), SavedMove::Block) => Some(Move::Block(id)),
            _ => nearest.map(Move::Enter),
        };
        ids[at].is_some()
    }
}

impl Minds {
    pub fn save(&self, saver: Saver, library: &PlanLibrary) -> SavedMinds {
        let index = Index::new(library);
        let save_mind = |(who, mind): (Thing, &Mind)| {
            let pursuits = library.pursuits[saver.world.def(who).part as usize]
                .iter()
                .zip(&mind.undertakings)
                .enumerate();
            let pursuits = pursuits.map(|(at, (pursuit, undertaking))| {
                let ((nodes, next), course) =
                    (index.save_course(saver, &undertaking.course), &undertaking.course);
                let guide = course
                    .guide
                    .iter()
                    .map(|(node, cast)| (library.node(*node).salt, saver.cast(cast)))
                    .collect();
                let plan = library.plan(pursuit.plan).name.to_string();
                SavedPursuit {
                    plan,
                    nodes,
                    next,
                    wait_ends: course.wait_ends,
                    guide,
                    ticks_searched: course.ticks_searched,
                    dead_end: course.leftover.as_deref().is_some_and(Leftover::is_dead_end),
                    stuck: undertaking.stuck,
                    in_hand: mind.in_hand == Some(at),
                }
            });
            let reactions = mind
                .reactions
                .iter()
                .map(|impulse| (saver.act(&impulse.act), impulse.fired, impulse.within))
                .collect();
            SavedMind {
                who: saver.thing(who),
                rolls: mind.pace.leaves,
                pursuits: pursuits.collect(),
                reactions,
                reacting: mind.reacting,
            }
        };
        let minds = saver
            .world
            .roster()
            .things()
            .zip(&self.minds)
            .filter(|(_, mind)| !mind.has_nothing_in_mind());
        let relevance = Some(library.relevance.save(saver));
        SavedMinds { plans: index.all_plans(), minds: minds.map(save_mind).collect(), relevance }
    }

    /// Fills in minds that have not thought yet. All are left awake, to find again what they were
    /// watching. Gives the acts that they take to be under way, by performer and rank.
    pub fn load(
        &mut self,
        loader: &mut Loader,
        library: &PlanLibrary,
        world: &World,
        saved: &SavedMinds,
    ) -> Vec<(Thing, Rank)> {
        let (index, mut under_way) = (Index::new(library), Vec::new());
        if let Some(relevance) = saved.relevance.as_ref().filter(|_| loader.is_edited) {
            library.relevance.compare(loader, world, relevance);
        }
        let same_plans = index.all_plans() == saved.plans;
        for saved in &saved.minds {
            let Some(who) = loader.thing(world, &saved.who, KindId::CHARACTER) else { continue };
            let mind = &mut self.minds[who.index()];
            mind.pace.leaves = saved.rolls;
            for (position, (act, fired, within)) in saved.reactions.iter().enumerate() {
                let Some(act) = loader.act(world, act) else { continue };
                mind.reactions.push_back(Impulse { act, chain: 0, fired: *fired, within: *within });
                mind.reacting |= position == 0 && saved.reacting;
            }
            load_pursuits(&index, loader, world, (who, mind), &saved.pursuits, same_plans);
            under_way.extend(
                [(mind.reacting, Rank::Reaction), (mind.in_hand.is_some(), Rank::Plan)]
                    .iter()
                    .filter(|(is, _)| *is)
                    .map(|(_, rank)| (who, *rank)),
            );
            self.wake(who);
        }
        under_way
    }
}

fn load_pursuits(
    index: &Index,
    loader: &mut Loader,
    world: &World,
    (who, mind): (Thing, &mut Mind),
    saved: &[SavedPursuit],
    same_plans: bool,
) {
    let (library, name) = (index.library, &world.def(who).name);
    let pursuits = &library.pursuits[world.def(who).part as usize];
    let mut unclaimed: Vec<usize> = (0..pursuits.len()).collect();
    for saved in saved {
        let Some(found) = unclaimed
            .iter()
            .position(|&at| loader.same_name(&library.plan(pursuits[at].plan).name, &saved.plan))
        else {
            loader.misfit::<()>(format!("{name} no longer follows the plan \"{}\"", saved.plan));
            continue;
        };
        let at = unclaimed.remove(found);
        let undertaking = &mut mind.undertakings[at];
        undertaking.stuck = saved.stuck;
        if !index.load_course(
            loader,
            world,
            &mut undertaking.course,
            library.plan(pursuits[at].plan).root,
            saved,
        ) {
            loader.misfit::<()>(format!("the step of \"{}\" that {name} was at is gone, so they go on from the nearest above it", saved.plan));
            continue;
        }
        mind.in_hand = if saved.in_hand { Some(at) } else { mind.in_hand };
        let step = |(salt, cast): &(u64, Vec<String>)| {
            let node = *index.by_salt.get(salt).filter(|_| same_plans)?;
            Some((node, loader.cast(world, cast, &index.scopes[node as usize])?))
        };
        undertaking.course.ticks_searched = saved.ticks_searched;
        undertaking.course.leftover = saved.dead_end.then(|| Leftover::SavedDeadEnd.into());
        undertaking.course.guide =
            saved.guide.iter().map(step).collect::<Option<_>>().unwrap_or_default();
    }
}
