//! What the director infers of an event, put back into the scenario language.
//!
//! The event is followed as it is for a plan, but for one typical cast of whom no fact is taken as fixed.

use super::{DirectorView, Grounder, Sym, Variables, group};
use crate::{
    casting::Pool,
    planner::{Cond, Term, Var},
};
use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use greenroom_world::{
    Act, ActionId, Bindings, Expr, Fact, FieldId, Op, OpId, Thing, Type, Value, limits,
};

/// What the planner takes an event to need and to do, in the writer's language.
#[derive(Debug, Default)]
pub struct Inference {
    /// The conditions, which must all hold.
    pub when: Vec<String>,
    /// The changes, which are all made.
    pub effect: Vec<String>,
    /// What it changes in a way that the planner cannot follow.
    pub unforeseen: Vec<String>,
}

pub(super) struct Decompiling {
    act: Act,
    pub(super) unforeseen: Vec<Fact>,
    /// An effect has put a character somewhere with no walk.
    pub(super) has_leapt: bool,
}

impl Decompiling {
    pub(super) fn is_of_a_role(&self, fact: Fact) -> bool {
        self.act.cast.things().any(|it| fact.things().any(|own| own == it))
    }
}

/// Works out an event's conditions and effect from its tree. None if its roles cannot be filled.
pub fn infer(view: DirectorView, event: ActionId) -> Option<Inference> {
    let mut act = Act { action: event, cast: Bindings::default() };
    let action = view.model.action(event);
    for (slot, role) in action.roles.iter().take(action.required()).enumerate() {
        let members = view.world.roster().members(role.kind).iter().copied();
        let free = members.filter(|it| view.world.in_play(*it) && !act.cast.0.contains(it));
        act.cast.0[slot] = free.min_by_key(|it| view.spec.survey.named.contains(it))?;
    }
    let mut vars = Variables::new(view, Pool::of(view, act.cast.things()));
    let mut grounder = Grounder::new(view, &mut vars);
    grounder.decompiling = Some(Decompiling { act, unforeseen: Vec::new(), has_leapt: false });
    Some(grounder.read_out(&act))
}

impl Grounder<'_> {
    fn read_out(&mut self, act: &Act) -> Inference {
        let (prediction, mut inference) = (self.predict(act), Inference::default());
        let mut known = Vec::from_iter(prediction.quotes.iter().map(|(cond, _)| cond.clone()));
        let rest = self.vars.given(Cond::all(prediction.needs), &known);
        let is_new = |&(index, (cond, _)): &(usize, &(Cond, String))| {
            cond.fixed().is_some() || *cond == Cond::Open || !known[..index].contains(cond)
        };
        let quotes =
            prediction.quotes.iter().enumerate().filter(is_new).map(|(_, it)| it.1.clone());
        for words in quotes.chain(self.parts(&rest)) {
            inference.when.extend((!inference.when.contains(&words)).then_some(words));
        }
        if rest.is_false() {
            return Inference { when: vec!["false".into()], ..Inference::default() };
        }
        known.push(rest);
        let mut unforeseen =
            Vec::from_iter(self.decompiling.iter().flat_map(|it| it.unforeseen.clone()));
        for (var, sym) in self.changed.clone() {
            match self.assignment(var, self.vars.value_given(sym, &known), &known) {
                Some(effects) => inference.effect.extend(effects),
                None => unforeseen.push(self.vars.fact(var)),
            }
        }
        unforeseen.sort_unstable();
        unforeseen.dedup();
        inference.unforeseen.extend(unforeseen.into_iter().map(|fact| self.fact(fact)));
        inference
    }

    /// Its role, if it has one.
    pub(super) fn name(&self, thing: Thing) -> String {
        let DirectorView { model, world, .. } = self.view;
        let acts = self.decompiling.iter().map(|it| &it.act);
        let mut roles = acts.flat_map(|act| act.cast.things().zip(&model.action(act.action).roles));
        match roles.find(|(it, _)| *it == thing) {
            _ if thing.is_none() => "none".into(),
            Some((_, role)) => role.name.to_string(),
            None => world.def(thing).name.to_string(),
        }
    }

    /// One of the conditions of an act within the event, with the event's roles in place of its own.
    pub(super) fn quote(&self, expr: &Expr, at: OpId, cast: &Bindings) -> String {
        let (mut pending, mut roles) = (vec![at], Vec::new());
        while let Some(at) = pending.pop() {
            let op = expr.ops[at as usize];
            if let Op::Local(slot) = op
                && usize::from(slot) < limits::ROLES
            {
                roles.push((expr.source.spans[at as usize], slot));
            }
            pending.extend(op.operands());
        }
        roles.sort_unstable();
        roles.dedup();
        let (mut words, (mut next, end), text) =
            (String::new(), expr.source.spans[at as usize], &expr.source.text);
        for ((start, stop), slot) in roles.into_iter().filter(|((_, stop), _)| *stop <= end) {
            if let Some(between) = text.get(next as usize..start as usize) {
                (words, next) = (words + between + &self.name(cast.0[usize::from(slot)]), stop);
            }
        }
        words += &text[next as usize..end as usize];
        let words = Vec::from_iter(words.split_whitespace()).join(" ");
        let is_loose = matches!(expr.ops[at as usize], Op::Or(..) | Op::If(_));
        if is_loose { format!("({words})") } else { words }
    }

    fn fact(&self, Fact { field, of, to }: Fact) -> String {
        let (field, of) = (&self.view.model.schema.field(field).name, self.name(of));
        if to.is_none() {
            format!("{of}.{field}")
        } else {
            let others = Vec::from_iter(to.things().map(|it| self.name(it)));
            format!("{field}({of}, {})", others.join(", "))
        }
    }

    pub(super) fn type_of(&self, var: Var) -> Type {
        self.view.model.schema.field(self.vars.fact(var).field).ty
    }

    pub(super) fn var(&self, var: Var) -> String {
        self.fact(self.vars.fact(var))
    }

    fn value(&self, var: Var, value: Value) -> String {
        match self.type_of(var) {
            Type::Thing(_) => self.name(value.thing()),
            _ => self.view.notation().value(self.vars.fact(var).field, value),
        }
    }

    /// The parts of an "and". Those on one number are said as one.
    fn parts(&self, cond: &Cond) -> Vec<String> {
        let parts = cond.conjuncts().iter().enumerate();
        let groups = group(parts.map(|(index, it)| (self.number_in(it).ok_or(index), it.clone())));
        groups.into_iter().map(|(_, parts)| self.words(&Cond::all(parts))).collect()
    }

    pub(super) fn words(&self, cond: &Cond) -> String {
        if let Some(var) = self.number_in(cond) {
            return self.by_ranges(var, cond);
        }
        let (sign, not) = (|is| if is { "==" } else { "!=" }, |is| if is { "" } else { "not " });
        match *cond {
            Cond::Is(var, value, is) if self.type_of(var) == Type::Flag => {
                format!("{}{}", not((value == 1) == is), self.var(var))
            }
            Cond::Is(var, value, is) => {
                let value = self.value(var, self.vars.meaning(var, value).1);
                format!("{} {} {value}", self.var(var), sign(is))
            }
            Cond::Same(a, b, is) => format!("{} {} {}", self.var(a), sign(is), self.var(b)),
            Cond::Reaches(ref reach, is) => {
                let [from, to] = reach.ends.map(|end| match end {
                    Term::Var(var) => self.name(self.vars.fact(var).of),
                    Term::Fixed(place) => self.name(self.vars.places[usize::from(place)].thing()),
                });
                let once = |&(door, shut): &_| format!(" [once {}{}]", not(shut), self.var(door));
                let doors = String::from_iter(reach.forced.iter().map(once));
                let Some(other) = reach.before else {
                    return format!("{}reaches({from}, {to}){doors}", not(is));
                };
                let other = self.name(self.vars.places[usize::from(other)].thing());
                format!("[{from} is {}nearer to {to} than to {other}]{doors}", not(is))
            }
            Cond::AtLeast(need, ref parts) if parts.is_empty() => (need == 0).to_string(),
            Cond::AtLeast(need, ref parts) if need == 1 || need as usize == parts.len() => {
                let parts: Vec<String> = parts.iter().map(|it| self.words(it)).collect();
                format!("({})", parts.join(if need > 1 { " and " } else { " or " }))
            }
            Cond::AtLeast(need, ref parts) => {
                let one = |part| format!("(if {} then 1 else 0)", self.words(part));
                format!("{} at least {need}", Vec::from_iter(parts.iter().map(one)).join(" + "))
            }
            Cond::Open => "[what is checked when it is due]".into(),
        }
    }

    /// None if the value cannot be told.
    fn assignment(&self, var: Var, sym: Sym, known: &[Cond]) -> Option<Vec<String>> {
        let (name, cases) = (self.var(var), sym.cases()?);
        if self.type_of(var) == Type::Number {
            return self.arithmetic(var, &cases, known);
        }
        let mut effects = Vec::new();
        for (when, sym) in cases.into_iter().filter(|(_, sym)| *sym != Sym::Var(var)) {
            let (to, same) = match sym {
                Sym::Known(value) => (self.value(var, value), self.vars.value_of(var, value)),
                Sym::Var(other) => (self.var(other), None),
                _ => return None,
            };
            let differs = same.map_or(Cond::of(true), |it| Cond::Is(var, it, false));
            if !self.vars.given(Cond::all([when.clone(), differs.clone()]), known).is_false() {
                effects.push((when, differs, to));
            }
        }
        // With no other case to clash with, it makes no difference whether it is given the value that it has.
        let is_alone = effects.len() == 1;
        let say = |(when, differs, to): (Cond, Cond, String)| {
            let when = self
                .vars
                .given(when, &[known, Some(differs).filter(|_| is_alone).as_slice()].concat());
            let test = when.fixed().is_none().then(|| format!("if {} then ", self.words(&when)));
            format!("{}{name} = {to}", test.unwrap_or_default())
        };
        Some(effects.into_iter().map(say).collect())
    }

    fn is_walk(&self, var: Var) -> bool {
        let fact = self.vars.fact(var);
        fact.field == FieldId::PLACE && self.view.world.is_character(fact.of)
    }

    /// Whether there is a way between two things. Until a door swings, no walk makes any difference to that, so they are left out.
    pub(super) fn reaches_as_read(&mut self, a: Sym, b: Sym) -> Cond {
        let has_swung =
            self.changed.iter().any(|(var, _)| self.vars.task.roads.doors.contains(var));
        let is_same = !has_swung && self.decompiling.as_ref().is_some_and(|it| !it.has_leapt);
        let kept = self.changed.iter().filter(|(var, _)| !is_same || !self.is_walk(*var));
        let kept = kept.cloned().collect();
        let all = core::mem::replace(&mut self.changed, kept);
        let cond = self.reaches_now(a, b, None);
        self.changed = all;
        cond
    }

    /// Where a prop is that may be held by anyone: where it is, unless its holder has moved.
    pub(super) fn carried(&mut self, holder: Sym, own: Sym) -> Sym {
        let walks: Vec<(Var, Sym)> =
            self.changed.iter().filter(|(var, _)| self.is_walk(*var)).cloned().collect();
        self.has_read_change.set(self.has_read_change.get() || !walks.is_empty());
        walks.into_iter().fold(own, |otherwise, (var, place)| {
            let who = super::thing(self.vars.fact(var).of);
            Sym::choice(self.same(holder.clone(), who), place, otherwise)
        })
    }
}
