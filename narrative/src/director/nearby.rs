//! Who is near enough to stop the player, and what the player is in a position to do.

use super::{IsFree, inquiry::Meter};
use crate::{DirectorView, Interception, grounding::cost_luck};
use alloc::{collections::BTreeSet, vec::Vec};
use greenroom_world::{
    Act, ActionId, Bindings, Expr, FieldId, Fillings, OpId, Reads, Sense, Thing, Tick, limits,
};
use ordered_float::OrderedFloat;

/// Whoever heads the player off comes from one of so many places, the nearest to them by the ways.
const NEAR_PLACES: usize = 16;
/// The work of passing over a thing, and of evaluating something of one.
const GLANCE: u64 = 1;
pub(super) const LOOK: u64 = 8;

/// Who could be asked to step in.
#[derive(Clone, Copy)]
pub(super) struct Company<'a> {
    pub(super) is_free: IsFree<'a>,
    /// The actions that the player has lately been headed off from, and until when that counts.
    pub(super) headed_off: &'a [(ActionId, Tick)],
}

/// What someone could do to keep the player from an act.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub(super) act: Act,
    /// The roles of the player's act, and then whoever does this.
    cast: Bindings,
    metres: f64,
}

/// An offer from someone in the player's room.
#[derive(Clone, Copy)]
pub(super) struct Bystander {
    pub(super) act: Act,
    /// What counts against it. With none, it is a last resort.
    pub(super) cost: Option<f64>,
    /// How long it is before anyone is sent for that action again.
    pub(super) rest: Tick,
}

/// `from`, and the places nearest to it.
pub(super) fn places_near(view: DirectorView, from: Thing, meter: &mut Meter) -> Vec<Thing> {
    let layout = view.world.layout(view.model);
    let mut open = BTreeSet::from_iter(from.is_some().then_some((OrderedFloat(0.0), from)));
    let mut found = Vec::new();
    while let Some((metres, place)) = open.pop_first().filter(|_| found.len() < NEAR_PLACES) {
        if !found.contains(&place) {
            found.push(place);
            let exits = layout.exits(place).inspect(|_| meter.spend(LOOK));
            open.extend(exits.map(|way| (metres + way.length, way.beyond(place))));
        }
    }
    found
}

/// What each in these places who is free and fits a rule would do about a threat, the nearest to the player first.
pub(super) fn offers(
    view: DirectorView,
    (rule, threat): (&Interception, &Act),
    places: &[Thing],
    is_free: IsFree,
    meter: &mut Meter,
) -> Vec<Offer> {
    let (world, slot, mut truth) = (view.world, rule.scope.len() - 1, view.truth());
    let mut found = Vec::new();
    for who in places.iter().flat_map(|&place| world.contents(place)) {
        meter.spend(GLANCE);
        if !view.model.schema.is_a(world.def(who).kind, rule.scope[slot].kind) {
            continue;
        }
        meter.spend(3 * LOOK);
        let mut cast = threat.cast;
        cast.0[slot] = who;
        if !threat.cast.0.contains(&who)
            && is_free(world, who)
            && rule.when.as_ref().is_none_or(|it| truth.holds(it, &cast))
            && let Some(act) = truth.act(&rule.act, &cast)
        {
            let metres = truth.sense(Sense::Distance, who, threat.performer()).number();
            found.push(Offer { act, cast, metres });
        }
    }
    let hash = |it: &Offer| world.def(it.act.performer()).hash;
    found
        .sort_unstable_by(|a, b| a.metres.total_cmp(&b.metres).then_with(|| hash(a).cmp(&hash(b))));
    found
}

/// Those who could stop an attempt where it is made, by rule and then the nearest first.
/// Of each rule's, it gives one more than may be tried.
pub(super) fn bystanders(
    view: DirectorView,
    attempt: &Act,
    company: Company,
    meter: &mut Meter,
) -> Vec<Bystander> {
    let (here, mut found) = (view.world.place_of(attempt.performer()), Vec::new());
    let is_lately =
        |&(action, until): &(_, Tick)| action == attempt.action && until > view.world.now;
    for rule in view.spec.mediation.interceptions_of(attempt.action) {
        if here.is_none()
            || (rule.rests_bystanders && company.headed_off.iter().any(is_lately))
            || super::sandbox::destination(view, attempt) != Some(here)
        {
            continue;
        }
        let offers = offers(view, (rule, attempt), &[here], company.is_free, meter);
        let near = offers.into_iter().take_while(|it| it.metres <= rule.metres);
        found.extend(near.take(limits::INTERCEPTORS + 1).map(|Offer { act, cast, .. }| {
            let mut truth = view.truth();
            truth.luck = cost_luck(view, act.action);
            let cost = rule.cost.as_ref().map(|cost| truth.value(cost, &cast).number());
            Bystander { act, cost, rest: if rule.rests_bystanders { rule.retry } else { 0 } }
        }));
    }
    found
}

/// Whether a part of a condition is quick to judge, and is the same after a walk as before it.
fn is_steady(expr: &Expr, at: OpId) -> bool {
    let (op, is_steady) = (expr.ops[at as usize], |operand| is_steady(expr, operand));
    let described = op.describe();
    Reads::FIELD.contains(described.reads)
        && described.field != Some(FieldId::PLACE)
        && op.operands().all(is_steady)
}

/// The ways in which `who` could fill an action's other roles, less those that its `when` refuses for what is in
/// one role. That takes a pass over each role's kind, however many ways there are. `keeps` may refuse more.
pub(super) fn open_casts(
    view: DirectorView,
    (action, who): (ActionId, Thing),
    mut keeps: impl FnMut(usize, Thing) -> bool,
    meter: &mut Meter,
) -> Fillings<Vec<Thing>> {
    let (action, world, mut truth) = (view.model.action(action), view.world, view.truth());
    let parts =
        action.when.iter().flat_map(|it| it.conjuncts().into_iter().map(move |at| (it, at)));
    let parts = Vec::from_iter(parts.filter(|&(it, at)| !it.ranges(at) && is_steady(it, at)));
    let fit_for = |slot: usize| {
        let own =
            Vec::from_iter(parts.iter().filter(|(it, at)| it.roles_at(*at) & !1 == 1 << slot));
        let (members, mut cast) =
            (world.roster().members(action.roles[slot].kind), Bindings::of(who));
        meter.spend(members.len() as u64 * LOOK * (1 + own.len() as u64) / 2);
        let fits = |&thing: &Thing| {
            cast.0[slot] = thing;
            world.in_play(thing)
                && own.iter().all(|(it, at)| truth.holds_at(it, *at, &cast))
                && keeps(slot, thing)
        };
        (slot, Vec::from_iter(members.iter().copied().filter(fits)))
    };
    Fillings::new(Bindings::of(who), (1..action.roles.len()).map(fit_for))
}
