//! What the planner's variables stand for.

use super::{DirectorView, Grounder, Sym, assumptions::Assumptions, place_value};
use crate::{
    casting::Pool,
    planner::{Cond, Effect, Exit, Operator, Roads, StateView, Task, Val, Var},
};
use alloc::{sync::Arc, vec, vec::Vec};
use greenroom_world::{Fact, FieldId, HashSet, Map, Thing, Type, Value, WayId};

/// The variables that grounding has made so far, apart from the story that it was looking at.
#[derive(Clone, Default)]
pub(crate) struct Variables {
    pub(crate) task: Task,
    pub(super) by_fact: Map<Fact, Var>,
    /// By variable: its fact, and what each of its values stands for.
    pub(super) meanings: Vec<(Fact, Arc<[Value]>)>,
    pub(super) places: Arc<[Value]>,
    pub(super) pool: Pool,
    /// A number that has more values than are counted is left open, as one that is computed is.
    pub(super) ignores_numbers: bool,
    /// The facts that start otherwise than they are in the world.
    pub(super) supposed: Map<Fact, Value>,
    pub(super) assumed: Assumptions,
    /// Some condition has come out as it did only because the pool leaves someone out.
    pub(super) leans_on_pool: bool,
    /// The variables that can have values besides theirs: more of a crowd, or numbers past those that are counted.
    pub(super) cut_short: HashSet<Var>,
    pub(super) work: u64,
}

impl Variables {
    pub(crate) fn new(view: DirectorView, pool: Pool) -> Self {
        Self::supposing(view, pool, &[])
    }

    /// The facts that are `supposed` start with those values, and not with those that they have.
    pub(crate) fn supposing(view: DirectorView, pool: Pool, supposed: &[(Fact, Value)]) -> Self {
        let all = view.model.set.things();
        let places = [Thing::NONE].into_iter().chain(all).map(Value::from_thing).collect();
        let work = 100 + 8 * view.model.set.ways.len() as u64 + 2 * supposed.len() as u64;
        let (supposed, assumed) = (supposed.iter().copied().collect(), Assumptions::new(view));
        let mut vars = Self { places, pool, supposed, assumed, work, ..Self::default() };
        let mut roads = Roads { exits: vec![Vec::new(); vars.places.len()], ..Roads::default() };
        let mut grounder = Grounder::new(view, &mut vars);
        for id in (0..view.model.set.ways.len()).map(WayId::at) {
            let way = view.world.way(view.model, id);
            let door = match way.door.is_some().then(|| grounder.stored(Fact::closed(way.door))) {
                Some(Sym::Known(closed)) if closed.flag() => continue,
                Some(Sym::Var(door)) => Some(door),
                _ => None,
            };
            let [a, b] = way.places.map(place_value);
            roads.doors.extend(door);
            roads.exits[usize::from(a)].push(Exit { to: b, door, metres: way.length });
            roads.exits[usize::from(b)].push(Exit { to: a, door, metres: way.length });
        }
        vars.task.roads = Arc::new(roads);
        vars
    }

    /// The work of all that has been grounded with them.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// The things that a simple condition is about.
    pub(crate) fn things_in(&self, view: DirectorView, cond: &Cond) -> Vec<Thing> {
        let (vars, value): (Vec<Var>, _) = match *cond {
            Cond::Is(var, value, _) => (vec![var], Some(self.meaning(var, value))),
            Cond::Same(a, b, _) => (vec![a, b], None),
            Cond::Reaches(ref reach, _) => {
                (reach.ends.iter().filter_map(|it| it.var()).collect(), None)
            }
            Cond::AtLeast(..) | Cond::Open => (Vec::new(), None),
        };
        let value = value
            .filter(|(fact, _)| matches!(view.model.schema.field(fact.field).ty, Type::Thing(_)));
        let things = vars.into_iter().flat_map(|var| self.fact(var).things());
        things.chain(value.map(|it| it.1.thing())).filter(|it| it.is_some()).collect()
    }

    /// The truth as it stands.
    pub(crate) fn state(&self, view: DirectorView) -> Vec<Val> {
        let read = |(fact, values): &(Fact, Arc<[Value]>)| match fact.field {
            FieldId::PLACE => place_value(view.world.resting_place(fact.of)),
            _ => {
                let now = view.read(*fact);
                values.iter().position(|&value| value == now).unwrap_or(0) as Val
            }
        };
        self.meanings.iter().map(read).collect()
    }

    /// The fact that a variable stands for.
    pub(crate) fn fact(&self, var: Var) -> Fact {
        self.meanings[var as usize].0
    }

    /// How many values a variable has.
    pub(super) fn size(&self, var: Var) -> Val {
        self.task.sizes[var as usize]
    }

    /// Whether a variable has two values, and could have no other.
    pub(super) fn is_either_or(&self, var: Var) -> bool {
        self.size(var) == 2 && !self.cut_short.contains(&var)
    }

    pub(super) fn holds_place(&self, var: Var) -> bool {
        self.task.holds_place[var as usize]
    }

    /// Gives a fact a variable, with these values, of which it has the one at `start`.
    pub(crate) fn add(&mut self, fact: Fact, values: Arc<[Value]>, start: Val) -> Var {
        let var = self.task.add_var(values.len() as Val, start, fact.field == FieldId::PLACE);
        self.by_fact.insert(fact, var);
        self.meanings.push((fact, values));
        var
    }

    pub(crate) fn meaning(&self, var: Var, value: Val) -> (Fact, Value) {
        let (fact, values) = &self.meanings[var as usize];
        (*fact, values[usize::from(value)])
    }

    pub(super) fn value_of(&self, var: Var, value: Value) -> Option<Val> {
        // Places are in their order, and may be very many.
        let place =
            value.thing().index().checked_sub(Thing::FIRST_PLACE.index()).map(|slot| slot + 1);
        if let Some(at) =
            place.filter(|&at| self.holds_place(var) && self.places.get(at) == Some(&value))
        {
            return Some(at as Val);
        }
        self.meanings[var as usize].1.iter().position(|&own| own == value).map(|at| at as Val)
    }

    pub(super) fn value(&self, (fact, value): (Fact, Value)) -> Option<(Var, Val)> {
        let var = *self.by_fact.get(&fact)?;
        Some((var, self.value_of(var, value)?))
    }

    /// The operator that makes these facts so.
    pub(crate) fn setting(&self, facts: &[(Fact, Value)]) -> Operator {
        let effect = |(var, value)| Effect::always(var, value);
        let effects = facts.iter().filter_map(|&fact| self.value(fact)).map(effect).collect();
        Operator { effects, ..Operator::default() }
    }

    /// The facts that the true parts of a condition rest on, each with whether it needs the very value that it has.
    pub(crate) fn support(&self, view: &StateView, cond: &Cond) -> Vec<(Fact, bool)> {
        let fact = |var: Var| self.fact(var);
        match *cond {
            Cond::AtLeast(need, ref parts) => {
                let holding = parts.iter().filter(|it| view.holds(it));
                let mut each = Vec::from_iter(holding.map(|it| self.support(view, it)));
                // The fewest facts, and where things are as a last resort.
                each.sort_by(|a, b| a.len().cmp(&b.len()).then_with(|| b.cmp(a)));
                let mut all: Vec<_> = each.into_iter().take(need as usize).flatten().collect();
                for (own, is_exact) in all.iter_mut().filter(|_| (need as usize) < parts.len()) {
                    let is_of_it =
                        |part: &&Cond| matches!(part, Cond::Is(var, ..) if fact(*var) == *own);
                    *is_exact &= parts.iter().filter(is_of_it).count() < 2;
                }
                all.sort_unstable_by_key(|&(fact, is_exact)| (fact, !is_exact));
                all.dedup_by_key(|(fact, _)| *fact);
                all
            }
            _ if !view.holds(cond) => Vec::new(),
            Cond::Is(var, _, is) => {
                vec![(fact(var), self.size(var) == 2 || (is && self.size(var) > 2))]
            }
            Cond::Same(a, b, _) => {
                [fact(a).min(fact(b)), fact(a).max(fact(b))].map(|it| (it, false)).into()
            }
            Cond::Reaches(ref reach, _) => {
                let ends = reach.ends.iter().filter_map(|end| Some((fact(end.var()?), false)));
                ends.chain(view.deciding_doors(reach).map(|door| (fact(door), true))).collect()
            }
            Cond::Open => Vec::new(),
        }
    }

    pub(crate) fn var(&self, fact: Fact) -> Var {
        self.by_fact[&fact]
    }

    /// What differs in the second state, in the order of the facts.
    pub(crate) fn changes(&self, before: &[Val], after: &[Val]) -> Vec<(Fact, Value)> {
        let changed = (0..).zip(after).filter(|&(var, &value)| before[var as usize] != value);
        let mut changes = Vec::from_iter(changed.map(|(var, &value)| self.meaning(var, value)));
        changes.sort_unstable();
        changes
    }
}
