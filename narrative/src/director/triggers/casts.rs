//! The casts that one trigger is true of, kept up as the story changes.
//!
//! A thing in a role is a *pin*. A look at a pin finds all the casts that have it, and notes what it read of anything
//! outside them. So a change to a thing calls only for a look at its own pins, and at those that read it from outside.
//!
//! At first, and whenever the part of the trigger that names no role comes true, things are let in one at a time. That
//! *sweep* is paid for from the budget. All else follows from the world and from how far the sweep has got.

use crate::{
    ConditionWatcher, DirectorView,
    director::{
        index::{Index, enrol},
        watching::is_ready,
    },
    spec::{Level, Tests, TriggerSearch},
};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::{mem, ops::RangeInclusive};
use greenroom_world::{
    ANYTHING, Act, Bindings, Change, Eval, Fault, FieldId, Map, Thing, Tick, Watch, WatchMask,
    limits,
};

/// A pin that has read more things than this from outside its casts is taken to have read them all.
const MOST_FOLLOWED: usize = 256;
/// The work of a look at a pin, and of keeping a cast, apart from the conditions.
const PIN_WORK: u64 = 25;
const CAST_WORK: u64 = 60;

/// A role's index, and the thing in it. An event that has no roles has one pin, with nothing in it.
type Pin = (u8, Thing);

const ALL_PINS: [Pin; 2] = [(0, Thing::NONE), (u8::MAX, ANYTHING)];
const ALL_CASTS: [Bindings; 2] =
    [Bindings([Thing::NONE; limits::ROLES]), Bindings([ANYTHING; limits::ROLES])];

/// Every pair that has `key` first.
fn under<K: Copy, T>(key: K, [least, most]: [T; 2]) -> RangeInclusive<(K, T)> {
    (key, least)..=(key, most)
}

/// Takes every pair that has `key` first out of a set, and gives their second halves.
fn take_under<T: Copy + Ord>(set: &mut BTreeSet<(Thing, T)>, key: Thing, all: [T; 2]) -> Vec<T> {
    let found = Vec::from_iter(set.range(under(key, all)).map(|(_, it)| *it));
    found.iter().for_each(|it| _ = set.remove(&(key, *it)));
    found
}

#[derive(Clone, Default)]
pub(super) struct TriggeredCasts {
    /// What the part of the trigger that names no role has read, and whether that part holds.
    gate: ConditionWatcher,
    is_open: bool,
    /// The things before this one have been let in.
    pub(super) swept: u32,
    /// For each role, those who pass what names no other role. Each is sorted.
    sieves: Vec<Vec<Thing>>,
    /// Each cast that the trigger is true of, under each of its pins, and how many casts that is.
    casts: BTreeSet<(Pin, Bindings)>,
    count: usize,
    /// Those that have not fired and could start if their company is free, and those that wait for someone in it.
    ready: BTreeSet<Bindings>,
    blocked: BTreeSet<(Thing, Bindings)>,
    /// An event may be counted as fired whose cast is not here.
    has_strays: bool,
    /// The pins that must be looked at again.
    stale: BTreeSet<Pin>,
    /// All that any pin has read.
    mask: WatchMask,
    /// The pins that have read each thing from outside. Under none are those that have read too many to list.
    followers: BTreeSet<(Thing, Pin)>,
    /// When time alone could change what a pin has found.
    alarms: BTreeSet<(Tick, Pin)>,
    alarm_of: Map<Pin, Tick>,
}

impl TriggeredCasts {
    pub(super) fn next_due(&self) -> Option<Tick> {
        self.alarms.first().map(|(tick, _)| *tick).into_iter().chain(self.gate.next_due()).min()
    }

    fn has(&self, cast: Bindings) -> bool {
        self.casts.contains(&((0, cast.0[0]), cast))
    }

    /// Takes in some changes. True if there is something to look at.
    pub(super) fn hear(
        &mut self,
        view: DirectorView,
        search: &TriggerSearch,
        changes: &[Change],
    ) -> bool {
        changes.iter().for_each(|&change| self.gate.hear(change));
        if !self.is_open {
            return !self.gate.is_settled();
        }
        let has_comings = changes.iter().any(|it| matches!(it, Change::Presence));
        for &change in changes {
            match change {
                Change::Fact(fact) => {
                    let is_coming =
                        has_comings && matches!(fact.field, FieldId::PLACE | FieldId::HOLDER);
                    if is_coming
                        || self.mask.covers(fact)
                        || search.roles.filed.contains(&fact.field)
                    {
                        [fact.of, fact.to.first()]
                            .into_iter()
                            .chain(fact.to.things().skip(1))
                            .for_each(|it| self.stir(view, search, it));
                    }
                }
                Change::Presence => self.stir(view, search, Thing::WORLD),
                _ if change.is_sweeping() => {
                    let things = view.world.roster().things();
                    things.for_each(|it| self.stir(view, search, it));
                }
                _ if search.fleeting.heeds(change) && self.mask.is_hit_by(change) => {
                    self.stir(view, search, change.subject())
                }
                _ => {}
            }
        }
        has_comings || !self.stale.is_empty() || !self.gate.is_settled()
    }

    /// Marks the pins that a change to a thing may have made out of date.
    fn stir(&mut self, view: DirectorView, search: &TriggerSearch, thing: Thing) {
        if thing.is_none() {
            return;
        }
        let roles = (0..).zip(&search.roles.kinds).filter(|_| thing.0 < self.swept);
        let own = roles.filter(|(_, kind)| view.is_member(thing, **kind));
        self.stale.extend(own.map(|(slot, _)| (slot, thing)));
        for followed in [thing, Thing::NONE] {
            self.stale.extend(take_under(&mut self.followers, followed, ALL_PINS));
        }
    }

    /// Has the pins of these things looked at again, which drops their casts, and also the pins that have read them.
    pub(super) fn forget_things(
        &mut self,
        view: DirectorView,
        search: &TriggerSearch,
        things: &[Thing],
    ) {
        let Self {
            sieves,
            blocked,
            stale,
            swept,
            // A look at a pin keeps these up.
            casts: _,
            count: _,
            ready: _,
            followers: _,
            alarms: _,
            alarm_of: _,
            // The gate hears that something has gone, and the rest hold no thing.
            gate: _,
            is_open: _,
            has_strays: _,
            mask: _,
        } = self;
        blocked.retain(|(_, cast)| !cast.has_any(things));
        for (slot, sieve) in (0..).zip(sieves) {
            sieve.retain(|it| !things.contains(it));
            stale.extend(things.iter().filter(|it| it.0 < *swept).map(|&it| (slot, it)));
        }
        for &thing in things {
            self.release(thing);
            self.stir(view, search, thing);
        }
    }

    /// The casts that are worth trying to start.
    pub(super) fn ready(&self) -> Vec<Bindings> {
        self.ready.iter().copied().collect()
    }

    /// Leaves a cast until someone is [released](Self::release).
    pub(super) fn wait_for(&mut self, who: Thing, cast: Bindings) {
        self.ready.remove(&cast);
        self.blocked.insert((who, cast));
    }

    /// Leaves a cast until one of its pins is next looked at.
    pub(super) fn set_aside(&mut self, cast: Bindings) {
        self.ready.remove(&cast);
    }

    /// True if any cast is worth trying, now that this character is free.
    pub(super) fn release(&mut self, who: Thing) -> bool {
        for cast in take_under(&mut self.blocked, who, ALL_CASTS) {
            if self.has(cast) {
                self.ready.insert(cast);
            }
        }
        !self.ready.is_empty()
    }

    /// Has a cast looked at again, since its event has ended.
    pub(super) fn reconsider(&mut self, cast: Bindings) {
        if self.has(cast) {
            self.stale.insert((0, cast.0[0]));
        }
        // It may have ended before it had claimed anyone, and then nobody is released.
        cast.things().for_each(|who| _ = self.release(who));
    }

    pub(super) fn note_fired(&mut self, cast: Bindings) {
        self.ready.remove(&cast);
        self.has_strays |= !self.has(cast);
    }

    /// Opens it for bringing up to date. `fired` loses the events whose triggers are found to be false.
    pub(super) fn look<'a>(
        &'a mut self,
        view: DirectorView<'a>,
        search: &'a TriggerSearch,
        index: &'a mut Index,
        fired: &'a mut BTreeSet<Act>,
    ) -> Look<'a> {
        Look { known: self, view, search, index, fired, tried: 0 }
    }
}

/// A [`TriggeredCasts`] that is being brought up to date.
pub(super) struct Look<'a> {
    known: &'a mut TriggeredCasts,
    view: DirectorView<'a>,
    search: &'a TriggerSearch,
    index: &'a mut Index,
    fired: &'a mut BTreeSet<Act>,
    /// How many things have been tried in a role.
    pub(super) tried: u64,
}

/// The search for the casts of one pin.
struct Finder<'a> {
    view: DirectorView<'a>,
    search: &'a TriggerSearch,
    watch: Watch,
    /// What has been read from outside the cast in hand.
    outside: Vec<Thing>,
    found: Vec<Bindings>,
    tried: u64,
    work: u64,
}

impl Finder<'_> {
    /// Asks something of a cast, or of a part of one, and notes what that reads.
    fn ask<T>(&mut self, cast: &Bindings, question: impl FnOnce(&mut Eval) -> T) -> T {
        let answer = question(&mut self.view.truth().watched(&mut self.watch));
        self.outside.extend(self.watch.others.drain(..).filter(|it| !cast.0.contains(it)));
        if self.outside.len() > 4 * MOST_FOLLOWED {
            self.tidy();
        }
        answer
    }

    fn tidy(&mut self) {
        self.outside.sort_unstable();
        self.outside.dedup();
        if self.outside.len() > MOST_FOLLOWED || self.outside.first() == Some(&Thing::NONE) {
            self.outside = vec![Thing::NONE];
        }
    }

    fn passes(&mut self, tests: &Tests, cast: &Bindings) -> bool {
        let roles = &self.search.roles;
        self.work += 2 + tests.work(self.view.world);
        self.ask(cast, |truth| roles.passes(tests, truth, cast))
    }

    /// Finds each way to fill the roles of `levels`.
    fn fill(&mut self, (index, sieves): (&Index, &[Vec<Thing>]), levels: &[Level], cast: Bindings) {
        let Some((level, rest)) = levels.split_first() else { return self.found.push(cast) };
        let (roles, sieve) = (&self.search.roles, &sieves[level.slot][..]);
        let candidates =
            self.ask(&cast, |truth| index.candidates((roles, level), truth, &cast, sieve));
        let is_sieved = core::ptr::eq(&*candidates, sieve);
        for &thing in &*candidates {
            (self.tried, self.work) = (self.tried + 1, self.work + 1);
            let with = cast.with(level.slot, thing);
            if self.found.len() > limits::GROUND_EVENTS {
                return;
            } else if !cast.0.contains(&thing)
                && (is_sieved || sieve.binary_search(&thing).is_ok())
                && self.passes(&level.ties, &with)
            {
                self.fill((index, sieves), rest, with);
            }
        }
    }
}

impl Look<'_> {
    /// Looks at whatever may have changed among the things that have been let in.
    pub(super) fn catch_up(&mut self) -> Result<(), Fault> {
        let Self { known, view, search, .. } = self;
        let (roles, nobody) = (&search.roles, Bindings::default());
        let gate = known.gate.look_closely(view.model, view.world, |truth| {
            roles.passes(&roles.gate, truth, &nobody)
        });
        if gate == Some(false) {
            **known =
                TriggeredCasts { gate: mem::take(&mut known.gate), ..TriggeredCasts::default() };
            self.fired.retain(|act| act.action != search.action);
        } else if gate == Some(true) && !known.is_open {
            (known.is_open, known.has_strays, known.sieves) =
                (true, true, vec![Vec::new(); roles.kinds.len()]);
            known.stale.extend(roles.kinds.is_empty().then_some((0, Thing::NONE)));
        }
        while let Some(&(_, pin)) = known.alarms.first().filter(|(tick, _)| *tick <= view.world.now)
        {
            known.alarms.pop_first();
            known.stale.insert(pin);
        }
        while let Some(pin) = self.known.stale.pop_first() {
            self.look_at(pin)?;
        }
        Ok(())
    }

    /// The next thing to be let in. With none, the sweep is over.
    pub(super) fn next_unswept(&mut self) -> Option<Thing> {
        let (known, roster) = (&mut *self.known, self.view.world.roster());
        known.is_open.then_some(())?;
        if (known.swept as usize) < roster.things().len() {
            let members = self.search.roles.kinds.iter().map(|&kind| roster.members(kind));
            let firsts =
                members.filter_map(|all| all.get(all.partition_point(|it| it.0 < known.swept)));
            if let Some(&next) = firsts.min() {
                return Some(next);
            }
            known.swept = roster.things().len() as u32;
        }
        if mem::take(&mut known.has_strays) {
            self.fired.retain(|act| act.action != self.search.action || known.has(act.cast));
        }
        None
    }

    /// Lets the [next thing](Self::next_unswept) in, and gives the work that this took.
    pub(super) fn sweep_one(&mut self) -> Result<u64, Fault> {
        let (Some(thing), mut work) = (self.next_unswept(), 0) else { return Ok(0) };
        for (slot, &kind) in (0..).zip(&self.search.roles.kinds) {
            if self.view.is_member(thing, kind) {
                work += self.look_at((slot, thing))?;
            }
        }
        self.known.swept = thing.0 + 1;
        Ok(work)
    }

    /// Finds a pin's casts afresh, and gives the work that this took.
    fn look_at(&mut self, pin @ (slot, thing): Pin) -> Result<u64, Fault> {
        let Self { known, view, search, index, fired, .. } = self;
        let (view, roles, slot) = (*view, &search.roles, usize::from(slot));
        let watch = Watch { follows_facts: true, ..Watch::default() };
        let (outside, found) = Default::default();
        let mut finder = Finder { view, search, watch, outside, found, tried: 1, work: PIN_WORK };
        let cast = Bindings::default().with(slot, thing);
        if roles.kinds.is_empty() {
            finder.found.push(cast);
        } else {
            let passes = view.world.in_play(thing) && finder.passes(&roles.own[slot], &cast);
            enrol(&mut known.sieves[slot], thing, passes && roles.kinds.len() > 1);
            if passes {
                index.open(view);
                finder.fill((index, &known.sieves), &roles.orders[slot], cast);
            }
        }
        let mut found = mem::take(&mut finder.found);
        found.sort_unstable();
        let pins = |cast: Bindings| {
            (0..roles.kinds.len().max(1) as u8).zip(cast.0).map(move |pin| (pin, cast))
        };
        let old = known.casts.range(under(pin, ALL_CASTS)).map(|(_, cast)| *cast);
        for cast in Vec::from_iter(old.filter(|it| found.binary_search(it).is_err())) {
            pins(cast).for_each(|it| _ = known.casts.remove(&it));
            known.count -= 1;
            known.ready.remove(&cast);
            fired.remove(&Act { action: search.action, cast });
        }
        let event = view.spec.event_spec(search.action);
        for &cast in &found {
            let act = Act { action: search.action, cast };
            if !known.has(cast) {
                known.casts.extend(pins(cast));
                known.count += 1;
            }
            let could_start = |truth: &mut Eval| {
                event.is_some_and(|it| it.admits(truth, &cast))
                    && view.conditions(act.action).all(|it| truth.holds(it, &cast))
                    && is_ready(truth, &act)
            };
            if !fired.contains(&act) && finder.ask(&cast, could_start) {
                known.ready.insert(cast);
            } else {
                known.ready.remove(&cast);
            }
        }
        finder.tidy();
        known.mask.merge(finder.watch.mask);
        known.followers.extend(finder.outside.iter().map(|&it| (it, pin)));
        if let Some(tick) = known.alarm_of.remove(&pin) {
            known.alarms.remove(&(tick, pin));
        }
        if let Some(tick) = finder.watch.until {
            known.alarm_of.insert(pin, tick);
            known.alarms.insert((tick, pin));
        }
        self.tried += finder.tried;
        if known.count > limits::GROUND_EVENTS {
            return Err(Fault::TooManyEvents(search.action));
        }
        Ok(finder.work + CAST_WORK * found.len() as u64)
    }
}
