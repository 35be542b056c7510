//! The shape of a behaviour tree. The `behaviors` crate runs them.

use crate::{
    Ability, ActTemplate, Candidate, Channels, Dialogue, Expr, Key, KindId, Leap, Length, LineId,
    Model, Operand, Origin, Passage, Port, Saliency, Script, Slot,
};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// How long a leaf runs on the built-in stage.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Lasting {
    /// A length of its own.
    For(Length),
    /// One of several equal parts of the act's own length.
    Share {
        /// Which part, from 0.
        index: u32,
        /// How many parts there are.
        of: u32,
    },
}

impl Lasting {
    /// As long as the act.
    pub const WHOLE_ACT: Self = Self::Share { index: 0, of: 1 };
}

/// A cue as it is written in a tree, before its roles are filled.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum CueSpec {
    /// Walk to something.
    Walk {
        /// What is walked to.
        to: Operand,
    },
    /// Turn toward something.
    Face {
        /// What is faced.
        to: Operand,
    },
    /// Play an animation.
    Animate {
        /// An index into the model's cue names.
        name: u32,
        /// How long it takes.
        lasting: Lasting,
    },
    /// Say a line.
    Say {
        /// The line.
        line: LineId,
        /// How long it takes.
        lasting: Lasting,
    },
    /// A cue of the author's own, for the engine to make sense of.
    Custom {
        /// An index into the model's cue names.
        name: u32,
        /// What it is aimed at.
        to: Option<Operand>,
        /// How long it takes.
        lasting: Lasting,
        /// Its arguments, each under its index in the model's cue names.
        args: Vec<(u32, Port)>,
        /// Its answer stands, and may be changed, while the [`TreeOp::Listen`] above it runs.
        question: bool,
    },
}

impl CueSpec {
    /// What an engine needs in order to perform it.
    pub fn ability(&self) -> Ability {
        match *self {
            Self::Walk { .. } => Ability::Walk,
            Self::Face { .. } => Ability::Face,
            Self::Animate { .. } => Ability::Animate,
            Self::Say { .. } => Ability::Say,
            Self::Custom { name, .. } => Ability::Cue(name),
        }
    }

    /// Whether one who is inert cannot be given it. Narration, and a cue of the author's own, take no life.
    pub fn takes_life(&self, model: &Model) -> bool {
        match self {
            Self::Walk { .. } | Self::Face { .. } | Self::Animate { .. } => true,
            Self::Say { line, .. } => model.line(*line).by.is_some(),
            Self::Custom { .. } => false,
        }
    }

    /// The parts of the body that it uses, of those that its action has.
    pub fn channels(&self, of: Channels) -> Channels {
        of.shared_with(match self {
            Self::Walk { .. } | Self::Face { .. } => Channels::LEGS,
            Self::Say { .. } => Channels::VOICE,
            Self::Animate { .. } | Self::Custom { .. } => Channels::ALL,
        })
    }
}

/// How a node stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// It has ended well.
    Success,
    /// It has ended badly.
    Failure,
    /// It was not run. Sequences and fallbacks step over it.
    Skipped,
    /// It has not ended.
    Running,
}

impl Verdict {
    /// Each verdict, with the name that BehaviorTree.CPP gives it.
    pub const NAMES: [(Self, &str); 4] = [
        (Self::Success, "SUCCESS"),
        (Self::Failure, "FAILURE"),
        (Self::Skipped, "SKIPPED"),
        (Self::Running, "RUNNING"),
    ];

    /// The verdict with one of those names.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, own)| *own == name.trim()).map(|(verdict, _)| *verdict)
    }
}

/// A verdict that is given outright, or by its name in an entry of the blackboard.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum VerdictPort {
    /// A constant.
    Fixed(Verdict),
    /// The verdict whose name an entry holds.
    Entry(Slot),
}

impl From<Verdict> for VerdictPort {
    fn from(verdict: Verdict) -> Self {
        Self::Fixed(verdict)
    }
}

/// How a sequence or a fallback goes through its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
    /// Goes straight on from each child to the next.
    Plain,
    /// Lets the rest of the tree have a turn after each child that takes no time.
    Yielding,
    /// Yields after each child that takes no time, and keeps its place after a failure or a halt.
    Remembering,
    /// Starts from its first child at every tick.
    Reactive,
    /// Goes back at every tick to those of its earlier children that test something.
    Watchful,
}

/// A condition in a tree.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Test {
    /// An expression on the world.
    World(Expr),
    /// A script on the blackboard.
    Board(Script),
}

/// A stretch of time that a node waits or allows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Period {
    /// A length, or a share of the act's.
    Of(Lasting),
    /// So many milliseconds.
    Milliseconds(Port),
}

/// When a running cue raises a signal, unless the engine has. Only one with a condition can go unraised.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Moment {
    /// As soon as a condition holds.
    When(Expr),
    /// So long after the cue began.
    After(Length),
    /// When the cue ends.
    End,
}

/// An edge between two children of a [`TreeOp::Graph`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Link {
    /// The child that it leaves, by its order.
    pub from: u32,
    /// The child that it leads to, by its order.
    pub to: u32,
    /// The entry of the signal that it waits for.
    pub on: Option<Slot>,
}

/// Scripts to run when a node has ended.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hooks {
    /// Run after a success.
    pub success: Option<Script>,
    /// Run after a failure.
    pub failure: Option<Script>,
    /// Run after a success or a failure.
    pub either: Option<Script>,
    /// Run if the node is halted.
    pub halted: Option<Script>,
}

/// What a node of a behaviour tree does: the composites, then the decorators, then the leaves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TreeOp {
    /// Each child in turn, until one fails.
    Sequence(Manner),
    /// Each child in turn, until one succeeds.
    Fallback(Manner),
    /// All children at once, until so many have succeeded or failed. -1 is all, -2 all but one.
    Parallel {
        /// How many children must succeed for it to succeed.
        successes: Port,
        /// How many children must fail for it to fail.
        failures: Port,
    },
    /// All children to their ends. It fails if so many did.
    ParallelAll {
        /// How many children must fail for it to fail.
        failures: Port,
    },
    /// The second child or the third, as the first succeeds or fails.
    Branch {
        /// Whether the first child is run again at every tick.
        reactive: bool,
    },
    /// The child for the first case that the variable matches, or else the last.
    Switch {
        /// The value that is looked for.
        variable: Port,
        /// A value for each child but the last.
        cases: Vec<Port>,
    },
    /// All but the last child in turn. If one fails the last is run, and then this fails.
    TryCatch {
        /// Whether the last child is also run if this is halted.
        on_halt: Port,
    },
    /// One child, by the dice and these weights. A missing one is 1.
    Random(Vec<Option<Expr>>),
    /// The child for the answer that someone gives.
    Choice(Box<crate::Offer>),
    /// The root of a [conversation](crate::Conversation), which is broken off while `goes_on` is false.
    /// Its children are the gathering, the lines for taking it up again, and the rest.
    Converse {
        /// What must stay true for the conversation to go on.
        goes_on: Option<Expr>,
    },
    /// One passage at a time, from the first and along their leaps.
    Dialogue(Box<Dialogue>),
    /// A child of a dialogue, which runs its own in turn.
    Passage(Box<Passage>),
    /// The most salient child whose condition holds, if any does.
    Select(Saliency, Vec<Candidate>),
    /// One child at a time, from `start` and along the links.
    Graph {
        /// The first child to run, by its order.
        start: u32,
        /// The edges between its children.
        links: Vec<Link>,
    },

    /// Gives these in place of its child's success and failure.
    Recast([Verdict; 2]),
    /// Runs its child again each time that it comes to `on`, up to so many `times`. -1 is endless.
    Loop {
        /// The verdict after which the child is run again.
        on: Verdict,
        /// The most times that the child is run.
        times: Port,
    },
    /// Runs its child again, a tick after each success.
    KeepRunning,
    /// Runs its child once for each item of a list, which it puts in `item`.
    Each {
        /// The items.
        list: Port,
        /// The entry that is given each item.
        item: Option<Slot>,
        /// Whether the items are numbers.
        numbers: bool,
        /// Its verdict when no item is left.
        if_empty: VerdictPort,
    },
    /// Halts its child, and fails, after a time. No time is no limit.
    Timeout(Period),
    /// Waits, and then runs its child.
    Delay(Period),
    /// Runs its child to an end once. After that it is skipped, or gives the same result.
    Once {
        /// Whether it is skipped from then on.
        skips: Port,
    },
    /// Runs its child if the test comes to `wants`. A `watched` one is tested while that runs.
    Gate {
        /// The condition.
        test: Test,
        /// What the condition must come to.
        wants: bool,
        /// Whether it is also tested while the child runs.
        watched: bool,
        /// Its verdict if the condition comes to anything else.
        otherwise: VerdictPort,
    },
    /// Runs its child, or succeeds if it has none, if an entry has been written since it last looked.
    Updated {
        /// The entry.
        slot: Slot,
        /// Its verdict if the entry has not been written.
        otherwise: Verdict,
    },
    /// Runs its child, and then a script for how that ended.
    After(Box<Hooks>),
    /// Raises a signal while its cue runs.
    Raise {
        /// The signal's entry.
        slot: Slot,
        /// The signal's index in the model's cue names.
        name: u32,
        /// When it is raised.
        moment: Moment,
    },
    /// Keeps the answers to the questions under it for as long as its child runs.
    Listen,

    /// Gives this verdict.
    Always(Verdict),
    /// Succeeds if a condition holds, and otherwise fails.
    Check(Test),
    /// Runs a script.
    Run(Script),
    /// Makes an effect, which those at the act witness.
    Effect(Expr),
    /// Goes elsewhere in the dialogue that it is in.
    Leap(Leap),
    /// Takes someone into the act's company. It fails if they cannot be had.
    Join(Operand),
    /// Waits for a time.
    Wait(Period),
    /// Waits until a condition holds.
    Until(Expr),
    /// Raises the signal that has this entry.
    Signal(Slot),
    /// Waits for a signal. It fails once nothing is left that could raise it.
    Await(Slot),
    /// In an event or a conversation: has an act performed, or with the index of a group, one for each member.
    Do(ActTemplate, Option<usize>),
    /// Waits until each of the others has come to a meeting of this name, in any act.
    Meet {
        /// The meeting's index in the model's cue names.
        name: u32,
        /// Who comes to it here.
        who: Operand,
        /// Who is waited for.
        with: Vec<Operand>,
    },
    /// Gives a cue to the stage, and waits for it to end.
    Cue {
        /// Who performs it.
        who: Operand,
        /// The cue.
        spec: CueSpec,
        /// The signals that it can raise, as an index into the model's lists of them.
        signals: u32,
    },
}

impl TreeOp {
    /// A plain sequence.
    pub const SEQUENCE: Self = Self::Sequence(Manner::Plain);

    /// All children at once. The first to fail cancels the rest.
    pub fn together() -> Self {
        Self::Parallel { successes: (-1).into(), failures: 1.into() }
    }

    /// A cue that raises no signals.
    pub fn cue(who: Operand, spec: CueSpec) -> Self {
        Self::Cue { who, spec, signals: 0 }
    }

    /// A number for what sort of node it is, which saves keep in a hash.
    pub fn kind(&self) -> u64 {
        match self {
            Self::Sequence(manner) => 100 + *manner as u64,
            Self::Fallback(manner) => 200 + *manner as u64,
            Self::Parallel { .. } => 1,
            Self::ParallelAll { .. } => 2,
            Self::Branch { .. } => 3,
            Self::Switch { .. } => 4,
            Self::TryCatch { .. } => 5,
            Self::Random(_) => 6,
            Self::Graph { .. } => 7,
            Self::Recast(_) => 8,
            Self::Loop { .. } => 9,
            Self::KeepRunning => 10,
            Self::Each { .. } => 11,
            Self::Timeout(_) => 12,
            Self::Delay(_) => 13,
            Self::Once { .. } => 14,
            Self::Gate { .. } => 15,
            Self::Updated { .. } => 16,
            Self::After(_) => 17,
            Self::Raise { .. } => 18,
            Self::Listen => 19,
            Self::Always(_) => 20,
            Self::Check(_) => 21,
            Self::Run(_) => 22,
            Self::Wait(_) => 23,
            Self::Until(_) => 24,
            Self::Signal(_) => 25,
            Self::Await(_) => 26,
            Self::Meet { .. } => 27,
            Self::Cue { spec: CueSpec::Walk { .. }, .. } => 28,
            Self::Cue { .. } => 29,
            Self::Do(..) => 30,
            Self::Choice(_) => 31,
            Self::Converse { .. } => 32,
            Self::Dialogue(_) => 33,
            Self::Passage(_) => 34,
            Self::Select(..) => 35,
            Self::Effect(_) => 36,
            Self::Leap(_) => 37,
            Self::Join(_) => 38,
        }
    }

    /// Whether it runs its children one after another, so that it can be taken up between any two.
    pub fn runs_in_order(&self) -> bool {
        matches!(self, Self::Sequence(Manner::Plain) | Self::Passage(_))
    }

    /// The effect that it has, or that leaving it has.
    pub fn effect(&self) -> Option<&Expr> {
        match self {
            Self::Effect(effect) => Some(effect),
            Self::Passage(passage) => passage.leaving.as_ref(),
            _ => None,
        }
    }

    /// Whom it cues, meets or asks, or if it is a dialogue, its company.
    pub fn company(&self) -> &[Operand] {
        match self {
            Self::Cue { who, .. } | Self::Meet { who, .. } => core::slice::from_ref(who),
            Self::Choice(offer) => core::slice::from_ref(&offer.who),
            Self::Dialogue(dialogue) => &dialogue.company,
            _ => &[],
        }
    }

    /// Whether it is something that only a conversation has.
    fn converses(&self) -> bool {
        matches!(self, Self::Dialogue(_) | Self::Join(_))
            || matches!(self, Self::Choice(offer) if offer.talk.is_some())
    }

    /// Whether its running leaves are all the state that it needs.
    fn is_plain(&self) -> bool {
        let is =
            |port: &Port, number| matches!(port, Port::Fixed(it) if it.number() == Some(number));
        match self {
            Self::Parallel { successes, failures } => is(successes, -1.0) && is(failures, 1.0),
            Self::Cue { spec: CueSpec::Custom { args, question, .. }, .. } => {
                args.is_empty() && !question
            }
            Self::Sequence(Manner::Plain)
            | Self::Fallback(Manner::Plain)
            | Self::Random(_)
            | Self::Do(..)
            | Self::Recast(_)
            | Self::Always(Verdict::Success | Verdict::Failure)
            | Self::Check(Test::World(_))
            | Self::Wait(Period::Of(_))
            | Self::Cue { .. } => true,
            _ => false,
        }
    }
}

/// One node of a [`Tree`], with its place among the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TreeNode {
    /// What it does.
    pub op: TreeOp,
    /// The index of its parent.
    pub parent: u32,
    /// One past its last descendant, which is where its next sibling lies.
    pub end: u32,
    /// How many children it has.
    pub children: u32,
    /// It, or something under it, reads the world.
    pub tests: bool,
    /// It, and all under it, keep no state but their running leaves.
    pub is_plain: bool,
    /// The node that is ticked in its place. That is itself, unless it is a group in a plain tree with only one child that does anything.
    pub stand_in: u32,
    /// It is a cue or a wait in a plain tree, and when it ends the tree ends in the same way.
    pub is_final: bool,
}

impl TreeNode {
    /// A node with no children yet. [`Tree::new`] works out the rest from `end`.
    pub fn new(op: TreeOp) -> Self {
        Self {
            op,
            parent: 0,
            end: 0,
            children: 0,
            tests: false,
            is_plain: false,
            stand_in: 0,
            is_final: false,
        }
    }
}

/// A behaviour tree, laid flat. An empty one succeeds at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tree {
    /// Its nodes in depth-first order, the root first.
    pub nodes: Vec<TreeNode>,
    /// For each node, what the writer called it and where it stands.
    pub origins: Vec<(Box<str>, Origin)>,
    /// The entries of its blackboard, by [`Slot`].
    pub keys: Vec<Key>,
    /// It has counters, a blackboard or conditions to watch.
    pub needs_memory: bool,
    /// It has a dialogue, or takes people in, or offers talk.
    pub converses: bool,
    /// The slot and the kind of each thing that its answers pick.
    pub picks: Vec<(u8, KindId)>,
    /// What each of those is called.
    pub pick_names: Vec<Box<str>>,
    /// What planners can tell of its effects.
    pub foresight: Foresight,
}

/// The effects within one tree, but for those that only keep its own counts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Foresight {
    /// The nodes of those that are made however it goes, in order.
    pub sure: Vec<u32>,
    /// The nodes of those that a dialogue may come to, and that only give constants. The director hopes for them.
    pub hoped: Vec<u32>,
    /// The fields that a dialogue may change in some other way, so that nobody can say what they will be.
    pub unforeseen: Vec<crate::FieldId>,
}

impl Tree {
    /// Makes a tree from nodes of which only `op` and `end` are set.
    pub fn new(mut nodes: Vec<TreeNode>, keys: Vec<Key>) -> Self {
        for node in (0..nodes.len()).rev() {
            nodes[node].tests =
                matches!(nodes[node].op, TreeOp::Check(_) | TreeOp::Until(_) | TreeOp::Gate { .. });
            nodes[node].is_plain = nodes[node].op.is_plain();
            let mut child = node + 1;
            while child < nodes[node].end as usize {
                nodes[child].parent = node as u32;
                nodes[node].children += 1;
                if let TreeOp::Dialogue(dialogue) = &mut nodes[node].op {
                    dialogue.passages.push((child - node) as u32);
                }
                nodes[node].tests |= nodes[child].tests;
                nodes[node].is_plain &= nodes[child].is_plain;
                child = nodes[child].end as usize;
            }
        }
        let needs_memory = nodes.first().is_some_and(|root| !root.is_plain);
        (0..).zip(&mut nodes).for_each(|(index, node)| node.stand_in = index);
        if !needs_memory && !nodes.is_empty() {
            Self::find_short_cuts(&mut nodes);
        }
        let converses = nodes.iter().any(|it| it.op.converses());
        Self { nodes, keys, needs_memory, converses, ..Self::default() }
    }

    /// Sets the `stand_in` and `is_final` of the nodes of a tree that keeps no state.
    fn find_short_cuts(nodes: &mut [TreeNode]) {
        // An empty sequence succeeds at once, as that of an action with no lines does.
        let busy_children = |nodes: &[TreeNode], node: usize| {
            let all = (node + 1..nodes[node].end as usize)
                .filter(|&it| nodes[it].parent as usize == node);
            let is_empty = |it: &TreeNode| matches!(it.op, TreeOp::Sequence(_)) && it.children == 0;
            Vec::from_iter(all.filter(|&it| !is_empty(&nodes[it])))
        };
        for node in (0..nodes.len()).rev() {
            if matches!(nodes[node].op, TreeOp::Sequence(_) | TreeOp::Parallel { .. })
                && let [only] = busy_children(nodes, node)[..]
            {
                nodes[node].stand_in = nodes[only].stand_in;
            }
        }
        let mut last = nodes[0].stand_in as usize;
        while matches!(nodes[last].op, TreeOp::Sequence(_))
            && let Some(&child) = busy_children(nodes, last).last()
        {
            last = nodes[child].stand_in as usize;
        }
        nodes[last].is_final = matches!(nodes[last].op, TreeOp::Cue { .. } | TreeOp::Wait(_));
    }

    /// Whether it is sure to succeed, and lasts no longer than its act is said to.
    pub fn fills_only_its_act(&self) -> bool {
        !self.needs_memory
            && self.nodes.iter().all(|node| match &node.op {
                TreeOp::Sequence(_)
                | TreeOp::Fallback(_)
                | TreeOp::Parallel { .. }
                | TreeOp::Cue { spec: CueSpec::Face { .. }, .. } => true,
                TreeOp::Wait(Period::Of(lasting))
                | TreeOp::Cue {
                    spec:
                        CueSpec::Animate { lasting, .. }
                        | CueSpec::Say { lasting, .. }
                        | CueSpec::Custom { lasting, .. },
                    ..
                } => matches!(lasting, Lasting::Share { .. }),
                _ => false,
            })
    }

    /// The indices of a node's children, in order.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.nodes[node].end as usize).then_some(child);
        core::iter::successors(within(node + 1), move |&child| {
            within(self.nodes[child].end as usize)
        })
    }

    /// The nodes that one is under, the nearest first.
    pub fn ancestors(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent = |&node: &u32| (node > 0).then(|| self.nodes[node as usize].parent);
        core::iter::successors(Some(node), parent).skip(1)
    }

    /// The nearest node at or over this one that is one step of a sequence.
    pub fn statement_of(&self, node: u32) -> u32 {
        let is_a_step =
            |&it: &u32| self.nodes[self.nodes[it as usize].parent as usize].op.runs_in_order();
        [node].into_iter().chain(self.ancestors(node)).find(is_a_step).unwrap_or(node)
    }

    /// The innermost dialogue that a node is under.
    pub fn dialogue_over(&self, node: u32) -> Option<u32> {
        self.ancestors(node).find(|&it| matches!(self.nodes[it as usize].op, TreeOp::Dialogue(_)))
    }

    /// The nearest passage at or over a node.
    pub fn passage_of(&self, node: u32) -> Option<u32> {
        let is_a_passage = |&it: &u32| matches!(self.nodes[it as usize].op, TreeOp::Passage(_));
        [node].into_iter().chain(self.ancestors(node)).find(is_a_passage)
    }

    /// The node of the passage at `index` in the dialogue at `node`.
    pub fn passage_at(&self, node: u32, index: u32) -> Option<u32> {
        let TreeOp::Dialogue(dialogue) = &self.nodes[node as usize].op else { return None };
        Some(node + dialogue.passages.get(index as usize)?)
    }

    /// The name of the passage at `node`. Any other node's is empty.
    pub fn passage_name(&self, node: u32) -> &str {
        if let TreeOp::Passage(passage) = &self.nodes[node as usize].op {
            &passage.name
        } else {
            ""
        }
    }

    /// The passage of this name in the dialogue at `node`.
    pub fn passage_called(&self, node: u32, name: &str) -> Option<u32> {
        self.children(node as usize).map(|it| it as u32).find(|&it| self.passage_name(it) == name)
    }

    /// The ops of its nodes, but for those under a dialogue, of which any few may be played.
    pub fn outline(&self) -> impl Iterator<Item = &TreeOp> {
        let next = |&at: &usize| match self.nodes.get(at)? {
            TreeNode { op: TreeOp::Dialogue(_), end, .. } => Some(*end as usize),
            _ => Some(at + 1),
        };
        core::iter::successors(Some(0), next).map_while(|at| Some(&self.nodes.get(at)?.op))
    }

    /// Those whom it claims: whoever is cued, met or asked, and the company of each dialogue, but none who joins or is picked. One may come twice.
    pub fn company(&self) -> impl Iterator<Item = Operand> {
        let joiners = Vec::from_iter(
            self.outline()
                .filter_map(|op| if let TreeOp::Join(who) = op { Some(*who) } else { None }),
        );
        let picked = self.picks.iter().map(|it| Operand::Role(it.0));
        let all = self.outline().flat_map(TreeOp::company).copied();
        all.filter(move |who| !joiners.contains(who) && picked.clone().all(|it| it != *who))
    }

    /// Every expression that it reads the world with.
    pub fn checks(&self) -> impl Iterator<Item = &Expr> {
        self.nodes.iter().flat_map(|node| node.op.exprs())
    }

    /// What each of its choices offers.
    pub fn offers(&self) -> impl Iterator<Item = &crate::Offer> + Clone {
        self.nodes.iter().filter_map(|node| match &node.op {
            TreeOp::Choice(offer) => Some(&**offer),
            _ => None,
        })
    }

    /// The cues at its leaves, with who gets each.
    pub fn cues(&self) -> impl Iterator<Item = (Operand, &CueSpec)> {
        self.nodes.iter().filter_map(|node| match &node.op {
            TreeOp::Cue { who, spec, .. } => Some((*who, spec)),
            _ => None,
        })
    }
}
