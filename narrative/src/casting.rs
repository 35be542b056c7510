//! Who is considered for each role.
//!
//! A crowd has far too many ways of filling an event, and most of them are alike. So a few stand for the rest, and more are
//! called only if those will not do. The `census` finds those who are exactly alike, and of those who are left a `sample` takes
//! a few of each sort. A plan for particular people begins with their `circle`. The `shortlist` puts these together.

mod census;
mod circle;
mod pool;
mod sample;
mod shortlist;

pub(crate) use census::{Brief, Class};
pub(crate) use pool::Pool;
pub(crate) use shortlist::{Breadth, Call, Candidates, Shortlist};

use crate::{
    DirectorView, EventSpec, Radius, RoleFilter, Salience,
    grounding::{odds, price, risk},
    spec::{Bearing, Objective},
};
use alloc::{vec, vec::Vec};
use greenroom_world::{
    Act, Bindings, Eval, Expr, Fact, Family, FieldId, HashSet, Op, OpId, Operand, Sense, Thing,
    Type, mix,
};

/// A kind with more members than this is a crowd.
const CROWD: usize = 32;
/// How many of each sort are sampled at first. No class of so few is cut down.
const BREADTH: usize = 6;
/// A place with more ways than this is not linked to their doors.
const MOST_WAYS: usize = 4;
/// How far links are followed, as from someone to their cell, its door, its key and whoever holds that.
const HOPS: usize = 4;

/// How many times as many are called, once more have been called so often.
fn widening(level: u32) -> usize {
    4usize.saturating_pow(level)
}

fn is_near(truth: &mut Eval, metres: f64, a: Thing, b: Thing) -> bool {
    truth.sense(Sense::Distance, a, b).number() <= metres
}

impl RoleFilter {
    fn is_primed(&self, truth: &mut Eval, cast: &Bindings) -> bool {
        self.primed.as_ref().is_none_or(|it| truth.holds(it, cast))
    }
}

impl EventSpec {
    /// The filters of the roles that a cast has filled, each with who fills it.
    fn filters_of(&self, cast: Bindings) -> impl Iterator<Item = (&RoleFilter, Thing)> {
        self.filters.iter().map(move |it| (it, cast.0[it.slot])).filter(|(_, who)| who.is_some())
    }

    /// Whether all who are in a cast are primed, and near enough.
    pub(crate) fn admits(&self, truth: &mut Eval, cast: &Bindings) -> bool {
        self.filters_of(*cast).all(|(it, who)| {
            it.is_primed(truth, cast)
                && it
                    .within
                    .is_none_or(|Radius { metres, of }| is_near(truth, metres, who, of.of(cast)))
        })
    }
}

/// How much of the story someone has been in. It is 0 where that is not kept.
pub(crate) fn salience(view: DirectorView, thing: Thing) -> f64 {
    view.spec.salience.map_or(0.0, |it| view.read(Fact::property(it.field, thing)).number())
}

/// A thing's place in a tie for a role. It is the same in every event, so that one plan goes on choosing the same nobody.
fn favour(view: DirectorView, thing: Thing) -> u64 {
    mix(view.world.seed, view.world.def(thing).hash)
}

/// What it costs to bring these into the story, which is the less the more of it they have been in.
pub(crate) fn obscurity(view: DirectorView, act: &Act) -> f64 {
    let Some(Salience { weight, .. }) = view.spec.salience else { return 0.0 };
    let each = |thing: Thing| {
        let luck = (favour(view, thing) >> 48) as f64 / 65_536.0;
        weight * (0.5 + luck / 2.0) / (1.0 + 4.0 * salience(view, thing).max(0.0))
    };
    act.cast.things().filter(|&thing| view.world.is_character(thing)).map(each).sum()
}

/// Why a cast will not do for an event, as the story stands.
#[derive(Clone, Copy)]
pub enum Unfit<'a> {
    /// This conjunct of its `when`, its trigger or a `primed` is false.
    Unmet(&'a Expr, OpId),
    /// The first is further than so many metres from the second.
    TooFar(Thing, Thing, f64),
}

/// What a plan counts for an event with one cast.
#[derive(Clone, Copy, Debug)]
pub struct Fitness {
    /// What the writer says that it costs.
    pub price: f64,
    /// What is added for the cast's having been in little of the story.
    pub obscurity: f64,
    /// The chance that it comes out as planned.
    pub chance: f64,
    /// What is added for the tries in which it does not.
    pub risk: f64,
}

/// Judges a cast for an event, and if it will do, says what it costs.
pub fn fitness<'a>(view: DirectorView<'a>, act: &Act) -> Result<Fitness, Unfit<'a>> {
    let (mut truth, event) = (view.truth(), view.spec.event_spec(act.action));
    let filters = || event.iter().flat_map(|it| it.filters_of(act.cast));
    for expr in filters().flat_map(|(it, _)| &it.primed).chain(view.conditions(act.action)) {
        truth.objection(expr, &act.cast).map_or(Ok(()), |op| Err(Unfit::Unmet(expr, op)))?;
    }
    for (who, Radius { metres, of }) in filters().filter_map(|(it, who)| Some((who, it.within?))) {
        if !is_near(&mut truth, metres, who, of.of(&act.cast)) {
            return Err(Unfit::TooFar(who, of.of(&act.cast), metres));
        }
    }
    let pooled = view.spec.pool.goals.iter().flat_map(|it| &it.goal.when).map(Expr::reads);
    let fields = pooled.fold(Bearing::of(view.spec, Objective::List).fields, |all, it| all | it);
    let (price, chance) = (price(view, act), odds(view, act, fields, &mut 0));
    Ok(Fitness { price, obscurity: obscurity(view, act), chance, risk: risk(price, chance) })
}

/// The conjuncts of an event's conditions that are on one role alone, but for those that go through a crowd.
fn own_conditions<'a>(
    view: DirectorView<'a>,
    event: &EventSpec,
    slot: usize,
) -> Vec<(&'a Expr, OpId)> {
    fn is_dear(view: DirectorView, expr: &Expr, at: OpId) -> bool {
        let op = expr.ops[at as usize];
        matches!(op, Op::Over { kind, .. } if view.world.roster().members(kind).len() > CROWD)
            || op.operands().any(|it| is_dear(view, expr, it))
    }
    let conjuncts = view.conditions(event.action);
    let conjuncts = conjuncts.flat_map(|it| it.conjuncts().into_iter().map(move |at| (it, at)));
    conjuncts
        .filter(|&(expr, at)| expr.roles_at(at) == 1 << slot && !is_dear(view, expr, at))
        .collect()
}

/// Some things, of which a role must be cast near one.
struct Anchors {
    metres: f64,
    things: Vec<Thing>,
}

impl Anchors {
    /// The index of the first that someone is near enough to.
    fn nearest(&self, truth: &mut Eval, who: Thing) -> Option<usize> {
        self.things.iter().position(|&it| it != who && is_near(truth, self.metres, who, it))
    }
}

/// What a role must be cast near, if anything. `earlier` are the roles before it.
fn within(event: &EventSpec, slot: usize, earlier: &[Candidates]) -> Option<Anchors> {
    let Radius { metres, of } = event.filters.iter().find(|it| it.slot == slot)?.within?;
    let things = match of {
        Operand::Named(thing) => vec![thing],
        Operand::Role(role) => earlier[usize::from(role)].things.clone(),
    };
    Some(Anchors { metres, things })
}

/// All that [`links`] lead to from some things, in no order. They are not followed on from a character who is come to.
fn linked(view: DirectorView, bearing: &Bearing, mut wave: Vec<Thing>) -> Vec<Thing> {
    let mut found = HashSet::default();
    for _ in 0..HOPS {
        let next = wave.iter().flat_map(|&it| links(view, bearing, it));
        wave = next.filter(|&it| found.insert(it)).collect();
        wave.retain(|&it| !view.world.is_character(it));
    }
    found.into_iter().collect()
}

/// What a plan that has a thing in it is likely to need too: what its properties point at, a few things that it carries, or its doors.
fn links(view: DirectorView, bearing: &Bearing, thing: Thing) -> Vec<Thing> {
    let (DirectorView { model, spec, world }, def) = (view, view.world.def(thing));
    let points = |&&id: &&FieldId| {
        matches!(model.schema.field(id).ty, Type::Thing(_))
            && bearing.has(id)
            && model.schema.has_property(def.kind, id)
    };
    let values =
        spec.survey.fields.iter().filter(points).map(|&id| view.read(Fact::property(id, thing)));
    let mut found = Vec::from_iter(values.map(|it| it.thing()));
    if def.family == Family::Character {
        let mut held = Vec::from_iter(world.contents(thing));
        held.sort_unstable();
        found.extend(held.into_iter().take(BREADTH));
    } else if def.family == Family::Place
        && world.layout(model).place(thing).ways.len() <= MOST_WAYS
    {
        found.extend(world.layout(model).exits(thing).map(|way| way.door));
    }
    found.retain(|it| it.is_some());
    found
}
