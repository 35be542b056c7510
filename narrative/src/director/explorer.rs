//! Walks the policy tree: each exception that the player could raise while the plan runs, and beneath each
//! that is accommodated, those of the plan that follows it.

use super::{
    analysis::{Exception, ExceptionAnalysis, Paused},
    forecast::Forecast,
    links::Link,
    plan::{DirectorPlan, EventFootprint, Status},
    sandbox::{Sandbox, Trial, destination},
};
use crate::{DirectorView, cache::PlanCache, grounding::Possibilities};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    vec::Vec,
};
use greenroom_world::{
    Act, ActionId, Eval, Fact, FieldId, Map, Sense, Type, Value, Write, limits, mix,
};

/// How often an act is tried in a row.
const MOST_REPEATS: usize = 100;

/// From the end of one step, or from now, to the end of another.
pub(super) type Interval = (Option<usize>, usize);

/// One thing that is taken to have happened on the way to a branch.
#[derive(Clone, Copy)]
enum Premise {
    /// The plan's events have made this so.
    Fact(Fact, Value),
    /// The player has done this.
    Act(Act),
}

/// A plan, and how the world comes to be as it is to be played in.
#[derive(Clone)]
pub(super) struct Branch {
    premises: Vec<Premise>,
    plan: DirectorPlan,
    /// How many of the player's acts on the way are exceptions.
    depth: u32,
    /// How many steps and exceptions it lies ahead.
    delay: u64,
}

impl Branch {
    /// The player's acts that lead to it.
    pub(super) fn acts(&self) -> impl Iterator<Item = Act> {
        self.premises
            .iter()
            .filter_map(|it| if let Premise::Act(act) = it { Some(*act) } else { None })
    }

    /// The story as it would be there.
    fn enter<'s>(&self, story: &'s mut Sandbox) -> Sandbox<'s> {
        let mut story = story.nest();
        for premise in &self.premises {
            match *premise {
                Premise::Fact(fact, value) => story.assume(fact, value),
                Premise::Act(act) => _ = story.perform(&act, true),
            }
        }
        story
    }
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
    seed: u64,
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
    fn of(story: &mut Sandbox, cache: &mut PlanCache, branch: Branch) -> Option<Self> {
        let story = branch.enter(story);
        let view @ DirectorView { model, world, .. } = story.view();
        let player = model.player.as_ref()?;
        let forecast = Some(Forecast::of(view, cache, &branch.plan)).filter(Forecast::succeeds)?;
        let bears = |&&id: &&ActionId| {
            let (action, reads) = (model.action(id), view.spec.survey.reads);
            action
                .effect
                .as_ref()
                .map_or(player.embodied && action.at.is_some(), |it| it.writes() & reads != 0)
        };
        let mut is_cut = false;
        let casts = |&action: &ActionId| {
            let casts = world.casts_of(model, action, player.thing);
            is_cut |= casts.total() > limits::POLICY_ACTS;
            casts.take(limits::POLICY_ACTS).map(move |cast| Act { action, cast })
        };
        let links = forecast.links();
        let planned: Vec<_> =
            links.iter().filter(|it| it.from.is_some()).map(|it| (it.fact, it.value)).collect();
        let acts =
            Possibilities::new(view, player.may.iter().filter(bears).flat_map(casts), &planned);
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
    fn after(&self, step: Option<usize>) -> Option<Branch> {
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
            branch.plan.past.push(EventFootprint {
                needs,
                changes: forecast.event_cache.vars.changes(&before, &outcome.state),
                ..EventFootprint::default()
            });
            branch.plan.past.retain(|_| outcome.reached == reached);
            branch.delay += 1;
        }
        let changes = forecast.changes(&outcome).into_iter();
        branch.premises.extend(changes.map(|(fact, value)| Premise::Fact(fact, value)));
        let rest = (0..forecast.entries.len()).filter(|it| !is_done(it));
        branch.plan.queue = rest.map(|it| forecast.entries[it].step).collect();
        branch.plan.aim_at(outcome.reached);
        Some(branch)
    }
}

/// Whether an act would undo one of these facts. The walk to an act is left to the actions that only walk.
fn undoes(view: DirectorView, act: &Act, facts: &[(Fact, Value)]) -> bool {
    let mut writes = Eval::truth(view.model, view.world).written(act);
    if view.model.action(act.action).effect.is_none() {
        let place = destination(view, act).map(Value::from_thing);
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
        seed: u64,
        plan: &DirectorPlan,
        order: Order,
        depth: u32,
        is_forced: bool,
    ) -> Self {
        let mut explorer = Self { seed, order, depth, is_forced, ..Self::default() };
        let root = Branch { premises: Vec::new(), plan: plan.clone(), depth: 0, delay: 0 };
        explorer.add(0, Lead::Branch(Arc::new(root)));
        explorer
    }

    fn add(&mut self, rank: u64, lead: Lead) {
        self.added += 1;
        let dice = if self.order == Order::Fair { 0 } else { mix(!self.seed, self.added) };
        self.leads.insert((rank, dice, self.added), lead);
    }

    /// `act` is none for a lead that is not yet about one act. Otherwise `view` is of the branch.
    fn rank(&mut self, view: DirectorView, branch: &Branch, act: Option<&Act>) -> u64 {
        let depth = u64::from(branch.depth) << 40;
        match (self.order, act) {
            (Order::Soonest, _) => branch.delay,
            (_, None) => depth,
            (Order::Likeliest, Some(act)) => {
                let target =
                    view.model.action(act.action).at.map_or(act.performer(), |at| at.of(&act.cast));
                let metres = Eval::truth(view.model, view.world).sense(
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
        story: &mut Sandbox,
        (cache, allowance): (&mut PlanCache, u64),
        wanted: &dyn Fn(ActionId) -> bool,
    ) -> Result<Option<Row>, Paused> {
        let Some((key, lead)) = self.leads.pop_first() else { return Ok(None) };
        let things = story.view().world.roster().things().len() as u64;
        let toll = |branch: &Branch| 1_000 + 400 * branch.plan.queue.len() as u64 + 10 * things;
        match lead {
            Lead::Branch(branch) => {
                let Some(node) = Node::of(story, cache, Arc::unwrap_or_clone(branch)).map(Arc::new)
                else {
                    return Ok(None);
                };
                self.is_cut |= node.is_cut;
                self.work += 4 * toll(&node.branch) + 300 * node.acts.len() as u64;
                for (interval, facts) in intervals(story.view(), &node) {
                    let ahead = interval
                        .0
                        .filter(|_| self.order == Order::Soonest)
                        .map_or(0, |it| node.forerunners[it].len() + 1);
                    let rank = self.rank(story.view(), &node.branch, None) + ahead as u64;
                    self.add(rank, Lead::Interval(node.clone(), interval, facts));
                }
            }
            Lead::Interval(node, interval, facts) => {
                self.work += toll(&node.branch) + 20 * node.acts.len() as u64;
                let Some(branch) = node.after(interval.0).map(Arc::new) else {
                    return Ok(None);
                };
                let story = branch.enter(story);
                let then = story.view();
                for act in node.acts.acts(then).filter(|act| undoes(then, act, &facts)) {
                    let rank = self.rank(then, &branch, Some(act));
                    self.add(rank, Lead::Row(branch.clone(), interval, *act));
                }
            }
            Lead::Row(branch, interval, act) if wanted(act.action) => {
                self.work += 2 * toll(&branch);
                let row = self.weigh(
                    &mut branch.enter(story),
                    (cache, allowance),
                    (&branch, interval, act),
                );
                return row
                    .inspect_err(|_| _ = self.leads.insert(key, Lead::Row(branch, interval, act)));
            }
            Lead::Row(..) => {}
        }
        Ok(None)
    }

    /// `story` is as it is at the branch.
    fn weigh(
        &mut self,
        story: &mut Sandbox,
        (cache, allowance): (&mut PlanCache, u64),
        (branch, interval, act): (&Arc<Branch>, Interval, Act),
    ) -> Result<Option<Row>, Paused> {
        let Trial { works: is_possible, matters } = story.trial(&act, false);
        let mut analysis = ExceptionAnalysis {
            is_curious: true,
            is_forced: !is_possible,
            ..ExceptionAnalysis::new(cache, allowance)
        };
        let exception = if is_possible || self.is_forced {
            analysis.weigh(story, &branch.plan, &act)?
        } else {
            None
        };
        let view = story.view();
        let child = |plan: &DirectorPlan, depth: u32| {
            Arc::new(Branch {
                premises: [&branch.premises[..], &[Premise::Act(act)]].concat(),
                plan: plan.clone(),
                depth,
                delay: branch.delay + 1,
            })
        };
        let Some(exception) = exception else {
            // What eats into a link without breaking it, as spending a coin does, may break it in the end.
            let is_spending = Eval::truth(view.model, view.world).written(&act).iter().any(|it| {
                it.setting()
                    .is_none_or(|(fact, _)| view.model.schema.field(fact.field).ty == Type::Number)
            });
            if self.is_forced
                && self.depth > 1
                && is_possible
                && is_spending
                && branch.acts().count() + 1 < MOST_REPEATS
                && matters
            {
                let rank = self.rank(view, branch, Some(&act));
                self.add(rank, Lead::Row(child(&branch.plan, branch.depth), interval, act));
            }
            return Ok(None);
        };
        if let Some(response) =
            exception.accommodation().filter(|_| is_possible && branch.depth + 1 < self.depth)
        {
            let child = child(&response.plan, branch.depth + 1);
            let rank = self.rank(view, &child, None);
            self.add(rank, Lead::Branch(child));
        }
        Ok(Some(Row { branch: branch.clone(), interval, act, is_possible, exception }))
    }
}
