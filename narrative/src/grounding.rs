//! From a scenario and the truth as it stands, to a task for the planner.
//!
//! A fact that neither an event nor the player changes is a constant, so most ways of casting an event fall away at once.
//! Whatever is not a place or a discrete fact is left open, to be checked when the event is due.

mod assumptions;
mod decompile;
mod demands;
mod event_cache;
mod events;
mod expressions;
mod ground;
mod lens;
mod listing;
mod numbers;
mod odds;
mod possibilities;
mod problem;
mod simplify;
mod sketch;
mod ties;
mod variables;

pub use decompile::{Inference, infer};
pub(crate) use event_cache::{GroundEventCache, Grounded};
pub(crate) use ground::{Draft, Ground, Terms};
pub(crate) use odds::{odds, risk};
pub(crate) use possibilities::Possibilities;
pub use problem::cost_luck;
pub(crate) use problem::{Aim, Problem, Request, price};
pub(crate) use variables::Variables;

use crate::{
    DirectorView,
    planner::{Cond, Term, Val, Var},
};
use alloc::{collections::VecDeque, sync::Arc, vec, vec::Vec};
use core::cell::Cell;
use greenroom_world::{Bindings, Fact, Family, FieldId, Layout, Thing, Type, Value, limits, mix};

/// A value with more cases than this is left open.
const MOST_CASES: usize = 512;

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
    fn number(number: f64) -> Self {
        Self::Known(Value::from_number(number))
    }

    fn truth() -> Self {
        Self::Known(Value::from_flag(true))
    }

    fn known(&self) -> Option<Value> {
        if let Self::Known(value) = *self { Some(value) } else { None }
    }

    fn of(cases: impl IntoIterator<Item = (Cond, Sym)>) -> Self {
        let mut flat = Vec::new();
        for (when, sym) in cases.into_iter().filter(|(when, _)| !when.is_false()) {
            match sym {
                Self::Cases(inner) => flat.extend(under(when, inner)),
                _ if when.is_true() => return sym,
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
            Some(true) => then,
            Some(false) => otherwise,
            None => Self::of([(test.clone(), then), (!test, otherwise)]),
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

/// These cases, each where `when` holds too.
fn under<T>(
    when: Cond,
    cases: impl IntoIterator<Item = (Cond, T)>,
) -> impl Iterator<Item = (Cond, T)> {
    cases.into_iter().map(move |(and, it)| (Cond::all([when.clone(), and]), it))
}

fn thing(thing: Thing) -> Sym {
    Sym::Known(Value::from_thing(thing))
}

fn place_value(place: Thing) -> Val {
    if place.is_some() { Layout::slot(place) as Val + 1 } else { 0 }
}

/// Each key, with the values that have it, in the order that they come in.
fn group<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(own, _)| *own == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// The planner counts in hundredths.
fn hundredths(cost: f64) -> u32 {
    (cost.clamp(0.0, limits::EVENT_COST) * 100.0 + 0.5) as u32
}

/// That none of the `nevers` is so, but for any that is already. The number says which those are.
pub(crate) fn safety(view: DirectorView, nevers: &[Cond]) -> (Cond, u64) {
    let mut set_aside = 0;
    let kept = nevers.iter().zip(&view.spec.nevers).filter(|(_, never)| {
        let is_so = view.truth().holds(never, &Bindings::default());
        set_aside = mix(set_aside, is_so.into());
        !is_so
    });
    let always = Cond::all(kept.map(|(never, _)| !never.clone()).collect::<Vec<_>>());
    (always, set_aside)
}

struct Grounder<'a> {
    view: DirectorView<'a>,
    vars: &'a mut Variables,
    locals: [Thing; limits::ROLES + limits::QUANTIFIERS],
    /// What the event that is being followed has changed so far.
    changed: Vec<(Var, Sym)>,
    /// What it has been found to need so far, and where it walks.
    prediction: events::Prediction,
    /// A chance is taken to come out the likelier way, and not as is hoped.
    is_guessing: bool,
    /// Some if the event is being followed in order to put it in words.
    decompiling: Option<decompile::Decompiling>,
    /// One of those changes has been read since this was last cleared.
    has_read_change: Cell<bool>,
    /// Since this was last cleared, something has come out as it did only for the values of a variable that is [cut short](Variables::cut_short).
    has_leant: Cell<bool>,
}

impl<'a> Grounder<'a> {
    fn new(view: DirectorView<'a>, vars: &'a mut Variables) -> Self {
        let (locals, changed, prediction, has_read_change, has_leant) = Default::default();
        let (is_guessing, decompiling) = (false, None);
        Self {
            view,
            vars,
            locals,
            changed,
            prediction,
            is_guessing,
            decompiling,
            has_read_change,
            has_leant,
        }
    }

    fn nevers(&mut self) -> Vec<Cond> {
        self.view.spec.nevers.iter().map(|it| self.condition(it, &Bindings::default())).collect()
    }

    /// The values that a fact could come to have. None if they cannot be listed. Sets `is_cut` if some are left out.
    fn values(&mut self, fact: Fact, now: Value, is_cut: &mut bool) -> Option<Arc<[Value]>> {
        let DirectorView { model, spec, world } = self.view;
        let field = model.schema.field(fact.field);
        let mut values = vec![Value::UNSET];
        match field.ty {
            _ if fact.field == FieldId::PLACE => return Some(self.vars.places.clone()),
            _ if spec.survey.unforeseen.contains(&fact.field) => return None,
            Type::Flag => values.push(Value::from_flag(true)),
            Type::Text => match spec.survey.changes.get(&fact.field) {
                Some(changes) if changes.is_computed => return None,
                changes => {
                    values.extend(changes.iter().flat_map(|it| &it.texts).filter(|it| it.flag()))
                }
            },
            Type::Word(_) | Type::Nothing => values.extend(&field.words),
            Type::Thing(kind) => {
                // The unseen player is a member of no kind, and yet can hold things.
                let unseen = model.players.iter().filter(|it| !it.embodied).map(|it| it.thing);
                let unseen = unseen.filter(|&it| model.schema.is_a(world.def(it).kind, kind));
                *is_cut = self.vars.pool.cuts(self.view, kind);
                self.vars.assumed.crowd(kind, *is_cut);
                if !*is_cut {
                    self.vars.assumed.members(self.view, kind);
                }
                let members = self.vars.pool.among(self.view, kind).into_iter();
                values.extend(members.chain(unseen).map(Value::from_thing))
            }
            Type::Number => {
                self.vars.assumed.fact(self.view, fact);
                // One that only the player changes is taken as it stands, and has a variable so that links can rest on it.
                let Some(changes) = spec.survey.changes.get(&fact.field) else {
                    return Some([now].into());
                };
                (!changes.is_computed).then_some(())?;
                let admit = |number: f64| field.admit(Value::from_number(number));
                let back =
                    changes.steps.iter().filter(|_| self.decompiling.is_some()).map(|it| -it);
                let steps = changes.steps.iter().copied().chain(back);
                let mut found = VecDeque::from([now]);
                found.extend(changes.values.iter().copied().map(admit));
                values.clear();
                while values.len() < limits::COUNTED
                    && let Some(value) = found.pop_front()
                {
                    if !values.contains(&value) {
                        values.push(value);
                        found.extend(steps.clone().map(|step| admit(value.number() + step)));
                    }
                }
                *is_cut = found.iter().any(|it| !values.contains(it));
                if self.vars.ignores_numbers && *is_cut {
                    return None;
                }
            }
        }
        if !values.contains(&now) {
            self.vars.assumed.fact(self.view, fact);
            values.push(now);
        }
        self.vars.work += 10 + if field.ty == Type::Number { 8 } else { 1 } * values.len() as u64;
        (values.len() < usize::from(Val::MAX)).then(|| values.into())
    }

    /// A fact as it is at the start of the event. For a prop's place, that is where it lies when nobody holds it.
    fn stored(&mut self, fact: Fact) -> Sym {
        let DirectorView { model, spec, world } = self.view;
        let is_typical = self.decompiling.as_ref().is_some_and(|it| it.is_of_a_role(fact));
        let changes = match (fact.field, world.def(fact.of).family) {
            _ if model.schema.field(fact.field).mood().is_some() => return Sym::Open,
            (field, _) if model.calendar.field == Some(field) => return Sym::Open,
            (FieldId::PLACE, Family::Character | Family::Prop) => !model.is_unseen(fact.of),
            (FieldId::PLACE, family) => is_typical && family == Family::Mark,
            (field, _) => is_typical || spec.survey.varies(field),
        };
        if !changes {
            return Sym::Known(self.vars.assumed.fact(self.view, fact));
        } else if let Some(&var) = self.vars.by_fact.get(&fact) {
            return Sym::Var(var);
        }
        let now = match fact.field {
            FieldId::PLACE => Value::from_thing(world.resting_place(fact.of)),
            _ => world.truth(model, fact),
        };
        let now = self.vars.supposed.get(&fact).copied().unwrap_or(now);
        let mut is_cut = false;
        let Some(values) = self.values(fact, now, &mut is_cut) else { return Sym::Open };
        let var = self.vars.add(fact, values, 0);
        self.vars.cut_short.extend(is_cut.then_some(var));
        self.vars.task.start[var as usize] = self.vars.value_of(var, now).unwrap_or(0);
        Sym::Var(var)
    }

    fn current(&self, stored: Sym) -> Sym {
        let change = self.changed.iter().find(|(var, _)| stored == Sym::Var(*var));
        change.inspect(|_| self.has_read_change.set(true)).map_or(stored, |(_, sym)| sym.clone())
    }

    /// A fact as the event has left it so far.
    fn read(&mut self, fact: Fact) -> Sym {
        self.vars.work += 12;
        let stored = self.stored(fact);
        if self.decompiling.as_ref().is_some_and(|it| it.unforeseen.contains(&fact)) {
            self.has_read_change.set(true);
        }
        let own = self.current(stored);
        if fact.field != FieldId::PLACE || self.view.world.def(fact.of).family != Family::Prop {
            return own;
        }
        let holder = self.read(Fact::holder(fact.of));
        if self.decompiling.is_some() && matches!(holder, Sym::Var(_)) {
            return self.carried(holder, own);
        }
        self.each(holder, |this, holder| {
            if holder.flag() { this.read(Fact::place(holder.thing())) } else { own.clone() }
        })
    }

    /// Notes that a variable has been taken to have no values but its own.
    fn note_leaning(&self, var: Var) {
        self.has_leant.set(self.has_leant.get() || self.vars.cut_short.contains(&var));
    }

    /// A condition, unless it would come out otherwise for some value that a variable lacks.
    fn without_leaning(&mut self, cond: impl FnOnce(&mut Self) -> Cond) -> Option<Cond> {
        let before = self.has_leant.replace(false);
        let cond = cond(self);
        (!self.has_leant.replace(before)).then_some(cond)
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
                    self.note_leaning(var);
                    let values = (0..).zip(&*self.vars.meanings[var as usize].1);
                    spread
                        .extend(under(when, values.map(|(at, &it)| (Cond::Is(var, at, true), it))));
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
        let Some(cases) = self.spread(sym) else { return Sym::Open };
        Sym::of(cases.into_iter().map(|(when, value)| (when, then(self, value))))
    }

    /// What `how` makes of whichever numbers these two are.
    fn combine(&mut self, a: Sym, b: &Sym, how: impl Fn(f64, f64) -> f64) -> Sym {
        self.each(a, |this, a| {
            this.each(b.clone(), |_, b| Sym::number(how(a.number(), b.number())))
        })
    }

    /// Notes it if a value is that of a variable whose values leave some of a crowd out. `wanted` is the one that is looked for, if one is.
    fn lean_on(&mut self, sym: &Sym, wanted: Option<Value>) {
        match *sym {
            Sym::Var(var) if !self.vars.holds_place(var) => {
                if let Type::Thing(kind) = self.type_of(var) {
                    let could_be = wanted.is_none_or(|it| self.view.is_member(it.thing(), kind));
                    self.vars.leans_on_pool |= could_be && self.vars.pool.cuts(self.view, kind);
                }
            }
            Sym::Cases(ref cases) => cases.iter().for_each(|(_, it)| self.lean_on(it, wanted)),
            _ => {}
        }
    }

    /// For a value that is a place.
    fn terms(&self, sym: Sym) -> Option<Vec<(Cond, Term)>> {
        let fixed = |place: Value| Term::Fixed(place_value(place.thing()));
        let plain = |sym: &Sym| match *sym {
            Sym::Var(var) if self.vars.holds_place(var) => Some(Term::Var(var)),
            _ => sym.known().map(fixed),
        };
        if let Some(term) = plain(&sym) {
            return Some(vec![(Cond::of(true), term)]);
        }
        let mut terms = Vec::new();
        for (when, sym) in sym.cases()? {
            match plain(&sym) {
                Some(term) => terms.push((when, term)),
                None => {
                    terms.extend(under(when, self.spread(sym)?).map(|(when, it)| (when, fixed(it))))
                }
            }
        }
        Some(terms)
    }
}
