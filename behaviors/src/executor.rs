//! Runs behaviour trees, however they were written.
//!
//! A tick goes down from the root to the running leaves, as in BehaviorTree.CPP. But a tree is only
//! ticked when that could change something: a cue has ended, what it read has changed, or its last
//! tick did something that a reactive node may answer. So a tree that is waiting costs nothing.
//!
//! A node is running exactly if some leaf at or under it is. One that waits for something other
//! than a child, such as a timer or another turn, counts as a leaf itself.

mod controls;
mod conversing;
mod cues;
mod decorators;
mod dialogues;
mod leaves;
mod offers;
mod parallels;
mod ports;

pub(crate) use leaves::{Meeting, Meetings};
pub(crate) use offers::{ASKING, REPLYING, TALKING};

use crate::{
    Context, Report,
    blackboard::Board,
    bookmark::{Bookmark, Place},
    errands::Errands,
    lines::LineCounts,
    stage::{Call, CueKey, Leaf, Stage},
    tree_state::{Note, TreeState},
};
use alloc::{
    boxed::Box,
    collections::{BTreeMap, VecDeque},
    format,
    string::String,
};
use greenroom_world::{
    Act, ActKey, Claims, CueId, Datum, Dice, Eval, Expr, Failure, Fault, Lasting, Manner, Map,
    Period, Port, Script, Test, Thing, Tick, Tree, TreeNode, TreeOp, Verdict, VerdictPort, limits,
    mix,
};
use slotmap::Key;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Success,
    Failure(Failure),
    Skipped,
    Running,
}

const FAILED: Status = Status::Failure(Failure::Behavior);

impl Status {
    fn of(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { FAILED }
    }

    fn verdict(self) -> Verdict {
        match self {
            Self::Success => Verdict::Success,
            Self::Failure(_) => Verdict::Failure,
            Self::Skipped => Verdict::Skipped,
            Self::Running => Verdict::Running,
        }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Success => Self::Success,
            Verdict::Failure => FAILED,
            Verdict::Skipped => Self::Skipped,
            Verdict::Running => Self::Running,
        }
    }
}

/// A node that is waiting on something other than a child.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunningLeaf {
    pub(crate) node: u32,
    /// Null if it waits on no cue.
    pub(crate) cue: CueKey,
}

/// A tree's running leaves, sorted by node.
pub(crate) type Leaves = SmallVec<[RunningLeaf; 2]>;

/// A leaf whose cue has ended, and how.
#[derive(Clone, Copy)]
pub(crate) struct EndedLeaf {
    pub(crate) node: u32,
    pub(crate) result: Result<(), Failure>,
}

/// What trees know of each other, and what outlasts one tree. There is one to a story.
#[derive(Clone, Default)]
pub(crate) struct SharedTreeState {
    pub(crate) meetings: Meetings,
    /// The questions whose answers the engine may still change.
    pub(crate) questions: Map<CueId, Leaf>,
    /// The tree that is being ticked is a conversation's, which cannot go on for now.
    pub(crate) is_breaking_off: bool,
    /// Where each conversation was broken off.
    pub(crate) bookmarks: BTreeMap<Act, Bookmark>,
    /// The first thing to have gone wrong, which stops the story.
    pub(crate) fault: Option<Fault>,
}

/// What one tick of a tree has come across.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    /// The leaf whose cue has ended, until the tick reaches it.
    ended: Option<EndedLeaf>,
    /// The leaf whose cue has ended, for the whole of the tick.
    cause: Option<u32>,
    /// A node that wants another tick at once.
    again: Option<u32>,
    /// It has done something that would make another tick differ.
    changed: bool,
    /// A running node will look again at each tick.
    restless: bool,
    /// Nothing is left running but waits for signals.
    stalled: bool,
    /// The place that a conversation is being taken up at.
    sought: Option<Place>,
    /// The leap that the dialogue around it is to make.
    leap: Option<u32>,
}

/// One act's tree, with all that ticking it can read or change.
pub(crate) struct Executor<'a, 'c> {
    pub(crate) cx: &'a mut Context<'c>,
    pub(crate) stage: &'a mut Stage,
    pub(crate) shared: &'a mut SharedTreeState,
    pub(crate) lines: &'a mut LineCounts,
    pub(crate) errands: &'a mut Errands,
    pub(crate) reports: &'a mut VecDeque<Report>,
    pub(crate) claims: &'a Claims,
    pub(crate) tree: &'a Tree,
    pub(crate) leaves: &'a mut Leaves,
    pub(crate) memory: &'a mut TreeState,
    pub(crate) key: ActKey,
    pub(crate) act: &'a Act,
    /// The act's own length, which its animation fills and its lines share.
    pub(crate) length: Tick,
    /// Which of its performer's rolls is this act's.
    pub(crate) roll: u64,
    /// Nobody but the performer has been claimed, so nobody else can be cued or spoken to.
    pub(crate) alone: bool,
    pub(crate) is_briefed: bool,
    pub(crate) turn: Turn,
}

impl<'a> Executor<'a, '_> {
    /// Ticks the tree until it has ended or must wait.
    #[inline]
    pub(crate) fn run(&mut self, ended: Option<EndedLeaf>) -> Status {
        (self.turn.ended, self.turn.cause) = (ended, ended.map(|it| it.node));
        match self.tree {
            Tree { nodes, .. } if nodes.is_empty() => Status::Success,
            Tree { needs_memory: false, .. } => self.tick(0),
            Tree { .. } => self.run_with_memory(),
        }
    }

    fn run_with_memory(&mut self) -> Status {
        let now = self.cx.world.now;
        self.memory.is_woken = false;
        loop {
            let turns = if self.memory.ticked_at == now { self.memory.turns + 1 } else { 1 };
            (self.memory.ticked_at, self.memory.turns) = (now, turns);
            if turns > limits::STEPS_IN_A_TICK {
                let node = self.turn.again.or(self.turn.ended.map(|it| it.node));
                let node = node.unwrap_or(0);
                let (node, cure) =
                    self.passage_in_hand(node).map_or((node, "put a wait in the loop"), |it| {
                        (it, "give it a line, or an option that is always open")
                    });
                self.fail(
                    node,
                    alloc::format!("it goes round a loop that takes no story time; {cure}"),
                );
            }
            if self.shared.fault.is_some() {
                return Status::Running;
            }
            self.memory.watch.clear();
            self.turn = Turn {
                ended: self.turn.ended,
                cause: self.turn.ended.and(self.turn.cause),
                stalled: self.turn.stalled,
                ..Turn::default()
            };
            let status = self.tick(0);
            if status != Status::Running {
                return status;
            }
            self.turn.stalled = self.turn.again.is_none() && self.is_stalled();
            if self.turn.again.is_none() && !self.turn.stalled {
                break;
            }
        }
        match self.turn {
            Turn { restless: false, .. } => self.memory.watch.clear(),
            Turn { changed: true, .. } => self.memory.watch.wake_by(now.saturating_add(1)),
            Turn { .. } => {}
        }
        Status::Running
    }

    fn is_stalled(&self) -> bool {
        self.leaves
            .iter()
            .all(|it| matches!(self.op(it.node), TreeOp::Await(_) | TreeOp::Graph { .. }))
    }

    #[inline]
    fn tick(&mut self, node: u32) -> Status {
        let node = self.tree.nodes[node as usize].stand_in;
        match self.op(node) {
            TreeOp::Cue { who, spec, signals } => self.cue(node, *who, spec, *signals),
            _ => self.tick_common(node),
        }
    }

    #[inline(never)]
    fn tick_common(&mut self, node: u32) -> Status {
        match self.op(node) {
            TreeOp::Sequence(manner) => self.series(node, Verdict::Success, *manner),
            TreeOp::Fallback(manner) => self.series(node, Verdict::Failure, *manner),
            TreeOp::Parallel { successes, failures } => self.parallel(node, successes, failures),
            TreeOp::Check(test) => Status::of(self.test(node, test)),
            TreeOp::Wait(period) => self.wait(node, period),
            _ => self.tick_rarer(node),
        }
    }

    /// Apart, so that the common nodes keep a small frame.
    #[inline(never)]
    fn tick_rarer(&mut self, node: u32) -> Status {
        match self.op(node) {
            TreeOp::ParallelAll { failures } => self.parallel_all(node, failures),
            TreeOp::Branch { reactive } => self.branch(node, *reactive),
            TreeOp::Switch { variable, cases } => self.switch(node, variable, cases),
            TreeOp::TryCatch { .. } => self.try_catch(node),
            TreeOp::Random(weights) => self.random(node, weights),
            TreeOp::Choice(offer) => self.choice(node, offer),
            TreeOp::Converse { goes_on } => self.converse(node, goes_on.as_ref()),
            TreeOp::Dialogue(dialogue) => self.dialogue(node, dialogue),
            TreeOp::Passage(_) => self.series(node, Verdict::Success, Manner::Plain),
            TreeOp::Select(by, candidates) => self.select(node, *by, candidates),
            TreeOp::Effect(_) => self.effect(node),
            TreeOp::Leap(_) => self.ask_to_leap(node),
            TreeOp::Graph { start, links } => self.graph(node, *start, links),
            TreeOp::Recast(verdicts) => self.recast(node, *verdicts),
            TreeOp::Loop { on, times } => self.repeat(node, *on, times),
            TreeOp::KeepRunning => self.keep_running(node),
            TreeOp::Each { list, item, numbers, if_empty } => {
                self.each(node, list, *item, *numbers, *if_empty)
            }
            TreeOp::Timeout(period) => self.timeout(node, period),
            TreeOp::Delay(period) => self.delay(node, period),
            TreeOp::Once { skips } => self.once(node, skips),
            TreeOp::Gate { test, wants, watched, otherwise } => {
                self.gate(node, test, *wants, *watched, *otherwise)
            }
            TreeOp::Updated { slot, otherwise } => self.updated(node, *slot, *otherwise),
            TreeOp::After(hooks) => self.after(node, hooks),
            TreeOp::Raise { slot, moment, .. } => self.raise(node, *slot, moment),
            TreeOp::Listen => self.listen(node),
            TreeOp::Do(..) | TreeOp::Join(_) => self.errand(node),
            TreeOp::Always(verdict) => self.settle(node, (*verdict).into()),
            TreeOp::Run(script) => self.script(node, Some(script)),
            TreeOp::Until(condition) => self.until(node, condition),
            TreeOp::Signal(slot) => self.signal(node, *slot),
            TreeOp::Await(slot) => self.await_signal(node, *slot),
            TreeOp::Meet { name, who, with } => self.meet(node, *name, *who, with),
            _ => self.tick(node),
        }
    }

    /// Stops a node if it is running. Each cue under it is cancelled, once.
    pub(crate) fn halt(&mut self, node: u32) {
        if !self.is_running(node) {
            return;
        }
        let was_trying =
            self.running_child(node).is_some_and(|child| self.end_of(child) < self.end_of(node));
        while let Some(child) = self.running_child(node) {
            self.halt(child);
        }
        self.let_go(node);
        match self.op(node) {
            TreeOp::Sequence(Manner::Remembering)
            | TreeOp::Once { .. }
            | TreeOp::Updated { .. }
            | TreeOp::Await(_) => {}
            TreeOp::After(hooks) => drop(self.script(node, hooks.halted.as_ref())),
            TreeOp::TryCatch { on_halt } if was_trying && self.number(node, on_halt) != 0.0 => {
                self.clean_up(node)
            }
            TreeOp::Listen => self.forget_answers(node),
            TreeOp::Dialogue(_) => self.leave_dialogue(node),
            _ => self.set_note(node, None),
        }
    }

    fn op(&self, node: u32) -> &'a TreeOp {
        &self.tree.nodes[node as usize].op
    }

    fn end_of(&self, node: u32) -> u32 {
        self.tree.nodes[node as usize].end
    }

    fn children(&self, node: u32) -> impl Iterator<Item = u32> + use<'a> {
        let (nodes, end) = (&self.tree.nodes, self.end_of(node));
        let within = move |child: u32| (child < end).then_some(child);
        core::iter::successors(within(node + 1), move |&child| within(nodes[child as usize].end))
    }

    /// How many running leaves come before `node`.
    #[inline(always)]
    fn rank_of(&self, node: u32) -> usize {
        match self.leaves[..] {
            [] => 0,
            [only] => usize::from(only.node < node),
            ref few if few.len() <= 8 => few.iter().take_while(|it| it.node < node).count(),
            ref many => many.partition_point(|it| it.node < node),
        }
    }

    /// The first running leaf from `node` on.
    #[inline(always)]
    fn leaf_from(&self, node: u32) -> Option<RunningLeaf> {
        self.leaves.get(self.rank_of(node)).copied()
    }

    #[inline]
    fn is_running(&self, node: u32) -> bool {
        self.leaf_from(node).is_some_and(|it| it.node < self.end_of(node))
    }

    #[inline(always)]
    fn running_child(&self, node: u32) -> Option<u32> {
        let mut at = self.leaf_from(node + 1).filter(|it| it.node < self.end_of(node))?.node;
        while self.tree.nodes[at as usize].parent != node {
            at = self.tree.nodes[at as usize].parent;
        }
        Some(at)
    }

    /// A node, and all that are under it.
    fn subtree(&self, node: u32) -> &'a [TreeNode] {
        &self.tree.nodes[node as usize..self.end_of(node) as usize]
    }

    /// The child of `node` that `leaf` is at or under.
    fn child_over(&self, node: u32, leaf: u32) -> Option<u32> {
        let is_its_child = |&it: &u32| it != node && self.tree.nodes[it as usize].parent == node;
        [leaf].into_iter().chain(self.tree.ancestors(leaf)).find(is_its_child)
    }

    fn halt_children_but(&mut self, node: u32, spared: Option<u32>) {
        self.children(node)
            .filter(|&child| Some(child) != spared)
            .for_each(|child| self.halt(child));
    }

    /// What a node itself is waiting on, if it is.
    #[inline]
    fn own_leaf(&self, node: u32) -> Option<CueKey> {
        self.leaf_from(node).filter(|it| it.node == node).map(|it| it.cue)
    }

    #[inline(always)]
    fn wait_on(&mut self, node: u32, cue: CueKey) -> Status {
        let at = self.rank_of(node);
        if at == self.leaves.len() {
            self.leaves.push(RunningLeaf { node, cue });
        } else {
            self.leaves.insert(at, RunningLeaf { node, cue });
        }
        self.turn.changed |= !cue.is_null();
        Status::Running
    }

    /// Stops a node from being a leaf, and cancels its own cue if that has not ended. True if it was one.
    #[inline(always)]
    fn let_go(&mut self, node: u32) -> bool {
        !self.leaves.is_empty() && self.let_go_of_leaf(node)
    }

    fn let_go_of_leaf(&mut self, node: u32) -> bool {
        let at = self.rank_of(node);
        if self.leaves.get(at).is_none_or(|it| it.node != node) {
            return false;
        }
        let cue = self.leaves[at].cue;
        if at + 1 == self.leaves.len() {
            self.leaves.pop();
        } else {
            self.leaves.remove(at);
        }
        self.turn.changed |= !cue.is_null();
        self.turn.ended.take_if(|it| it.node == node);
        self.stage.cancel(self.cx, cue);
        true
    }

    /// How a node's own cue stands, if it has one.
    #[inline(always)]
    fn own_cue(&mut self, node: u32) -> Option<Status> {
        if self.turn.ended.is_none() && self.leaves.is_empty() {
            None
        } else {
            self.cue_in_hand(node)
        }
    }

    fn cue_in_hand(&mut self, node: u32) -> Option<Status> {
        let Some(EndedLeaf { result, .. }) = self.turn.ended.filter(|it| it.node == node) else {
            return self.own_leaf(node).filter(|cue| !cue.is_null()).map(|_| Status::Running);
        };
        self.let_go(node);
        Some(result.map_or_else(Status::Failure, |()| Status::Success))
    }

    /// Gives `status` as a node's own. If that is to run on, it is a leaf that is ticked with the tree.
    fn settle(&mut self, node: u32, status: Status) -> Status {
        self.let_go(node);
        if status == Status::Running {
            self.turn.restless = true;
            self.wait_on(node, CueKey::null());
        }
        status
    }

    /// Lets the rest of the tree have a turn, and then goes on at once.
    fn give_way(&mut self, node: u32, note: Note) -> Status {
        self.set_note(node, Some(note));
        (self.turn.again, self.turn.changed) = (Some(node), true);
        self.wait_on(node, CueKey::null())
    }

    #[inline]
    fn note(&self, node: u32) -> Option<Note> {
        if self.memory.notes.is_empty() { None } else { self.memory.note(node) }
    }

    #[inline]
    fn set_note(&mut self, node: u32, note: Option<Note>) {
        if note.is_some() || !self.memory.notes.is_empty() {
            self.memory.set_note(node, note);
        }
    }

    fn call(&self, node: u32, who: Thing, signals: u32) -> Call {
        Call { leaf: Leaf { act: self.key, node }, who, signals }
    }

    /// A node's own roll. It is the same whenever it is ticked, until a loop above it comes round or a dialogue leaps.
    fn luck(&self, node: u32) -> u64 {
        let dice =
            Dice::new(self.cx.world.seed, "acts", self.cx.world.def(self.act.performer()).hash);
        let above = self.memory.notes.iter().filter(|(at, _)| {
            (*at..self.end_of(*at)).contains(&node)
                && matches!(
                    self.op(*at),
                    TreeOp::Loop { .. }
                        | TreeOp::KeepRunning
                        | TreeOp::Each { .. }
                        | TreeOp::Dialogue(_)
                )
        });
        let laps = above.filter(|(_, [laps, _])| *laps > 0);
        laps.fold(mix(dice.roll(self.roll), u64::from(node)), |roll, (at, [laps, _])| {
            mix(mix(roll, u64::from(*at)), *laps)
        })
    }

    /// The truth, under this tree's watch.
    #[inline]
    fn truth(&mut self, node: u32, uses_luck: bool) -> Eval<'_> {
        let luck = if uses_luck { self.luck(node) } else { 0 };
        let mut eval = Eval::truth(self.cx.model, self.cx.world);
        eval.luck = luck;
        if self.tree.needs_memory { eval.watched(&mut self.memory.watch) } else { eval }
    }

    #[inline]
    fn holds(&mut self, node: u32, condition: &Expr) -> bool {
        let act = self.act;
        self.truth(node, condition.uses_luck).holds(condition, &act.cast)
    }

    #[inline]
    fn test(&mut self, node: u32, test: &Test) -> bool {
        match test {
            Test::World(condition) => self.holds(node, condition),
            Test::Board(script) => self.on_board(node, |it| it.holds(script)).unwrap_or(false),
        }
    }

    fn board(&mut self) -> Board<'_> {
        let (keys, changed) = (&self.tree.keys, &mut self.turn.changed);
        Board { keys, entries: &mut self.memory.board, changed }
    }

    /// Does something with the blackboard that can go wrong, which is then this node's fault.
    fn on_board<T>(
        &mut self,
        node: u32,
        work: impl FnOnce(&mut Board) -> Result<T, String>,
    ) -> Option<T> {
        work(&mut self.board()).map_err(|why| self.fail(node, why)).ok()
    }

    fn script(&mut self, node: u32, script: Option<&Script>) -> Status {
        script.and_then(|script| self.on_board(node, |board| board.run(script)));
        Status::Success
    }

    #[inline]
    fn number(&mut self, node: u32, port: &Port) -> f64 {
        match port {
            Port::Fixed(Datum::Number(number)) => *number,
            Port::Value(_) => self.given(node, port).and_then(|it| it.number()).unwrap_or(0.0),
            _ => self
                .on_board(node, |board| crate::blackboard::number(board.read(port)?))
                .unwrap_or(0.0),
        }
    }

    fn verdict(&mut self, node: u32, port: VerdictPort) -> Status {
        let slot = match port {
            VerdictPort::Fixed(verdict) => return verdict.into(),
            VerdictPort::Entry(slot) => slot,
        };
        let named = self.on_board(node, |board| {
            let name = board.read(&Port::Entry(slot))?.text();
            Verdict::named(&name)
                .ok_or_else(|| format!("{name:?} is not SUCCESS, FAILURE, SKIPPED or RUNNING"))
        });
        named.map_or(FAILED, Status::from)
    }

    fn ticks(&mut self, node: u32, period: &Period) -> Tick {
        match period {
            Period::Of(lasting) => self.lasts(node, *lasting),
            Period::Milliseconds(port) => {
                let ticks =
                    self.number(node, port) * f64::from(self.cx.model.ticks_per_second) / 1e3;
                // Anything that takes some time takes at least a tick.
                ((ticks + 0.5) as Tick).clamp(Tick::from(ticks > 0.0), limits::TICKS)
            }
        }
    }

    #[inline]
    fn lasts(&self, node: u32, lasting: Lasting) -> Tick {
        match lasting {
            Lasting::For(length) => length.roll(|| self.luck(node)),
            Lasting::Share { of: 1, index: 0 } => self.length,
            Lasting::Share { index, of } => {
                let cut = |index: u32| {
                    (u64::from(self.length) * u64::from(index) / u64::from(of)) as Tick
                };
                cut(index + 1) - cut(index)
            }
        }
    }

    /// Stops the story at a fault of this node's.
    fn fail(&mut self, node: u32, why: String) {
        let node = Box::new(self.tree.origins.get(node as usize).cloned().unwrap_or_default());
        self.shared.fault.get_or_insert(Fault::Tree { act: *self.act, node, why });
    }
}
