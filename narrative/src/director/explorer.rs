//! Walks the policy tree: each exception that the player could raise while the plan runs, and beneath each
//! that is accommodated, those of the plan that follows it.

use super::{
    analysis::{ExceptionAnalysis, forecast_work},
    forecast::Forecast,
    inquiry::{Inquiry, Meter, Paused},
    links::Link,
    nearby::{self, Company},
    plan::{DirectorPlan, EventFootprint},
    response::Exception,
    sandbox::{Sandbox, Trial, destination},
    stakes::Stake,
};
use crate::{DirectorView, cache::PlanCache, grounding::Possibilities};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    vec::Vec,
};
use greenroom_world::{
    Act, ActionId, Fact, FieldId, Map, Player, Sense, Thing, Type, Value, Write, limits, mix,
};

/// How often an act is tried in a row.
const MOST_REPEATS: usize = 100;
/// How many leads are kept in play. Those that would be followed last are let go.
const MOST_LEADS: usize = 1_000;
/// How many of the player's acts are held against an interval in one step, and the work of each.
const ACTS_IN_A_STEP: usize = 200;
const ACT_WORK: u64 = 20;

/// A stretch of a plan: from the end of one step, or from now, to the end of another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interval {
    /// The step after which it begins. None if it begins now.
    pub from: Option<usize>,
    /// The step with which it ends.
    pub to: usize,
}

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
        let act = |it: &Premise| if let Premise::Act(act) = it { Some(*act) } else { None };
        self.premises.iter().filter_map(act)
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
    /// What the player could ever attempt that could bear on a plan, if acts whose conditions are not met are wanted.
    acts: Option<Possibilities>,
}

#[derive(Clone)]
enum Lead {
    Branch(Arc<Branch>),
    Interval(Arc<Node>, Interval, Vec<(Fact, Value)>),
    Row(Case),
}

/// The player's acts that are still to be held against one interval.
#[derive(Clone)]
struct Listing {
    /// The story as the interval begins.
    branch: Arc<Branch>,
    interval: Interval,
    /// What must hold throughout it.
    facts: Vec<(Fact, Value)>,
    /// The acts that have been listed, and the actions whose acts have not. The next of each is at the end.
    acts: Vec<Act>,
    actions: Vec<(ActionId, Thing)>,
}

/// An act that the player might attempt, and when.
#[derive(Clone)]
pub(super) struct Case {
    /// The story as the interval begins.
    pub(super) branch: Arc<Branch>,
    pub(super) interval: Interval,
    pub(super) act: Act,
}

/// A case that is an exception.
pub(super) struct Row {
    pub(super) case: Case,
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
    /// A row of each action in turn. As the paper's table does, it takes in acts whose conditions are not met.
    Fair,
}

#[derive(Clone, Default)]
pub(super) struct Explorer {
    /// By rank, by dice, and by age.
    leads: BTreeMap<(u64, u64, u64), Lead>,
    /// The interval that is being gone through, which comes before any lead.
    listing: Option<Listing>,
    /// The searches for the row that is next.
    inquiry: Inquiry,
    added: u64,
    seed: u64,
    order: Order,
    depth: u32,
    /// The actions whose rows are no longer wanted.
    pub(super) ignored: Vec<ActionId>,
    /// For each action, the player's attempts at it, or its rows.
    pub(super) counts: Map<ActionId, u64>,
    /// The work that it has done besides its searches, for the limit on an audit.
    pub(super) work: u64,
    /// It has left out casts of an action, for there being too many.
    pub(super) is_cut: bool,
}

/// Each stretch over which a link holds, cut at each step that its character takes on the way.
fn intervals(view: DirectorView, node: &Node) -> BTreeMap<Interval, Vec<(Fact, Value)>> {
    let (entries, mut found) = (&node.forecast.entries, BTreeMap::<Interval, Vec<_>>::new());
    for link in &node.links {
        let owner = Some(link.fact.of).filter(|&it| view.world.is_character(it));
        let who = owner.unwrap_or(view.world.lead_of(&entries[link.to].step.act));
        let is_between = |&&step: &&usize| {
            entries[step].things.contains(&who)
                && link.from.is_none_or(|from| node.forerunners[step].contains(&from))
        };
        let mut from = link.from;
        for &to in node.forerunners[link.to].iter().filter(is_between).chain([&link.to]) {
            let interval = Interval { from: from.replace(to), to };
            found.entry(interval).or_default().push((link.fact, link.value));
        }
    }
    found
}

/// The actions that could bear on a plan, each with a player who may attempt it.
fn telling_actions(view: DirectorView<'_>) -> impl Iterator<Item = (ActionId, Thing)> {
    let bears = move |player: &Player, id: ActionId| {
        let action = view.model.action(id);
        let walks = player.embodied && action.at.is_some();
        if action.effects().next().is_none() {
            walks
        } else {
            action.writes() & view.spec.survey.reads != 0
        }
    };
    let player = view.model.players.iter();
    player.flat_map(move |it| {
        it.may.iter().copied().filter(move |&id| bears(it, id)).map(|id| (id, it.thing))
    })
}

impl Node {
    /// None if the branch's plan does not reach its goals.
    fn of(view: DirectorView, cache: &mut PlanCache, branch: &Branch) -> Option<Self> {
        let forecast = Some(Forecast::of(view, cache, &branch.plan)).filter(Forecast::succeeds)?;
        let (links, branch) = (forecast.links(), branch.clone());
        Some(Self {
            forerunners: forecast.forerunners(&links),
            branch,
            forecast,
            links,
            acts: None,
        })
    }

    /// Lists all that the player could ever attempt. Sets `is_cut` if an action has more casts than are looked at.
    fn list_possibilities(&mut self, view: DirectorView, is_cut: &mut bool) {
        if view.model.players.is_empty() {
            return;
        }
        let casts = |(action, player)| {
            let casts = view.world.casts_of(view.model, action, player);
            *is_cut |= casts.total() > limits::POLICY_ACTS;
            casts.take(limits::POLICY_ACTS).map(move |cast| Act { action, cast })
        };
        let planned =
            self.links.iter().filter(|it| it.from.is_some()).map(|it| (it.fact, it.value));
        self.acts = Some(Possibilities::new(view, telling_actions(view).flat_map(casts), planned));
    }

    /// The story once a step is done, with no more than must be done before it.
    fn after(&self, step: Option<usize>) -> Option<Branch> {
        let (mut branch, forecast) = (self.branch.clone(), &self.forecast);
        let Some(step) = step else { return Some(branch) };
        let is_done = |other: &usize| {
            *other == step
                || self.forerunners[step].contains(other)
                || forecast.entries[*other].step.is_running()
        };
        let mut outcome = forecast.outset();
        for done in forecast.steps().filter(is_done) {
            let (before, reached) = (outcome.state.clone(), outcome.reached);
            forecast.take(done, &mut outcome)?;
            let links = self.links.iter().filter(|link| link.to == done);
            let needs = links.map(|it| (it.fact, it.value)).collect();
            let changes = forecast.event_cache.vars.changes(&before, &outcome.state);
            branch.plan.past.push(EventFootprint { needs, changes, restores: Vec::new() });
            branch.plan.past.retain(|_| outcome.reached == reached);
            branch.delay += 1;
        }
        let changes = forecast.changes(&outcome).into_iter();
        branch.premises.extend(changes.map(|(fact, value)| Premise::Fact(fact, value)));
        let rest = forecast.steps().filter(|it| !is_done(it));
        branch.plan.queue = rest.map(|it| forecast.entries[it].step).collect();
        branch.plan.aim_at(outcome.reached);
        Some(branch)
    }
}

/// Whether an act would undo one of these facts. The walk to an act is left to the actions that only walk.
fn undoes(view: DirectorView, act: &Act, facts: &[(Fact, Value)]) -> bool {
    let (mut writes, effects) = (Vec::new(), view.model.action(act.action).effects());
    effects.clone().for_each(|it| view.truth().writes(it, &act.cast, &mut writes));
    if effects.count() == 0 {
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
    pub(super) fn new(seed: u64, plans: &[Stake], order: Order, depth: u32) -> Self {
        let mut explorer = Self { seed, order, depth, ..Self::default() };
        for Stake { plan, .. } in plans {
            let root = Branch { premises: Vec::new(), plan: (*plan).clone(), depth: 0, delay: 0 };
            explorer.add(0, Lead::Branch(Arc::new(root)));
        }
        explorer
    }

    fn add(&mut self, rank: u64, lead: Lead) {
        self.added += 1;
        let dice = if self.order == Order::Fair { 0 } else { mix(!self.seed, self.added) };
        self.leads.insert((rank, dice, self.added), lead);
        if self.order != Order::Fair && self.leads.len() > MOST_LEADS {
            self.leads.pop_last();
        }
    }

    /// `act` is none for a lead that is not yet about one act. Otherwise `view` is of the branch.
    fn rank(&mut self, view: DirectorView, branch: &Branch, act: Option<&Act>) -> u64 {
        let depth = u64::from(branch.depth) << 40;
        match (self.order, act) {
            (Order::Soonest, _) => branch.delay,
            (_, None) => depth,
            (Order::Likeliest, Some(act)) => {
                let (who, target) = (act.performer(), view.model.target_of(act));
                let metres = view.truth().sense(Sense::Distance, who, target.unwrap_or(who));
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
        self.leads.is_empty() && self.listing.is_none()
    }

    /// Takes one step, which may give a row. A row whose search must wait is kept for the next.
    pub(super) fn step(
        &mut self,
        story: &mut Sandbox,
        cache: &mut PlanCache,
        meter: &mut Meter,
    ) -> Result<Option<Row>, Paused> {
        self.inquiry.pay(story.view(), cache, meter)?;
        if let Some(listing) = self.listing.take() {
            self.list(story, meter, listing);
            return Ok(None);
        }
        let Some((key, lead)) = self.leads.pop_first() else { return Ok(None) };
        match lead {
            Lead::Branch(branch) => self.branch(&branch.enter(story), cache, meter, &branch),
            Lead::Interval(node, interval, facts) => {
                self.charge(meter, 2 * forecast_work(story.view(), &node.branch.plan));
                let Some(branch) = node.after(interval.from).map(Arc::new) else { return Ok(None) };
                let (mut acts, mut actions) = (Vec::new(), Vec::new());
                match &node.acts {
                    Some(possible) => acts.extend(possible.acts(branch.enter(story).view())),
                    None => actions.extend(telling_actions(story.view())),
                }
                acts.reverse();
                self.listing = Some(Listing { branch, interval, facts, acts, actions });
            }
            Lead::Row(case) if self.ignored.contains(&case.act.action) => {}
            Lead::Row(case) => {
                self.work += 6 * forecast_work(story.view(), &case.branch.plan);
                let row = self.weigh(&mut case.branch.enter(story), cache, meter, &case);
                let row = row.inspect_err(|_| _ = self.leads.insert(key, Lead::Row(case)))?;
                self.inquiry = Inquiry::default();
                return Ok(row);
            }
        }
        Ok(None)
    }

    fn charge(&mut self, meter: &mut Meter, work: u64) {
        self.work += work;
        meter.spend(work);
    }

    /// Adds a lead for each interval of a branch's plan. `story` is as it is at the branch.
    fn branch(
        &mut self,
        story: &Sandbox,
        cache: &mut PlanCache,
        meter: &mut Meter,
        branch: &Branch,
    ) {
        let view = story.view();
        self.charge(meter, 10 * forecast_work(view, &branch.plan));
        let Some(mut node) = Node::of(view, cache, branch) else { return };
        if self.order == Order::Fair {
            node.list_possibilities(view, &mut self.is_cut);
            self.work += 300 * node.acts.as_ref().map_or(0, Possibilities::len) as u64;
        }
        let node = Arc::new(node);
        for (interval, facts) in intervals(view, &node) {
            let from = interval.from.filter(|_| self.order == Order::Soonest);
            let ahead = from.map_or(0, |it| node.forerunners[it].len() + 1);
            let rank = self.rank(view, &node.branch, None) + ahead as u64;
            self.add(rank, Lead::Interval(node.clone(), interval, facts));
        }
    }

    /// Lists one action's acts, or adds a row for each of the next few that would undo a link.
    fn list(&mut self, story: &mut Sandbox, meter: &mut Meter, mut listing: Listing) {
        let Listing { branch, interval, facts, acts, actions } = &mut listing;
        let story = branch.enter(story);
        let then = story.view();
        if acts.is_empty() {
            let Some((action, player)) = actions.pop() else { return };
            let casts = nearby::open_casts(then, (action, player), |_, _| true, meter);
            acts.extend(casts.take(limits::POLICY_ACTS).map(|cast| Act { action, cast }));
        }
        let next = acts.split_off(acts.len().saturating_sub(ACTS_IN_A_STEP));
        self.charge(meter, ACT_WORK * (10 + next.len() as u64));
        for act in next.into_iter().rev().filter(|act| undoes(then, act, facts)) {
            let rank = self.rank(then, branch, Some(&act));
            self.add(rank, Lead::Row(Case { branch: branch.clone(), interval: *interval, act }));
        }
        self.listing = Some(listing);
    }

    /// `story` is as it is at the branch.
    fn weigh(
        &mut self,
        story: &mut Sandbox,
        cache: &mut PlanCache,
        meter: &mut Meter,
        case: &Case,
    ) -> Result<Option<Row>, Paused> {
        let Case { ref branch, act, .. } = *case;
        meter.spend(2 * super::analysis::TRIAL);
        let Trial { works: is_possible, changes } = story.trial(&act, false);
        let is_fair = self.order == Order::Fair;
        if !is_possible && !is_fair {
            return Ok(None);
        }
        let mut analysis = ExceptionAnalysis::new(cache, &mut self.inquiry, meter);
        (analysis.is_curious, analysis.is_forced) = (true, !is_possible);
        analysis.company = Some(Company { is_free: &|_, _| true, headed_off: &[] });
        let exception = analysis.weigh(story, &[Stake::whole(&branch.plan)], &act)?;
        let view = story.view();
        let child = |plan: &DirectorPlan, depth: u32| {
            let premises = [&branch.premises[..], &[Premise::Act(act)]].concat();
            Arc::new(Branch { premises, plan: plan.clone(), depth, delay: branch.delay + 1 })
        };
        let Some(exception) = exception else {
            // What eats into a link without breaking it, as spending a coin does, may break it in the end.
            let is_number = |fact: Fact| view.model.schema.field(fact.field).ty == Type::Number;
            let spends = |write: Write| write.setting().is_none_or(|(fact, _)| is_number(fact));
            let is_spending = view.truth().written(&act).into_iter().any(spends);
            let may_repeat = is_fair && self.depth > 1 && branch.acts().count() + 1 < MOST_REPEATS;
            if may_repeat && is_possible && is_spending && !changes.is_empty() {
                let rank = self.rank(view, branch, Some(&act));
                self.add(
                    rank,
                    Lead::Row(Case { branch: child(&branch.plan, branch.depth), ..*case }),
                );
            }
            return Ok(None);
        };
        let goes_deeper = is_possible && branch.depth + 1 < self.depth;
        if let Some(plan) = exception.accommodation().first().filter(|_| goes_deeper) {
            let child = child(plan, branch.depth + 1);
            let rank = self.rank(view, &child, None);
            self.add(rank, Lead::Branch(child));
        }
        Ok(Some(Row { case: case.clone(), is_possible, exception }))
    }
}
