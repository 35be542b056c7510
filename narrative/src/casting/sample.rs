//! A few of each sort from a crowd whose members are not quite alike.

use super::{
    BREADTH, Brief, CROWD, Candidates, favour, own_conditions, salience, widening, within,
};
use crate::DirectorView;
use alloc::vec::Vec;
use core::cmp::Reverse;
use greenroom_world::{Bindings, Fact, FieldId, Map, Nature, Thing, Type, mix};
use ordered_float::OrderedFloat;

/// A role has at most so many sorts' worth.
const SORTS: usize = 4;

/// By thing, what tells it apart besides its own properties: a hash of its ties to those who are named or rare, and a summary of the rest.
#[derive(Clone, Default)]
pub(super) struct Ties(Map<Thing, [u64; 2]>);

impl Ties {
    pub(super) fn of(Brief { view, kept, .. }: Brief, work: &mut u64) -> Self {
        let (DirectorView { model, spec, world }, mut ties) = (view, Self::default());
        let mut tie = |thing: Thing, label: u64, other: Thing| {
            let ([rare, common], def) = (ties.0.entry(thing).or_default(), world.def(other));
            *work += 4;
            if world.roster().members(def.kind).len() <= CROWD || kept.binary_search(&other).is_ok()
            {
                *rare = rare.wrapping_add(mix(label, def.hash));
            } else {
                *common |= 1 << (mix(label, def.kind.0.into()) % 64);
            }
        };
        for &id in spec.survey.fields.iter().filter(|&&it| it != FieldId::PLACE) {
            let field = model.schema.field(id);
            let points = matches!(field.ty, Type::Thing(_)) && !field.is_relation();
            for &owner in world.roster().members(field.owner).iter().filter(|_| points) {
                tie(view.read(Fact::property(id, owner)).thing(), id.0.into(), owner);
            }
        }
        for fact in world.relations().filter(|fact| spec.survey.fields.contains(&fact.field)) {
            for other in fact.to.things() {
                tie(fact.of, fact.field.0.into(), other);
                tie(other, !u64::from(fact.field.0), fact.of);
            }
        }
        ties
    }

    /// A number that is the same for those who differ only in numbers, in where they are, and in which of a crowd they are tied to.
    fn sort_of(&self, view: DirectorView, plain: &[FieldId], who: Thing) -> u64 {
        let (schema, kind) = (&view.model.schema, view.world.def(who).kind);
        let value = |&id: &FieldId| {
            let value = view.read(Fact::property(id, who));
            let is_common = matches!(schema.field(id).ty, Type::Thing(_))
                && value.flag()
                && view.world.roster().members(view.world.def(value.thing()).kind).len() > CROWD
                && view.spec.survey.named.binary_search(&value.thing()).is_err();
            if is_common { u64::MAX } else { value.bits() }
        };
        let own = plain.iter().filter(|&&id| schema.is_a(kind, schema.field(id).owner));
        own.map(value).chain(self.0.get(&who).copied().unwrap_or_default()).fold(kind.0.into(), mix)
    }
}

/// Those of `members` who may have the next role of the event at `index`, and the few of them that are chosen.
/// `earlier` are the roles before it. `ties` are wanted only if there is a crowd.
pub(super) fn sample(
    Brief { view, request, level, .. }: Brief,
    ties: &Ties,
    (index, earlier): (usize, &[Candidates]),
    members: &[Thing],
    work: &mut u64,
) -> [Vec<Thing>; 2] {
    let (event, slot, schema) = (&view.spec.events[index], earlier.len(), &view.model.schema);
    let (own, anchor) = (own_conditions(view, event, slot), within(event, slot, earlier));
    let filter = event.filters.iter().find(|it| it.slot == slot);
    let is_plain = |&id: &FieldId| {
        let field = schema.field(id);
        id != FieldId::PLACE && field.ty != Type::Number && matches!(field.nature, Nature::Property)
    };
    let plain = Vec::from_iter(view.spec.survey.fields.iter().copied().filter(is_plain));
    let (mut cast, mut found, mut truth) = (Bindings::default(), Vec::new(), view.truth());
    for &who in members.iter().filter(|&&who| view.world.in_play(who) && !request.bars(who)) {
        cast.0[slot] = who;
        let nearest = anchor.as_ref().map_or(Some(0), |it| it.nearest(&mut truth, who));
        *work += 2 + anchor.as_ref().map_or(0, |it| 3 * nearest.unwrap_or(it.things.len()) as u64);
        let is_primed = |_: &usize| filter.is_none_or(|it| it.is_primed(&mut truth, &cast));
        if let Some(nearest) = nearest.filter(is_primed) {
            // Its conditions on this role alone stand in for the numbers that they read.
            let signs = own.iter().map(|&(expr, at)| truth.holds_at(expr, at, &cast).into());
            let sort = signs.chain([nearest as u64]).fold(ties.sort_of(view, &plain, who), mix);
            *work += (12 + plain.len() + 2 * own.len()) as u64;
            found.push((who, sort));
        }
    }
    let all = Vec::from_iter(found.iter().map(|(who, _)| *who));
    let breadth = BREADTH.saturating_mul(widening(level));
    let few = if all.len() > CROWD { few_of(view, &found, breadth) } else { all.clone() };
    [all, few]
}

/// The first of each sort, then the second, and so on. Within one, the salient come first,
/// and then someone from each place in turn.
fn few_of(view: DirectorView, found: &[(Thing, u64)], breadth: usize) -> Vec<Thing> {
    let rank = |&(who, sort): &(Thing, u64)| {
        (Reverse(OrderedFloat(salience(view, who))), 0, favour(view, who), who, sort)
    };
    let mut ranks: Vec<_> = found.iter().map(rank).collect();
    let mut counts = Map::<(u64, Thing), usize>::default();
    let mut count = |sort: u64, place: Thing| {
        let count = counts.entry((sort, place)).or_default();
        core::mem::replace(count, *count + 1)
    };
    ranks.sort_unstable();
    ranks.retain_mut(|(_, nth, _, who, sort)| {
        *nth = count(*sort, view.world.place_of(*who));
        *nth < breadth
    });
    ranks.sort_unstable();
    let mut turns: Vec<(usize, Thing)> =
        ranks.iter().map(|&(.., who, sort)| (count(!sort, Thing::NONE), who)).collect();
    turns.retain(|(nth, _)| *nth < breadth);
    turns.sort_by_key(|(nth, _)| *nth);
    turns.truncate(breadth.saturating_mul(SORTS));
    let mut few = Vec::from_iter(turns.into_iter().map(|(_, who)| who));
    few.sort_unstable();
    few
}
