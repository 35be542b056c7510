//! Who is considered for each role.
//!
//! A crowd has far too many ways of filling an event, and most of them are alike. So a few stand for
//! each set of members that events cannot tell apart, and more are called only if those will not do.

use crate::{DirectorView, EventSpec, Radius, RoleFilter, Salience, grounding::Request};
use alloc::{sync::Arc, vec::Vec};
use core::cmp::Reverse;
use greenroom_world::{
    Act, Bindings, Eval, Expr, Fact, Family, FieldId, Map, Nature, OpId, Operand, Sense, Thing,
    Type, mix,
};
use ordered_float::OrderedFloat;

/// A kind with more members than this is a crowd.
const CROWD: usize = 32;
/// How many stand for each set of like members, at first.
pub(crate) const BREADTH: usize = 6;
/// A role has at most so many sets' worth.
const SETS: usize = 4;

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

/// Judges a cast for an event. If it will do, gives the event's own cost, and what the cast's obscurity adds.
pub fn fitness<'a>(view: DirectorView<'a>, act: &Act) -> Result<[f64; 2], Unfit<'a>> {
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
    Ok([crate::grounding::price(view, act), obscurity(view, act)])
}

/// The things that some fact is set to, such as whoever holds a prop. None where there is no crowd.
fn pointed_at(view: DirectorView) -> Option<Vec<Thing>> {
    let DirectorView { model, spec, world } = view;
    let (mut found, mut has_crowd) = (Vec::new(), false);
    let fields = spec.survey.fields.iter().filter(|&&field| field != FieldId::PLACE);
    for (&id, field) in fields.map(|id| (id, model.schema.field(*id))) {
        if let Type::Thing(kind) = field.ty
            && world.roster().members(kind).len() > CROWD
        {
            has_crowd = true;
            let owners = world.roster().members(field.owner).iter();
            found.extend(owners.map(|&it| world.truth(model, Fact::property(id, it)).thing()));
        }
    }
    has_crowd.then_some(found)
}

/// The members of crowds that a fact can be planned to be set to: those that it is or is named to be, and `cast`.
#[derive(Clone, Default)]
pub(crate) struct Pool(Option<Arc<[Thing]>>);

impl Pool {
    pub(crate) fn of(view: DirectorView, cast: impl Iterator<Item = Thing>) -> Self {
        Self(pointed_at(view).map(|mut things| {
            things.extend(cast.chain(view.spec.survey.named.iter().copied()));
            things.sort_unstable();
            things.dedup();
            things.into()
        }))
    }

    pub(crate) fn among<'a>(&'a self, members: &'a [Thing]) -> impl Iterator<Item = Thing> + 'a {
        let pool = self.0.as_ref().filter(|_| members.len() > CROWD);
        let is_in = move |it: &Thing| pool.is_none_or(|own| own.binary_search(it).is_ok());
        members.iter().copied().filter(is_in)
    }

    pub(crate) fn stamp(&self, stamp: u64) -> u64 {
        self.0.iter().flat_map(|it| &**it).fold(stamp, |stamp, thing| mix(stamp, thing.0.into()))
    }
}

/// For each event, and each role that must be filled, who is considered. None is everyone of its kind.
#[derive(Clone, Default)]
pub(crate) struct Shortlist {
    roles: Vec<Vec<Option<Vec<Thing>>>>,
    /// Someone was left out only because there were enough like them.
    pub(crate) is_cut: bool,
}

struct Selection<'a> {
    view: DirectorView<'a>,
    request: &'a Request,
    breadth: usize,
    /// Those who are considered whatever they are like.
    kept: Vec<Thing>,
    /// What tells someone apart besides their own properties, once that has been worked out.
    ties: Option<Map<Thing, u64>>,
    is_cut: bool,
}

impl Selection<'_> {
    fn ties(view: DirectorView) -> Map<Thing, u64> {
        let (mut ties, fields) = (Map::<Thing, u64>::default(), &view.spec.survey.fields);
        let mut tie = |thing: Thing, to: u64| {
            let sum = ties.entry(thing).or_default();
            *sum = sum.wrapping_add(to);
        };
        pointed_at(view).into_iter().flatten().for_each(|it| tie(it, view.world.def(it).hash));
        for fact in view.world.relations().filter(|fact| fields.contains(&fact.field)) {
            tie(fact.of, mix(fact.field.0.into(), view.world.def(fact.to).hash));
            tie(fact.to, mix(!u64::from(fact.field.0), view.world.def(fact.of).hash));
        }
        ties
    }

    /// A number that is the same for those whom an event cannot tell apart, wherever they are.
    /// `own` are its conditions on this role alone, which stand in for the numbers that they read.
    fn likeness(&mut self, own: &[(&Expr, OpId)], cast: &Bindings, who: Thing) -> u64 {
        let DirectorView { model, spec, world } = self.view;
        let ties = self.ties.get_or_insert_with(|| Self::ties(self.view));
        let (kind, mut truth) = (world.def(who).kind, Eval::truth(model, world));
        let is_plain = |&&id: &&FieldId| {
            let field = model.schema.field(id);
            id != FieldId::PLACE
                && field.ty != Type::Number
                && matches!(field.nature, Nature::Property)
                && model.schema.is_a(kind, field.owner)
        };
        let values = spec.survey.fields.iter().filter(is_plain);
        let values = values.map(|&field| world.truth(model, Fact::property(field, who)).bits());
        values
            .chain(own.iter().map(|&(expr, at)| truth.holds_at(expr, at, cast).into()))
            .fold(mix(kind.0.into(), ties.get(&who).copied().unwrap_or(0)), mix)
    }

    fn event(&mut self, event: &EventSpec) -> Vec<Option<Vec<Thing>>> {
        let mut lists = Vec::new();
        while event.is_planned && lists.len() < self.view.model.action(event.action).required() {
            lists.push(self.role(event, &lists));
        }
        lists
    }

    /// `earlier` are the lists for the roles before this one.
    fn role(&mut self, event: &EventSpec, earlier: &[Option<Vec<Thing>>]) -> Option<Vec<Thing>> {
        let (view, request, slot) = (self.view, self.request, earlier.len());
        let (action, world) = (view.model.action(event.action), view.world);
        let everyone = |slot: usize| world.roster().members(action.roles[slot].kind);
        let filter = event.filters.iter().find(|it| it.slot == slot);
        // Places, and what is fixed in them, are never alike.
        let family = view.model.schema.kind(action.roles[slot].kind).family;
        let can_crowd = matches!(family, Family::Character | Family::Prop);
        if filter.is_none() && (!can_crowd || everyone(slot).len() <= CROWD) {
            return None;
        }
        let within = filter.and_then(|it| it.within).map(|Radius { metres, of }| match of {
            Operand::Named(thing) => (metres, [thing].to_vec()),
            Operand::Role(role) => {
                let role = usize::from(role);
                (metres, earlier[role].as_deref().unwrap_or(everyone(role)).to_vec())
            }
        });
        let conjuncts = view.conditions(event.action);
        let conjuncts = conjuncts.flat_map(|it| it.conjuncts().into_iter().map(move |at| (it, at)));
        let own: Vec<_> = conjuncts.filter(|(expr, at)| expr.roles_at(*at) == 1 << slot).collect();
        let (mut cast, mut found, mut truth) = (Bindings::default(), Vec::new(), view.truth());
        for &who in everyone(slot).iter().filter(|&&who| world.in_play(who) && !request.bars(who)) {
            cast.0[slot] = who;
            let anchor = within.as_ref().map_or(Some(0), |(metres, anchors)| {
                anchors.iter().position(|&it| it != who && is_near(&mut truth, *metres, who, it))
            });
            let is_primed = |_: &usize| filter.is_none_or(|it| it.is_primed(&mut truth, &cast));
            if let Some(anchor) = anchor.filter(is_primed) {
                found.push((who, mix(self.likeness(&own, &cast, who), anchor as u64)));
            }
        }
        let mut chosen: Vec<Thing> = found.iter().map(|(who, _)| *who).collect();
        if can_crowd && found.len() > CROWD {
            let few = self.few_of(&found);
            let count = chosen.len();
            chosen.retain(|who| [&few, &self.kept].iter().any(|it| it.binary_search(who).is_ok()));
            self.is_cut |= chosen.len() < count;
        }
        Some(chosen)
    }

    /// The first of each likeness, then the second, and so on. Within one, the salient come first,
    /// and then someone from each place in turn.
    fn few_of(&self, found: &[(Thing, u64)]) -> Vec<Thing> {
        let (view, world) = (self.view, self.view.world);
        let rank = |&(who, likeness): &(Thing, u64)| {
            (Reverse(OrderedFloat(salience(view, who))), 0, favour(view, who), who, likeness)
        };
        let mut ranks: Vec<_> = found.iter().map(rank).collect();
        let mut counts = Map::<(u64, Thing), usize>::default();
        let mut count = |likeness: u64, place: Thing| {
            let count = counts.entry((likeness, place)).or_default();
            core::mem::replace(count, *count + 1)
        };
        ranks.sort_unstable();
        ranks.retain_mut(|(_, nth, _, who, likeness)| {
            *nth = count(*likeness, world.place_of(*who));
            *nth < self.breadth
        });
        ranks.sort_unstable();
        let mut turns: Vec<(usize, Thing)> =
            ranks.iter().map(|&(.., who, likeness)| (count(!likeness, Thing::NONE), who)).collect();
        turns.retain(|(nth, _)| *nth < self.breadth);
        turns.sort_by_key(|(nth, _)| *nth);
        turns.truncate(self.breadth.saturating_mul(SETS));
        let mut few = Vec::from_iter(turns.into_iter().map(|(_, who)| who));
        few.sort_unstable();
        few
    }
}

impl Shortlist {
    /// Whoever is in the old plan, or in a role of the goal, stays on it.
    pub(crate) fn of(view: DirectorView, request: &Request, breadth: usize) -> Self {
        let (old, roles) = (&request.old, request.objective.cast());
        let named = view.spec.survey.named.iter().copied().chain(roles.things());
        let mut kept = Vec::from_iter(old.iter().flat_map(|act| act.cast.things()).chain(named));
        kept.sort_unstable();
        let mut selection = Selection { view, request, breadth, kept, ties: None, is_cut: false };
        // Those who are chosen for being primed or near may be needed in other events too.
        let events = view.spec.events.iter();
        let filtered = events.clone().filter(|it| !it.filters.is_empty());
        let particular = Vec::from_iter(filtered.flat_map(|it| selection.event(it)));
        selection.kept.extend(particular.into_iter().flatten().flatten());
        selection.kept.sort_unstable();
        let roles = events.map(|event| selection.event(event)).collect();
        Self { roles, is_cut: selection.is_cut }
    }

    pub(crate) fn role(&self, event: usize, slot: usize) -> Option<&[Thing]> {
        self.roles[event][slot].as_deref()
    }

    /// Everyone on it, and all of each kind that needed no list.
    pub(crate) fn things<'a>(&'a self, view: DirectorView<'a>) -> impl Iterator<Item = Thing> + 'a {
        let roles = view.spec.events.iter().map(move |it| &view.model.action(it.action).roles);
        let lists = self.roles.iter().zip(roles).flat_map(|(lists, roles)| lists.iter().zip(roles));
        let roster = view.world.roster();
        lists.flat_map(|(list, role)| list.as_deref().unwrap_or(roster.members(role.kind))).copied()
    }

    pub(crate) fn stamp(&self, stamp: u64) -> u64 {
        self.roles.iter().flatten().flatten().fold(stamp, |stamp, list| {
            list.iter().fold(mix(stamp, 0), |stamp, thing| mix(stamp, thing.0.into()))
        })
    }
}
