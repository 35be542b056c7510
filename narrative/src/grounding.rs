//! From a scenario and the truth as it stands, to a task for the planner.
//!
//! A fact that neither an event nor the player changes is a constant, so most ways of casting an event fall away at once.
//! Whatever is not a place or a discrete fact is left open, to be checked when the event is due.

mod book;
mod events;
mod expressions;
mod ground;
mod possibilities;
mod problem;
mod reading;
mod simplest;

pub(crate) use book::{Book, Grounded};
pub(crate) use ground::{Draft, Ground};
pub(crate) use possibilities::Possibilities;
pub(crate) use problem::{Problem, Request, price};
pub use reading::{Inference, infer};

use crate::{
    Programme,
    casting::Pool,
    planner::{Cond, Effect, Operator, Roads, Task, Term, Val, Var, View},
};
use alloc::{sync::Arc, vec, vec::Vec};
use core::cell::Cell;
use greenroom_world::{
    Cast, Eval, Fact, Family, FieldId, Map, Model, Set, Thing, Type, Value, World, limits, mix,
};

/// A value with more cases than this is left open.
const MOST_CASES: usize = 512;

/// The story as the director sees it.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub model: &'a Model,
    pub programme: &'a Programme,
    pub world: &'a World,
}

/// A value, as far as it is known without a state.
#[derive(Clone, Debug, PartialEq)]
enum Sym {
    Known(Value),
    Var(Var),
    /// Exactly one condition holds. The values are of the first two sorts.
    Cases(Vec<(Cond, Sym)>),
    /// How many of these hold.
    Count(Vec<Cond>),
    Open,
}

impl Sym {
    fn of(cases: impl IntoIterator<Item = (Cond, Sym)>) -> Self {
        let mut flat = Vec::new();
        for (when, sym) in cases.into_iter().filter(|(when, _)| when.fixed() != Some(false)) {
            match sym {
                Self::Cases(inner) => flat.extend(
                    inner.into_iter().map(|(and, sym)| (Cond::all([when.clone(), and]), sym)),
                ),
                _ if when.fixed() == Some(true) => return sym,
                Self::Count(_) | Self::Open => return Self::Open,
                sym => flat.push((when, sym)),
            }
        }
        match &flat[..] {
            [(_, first), rest @ ..] if rest.iter().all(|(_, sym)| sym == first) => first.clone(),
            _ if flat.len() > MOST_CASES => Self::Open,
            _ => Self::Cases(flat),
        }
    }

    fn choice(test: Cond, then: Self, otherwise: Self) -> Self {
        match test.fixed() {
            Some(holds) => {
                if holds {
                    then
                } else {
                    otherwise
                }
            }
            None => Self::of([(test.clone(), then), (test.as_it(false), otherwise)]),
        }
    }

    fn cases(self) -> Option<Vec<(Cond, Self)>> {
        match self {
            Self::Cases(cases) => Some(cases),
            Self::Count(_) | Self::Open => None,
            sym => Some(vec![(Cond::of(true), sym)]),
        }
    }
}

fn thing(thing: Thing) -> Sym {
    Sym::Known(Value::from_thing(thing))
}

fn place_value(place: Thing) -> Val {
    if place.is_some() { Set::slot(place) as Val + 1 } else { 0 }
}

/// The planner counts in hundredths.
fn hundredths(cost: f64) -> u32 {
    (cost.clamp(0.0, 1e5) * 100.0 + 0.5) as u32
}

/// That none of the `nevers` is so, but for any that is already. The number says which those are.
pub(crate) fn safety(view: Outlook, nevers: &[Cond]) -> (Cond, u64) {
    let mut set_aside = 0;
    let kept = nevers.iter().zip(&view.programme.nevers).filter(|(_, never)| {
        let is_so = Eval::truth(view.model, view.world).holds(never, &Cast::default());
        set_aside = mix(set_aside, is_so.into());
        !is_so
    });
    let always = Cond::all(kept.map(|(never, _)| never.clone().as_it(false)).collect::<Vec<_>>());
    (always, set_aside)
}

/// The variables that grounding has made so far, apart from the story that it was looking at.
#[derive(Clone, Default)]
pub(crate) struct Notes {
    pub(crate) task: Task,
    vars: Map<Fact, Var>,
    /// By variable: its fact, and what each of its values stands for.
    meanings: Vec<(Fact, Arc<[Value]>)>,
    places: Arc<[Value]>,
    pool: Pool,

    work: u64,
}

impl Notes {
    pub(crate) fn new(view: Outlook, pool: Pool) -> Self {
        let all = (0..view.model.set.places.len())
            .map(|slot| Thing::at(slot + Thing::FIRST_PLACE.index()));
        let places = [Thing::NONE].into_iter().chain(all).map(Value::from_thing).collect();
        let mut notes = Self { places, pool, ..Self::default() };
        let mut roads = Roads { exits: vec![Vec::new(); notes.places.len()], ..Roads::default() };
        let mut grounder = Grounder::new(view, &mut notes);
        for way in &view.model.set.ways {
            let door = match way.door.is_some().then(|| grounder.stored(Fact::closed(way.door))) {
                Some(Sym::Known(closed)) if closed.flag() => continue,
                Some(Sym::Var(door)) => Some(door),
                _ => None,
            };
            let [a, b] = way.places.map(place_value);
            roads.doors.extend(door);
            [[a, b], [b, a]]
                .into_iter()
                .for_each(|[from, to]| roads.exits[usize::from(from)].push((to, door)));
        }
        notes.task.roads = Arc::new(roads);
        notes
    }

    /// The truth as it stands.
    pub(crate) fn state(&self, view: Outlook) -> Vec<Val> {
        let read = |(fact, values): &(Fact, Arc<[Value]>)| match fact.field {
            FieldId::PLACE => place_value(view.world.place_of(fact.of)),
            _ => {
                let now = view.world.truth(view.model, *fact);
                values.iter().position(|&value| value == now).unwrap_or(0) as Val
            }
        };
        self.meanings.iter().map(read).collect()
    }

    pub(crate) fn meaning(&self, var: Var, value: Val) -> (Fact, Value) {
        let (fact, values) = &self.meanings[var as usize];
        (*fact, values[usize::from(value)])
    }

    fn value_of(&self, var: Var, value: Value) -> Option<Val> {
        self.meanings[var as usize].1.iter().position(|&own| own == value).map(|at| at as Val)
    }

    fn value(&self, (fact, value): (Fact, Value)) -> Option<(Var, Val)> {
        let var = *self.vars.get(&fact)?;
        Some((var, self.value_of(var, value)?))
    }

    /// The operator that makes these facts so.
    pub(crate) fn setting(&self, facts: &[(Fact, Value)]) -> Operator {
        let effect = |(var, value)| Effect { when: Cond::of(true), var, to: Term::Fixed(value) };
        let effects = facts.iter().filter_map(|&fact| self.value(fact)).map(effect).collect();
        Operator { effects, ..Operator::default() }
    }

    /// The facts that the true parts of a condition rest on, each with whether it needs the very value that it has.
    pub(crate) fn support(&self, view: &View, cond: &Cond) -> Vec<(Fact, bool)> {
        let fact = |var: Var| self.meanings[var as usize].0;
        match *cond {
            Cond::AtLeast(need, ref parts) => {
                let mut each: Vec<_> = parts
                    .iter()
                    .filter(|it| view.holds(it))
                    .map(|it| self.support(view, it))
                    .collect();
                // The fewest facts, and where things are as a last resort.
                each.sort_by(|a, b| a.len().cmp(&b.len()).then_with(|| b.cmp(a)));
                let mut all: Vec<_> = each.into_iter().take(need as usize).flatten().collect();
                all.sort_unstable_by_key(|&(fact, is_exact)| (fact, !is_exact));
                all.dedup_by_key(|(fact, _)| *fact);
                all
            }
            _ if !view.holds(cond) => Vec::new(),
            Cond::Is(var, _, is) => vec![(fact(var), is || self.task.sizes[var as usize] == 2)],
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
        self.vars[&fact]
    }

    /// What differs in the second state, in the order of the facts.
    pub(crate) fn changes(&self, before: &[Val], after: &[Val]) -> Vec<(Fact, Value)> {
        let changed =
            (0..).zip(before.iter().zip(after)).filter(|(_, (before, after))| before != after);
        let mut changes: Vec<_> =
            changed.map(|(var, (_, &after))| self.meaning(var, after)).collect();
        changes.sort_unstable();
        changes
    }
}

struct Grounder<'a> {
    view: Outlook<'a>,
    notes: &'a mut Notes,
    locals: [Thing; limits::ROLES + limits::QUANTIFIERS],
    /// What the event that is being followed has changed so far.
    changed: Vec<(Var, Sym)>,
    /// A chance is taken to come out the likelier way, and not as is hoped.
    is_guessing: bool,
    /// Some if the event is being followed in order to put it in words.
    reading: Option<reading::Reading>,
    /// One of those changes has been read since this was last cleared.
    has_read_change: Cell<bool>,
}

impl<'a> Grounder<'a> {
    fn new(view: Outlook<'a>, notes: &'a mut Notes) -> Self {
        let (locals, changed, has_read_change) = Default::default();
        Self { view, notes, locals, changed, is_guessing: false, reading: None, has_read_change }
    }

    fn nevers(&mut self) -> Vec<Cond> {
        self.view.programme.nevers.iter().map(|it| self.condition(it, &Cast::default())).collect()
    }

    /// The values that a fact could come to have. None if they cannot be listed.
    fn values(&self, fact: Fact, now: Value) -> Option<Arc<[Value]>> {
        let (Outlook { model, programme, world }, field) =
            (self.view, self.view.model.schema.field(fact.field));
        let mut values = vec![Value::UNSET];
        match field.ty {
            _ if fact.field == FieldId::PLACE => return Some(self.notes.places.clone()),
            Type::Flag => values.push(Value::from_flag(true)),
            Type::Word(_) | Type::Nothing => values.extend(&field.words),
            Type::Thing(kind) => values
                .extend(self.notes.pool.among(world.roster().members(kind)).map(Value::from_thing)),
            Type::Number => {
                // One that only the player changes is taken as it stands, and has a variable so that links can rest on it.
                let Some(changes) = programme.survey.changes.get(&fact.field) else {
                    return Some([now].into());
                };
                (!changes.is_computed).then_some(())?;
                let admit =
                    |number: f64| model.schema.field(fact.field).admit(Value::from_number(number));
                let mut found: Vec<Value> =
                    changes.values.iter().map(|&number| admit(number)).collect();
                (values, found) = (Vec::new(), [vec![now], found].concat());
                while !found.is_empty() && values.len() < limits::COUNTED {
                    let value = found.remove(0);
                    if !values.contains(&value) {
                        values.push(value);
                        let back = changes
                            .steps
                            .iter()
                            .filter(|_| self.reading.is_some())
                            .map(|step| -step);
                        found.extend(
                            changes
                                .steps
                                .iter()
                                .copied()
                                .chain(back)
                                .map(|step| admit(value.number() + step)),
                        );
                    }
                }
            }
        }
        values.extend((!values.contains(&now)).then_some(now));
        (values.len() < usize::from(Val::MAX)).then(|| values.into())
    }

    /// A fact as it is at the start of the event. For a prop's place, that is where it lies when nobody holds it.
    fn stored(&mut self, fact: Fact) -> Sym {
        let Outlook { model, programme, world } = self.view;
        let is_typical = self.reading.as_ref().is_some_and(|reading| reading.is_of_a_role(fact));
        let changes = match (fact.field, world.def(fact.of).family) {
            _ if model.schema.field(fact.field).mood().is_some() => return Sym::Open,
            (FieldId::PLACE, Family::Character | Family::Prop) => !model.is_unseen(fact.of),
            (FieldId::PLACE, family) => is_typical && family == Family::Mark,
            (field, _) => is_typical || programme.survey.varies(field),
        };
        if !changes {
            return Sym::Known(world.truth(model, fact));
        } else if let Some(&var) = self.notes.vars.get(&fact) {
            return Sym::Var(var);
        }
        let now = world.truth(model, fact);
        let Some(values) = self.values(fact, now) else { return Sym::Open };
        let start = values.iter().position(|&value| value == now).unwrap_or(0);
        let var = self.notes.task.add_var(
            values.len() as Val,
            start as Val,
            fact.field == FieldId::PLACE,
        );
        self.notes.vars.insert(fact, var);
        self.notes.meanings.push((fact, values));
        Sym::Var(var)
    }

    fn current(&self, stored: Sym) -> Sym {
        let change = self.changed.iter().find(|(var, _)| stored == Sym::Var(*var));
        change.inspect(|_| self.has_read_change.set(true)).map_or(stored, |(_, sym)| sym.clone())
    }

    /// A fact as the event has left it so far.
    fn read(&mut self, fact: Fact) -> Sym {
        self.notes.work += 30;
        let stored = self.stored(fact);
        let own = self.current(stored);
        if fact.field != FieldId::PLACE || self.view.world.def(fact.of).family != Family::Prop {
            return own;
        }
        let holder = self.read(Fact::holder(fact.of));
        if self.reading.is_some() && matches!(holder, Sym::Var(_)) {
            return self.carried(holder, own);
        }
        self.each(holder, |this, holder| {
            if holder.flag() { this.read(Fact::place(holder.thing())) } else { own.clone() }
        })
    }

    /// Each value that it may have, with when it has it.
    fn spread(&self, sym: Sym) -> Option<Vec<(Cond, Value)>> {
        if let Sym::Known(value) = sym {
            return Some(vec![(Cond::of(true), value)]);
        }
        let mut spread = Vec::new();
        for (when, sym) in sym.cases()? {
            match sym {
                Sym::Known(value) => spread.push((when, value)),
                Sym::Var(var) => {
                    let values = (0..).zip(&*self.notes.meanings[var as usize].1);
                    spread.extend(values.map(|(index, &value)| {
                        (Cond::all([when.clone(), Cond::Is(var, index, true)]), value)
                    }));
                }
                _ => return None,
            }
        }
        Some(spread).filter(|spread| spread.len() <= MOST_CASES)
    }

    /// What `then` makes of whichever value it has.
    fn each(&mut self, sym: Sym, mut then: impl FnMut(&mut Self, Value) -> Sym) -> Sym {
        if let Sym::Known(value) = sym {
            return then(self, value);
        }
        self.spread(sym).map_or(Sym::Open, |cases| {
            Sym::of(cases.into_iter().map(|(when, value)| (when, then(self, value))))
        })
    }

    /// For a value that is a place.
    fn terms(&self, sym: Sym) -> Option<Vec<(Cond, Term)>> {
        match sym {
            Sym::Known(place) => {
                return Some(vec![(Cond::of(true), Term::Fixed(place_value(place.thing())))]);
            }
            Sym::Var(var) if self.notes.task.holds_place[var as usize] => {
                return Some(vec![(Cond::of(true), Term::Var(var))]);
            }
            _ => {}
        }
        let mut terms = Vec::new();
        for (when, sym) in sym.cases()? {
            match sym {
                Sym::Var(var) if self.notes.task.holds_place[var as usize] => {
                    terms.push((when, Term::Var(var)))
                }
                _ => terms.extend(self.spread(sym)?.into_iter().map(|(and, place)| {
                    (Cond::all([when.clone(), and]), Term::Fixed(place_value(place.thing())))
                })),
            }
        }
        Some(terms)
    }
}
