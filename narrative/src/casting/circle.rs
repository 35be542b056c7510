//! The few who are looked at first when a plan is for particular people: they, what they have to do with, and some strangers.
//!
//! Finding them takes no more than a pass over the relations and over each property that points at a thing.

use super::{Brief, Candidates, favour, linked, links, own_conditions, salience, widening, within};
use crate::DirectorView;
use alloc::vec::Vec;
use core::cmp::Reverse;
use greenroom_world::{Bindings, Fact, Family, FieldId, Thing, Type};
use ordered_float::OrderedFloat;

/// How many strangers each role has at first, and how many are taken for each tie to one of the people.
const STRANGERS: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Circle {
    /// The people, all that they are linked to, and whatever is named, sorted.
    inner: Vec<Thing>,
    /// Those who are tied to one of the people, each by a field.
    partners: Vec<(FieldId, Thing)>,
    /// Who and what is in a place with one of the people, the most favoured first. With no people, it is the most salient, and then those beside whatever is named.
    near: Vec<Thing>,
    /// Where in a kind the search for strangers begins.
    luck: u64,
    /// How many strangers each role has.
    strangers: usize,
}

impl Circle {
    /// `people` are those whom the plan is for, sorted.
    pub(super) fn of(brief: Brief, people: &[Thing], work: &mut u64) -> Self {
        let Brief { view, bearing, .. } = brief;
        let (world, is_named) =
            (view.world, |it: &&Thing| view.world.def(**it).family == Family::Prop);
        let named = brief.kept.iter().filter(is_named);
        let mut inner = linked(view, bearing, people.iter().chain(named).copied().collect());
        inner.extend(brief.kept);
        inner.sort_unstable();
        inner.dedup();
        let hosts = if people.is_empty() { brief.kept } else { people };
        let strangers = STRANGERS * widening(brief.level) * if people.is_empty() { 2 } else { 1 };
        let mut places =
            Vec::from_iter(hosts.iter().map(|&it| world.place_of(it)).filter(|it| it.is_some()));
        places.sort_unstable();
        places.dedup();
        let near = places.into_iter().flat_map(|place| world.contents(place));
        let mut near = Vec::from_iter(near.map(|it| (favour(view, it), it)));
        near.sort_unstable();
        *work += 20 * inner.len() as u64 + 3 * near.len() as u64;
        let (partners, luck) =
            (partners(brief, people, work), world.mix_names(world.seed, people.iter().copied()));
        let leads = if people.is_empty() { salient(view, work) } else { Vec::new() };
        let near = leads.into_iter().chain(near.into_iter().map(|it| it.1)).collect();
        Self { inner, partners, near, luck, strangers }
    }

    /// The inner circle, and all who are tied to one of the people.
    pub(super) fn everyone(&self) -> Vec<Thing> {
        self.inner.iter().copied().chain(self.partners.iter().map(|it| it.1)).collect()
    }

    /// Who is considered for the next role of the event at `index`. `earlier` are the roles before it.
    pub(super) fn role(
        &self,
        Brief { view, request, bearing, .. }: Brief,
        index: usize,
        earlier: &[Candidates],
        work: &mut u64,
    ) -> Candidates {
        let (event, slot) = (&view.spec.events[index], earlier.len());
        let kind = view.model.action(event.action).roles[slot].kind;
        let (members, reads) =
            (view.world.roster().members(kind), view.spec.survey.outlines[index].reads);
        let strangers = self.strangers;

        if members.len() <= 2 * strangers {
            return Candidates { things: members.to_vec(), is_cut: false };
        }
        let is_free = |it: &Thing| view.is_member(*it, kind) && !request.bars(*it);
        let partners = self.partners.iter().filter(|(field, _)| reads & field.bit() != 0);
        let known = self.inner.iter().copied().chain(partners.map(|it| it.1));
        // Those in the earlier roles bring what they carry, and where they are.
        let is_for_a_character = view.model.schema.kind(kind).family == Family::Character;
        let bringers = earlier.iter().filter(|_| !is_for_a_character).flat_map(|it| &it.things);
        let bringers = bringers.filter(|&&it| view.world.is_character(it)).inspect(|_| *work += 25);
        let brought = bringers.flat_map(|&it| links(view, bearing, it));
        let mut things = Vec::from_iter(known.chain(brought).filter(is_free));
        let (own, anchor) = (own_conditions(view, event, slot), within(event, slot, earlier));
        let (filter, mut truth) = (event.filters.iter().find(|it| it.slot == slot), view.truth());
        let (before, after) = members.split_at((self.luck % members.len() as u64) as usize);
        let others = self.near.iter().copied().filter(|&it| view.is_member(it, kind));
        let (wanted, mut cast) = (things.len() + strangers, Bindings::default());
        *work += 30 + 2 * (self.inner.len() + self.near.len().min(20)) as u64;
        // If too few meet the role's own conditions as yet, the first few who come nearest to that make up the number.
        let mut understudies = Vec::new();
        for who in others.chain(after.iter().chain(before).copied()) {
            cast.0[slot] = who;
            *work += 4;
            if !(view.world.in_play(who)
                && filter.is_none_or(|it| it.is_primed(&mut truth, &cast))
                && anchor.as_ref().is_none_or(|it| it.nearest(&mut truth, who).is_some()))
                || request.bars(who)
                || things.contains(&who)
            {
                continue;
            }
            let mut unmet = own.iter().filter(|&&(expr, at)| !truth.holds_at(expr, at, &cast));
            if unmet.next().is_none() {
                things.push(who);
            } else if understudies.len() < 3 * strangers {
                understudies.push((unmet.count(), who));
            }
            if things.len() == wanted {
                break;
            }
        }
        understudies.sort_by_key(|(unmet, _)| *unmet);
        things.extend(understudies.into_iter().map(|(_, who)| who).take(wanted - things.len()));
        things.sort_unstable();
        things.dedup();
        Candidates { is_cut: things.len() < members.len(), things }
    }
}

/// Those who have been in the story, the most first.
fn salient(view: DirectorView, work: &mut u64) -> Vec<Thing> {
    let all = view.world.roster().things().skip(1).filter(|_| view.spec.salience.is_some());
    let ranks =
        all.inspect(|_| *work += 1).map(|it| (Reverse(OrderedFloat(salience(view, it))), it));
    let mut ranks = Vec::from_iter(ranks.filter(|(Reverse(fame), _)| fame.0 > 0.0));
    ranks.sort_unstable();
    ranks.into_iter().map(|(_, thing)| thing).collect()
}

/// For each of the people and each field, a few whom a relation joins to them, or whose property they are.
pub(super) fn partners(brief: Brief, people: &[Thing], work: &mut u64) -> Vec<(FieldId, Thing)> {
    let DirectorView { model, spec, world } = brief.view;
    let (is_one, mut found) = (|it: &Thing| people.binary_search(it).is_ok(), Vec::new());
    let mut note = |field: FieldId, own: Thing, other: Thing| {
        found.extend(is_one(&own).then(|| (field, own, favour(brief.view, other), other)));
    };
    let fields = spec.survey.fields.iter().copied().filter(|&it| brief.bearing.has(it));
    let (relations, properties): (Vec<_>, Vec<_>) =
        fields.partition(|&it| model.schema.field(it).is_relation());
    if !relations.is_empty() {
        *work += world.relations().size_hint().0 as u64 / 2;
        for fact in world.relations().filter(|fact| relations.contains(&fact.field)) {
            for other in fact.to.things() {
                note(fact.field, fact.of, other);
                note(fact.field, other, fact.of);
            }
        }
    }
    for id in properties.into_iter().filter(|it| ![FieldId::PLACE, FieldId::HOLDER].contains(it)) {
        let field = model.schema.field(id);
        let Type::Thing(kind) = field.ty else { continue };
        if people.iter().any(|&it| brief.view.is_member(it, kind)) {
            let owners = world.roster().members(field.owner);
            *work += owners.len() as u64;
            owners
                .iter()
                .for_each(|&it| note(id, brief.view.read(Fact::property(id, it)).thing(), it));
        }
    }
    found.sort_unstable();
    *work += 4 * found.len() as u64;
    let each = found.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
    let most = STRANGERS.saturating_mul(widening(brief.level));
    each.flat_map(|all| all.iter().take(most).map(|it| (it.0, it.3))).collect()
}
