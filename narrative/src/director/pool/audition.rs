//! Casts the goals of the pool from the crowd. It can be paused after each candidate for a first role.
//!
//! Everyone is tried in a goal's first role. For each, the other roles are looked for among those whom a relation,
//! an equality or a radius points to, or else among all of their kind, from a point that the seed picks and only for so long.

use super::Rota;
use crate::{
    DirectorSpec, DirectorView, PooledGoal, Radius,
    casting::obscurity,
    director::{Availability, index::Index},
    spec::{GoalSearch, Level, Tests},
};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;
use greenroom_world::{
    Act, Bindings, CastGoal, Family, KindId, Sense, Thing, Tick, hash_text, mix, tie_break,
};
use ordered_float::OrderedFloat;

/// How many of each goal's best casts are kept, in case the best is no longer fit when the audition ends.
const KEPT: usize = 3;
/// An audition serves for one more goal for every so many characters, so that the work for each goal does not grow with the cast.
const CAST_FOR_AN_ENCORE: usize = 200;
/// The work that one goal's first role is given in all for filling the others, and the least and the most for one candidate.
const GOAL_WORK: u64 = 400_000;
const LEAD_WORK: [u64; 2] = [600, 20_000];
/// However dear its conditions are, so many things are tried with one candidate for a first role.
const LEAST_TRIES: u64 = 8;
/// The whole casts that are judged for one goal, and the least for one candidate for its first role.
const GOAL_CASTS: usize = 1_000;
const LEAST_CASTS: usize = 2;
/// With no more candidates than this for a role, it is not worth finding those who are near.
const FEW: usize = 32;
/// A priority counts as no less than this, or it would never have its turn.
const LEAST_PRIORITY: f64 = 0.01;
/// What is left of a cast's priority if it is where another goal is being played.
const CROWDED: f64 = 0.25;

/// A cast for a goal of the pool, with all that counted for it and against it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The goal, and its cast.
    pub goal: CastGoal,
    /// The goal's priority with this cast.
    pub priority: f64,
    /// Whether any of the cast is where another goal is being played.
    pub is_crowded: bool,
    /// How many times its members have been cast before, in all.
    pub turns: u32,
    /// What it costs to bring them into the story, if the director leans toward those who are in it.
    pub obscurity: f64,
    /// How many times the goal has been passed over since it was last taken up.
    pub passed_over: u32,
}

impl Candidate {
    fn claim(&self) -> f64 {
        self.priority.max(LEAST_PRIORITY) * if self.is_crowded { CROWDED } else { 1.0 }
    }

    /// Its standing among the casts of its goal. The highest is put forward.
    pub fn merit(&self) -> f64 {
        self.claim() / ((1.0 + f64::from(self.turns)) * (1.0 + self.obscurity))
    }

    /// Its standing among the casts that are put forward for each goal. The highest is taken up.
    pub fn urgency(&self) -> f64 {
        self.claim() * (1.0 + f64::from(self.passed_over))
    }
}

/// How far an audition has got.
#[derive(Clone, Default)]
pub(super) struct Audition {
    pub(super) began: Tick,
    /// The goal in hand, and how many of its first role's kind have been tried.
    pub(super) goal: u32,
    pub(super) leads: u32,
    /// The best casts so far, each with its merit as it was then. Those of a goal are together.
    pub(super) best: Vec<(CastGoal, f64)>,
    /// How many more goals it may serve for, after the next.
    pub(super) encores: u32,
    /// Another could find someone though no fact has changed: some were not tried, or were busy, or time could tell.
    pub(super) is_partial: bool,
    pub(super) work: u64,
    /// The last tick in which it had its share of the budget.
    pub(super) served: Option<Tick>,
}

/// The story as an audition finds it in one tick.
pub(super) struct Hall<'a> {
    pub(super) view: DirectorView<'a>,
    pub(super) index: &'a Index,
    pub(super) rota: &'a Rota,
    pub(super) free: &'a Availability<'a>,
    /// By goal, whether one more cast of it may be taken up.
    pub(super) may_run: Vec<bool>,
    /// The things that pursuits have, and the places that they are in. Both are sorted.
    pub(super) reserved: Vec<Thing>,
    pub(super) places: Vec<Thing>,
}

/// The search for the casts of one goal.
struct Caster<'a> {
    hall: &'a Hall<'a>,
    index: u32,
    goal: &'a PooledGoal,
    search: &'a GoalSearch,
    roll: u64,
    found: Vec<Candidate>,
    work: u64,
    tried: u64,
    /// It stops once it has found so many, or has done so much work and so many tries.
    most: (usize, u64, u64),
    is_partial: bool,
}

impl<'a> Caster<'a> {
    fn new(hall: &'a Hall<'a>, index: u32, roll: u64) -> Self {
        let spec = hall.view.spec;
        let (goal, search) = (&spec.pool.goals[index as usize], &spec.joins.pool[index as usize]);
        let (roll, most) = (mix(roll, hash_text(&goal.name)), (usize::MAX, u64::MAX, 0));
        Self {
            hall,
            index,
            goal,
            search,
            roll,
            found: Vec::new(),
            work: 0,
            tried: 0,
            most,
            is_partial: false,
        }
    }

    fn passes(&mut self, tests: &Tests, cast: &Bindings) -> bool {
        self.work += tests.work(self.hall.view.world);
        self.search.roles.passes(tests, &mut self.hall.view.truth(), cast)
    }

    /// Whether the thing that has just been put in a role will do, with those that were there before it.
    fn fits(&mut self, slot: usize, ties: Option<&Tests>, cast: &Bindings) -> bool {
        let (Hall { view, free, reserved, .. }, search, thing) =
            (self.hall, self.search, cast.0[slot]);
        (self.tried, self.work) = (self.tried + 1, self.work + 4);
        let is_eligible = view.is_member(thing, search.roles.kinds[slot])
            && view.world.in_play(thing)
            && !view.model.is_player(thing)
            && cast.0.iter().filter(|&&it| it == thing).count() == 1;
        if !is_eligible
            || ![&search.roles.own[slot]].into_iter().chain(ties).all(|it| self.passes(it, cast))
        {
            return false;
        }
        for (filter, Radius { metres, of }) in
            self.goal.filters.iter().filter_map(|it| Some((it, it.within?)))
        {
            let ends = [cast.0[filter.slot], of.of(cast)];
            if ends.contains(&thing) && !ends.contains(&Thing::NONE) {
                self.work += 6;
                if view.truth().sense(Sense::Distance, ends[0], ends[1]).number() > metres {
                    return false;
                }
            }
        }
        self.work += 6;
        let is_busy = reserved.binary_search(&thing).is_ok()
            || (view.world.is_character(thing) && !free.has(*view, thing));
        self.is_partial |= is_busy;
        !is_busy
    }

    /// What is in each place that comes within a role's radius, if it has one whose centre is known.
    fn near(&mut self, slot: usize, cast: &Bindings) -> Option<Vec<&'a [Thing]>> {
        let Hall { view: DirectorView { model, world, .. }, index, .. } = self.hall;
        let family = model.schema.kind(self.search.roles.kinds[slot]).family;
        let filter = self.goal.filters.iter().find(|it| it.slot == slot);
        let Radius { metres, of } =
            filter?.within.filter(|_| matches!(family, Family::Character | Family::Prop))?;
        let centre = Some(of.of(cast)).filter(|it| it.is_some())?;
        let (layout, point, here) =
            (world.layout(model), world.position(centre), world.place_of(centre));
        self.work += layout.places.len() as u64 / 2;
        let is_near =
            |&it: &Thing| it == here || layout.place(it).nearest(point).distance(point) <= metres;
        Some(layout.things().filter(is_near).map(|place| index.within(place)).collect())
    }

    /// Fills the roles of `levels` in as many ways as it has time for.
    fn fill(&mut self, levels: &[Level], cast: Bindings) {
        let Some((level, rest)) = levels.split_first() else { return self.judge(cast) };
        let (Hall { view, index, .. }, roles) = (self.hall, &self.search.roles);
        let everyone = view.world.roster().members(roles.kinds[level.slot]);
        let listed = index.candidates((roles, level), &mut view.truth(), &cast, everyone);
        self.work += 10;
        let size = |rows: &Vec<&[Thing]>| rows.iter().map(|row| row.len()).sum::<usize>();
        let near = (listed.len() > FEW).then(|| self.near(level.slot, &cast)).flatten();
        let rows = near.filter(|rows| size(rows) < listed.len()).unwrap_or_else(|| vec![&*listed]);
        let (all, count) = (rows.iter().copied().flatten(), size(&rows));
        let first = view.world.mix_names(self.roll, cast.0.into_iter().filter(|it| it.is_some()))
            % count.max(1) as u64;
        for &thing in all.clone().skip(first as usize).chain(all.take(first as usize)) {
            if self.found.len() >= self.most.0
                || (self.work >= self.most.1 && self.tried >= self.most.2)
            {
                self.is_partial = true;
                return;
            }
            let with = cast.with(level.slot, thing);
            if self.fits(level.slot, Some(&level.ties), &with) {
                self.fill(rest, with);
            }
        }
    }

    /// Keeps a whole cast, unless what it is for is so already.
    fn judge(&mut self, cast: Bindings) {
        let Hall { view, rota, places, .. } = self.hall;
        let mut truth = view.truth();
        truth.luck = self.roll;
        self.work += 30 + self.search.price.work(view.world.roster());
        if self.goal.goal.state().is_some_and(|when| truth.holds(when, &cast)) {
            return;
        }
        let turns = cast.things().filter_map(|it| rota.turns.get(&it).copied());
        self.found.push(Candidate {
            goal: CastGoal { goal: self.index, cast },
            priority: self.goal.priority.as_ref().map_or(1.0, |it| truth.value(it, &cast).number()),
            is_crowded: cast
                .things()
                .any(|it| places.binary_search(&view.world.place_of(it)).is_ok()),
            turns: turns.fold(0, u32::saturating_add),
            obscurity: obscurity(*view, &Act { cast, ..Act::default() }),
            passed_over: rota.goals[self.index as usize].passed_over,
        });
    }

    /// Whether the goal could have any cast, by what names none of its roles.
    fn is_open(&mut self) -> bool {
        self.hall.may_run[self.index as usize]
            && self.passes(&self.search.roles.gate, &Bindings::default())
    }

    /// Judges again a cast that was found before.
    fn review(&mut self, whole: Bindings) {
        let (levels, mut cast) = (self.search.roles.orders.first(), Bindings::of(whole.0[0]));
        let is_fit = self.is_open()
            && levels.is_none_or(|levels| {
                self.fits(0, None, &cast)
                    && levels.iter().all(|level| {
                        cast.0[level.slot] = whole.0[level.slot];
                        self.fits(level.slot, Some(&level.ties), &cast)
                    })
            });
        if is_fit {
            self.judge(whole);
        }
    }
}

impl Audition {
    /// One that begins now.
    pub(super) fn new(view: DirectorView) -> Self {
        let cast = view.world.roster().members(KindId::CHARACTER).len();
        let encores = (cast / CAST_FOR_AN_ENCORE).min(view.spec.pool.most.saturating_sub(1)) as u32;
        Self { began: view.world.now, encores, ..Self::default() }
    }

    fn roll(&self, view: DirectorView) -> u64 {
        mix(mix(view.world.seed, hash_text("pool")), self.began.into())
    }

    /// A cast's place in a tie, the lowest first.
    pub(super) fn tie_break(&self, view: DirectorView, it: &CastGoal) -> u64 {
        let salt = hash_text(&view.spec.pool.goals[it.goal as usize].name);
        tie_break(view.world, self.roll(view), salt, &it.cast)
    }

    pub(super) fn is_over(&self, spec: &DirectorSpec) -> bool {
        self.goal as usize >= spec.pool.goals.len()
    }

    /// Goes on until it has done `share` more work. Gives the work that it did, and how many things it tried in a role.
    pub(super) fn advance(&mut self, hall: &Hall, share: u64) -> (u64, u64) {
        let view = hall.view;
        let (mut work, mut tried) = (0, 0);
        while !self.is_over(view.spec) && work < share {
            let mut caster = Caster::new(hall, self.goal, self.roll(view));
            let roles = &caster.search.roles;
            let leads = roles
                .kinds
                .first()
                .map_or(&[Thing::NONE][..], |&it| view.world.roster().members(it));
            let count = leads.len().max(1);
            let each = (GOAL_WORK / count as u64).clamp(LEAD_WORK[0], LEAD_WORK[1]);
            let is_open = caster.is_open();
            let mut rest = leads.iter().skip(self.leads as usize).filter(|_| is_open).peekable();
            // It takes one at least, however dear it was to ask whether the goal is open.
            let mut has_begun = false;
            while let Some(&lead) = rest.next_if(|_| !has_begun || work + caster.work < share) {
                (has_begun, self.leads) = (true, self.leads + 1);
                let cast = Bindings::of(lead);
                caster.most = (
                    (GOAL_CASTS / count).max(LEAST_CASTS),
                    caster.work + each,
                    caster.tried + LEAST_TRIES,
                );
                match roles.orders.first() {
                    Some(levels) if caster.fits(0, None, &cast) => caster.fill(levels, cast),
                    Some(_) => {}
                    None => caster.judge(cast),
                }
                caster.found.drain(..).for_each(|it| self.keep(view, it));
            }
            if rest.peek().is_none() {
                (self.goal, self.leads) = (self.goal + 1, 0);
            }
            self.is_partial |= caster.is_partial
                || (caster.search.is_fleeting && hall.may_run[caster.index as usize]);
            (work, tried) = (work + caster.work + 20, tried + caster.tried);
        }
        self.work += work;
        (work + 10 * hall.reserved.len() as u64, tried)
    }

    /// Drops the casts that have these things, which are in order, and keeps its place in a crowd that has lost them.
    pub(super) fn forget_things(&mut self, view: DirectorView, things: &[Thing]) {
        let Self { goal, leads, best, is_partial, began: _, encores: _, work: _, served: _ } = self;
        *is_partial |= best.extract_if(.., |(it, _)| it.cast.has_any(things)).count() > 0;
        let search = view.spec.joins.pool.get(*goal as usize);
        let Some(&kind) = search.and_then(|it| it.roles.kinds.first()) else { return };
        let crowd = view.world.roster().members(kind);
        for &thing in things {
            let was_tried = view.model.schema.is_a(view.world.def(thing).kind, kind)
                && crowd.partition_point(|&it| it < thing) < *leads as usize;
            *leads -= u32::from(was_tried);
        }
    }

    /// Keeps a cast of the goal in hand if it is among the best.
    fn keep(&mut self, view: DirectorView, new: Candidate) {
        let first = self.best.partition_point(|(it, _)| it.goal < new.goal.goal);
        let merit = new.merit();
        let is_better = |(it, its): &(CastGoal, f64)| {
            *its > merit
                || (*its == merit && self.tie_break(view, it) < self.tie_break(view, &new.goal))
        };
        let better = self.best[first..].iter().rposition(is_better).map_or(0, |last| last + 1);
        let kept = KEPT * (1 + self.encores as usize);
        if better < kept {
            self.best.insert(first + better, (new.goal, merit));
            self.best.truncate(first + kept);
        }
    }

    /// The first few of each goal's casts that are still fit, as they stand now, and the work of judging them again.
    /// Those of a goal are together, the best first.
    pub(super) fn shortlist(&mut self, hall: &Hall) -> (Vec<Candidate>, u64) {
        // Others may have been as good as those that have been lost.
        self.is_partial |= !self.best.is_empty();
        let (mut all, mut work, roll) = (Vec::<Candidate>::new(), 0, self.roll(hall.view));
        self.best.retain_mut(|(it, merit)| {
            if all.iter().nth_back(KEPT - 1).is_some_and(|earlier| earlier.goal.goal == it.goal) {
                return true;
            }
            let mut caster = Caster::new(hall, it.goal, roll);
            caster.review(it.cast);
            work += 10 + caster.work;
            all.extend(&caster.found);
            caster.found.first().map(|now| *merit = now.merit()).is_some()
        });
        self.best.sort_by_key(|&(it, merit)| (it.goal, Reverse(OrderedFloat(merit))));
        all.sort_by_cached_key(|it| {
            (it.goal.goal, Reverse(OrderedFloat(it.merit())), self.tie_break(hall.view, &it.goal))
        });
        (all, work)
    }
}
