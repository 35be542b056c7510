//! A planning problem over variables that each have a few values.

use crate::{Effort, Plan, Roads};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::cell::{Cell, OnceCell, RefCell};

/// The index of a variable in a state.
pub type Var = u32;
/// One of a variable's values, from 0.
pub type Val = u16;

/// A value that an operator names, or reads from the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    /// This very value.
    Fixed(Val),
    /// The value of a variable, which must be one that holds a place.
    Var(Var),
}

impl Term {
    /// Its value in a state.
    #[inline]
    pub fn of(self, state: &[Val]) -> Val {
        match self {
            Self::Fixed(value) => value,
            Self::Var(var) => state[var as usize],
        }
    }

    /// The variable that it reads, if it is not fixed.
    pub fn var(self) -> Option<Var> {
        if let Self::Var(var) = self { Some(var) } else { None }
    }
}

/// There is an open way between two places.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reach {
    /// The two places.
    pub ends: [Term; 2],
    /// Doors that are taken to be shut, or open, whatever they are.
    pub forced: Vec<(Var, bool)>,
    /// A place that must be further from the first end than the second end is.
    pub before: Option<Val>,
}

/// A condition on a state. Each flag is whether it is meant as it stands, or negated.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cond {
    /// A variable has a value.
    Is(Var, Val, bool),
    /// Two variables hold the same place.
    Same(Var, Var, bool),
    /// One place can be walked to from another.
    Reaches(Box<Reach>, bool),
    /// At least so many of these hold. With all of them it is "and", and with one "or".
    AtLeast(u32, Vec<Cond>),
    /// The planner cannot judge it, so takes it to hold, and its negation too.
    Open,
}

impl core::ops::Not for Cond {
    type Output = Self;

    fn not(self) -> Self {
        self.as_it(false)
    }
}

impl Default for Cond {
    fn default() -> Self {
        Self::of(true)
    }
}

impl Cond {
    /// The condition that is always, or never, true.
    pub fn of(holds: bool) -> Self {
        Self::AtLeast(u32::from(!holds), Vec::new())
    }

    /// Its value, if that is the same in every state.
    pub fn fixed(&self) -> Option<bool> {
        match self {
            Self::AtLeast(need, parts) if parts.is_empty() => Some(*need == 0),
            _ => None,
        }
    }

    /// Whether it is plainly true in every state.
    #[inline]
    pub fn is_true(&self) -> bool {
        self.fixed() == Some(true)
    }

    /// Whether it is plainly false in every state.
    #[inline]
    pub fn is_false(&self) -> bool {
        self.fixed() == Some(false)
    }

    /// The conjunction of some conditions, simplified.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, true)
    }

    /// The disjunction of some conditions, simplified.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, false)
    }

    fn join(parts: impl IntoIterator<Item = Self>, is_all: bool) -> Self {
        // Mostly there is only one that counts, which needs no list.
        let mut parts = parts.into_iter().filter(|part| part.fixed() != Some(is_all));
        let Some(first) = parts.next() else { return Self::of(is_all) };
        let Some(second) = first.fixed().is_none().then(|| parts.next()).flatten() else {
            return first;
        };
        let mut kept = Vec::new();
        for part in [first, second].into_iter().chain(parts) {
            match part {
                _ if part.fixed() == Some(!is_all) => return part,
                Self::AtLeast(need, inner)
                    if need as usize == if is_all { inner.len() } else { 1 } =>
                {
                    kept.extend(inner)
                }
                part => kept.push(part),
            }
        }
        kept.sort_unstable();
        kept.dedup();
        if kept.len() == 1 {
            kept.remove(0)
        } else {
            Self::AtLeast(if is_all { kept.len() as u32 } else { 1 }, kept)
        }
    }

    /// The condition that at least `need` of `parts` hold, simplified.
    pub fn at_least(mut need: i64, mut parts: Vec<Self>) -> Self {
        need -= parts.iter().filter(|part| part.is_true()).count() as i64;
        parts.retain(|part| part.fixed().is_none());
        match need {
            ..=0 => Self::of(true),
            _ if need > parts.len() as i64 => Self::of(false),
            1 => Self::any(parts),
            _ if need == parts.len() as i64 => Self::all(parts),
            _ => Self::AtLeast(need as u32, parts),
        }
    }

    /// The condition that two terms have the same value.
    pub fn same(a: Term, b: Term) -> Self {
        match (a, b) {
            _ if a == b => Self::of(true),
            (Term::Var(a), Term::Var(b)) => Self::Same(a.min(b), a.max(b), true),
            (Term::Var(var), Term::Fixed(value)) | (Term::Fixed(value), Term::Var(var)) => {
                Self::Is(var, value, true)
            }
            _ => Self::of(false),
        }
    }

    /// Itself if `holds`, and otherwise its negation.
    pub fn as_it(self, holds: bool) -> Self {
        match self {
            _ if holds => self,
            Self::Is(var, value, is) => Self::Is(var, value, !is),
            Self::Same(a, b, is) => Self::Same(a, b, !is),
            Self::Reaches(reach, is) => Self::Reaches(reach, !is),
            Self::AtLeast(need, parts) => Self::AtLeast(
                parts.len() as u32 + 1 - need,
                parts.into_iter().map(|part| part.as_it(false)).collect(),
            ),
            Self::Open => Self::Open,
        }
    }

    /// How many conditions it is made of, itself included.
    pub fn size(&self) -> u64 {
        if let Self::AtLeast(_, parts) = self {
            1 + parts.iter().map(Self::size).sum::<u64>()
        } else {
            1
        }
    }

    /// Whether any of it cannot be judged.
    pub fn has_open(&self) -> bool {
        if let Self::AtLeast(_, parts) = self {
            parts.iter().any(Self::has_open)
        } else {
            *self == Self::Open
        }
    }

    /// Itself, with what cannot be judged taken to hold.
    pub fn hoped(self) -> Self {
        match self {
            Self::Open => Self::of(true),
            Self::AtLeast(need, parts) => {
                Self::at_least(need.into(), parts.into_iter().map(Self::hoped).collect())
            }
            other => other,
        }
    }

    /// The parts that must all hold.
    pub fn conjuncts(&self) -> &[Self] {
        match self {
            Self::AtLeast(need, parts) if *need as usize == parts.len() => parts,
            _ => core::slice::from_ref(self),
        }
    }

    /// The values that it plainly must have.
    pub(crate) fn needs(&self) -> impl Iterator<Item = (Var, Val)> {
        self.conjuncts().iter().filter_map(|part| match *part {
            Self::Is(var, value, true) => Some((var, value)),
            _ => None,
        })
    }

    /// Gives `visit` each variable that it reads.
    pub(crate) fn vars(&self, roads: &Roads, visit: &mut impl FnMut(Var)) {
        match self {
            Self::Is(var, ..) => visit(*var),
            Self::Same(a, b, _) => [*a, *b].into_iter().for_each(visit),
            Self::Reaches(reach, _) => {
                let ends = reach.ends.iter().filter_map(|end| end.var());
                ends.chain(roads.doors.iter().copied()).for_each(visit)
            }
            Self::AtLeast(_, parts) => parts.iter().for_each(|part| part.vars(roads, visit)),
            Self::Open => {}
        }
    }
}

/// An assignment that an operator makes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect {
    /// It is made only if this holds.
    pub when: Cond,
    /// The variable that is assigned.
    pub var: Var,
    /// The value that it is given.
    pub to: Term,
}

impl Effect {
    /// The assignment that gives a variable this value, whatever the state.
    pub fn always(var: Var, value: Val) -> Self {
        Self { when: Cond::of(true), var, to: Term::Fixed(value) }
    }

    /// Whether it gives the same value in every state.
    pub(crate) fn is_plain(&self) -> bool {
        self.when.is_true() && self.to.var().is_none()
    }
}

/// One step that a plan can take.
#[derive(Clone, Debug, Default)]
pub struct Operator {
    /// Its grounder's own number for it.
    pub name: u32,
    /// What must hold for it to be taken.
    pub when: Cond,
    /// Its assignments, which all read the state before. Of two for one variable, the later wins.
    pub effects: Vec<Effect>,
    /// What it costs, apart from its walks.
    pub cost: u32,
    /// Places between which somebody walks, which adds to the cost.
    pub walks: Vec<[Term; 2]>,
}

impl Operator {
    /// How many conditions, assignments and walks it is made of.
    pub fn size(&self) -> u64 {
        let effects = self.effects.iter().map(|effect| effect.when.size());
        self.when.size() + effects.sum::<u64>() + self.walks.len() as u64
    }
}

/// A planning problem: variables, a start, operators and a goal.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// How many values each variable has.
    pub sizes: Vec<Val>,
    /// Whether each variable's values are the places of `roads`.
    pub holds_place: Vec<bool>,
    /// Each variable's value at the start.
    pub start: Vec<Val>,
    /// The steps that can be taken. Of two plans that are as good, the order of these decides.
    pub operators: Vec<Operator>,
    /// What must hold at the end.
    pub goal: Cond,
    /// What must hold after every step.
    pub always: Cond,
    /// How the places are joined.
    pub roads: Arc<Roads>,
    /// A variable that only counts the goals reached, and so explains nothing.
    pub progress: Option<Var>,
}

impl Task {
    /// Adds a variable with `size` values, and gives its index.
    pub fn add_var(&mut self, size: Val, start: Val, holds_place: bool) -> Var {
        self.sizes.push(size);
        self.start.push(start);
        self.holds_place.push(holds_place);
        (self.sizes.len() - 1) as Var
    }

    /// Its variables and roads, with nothing to start from, do or reach.
    pub fn frame(&self) -> Self {
        let Self { sizes, holds_place, roads, progress, .. } = self;
        Self {
            sizes: sizes.clone(),
            holds_place: holds_place.clone(),
            roads: roads.clone(),
            progress: *progress,
            ..Self::default()
        }
    }

    /// A state of this task, ready to have conditions judged in it.
    pub fn view<'a>(&'a self, state: &'a [Val]) -> StateView<'a> {
        let (zones, orders, routing) = Default::default();
        StateView { roads: &self.roads, state, zones, orders, routing }
    }

    /// Takes a step, if it can be taken, and gives its cost.
    pub fn take(&self, operator: &Operator, state: &mut Vec<Val>) -> Option<u32> {
        self.take_counting(operator, state, &mut Effort::default())
    }

    /// Takes a step, if it can be taken, and gives its cost. The work of finding ways is added to `effort`.
    pub fn take_counting(
        &self,
        operator: &Operator,
        state: &mut Vec<Val>,
        effort: &mut Effort,
    ) -> Option<u32> {
        let view = self.view(state);
        let taken = self.follow(operator, &view, effort);
        taken.map(|(cost, next)| {
            *state = next;
            cost
        })
    }

    /// Takes one of a run of steps, if it can be taken. `known` saves finding the ways again until a door has moved.
    pub fn take_next(
        &self,
        operator: &Operator,
        state: &mut Vec<Val>,
        known: &mut KnownZones,
    ) -> Option<()> {
        let (mut view, shut) =
            (self.view(state), self.roads.doors.iter().map(|&it| state[it as usize]));
        if !known.doors.iter().copied().eq(shut.clone()) {
            *known = KnownZones { doors: shut.collect(), zones: OnceCell::new() };
        }
        view.zones = core::mem::take(&mut known.zones);
        let taken = self.follow(operator, &view, &mut Effort::default());
        known.zones = view.zones;
        taken.map(|(_, next)| *state = next)
    }

    /// The cost of a step from a state, and the state that it leads to, if it can be taken.
    #[inline]
    fn follow(
        &self,
        operator: &Operator,
        view: &StateView,
        effort: &mut Effort,
    ) -> Option<(u32, Vec<Val>)> {
        let taken = view.holds(&operator.when).then(|| {
            let mut next = view.state.to_vec();
            (view.apply(operator, &mut next), next)
        });
        view.charge(effort);
        let (cost, next) = taken?;
        let after = self.view(&next);
        let is_safe = after.holds(&self.always);
        after.charge(effort);
        is_safe.then_some((cost, next))
    }

    #[inline]
    pub(crate) fn operator(&self, index: u32) -> &Operator {
        &self.operators[index as usize]
    }

    /// From the operators' indices.
    pub(crate) fn plan(&self, steps: &[u32]) -> Plan {
        let (mut state, operators) =
            (self.start.clone(), steps.iter().map(|&it| self.operator(it)));
        let cost =
            operators.clone().filter_map(|it| self.take(it, &mut state)).map(u64::from).sum();
        Plan { steps: operators.map(|operator| operator.name).collect(), cost }
    }
}

/// One state, to ask things of.
pub struct StateView<'a> {
    roads: &'a Roads,
    pub(crate) state: &'a [Val],
    zones: OnceCell<Vec<Val>>,
    orders: RefCell<Vec<Order>>,
    /// The work of finding ways that has not been charged.
    routing: Cell<u64>,
}

/// Which places were joined when a run of steps last had to know, and how the doors stood then.
#[derive(Clone, Default)]
pub struct KnownZones {
    doors: Vec<Val>,
    zones: OnceCell<Vec<Val>>,
}

/// The places [by their distance](Roads::by_distance) from one. Every walk to a door from there asks for it.
struct Order {
    from: Val,
    forced: Vec<(Var, bool)>,
    of_place: Vec<Val>,
}

impl StateView<'_> {
    /// Adds to `effort` the work that it has done to find ways since this was last called.
    pub fn charge(&self, effort: &mut Effort) {
        let routing = self.routing.take();
        (effort.work, effort.routing) = (effort.work + routing, effort.routing + routing);
    }

    /// Counts one pass over the roads, at so much for each place.
    fn route(&self, each: u64) {
        self.routing.set(self.routing.get() + 5 + each * self.roads.exits.len() as u64);
    }

    /// Whether a condition holds in this state.
    #[inline]
    pub fn holds(&self, cond: &Cond) -> bool {
        match cond {
            Cond::Is(var, value, is) => (self.state[*var as usize] == *value) == *is,
            Cond::AtLeast(0, _) => true,
            _ => self.holds_rarer(cond),
        }
    }

    fn holds_rarer(&self, cond: &Cond) -> bool {
        match cond {
            Cond::Same(a, b, is) => (self.state[*a as usize] == self.state[*b as usize]) == *is,
            Cond::Reaches(reach, is) => self.reaches(reach) == *is,
            Cond::AtLeast(need, parts) if *need as usize == parts.len() => {
                parts.iter().all(|part| self.holds(part))
            }
            Cond::AtLeast(need, parts) => {
                parts.iter().filter(|part| self.holds(part)).nth(*need as usize - 1).is_some()
            }
            Cond::Is(..) | Cond::Open => true,
        }
    }

    fn is_shut(&self, forced: &[(Var, bool)], door: Var) -> bool {
        let forced = forced.iter().find(|(it, _)| *it == door);
        forced.map_or(self.state[door as usize] == 1, |(_, shut)| *shut)
    }

    fn reaches(&self, Reach { ends, forced, before }: &Reach) -> bool {
        let [from, to] = ends.map(|end| end.of(self.state));
        let is_shut = |door| self.is_shut(forced, door);
        if let Some(other) = *before {
            let mut orders = self.orders.borrow_mut();
            let known = orders.iter().position(|it| it.from == from && it.forced == *forced);
            let at = known.unwrap_or_else(|| {
                self.route(3);
                let of_place = self.roads.by_distance(from, is_shut);
                orders.push(Order { from, forced: forced.clone(), of_place });
                orders.len() - 1
            });
            return orders[at].of_place[usize::from(to)] < orders[at].of_place[usize::from(other)];
        }
        let [from, to] = [from, to].map(usize::from);
        if from == 0 || from == to {
            return from != 0;
        }
        let zones = || {
            self.route(1);
            self.roads.zones(is_shut)
        };
        let joined = |it: &[Val]| it[from] == it[to];
        if forced.is_empty() { joined(self.zones.get_or_init(zones)) } else { joined(&zones()) }
    }

    /// The doors that would each change whether there is a way, by opening or shutting.
    pub fn deciding_doors(&self, reach: &Reach) -> impl Iterator<Item = Var> {
        let (is_joined, ends) = (self.reaches(reach), reach.ends.map(|end| end.of(self.state)));
        let is_shut = |door| self.is_shut(&reach.forced, door);
        let suspects = reach.before.is_none().then(|| self.roads.doors_between(ends, is_shut));
        let is_suspect = move |door: &Var| suspects.as_ref().is_none_or(|it| it.contains(door));
        self.roads.doors.iter().copied().filter(is_suspect).filter(move |&door| {
            let shuts = self.state[door as usize] != 1;
            let turned =
                || Reach { forced: [&reach.forced[..], &[(door, shuts)]].concat(), ..*reach };
            // Opening a door never parts two places, but it may make a third the nearer.
            (shuts == is_joined || reach.before.is_some()) && self.reaches(&turned()) != is_joined
        })
    }

    /// Makes an operator's changes in `next`, a copy of this state, and gives its cost.
    #[inline]
    pub fn apply(&self, operator: &Operator, next: &mut [Val]) -> u32 {
        for effect in operator.effects.iter().filter(|effect| self.holds(&effect.when)) {
            next[effect.var as usize] = effect.to.of(self.state);
        }
        let fare = |walk: &[Term; 2]| {
            let [from, to] = walk.map(|end| usize::from(end.of(self.state)));
            self.roads.fares.get(from * self.roads.exits.len() + to).copied().unwrap_or(0)
        };
        operator.walks.iter().map(fare).fold(operator.cost, u32::saturating_add)
    }
}
