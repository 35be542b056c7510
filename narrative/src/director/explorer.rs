//! Walks the policy tree: each exception that the player could raise while the plan runs, and beneath each
//! that is accommodated, those of the plan that follows it.

use super::{
    analysis::{Exception, ExceptionAnalysis, Paused},
    forecast::Forecast,
    links::Link,
    plan::{DirectorPlan, EventFootprint, Status},
    simulate,
};
use crate::{DirectorView, cache::PlanCache, grounding::Possibilities};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    vec::Vec,
};
use greenroom_world::{
    Act, ActionId, Eval, Fact, FieldId, Map, Sense, Type, Value, World, Write, limits, mix,
};

/// How often an act is tried in a row.
const MOST_REPEATS: usize = 100;

/// From the end of one step, or from now, to the end of another.
pub(super) type Interval = (Option<usize>, usize);

/// A plan, and the world that it is to be played in.
#[derive(Clone)]
pub(super) struct Branch {
    pub(super) world: World,
    pub(super) plot: DirectorPlan,
    /// The player's acts that lead to it.
    pub(super) after: Vec<Act>,
    /// How many of those are exceptions.
    depth: u32,
    /// How many steps and exceptions it lies ahead.
    delay: u64,
}

/// A branch, with its links.
struct Node {
    branch: Branch,
    forecast: Forecast,
    links: Vec<Link>,
    forerunners: Vec<BTreeSet<usize>>,
    /// What the player could ever attempt that could bear on a plan.
    acts: Possibilities,
    /// An action has more casts than are looked at.
    is_cut: bool,
}

#[derive(Clone)]
enum Lead {
    Branch(Arc<Branch>),
    Interval(Arc<Node>, Interval, Vec<(Fact, Value)>),
    /// The branch is as the interval begins.
    Row(Arc<Branch>, Interval, Act),
}

pub(super) struct Row {
    pub(super) branch: Arc<Branch>,
    pub(super) interval: Interval,
    pub(super) act: Act,
    /// Its conditions can be met as the interval begins.
    pub(super) is_possible: bool,
    pub(super) exception: Exception,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Order {
    #[default]
    Soonest,
    /// By how often the player has tried the action, and then how near they are to its target.
    Likeliest,
    /// A row of each action in turn.
    Fair,
}

#[derive(Clone, Default)]
pub(super) struct Explorer {
    /// By rank, by dice, and by age.
    leads: BTreeMap<(u64, u64, u64), Lead>,
    added: u64,
    order: Order,
    depth: u32,
    /// It takes in acts whose conditions are not met, as the paper's table does.
    is_forced: bool,
    /// For each action, the player's attempts at it, or its rows.
    pub(super) counts: Map<ActionId, u64>,
    pub(super) work: u64,
    /// It has left out casts of an action, for there being too many.
    pub(super) is_cut: bool,
}

/// Each stretch over which a link holds, cut at each step that its character takes on the way.
fn intervals(view: DirectorView, node: &Node) -> BTreeMap<Interval, Vec<(Fact, Value)>> {
    let (entries, mut found) = (&node.forecast.entries, BTreeMap::<Interval, Vec<_>>::new());
    for link in &node.links {
        let is_own = view.world.is_character(link.fact.of);
        let who =
            if is_own { link.fact.of } else { view.world.lead_of(&entries[link.to].step.act) };
        let is_between = |&&step: &&usize| {
            entries[step].things.contains(&who)
                && link.from.is_none_or(|from| node.forerunners[step].contains(&from))
        };
        let mut from = link.from;
        for &to in node.forerunners[link.to].iter().filter(is_between).chain([&link.to]) {
            found.entry((from.replace(to), to)).or_default().push((link.fact, link.value));
        }
    }
    found
}

impl Node {
    fn of(view: DirectorView, memory: &mut PlanCache, branch: Branch) -> Option<Self> {
        let (model, world, player) = (view.model, &branch.world, view.model.player.as_ref()?);
        let view = DirectorView { world, ..view };
        let forecast = Some(Forecast::of(view, memory, &branch.plot)).filter(Forecast::succeeds)?;
        let bears = |&&id: &&ActionId| {
            let (action, reads) = (model.action(id), view.spec.survey.reads);
            action
                .effect
                .as_ref()
                .map_or(player.embodied && action.at.is_some(), |it| it.writes() & reads != 0)
        };

        let casts = |&action: &ActionId| {
            world.acts_of(model, action, player.thing).take(limits::POLICY_ACTS)
        };
        let links = forecast.links();
        let planned: Vec<_> =
            links.iter().filter(|it| it.from.is_some()).map(|it| (it.fact, it.value)).collect();
        let acts =
            Possibilities::new(view, player.may.iter().filter(bears).flat_map(casts), &planned);
        let has_more = |&it: &ActionId| world.count_acts(model, it) > limits::POLICY_ACTS;
        let is_cut = player.may.iter().filter(bears).any(has_more);
        Some(Self {
            forerunners: forecast.forerunners(&links),
            branch,
            forecast,
            links,
            acts,
            is_cut,
        })
    }

    /// The story once a step is done, with no more than must be done before it.
    fn after(&self, view: DirectorView, step: Option<usize>) -> Option<Branch> {
        let (mut branch, forecast) = (self.branch.clone(), &self.forecast);
        let Some(step) = step else { return Some(branch) };
        let is_done = |other: &usize| {
            *other == step
                || self.forerunners[step].contains(other)
                || forecast.entries[*other].step.status == Status::Running
        };
        let mut outcome = forecast.outset();
        for done in (0..forecast.entries.len()).filter(is_done) {
            let (before, reached) = (outcome.state.clone(), outcome.reached);
            forecast.take(done, &mut outcome)?;
            let needs = self
                .links
                .iter()
                .filter(|link| link.to == done)
                .map(|it| (it.fact, it.value))
                .collect();
            branch.plot.past.push(EventFootprint {
                needs,
                changes: forecast.book.notes.changes(&before, &outcome.state),
                ..EventFootprint::default()
            });
            branch.plot.past.retain(|_| outcome.reached == reached);
            branch.delay += 1;
        }
        for (fact, value) in forecast.changes(&outcome) {
            branch.world.assume(view.model, Write::Set(fact, value));
        }
        let rest = (0..forecast.entries.len()).filter(|it| !is_done(it));
        branch.plot.queue = rest.map(|it| forecast.entries[it].step).collect();
        branch.plot.aim_at(outcome.reached);
        Some(branch)
    }
}

/// Whether an act would undo one of these facts. The walk to an act is left to the actions that only walk.
fn undoes(view: DirectorView, act: &Act, facts: &[(Fact, Value)]) -> bool {
    let (model, world) = (view.model, view.world);
    let mut writes = world.effect_of(model, act);
    if model.action(act.action).effect.is_none() {
        let place = simulate::destination(model, world, act).map(Value::from_thing);
        writes.extend(place.map(|place| Write::Set(Fact::place(act.performer()), place)));
    }
    // Where a thing is and who holds it change together.
    let is_whereabouts = |fact: Fact| matches!(fact.field, FieldId::PLACE | FieldId::HOLDER);
    let moves =
        |fact: Fact, own: Fact| fact.of == own.of && is_whereabouts(fact) && is_whereabouts(own);
    writes.iter().any(|write| {
        facts.iter().any(|&(fact, value)| match *write {
            Write::Set(own, new) if own == fact => new != value,
            Write::Set(own, _) => moves(fact, own),
            Write::Add(own, _) => own == fact,
            Write::Believe(..) | Write::Tell(_) | Write::Length(..) => false,
        })
    })
}

impl Explorer {
    pub(super) fn new(
        world: &World,
        plot: &DirectorPlan,
        order: Order,
        depth: u32,
        is_forced: bool,
    ) -> Self {
        let mut explorer = Self { order, depth, is_forced, ..Self::default() };
        let root = Branch {
            world: simulate::copy(world),
            plot: plot.clone(),
            after: Vec::new(),
            depth: 0,
            delay: 0,
        };
        explorer.add(world, 0, Lead::Branch(Arc::new(root)));
        explorer
    }

    fn add(&mut self, world: &World, rank: u64, lead: Lead) {
        self.added += 1;
        let dice = if self.order == Order::Fair { 0 } else { mix(!world.seed, self.added) };
        self.leads.insert((rank, dice, self.added), lead);
    }

    /// `act` is none for a lead that is not yet about one act.
    fn rank(&mut self, view: DirectorView, branch: &Branch, act: Option<&Act>) -> u64 {
        let depth = u64::from(branch.depth) << 40;
        match (self.order, act) {
            (Order::Soonest, _) => branch.delay,
            (_, None) => depth,
            (Order::Likeliest, Some(act)) => {
                let target =
                    view.model.action(act.action).at.map_or(act.performer(), |at| at.of(&act.cast));
                let metres = Eval::truth(view.model, &branch.world).sense(
                    Sense::Distance,
                    act.performer(),
                    target,
                );
                let tries = self.counts.get(&act.action).map_or(0, |&count| count.min(0xffff));
                depth + ((0x10000 - tries) << 20) + (metres.number() as u64).min(0xfffff)
            }
            (Order::Fair, Some(act)) => {
                let count = self.counts.entry(act.action).or_default();
                *count += 1;
                depth + *count
            }
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.leads.is_empty()
    }

    /// Follows one lead, which may give a row. One that is paused is kept for when its search is over.
    pub(super) fn step(
        &mut self,
        view: DirectorView,
        (memory, allowance): (&mut PlanCache, u64),
        wanted: &dyn Fn(ActionId) -> bool,
    ) -> Result<Option<Row>, Paused> {
        let Some((key, lead)) = self.leads.pop_first() else { return Ok(None) };
        let toll = |branch: &Branch| {
            1_000
                + 400 * branch.plot.queue.len() as u64
                + 10 * view.world.roster().things().len() as u64
        };
        match lead {
            Lead::Branch(branch) => {
                let Some(node) = Node::of(view, memory, Arc::unwrap_or_clone(branch)).map(Arc::new)
                else {
                    return Ok(None);
                };
                self.is_cut |= node.is_cut;
                self.work += 4 * toll(&node.branch) + 300 * node.acts.len() as u64;
                for (interval, facts) in intervals(view, &node) {
                    let ahead = interval
                        .0
                        .filter(|_| self.order == Order::Soonest)
                        .map_or(0, |it| node.forerunners[it].len() + 1);
                    let rank = self.rank(view, &node.branch, None) + ahead as u64;
                    self.add(view.world, rank, Lead::Interval(node.clone(), interval, facts));
                }
            }
            Lead::Interval(node, interval, facts) => {
                self.work += toll(&node.branch) + 20 * node.acts.len() as u64;
                let Some(branch) = node.after(view, interval.0).map(Arc::new) else {
                    return Ok(None);
                };
                let then = DirectorView { world: &branch.world, ..view };
                for act in node.acts.acts(then).filter(|act| undoes(then, act, &facts)) {
                    let rank = self.rank(view, &branch, Some(act));
                    self.add(view.world, rank, Lead::Row(branch.clone(), interval, *act));
                }
            }
            Lead::Row(branch, interval, act) if wanted(act.action) => {
                self.work += 2 * toll(&branch);
                let row = self.weigh(view, (memory, allowance), (&branch, interval, act));
                return row
                    .inspect_err(|_| _ = self.leads.insert(key, Lead::Row(branch, interval, act)));
            }
            Lead::Row(..) => {}
        }
        Ok(None)
    }

    fn weigh(
        &mut self,
        view: DirectorView,
        (memory, allowance): (&mut PlanCache, u64),
        (branch, interval, act): (&Arc<Branch>, Interval, Act),
    ) -> Result<Option<Row>, Paused> {
        let (view, mut world) =
            (DirectorView { world: &branch.world, ..view }, simulate::copy(&branch.world));
        let is_possible = simulate::perform(view.model, &mut world, &act, false);
        let mut analysis = ExceptionAnalysis {
            is_curious: true,
            is_forced: !is_possible,
            ..ExceptionAnalysis::new(memory, allowance)
        };
        let exception = if is_possible || self.is_forced {
            analysis.weigh(view, &branch.plot, &act)?
        } else {
            None
        };
        let after = [&branch.after[..], &[act]].concat();
        let child = |plot: &DirectorPlan, depth: u32| {
            Arc::new(Branch {
                world: simulate::copy(&world),
                plot: plot.clone(),
                after: after.clone(),
                depth,
                delay: branch.delay + 1,
            })
        };
        let Some(exception) = exception else {
            // What eats into a link without breaking it, as spending a coin does, may break it in the end.
            let is_spending = view.world.effect_of(view.model, &act).iter().any(|it| {
                it.setting()
                    .is_none_or(|(fact, _)| view.model.schema.field(fact.field).ty == Type::Number)
            });
            if self.is_forced
                && self.depth > 1
                && is_possible
                && is_spending
                && after.len() < MOST_REPEATS
                && simulate::matters(DirectorView { world: &world, ..view })
            {
                let rank = self.rank(view, branch, Some(&act));
                self.add(
                    view.world,
                    rank,
                    Lead::Row(child(&branch.plot, branch.depth), interval, act),
                );
            }
            return Ok(None);
        };
        if let Some(response) =
            exception.accommodation().filter(|_| is_possible && branch.depth + 1 < self.depth)
        {
            let child = child(&response.plot, branch.depth + 1);
            let rank = self.rank(view, &child, None);
            self.add(view.world, rank, Lead::Branch(child));
        }
        Ok(Some(Row { branch: branch.clone(), interval, act, is_possible, exception }))
    }
}
