//! Who is considered for each role in one search, drawn up a step at a time.

use super::{
    BREADTH, Brief, CROWD, Class, Pool,
    census::Census,
    circle::{Circle, partners},
    linked,
    sample::{Ties, sample},
};
use crate::{DirectorView, grounding::Request, spec::Bearing};
use alloc::{vec, vec::Vec};
use core::mem;
use greenroom_world::{FieldId, HashSet, KindId, Thing, Type, mix};

/// No more than about so many of those in the plan that is being repaired are sure to be considered.
const MOST_OLD: usize = 24;

/// How many are called. Each number says how often more have been, since the first would not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breadth {
    /// The circle of those whom the plan is for.
    Close(u32),
    /// A few of each class and of each sort.
    Wide(u32),
    Everyone,
}

/// Who is considered for one role.
#[derive(Clone, Default)]
pub(crate) struct Candidates {
    pub(crate) things: Vec<Thing>,
    /// Someone was left out only because there were enough without them.
    pub(crate) is_cut: bool,
}

/// For each event that bears on the goals, and each role that must be filled, who is considered.
#[derive(Clone, Default)]
pub(crate) struct Shortlist {
    pub(crate) bearing: Bearing,
    /// In the order of `bearing`'s events.
    pub(crate) roles: Vec<Vec<Candidates>>,
    /// The classes for which a few stand, and by thing whether it is one of the rest.
    pub(crate) classes: Vec<Class>,
    is_stood_for: Vec<bool>,
    /// Everyone who is on it, and the kinds of which some are not.
    listed: HashSet<Thing>,
    cut_kinds: Vec<KindId>,
    pub(crate) pool: Pool,
    /// All who are left out are stood for by enough who could change places with them.
    pub(crate) is_faithful: bool,

    /// Some role has a crowd to choose from.
    pub(crate) has_crowd: bool,
    /// A hash of who is on it, and where.
    pub(crate) stamp: u64,
}

impl Shortlist {
    /// Whether someone was left out only because there were enough without them.
    pub(crate) fn is_cut(&self) -> bool {
        !self.cut_kinds.is_empty()
    }

    /// The most ways in which it can cast the events.
    pub(crate) fn casts(&self) -> usize {
        let of_event = |roles: &Vec<Candidates>| {
            roles.iter().map(|it| it.things.len()).fold(1, usize::saturating_mul)
        };
        self.roles.iter().map(of_event).fold(0, usize::saturating_add)
    }

    /// Whether a thing was left out in that way, or belongs with one that was.
    pub(crate) fn omits(&self, view: DirectorView, thing: Thing) -> bool {
        self.is_stood_for.get(thing.index()) == Some(&true)
            || (!self.listed.contains(&thing)
                && self.cut_kinds.iter().any(|&it| view.is_member(thing, it)))
    }
}

/// A [`Shortlist`] in the making.
#[derive(Clone)]
pub(crate) struct Call {
    breadth: Breadth,
    list: Shortlist,
    /// Those who are considered whatever they are like, sorted.
    kept: Vec<Thing>,
    census: Option<Census>,
    circle: Option<Circle>,
    ties: Option<Ties>,
    /// Each role for which a few were sampled, by its event's place in the list and its slot, with all who could have it.
    sampled: Vec<(usize, usize, Vec<Thing>)>,
}

fn sorted(things: impl Iterator<Item = Thing>) -> Vec<Thing> {
    let mut things = Vec::from_iter(things.filter(|it| it.is_some()));
    things.sort_unstable();
    things.dedup();
    things
}

/// Those whom a plan is for.
fn people(request: &Request) -> Vec<Thing> {
    sorted(request.objective.cast().things().chain(request.focus.iter().copied()))
}

impl Call {
    /// With no crowd, a circle saves nothing, so it calls as if `breadth` were wide.
    pub(crate) fn new(view: DirectorView, request: &Request, breadth: &mut Breadth) -> Self {
        let (bearing, mut old) = (Bearing::of(view.spec, request.objective), Vec::new());
        for act in request.old.iter().take(4 * MOST_OLD) {
            if old.len() < MOST_OLD && (request.old.len() <= 2 * MOST_OLD || old.len() < BREADTH) {
                old = sorted(old.into_iter().chain(act.cast.things()));
            }
        }
        let wary = request.wary.iter().flat_map(|act| act.cast.things());
        let named = view.spec.survey.named.iter().copied();
        let kept = sorted(
            named
                .chain(people(request))
                .chain(old)
                .chain(wary)
                .chain(request.helpers.iter().copied()),
        );
        let brief = Brief { view, request, bearing: &bearing, kept: &kept, level: 0 };
        let sizes = brief.roles().flatten().map(|kind| view.world.roster().members(kind).len());
        let largest = sizes.max().unwrap_or(0);
        if matches!(breadth, Breadth::Close(_)) && largest <= CROWD {
            *breadth = Breadth::Wide(0);
        }
        let census =
            (matches!(breadth, Breadth::Wide(_)) && largest > BREADTH).then(Census::default);
        let list = Shortlist { bearing, is_faithful: true, ..Shortlist::default() };
        Self {
            breadth: *breadth,
            list,
            kept,
            census,
            circle: None,
            ties: None,
            sampled: Vec::new(),
        }
    }

    /// Does a little more, which is at most a pass over the things of the world. Gives the list once it is whole.
    pub(crate) fn step(
        &mut self,
        view: DirectorView,
        request: &Request,
        work: &mut u64,
    ) -> Option<Shortlist> {
        let Self { breadth, list, kept, .. } = self;
        let level = if let Breadth::Close(level) | Breadth::Wide(level) = *breadth {
            level
        } else {
            u32::MAX
        };
        let brief = Brief { view, request, bearing: &list.bearing, kept, level };
        *work += 10;
        if let Some(census) = &mut self.census {
            if !census.step(brief, work) {
                let Census { classes, is_ample, .. } = self.census.take()?;
                list.is_stood_for = vec![false; view.world.roster().things().len()];
                classes
                    .iter()
                    .flat_map(Class::left_out)
                    .for_each(|it| list.is_stood_for[it.index()] = true);
                (list.classes, list.is_faithful) = (classes, is_ample);
            }
            return None;
        } else if matches!(breadth, Breadth::Close(_)) && self.circle.is_none() {
            self.circle = Some(Circle::of(brief, &people(request), work));
            return None;
        }
        let action =
            |at: usize| view.model.action(view.spec.events[list.bearing.events[at]].action);
        let at = list.roles.len().checked_sub(1);
        let Some(at) = at.filter(|&at| list.roles[at].len() < action(at).required()) else {
            if list.roles.len() == list.bearing.events.len() {
                return Some(self.finish(view, request, level, work));
            }
            list.roles.push(Vec::new());
            return None;
        };
        let (index, earlier) = (list.bearing.events[at], &list.roles[at]);
        if let Some(circle) = &self.circle {
            let candidates = circle.role(brief, index, earlier, work);
            list.roles[at].push(candidates);
            return None;
        }
        let (slot, filters) = (earlier.len(), &view.spec.events[index].filters);
        let members = view.world.roster().members(action(at).roles[slot].kind);
        let stands = |it: &Thing| list.is_stood_for.get(it.index()) != Some(&true);
        let mut things = Vec::from_iter(members.iter().copied().filter(stands));
        let (is_cut, is_crowd) = (things.len() < members.len(), things.len() > CROWD);
        *work += members.len() as u64 / 4;
        if is_crowd && self.ties.is_none() {
            self.ties = Some(Ties::of(brief, work));
            return None;
        } else if is_crowd || filters.iter().any(|it| it.slot == slot) {
            let none = Ties::default();
            let [all, few] =
                sample(brief, self.ties.as_ref().unwrap_or(&none), (index, earlier), &things, work);
            things = sorted(
                few.into_iter()
                    .chain(kept.iter().copied().filter(|it| all.binary_search(it).is_ok())),
            );
            self.sampled.push((at, slot, all));
        }
        list.is_faithful &= filters.is_empty();
        list.roles[at].push(Candidates { things, is_cut });
        None
    }

    /// Those who were sampled for one role bring what they are linked to into the others. So do those who were chosen for
    /// being primed or near bring themselves, and so do all if a goal may be about each of them.
    fn share_samples(&mut self, brief: Brief, work: &mut u64) {
        let (view, roles) = (brief.view, &mut self.list.roles);
        let chosen = |&(at, slot, _): &(usize, usize, _)| roles[at][slot].things.iter().copied();
        let mut conditions =
            brief.request.objective.goals(view.spec).iter().filter_map(|it| it.state());
        let is_for_all = conditions.any(|it| it.ranges(it.root()));
        let is_shared = |it: &&(usize, usize, _)| {
            is_for_all || !view.spec.events[brief.bearing.events[it.0]].filters.is_empty()
        };
        let particular = self.sampled.iter().filter(is_shared).flat_map(chosen);
        let all = sorted(self.sampled.iter().flat_map(chosen).chain(brief.kept.iter().copied()));
        let linked = linked(view, brief.bearing, all.clone());
        let partners = partners(Brief { level: 0, ..brief }, &all, work).into_iter().map(|it| it.1);
        let shared = sorted(particular.chain(linked).chain(partners.take(MOST_OLD)));
        *work += 80 * all.len() as u64;
        for (at, slot, all) in &self.sampled {
            let Candidates { things, is_cut } = &mut roles[*at][*slot];
            let more = shared.iter().copied().filter(|it| all.binary_search(it).is_ok());
            *things = sorted(things.iter().copied().chain(more));
            *is_cut |= things.len() < all.len();

            self.list.is_faithful &= things.len() == all.len();
            *work += 2 * (shared.len() + things.len()) as u64;
        }
    }

    fn finish(
        &mut self,
        view: DirectorView,
        request: &Request,
        level: u32,
        work: &mut u64,
    ) -> Shortlist {
        let (bearing, kept) = (self.list.bearing.clone(), mem::take(&mut self.kept));
        let brief = Brief { view, request, bearing: &bearing, kept: &kept, level };
        if !self.sampled.is_empty() {
            self.share_samples(brief, work);
        }
        let mut list = mem::take(&mut self.list);
        let mut receivers = self.circle.as_ref().map_or_else(|| kept.clone(), Circle::everyone);
        list.listed.extend(&receivers);

        for ((&index, kinds), roles) in bearing.events.iter().zip(brief.roles()).zip(&list.roles) {
            for (slot, (kind, Candidates { things, is_cut })) in kinds.zip(roles).enumerate() {
                list.has_crowd |= view.world.roster().members(kind).len() > CROWD;
                list.listed.extend(things);
                list.cut_kinds.extend((*is_cut && !list.cut_kinds.contains(&kind)).then_some(kind));
                list.stamp = things
                    .iter()
                    .fold(mix(list.stamp, (*is_cut).into()), |all, it| mix(all, it.0.into()));
                let receives = view.spec.survey.outlines[index].receivers >> slot & 1 == 1;
                receivers.extend(things.iter().filter(|_| receives || self.circle.is_none()));
                *work += 3 + 2 * things.len() as u64;
            }
        }
        let is_thing = |field| {
            field != FieldId::PLACE && matches!(view.model.schema.field(field).ty, Type::Thing(_))
        };
        let settled = request.settled.iter().filter(|(fact, _)| is_thing(fact.field));
        list.pool = Pool::of(view, receivers.into_iter().chain(settled.map(|it| it.1.thing())));
        list.is_faithful &= self.circle.is_none();
        let kept = kept.iter().filter(|_| list.is_cut());
        list.stamp = kept.fold(list.pool.stamp(list.stamp), |all, it| mix(all, it.0.into()));
        list
    }
}
