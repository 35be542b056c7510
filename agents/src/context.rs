//! One character's view of plan nodes during one decision: what holds, what things cost, and what
//! stands in the way. The real-time planner and the full search both judge nodes through this.

use crate::{
    Node, NodeId, NodeOp, PlanLibrary, Retry, charges,
    instances::{Id, Instances},
    pace::Pace,
    search::Search,
    weigh::Memo,
};
use alloc::{boxed::Box, vec::Vec};
use core::ops::Range;
use greenroom_world::{
    Act, ActTemplate, Bindings, Cause, Dice, Eval, Expr, Fault, Model, OpId, Reason, SourceId,
    Supposition, Thing, Watch, World, limits, limits::Limit, tie_break,
};

const OBSTACLES_KEPT: usize = 64;
const REASONS_GIVEN: usize = 12;

/// Costs this close are a tie.
pub(crate) const TIE: f64 = 1e-9;

/// What a mind reads and never changes.
#[derive(Clone, Copy)]
pub struct MindView<'a> {
    /// What the scenario fixes about the world.
    pub model: &'a Model,
    /// The scenario's plans and reactions.
    pub library: &'a PlanLibrary,
    /// The world, with everyone's beliefs.
    pub world: &'a World,
    /// The source whose acts are the minds' own.
    pub source: SourceId,
}

/// A node of a plan that cannot be taken, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Barrier {
    /// The node that cannot be taken.
    pub node: NodeId,
    /// What filled its roles.
    pub cast: Bindings,
    /// What rules it out.
    pub cause: Cause,
}

/// Working memory that all minds share. It holds nothing from one decision to the next.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub(crate) watch: Watch,
    pub(crate) obstacles: Obstacles,
    pub(crate) memo: Memo,
    pub(crate) search: Option<Box<Search>>,
}

/// What stood in the way of a plan.
#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacles {
    pub(crate) met: Vec<Barrier>,
    /// Some of it may pass.
    pub(crate) may_pass: bool,
    /// A call that leads straight back to itself.
    pub(crate) circular: Option<NodeId>,
}

impl Obstacles {
    pub(crate) fn clear(&mut self) {
        self.met.clear();
        (self.may_pass, self.circular) = (false, None);
    }

    /// Most decisions meet obstacles and get round them, so this does as little as it can.
    #[inline]
    pub(crate) fn add(&mut self, node: NodeId, cast: &Bindings, cause: Cause) {
        let failed = matches!(cause, Cause::Failed(_));
        self.may_pass |= !failed;
        // Of the many that a pick may rule out, two are enough to say why.
        let is_third =
            matches!(*self.met, [.., first, second] if first.node == node && second.node == node);
        if self.met.len() < OBSTACLES_KEPT && (failed || !is_third) {
            self.met.push(Barrier { node, cast: *cast, cause });
        }
    }
}

pub(crate) struct DecisionContext<'a> {
    pub(crate) model: &'a Model,
    pub(crate) library: &'a PlanLibrary,
    pub(crate) world: &'a World,
    pub(crate) source: SourceId,
    pub(crate) who: Thing,
    pub(crate) scratch: &'a mut Scratch,
    /// Facts that a search supposes on top of the character's beliefs, sorted.
    pub(crate) supposed: Vec<Supposition>,
    /// The mind's own, which it lends for the decision.
    pub(crate) pace: Pace,
    /// The decision's [roll](Self::roll), once it has been needed.
    pub(crate) rolled: Option<u64>,
    pub(crate) nodes_weighed: usize,
    /// What the decision will be charged, if it comes to anything.
    pub(crate) work: u64,
    /// It has come to something, though that may be no intent. A wake for no reason never sets this.
    pub(crate) has_moved: bool,
    /// The work after which a full search pauses until the next tick.
    pub(crate) slice: u64,
    /// The act that the decision has come to.
    pub(crate) chosen: Act,
    pub(crate) fault: Option<Fault>,
    /// A limit that this decision has reached, and the node at which it did.
    pub(crate) limit: Option<(Limit, NodeId)>,
    /// Some if anyone is asking why.
    pub(crate) trace: Option<&'a mut crate::DecisionTrace>,
}

impl<'a> DecisionContext<'a> {
    #[inline]
    pub(crate) fn new(
        MindView { model, library, world, source }: MindView<'a>,
        who: Thing,
        pace: Pace,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self {
            model,
            library,
            world,
            source,
            who,
            scratch,
            supposed: Vec::new(),
            pace,
            rolled: None,
            nodes_weighed: 0,
            work: charges::DECISION,
            has_moved: false,
            slice: u64::MAX,
            chosen: Act::default(),
            fault: None,
            limit: None,
            trace: None,
        }
    }

    pub(crate) fn view(&self) -> MindView<'a> {
        MindView {
            model: self.model,
            library: self.library,
            world: self.world,
            source: self.source,
        }
    }

    /// The character's beliefs, with all that is read of them watched.
    #[inline]
    pub(crate) fn eval(&mut self) -> Eval<'_> {
        let mut eval =
            Eval::beliefs(self.model, self.world, self.who).watched(&mut self.scratch.watch);
        eval.supposed = &self.supposed;
        eval
    }

    /// Whether the decision can go no further, for a fault or for its size.
    #[inline]
    pub(crate) fn is_halted(&self) -> bool {
        self.fault.is_some() || self.nodes_weighed > limits::SEARCH_SIZE
    }

    /// Notes a limit, as what stands in the way of a node.
    #[cold]
    pub(crate) fn give_up(&mut self, limit: Limit, node: NodeId, cast: &Bindings) {
        self.limit = Some((limit, node));
        let obstacles = &mut self.scratch.obstacles;
        obstacles.met.insert(0, Barrier { node, cast: *cast, cause: Cause::GaveUp(limit) });
        obstacles.may_pass = true;
    }

    /// Passes on a fault, if one has been met.
    #[inline]
    pub(crate) fn check(&mut self) -> Result<(), Fault> {
        if self.fault.is_none() { Ok(()) } else { self.fault.take().map_or(Ok(()), Err) }
    }

    /// The one roll of this decision. Asking again draws nothing new, so a false alarm or an
    /// alternative that is ruled out changes no later choice.
    #[inline(never)]
    pub(crate) fn roll(&mut self) -> u64 {
        let (world, who, counter) = (self.world, self.who, self.pace.leaves);
        *self.rolled.get_or_insert_with(|| {
            self.work += charges::ROLL;
            Dice::new(world.seed, "plans", world.def(who).hash).roll(counter)
        })
    }

    /// An alternative's place in the order that settles ties.
    pub(crate) fn tie_break(&mut self, node: NodeId, cast: &Bindings) -> u64 {
        tie_break(self.world, self.roll(), self.library.node(node).salt, cast)
    }

    #[inline]
    pub(crate) fn holds(&mut self, condition: &Expr, cast: &Bindings) -> bool {
        self.judge(|eval| eval.holds(condition, cast))
    }

    /// The first conjunct of a condition that is believed false.
    #[inline(always)]
    pub(crate) fn objection(&mut self, condition: &Expr, cast: &Bindings) -> Option<OpId> {
        self.judge(|eval| eval.objection(condition, cast))
    }

    /// Asks something of the character's beliefs, and counts the work.
    #[inline(always)]
    fn judge<T>(&mut self, ask: impl FnOnce(&mut Eval) -> T) -> T {
        let mut eval = self.eval();
        let answer = ask(&mut eval);
        self.work += charges::of(&eval);
        answer
    }

    #[inline]
    pub(crate) fn is_done(&mut self, node: &Node, cast: &Bindings) -> bool {
        node.done.as_ref().is_some_and(|done| self.holds(done, cast))
    }

    /// A node's own cost. Nothing watches it: it matters only at the moment of choosing.
    #[inline(always)]
    pub(crate) fn cost(&mut self, node: &Node, cast: &Bindings) -> Option<f64> {
        let cost = node.cost.as_ref()?;
        let luck = if cost.uses_luck { self.roll() } else { 0 };
        let mut eval = Eval::beliefs(self.model, self.world, self.who);
        (eval.supposed, eval.luck) = (&self.supposed, luck);
        let value = eval.value(cost, cast).number();
        self.work += charges::of(&eval);
        Some(value)
    }

    /// Whether a node may be entered: it is not futile, and its `when` holds or it is under way.
    #[inline(always)]
    pub(crate) fn admits(
        &mut self,
        instances: &Instances,
        id: NodeId,
        cast: &Bindings,
        instance: Option<Id>,
    ) -> bool {
        if let Some(instance) = instance {
            if instances[instance].failed.is_some() && self.is_futile(instances, instance) {
                return false;
            } else if instances[instance].played {
                return true;
            }
        }
        let library = self.library;
        let objection = library.node(id).when.as_ref().and_then(|when| self.objection(when, cast));
        if let Some(conjunct) = objection {
            self.object(id, cast, Cause::Guarded(conjunct));
        }
        objection.is_none()
    }

    fn is_futile(&mut self, instances: &Instances, leaf: Id) -> bool {
        let Some((failed_at, failure)) = instances[leaf].failed else { return false };
        let library = self.library;
        let retry =
            |id: Id| Some((library.node(instances[id].node).retry.as_ref()?, &instances[id].cast));
        // Never at once, or a failure that takes no time would go round for ever, or at every tick.
        let lapses = match instances.path(leaf).find_map(retry) {
            Some((Retry::After(ticks), _)) => Some(failed_at + ticks.max(&1)),
            Some((Retry::When(condition), cast)) => {
                self.scratch.obstacles.may_pass = true;
                self.holds(condition, cast).then_some(failed_at + self.model.ticks_per_second)
            }
            None => None,
        };
        // The game's hindrance passes, whatever the writer has said of the plan's own failures.
        let passes = matches!(failure, greenroom_world::Failure::Hindered(_)).then(|| {
            failed_at.saturating_add(self.model.ticks_per_second << (limits::CUE_TRIES - 1))
        });
        match lapses.into_iter().chain(passes).min() {
            Some(tick) if tick <= self.world.now => return false,
            Some(tick) => {
                self.scratch.obstacles.may_pass = true;
                self.scratch.watch.wake_by(tick);
            }
            None => {}
        }
        self.object(instances[leaf].node, &instances[leaf].cast, Cause::Failed(failure));
        true
    }

    /// The act of a `Do` leaf, if the character believes that they could do it now.
    #[inline(always)]
    pub(crate) fn act(
        &mut self,
        id: NodeId,
        template: &ActTemplate,
        cast: &Bindings,
    ) -> Option<Act> {
        let (who, when) = (self.who, &self.model.action(template.action).when);
        let act = template.of_roles(cast).or_else(|| self.work_out(template, cast));
        let cause = match act.filter(|act| act.performer() == who) {
            None => Cause::Uncast,
            Some(act) => match when.as_ref().and_then(|when| self.objection(when, &act.cast)) {
                None => return Some(act),
                Some(conjunct) => Cause::RuledOut(conjunct),
            },
        };
        self.object(id, cast, cause);
        None
    }

    /// The act that a template comes to, unless an argument is believed to be `none`.
    #[inline(never)]
    fn work_out(&mut self, template: &ActTemplate, cast: &Bindings) -> Option<Act> {
        self.judge(|eval| eval.act(template, cast))
    }

    /// The cast of the plan that a `Call` leads to.
    pub(crate) fn callee(
        &mut self,
        id: NodeId,
        args: &[Expr],
        cast: &Bindings,
    ) -> Option<Bindings> {
        let callee = self.judge(|eval| eval.cast(args, cast));
        if callee.is_none() {
            self.object(id, cast, Cause::Uncast);
        }
        callee
    }

    /// Notes that an OR node's alternatives depend on who is in play, and if there is nobody to pick.
    #[inline]
    pub(crate) fn watch_picks(&mut self, children: &[NodeId], cast: &Bindings) {
        for &child in children {
            let picks = &self.library.node(child).picks;
            if !picks.is_empty() {
                self.scratch.watch.follow(Thing::WORLD);
                let world = self.world;
                if picks.iter().any(|&(_, kind)| {
                    !world.roster().members(kind).iter().any(|&thing| world.in_play(thing))
                }) {
                    self.object(child, cast, Cause::Uncast);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn object(&mut self, node: NodeId, cast: &Bindings, cause: Cause) {
        self.scratch.obstacles.add(node, cast, cause);
    }

    /// Adds what stood in the way to `reasons`, and says where it lies there.
    #[cold]
    pub(crate) fn give_reasons(&self, reasons: &mut Vec<Reason>) -> Range<u32> {
        let first = reasons.len();
        for &Barrier { node, cast, cause } in &self.scratch.obstacles.met {
            let act = match &self.library.node(node).op {
                NodeOp::Do(template) => {
                    Eval::beliefs(self.model, self.world, self.who).act(template, &cast)
                }
                _ => None,
            };
            let reason = Reason { node, act, cause };
            if reasons.len() - first < REASONS_GIVEN && !reasons[first..].contains(&reason) {
                reasons.push(reason);
            }
        }
        first as u32..reasons.len() as u32
    }
}
