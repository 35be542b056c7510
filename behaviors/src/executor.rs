//! Runs behaviour trees. It is woken by a cue's end, so a tree that is waiting costs nothing.

use crate::{
    Context,
    stage::{CueKey, Leaf, Stage},
    walk,
};
use greenroom_world::{
    Act, ActKey, CueSpec, Dice, Direction, Eval, Event, Failure, Lasting, LineId, Map, Thing, Tick,
    Tree, TreeOp, Utterance, mix,
};
use smallvec::SmallVec;

/// None while a node is running.
pub(crate) type Status = Option<Result<(), Failure>>;

const SUCCESS: Status = Some(Ok(()));

/// A tree's whole state: the leaves that are running. Everything else follows from its shape.
pub(crate) type Leaves = SmallVec<[(u32, CueKey); 2]>;

/// How often each performer has come to each line that has choices.
pub(crate) type Said = Map<(Thing, LineId), u32>;

pub(crate) struct Executor<'a, 'c> {
    pub(crate) cx: &'a mut Context<'c>,
    pub(crate) stage: &'a mut Stage,
    pub(crate) said: &'a mut Said,
    pub(crate) tree: &'a Tree,
    pub(crate) leaves: &'a mut Leaves,
    pub(crate) key: ActKey,
    pub(crate) act: &'a Act,
    /// The act's own length, which its animation fills and its lines share.
    pub(crate) length: Tick,
    pub(crate) luck: (Dice, u64),
    /// Nobody but the performer has been claimed, so nobody else can be cued or spoken to.
    pub(crate) alone: bool,
}

impl Executor<'_, '_> {
    pub(crate) fn start(&mut self) -> Status {
        if self.tree.nodes.is_empty() { SUCCESS } else { self.enter(0) }
    }

    /// Carries on from a leaf whose cue has ended.
    pub(crate) fn resume(&mut self, mut node: u32, mut result: Result<(), Failure>) -> Status {
        self.leaves.retain(|(leaf, _)| *leaf != node);
        while node != 0 {
            let parent = self.tree.nodes[node as usize].parent;
            result = self.go_on(parent, self.end_of(node), result)?;
            node = parent;
        }
        Some(result)
    }

    fn end_of(&self, node: u32) -> u32 {
        self.tree.nodes[node as usize].end
    }

    fn enter(&mut self, node: u32) -> Status {
        let tree = self.tree;
        match &tree.nodes[node as usize].op {
            TreeOp::Sequence => self.go_on(node, node + 1, Ok(())),
            TreeOp::Fallback => self.go_on(node, node + 1, Err(Failure::Behavior)),
            TreeOp::Parallel => {
                let (mut child, mut result) = (node + 1, Ok(()));
                while child < self.end_of(node) && result.is_ok() {
                    result = self.enter(child).unwrap_or(Ok(()));
                    child = self.end_of(child);
                }
                self.go_on(node, child, result)
            }
            TreeOp::Check(condition) => {
                let mut eval = Eval::truth(self.cx.model, self.cx.world);
                eval.luck = if condition.uses_luck { self.roll(node) } else { 0 };
                Some(if eval.holds(condition, &self.act.cast) {
                    Ok(())
                } else {
                    Err(Failure::Behavior)
                })
            }
            TreeOp::Wait(lasting) => self.run_for(node, self.act.performer(), *lasting, |_| None),
            TreeOp::Cue { who, spec } => self.cue(node, who.of(&self.act.cast), spec),
        }
    }

    /// Carries on in `parent`, whose child before `next` came to `result`.
    fn go_on(&mut self, parent: u32, mut next: u32, mut result: Result<(), Failure>) -> Status {
        let end = self.end_of(parent);
        let goes_on_after_success = match self.tree.nodes[parent as usize].op {
            TreeOp::Sequence => true,
            TreeOp::Fallback => false,
            _ => {
                let within = |leaf: u32| (parent..end).contains(&leaf);
                if result.is_err() {
                    cancel(self.cx, self.stage, self.leaves, within);
                }
                return self.leaves.iter().all(|(leaf, _)| !within(*leaf)).then_some(result);
            }
        };
        while next < end && result.is_ok() == goes_on_after_success {
            result = self.enter(next)?;
            next = self.end_of(next);
        }
        Some(result)
    }

    fn cue(&mut self, node: u32, who: Thing, spec: &CueSpec) -> Status {
        let (model, cast) = (self.cx.model, &self.act.cast);
        if self.alone && who != self.act.performer() {
            return SUCCESS;
        }
        match *spec {
            CueSpec::Say { line, lasting } => self.say(node, who, line, lasting),
            CueSpec::Custom { name, to, lasting } => {
                let to = to.map_or(Thing::NONE, |to| to.of(cast));
                self.run_for(node, who, lasting, |lasts| {
                    Some(Direction::Custom { name, to, lasts })
                })
            }
            // The unseen player has no body to cue.
            CueSpec::Animate { name, lasting } => self.run_for(node, who, lasting, |lasts| {
                (!model.is_unseen(who)).then_some(Direction::Animate { name, lasts })
            }),
            CueSpec::Face { to } => {
                if !self.alone
                    && !model.is_unseen(who)
                    && self.cx.world.place_of(to.of(cast)).is_some()
                {
                    self.stage.face(self.cx, who, to.of(cast));
                }
                SUCCESS
            }
            CueSpec::Walk { to } if walk::is_at(model, self.cx.world, who, to.of(cast)) => SUCCESS,
            CueSpec::Walk { to } => {
                match self.stage.walk(self.cx, Leaf { act: self.key, node }, who, to.of(cast)) {
                    Some(cue) => self.wait_on(node, Some(cue)),
                    None => Some(Err(Failure::Behavior)),
                }
            }
        }
    }

    fn say(&mut self, node: u32, who: Thing, id: LineId, lasting: Lasting) -> Status {
        let (model, cast) = (self.cx.model, self.act.cast);
        let line = model.line(id);
        if self.alone && line.to.is_some() && line.to == model.action(self.act.action).at {
            return SUCCESS;
        }
        let utterance = utter(self.said, model, id, cast);
        let place = self.cx.world.scene_of(model, self.act).0;
        self.cx.journal.write(self.cx.world.now, place, Event::Line(self.act.action, utterance));
        self.run_for(node, who, lasting, |lasts| Some(Direction::Say { utterance, lasts }))
    }

    fn run_for(
        &mut self,
        node: u32,
        who: Thing,
        lasting: Lasting,
        direction: impl FnOnce(Tick) -> Option<Direction>,
    ) -> Status {
        let ticks = match lasting {
            Lasting::For(length) => length.roll(|| self.roll(node)),
            Lasting::Share { index, of } => {
                let cut = |index: u32| {
                    (u64::from(self.length) * u64::from(index) / u64::from(of)) as Tick
                };
                cut(index + 1) - cut(index)
            }
        };
        let cue =
            self.stage.run_for(self.cx, Leaf { act: self.key, node }, who, direction(ticks), ticks);
        self.wait_on(node, cue)
    }

    fn wait_on(&mut self, node: u32, cue: Option<CueKey>) -> Status {
        let Some(cue) = cue else { return SUCCESS };
        self.leaves.push((node, cue));
        None
    }

    fn roll(&self, node: u32) -> u64 {
        mix(self.luck.0.roll(self.luck.1), u64::from(node))
    }
}

/// Cancels the running leaves that are `within` some part of their tree.
pub(crate) fn cancel(
    cx: &mut Context,
    stage: &mut Stage,
    leaves: &mut Leaves,
    within: impl Fn(u32) -> bool,
) {
    leaves.retain(|(leaf, cue)| {
        if within(*leaf) {
            stage.cancel(cx, *cue);
        }
        !within(*leaf)
    });
}

pub(crate) fn utter(
    said: &mut Said,
    model: &greenroom_world::Model,
    line: LineId,
    cast: greenroom_world::Cast,
) -> Utterance {
    let mut nth = 0;
    if model.line(line).has_choices {
        let count = said.entry((cast.0[0], line)).or_default();
        nth = core::mem::replace(count, count.wrapping_add(1));
    }
    Utterance { line, cast, nth }
}
