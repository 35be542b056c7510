//! Finds the things that no event can tell apart, before anything is grounded.
//!
//! Things are joined by the facts that point from one to another, and by ways. With the named, the rare and the much
//! visited taken out, they fall into *bundles*, such as a guard with his gun, or a cell with its door and its inmate. Two bundles
//! are of one class if they have the same facts, among themselves and toward the rest, so that they could change places.

use super::{BREADTH, CROWD, favour, salience};
use crate::{DirectorView, grounding::Request, spec::Bearing};
use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, mem};
use greenroom_world::{Fact, Family, FieldId, KindId, Map, Thing, Type, Value, WayId, mix};
use ordered_float::OrderedFloat;

/// How many bundles stand for a class at first, unless an event has roles for more.
const FEWEST: usize = 3;
/// How often each thing's colour takes in those of its neighbours.
const ROUNDS: usize = 2;

/// Bundles that could change places, of which only a few are grounded.
#[derive(Clone)]
pub(crate) struct Class {
    /// The things of each bundle in turn, in the same order in each. Those that stand for the rest come first.
    things: Vec<Thing>,
    width: usize,
    /// How many stand for the rest.
    pub(crate) standing: usize,
}

impl Class {
    /// How many bundles it has.
    pub(crate) fn len(&self) -> usize {
        self.things.len() / self.width
    }

    pub(crate) fn bundle(&self, nth: usize) -> &[Thing] {
        &self.things[nth * self.width..][..self.width]
    }

    /// The things of the bundles that others stand for.
    pub(crate) fn left_out(&self) -> &[Thing] {
        &self.things[self.standing * self.width..]
    }
}

/// A fact or a way that joins two things.
#[derive(Clone, Copy)]
struct Tie {
    ends: [Thing; 2],
    label: u64,
}

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Begin,
    /// The index of the next field among those that a plan could depend on.
    Reading(usize),
    Joining,
    Refining(usize),
    Bundling,
    Sorting,
}

/// The classes of a world, in the making. Each step is one pass over its things.
#[derive(Clone, Default)]
pub(crate) struct Census {
    stage: Stage,
    /// By thing: a hash of its own facts, and one that takes in its neighbours' too.
    own: Vec<u64>,
    colours: Vec<u64>,
    /// By thing, whether an event could come to read its facts.
    is_read: Vec<bool>,
    ties: Vec<Tie>,
    /// Each thing that is in a bundle, after the first thing of that bundle and its own colour.
    bundled: Vec<(Thing, u64, Thing)>,
    pub(crate) classes: Vec<Class>,
    /// Enough stand for each class that whatever one who is left out could do, one of them could.
    pub(crate) is_ample: bool,
}

/// What a census is taken for.
#[derive(Clone, Copy)]
pub(crate) struct Brief<'a> {
    pub(crate) view: DirectorView<'a>,
    pub(crate) request: &'a Request,
    pub(crate) bearing: &'a Bearing,
    /// Those who are like nobody else, sorted.
    pub(crate) kept: &'a [Thing],
    /// How often more have been called.
    pub(crate) level: u32,
}

impl<'a> Brief<'a> {
    /// For each event that bears on the goals, the kinds of the roles that must be filled.
    pub(crate) fn roles(self) -> impl Iterator<Item = impl Iterator<Item = KindId> + Clone> {
        self.bearing.events.iter().map(move |&index| {
            let action = self.view.model.action(self.view.spec.events[index].action);
            action.roles[..action.required()].iter().map(|role| role.kind)
        })
    }
}

/// The most bundles that a class has and is not cut down. In a story with a crowd, many small classes can add up.
fn few(brief: Brief) -> usize {
    let is_crowd = |kind| brief.view.world.roster().members(kind).len() > CROWD;
    if brief.roles().flatten().any(is_crowd) { FEWEST } else { BREADTH }
}

fn root(parents: &mut [Thing], mut thing: Thing) -> Thing {
    while parents[thing.index()] != thing {
        parents[thing.index()] = parents[parents[thing.index()].index()];
        thing = parents[thing.index()];
    }
    thing
}

impl Census {
    /// Does a little more. False once it has the classes.
    pub(crate) fn step(&mut self, brief: Brief, work: &mut u64) -> bool {
        let fields = &brief.view.spec.survey.fields;
        let (things, ties) =
            (brief.view.world.roster().things().len() as u64, self.ties.len() as u64);
        self.stage = match self.stage {
            Stage::Begin => {
                *work += 2 * things;
                self.begin(brief);
                Stage::Reading(0)
            }
            Stage::Reading(at) if at < fields.len() => {
                *work += self.read(brief, fields[at]);
                Stage::Reading(at + 1)
            }
            Stage::Reading(_) => Stage::Joining,
            Stage::Joining => {
                *work += ties + self.join(brief);
                Stage::Refining(0)
            }
            Stage::Refining(round) if round < ROUNDS => {
                *work += ties + things / 4;
                self.refine();
                Stage::Refining(round + 1)
            }
            Stage::Refining(_) => Stage::Bundling,
            Stage::Bundling => {
                self.bundle(few(brief));
                *work += ties + 2 * things + 3 * self.bundled.len() as u64;
                Stage::Sorting
            }
            Stage::Sorting => {
                *work += ties + things / 4 + 6 * self.bundled.len() as u64;
                self.sort(brief);
                return false;
            }
        };
        true
    }

    fn begin(&mut self, brief @ Brief { view, request, .. }: Brief) {
        let roster = view.world.roster();
        let own = |it: Thing| mix(roster.get(it).kind.0.into(), view.presence(it) as u64);
        self.own = roster.things().map(own).collect();
        self.is_read = vec![false; self.own.len()];
        let mut kinds =
            Vec::from_iter(brief.roles().flatten().chain(view.spec.survey.ranged.iter().copied()));
        kinds.sort_unstable();
        kinds.dedup();
        let doors = view.model.set.doors.keys().copied();
        let members = kinds.into_iter().flat_map(|kind| roster.members(kind)).copied();
        for thing in members.chain(view.model.set.things()).chain(doors) {
            self.is_read[thing.index()] = true;
        }
        request.barred.iter().for_each(|it| self.own[it.index()] = !self.own[it.index()]);
        let paired = request.settled.iter().filter(|(fact, _)| fact.to.is_some());
        let paired = paired.flat_map(|(fact, _)| fact.things());
        for thing in brief.kept.iter().copied().chain(paired).chain([Thing::WORLD]) {
            self.own[thing.index()] = mix(u64::MAX, thing.0.into());
            self.is_read[thing.index()] = true;
        }
    }

    /// Takes in the facts of a property, as they will be once what is under way is over. Gives the work.
    fn read(&mut self, Brief { view, request, .. }: Brief, id: FieldId) -> u64 {
        let (field, world) = (view.model.schema.field(id), view.world);
        if field.is_relation() {
            return 0;
        }
        let settled = request.settled.iter().filter(|(fact, _)| fact.field == id);
        let settled = Map::<Fact, Value>::from_iter(settled.copied());
        let of_the_world = view.model.schema.has_property(world.def(Thing::WORLD).kind, id);
        let owners = world.roster().members(field.owner);
        for owner in owners.iter().copied().chain(of_the_world.then_some(Thing::WORLD)) {
            let fact = Fact::property(id, owner);
            // A prop that is held is wherever its holder is.
            if id == FieldId::PLACE && world.holder_of(owner).is_some() {
                continue;
            }
            let value = settled.get(&fact).copied().unwrap_or_else(|| view.read(fact));
            if matches!(field.ty, Type::Thing(_)) && value.flag() && value.thing() != owner {
                self.ties.push(Tie { ends: [owner, value.thing()], label: id.0.into() });
            } else if value.flag() {
                let bits = if matches!(field.ty, Type::Thing(_)) { 0 } else { value.bits() };
                self.own[owner.index()] = mix(self.own[owner.index()], mix(id.0.into(), bits));
            }
        }
        5 + owners.len() as u64
    }

    /// Adds the relations and the ways, and drops the ties of things that nothing reads. Gives the work of the first two.
    fn join(&mut self, Brief { view, .. }: Brief) -> u64 {
        let mut has_grown = true;
        while mem::take(&mut has_grown) {
            for Tie { ends: [from, to], .. } in &self.ties {
                has_grown |= self.is_read[from.index()]
                    && !mem::replace(&mut self.is_read[to.index()], true);
            }
        }
        let (before, DirectorView { model, spec, world }) = (self.ties.len(), view);
        for fact in world.relations().filter(|fact| spec.survey.fields.contains(&fact.field)) {
            let (value, field) = (view.read(fact), model.schema.field(fact.field));
            let label = mix(fact.field.0.into(), value.bits());
            // Ties are of pairs, so those in any longer fact are like nobody else.
            if field.others().len() > 1 || field.holds_a_thing() {
                for thing in fact.things().chain(field.holds_a_thing().then(|| value.thing())) {
                    self.own[thing.index()] = mix(u64::MAX, thing.0.into());
                    self.is_read[thing.index()] = true;
                }
            }
            self.ties.push(Tie { ends: [fact.of, fact.to.first()], label });
            if model.schema.field(fact.field).is_mutual() {
                self.ties.push(Tie { ends: [fact.to.first(), fact.of], label });
            }
        }
        for way in (0..model.set.ways.len()).map(|id| world.way(model, WayId::at(id))) {
            let [a, b] = way.places;
            let sides = [([way.door, a], !1), ([way.door, b], !2)];
            let ties = if way.door.is_some() { sides } else { [([a, b], !0), ([b, a], !0)] };
            self.ties.extend(ties.map(|(ends, label)| Tie { ends, label }));
        }
        let work = 2 * (self.ties.len() - before) + world.relations().size_hint().0 / 2;
        self.ties.retain(|tie| tie.ends.iter().all(|end| self.is_read[end.index()]));
        self.colours = self.own.clone();
        work as u64
    }

    fn refine(&mut self) {
        let before = self.colours.clone();
        for &Tie { ends: [from, to], label } in &self.ties {
            for (own, other, label) in [(from, to, label), (to, from, label.rotate_left(32))] {
                let colour = &mut self.colours[own.index()];
                *colour = colour.wrapping_add(mix(before[other.index()], label));
            }
        }
    }

    fn bundle(&mut self, few: usize) {
        let (mut counts, mut degrees) = (Map::<u64, usize>::default(), vec![0; self.own.len()]);
        self.colours.iter().for_each(|&colour| *counts.entry(colour).or_default() += 1);
        self.ties.iter().flat_map(|tie| tie.ends).for_each(|end| degrees[end.index()] += 1);
        let is_common =
            |at: usize| self.is_read[at] && degrees[at] <= CROWD && counts[&self.colours[at]] > few;
        let is_common = Vec::from_iter((0..self.own.len()).map(is_common));
        let mut parents = Vec::from_iter((0..self.own.len()).map(Thing::at));
        for tie in self.ties.iter().filter(|tie| tie.ends.iter().all(|end| is_common[end.index()]))
        {
            let [a, b] = tie.ends.map(|end| root(&mut parents, end));
            parents[a.max(b).index()] = a.min(b);
        }
        let common = (0..self.own.len()).filter(|&at| is_common[at]).map(Thing::at);
        self.bundled =
            common.map(|it| (root(&mut parents, it), self.colours[it.index()], it)).collect();
        self.bundled.sort_unstable();
    }

    /// Puts each bundle in its class, by a hash of all its facts in which its own things go by their order.
    fn sort(&mut self, brief: Brief) {
        let bundles = Vec::from_iter(self.bundled.chunk_by(|a, b| a.0 == b.0));
        let (mut homes, mut hashes) = (vec![None; self.own.len()], vec![0u64; bundles.len()]);
        for (index, bundle) in bundles.iter().enumerate() {
            for (rank, &(.., thing)) in (0u64..).zip(*bundle) {
                homes[thing.index()] = Some((index, rank));
                hashes[index] = mix(hashes[index], self.own[thing.index()]);
            }
        }
        for &Tie { ends, label } in &self.ties {
            let Some((index, _)) = ends.iter().find_map(|end| homes[end.index()]) else { continue };
            let [a, b] = ends.map(|end| homes[end.index()].map_or(!u64::from(end.0), |it| it.1));
            hashes[index] = hashes[index].wrapping_add(mix(mix(label, a), b));
        }
        let (mut numbers, mut alike) = (Map::<u64, usize>::default(), Vec::<Vec<_>>::new());
        for (bundle, hash) in bundles.into_iter().zip(hashes) {
            let number = *numbers.entry(hash).or_insert(alike.len());
            alike.resize(alike.len().max(number + 1), Vec::new());
            alike[number].push(bundle);
        }
        self.is_ample = true;
        let few = few(brief);
        for bundles in alike.into_iter().filter(|it| it.len() > few) {
            let things = bundles.iter().flat_map(|bundle| bundle.iter().map(|it| it.2)).collect();
            let class = Class { things, width: bundles[0].len(), standing: 0 };
            if let Some((class, is_ample)) = cut(brief, class) {
                self.classes.push(class);
                self.is_ample &= is_ample;
            }
        }
    }
}

/// Chooses who stands for a class, unless all are to be grounded. Also says whether they are enough for a proof.
fn cut(brief @ Brief { view, level, .. }: Brief, mut class: Class) -> Option<(Class, bool)> {
    let is_place = |it: &Thing| view.world.def(*it).family == Family::Place;
    // What the planner cannot see may tell characters apart, so then they are left to the shortlist.
    if !view.spec.survey.is_plain && (class.len() <= CROWD || !class.bundle(0).iter().any(is_place))
    {
        return None;
    }
    let most_roles = |things: &[Thing]| {
        let fits = |kind: &KindId| things.iter().any(|&it| view.is_member(it, *kind));
        brief.roles().map(|roles| roles.filter(fits).count()).max().unwrap_or(0)
    };
    let for_one = class.bundle(0).chunks(1).map(most_roles).max().filter(|&most| most > 0)?;
    // Besides those in an event's roles, the fact that it is wanted for may be about two.
    let ample = most_roles(class.bundle(0)) + 2;
    class.standing = match level {
        0 => for_one.max(FEWEST),
        _ => ample.max(FEWEST + 1).saturating_mul(super::widening(level - 1)),
    };
    (class.len() > class.standing).then_some(())?;
    let layout = view.world.layout(view.model);
    let rank = |nth: usize| {
        let bundle = class.bundle(nth);
        let fame: f64 = bundle.iter().map(|&it| salience(view, it)).sum();
        let ways = bundle.iter().filter(|it| is_place(it)).flat_map(|&it| layout.exits(it));
        let remoteness: f64 = ways.map(|way| way.length).sum();
        (Reverse(OrderedFloat(fame)), OrderedFloat(remoteness), favour(view, bundle[0]), nth)
    };
    let mut ranks = Vec::from_iter((0..class.len()).map(rank));
    let chosen = ranks.select_nth_unstable(class.standing).0;
    let mut chosen = Vec::from_iter(chosen.iter().map(|it| it.3));
    chosen.sort_unstable();
    let rest = (0..class.len()).filter(|nth| chosen.binary_search(nth).is_err());
    let things =
        chosen.iter().copied().chain(rest).flat_map(|nth| class.bundle(nth)).copied().collect();
    let is_ample = class.standing >= ample;
    Some((Class { things, ..class }, is_ample))
}
